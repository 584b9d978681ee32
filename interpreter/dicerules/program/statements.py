"""Lowers effects to blocks of operations. The order of things within a turn is settled here."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cache, partial
from math import inf
from typing import NamedTuple, assert_never

from dicerules import limits
from dicerules.baseball.clubs import Group
from dicerules.baseball.plays import Play, play_of
from dicerules.baseball.state import OUT
from dicerules.baseball.teams import NAME
from dicerules.codes import Code
from dicerules.diagnostics import Span
from dicerules.language import tree
from dicerules.language.tree import Role
from dicerules.program import builtin as the
from dicerules.program import ops
from dicerules.program.builtin import ONE, ZERO, all_of, any_of, do, is_on
from dicerules.program.charts import lower_chart, lower_shuffle
from dicerules.program.intervals import bounds
from dicerules.program.ops import Block, Expression, Failure, If, Number, Op, Ops, Set
from dicerules.program.values import Values, arithmetic, group_of
from dicerules.rules.kinds import RUNNING_PLAYS, Kind
from dicerules.rules.ruleset import Alternative, Choice
from dicerules.rules.tables import Table

_ASIDES = {Kind.ERROR, *RUNNING_PLAYS}
_PLAYING = do("not", the.STOPPED)  # after the last out, nothing is thrown, asked or replaced
_UNDECIDED = do("==", the.PICKED, 0)


class LoweringContext(NamedTuple):
    """What an effect is a part of. It is lowered once for each context that it is met in."""

    into: tree.CounterValue | None = None  # the counter that takes a cell's number
    cause: Kind | None = None  # the error or running play under way
    borrowed: bool = False  # an outcome called here lends its moves, and not its scoring
    deciding: Choice | None = None  # the choice whose default this is

    @property
    def inner(self) -> LoweringContext:
        return self._replace(borrowed=False)


class Statements:
    """`cards` has the tables that each attribute can name."""

    def __init__(self, values: Values, cards: Mapping[str, Sequence[str]]) -> None:
        self.values, self.value, self.rules, self.cards = values, values.value, values.rules, cards
        self._chart = cache(partial(lower_chart, values=values))
        self._outcomes = {name: number for number, name in enumerate(self.rules.outcomes)}
        self._blocks: dict[Hashable, Block] = {}
        self._unfilled: list[tuple[Block, Callable[[], Iterator[Op]]]] = []
        self._counters: dict[str, tree.CounterValue] = {}

    def block(self, effect: tree.Effect) -> Block:
        """With all that it leads to. There is no recursion, as a chain of calls may be long."""
        call = self._effect(effect, LoweringContext())
        while self._unfilled:
            block, fill = self._unfilled.pop()
            block.ops = tuple(fill())
        return call.block

    @property
    def blocks(self) -> list[Block]:
        return list(self._blocks.values())

    def _call(self, key: Hashable, place: Span, fill: Callable[[], Iterator[Op]]) -> ops.Call:
        if key not in self._blocks:
            self._blocks[key] = Block(place)
            self._unfilled.append((self._blocks[key], fill))
        return ops.Call(self._blocks[key])

    def _effect(self, effect: tree.Effect, context: LoweringContext) -> ops.Call:
        return self._call((effect, context), effect.at, partial(self._ops, effect, context))

    def _ops(self, effect: tree.Effect, context: LoweringContext) -> Iterator[Op]:
        for place, statement in enumerate(effect.statements):
            lowered = tuple(self._statement(statement, context))
            yield from [If(_UNDECIDED, lowered)] if context.deciding and place else lowered

    def _statement(self, node: tree.Statement, context: LoweringContext) -> Iterator[Op]:
        if context.deciding and not isinstance(
            node, tree.Branch | tree.Assign | tree.Give | tree.Roll
        ):
            yield from self._pick(node, context.deciding)
            return
        match node:
            case tree.RunnerMove():
                yield from self._move(node, play_of(context.cause))
            case tree.Assign():
                value = self.value(node.value)
                if node.operator != "=":
                    operands = (self.value(node.counter), value)
                    value = arithmetic("+" if node.operator == "+=" else "-", operands, node.at)
                yield self._count(node.counter, value)
            case tree.Give() if context.into:
                yield self._count(context.into, self.value(node.value))
            case tree.Give():
                mend = 'Write "COUNTER = roll TABLE" to keep the number.'
                yield _fail(node.at, "lost-number", "nothing takes this number", mend)
            case tree.Branch():
                then, otherwise = (
                    (ops.Mark(side), *self._ops(side, context.inner)) if side else ()
                    for side in (node.then, node.otherwise)
                )
                yield from (ops.Mark(node), If(self.value(node.condition), then, otherwise))
            case tree.OutcomeCall() if node.name in self.rules.outcomes:
                if node.by:
                    yield ops.Act("charge", (self.values.person(node.by),), None, node.at)
                fill = partial(self._outcome, node.name, context)
                yield self._call((node.name, context), self.rules.outcomes[node.name].at, fill)
            case tree.OutcomeCall():
                message = f'"{node.at.text}" is an option, and no choice is being made'
                yield _fail(node.at, "bad-default", message, "Roll this table only from a default.")
            case tree.Roll():
                yield from self._roll(node, context.inner)
            case tree.Choose():
                choice = self.rules.choices[node.name]
                fill = partial(self._choose, choice, context.inner)
                when = all_of(_PLAYING, self.value(choice.when) if choice.when else ONE)
                yield ops.Mark(node)
                yield If(when, (self._call((choice, context.inner), choice.at, fill),))
            case tree.Replace():
                yield If(_PLAYING, (self._replace(node),))
            case tree.Station():
                operands = (self.values.somebody(node.who), self.value(node.position))
                yield If(_PLAYING, (ops.Act("station", operands, Role.FIELDER, node.at),))
            case tree.PlaceRunner():
                yield ops.Act("place", (Number(node.base),), None, node.at)
            case tree.EndHalf():
                yield ops.Act("end_half", (), None, node.at)
            case tree.Shuffle():
                yield lower_shuffle(node, self.values)
            case _:
                assert_never(node)

    def _count(self, counter: tree.CounterValue, value: Expression) -> Set:
        if max(map(abs, bounds(value))) > limits.NUMBER:
            message = (f'"{counter.name}" goes past the limit of {limits.NUMBER:,}',)
            failure = Failure(counter.at, "limit", message, 'Hold it down with "min".')
            value = ops.Checked(value, -limits.NUMBER, limits.NUMBER, failure)
        target = self.value(counter)
        assert isinstance(target, ops.Read)
        return Set(target, value, counter.name)

    def _outcome(self, name: str, context: LoweringContext) -> Iterator[Op]:
        outcome = self.rules.outcomes[name]
        aside = outcome.scored_as in _ASIDES  # inside a hit or an out, it is a play of its own
        borrowed = context.borrowed and (not aside or context.cause is not None)
        kind = None if borrowed else outcome.scored_as
        same_error = kind is context.cause is Kind.ERROR
        by_moves_alone = kind in RUNNING_PLAYS and kind is not Kind.PASSED_BALL
        claimed = None if by_moves_alone or same_error else kind
        yield ops.Claim(name, self._outcomes[name], borrowed, play_of(claimed))
        cause = kind if kind and aside else context.cause
        lends = context.borrowed or kind not in (None, Kind.OUT)
        yield from self._ops(outcome.effect, LoweringContext(context.into, cause, lends))

    def _move(self, node: tree.RunnerMove, cause: Play) -> Iterator[Op]:
        if node.who.which:
            yield from (Set(the.MOVERS, ZERO), Set(the.MOVERS, self.value(node.who.which)))
        movers, amount = _movers(node.who), self.value(node.bases)
        fixed = isinstance(amount, Number)

        def moves() -> Iterator[Op]:
            for start, condition in movers.items():
                spot = do("+", the.SPOT[start], amount if fixed else the.AMOUNT)
                others = {"to": amount, "out": Number(OUT)}
                move = ops.Move(start, others.get(node.verb, spot), cause, node)
                yield move if condition is ONE else If(condition, (move,))

        if not fixed:
            message, mend = ("this advances ", " bases"), 'Write "max(0, ...)" round the number.'
            checked = ops.Checked(
                amount, 0, inf, Failure(node.at, "negative-advance", message, mend)
            )
            anybody = (all_of(who, do("bit", the.MOVABLE, start)) for start, who in movers.items())
            counted = (Set(the.AMOUNT, ZERO), Set(the.AMOUNT, checked))
            yield If(any_of(*anybody), (*counted, If(do(">", the.AMOUNT, 0), tuple(moves()))))
        elif node.verb != "advance" or bounds(amount)[0]:
            yield from [If(do(">", the.MOVABLE, 1), tuple(moves()))] if len(movers) > 1 else moves()

    def _roll(self, node: tree.Roll, context: LoweringContext) -> Iterator[Op]:
        if into := node.into:  # rolls into the same counter share their blocks
            into = self._counters.setdefault(into.at.text, into)
            context = context._replace(into=into)

        def roll(name: str) -> Ops:
            table = self.rules.tables[name]
            fill = partial(self._table, table, context, into)
            call = self._call((table, context, into), table.at, fill)
            return (If(_PLAYING, (call,)) if table.parts else call,)

        if isinstance(node.table, tree.Constant):
            yield from roll(str(node.table.value))
            return
        names = {self.values.word(name).value: name for name in self.cards[node.table.name]}
        unknown = _fail(node.at, "unknown-name", "this player's card is no table", "Name a table.")
        cases = [
            roll(names[n]) if n in names else (unknown,)
            for n in range(1, max(names, default=0) + 2)
        ]
        card = self.value(node.table)
        yield ops.Switch(do("max", 1, do("min", card, len(cases))), tuple(cases))

    def _table(
        self, table: Table, context: LoweringContext, into: tree.CounterValue | None
    ) -> Iterator[Op]:
        chart = self._chart(table)
        yield ops.ThrowDice(chart)
        if chart.rows:
            cells = (path[-1].cell for path in chart.paths[1:])
            cases = [self._cell(cell, context) for cell in cells if isinstance(cell, tree.Effect)]
            switch = ops.Switch(the.ROW, tuple(cases))
            yield switch if chart.parts else If(do("!=", the.ROW, 0), (switch,))
        elif into and not _has_words(first := chart.parts[0]):
            yield self._count(into, ops.Read(first.slot))

    def _cell(self, cell: tree.Effect, context: LoweringContext) -> Ops:
        if len(cell.statements) == 1 and isinstance(
            cell.statements[0], tree.OutcomeCall | tree.Give
        ):
            return tuple(self._ops(cell, context))
        return (self._effect(cell, context),)

    def _choose(self, choice: Choice, context: LoweringContext) -> Iterator[Op]:
        options = list(choice.options.values())
        offers = tuple(map(self._offer, choice.options, options))
        counts = (
            when if squad is None else ops.Over("sum", squad, ONE, when, choice.at)
            for _, when, squad in offers
        )
        default = self._effect(choice.default, LoweringContext(deciding=choice))
        yield Set(the.ASKED, do(">", the.total(*counts), 1))
        if any(option.squad for option in options):
            yield Set(the.CANDIDATE, ZERO)
        yield If(the.ASKED, (ops.Ask(choice, offers), If(_UNDECIDED, (default,))))
        for number, (_, when, squad) in enumerate(offers, 1):
            allowed = when if squad is None else do("!=", self._first(squad, when, choice.at), 0)
            yield If(all_of(_UNDECIDED, allowed), (Set(the.PICKED, Number(number)),))
        cases = (tuple(self._option(choice, offer, context)) for offer in offers)
        nothing = (Set(the.ASKED, ZERO),)
        yield If(_UNDECIDED, nothing, (ops.Switch(the.PICKED, tuple(cases)),))

    def _offer(self, name: str, option: Alternative) -> ops.ChoiceOption:
        squad = group_of(option.squad) if option.squad else None
        return ops.ChoiceOption(name, self.value(option.when) if option.when else ONE, squad)

    def _first(self, squad: Group, when: Expression, place: Span) -> Expression:
        return ops.Over("first", squad, ZERO, when, place)

    def _option(
        self, choice: Choice, offer: ops.ChoiceOption, context: LoweringContext
    ) -> Iterator[Op]:
        option, nobody = choice.options[offer.name], do("==", the.CANDIDATE, 0)
        if option.best:
            yield If(nobody, (Set(the.CANDIDATE, self.values.person(option.best, offer.when)),))
        if offer.squad is not None:
            yield If(nobody, (Set(the.CANDIDATE, self._first(offer.squad, offer.when, option.at)),))
        yield from (ops.Take(choice.name, offer.name), ops.Mark(option.effect))
        yield from (Set(the.PICKED, ZERO), Set(the.ASKED, ZERO))
        yield from self._cell(option.effect, context)

    def _pick(self, node: tree.Statement, choice: Choice) -> Iterator[Op]:
        """A default names an option. One that is not allowed is passed over."""
        if not isinstance(node, tree.OutcomeCall) or node.name not in choice.options:
            message = f'"{node.at.text}" is not an option of "{choice.name}"'
            yield _fail(node.at, "bad-default", message, "A default only picks an option.")
            return
        option = choice.options[node.name]
        _, allowed, squad = self._offer(node.name, option)
        if squad is not None:
            first = self._first(squad, allowed, option.at)
            yield Set(
                the.CANDIDATE, self.values.person(option.best, allowed) if option.best else first
            )
            allowed = do("!=", the.CANDIDATE, 0)
        yield If(allowed, (Set(the.PICKED, Number(list(choice.options).index(node.name) + 1)),))

    def _replace(self, node: tree.Replace) -> Op:
        who, named = node.who, node.substitute
        defends = who.squad.defends if who.squad else who.role.defends
        bench = Group.DEFENSE_BENCH if defends else Group.OFFENSE_BENCH
        squad = Group.DEFENSE_BULLPEN if who.role is Role.PITCHER else bench
        if named and named.role is Role.NAMED and named.which:
            name = ops.Rating("name", NAME, the.CANDIDATE, Role.CANDIDATE, named.at)
            found = self._first(squad, do("==", name, self.value(named.which)), named.at)
            mend = "Check the spelling, and that he has not played already."
            failure = Failure(
                named.at, "not-available", (f"{named.at.text} is not available",), mend
            )
            entering: Expression = ops.Checked(found, 1, inf, failure)
        else:
            entering = self.values.person(named) if named else self._first(squad, ONE, node.at)
        if who.role is Role.PITCHER:
            return ops.Act("relieve", (entering,), who.role, node.at)
        change = ops.Act("substitute", (self.values.person(who), entering), who.role, node.at)
        if defends or who.role is Role.ON_DECK:
            return change
        return If(do("not", do("bit", the.MOVED, self.values.start(who))), (change,))


def _movers(who: tree.Who) -> dict[int, Expression]:
    """The starts of those who may be meant, lead runner first, each with its condition."""
    first, second, third = map(is_on, (1, 2, 3))
    match who.role:
        case Role.RUNNERS:
            return {3: ONE, 2: ONE, 1: ONE}
        case Role.FORCED_RUNNERS:
            return {3: do("and", first, second), 2: first, 1: ONE}
        case Role.LEAD_RUNNER:
            return {3: ONE, 2: do("not", third), 1: do("not", do("or", second, third))}
        case Role.TRAILING_RUNNER:
            return {3: do("not", do("or", first, second)), 2: do("not", first), 1: ONE}
        case Role.LEAD_RUNNERS:
            ahead = {3: ZERO, 2: third, 1: do("+", third, second)}
            return {start: do(">", the.MOVERS, count) for start, count in ahead.items()}
    return {(Role.BATTER, Role.FIRST, Role.SECOND, Role.THIRD).index(who.role): ONE}


def _has_words(part: ops.ThrownPart) -> bool:
    die = part.dice.which if isinstance(part.dice, ops.Dice) else None
    return not isinstance(die, ops.Rating | None) and isinstance(die.faces[0], str)


def _fail(place: Span, code: Code, message: str, mend: str) -> Op:
    return ops.Fail(Failure(place, code, (message,), mend))
