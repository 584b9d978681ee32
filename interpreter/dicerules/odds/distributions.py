"""Arrays of chances whose last axis counts runs."""

from __future__ import annotations

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]


def mean(chances: Array) -> float:
    return float(chances @ np.arange(len(chances)))


def padded(chances: Array, width: int) -> Array:
    wider = np.zeros((*chances.shape[:-1], width))
    wider[..., : chances.shape[-1]] = chances
    return wider


def trimmed(chances: Array, negligible: float) -> Array:
    """Without the high totals that have no chance to speak of."""
    totals = chances.reshape(-1, chances.shape[-1]).sum(axis=0)
    return chances[..., : np.flatnonzero(totals > negligible).max(initial=0) + 1]


def added(*distributions: Array) -> Array:
    width = max(map(len, distributions))
    total: Array = np.sum([padded(chances, width) for chances in distributions], axis=0)
    return total


def convolved(parts: Array) -> Array:
    """Adds up `parts[..., a, b]` by `a + b`, by skewing the rows."""
    *outer, rows, columns = parts.shape
    skewed = padded(parts, columns + rows).reshape(*outer, -1)[..., : rows * (columns + rows - 1)]
    total: Array = skewed.reshape(*outer, rows, -1).sum(axis=-2)
    return total


def followed_by(totals: Array, step: Array) -> Array:
    """`totals` are by start and runs, `step` by runs, start and end, and this by end and runs."""
    if step.shape[1:] == (1, 1):
        return np.convolve(totals[0], step.ravel())[None]
    return convolved(step.transpose(2, 0, 1) @ totals)
