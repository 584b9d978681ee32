"""Nodes, and the edges between them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from dicerules import limits
from dicerules.baseball.state import NO_LIMIT, Phase
from dicerules.diagnostics import Diagnostic
from dicerules.engine.board import LIMITS, Limit
from dicerules.engine.faults import Fault
from dicerules.engine.field import Field
from dicerules.engine.notes import Landed, Note
from dicerules.engine.questions import Answer, Decision
from dicerules.engine.stepper import stepper_of
from dicerules.engine.watcher import Watcher
from dicerules.graph.projection import Projection
from dicerules.graph.size import RunningCounts, too_many_states
from dicerules.graph.survey import Survey
from dicerules.graph.throws import RollGroup, Throws
from dicerules.graph.views import Boards, View
from dicerules.program import ops
from dicerules.program.places import FIXED, PLACE, TURN
from dicerules.rules.ruleset import Rules
from dicerules.rules.tables import Row, Table
from dicerules.rules.teams import Player

Node: TypeAlias = tuple[int, tuple[Player, ...]]  # a field's number, and the order if factored
Spot: TypeAlias = tuple[int, Player | None]  # a field's number, and who is up if factored

_EDGES_PER_STATE = 5
_CELLS_PER_EDGE = 20  # of the decks, which make each edge that much dearer
_RUNS = PLACE.turn.runs


class Edge(NamedTuple):
    """One step of the engine. Its log names stand-ins, and shows a throw that plays alike."""

    chance: float
    answer: Answer
    target: int  # a field's number, or -1 after a fault
    runs: int
    batted: bool  # the next batter has come up
    log: Sequence[Note]
    rows: Collection[Row] = ()
    fault: Diagnostic | None = None
    fraction: Fraction = Fraction(1)  # the chance, exactly


class Expansion(NamedTuple):
    """A spot's edges, and what they took from the scoreboard."""

    edges: tuple[Edge, ...]
    read: dict[int, int | Diagnostic]  # by place in `Program.board_reads`
    limit: Limit
    most_runs: int

    def fits(self, view: View) -> bool:
        if self.limit != view.limit and self.most_runs >= min(*self.limit, *view.limit):
            return False
        return not self.read or all(view.values[at] == value for at, value in self.read.items())


class _Taken(NamedTuple):
    brief: int
    lasting: int  # -1 if the step had nothing to do with it
    runs: int
    runs_in_turn: int  # posted or not; any limit might have forestalled a fault
    batted: bool
    log: Sequence[Note]
    fault: Diagnostic | None = None


class Graph:
    """Raises `TooLarge` when it is asked to grow past `states`.

    With `cards_come_back`, a deck is like a die, which is right only for a proof.
    With `samples`, a vast throw has only a few of its edges, which will do to look for a slip.
    With `by_player`, nodes tell apart batters whom the rules cannot, so that each has his own line.

    Most steps, such as the moves of a single, have to do only with the brief part of a field. In
    a factored graph such a step is taken once, and serves every batter, pitcher and counter.
    """

    def __init__(
        self,
        rules: Rules,
        *,
        by_player: bool = False,
        name_runners: bool = False,
        states: int | None = None,
        negligible: float = 1e-16,
        cards_come_back: bool = False,
        samples: bool = False,
    ) -> None:
        self.rules = rules
        self.stepper = stepper = stepper_of(rules)
        self.match = stepper.match
        self.survey = Survey(self.match, cards_come_back=cards_come_back)
        self.projection = Projection(
            self.survey, stepper, by_player=by_player, name_runners=name_runners
        )
        self.boards = Boards(stepper, stepper.scorekeeper)
        self.fields: list[Field] = []
        self.states = limits.STATES if states is None else states
        self.negligible = negligible  # a chance that a solver may drop
        self._by_player = by_player
        self._edges = 0
        piles = sum(pile.stop - pile.start for pile in self.survey.decks.places)
        self._edge_cost = 1 + piles // _CELLS_PER_EDGE
        self._parts: list[tuple[int, int]] = []
        self._numbers: dict[tuple[int, int], int] = {}
        self._throws = Throws(stepper, self.survey.decks, samples=samples)
        self._expansions: dict[tuple[Spot, bool], list[Expansion]] = {}
        self._shared = defaultdict[Hashable, dict[Hashable, _Taken]](dict)
        self._counts = RunningCounts(self.survey)

    @contextmanager
    def held_to(self, states: int) -> Iterator[None]:
        room, self.states = self.states, min(self.states, states)
        try:
            yield
        finally:
            self.states = room

    def node(self, field: Field) -> Node:
        """The node for a field of a real game."""
        order = field.offense.order if self.projection.factored else ()
        order = order if self._by_player else tuple(map(self.projection.batter, order))
        return self._number(self.projection.enter(field)), order

    def starts(self, field: Field, side: int) -> list[Node]:
        """The node that each chain of half-innings goes on from, when `side` bats on this field.

        Sides that are apart have a chain each, away first. Otherwise one chain has every half.
        """
        if not self.projection.apart:
            return [self.node(field)]
        cells, under_way = list(field.cells), slice(TURN.start, FIXED)
        cells[under_way] = self.match.layout.blank(0)[under_way]
        self.survey.decks.forget_fresh(cells)
        self.stepper.change_sides(cells, new_inning=True)
        nodes = [self.node(field), self.node(Field(self.match, tuple(cells)))]
        return nodes[::-1] if side else nodes

    def spot(self, node: Node) -> Spot:
        """All of a node that its edges depend on."""
        number, order = node
        return number, self.projection.batter(order[0]) if order else None

    def edges(self, spot: Spot, view: View) -> tuple[Edge, ...]:
        """Where the dice and the file's default choices lead. A half that is over has none."""
        return self.expansion(spot, view).edges

    def options(self, spot: Spot, view: View) -> tuple[Edge, ...]:
        """Where each allowed option leads, if the spot waits for a choice."""
        return self.expansion(spot, view, True).edges

    def after(self, node: Node, target: int, batted: bool) -> Node:
        order = node[1]
        return target, (*order[1:], order[0]) if batted and order else order

    def sampled_at(self, number: int) -> Table | None:
        """The table that this field waits for, if some of its edges may have been left out."""
        waiting = self.fields[number].waiting
        if isinstance(waiting, ops.ThrowDice) and waiting.chart in self._throws.sampled:
            return waiting.chart.table
        return None

    def is_over(self, number: int) -> bool:
        return self.fields[number].phase == Phase.OVER

    def next_half(self, node: Node, side: int) -> Node:
        """From the end of a half that `side` batted in, to the start of the chain's next."""
        cells = list(self.fields[node[0]].cells)
        self.stepper.change_sides(cells, new_inning=side == 1)
        if self.projection.apart:
            self.stepper.change_sides(cells, new_inning=True)
        return self._number(self.projection.parts(cells, (), None)), node[1]

    def _number(self, parts: tuple[int, int]) -> int:
        number = self._numbers.setdefault(parts, len(self.fields))
        if number == len(self.fields):
            self._parts.append(parts)
            self.fields.append(self.projection.field(*parts))
        return number

    def expansion(self, spot: Spot, view: View, options: bool = False) -> Expansion:
        field = self.fields[spot[0]]
        if options and not isinstance(field.waiting, ops.Ask):
            return _NONE
        known = self._expansions.setdefault((spot, options), [])
        for expansion in known:
            if expansion.fits(view):
                return expansion
        if len(self._expansions) > self.states or self._edges > self.states * _EDGES_PER_STATE:
            raise too_many_states(self.survey, self.fields, self.states)
        if len(self.projection.lasting) > limits.DECK_STATES and self.survey.decks.carries_over:
            raise too_many_states(self.survey, self.fields, limits.DECK_STATES)
        self._counts.note(field)
        known.append(self._expand(spot, view, options))
        self._edges += len(known[-1].edges) * self._edge_cost
        return known[-1]

    def _expand(self, spot: Spot, view: View, options: bool) -> Expansion:
        field, (brief, lasting) = self.fields[spot[0]], self._parts[spot[0]]
        read: dict[int, int | Diagnostic] = {}

        def read_board(number: int, host: Watcher) -> int:
            value = read[number] = view.values[number]
            if not isinstance(value, Diagnostic):
                return value
            game = self.match.layout.view(host.cells)
            if not game.turn.stopped:
                raise Fault(value.at, value.code, value.message, value.help)
            game.scratch.skipping = True
            return 0

        cells, shared = list(field.cells), dict[Hashable, _Taken]()
        cells[LIMITS] = view.limit
        if spot[1]:
            batter = self.projection.bring_up(cells, spot[1])
            shared = self._shared[brief, view.limit, self.projection.runner(batter)]

        edges, most_runs, numbers = [], 0, self._numbers
        for chance, answer, rows, meaning, landed in self._roll_groups(
            field, self.stepper.watch(cells[:], (), read_board), options
        ):
            if not (taken := shared.get(meaning)):
                taken = self._take(
                    self.stepper.watch(cells[:], field.stack, read_board), field, answer, landed
                )
                if taken.lasting < 0:
                    shared[meaning] = taken
            after, changed, runs, runs_in_turn, batted, log, fault = taken
            most_runs = runs_in_turn if runs_in_turn > most_runs else most_runs
            parts = (after, lasting if changed < 0 else changed)
            target = -1 if fault else numbers.get(parts) or self._number(parts)
            edges.append(
                Edge(float(chance), answer, target, runs, batted, log, rows, fault, chance)
            )
        return Expansion(tuple(edges), read, view.limit, most_runs)

    def _roll_groups(self, field: Field, host: Watcher, options: bool) -> Sequence[RollGroup]:
        if isinstance(field.waiting, ops.ThrowDice):
            return self._throws.roll_groups(
                host,
                field.waiting.chart,
                self.projection.live_after(field.stack),
                self.states,
            )
        if not (field.waiting and options):
            return [] if field.phase == Phase.OVER else [RollGroup(Fraction(1), None)]
        try:
            decision = self.stepper.question(host, field.waiting)
        except Fault:  # by another answer from the scoreboard, which the step before this one met
            return []
        assert isinstance(decision, Decision)
        return [RollGroup(Fraction(), option, (), option) for option in decision.options]

    def _take(self, host: Watcher, field: Field, answer: Answer, landed: Landed | None) -> _Taken:
        try:
            waiting, runs, batted = self.stepper.advance(host, field.waiting, answer, landed)
        except Fault as fault:
            return _Taken(0, 0, 0, NO_LIMIT - 1, False, host.log, fault.diagnostics[0])
        host.cells[self.projection.only_place] = 0
        brief, lasting = self.projection.parts(host.cells, host.stack, waiting)
        lasting = lasting if host.outside or not self.projection.factored else -1
        return _Taken(brief, lasting, runs, runs or host.cells[_RUNS], batted, host.log)


_NONE = Expansion((), {}, Limit(), 0)
