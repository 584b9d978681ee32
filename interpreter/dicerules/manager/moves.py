"""The stops in one side's half-innings, and the moves between them.

Play stops at each choice that a best manager makes, at each batter, and at each run. A half-inning
with no such choice left in it is taken in one move, so a game whose only choice is the bullpen has
few stops however many states it has.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeAlias

from dicerules.baseball.state import Phase
from dicerules.engine.field import Field
from dicerules.engine.questions import Decision, Offer
from dicerules.engine.watcher import Watcher
from dicerules.graph.graph import Node
from dicerules.graph.views import View
from dicerules.numbered import Numbered
from dicerules.odds.halves import Halves, RunLevel
from dicerules.odds.transitions import Transition
from dicerules.program import ops

Views: TypeAlias = tuple[View, ...]  # after each number of runs, as `Boards.through_half` gives


class Stop(NamedTuple):
    node: Node
    new_batter: bool = False
    ends: bool = False  # the half is over, and the node is where the chain's next one begins


@dataclass(frozen=True, eq=False)
class ManagerMove:
    answer: str | None  # None is the file's default
    arcs: Mapping[tuple[int, int], float]  # the chance of so many runs, and then of each stop
    course: Transition | list[RunLevel]  # one transition, or all the rest of the half
    offer: Offer | None = None  # what the answer means


class ManagerMoves:
    """Stops go by number. `halves` pauses for the best managers while `side` is at bat."""

    def __init__(self, halves: Halves, side: int) -> None:
        self.halves, self.graph, self.side = halves, halves.graph, side
        self.stops = Numbered[Stop]()
        self._after, self._by_transitions = cache(self._stop_after), cache(self._transitions_from)
        self._known: dict[tuple[int, Transition | RunLevel], ManagerMove] = {}

    def field(self, stop: int) -> Field:
        return self.graph.fields[self.stops[stop].node[0]]

    def start(self, node: Node) -> int:
        field = self.graph.fields[node[0]]
        up = field.phase in (Phase.BEFORE_BATTER, Phase.TURN) and not field.waiting
        return self._after(node, up)

    def chooser(self, stop: int) -> int | None:
        """The side whose best manager must choose here, if any."""
        if not self.halves.transitions.is_paused(self.stops[stop].node[0]):
            return None
        waiting = self.field(stop).waiting
        assert isinstance(waiting, ops.Ask)
        return self.side ^ (waiting.choice.by == "defense")

    def of(self, stop: int, views: Views) -> tuple[ManagerMove, ...]:
        """The file's default, and then each option if a best manager is to choose."""
        node, new_batter, ends = self.stops[stop]
        if ends:
            return ()
        if new_batter and not self.field(stop).outs and (whole := self._whole(stop, node, views)):
            return (whole,)
        return self._by_transitions(stop, views[0])

    def _transitions_from(self, stop: int, view: View) -> tuple[ManagerMove, ...]:
        graph, node = self.graph, self.stops[stop].node
        offers = {} if self.chooser(stop) is None else self._offers(node, view)
        moves = []
        for answer in (None, *offers):
            transition = self.halves.transitions.get(graph.spot(node), view, answer)
            if (stop, transition) not in self._known:
                arcs = defaultdict[tuple[int, int], float](float)
                for (target, batted, runs, up), chance in transition.exits.items():
                    arcs[runs, self._after(graph.after(node, target, batted), up)] += chance
                self._known[stop, transition] = ManagerMove(
                    answer, arcs, transition, offers.get(answer)
                )
            moves.append(self._known[stop, transition])
        return tuple(moves)

    def _offers(self, node: Node, view: View) -> dict[str | None, Offer]:
        graph, field = self.graph, self.graph.fields[node[0]]
        cells, (_, batter) = list(field.cells), graph.spot(node)
        if batter:
            graph.projection.bring_up(cells, batter)
        if not graph.options(graph.spot(node), view):
            return {}

        def read_board(number: int, _: Watcher) -> int:
            return value if isinstance(value := view.values[number], int) else 0

        assert field.waiting
        decision = graph.stepper.question(graph.stepper.watch(cells, (), read_board), field.waiting)
        assert isinstance(decision, Decision)
        return dict(decision.offers.items())

    def _whole(self, stop: int, node: Node, views: Views) -> ManagerMove | None:
        path = self.halves.path(node, views)
        if (stop, path[-1]) not in self._known:
            arcs = defaultdict[tuple[int, int], float](float)
            for runs, level in enumerate(path):
                for end, chance in level.ends.items():
                    reached, _ = self.halves.stops[end]
                    if self.graph.fields[reached[0]].phase < Phase.AFTER_HALF:
                        return None
                    arcs[runs, self._after(reached, False)] += chance
            self._known[stop, path[-1]] = ManagerMove(None, arcs, path)
        return self._known[stop, path[-1]]

    def _stop_after(self, node: Node, new_batter: bool) -> int:
        if self.graph.is_over(node[0]):
            return self.stops.number(Stop(self.graph.next_half(node, self.side), ends=True))
        return self.stops.number(Stop(node, new_batter))
