"""What a step leaves in its log.

Most of a graph's steps are never told to anybody, so `narration` makes events of these only when
they are asked for.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from dicerules.engine.events import Event
from dicerules.language.dice import Faces, Pool
from dicerules.program import ops


class Landed(NamedTuple):
    chart: ops.Chart
    pools: tuple[Pool, ...]
    faces: Faces
    path: int
    readings: tuple[int, ...] = ()  # of each part, as a number


class CounterSet(NamedTuple):
    counter: str
    value: int
    player: int


class Judged(NamedTuple):
    """A turn is over: the state as the scorebook takes it, and the bases afterwards."""

    cells: tuple[int, ...]
    eventful: bool
    bases: Sequence[int]


class Closed(NamedTuple):
    """A half-inning is over: the state before the scoreboard moves on, and then if it is final."""

    cells: Sequence[int]
    final: Sequence[int] | None = None


Note: TypeAlias = ops.Claim | ops.Mark | Landed | CounterSet | Judged | Closed | Event
