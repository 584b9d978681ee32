"""Tries charts: first one small change for each result, and then those that the model favours."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from itertools import accumulate, compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicerules.odds.distributions import Array
from dicerules.scoring.summary import Summary
from dicerules.tuning.charts import Filling, Plan, TunableChart
from dicerules.tuning.judge import Judge
from dicerules.tuning.model import Model
from dicerules.tuning.moves import CellChanges, ChartResult, Likes
from dicerules.tuning.trials import Trials

_ROUNDS, _TRIES_IN_A_ROUND, _IDLE_ROUNDS = 24, 3, 4
_NO_CHANGE = 1e-4  # in a figure: trials are no more exact than this
_PROBE_EXACT, _PROBE_SIMULATED = 0.03, 0.15  # of a chart. A small change would be lost in noise
_MORE_SPLITS, _NEARER = 4, 0.75  # more splits help if they leave less than this of the miss


class Trial(NamedTuple):
    plan: Plan
    figures: Array
    summary: Summary


class Rank(NamedTuple):
    """The lower, the better the chart."""

    grade: int  # 0 if it is near enough
    splits: int
    changes: int
    worst: float


class Guess(NamedTuple):
    rank: Rank
    doubt: float
    moves: list[int]


class Freedom(NamedTuple):
    """What the search may do to a chart."""

    splits: int
    may_drop: bool  # whether any result may lose its last roll
    capped: Collection[str]  # the results that get no more rolls than they have


class Search:
    """Whenever `run` stops, `ranked` has the best so far."""

    def __init__(
        self, trials: Trials, judge: Judge, freedom: Freedom, progress: Callable[[int, int], None]
    ) -> None:
        self.trials, self._splits, self._progress = trials, freedom.splits, progress
        self._judge, self._capped = judge, freedom.capped
        self.done = [Trial({}, judge.figures(trials.original), trials.original)]
        self.tried = {frozenset[object]()}
        self.coarse = False
        self._charts = trials.charts.movable
        results = {(chart, result) for chart in self._charts for result in chart.only_here}
        self._kept = set() if freedom.may_drop else results
        self._most = sum(len(c.shares) - 1 for c in self._charts) + _ROUNDS * _TRIES_IN_A_ROUND

    def ranked(self) -> list[Trial]:
        return sorted((one for one in self.done if self._is_allowed(one.plan)), key=self._rank)

    def spared(self, plan: Plan) -> tuple[str, ...]:
        """The results that are left with the one roll that they must keep."""
        rolls = Counter(
            (chart, plan[cell].result if cell in plan and not plan[cell].faces else cell.result)
            for chart in self._charts
            for cell in chart.cells
        )
        last = (one for one, count in rolls.items() if count == 1 and one in self._kept)
        return tuple(dict.fromkeys(result for _, result in last))

    def _is_allowed(self, plan: Plan) -> bool:
        """A probe, or a plan that is cut short, may do what the author does not allow."""
        lost = {(chart, result) for chart in self._charts for result in chart.lost(plan)}
        gained = Counter(to.result for to in plan.values()) - Counter(one.result for one in plan)
        return not lost & self._kept and not any(result in gained for result in self._capped)

    def run(self) -> None:
        if not self._rank(self.done[0]).grade:
            return
        likes, barred = self._probe()
        seen = np.array([trial.figures for trial in self.done])
        self._judge.moving &= _differ(seen, seen[0]).any(axis=0)
        if not self._judge.moving.any():
            return
        moves, idle = CellChanges(likes, barred, self._kept, split=self._splits > 0), 0
        for number in range(_ROUNDS):
            best = self.ranked()[0]
            guesses = self._guesses(moves, self._splits, even=number % 2 == 0)
            hopeful = [guess for guess in guesses if _may_beat(guess.rank, self._rank(best))]
            # Of many guesses the best is often the most wrong, so the safest is tried as well.
            safest = sorted(hopeful, key=lambda guess: guess.rank.worst + guess.doubt)
            for order in (hopeful, safest, hopeful):
                plans = (moves.plan(guess.moves) for guess in order)
                if plan := next((p for p in plans if frozenset(p.items()) not in self.tried), None):
                    self._approach(plan, best.plan)
            idle = idle + 1 if self._rank(self.ranked()[0])[:3] == self._rank(best)[:3] else 0
            if idle == _IDLE_ROUNDS:
                break
        self._trim()
        self.coarse = self._is_coarse(CellChanges(likes, barred, self._kept, split=True))

    def _trim(self) -> None:
        """The changes to one table can leave another with no part in the game."""
        for table in (tables := dict.fromkeys(cell.table for cell in self.ranked()[0].plan)):
            plan = {
                cell: to for cell, to in self.ranked()[0].plan.items() if cell.table is not table
            }
            if len(tables) > 1 and frozenset(plan.items()) not in self.tried:
                self._try(plan)

    def _is_coarse(self, finer: CellChanges) -> bool:
        """Whether more follow-up rolls would help. Far from the charts that it knows the model
        is too hopeful, so its best guesses are measured."""
        if not (reached := self._rank(self.ranked()[0])).grade:
            return False
        guesses = self._guesses(finer, self._splits + _MORE_SPLITS)[:_TRIES_IN_A_ROUND]
        plans = (finer.plan(one.moves) for one in guesses if one.rank.worst < reached.worst / 2)
        found = map(self._judge.figures, filter(None, map(self.trials.measure, plans)))
        return any(self._judge.worst(figures) < _NEARER * reached.worst for figures in found)

    def _probe(self) -> tuple[Likes, set[ChartResult]]:
        """Which results do the same to the figures, and which are to be given no more rolls: those
        that break the game, and those that do no more for the target than a commoner one."""
        likes, barred, aimed = dict[ChartResult, str](), set(), self._judge.aimed
        for chart in self._charts:
            barred |= {(chart, result) for result in chart.shares if result in self._capped}
            commonest, *others = chart.shares
            likes |= {(chart, result): result for result in chart.shares}
            known = {commonest: self.done[0].figures}
            probed = dict(known)
            for result in others:
                if trial := self._try(self._nudge(chart, commonest, result)):
                    probed[result] = trial.figures
                    apart = {one: _differ(trial.figures, seen) for one, seen in known.items()}
                    if not all(where[:aimed].any() for where in apart.values()):
                        barred.add((chart, result))
                    likes[chart, result] = next((o for o in apart if not apart[o].any()), result)
                    known.setdefault(likes[chart, result], trial.figures)
                elif not (
                    chart.giving(result) and self._try(self._nudge(chart, result, commonest))
                ):
                    barred.add((chart, result))
            self._kept -= {(chart, result) for result in self._unwanted(probed)}
        return likes, barred

    def _unwanted(self, probed: Mapping[str, Array]) -> list[str]:
        """The results that do most for a figure of which the author has asked for none."""
        seen = np.array([*probed.values()])
        least, most = seen.min(axis=0), seen.max(axis=0)
        adds = (seen > (least + most) / 2) & _differ(least, most) & (self._judge.wanted == 0)
        return [*compress(probed, adds.any(axis=1))]

    def _nudge(self, chart: TunableChart, source: str, result: str) -> Plan:
        enough = _PROBE_SIMULATED if self._judge.noise else _PROBE_EXACT
        # The likeliest rolls that are not too much: a rare total may be thrown by few players.
        cells = sorted(chart.giving(source), key=lambda c: (max(c.chance, enough), -c.chance))
        count = sum(total <= enough for total in accumulate(cell.chance for cell in cells))
        return dict.fromkeys(cells[: max(min(count, len(cells) - 1), 1)], Filling(result))

    def _approach(self, plan: Plan, start: Plan) -> None:
        """The model knows nothing of charts that cannot be measured. Then go half as far."""
        while frozenset(plan.items()) not in self.tried and not self._try(plan):
            kept = {cell: filling for cell, filling in plan.items() if cell in start}
            plan = kept | dict([item for item in plan.items() if item[0] not in start][1::2])

    def _try(self, plan: Plan) -> Trial | None:
        self.tried.add(frozenset(plan.items()))
        self._progress(min(len(self.tried), self._most), self._most)
        if not (summary := self.trials.measure(plan)):
            return None
        self.done.append(Trial(plan, self._judge.figures(summary), summary))
        return self.done[-1]

    def _guesses(self, moves: CellChanges, splits: int, *, even: bool = True) -> list[Guess]:
        """Best first, by the model."""
        best, judge = self.ranked()[0], self._judge
        shifts = np.array([moves.shift(trial.plan) for trial in self.done])
        model = Model(shifts, np.array([t.figures for t in self.done]), judge.sizes, judge.noise)
        here, goal = moves.shift(best.plan), model.squashed(judge.wanted)
        lean = judge.lean(best.figures, even=even)
        weights = np.where(judge.moving, lean * (judge.wanted + judge.sizes) / judge.scales, 1e-9)
        slopes = model.slopes(here)
        gap = model.guess(here[None])[0] - here @ slopes - goal

        def score(gaps: Array) -> Array:
            return judge.score(model.figures(gaps / weights + goal))

        sums = [*moves.sums(gap * weights, slopes * weights, judge.aimed, splits, score)]
        ends = np.array([moves.shifts[made].sum(axis=0) for made in sums]).reshape(-1, len(here))
        figures = model.figures(model.guess(ends))
        columns = (judge.grade(figures), judge.worst(figures), model.doubts(ends))
        return sorted(
            Guess(Rank(grade, moves.splits(made), len(made), worst), doubt, made)
            for made, grade, worst, doubt in zip(sums, *(c.tolist() for c in columns), strict=True)
        )

    def _rank(self, trial: Trial) -> Rank:
        splits = sum(filling.faces > 0 for filling in trial.plan.values())
        grade, worst = self._judge.grade(trial.figures), self._judge.worst(trial.figures)
        return Rank(int(grade), splits, len(trial.plan), float(worst))


def _may_beat(guessed: Rank, reached: Rank) -> bool:
    """The model is often a little out, so what it thinks nearly as good has a chance."""
    return guessed < reached or (reached.grade > 0 and guessed.worst < 1.5 * reached.worst)


def _differ(figures: Array, others: Array) -> NDArray[np.bool_]:
    return ~np.isclose(figures, others, rtol=_NO_CHANGE, atol=_NO_CHANGE**2)
