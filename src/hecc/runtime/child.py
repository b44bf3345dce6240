"""Long calls into FLINT, which cannot be interrupted, in a child process that Ctrl-C ends."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from importlib import import_module

from ..errors import HeccError
from .progress import Progress

_POLL = 0.2  # seconds
_SCRIPT = """
import sys
sys.path[:] = {path!r}
from {module} import {name} as function
print(*map(hex, function(*(int(word, 16) for word in sys.argv[1:]))))
"""


def call(
    function: Callable[..., Iterable[int]], *numbers: int, title: str, seconds: float
) -> list[int]:
    """The integers that a module's function gives. It is expected to take about `seconds`."""
    if not sys.executable or getattr(sys, "frozen", False):  # there is no interpreter to start
        return list(function(*numbers))
    subprocess, path = (
        import_module("subprocess"),
        [*map(import_module("os.path").abspath, sys.path)],
    )
    script = _SCRIPT.format(path=path, module=function.__module__, name=function.__name__)
    command = [sys.executable, "-c", script, *map(hex, numbers)]
    with (
        import_module("tempfile").TemporaryDirectory() as folder,  # the sieve writes files
        subprocess.Popen(command, stdout=-1, stderr=-1, cwd=folder, text=True) as child,
        Progress(title, seconds) as progress,
    ):
        try:
            while True:
                try:
                    output, complaint = child.communicate(timeout=_POLL)
                    break
                except subprocess.TimeoutExpired:
                    progress.advance(_POLL)
        finally:
            child.kill()
            child.wait()
    if child.returncode:
        raise HeccError(f"the process for {title} failed: {complaint[-300:]}")
    return [int(word, 16) for word in output.split()]
