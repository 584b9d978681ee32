"""Carries chances across one group of boards, from the stops that they enter at to those beyond."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicerules.manager.kernels import Ints, Kernel
from dicerules.manager.plan import BoardGroup, Stage
from dicerules.manager.settling import Picks
from dicerules.odds.distributions import Array

_NEGLIGIBLE = 1e-16
_MOST_SWEEPS = 4_000
_WORTH_A_LOOK = 2_000  # the size of a block that it pays to pass over if nothing comes to it
_OVERHEAD = 40  # of going step by step, as so many more columns
_LARGEST_SHORTCUT = 100_000  # entries times stops


class Shortcut(NamedTuple):
    """What comes of entering at each of a few stops, under one set of picks."""

    come: Array  # by the kernel's stop, and by entry
    exits: Ints  # an arc for each place that is left for
    left: Array  # by exit and entry


def spread(
    stage: Stage, group: BoardGroup, chances: Array, picks: Picks, reached: NDArray[np.bool_]
) -> Array:
    """Gives how often each stop is come to, by the kernel's stop, board and other.

    It marks the rows that may now have a chance as `reached`.
    """
    kernel, flat = group.kernel, chances.reshape(-1, *chances.shape[2:])
    stops, arcs = stage.cells(group)
    totals = flat[stops, :, 0]
    entries = np.flatnonzero(totals.any(axis=(1, 2)))
    # Most boards are played just as many others are, and then one product does for all the blocks.
    way = (kernel, (*entries.tolist(),), (*picks[:, 0, 0].tolist(),))
    simple = len(entries) * len(stops) <= _LARGEST_SHORTCUT and (picks == picks[:, :1, :1]).all()
    if not simple or next(_times_met(*way)) < 2 * len(entries) // (_OVERHEAD + flat[0].size):
        reached[group.after] |= bool(len(entries))
        return _step_by_step(kernel, flat, stops, arcs, picks)[..., 0]
    come, exits, left = _shortcut(*way)
    entering = totals[entries].reshape(len(entries), totals[0].size)
    taken = np.flatnonzero(left @ entering.sum(axis=1) > _NEGLIGIBLE)
    if len(taken):
        reached[group.after[kernel.runs[exits[taken]]]] = True
        flat[arcs[exits[taken]]] += np.tensordot(left[taken], flat[stops[entries]], 1)
    return (come @ entering).reshape(totals.shape)


@lru_cache(maxsize=1_024)
def _times_met(*_: object) -> Iterator[int]:
    """A shortcut is found once the steps that it would have saved have cost as much."""
    return count()


@lru_cache(maxsize=192)
def _shortcut(kernel: Kernel, entries: tuple[int, ...], picks: tuple[float, ...]) -> Shortcut:
    (places, exits), size = kernel.numbering, len(kernel.stops)
    flat = np.zeros((size + len(exits), 1, len(entries)))
    flat[entries, 0, range(len(entries))] = 1
    stops, picked = np.arange(size)[:, None], np.array(picks)[:, None, None]
    come = _step_by_step(kernel, flat, stops, places[:, None], picked)
    return Shortcut(come[:, 0, 0], exits, flat[size:, 0].copy())


def _step_by_step(kernel: Kernel, flat: Array, stops: Ints, arcs: Ints, picks: Picks) -> Array:
    """All that comes to each stop."""
    shape, rows = (*stops.shape, *flat.shape[1:]), flat.reshape(len(flat), -1)
    taken = kernel.taken(picks)[..., None]
    come, sweep = np.zeros(shape), np.empty(shape)
    for _ in range(_MOST_SWEEPS):
        for here, ahead, matrix, tolls, chooser, mixing in kernel.blocks:
            sweep[here] = going = flat.take(stops[here], axis=0)
            if matrix.size > _WORTH_A_LOOK and not going.any():
                continue
            if kernel.cyclic:
                flat[stops[here]] = 0
            if chooser is not None or mixing:
                going = going * taken[: len(tolls), here]
            moved, targets = matrix.T.dot(going.reshape(len(matrix), -1)), arcs[ahead].ravel()
            rows[targets] = rows.take(targets, axis=0) + moved.reshape(len(targets), rows.shape[1])
        come += sweep
        if not kernel.cyclic or flat[stops].sum() <= _NEGLIGIBLE * come.sum():
            return come
    raise kernel.goes_round()
