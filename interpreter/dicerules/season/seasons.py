"""A season, whole or so far: its games, its standings and every player's line."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

from dicerules.diagnostics import UsageError
from dicerules.scoring.lines import Line, PitchingLine
from dicerules.season.model import FIGURES_OF, ROLES, Figures, Fixture, League, Role
from dicerules.season.playoffs import Postseason
from dicerules.season.records import GameRecord
from dicerules.season.standings import Ledger, Result, Standing, ranking

Totals: TypeAlias = Mapping[tuple[Role, int, str], Figures]  # by role, team and player's id


class TeamSeason(NamedTuple):
    id: str
    name: str
    conference: str
    division: str
    games: int
    wins: int
    losses: int
    ties: int
    runs: int
    runs_allowed: int
    real: Figures


class PlayerSeason(NamedTuple):
    """What a player did for one team."""

    id: str
    name: str
    team: str  # its id
    games: float
    starts: float
    line: Line
    real: Figures


@dataclass(frozen=True, eq=False, repr=False)
class Season:
    league: League
    seed: int
    results: Mapping[int, Result]  # of the finished games, by their numbers
    _totals: tuple[Totals, Totals]  # of the regular season, and of the playoffs
    under_way: tuple[int, ...] = ()  # the games that people have begun and not finished

    def __repr__(self) -> str:
        return f"<Season {self.league.name!r}: {len(self.results)} games>"

    @classmethod
    def of(cls, league: League, seed: int, records: Collection[GameRecord]) -> Season:
        results = {record.fixture.number: record.result for record in records if record.result}
        return cls(league, seed, results, totals_of(league, records))

    @cached_property
    def standings(self) -> list[Standing]:
        """In the order of the league's teams."""
        played = [game for game in self.league.schedule if game.number in self.results]
        results = [self.results[game.number] for game in played]
        return Ledger(len(self.league.franchises), played).standings(
            [score for result in results for score in result.score],
            [runs for result in results for runs in result.runs],
        )

    @cached_property
    def postseason(self) -> Postseason | None:
        """None until the regular season is over."""
        if any(game.number not in self.results for game in self.league.schedule):
            return None
        return Postseason(
            self.league, ranking(self.standings), lambda game, _: self.results.get(game.number)
        )

    @cached_property
    def games(self) -> tuple[Fixture, ...]:
        """The schedule, the playoff games so far, and the next one."""
        if (after := self.postseason) is None:
            return self.league.schedule
        played = sorted(game for series in after.series for game in series.games)
        return *self.league.schedule, *played, *filter(None, [after.waiting])

    @property
    def finished(self) -> bool:
        return len(self.results) == len(self.games)

    @property
    def champion(self) -> str | None:
        """The id of the team that won it all."""
        team = self.postseason.champion if self.postseason else None
        return None if team is None else self.league.franchises[team].id

    @cached_property
    def teams(self) -> tuple[TeamSeason, ...]:
        """The best first."""
        rows = ((self.league.franchises[t], self.standings[t]) for t in ranking(self.standings))
        return tuple(
            TeamSeason(
                *(one.id, one.name, one.conference, one.division),
                *(own.games, own.wins, own.losses, own.ties, own.runs, own.runs_allowed),
                one.real.team,
            )
            for one, own in rows
        )

    @cached_property
    def batting(self) -> tuple[PlayerSeason, ...]:
        return self.lines("batting")

    @cached_property
    def pitching(self) -> tuple[PlayerSeason, ...]:
        return self.lines("pitching")

    def lines(self, role: Role, *, playoffs: bool = False) -> tuple[PlayerSeason, ...]:
        """Of those who have played, team by team, in the order of their rosters."""
        if role not in ROLES:
            raise UsageError(f'There are no "{role}" lines. Use batting or pitching.')
        rows = player_seasons(self.league, self._totals[playoffs], role)
        return tuple(row._replace(real={}) for row in rows) if playoffs else rows


def totals_of(league: League, records: Iterable[GameRecord]) -> tuple[Totals, Totals]:
    totals = [defaultdict[tuple[Role, int, str], Counter[str]](Counter) for _ in range(2)]
    for record in records:
        stage = totals[record.fixture.number > len(league.schedule)]
        for team, lines in zip(record.fixture.teams, record.lines, strict=False):
            for role in ROLES:
                for who, figures in lines[role].items():
                    stage[role, team, who].update(figures)
    return totals[0], totals[1]


def player_seasons(
    league: League, totals: Mapping[tuple[Role, int, str], Mapping[str, float]], role: Role
) -> tuple[PlayerSeason, ...]:
    rows = []
    for team, one in enumerate(league.franchises):
        own = one.batters if role == "batting" else one.team.pitchers
        names = {player.id: player.name for player in (*own, *one.team.players)}
        for who, name in names.items():
            if figures := totals.get((role, team, who)):
                games, starts = figures.get("games", 0), figures.get("starts", 0)
                line, real = line_of(role, figures), one.real.lines[role].get(who, {})
                rows.append(PlayerSeason(who, name, one.id, games, starts, line, real))
    return tuple(rows)


def line_of(role: Role, figures: Mapping[str, float]) -> Line:
    known = {name: figures[name] for name in FIGURES_OF[role] if name in figures}
    return PitchingLine(**known) if role == "pitching" else Line(**known)
