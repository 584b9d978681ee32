"""Tables: dice to throw, values to look up, and rows."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from dicerules.diagnostics import Span
from dicerules.language.dice import ReadAs, Reading
from dicerules.language.tree import Effect, Expression
from dicerules.rules.shown import Shown

By: TypeAlias = Literal["offense", "defense"]


@dataclass(frozen=True, eq=False)
class Row:
    at: Span
    key: str  # as written
    cell: Effect | Rows
    up_to: Expression | None = None


class Range(NamedTuple):
    low: int
    high: int
    row: Row


class Layer(NamedTuple):
    """The rows that one file gives. No two of them share a value."""

    ranges: Sequence[Range]  # sorted
    others: Mapping[Reading, Row]  # words, and faces read one by one

    def find(self, value: Reading) -> Row | None:
        if not isinstance(value, int):
            return self.others.get(value)
        index = bisect_left(self.ranges, (value + 1,)) - 1
        return self.ranges[index].row if index >= 0 and value <= self.ranges[index].high else None


@dataclass(frozen=True, eq=False)
class Rows:
    """A value takes the row that names it, else the first `up to` row it fits, else `else`."""

    at: Span
    all: tuple[Row, ...]
    layers: tuple[Layer, ...]  # a file comes before the one that it extends
    bounded: tuple[Row, ...]
    otherwise: Row | None

    def naming(self, value: Reading) -> Row | None:
        for layer in self.layers:
            if row := layer.find(value):
                return row
        return None

    def taking(self, value: Reading, fits: Callable[[Row], bool | None]) -> Row | None:
        """For those who read a chart with no game in play. `fits` says whether the value is
        within an `up to` row, or None if that depends on the game, and then so does the row."""
        if named := self.naming(value):
            return named
        for row in self.bounded:
            if (within := fits(row)) is not False:
                return row if within else None
        return self.otherwise

    def walk(self) -> Iterator[Row]:
        """Every row, nested ones too."""
        for row in self.all:
            yield row
            if isinstance(row.cell, Rows):
                yield from row.cell.walk()


class Part(NamedTuple):
    """Dice that are read together. Effects can read a part that has a name."""

    name: str
    dice: Expression
    read: ReadAs = ReadAs.TOTAL


@dataclass(frozen=True, eq=False)
class Table:
    at: Span
    name: str
    label: str
    by: By
    parts: tuple[Part, ...]  # none for a lookup
    keys: tuple[Expression, ...]  # what picks the row at each depth
    rows: Rows | None  # none for the dice of `COUNTER = roll 2d6`, which give their total
    is_split: bool = False  # it is one cell of another table: `home_run 1-4 double 5-20`
    is_loose: bool = False  # it stands for `COUNTER = roll 2d6`, or for `draw pack`
    shown: tuple[Shown, ...] | None = None  # beside its throw, if the author says

    def selectors(self) -> Iterator[Expression]:
        """The keys, and the bounds of `up to` rows."""
        yield from self.keys
        yield from (row.up_to for row in (self.rows.walk() if self.rows else ()) if row.up_to)

    def effects(self) -> Iterator[Effect]:
        cells = (row.cell for row in (self.rows.walk() if self.rows else ()))
        return (cell for cell in cells if isinstance(cell, Effect))


def show(value: Reading) -> str:
    """A reading as a row key spells it."""
    return "-".join(map(str, value)) if isinstance(value, tuple) else str(value)
