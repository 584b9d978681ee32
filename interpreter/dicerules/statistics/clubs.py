"""Finds the clubs that were asked for, in whichever statistics were given."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path

from dicerules import limits
from dicerules.diagnostics import Source, UsageError, listing, suggest
from dicerules.loading.files import read_path
from dicerules.statistics import lahman, squads
from dicerules.statistics.eras import BIG_LEAGUES
from dicerules.statistics.records import RealClub, Statistics
from dicerules.statistics.sheets import from_sheets
from dicerules.text import fold

_DATED = re.compile(
    r"(?P<before>\d{4})[ :/_-]*(?P<club>\D.*)|(?P<name>.*?)[ :/@_-]*(?P<after>\d{4})"
)
_NEGRO_LEAGUE_YEARS = range(1886, 1949)  # with the clubs that came before the leagues


def years_among(years: Sequence[int], teams: Sequence[str]) -> set[int]:
    return {*years, *(year for _, year in map(_split, teams) if year)}


def find_clubs(
    years: Sequence[int], teams: Sequence[str], stats: Sequence[str | Source], batters: int
) -> tuple[Statistics, list[RealClub]]:
    """The statistics of whole years, and the clubs wanted from them for lineups of `batters`."""
    wanted, all_years = [_split(team) for team in teams], years_among(years, teams)
    if len(all_years) > limits.YEARS:
        raise UsageError(f"This is more than the limit of {limits.YEARS} years. Name fewer.")
    statistics = _read(
        stats, all_years, dated=bool(years or (wanted and all(y for _, y in wanted)))
    )
    found = [] if wanted else _fielding(_usual(statistics), statistics, batters)
    for name, own_year in wanted:
        for year in [own_year] if own_year or not years else [*years]:
            found += _fielding(_called(name, statistics, year), statistics, batters)
    return statistics, list(dict.fromkeys(found))


def _fielding(clubs: list[RealClub], statistics: Statistics, batters: int) -> list[RealClub]:
    """History has clubs whose box scores are lost. Their league can do without them."""

    def can_play(club: RealClub) -> bool:
        return len(squads.batters(club, batters)) >= batters and bool(squads.pitchers(club))

    lost = [club for club in clubs if not can_play(club)] if statistics.is_history else []
    if not lost or len(lost) == len(clubs):
        return clubs
    names = listing(club.name for club in lost)
    statistics.notes.append(f"Left out, with too few players in the statistics: {names}.")
    statistics.clubs = [club for club in statistics.clubs if club not in lost]
    return [club for club in clubs if club not in lost]


def _split(team: str) -> tuple[str, int | None]:
    """`1927 Yankees` and `NYA:1927` have a year of their own."""
    if (found := _DATED.fullmatch(team.strip())) and (name := found["club"] or found["name"]):
        return name, int(found["before"] or found["after"])
    return team, None


def _read(stats: Sequence[str | Source], years: set[int], *, dated: bool) -> Statistics:
    folders = [one for one in stats if isinstance(one, str) and os.path.isdir(one)]  # noqa: PTH112
    if stats and not folders:
        sources = [
            read_path(one, most=limits.STATISTICS_BYTES) if isinstance(one, str) else one
            for one in stats
        ]
        return from_sheets(sources, years)
    if len(stats) > 1:
        raise UsageError("Give one folder of the Lahman database, or sheets, but not both.")
    if not dated:
        raise UsageError('Give a year, as in --year 1927 or --team "1927 Yankees".')
    return lahman.from_folder(Path(folders[0]), years) if folders else lahman.from_package(years)


def _usual(statistics: Statistics) -> list[RealClub]:
    """Other leagues played shorter seasons beside the American and the National, never against."""
    clubs = statistics.clubs
    if not statistics.is_history or not any(c.league in BIG_LEAGUES for c in clubs):
        return clubs
    if others := sorted({club.league for club in clubs}.difference(BIG_LEAGUES)):
        statistics.notes.append(
            f"The statistics also have the teams of {listing(others)}. For those, give --team "
            f"{others[0]}."
        )
    return [club for club in clubs if club.league in BIG_LEAGUES]


def _called(name: str, statistics: Statistics, year: int | None) -> list[RealClub]:
    """By an id, by a league's id, or by whole words of a name."""
    clubs = [club for club in statistics.clubs if year in (None, club.year)]
    key, when = fold(name), f" in {year}" if year else ""
    if key and (league := [club for club in clubs if fold(club.league) == key]):
        return league
    matches = (
        [club for club in clubs if key in (fold(club.id), fold(club.name))]
        or [club for club in clubs if key and key == fold(club.reference_id)]
        or [club for club in clubs if key and key == fold(club.retro_id)]
        or [club for club in clubs if f"_{key}_" in f"_{fold(club.name)}_"]
    )
    if len(matches) == 1:
        return matches
    spelt = listing((_with_id(club) for club in matches or clubs), "or", most=40)
    if matches:
        raise UsageError(f'"{name}" could be several teams{when}. Say which: {spelt}.')
    names = [word for club in clubs for word in (club.name, club.name.split()[-1], club.id)]
    mend = suggest(name, names, f"Use {spelt}.")
    if year in _NEGRO_LEAGUE_YEARS:
        mend = f"{mend} {statistics.newer_edition}".strip()
    raise UsageError(f'There is no team "{name}"{when}. {mend}')


def _with_id(club: RealClub) -> str:
    return club.id if club.id == club.name else f"{club.id} ({club.name})"
