"""Solves games in which two players pick at once, many games at a time.

One picks a row and wants the payoff high. The other picks a column and wants it low. Most such
games have a saddle point, where each has one best pick. The rest are small linear programs.
"""

from __future__ import annotations

import itertools

import numpy as np

from dicerules.odds.distributions import Array

_ZERO = 1e-12  # in a game whose payoffs span 1
_MOST_STEPS, _SETTLED = 60, 1e-15
_NEVER = 1e-9  # a chance


def equilibrium(payoffs: Array) -> tuple[Array, Array]:
    """By game, row and column. It gives the share of each row and of each column, by game."""
    floors, ceilings = payoffs.min(axis=2), payoffs.max(axis=1)
    rows = np.eye(payoffs.shape[1])[floors.argmax(axis=1)]
    columns = np.eye(payoffs.shape[2])[ceilings.argmin(axis=1)]
    if (mixed := floors.max(axis=1) < ceilings.min(axis=1)).any():
        rows[mixed], columns[mixed] = _by_simplex(payoffs[mixed])
    return rows, columns


def expected(rows: Array, payoffs: Array, columns: Array) -> Array:
    found: Array = (rows[:, None] @ payoffs @ columns[..., None])[:, 0, 0]
    return found


def repeated_equilibrium(payoffs: Array, again: Array) -> tuple[Array, Array]:
    """With the chance `again` of each cell, the game is played anew and pays what that does.

    The value is found by Newton's method, within bounds that are halved if a step leaves them.
    """
    if not again.any():
        return equilibrium(payoffs)
    leaving = 1 - again
    alone = np.where(leaving > _NEVER, payoffs / np.maximum(leaving, _NEVER), np.nan)
    low, high = np.nanmin(alone, axis=(1, 2)), np.nanmax(alone, axis=(1, 2))
    value = (low + high) / 2
    for _ in range(_MOST_STEPS):
        rows, columns = equilibrium(payoffs + again * value[:, None, None])
        paid, left = expected(rows, payoffs, columns), expected(rows, leaving, columns)
        excess = paid - left * value
        if (settled := np.abs(excess) < _SETTLED).all():
            break
        low, high = np.where(excess > 0, value, low), np.where(excess < 0, value, high)
        step = paid / np.maximum(left, _NEVER)
        step = np.where((low <= step) & (step <= high), step, (low + high) / 2)
        value = np.where(settled, value, step)
    return rows, columns


def _by_simplex(payoffs: Array) -> tuple[Array, Array]:
    """With payoffs from 1 to 2, the columns' weights are made as large as can be while no row pays
    more than 1. The rows' weights are the dual's.

    The steepest column comes in first. If that is slow, Bland's rule takes over, and cannot circle.
    """
    count, height, width = payoffs.shape
    low, high = payoffs.min(axis=(1, 2), keepdims=True), payoffs.max(axis=(1, 2), keepdims=True)
    tableau = np.zeros((count, height + 1, width + height + 1))
    tableau[:, :height, :width] = (payoffs - low) / (high - low) + 1
    tableau[:, :height, width:-1], tableau[:, :height, -1] = np.eye(height), 1
    tableau[:, height, :width] = -1
    basis = np.arange(width, width + height) + np.zeros((count, 1), np.intp)
    games, costs, totals = np.arange(count), tableau[:, -1, :-1], tableau[:, :-1, -1]
    for step in itertools.count():
        is_slow = step > height + width
        entering = (costs < -_ZERO).argmax(axis=1) if is_slow else costs.argmin(axis=1)
        column = tableau[games, :, entering]
        if not np.count_nonzero(unsolved := column[:, -1] < -_ZERO):
            break
        room = np.where(column[:, :-1] > _ZERO, totals / np.maximum(column[:, :-1], _ZERO), np.inf)
        if is_slow:
            room = np.where(room <= room.min(axis=1, keepdims=True) + _ZERO, basis, np.inf)
        pivots = games, room.argmin(axis=1)
        row = tableau[pivots] * (unsolved / np.maximum(column[pivots], _ZERO))[:, None]
        column[pivots] -= 1  # so that the pivot's own row becomes that one
        tableau -= column[:, :, None] * row[:, None]
        basis[pivots] = np.where(unsolved, entering, basis[pivots])
    weights = np.zeros((count, width + height))
    weights[games[:, None], basis] = totals
    return _shares(tableau[:, -1, width:-1]), _shares(weights[:, :width])


def _shares(weights: Array) -> Array:
    weights = np.where(weights > _ZERO, weights, 0)
    shares: Array = weights / weights.sum(axis=1, keepdims=True)
    return shares
