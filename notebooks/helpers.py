"""What the notebooks share."""

from timeit import Timer

from IPython.display import Markdown


def table(head, rows):
    """A table, with floats to three digits."""

    def line(cells):
        shown = (f"{float(f'{c:.3g}'):g}" if isinstance(c, float) else str(c) for c in cells)
        return "| " + " | ".join(shown).replace("*", r"\*") + " |"

    return Markdown("\n".join([line(head), line(["---"] * len(head)), *map(line, rows)]))


def microseconds(*functions, seconds=0.02):
    """The best time of each function. They take turns, so that a slow spell hits them all."""
    timers = [Timer(function) for function in functions]
    calls = [max(1, int(seconds / 5 / timer.timeit(1))) for timer in timers]
    rounds = [[t.timeit(n) / n for t, n in zip(timers, calls, strict=True)] for _ in range(5)]
    return [1e6 * min(times) for times in zip(*rounds, strict=True)]
