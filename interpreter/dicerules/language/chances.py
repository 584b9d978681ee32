"""The ways in which a table's dice can fall. A row's chance is that of the ways that lead to it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from dicerules import limits
from dicerules.language.dice import DiceError, Faces, Pool, ReadAs, Reading, readings


class WayToFall(NamedTuple):
    """All the throws that are read alike: `weight` of them, `out_of` all that there are."""

    readings: tuple[Reading, ...]  # one for each part of the throw
    faces: Faces  # of one such throw
    weight: int
    out_of: int


def ways_to_fall(parts: Iterable[tuple[Pool, ReadAs]]) -> list[WayToFall]:
    """Raises `DiceError` if there are too many to list."""
    each = [readings(pool, read) for pool, read in parts]
    if prod(map(len, each)) > limits.READINGS:
        raise DiceError(f"these dice fall in more than the limit of {limits.READINGS:,} ways")
    out_of = prod(sum(one.weight for one in part.values()) for part in each)
    return [
        WayToFall(
            tuple(shown for shown, _ in way),
            tuple(face for _, one in way for face in one.faces),
            prod(one.weight for _, one in way),
            out_of,
        )
        for way in product(*(part.items() for part in each))
    ]


def chance_of(ways: Sequence[WayToFall]) -> Fraction:
    """That a throw falls in any of these ways."""
    return Fraction(sum(way.weight for way in ways), ways[0].out_of) if ways else Fraction()
