"""Finds the cells of a game's tables: where each stands, how likely it is, and what it says."""

from __future__ import annotations

from collections import Counter, abc, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from dicerules import limits
from dicerules.diagnostics import Span
from dicerules.engine.match import match_of
from dicerules.engine.questions import Throw
from dicerules.graph.survey import Survey
from dicerules.language.chances import chance_of, ways_to_fall
from dicerules.language.dice import Combined, Die, Pool, ReadAs, Reading, dice_in
from dicerules.language.operators import constant
from dicerules.language.tree import Effect, OutcomeCall, Thrown, walk
from dicerules.loading.yaml.document import Mapping, Node, Scalar, Sequence
from dicerules.loading.yaml.spelling import row_key
from dicerules.play.game import history, start
from dicerules.play.seeds import play_out, seeded
from dicerules.program import ops
from dicerules.program.intervals import ANY, Bounds
from dicerules.rules.ruleset import Rules
from dicerules.rules.tables import Part, Row, Rows, Table, show

_GAMES_WATCHED = 10  # to see which dice are thrown, where that depends on the players
_TOO_RARE = 1e-3  # for a total of such dice to be worth a row


class RowPick(NamedTuple):
    """What picks a row at one depth: a roll, or else the row's own key."""

    key: str
    row: Row
    roll: Reading | None = None


@dataclass(frozen=True, eq=False)
class TunableCell:
    table: Table
    steps: tuple[RowPick, ...]
    chance: float
    result: str  # as it is written; empty for a table inside the cell

    @property
    def rolls(self) -> tuple[str, ...]:
        return tuple(step.key for step in self.steps if step.roll is not None)

    @property
    def column(self) -> tuple[str, ...]:
        return tuple(step.key for step in self.steps if step.roll is None)


class Finder:
    """`written` is the `tables:` of the merged rule files."""

    def __init__(self, rules: Rules, written: Mapping) -> None:
        self.rules = rules
        self.tables = {name: rules.tables[name] for name in written.entries if name in rules.tables}
        self._texts = dict(_texts(written))

    def cells(self, table: Table) -> Iterator[TunableCell]:
        """A roll whose row depends on who is playing has no cell."""
        return self._below(table, table.rows, (), 1.0) if table.rows else iter(())

    def text(self, row: Row) -> str:
        return self._texts.get(row.cell.at, "") if isinstance(row.cell, Effect) else ""

    def follow_up_sides(self, table: Table) -> int:
        """Of a die that the players have to hand."""
        pools = (
            constant(part.dice) for one in (table, *self.tables.values()) for part in one.parts
        )
        dice = (die for pool in pools if isinstance(pool, Die | Combined) for die in dice_in(pool))
        plain = (len(die.faces) for die in dice if die.name == f"d{len(die.faces)}")
        return next((10 if sides == 100 else sides for sides in plain if 4 <= sides <= 100), 6)

    def _below(
        self, table: Table, rows: Rows, above: tuple[RowPick, ...], chance: float
    ) -> Iterator[TunableCell]:
        for step, share in self._steps(table, rows, len(above)):
            if isinstance(step.row.cell, Rows):
                yield from self._below(table, step.row.cell, (*above, step), chance * share)
            else:
                yield TunableCell(table, (*above, step), chance * share, self.text(step.row))

    def _steps(self, table: Table, rows: Rows, depth: int) -> Iterator[tuple[RowPick, float]]:
        """Inner rows are written out whole, so they go by roll only if every roll is known."""
        part = self._part(table, depth)
        pool = part and constant(part.dice)
        if part and isinstance(pool, Die | Combined) and not (depth and rows.bounded):
            chances = _chances(pool, part.read)
        elif part and not depth:
            chances = {roll: p for roll, p in self._watched[part].items() if p > _TOO_RARE}
        else:
            yield from ((RowPick(row.key, row), 1.0) for row in rows.all)
            return
        for roll in sorted(chances):
            if row := rows.taking(roll, partial(self._fits, roll)):
                yield RowPick(show(roll), row, roll), chances[roll]

    def _part(self, table: Table, depth: int) -> Part | None:
        """A lookup may go by dice that another table throws."""
        if not isinstance(key := table.keys[depth], Thrown):
            return None
        parts = (part for one in (table, *self.rules.tables.values()) for part in one.parts)
        return next((part for part in parts if part.name == key.name), None)

    def _fits(self, roll: Reading, row: Row) -> bool | None:
        """None for a roll that a rating may bring within the row."""
        assert isinstance(roll, int), "only numbers have bounds"
        lowest, highest = self._bounds.get(row, ANY)
        if roll > highest:
            return False
        return True if lowest == highest else None

    @cached_property
    def _bounds(self) -> dict[Row, Bounds]:
        """How far each outer `up to` row reaches, with these two teams."""
        survey = Survey(match_of(self.rules))
        charts = {op.chart for op in survey.program.ops if isinstance(op, ops.ThrowDice)}
        return {
            row: survey.bounds(bound)
            for chart in charts
            if chart.rows and chart.table.rows
            for row, (bound, _) in zip(chart.table.rows.bounded, chart.rows.bounded, strict=True)
        }

    @cached_property
    def _watched(self) -> defaultdict[Part, dict[Reading, float]]:
        """How each part's dice fall, over all who throw them in a few games."""
        pools = defaultdict[Part, Counter[Pool]](Counter)
        for seed in range(_GAMES_WATCHED):
            for game in history(play_out(start(self.rules), seeded(seed))):
                if isinstance(throw := game.question, Throw):
                    for part, pool in zip(throw.table.parts, throw.pools, strict=True):
                        pools[part][pool] += 1
        mixed = defaultdict[Part, dict[Reading, float]](lambda: defaultdict(float))
        for part, counts in pools.items():
            for pool, count in counts.most_common(limits.COUNTER_VALUES):
                for roll, chance in _chances(pool, part.read).items():
                    mixed[part][roll] += chance * count / counts.total()
        return mixed


def key_of(steps: abc.Sequence[RowPick]) -> str:
    numbers = [step.roll for step in steps if isinstance(step.roll, int)]
    keys = [step.key for step in steps]
    around = sorted({number + gap for number in numbers for gap in (0, 1)})
    return row_key(around, keys) if numbers else ", ".join(keys)


def outcomes_in(row: Row) -> list[str]:
    nodes = walk(row.cell) if isinstance(row.cell, Effect) else ()
    return [node.name for node in nodes if isinstance(node, OutcomeCall)]


def _chances(pool: Pool, read: ReadAs) -> dict[Reading, float]:
    return {way.readings[0]: float(chance_of([way])) for way in ways_to_fall([(pool, read)])}


def _texts(node: Node) -> Iterator[tuple[Span, str]]:
    """Each piece of text, under the place that an effect made from it has."""
    if isinstance(node, Scalar):
        yield node.span(0, len(node.value)), node.value.strip()
    else:
        for inner in node.items if isinstance(node, Sequence) else (value for *_, value in node):
            yield from _texts(inner)
