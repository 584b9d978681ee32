"""Tunes a draft in place, as if its author had made the changes on the grid."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from dicerules.api import tune
from dicerules.diagnostics import Problems, RulesError, Source, UsageError
from dicerules.editor.draft import Draft
from dicerules.editor.grids import ChartGrid, grid_of, with_cells, without_unused
from dicerules.editor.usual import stem_of
from dicerules.editor.yaml_text import put
from dicerules.loading.yaml.reader import read_yaml
from dicerules.rules.kinds import HITS, Kind
from dicerules.rules.ruleset import Rules
from dicerules.rules.tables import Rows
from dicerules.text import fold, numbered
from dicerules.tuning.results import Change, Tuning

# A chart can match the averages with none of the first, or with little but the second.
_NEVER_LOST = (Kind.SINGLE, Kind.DOUBLE, Kind.HOME_RUN, Kind.WALK, Kind.STRIKEOUT)
_NEVER_MOVED = (Kind.SACRIFICE_FLY, Kind.SACRIFICE_BUNT)
_STAPLES = (*HITS, Kind.WALK, Kind.STRIKEOUT)
_PLAIN = (*_STAPLES, Kind.OUT, None)
_RARE, _MOST_SPARED = 0.06, 1 / 3  # of a chart: two throws in 36 are rare
_NEAR_ENOUGH = 0.03


def tuned(draft: Draft, wanted: Mapping[str, float], split: int = 0) -> tuple[Draft, Tuning]:
    """Only the charts that the grid can show are changed. `split` rolls may get a second roll."""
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

    def keeping(kinds: Iterable[Kind]) -> Tuning:
        pins = [f"{name}:{pin}" for name in grids for pin in _pins(rules, grids[name], kinds)]
        return tune(rules, wanted, tables=[*grids], pins=pins, split=split, within=_NEAR_ENOUGH)

    # A result that is aimed at is left free, so that a second roll can make it rarer.
    aimed = {f"{kind}s": kind for kind in _NEVER_LOST if f"{kind}s" in wanted}
    found = keeping([kind for kind in _NEVER_LOST if kind not in aimed.values()])
    if any(one.name in aimed and one.before and not one.after for one in found.figures):
        found = keeping(_NEVER_LOST)
    for change in found.changes:
        draft = _changed(draft, change)
    return without_unused(draft, (fold(change.before) for change in found.changes)), found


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


def _pins(rules: Rules, grid: ChartGrid, kept: Iterable[Kind]) -> Iterator[str]:
    """What must stay for the game to feel like baseball, and like its author's."""
    rolls = defaultdict[str, dict[str, float]](dict)
    for roll, cell in grid.cells.items():
        if cell.outcome and cell.outcome in rules.outcomes:
            rolls[cell.outcome][roll] = cell.chance
    shares = {name: sum(chances.values()) for name, chances in rolls.items()}
    kinds = {name: rules.outcomes[name].scored_as for name in rolls}
    commonest = {kinds[name]: name for name in sorted(shares, key=shares.__getitem__)}
    staples = {commonest.get(kind) for kind in _STAPLES}
    spared = [name for name in rolls if shares[name] < _RARE and name not in staples]
    odd = [name for name in spared if kinds[name] not in _PLAIN]
    # Enough must be left to move.
    spared = next(s for s in (spared, odd, []) if sum(shares[name] for name in s) <= _MOST_SPARED)
    yield from (name for name in rolls if name in spared or kinds[name] in _NEVER_MOVED)
    for kind in kept:
        if kind in commonest and kind not in map(kinds.get, spared):
            chances = rolls[commonest[kind]]
            yield min(chances, key=chances.__getitem__)
