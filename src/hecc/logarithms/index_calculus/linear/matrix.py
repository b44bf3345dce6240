"""From relations to a sparse matrix: large primes are eliminated, and useless rows dropped."""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from itertools import chain

from ..relations.splitting import Terms

Relation = tuple[int, int, Terms]  # a*base + b*target is the sum of the terms
Row = dict[int, int]

# A row is a sum that vanishes: of the values of places by their keys, of k, and of 1.
LOGARITHM, CONSTANT = 0, 2**63


class Tally:
    """Counts the rows that relations will give. Large primes are the vertices of a graph, with one
    more, 0, for none. A relation is an edge, and a row is a cycle in the component of 0.
    """

    def __init__(self) -> None:
        self._parents: dict[int, int] = {}
        self._cycles: Counter[int] = Counter()
        self._small: set[int] = set()

    def _root(self, vertex: int) -> int:
        parents, root = self._parents, vertex
        while root in parents:
            root = parents[root]
        while vertex != root:
            parents[vertex], vertex = root, parents[vertex]
        return root

    def add(self, terms: Terms) -> None:
        ends = [0, 0]
        for key in terms[::3]:
            if key > 0:
                self._small.add(key)
            elif key != ends[0]:
                ends = [key, ends[0]]
        first, second = self._root(ends[0]), self._root(ends[1])
        if first == second:
            self._cycles[first] += 1
            return
        first, second = (first, second) if first > second else (second, first)  # 0 stays a root
        self._parents[second] = first
        if second in self._cycles:
            self._cycles[first] += self._cycles.pop(second)

    def surplus(self) -> int:
        """The rows less the columns."""
        return self._cycles[0] - len(self._small) - 1


def _row(relation: Relation, r: int, scales: Sequence[int]) -> Row:
    a, b, terms = relation
    row = {CONSTANT: -a, LOGARITHM: -b}
    for i in range(0, len(terms), 3):
        row[terms[i]] = row.get(terms[i], 0) + terms[i + 1] * scales[terms[i + 2]]
    return {key: c % r for key, c in row.items() if c % r}


def _spread(large: list[list[int]]) -> tuple[dict[int, int], list[int]]:
    """Breadth first, so that rows stay light: the relation that gives each large prime in terms of
    earlier ones, and the relations in which all are known.
    """
    meeting, defining, cycles = defaultdict(list), dict[int, int](), []
    for i, keys in enumerate(large):
        for key in keys:
            meeting[key].append(i)
    waiting = deque(i for count in (0, 1) for i, keys in enumerate(large) if len(keys) == count)
    queued = set(waiting)
    while waiting:
        i = waiting.popleft()
        if not (unknown := [key for key in large[i] if key not in defining]):
            cycles.append(i)
            continue
        defining[unknown[0]] = i
        fresh = [j for j in meeting[unknown[0]] if j not in queued]
        queued.update(fresh)
        waiting += fresh
    return defining, cycles


def _large_primes(relation: Relation, r: int, scales: Sequence[int]) -> list[int]:
    keys = [key for key in relation[2][::3] if key < 0]
    if len(keys) == 2 and keys[0] == keys[1]:  # conjugate places, whose values may cancel
        return [key for key in _row(relation, r, scales) if key < 0]
    return keys


def _without_singletons(rows: list[Row]) -> list[Row]:
    """A row with a place of its own says nothing about the rest."""
    while True:
        counts = Counter(chain.from_iterable(rows))
        lone = {key for key, n in counts.items() if n == 1} - {LOGARITHM, CONSTANT}
        if not lone:
            return rows
        rows = [row for row in rows if lone.isdisjoint(row)]


def rows_of(relations: Sequence[Relation], r: int, scales: Sequence[int]) -> list[Row]:
    """Rows on the factor base alone. A term with a shift is multiplied by scales[shift]."""
    large = [_large_primes(relation, r, scales) for relation in relations]
    defining, cycles = _spread(large)
    needed = {key for i in cycles for key in large[i]}
    for key in reversed(defining):
        if key in needed:
            needed.update(large[defining[key]])
    values: dict[int, Row] = {}

    def substituted(i: int) -> Row:
        row = _row(relations[i], r, scales)
        for key in large[i]:
            if key in values:
                scale = row.pop(key)
                for other, c in values[key].items():
                    row[other] = (row.get(other, 0) + scale * c) % r
        return row

    for key, i in defining.items():
        if key in needed:
            row = substituted(i)
            scale = -pow(row.pop(key), -1, r)
            values[key] = {other: c * scale % r for other, c in row.items() if c}
    return _without_singletons([{k: c for k, c in substituted(i).items() if c} for i in cycles])


def normal_equations(
    rows: Sequence[Row], r: int, weights: Sequence[int]
) -> tuple[list[Row], list[Row], list[int]]:
    """M, (transpose of M)*D and b for Lanczos's method, where D has random `weights`. They keep the
    rank, but for a chance of about (number of rows)/r. The logarithm is the first unknown.
    """
    index = {LOGARITHM: 0}
    first = [
        {index.setdefault(key, len(index)): c for key, c in row.items() if key != CONSTANT}
        for row in rows
    ]
    second: list[Row] = [{} for _ in index]
    b = [0] * len(index)
    for i, (row, weight) in enumerate(zip(first, weights, strict=True)):
        constant = rows[i].get(CONSTANT, 0)
        for j, c in row.items():
            second[j][i] = entry = c * weight % r
            b[j] -= entry * constant
    return first, second, [c % r for c in b]
