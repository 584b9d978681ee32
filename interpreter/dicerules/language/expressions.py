"""Checks the types of operators and functions, and builds their trees."""

from __future__ import annotations

from dataclasses import replace

from dicerules.diagnostics import Span, problem
from dicerules.language import decimals, dice, grades, tree
from dicerules.language.players import PlayerChecker
from dicerules.language.scope import (
    DICE,
    NUMBER,
    NUMBERS,
    SWITCH,
    WORD,
    WORDS,
    Scope,
    TextContext,
    Type,
)
from dicerules.language.tree import Constant, Expression, Operation, Role
from dicerules.language.values import Typed
from dicerules.language.written import Parsed, Text, extent
from dicerules.text import fold

_SYNONYMS = {"is": "==", "is_not": "!="}
_FUNCTIONS = {
    "min": "min(A, B)",
    "max": "max(A, B)",
    "sum": "sum(fielders.RATING)",
    "abs": "abs(N)",
    "ladder": "ladder(STEP, A, B)",
    "step": "step(pitcher.GRADE, -1)",
    "fielder": "fielder(SS).RATING",
    "best": "best(bench, candidate.RATING)",
}
_LITERALS = ("number", "decimal")


class ExpressionChecker(PlayerChecker):
    def __init__(self, text: Text, names: Scope, context: TextContext) -> None:
        super().__init__(text, names, context)
        # An operand is looked at twice, for its type and then in earnest, at every depth.
        self._checked: dict[int, tuple[Parsed, Typed]] = {}

    def check(self, parsed: Parsed) -> Typed:
        if id(parsed) not in self._checked:
            self._checked[id(parsed)] = parsed, self._check(parsed)
        return self._checked[id(parsed)][1]

    def _check(self, parsed: Parsed) -> Typed:
        at, parts = self.at(parsed), parsed.children
        match parsed.data:
            case "number":
                return Typed(self.number(parsed), NUMBER)
            case "decimal":
                raise problem(at, "syntax", f'"{at.text}" cannot come here', decimals.WHOLE)
            case "dice":
                return Typed(self.dice(parsed), DICE)
            case "quoted":
                start, end = extent(parsed)
                return Typed(Constant(at, fold(self.text.value[start + 1 : end - 1])), WORD)
            case "member":
                return self.member(parsed)
            case "function":
                return self.function(parsed)
            case "unary" if parts[0] == "not":
                return Typed(Operation(at, "not", (self.expect(parts[1], SWITCH).node,)), SWITCH)
            case "unary":
                operand = self.expect(parts[1], NUMBER, DICE)
                return Typed(Operation(at, "-", (Constant(at, 0), operand.node)), operand.type)
            case "binary":
                return self.binary(at, _SYNONYMS.get(fold(parts[1]), str(parts[1])), *parts[::2])
            case "either":
                return self.select(at, "if", parts)
        if (name := self.spelling(parsed)).isdecimal():  # an outcome is named so, too
            return Typed(self.number(parsed), NUMBER)
        return self.name(at, name)

    def word(self, parsed: Parsed, among: Type) -> Expression:
        parts = parsed.children
        if parsed.data == "either":
            return self.select(self.at(parsed), "if", parts, among).node
        if parsed.data == "function" and self.spelling(parts[0]) == "ladder" and len(parts) > 2:
            return self.select(self.at(parsed), "ladder", parts[1:], among).node
        return super().word(parsed, among)

    def telling(self, parts: list[Parsed]) -> Type:
        """The type of operands that must agree. A bare word or number takes it from the others."""
        for part in parts:
            bare = part.data == "name" and not self.is_value(self.spelling(part))
            if not bare and part.data not in (*_LITERALS, "keyword"):
                return self.check(part).type
        return SWITCH if self.spelling(parts[0]) in tree.BASES else NUMBER

    def ranks(self, parts: list[Parsed], kind: Type) -> tuple[Expression, ...]:
        words = [self.word(part, kind) for part in parts]
        for part, word in zip(parts, words, strict=True):
            other = self._checked[id(part)][1].type if id(part) in self._checked else kind
            if not isinstance(word, Constant) and not {*other.words} <= {*kind.words}:
                mend = 'Give the two attributes the same "grades".'
                raise problem(word.at, "wrong-type", f'"{word.at.text}" has other grades', mend)
        return tuple(grades.rank(word, kind) for word in words)

    def binary(self, at: Span, operator: str, left: Parsed, right: Parsed) -> Typed:
        if operator in dice.ARITHMETIC:
            return self.numeric(at, operator, [left, right])
        if operator == "has":
            first = self.expect(left, WORDS)
        elif operator in ("and", "or"):
            first = self.expect(left, SWITCH)
        elif operator not in ("==", "!=") and (kind := self.telling([left, right])).ordered:
            return Typed(Operation(at, operator, self.ranks([left, right], kind)), SWITCH)
        elif (
            operator not in ("==", "!=")
            or left.data in _LITERALS
            or (first := self.expect(left, NUMBER, SWITCH, WORD)).type == NUMBER
        ):
            sides = self.alike([left, right], NUMBER)
            return Typed(Operation(at, operator, tuple(side.node for side in sides)), SWITCH)
        if first.type == SWITCH:
            second = self.expect(right, SWITCH).node
        else:
            second = self.word(right, first.type)
        return Typed(Operation(at, operator, (first.node, second)), SWITCH)

    def alike(self, parts: list[Parsed], *wanted: Type) -> list[Typed]:
        """Figures of one sort. If one has decimals, so have the numbers written beside it."""
        found = [None if part.data in _LITERALS else self.expect(part, *wanted) for part in parts]
        kind = max((one.type for one in found if one), key=lambda t: t.places, default=NUMBER)

        def in_places(part: Parsed, one: Typed | None) -> Typed:
            if one:
                return one._replace(node=decimals.moved(*one, kind.places, self.scope))
            if not kind.places:
                return self.check(part)
            at = self.at(part)
            return Typed(Constant(at, decimals.scaled(part.children[0], kind.places, at)), kind)

        return list(map(in_places, parts, found))

    def numeric(self, at: Span, operator: str, parts: list[Parsed], *first: Expression) -> Typed:
        """An operator on numbers, which gives dice if it is given any."""
        if operator in ("*", "/", "mod"):
            operands, places = [self.expect(part, NUMBER, DICE) for part in parts], 0
        else:
            operands = self.alike(parts, NUMBER, DICE)
            places = max(operand.type.places for operand in operands)
        thrown = any(operand.type == DICE for operand in operands)
        kind = DICE if thrown else replace(NUMBER, places=places)
        return Typed(
            Operation(at, operator, (*first, *(operand.node for operand in operands))), kind
        )

    def select(
        self,
        at: Span,
        operator: str,
        parts: list[Parsed],
        kind: Type | None = None,
    ) -> Typed:
        """`if` and `ladder`, in which the first operand picks one of the rest."""
        first, rest = self.expect(parts[0], SWITCH if operator == "if" else NUMBER).node, parts[1:]
        kind = kind or self.telling(rest)
        if kind == SWITCH:
            switches = (self.expect(part, SWITCH).node for part in rest)
            return Typed(Operation(at, operator, (first, *switches)), SWITCH)
        if kind != WORD or (kind.dice and not all(map(self.is_grade, rest, [kind] * len(rest)))):
            return self.numeric(at, operator, rest, first)
        nodes = [self.word(part, kind) for part in rest]
        words = dict.fromkeys(kind.words)
        for part, node in zip(rest, nodes, strict=True):
            if isinstance(node, Constant):
                words[str(node.value)] = None
            elif id(part) in self._checked:
                words |= dict.fromkeys(self.check(part).type.words)
        same = len(words) == len(kind.words)
        return Typed(Operation(at, operator, (first, *nodes)), kind if same else WORD.of(words))

    def is_grade(self, parsed: Parsed, kind: Type) -> bool:
        return self.spelling(parsed) in kind.words or self.check(parsed).type == WORD

    def function(self, parsed: Parsed) -> Typed:
        at, (token, *parts) = self.at(parsed), parsed.children
        match name := self.spelling(token), len(parts):
            case ("min" | "max" | "sum", 1):
                node, kind = self.expect(parts[0], NUMBERS)
                return Typed(Operation(at, name, (node,)), replace(NUMBER, places=kind.places))
            case ("min" | "max", _) if (kind := self.telling(parts)).ordered:
                place = Operation(at, name, self.ranks(parts, kind))
                return Typed(grades.at_rank(at, place, kind), kind)
            case ("min" | "max", _):
                return self.numeric(at, name, parts)
            case ("abs", 1):
                node, kind = self.expect(parts[0], NUMBER)
                return Typed(Operation(at, "abs", (node,)), kind)
            case ("ladder", count) if count > 1:
                return self.select(at, "ladder", parts)
            case ("step", 2):
                return self.step(at, *parts)
            case (Role.FIELDER, 1) | (Role.BEST, _):
                return Typed(tree.Present(at, self.who(parsed)), SWITCH)
        if name not in _FUNCTIONS:
            raise self.scope.unknown("function", self.at(token), name, _FUNCTIONS)
        mend = f'Write "{_FUNCTIONS[name]}".'
        raise problem(at, "wrong-type", f'"{name}" is not used like this', mend)

    def step(self, at: Span, grade: Parsed, steps: Parsed) -> Typed:
        node, kind = self.expect(grade, WORD, DICE, NUMBER)
        if not kind.ordered:
            mend = 'Declare it under "attributes:" with "grades: [d4, d6, d8]", lowest first.'
            raise problem(node.at, "wrong-type", f'"{node.at.text}" has no grades', mend)
        place = Operation(at, "+", (grades.rank(node, kind), self.expect(steps, NUMBER).node))
        return Typed(grades.at_rank(at, place, kind), kind)
