"""What each operator and function does to values."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from dicerules.language.dice import ARITHMETIC, Combined, DiceError
from dicerules.language.tree import CardField, Constant, Expression, Operation, Value

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def apply(node: Operation, value: Callable[[Any], Any]) -> Value:
    """`value` works out an operand. Those that cannot change the result are never worked out."""
    symbol, operands = node.operator, node.operands
    first = value(operands[0])
    result: Value
    if isinstance(node, CardField):
        return node.deck.fields[node.name].values[first]
    if symbol in COMPARISONS:
        return COMPARISONS[symbol](first, value(operands[1]))
    match symbol:
        case "and":
            result = first and value(operands[1])
        case "or":
            result = first or value(operands[1])
        case "not":
            result = not first
        case "has":
            result = value(operands[1]) in first
        case "if":
            result = value(operands[1 if first else 2])
        case "ladder":
            result = value(operands[1 + min(max(first, 0), len(operands) - 2)])
        case "rank":
            result = [value(word) for word in operands[1:]].index(first)
        case "abs":
            result = abs(first)
        case "sum":
            result = sum(first)
        case _ if len(operands) == 1:  # min or max over a group of players
            result = _arithmetic(symbol, first or [0])
        case _:
            result = _arithmetic(symbol, [first, *map(value, operands[1:])])
    return result


def constant(node: Expression) -> Value | None:
    """The value of an expression that reads nothing from the game."""

    def value(part: Expression) -> Value:
        if isinstance(part, Operation):
            return apply(part, value)
        if isinstance(part, Constant):
            return part.value
        raise LookupError

    try:
        return value(node)
    except LookupError:
        return None


def _arithmetic(symbol: str, values: Sequence[Any]) -> Value:
    def combine(left: Any, right: Any) -> Value:
        if not (isinstance(left, int) and isinstance(right, int)):
            return Combined(symbol, left, right)
        if right == 0 and symbol in ("/", "mod"):
            raise DiceError("this divides by zero", "division-by-zero")
        return ARITHMETIC[symbol](left, right)

    result: Value = reduce(combine, values)
    return result
