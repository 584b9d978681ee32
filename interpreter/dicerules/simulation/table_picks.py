"""A policy's picks for many games on a table at once."""

from __future__ import annotations

from array import array
from collections.abc import Mapping, Sequence
from itertools import accumulate

import numpy as np

from dicerules.engine.board import Board
from dicerules.engine.exchanges import opens
from dicerules.graph.exchanges import Plan
from dicerules.graph.graph import Node
from dicerules.numbered import Numbered
from dicerules.simulation.arrays import Ints
from dicerules.simulation.policy import Policy
from dicerules.simulation.scoreboard import VIEW, BoardTable, Lookup
from dicerules.simulation.table import TableBuilder, Way

_SHORT_OF_ONE = 1 - 1e-9  # so that rounding never takes a point into the next lottery


class TablePicks:
    """A table tells apart players whom the policy does not, so many places share one answer."""

    def __init__(self, policy: Policy, builder: TableBuilder, scoreboard: BoardTable) -> None:
        self.policy, self.builder, self.scoreboard = policy, builder, scoreboard
        self._nodes, self._pairs = Numbered[Node](), Numbered[tuple[int, int]]()
        self._paused = Lookup(lambda place, _: builder.is_paused(*builder.places[place]))
        self._node, self._pick = Lookup(self._node_of), Lookup(self._pick_of)
        self._pair = Lookup(lambda node, other: self._pairs.number((node, other)))
        self._is_secret = Lookup(
            lambda place, _: opens(builder.graph.fields[builder.places[place][0][0]])
        )
        self._ways, self._mixes = (
            Numbered[tuple[Way, ...]](),
            list[Sequence[Mapping[Plan, float]]](),
        )
        self._way, self._mix = Lookup(self._ways_of), Lookup(self._mix_of)
        self._lottery = Lookup(self._lottery_of)
        # The lotteries lie end to end. Each is 1 long, with a mark where each column's part ends.
        self._marks, self._firsts = array("d"), array("q")

    def __call__(
        self, boards: Ints, places: Ints, others: Ints, luck: np.random.Generator
    ) -> tuple[Ints, Ints]:
        """The lanes that wait for a choice, and the column of its row that each takes."""
        lanes = np.flatnonzero(self._paused(places, np.zeros_like(places)))
        if not len(lanes):
            return lanes, lanes
        boards, places, picks = boards[lanes], places[lanes], np.zeros_like(lanes)
        pairs = self._pair(*(self._node(some, picks) for some in (places, others[lanes])))
        secret = self._is_secret(places, picks) > 0
        if not secret.all():
            picks[~secret] = self._pick(boards[~secret], pairs[~secret])
        if secret.any():
            picks[secret] = self._drawn(boards[secret], places[secret], pairs[secret], luck)
        return lanes, picks

    def _drawn(self, boards: Ints, places: Ints, pairs: Ints, luck: np.random.Generator) -> Ints:
        ways = self._way(self.scoreboard.facts[VIEW].take(boards), places)
        lotteries = self._lottery(self._mix(boards, pairs), ways)
        points = lotteries + luck.random(len(lotteries)) * _SHORT_OF_ONE
        drawn = np.searchsorted(np.frombuffer(self._marks), points, side="right")
        return drawn - np.frombuffer(self._firsts, np.int64).take(lotteries)

    def _ways_of(self, view: int, place: int) -> int:
        return self._ways.number(self.builder.ways[list(self.scoreboard.views)[view], place])

    def _mix_of(self, board: int, pair: int) -> int:
        self._mixes.append(self.policy.mixes(*self._state(board, pair)))
        return len(self._mixes) - 1

    def _lottery_of(self, mix: int, ways: int) -> int:
        (away, home), number = self._mixes[mix], len(self._firsts)
        chances = (away.get(a, 0) * home.get(h, 0) * chance for (a, h), chance in self._ways[ways])
        marks = list(accumulate(chances))
        self._firsts.append(len(self._marks))
        self._marks.extend(number + mark / marks[-1] for mark in marks)
        return number

    def _node_of(self, place: int, _: int) -> int:
        (number, order), graph = self.builder.places[place][0], self.policy.graph
        number, own = graph.node(self.builder.graph.fields[number])
        return self._nodes.number((number, tuple(map(graph.projection.batter, order)) or own))

    def _pick_of(self, board: int, pair: int) -> int:
        return self.policy.pick(*self._state(board, pair))

    def _state(self, board: int, pair: int) -> tuple[Board, Node, Node | None]:
        node, other = (self._nodes[number] for number in self._pairs[pair])
        apart = self.policy.graph.projection.apart
        return self.scoreboard.numbered[board], node, other if apart else None
