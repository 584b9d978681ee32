"""Turns knobs: first each by itself, and then the few that those trials favour, again and again.

The model is a plane, in strides of the knobs and logarithms of the figures. Each trial tilts it to
pass through what was measured (Broyden's method).
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from typing import NamedTuple

import numpy as np

from dicerules.odds.distributions import Array
from dicerules.scoring.summary import Summary
from dicerules.tuning.edits import Edit, Place
from dicerules.tuning.judge import Judge
from dicerules.tuning.knobs.panel import Panel, Turned
from dicerules.tuning.results import Adjustment
from dicerules.tuning.trials import Trials

_ROUNDS, _IDLE_ROUNDS, _FRESH_STARTS = 24, 3, 2
_NO_CHANGE = 1e-4  # in a figure: trials are no more exact than this
_BEYOND_LUCK = 2.5  # times the noise, for a knob to count as doing something
_STIFFNESS = 0.02  # what a stride costs, as a share of the most that any stride does
_WORTH_A_KNOB = 0.9  # one more must leave less than this of the cost


class Setting(NamedTuple):
    steps: Array  # of each knob
    turned: Turned
    figures: Array
    summary: Summary


class Turning:
    """Whenever `run` stops, `ranked` has the best so far."""

    def __init__(
        self,
        panels: Sequence[Panel],
        trials: Trials,
        judge: Judge,
        progress: Callable[[int, int], None],
    ) -> None:
        self._panels, self._trials, self._judge, self._progress = (
            panels,
            trials,
            copy(judge),
            progress,
        )
        self._knobs = [knob for panel in panels for knob in panel.knobs]
        self._low, self._high, self._strides = (
            np.array([getattr(knob, name) for knob in self._knobs], float)
            for name in ("low", "high", "stride")
        )
        self._slopes = np.zeros((len(self._knobs), len(judge.names)))
        self._stiffness = 0.0
        figures = judge.figures(trials.original)
        self.start = Setting(np.zeros(len(self._knobs)), Turned({}, []), figures, trials.original)
        self._tried: dict[str, Setting | None] = {trials.text({}): self.start}
        self.moves = np.zeros(len(judge.names), bool)  # whether any knob changes each figure

    @property
    def tried(self) -> int:
        return len(self._tried) - 1

    def ranked(self) -> list[Setting]:
        return sorted(filter(None, self._tried.values()), key=self._rank)

    def run(self) -> None:
        if not self._judge.grade(self.start.figures):
            return
        self._probe(self.start, range(len(self._knobs)))
        self.moves |= self._slopes.any(axis=0)
        self._judge.moving = self.moves
        self._stiffness = _STIFFNESS * abs(self._slopes).max(initial=0)
        here, idle, restarts = self.start, 0, 0
        for _ in range(_ROUNDS if self.moves.any() else 0):
            best, before = self.ranked()[0], self.tried
            steps = self._proposal(here)
            # The model knows nothing of games that cannot be measured. Then go half as far.
            while not (found := self._try(steps)):
                steps = here.steps + np.trunc((steps - here.steps) / 2)
            self._learn(here, found)
            here = min(here, found, key=self._distance)
            if not self._judge.grade(self.ranked()[0].figures) and here is not self.start:
                break
            idle = 0 if self._rank(self.ranked()[0])[0] < self._rank(best)[0] else idle + 1
            if self.tried == before or idle == _IDLE_ROUNDS:
                if restarts == _FRESH_STARTS:
                    break
                here = min(filter(None, self._tried.values()), key=self._distance)
                self._probe(here, np.flatnonzero(abs(here.steps) + abs(steps)).tolist())
                idle, restarts = 0, restarts + 1

    def _rank(self, setting: Setting) -> tuple[float, int, float]:
        grade = float(self._judge.grade(setting.figures))
        return grade, int(np.count_nonzero(setting.steps)), self._distance(setting)

    def _distance(self, setting: Setting) -> float:
        return self._cost(self._logs(setting.figures), setting.steps)

    def _cost(self, logs: Array, steps: Array) -> float:
        figures = np.exp(logs.clip(-50, 50)) - self._judge.sizes / 100
        misses = np.log1p(self._judge.misses(figures)) * self.moves
        return float((misses**2).sum() + ((self._stiffness * steps / self._strides) ** 2).sum())

    def _logs(self, figures: Array) -> Array:
        logs: Array = np.log(figures + self._judge.sizes / 100)
        return logs

    def _probe(self, here: Setting, knobs: Sequence[int]) -> None:
        """Each goes a stride toward its wider side, or farther if that changes nothing written."""
        least = max(_NO_CHANGE, _BEYOND_LUCK * self._judge.noise)
        for knob in knobs:
            up, down = self._high[knob] - here.steps[knob], self._low[knob] - here.steps[knob]
            for room in sorted((up, down), key=abs, reverse=True):
                steps, found = here.steps.copy(), None
                for times in (1, 2, 4, 8):
                    far = min(times * self._strides[knob], abs(room))
                    steps[knob] = here.steps[knob] + np.sign(room) * far
                    if (found := self._try(steps)) is not here:
                        break
                if found and found is not here:
                    change = self._logs(found.figures) - self._logs(here.figures)
                    strides = (steps[knob] - here.steps[knob]) / self._strides[knob]
                    if abs(change).max() > least:
                        self._slopes[knob] = change * (abs(change) > _NO_CHANGE) / strides
                    break

    def _learn(self, here: Setting, found: Setting) -> None:
        move = (found.steps - here.steps) / self._strides
        if move @ move > (1 if self._judge.noise else 0):  # a small move is lost in the noise
            surprise = self._logs(found.figures) - self._logs(here.figures) - move @ self._slopes
            self._slopes += np.outer(move, surprise) / (move @ move)

    def _proposal(self, here: Setting) -> Array:
        """Knobs are taken on one at a time, while each is worth it."""
        at_rest = self._logs(here.figures) - here.steps / self._strides @ self._slopes

        def cost(steps: Array) -> float:
            return self._cost(at_rest + steps / self._strides @ self._slopes, steps)

        chosen, best = list[int](), self.start.steps
        useful = np.flatnonzero(self._slopes.any(axis=1)).tolist()
        while fits := {k: self._fit([*chosen, k], at_rest) for k in useful if k not in chosen}:
            knob = min(fits, key=lambda knob: cost(fits[knob]))
            if cost(fits[knob]) >= _WORTH_A_KNOB * cost(best):
                break
            chosen, best = [*chosen, knob], fits[knob]
        return best

    def _fit(self, free: list[int], at_rest: Array) -> Array:
        """By least squares. The coarsest knob, or one that is at its end, is fixed first, and the
        others make up for it."""
        steps, aimed = np.zeros(len(self._knobs)), self._judge.aimed
        while free:
            gap = self._logs(self._judge.wanted) - at_rest - steps / self._strides @ self._slopes
            slopes = self._slopes[free, :aimed]
            stiff = slopes @ slopes.T + self._stiffness**2 * np.eye(len(free))
            ideal = np.linalg.solve(stiff, slopes @ gap[:aimed]) * self._strides[free]
            whole = ideal.round().clip(self._low[free], self._high[free])
            slack = np.maximum(abs(ideal - whole), 0.5) / self._strides[free]
            first = int((slack * np.linalg.norm(slopes, axis=1)).argmax())
            steps[free.pop(first)] = whole[first]
        return steps

    def _try(self, steps: Array) -> Setting | None:
        """Steps that write the same file are one trial."""
        edits, adjustments = dict[Place, Edit](), list[Adjustment]()
        turns = {knob: int(step) for knob, step in zip(self._knobs, steps, strict=True) if step}
        for knobs, turn in self._panels:
            if own := {knob: turns[knob] for knob in knobs if knob in turns}:
                more, said = turn(own)
                edits |= more
                adjustments += said
        trials = self._trials.edited(edits)
        if (text := trials.text({})) not in self._tried:
            most = len(self._knobs) + _ROUNDS
            self._progress(min(len(self._tried), most), most)
            self._tried[text] = None
            if summary := trials.measure({}):
                turned, figures = Turned(edits, adjustments), self._judge.figures(summary)
                self._tried[text] = Setting(steps.copy(), turned, figures, summary)
        return self._tried[text]
