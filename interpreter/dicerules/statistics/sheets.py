"""Reads sheets of batting and of pitching, as sites export them and as people type them."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

from dicerules import limits
from dicerules.diagnostics import Problems, Source, Span, UsageError, listing, plural, problem
from dicerules.loading.rosters.spreadsheet import SheetRow, read_sheet
from dicerules.loading.rosters.totals import is_summary
from dicerules.loading.rosters.workbook import as_sheet
from dicerules.statistics import cells, summaries
from dicerules.statistics.columns import StatisticsTable, tables_of
from dicerules.statistics.figures import RowReader
from dicerules.statistics.records import (
    Figures,
    RealClub,
    Statistics,
    Stint,
    batting_line,
    pitching_line,
)
from dicerules.statistics.titles import HEADINGS, TITLES
from dicerules.statistics.web_pages import without_markup
from dicerules.text import fold, numbered, printable

_SEVERAL_TEAMS = re.compile(r"tot|\d_?(?:tms?|teams)|[-_]{2,}")
_NO_TEAM = ("", "-", "fa", "free_agent", "free_agents", "none", "n/a")
_NAME = re.compile(r"(?P<name>.*?)(?P<hand>[*#?+]*)(?: *\(.*\))?(?: HOF)?(?:\\(?P<id>.*))?")
_WHAT_IT_HOLDS = re.compile(r"(?:batt|hitt|pitch)(?:ing|ers)|stat(?:istic)?s", re.IGNORECASE)

_Clubs = dict[tuple[int | None, str], RealClub]  # by year and folded name


def from_sheets(sources: Sequence[Source], years: Collection[int]) -> Statistics:
    notes: list[str] = []
    sheets = [sheet for source in sources for sheet in _sheets_in(source, notes)]
    _name_the_team(sheets)
    dated = sorted({row.year for sheet in sheets for row in sheet.rows if row.year})
    if not years and len(dated) > 1:
        raise UsageError(f"These statistics are of {listing(dated)}. Pick one, with --year.")
    clubs: _Clubs = {}
    for sheet in sheets:
        sheet.add_to(clubs, min(years or dated, default=None))
    if missing := set(years) - {year for year, _ in clubs}:
        mend = f"Give {listing(dated, 'or')}." if dated else "Leave out the year."
        raise UsageError(f"These statistics have nothing for {min(missing)}. {mend}")
    kept = [club for club in clubs.values() if not years or club.year in years]
    _tell_namesakes_apart(kept, {name for sheet in sheets for name in sheet.traded})
    for club in kept:
        club.record = _record(club)
    names = [printable(PurePath(source.name).name) for source in sources]
    notes += (note for sheet in sheets for note in sheet.account())
    return Statistics(kept, f"Statistics from {listing(names)}", notes)


def _sheets_in(source: Source, notes: list[str]) -> list[_Sheet]:
    warnings = Problems()
    source = as_sheet(without_markup(source), TITLES, warnings)
    notes += (f"{source.name}: {found.message}." for found in warnings)
    lines = read_sheet(source, TITLES, most=limits.STATISTICS_CELLS)
    header, *below = lines or [SheetRow(1, [], Span(source), 0)]
    headed = read_sheet(source, HEADINGS, most=limits.STATISTICS_CELLS)
    headings = headed[0] if headed and headed[0].number < header.number else None
    tables = tables_of(headings, header, below)
    sheets = [_Sheet(table, header, below, shared=len(tables) > 1) for table in tables]
    if not any(sheet.rows for sheet in sheets):
        mend = "Give each a row under the titles, with his name, his team and his figures."
        raise problem(header.at, "too-few-players", "this sheet has no players", mend)
    return sheets


def _name_the_team(sheets: list[_Sheet]) -> None:
    """One sheet of batting and one of pitching are halves of a team, though only one names it."""
    if sorted(sheet.who for sheet in sheets) == ["batters", "pitchers"]:
        named = {row.team for sheet in sheets for row in sheet.rows if row.team}
        if len(named) < 2:
            sheets[0].team = sheets[1].team = next(iter(named), sheets[0].team)


def _tell_namesakes_apart(clubs: list[RealClub], traded: Collection[str]) -> None:
    """An id is one person in all the league. A name is so only if the sheet says that he moved."""
    free = defaultdict[str, list[Stint]](list)
    for club in clubs:
        for record in club.players.values():
            if record.id == fold(record.name) and record.id not in traded:
                free[record.id].append(record)
    for name, namesakes in free.items():
        for record, own in zip(namesakes, numbered(name), strict=False):
            record.id = own
    for club in clubs:
        club.players = {record.id: record for record in club.players.values()}


def _record(club: RealClub) -> Figures:
    """Every win and loss is some pitcher's."""
    staff = [record.pitching for record in club.players.values() if record.pitching]
    if staff and all("w" in line and "l" in line for line in staff):
        return {name: sum(line[name] for line in staff) for name in "wl"}
    return {}


class _PlayerRow(NamedTuple):
    line: SheetRow
    name: re.Match[str]
    team: str  # "" where the sheet has no teams
    year: int | None
    figures: Figures


class _Sheet:
    """The batters of a file, or its pitchers. It is `shared` if the file has both."""

    def __init__(
        self, table: StatisticsTable, header: SheetRow, lines: list[SheetRow], *, shared: bool
    ) -> None:
        self.table, self.who, self.read = table, table.who, RowReader(table)
        self.header, self.shared, self.name = header, shared, header.at.source.name
        stem = _WHAT_IT_HOLDS.sub("", PurePath(self.name).stem)
        self.team = printable(stem).strip(" _-.") or "Team"
        self.passed_over: dict[int, str] = {}  # what each such row is called, by its number
        self.traded: list[str] = []  # a folded name for each row of totals for several teams
        self.unsigned: list[str] = []
        players = list(self._players(lines))
        self.marked = any(name["hand"] for _, name in players)
        table.find_blank_zeros([line for line, _ in players])
        self.read.find_units([line for line, _ in players])
        rows = {row.line.number: row for row in self._with_teams(players)}
        sums = summaries.sums(
            {number: row.figures for number, row in rows.items()},
            {number: (row.year, fold(row.team)) for number, row in rows.items()},
        )
        self.passed_over |= {number: rows[number].name["name"] for number in sums}
        self.rows = [
            row
            for number, row in rows.items()
            if number not in sums and (not shared or any(row.figures.values()))
        ]

    def _players(self, lines: list[SheetRow]) -> Iterator[tuple[SheetRow, re.Match[str]]]:
        titles, text = self.header.cells, self.read.text
        for line in lines:
            if sum(a.value == b.value != "" for a, b in zip(titles, line.cells, strict=False)) > 2:
                continue
            name = text(line, "name") or f"{text(line, 'first')} {text(line, 'last')}".strip()
            found = _NAME.fullmatch(name)
            called = (found and found["name"]) or cells.tidy(line.cell(0).value)
            first = "" if self._is_team(0) else line.cell(0).value
            if is_summary(called) or is_summary(first):
                self.passed_over[line.number] = name or called
            elif not self.read.has_figures(line):  # a footnote, or a player who has not played
                if name and not self.shared:
                    self.passed_over[line.number] = name
            elif any(cell.value for cell in line.cells[len(titles) :]):
                mend = 'If a cell holds a comma, put "quotes" round it.'
                raise problem(line.at, "wrong-shape", "this row has too many cells", mend)
            elif not found or not found["name"]:
                mend = "Write one, or delete the row."
                raise problem(line.at, "missing-value", "this player has no name", mend)
            else:
                yield line, found

    def _is_team(self, index: int) -> bool:
        return any(
            self.table.used[name].index == index for name in {"team", "league"} & {*self.table.used}
        )

    def _with_teams(self, players: list[tuple[SheetRow, re.Match[str]]]) -> Iterator[_PlayerRow]:
        teams = [self.read.text(line, "team") for line, _ in players]
        written = list(filter(None, teams))
        # Merged cells name each team once, above the rest of its players.
        if "" in teams and teams[0] and len(set(written)) == len(written):
            raise self.read.bad_cell(players[teams.index("")][0], "team", "Write his team.")
        rows = Counter(name["name"] for _, name in players)
        for (line, name), team in zip(players, teams, strict=True):
            several = _SEVERAL_TEAMS.fullmatch(fold(team))
            if several and rows[name["name"]] > 1:
                self.traded.append(fold(name["name"]))
            elif several or (written and fold(team) in _NO_TEAM):
                self.unsigned.append(name["name"])
            else:
                yield _PlayerRow(line, name, team, self.read.year(line), self.read.figures(line))

    def add_to(self, clubs: _Clubs, usual_year: int | None) -> None:
        for line, name, own_team, own_year, figures in self.rows:
            team, year = own_team or self.team, own_year or usual_year
            club = clubs.setdefault((year, fold(team)), RealClub(team, team, year))
            club.league = club.league or self.read.text(line, "league")
            record = self._record(line, name, club)
            hand = "L" if "*" in name["hand"] else "S" if "#" in name["hand"] else "R"
            usual = hand if self.marked and "?" not in name["hand"] else None
            if self.who == "batters":
                record.batting, record.bats = batting_line(figures), usual or record.bats
                record.positions = self.read.positions(line, figures["ab"])
            else:
                record.pitching, record.throws = pitching_line(figures), usual or record.throws
            record.bats = self.read.hand(line, "bats") or record.bats
            record.throws = self.read.hand(line, "throws") or record.throws

    def _record(self, line: SheetRow, name: re.Match[str], club: RealClub) -> Stint:
        """The same man may be in the batting and in the pitching, but in neither twice."""
        known_as = name["id"] or self.read.text(line, "id")
        earlier = club.players.get(known_as or fold(name["name"]))
        for other in club.players.values() if earlier is None else ():
            nameless = not known_as or other.id == fold(other.name)
            earlier = other if nameless and fold(other.name) == fold(name["name"]) else earlier
        if earlier and (earlier.batting if self.who == "batters" else earlier.pitching):
            message = f"{earlier.name} of {club.name} has a line already, at {earlier.at}"
            mend = 'Add the two up. If they are two people, tell them apart in an "id" column.'
            raise problem(line.at, "duplicate-key", message, mend)
        record = earlier or Stint(known_as or fold(name["name"]), name["name"], line.at)
        return club.players.setdefault(record.id, record)

    def account(self) -> Iterator[str]:
        """How the sheet was read."""
        lines = list(self.table.account())
        if self.passed_over:
            named = (f'"{name}" (row {row})' for row, name in sorted(self.passed_over.items()))
            lines.append(f"Rows: passed over {listing(named)}, as no player's figures.")
        if self.unsigned:
            lines.append(f"Left out, with no team: {listing(self.unsigned, most=6)}.")
        if self.traded:
            rows = plural(len(self.traded), "row")
            lines.append(f"Left out: {rows} of a traded player's totals for several teams.")
        count = plural(len(self.rows), self.who.removesuffix("s"))
        yield "\n  ".join([f"{printable(self.name)}: {count}.", *lines])
