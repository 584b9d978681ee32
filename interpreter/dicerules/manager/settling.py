"""Fills in the values of a half-inning's stops from those that they lead to.

A value is a complex number: the worth, and then the chance of leaving the plan. NumPy orders
complex numbers by their real parts, so the second follows the best pick at no cost of its own.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from math import prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dicerules.manager.kernels import Ints, MoveMatrix
from dicerules.manager.mixing import best_shares, weights
from dicerules.manager.plan import OFF_THE_PLAN, BoardGroup, Stage
from dicerules.odds.distributions import Array

Values: TypeAlias = NDArray[np.complex128]
# Which move is made at each stop, and the share of each secret plan. Zeros are the file's default.
Picks: TypeAlias = NDArray[Any]

_MOST_SWEEPS, _SETTLED = 2_000, 1e-14


def blank(stage: Stage) -> Values:
    return np.zeros((len(stage.boards) + OFF_THE_PLAN, stage.size, len(stage.others)), complex)


def no_picks(stage: Stage, group: BoardGroup) -> Picks:
    kernel = group.kernel
    shape = (len(kernel.rows), len(group.rows), len(stage.others))
    return np.zeros(shape, float if kernel.exchanges else np.min_scalar_type(kernel.widest))


class _Settling:
    """One group of boards."""

    def __init__(self, stage: Stage, group: BoardGroup, values: Values) -> None:
        self.kernel, self.flat = group.kernel, values.reshape(-1, values.shape[-1])
        self.stops, self.arcs = stage.cells(group)
        self.picks = no_picks(stage, group)

    def moves(self, block: MoveMatrix) -> Values:
        """By move, stop, board and other."""
        shape = self.picks.shape[1:]
        then = self.flat.take(self.arcs[block.arcs], axis=0).view(float)
        moves: Values = block.chances.dot(then.reshape(-1, 2 * shape[0] * shape[1])).view(complex)
        return moves.reshape(*block.tolls.shape, *shape)

    def settle(self, block: MoveMatrix, taken: Array | None = None) -> None:
        here, _, _, tolls, chooser, mixing = block
        if mixing and taken is None:
            _mix([(self, block)])
            return
        moves = self.moves(block)
        if chooser is None and not mixing:
            self.flat[self.stops[here]] = moves[0]
        elif taken is not None:
            self.flat[self.stops[here]] = np.add.reduce(moves * taken[: len(tolls), here])
        else:
            moves += tolls[..., None, None]
            self.picks[here] = moves.argmax(0) if chooser else moves.argmin(0)
            self.flat[self.stops[here]] = (np.maximum if chooser else np.minimum).reduce(moves)

    def sweep(self, given: Picks | None) -> None:
        taken = None if given is None else self.kernel.taken(given)
        for block in reversed(self.kernel.blocks):
            self.settle(block, taken)


def settle(stage: Stage, group: BoardGroup, values: Values, given: Picks | None = None) -> Picks:
    """One group, by the best picks or by `given` ones."""
    work = _Settling(stage, group, values)
    if not work.kernel.cyclic:
        work.sweep(given)
        return work.picks
    # Improving on the default, rather than on a guess, keeps a circle from looking good in itself.
    for fixed in (work.picks, None) if given is None else (given,):
        for _ in range(_MOST_SWEEPS):
            before = work.flat[work.stops].real
            work.sweep(fixed)
            if np.abs(work.flat[work.stops].real - before).max() < _SETTLED * max(1, before.max()):
                break
        else:
            raise work.kernel.goes_round()
    return work.picks


def settle_stage(stage: Stage, values: Values) -> list[Picks]:
    """By the best picks, which it gives for each group.

    Hundreds of matrix games take little longer to solve than one. So they go in waves across all
    the boards: each is in the first wave that comes after all that it leads to.
    """
    kernels = {group.kernel for group in stage.groups}
    if any(kernel.cyclic for kernel in kernels) or not any(kernel.mixings for kernel in kernels):
        return [settle(stage, group, values) for group in reversed(stage.groups)][::-1]
    groups = [_Settling(stage, group, values) for group in stage.groups]
    wave_of = np.zeros(values.shape[0] * values.shape[1], np.intp)
    waves = defaultdict[int, defaultdict[object, list[tuple[_Settling, MoveMatrix]]]](
        lambda: defaultdict(list)
    )
    for work in reversed(groups):
        for block in reversed(work.kernel.blocks):
            wave = int(wave_of[work.arcs[block.arcs]].max(initial=0)) + bool(block.mixing)
            wave_of[work.stops[block.stops]] = wave
            choosers = block.mixing and tuple(
                size > 1 for size in block.mixing[0].leaving.shape[:2]
            )
            waves[wave][choosers].append((work, block))
    for wave in sorted(waves):
        in_the_open = waves[wave].pop(None, [])
        for alike in waves[wave].values():
            _mix(alike)
        for work, block in in_the_open:
            work.settle(block)
    return [work.picks for work in groups]


def _mix(blocks: Sequence[tuple[_Settling, MoveMatrix]]) -> None:
    """Blocks of exchanges in which the same sides choose, and that do not lead to one another.

    Where a side has fewer plans than in the rest, its last is repeated.
    """
    parts = [(work, block, *block.mixing) for work, block in blocks if block.mixing]
    height, width = (max(part[2].leaving.shape[axis] for part in parts) for axis in (0, 1))
    each_moves, each_leaving = [], []
    for work, block, mixing, some in parts:
        padded = _padded(mixing.leaving.shape[:2], height, width)
        each_moves.append(work.moves(block).take(padded, axis=0).reshape(height, width, -1))
        leaves = mixing.leaving.reshape(len(block.tolls), -1)[:, some].take(padded, axis=0)
        each_leaving.append(leaves.repeat(work.picks[0].size, axis=1).reshape(height, width, -1))
    moves, leaving = np.concatenate(each_moves, axis=2), np.concatenate(each_leaving, axis=2)
    away, home = best_shares(moves.real, leaving)
    values = np.add.reduce(moves.reshape(height * width, -1) * weights(away, home, leaving))
    first = 0
    for work, block, mixing, some in parts:
        shape = (some.stop - some.start, *work.picks.shape[1:])
        games = slice(first, first := first + prod(shape))
        work.flat[work.stops[block.stops]] = values[games].reshape(shape)
        for side, shares in enumerate((away, home)):
            if len(picks := mixing.part(work.picks, side)):
                folded = np.add.reduceat(shares[:, games], np.arange(len(picks)))
                picks[:, some] = folded.reshape(-1, *shape)


@cache
def _padded(shape: tuple[int, ...], height: int, width: int) -> Ints:
    """The move for each cell of a matrix that may be larger than the stop's own."""
    moves = np.arange(prod(shape)).reshape(shape)
    return np.pad(moves, [(0, height - shape[0]), (0, width - shape[1])], "edge").ravel()
