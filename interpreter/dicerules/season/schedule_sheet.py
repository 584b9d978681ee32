"""Reads a schedule, as a person types it or as a site exports it.

A column is judged by its title and its values together: `Day` may hold dates, or only weekdays.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from dicerules import limits
from dicerules.diagnostics import Problems, Source, Span, problem
from dicerules.loading.rosters.spreadsheet import SheetRow, read_sheet
from dicerules.loading.rosters.workbook import as_sheet
from dicerules.loading.yaml.document import Scalar
from dicerules.season.days import Calendar, count_days, read_days, slips
from dicerules.season.model import Fixture
from dicerules.season.names import TeamNames
from dicerules.season.sheets import require_columns, under
from dicerules.text import squeeze

_SPELLINGS = {  # where two columns fit as well, the earlier title has it
    "day": "day date gamedate startdate officialdate start",
    "away": "away visitor awayteam visitors visitingteam visitorteam vis road roadteam guest",
    "home": "home hometeam host hosts",
    "matchup": "matchup subject game event title summary",
}
_TITLES = {title: name for name, titles in _SPELLINGS.items() for title in titles.split()}
_AT = re.compile(r"(?P<away>.+?)(?: at | ?@ ?)(?P<home>.+?)(?P<remark> - .*| \(.*\))?", re.I)
_SAMPLE = 50  # rows by which a column is judged


class _Listed(NamedTuple):
    day: Scalar
    teams: tuple[Scalar, ...]  # away and home, or one cell that has both


def read_schedule(
    source: Source, teams: TeamNames, problems: Problems, doubts: Problems
) -> tuple[tuple[Fixture, ...], Calendar]:
    """Games on one day keep the order of their rows. A slip in a year is an error in `doubts`."""
    rows = _listed(as_sheet(source, _TITLES, problems), teams, problems)
    if len(rows) > limits.GAMES:
        message = f"this schedule has more than the limit of {limits.GAMES:,} games"
        raise problem(rows[limits.GAMES].day.at, "limit", message, "Split it into seasons.")
    if not rows:
        mend = "Give each game a row."
        raise problem(Span(source), "missing-value", "this schedule has no games", mend)
    days, calendar = read_days([row.day for row in rows])
    if calendar.eve is not None:
        doubts += slips([row.day for row in rows], days)
    games = []
    for day, cells in rows:
        with problems.gathered():
            if day.value not in days:
                mend = "Give every game a number from 1, or every game a date such as 1927-04-12."
                raise day.refuse(f'"{day.value}" is not a day', mend)
            sides = cells if len(cells) == 2 else _sides(cells[0], teams)
            away, home = map(teams.place, sides)
            if away == home:
                raise sides[1].refuse("a team cannot play itself", "Change one of the two.")
            games.append((days[day.value], away, home))
    games.sort(key=lambda game: game[0])
    return tuple(Fixture(number, *game) for number, game in enumerate(games, 1)), calendar


def _sides(cell: Scalar, teams: TeamNames) -> tuple[Scalar, Scalar]:
    if not (found := _AT.fullmatch(cell.name())):
        mend = 'Write the visitors first, as in "Owls at Hens".'
        raise cell.refuse(f'"{cell.value}" does not say who is at home', mend)
    whole = found["home"] + (found["remark"] or "")
    home = found["home"] if teams.find(whole) is None else whole
    return Scalar(cell.at, found["away"]), Scalar(cell.at, home)


def _listed(source: Source, teams: TeamNames, problems: Problems) -> list[_Listed]:
    if not (lines := read_sheet(source, _TITLES, limits.LEAGUE_CELLS)):
        return _untitled(source, teams)
    header, rows = lines[0], list(under(lines[0], lines[1:], problems))
    titles = [squeeze(title) for title in header.values]

    def count_teams(texts: Iterable[str]) -> int:
        return sum(teams.find(text) is not None for text in texts)

    def count_matchups(texts: Iterable[str]) -> int:
        return sum(bool(re.search(r" at |@| vs?\.? ", text, re.IGNORECASE)) for text in texts)

    counters = {"day": count_days, "away": count_teams, "home": count_teams}
    columns: dict[str, int] = {}
    for name, count in (counters | {"matchup": count_matchups}).items():
        known = _SPELLINGS[name].split()
        rivals = [index for title in known for index, one in enumerate(titles) if one == title]
        fits = {index: count(_sample(rows, index)) for index in rivals}
        if rivals and (name in counters or any(fits.values())):
            columns[name] = best = max(rivals, key=fits.__getitem__)
            for twin in (one for one in rivals if one != best and titles[one] == titles[best]):
                if fits[twin] == fits[best] and _sample(rows, twin) != _sample(rows, best):
                    message, mend = f'there are two "{name}" columns', "Delete one, or rename it."
                    raise header.cells[twin].refuse(message, mend, "duplicate-key")
    joined = "matchup" in columns and not {"away", "home"} <= columns.keys()
    sides = ("matchup",) if joined else ("away", "home")
    require_columns(header.at, ("day", *sides), columns)
    return [
        _Listed(row.cell(columns["day"]), tuple(row.cell(columns[side]) for side in sides))
        for row in rows
    ]


def _untitled(source: Source, teams: TeamNames) -> list[_Listed]:
    """Retrosheet's older files have no titles. A date comes first, and later the visitors."""
    rows = read_sheet(source, {squeeze(name) for name in teams.places}, limits.LEAGUE_CELLS)

    def columns_of(fits: Callable[[str], bool]) -> list[int]:
        indices = range(len(rows[0].cells) if rows else 0)
        return [index for index in indices if all(map(fits, _sample(rows[:3], index)))]

    dated = columns_of(lambda text: bool(re.fullmatch("[0-9]{8}", text)))
    sides = columns_of(lambda text: teams.find(text) is not None)
    if dated[:1] != [0] or len(sides) != 2 or rows[0].number > 1:
        require_columns(Span(source), ("day", "away", "home"), {})
    return [_Listed(row.cell(0), tuple(map(row.cell, sides))) for row in rows]


def _sample(rows: Sequence[SheetRow], index: int) -> list[str]:
    return [row.cell(index).value for row in rows[:_SAMPLE]]
