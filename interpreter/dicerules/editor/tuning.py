"""Tunes a draft in place, as if its author had made the changes on the grid."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from dicerules.diagnostics import Problems, RulesError, Source, UsageError
from dicerules.editor.draft import Draft
from dicerules.editor.grids import ChartGrid, grid_of, with_cells
from dicerules.editor.usual import stem_of
from dicerules.editor.yaml_text import put
from dicerules.loading.yaml.reader import read_yaml
from dicerules.rules.kinds import Kind
from dicerules.rules.ruleset import Rules
from dicerules.rules.tables import Rows
from dicerules.text import numbered
from dicerules.tuning.results import Change, Tuning

# More of any other play, such as triples or errors, might match the averages but would look odd.
_PLAIN = (Kind.SINGLE, Kind.DOUBLE, Kind.HOME_RUN, Kind.WALK, Kind.STRIKEOUT, Kind.OUT, None)
_NEAR_ENOUGH = 0.03


def tuned(
    draft: Draft,
    wanted: Mapping[str, float],
    split: int = 0,
    progress: Callable[[int, int], None] = lambda _done, _most: None,
) -> tuple[Draft, Tuning]:
    """Only the charts that the grid can show are changed. `split` rolls may get a second roll."""
    from dicerules.tuning.judge import Compromise
    from dicerules.tuning.tuner import Tuner

    if not draft.rules:
        raise RulesError(*draft.problems)
    grids = {
        name: grid
        for name, table in draft.rules.tables.items()
        if (grid := grid_of(table))
        and name in draft.names("tables")
        and not any(isinstance(row.cell, Rows) for row in grid.rows.all)
    }
    if not grids:
        mend = 'In a terminal, "dicerules tune" can change more.'
        raise UsageError(f"This game has no simple chart for the page to tune. {mend}")
    rules = replace(draft.rules, examples=())
    found = Tuner(
        rules,
        wanted,
        tables=[*grids],
        split=split,
        within=_NEAR_ENOUGH,
        capped={cell for grid in grids.values() for cell in _odd_plays(rules, grid)},
        judge=Compromise,
        progress=progress,
    ).tune()
    for change in found.changes:
        draft = _changed(draft, change)
    return draft, found


def _changed(draft: Draft, change: Change) -> Draft:
    """A second roll becomes a chart of its own, so that it too can be changed on the grid."""
    cell = change.after
    if change.split:
        stem = f"second_roll_after_{stem_of(change.key)}"
        name = next(name for name in numbered(stem) if name not in draft.names("tables"))
        text = put(draft.source.text, ("tables", name, "label"), f"Second roll after {change.key}")
        dice, rows = second_roll(change)
        text = put(text, ("tables", name, "dice"), dice)
        for key, result in rows.items():
            text = put(text, ("tables", name, "rows", key), result)
        draft, cell = draft.retyped(text), f"roll {name}"
    return with_cells(draft, change.table, change.rolls, "; ".join(cell.splitlines()))


def second_roll(change: Change) -> tuple[str, dict[str, str]]:
    """The die and the rows of a change that is split."""
    table = read_yaml(Source("", change.after), Problems())
    rows = table.mapping("rows")
    return table.prose("dice"), {key.value: rows.prose(name) for name, key, _ in rows}


def _odd_plays(rules: Rules, grid: ChartGrid) -> Iterator[str]:
    """As their cells are written."""
    for cell in grid.cells.values():
        outcome = rules.outcomes.get(cell.outcome or "")
        if outcome and outcome.scored_as not in _PLAIN and cell.row:
            yield cell.row.cell.at.text.strip("\"' ")
