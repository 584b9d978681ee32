"""The leaves of an expression: numbers, dice, names and words, each with its type."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import NamedTuple

from dicerules import limits
from dicerules.diagnostics import RulesError, Span, listing, problem
from dicerules.language import cards, dice, facts, grades, held_words, scope, tree
from dicerules.language.scope import DICE, NUMBER, NUMBERS, SWITCH, UNKNOWN, WORD, Type
from dicerules.language.tree import Constant, Expression, Per, Role, Who
from dicerules.language.written import Parsed, Text, extent
from dicerules.text import fold, whole_number

# What published charts call six-sided dice that are read as digits.
_READ_AS_DIGITS = {"d66": "2d6", "d666": "3d6"}


class Typed(NamedTuple):
    node: Expression
    type: Type


class ValueChecker(ABC):
    """Checks one piece of text. Each method raises at the first problem."""

    def __init__(self, text: Text, names: scope.Scope, context: scope.TextContext) -> None:
        self.text = text
        self.scope = names
        self.context = context

    @abstractmethod
    def check(self, parsed: Parsed) -> Typed:
        """Any expression."""

    def at(self, parsed: Parsed) -> Span:
        return self.text.span(*extent(parsed))

    def spelling(self, parsed: Parsed) -> str:
        return fold(self.text.value[slice(*extent(parsed))])

    def expect(self, parsed: Parsed, *wanted: Type) -> Typed:
        found = self.check(parsed)
        if found.type is UNKNOWN:
            raise RulesError()
        if found.type in wanted:
            return found
        if found.type.dice and DICE in wanted:
            return Typed(grades.as_dice(found.node, found.type), DICE)
        at = found.node.at
        needed = listing((kind.noun for kind in wanted), "or")
        message = f'"{at.text}" is {found.type.noun}, where {needed} is needed'
        mend = _conversion(at.text, found.type, wanted) or f"Write {needed} here."
        if isinstance(found.node, tree.CardField) and NUMBER in wanted:
            mend = cards.why_no_number(found.node.deck, found.node.name) or mend
        elif isinstance(found.node, tree.CardField) and found.type == WORD and SWITCH in wanted:
            mend = cards.why_no_switch(found.node)
        raise problem(at, "wrong-type", message, mend)

    def number(self, parsed: Parsed, sign: int = 1) -> Constant:
        value = whole_number(self.spelling(parsed))
        if value is None:
            message = f"this number is past the limit of {limits.NUMBER:,}"
            raise problem(self.at(parsed), "limit", message, "Use a smaller one.")
        return Constant(self.at(parsed), sign * value)

    def dice(self, parsed: Parsed) -> Constant:
        at, notation = self.at(parsed), self.spelling(parsed)
        if meant := _READ_AS_DIGITS.get(notation):
            message = f"{notation} is one die with {notation[1:]} sides"
            mend = f'For six-sided dice read as digits, write "dice: {meant}" and "read: digits".'
            self.scope.problems.doubt(at, "unlikely-dice", message, mend)
        try:
            return Constant(at, dice.from_notation(notation))
        except dice.DiceError as error:
            raise problem(at, error.code, str(error), "Use other dice.") from None

    def is_value(self, name: str) -> bool:
        return name in self.values() or name in scope.TRUTHS

    def values(self) -> list[str]:
        names = self.scope
        declared = (*names.counters, *names.options, *names.thrown, *names.dice)
        return [*declared, *facts.FIELD_FACTS, *facts.BOARD_FACTS]

    def held(self, counter: tree.CounterValue) -> Typed:
        return Typed(*held_words.read(counter, self.scope))

    def name(self, at: Span, name: str, otherwise: str = "") -> Typed:
        names = self.scope
        if name in names.counters:
            if names.counters[name] is Per.PLAYER:
                mend = f'Say whose, as in "batter.{name}" or "pitcher.{name}".'
                raise problem(at, "wrong-type", f'every player has his own "{name}"', mend)
            owner = Who(at, Role.OFFENSE) if names.counters[name] is Per.TEAM else None
            return self.held(tree.CounterValue(at, name, owner))
        if name in names.options:
            return Typed(tree.OptionValue(at, name), names.options[name])
        if name in names.thrown:
            return Typed(tree.Thrown(at, name), names.thrown[name])
        if name in names.dice:
            return Typed(Constant(at, names.dice[name][0].value), names.dice[name][1])
        if name in facts.FIELD_FACTS:
            return Typed(tree.FieldFact(at, name), facts.FIELD_FACTS[name].type)
        if name in facts.BOARD_FACTS:
            return Typed(tree.BoardFact(at, name), facts.BOARD_FACTS[name].type)
        if name in scope.TRUTHS:
            return Typed(Constant(at, scope.TRUTHS[name]), SWITCH)
        for whose, known in (
            ("candidate" if self.context.squad else "batter", names.attributes),
            ("offense", facts.SIDE_BOARD_FACTS),
            ("pitcher", facts.names_of_players("pitching")),
        ):
            if name in known:
                mend = f'Say whose, as in "{whose}.{name}".'
                raise problem(at, "unknown-name", f'"{at.text}" does not stand alone', mend)
        if card := names.card_with(name):
            mend = f'Say which card has it, as in "{card}.{name}".'
            raise problem(at, "unknown-name", f'"{at.text}" does not stand alone', mend)
        raise names.unknown("counter or option", at, name, self.values(), otherwise)

    def word(self, parsed: Parsed, among: Type) -> Expression:
        """A word that is compared with others. One that they can take needs no quotes."""
        at, name = self.at(parsed), self.spelling(parsed)
        bare = parsed.data in ("name", "keyword", "number", "dice")
        if (bare or parsed.data == "unary") and name in among.words:
            return Constant(at, name)
        if bare and name not in (*self.scope.thrown, *self.scope.options, *self.scope.counters):
            raise self.scope.unknown("word", at, name, among.words)
        node = self.expect(parsed, WORD).node
        if among.closed and isinstance(node, Constant) and node.value not in among.words:
            raise self.scope.unknown("word", at, str(node.value), among.words)
        return node


def _conversion(text: str, found: Type, wanted: tuple[Type, ...]) -> str | None:
    """How to get what is wanted from what was written."""
    if found == DICE:
        return f'Throw them first, with "COUNTER = roll {text}", or in a table\'s "dice:".'
    if found in (scope.CARDS, scope.CARD):
        return f'Draw a card, and then name one of its fields, as in "{text}.FIELD".'
    if found == NUMBERS:
        return f'Write "sum({text})", or use min or max.'
    if found is scope.DECIMAL:
        return 'Declare it under "attributes:" with "decimals: 3", and .275 is read as 275.'
    if found == scope.FACES:
        return 'List it under its table\'s "keys:", and give each throw a row.'
    if found.ordered and NUMBER in wanted:
        return f'To move a grade up or down, write "step({text}, 1)" or "step({text}, -1)".'
    if found == WORD and DICE in wanted:
        return 'If it names a die, declare it under "attributes:" with "type: dice".'
    if found == NUMBER and wanted == (WORD,):
        return 'For a counter to hold a word, list its words: "one_of: [SS, 2B]".'
    if found == WORD and NUMBER in wanted:
        return 'If its words have an order, list them under "attributes:" as "grades: [C, B, A]".'
    if found == NUMBER and SWITCH in wanted:
        return f'Compare it, as in "{text} > 0".'
    return None
