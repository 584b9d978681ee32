"""Collapses the throws of a plate appearance into one transition.

A transition stops when the batter is done, a run scores or the half-inning ends. So it has one
batter and one scoreboard, and all that goes round in circles (fouls, rolling again) is inside it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dicerules import limits
from dicerules.baseball.state import Phase
from dicerules.diagnostics import RulesError
from dicerules.engine.exchanges import opens
from dicerules.graph.exchanges import Plan, following, stays_sealed, waits_for
from dicerules.graph.graph import Edge, Expansion, Graph, Spot
from dicerules.graph.size import too_many_states
from dicerules.graph.views import View
from dicerules.numbered import Numbered
from dicerules.play.game import endless
from dicerules.rules.tables import By
from dicerules.rules.teams import Player


class Exit(NamedTuple):
    target: int  # a field's number
    batted: bool
    runs: int
    new_batter: bool


@dataclass(frozen=True, eq=False)
class Transition:
    batter: Player | None
    exits: dict[Exit, float]
    visits: list[tuple[int, tuple[Edge, ...], float]]  # each field, its edges, and how often
    whole: Expansion  # what all of its states took from the scoreboard


class Transitions:
    """A transition also stops at each choice that is made by one of `pauses`, and with any
    of those, where an exchange of secret choices opens. It never stops inside one."""

    def __init__(self, graph: Graph, pauses: Collection[By] = ()) -> None:
        self.graph, self.pauses = graph, pauses
        self._known: defaultdict[tuple[Spot, Plan], list[Transition]] = defaultdict(list)

    def is_paused(self, number: int) -> bool:
        return waits_for(self.graph.fields[number], self.pauses)

    def get(self, spot: Spot, view: View, plan: Plan = ()) -> Transition:
        """A `plan` answers the choice that the spot waits for, and the rest of its exchange."""
        known = self._known[spot, plan]
        for transition in known:
            if transition.whole.fits(view):
                return transition
        known.append(_transition(self, spot, view, plan))
        return known[-1]


def _transition(transitions: Transitions, spot: Spot, view: View, plan: Plan) -> Transition:
    graph, fields, (first, batter) = transitions.graph, transitions.graph.fields, spot
    # Each field is listed with whether it is inside the exchange that the spot opens.
    places = Numbered((first, bool(transitions.pauses) and opens(fields[first])))
    states: list[Expansion] = []
    inner: list[tuple[int, int, float]] = []
    outer: list[tuple[int, Exit, float]] = []
    opening = fields[first].phase == Phase.BEFORE_HALF
    for place, (number, sealed) in enumerate(places):
        if plan and (sealed or not place):
            states.append(following(graph, (number, batter), view, dict(plan)))
        else:
            states.append(graph.expansion((number, batter), view))
        for edge in states[-1].edges:
            chance, _, target, runs, batted, _, _, fault, _ = edge
            if fault:
                raise RulesError(fault)
            if sealed and stays_sealed(graph, edge):
                inner.append((place, places.number((target, True)), chance))
                continue
            phase = fields[target].phase
            turns = batted or (opening and phase != Phase.BEFORE_HALF)
            if (
                turns
                or runs
                or phase == Phase.OVER
                or (transitions.pauses and transitions.is_paused(target))
            ):
                outer.append(
                    (place, Exit(target, batted, runs, turns and phase <= Phase.TURN), chance)
                )
                continue
            inner.append((place, places.number((target, False)), chance))
        if len(places) > limits.STATES_OF_A_BATTER:
            raise too_many_states(
                graph.survey, [fields[n] for n, _ in places], limits.STATES_OF_A_BATTER
            )

    numbers = [number for number, _ in places]
    visits = _visits(len(numbers), inner)
    exits: defaultdict[Exit, float] = defaultdict(float)
    for place, way_out, chance in outer:
        exits[way_out] += visits[place] * chance
    if not abs(sum(exits.values()) - 1) < 1e-9:
        raise RulesError(endless(graph.rules, "plate appearance", "some rolls lead to no way out"))
    read = {place: value for state in states for place, value in state.read.items()}
    whole = Expansion((), read, view.limit, max(state.most_runs for state in states))
    return Transition(
        batter,
        exits,
        [*zip(numbers, (state.edges for state in states), visits, strict=True)],
        whole,
    )


def _visits(count: int, inner: list[tuple[int, int, float]]) -> list[float]:
    """How often each state is passed on average, from the first."""
    visits = [1.0] + [0.0] * (count - 1)
    if all(source < target for source, target, _ in inner):
        for source, target, chance in inner:
            visits[target] += visits[source] * chance
        return visits
    flow = np.eye(count)
    for source, target, chance in inner:
        flow[target, source] -= chance
    try:
        solved: list[float] = np.linalg.solve(flow, visits).tolist()
    except np.linalg.LinAlgError:
        return [0.0] * count
    return solved
