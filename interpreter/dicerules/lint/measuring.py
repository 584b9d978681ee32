"""A game's figures under the names that targets give them, for `validate` and `tune` alike."""

from __future__ import annotations

from dicerules.diagnostics import UsageError
from dicerules.odds.results import SideOdds
from dicerules.rules.ruleset import Rules
from dicerules.rules.targets import ONLY_EXACT, OUTCOME, without_side
from dicerules.scoring.summary import SideSummary, Summary
from dicerules.simulation.run import Run

FEW_STATES = 10_000  # a game with more is simulated


def figure_of(summary: Summary, name: str) -> float:
    """One that is counted for each side is the mean of the two, unless it names a side."""
    bare, side = without_side(name)
    if side:
        return _of_a_side(getattr(summary, side), bare)
    if name in (headline := summary.figures()):
        return headline[name] or 0.0
    return (_of_a_side(summary.away, name) + _of_a_side(summary.home, name)) / 2


def _of_a_side(side: SideSummary, name: str) -> float:
    if name.startswith(OUTCOME):
        return side.outcomes.get(name.removeprefix(OUTCOME), 0.0)
    if name in ONLY_EXACT and not isinstance(side, SideOdds):
        raise UsageError(
            f'This game is large enough to be simulated, so it has no "{name}".', 'Aim at "runs".'
        )
    return float(getattr(side if hasattr(side, name) else side.batting, name) or 0)


def simulated(rules: Rules, games: int, seed: int) -> Summary:
    """Of a game that has been checked already."""

    def ignore(*_: object) -> None:
        pass

    return Run(rules, games, None, seed, 1, "engine", None, ignore, None, check=ignore).play()
