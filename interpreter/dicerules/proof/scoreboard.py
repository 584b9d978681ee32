"""What the scoreboard can answer when the rules read it.

There is no end to the boards that a game can show, so they are cut into cells at the numbers that
the rules mention. Every real board is in a cell, and gives answers that its cell lists.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise, product
from math import prod
from typing import Any, NamedTuple, TypeAlias

from dicerules import limits
from dicerules.codes import Code
from dicerules.diagnostics import Diagnostic
from dicerules.graph.survey import Survey
from dicerules.graph.views import figures_in
from dicerules.program import ops
from dicerules.program.intervals import ANY, Bounds
from dicerules.program.ops import Expression
from dicerules.proof.boards import BoardRange

Cell: TypeAlias = tuple[tuple[Any, ...], ...]  # for each read, its values and its faults

UNLISTED: Code = "too-large"  # of a fault that stands for values too many to list
_MOST_VALUES = 100
_MOST_CELLS = 1_000
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


class Period(NamedTuple):
    """Innings in which the scoreboard can give the same answers."""

    first: float
    last: float
    cells: tuple[tuple[Cell, ...], ...]  # when each side bats


def periods(whole: BoardRange, reads: Sequence[Expression]) -> list[Period]:
    spans = _spans(whole.survey, reads)
    figures = {read: [*marks(whole.survey, [read])] for read in reads}
    known: dict[Hashable, tuple[Any, ...]] = {}

    def answers(read: Expression, boards: BoardRange) -> tuple[Any, ...]:
        key = (read, boards.side, *(getattr(boards, name) for name in figures[read]))
        return known.get(key) or known.setdefault(key, _answers(read, boards, spans[read]))

    found: list[Period] = []
    for (first, last), group in groupby(ranges_for(whole, reads), lambda boards: boards.inning):
        sides: tuple[dict[Cell, None], ...] = ({}, {})
        for boards in group:
            sides[boards.side][tuple(answers(read, boards) for read in reads)] = None
        same = sides[0] == sides[1]
        cells = (tuple(sides[0]), tuple(sides[0 if same else 1]))
        if found and found[-1].cells == cells:
            first = found.pop().first
        found.append(Period(first, last, cells))
    return found


def ranges_for(whole: BoardRange, formulas: Iterable[Expression]) -> Iterator[BoardRange]:
    """The cells for these formulas, in the order of their innings."""
    survey, cuts = whole.survey, marks(whole.survey, formulas)
    figures = [("inning", whole.inning), ("away_lead", whole.away_lead)]
    figures += [*(("score", one) for one in whole.score), *(("runs", one) for one in whole.runs)]
    axes: list[list[Bounds]] = []
    for name, bounds in figures:
        pieces = _cut(bounds, cuts[name])
        axes.append(pieces if prod(map(len, axes)) * len(pieces) <= _MOST_CELLS else [bounds])
    for inning, lead, away, home, away_runs, home_runs in product(*axes):
        for side in (0, 1):
            yield BoardRange(survey, inning, side, (away, home), lead, (away_runs, home_runs))


def marks(survey: Survey, formulas: Iterable[Expression]) -> defaultdict[str, set[float]]:
    """For each figure of a `BoardRange` that the formulas read, the numbers mentioned beside it."""
    found: defaultdict[str, set[float]] = defaultdict(set)
    anywhere = BoardRange(survey)
    for formula in formulas:
        fixed = (low for low, high in map(anywhere.read, ops.within(formula)) if low == high)
        numbers = {sign * number for number in (0, *fixed) for sign in (1, -1)}
        for figure in figures_in(formula):
            found[figure] |= numbers
    return found


def _cut(bounds: Bounds, at: set[float]) -> list[Bounds]:
    """Each mark alone, and the stretches between them."""
    low, high = bounds
    starts = {start for mark in at for start in (mark, mark + 1) if low < start <= high}
    return [(start, end - 1) for start, end in pairwise([low, *sorted(starts), high + 1])]


def _answers(read: Expression, boards: BoardRange, span: Bounds) -> tuple[Any, ...]:
    assert isinstance(read, ops.Read | ops.Apply) and read.at, "a look is a piece of the file"
    low, high = (min(max(end, span[0]), span[1]) for end in boards.read(read))
    listed = high - low < _MOST_VALUES
    values = range(int(low), int(high) + 1) if listed else [Diagnostic(read.at, UNLISTED, "")]
    return *values, *(Diagnostic(one.at, one.code, "") for one in boards.bad_divisions(read))


def _spans(survey: Survey, reads: Sequence[Expression]) -> dict[Expression, Bounds]:
    """A number that is only compared, or only picks a row or a step, need not be followed far."""
    anywhere, against = BoardRange(survey), defaultdict[Expression, list[float]](list)
    for node in (n for root in survey.program.expressions if reads for n in ops.within(root)):
        if isinstance(node, ops.Apply) and node.operator in _COMPARISONS:
            for one, other in (node.operands, node.operands[::-1]):
                against[one] += anywhere.read(other)
        elif isinstance(node, ops.Apply) and node.operator == "ladder":
            against[node.operands[0]] += (1, len(node.operands) - 3)
    charts = {op.chart for op in survey.program.ops if isinstance(op, ops.ThrowDice) and reads}
    for level in (level for chart in charts for level in ops.levels(chart.rows)):
        against[level.key] += (n for row in level.named for n in row[:2] if abs(n) < limits.NUMBER)
        against[level.key] += (end for bound, _ in level.bounded for end in anywhere.read(bound))
    return {n: (min(against[n]) - 1, max(against[n]) + 1) if against[n] else ANY for n in reads}
