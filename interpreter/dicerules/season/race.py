"""Plays many seasons of one league.

A season's dice depend only on the seed and on its number, and all tallies are whole numbers. So
the result is the same however the seasons are shared out.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from dicerules import limits
from dicerules.baseball.scorebook import PlayerLines
from dicerules.baseball.season.days import Task
from dicerules.compiler.records import sized
from dicerules.diagnostics import UsageError
from dicerules.scoring.lines import line_of, pitching_line_of
from dicerules.season.chances import PennantRace, TeamChances
from dicerules.season.directory import Directory
from dicerules.season.model import FIGURES_OF, ROLES, Fixture, League, Role
from dicerules.season.native_season import NativeSeason
from dicerules.season.packing import PackedLeague
from dicerules.season.playoffs import Postseason
from dicerules.season.reading import read_league
from dicerules.season.seasons import player_seasons
from dicerules.season.standings import Result, Standing, ranking
from dicerules.simulation.arrays import Ints, array_of
from dicerules.simulation.scheduler import keeping_the_last, scheduler_for

_GAMES_IN_A_BATCH, _PLAYOFF_GAMES = 25_000, 10  # the second is a guess
_RECORD = ("games", "wins", "losses", "ties", "runs", "runs_allowed")


class _Tally(NamedTuple):
    seasons: int
    teams: Counter[tuple[int, str]]
    lines: Ints  # a row for each member
    appearances: Ints  # by role and member: games and starts

    def plus(self, other: _Tally) -> _Tally:
        teams = self.teams.copy()
        teams.update(other.teams)
        lines, appearances = self.lines + other.lines, self.appearances + other.appearances
        return _Tally(self.seasons + other.seasons, teams, lines, appearances)


@dataclass(frozen=True)
class _ManySeasons:
    league: League
    seed: int

    @cached_property
    def packed(self) -> PackedLeague:
        return PackedLeague(self.league)

    def __call__(self, numbers: range) -> _Tally:
        native, teams = _for_this_thread(self.packed), Counter[tuple[int, str]]()
        members = len(self.packed.members) + 1

        def written() -> tuple[Ints, Ints]:
            lines = sum(array_of(park.book.lines) for park in native.parks)
            counts = ((park.schedule.batted, park.schedule.pitched) for park in native.parks)
            appearances = sum(np.array([*map(array_of, pair)]) for pair in counts)
            return np.reshape(lines, (2, members, -1))[0], np.reshape(appearances, (2, members, 2))

        lines_before, appearances_before = written()
        for number in numbers:
            native.restart(self.seed, number)
            teams.update(_team_counts(self.league, *_play(native)))
        lines, appearances = written()
        return _Tally(len(numbers), teams, lines - lines_before, appearances - appearances_before)

    def for_workers(self) -> _ManySeasons:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """It goes to another machine with the text of every file, so a worker opens none."""
        league = self.league
        changed = {"schedule": league.schedule, "moves": league.moves, "lineups": league.lineups}
        return _received, (league.file, league.files, changed, self.seed)


@keeping_the_last
def _received(file: str, files: Mapping[str, str], changed: Any, seed: int) -> _ManySeasons:
    return _ManySeasons(replace(read_league(file, files, sealed=True), **changed), seed)


@keeping_the_last
def _for_this_thread(packed: PackedLeague) -> NativeSeason:
    return NativeSeason(packed, keeps_sheets=False)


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
    work, size = (
        _ManySeasons(league, seed),
        _GAMES_IN_A_BATCH // (len(league.schedule) + _PLAYOFF_GAMES),
    )
    with scheduler_for(jobs, scheduler) as workers:
        total = work(range(1))  # so that workers find it compiled
        progress(total.seasons, seasons)
        for tally in workers.in_order(work, range(1, seasons), size + 1):
            total = total.plus(tally)
            progress(total.seasons, seasons)
    teams, means, directory = total.teams, _mean_lines(work.packed, total), Directory.of(league)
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
        player_seasons(directory, means, "batting"),
        player_seasons(directory, means, "pitching"),
    )


def _play(native: NativeSeason) -> tuple[list[Standing], Postseason]:
    def played(games: list[Fixture]) -> tuple[list[int], list[int]]:
        native.run(games, Task.PLAY)
        schedule = native.park.schedule
        both = slice(2 * (schedule.stop - len(games)), 2 * schedule.stop)
        return array_of(schedule.score)[both].tolist(), array_of(schedule.runs)[both].tolist()

    def play_off(game: Fixture) -> Result:
        (away, home), (away_runs, home_runs) = played([game])
        return Result((away, home), (away_runs, home_runs))

    scores, runs = list[int](), list[int]()
    for more_scores, more_runs in map(played, native.regular_season):
        scores += more_scores
        runs += more_runs
    table = native.ledger.standings(scores, runs)
    return table, Postseason(native.league, ranking(table), play_off)


def _mean_lines(
    packed: PackedLeague, total: _Tally
) -> dict[tuple[Role, int, str], dict[str, float]]:
    means = {}
    for member, number in packed.numbers.items():
        written = sized().view(PlayerLines, total.lines[number].tolist())
        lines = line_of(written.batting), pitching_line_of(written.pitching)
        for role, line, counts in zip(ROLES, lines, total.appearances[:, number], strict=True):
            figures = dict(zip(("games", "starts"), counts.tolist(), strict=True))
            figures |= {name: getattr(line, name) for name in FIGURES_OF[role]}
            if own := {name: count / total.seasons for name, count in figures.items() if count}:
                means[role, member.team, member.person.id] = own
    return means


def _team_counts(
    league: League, table: list[Standing], after: Postseason
) -> Counter[tuple[int, str]]:
    teams = Counter[tuple[int, str]]()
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
