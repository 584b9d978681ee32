"""A season, whole or so far: its games, its standings and every player's line."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import NamedTuple

from dicerules.diagnostics import UsageError
from dicerules.scoring.lines import Line, PitchingLine
from dicerules.season.directory import Directory
from dicerules.season.model import FIGURES_OF, ROLES, Figures, Fixture, League, Role, added
from dicerules.season.playoffs import Postseason
from dicerules.season.records import GameRecord
from dicerules.season.standings import Ledger, Result, Standing, ranking
from dicerules.season.totals import SeasonTotals, totals_of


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
    """What a player did for one team, or for several together."""

    id: str  # in his team's roster
    name: str
    person: str  # his id in the league
    teams: tuple[str, ...]  # their ids
    role: Role
    figures: Mapping[str, float]  # those that are not 0
    real: Figures

    @property
    def team(self) -> str:
        return "/".join(self.teams)

    @property
    def games(self) -> float:
        return self.figures.get("games", 0)

    @property
    def starts(self) -> float:
        return self.figures.get("starts", 0)

    @property
    def line(self) -> Line:
        known = {name: n for name, n in self.figures.items() if name in FIGURES_OF[self.role]}
        return PitchingLine(**known) if self.role == "pitching" else Line(**known)


@dataclass(frozen=True, eq=False, repr=False)
class Scores:
    """All that follows from the scores alone."""

    directory: Directory
    results: Mapping[int, Result]  # of the finished games, by their numbers

    @cached_property
    def standings(self) -> list[Standing]:
        """In the order of the league's teams."""
        played = [game for game in self.directory.schedule if game.number in self.results]
        results = [self.results[game.number] for game in played]
        return Ledger(len(self.directory.franchises), played).standings(
            [score for result in results for score in result.score],
            [runs for result in results for runs in result.runs],
        )

    @cached_property
    def postseason(self) -> Postseason | None:
        """None until the regular season is over."""
        if any(game.number not in self.results for game in self.directory.schedule):
            return None
        return Postseason(
            self.directory, ranking(self.standings), lambda game: self.results.get(game.number)
        )

    @cached_property
    def games(self) -> tuple[Fixture, ...]:
        """The schedule, the playoff games so far, and the next one."""
        if (after := self.postseason) is None:
            return self.directory.schedule
        played = sorted(game for series in after.series for game in series.games)
        return *self.directory.schedule, *played, *filter(None, [after.waiting])

    @property
    def finished(self) -> bool:
        return len(self.results) == len(self.games)

    @property
    def champion(self) -> str | None:
        """The id of the team that won it all."""
        team = self.postseason.champion if self.postseason else None
        return None if team is None else self.directory.franchises[team].id

    @cached_property
    def teams(self) -> tuple[TeamSeason, ...]:
        """The best first."""
        rows = ((self.directory.franchises[t], self.standings[t]) for t in ranking(self.standings))
        return tuple(
            TeamSeason(
                *(one.id, one.name, one.conference, one.division),
                *(own.games, own.wins, own.losses, own.ties, own.runs, own.runs_allowed),
                one.real.team,
            )
            for one, own in rows
        )

    def is_playoff(self, number: int) -> bool:
        return number > len(self.directory.schedule)


@dataclass(frozen=True, eq=False, repr=False)
class Season(Scores):
    seed: int
    records: Mapping[int, GameRecord]  # of the finished games, in the order of their numbers
    _load: Callable[[], League]
    under_way: tuple[int, ...] = ()  # the games that people have begun and not finished
    _totals: dict[bool, SeasonTotals] = field(default_factory=dict)  # True is the playoffs

    def __repr__(self) -> str:
        return f"<Season {self.directory.name!r}: {len(self.results)} games>"

    @classmethod
    def of(cls, league: League, seed: int, records: Iterable[GameRecord]) -> Season:
        return cls.listed(Directory.of(league), seed, records, lambda: league)

    @classmethod
    def listed(
        cls,
        directory: Directory,
        seed: int,
        records: Iterable[GameRecord],
        load: Callable[[], League],
    ) -> Season:
        """Of a league that is loaded only if it is asked for."""
        ordered = {one.fixture.number: one for one in sorted(records, key=lambda r: r.fixture)}
        results = {number: one.result for number, one in ordered.items() if one.result}
        return cls(directory, results, seed, {n: ordered[n] for n in results}, load)

    @cached_property
    def league(self) -> League:
        return self._load()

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
        rows = player_seasons(self.directory, self.totals(playoffs=playoffs).lines, role)
        return tuple(row._replace(real={}) for row in rows) if playoffs else rows

    def counted(self, role: Role) -> tuple[PlayerSeason, ...]:
        """The regular season's lines, or the playoffs' where there is nothing else."""
        if not self.directory.schedule:
            return self.lines(role, playoffs=True)
        return self.batting if role == "batting" else self.pitching

    def totals(self, *, playoffs: bool = False) -> SeasonTotals:
        if playoffs not in self._totals:
            stage = [one for n, one in self.records.items() if self.is_playoff(n) == playoffs]
            self._totals[playoffs] = totals_of(stage)
        return self._totals[playoffs]


def player_seasons(
    directory: Directory, totals: Mapping[tuple[Role, int, str], Mapping[str, float]], role: Role
) -> tuple[PlayerSeason, ...]:
    """Those whom a team's roster does not list in this role come after those whom it does."""
    played = defaultdict[int, list[str]](list)
    for own_role, team, who in totals:
        if own_role == role:
            played[team].append(who)
    return tuple(
        player_season(directory, who, team, role, figures)
        for team, one in enumerate(directory.franchises)
        for who in dict.fromkeys((*one.squads[role], *one.squads["pitching"], *played[team]))
        if (figures := totals.get((role, team, who)))
    )


def player_season(
    directory: Directory, who: str, team: int, role: Role, figures: Mapping[str, float]
) -> PlayerSeason:
    person, club = directory.people[who], directory.franchises[team]
    real = club.real.lines[role].get(person.teams.get(team, ""), {})
    return PlayerSeason(
        person.teams.get(team, who), person.name, who, (club.id,), role, figures, real
    )


def combined(lines: Iterable[PlayerSeason]) -> list[PlayerSeason]:
    """A traded player has one line, for all his teams."""
    stints = defaultdict[str, list[PlayerSeason]](list)
    for line in lines:
        stints[line.person].append(line)
    return [reduce(_both, own) for own in stints.values()]


def _both(one: PlayerSeason, other: PlayerSeason) -> PlayerSeason:
    figures = Counter[str](one.figures)
    figures.update(other.figures)
    real = added(one.real, other.real) if one.real and other.real else one.real or other.real
    return one._replace(teams=one.teams + other.teams, figures=figures, real=real)
