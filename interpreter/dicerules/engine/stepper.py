"""Steps through a match's generated code, from one question to the next."""

from __future__ import annotations

import re
from collections.abc import Hashable
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

from dicerules import limits
from dicerules.baseball import clubs, scorer, turns
from dicerules.baseball.state import Phase
from dicerules.compiler.records import Halted
from dicerules.engine import faults
from dicerules.engine.board import Scorekeeper
from dicerules.engine.codegen.effects import ProgramWriter
from dicerules.engine.decks import CardsLeft
from dicerules.engine.faults import Fault
from dicerules.engine.match import Match, match_of
from dicerules.engine.notes import Judged, Landed
from dicerules.engine.questions import Answer, Decision, Offer, Throw
from dicerules.engine.runtime import linked, next_phases
from dicerules.engine.watcher import BoardReader, Watcher
from dicerules.language.decks import Deck
from dicerules.language.dice import DiceError, Faces, Pool, dice_in, readings
from dicerules.language.operators import constant
from dicerules.program import ops
from dicerules.program.lowering import Program
from dicerules.program.places import BASES, PLACE, SCRATCH
from dicerules.rules.ruleset import Rules
from dicerules.text import fold

# A step is taken too often to make a view for it.
_RUNS, _STOPPED = PLACE.turn.runs, PLACE.turn.stopped
_ROW, _SKIPPING = PLACE.scratch.row, PLACE.scratch.skipping
_NO_SCRATCH = [0] * (SCRATCH.stop - SCRATCH.start)


class Step(NamedTuple):
    """The state itself has been changed in place, and the watcher has the stack and the log."""

    waiting: ops.ThrowDice | ops.Ask | None
    runs: int = 0  # to be posted, as the turn has ended
    batted: bool = False  # the next batter has come up


@lru_cache(maxsize=64)
def _written(program: Program) -> tuple[ProgramWriter, CodeType, Scorekeeper]:
    code = ProgramWriter(program, stepping=True)
    return code, compile(code.text_of_all, "<rules>", "exec"), Scorekeeper(program, program.ending)


class Stepper:
    """Its methods change a state in place, and raise `Fault` if a rule fails."""

    def __init__(self, match: Match) -> None:
        self.match, program = match, match.program
        self.code, compiled, self.scorekeeper = _written(program)
        self.generated, self.runtime = linked(compiled, program, program.ending, match.data)
        self._fixed: dict[ops.Chart, Throw] = {}  # where the dice are always the same
        self._throws: dict[tuple[ops.Chart, tuple[Pool, ...]], Throw] = {}

    def watch(
        self, cells: list[int], stack: tuple[int, ...] = (), reader: BoardReader | None = None
    ) -> Watcher:
        """Without a `reader` of its own, the scoreboard is the one in the state."""
        return Watcher(self.code, self.match, cells, stack, reader or self.read_board)

    def read_board(self, number: int, host: Watcher) -> int:
        value: int = self._call(f"board{number}", host)
        return value

    def relieve(self, cells: list[int], entering: int) -> None:
        self.runtime[clubs.relieve](cells, self.watch(cells), 0, entering)

    def _call(self, function: str, host: Watcher) -> Any:
        try:
            return self.generated[function](host.cells, host)
        except Halted:
            raise self._fault(host.cells) from None

    def _fault(self, cells: list[int]) -> Fault:
        game, code = self.match.layout.view(cells), self.code
        if (number := game.scratch.failure) < 0:
            return faults.of_baseball(game, self.match, code.notes, code.labels)
        return faults.of_the_program(code.failures[number], game.scratch.culprit, self.match)

    def advance(
        self,
        host: Watcher,
        waiting: ops.ThrowDice | ops.Ask | None,
        answer: Answer,
        landed: Landed | None = None,
    ) -> Step:
        """Begin a turn, or answer the one that is waiting. This never goes on into the next turn.

        The answer must fit the question. `landed` is a throw's faces, if they have been read.
        """
        try:
            label = 0
            if waiting is None:
                label = self.runtime[turns.begin_turn](host.cells, host)
            elif isinstance(answer, tuple):
                assert isinstance(waiting, ops.ThrowDice)
                chart = waiting.chart
                _put_down(host, landed or self.land(host, chart, self.throw(host, chart), answer))
            elif answer is not None:
                assert isinstance(waiting, ops.Ask)
                self._pick(host, waiting, answer)
            step = self._go_on(host, label)
        except Halted:
            paths = (note.chart.paths[note.path] for note in host.log if isinstance(note, Landed))
            raise self._fault(host.cells).after(
                [row for path in paths for row in path[-1:]]
            ) from None
        host.cells[SCRATCH] = _NO_SCRATCH
        return step

    def question(self, host: Watcher, waiting: ops.ThrowDice | ops.Ask) -> Throw | Decision:
        if isinstance(waiting, ops.ThrowDice):
            return self.with_decks(host, self.throw(host, waiting.chart))
        offers = {name: offer for name, (offer, _, _) in self._offers(host, waiting).items()}
        return Decision(waiting.choice, tuple(offers), offers)

    def throw(self, host: Watcher, chart: ops.Chart) -> Throw:
        if fixed := self._fixed.get(chart):
            return fixed
        pools = self._call(self.code.charts[chart].pools, host)
        if not (throw := self._throws.get((chart, pools))):
            for part, pool in zip(chart.table.parts, pools, strict=True):
                try:
                    readings(pool, part.read)
                except DiceError as error:
                    raise Fault(part.dice.at, error.code, str(error), "Use other dice.") from None
            throw = self._throws[chart, pools] = Throw(chart.table, pools)
            if all(constant(part.dice) is not None for part in chart.table.parts):
                self._fixed[chart] = throw
        return throw

    def with_decks(self, host: Watcher, throw: Throw) -> Throw:
        layout = self.match.layout
        if not (layout.piles and (decks := [die for die in throw.dice if isinstance(die, Deck)])):
            return throw
        piles = layout.view(host.cells).piles
        left = (CardsLeft.of(deck, piles[layout.pile_of(deck, throw.by)]) for deck in decks)
        return Throw(throw.table, throw.pools, {cards.deck: cards for cards in left})

    def given(self, host: Watcher, chart: ops.Chart) -> tuple[tuple[int, ...], Hashable]:
        """All that picks a row, but for the dice. A bound that is never reached cannot fail."""
        host.cells[_STOPPED] = 1
        given = (
            self._call(self.code.charts[chart].given, host),
            host.cells[_SKIPPING] and tuple(host.cells),
        )
        host.cells[_STOPPED] = host.cells[_SKIPPING] = 0
        return given

    def land(self, host: Watcher, chart: ops.Chart, throw: Throw, faces: Faces) -> Landed:
        """Reads the faces and finds their path."""
        functions = self.code.charts[chart]
        host.show(throw.pools, faces)
        self._call(functions.land, host)
        path = self._call(functions.rows, host) if chart.rows else 0
        read = tuple([host.cells[part.slot.index] for part in chart.parts])
        return Landed(chart, throw.pools, faces, path, read)

    def change_sides(self, cells: list[int], *, new_inning: bool) -> None:
        self.runtime[turns.change_sides](cells, new_inning)

    def first_phase(self, phase: Phase) -> Phase:
        """The first phase from this one on that has anything to do."""
        return next_phases(self.match.program)[phase]

    def _go_on(self, host: Watcher, label: int) -> Step:
        for _ in range(limits.STATEMENTS_IN_A_TURN):
            if not (label := self.runtime[turns.go_on](host.cells, host, label)):
                return self._end_turn(host)
            waiting = self.code.notes[-label]
            assert isinstance(waiting, ops.ThrowDice | ops.Ask)
            if isinstance(waiting, ops.Ask) or any(
                map(dice_in, (throw := self.throw(host, waiting.chart)).pools)
            ):
                return Step(waiting)
            host.outside, label = True, 0
            _put_down(host, landed := self.land(host, waiting.chart, throw, ()))
        path = landed.chart.paths[landed.path]
        raise faults.endless_turn(path[-1].cell.at if path else throw.table.at)

    def _end_turn(self, host: Watcher) -> Step:
        cells = host.cells
        eventful = bool(self.runtime[scorer.judge](cells))
        if eventful and self.match.layout.tallies:
            host.outside = True
        judged, runs = tuple(cells), cells[_RUNS]
        batted = bool(self.runtime[turns.next_turn](cells, host))
        host.log.append(Judged(judged, eventful, cells[BASES]))
        return Step(None, runs, batted)

    def _offers(self, host: Watcher, ask: ops.Ask) -> dict[str, tuple[Offer, int, int]]:
        found: dict[str, tuple[Offer, int, int]] = {}
        for picked, candidate in self._call(self.code.offers[ask], host):
            name = option = ask.offers[picked - 1].name
            label, player = ask.choice.options[option].label, self.match.player(candidate)
            if player:
                name = f"{option}_{re.sub(r'[^0-9a-z_]+', _letters, fold(player.name))}"
                if name in found or name in ask.choice.options:
                    name += f"_{candidate}"
                label = f"{label}: {player.name}"
            found[name] = Offer(option, label, player), picked, candidate
        return found

    def _pick(self, host: Watcher, ask: ops.Ask, answer: str) -> None:
        choice = self.match.layout.view(host.cells).choice
        if answer in ask.choice.options:
            choice.picked = list(ask.choice.options).index(answer) + 1
        else:
            _, choice.picked, choice.candidate = self._offers(host, ask)[answer]


def _put_down(host: Watcher, landed: Landed) -> None:
    for part, reading in zip(landed.chart.parts, landed.readings, strict=True):
        host.cells[part.slot.index] = reading
    host.cells[_ROW] = landed.path
    host.log.append(landed)
    if host.match.layout.piles:
        host.take_cards(landed)


def _letters(others: re.Match[str]) -> str:
    """A script could not hold a name's commas and hyphens."""
    return "".join(filter(str.isalnum, others[0]))


stepper_for = lru_cache(maxsize=128)(Stepper)


def stepper_of(rules: Rules) -> Stepper:
    return stepper_for(match_of(rules))
