"""The compiled walk, with a table in its memory."""

from __future__ import annotations

from functools import cache

import numpy as np

from dicerules import limits
from dicerules.compiler.native import Machine, NativeModule
from dicerules.compiler.records import sized, span
from dicerules.compiler.unit import Unit
from dicerules.simulation.arrays import Ints, array_of
from dicerules.simulation.walk import Column, Walks, walk

MOST_WALKERS = 2**18

# A table is an array with a row for each `Column`.
_PLACES = sized().places(Column)
CUT, JUMPS, VISITS, WIDTH = (
    _PLACES.cut,
    span(_PLACES.jumps),
    span(_PLACES.visits),
    span(_PLACES).stop,
)


@cache
def _compiled(walkers: int, columns: int) -> NativeModule:
    return NativeModule(Unit(sized(walkers=walkers, columns=columns), {}, native=True), [walk])


def _with_room(count: int) -> int:
    """Each size means compiling again, so there are few."""
    return max(1 << (count - 1).bit_length(), 2**12)


class TableWalker:
    def __init__(self, seed: int, walkers: int) -> None:
        self._seed, self._walkers = seed, walkers
        self.columns = self._room = np.zeros((0, WIDTH), np.int64)

    def hold(self, columns: Ints) -> None:
        """The table, when it has grown. The visits so far are kept."""
        known = self.columns
        if len(columns) > len(self._room):
            self._machine = Machine(_compiled(_with_room(self._walkers), _with_room(len(columns))))
            self._walks = walks = self._machine[Walks]
            walks.seed, walks.most_steps = self._seed, limits.ROLLS_IN_A_GAME
            self._numbers, self._words = array_of(walks.numbers), array_of(walks.words)
            self._room = array_of(walks.columns).reshape(-1, WIDTH)
            self._room[: len(known)] = known
        self.columns = self._room[: len(columns)]
        self.columns[len(known) :] = columns[len(known) :]

    def walk(self, numbers: Ints, words: Ints) -> None:
        """A word that is still negative afterwards has taken too many steps."""
        self._walks.count = count = len(words)
        self._numbers[:count], self._words[:count] = numbers, words
        if count:
            self._machine.run(walk)
        words[:] = self._words[:count]
