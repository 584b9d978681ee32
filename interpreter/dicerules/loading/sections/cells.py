"""The shorter ways to write a table's cells: a list for rows, and a table inside a cell."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from dicerules.diagnostics import RulesError, Span, listing, plural, problem
from dicerules.loading.sections.rows import RowKey
from dicerules.loading.yaml.document import Entry, Mapping, Node, Scalar, Sequence
from dicerules.rules.tables import show
from dicerules.text import fold

LISTED = "<list>"  # where rows keep the older list that they change in part
TABLE_KEYS = ("dice", "read", "keys", "columns", "split", "rows", "by", "label")


def is_table(cell: Node) -> bool:
    return (
        isinstance(cell, Mapping)
        and isinstance(cell.get("rows"), Mapping | Sequence)
        and ("dice" in cell or "keys" in cell)
    )


def tables_in(node: Node | None) -> Iterator[Mapping]:
    """Those that are written inside it, at any depth."""
    if isinstance(node, Mapping):
        if is_table(node):
            yield node
        for _, _, value in node:
            yield from tables_in(value)
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from tables_in(item)


def keyed(rows: Mapping | Sequence, at: Span, level: RowKey, columns: list[Scalar]) -> Mapping:
    """The rows with a key each. A list takes its keys from `columns`, or else from the dice."""
    if isinstance(rows, Sequence):
        return Mapping(at, _listed(rows, 0, level, columns))
    entries = dict(rows.entries)
    if (older := entries.pop(LISTED, None)) and isinstance(older.value, Sequence):
        entries = _listed(older.value, older.layer, level, columns) | entries
    return Mapping(at, entries, rows.broken)


def _cut_at_a_comma(cells: Sequence) -> bool:
    """Whether two cells in a row end with rolls, as the results of one split cell do."""
    ends = [isinstance(cell, Scalar) and cell.value[-1:].isdigit() for cell in cells.items]
    return cells.at.source.text[cells.at.start] == "[" and any(map(all, pairwise(ends)))


def _listed(cells: Sequence, layer: int, level: RowKey, columns: list[Scalar]) -> dict[str, Entry]:
    if any(isinstance(cell, Mapping) and len(cell.entries) == 1 for cell in cells.items):
        if cells.at.source.text[cells.at.start] == "-":
            mend = 'Delete the "-" at the start of each of these lines.'
            raise problem(cells.at, "wrong-shape", "rows that have keys are not a list", mend)
        if level.rolls is None or len(level.rolls) != len(cells.items):
            mend = "Put { } round them, in place of [ ]."
            raise problem(cells.at, "wrong-shape", "rows that have keys are not a list", mend)
    if any(column.broken for column in columns):
        raise RulesError()
    if not columns and level.rolls is None:
        mend = 'Give each cell a key, or list the keys once in the table, as "columns: [0, 1, 2+]".'
        raise problem(cells.at, "wrong-shape", "nothing says what each of these is for", mend)
    rolls = list(level.rolls or ())
    names = [column.name() for column in columns] or [
        show(roll) for roll in (rolls if isinstance(rolls[0], str) else sorted(rolls))
    ]
    if len(names) != len(cells.items):
        message = f"this has {plural(len(cells.items), 'cell')}, where it needs {len(names):,}"
        mend = f"Write one for each of {listing(names)}."
        if len(cells.items) > len(names) and _cut_at_a_comma(cells):
            mend += " A comma ends a cell, so leave it out between the results of a split cell."
        raise problem(cells.at, "wrong-shape", message, mend)
    keys = columns or [Scalar(cell.at, name) for cell, name in zip(cells.items, names, strict=True)]
    entries: dict[str, Entry] = {}
    for key, cell in zip(keys, cells.items, strict=True):
        if fold(key.value) in entries:
            raise key.refuse(f'"{key.value}" is here twice', "Delete one.", "duplicate-key")
        entries[fold(key.value)] = Entry(key, cell, layer)
    return entries
