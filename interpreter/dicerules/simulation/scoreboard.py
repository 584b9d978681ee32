"""The engine's scoreboard, for many games at once. A board is numbered when a game reaches it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from dicerules.engine.board import Board
from dicerules.graph.views import Boards, View
from dicerules.simulation.arrays import Ints

SIDE, INNING, ENDED, VIEW, STEADY = range(5)  # the rows of `BoardTable.facts`

_LONGEST_OPENING = 100  # half-innings
_MOST_CELLS = 2_000_000
_UNKNOWN = np.iinfo(np.int64).min


class Lookup:
    """A function of two small numbers, applied to arrays. It is called once for each pair."""

    def __init__(self, function: Callable[[int, int], int]) -> None:
        self._function = cache(function)
        self._known = np.full((1, 1), _UNKNOWN)

    def __call__(self, rows: Ints, columns: Ints) -> Ints:
        needed = (int(rows.max()) + 1, int(columns.max()) + 1)
        more = [
            2 * n - has if n > has else 0 for n, has in zip(needed, self._known.shape, strict=True)
        ]
        height, width = np.add(self._known.shape, more)
        if height * width > _MOST_CELLS:
            return np.array(list(map(self._function, rows.tolist(), columns.tolist())))
        if any(more):
            self._known = np.pad(self._known, [(0, n) for n in more], constant_values=_UNKNOWN)
        cells = rows * width + columns
        found: Ints = self._known.take(cells)
        if found.min() == _UNKNOWN:
            for cell in np.unique(cells[found == _UNKNOWN]).tolist():
                self._known.flat[cell] = self._function(*divmod(cell, int(width)))
            found = self._known.take(cells)
        return found


class BoardTable:
    """A move is twice the runs scored, plus one if the half-inning has ended."""

    def __init__(self, boards: Boards, first: Board, *, apart: bool) -> None:
        self.boards = boards
        self.first = first
        self.views: dict[View, int] = {}
        self.facts = np.zeros((STEADY + 1, 64), np.int64)
        self.opening = self._opening() if apart else []
        self.after_opening = Lookup(self._after_opening)  # by each side's runs in it
        self.after = Lookup(self._after)  # by board and move
        self.points = [Lookup(partial(self._points, side)) for side in (0, 1)]  # gained, likewise
        self.numbered: list[Board] = []
        self._numbers: dict[Board, int] = {}

    def number(self, board: Board) -> int:
        if board not in self._numbers:
            number = self._numbers[board] = len(self.numbered)
            self.numbered.append(board)
            if number == self.facts.shape[1]:
                self.facts = np.pad(self.facts, [(0, 0), (0, number)])
            self.facts[: ENDED + 1, number] = board.side, board.inning, bool(board.ended)
            if not board.ended:
                view = self.views.setdefault(self.boards.view(board), len(self.views))
                self.facts[VIEW:, number] = view, self._steady(board)
        return self._numbers[board]

    def _steady(self, board: Board) -> bool:
        """Whether the view stays as it is to the end of the half-inning, whatever is scored."""
        return not self.boards.rules.game.max_runs and self.boards.plays_blind(board)

    def _opening(self) -> list[Board]:
        """The first half-innings, as far as each side can play its own without the scoreboard."""
        boards, board = self.boards, self.first
        halves: list[Board] = []
        if boards.rules.game.points or boards.reads_runs:
            return halves
        while self._steady(board) and len(halves) < _LONGEST_OPENING:
            if len(halves) > 1 and boards.view(board) != boards.view(halves[-2]):
                break
            halves.append(board)
            if not boards.closes_blind(board):
                break
            board = Board(board.inning + board.side, 1 - board.side, board.score)
        return halves

    def _after_opening(self, away: int, home: int) -> int:
        score = (self.first.score[0] + away, self.first.score[1] + home)
        board = self.boards.plain(self.opening[-1]._replace(score=score))
        return self.number(self.boards.close(board))

    def _after(self, number: int, move: int) -> int:
        board = self.boards.post(self.numbered[number], move // 2)
        return self.number(self.boards.close(board) if move % 2 else board)

    def _points(self, side: int, number: int, move: int) -> int:
        keeper = self.boards.scorekeeper
        board = keeper.post(self.numbered[number], move // 2)
        return keeper.close(board).score[side] - board.score[side] if move % 2 else 0
