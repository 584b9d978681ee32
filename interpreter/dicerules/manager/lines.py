"""Boils many cases down to a few lines, of which the first that fits is followed.

Each new line goes above the others, and is the one that wins back the most of what they still lose.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicerules.manager.kernels import Ints
from dicerules.odds.distributions import Array

_MOST_LINES, _MOST_TESTS = 5, 4
_WORTH_A_LINE, _WORTH_A_TEST = 1e-4, 0.04  # a chance of winning, and a share of a line's gain
# A line is first drawn as if its harm counted for less, or it would settle for a safe corner.
_BOLDNESS = ((1.0,), (0.3, 1.0), (0.05, 0.3, 1.0))


class Test(NamedTuple):
    fact: int
    low: int  # the codes of its values
    high: int


class CardLine(NamedTuple):
    action: int
    tests: tuple[Test, ...] = ()


class Cases(NamedTuple):
    """The last axis of each array is the case. Action 0 is always allowed."""

    facts: Ints  # a code from 1 for each fact's value, or 0 where it has none
    ordered: Sequence[bool]  # whether a range of a fact's codes means anything
    allowed: NDArray[np.bool_]  # by action
    losses: Array  # by action: what taking it here costs in an average game


def fitting(facts: Ints, tests: Sequence[Test]) -> NDArray[np.bool_]:
    fits = np.ones(facts.shape[1], bool)
    for fact, low, high in tests:
        fits &= (low <= facts[fact]) & (facts[fact] <= high)
    return fits


def actions(lines: Sequence[CardLine], facts: Ints, allowed: NDArray[np.bool_]) -> Ints:
    taken = np.zeros(facts.shape[1], np.intp)
    for action, tests in reversed(lines):
        taken[fitting(facts, tests) & allowed[action]] = action
    return taken


def boiled_down(cases: Cases) -> list[CardLine]:
    """A card that leans on action 0 sends its reader elsewhere, so it must be much the better."""
    sure = [action for action in range(1, len(cases.allowed)) if cases.allowed[action].all()]
    plain = min(sure, key=lambda action: cases.losses[action].sum(), default=0)
    lines, lost = _above(cases, plain)
    if plain and lost > _WORTH_A_LINE and cases.losses[0].sum() < cases.losses[plain].sum():
        leaning, still_lost = _above(cases, 0)
        return leaning if still_lost < lost / 2 else lines
    return lines


def _above(cases: Cases, last: int) -> tuple[list[CardLine], float]:
    lines = [CardLine(last)]
    while True:
        taken = actions(lines, cases.facts, cases.allowed)
        losses = np.take_along_axis(cases.losses, taken[None], 0)[0]
        gain, line = max(
            _best_line(cases, action, losses - cases.losses[action])
            for action in range(len(cases.allowed))[len(cases.allowed) > 1 :]
        )
        if gain < _WORTH_A_LINE or len(lines) > _MOST_LINES:
            return lines, float(losses.sum())
        lines.insert(0, line)


def _best_line(cases: Cases, action: int, gains: Array) -> tuple[float, CardLine]:
    allowed = cases.allowed[action]
    facts, gains = cases.facts[:, allowed], gains[allowed]
    best = (0.0, CardLine(action))
    for harms in _BOLDNESS if gains[gains > 0].sum() > _WORTH_A_LINE else ():
        tests: list[Test] = []
        for harm in harms:
            tests = _narrowed(facts, cases.ordered, np.where(gains > 0, gains, harm * gains), tests)
        gain = gains[fitting(facts, tests)].sum() * (1 - _WORTH_A_TEST) ** len(tests)
        best = max(best, (float(gain), CardLine(action, tuple(sorted(tests)))))
    return best


def _narrowed(facts: Ints, ordered: Sequence[bool], gains: Array, tests: list[Test]) -> list[Test]:
    """Adds the most telling test, and then looks again at each of the others."""
    for _ in range(_MOST_TESTS):
        before = tests
        if len(tests) < _MOST_TESTS:
            tests = _with_one_more(facts, ordered, gains, tests)
        for test in tests:
            tests = _with_one_more(facts, ordered, gains, [one for one in tests if one != test])
        if set(tests) == set(before):
            break
    return tests


def _with_one_more(
    facts: Ints, ordered: Sequence[bool], gains: Array, tests: list[Test]
) -> list[Test]:
    fits = np.flatnonzero(fitting(facts, tests))
    gains = gains[fits]
    most, found = max(0.0, gains.sum()) * (1 + _WORTH_A_TEST), None
    for fact in sorted(set(range(len(facts))) - {test.fact for test in tests}):
        sums = np.bincount(facts[fact, fits], gains, minlength=2)[1:]
        ends = np.cumsum(sums)
        ranges = np.triu(ends - (ends - sums)[:, None]) if ordered[fact] else np.diag(sums)
        # Of ranges that gain much the same, one with an open end is the easier to remember.
        ranges[0] *= 1 + _WORTH_A_TEST / 2 * ordered[fact]
        ranges[:, -1] *= 1 + _WORTH_A_TEST / 2 * ordered[fact]
        low, high = divmod(int(ranges.argmax()), len(sums))
        if ranges[low, high] > most * (1 + 1e-9) and high - low + 1 < len(sums):
            most, found = ranges[low, high], Test(fact, low + 1, high + 1)
    return [*tests, found] if found else tests
