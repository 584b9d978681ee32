"""A few of the ways in which a vast throw can fall, picked so as to reach each of its rows."""

from __future__ import annotations

from collections.abc import Collection
from itertools import product
from math import prod

from dicerules.engine.questions import Throw
from dicerules.language.chances import WayToFall
from dicerules.language.dice import Reading, readings
from dicerules.program import ops

_MOST_WAYS = 400


def readings_of(throw: Throw) -> list[Collection[Reading]]:
    """All that each part can come to."""
    parts = zip(throw.pools, throw.table.parts, strict=True)
    return [readings(pool, part.read) for pool, part in parts]


def some_ways(throw: Throw, chart: ops.Chart, given: Collection[int]) -> list[WayToFall]:
    """Those at the ends of its rows. `given` has the bounds that depend on the game.
    The weights mean nothing."""
    marks = {*given}
    for level in ops.levels(chart.rows):
        marks.update(high for _, high, _ in level.named)
        marks.update(bound.value for bound, _ in level.bounded if isinstance(bound, ops.Number))
    each = []
    for pool, part in zip(throw.pools, throw.table.parts, strict=True):
        ways = readings(pool, part.read)
        picked = sorted({min(ways), max(ways), *(mark for mark in marks if mark in ways)})
        each.append([(reading, ways[reading].faces) for reading in picked])
    while prod(map(len, each)) > _MOST_WAYS:
        del max(each, key=len)[1::2]
    return [
        WayToFall(tuple(shown for shown, _ in way), sum((faces for _, faces in way), ()), 1, 1)
        for way in product(*each)
    ]
