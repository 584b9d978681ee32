"""The lineups that a person writes in a book. They come before the league's."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from dicerules.season.model import GivenLineup, League, Starter
from dicerules.season.playoffs import most_playoff_games

LineupUse: TypeAlias = Literal[
    "once",
    "onward",  # until another takes over. One with no batters hands the order back to the manager
    "kept",  # under a name, for whenever it is wanted
]
NOTHING_GIVEN = GivenLineup((), "")


class OwnLineup(NamedTuple):
    use: LineupUse
    team: int
    game: int  # its number. 0 for one that is kept
    name: str  # of one that is kept
    given: GivenLineup


def lineups_with(league: League, own: Iterable[OwnLineup]) -> dict[tuple[int, int], GivenLineup]:
    """By the number of a game and the place of a team. Whatever a person leaves unsaid stands."""
    lineups, by_game = dict(league.lineups), sorted(own, key=lambda one: one.game)
    regular = len(league.schedule)
    playoffs = range(regular + 1, regular + 1 + most_playoff_games(league))
    for one in (one for one in by_game if one.use == "onward"):
        scheduled = (game.number for game in league.schedule if one.team in game.teams)
        for key in ((n, one.team) for n in (*scheduled, *playoffs) if n >= one.game):
            lineups[key] = _over(league.lineups.get(key, NOTHING_GIVEN), one.given)
    for one in (one for one in by_game if one.use == "once"):
        key = one.game, one.team
        lineups[key] = _over(lineups.get(key, NOTHING_GIVEN), one.given)
    return lineups


def _over(under: GivenLineup, given: GivenLineup) -> GivenLineup:
    batters = for_any_pitcher(given.batters or under.batters)
    return GivenLineup(batters, given.pitcher or under.pitcher)


def for_any_pitcher(batters: Iterable[Starter]) -> tuple[Starter, ...]:
    return tuple(Starter("", "p") if one.position == "p" else one for one in batters)
