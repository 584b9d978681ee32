"""One tuning, from the author's request to a file that has been checked."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass

from dicerules import limits
from dicerules.diagnostics import RulesError, UsageError
from dicerules.lint.measuring import FEW_STATES
from dicerules.lint.report import check
from dicerules.lint.results import Report
from dicerules.loading.loader import SoFar, load_recipe
from dicerules.loading.writing import require_new, write_safely
from dicerules.rules.managers import Manager
from dicerules.rules.ruleset import Rules
from dicerules.scoring.summary import Summary
from dicerules.tuning.cells import Finder
from dicerules.tuning.charts import Filling, Plan, TunableCharts, find_charts
from dicerules.tuning.goals import Aim, Goal, read_goal
from dicerules.tuning.judge import Judge
from dicerules.tuning.results import GAMES, WITHIN, Stopped, Tuning
from dicerules.tuning.rule_file import Writer
from dicerules.tuning.search import Freedom, Search, Trial
from dicerules.tuning.trials import Trials

_FEWEST_GAMES = 100
_SWOLLEN = (2, 0.15)  # a gain of so many times its own share, and of so much of the chart


@dataclass(frozen=True)
class Tuner:
    """The arguments mean what those of `dicerules.tune` mean. The last two are the Workshop's."""

    rules: Rules
    aim: Aim
    output: str | None = None
    tables: Sequence[str] = ()
    pins: Sequence[str] = ()
    split: int = 0
    within: float = WITHIN
    games: int = GAMES
    seed: int = 1
    progress: Callable[[int, int], None] = lambda _done, _most: None
    managers: tuple[Manager, ...] = ("default", "default")
    may_drop: bool = False
    capped: Collection[str] = ()  # results, as their cells are written, that get no more rolls
    judge: type[Judge] = Judge

    def __post_init__(self) -> None:
        if not 0 <= self.split <= limits.SPLIT_CELLS:
            raise UsageError(f"Split from 0 cells to the limit of {limits.SPLIT_CELLS}.")
        if not 0 <= self.within < 1:
            raise UsageError("A miss that is near enough is 0% or more, and less than 100%.")
        if not _FEWEST_GAMES <= self.games <= limits.TUNING_GAMES:
            most = f"the limit of {limits.TUNING_GAMES:,}"
            raise UsageError(f"Try each chart on from {_FEWEST_GAMES} games to {most}.")

    def tune(self) -> Tuning:
        goal = read_goal(self.aim, self.rules)
        written = SoFar()
        rules = load_recipe(self.rules.recipe, sealed=True, so_far=written)
        assert written.merged, "it has loaded"
        charts = find_charts(
            Finder(rules, written.merged.mapping("tables")), self.tables, self.pins
        )
        if self.output is not None:
            require_new(self.output)
        trials = Trials(rules, charts, goal, self.output, self.games, self.seed, self.managers)
        judge = self.judge(goal, trials.original, self.within, trials.noise)
        search = Search(
            trials, judge, Freedom(self.split, self.may_drop, self.capped), self.progress
        )
        try:
            search.run()
            found = _result(search, judge, trials, goal, finished=True)
        except KeyboardInterrupt:
            raise Stopped(
                self._saved(_result(search, judge, trials, goal, finished=False))
            ) from None
        return self._saved(found)

    def _saved(self, found: Tuning) -> Tuning:
        if self.output is not None:
            write_safely(self.output, found.text)
        return found


def _result(search: Search, judge: Judge, trials: Trials, goal: Goal, *, finished: bool) -> Tuning:
    states = limits.STATES if finished else FEW_STATES  # after Ctrl-C, someone is waiting
    confirmed = trials.confirmed if finished or trials.original.exact else lambda summary: summary
    best, report, after = _best_that_is_sound(search.ranked(), trials, states, confirmed)
    before = confirmed(trials.original)
    figures = judge.findings(before, after)
    still = (one for one, moves in zip(figures, judge.moving, strict=False) if not moves)
    return Tuning(
        text=trials.text(best.plan),
        changes=tuple(Writer(trials.charts, best.plan).changes()),
        figures=figures,
        before=before,
        after=after,
        report=report,
        within=judge.allowed,
        coarse=search.coarse,
        stuck=tuple(figure.name for figure in still if figure.miss > judge.allowed),
        spared=search.spared(best.plan),
        lost=_lost(trials.charts, best.plan),
        swollen=_swollen(trials.charts, best.plan),
        finished=finished,
        tried=len(search.tried),
        credit=goal.credit,
    )


def _best_that_is_sound(
    ranked: Sequence[Trial], trials: Trials, states: int, confirmed: Callable[[Summary], Summary]
) -> tuple[Trial, Report, Summary]:
    """Measuring follows only the default choices and settings, and the proof follows all."""
    for trial in ranked:
        if _is_sound(report := check(trial.summary.rules, states=states)):
            with suppress(RulesError):  # a rough sum may end where the whole one does not
                return trial, report, confirmed(trial.summary)
        if trial is ranked[0] and not _is_sound(
            original := check(trials.original.rules, states=states)
        ):
            raise RulesError(*original.diagnostics)
    raise AssertionError("the original is among them")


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
