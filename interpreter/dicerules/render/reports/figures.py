"""Tables of figures, from which the text, the CSV and the HTML of a report are all made."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import Literal, NamedTuple, TypeAlias, assert_never

from rich.console import RenderableType
from rich.text import Text

from dicerules.diagnostics import UsageError, suggest
from dicerules.loading.csv_text import csv_text
from dicerules.render.terminal import TextTable, average

Notation: TypeAlias = Literal[
    "number",
    "fine",
    "percent",
    "whole percent",
    "average",
    "slugging",
    "whole",
    "tenths",
    "innings",
]

_PLACES = {"number": 2, "fine": 4, "tenths": 1, "percent": 3, "whole percent": 2}
_PLACES |= {"average": 3, "slugging": 3}
_HIGHEST = {"percent": 1, "whole percent": 1, "average": 1, "slugging": 4}


class Figure(NamedTuple):
    value: float | None
    style: Notation = "number"
    margin: float | None = None  # of the 95% interval, if this is an estimate
    signed: bool = False

    @property
    def text(self) -> str:
        """An interval that would reach past what is possible is given by its ends, cut short."""
        if self.value is None:
            return "-"
        if self.margin is None and not self.signed and self.value >= 0:
            return _digits(abs(self.value), self.style)
        shown = _digits(abs(self.value), self.style)
        changed = shown != _digits(0, self.style)
        sign = "-" if self.value < 0 and changed else "+" if self.signed and changed else ""
        if self.margin is None:
            return sign + shown
        margin = max(self.margin, 10 ** -_PLACES[self.style])  # so that no estimate looks exact
        low, high, highest = self.value - margin, self.value + margin, _HIGHEST.get(self.style, inf)
        if self.signed or 0 <= low <= high <= highest:
            return f"{sign}{shown} ±{_digits(margin, self.style)}"
        ends = (_digits(end, self.style) for end in (max(low, 0), min(high, highest)))
        return f"{shown} ({' to '.join(ends)})"

    def less(self, other: Figure) -> Figure:
        """The difference, for figures that were found apart from one another."""
        if self.value is None or other.value is None:
            return Figure(None)
        margins = [margin for margin in (self.margin, other.margin) if margin is not None]
        margin = sum(margin**2 for margin in margins) ** 0.5 if margins else None
        return Figure(self.value - other.value, self.style, margin, signed=True)


Cell: TypeAlias = Figure | str


class FigureTable(NamedTuple):
    name: str  # for --table
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    unbanded: Sequence[Sequence[Cell]] = ()  # a distribution's rows, one for each number
    words: Sequence[int] = (0,)  # the columns that are set left

    def texts(self) -> list[list[str]]:
        return [[cell if isinstance(cell, str) else cell.text for cell in row] for row in self.rows]

    def text(self) -> TextTable:
        """A distribution has a bar for each row."""
        rows = self.rows if self.unbanded else ()
        bars = [sum(c.value or 0 for c in row if isinstance(c, Figure)) for row in rows]
        return TextTable(self.headings, self.texts(), words=self.words, bars=bars)


def pick(tables: Sequence[FigureTable], name: str) -> FigureTable:
    named = {table.name: table for table in tables}
    if name not in named:
        raise UsageError(f'There is no table "{name}" here. {suggest(name, named)}')
    return named[name]


def tables_text(tables: Iterable[FigureTable]) -> Iterator[RenderableType]:
    for table in tables:
        yield Text(f"\n{table.title}".rstrip(), "bold")
        yield table.text()


def table_csv(table: FigureTable) -> str:
    """Figures have full precision, and an estimate has a column for its margin."""
    columns: list[list[object]] = []
    for heading, *cells in zip(table.headings, *(table.unbanded or table.rows), strict=True):
        columns.append(
            [heading, *(cell if isinstance(cell, str) else cell.value for cell in cells)]
        )
        margins = [cell.margin if isinstance(cell, Figure) else None for cell in cells]
        if any(margin is not None for margin in margins):
            columns.append([f"{heading} margin", *margins])
    return csv_text(zip(*columns, strict=True))


def _digits(value: float, style: Notation) -> str:
    match style:
        case "percent":
            return f"{value:.1%}"
        case "whole percent":
            return f"{value:.0%}"
        case "average" | "slugging":
            return average(value)
        case "whole":
            return f"{value:.0f}"
        case "innings":  # 6.2 is six innings and two outs
            return "{}.{}".format(*divmod(round(3 * value), 3))
        case "number" | "fine" | "tenths":
            return f"{value:,.{_PLACES[style]}f}"
        case _:
            assert_never(style)
