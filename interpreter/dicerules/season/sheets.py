"""Reads the two sheets that a league file can name: real lines, and a schedule."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import islice

from dicerules import limits
from dicerules.diagnostics import Diagnostic, Problems, Source, Span, listing, problem, suggest
from dicerules.loading.rosters.spreadsheet import read_sheet
from dicerules.loading.rosters.workbook import as_sheet
from dicerules.loading.yaml.document import Scalar
from dicerules.scoring.lines import PITCHING_FIGURES
from dicerules.season.model import ROLES, Fixture, Franchise, RealRecord, Role
from dicerules.text import fold, plain, squeeze

_REAL_KEYS = ("team", "id", "line")
_REAL_FIGURES = (*PITCHING_FIGURES, "games", "starts", "runs_allowed")
_FIXTURE_KEYS = ("day", "away", "home")
_OTHER_TITLES = {"date": "day", "visitor": "away", "awayteam": "away", "hometeam": "home"}
_DATES = ("%Y %m %d", "%m %d %Y", "%d %m %Y", "%d %b %Y", "%b %d %Y", "%d %B %Y", "%B %d %Y")
_DAYS_IN_A_YEAR = 366  # a first day past this is a date, even if a spreadsheet saved its number


def read_real(
    source: Source, franchises: Sequence[Franchise], problems: Problems
) -> list[RealRecord]:
    """Rows of teams that are not in the league are passed over, so that a team can be dropped."""
    teams: dict[str, dict[str, int]] = {}
    lines: defaultdict[tuple[str, Role], dict[str, dict[str, int]]] = defaultdict(dict)
    positions: defaultdict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
    first_at: dict[tuple[str, str, str], Span] = {}
    for row in _rows(source, _REAL_KEYS, ("positions", *_REAL_FIGURES), problems):
        with problems.gathered():
            team, line = fold(row["team"].name()), row["line"].one_of(("team", *ROLES), "a line")
            who = "" if line == "team" else row["id"].name()
            if (first := first_at.setdefault((team, line, who), row["id"].at)) != row["id"].at:
                message, mend = "this line is here twice", "Add the two together, or delete one."
                also = ((first, "the other is here"),)
                problems.append(
                    Diagnostic(row["id"].at, "duplicate-key", message, mend, related=also)
                )
            known = {n: _count(row[n]) for n in _REAL_FIGURES if n in row and row[n].value}
            if line == "team":
                teams[team] = known
                continue
            lines[team, "batting" if line == "batting" else "pitching"][who] = known
            if "positions" in row and (played := re.findall(r"\w+", row["positions"].value)):
                positions[team][who] = tuple(map(fold, played))

    def record(franchise: Franchise) -> RealRecord:
        team, players = fold(franchise.id), franchise.team.players
        ids = {fold(player.name): player.id for player in players} | {p.id: p.id for p in players}

        def own(who: str) -> str:
            return ids.get(who) or ids.get(fold(who), who)

        return RealRecord(
            teams.get(team, {}),
            {role: {own(who): line for who, line in lines[team, role].items()} for role in ROLES},
            {own(who): played for who, played in positions[team].items()},
        )

    listed = {team for team, _, _ in first_at}
    if lacking := [one.id for one in franchises if fold(one.id) not in listed]:
        message = f"this sheet has no row for {listing(lacking)}"
        mend = 'Its "team" column holds the ids that the league file gives under "teams:".'
        problems.warn(Span(source), "unknown-name", message, mend)
    return list(map(record, franchises))


def read_schedule(
    source: Source, franchises: Sequence[Franchise], problems: Problems
) -> tuple[Fixture, ...]:
    """Games on one day keep the order of their rows."""
    places = {fold(one.name): place for place, one in enumerate(franchises)}
    places |= {fold(one.id): place for place, one in enumerate(franchises)}

    def team(cell: Scalar) -> int:
        if (place := places.get(fold(cell.name()))) is None:
            mend = suggest(cell.value, [one.id for one in franchises])
            raise cell.refuse(f'this league has no team "{cell.value}"', mend, "unknown-name")
        return place

    rows = list(islice(_rows(source, _FIXTURE_KEYS, (), problems), limits.GAMES + 1))
    if len(rows) > limits.GAMES:
        message = f"this schedule has more than the limit of {limits.GAMES:,} games"
        raise problem(rows[-1]["day"].at, "limit", message, "Split it into seasons.")
    if not rows:
        mend = "Give each game a row."
        raise problem(Span(source), "missing-value", "this schedule has no games", mend)
    days, games = _days([row["day"] for row in rows]), []
    for row in rows:
        with problems.gathered():
            if (day := row["day"]).value not in days:
                mend = "Give every game a number from 1, or every game a date such as 1927-04-12."
                raise day.refuse(f'"{day.value}" is not a day', mend)
            away, home = team(row["away"]), team(row["home"])
            if away == home:
                raise row["home"].refuse("a team cannot play itself", "Change one of the two.")
            games.append((days[day.value], away, home))
    games.sort(key=lambda game: game[0])
    before = games[0][0] - 1 if games and games[0][0] > _DAYS_IN_A_YEAR else 0
    return tuple(Fixture(n, day - before, *teams) for n, (day, *teams) in enumerate(games, 1))


def _days(cells: Sequence[Scalar]) -> dict[str, int]:
    """The day of each text that fits the form which most of the column has."""
    texts = {cell.value: _spaced(cell.value) for cell in cells}
    readings = [{text: int(text) for text in texts if re.fullmatch("0{0,3}[1-9][0-9]{0,4}", text)}]
    for form in _DATES:
        readings.append({})
        for text, spaced in texts.items():
            with suppress(ValueError):
                readings[-1][text] = datetime.strptime(spaced, form).toordinal()
    best = max(readings, key=len)
    for other in (reading for reading in readings if reading.keys() == best.keys()):
        if unclear := next((c for c in cells if other.get(c.value) != best.get(c.value)), None):
            mend = "Write the dates with the year first, as in 1927-04-12."
            raise unclear.refuse(f'"{unclear.value}" could have its month or its day first', mend)
    return best


def _spaced(date: str) -> str:
    """With a space between its parts, and no time of day."""
    text = re.sub(r"[ T][0-9]+:.*", "", plain(date[:40]))
    return re.sub(r"[-/.,\s]+", " ", re.sub(r"^([0-9]{4})([0-9]{2})(?=[0-9]{2}$)", r"\1 \2 ", text))


def _count(cell: Scalar) -> int:
    """A spreadsheet may write 1200 as `1,200`, and 30 as `30.0`."""
    if cell.value.isdigit():
        return cell.number(0)
    digits = re.sub(r"(?<=^[0-9])[, ](?=[0-9]{3}$)|[.,]00?$", "", plain(cell.value))
    return replace(cell, value=digits).number(0)


def _rows(
    source: Source, needed: Sequence[str], optional: Sequence[str], problems: Problems
) -> Iterator[dict[str, Scalar]]:
    titles = {title: name for title, name in _OTHER_TITLES.items() if name in needed}
    titles |= {squeeze(name): name for name in (*needed, *optional)}
    lines = read_sheet(as_sheet(source, titles, problems), titles, limits.LEAGUE_CELLS)
    header = lines[0].cells if lines else []
    columns: dict[str, int] = {}
    for index, cell in enumerate(header):
        name = titles.get(squeeze(cell.value))
        if name and columns.setdefault(name, index) != index:
            mend = "Delete one, or rename it."
            raise cell.refuse(f'there are two "{name}" columns', mend, "duplicate-key")
    if lacking := [f'"{name}"' for name in needed if name not in columns]:
        message = f"this sheet has no {listing(lacking, 'or')} column"
        mend = f'Put a row of titles at the top, such as "{",".join(needed)}".'
        raise problem(lines[0].at if lines else Span(source), "missing-column", message, mend)
    for line in lines[1:]:
        if beyond := [cell for cell in line.cells[len(header) :] if cell.value]:
            mend = 'Give the column a title. If a cell holds a comma, put "quotes" round it.'
            problems.error(beyond[0].at, "wrong-shape", "this row has too many cells", mend)
        else:
            yield {name: line.cell(index) for name, index in columns.items()}
