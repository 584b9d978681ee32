"""Says how far a game's figures are from the target. It takes one chart's figures, or many."""

from __future__ import annotations

import numpy as np

from dicerules.lint.measuring import figure_of
from dicerules.odds.distributions import Array
from dicerules.rules.targets import Target
from dicerules.scoring.summary import Summary
from dicerules.tuning.goals import Goal
from dicerules.tuning.results import TunedFigure

_NO_BETTER = 0.001  # a difference in the miss that is not worth a changed roll
_OTHERS = 0.1  # what the average miss counts for, beside the worst
_KEPT = 0.25  # of the year's rate, or of the game's own if that is less
_DEARER = 100  # to fall short of that than to miss the target, so that no gain is worth it
_INSIDE = 0.05
_SMALL = 0.15  # of a figure: in a compromise, a miss counts by its square up to about this


class Judge:
    """The first `aimed` figures are the target's. The rest miss only by falling short.

    `noise` is the error of a trial's figures, as a share of them.
    """

    def __init__(self, goal: Goal, original: Summary, within: float, noise: float) -> None:
        floors = {n: _KEPT * min(rate, figure_of(original, n)) for n, rate in goal.kept.items()}
        self._targets = {target.figure: target for target in goal.targets}
        aims = {n: _aim(one, figure_of(original, n)) for n, one in self._targets.items()}
        aims |= goal.wanted
        wanted = aims | {name: floor for name, floor in floors.items() if floor}
        self.names, self.wanted = [*wanted], np.array([*wanted.values()])
        self.aimed, self.noise, self.within = len(aims), noise, max(within, noise)
        self.allowed = 0.0 if goal.targets else self.within  # the miss that a result may have
        first = self.figures(original)
        self.scales = np.where(self.wanted > 0, self.wanted, first + (first == 0))  # of a miss
        self._is_floor = np.arange(len(wanted)) >= self.aimed
        self.sizes = np.where(self._is_floor, 4 * first, self.scales)  # for the model
        self.scales[self._is_floor] /= _DEARER
        self.moving = np.ones(len(wanted), bool)  # a figure that no chart changes is left out
        self._low, self._high = self.wanted.copy(), np.where(self._is_floor, np.inf, self.wanted)
        for place, target in enumerate(goal.targets):
            # Drawn in, so that near enough is inside the range, with room for the noise.
            room = min(noise * self.scales[place], (target.high - target.low) / 4)
            inset = room + self.within * self.scales[place] - 1e-9
            self._low[place], self._high[place] = target.low + inset, target.high - inset

    def figures(self, summary: Summary) -> Array:
        return np.array([figure_of(summary, name) for name in self.names])

    def misses(self, figures: Array) -> Array:
        misses: Array = np.maximum(figures - self._high, self._low - figures).clip(0) / self.scales
        return misses

    def findings(self, before: Summary, after: Summary) -> tuple[TunedFigure, ...]:
        found = []
        for name, wanted, scale in zip(
            self.names[: self.aimed], self.wanted.tolist(), self.scales.tolist(), strict=False
        ):
            was, now = figure_of(before, name), figure_of(after, name)
            if target := self._targets.get(name):
                miss = target.miss(now) / scale
                found.append(TunedFigure(name, was, now, wanted, miss, target.written))
            else:
                found.append(TunedFigure(name, was, now, wanted, abs(now - wanted) / scale))
        return tuple(found)

    def worst(self, figures: Array) -> Array:
        worst: Array = (self.misses(figures) * self.moving).max(axis=-1)
        return worst

    def score(self, figures: Array) -> Array:
        """0 if they are near enough."""
        worst, total = self.worst(figures), (self.misses(figures) * self.moving).sum(axis=-1)
        return np.where(worst <= self.within, 0, worst + _OTHERS * total / self.aimed)

    def lean(self, figures: Array, *, even: bool) -> Array:
        """How hard to pull at each figure. Unless `even`, hardest at those that miss most."""
        misses = self.misses(figures) * self.moving
        return np.ones(len(misses)) if even else np.sqrt(0.1 + misses / (misses.max() + 1e-12))

    def grade(self, figures: Array) -> Array:
        """Charts of one grade are equally good."""
        return np.ceil(self.score(figures) / max(_NO_BETTER, self.noise))


def _aim(target: Target, now: float) -> float:
    """The middle of a range. If it has one end, a figure stays put or comes a little inside."""
    if np.isfinite(target.high - target.low):
        return (target.low + target.high) / 2
    return min(max(now, target.low * (1 + _INSIDE)), target.high * (1 - _INSIDE))


class Compromise(Judge):
    """For many figures on few rolls, where some are bound to miss.

    One home run in 36 is ten times too many for 1908. To go by the worst miss would spoil every
    other figure to make that a little less. Here a large miss pulls no harder than a middling one.
    """

    def worst(self, figures: Array) -> Array:
        """That miss which, on every figure, would be as bad as these are together."""
        costs = (np.hypot(self._log_misses(figures), _SMALL) - _SMALL) * self.moving
        mean = costs.sum(axis=-1) / max(self.moving.sum(), 1)
        worst: Array = np.sqrt(mean * (mean + 2 * _SMALL))
        return worst

    def score(self, figures: Array) -> Array:
        is_near = (self.misses(figures) * self.moving).max(axis=-1) <= self.within
        return np.where(is_near, 0, self.worst(figures))

    def lean(self, figures: Array, *, even: bool) -> Array:
        pull: Array = _SMALL / np.hypot(self._log_misses(figures), _SMALL)
        return np.sqrt(pull) if even else pull

    def _log_misses(self, figures: Array) -> Array:
        """Half of what is wanted is as bad as double."""
        least = self.scales / 100
        misses: Array = np.log((figures + least) / (self.wanted + least))
        return misses
