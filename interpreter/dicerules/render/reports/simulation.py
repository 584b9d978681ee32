"""What a simulation's report has that the exact odds' has not."""

from __future__ import annotations

from collections.abc import Sequence

from dicerules.diagnostics import plural
from dicerules.loading.csv_text import csv_text
from dicerules.simulation.results import FinalScore, Simulation

_BACKENDS = {"table": "a table", "engine": "the engine"}


def method(found: Simulation) -> str:
    games = plural(found.games, "game")
    if found.games < found.games_asked:
        games = f"the first {games} of {found.games_asked:,}"
    why = f" ({found.why_engine})" if found.why_engine else ""
    played = f"played on {_BACKENDS[found.backend]}{why}"
    return f"Estimates from {games}, seed {found.seed}, {played}. Each ± is a 95% interval."


def final_scores_csv(scores: Sequence[FinalScore]) -> str:
    """The headings come with the first game. The runs stand twice, the second time under names
    that nobody takes for homers."""
    headings = (*FinalScore._fields, "away_team_runs", "home_team_runs")
    rows = [(*score, score.away_runs, score.home_runs) for score in scores]
    return csv_text([headings, *rows] if scores[0].game == 1 else rows)
