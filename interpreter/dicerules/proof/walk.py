"""Every state that dice and choices can reach, whatever the scoreboard answers.

The walk holds all that a real game can reach, and perhaps more. So what is true of the whole walk
is proved, and what goes wrong in it is only suspected.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dicerules.baseball.state import NO_LIMIT
from dicerules.diagnostics import Diagnostic
from dicerules.engine.board import Limit
from dicerules.graph.graph import Edge, Expansion, Graph, Node, Spot
from dicerules.graph.size import TooLarge, remembered_throw, too_many_states
from dicerules.graph.views import View
from dicerules.play.situations import state_at
from dicerules.proof.boards import BoardRange
from dicerules.proof.scoreboard import UNLISTED, Cell, periods
from dicerules.proof.state_graph import Link, StateGraph
from dicerules.rules.situation import Situation

_FAULT = -1
_PLACES_PER_STATE = 10  # a graph counts a spot once, however many batting orders pass through it


class WalkState(NamedTuple):
    node: Node
    side: int  # who bats
    period: int


class _Exits(NamedTuple):
    """A spot's edges, without repeats."""

    ways: list[set[tuple[int, int, bool]]]  # target, runs and batted, for each answer
    options: set[tuple[int, bool]]


class Walk(StateGraph):
    """If the game is `too_large`, some places are `unknown`."""

    def __init__(self, graph: Graph) -> None:
        super().__init__(BoardRange.of(graph.survey))
        self.graph = graph
        self.periods = periods(self.boards, graph.boards.reads)
        self.first = graph.starts(state_at(graph.rules, Situation()).field, 0)
        self.places: list[WalkState] = []
        self.edges: defaultdict[Spot, list[Edge]] = defaultdict(list)
        self.too_large: TooLarge | None = None
        alike = all(away == home for _, _, (away, home) in self.periods)
        self._mirrored = alike and self.first[1:] == self.first[:1]  # one chain serves for both
        self._numbers: dict[WalkState, int] = {}
        self._exits: dict[tuple[Spot, int, int], _Exits] = {}
        self.starts = {self._add(node, side, 0) for side, node in enumerate(self.first)}
        try:
            for number, place in enumerate(self.places):
                self.ways.append(self._leave(number, place))
        except TooLarge as error:
            self.too_large = error
        self.unknown = {_FAULT, *range(len(self.ways), len(self.places))}
        for number, place in enumerate(self.places):
            if table := graph.sampled_at(place.node[0]):
                self.unknown.add(number)
                self.too_large = self.too_large or remembered_throw(table)

    @property
    def states(self) -> int:
        """How many nodes wait for a throw or a choice."""
        nodes = {place.node for place in self.places[: len(self.ways)]}
        return sum(self.graph.fields[number].waiting is not None for number, _ in nodes)

    def place(self, node: Node, side: int, inning: int) -> int | None:
        period = sum(period.last < inning for period in self.periods)
        return self._numbers.get(WalkState(node, 0 if self._mirrored else side, period))

    def bats(self, side: int, place: int) -> bool:
        return self._mirrored or self.places[place].side == side

    def late_starts(self, side: int) -> set[int]:
        late = (
            place for place in self.starts if self.places[place].period == len(self.periods) - 1
        )
        return {place for place in late if self.bats(side, place)}

    def _add(self, node: Node, side: int, period: int) -> int:
        place = WalkState(node, 0 if self._mirrored else side, period)
        number = self._numbers.setdefault(place, len(self.places))
        if number == len(self.places):
            self.places.append(place)
        return number

    def _leave(self, number: int, place: WalkState) -> int:
        """Adds all that follows a place. Returns how many ways the scoreboard can send it."""
        graph, (node, side, period) = self.graph, place
        if number > graph.states * _PLACES_PER_STATE:
            raise too_many_states(graph.survey, graph.fields, graph.states)
        if graph.is_over(node[0]):
            return self._change_sides(number, place)
        key = (graph.spot(node), side, period)
        ways, options = self._exits.get(key) or self._exits.setdefault(key, self._expand(*key))
        for way, steps in enumerate(ways):
            for target, runs, batted in steps:
                if target != _FAULT:
                    target = self._add(graph.after(node, target, batted), side, period)
                self.links.append(Link(number, way, target, runs, batted))
        for target, batted in options:
            self._add(graph.after(node, target, batted), side, period)
        return len(ways)

    def _change_sides(self, number: int, place: WalkState) -> int:
        (node, side, period), apart = place, self.graph.projection.apart
        later = [period]
        if (apart or side) and period + 1 < len(self.periods):
            later = (
                [period + 1]
                if self.periods[period].first == self.periods[period].last
                else [period, period + 1]
            )
        self.over.add(number)
        for way, period in enumerate(later):
            start = self._add(self.graph.next_half(node, side), side ^ (not apart), period)
            self.starts.add(start)
            self.links.append(Link(number, way, start))
        return len(later)

    def _expand(self, spot: Spot, side: int, period: int) -> _Exits:
        exits = _Exits([], set())
        most = self.graph.rules.game.max_runs
        caps = range(min(most, NO_LIMIT), 0, -1) if most else [NO_LIMIT]
        cells = self.periods[period].cells[side]
        found = (pair for cap in caps for pair in self._expansions(spot, cells, Limit(cap=cap)))
        for default, options in {(id(one[0]), id(one[1])): one for one in found}.values():
            self.edges[spot] += (*default.edges, *options.edges)
            steps = {(edge.target, edge.runs, edge.batted) for edge in default.edges}
            if steps not in exits.ways:
                exits.ways.append(steps)
            exits.options.update((e.target, e.batted) for e in options.edges if not e.fault)
        return exits

    def _expansions(
        self, spot: Spot, cells: Sequence[Cell], limit: Limit
    ) -> Iterator[tuple[Expansion, Expansion]]:
        """The default's and the options', for each set of answers to what the step reads."""
        graph, waiting = self.graph, [cells]
        while waiting:
            cells = waiting.pop()
            view = View(tuple(values[0] for values in cells[0]), limit)
            default, options = graph.expansion(spot, view), graph.expansion(spot, view, True)
            yield default, options
            for read, given in (default.read | options.read).items():
                if isinstance(given, Diagnostic) and given.code == UNLISTED:
                    reason = f'"{given.at.text}" can have too many values'
                    self.too_large = TooLarge(given.at, reason)
                values = {value: None for cell in cells for value in cell[read]}
                waiting += (_giving(cells, read, other) for other in values if other != given)
                cells = _giving(cells, read, given)


def _giving(cells: Sequence[Cell], read: int, value: object) -> list[Cell]:
    """The cells in which a read can have this value, with no other left to it."""
    return [(*c[:read], (value,), *c[read + 1 :]) for c in cells if value in c[read]]
