"""Builds tables: their dice, what picks a row at each depth, and their cells."""

from __future__ import annotations

from dataclasses import replace

from dicerules import limits
from dicerules.diagnostics import Problems, RulesError, Span, problem, suggest
from dicerules.language.checker import check_effect, check_formula
from dicerules.language.dice import ReadAs
from dicerules.language.scope import (
    CARD,
    FACES,
    NUMBER,
    SWITCH,
    WORD,
    TextContext,
)
from dicerules.language.tree import CardField, Constant, Effect, Expression, Roll, Thrown
from dicerules.loading.sections import splits
from dicerules.loading.sections.cells import TABLE_KEYS, is_table, keyed
from dicerules.loading.sections.names import Names, parts_of
from dicerules.loading.sections.prompts import read_shown
from dicerules.loading.sections.rows import RowKey, read_rows
from dicerules.loading.sections.table_dice import loose_table, own_faces, read_part, values_drawn
from dicerules.loading.yaml.document import (
    Mapping,
    Node,
    Scalar,
    Sequence,
    as_mapping,
    as_scalar,
)
from dicerules.rules.tables import By, Part, Rows, Table
from dicerules.text import fold, spoken

_SIDES: tuple[By, By] = ("offense", "defense")


def read_by(said: Mapping) -> By:
    if not (by := said.scalar("by")):
        return "offense"
    return replace(by, value=by.value.lower().replace("ence", "ense")).one_of(_SIDES, "a side")


def read_effect(node: Node, names: Names, problems: Problems, context: TextContext) -> Effect:
    text = as_scalar(node)
    with problems.gathered():
        text.text()
        return check_effect(text, names.scope, problems, context)
    return Effect(node.at)


def read_label(said: Mapping, key: Scalar) -> str:
    label = said.scalar("label")
    return label.name() if label else spoken(key.name())


class TableReader:
    """Reads tables into `tables`. One that is written in a cell is named after its row."""

    def __init__(self, names: Names, problems: Problems) -> None:
        self.names = names
        self.problems = problems
        self.tables: dict[str, Table] = {}

    def read(self, name: str, key: Scalar, said: Mapping, by: By = "offense") -> None:
        if said.broken:
            raise RulesError()
        parts, levels = self._parts(said)
        keys = self._keys(parts, levels, said)
        if not (keys or parts):
            mend = 'Add "dice:", or "keys:" for a lookup.'
            raise problem(key.at, "missing-value", f'table "{key.value}" has no dice', mend)
        by = read_by(said) if "by" in said else by
        columns = [as_scalar(column) for column in said.items("columns")]
        if len(columns) == 1:
            columns = columns[0].pieces()

        if split := said.scalar("split"):
            self._split_dice(split)

        def rows(written: Mapping | Sequence, at: Span, path: tuple[str, ...]) -> Rows:
            def cell(row: Scalar, node: Node) -> Effect | Rows:
                here = (*path, " ".join(row.value.split()))
                on = f", on {' and '.join(here)}"
                if isinstance(node, Scalar):
                    return self._cell(name + on, node, split, by)
                below = keys[len(here)][1] if len(here) < len(keys) else None
                if is_table(node) and not (below and "rows" in below.type.words):
                    title = Scalar(row.at, key.value[: limits.NAME_LENGTH // 2] + on[:50])
                    inherited = {"split": said.entries["split"]} if split else {}
                    own = as_mapping(node, row.at)
                    own = replace(own, entries=inherited | own.entries)
                    self.read_unchecked(name + on, title, own, by)
                    return Effect(row.at, (Roll(row.at, Constant(row.at, name + on), None),))
                if not below:
                    raise _too_deep(row, node)
                return rows(node, row.at, here)

            level = keys[len(path)][1]
            across = columns if len(path) == len(keys) - 1 else []
            chart = keyed(written, at, level, across)
            return read_rows(chart, key.value, level, cell, self.names.scope, self.problems)

        listed = said.get("rows")
        chart: Mapping | Sequence | None
        chart = listed if isinstance(listed, Sequence) else said.mapping("rows")
        if isinstance(chart, Mapping) and not (chart.entries or chart.broken):
            chart = own_faces(parts, keys, said, self.names)
        inner, self.tables = self.tables, {}  # so that a table comes before those in its cells
        try:
            found = rows(chart, said.place("rows"), ()) if chart else None
            formulas, label = tuple(formula for formula, _ in keys), read_label(said, key)
            shown = read_shown(said, self.names.scope, TextContext(), self.problems)
            inner[name] = Table(key.at, name, label, by, parts, formulas, found, shown=shown)
        finally:
            inner |= self.tables
            self.tables = inner

    def read_unchecked(self, name: str, title: Scalar, said: Mapping, by: By) -> None:
        """A table in a cell or on a card, which the schema cannot tell from rows."""
        for word, key, node in said:
            if word not in TABLE_KEYS:
                mend = suggest(word, TABLE_KEYS)
                raise key.refuse(f'"{key.value}" is not a key of a table', mend, "unknown-key")
            if not _fits(word, node):
                mend = 'Write it as in a table under "tables:".'
                raise problem(node.at, "wrong-shape", f'"{word}" cannot have this shape', mend)
        self.read(name, title, said, by)

    def finished(self) -> dict[str, Table]:
        """With a table for each `COUNTER = roll DICE` in the effects that have been read."""
        for name, thrown in self.names.scope.loose_dice.items():
            with self.problems.gathered():
                self.tables[name] = loose_table(name, thrown)
        return self.tables

    def _cell(self, name: str, text: Scalar, split: Scalar | None, by: By) -> Effect:
        """A split cell becomes a table of this name, and a roll on it."""

        def effect(_: Scalar, node: Node) -> Effect:
            return read_effect(node, self.names, self.problems, TextContext(cell=True))

        if not (written := splits.split_rows(text, self.names.scope, expected=bool(split))):
            return effect(text, text)
        if not split:
            raise splits.without_dice(text, written)
        thrown, level = self._split_dice(split)
        at, title = text.span(0, len(text.value)), " ".join(text.value.split())
        rows = read_rows(written, title, level, effect, self.names.scope, self.problems)
        splits.check_reach(written, rows, split, level.rolls or ())
        parts, keys = (Part("", thrown),), (Thrown(thrown.at, ""),)
        self.tables[name] = Table(at, name, "split", by, parts, keys, rows, is_split=True)
        return Effect(at, (Roll(at, Constant(at, name), None),))

    def _split_dice(self, split: Scalar) -> tuple[Expression, RowKey]:
        thrown, level = read_part(split, ReadAs.TOTAL, self.names)
        if level.rolls is None or level.type != NUMBER:
            mend = 'Write plain dice, as in "split: d20". For others, put a table in the cell.'
            raise split.refuse("a cell cannot be split with these dice", mend)
        return thrown, level._replace(is_split=True)

    def _parts(self, said: Mapping) -> tuple[tuple[Part, ...], dict[str, RowKey]]:
        usual = _how(said)
        written = {"": said} if isinstance(said.get("dice"), Scalar) else parts_of(said)
        if (how := said.scalar("read")) and usual is not ReadAs.TOTAL and not written:
            raise how.refuse("this table has no dice to read", 'Add "dice:", or delete "read:".')
        parts, levels = [], {}
        for name, part in written.items():
            read = _how(part) if "read" in part else usual
            text = part.scalar("dice") or Scalar(part.at, broken=part.broken)
            formula, levels[name] = read_part(text, read, self.names)
            if levels[name].type == CARD and not name:  # its fields go by the deck's own name
                levels[fold(text.value)] = levels.pop(name)
                name = fold(text.value)
            parts.append(Part(name, formula, read))
        return tuple(parts), levels

    def _keys(
        self, parts: tuple[Part, ...], levels: dict[str, RowKey], said: Mapping
    ) -> list[tuple[Expression, RowKey]]:
        """What picks the row at each depth."""
        keys: list[tuple[Expression, RowKey]] = []
        if "" in levels or "keys" not in said:
            read = (part for part in parts if levels[part.name].type != CARD)
            keys += [(Thrown(part.dice.at, part.name), levels[part.name]) for part in read]
        unused = dict(levels)
        for text in map(as_scalar, said.items("keys")):
            own = unused.pop(fold(text.name()), None)
            kinds = (NUMBER, WORD, SWITCH, *([FACES] if own else []))
            formula, kind = check_formula(text, self.names.scope, *kinds)
            level = own or RowKey(kind)
            if isinstance(formula, CardField) and not keys:
                cards = tuple(self.names.faces[formula.deck, formula.name])
                rolls = values_drawn(formula, levels)
                level = level._replace(dice=(formula.deck,), rolls=rolls, cards=cards)
            keys.append((formula, level))
        if parts and not keys and "rows" in said:
            deck = parts[0].dice.at.text
            mend = f'Add one, as in "keys: [{parts[0].name}.FIELD]".'
            message = f'nothing says which field of "{deck}" picks the row'
            raise problem(said.place("rows"), "missing-value", message, mend)
        return keys


def _how(said: Mapping) -> ReadAs:
    return (
        how.one_of(ReadAs, "a way to read dice") if (how := said.scalar("read")) else ReadAs.TOTAL
    )


def _fits(key: str, value: Node) -> bool:
    match key, value:
        case ("rows", _) | (_, Scalar()):
            return True
        case "keys" | "columns", Sequence(items=items):
            return all(isinstance(item, Scalar) for item in items)
        case "dice", Mapping():
            parts = [as_mapping(part, part.at, "dice") for _, _, part in value]
            return not any(isinstance(part, Sequence) for _, _, part in value) and all(
                word in ("dice", "read") and isinstance(node, Scalar)
                for part in parts
                for word, _, node in part
            )
    return False


def _too_deep(row: Scalar, cell: Mapping | Sequence) -> RulesError:
    if isinstance(cell, Sequence):
        mend = 'Part statements with ";". For a cell to each column, add a die or "keys:".'
        return problem(cell.at, "wrong-shape", "this cell cannot be a list", mend)
    mend = 'Write an effect here, or say under "keys:" what picks among these rows.'
    if "dice" in cell or "rows" in cell:
        mend = 'A table in a cell needs both "dice:" and "rows:".'
    return problem(row.at, "wrong-shape", "this row has rows of its own", mend)
