"""Slices on threads, and a program in a child process."""

import sys
from math import inf

import pytest

from hecc import HeccError
from hecc.algebra.integers import divisors
from hecc.runtime import child
from hecc.runtime.progress import Progress
from hecc.runtime.threads import in_slices


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_slices_cover_the_range_once(threads):
    seen = []
    in_slices(lambda part: seen.extend(range(1000)[part]), 1000, 50, threads, block=16)
    assert sorted(seen) == list(range(1000))


@pytest.mark.parametrize("error", [MemoryError, KeyboardInterrupt])
def test_an_error_in_any_thread_reaches_the_caller(error):
    def work(part):
        if part.start == 160:
            raise error

    with pytest.raises(error):
        in_slices(work, 1000, 16, 4, block=16)


def test_a_child_gets_long_input_and_outlasts_a_poll():
    script = "import time; time.sleep(0.5); print(len(sys.stdin.read()))"
    result = child.run(child.python_command(script), "x" * 10**6, Progress("", inf))
    assert (result.returncode, result.stdout.strip()) == (0, str(10**6))
    assert child.run([sys.executable, "-c", "exit(3)"], "", Progress("", inf)).returncode == 3


def test_a_function_in_a_child():
    assert child.call(divisors, 2**32 + 1, 0, title="factoring", seconds=1) == [641, 6700417]
    with pytest.raises(HeccError, match="the process for factoring failed"):
        child.call(divisors, 15, title="factoring", seconds=1)
