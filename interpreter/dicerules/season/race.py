"""Many seasons of one league, and each team's chances in them.

A season's dice depend only on the seed and on its number, and all tallies are whole numbers. So
the result is the same however the seasons are shared out.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from dicerules import limits
from dicerules.diagnostics import UsageError
from dicerules.season.directory import Directory
from dicerules.season.model import Figures, League, Role
from dicerules.season.playing import play_season
from dicerules.season.seasons import PlayerSeason, Season, player_seasons
from dicerules.season.standings import ranking
from dicerules.simulation.estimates import margin_of_share
from dicerules.simulation.scheduler import scheduler_for

_RECORD = ("games", "wins", "losses", "ties", "runs", "runs_allowed")


class TeamChances(NamedTuple):
    """Means for one season, and then chances."""

    id: str
    name: str
    games: float
    wins: float
    losses: float
    ties: float
    runs: float
    runs_allowed: float
    first: float  # in its division
    playoffs: float
    pennant: float
    title: float
    real: Figures


@dataclass(frozen=True, eq=False)
class PennantRace:
    league: League
    seed: int
    seasons: int
    teams: tuple[TeamChances, ...] = field(repr=False)  # the likeliest first
    batting: tuple[PlayerSeason, ...] = field(repr=False)  # means for one regular season
    pitching: tuple[PlayerSeason, ...] = field(repr=False)

    def margin(self, chance: float) -> float:
        """Of the 95% confidence interval."""
        return margin_of_share(chance, self.seasons)


def run_race(
    league: League,
    seasons: int,
    seed: int,
    jobs: int | None,
    scheduler: str | None,
    progress: Callable[[int, int], None],
) -> PennantRace:
    if not 1 <= seasons <= limits.SEASONS:
        raise UsageError(f"Play from 1 season to the limit of {limits.SEASONS:,}.")
    teams = Counter[tuple[int, str]]()
    lines = defaultdict[tuple[Role, int, str], Counter[str]](Counter)
    with scheduler_for(jobs, scheduler):
        for number in range(seasons):
            season = play_season(league, seed, number)
            teams.update(_tally(season))
            for who, figures in season.totals().lines.items():
                lines[who].update(figures)
            progress(number + 1, seasons)
    means = {who: {name: n / seasons for name, n in own.items()} for who, own in lines.items()}
    counted = TeamChances._fields[2:-1]
    chances = (
        TeamChances._make(
            (one.id, one.name, *(teams[team, name] / seasons for name in counted), one.real.team)
        )
        for team, one in enumerate(league.franchises)
    )
    return PennantRace(
        league,
        seed,
        seasons,
        tuple(sorted(chances, key=lambda team: (-team.pennant, -team.wins))),
        player_seasons(Directory.of(league), means, "batting"),
        player_seasons(Directory.of(league), means, "pitching"),
    )


def _tally(season: Season) -> Counter[tuple[int, str]]:
    league, teams = season.league, Counter[tuple[int, str]]()
    table, after = season.standings, season.postseason
    assert after
    for team, standing in enumerate(table):
        teams.update({(team, name): getattr(standing, name) for name in _RECORD})
    firsts = {league.franchises[team].group: team for team in reversed(ranking(table))}
    reached = {
        "first": firsts.values(),
        "playoffs": after.qualified if league.playoffs else (),
        "pennant": after.pennants,
        "title": () if after.champion is None else [after.champion],
    }
    teams.update((team, name) for name, those in reached.items() for team in those)
    return teams
