"""Guesses a chart's figures from those of the charts that have been measured.

It is a Gaussian process: a plane through the measurements, bent to pass near each. Its input is
the change in each result's share of its chart. Figures are squashed first, since runs grow much
faster than hits do.
"""

from __future__ import annotations

import numpy as np

from dicerules.odds.distributions import Array

_BEND = 0.05  # how much of the difference between two far charts is not in the plane
_REACH = 0.5  # the change in shares over which a bend is felt


class Model:
    """`scales` are the figures' usual sizes, and `noise` is their error as a share of that."""

    def __init__(self, shifts: Array, figures: Array, scales: Array, noise: float) -> None:
        self._shifts, self._scales = shifts, scales
        squashed = self.squashed(figures)
        self._mean = squashed.mean(axis=0)
        self._spread = self._kernel(shifts) + np.eye(len(shifts)) * (1e-9 + (noise / 4) ** 2)
        self._weights = np.linalg.solve(self._spread, squashed - self._mean)
        self._size = ((squashed - self._mean) * self._weights).mean(axis=0).max()

    def squashed(self, figures: Array) -> Array:
        return np.log1p(figures / self._scales)

    def figures(self, squashed: Array) -> Array:
        figures: Array = np.expm1(squashed.clip(0, 50)) * self._scales
        return figures

    def guess(self, shifts: Array) -> Array:
        """The squashed figures for each row of `shifts`."""
        guessed: Array = self._kernel(shifts) @ self._weights + self._mean
        return guessed

    def doubts(self, shifts: Array) -> Array:
        """How far out each guess may be, as a share of a figure's usual size."""
        kernel = self._kernel(shifts)
        explained = (kernel * np.linalg.solve(self._spread, kernel.T).T).sum(axis=1)
        unknown = 1 + (shifts**2).sum(axis=1) + _BEND - explained
        doubts: Array = 2 * np.sqrt(np.maximum(unknown * self._size, 0))
        return doubts

    def slopes(self, shift: Array) -> Array:
        """Of the squashed figures at one chart, by share and figure."""
        steps = np.eye(len(shift)) * 1e-3
        return (self.guess(shift + steps) - self.guess(shift - steps)) / 2e-3

    def _kernel(self, shifts: Array) -> Array:
        inner = shifts @ self._shifts.T
        squares = (shifts**2).sum(axis=1)[:, None] + (self._shifts**2).sum(axis=1) - 2 * inner
        far = np.sqrt(5 * np.maximum(squares, 0)) / _REACH
        kernel: Array = 1 + inner + _BEND * (1 + far + far**2 / 3) * np.exp(-far)
        return kernel
