"""Sets of whole numbers, as stretches in order with gaps between them, and arithmetic on them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from math import inf, prod
from typing import TypeAlias

from dicerules.program.intervals import Bounds, applied
from dicerules.program.ops import Operator

Range: TypeAlias = tuple[Bounds, ...]

NO: Range = ((0, 0),)
YES: Range = ((1, 1),)
EITHER: Range = ((0, 1),)
NOT_ZERO: Range = ((-inf, -1), (1, inf))

_MOST_PAIRS = 200  # beyond which arithmetic forgets the gaps


def just(number: float) -> Range:
    return ((number, number),)


def among(numbers: Iterable[float]) -> Range:
    return joined((number, number) for number in numbers)


def joined(stretches: Iterable[Bounds]) -> Range:
    found: list[Bounds] = []
    for low, high in sorted(stretches):
        if found and low <= found[-1][1] + 1:
            found[-1] = found[-1][0], max(high, found[-1][1])
        else:
            found.append((low, high))
    return tuple(found)


def union(ranges: Iterable[Range]) -> Range:
    return joined(stretch for one in ranges for stretch in one)


@lru_cache(maxsize=1 << 14)
def meet(one: Range, other: Range) -> Range:
    shared = ((max(a[0], b[0]), min(a[1], b[1])) for a, b in product(one, other))
    return tuple((low, high) for low, high in shared if low <= high)


def without(one: Range, other: Range) -> Range:
    lows, highs = (-inf, *(high + 1 for _, high in other)), (*(low - 1 for low, _ in other), inf)
    return meet(one, tuple(gap for gap in zip(lows, highs, strict=True) if gap[0] < inf))


def ends(one: Range) -> Bounds:
    return one[0][0], one[-1][1]


def size(one: Range) -> float:
    return sum(high - low + 1 for low, high in one)


def members(one: Range) -> list[int]:
    return [number for low, high in one for number in range(int(low), int(high) + 1)]


def clamped(one: Range, least: float, most: float) -> Range:
    return joined((min(max(low, least), most), min(max(high, least), most)) for low, high in one)


@lru_cache(maxsize=1 << 14)
def worked_out(operator: Operator, *operands: Range) -> Range:
    """A divisor must not hold 0."""
    if operator in ("==", "!="):
        equal = NO if not meet(*operands) else YES if sum(map(size, operands)) == 2 else EITHER
        return equal if operator == "==" else worked_out("not", equal)
    if prod(map(size, operands)) <= _MOST_PAIRS:
        if operator == "bit":
            return among(bits >> place & 1 for bits, place in product(*map(members, operands)))
        operands = tuple(tuple((n, n) for n in members(one)) for one in operands)
    elif prod(map(len, operands)) > _MOST_PAIRS:
        operands = tuple((ends(one),) for one in operands)
    return joined(applied(operator, list(stretches)) for stretches in product(*operands))


def fitting(comparison: Operator, other: Range) -> Range:
    """The numbers that stand in this comparison to any of the other's."""
    low, high = ends(other)
    if comparison == "==":
        return other
    if comparison == "!=":
        return ((-inf, low - 1), (low + 1, inf)) if low == high else ((-inf, inf),)
    strict = comparison in ("<", ">")
    return ((-inf, high - strict),) if comparison in ("<", "<=") else ((low + strict, inf),)
