"""A sheet, as the document that the same roster in YAML would be.

Whatever is guessed or dropped, and could change a game, gets a warning, or an error if the
guess is likely wrong.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable

from dicerules.diagnostics import (
    Diagnostic,
    MissingRating,
    Source,
    Span,
    closest,
    did_you_mean,
    listing,
    problem,
)
from dicerules.loading.allow import ALLOW
from dicerules.loading.rosters import positions
from dicerules.loading.rosters.card_rows import card_rows, paths
from dicerules.loading.rosters.columns import NAMING, TITLES, Header, Titles
from dicerules.loading.rosters.spreadsheet import SheetRow, letters
from dicerules.loading.rosters.squads import RosterRow, Squads
from dicerules.loading.rosters.teams import TeamMaker
from dicerules.loading.rosters.totals import is_sum, is_total
from dicerules.loading.rosters.workbook import as_sheet
from dicerules.loading.yaml.document import Entry, Mapping, Scalar, Sequence, as_scalar
from dicerules.rules.reading import LeftOut, Reading, SheetColumn
from dicerules.rules.teams import Team
from dicerules.text import fold, printable, squeeze

_HEADINGS = {"bench": "bench"} | positions.OTHER_ROLES
_RULE = re.compile(r"[-–—=_:`*~ ]*")  # drawn across the sheet
_NOTHING = ("-", "--", "n/a")
_NO_RATINGS = (
    *("#", "no", "num", "number", "jersey", "uniform", "rk", "rank"),
    *("age", "year", "season", "born", "height", "weight", "ht", "wt", "salary", "phone"),
)
_LOOKS_LIKE = {
    "number": re.compile(r"[-+]?[0-9.,]+_?%?"),
    "dice": re.compile(r"[-+]?[0-9]*d[0-9].*|[0-9]+"),
    "switch": re.compile(r"yes|no|true|false|[ynx01]"),
}
_REMARK = re.compile(r"[#*(]|//|.*:|(?:\S+\s+){4}")


class RosterSheet:
    sorter = Squads

    def __init__(self, source: Source, maker: TeamMaker) -> None:
        self.maker, self.problems = maker, maker.problems
        self.titles = self.known_titles()
        source = as_sheet(source, self.titles.loose | self.titles.exact, self.problems)
        self.header, self.lines = self.titles.find(source)
        self.headers = [self.header]
        self.rows: list[RosterRow] = []
        self.left_out: list[SheetRow] = []
        self.read_rows(self.lines)
        for header in self.headers:
            self.problems.extend(header.problems)

    def known_titles(self) -> Titles:
        maker = self.maker
        return Titles(maker.attributes.values(), maker.cards.forms, bool(maker.kinds))

    def team(self, batters: int) -> Mapping:
        maker, at = self.maker, self.header.line.at
        squads = self.sorter(
            self.problems,
            batters,
            maker.needs.pitcher,
            maker.vocabulary.known("position"),
            "role" in maker.attributes,
        ).sort(self.rows)
        if not squads["lineup"]:
            mend = f"Give each a row under the titles. This game needs {batters}."
            raise problem(at, "too-few-players", "this roster has no batters", mend)
        entries = {
            name: Entry(Scalar(at, name), Sequence(at, [row.player for row in rows]))
            for name, rows in squads.items()
        }
        return Mapping(at, entries, any(row.player.broken for row in self.rows))

    def check(self, team: Team) -> None:
        """Note what the team lacks. A column that is not there is one problem, not one a row."""
        missing: dict[tuple[str, Span], Span] = {}
        rows = {row.line.at: row for row in self.rows}
        self.maker.check_posts(team)
        for who in self.maker.vacant(team):
            if "position" in self.header.columns:
                self.maker.note_vacant(team, who)
            else:
                missing.setdefault(("position", self.header.line.at), who.at)
        for player, use in self.maker.lacking(team):
            row = rows.get(player.at)
            if row and use.name in row.header.columns:
                self.maker.note_lacking(player, use, row.cell(use.name).at)
            elif row and use.name in row.header.cards:
                self.maker.note_lacking(player, use, player.at)
            else:
                missing.setdefault((use.name, (row.header if row else self.header).line.at), use.at)
        unused = [header.line.cell(index) for header, index in self._unused()][:200]
        absent = [name for name in self.titles.exact.values() if not self._has(name)]
        slips = {meant: cell for cell in unused if (meant := closest(fold(cell.value), absent))}
        spare = [cell for cell in unused if cell not in slips.values()]
        defaulted = [name for name in self._defaulted() if name not in slips]
        for (name, at), read_at in missing.items():
            by_kind = any(name in kind.attributes for kind in self.maker.kinds.values())
            add = 'Add it, or give each player a "kind"' if by_kind else "Add it"
            mend = f"{add}. The rules read it at {read_at}."
            if slip := slips.pop(name, None):
                at, mend = slip.at, did_you_mean(slip.value, name)
            message, lack = f'this roster has no "{name}" column', MissingRating(name, read_at)
            self.problems.append(Diagnostic(at, "missing-column", message, mend, missing=lack))
        for name, slip in slips.items():
            message = f'the column "{slip.value}" is not used'
            mend, stop = did_you_mean(slip.value, name), name in self._read() | {*TITLES.values()}
            self.problems.doubt(slip.at, "unknown-column", message, mend, stop=stop)
        if spare and defaulted and all(found.severity == "warning" for found in self.problems):
            self._warn_of_defaults(spare, defaulted)

    def reading(self, team: Team) -> Reading:
        became = {
            (h.line.at, index): name for h in self.headers for name, index in h.columns.items()
        }
        became |= {(header.line.at, index): "" for header, index in self._unused()}
        lines = {header.line.at: header.line for header in self.headers}
        columns = (
            SheetColumn(letters(index), _shown(lines[at].cell(index)), became[at, index] or None)
            for at, index in sorted(became, key=lambda place: (place[0].start, place[1]))
        )
        squads = (team.lineup, team.pitchers, team.bench)
        lineup, pitchers, bench = (tuple(player.name for player in squad) for squad in squads)
        left_out = (LeftOut(line.number, _shown(line.filled[0])) for line in self.left_out)
        file, defaults = team.at.source.name, tuple(self._defaulted())
        return Reading(file, tuple(columns), defaults, lineup, pitchers, bench, tuple(left_out))

    def by_row_and_column(self, found: Diagnostic) -> Diagnostic:
        """A problem in a cell also says where a spreadsheet shows that cell."""
        row = bisect_right(self.lines, found.at.start, key=lambda line: line.at.start) - 1
        if found.at.source is not self.header.line.at.source or row < 0:
            return found
        line = self.lines[row]
        return found.in_cell(line.place(line.index_of(found.at)))

    def read_rows(self, lines: Iterable[SheetRow]) -> None:
        header, squad = self.header, ""
        for line in lines:
            is_aside = all(map(_RULE.fullmatch, line.values)) or ALLOW.match(line.filled[0].value)
            if is_aside or self.is_titles_or_totals(line, header):
                self.left_out.append(line)
            elif again := self.titles.header_again(line):
                header = again
                self.headers.append(header)
                if (title := squeeze(self._name(header.line, header).value)).startswith("pitcher"):
                    squad = "pitchers"
                elif title.startswith(("batter", "hitter")):
                    squad = ""
            elif (heading := self._heading(line, header)) is not None:
                squad = heading
                self.left_out.append(line)
            elif self._is_no_player(line, header):
                message = "this row does not look like a player, so it is left out"
                mend = "Delete it. If it is a player, give him a plain name and fill in his row."
                self.problems.warn(line.filled[0].at, "row-left-out", message, mend)
                self.left_out.append(line)
            else:
                self.rows.append(RosterRow(line, header, self.player(line, header), squad))

    def is_titles_or_totals(self, line: SheetRow, header: Header) -> bool:
        repeated = (line.values, line.width) == (header.line.values, header.line.width)
        return repeated or is_total(line.cell(0).value)

    def _heading(self, line: SheetRow, header: Header) -> str | None:
        """The squad that a row such as "Pitchers" starts. Batters are sorted as usual."""
        alone = len(line.filled) == 1 and len(header.columns) > 1
        squad = _HEADINGS.get(squeeze(line.filled[0].value).rstrip(":")) if alone else None
        return "" if squad == "lineup" else squad

    def _is_no_player(self, line: SheetRow, header: Header) -> bool:
        first = line.filled[0].value
        remark = len(line.filled) == 1 and header.line.width > 1 and _REMARK.match(first)
        return bool(remark) or is_sum(self._name(line, header).value)

    def _name(self, line: SheetRow, header: Header) -> Scalar:
        columns = [
            header.columns[name] for name in NAMING if name in header.columns.keys() - {"kind"}
        ]
        parts = [line.cell(index) for index in columns] or [line.cell(line.width)]
        return Scalar(parts[0].at, " ".join(part.value for part in parts).strip())

    def player(self, line: SheetRow, header: Header) -> Mapping:
        if beyond := [cell for cell in line.cells[header.line.width :] if cell.value]:
            mend = 'Give the column a title. If a cell holds a comma, put "quotes" round it.'
            self.problems.error(beyond[0].at, "wrong-shape", "this row has too many cells", mend)
            return Mapping(line.at, broken=True)
        known_by = [line.cell(header.columns[name]) for name in NAMING if name in header.columns]
        if not any(cell.value for cell in known_by):
            mend = "Write one, or delete the row."
            self.problems.error(known_by[0].at, "missing-value", "this player has no name", mend)
            return Mapping(line.at, broken=True)
        entries = {
            name: Entry(header.line.cells[index], line.cell(index))
            for name, index in header.columns.items()
            if name in self.maker.attributes or name == "id"
        }
        for name, (key, cell, _) in entries.items():
            rating = self.maker.attributes.get(name)
            if (
                rating
                and rating.type in ("number", "dice")
                and fold(as_scalar(cell).value) in _NOTHING
            ):
                entries[name] = Entry(key, Scalar(cell.at))
        for card, columns in header.cards.items():
            keys = paths([key for key, _ in columns], self.maker.cards.depth(card))
            cells = [line.cell(index) for _, index in columns]
            if filled := [pair for pair in zip(keys, cells, strict=True) if pair[1].value]:
                at = cells[0].at
                entries[card] = Entry(Scalar(at, card), card_rows(at, filled, self.problems))
        entries["name"] = Entry(Scalar(header.line.at, "name"), self._name(line, header))
        return Mapping(line.at, entries)

    def _has(self, name: str) -> bool:
        meanings = (name, "first name", "last name") if name == "name" else (name,)
        return any(
            one in header.columns or one in header.cards
            for header in self.headers
            for one in meanings
        )

    def _unused(self) -> list[tuple[Header, int]]:
        """The columns that hold something and are not read."""
        filled = {
            (row.header.line.at, index)
            for row in self.rows
            for index, cell in enumerate(row.line.cells)
            if cell.value
        }
        return [(h, i) for h in self.headers for i in h.untaken() if (h.line.at, i) in filled]

    def _read(self) -> set[str]:
        """The attributes that the rules read."""
        return {use.name for use in self.maker.needs.attributes.values()}

    def _defaulted(self) -> list[str]:
        """What the rules read, and a player has only by default because it has no column."""
        kindless = any(not row.cell("kind").value for row in self.rows)
        return [
            name
            for name in self.maker.attributes
            if kindless and name in self._read() - {"kind"} and not self._has(name)
        ]

    def _warn_of_defaults(self, spare: list[Scalar], defaulted: list[str]) -> None:
        titles = listing(
            (f'"{_shown(cell)}"' if cell.value else "one with no title" for cell in spare), most=6
        )
        ratings = listing((f'"{name}"' for name in defaulted), "or", most=6)
        these = f"the columns {titles} are" if len(spare) > 1 else f"the column {titles} is"
        message = f"{these} not used, and there is none for {ratings}, so everybody has the default"
        mend = f"If a column holds {ratings}, give it that title. If not, add a column for it."
        stop = any(self._may_hold(title, name) for title in spare for name in defaulted)
        self.problems.doubt(spare[0].at, "unknown-column", message, mend, stop=stop)

    def _may_hold(self, title: Scalar, rating: str) -> bool:
        """Whether a column's values look like this rating's. Those of "Team" or "Age" do not."""
        if squeeze(title.value).rstrip(".") in _NO_RATINGS:
            return False
        header = next(h for h in self.headers if h.line.at.start <= title.at.start <= h.line.at.end)
        index = header.line.index_of(title.at)
        cells = (row.line.cell(index).value for row in self.rows if row.header is header)
        values = [fold(value) for value in cells if value]
        if (kind := self.maker.attributes[rating].type) not in _LOOKS_LIKE:
            words = (
                self.maker.scope.tables if kind == "table" else self.maker.vocabulary.known(rating)
            )
            return any(value in words for value in values)
        return 2 * sum(bool(_LOOKS_LIKE[kind].fullmatch(value)) for value in values) > len(values)


def _shown(cell: Scalar) -> str:
    return printable(" ".join(cell.value.split()))[:60]
