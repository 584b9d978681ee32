"""A league without its rules and ratings: who is in it, and what they did in life.

A large league takes seconds to load. So a book keeps its directory, and is read with that alone.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from dicerules.season.days import Calendar
from dicerules.season.model import (
    Fixture,
    Franchise,
    League,
    LeagueOutline,
    ListedTeam,
    Person,
    Playoffs,
    RealRecord,
    Role,
    RosterMove,
)


class GameTerms(NamedTuple):
    """What the record book has to know of the game that is played."""

    name: str
    innings: int
    outs: int  # in a half. 0 if a half ends some other way
    has_points: bool  # so that a score is not the runs


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Directory(LeagueOutline):
    name: str
    source: str
    terms: GameTerms
    franchises: tuple[ListedTeam, ...]
    people: Mapping[str, Person]
    schedule: tuple[Fixture, ...]
    calendar: Calendar
    playoffs: Playoffs | None
    moves: tuple[RosterMove, ...]

    @classmethod
    def of(cls, league: League) -> Directory:
        rules = league.game.rules
        game = rules.game
        return cls(
            name=league.name,
            source=league.source,
            terms=GameTerms(rules.name, game.innings, game.outs or 0, bool(game.points)),
            franchises=tuple(_listed(league, *one) for one in enumerate(league.franchises)),
            people=league.people,
            schedule=league.schedule,
            calendar=league.calendar,
            playoffs=league.playoffs,
            moves=league.moves,
        )


def _listed(league: League, place: int, one: Franchise) -> ListedTeam:
    batters, pitchers = (
        tuple(league.person(place, player.id).id for player in squad)
        for squad in (one.batters, one.team.pitchers)
    )
    squads: dict[Role, tuple[str, ...]] = {"batting": batters, "pitching": pitchers}
    real = RealRecord(one.real.team, one.real.lines)
    return ListedTeam(one.id, one.name, one.conference, one.division, one.also, squads, real)
