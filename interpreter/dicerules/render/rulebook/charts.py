"""A table as a chart: its rows in words, in the order in which they are tried."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import takewhile
from typing import NamedTuple

from dicerules.diagnostics import listing
from dicerules.language import tree
from dicerules.language.decks import Deck
from dicerules.language.dice import ReadAs, Reading, dice_in
from dicerules.render.rulebook.chances import row_chances, row_for
from dicerules.render.rulebook.english import English
from dicerules.render.rulebook.fixed import own_words
from dicerules.render.rulebook.words import (
    SIDES,
    bases_words,
    capital,
    is_one_handful,
    quoted,
    span_words,
    throw_or_draw,
)
from dicerules.rules.tables import By, Part, Row, Rows, Table, show
from dicerules.text import spoken

_READ = {
    ReadAs.TOTAL: "",
    ReadAs.ORDERED: "Tell the dice apart, and read them in order.",
    ReadAs.UNORDERED: "The order of the dice does not matter.",
    ReadAs.DIGITS: "Tell the dice apart, and read them in order as the digits of one number.",
}
_WIDEST_GRID = 8
_WORDIEST_GRID = 240  # characters across. Past that, each cell is a tall strip of words


class ChartLine(NamedTuple):
    """Where a key is not a throw, `chance` is for a game in which that key picks this row."""

    path: tuple[str, ...]  # as in `events.Rolled.rows`
    keys: tuple[str, ...]  # the same in words, less any rolls that a later file took over
    text: str
    chance: float | None


class PrintedGrid(NamedTuple):
    """The lines laid out two ways. A row with one line has it in every column."""

    down: str
    across: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, tuple[ChartLine, ...]], ...]


class PrintedChart(NamedTuple):
    title: str
    how: str  # who throws what, and how it is read
    headings: tuple[str, ...]  # one for each key
    lines: tuple[ChartLine, ...]
    grid: PrintedGrid | None


class PrintedCharts:
    def __init__(self, english: English) -> None:
        self.english = english
        self.rules = english.rules

    def chart(self, table: Table) -> PrintedChart:
        chances = row_chances(self.rules, table)
        lines = tuple(self.lines(table, table.rows, (), (), chances)) if table.rows else ()
        headings = tuple(map(self.heading, table.keys))
        grid = self.pairs(table, lines) or _matrix(headings, lines)
        return PrintedChart(self.english.title(table.name), self.how(table), headings, lines, grid)

    def heading(self, key: tree.Expression) -> str:
        match key:
            case tree.HeldWord():
                return self.heading(key.counter)
            case tree.Thrown(name=name) | tree.CounterValue(name=name, owner=None) if name:
                return capital(spoken(self.english.spelt(name)))
        return capital(self.english.value(key).removeprefix("the "))

    def how(self, table: Table) -> str:
        if own := own_words(self.rules, "tables", table.name):
            return " ".join(own)
        dice = [self.english.value(part.dice) + self.called(part) for part in table.parts]
        verb = throw_or_draw(self.english.known(part.dice) for part in table.parts)
        said = (
            [f"{capital(SIDES[self.thrower(table)])} {verb}s {listing(dice, most=99)}."]
            if dice
            else []
        )
        if any(map(self.adds_dice, table.parts)):
            said.append("Add the dice up." if len(table.parts) == 1 else self.sums(table))
        if len(ways := {part.read for part in table.parts}) == 1:
            said.append(_READ[ways.pop()])
        else:
            special = (part for part in table.parts if _READ[part.read])
            said += [f"For {quoted(part.name)}: {_READ[part.read]}" for part in special]
        if table.rows and any(row.up_to for row in table.rows.walk()):
            said.append("Read down the chart, and use the first row that fits.")
        if split := next(filter(None, map(self.english.split, table.effects())), None):
            again = self.english.value(split.parts[0].dice)
            said.append(f"Where results have numbers after them, throw {again} to pick one.")
        return " ".join(filter(None, said))

    def thrower(self, table: Table) -> By:
        """A chart that only the fielding side's manager rolls is that side's, `by` or no `by`."""

        def rolls(nodes: Iterable[tree.Node]) -> int:
            named = (node.table for node in nodes if isinstance(node, tree.Roll))
            return sum(isinstance(one, tree.Constant) and one.value == table.name for one in named)

        choices = (one for one in self.rules.choices.values() if one.by == "defense")
        his = rolls(node for choice in choices for node in tree.walk(choice.default))
        has_own_decks = any(deck.per_team for deck in self.rules.decks)  # then `by` picks the deck
        return (
            "defense"
            if his and not has_own_decks and his == rolls(self.rules.nodes())
            else table.by
        )

    def called(self, part: Part) -> str:
        pool = self.english.known(part.dice)
        if not part.name or part.name in self.rules.dice:
            return ""
        return f" as the {quoted(part.name)} {'card' if isinstance(pool, Deck) else 'roll'}"

    def adds_dice(self, part: Part) -> bool:
        """Whether it is a total that its words, such as "two ordinary dice", do not show."""
        pool = self.english.known(part.dice)
        return part.read is ReadAs.TOTAL and is_one_handful(pool) and len(dice_in(pool)) > 1

    def sums(self, table: Table) -> str:
        names = [quoted(part.name) for part in table.parts if self.adds_dice(part)]
        return f"For {listing(names, most=len(names))}, add the dice up."

    def lines(
        self,
        table: Table,
        rows: Rows,
        path: tuple[str, ...],
        keys: tuple[str, ...],
        chances: Mapping[Row, float | None],
    ) -> Iterator[ChartLine]:
        for row, key in self.standing(rows, table.keys[len(path)]):
            here = (*path, row.key), (*keys, key)
            if chances[row] == 0:
                continue
            if isinstance(row.cell, Rows):
                yield from self.lines(table, row.cell, *here, chances)
            else:
                yield ChartLine(*here, self.english.cell(row.cell), chances[row])

    def standing(self, rows: Rows, key: tree.Expression) -> Iterator[tuple[Row, str]]:
        """The rows that are not overridden, in the order in which to try them, with their keys."""
        left: dict[Row, list[str]] = {}
        lowest: dict[Row, int] = {}
        cut: set[Row] = set()
        taken: list[tuple[int, int]] = []
        for layer in rows.layers:
            for low, high, row in layer.ranges:
                spans = list(_outside(low, high, taken))
                cut |= set() if spans == [(low, high)] else {row}
                for span in spans:
                    lowest.setdefault(row, span[0])
                    left.setdefault(row, []).append(span_words(*span))
            for value, row in layer.others.items():
                if rows.naming(value) is row:
                    left.setdefault(row, []).append(show(value))
                else:
                    cut.add(row)
            taken = sorted(taken + [span[:2] for span in layer.ranges])
        named = [row for row in rows.all if row in left]
        if len(rows.layers) > 1:
            named.sort(key=lambda row: lowest.get(row, 0))
        floor = min(lowest.values(), default=0)
        beneath = [*takewhile(lambda row: self.stops_below(row, floor), rows.bounded)]
        yield from ((row, self.bound(row)) for row in beneath)
        for row in named:
            if isinstance(key, tree.FieldFact) and key.name == "bases":
                yield row, "; ".join(map(bases_words, left[row]))
            else:
                yield row, spoken(", ".join(left[row]) if row in cut else row.key)
        yield from ((row, self.bound(row)) for row in rows.bounded[len(beneath) :])
        if rows.otherwise:
            yield rows.otherwise, "any other"

    def stops_below(self, row: Row, floor: int) -> bool:
        """Such a row takes no roll from those that name one, so it can stand above them."""
        top = row.up_to and self.english.known(row.up_to)
        return isinstance(top, int) and top < floor

    def bound(self, row: Row) -> str:
        assert row.up_to
        if isinstance(row.up_to, tree.AttributeValue):
            rating = f"{quoted(self.english.spelt(row.up_to.name))} rating"
            return f"up to {self.english.owned(row.up_to.owner, rating)}"
        return f"up to {self.english.value(row.up_to)}"

    def pairs(self, table: Table, lines: tuple[ChartLine, ...]) -> PrintedGrid | None:
        """Two dice that are read in order."""
        in_order = [part.read for part in table.parts] == [ReadAs.ORDERED]
        pool = self.english.known(table.parts[0].dice) if in_order else None
        dice, rows = dice_in(pool) if pool else (), table.rows
        if len(dice) != 2 or len(table.keys) > 1 or not rows or len(dice[1].faces) > _WIDEST_GRID:
            return None
        by_key = {line.path[0]: line for line in lines}

        def line(pair: Reading) -> ChartLine:
            row = row_for(self.rules, rows, table.keys[0], {table.parts[0].name: pair})
            return by_key[row.key] if row else ChartLine((), (), "", None)

        down, across = (die.faces for die in dice)
        cells = tuple((str(a), tuple(line((a, b)) for b in across)) for a in down)
        return PrintedGrid("First die", "Second die", tuple(map(str, across)), cells)


def _matrix(headings: tuple[str, ...], lines: tuple[ChartLine, ...]) -> PrintedGrid | None:
    """Two keys, where every row that looks at the second parts it in the same way."""
    rows: dict[str, list[ChartLine]] = {}
    for line in lines:
        rows.setdefault(line.keys[0], []).append(line)
    splits = {tuple(line.keys[1] for line in row) for row in rows.values() if row[0].keys[1:]}
    if len(headings) != 2 or len(splits) != 1:
        return None
    (columns,) = splits
    if max(len(line.text) for line in lines) * min(len(columns), len(rows) + 1) > _WORDIEST_GRID:
        return None
    if len(columns) <= _WIDEST_GRID:
        cells = tuple((key, tuple(row)) for key, row in rows.items())
        return PrintedGrid(headings[0], headings[1], columns, cells)
    if len(rows) <= _WIDEST_GRID and all(len(line.keys) == 2 for line in lines):
        turned = tuple(zip(columns, zip(*rows.values(), strict=True), strict=True))
        return PrintedGrid(headings[1], headings[0], tuple(rows), turned)
    return None


def _outside(low: int, high: int, taken: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """What is left of a range. `taken` is sorted."""
    for start, end in taken:
        if low < start <= high:
            yield low, start - 1
        if start <= high:
            low = max(low, end + 1)
    if low <= high:
        yield low, high
