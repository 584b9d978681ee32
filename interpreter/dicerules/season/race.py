"""Many seasons of one league, and each team's chances in them.

A season's dice depend only on the seed and on its number, and all tallies are whole numbers. So
the result is the same however the seasons are shared out.
"""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from operator import add
from typing import NamedTuple

from dicerules import limits
from dicerules.diagnostics import DiceRulesError, UsageError
from dicerules.season.directory import Directory
from dicerules.season.model import Figures, Fixture, League
from dicerules.season.playing import Seasons
from dicerules.season.reading import read_league
from dicerules.season.seasons import PlayerSeason, player_seasons
from dicerules.season.standings import ranking
from dicerules.simulation.estimates import margin_of_share
from dicerules.simulation.workers import check_jobs, cluster, cores, processes

_RECORD = ("games", "wins", "losses", "ties", "runs", "runs_allowed")

_kept = threading.local()  # a worker's last league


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


class _Job(NamedTuple):
    """Plain data. It holds the text of every file, so a worker opens none."""

    file: str
    files: Mapping[str, str]
    schedule: tuple[Fixture, ...]
    share: int


class _Tally(NamedTuple):
    teams: Counter[tuple[int, str]]
    book: list[int]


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
    check_jobs(jobs)
    teams = Counter[tuple[int, str]]()
    book: list[int] = []
    with ExitStack() as stack:
        workers = stack.enter_context(cluster(scheduler)) if scheduler else None
        share = seasons // (workers.size if workers else jobs or cores())
        player = Seasons(league, share)
        size = player.batch
        batches = [range(first, min(first + size, seasons)) for first in range(0, seasons, size)]
        if not workers and (count := min(jobs or cores(), len(batches))) > 1:
            workers = stack.enter_context(processes(count))
        job = _Job(league.file, league.files, league.schedule, share)
        tasks = ((job, seed, batch) for batch in batches)
        results = workers.in_order(_work, tasks) if workers else ((task, None) for task in tasks)
        for (*_, batch), tally in results:
            tally = tally or _play(player, seed, batch)
            teams.update(tally.teams)
            book = list(map(add, book, tally.book)) if book else tally.book
            progress(batch.stop, seasons)
    lines = player.totals(book)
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


def _work(job: _Job, seed: int, batch: range) -> _Tally | None:
    """In a worker. None hands the batch back, so that an error can point to the user's files."""
    if getattr(_kept, "purpose", None) != job:
        league = replace(read_league(job.file, job.files, sealed=True), schedule=job.schedule)
        _kept.player, _kept.purpose = Seasons(league, job.share), job
    try:
        return _play(_kept.player, seed, batch)
    except DiceRulesError:
        return None


def _play(player: Seasons, seed: int, batch: range) -> _Tally:
    league, teams = player.league, Counter[tuple[int, str]]()
    for number in batch:
        table, after = player.play(seed, number)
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
    return _Tally(teams, player.take_book())
