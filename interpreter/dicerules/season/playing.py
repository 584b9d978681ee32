"""Has the managers play whole seasons."""

from __future__ import annotations

from dicerules.season.directory import Directory
from dicerules.season.lineups import LineupPlan
from dicerules.season.model import Fixture, League
from dicerules.season.playoffs import Postseason
from dicerules.season.records import GameRecord, Workloads
from dicerules.season.seasons import Season
from dicerules.season.standings import Result, ranking


def play_season(league: League, seed: int, season: int = 0) -> Season:
    workloads, records = Workloads(LineupPlan(league)), list[GameRecord]()

    def play(game: Fixture, played: tuple[int, int]) -> Result | None:
        records.append(workloads.record(game, played).played_out(league, seed, season))
        workloads.note(records[-1])
        return records[-1].result

    for game in league.schedule:
        play(game, (0, 0))
    Postseason(Directory.of(league), ranking(Season.of(league, seed, records).standings), play)
    return Season.of(league, seed, records)
