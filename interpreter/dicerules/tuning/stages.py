"""The searches in their order, and the best sound game that any of them found."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from dicerules import limits
from dicerules.diagnostics import RulesError
from dicerules.lint.measuring import FEW_STATES
from dicerules.lint.report import check
from dicerules.lint.results import Report
from dicerules.scoring.summary import Summary
from dicerules.tuning.charts import Filling, Plan, TunableCharts
from dicerules.tuning.goals import Goal
from dicerules.tuning.judge import Judge
from dicerules.tuning.results import Adjustment, Tuning
from dicerules.tuning.rule_file import Writer
from dicerules.tuning.scope import WhatMayChange
from dicerules.tuning.search import Freedom, Search, Trial
from dicerules.tuning.trials import Trials
from dicerules.tuning.turning import Turning

_MOST_OF_THE_WAY = 0.5  # knobs that leave more of the miss than this leave the job to the charts
_LUCK = 2  # times the noise: to move rolls for a smaller miss would be to chase the dice
_SWOLLEN = (2, 0.15)  # a gain of so many times its own share, and of so much of the chart


class _Candidate(NamedTuple):
    trial: Trial
    trials: Trials  # which can write it
    adjustments: Sequence[Adjustment]


class Stages:
    """Knobs come first, since they keep the look of a game. Then rolls move on its charts."""

    def __init__(
        self,
        goal: Goal,
        scope: WhatMayChange,
        trials: Trials,
        judge: Judge,
        progress: Callable[[int, int], None],
    ) -> None:
        self.goal, self.scope, self.trials, self.judge = goal, scope, trials, judge
        self.progress = progress
        self.turning = Turning(scope.panels, trials, judge, progress)
        self.search: Search | None = None
        self.under_charts = self.turning.start

    def run(self, freedom: Freedom) -> None:
        self.turning.run()
        best, judge, charts = self.turning.ranked()[0], self.judge, self.scope.charts
        if not charts:
            judge.moving &= self.turning.moves
            return
        if best is not self.turning.start:
            if judge.worst(best.figures) <= max(judge.within, _LUCK * judge.noise):
                return
            before, after = (judge.misses(s.figures).sum() for s in (self.turning.start, best))
            if after <= before * _MOST_OF_THE_WAY:
                # Other ratings reach other rolls.
                self.under_charts, charts = best, self.scope.charts_of(best.summary.rules)
        trials = self.trials.edited(self.under_charts.turned.edits)
        trials.original = self.under_charts.summary
        trials.charts = charts or trials.charts
        self.search = Search(trials, judge, freedom, self.progress)
        self.search.run()
        judge.moving |= self.turning.moves

    def result(self, *, finished: bool) -> Tuning:
        judge, search = self.judge, self.search
        best, report, after = self._best_that_is_sound(finished=finished)
        figures = judge.findings(before := self._confirmed(self.trials.original, finished), after)
        still = (one for one, moves in zip(figures, judge.moving, strict=False) if not moves)
        charts, plan = best.trials.charts, best.trial.plan
        return Tuning(
            text=best.trials.text(plan),
            changes=tuple(Writer(charts, plan).changes()),
            adjustments=tuple(best.adjustments),
            figures=figures,
            before=before,
            after=after,
            report=report,
            within=judge.allowed,
            coarse=search.coarse if search else False,
            stuck=tuple(figure.name for figure in still if figure.miss > judge.allowed),
            spared=search.spared(plan) if search else (),
            lost=_lost(charts, plan),
            swollen=_swollen(charts, plan),
            finished=finished,
            tried=self.turning.tried + (len(search.tried) if search else 1),
            kept_rosters=self.scope.game.has_rosters,
            credit=self.goal.credit,
        )

    def _candidates(self) -> list[_Candidate]:
        """Best first."""
        found = []
        if search := self.search:
            adjustments = self.under_charts.turned.adjustments
            found = [_Candidate(trial, search.trials, adjustments) for trial in search.ranked()]
        for _, turned, figures, summary in self.turning.ranked():
            trials = self.trials.edited(turned.edits)
            found.append(_Candidate(Trial({}, figures, summary), trials, turned.adjustments))
        return sorted(found, key=lambda one: float(self.judge.grade(one.trial.figures)))

    def _best_that_is_sound(self, *, finished: bool) -> tuple[_Candidate, Report, Summary]:
        """Measuring follows only the default choices and settings, and the proof follows all."""
        states = limits.STATES if finished else FEW_STATES  # after Ctrl-C, someone is waiting
        for place, one in enumerate(self._candidates()):
            if _is_sound(report := check(one.trial.summary.rules, states=states)):
                with suppress(RulesError):  # a rough sum may end where the whole one does not
                    return one, report, self._confirmed(one.trial.summary, finished)
            if not place:
                original = check(self.trials.original.rules, states=states)
                if not _is_sound(original):
                    raise RulesError(*original.diagnostics)
        raise AssertionError("the original is among them")

    def _confirmed(self, summary: Summary, finished: bool) -> Summary:
        return self.trials.confirmed(summary) if finished or summary.exact else summary


def _is_sound(report: Report) -> bool:
    errors = (found for found in report.diagnostics if found.severity == "error")
    return all(found.code == "target-missed" for found in errors)


def _lost(charts: TunableCharts, plan: Plan) -> dict[str, tuple[str, ...]]:
    lost = defaultdict[str, dict[str, None]](dict)
    for chart in charts.movable:
        for result in chart.lost(plan):
            lost[chart.cells[0].table.name][result] = None
    return {table: tuple(results) for table, results in lost.items()}


def _swollen(charts: TunableCharts, plan: Plan) -> dict[str, tuple[str, ...]]:
    swollen, (times, more) = defaultdict[str, dict[str, None]](dict), _SWOLLEN
    for chart in charts.movable:
        for result, share in [*chart.shares.items()][1:]:
            whole = (cell for cell in chart.cells if plan.get(cell) == Filling(result))
            if sum(cell.chance for cell in whole) > max(times * share, more, chart.cells[0].chance):
                swollen[chart.cells[0].table.name][result] = None
    return {table: tuple(results) for table, results in swollen.items()}
