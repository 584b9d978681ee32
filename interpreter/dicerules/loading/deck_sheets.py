"""Reads the cards of a deck from a sheet, which has a column for each field and a row a card."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from statistics import median_low

from dicerules import limits
from dicerules.diagnostics import Problems, Source, Span, problem
from dicerules.loading.files import Files
from dicerules.loading.kinds import SHEET_SUFFIXES
from dicerules.loading.rosters.spreadsheet import SheetRow, letters, ways_to_read
from dicerules.loading.rosters.totals import is_sum
from dicerules.loading.rosters.workbook import as_sheet
from dicerules.loading.yaml.document import Entry, Mapping, Node, Scalar, Sequence
from dicerules.text import fold, whole_number

_RULE = re.compile(r"[-–—=_:`~ ]*|```\w*")
_FORMATTED = re.compile(r"-?[0-9]{1,12}(?:[.,]00?|(?:\.[0-9]{1,12})?[eE]\+0[0-9])")
_ADD_TITLES = 'Put a row of titles above the cards, such as "result" and "count".'


def sheets_named(document: Mapping) -> Iterator[tuple[Mapping, Scalar]]:
    """Each deck whose `cards` is the name of a sheet, and that name."""
    decks = document.mapping("decks")
    for deck in map(decks.mapping, decks.entries):
        if isinstance(named := deck.get("cards"), Scalar) and not (named.blank or named.broken):
            yield deck, named


def fill_in_decks(document: Mapping, files: Files, problems: Problems) -> None:
    """A sheet's rows take the place of its name."""
    for deck, named in sheets_named(document):
        cards: Node = replace(named, broken=True)
        with problems.gathered():
            cards = _cards(as_sheet(_open(named, files), (), problems))
        deck.entries["cards"] = deck.entries["cards"]._replace(value=cards)


def _open(named: Scalar, files: Files) -> Source:
    if not named.name().lower().endswith((*SHEET_SUFFIXES, ".txt")):
        mend = (
            'Count the cards, as in "{out: 24, single: 10}", list them in [ ], '
            "or name a .csv or .xlsx file."
        )
        raise named.refuse(f'"{named.value}" is neither cards nor a sheet', mend)
    return files.open_sheet(named.name(), named.at)


def _cards(sheet: Source) -> Sequence:
    """The titles are the first row that is as full as most are. A heading may stand above it."""
    ways = ([*filter(_says_something, way)] for way in ways_to_read(sheet, limits.NODES))
    rows = max(ways, key=_usual_width)
    if not rows:
        return Sequence(Span(sheet))
    width = _usual_width(rows)
    top = next(place for place, row in enumerate(rows) if len(row.filled) >= width)
    header, titles = rows[top], [*map(fold, rows[top].values)]
    below = [row for row in rows[top + 1 :] if [*map(fold, row.values)] != titles]
    if below and is_sum(below[-1].filled[0].value):
        below.pop()
    _check_titles(header, rows[top + 1 :])
    return Sequence(header.at, [_card(row, header, width) for row in below])


def _says_something(row: SheetRow) -> bool:
    """Or else it is a line that is drawn across the sheet."""
    return not _RULE.fullmatch("".join(row.values))


def _usual_width(rows: list[SheetRow]) -> int:
    return median_low(len(row.filled) for row in rows) if rows else 0


def _check_titles(header: SheetRow, below: list[SheetRow]) -> None:
    """A sheet with no titles would lose its first card, and nobody would notice."""
    seen = set()
    for title in header.filled:
        if whole_number(title.value) is not None:
            raise title.refuse("this sheet has no titles", _ADD_TITLES, "missing-column")
        if fold(title.name()) in seen:
            raise title.refuse(f'"{title.value}" is here twice', "Rename one.", "duplicate-key")
        seen.add(fold(title.value))
    if len(header.filled) == 1 and any(row.values == header.values for row in below):
        raise header.filled[0].refuse("this sheet has no title", _ADD_TITLES, "missing-column")


def _card(row: SheetRow, header: SheetRow, usual_width: int) -> Mapping:
    if len(row.filled) == 1 < usual_width and " " in row.filled[0].value:
        mend = "If it is a note, delete it. If it is a card, fill in another of its cells."
        raise problem(row.at, "bad-value", f"row {row.number} does not look like a card", mend)
    entries = {}
    for index, cell in enumerate(row.cells):
        if (title := header.cell(index)).value:
            entries[fold(title.value)] = Entry(title, _as_typed(cell))
        elif cell.value:
            mend = f"Give it one in row {header.number}, or delete what is in it."
            raise cell.refuse(f"column {letters(index)} has no title", mend, "missing-column")
    return Mapping(row.at, entries)


def _as_typed(cell: Scalar) -> Scalar:
    """A spreadsheet may save 24 as 24.0 or 2.4E+01."""
    text = unicodedata.normalize("NFKC", cell.value)
    if _FORMATTED.fullmatch(text) and (number := Decimal(text.replace(",", "."))) == int(number):
        return replace(cell, value=str(int(number)))
    return cell if text == cell.value or not text.isdecimal() else replace(cell, value=text)
