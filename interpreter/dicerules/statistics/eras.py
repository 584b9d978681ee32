"""How each year was played: its schedule and its playoffs, as a league file says them."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import median_high
from typing import Any, TypeVar

from dicerules.statistics.records import RealClub, RealSeries

T = TypeVar("T")

BIG_LEAGUES = {"AL": "American League", "NL": "National League"}
AUTOMATIC_RUNNER_SINCE = 2020

# Each from its year on, for 162 games: against the other league, and against each division rival.
_ACROSS = {1997: 16, 1999: 18, 2013: 20, 2023: 46, 2025: 48}
_RIVALS = {
    "AL": {1969: 18, 1977: 15, 1979: 13, 1997: 12, 2001: 19, 2023: 13},
    "NL": {1969: 18, 1993: 13, 1997: 12, 2001: 17, 2013: 19, 2023: 13},
}
_YEAR_APART, _APART_ACROSS, _APART_RIVALS = 2020, 20, 10  # of 60 games, all in a team's region
_FULL_SEASON = 162
_GAMES_A_PAIR = 6  # where the statistics do not say how long the season was
_RAINED_OUT = 0.035  # the most of a schedule that was commonly never made up
_OWN_LENGTH = 0.15  # a club that is further than this from its league folded, or came late

_TWO_FROM_EACH_DIVISION = (1981, 2020)
_FIXED_BRACKET_SINCE = 2020
_TWO_TWO_ONE_SINCE = 1998
_ENDED_WHEN_WON_SINCE = 1889  # before that, every game of a series was played
_STAGES = ("Wild Card", "Division Series", "Semifinal", "Championship Series", "World Series")
_USUAL_PLAYOFFS = {1: (1, [7]), 2: (2, [5, 7]), 3: (4, [5, 7])}  # by the divisions in a league


def by_league(clubs: Sequence[RealClub]) -> dict[str, list[RealClub]]:
    leagues = defaultdict[str, list[RealClub]](list)
    for club in clubs:
        leagues[club.league].append(club)
    return leagues


def conference(league: str) -> str:
    return BIG_LEAGUES.get(league, league)


def length(clubs: Sequence[RealClub]) -> int:
    """The games that were planned: a few are never made up, and a few are replayed ties."""
    played = [games for club in clubs if (games := _decided(club))]
    games = median_high(played) if played else 0
    round_trip = 2 * (len(clubs) - 1)
    balanced = math.ceil(games / round_trip) * round_trip
    if games and not clubs[0].division and balanced <= games * (1 + _RAINED_OUT):
        return balanced
    return games + games % 2 or _GAMES_A_PAIR * (len(clubs) - 1)


def own_length(club: RealClub, usual: int) -> int | None:
    games = _decided(club)
    return games if games and abs(games - usual) > _OWN_LENGTH * usual else None


def _decided(club: RealClub) -> int:
    record = club.record
    return int(record["w"] + record["l"]) if {"w", "l"} <= record.keys() else 0


def lengths(clubs: Sequence[RealClub]) -> dict[str, int]:
    """For each league. Leagues that meet, or that have divisions, have one length."""
    leagues = by_league(clubs)
    if all(club.division for club in clubs):
        return dict.fromkeys(leagues, length(clubs))
    return {name: length(own) for name, own in leagues.items()}


def schedule(clubs: Sequence[RealClub]) -> dict[str, Any]:
    """Of whole leagues in one year."""
    games, year = lengths(clubs), clubs[0].year or 0
    said: dict[str, Any] = {"games": _for_each(games)}
    if not (games.keys() <= BIG_LEAGUES.keys() and all(club.division for club in clubs)):
        return said
    share, apart = min(games.values()) / _FULL_SEASON, year == _YEAR_APART
    across = _APART_ACROSS if apart else round(_in_force(_ACROSS, year, 0) * share / 2) * 2
    if len(games) > 1 and across:
        said["across"] = across
    rivals = {name: int(_in_force(_RIVALS[name], year, 0) * share) for name in games}
    if all(rivals.values()):
        said["rivals"] = _APART_RIVALS if apart else _for_each(rivals)
    return said


def _in_force(since: Mapping[int, T], year: int, before: T) -> T:
    return [before, *(value for first, value in since.items() if first <= year)][-1]


def _for_each(numbers: Mapping[str, int]) -> int | dict[str, int]:
    """One number, if it serves for every league."""
    if len(set(numbers.values())) == 1:
        return max(numbers.values())
    return {conference(name): number for name, number in numbers.items()}


def playoffs(clubs: Sequence[RealClub], series: Sequence[RealSeries]) -> dict[str, Any]:
    """Those that these whole leagues really had. Empty if they had none."""
    year, leagues = clubs[0].year or 0, by_league(clubs)
    entrants: dict[str, set[str]] = {name: set() for name in leagues}
    stages = defaultdict[str, list[RealSeries]](list)
    for one in series:
        if one.year == year and leagues.keys() >= set(one.leagues):
            stages[_stage(one)].append(one)
            for league, team in zip(one.leagues, one.teams, strict=True):
                entrants[league].add(team)
    if not stages:
        return {}
    places = {name: min(len(teams), len(leagues[name])) for name, teams in entrants.items()}
    said: dict[str, Any] = {"teams": _for_each(places)}
    if year in _TWO_FROM_EACH_DIVISION:
        said["from_each_division"] = 2
    if year >= _FIXED_BRACKET_SINCE:
        said["bracket"] = "fixed"
    said["rounds"] = [_round(name, stages[name]) for name in _STAGES if name in stages]
    return said


def _stage(series: RealSeries) -> str:
    wild_card, division, semifinal, championship, world = _STAGES
    if series.leagues[0] != series.leagues[1]:
        return world
    codes = {"WC": wild_card, "DS": division, "DIV": division, "LP": semifinal}
    return next((name for code, name in codes.items() if code in series.round), championship)


def _round(name: str, series: Sequence[RealSeries]) -> dict[str, Any]:
    year = series[0].year
    if year < _ENDED_WHEN_WON_SINCE:
        best_of = max(one.wins + one.losses for one in series) | 1
    else:  # a series that was left level needed one more
        best_of = 2 * max(max(one.wins, one.losses + 1) for one in series) - 1
    said: dict[str, Any] = {"name": name, "best_of": best_of}
    if best_of == 5 and year < _TWO_TWO_ONE_SINCE:
        said["hosts"] = "0-2-3"
    elif best_of == 3 and name == _STAGES[0]:
        said["hosts"] = 3
    return said


def usual_playoffs(clubs: Sequence[RealClub]) -> dict[str, Any]:
    """For leagues whose own are not known."""
    leagues = by_league(clubs)
    divisions = max(len({club.division for club in own}) for own in leagues.values())
    places, best_of = _USUAL_PLAYOFFS[min(divisions, max(_USUAL_PLAYOFFS))]
    return {"teams": max(places, 2 if len(leagues) == 1 else 1), "best_of": best_of}
