"""Runs effects, one statement at a time, until they need an answer or the turn ends."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from dicerules import limits
from dicerules.engine.events import Called, Chose, Counted, Event, Replaced, Rolled
from dicerules.language import tree
from dicerules.language.dice import ARITHMETIC, DiceError, Faces, dice_in, reading, readings
from dicerules.language.tree import Effect, Per, Role
from dicerules.rules.kinds import RUNNING_PLAYS, Kind
from dicerules.rules.ruleset import Choice, Rules
from dicerules.rules.tables import Row
from dicerules.rules.teams import Player
from oracle import scorer
from oracle.board import Limit
from oracle.field import (
    Answer,
    Club,
    Decision,
    Fault,
    Field,
    Frame,
    Phase,
    Throw,
    Turn,
    effect_of,
    first_phase,
    reset,
)
from oracle.runners import Runners
from oracle.values import Look

Trace: TypeAlias = list[tree.Node | Row]

_ASIDES = {Kind.ERROR, *RUNNING_PLAYS}


class Step(NamedTuple):
    field: Field
    events: list[Event]
    runs: int  # posted when the turn ends


def advance(
    rules: Rules,
    field: Field,
    look: Look,
    limit: Limit,
    answer: Answer = None,
    trace: Trace | None = None,
) -> Step:
    """Begin a turn, or answer the one that is waiting. This never goes on into the next turn.

    The answer must fit the question. `trace` gathers each effect and statement that runs.
    """
    return _Interpreter(rules, field, look, limit, trace).run(field, answer)


class _Interpreter(Runners):
    def __init__(
        self, rules: Rules, field: Field, look: Look, limit: Limit, trace: Trace | None
    ) -> None:
        super().__init__(rules, field, look, limit)
        self.trace = [] if trace is None else trace
        self.stack = list(field.turn.stack) if field.turn else []
        self.deciding = field.turn.deciding if field.turn else 0

    def run(self, field: Field, answer: Answer) -> Step:
        if field.turn is None:
            self.enter(Frame(effect_of(self.rules, self.phase)))
        elif isinstance(question := field.turn.question, Throw):
            assert isinstance(answer, tuple)
            self.land(question, answer)
        elif isinstance(answer, str):
            self.take(question.choice, answer)
        else:
            self.deciding = len(self.stack)
            self.enter(Frame(question.choice.default))
        for _ in range(limits.STATEMENTS_IN_A_TURN):
            if not self.stack:
                return self.end()
            if self.deciding == len(self.stack):
                self.pick(None)
            elif waiting := self.execute():
                return self.wait(waiting)
        message = f"this turn runs past the limit of {limits.STATEMENTS_IN_A_TURN:,} statements"
        raise Fault(
            self.stack[-1].effect.at, "endless-outcome", message, "Break the loop of lookups."
        )

    def execute(self) -> Throw | Decision | None:
        frame = self.stack[-1]
        statement = frame.effect.statements[frame.next]
        self.trace.append(statement)
        if type(statement) is tree.Roll and (not self.stopped or self.is_lookup(statement)):
            return self.roll(statement)
        if self.deciding and type(statement) not in (tree.Branch, tree.Assign, tree.Give):
            self.pick(statement)
            return None
        if type(statement) is tree.Choose and not self.stopped:
            return self.choose(self.rules.choices[statement.name])
        self.pass_statement()
        try:
            self.perform(statement, frame)
        except Fault:
            if not self.stopped:  # nothing can go wrong in a half-inning that is over
                raise
        return None

    def perform(self, statement: tree.Statement, frame: Frame) -> None:
        match statement:
            case tree.RunnerMove():
                self.move(statement, frame.cause)
            case tree.OutcomeCall():
                self.call(statement, frame)
            case tree.Branch():
                taken = statement.then if self.value(statement.condition) else statement.otherwise
                if taken:
                    self.enter(Frame(taken, 0, frame.into, frame.cause))
            case tree.Assign():
                value = self.value(statement.value)
                if statement.operator != "=":
                    value = ARITHMETIC[statement.operator[0]](self.value(statement.counter), value)
                self.count(statement.counter, value)
            case tree.Give():
                if frame.into is None:
                    mend = 'Write "COUNTER = roll TABLE" to keep the number.'
                    raise Fault(statement.at, "lost-number", "nothing takes this number", mend)
                self.count(frame.into, self.value(statement.value))
            case tree.Replace() if not self.stopped:
                self.replace(statement.who)
            case tree.PlaceRunner() if self.phase is not Phase.AFTER_HALF:
                self.placed = (*self.placed, (statement.base, statement.at))
            case tree.EndHalf() if self.phase is not Phase.AFTER_HALF:
                self.stopped = True

    def pass_statement(self) -> Frame:
        """Step past the current statement. A finished frame goes at once, so that rolling again
        leads back to the same state."""
        frame = self.stack.pop()
        if frame.next + 1 < len(frame.effect.statements):
            self.stack.append(Frame(frame.effect, frame.next + 1, *frame[2:]))
        return frame

    def enter(self, frame: Frame) -> None:
        self.trace.append(frame.effect)
        if len(self.stack) >= limits.UNFINISHED_EFFECTS:
            message = f"more than the limit of {limits.UNFINISHED_EFFECTS} effects are unfinished"
            raise Fault(
                frame.effect.at, "limit", message, "To roll again, make the roll come last."
            )
        if frame.effect.statements:
            self.stack.append(frame)

    def call(self, call: tree.OutcomeCall, frame: Frame) -> None:
        if call.name not in self.rules.outcomes:
            message = f'"{call.at.text}" is an option, and no choice is being made'
            raise Fault(call.at, "bad-default", message, "Roll this table only from a default.")
        outcome = self.rules.outcomes[call.name]
        # An error or a steal inside a hit or an out is a play of its own.
        aside = outcome.scored_as in _ASIDES
        borrowed = frame.borrowed and (not aside or frame.cause is not None)
        self.events.append(Called(call.name, borrowed))
        kind, cause = None if borrowed else outcome.scored_as, frame.cause
        if kind and aside:
            cause = kind
        if kind and kind not in RUNNING_PLAYS and (kind, frame.cause) != (Kind.ERROR,) * 2:
            self.scored_as = scorer.revised(self.scored_as, kind, batter_moved=0 in self.tracks)
        borrows = frame.borrowed or kind not in (None, Kind.OUT)
        self.enter(Frame(outcome.effect, 0, frame.into, cause, borrows))

    def count(self, counter: tree.CounterValue, value: int) -> None:
        if abs(value) > limits.NUMBER:
            message = f'"{counter.name}" goes past the limit of {limits.NUMBER:,}'
            raise Fault(counter.at, "limit", message, 'Hold it down with "min".')
        key = self.key(counter)
        self.counters[key] = value
        if value == self.rules.counters[counter.name].start:
            del self.counters[key]
        owner = key[1] if isinstance(key[1], Player) else None
        self.events.append(Counted(counter.name, value, owner))

    def is_lookup(self, roll: tree.Roll) -> bool:
        """After the last out no dice are thrown, but a lookup goes on as an `if` does."""
        try:
            table = self.rules.tables[self.value(roll.table)]
            return not table.parts and bool(self.rows(table, {}))
        except Fault:
            return False

    def roll(self, roll: tree.Roll) -> Throw | None:
        table = self.rules.tables[self.value(roll.table)]
        throw = Throw(table, tuple(self.value(part.dice) for part in table.parts))
        for part, pool in zip(table.parts, throw.pools, strict=True):
            try:
                readings(pool, part.read)
            except DiceError as error:
                code = "limit" if "limit" in str(error) else "division-by-zero"
                raise Fault(part.dice.at, code, str(error), "Use other dice.") from None
        if throw.dice:
            return throw
        self.land(throw, ())
        return None

    def land(self, throw: Throw, faces: Faces) -> None:
        table, rest, thrown = throw.table, faces, {}
        for part, pool in zip(table.parts, throw.pools, strict=True):
            count = len(dice_in(pool))
            thrown[part.name] = reading(pool, part.read, rest[:count])
            rest = rest[count:]
        rows = self.rows(table, thrown)
        keys = tuple([row.key for row in rows])
        self.events.append(
            Rolled(table.name, table.by, throw.dice, faces, keys, (*thrown.values(),), throw.pools)
        )
        frame = self.pass_statement()
        roll = frame.effect.statements[frame.next]
        assert isinstance(roll, tree.Roll)
        if rows and isinstance(cell := rows[-1].cell, Effect):
            self.enter(Frame(cell, 0, roll.into or frame.into, frame.cause))
        elif roll.into and isinstance(total := next(iter(thrown.values())), int):
            self.count(roll.into, total)

    def allowed(self, choice: Choice) -> tuple[str, ...]:
        return tuple(n for n, one in choice.options.items() if not one.when or self.value(one.when))

    def choose(self, choice: Choice) -> Decision | None:
        allowed = self.allowed(choice) if not choice.when or self.value(choice.when) else ()
        if len(allowed) > 1:
            return Decision(choice, allowed)
        self.take(choice, allowed[0] if allowed else None, forced=True)
        return None

    def take(self, choice: Choice, option: str | None, *, forced: bool = False) -> None:
        frame = self.pass_statement()
        if option:
            self.events.append(Chose(choice.name, option, forced))
            self.enter(Frame(choice.options[option].effect, 0, frame.into, frame.cause))

    def pick(self, statement: tree.Statement | None) -> None:
        """A default names an option, or has run out. One that is not allowed is passed over."""
        frame = self.stack[self.deciding - 1]
        asking = frame.effect.statements[frame.next]
        assert isinstance(asking, tree.Choose)
        choice = self.rules.choices[asking.name]
        named = statement.name if isinstance(statement, tree.OutcomeCall) else None
        if statement and named not in choice.options:
            message = f'"{statement.at.text}" is not an option of "{choice.name}"'
            raise Fault(statement.at, "bad-default", message, "A default only picks an option.")
        allowed = self.allowed(choice)
        if named and named not in allowed:
            self.pass_statement()
            return
        del self.stack[self.deciding :]
        self.deciding = 0
        self.take(choice, named or next(iter(allowed), None))

    def replace(self, who: tree.Who) -> None:
        """The next player in the bullpen or on the bench comes in, if there is one."""
        leaving, defense = self.person(who), self.defense
        club = defense if who.role.defends else self.offense
        if who.role is Role.PITCHER:
            if len(defense.pitchers) > 1:
                if 0 in self.tracks:
                    self.faced = self.faced or leaving
                self.defense = defense._replace(pitchers=defense.pitchers[1:])
                self.events.append(
                    Replaced("defense", defense.pitchers[0], defense.pitchers[1], True)
                )
        elif leaving and club.bench and who.role.defends:
            self.defense = _substituted(club, leaving)
            self.events.append(Replaced("defense", leaving, club.bench[0], False))
        elif leaving and club.bench and self.starts(who)[0] not in self.tracks:
            self.offense = _substituted(club, leaving)
            self.bases = tuple(
                club.bench[0] if runner is leaving else runner for runner in self.bases
            )
            self.events.append(Replaced("offense", leaving, club.bench[0], False))

    def wait(self, question: Throw | Decision) -> Step:
        turn = Turn(
            question,
            tuple(self.stack),
            self.deciding,
            frozenset(self.parts.items()),
            tuple(self.tracks.values()),
            self.placed,
            self.scored_as,
            self.reached,
            self.faced,
        )
        counters = frozenset(self.counters.items())
        field = Field(self.phase, self.outs, self.bases, counters, self.offense, self.defense, turn)
        return Step(field, self.events, 0)

    def end(self) -> Step:
        played = self.settle()
        self.events.append(played)
        if self.phase is Phase.AFTER_HALF or self.runs >= self.limit.walk_off:
            phase = Phase.OVER
        elif self.stopped:
            phase = Phase.AFTER_HALF
        elif played.result or self.phase is Phase.BEFORE_HALF:
            phase = Phase.BEFORE_BATTER
        else:
            phase = Phase.TURN
        over = (Per.TURN,) if phase is Phase.TURN else (Per.TURN, Per.PLATE_APPEARANCE)
        counters = reset(self.rules, self.counters.items(), over)
        offense = self.offense.next_batter() if played.result else self.offense
        phase = first_phase(self.rules, phase)
        field = Field(phase, self.outs, played.bases, counters, offense, self.defense)
        return Step(field, self.events, self.runs)


def _substituted(club: Club, leaving: Player) -> Club:
    """The substitute takes his place in the order and in the field."""
    entering = club.bench[0]
    return club._replace(
        order=tuple(entering if player is leaving else player for player in club.order),
        bench=club.bench[1:],
        fielders=tuple(
            (at, entering if player is leaving else player) for at, player in club.fielders
        ),
    )
