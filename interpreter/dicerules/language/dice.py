"""Dice as values, and the ways in which a throw is read.

Arithmetic on dice builds a `Pool`, which is thrown later. Weights are whole numbers, so every
chance is exact.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache, reduce
from itertools import product
from math import prod
from typing import Any, Literal, NamedTuple, TypeAlias

from dicerules import limits

Face: TypeAlias = int | str
Faces: TypeAlias = tuple[Face, ...]
Reading: TypeAlias = Face | Faces

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "mod": operator.mod,
    "min": min,
    "max": max,
}


class ReadAs(StrEnum):
    TOTAL = "total"
    ORDERED = "ordered"
    UNORDERED = "unordered"
    DIGITS = "digits"


@dataclass(frozen=True, eq=False)
class Die:
    """One die or spinner. Its faces are distinct, and each has a weight."""

    name: str
    faces: Faces
    weights: tuple[int, ...]

    def __repr__(self) -> str:
        return self.name


class Combined(NamedTuple):
    operator: str
    left: Pool
    right: Pool


Pool: TypeAlias = int | Die | Combined


class Chance(NamedTuple):
    """How many throws give a reading, and one of them."""

    weight: int
    faces: Faces


class DiceError(ValueError):
    """The dice cannot be thrown or listed. The text says why."""

    def __init__(self, reason: str, code: Literal["limit", "division-by-zero"] = "limit") -> None:
        super().__init__(reason)
        self.code = code


@cache
def plain_die(sides: int) -> Die:
    return Die(f"d{sides}", tuple(range(1, sides + 1)), (1,) * sides)


def from_notation(text: str) -> Pool:
    """`3d6` as a pool."""
    count, sides = (int(digits[:20] or 1) for digits in text.split("d"))
    if not 1 <= count <= limits.DICE_IN_A_THROW:
        raise DiceError(f"a throw has from 1 die to the limit of {limits.DICE_IN_A_THROW} dice")
    if not 1 <= sides <= limits.SIDES:
        raise DiceError(f"a die has from 1 side to the limit of {limits.SIDES:,} sides")
    pools: list[Pool] = [plain_die(sides)] * count
    return reduce(lambda left, right: Combined("+", left, right), pools)


@lru_cache(maxsize=4096)
def dice_in(pool: Pool) -> tuple[Die, ...]:
    """The dice to pick up, in the order in which they are written."""
    if isinstance(pool, Combined):
        return dice_in(pool.left) + dice_in(pool.right)
    return (pool,) if isinstance(pool, Die) else ()


def is_plain_sum(pool: Pool) -> bool:
    """Whether the pool is just dice, so that its faces can be read one by one."""
    if isinstance(pool, Combined):
        return pool.operator == "+" and is_plain_sum(pool.left) and is_plain_sum(pool.right)
    return isinstance(pool, Die)


def reading(pool: Pool, read: ReadAs, faces: Sequence[Face]) -> Reading:
    match read:
        case ReadAs.TOTAL:
            return _total(pool, iter(faces))
        case ReadAs.ORDERED:
            return tuple(faces)
        case ReadAs.UNORDERED:
            return tuple(sorted(faces))
        case ReadAs.DIGITS:
            # A d10 shows 0 for ten, and all zeros are the top of the range, as on a d100.
            return int("".join(str(face)[-1] for face in faces)) or int(10 ** len(faces))


@lru_cache(maxsize=512)
def readings(pool: Pool, read: ReadAs) -> dict[Reading, Chance]:
    """Everything that a throw of the pool can be read as."""
    dice = dice_in(pool)
    if len(dice) > limits.DICE_IN_A_THROW:
        raise DiceError(f"a throw has more than the limit of {limits.DICE_IN_A_THROW} dice")
    if read is ReadAs.TOTAL:
        return dict(_totals(pool).items())
    _check_size(prod(len(die.faces) for die in dice))
    found: dict[Reading, Chance] = {}
    for throw in product(*(zip(die.faces, die.weights, strict=True) for die in dice)):
        faces, weights = zip(*throw, strict=True)
        _add(found, reading(pool, read, faces), prod(weights), faces)
    return found


def _total(pool: Pool, faces: Iterator[Face]) -> Face:
    if isinstance(pool, Combined):
        return _combine(pool.operator, _total(pool.left, faces), _total(pool.right, faces))
    return next(faces) if isinstance(pool, Die) else pool


def _totals(pool: Pool) -> dict[Reading, Chance]:
    if isinstance(pool, int):
        return {pool: Chance(1, ())}
    if isinstance(pool, Die):
        return {f: Chance(w, (f,)) for f, w in zip(pool.faces, pool.weights, strict=True)}
    left, right = readings(pool.left, ReadAs.TOTAL), readings(pool.right, ReadAs.TOTAL)
    _check_size(_pairs(pool))
    weights: dict[int, int] = {}
    faces: dict[int, Faces] = {}
    combine: Callable[[Any, Any], int] = ARITHMETIC[pool.operator]
    if 0 in right:
        _combine(pool.operator, 1, 0)  # which refuses to divide by it
    for a, (weight, beginning) in left.items():
        for b, (other, ending) in right.items():
            if (total := combine(a, b)) in weights:
                weights[total] += weight * other
            else:
                weights[total], faces[total] = weight * other, beginning + ending
    return {total: Chance(weight, faces[total]) for total, weight in weights.items()}


def _pairs(pool: Pool) -> int:
    """The work of listing its totals, which are found by joining two pools at a time."""
    if not isinstance(pool, Combined):
        return 0
    sides = (pool.left, pool.right)
    return sum(map(_pairs, sides)) + prod(len(readings(side, ReadAs.TOTAL)) for side in sides)


def _combine(symbol: str, left: Reading, right: Reading) -> int:
    assert isinstance(left, int) and isinstance(right, int), "the checker keeps words out of sums"
    if right == 0 and symbol in ("/", "mod"):
        raise DiceError("this can divide by zero", "division-by-zero")
    return ARITHMETIC[symbol](left, right)


def _add(found: dict[Reading, Chance], value: Reading, weight: int, faces: Faces) -> None:
    before = found.get(value)
    found[value] = Chance(before.weight + weight, before.faces) if before else Chance(weight, faces)


def _check_size(count: int) -> None:
    if count > limits.READINGS:
        raise DiceError(f"these dice fall in more than the limit of {limits.READINGS:,} ways")
