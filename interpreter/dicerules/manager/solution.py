"""Works back from the end of the game to the best pick at every choice.

A state's worth is the home side's chance of winning, a tie counting half. Where one side chooses in
the open, the equilibrium is for the home side to take the most and the away side the least. Where
they choose in secret, it is that of a matrix game.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from itertools import count
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from dicerules.engine.board import Board
from dicerules.engine.state import State
from dicerules.graph.graph import Node
from dicerules.manager.kernels import Ints, Kernel
from dicerules.manager.moves import ManagerMove, SecretPlan, plans_in
from dicerules.manager.plan import OFF_THE_PLAN, BoardGroup, BoardPlan, Matchup, Stage, standing
from dicerules.manager.settling import Picks, Values, blank, no_picks, settle_stage
from dicerules.odds.distributions import Array

Item = TypeVar("Item")
Picker: TypeAlias = Callable[[Stage, BoardGroup], Picks]  # by the kernel's row, board, and other

_FLOOR, _MOST_LOST = 1e-8, 1e-5
_WORTH_KEEPING = 100_000  # states in a stage; the values of a larger one are worked out again


class Solved(NamedTuple):
    """One board."""

    stage: int
    group: BoardGroup
    place: int  # among the group's boards
    picks: Picks  # by the kernel's row, and by other


class Found(NamedTuple):
    """One state."""

    solved: Solved
    stop: int
    other: int

    @property
    def moves(self) -> tuple[ManagerMove, ...]:
        return self.solved.group.kernel.moves[self.stop]

    @property
    def pick(self) -> int:
        return int(self.solved.picks[self.solved.group.kernel.places[self.stop], self.other])

    def shares(self, side: int) -> dict[SecretPlan, float]:
        """At an exchange."""
        rows, picks = self.solved.group.kernel.rows, self.solved.picks[:, self.other]
        plans = plans_in(self.moves)[side][1:]
        shares = {plan: float(picks[rows[self.stop, side, plan]]) for plan in plans}
        return shares | {(): float(not any(shares.values()))}


class Solution:
    """The best picks from a state on. Where the plan does not reach, the game is as good as over,
    and the picks are the file's. Raises `TooLarge`."""

    def __init__(self, matchup: Matchup, state: State) -> None:
        self.matchup, self.graph, self.state = matchup, matchup.graph, state
        plans = (
            BoardPlan(matchup, self.graph.boards, state, _FLOOR, widened) for widened in count()
        )
        value = next(value for value in map(self._solve, plans) if value.imag < _MOST_LOST)
        self.worth = value.real
        self.values = lru_cache(maxsize=2)(self._values)
        self._others = [{node: n for n, node in enumerate(s.others)} for s in self.plan.stages]
        self._shared = cache(_shared_rows)

    def _solve(self, plan: BoardPlan) -> complex:
        self.plan = plan
        self.boards: dict[Board, Solved] = {}
        self._openings: dict[int, NDArray[np.float32]] = {}  # kept, to work a stage out again
        self._kept: dict[int, Array] = {}
        opening = np.zeros((0, 0, 0), complex)
        for number, stage in reversed([*enumerate(plan.stages)]):
            values = self._at_the_ends(number, opening)
            for group, picks in zip(stage.groups, settle_stage(stage, values), strict=True):
                for place, row in enumerate(group.rows):
                    self.boards[stage.boards[row]] = Solved(number, group, place, picks[:, place])
            opening = values[np.ix_([*stage.openers.values()], stage.starts)]
            self._openings[number] = opening.real.astype(np.float32)
            if values.size < _WORTH_KEEPING:
                self._kept[number] = values.real.copy()
        return complex(opening.item())

    def _at_the_ends(self, number: int, opening: NDArray[np.inexact]) -> Values:
        """A stage's values, with only the ends filled in from the `opening` of the next."""
        stage, *later = self.plan.stages[number : number + 2]
        openers = {board: n for one in later for n, board in enumerate(one.openers)}
        values = blank(stage)
        values[-OFF_THE_PLAN:] = (np.arange(OFF_THE_PLAN) / 2 + 1j)[:, None, None]
        for row, board in stage.closed.items():
            if board in openers:
                then = opening[openers[board]]
                values[row, stage.ends] = then.T if self.plan.apart else then
            else:
                values[row, stage.ends] = standing(board) / 2 + 1j * (not board.ended)
        return values

    def _values(self, number: int) -> Array:
        """The worth of every state in a stage, to 1e-7."""
        if number in self._kept:
            return self._kept[number]
        stage = self.plan.stages[number]
        values = self._at_the_ends(number, self._openings.get(number + 1, np.zeros(0)))
        settle_stage(stage, values)
        return values.real.copy()

    def find(self, board: Board, node: Node, other: Node | None) -> Found | None:
        if not (solved := self.boards.get(self.plan.plain(board))):
            return None
        stop = self.matchup.sides[board.side].moves.start(node)
        if stop not in solved.group.kernel.places or other not in self._others[solved.stage]:
            return None
        return Found(solved, stop, self._others[solved.stage][other])

    def worths(self, found: Found) -> list[float]:
        """Of each move from a state, if the best are made after it."""
        (stage, group, place, _), _, other = found
        values, rows = self.values(stage)[..., other], group.after[:, place]
        return [
            float(sum(p * values[rows[runs], target] for (runs, target), p in move.arcs.items()))
            for move in found.moves
        ]

    def picks(self, stage: Stage, group: BoardGroup) -> Picks:
        """For a group of any plan in the same matchup."""
        picks = no_picks(stage, group)
        for place, row in enumerate(group.rows):
            if solved := self.boards.get(stage.boards[row]):
                here, there = self._shared(group.kernel, solved.group.kernel)
                mine, theirs = _shared(stage.others, self._others[solved.stage])
                picks[here[:, None], place, mine] = solved.picks[there[:, None], theirs]
        return picks


def _shared_rows(one: Kernel, other: Kernel) -> Ints:
    return _shared(one.rows, other.rows)


def _shared(listed: Iterable[Item], places: Mapping[Item, int]) -> Ints:
    """Where each item that both have is in the one, and where it is in the other."""
    pairs = [(place, places[item]) for place, item in enumerate(listed) if item in places]
    return np.array(pairs, np.intp).reshape(-1, 2).T
