"""Formulas that turn statistics into ratings.

They are the language's own expressions, over other names. Their numbers keep their fractions, so
that `100 * H / AB` and `H / AB * 100` are the same, and only a finished rating is rounded.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import reduce
from typing import Any

from dicerules import limits
from dicerules.diagnostics import Span, problem, suggest
from dicerules.language.dice import ARITHMETIC
from dicerules.language.expressions import ExpressionChecker
from dicerules.language.operators import apply
from dicerules.language.parser import parse
from dicerules.language.scope import ANYWHERE, NUMBER, SWITCH, WORD, Scope, Type
from dicerules.language.tree import Constant, Expression, Operation, OptionValue
from dicerules.language.values import Typed
from dicerules.language.written import Parsed, Text

_FIELDING = "po a e"
COUNTS = {
    "batters": f"g pa ab r h 2b 3b hr rbi sb cs bb ibb so hbp sh sf gidp {_FIELDING}".split(),
    "pitchers": f"g gs cg w l sv ip bf h r er hr bb ibb so hbp wp {_FIELDING}".split(),
}
RATES = {"batters": ["avg", "obp", "slg", "ops"], "pitchers": ["era", "whip"]}
GROUPS = ("team", "league")
_HANDS = WORD.of(("l", "r", "s"), closed=True)
POSITIONS = ("c", "ss", "2b", "cf", "3b", "rf", "lf", "1b")  # the hardest to fill come first
TRAITS = {
    "bats": _HANDS,
    "throws": _HANDS,
    "position": WORD.of((*POSITIONS, "dh", "p"), closed=True),
    "pitches": SWITCH,
}

_ON_FRACTIONS: dict[str, Callable[[Any, Any], Any]] = ARITHMETIC | {"/": operator.truediv}
_ROUNDINGS: dict[str, Callable[[float], int]] = {
    "round": lambda number: math.floor(round(number, 9) + 0.5),
    "floor": lambda number: math.floor(round(number, 9)),
}
nearest = _ROUNDINGS["round"]


class NoValue(Exception):
    """A formula has no value for this player: `blank` is not given, or else it divides by zero."""

    def __init__(self, at: Span, blank: str | None = None) -> None:
        self.at, self.blank = at, blank


def statistics_of(who: str) -> dict[str, Type]:
    """What formulas for batters, or for pitchers, can read."""
    figures = [*COUNTS[who], *RATES[who]]
    totals = [f"{group}.{figure}" for group in GROUPS for figure in figures]
    return dict.fromkeys((*figures, *totals, "league.year"), NUMBER) | TRAITS


def check_figure(text: Text, names: Mapping[str, Type], *wanted: Type) -> Typed:
    """A formula that gives a number, or yes or no."""
    checker = _Checker(text, names)
    return checker.expect(parse(text, "formula", checker.scope), *wanted)


def check_pick(text: Text, names: Mapping[str, Type]) -> Expression:
    """A formula that picks a word, dice or a table. Each is kept as the text that it has there."""
    checker = _Checker(text, names)
    return checker.pick(parse(text, "formula", checker.scope))


def work_out(node: Expression, values: Mapping[str, Any]) -> Any:
    """Raises `Unknown`. A value may itself be an `Unknown`, which matters only if it is read."""

    def value(part: Expression) -> Any:
        if isinstance(part, Constant):
            return part.value
        if isinstance(part, OptionValue):
            if (found := values.get(part.name)) is None:
                raise NoValue(part.at, part.name)
            if isinstance(found, NoValue):
                raise found.with_traceback(None)
            return found
        assert isinstance(part, Operation), "the checker makes nothing else"
        if part.operator == "known":
            for operand in part.operands[:-1]:
                try:
                    return value(operand)
                except NoValue:
                    continue
            return value(part.operands[-1])
        try:
            if combine := _ON_FRACTIONS.get(part.operator):
                return float(reduce(combine, map(value, part.operands)))
            if rounded := _ROUNDINGS.get(part.operator):
                return rounded(value(part.operands[0]))
        except (ArithmeticError, ValueError):
            raise NoValue(part.at) from None
        return apply(part, value)

    return value(node)


class _Checker(ExpressionChecker):
    """A statistic is read as an option is: by name, and the same from start to end."""

    def __init__(self, text: Text, names: Mapping[str, Type]) -> None:
        super().__init__(text, Scope(options=dict(names)), ANYWHERE)

    def check(self, parsed: Parsed) -> Typed:
        at, parts = self.at(parsed), parsed.children
        match parsed.data:
            case "number" | "unary" | "binary" | "either":
                return super().check(parsed)
            case "decimal":
                if len(parts[0]) > len(f"{limits.NUMBER}.") + limits.DECIMALS:
                    raise problem(at, "limit", "this number has too many digits", "Round it.")
                ratio = Decimal(str(parts[0])).as_integer_ratio()
                return Typed(Operation(at, "/", tuple(Constant(at, n) for n in ratio)), NUMBER)
            case "function":
                return self.call(at, str(parts[0]), parts[1:])
            case "dice" | "quoted":
                mend = 'For a rating that is dice or a word, declare its type under "attributes:".'
                raise problem(at, "wrong-type", f"{at.text} is not a number", mend)
        name, known = self.spelling(parsed), self.scope.options
        if name in ("yes", "no"):
            return Typed(Constant(at, name == "yes"), SWITCH)
        if name not in known:
            alike = [one.upper() for one in known if ("." in one) == ("." in name)]
            message = f'there is no statistic or earlier formula named "{at.text}"'
            raise problem(at, "unknown-name", message, suggest(name, alike))
        return Typed(OptionValue(at, name), known[name])

    def call(self, at: Span, name: str, parts: list[Parsed]) -> Typed:
        if name not in (functions := ("min", "max", "known", "ladder", "abs", *_ROUNDINGS)):
            message = f'there is no function named "{name}"'
            raise problem(at, "unknown-name", message, suggest(name, functions))
        if (len(parts) > 1) != (several := name in functions[:4]):
            mend = f"Give it {'two numbers or more' if several else 'one number'}."
            raise problem(at, "wrong-type", f'"{name}" is not used like this', mend)
        operands = [self.expect(part, NUMBER).node for part in parts]
        if name == "ladder":
            operands[0] = Operation(at, "floor", (operands[0],))
        return Typed(Operation(at, name, tuple(operands)), NUMBER)

    def pick(self, parsed: Parsed) -> Expression:
        at, parts = self.at(parsed), parsed.children
        if parsed.data == "either":
            return Operation(
                at, "if", (self.expect(parts[0], SWITCH).node, *map(self.pick, parts[1:]))
            )
        if parsed.data == "function" and len(parts) > 2:
            if parts[0] == "known":
                return Operation(at, "known", tuple(map(self.pick, parts[1:])))
            if parts[0] == "ladder":
                step = Operation(at, "floor", (self.expect(parts[1], NUMBER).node,))
                return Operation(at, "ladder", (step, *map(self.pick, parts[2:])))
        if TRAITS.get(name := self.spelling(parsed)) == WORD:
            return OptionValue(at, name)
        return Constant(at, at.text.strip("\"'"))
