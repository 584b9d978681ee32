"""All the moves that are made on one scoreboard, as a row of small dense matrices.

A set of stops is a whole number with a bit for each, since sets are joined for every scoreboard.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from dicerules.graph.size import TooLarge
from dicerules.manager.mixing import TOLL, Mixing
from dicerules.manager.moves import ManagerMove, ManagerMoves, Views, plans_in
from dicerules.numbered import Numbered
from dicerules.odds.distributions import Array

Ints: TypeAlias = NDArray[np.intp]
Item = TypeVar("Item")

_BARRED = 10.0
_SPARE_CELLS, _CELLS_AN_ARC = 2_000, 4  # how empty a block's matrix may be


class MoveMatrix(NamedTuple):
    """Stops that do not lead to one another. A matrix row is for one move of one stop."""

    stops: slice  # of the kernel's
    arcs: slice  # likewise
    chances: Array  # by move and stop, and by arc
    tolls: Array  # by move and stop, signed so that the home side likes more
    chooser: int | None
    mixing: tuple[Mixing, slice] | None  # if the sides choose in secret, with its stops in that


class Kernel:
    """Blocks are in the order of play. Unless the kernel is `cyclic`, none leads to an earlier one.

    A move that may come straight back, as a foul does, is laid out as if made until it does not.
    """

    def __init__(self, side: ManagerMoves, moves: Mapping[int, tuple[ManagerMove, ...]]) -> None:
        self.moves, self._turn = moves, side.graph.rules.turn.at
        self.ends = [stop for stop, ways in moves.items() if not ways]
        self.blocks: list[MoveMatrix] = []
        self.reach = defaultdict[int, int](int)  # the stops that each number of runs can lead to
        self._stops: list[int] = []
        self._arcs: list[tuple[int, int]] = []
        depths, self.cyclic = _depths(moves)
        self.exchanges = [stop for stop, ways in moves.items() if ways[1:] and ways[0].plans]
        shapes = {stop: (*map(len, plans_in(moves[stop])),) for stop in self.exchanges}
        # Picks have a row for each stop, and then for each side's plans in the exchanges.
        self._shares: list[Hashable] = []
        self._first_share = len(moves) - len(self.ends)
        levels = defaultdict[tuple[int, int, tuple[int, ...]], list[int]](list)
        for stop, depth in depths.items():
            chooser = side.chooser(stop) if len(moves[stop]) > 1 else None
            if moves[stop]:
                levels[-depth, -1 if chooser is None else chooser, shapes.get(stop, ())] += [stop]
        blocks = [(key, some) for key in sorted(levels) for some in self._alike(levels[key])]
        mixings = {
            shape: self._mixing([stop for key, some in blocks if key[2] == shape for stop in some])
            for shape in sorted({*shapes.values()})
        }
        for (_, chooser, shape), some in blocks:
            self._lay_out(some, None if chooser < 0 else chooser, mixings.get(shape))
        self.stops: Ints = np.array(self._stops, np.intp)
        self.runs, self.targets = np.array(self._arcs, np.intp).reshape(-1, 2).T
        self.places = {stop: place for place, stop in enumerate(self._stops)}
        self.rows = {key: row for row, key in enumerate((*self._stops, *self._shares))}
        self.mixings = {one: [self.places[s] for s in one.stops] for one in mixings.values()}
        self.most_runs = max(self.reach, default=0)
        self.widest = max(map(len, moves.values()))
        self.cells = sum(block.chances.size for block in self.blocks)

    @cached_property
    def numbering(self) -> tuple[Ints, Ints]:
        """Where each arc leads, among the kernel's own stops and then the places beyond them, and
        an arc that leads to each of those."""
        places = Numbered(*((0, stop) for stop in self._stops))
        numbers = np.array([*map(places.number, self._arcs)], np.intp)
        known, firsts = np.unique(numbers, return_index=True)
        return numbers, firsts[known >= len(self._stops)]

    def taken(self, picks: NDArray[Any]) -> Array:
        """The share of each move under these picks: by move, and then by stop, board and other."""
        moves = np.arange(self.widest)[:, None, None, None]
        taken: Array = (picks[: len(self.stops)] == moves).astype(float)
        for mixing, places in self.mixings.items():
            made = mixing.weights(picks)
            taken[: len(made), places] = made
        return taken

    def goes_round(self) -> TooLarge:
        return TooLarge(self._turn, "play can go round and round for too long without a run")

    def _alike(self, stops: list[int]) -> Iterator[list[int]]:
        """Sets of stops that lead to much the same places."""
        leads = {stop: {arc for move in self.moves[stop] for arc in move.arcs} for stop in stops}
        some, arcs, filled = list[int](), set[tuple[int, int]](), 0
        for stop in sorted(stops, key=lambda stop: min(leads[stop])):
            cells = (len(some) + 1) * len(arcs | leads[stop])
            if cells > _SPARE_CELLS + min(_CELLS_AN_ARC * filled, filled + _SPARE_CELLS) and some:
                yield some
                some, arcs, filled = [], set(), 0
            some.append(stop)
            arcs |= leads[stop]
            filled += len(leads[stop])
        if some:
            yield some

    def _lay_out(self, stops: Sequence[int], chooser: int | None, mixing: Mixing | None) -> None:
        columns: dict[tuple[int, int], int] = {}
        tolls = np.full((max(len(self.moves[stop]) for stop in stops), len(stops)), _BARRED)
        cells = []
        for place, stop in enumerate(stops):
            for pick, move in enumerate(self.moves[stop]):
                if not (times := repeats(stop, move)):
                    continue
                tolls[pick, place], row = TOLL * bool(pick), pick * len(stops) + place
                cells += [
                    (row, columns.setdefault(arc, len(columns)), chance * times)
                    for arc, chance in move.arcs.items()
                    if arc != (0, stop)
                ]
        chances = np.zeros((tolls.size, len(columns)))
        if cells:
            *where, amounts = zip(*cells, strict=True)
            chances[tuple(where)] = amounts
        for runs, target in columns:
            self.reach[runs] |= 1 << target
        spans = (_appended(self._stops, stops), _appended(self._arcs, [*columns]))
        first = mixing.stops.index(stops[0]) if mixing else 0
        part = (mixing, slice(first, first + len(stops))) if mixing else None
        self.blocks.append(
            MoveMatrix(*spans, chances, tolls * (-1 if chooser else 1), chooser, part)
        )

    def _mixing(self, stops: Sequence[int]) -> Mixing:
        plans = [plans_in(self.moves[stop]) for stop in stops]
        rows = []
        for side in (0, 1):
            each = zip(*(both[side][1:] for both in plans), strict=True)
            keys = [(s, side, plan) for some in each for s, plan in zip(stops, some, strict=True)]
            first = self._first_share + len(self._shares)
            rows.append(slice(first, first + len(keys)))
            self._shares += keys
        leaving = np.array([[move.leaving(stop) for move in self.moves[stop]] for stop in stops])
        return Mixing(stops, leaving.T.reshape(len(plans[0][1]), -1, len(stops)), tuple(rows))


def repeats(stop: int, move: ManagerMove) -> float:
    """How often a move is made before it leads elsewhere, or 0 if it never does."""
    return 1 / leaving if (leaving := move.leaving(stop)) else 0.0


class Kernels:
    """One side's. Scoreboards on which the same moves are made share a kernel."""

    def __init__(self, moves: ManagerMoves) -> None:
        self.moves = moves
        self.get = cache(self._get)
        self._known: dict[frozenset[tuple[int, tuple[ManagerMove, ...]]], Kernel] = {}

    def _get(self, views: Views, entries: int) -> Kernel:
        """For all that the set `entries` leads to without a run."""
        found: dict[int, tuple[ManagerMove, ...]] = {}
        waiting = [stop for stop in range(entries.bit_length()) if entries >> stop & 1]
        while waiting:
            if (stop := waiting.pop()) not in found:
                found[stop] = ways = self.moves.of(stop, views)
                waiting += _without_a_run(ways)
        if (key := frozenset(found.items())) not in self._known:
            self._known[key] = Kernel(self.moves, found)
        return self._known[key]


def _without_a_run(ways: Sequence[ManagerMove]) -> set[int]:
    return {target for move in ways for runs, target in move.arcs if not runs}


def _depths(moves: Mapping[int, Sequence[ManagerMove]]) -> tuple[dict[int, int], bool]:
    """The most moves that can follow each stop without a run, and whether any go in a circle."""
    following = {stop: _without_a_run(ways) - {stop} for stop, ways in moves.items()}
    depths, begun, cyclic = dict[int, int](), set[int](), False
    waiting = sorted(moves, reverse=True)
    while waiting:
        if (stop := waiting[-1]) not in begun:
            begun.add(stop)
            waiting += following[stop] - begun
        elif waiting.pop() not in depths:
            cyclic |= not following[stop] <= depths.keys()
            depths[stop] = 1 + max((depths.get(one, 0) for one in following[stop]), default=0)
    return depths, cyclic


def _appended(whole: list[Item], more: Sequence[Item]) -> slice:
    whole += more
    return slice(len(whole) - len(more), len(whole))
