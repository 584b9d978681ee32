"""A chart as a grid with a cell for each roll, and the change to the text that fills a cell."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from dicerules.diagnostics import Span, UsageError
from dicerules.editor.draft import Draft
from dicerules.editor.usual import Meaning, guess, recognise, usual
from dicerules.editor.yaml_text import SHARED, put, put_item, rekey, remove
from dicerules.language import dice
from dicerules.language.decks import draws_twice
from dicerules.language.dice import ReadAs, Reading
from dicerules.language.operators import constant
from dicerules.language.tree import CounterValue, Effect, OutcomeCall, Thrown
from dicerules.loading.yaml.document import Mapping, Scalar, Sequence
from dicerules.loading.yaml.spelling import row_key
from dicerules.rules.ruleset import Rules
from dicerules.rules.tables import Row, Rows, Table, show
from dicerules.text import spoken, squeeze

MOST_CELLS = 216


class GridCell(NamedTuple):
    roll: Reading
    faces: dice.Faces  # of one throw that gives it
    chance: float
    row: Row | None
    outcome: str | None  # if the cell holds just an outcome's name


class ChartGrid(NamedTuple):
    table: Table
    rows: Rows
    cells: dict[str, GridCell]  # by the roll, as a row's key spells it


def grid_of(table: Table) -> ChartGrid | None:
    """None unless one throw of fixed dice picks the row by itself. A split is only a cell."""
    rows, keys = None if table.is_split else table.rows, table.keys
    if not rows or rows.bounded or len(table.parts) != 1 or not isinstance(keys[0], Thrown):
        return None
    pool = constant(table.parts[0].dice)
    if not isinstance(pool, dice.Die | dice.Combined) or draws_twice([pool]):
        return None
    rolls = dice.readings(pool, table.parts[0].read)
    if len(rolls) > MOST_CELLS:
        return None
    throws, cells = sum(weight for weight, _ in rolls.values()), {}
    for roll in sorted(rolls):
        row = rows.naming(roll) or rows.otherwise
        weight, faces = rolls[roll]
        cells[show(roll)] = GridCell(
            roll, faces, weight / throws, row, _outcome(row) if row else None
        )
    return ChartGrid(table, rows, cells)


def _outcome(row: Row) -> str | None:
    match row.cell:
        case Effect(statements=(OutcomeCall(name=name, by=None),)):
            return name
    return None


def layout(grid: ChartGrid) -> list[list[str | None]] | None:
    """Two dice that are read one by one make a square, with the first die down the side."""
    if grid.table.parts[0].read is ReadAs.TOTAL:
        return None
    at = {cell.faces: roll for roll, cell in grid.cells.items()}
    if any(len(faces) != 2 for faces in at):
        return None
    down, across = (sorted({faces[die] for faces in at}) for die in (0, 1))
    return [
        [None, *map(str, across)],
        *([str(first), *(at.get((first, second)) for second in across)] for first in down),
    ]


def fill(draft: Draft, table: str, rolls: Collection[str], outcome: str | Meaning) -> Draft:
    """The draft in which these rolls give `outcome`, which is added if the game lacks it."""
    name, text = _defined(draft, outcome)
    return replace_cells(draft, table, rolls, name, text)


def replace_cells(
    draft: Draft, table: str, rolls: Collection[str], cell: str, text: str = ""
) -> Draft:
    """As `with_cells`, and the usual results that no roll gives any more are dropped."""
    changed = with_cells(draft, table, rolls, cell, text)
    return without_unused(changed, (_grid(draft, table)[1].cells[roll].outcome for roll in rolls))


def with_cells(
    draft: Draft, table: str, rolls: Collection[str], cell: str, text: str = ""
) -> Draft:
    """All other rolls give what they gave. `text` is the draft's, if more has been added to it."""
    rules, before = _grid(draft, table)
    if not rolls or not set(rolls) <= before.cells.keys():
        raise UsageError("This chart has no such roll.")
    changed = draft.retyped(_rewritten(draft, text or draft.source.text, before, set(rolls), cell))
    wanted = _contents(rules) | {(table, roll): _gist(cell) for roll in rolls}
    if not changed.so_far.rules or _contents(changed.so_far.rules) != wanted:
        raise UsageError(SHARED)
    return changed


def _grid(draft: Draft, table: str) -> tuple[Rules, ChartGrid]:
    rules = draft.so_far.rules
    if not (rules and table in rules.tables and (grid := grid_of(rules.tables[table]))):
        raise UsageError("This chart can be changed only in the text.")
    return rules, grid


def _contents(rules: Rules) -> dict[tuple[str, str], str | None]:
    return {
        (name, roll): _says(cell.row) if cell.row else None
        for name, table in rules.tables.items()
        if (grid := grid_of(table))
        for roll, cell in grid.cells.items()
    }


def _says(row: Row) -> str:
    return _gist(row.cell.at.text) if isinstance(row.cell, Effect) else ""


def _gives(row: Row | None, cell: str) -> bool:
    return row is not None and _says(row) == _gist(cell)


def _gist(cell: str) -> str:
    """What is left of a cell's text, however it is spelt, quoted or broken into lines."""
    return re.sub(r"[\s;\"\\]", "", squeeze(cell))


def _defined(draft: Draft, outcome: str | Meaning) -> tuple[str, str]:
    """The file's own name for an outcome, and a text that has that outcome."""
    known = {squeeze(name): name for name in draft.names("outcomes")}
    name = outcome if isinstance(outcome, str) else outcome.name
    if squeeze(name) in known:
        return known[squeeze(name)], draft.source.text
    meaning = usual().get(name) if isinstance(outcome, str) else outcome
    if not meaning:
        raise UsageError(f'There is no result "{spoken(name):.200}".')
    return name, meaning.written_into(draft.source.text, [*known, *draft.names("counters")])


def _rewritten(draft: Draft, text: str, grid: ChartGrid, rolls: set[str], outcome: str) -> str:
    """A row that holds just these rolls is changed where it stands. Else the rolls move rows."""
    path = ("tables", grid.table.name, "rows")
    if isinstance(_own_table(draft, grid).get("rows"), Sequence):
        for place, roll in enumerate(grid.cells):
            text = put_item(text, path, place, outcome) if roll in rolls else text
        return text
    own = {
        row: [roll for roll, cell in grid.cells.items() if cell.row is row]
        for row in grid.rows.all
        if _is_own(draft, grid, row)
    }
    moving = {roll for roll in rolls if not _gives(grid.cells[roll].row, outcome)}
    home = next((row for row in own if _gives(row, outcome) and own[row]), None)
    # It goes after the last row that starts with a lower roll.
    order, after = list(grid.cells), None
    for row, held in own.items():
        key, kept = row.key, [roll for roll in held if roll not in moving]
        if held and not kept:
            text = put(text, (*path, key), outcome)
            moving -= set(held)
        elif kept != held:
            text = rekey(text, (*path, key), key := _key(grid, kept))
        if held and moving and order.index(held[0]) <= min(map(order.index, moving)):
            after = key
    if not moving:
        return text
    if home:
        return rekey(text, (*path, home.key), _key(grid, {*own[home], *moving}))
    return put(text, (*path, _key(grid, moving)), outcome, after=after)


def _own_table(draft: Draft, grid: ChartGrid) -> Mapping:
    assert draft.so_far.document, "there are rules"
    return draft.so_far.document.mapping("tables").mapping(grid.table.name)


def _is_own(draft: Draft, grid: ChartGrid, row: Row) -> bool:
    """Whether the row names its rolls, in this file, and is not brought in by `<<`."""
    rows = _own_table(draft, grid).mapping("rows")
    written = (entry.key.at for entry in rows.entries.values() if entry.layer == 0)
    return row is not grid.rows.otherwise and row.at in written


def _key(grid: ChartGrid, rolls: Collection[str]) -> str:
    return row_key([cell.roll for cell in grid.cells.values()], rolls)


def without_unused(draft: Draft, outcomes: Iterable[str | None]) -> Draft:
    """An outcome that nothing leads to is dropped, unless it holds any work of the author's.

    With a ball or a strike go its counter and the result in which its count ends.
    """
    rules, document = draft.readable(), draft.so_far.document
    assert document, "there are rules"
    called = {node.name for node in rules.nodes() if isinstance(node, OutcomeCall)}
    for name in sorted(set(filter(None, outcomes)) - called):
        written = document.mapping("outcomes").get(name)
        meaning = recognise(name) or usual().get(guess(name) or "")
        if not (meaning and isinstance(written, Scalar) and _is_uncommented(written.at)):
            continue
        if meaning.is_effect(written.value) and (meaning.counts or recognise(name)):
            draft = draft.retyped(remove(draft.source.text, ("outcomes", name)))
            if meaning.counts:
                draft = without_unused(_without_counter(draft, meaning.counts), [meaning.ends_in])
    return draft


def _without_counter(draft: Draft, name: str) -> Draft:
    """Unless anything still counts it."""
    nodes, text = draft.readable().nodes(), draft.source.text
    if any(isinstance(node, CounterValue) and node.name == name for node in nodes):
        return draft
    is_last = draft.names("counters").keys() == {name}
    return draft.retyped(remove(text, ("counters",) if is_last else ("counters", name)))


def _is_uncommented(at: Span) -> bool:
    above = at.source.line(max(at.line - 1, 1))
    return "#" not in at.source.line(at.line) and not above.lstrip().startswith("#")
