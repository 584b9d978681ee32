"""A table of a season. Its columns and rows say what they are, so nothing goes by a heading."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

from dicerules.render.reports.figures import Cell, FigureTable

ColumnRole: TypeAlias = Literal[
    "name",  # or any other words
    "team_id",
    "group",  # by which the table may be split into several
    "side",  # a team in a game
    "score",  # of the side before it
    "figure",
    "average",  # a figure in which only those who qualify can lead
    "real",  # a figure from life
]


class SeasonColumn(NamedTuple):
    key: str
    heading: str
    role: ColumnRole = "figure"
    lowest_first: bool = False  # whether the least figure is the best, or the earliest
    meaning: str = ""
    blank: float | None = None  # what a cell with no figure stands for, if anything

    @property
    def is_words(self) -> bool:
        return self.role in ("name", "team_id", "group", "side")

    def real(self) -> SeasonColumn:
        """The same figure, as it was in life."""
        meaning = self.meaning and f"{self.meaning}, in life"
        key, heading = f"real_{self.key}", f"Real {self.heading}"
        return self._replace(key=key, heading=heading, role="real", meaning=meaning)


class SeasonRow(NamedTuple):
    cells: Sequence[Cell]
    teams: tuple[str, ...] = ()  # the ids of those that it is about
    game: int | None = None  # the number of the one that it is about
    is_total: bool = False
    qualifies: bool = True  # to lead in an average


class SeasonTable(NamedTuple):
    name: str  # for --table
    title: str
    columns: Sequence[SeasonColumn]
    rows: Sequence[SeasonRow]

    def figures(self) -> FigureTable:
        """For text and CSV."""
        headings = [column.heading for column in self.columns]
        words = [place for place, column in enumerate(self.columns) if column.is_words]
        cells = [row.cells for row in self.rows]
        return FigureTable(self.name, self.title, headings, cells, words=words)

    def without(self, *keys: str) -> SeasonTable:
        kept = [place for place, column in enumerate(self.columns) if column.key not in keys]
        return self._replace(
            columns=[self.columns[place] for place in kept],
            rows=[row._replace(cells=[row.cells[place] for place in kept]) for row in self.rows],
        )

    def without_blanks(self) -> SeasonTable:
        """Leaves out the columns that no row has anything in."""
        blank = (
            column.key
            for place, column in enumerate(self.columns)
            if self.rows and not any(_is_filled(row.cells[place]) for row in self.rows)
        )
        return self.without(*blank)

    def by_group(self) -> Iterator[SeasonTable]:
        place = next((n for n, column in enumerate(self.columns) if column.role == "group"), None)
        if place is None:
            yield self
            return
        for group, rows in groupby(self.rows, key=lambda row: row.cells[place]):
            part = self._replace(title=str(group) or self.title, rows=list(rows))
            yield part.without(self.columns[place].key)


def _is_filled(cell: Cell) -> bool:
    return bool(cell) if isinstance(cell, str) else cell.value is not None
