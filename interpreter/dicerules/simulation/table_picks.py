"""A policy's picks for many games on a table at once."""

from __future__ import annotations

import numpy as np

from dicerules.graph.graph import Node
from dicerules.numbered import Numbered
from dicerules.simulation.arrays import Ints
from dicerules.simulation.policy import Policy
from dicerules.simulation.scoreboard import BoardTable, Lookup
from dicerules.simulation.table import TableBuilder


class TablePicks:
    """A table tells apart players whom the policy does not, so many places share one answer."""

    def __init__(self, policy: Policy, builder: TableBuilder, scoreboard: BoardTable) -> None:
        self.policy, self.builder, self.scoreboard = policy, builder, scoreboard
        self._nodes, self._pairs = Numbered[Node](), Numbered[tuple[int, int]]()
        self._paused = Lookup(lambda place, _: builder.is_paused(*builder.places[place]))
        self._node, self._pick = Lookup(self._node_of), Lookup(self._pick_of)
        self._pair = Lookup(lambda node, other: self._pairs.number((node, other)))

    def __call__(self, boards: Ints, places: Ints, others: Ints) -> tuple[Ints, Ints]:
        """The lanes that wait for a choice, and the column of its row that each takes."""
        lanes = np.flatnonzero(self._paused(places, np.zeros_like(places)))
        if not len(lanes):
            return lanes, lanes
        nodes = (self._node(some[lanes], np.zeros_like(lanes)) for some in (places, others))
        return lanes, self._pick(boards[lanes], self._pair(*nodes))

    def _node_of(self, place: int, _: int) -> int:
        (number, order), graph = self.builder.places[place][0], self.policy.graph
        number, own = graph.node(self.builder.graph.fields[number])
        return self._nodes.number((number, tuple(map(graph.projection.batter, order)) or own))

    def _pick_of(self, board: int, pair: int) -> int:
        node, other = (self._nodes[number] for number in self._pairs[pair])
        apart = self.policy.graph.projection.apart
        return self.policy.pick(self.scoreboard.numbered[board], node, other if apart else None)
