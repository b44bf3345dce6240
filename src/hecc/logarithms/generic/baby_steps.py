"""Shanks's baby-step giant-step method under a cap on memory."""

from __future__ import annotations

from itertools import islice

from ...curves.internals import group_of, raw_of
from ...engines.choice import Choice
from ...groups.search.shanks import Effort, Search, effort, step_seconds, table_bytes
from ...runtime.budget import cost
from ..method import Method, Question, Stage
from ..part import NoSolutionError, Part, Run, SmallOrderError


def capped_effort(group: Choice, size: int, memory: int) -> Effort:
    """For a solution anywhere in the range. With fewer baby steps it takes more giant ones."""
    free = effort(group, size // 2 + 1)
    babies = max(1, min(free.babies, memory // table_bytes(group, 1)))
    giants = free.giants * free.babies // babies
    return Effort(babies, giants, cost(babies + giants, step_seconds(group)))


def solve(part: Part, run: Run) -> int:
    """Where the order is unknown it searches the whole range, since a second solution shows it."""
    group = group_of(part.base.parent())
    work = capped_effort(group, part.size, run.memory)
    with part.progress("baby-step giant-step", work.babies + 2 * work.giants) as progress:
        search = Search(group, raw_of(part.base), work.babies, progress)
        solutions = search.solutions(raw_of(part.target), 0, part.size - 1)
        found = list(islice(solutions, 1 if part.order else 2))
    if not found:
        raise NoSolutionError
    if len(found) > 1:
        raise SmallOrderError(abs(found[0] - found[1]))
    return found[0]


def stage(question: Question) -> Stage:
    work = capped_effort(question.walking, question.size, question.memory)
    return Stage("bsgs", question.size, work.seconds, table_bytes(question.walking, work.babies))


METHOD: Method = Method("bsgs", stage, solve, is_generic=True, takes_intervals=True)
