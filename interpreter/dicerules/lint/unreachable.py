"""Warns of rows and branches that no walk has met, unless a roster or a flag might reach them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set
from typing import TypeAlias

from dicerules.codes import Code
from dicerules.diagnostics import Diagnostic, Span
from dicerules.engine.notes import Landed
from dicerules.language import tree
from dicerules.lint.variants import mixes_all, switches
from dicerules.program.ops import Mark
from dicerules.proof.walk import Walk
from dicerules.rules.ruleset import Rules
from dicerules.rules.tables import Row, Rows, Table

Ran: TypeAlias = Set[tree.Node | Row]


def what_ran(walk: Walk) -> set[tree.Node | Row]:
    edges = [edge for edges in walk.edges.values() for edge in edges]
    ran = set[tree.Node | Row]().union(*{id(edge.rows): edge.rows for edge in edges}.values())
    for note in (
        note for log in {id(edge.log): edge.log for edge in edges}.values() for note in log
    ):
        if isinstance(note, Mark):
            ran.add(note.node)
        elif isinstance(note, Landed):
            ran.update(note.chart.paths[note.path])
    return ran


def unreachable(rules: Rules, ran: Ran) -> Iterator[Diagnostic]:
    """Only the outermost is warned of: what lies inside a dead branch was never tested."""
    fixed = _Fixed(rules)
    for table in rules.tables.values():
        if table.rows:
            yield from _rows(table, table.rows, 0, ran, fixed)
    asked = set()
    for node in ran:
        if isinstance(node, tree.Choose):
            asked.add(rules.choices[node.name])
        elif isinstance(node, tree.Branch) and fixed.holds([node.condition]):
            test = node.condition.at
            if node.then not in ran:
                yield _dead(test, "branch", f'"{test.text}" is never true here')
            elif node.otherwise and node.otherwise not in ran:
                yield _dead(node.otherwise.at, "branch", f'"{test.text}" is always true here')
    for choice in asked:
        for option in choice.options.values():
            if (
                option.effect not in ran
                and not option.squad
                and fixed.holds([choice.when, option.when])
            ):
                yield _dead(option.at, "branch", f'option "{option.at.text}" is never allowed')


def _rows(table: Table, rows: Rows, depth: int, ran: Ran, fixed: _Fixed) -> Iterator[Diagnostic]:
    if not any(row in ran for row in rows.all):
        return
    key = table.keys[depth]
    pickers = [key, *(row.up_to for row in rows.bounded)]
    if isinstance(key, tree.Thrown):
        pickers += (part.dice for part in table.parts if part.name == key.name)
    judged = fixed.holds(pickers)
    for row in rows.all:
        if judged and row not in ran and row is not rows.otherwise:
            yield _dead(row.at, "row", f'row "{row.key}" of table "{table.name}" never comes up')
        elif isinstance(row.cell, Rows):
            yield from _rows(table, row.cell, depth + 1, ran, fixed)


def _dead(at: Span, what: str, message: str) -> Diagnostic:
    mend = f"No rolls or choices lead to this {what}. Check the numbers, or delete it."
    code: Code = "unreachable-row" if what == "row" else "unreachable-branch"
    return Diagnostic(at, code, message, mend, "warning")


class _Fixed:
    """Tells whether expressions have been tried with all the values that a user can give them."""

    def __init__(self, rules: Rules) -> None:
        self.tried = switches(rules) if mixes_all(rules) else []
        sources: list[tuple[str, list[tree.Node]]] = [
            (part.name, [part.dice]) for table in rules.tables.values() for part in table.parts
        ]
        for node in rules.nodes():
            if isinstance(node, tree.Assign):
                sources.append((node.counter.name, [node.value]))
            elif isinstance(node, tree.Roll) and node.into:
                reads: list[tree.Node] = [node.table]
                if isinstance(node.table, tree.Constant):
                    table = rules.tables[str(node.table.value)]
                    reads += (*table.selectors(), *table.effects(), *(p.dice for p in table.parts))
                sources.append((node.into.name, reads))
        self.loose: set[str] = set()  # the counters and named throws that follow from the others
        while more := {n for n, reads in sources if n and not self.holds(reads)} - self.loose:
            self.loose |= more

    def holds(self, roots: Iterable[tree.Node | None]) -> bool:
        return not any(self._varies(node) for root in roots if root for node in tree.walk(root))

    def _varies(self, node: tree.Node) -> bool:
        match node:
            case tree.OptionValue():
                return node.name not in self.tried
            case tree.CounterValue() | tree.Thrown():
                return node.name in self.loose
            case tree.FieldFact():
                return bool(node.side)  # the size of a squad
        return isinstance(node, tree.AttributeValue | tree.PlayerFact | tree.Present)
