"""Choices that are not left to the rule file's default."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Protocol, TypeAlias

from dicerules.engine.board import Board
from dicerules.engine.questions import Answer
from dicerules.engine.state import State
from dicerules.graph.graph import Graph, Node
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

    def answer(self, state: State) -> Answer:
        """The same, for any decision of a real game."""


PolicyMaker: TypeAlias = Callable[[Rules, Situation], Policy]
