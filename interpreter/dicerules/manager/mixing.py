"""The best mixes at stops where the sides choose in secret.

Such a stop has a move for each pair of the sides' plans, and is a matrix game. The home side's
plans are its rows. Each side's first plan is the file's default.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dicerules.manager.matrix_games import expected, repeated_equilibrium
from dicerules.odds.distributions import Array

# What it costs a manager to leave the file's default. So he keeps to the default where nothing is
# gained, and never goes round in a circle of options that change nothing.
TOLL = 1e-11
_NEVER = 1e-9  # a chance


@dataclass(frozen=True, eq=False)
class Mixing:
    """All of a kernel's stops that have these numbers of plans.

    Their picks have a row for each plan but the default, and each stop, which holds its share.
    """

    stops: Sequence[int]
    leaving: Array  # the chance that a move leads elsewhere: by home's plan, away's plan and stop
    rows: tuple[slice, ...]  # of the picks, for away and home

    def part(self, picks: NDArray[Any], side: int) -> Array:
        """A view of one side's picks: by plan but the default, stop, board and other."""
        return picks[self.rows[side]].reshape(-1, len(self.stops), *picks.shape[1:])

    def shares(self, picks: NDArray[Any], side: int) -> Array:
        """With the default's."""
        return _with_default(self.part(picks, side))

    def weights(self, picks: NDArray[Any]) -> Array:
        return weights(self.part(picks, 0), self.part(picks, 1), self.leaving[..., None, None])


def weights(away: Array, home: Array, leaving: Array) -> Array:
    """The chance that each move is the one that leads elsewhere, under these shares of plans."""
    made = _with_default(home)[:, None] * _with_default(away) * leaving
    made = made.reshape(-1, *made.shape[2:])
    made[0] += made.sum(axis=0) < _NEVER
    found: Array = made / made.sum(axis=0)
    return found


def best_shares(worths: Array, leaving: Array) -> tuple[Array, Array]:
    """Away's and home's, by plan but the default, and by game.

    The arguments are by home's plan, away's plan and game. A move's worth is what it has if it is
    made until it leads elsewhere.
    """
    height, width, _ = leaving.shape
    leaving, payoffs = leaving.transpose(2, 0, 1), (worths * leaving).transpose(2, 0, 1)
    rows, columns = slice(int(height > 1), None), slice(int(width > 1), None)
    paid, left = payoffs[:, rows, columns], leaving[:, rows, columns]
    home, away = repeated_equilibrium(paid, 1 - left)
    moving = expected(home, left, away)
    value = expected(home, paid, away) / np.maximum(moving, _NEVER)
    gains = payoffs - leaving * value[:, None, None]
    away = away.T * ((gains[:, rows, 0].max(axis=1) > TOLL) & (moving > _NEVER))
    home = home.T * ((gains[:, 0, columns].min(axis=1) < -TOLL) & (moving > _NEVER))
    return away[: width - 1], home[: height - 1]


def _with_default(shares: Array) -> Array:
    left = 1 - shares.sum(axis=0, keepdims=True)
    return np.concatenate([np.where(left > _NEVER, left, 0), shares])
