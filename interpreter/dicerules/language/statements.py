"""Checks statements, and builds their trees."""

from __future__ import annotations

from itertools import pairwise

from dicerules.diagnostics import Problems, RulesError, Span, closest, listing, problem
from dicerules.language import held_words, tree
from dicerules.language.expressions import ExpressionChecker
from dicerules.language.scope import (
    CARDS,
    DICE,
    NUMBER,
    SWITCH,
    UNKNOWN,
    WORD,
    WORDS,
    Scope,
    TextContext,
)
from dicerules.language.tree import BASES, Constant, CounterValue, Effect, Role, Statement, Who
from dicerules.language.written import Parsed, Text, extent


class StatementChecker(ExpressionChecker):
    def __init__(self, text: Text, scope: Scope, context: TextContext, problems: Problems) -> None:
        super().__init__(text, scope, context)
        self.problems = problems

    def effect(self, parsed: Parsed) -> Effect:
        statements: list[Statement] = []
        parts = parsed.children if parsed.data == "effect" else [parsed]
        for part in parts:
            with self.problems.gathered():
                if part.data == "effect":
                    statements += self.effect(part).statements
                elif part.data == "as_before":
                    statements += self.as_before(part).statements
                else:
                    statements.append(self.statement(part))
        for above, part in pairwise(parts):
            self.doubt_indent(above, part)
        return Effect(self.at(parsed), tuple(statements))

    def statement(self, parsed: Parsed) -> Statement:
        at, parts = self.at(parsed), parsed.children
        match parsed.data:
            case "move":
                return tree.RunnerMove(
                    at, self.mover(parts[0]), "to", Constant(at, self.base(parts[1]))
                )
            case "score":
                return tree.RunnerMove(at, self.mover(parts[0]), "to", Constant(at, 4))
            case "advance":
                who = self.mover(parts[0])
                return tree.RunnerMove(at, who, "advance", self.expect(parts[1], NUMBER).node)
            case "out":
                return tree.RunnerMove(at, self.mover(parts[0]), "out", Constant(at, 0))
            case "assign":
                return self.assign(at, self.counter(parts[0]), str(parts[1]), parts[2])
            case "roll":
                into = self.counter(parts[0]) if len(parts) > 1 else None
                if into and into.name in self.scope.held_words:
                    message = f'"{into.name}" holds a word, and a roll gives a number'
                    mend = f'Roll a table, and write "{into.at.text} = WORD" in each of its cells.'
                    raise problem(at, "wrong-type", message, mend)
                return tree.Roll(at, self.table(parts[-1], into), into)
            case "give":
                return tree.Give(at, self.number(parts[-1], -1 if len(parts) > 1 else 1))
            case "branch":
                then, *otherwise = map(self.effect, parts[1:])
                condition = self.expect(parts[0], SWITCH).node
                return tree.Branch(at, condition, then, otherwise[0] if otherwise else None)
            case "choose":
                name = self.spelling(parts[0])
                if name not in self.scope.choices:
                    raise self.scope.unknown("choice", self.at(parts[0]), name, self.scope.choices)
                return tree.Choose(at, name)
            case "replace":
                who = self.one_player(parts[0])
                if who.waiting:
                    mend = f'Say whom he replaces, as in "replace batter with {who.at.text}".'
                    raise problem(who.at, "wrong-type", f'"{who.at.text}" is not in the game', mend)
                return tree.Replace(at, who, self.substitute(parts[1], who) if parts[1:] else None)
            case "station":
                return tree.Station(at, self.one_player(parts[0]), self.position(parts[1]))
            case "place":
                if self.base(parts[0]) > len(BASES):
                    mend = "Name first, second or third."
                    raise problem(at, "syntax", "a runner cannot be placed on home", mend)
                return tree.PlaceRunner(at, self.base(parts[0]))
            case "charge":
                return self.charge(parsed)
            case "end_half":
                return tree.EndHalf(at)
            case "shuffle":
                return self.shuffle(at, parts[0])
        return self.call(parsed)

    def shuffle(self, at: Span, parsed: Parsed) -> tree.Shuffle:
        side, _, name = self.spelling(parsed).rpartition(".")
        if name not in self.scope.decks:
            raise self.scope.unknown("deck", self.at(parsed), name, self.scope.decks)
        if not (deck := self.scope.decks[name]):
            raise RulesError()
        if side and not deck.per_team:
            mend = f'Write "shuffle {name}", or give the deck "per: team".'
            raise problem(at, "wrong-type", f'the sides share the deck "{deck.name}"', mend)
        if side not in ("", Role.OFFENSE, Role.DEFENSE):
            mend = f'Write "offense.{name}" or "defense.{name}".'
            raise problem(self.at(parsed), "unknown-name", f'"{side}" has no deck', mend)
        return tree.Shuffle(at, deck, side)

    def assign(self, at: Span, counter: CounterValue, operator: str, value: Parsed) -> tree.Assign:
        if not (kind := self.scope.held_words.get(counter.name)):
            if value.data == "name":
                self.refuse_word(counter, value)
            return tree.Assign(at, counter, operator, self.expect(value, NUMBER).node)
        if operator != "=":
            message = f'"{counter.name}" holds a word, which cannot be added to or taken from'
            raise problem(at, "wrong-type", message, 'Give it another word, with "=".')
        place = held_words.place_of(self.word(value, kind), counter, self.scope)
        return tree.Assign(at, counter, operator, place)

    def refuse_word(self, counter: CounterValue, value: Parsed) -> None:
        """A counter of numbers that is given a bare name may be one whose `one_of` is forgotten."""
        at, name = self.at(value), self.spelling(value)
        mend = f'the counter its words, as in "one_of: [{at.text}, ...]".'
        if name in self.words_in_play():
            message = f'"{counter.name}" holds a number, and "{at.text}" is a word'
            raise problem(at, "wrong-type", message, f"Give {mend}")
        self.name(at, name, f'Add it under "counters:". Or, if it is a word, give {mend}')

    def words_in_play(self) -> set[str]:
        """Those that players and dice have, and that name no value."""
        kinds = (*self.scope.attributes.values(), *self.scope.thrown.values())
        return {word for kind in kinds for word in kind.words} - {*self.values()}

    def call(self, parsed: Parsed) -> tree.OutcomeCall | tree.Give:
        at, name = self.at(parsed), self.spelling(parsed)
        if known := self.scope.call(name):
            return tree.OutcomeCall(at, known)
        verbs = {"roll": self.scope.tables, "choose": self.scope.choices, "draw": self.scope.cards}
        for verb, names in verbs.items():
            if name in names:
                mend = f'Write "{verb} {at.text}".'
                raise problem(at, "unknown-name", f'"{at.text}" is not an outcome', mend)
        if name == "shuffle" and self.scope.decks:
            mend = f'Write "shuffle {next(iter(self.scope.decks))}".'
            raise problem(at, "unknown-name", "this does not say which deck to shuffle", mend)
        if self.context.cell and self.is_value(name):
            return tree.Give(at, self.expect(parsed, NUMBER).node)
        if picks := self.context.picks:
            mend = f"Use {listing(picks, 'or')}. To pick by chance, roll a table that names them."
            raise self.scope.unknown("option", at, name, picks, mend)
        raise self.scope.unknown("outcome", at, name, self.scope.calls)

    def charge(self, parsed: Parsed) -> tree.OutcomeCall:
        """`error by fielder(SS)`. `hit by pich` has the same shape, and is a slip in a name."""
        at, (outcome, player) = self.at(parsed), parsed.children
        if player.data == "name" and self.spelling(player) not in (Role.PITCHER, Role.CANDIDATE):
            if not self.scope.call(self.spelling(outcome)):
                raise self.scope.unknown("outcome", at, self.spelling(parsed), self.scope.calls)
            raise _not_a_fielder(self.at(player))
        if not (name := self.scope.call(spelt := self.spelling(outcome))):
            raise self.scope.unknown("outcome", self.at(outcome), spelt, self.scope.calls)
        who = self.one_player(player)
        if who.waiting or not who.defends:
            raise _not_a_fielder(who.at)
        return tree.OutcomeCall(at, name, who)

    def as_before(self, parsed: Parsed) -> Effect:
        """Once only, or each file in a chain could double the size of the outcome."""
        earlier, self.context = self.context.earlier, self.context._replace(earlier=None)
        if not earlier:
            mend = (
                "Write it once, in an outcome that has the name of one in the game that this file "
                "extends or is played on."
            )
            raise problem(self.at(parsed), "unknown-name", "nothing came before this", mend)
        return earlier

    def doubt_indent(self, above: Parsed, part: Parsed) -> None:
        """In some languages, lines that are indented under an `if` belong to it."""

        def lead_in(parsed: Parsed) -> str:
            return self.text.value[: extent(parsed)[0]].rpartition("\n")[2]

        indent = lead_in(part)
        if above.data == "branch" and indent.isspace() and len(indent) > len(lead_in(above)):
            message = 'this line always runs, although it is indented under an "if"'
            mend = 'Put ( ) round all that depends on the "if", or line this up with it.'
            self.problems.doubt(self.at(part), "misleading-indent", message, mend)

    def mover(self, parsed: Parsed) -> Who:
        if (who := self.who(parsed)).role is Role.ON_DECK:
            mend = "Name the batter or a runner."
            raise problem(who.at, "wrong-type", "the batter on deck is not in the play", mend)
        return who

    def base(self, parsed: Parsed) -> int:
        return (*BASES, "home").index(self.spelling(parsed)) + 1

    def counter(self, parsed: Parsed) -> CounterValue:
        at, (node, kind) = self.at(parsed), self.check(parsed)
        if kind is UNKNOWN:
            raise RulesError()
        if isinstance(node, tree.HeldWord):
            return node.counter
        if not isinstance(node, CounterValue):
            mend = 'Only a name under "counters:" can.'
            raise problem(at, "wrong-type", f'"{at.text}" cannot be changed', mend)
        return node

    def table(self, parsed: Parsed, into: CounterValue | None) -> Constant | tree.AttributeValue:
        at, name = self.at(parsed), self.spelling(parsed)
        if parsed.data == "member" and (kind := self.check(parsed).type) != DICE and not kind.dice:
            if kind == WORDS:
                mend = 'If it is a card, give it its dice under "attributes:", as in "{dice: d6}".'
                raise problem(at, "wrong-type", f'"{at.text}" is a list, and not a table', mend)
            node = self.expect(parsed, WORD).node
            if not isinstance(node, tree.AttributeValue):
                mend = "Roll a table, or an attribute that names one."
                raise problem(at, "wrong-type", f'"{at.text}" is not a table', mend)
            return node
        if name in self.scope.tables:
            return Constant(at, name)
        slip = parsed.data == "name" or (name.isidentifier() and closest(name, self.scope.tables))
        if slip and parsed.data != "dice" and name not in self.scope.dice:
            raise self.scope.unknown("table", at, name, [*self.scope.tables, *self.scope.decks])
        if into is None and self.scope.dice.get(name, (None, DICE))[1] == CARDS:
            self.scope.loose_dice[f"draw {name}"] = self.check(parsed).node
            return Constant(at, f"draw {name}")
        if into is None and self.scope.decks.get(name):
            mend = f'Roll a table that has "dice: {at.text}", and a row for each card.'
            raise problem(at, "wrong-type", "nothing reads this card", mend)
        thrown = self.expect(parsed, DICE).node
        if into is None:
            mend = f'Roll a table, or keep the total with "COUNTER = roll {at.text}".'
            raise problem(at, "wrong-type", "nothing reads these dice", mend)
        # A candidate, or a squad with no side, means different players in different places.
        if any(isinstance(node, Who) and node.squad for node in tree.walk(thrown)):
            name = f"{name} at {at}"
        self.scope.loose_dice[name] = thrown
        return Constant(at, name)


def _not_a_fielder(at: Span) -> RulesError:
    mend = 'Charge the error to "pitcher", or to a position, as in "fielder(SS)".'
    return problem(at, "wrong-type", f'"{at.text}" is not a player in the field', mend)
