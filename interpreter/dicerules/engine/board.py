"""The scoreboard as a value, and baseball's rules for it."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from dicerules.baseball.scoreboard import next_half, post, set_limits
from dicerules.baseball.state import NO_LIMIT
from dicerules.baseball.teams import Teams
from dicerules.compiler.records import Halted, sized
from dicerules.engine.codegen.formulas import FormulaWriter
from dicerules.engine.codegen.upkeep import write_ending
from dicerules.engine.faults import Fault, too_large
from dicerules.engine.runtime import linked
from dicerules.program import ops
from dicerules.program.lowering import Program
from dicerules.program.places import BOARD, FIXED, PLACE

LIMITS = slice(PLACE.board.runs_to_win, BOARD.stop)  # where a state has its `Limit`
_ENDED = PLACE.board.ended
_NO_FIELD = [0] * (FIXED - BOARD.stop)


class Limit(NamedTuple):
    """How many more runs win the game, and how many more the half-inning allows."""

    walk_off: int = NO_LIMIT
    cap: int = NO_LIMIT


class Board(NamedTuple):
    """Pairs are for away and home. `score` is in points where a game has them."""

    inning: int = 1
    side: int = 0  # who bats
    score: tuple[int, int] = (0, 0)
    runs: tuple[int, int] = (0, 0)  # in this inning
    ended: str = ""  # the rule that ended the game

    @property
    def cells(self) -> list[int]:
        """As a state begins, with its limits blank."""
        return [self.inning, self.side, *self.score, *self.runs, 0, 0, 0]


class Scorekeeper:
    """Each method raises `Fault` if one of the scoreboard's formulas fails."""

    def __init__(self, program: Program, ending: ops.Ending) -> None:
        self.ending, self._layout = ending, program.layout
        self._code = FormulaWriter(program.layout, {})
        write_ending(self._code, ending)
        _, self._runtime = linked(self._code.text_of_all, program, ending, sized().new(Teams))
        self._rules = ("", *ending.ends)
        self.limit = lru_cache(maxsize=4096)(self._limit)

    def post(self, board: Board, runs: int) -> Board:
        """With more runs for the side at bat."""
        self._runtime[post](cells := board.cells, runs)
        return self._board(cells)

    def close(self, board: Board) -> Board:
        """The board for the next half-inning, or the final one."""
        return self._board(self._after(next_half, board))

    def _limit(self, board: Board) -> Limit:
        return Limit(*self._after(set_limits, board)[LIMITS])

    def _board(self, cells: list[int]) -> Board:
        inning, side, away, home, away_runs, home_runs = cells[:_ENDED]
        return Board(inning, side, (away, home), (away_runs, home_runs), self._rules[cells[_ENDED]])

    def _after(self, rule: Callable[..., Any], board: Board) -> list[int]:
        cells = board.cells + _NO_FIELD
        try:
            self._runtime[rule](cells)
        except Halted:
            if (number := self._layout.view(cells).scratch.failure) < 0:
                raise too_large(self.ending.at) from None
            failure = self._code.failures[number]
            raise Fault(failure.at, failure.code, failure.message[0], failure.mend) from None
        return cells
