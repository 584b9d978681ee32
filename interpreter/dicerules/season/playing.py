"""Has the managers play a whole season, as they would in a book."""

from __future__ import annotations

from collections.abc import Sequence

from dicerules.rules.ruleset import Rules
from dicerules.season.directory import Directory
from dicerules.season.managers import Managers
from dicerules.season.model import Fixture, Franchise, League
from dicerules.season.playoffs import Postseason
from dicerules.season.seasons import Scores, Season
from dicerules.season.standings import Result, ranking


def play_season(league: League, seed: int) -> Season:
    managers, directory = Managers(league), Directory.of(league)
    managers.restart(seed)
    records = [record for some in managers.play({}, league.schedule) for record in some]

    def play_off(game: Fixture) -> Result | None:
        records.extend(*managers.play({}, [game]))
        return records[-1].result

    results = {record.fixture.number: record.result for record in records if record.result}
    Postseason(directory, ranking(Scores(directory, results).standings), play_off)
    return Season.listed(directory, seed, records, lambda: league)


def opening_match(league: League, teams: Sequence[Franchise]) -> Rules:
    """The sides of the first game: of one of these teams, or of any."""
    games = league.schedule or [Fixture(1, 1, 1, 0)]
    theirs = (game for game in games if any(league.franchises[t] in teams for t in game.teams))
    record = Managers(league).sides({}, next(theirs, games[0]))
    return league.match(record.fixture, record.selections)
