"""Steps through a match's generated code, from one question to the next."""

from __future__ import annotations

import re
from collections.abc import Hashable
from functools import lru_cache
from typing import Any, NamedTuple

from dicerules import limits
from dicerules.engine import faults
from dicerules.engine.board import Scorekeeper
from dicerules.engine.faults import Fault
from dicerules.engine.generator import Generator
from dicerules.engine.linker import Namespace, constants, link
from dicerules.engine.match import Match, match_of
from dicerules.engine.questions import Answer, Decision, Offer, Throw
from dicerules.engine.runtime.failing import Failed
from dicerules.engine.watcher import STEPPING, Judged, Landed, Look, Watcher
from dicerules.language.dice import DiceError, Faces, Pool, dice_in, readings
from dicerules.language.operators import constant
from dicerules.program import ops
from dicerules.program import slots as at
from dicerules.program.lowering import Program
from dicerules.program.uses import outlasts_the_batter
from dicerules.rules.ruleset import Rules
from dicerules.text import fold

_CLEAR = [0] * (at.FIXED - at.SCRATCH)


class Step(NamedTuple):
    """The state itself has been changed in place, and the watcher has the stack and the log."""

    waiting: ops.ThrowDice | ops.Ask | None
    runs: int = 0  # to be posted, as the turn has ended
    batted: bool = False  # the next batter has come up


class _Functions(NamedTuple):
    """The names of those that are generated for a table."""

    pools: str
    given: str
    land: str
    rows: str


class Compiled(NamedTuple):
    code: Generator
    linked: Namespace
    scorekeeper: Scorekeeper


@lru_cache(maxsize=64)
def _compiled(program: Program) -> Compiled:
    code = Generator(program, stepping=True, looks=program.looks, outside=outlasts_the_batter)
    linked = link(code.source(), constants(program) | STEPPING | {"DICE": code.dice})
    return Compiled(code, linked, Scorekeeper(program.ending, program.layout))


class Stepper:
    """Its methods change a state in place, and raise `Fault` if a rule fails."""

    def __init__(self, match: Match) -> None:
        self.match, self.data = match, match.data
        self.code, self.linked, self.scorekeeper = _compiled(match.program)
        self._looks = [self.linked[f"look{number}"] for number in range(len(self.code.looks))]
        self._functions = {
            chart: _Functions(*(f"{name}{number}" for name in _Functions._fields))
            for number, chart in enumerate(self.code.charts)
        }
        self._fixed: dict[ops.Chart, Throw] = {}  # where the dice are always the same
        self._throws: dict[tuple[ops.Chart, tuple[Pool, ...]], Throw] = {}

    def watch(self, s: list[int], stack: tuple[int, ...] = (), look: Look | None = None) -> Watcher:
        """Without a `look` of its own, the scoreboard is the one in the state."""
        return Watcher(self.code, self.match, s, stack, look or self.look)

    def look(self, number: int, b: Watcher) -> int:
        value: int = self._looks[number](b.s, self.data, b)
        return value

    def call(self, function: str, b: Watcher, *arguments: int) -> Any:
        try:
            return self.linked[function](b.s, self.data, b, *arguments)
        except Failed:
            raise self.fault(b.s) from None

    def fault(self, s: list[int]) -> Fault:
        if s[at.FAILURE] < 0:
            return faults.of_the_runtime(s, self.match, self.code.notes, self.code.labels)
        return faults.of_the_program(self.code.failures[s[at.FAILURE]], s[at.DETAIL], self.match)

    def advance(
        self,
        b: Watcher,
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
                label = self.linked["begin_turn"](b.s, self.data, b)
            elif isinstance(answer, tuple):
                assert isinstance(waiting, ops.ThrowDice)
                chart = waiting.chart
                _put_down(b, landed or self.land(b, chart, self.throw(b, chart), answer))
            elif answer is not None:
                assert isinstance(waiting, ops.Ask)
                self._pick(b, waiting, answer)
            step = self._go_on(b, label)
        except Failed:
            paths = (note.chart.paths[note.path] for note in b.log if isinstance(note, Landed))
            raise self.fault(b.s).after([row for path in paths for row in path[-1:]]) from None
        b.s[at.SCRATCH : at.FIXED] = _CLEAR
        return step

    def question(self, b: Watcher, waiting: ops.ThrowDice | ops.Ask) -> Throw | Decision:
        if isinstance(waiting, ops.ThrowDice):
            return self.throw(b, waiting.chart)
        offers = {name: offer for name, (offer, _, _) in self._offers(b, waiting).items()}
        return Decision(waiting.choice, tuple(offers), offers)

    def throw(self, b: Watcher, chart: ops.Chart) -> Throw:
        if fixed := self._fixed.get(chart):
            return fixed
        pools = self.call(self._functions[chart].pools, b)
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

    def given(self, b: Watcher, chart: ops.Chart) -> Hashable:
        """All that picks a row, but for the dice. A bound that is never reached cannot fail."""
        b.s[at.STOPPED] = 1
        given = self.call(self._functions[chart].given, b), b.s[at.SPOILT] and tuple(b.s)
        b.s[at.STOPPED] = b.s[at.SPOILT] = 0
        return given

    def land(self, b: Watcher, chart: ops.Chart, throw: Throw, faces: Faces) -> Landed:
        """Reads the faces and finds their path."""
        functions = self._functions[chart]
        b.show(throw.pools, faces)
        self.call(functions.land, b)
        path = self.call(functions.rows, b) if chart.rows else 0
        read = tuple([b.s[part.slot.index] for part in chart.parts])
        return Landed(chart, throw.pools, faces, path, read)

    def change_sides(self, s: list[int], *, new_inning: bool) -> None:
        self.linked["change_sides"](s, new_inning)

    def first_phase(self, phase: int) -> int:
        """The first phase from this one on that has anything to do."""
        return int(self.linked["NEXT_PHASE"][phase])

    def _go_on(self, b: Watcher, label: int) -> Step:
        for _ in range(limits.STATEMENTS_IN_A_TURN):
            if not (label := self.linked["go_on"](b.s, self.data, b, label)):
                return self._end_turn(b)
            waiting = self.code.notes[-label]
            assert isinstance(waiting, ops.ThrowDice | ops.Ask)
            if isinstance(waiting, ops.Ask) or any(
                map(dice_in, (throw := self.throw(b, waiting.chart)).pools)
            ):
                return Step(waiting)
            b.outside, label = True, 0
            _put_down(b, landed := self.land(b, waiting.chart, throw, ()))
        path = landed.chart.paths[landed.path]
        raise faults.endless_turn(path[-1].cell.at if path else throw.table.at)

    def _end_turn(self, b: Watcher) -> Step:
        s, linked = b.s, self.linked
        eventful = linked["judge"](s, self.data, b)
        judged, runs = tuple(s), s[at.RUNS]
        batted = linked["next_turn"](s, b)
        b.log.append(Judged(judged, eventful, s[at.BATTER + 1 : at.BATTER + 4]))
        return Step(None, runs, batted)

    def _offers(self, b: Watcher, ask: ops.Ask) -> dict[str, tuple[Offer, int, int]]:
        found: dict[str, tuple[Offer, int, int]] = {}
        for picked, candidate in self.call(f"offers{self.code.asks.number(ask)}", b):
            name = option = ask.offers[picked - 1].name
            label, player = ask.choice.options[option].label, self.match.player(candidate)
            if player:
                name = f"{option}_{re.sub(r'[^0-9a-z_]+', _letters, fold(player.name))}"
                name += f"_{candidate}" * (name in found or name in ask.choice.options)
                label = f"{label}: {player.name}"
            found[name] = Offer(option, label, player), picked, candidate
        return found

    def _pick(self, b: Watcher, ask: ops.Ask, answer: str) -> None:
        if answer in ask.choice.options:
            b.s[at.PICKED] = list(ask.choice.options).index(answer) + 1
        else:
            _, b.s[at.PICKED], b.s[at.CANDIDATE] = self._offers(b, ask)[answer]


def _put_down(b: Watcher, landed: Landed) -> None:
    for part, reading in zip(landed.chart.parts, landed.readings, strict=True):
        b.s[part.slot.index] = reading
    b.s[at.ROW] = landed.path
    b.log.append(landed)


def _letters(others: re.Match[str]) -> str:
    """A script could not hold a name's commas and hyphens."""
    return "".join(filter(str.isalnum, others[0]))


stepper_for = lru_cache(maxsize=128)(Stepper)


def stepper_of(rules: Rules) -> Stepper:
    return stepper_for(match_of(rules))
