"""The scoreboards that are likely enough to matter, half-inning by half-inning.

How likely one is comes from a rough guess at the runs in a half. Whoever uses a plan measures how
much of the game leaves it, and asks for a wider one if that is too much.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from dicerules.baseball.state import NO_LIMIT
from dicerules.engine.board import Board
from dicerules.engine.state import State
from dicerules.graph.graph import Graph, Node
from dicerules.graph.size import TooLarge
from dicerules.graph.views import Boards
from dicerules.manager.kernels import Ints, Kernel, Kernels
from dicerules.manager.moves import ManagerMoves
from dicerules.odds.distributions import added
from dicerules.odds.halves import Halves
from dicerules.play.situations import state_at
from dicerules.rules.situation import Situation
from dicerules.rules.tables import By

OFF_THE_PLAN = 3  # rows after a stage's own, for boards on which away leads, nobody does, or home

# The guess is the default's runs, but for this share of halves in which each run is half as likely.
_WILD, _WILDEST = 0.02, 64
_A_BOARD, _A_BLOCK, _AN_ARC, _SWEEPS = (
    200_000,
    50_000,
    20,
    20,
)  # what each costs, in multiplications
_AN_EXCHANGE = 20_000
_MOST_WORK, _MOST_HELD = 6e10, 6e6  # multiplications, and the states of one half-inning


class BoardGroup(NamedTuple):
    """Boards that are played side by side, as none leads to another and their moves are alike."""

    kernel: Kernel
    rows: Ints  # of the boards
    after: Ints  # the row that each number of runs leads to, from each board


@dataclass(eq=False)
class Stage:
    """One half-inning on every board. Its arrays are by board's row, by stop, and by other."""

    moves: ManagerMoves
    size: int  # more than the number of any stop in it
    boards: list[Board]  # the row of each
    heights: Ints  # of each board. A run adds one
    openers: dict[Board, int]  # those on which it begins, with their rows
    starts: list[int]  # the stops at which it begins
    others: Sequence[Node | None]  # where the other side's next half begins, if the sides are apart
    groups: list[BoardGroup]  # in the order of play
    ends: list[int]
    closed: dict[int, Board]  # what comes next, for each row on which the half can end

    def cells(self, group: BoardGroup) -> tuple[Ints, Ints]:
        """Where a group's stops are, and where its arcs lead, with rows and stops as one axis."""
        kernel = group.kernel
        return (
            group.rows * self.size + kernel.stops[:, None],
            group.after[kernel.runs] * self.size + kernel.targets[:, None],
        )


_halves = lru_cache(maxsize=4)(Halves)  # which the arenas of one match share


class Matchup:
    """A game, and which of its managers are best. All its plans number the stops alike."""

    def __init__(self, graph: Graph, best: tuple[bool, bool]) -> None:
        self.graph, self.rules, self.best = graph, graph.rules, best
        self.opening = state_at(self.rules, Situation())
        choosing = {choice.by for choice in self.rules.choices.values()}

        def pauses(side: int) -> frozenset[By]:
            return frozenset(by for by in choosing if best[side ^ (by == "defense")])

        self.sides = [Kernels(ManagerMoves(_halves(graph, pauses(side)), side)) for side in (0, 1)]

    def guess(self, widened: int) -> list[tuple[float, float]]:
        """The chance of each number of runs in a half-inning, and of that many or more."""
        graph, halves = self.graph, _halves(self.graph, frozenset())
        starts = graph.starts(self.opening.field, 0)
        usual = [halves.play((node,), Board(), graph.boards).runs[:, 0] for node in starts]
        ratio = 0.5 ** (1 / 2**widened)
        wild = _WILD * (1 - ratio) * ratio ** np.arange(_WILDEST * 2**widened)
        chances = added(wild, *((1 - _WILD) / len(usual) * one for one in usual))
        return [*zip(chances.tolist(), np.cumsum(chances[::-1])[::-1].tolist(), strict=True)]


class BoardPlan:
    """From a state, over the boards whose chance is above `floor`. Raises `TooLarge`.

    Each time that it is `widened`, the floor is lower and big innings are taken to be twice as big.
    """

    def __init__(
        self, matchup: Matchup, boards: Boards, state: State, floor: float, widened: int
    ) -> None:
        self.matchup, self.boards, self.widened = matchup, boards, widened
        self.floor = floor = floor / 100**widened
        self._guess = matchup.guess(widened)
        self.apart = matchup.graph.projection.apart
        self.first = self.plain(state.board)
        self.stages: list[Stage] = []
        self._one_more, self._work = cache(self._with_a_run), 0.0
        nodes = matchup.graph.starts(state.field, self.first.side)
        starts: Sequence[Node | None] = [nodes[self.first.side * self.apart]]
        others: Sequence[Node | None] = [nodes[1 - self.first.side] if self.apart else None]
        openers = {self.first: 1.0}
        while openers:
            likely, ending = self._likely(openers)
            self.stages.append(stage := self._stage(openers, likely, starts, others))
            ends = [stage.moves.stops[end].node for end in stage.ends]
            starts, others = (others, ends) if self.apart else (ends, others)
            following = defaultdict[Board, float](float)
            for row, board in stage.closed.items():
                following[board] += ending[stage.boards[row]]
            openers = {
                b: chance for b, chance in following.items() if chance > floor and not b.ended
            }

    def plain(self, board: Board) -> Board:
        """With points, the runs of the half are kept even if no rule reads them."""
        plain = self.boards.plain(board)
        return plain._replace(runs=board.runs) if self.boards.ending.points else plain

    def _with_a_run(self, board: Board) -> Board:
        return self.plain(self.boards.scorekeeper.post(board, 1))

    def _climb(self, board: Board, most: int) -> Iterator[Board]:
        """After each number of runs, from none to `most`."""
        yield board
        for _ in range(most):
            yield (board := self._one_more(board))

    def _height(self, board: Board) -> int:
        if self.boards.ending.points:
            return board.runs[board.side]
        return board.score[board.side] - board.score[1 - board.side]

    def _likely(self, openers: Mapping[Board, float]) -> tuple[set[Board], Mapping[Board, float]]:
        """The boards of a half-inning, and the chance that it ends on each."""
        likely, ending = set(openers), defaultdict[Board, float](float)
        guess = self._guess
        for opener, weight in openers.items():
            for board, (chance, or_more) in zip(
                self._climb(opener, len(guess) - 1), guess, strict=True
            ):
                if weight * or_more < self.floor:
                    break
                likely.add(board)
                if 0 in self.boards.view(board).limit:
                    likely.update(self._climb(board, NO_LIMIT - 2))  # a grand slam can overshoot
                    ending[board] += weight * or_more
                    break
                ending[board] += weight * chance
        return likely, ending

    def _stage(
        self,
        openers: Mapping[Board, float],
        likely: set[Board],
        starts: Sequence[Node | None],
        others: Sequence[Node | None],
    ) -> Stage:
        kernels = self.matchup.sides[next(iter(openers)).side]
        stops = [kernels.moves.start(node) for node in starts if node]
        played = dict(self._played(kernels, likely, openers, sum(1 << stop for stop in {*stops})))
        rows = {board: row for row, board in enumerate(played)}

        @cache
        def row_of(board: Board) -> int:
            return rows[board] if board in rows else len(rows) + standing(board)

        alike = defaultdict[tuple[int, Kernel], list[Board]](list)
        for board, kernel in played.items():
            alike[self._height(board), kernel].append(board)
        groups = []
        for (_, kernel), some in alike.items():
            numbered = np.array([[*map(row_of, self._climb(b, kernel.most_runs))] for b in some]).T
            if kernel.blocks:
                groups.append(BoardGroup(kernel, numbered[0], numbered))
            each = kernel.cells + _AN_ARC * len(kernel.runs) + _AN_EXCHANGE * len(kernel.exchanges)
            each *= len(others) * len(some)
            sweeps = _SWEEPS if kernel.cyclic else 1
            self._work += (each + _A_BLOCK * len(kernel.blocks)) * sweeps + _A_BOARD * len(some)
        size = len(kernels.moves.stops)
        held = len(rows) * size * len(others)
        if self._work > _MOST_WORK or held > _MOST_HELD:
            raise too_large(self.matchup.graph, len(rows), size * len(others))
        return Stage(
            moves=kernels.moves,
            size=size,
            boards=[*played],
            heights=np.array([*map(self._height, played)]),
            openers={board: rows[board] for board in openers},
            starts=stops,
            others=others,
            groups=groups,
            ends=sorted({end for kernel in {*played.values()} for end in kernel.ends}),
            closed={rows[b]: self.boards.close(b) for b, kernel in played.items() if kernel.ends},
        )

    def _played(
        self, kernels: Kernels, likely: set[Board], openers: Mapping[Board, float], starts: int
    ) -> Iterator[tuple[Board, Kernel]]:
        """The likely boards that can be reached, lowest first."""
        entries = dict.fromkeys(openers, starts)
        waiting = sorted((self._height(board), board) for board in openers)
        while waiting:
            height, board = heappop(waiting)
            views = self.boards.through_half(board, len(self._guess))
            yield board, (kernel := kernels.get(views, entries[board]))
            for runs, after in enumerate(self._climb(board, kernel.most_runs)):
                if runs and (targets := kernel.reach.get(runs)) and after in likely:
                    if after not in entries:
                        heappush(waiting, (height + runs, after))
                    entries[after] = entries.get(after, 0) | targets


def standing(board: Board) -> int:
    """0 if away leads, 1 for a tie, and 2 if home does: twice the home side's worth."""
    away, home = board.score
    return 1 + (home > away) - (home < away)


def too_large(graph: Graph, boards: int, states: int) -> TooLarge:
    game = graph.rules.game
    reason = f"a half-inning has {states:,} states on each of {boards:,} scoreboards"
    return TooLarge(game.points.at if game.points and boards > states else game.at, reason)
