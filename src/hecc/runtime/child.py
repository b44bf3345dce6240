"""Work that cannot be interrupted, such as FLINT's and PARI's, in a process that Ctrl-C ends."""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from ..errors import HeccError
from .progress import Progress

_POLL = 0.2  # seconds
_SCRIPT = """
import sys
from {module} import {name} as function
print(*map(hex, function(*(int(word, 16) for word in sys.stdin.read().split()))))
"""


def python_command(script: str) -> list[str]:
    """For a script that finds the modules that this process finds."""
    path = [str(Path(folder).absolute()) for folder in sys.path]
    return [sys.executable, "-c", f"import sys; sys.path[:] = {path!r}\n{script}"]


def run(command: Sequence[str], text: str, progress: Progress) -> subprocess.CompletedProcess[str]:
    """Give a program its input, and wait for it. `progress` counts seconds."""
    pipe = subprocess.PIPE
    with TemporaryDirectory() as folder, TemporaryFile("w+") as given:  # FLINT's sieve writes files
        given.write(text)
        given.seek(0)
        with subprocess.Popen(
            command, stdin=given, stdout=pipe, stderr=pipe, cwd=folder, text=True
        ) as child:
            try:
                while True:
                    with suppress(subprocess.TimeoutExpired):
                        streams = child.communicate(timeout=_POLL)
                        return subprocess.CompletedProcess(command, child.returncode, *streams)
                    progress.advance(_POLL)
            finally:
                child.kill()
                child.wait()


def call(
    function: Callable[..., Iterable[int]], *numbers: int, title: str, seconds: float
) -> list[int]:
    """The integers that a module's function gives. It is expected to take about `seconds`."""
    if not sys.executable or getattr(sys, "frozen", False):  # there is no interpreter to start
        return list(function(*numbers))
    script = _SCRIPT.format(module=function.__module__, name=function.__name__)
    with Progress(title, seconds) as progress:
        result = run(python_command(script), " ".join(map(hex, numbers)), progress)
    if result.returncode:
        raise HeccError(f"the process for {title} failed: {result.stderr[-300:]}")
    return [int(word, 16) for word in result.stdout.split()]
