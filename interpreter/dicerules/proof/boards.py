"""Many scoreboards at once, and the least and the most that a formula can be on them."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from dicerules import limits
from dicerules.graph.survey import Survey
from dicerules.program import builtin as the
from dicerules.program import ops
from dicerules.program.intervals import ANY, COUNT, NO, YES, Bounds, bounds
from dicerules.program.ops import Expression
from dicerules.program.places import BOARD


class BoardRange(NamedTuple):
    """All the boards whose figures lie within these bounds. Pairs are for away and home."""

    survey: Survey
    inning: Bounds = (1, inf)
    side: int = 1
    score: tuple[Bounds, Bounds] = (ANY, ANY)
    away_lead: Bounds = ANY
    runs: tuple[Bounds, Bounds] = (COUNT, COUNT)

    @classmethod
    def of(cls, survey: Survey) -> BoardRange:
        """Every board of a game. Only points can take a score below nothing."""
        boards = cls(survey)
        if all(boards.points(side)[0] >= 0 for side in (0, 1)):
            boards = cls(survey, score=(COUNT, COUNT))
        last = (n for n in range(1, limits.INNINGS + 1) if boards.inning_is(n).ends() == YES)
        return boards._replace(inning=(1, next(last, inf)))

    def inning_is(self, inning: int) -> BoardRange:
        return self._replace(inning=(inning, inning))

    def ends(self) -> Bounds:
        """Whether the game is over when the inning is."""
        lows, highs = zip(*map(self.read, self.survey.program.ending.ends.values()), strict=True)
        return max(lows), max(highs)

    def points(self, side: int) -> Bounds:
        """What the inning adds to a side's score."""
        formula = self.survey.program.ending.points
        return self._replace(side=side).read(formula) if formula else self.runs[side]

    def read(self, node: Expression) -> Bounds:
        return bounds(node, self._known)

    def bad_divisions(self, node: Expression) -> Iterator[ops.Failure]:
        """Those in a formula that may be by zero, leaving out what its tests pass over."""
        if not isinstance(node, ops.Apply):
            return
        first, *rest = node.operands
        if (node.operator, self.read(first)) in (("and", NO), ("or", YES)):
            rest = []
        elif node.operator == "if" and self.read(first) in (YES, NO):
            rest = [rest[self.read(first) == NO]]
        elif node.operator in ("/", "mod") and node.failure:
            low, high = self.read(rest[0])
            yield from [node.failure] if low <= 0 <= high else []
        for operand in (first, *rest):
            yield from self.bad_divisions(operand)

    def _known(self, node: Expression) -> Bounds | None:
        if node is the.AWAY_LEAD:
            return self.away_lead
        if not isinstance(node, ops.Read):
            return self.survey.known(node)
        if node.slot is the.OUTS.slot:
            return 0, self.survey.program.outs or inf
        figures = (self.inning, (self.side, self.side), *self.score, *self.runs)
        return figures[node.slot.index - BOARD.start] if node.slot in the.BOARD else None
