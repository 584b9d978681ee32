"""Writes a plan as a rule file that extends the original, and lists what it changes."""

from __future__ import annotations

import os
import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath
from textwrap import wrap

from dicerules import limits
from dicerules.loading.files import BUNDLED, Files, as_typed
from dicerules.loading.layers import FORMAT
from dicerules.loading.writing import seen_from
from dicerules.loading.yaml.spelling import spelt
from dicerules.rules.ruleset import Rules
from dicerules.rules.tables import Table
from dicerules.rules.targets import Target
from dicerules.text import fold
from dicerules.tuning.cells import RowPick, TunableCell, key_of
from dicerules.tuning.charts import Plan, TunableCharts
from dicerules.tuning.edits import Edit, Edits, Place
from dicerules.tuning.goals import Goal
from dicerules.tuning.results import Change

_TUNED = ", tuned"
_WIDTH = 96


def file_name(rules: Rules, output: str | None) -> str:
    """As the loader will know it. A file that is not written is taken to be beside the game's."""
    if output is not None:
        return posixpath.normpath(output.replace(os.sep, "/"))
    original = PurePosixPath(as_typed(_originals(rules)[0]))
    return str(original.with_name(f"{original.stem}, tuned.yaml"))


def opening(rules: Rules, goal: Goal, name: str) -> str:
    remarks = [f"Made by dicerules tune, aiming at {goal}."]
    if goal.credit:
        remarks.append(f"The year's figures: {goal.credit}.")
    title = rules.name.removesuffix(_TUNED)[: limits.NAME_LENGTH - len(_TUNED)] + _TUNED
    bases = [_reference(original, name) for original in _originals(rules)]
    listed = f"[{', '.join(spelt(base, inline=True) for base in bases)}]"
    lines = [f"# {line}" for remark in remarks for line in wrap(remark, _WIDTH)]
    lines += [f"format: {FORMAT}", f"name: {spelt(title)}"]
    lines.append(f"extends: {listed if len(bases) > 1 else spelt(bases[0])}")
    return "\n".join(lines) + "\n"


def set_up(rules: Rules, targets: Iterable[Target]) -> Edits:
    """Settings are written into the new file, so that it needs no flags."""
    edits = dict[Place, Edit]()
    for setting, value in rules.recipe.settings.items():
        edits["options" if fold(setting) in rules.options else "game", fold(setting)] = (
            value.strip()
        )
    return edits | {("targets", target.figure): target.written for target in targets}


def _originals(rules: Rules) -> list[str]:
    files = Files(rules.recipe.files, sealed=True)
    return [files.open(typed).name for typed in (rules.recipe.rules, *rules.recipe.overlays)]


def _reference(original: str, name: str) -> str:
    if original.startswith(BUNDLED):
        return as_typed(original)
    return seen_from(Path(name).parent, original)


class Writer:
    def __init__(self, charts: TunableCharts, plan: Plan) -> None:
        self.plan = plan
        self.cells = charts.cells
        self.sides = {chart.cells[0].table: chart.sides for chart in charts.movable}

    def tables(self) -> str:
        lines = [line for table in self.cells for line in self._table(table)]
        return "\n".join(["", "tables:", *lines, ""]) if lines else ""

    def changes(self) -> Iterator[Change]:
        for table, cells in self.cells.items():
            alike = defaultdict[tuple[object, ...], list[TunableCell]](list)
            for cell in filter(self.plan.__contains__, cells):
                alike[cell.column, cell.result, self.plan[cell]].append(cell)
            for same in alike.values():
                first, rolls = same[0], tuple(" and ".join(cell.rolls) for cell in same)
                key = _keys([[s for s in cell.steps if s.roll is not None] for cell in same])
                after, words = self._text(first), self._in_words(first)
                split = self.plan[first].faces > 0
                yield Change(
                    table.name, rolls, first.result, after, first.column, key, words, split
                )

    def _table(self, table: Table) -> list[str]:
        touched = {cell.steps[0].key for cell in self.plan if cell.table is table}
        cells = [cell for cell in self.cells[table] if cell.steps[0].key in touched]
        rows = (f"      {line}" for line in self._rows(cells, 0))
        return [f"  {spelt(table.name)}:", "    rows:", *rows] if cells else []

    def _rows(self, cells: Sequence[TunableCell], depth: int) -> Iterator[str]:
        """Rolls that read the same share a row."""
        under = defaultdict[RowPick, list[TunableCell]](list)
        for cell in cells:
            under[cell.steps[depth]].append(cell)
        rows = defaultdict[tuple[str, str], list[RowPick]](list)
        for step, inner in under.items():
            if len(inner[0].steps) > depth + 1:
                said = "".join(f"\n  {line}" for line in self._rows(inner, depth + 1))
            else:
                said = f" {self._yaml(inner[0])}"
            rows[said, step.key if step.roll is None else ""].append(step)
        for (said, key), steps in rows.items():
            yield from f"{spelt(key or key_of(steps))}:{said}".split("\n")

    def _text(self, cell: TunableCell) -> str:
        if not self.plan[cell].faces:
            return self.plan[cell].result
        rows = (f"{key}: {spelt(text, inline=True)}" for key, text in self._follow_up(cell))
        return f"{{dice: d{self.sides[cell.table]}, rows: {{{', '.join(rows)}}}}}"

    def _in_words(self, cell: TunableCell) -> str:
        if not self.plan[cell].faces:
            return self.plan[cell].result
        rows = (f"{key} {text}" for key, text in self._follow_up(cell))
        return f"roll a d{self.sides[cell.table]}: {', '.join(rows)}"

    def _follow_up(self, cell: TunableCell) -> Iterator[tuple[str, str]]:
        (result, faces), sides = self.plan[cell], self.sides[cell.table]
        for low, high, text in (
            (1, sides - faces, cell.result),
            (sides - faces + 1, sides, result),
        ):
            yield f"{low}-{high}" if low < high else str(low), text

    def _yaml(self, cell: TunableCell) -> str:
        if cell not in self.plan:
            return spelt(cell.result)
        text = self._text(cell) if self.plan[cell].faces else spelt(self._text(cell))
        return f"{text}  # was {' '.join(cell.result.split())}"


def _keys(throws: Sequence[Sequence[RowPick]]) -> str:
    """Of throws that may have several parts, as in "1-3 and 5-6; 4 and 1"."""
    under = defaultdict[RowPick, list[Sequence[RowPick]]](list)
    for first, *rest in throws:
        under[first] += [rest] if rest else []
    alike = defaultdict[str, list[RowPick]](list)
    for step, rests in under.items():
        alike[f" and {_keys(rests)}" if rests else ""].append(step)
    return "; ".join(key_of(steps) + rest for rest, steps in alike.items())
