"""A table of a season. Its columns and rows say what they are, so nothing goes by a heading."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

from dicerules.render.reports.figures import Cell, Figure, FigureTable

ColumnRole: TypeAlias = Literal[
    "name",  # or any other words
    "team_id",
    "group",  # by which the table may be split into several
    "side",  # a team in a game
    "score",  # of the side before it
    "figure",
    "total",  # a figure that sums up those before it
    "average",  # a figure in which only those who qualify can lead
    "real",  # a figure from life
]
# What a cell may lead to. "team" is the row's first, and "second_team" its other.
LinkKind: TypeAlias = Literal["player", "team", "second_team", "game"]


class PageLink(NamedTuple):
    kind: Literal["player", "team", "game"]
    id: str


class SeasonColumn(NamedTuple):
    key: str
    heading: str
    role: ColumnRole = "figure"
    lowest_first: bool = False  # whether the least figure is the best, or the earliest
    meaning: str = ""
    blank: float | None = None  # what a cell with no figure stands for, if anything
    link: LinkKind | None = None

    @property
    def is_words(self) -> bool:
        return self.role in ("name", "team_id", "group", "side")

    @property
    def style(self) -> str:
        """Its classes in a page. Most cells are plain figures, which have none."""
        if self.is_words:
            return f"words {self.role}"
        return "" if self.role in ("figure", "average") else self.role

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
    is_substitute: bool = False  # so he is set in, under the man whom he replaced
    person: str = ""  # the one that it is about

    def link(self, column: SeasonColumn) -> PageLink | None:
        match column.link:
            case "player" if self.person:
                return PageLink("player", self.person)
            case "team" if self.teams:
                return PageLink("team", self.teams[0])
            case "second_team":
                return PageLink("team", self.teams[1])
            case "game" if self.game:
                return PageLink("game", str(self.game))
        return None


class SeasonTable(NamedTuple):
    name: str  # for --table
    title: str
    columns: Sequence[SeasonColumn]
    rows: Sequence[SeasonRow]
    note: str = ""  # to go under it

    def figures(self) -> FigureTable:
        """For text and CSV."""
        headings = [column.heading for column in self.columns]
        words = [place for place, column in enumerate(self.columns) if column.is_words]
        cells = [
            [f"  {row.cells[0]}", *row.cells[1:]] if row.is_substitute else row.cells
            for row in self.rows
        ]
        return FigureTable(self.name, self.title, headings, cells, words=words)

    def texts(self) -> list[list[str]]:
        return [[c if isinstance(c, str) else c.text for c in row.cells] for row in self.rows]

    def without(self, *keys: str) -> SeasonTable:
        kept = [place for place, column in enumerate(self.columns) if column.key not in keys]
        return self._replace(
            columns=[self.columns[place] for place in kept],
            rows=[row._replace(cells=[row.cells[place] for place in kept]) for row in self.rows],
        )

    def without_blanks(self, *keys: str) -> SeasonTable:
        """Leaves out the columns that no row has anything in: of these, or of all."""
        blank = (
            column.key
            for place, column in enumerate(self.columns)
            if not keys or column.key in keys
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


class SeasonReport(NamedTuple):
    title: str
    subtitle: str
    tables: Sequence[SeasonTable]
    footnotes: Sequence[str] = ()


def whole(count: float | None) -> Figure:
    return Figure(count, "whole")


def _is_filled(cell: Cell) -> bool:
    return bool(cell) if isinstance(cell, str) else cell.value is not None
