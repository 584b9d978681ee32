"""Holds a sound game to the targets in its file.

A simulated figure fails only if it is outside its range by more than its margin. The seeds are
fixed, so a file gets the same verdict each time.
"""

from __future__ import annotations

from dataclasses import replace
from math import sqrt
from statistics import fmean, stdev

from dicerules.diagnostics import Diagnostic, RulesError, UsageError, in_order, listing, plural
from dicerules.graph.graph import Graph
from dicerules.graph.size import TooLarge
from dicerules.lint.measuring import FEW_STATES, figure_of, simulated
from dicerules.lint.results import Report
from dicerules.odds.odds import Odds
from dicerules.rules.ruleset import Rules
from dicerules.rules.targets import AVERAGES, CHANCES, Target, without_side
from dicerules.scoring.summary import Summary

# The spread between batches gives a margin for any figure, whatever it counts.
_BATCHES, _GAMES_IN_A_BATCH = 20, 1_000
_STUDENTS_T = 2.093  # for a 95% interval from twenty batches


def with_targets(report: Report, rules: Rules) -> Report:
    """`report` is the proof's. Targets describe the file as it is written, as examples do."""
    if rules.recipe.changes_game:
        return replace(report, summary=f"{report.summary} Its targets do not apply to this set-up.")
    try:
        summaries = _measured(rules)
    except RulesError as error:
        return replace(report, diagnostics=in_order((*report.diagnostics, *error.diagnostics)))
    games = f"{len(summaries) * _GAMES_IN_A_BATCH:,} seeded games"
    how = "by exact odds" if summaries[0].exact else f"in {games}, with 95% margins"
    met, missed = [], []
    for target in rules.targets:
        try:
            values = [figure_of(summary, target.figure) for summary in summaries]
        except UsageError as error:
            missed.append(Diagnostic(target.at, "bad-value", error.cause, error.mend))
            continue
        value = fmean(values)
        margin = _STUDENTS_T * stdev(values) / sqrt(len(values)) if len(values) > 1 else 0
        if target.miss(value) > margin:
            missed.append(_missed(target, value, margin, how))
        else:
            met.append(f"{target.figure} {_shown(target, value, margin)}")
    summary = f"{report.summary} Met {plural(len(met), 'target')} {how}: {listing(met)}."
    return replace(
        report,
        diagnostics=in_order((*report.diagnostics, *missed)),
        summary=summary if met else report.summary,
    )


def _measured(rules: Rules) -> list[Summary]:
    try:
        return [Odds(rules, Graph(rules, states=FEW_STATES)).analysis()]
    except TooLarge:
        return [simulated(rules, _GAMES_IN_A_BATCH, seed) for seed in range(1, _BATCHES + 1)]


def _missed(target: Target, value: float, margin: float, how: str) -> Diagnostic:
    way = "below" if value < target.low else "above"
    message = f'"{target.figure}" is {_shown(target, value, margin)}, which is {way} its target'
    mend = 'Change the game or the target. "dicerules tune" can bring the game back within it.'
    return Diagnostic(target.at, "target-missed", message, mend, notes=(f"It was found {how}.",))


def _shown(target: Target, value: float, margin: float) -> str:
    """With enough places that a figure which misses does not look like the end of its range."""
    bare = without_side(target.figure)[0]
    scale, unit = (100, "%") if bare in CHANCES else (1, "")
    places = 1 if bare in CHANCES else 3 if bare in AVERAGES else 2
    while 0 < scale * target.miss(value) < 10**-places and not margin:
        places += 1

    def digits(number: float) -> str:
        text = f"{scale * number:.{places}f}{unit}"
        return text.removeprefix("0") if bare in AVERAGES else text

    least = 10**-places / scale  # so that no estimate looks exact
    return f"{digits(value)} ±{digits(max(margin, least))}" if margin else digits(value)
