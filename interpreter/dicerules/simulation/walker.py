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

MOST_WALKERS = 2**16

# A table is an array with a row for each `Column`.
_PLACES = sized().places(Column)
CUT, JUMPS, VISITS, WIDTH = (
    _PLACES.cut,
    span(_PLACES.jumps),
    span(_PLACES.visits),
    span(_PLACES).stop,
)


@cache
def _compiled(columns: int) -> NativeModule:
    return NativeModule(Unit(sized(walkers=MOST_WALKERS, columns=columns), {}, native=True), [walk])


class TableWalker:
    def __init__(self, seed: int) -> None:
        self._seed = seed
        self.columns = self._room = np.zeros((0, WIDTH), np.int64)

    def hold(self, columns: Ints) -> None:
        """The table, when it has grown. The visits so far are kept."""
        known = self.columns
        if len(columns) > len(self._room):
            self._machine = Machine(_compiled(1 << max(len(columns).bit_length() + 1, 18)))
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
