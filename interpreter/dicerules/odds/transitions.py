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
from dicerules.engine.questions import Answer
from dicerules.graph.graph import Edge, Expansion, Graph, Spot
from dicerules.graph.size import too_many_states
from dicerules.graph.views import View
from dicerules.play.game import endless
from dicerules.program import ops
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
    """A transition also stops at each choice that is made by one of `pauses`."""

    def __init__(self, graph: Graph, pauses: Collection[By] = ()) -> None:
        self.graph, self.pauses = graph, pauses
        self._known: defaultdict[tuple[Spot, Answer], list[Transition]] = defaultdict(list)

    def is_paused(self, number: int) -> bool:
        waiting = self.graph.fields[number].waiting
        return isinstance(waiting, ops.Ask) and waiting.choice.by in self.pauses

    def get(self, spot: Spot, view: View, option: Answer = None) -> Transition:
        """An `option` answers the choice that the spot waits for."""
        known = self._known[spot, option]
        for transition in known:
            if transition.whole.fits(view):
                return transition
        known.append(_transition(self, spot, view, option))
        return known[-1]


def _transition(transitions: Transitions, spot: Spot, view: View, option: Answer) -> Transition:
    graph, fields, (first, batter) = transitions.graph, transitions.graph.fields, spot
    numbers, places = [first], {first: 0}
    states: list[Expansion] = []
    inner: list[tuple[int, int, float]] = []
    outer: list[tuple[int, Exit, float]] = []
    opening = fields[first].phase == Phase.BEFORE_HALF
    for place, number in enumerate(numbers):
        if option and not place:
            offered = graph.expansion(spot, view, options=True)
            taken = (edge._replace(chance=1.0) for edge in offered.edges if edge.answer == option)
            states.append(offered._replace(edges=tuple(taken)))
        else:
            states.append(graph.expansion((number, batter), view))
        for chance, _, target, runs, batted, _, _, fault, _ in states[-1].edges:
            if fault:
                raise RulesError(fault)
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
            if target not in places:
                places[target] = len(numbers)
                numbers.append(target)
            inner.append((place, places[target], chance))
        if len(numbers) > limits.STATES_OF_A_BATTER:
            raise too_many_states(
                graph.survey, [graph.fields[n] for n in numbers], limits.STATES_OF_A_BATTER
            )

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
