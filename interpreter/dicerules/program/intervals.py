"""The least and the most that an expression can be."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from math import inf
from typing import TypeAlias, assert_never

from dicerules import limits
from dicerules.baseball.failures import HUGE
from dicerules.language.dice import ARITHMETIC, Die
from dicerules.program import ops
from dicerules.program.ops import Expression, Operator

Bounds: TypeAlias = tuple[float, float]
Known: TypeAlias = Callable[[Expression], Bounds | None]

ANY: Bounds = (-inf, inf)
COUNT: Bounds = (0, inf)
EITHER: Bounds = (0, 1)
YES: Bounds = (1, 1)
NO: Bounds = (0, 0)


def bounds(node: Expression, known: Known = lambda _: None) -> Bounds:
    """Where it does not fail. `known` may say more of a node than the program does."""
    if given := known(node):
        return given
    match node:
        case ops.Number():
            return node.value, node.value
        case ops.Read():
            return node.slot.low, node.slot.high
        case ops.Rating():
            return -limits.NUMBER, limits.NUMBER
        case ops.Apply():
            return applied(node.operator, [bounds(operand, known) for operand in node.operands])
        case ops.Checked():
            low, high = bounds(node.value, known)
            return min(max(low, node.low), node.high), max(min(high, node.high), node.low)
        case ops.Inquire():
            return (0, limits.NODES) if node.what in ("fielder", "on_deck") else EITHER
        case ops.Over():
            low, high = bounds(node.value, known)
            most = limits.NODES if node.fold == "sum" else 1
            picks = node.fold in ("first", "best")
            return (0, limits.NODES) if picks else (min(low * most, 0), max(high * most, 0))
        case ops.Dice(which=Die(faces=faces)) if node.by_place:
            return 0, len(faces) - 1
        case ops.Dice(which=Die(faces=faces)):
            numbers = [face for face in faces if isinstance(face, int)] or [0, limits.NUMBER]
            return min(numbers), max(numbers)
        case ops.Dice():
            return -HUGE, HUGE
        case _:
            assert_never(node)


def applied(operator: Operator, operands: list[Bounds]) -> Bounds:
    (low, high), (least, most) = operands[0], operands[-1]
    match operator:
        case "and" | "min" | "or" | "max":
            pick = min if operator in ("and", "min") else max
            return pick(one[0] for one in operands), pick(one[1] for one in operands)
        case "not":
            return 1 - high, 1 - low
        case "abs":
            return max(0, low, -high), max(-low, high)
        case "+":
            return low + least, high + most
        case "-":
            return low - most, high - least
        case "*":
            corners = [a * b if a and b else 0 for a, b in product((low, high), (least, most))]
            return min(corners), max(corners)
        case "/" | "mod" if low == high and least == most != 0:
            return (ARITHMETIC[operator](int(low), int(least)),) * 2
        case "/" if low >= 0 and least == most > 0:
            return low // least, inf if high == inf else high // least
        case "/" if least >= 0:
            return min(low, 0), max(high, 0)
        case "/":
            return min(low, -high), max(high, -low)
        case "mod":
            return min(least + 1, 0), max(most - 1, 0)
        case "if":
            return applied("ladder", [operands[0], operands[2], operands[1]])
        case "ladder":
            first, last = (int(min(max(end, 0), len(operands) - 2)) + 1 for end in (low, high))
            steps = operands[first : last + 1]
            return min(one[0] for one in steps), max(one[1] for one in steps)
        case "<":
            return high < least, low < most
        case "<=":
            return high <= least, low <= most
        case ">" | ">=":
            return applied("<" if operator == ">" else "<=", operands[::-1])
        case "==":
            return low == high == least == most, low <= most and least <= high
        case "!=":
            return applied("not", [applied("==", operands)])
        case "bit":
            return EITHER
        case _:
            assert_never(operator)
