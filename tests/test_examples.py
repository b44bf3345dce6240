"""Every example in a docstring, the README and the manual runs, and every public name has one."""

import doctest
import pkgutil
import re
from importlib import import_module
from pathlib import Path

import pytest

import hecc

ROOT = Path(__file__).parents[1]
PUBLIC = {name: getattr(hecc, name) for name in hecc.__all__} | {"hecc": hecc}
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
MODULES = [hecc] + [import_module(m.name) for m in pkgutil.walk_packages(hecc.__path__, "hecc.")]
FOUND = [t for module in MODULES for t in doctest.DocTestFinder().find(module, globs=PUBLIC)]
for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
    blocks = re.findall(r"```pycon\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    FOUND.append(
        doctest.DocTestParser().get_doctest(
            "\n".join(blocks), dict(PUBLIC), page.name, str(page), 0
        )
    )


@pytest.mark.parametrize("example", [t for t in FOUND if t.examples], ids=lambda t: t.name)
def test_example(example):
    report = []
    failed, _ = doctest.DocTestRunner(optionflags=FLAGS).run(example, out=report.append)
    assert not failed, "".join(report)


@pytest.mark.parametrize("module", [hecc, *(getattr(hecc, name) for name in hecc._SUBMODULES)])
def test_public_names_have_an_example(module):
    assert [name for name in module.__all__ if ">>>" not in getattr(module, name).__doc__] == []
