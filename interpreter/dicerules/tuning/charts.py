"""The cells that may be changed, and what each may become, less what the author has pinned."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, TypeAlias

from dicerules import limits
from dicerules.diagnostics import UsageError, listing, suggest
from dicerules.rules.tables import Row, Table
from dicerules.text import fold, plain, squeeze
from dicerules.tuning.cells import Finder, TunableCell, outcomes_in

_WHAT_MOVES = (
    'Tuning moves rolls between the rows of a table under "tables:", so the table needs dice, '
    "and two results or more that do not depend on a player's ratings."
)


class NoCharts(UsageError):
    """No roll of a chart can move. Something else may."""


class Filling(NamedTuple):
    """A cell's new result. If it is split, that is on the top `faces` of a follow-up die."""

    result: str
    faces: int = 0


Plan: TypeAlias = Mapping[TunableCell, Filling]  # the cells that differ from the original's


@dataclass(frozen=True, eq=False)
class TunableChart:
    """One column of a table, or the whole of a table that has none."""

    cells: tuple[TunableCell, ...]  # that may change
    shares: Mapping[str, float]  # the results that they may give, commonest first
    sides: int  # of the follow-up die
    only_here: tuple[str, ...]  # the results that no fixed cell of the column gives

    def giving(self, result: str) -> list[TunableCell]:
        return [cell for cell in self.cells if cell.result == result]

    def lost(self, plan: Plan) -> list[str]:
        """The results that no roll would give any more."""
        given = {cell.result for cell in self.cells if cell not in plan or plan[cell].faces}
        given |= {plan[cell].result for cell in self.cells if cell in plan}
        return [result for result in self.only_here if result not in given]


class TunableCharts(NamedTuple):
    movable: list[TunableChart]
    cells: Mapping[Table, Sequence[TunableCell]]  # all of those tables' cells


def find_charts(
    finder: Finder, names: Sequence[str], pins: Iterable[str], known: Container[str]
) -> TunableCharts:
    """A pin need not be on a chart if, squeezed, it is `known`."""
    tables = [_table(finder, name) for name in names] or [*finder.tables.values()]
    cells = {table: _cells(finder, table) for table in tables}
    pinned = {held for pin in pins for held in _pinned(finder, cells, pin, known)}
    if bare := [table.name for table in cells if not any(_charts(finder, cells[table], set()))]:
        if names:
            raise UsageError(f'The table "{bare[0]}" has no rolls to move. {_WHAT_MOVES}')
        if len(bare) == len(cells):
            raise NoCharts(f"{finder.rules.name} has no chart to tune.", _WHAT_MOVES)
    charts = [chart for table in cells for chart in _charts(finder, cells[table], pinned)]
    if not charts:
        raise NoCharts("The pins leave no roll that can move. Pin fewer rows or outcomes.")
    rolls, results = sum(len(c.cells) for c in charts), sum(len(c.shares) for c in charts)
    if rolls > limits.TUNED_CELLS or results > limits.TUNED_RESULTS:
        raise NoCharts(
            f"These charts have {rolls:,} cells and {results:,} results, and the limits for tuning "
            f"are {limits.TUNED_CELLS:,} and {limits.TUNED_RESULTS}. "
            "Pick fewer tables, or pin some rows or outcomes."
        )
    return TunableCharts(charts, cells)


def _table(finder: Finder, name: str) -> Table:
    if table := {squeeze(known): one for known, one in finder.tables.items()}.get(squeeze(name)):
        return table
    mend = suggest(fold(name), finder.tables)
    raise UsageError(f'{finder.rules.name} has no table "{name:.{limits.NAME_LENGTH}}". {mend}')


def _cells(finder: Finder, table: Table) -> list[TunableCell]:
    cells = list(islice(finder.cells(table), limits.TUNED_CELLS + 1))
    if len(cells) > limits.TUNED_CELLS:
        raise NoCharts(
            f'The table "{table.name}" has more than the limit for tuning of '
            f"{limits.TUNED_CELLS:,} cells. Pick other tables, or give it fewer dice."
        )
    return cells


def _charts(
    finder: Finder, cells: Sequence[TunableCell], pinned: set[TunableCell | Row]
) -> Iterator[TunableChart]:
    """A changed row is written out whole, which cannot be done if it has a table in it."""
    unwritable = {cell.steps[0].key for cell in cells if not cell.result}
    columns = defaultdict[tuple[str, ...], list[TunableCell]](list)
    for cell in cells:
        held = cell in pinned or cell.steps[-1].row in pinned or cell.steps[0].key in unwritable
        if cell.rolls and not held:
            columns[cell.column].append(cell)
    for column, free in columns.items():
        table, shares = free[0].table, defaultdict[str, float](float)
        for cell in free:
            shares[cell.result] += cell.chance
        # A result whose own rolls cannot move may still be given more.
        rows = [cell.steps[-1].row for cell in cells if cell.column == column]
        rows += (*table.rows.bounded, *filter(None, [table.rows.otherwise])) if table.rows else ()
        for row in rows:
            if row not in pinned and finder.text(row):
                shares.setdefault(finder.text(row), 0.0)
        if len(shares) > 1:
            ranked = dict(sorted(shares.items(), key=lambda item: -round(item[1], 12)))
            moving = set(free)
            fixed = {cell.result for cell in cells if cell.column == column and cell not in moving}
            only_here = tuple(one for one in ranked if ranked[one] and one not in fixed)
            yield TunableChart(tuple(free), ranked, finder.follow_up_sides(table), only_here)


def _pinned(
    finder: Finder, cells: Mapping[Table, Sequence[TunableCell]], pin: str, known: Container[str]
) -> list[TunableCell | Row]:
    """The cells of a pinned roll, which stay; and the rows of a pinned result, which gains none."""
    name, colon, what = plain(pin).rpartition(":")
    tables = [_table(finder, name)] if colon else [*cells]
    if colon and tables[0] not in cells:
        return []
    rows = [row for table in tables if table.rows for row in table.rows.walk()]
    named = {row: [*filter(None, (finder.text(row), *outcomes_in(row)))] for row in rows}
    held: list[TunableCell | Row] = []
    for piece in (piece.strip() for piece in what.split(",")):
        near = [cell for table in tables for cell in cells[table] if _is_at(cell, piece)]
        # One roll is pinned by itself, and not with the others of its row.
        found: list[TunableCell | Row] = [*([c for c in near if c.steps[0].key == piece] or near)]
        found = found or [row for row in rows if squeeze(piece) in map(squeeze, named[row])]
        if not found and (colon or squeeze(piece) not in known):
            mend = 'Pin a roll, such as "6-6", or an outcome that a row names.'
            mend = suggest(fold(piece), (word for row in rows for word in named[row]), mend)
            where = listing((f'"{table.name}"' for table in tables), "or", most=4)
            shown = f"{piece:.{limits.NAME_LENGTH}}"
            raise UsageError(f'There is no roll or result "{shown}" to pin in {where}. {mend}')
        held += found
    return held


def _is_at(cell: TunableCell, key: str) -> bool:
    """`2-5` is two faces where the dice are read one by one, and else a range."""
    step = cell.steps[0]
    if squeeze(key) in (squeeze(step.key), *map(squeeze, step.row.key.split(","))):
        return True
    ends = re.fullmatch(r"([0-9]{1,9}) *- *([0-9]{1,9})", key)
    return bool(ends and isinstance(step.roll, int) and int(ends[1]) <= step.roll <= int(ends[2]))
