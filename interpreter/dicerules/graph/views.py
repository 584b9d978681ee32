"""What the field can see of the scoreboard, and which boards are alike."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from math import inf
from typing import NamedTuple

from dicerules.diagnostics import Diagnostic
from dicerules.engine.board import Board, Limit, Scorekeeper
from dicerules.engine.faults import Fault
from dicerules.engine.stepper import Stepper
from dicerules.program import builtin as the
from dicerules.program import ops
from dicerules.program.intervals import Bounds, bounds
from dicerules.program.ops import Expression
from dicerules.program.places import FIXED


class View(NamedTuple):
    """Boards with the same view play alike for a turn."""

    values: tuple[int | Diagnostic, ...]  # of each of the program's `board_reads`, or its fault
    limit: Limit


class Boards:
    """Every method takes any board, and each one that gives a board gives the plainest alike.

    The scorekeeper says how the game ends, and need not be the stepper's own.
    """

    def __init__(self, stepper: Stepper, scorekeeper: Scorekeeper) -> None:
        self.rules, self.reads = stepper.match.rules, stepper.match.program.board_reads
        self.ending = ending = scorekeeper.ending
        self.scorekeeper, self._stepper = scorekeeper, stepper
        formulas = (*self.reads, *ending.ends.values(), *filter(None, [ending.points]))
        figures = {figure for formula in formulas for figure in figures_in(formula)}
        self.lead_only = "score" not in figures
        self.reads_runs = "runs" in figures
        self.view, self.post, self.close = cache(self._view), cache(self._post), cache(self._close)
        self.after_half, self.through_half = cache(self._after_half), cache(self._through_half)
        self._last_inning = max(_last_told_apart(formulas), self.rules.game.innings + 1)
        self.plays_blind = cache(self._plays_blind)
        self._settled = cache(_whatever_the_score)

    def plain(self, board: Board) -> Board:
        """Without the figures that no rule reads."""
        inning, side, (away, home), runs, ended = board
        if self.lead_only:
            away, home = max(away - home, 0), max(home - away, 0)
        if not self.reads_runs:
            own = runs[side] if self.ending.max_runs else 0
            runs = (0, own) if side else (own, 0)
        return Board(inning, side, (away, home), runs, ended)

    def _post(self, board: Board, runs: int) -> Board:
        return self.plain(self.scorekeeper.post(board, runs))

    def _close(self, board: Board) -> Board:
        return self.plain(self.scorekeeper.close(board))

    def _after_half(self, board: Board, runs: int) -> Board:
        """With so many more runs. Late innings that the rules cannot tell apart are one."""
        after = self.close(self.post(board, runs))
        return after._replace(inning=int(min(after.inning, self._last_inning)))

    def _view(self, board: Board) -> View:
        def value(number: int) -> int | Diagnostic:
            try:
                host = self._stepper.watch(board.cells + [0] * FIXED)
                return int(self._stepper.read_board(number, host))
            except Fault as fault:
                return fault.diagnostics[0]

        return View(tuple(map(value, range(len(self.reads)))), self.scorekeeper.limit(board))

    def _through_half(self, board: Board, most_runs: int) -> tuple[View, ...]:
        """The view after each number of runs from here. The last holds for all that follow."""
        steady = self.plays_blind(Board(board.inning, board.side)) and not self.ending.max_runs
        views = [self.view(board)]
        while not steady and len(views) <= most_runs and 0 not in views[-1].limit:
            views.append(self.view(self.post(board, len(views))))
        while len(views) > 1 and views[-1] == views[-2]:
            views.pop()
        return tuple(views)

    def _plays_blind(self, board: Board) -> bool:
        """Whether this half-inning is played alike whatever the score."""
        if board.side and self.ending.walk_off and not self._goes_on(board):
            return False
        return all(self._settled(read, *board[:2]) is not None for read in self.reads)

    def closes_blind(self, board: Board) -> bool:
        """Whether the next half-inning follows this one whatever the score."""
        return self._goes_on(board) or not (board.side or self.ending.walk_off)

    def ends_blind(self, board: Board) -> bool:
        """Whether the game ends with this half-inning whatever the score."""
        ends = self.ending.ends.values()
        return bool(board.side) and any(self._settled(end, board.inning, 1) for end in ends)

    def _goes_on(self, board: Board) -> bool:
        return all(self._settled(end, board.inning, 1) == 0 for end in self.ending.ends.values())


def figures_in(formula: Expression) -> set[str]:
    """Which of the scoreboard's it reads: inning, side, away_lead, score and runs."""
    reads = ops.largest(formula, lambda node: node is the.AWAY_LEAD or isinstance(node, ops.Read))
    return {read.slot.name if isinstance(read, ops.Read) else "away_lead" for read in reads}


def _last_told_apart(formulas: Iterable[Expression]) -> float:
    """The inning from which all are alike, if it is only ever compared with fixed numbers."""
    nodes = [node for formula in formulas for node in ops.within(formula)]
    marks = {
        node: inf for node in nodes if isinstance(node, ops.Read) and node.slot is the.INNING.slot
    }
    for node in nodes:
        if isinstance(node, ops.Apply) and node.operator in ops.COMPARISONS:
            for one, other in (node.operands, node.operands[::-1]):
                marks |= {one: bounds(other)[1] + 1} if one in marks else {}
    return max(marks.values(), default=1)


def _whatever_the_score(formula: Expression, inning: int, side: int) -> float | None:
    """Its value if the inning and the side at bat settle that."""
    given = {the.INNING.slot: (inning, inning), the.SIDE.slot: (side, side)}

    def known(node: Expression) -> Bounds | None:
        return given.get(node.slot) if isinstance(node, ops.Read) else None

    low, high = bounds(formula, known)
    return low if low == high else None
