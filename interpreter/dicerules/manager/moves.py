"""The stops in one side's half-innings, and the moves between them.

Play stops at each choice that a best manager makes, at each batter, and at each run. A half-inning
with no such choice left in it is taken in one move, so a game whose only choice is the bullpen has
few stops however many states it has.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeAlias

from dicerules.baseball.state import Phase
from dicerules.engine.exchanges import opens
from dicerules.engine.field import Field
from dicerules.engine.questions import Decision, Offer
from dicerules.engine.watcher import Watcher
from dicerules.graph.exchanges import Plan, plans_of
from dicerules.graph.graph import Node, Spot
from dicerules.graph.views import View
from dicerules.numbered import Numbered
from dicerules.odds.halves import Halves, RunLevel
from dicerules.odds.transitions import Transition
from dicerules.program import ops
from dicerules.rules.tables import By

Views: TypeAlias = tuple[View, ...]  # after each number of runs, as `Boards.through_half` gives


class Stop(NamedTuple):
    node: Node
    new_batter: bool = False
    ends: bool = False  # the half is over, and the node is where the chain's next one begins


class SecretPick(NamedTuple):
    choice: str
    answer: str
    offer: Offer


SecretPlan: TypeAlias = tuple[SecretPick, ...]  # one side's in an exchange. The default has none


@dataclass(frozen=True, eq=False)
class ManagerMove:
    arcs: Mapping[tuple[int, int], float]  # the chance of so many runs, and then of each stop
    course: Transition | list[RunLevel]  # one transition, or all the rest of the half
    answer: str | None = None  # None is the file's default
    offer: Offer | None = None  # what the answer means
    plans: tuple[SecretPlan, ...] = ()  # of away and home, which an exchange has for its answer

    def leaving(self, stop: int) -> float:
        """The chance that it does not come straight back, as a foul does."""
        leaving = 1 - self.arcs.get((0, stop), 0.0)
        return leaving if leaving > 1e-12 else 0.0


@lru_cache(maxsize=8_192)
def plans_in(moves: tuple[ManagerMove, ...]) -> list[tuple[SecretPlan, ...]]:
    """Each side's, at an exchange. Its moves have all of away's for each of home's in turn."""
    return [tuple(dict.fromkeys(move.plans[side] for move in moves)) for side in (0, 1)]


class ManagerMoves:
    """Stops go by number. `halves` pauses for the best managers while `side` is at bat."""

    def __init__(self, halves: Halves, side: int) -> None:
        self.halves, self.graph, self.side = halves, halves.graph, side
        self.stops = Numbered[Stop]()
        self._after, self._by_transitions = cache(self._stop_after), cache(self._transitions_from)
        self._offers = cache(self._offers_at)
        self._known: dict[tuple[int, Transition | RunLevel], ManagerMove] = {}

    def field(self, stop: int) -> Field:
        return self.graph.fields[self.stops[stop].node[0]]

    def start(self, node: Node) -> int:
        field = self.graph.fields[node[0]]
        up = field.phase in (Phase.BEFORE_BATTER, Phase.TURN) and not field.waiting
        return self._after(node, up)

    def chooser(self, stop: int) -> int | None:
        """The side whose best manager must choose here, if any does in the open."""
        if opens(self.field(stop)) or not self._is_paused(stop):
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

    def _is_paused(self, stop: int) -> bool:
        return self.halves.transitions.is_paused(self.stops[stop].node[0])

    def _transitions_from(self, stop: int, view: View) -> tuple[ManagerMove, ...]:
        waiting = self.field(stop).waiting
        if not (isinstance(waiting, ops.Ask) and self._is_paused(stop)):
            return (self._move(stop, view, ()),)
        if waiting.choice.secret:
            return self._exchange(stop, view)
        offers = self._offers(self.graph.spot(self.stops[stop].node), view).items()
        options = (
            self._move(stop, view, ((waiting.choice.name, answer),), answer=answer, offer=offer)
            for answer, offer in offers
        )
        return self._move(stop, view, ()), *options

    def _move(self, stop: int, view: View, plan: Plan, **meaning: Any) -> ManagerMove:
        graph, node = self.graph, self.stops[stop].node
        transition = self.halves.transitions.get(graph.spot(node), view, plan)
        if (stop, transition) not in self._known:
            arcs = defaultdict[tuple[int, int], float](float)
            for (target, batted, runs, up), chance in transition.exits.items():
                arcs[runs, self._after(graph.after(node, target, batted), up)] += chance
            self._known[stop, transition] = ManagerMove(arcs, transition, **meaning)
        return self._known[stop, transition]

    def _exchange(self, stop: int, view: View) -> tuple[ManagerMove, ...]:
        """A plan that leads nowhere, whatever the other side does, is left out."""
        away, home = (self._plans(stop, view, side) for side in (0, 1))
        moves = [
            self._move(stop, view, first + second, plans=(away[first], home[second]))
            for second in home
            for first in away
        ]
        useful = {(side, m.plans[side]) for m in moves if m.leaving(stop) for side in (0, 1)}
        useful |= {(0, ()), (1, ())}
        return tuple(move for move in moves if useful >= {*enumerate(move.plans)})

    def _plans(self, stop: int, view: View, side: int) -> dict[Plan, SecretPlan]:
        by: By = "offense" if side == self.side else "defense"
        spot, pauses = self.graph.spot(self.stops[stop].node), self.halves.transitions.pauses
        return {
            plan: tuple(
                SecretPick(choice, answer, self._offers(asked, view)[answer])
                for (choice, answer), asked in zip(plan, spots, strict=True)
            )
            for plan, spots in plans_of(self.graph, spot, view, by, pauses).items()
        }

    def _offers_at(self, spot: Spot, view: View) -> dict[str, Offer]:
        graph, (number, batter) = self.graph, spot
        field = graph.fields[number]
        cells = list(field.cells)
        if batter:
            graph.projection.bring_up(cells, batter)
        if not graph.options(spot, view):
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
            self._known[stop, path[-1]] = ManagerMove(arcs, path)
        return self._known[stop, path[-1]]

    def _stop_after(self, node: Node, new_batter: bool) -> int:
        if self.graph.is_over(node[0]):
            return self.stops.number(Stop(self.graph.next_half(node, self.side), ends=True))
        return self.stops.number(Stop(node, new_batter))
