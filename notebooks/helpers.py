"""What the notebooks share."""

from time import process_time
from timeit import Timer

from IPython.display import Markdown


def table(head, rows):
    """A table, with floats to three digits."""

    def line(cells):
        shown = (f"{float(f'{c:.3g}'):g}" if isinstance(c, float) else str(c) for c in cells)
        return "| " + " | ".join(shown).replace("*", r"\*") + " |"

    return Markdown("\n".join([line(head), line(["---"] * len(head)), *map(line, rows)]))


def microseconds(*functions):
    """The least CPU time of each function. They take turns, so that a slow spell hits them all."""
    timers = [Timer(function, timer=process_time) for function in functions]
    calls = [max(1, int(0.002 / max(timer.timeit(1), 1e-6))) for timer in timers]
    rounds = [[t.timeit(n) / n for t, n in zip(timers, calls, strict=True)] for _ in range(12)]
    return [1e6 * min(times) for times in zip(*rounds, strict=True)]
