"""The best mixes at stops where the sides choose in secret.

Such a stop has a move for each pair of the sides' plans, and is a matrix game. The home side's
plans are its rows. Each side's first plan is the file's default.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicerules.manager.matrix_games import expected, repeated_equilibrium
from dicerules.odds.distributions import Array

# What it costs a manager to leave the file's default. So he keeps to the default where nothing is
# gained, and never goes round in a circle of options that change nothing.
TOLL = 1e-11
_NEVER = 1e-9  # a chance


class Mixing(NamedTuple):
    """For stops that have as many plans as one another.

    Their picks have a row for each stop and each plan but the default, which holds its share.
    """

    leaving: Array  # the chance that a move leads elsewhere: by home's plan, away's plan and stop
    rows: tuple[slice, ...]  # of the picks, for away and home

    def shares(self, picks: NDArray[Any], side: int) -> Array:
        """By plan and stop, and then as the picks are."""
        own = picks[self.rows[side]].reshape(-1, self.leaving.shape[-1], *picks.shape[1:])
        left = 1 - own.sum(axis=0, keepdims=True)
        return np.concatenate([np.where(left > _NEVER, left, 0), own])

    def weights(self, picks: NDArray[Any]) -> Array:
        """The chance that each move is the one that leads elsewhere: by move, stop, board and
        other."""
        away, home = (self.shares(picks, side) for side in (0, 1))
        made = home[:, None] * away * self.leaving[..., None, None]
        made = made.reshape(-1, *made.shape[2:])
        made[0] += made.sum(axis=0) < _NEVER
        weights: Array = made / made.sum(axis=0)
        return weights

    def solve(self, worths: Array, picks: NDArray[Any]) -> None:
        """Fills in the picks. `worths` are of each move, if it is made until it leads elsewhere."""
        height, width, _ = self.leaving.shape
        leaving = self.leaving.reshape(height * width, -1, 1, 1) + np.zeros(worths.shape)
        leaving, payoffs = (
            one.reshape(height, width, -1).transpose(2, 0, 1) for one in (leaving, worths * leaving)
        )
        rows, columns = slice(int(height > 1), None), slice(int(width > 1), None)
        paid, left = payoffs[:, rows, columns], leaving[:, rows, columns]
        home, away = repeated_equilibrium(paid, 1 - left)
        moving = expected(home, left, away)
        value = expected(home, paid, away) / np.maximum(moving, _NEVER)
        gains = payoffs - leaving * value[:, None, None]
        defaults = (gains[:, rows, 0].max(axis=1), -gains[:, 0, columns].min(axis=1))
        for place, shares, lost in zip(self.rows, (away, home), defaults, strict=True):
            if len(picks[place]):
                kept = shares.T * ((lost > TOLL) & (moving > _NEVER))
                picks[place] = kept.reshape(picks[place].shape)
