"""Choices that are not left to the rule file's default."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Protocol, TypeAlias

from dicerules.engine.board import Board
from dicerules.engine.exchanges import Sealed
from dicerules.engine.state import State
from dicerules.graph.exchanges import Plan
from dicerules.graph.graph import Graph, Node
from dicerules.play.seeds import Shares
from dicerules.rules.ruleset import Rules
from dicerules.rules.situation import Situation
from dicerules.rules.tables import By


class Policy(Protocol):
    graph: Graph  # whose nodes it goes by

    def pauses(self, side: int) -> Collection[By]:
        """Whose choices it makes while `side` is at bat."""

    def pick(self, board: Board, node: Node, other: Node | None) -> int:
        """0 for the default, or else one of the graph's options, from 1.

        `other` is where the other side's next half begins, if the sides are apart.
        """

    def mixes(self, board: Board, node: Node, other: Node | None) -> Sequence[Mapping[Plan, float]]:
        """Likewise where an exchange opens: the share of each plan, for away and for home."""

    def answer(self, state: State, sealed: Sealed | None) -> str | Shares | None:
        """The same, for any decision of a real game. In secret it may be a mix."""


PolicyMaker: TypeAlias = Callable[[Rules, Situation], Policy]
