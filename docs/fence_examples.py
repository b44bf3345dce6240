"""For the site: puts the examples in docstrings into code blocks."""

import re

from griffe import Extension


class FenceExamples(Extension):
    def on_instance(self, *, obj, **_):
        if obj.docstring:
            example = r"(?m)^>>> .*(?:\n.+)*"
            obj.docstring.value = re.sub(example, "```pycon\n\\g<0>\n```", obj.docstring.value)
