"""Writes the throwing of a table's dice, and the finding of its row."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from dicerules.engine.codegen.formulas import FormulaWriter
from dicerules.engine.codegen.lines import if_else
from dicerules.language.dice import Die
from dicerules.program import ops
from dicerules.program.ops import Expression

_WIDEST_LOOKUP = 1_000  # keys


class ChartFunctions(NamedTuple):
    """Their names. The last three are written only for a game that is stepped through."""

    rows: str  # gives the path
    pools: str  # gives the dice that are to be thrown
    land: str  # reads them
    given: str  # gives all else that picks the row


def write_chart(code: FormulaWriter, chart: ops.Chart, *, stepping: bool) -> ChartFunctions:
    names = ChartFunctions(*map(code.temporary, ChartFunctions._fields))
    if chart.rows:
        _write_level(code, names.rows, chart.rows)
    if stepping and chart.parts:
        pools = "".join(f"{code.pool(part.dice)}, " for part in chart.parts)
        code.define(names.pools, [f"return {pools}"])
        code.define(names.land, [landing(code, chart)])
        own = {part.slot for part in chart.parts}

        def is_given(node: Expression) -> bool:
            return not any(isinstance(n, ops.Read) and n.slot in own for n in ops.within(node))

        given = (part for one in ops.selectors(chart) for part in ops.largest(one, is_given))
        values = "".join(f"{code.text(n)}, " for n in given if not isinstance(n, ops.Number))
        code.define(names.given, [f"return ({values})"])
    return names


def landing(code: FormulaWriter, chart: ops.Chart) -> str:
    slots = ", ".join(f"game[{part.slot.index}]" for part in chart.parts)
    return f"{slots} = {', '.join(code.text(part.reading) for part in chart.parts)}"


def always_throws(node: Expression) -> bool:
    """A pool may turn out to have no dice in it."""
    if isinstance(node, ops.Apply):
        lazy = node.operator in ("if", "ladder", "and", "or")
        return any(map(always_throws, node.operands[:1] if lazy else node.operands))
    return isinstance(node, ops.Dice) and isinstance(node.which, Die)


def _write_level(code: FormulaWriter, name: str, level: ops.Level) -> str:
    deeper: dict[ops.Level, str] = {}

    def lead(row: ops.Level | int | ops.Failure) -> str:
        if isinstance(row, ops.Failure):
            return f"return fail(game, {code.failures.number(row)}, key)"
        if isinstance(row, int):
            return f"return {row}"
        if row not in deeper:
            deeper[row] = _write_level(code, code.temporary("level"), row)
        return f"return {deeper[row]}(game, host)"

    def named(rows: Sequence[tuple[int, int, ops.Level | int]]) -> list[str]:
        if len(rows) < 2:
            return [f"if {low} <= key <= {high}: {lead(row)}" for low, high, row in rows]
        if paths := _lookup(rows):
            low, high = rows[0][0], rows[-1][1]
            return [f"if {low} <= key <= {high}: return {paths}[key - {low}]"]
        half = len(rows) // 2
        return if_else(f"key < {rows[half][0]}", named(rows[:half]), named(rows[half:]))

    lines = [f"key = {code.text(level.key)}", *named(level.named)]
    lines += [f"if key <= {code.text(bound)}: {lead(row)}" for bound, row in level.bounded]
    code.define(name, [*lines, lead(level.otherwise)])
    return name


def _lookup(rows: Sequence[tuple[int, int, ops.Level | int]]) -> tuple[int, ...]:
    """The path for each key in turn, if the rows leave no gap and none has rows of its own."""
    keys = rows[-1][1] - rows[0][0] + 1
    if keys > _WIDEST_LOOKUP:
        return ()
    paths = [row for low, high, row in rows if isinstance(row, int) for _ in range(low, high + 1)]
    return tuple(paths) if len(paths) == keys else ()
