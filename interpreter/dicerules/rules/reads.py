"""Which counters, and named parts of throws, a piece of the rules reads and sets."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from dicerules.language import tree
from dicerules.rules.ruleset import Rules
from dicerules.rules.tables import Table

NamedValue: TypeAlias = tree.CounterValue | tree.Thrown


def values_in(roots: Iterable[tree.Node]) -> Iterator[NamedValue]:
    nodes = (node for root in roots for node in tree.walk(root))
    return (node for node in nodes if isinstance(node, NamedValue))


def read_by(root: tree.Node, rules: Rules) -> Iterator[NamedValue]:
    """In it and in the tables that it can lead to, but not what it is sure to have set itself."""
    own = set[str]()
    for statement in root.statements if isinstance(root, tree.Effect) else [root]:
        target = None
        if isinstance(statement, tree.Roll):
            target = statement.into
        elif isinstance(statement, tree.Assign) and statement.operator == "=":
            target = statement.counter
        found = [*values_in([statement])]
        for table in _tables_under(statement, rules):
            thrown = {part.name for part in table.parts}
            found += values_in(part.dice for part in table.parts)
            inside = values_in((*table.selectors(), *table.effects()))
            found += (value for value in inside if value.name not in thrown)
        if target and not target.owner:
            found.remove(target)
        yield from (value for value in found if value.name not in own)
        if target and not target.owner:
            own.add(target.name)


def set_by(root: tree.Node, rules: Rules) -> Iterator[str]:
    tables = _tables_under(root, rules)
    yield from (part.name for table in tables for part in table.parts if part.name)
    effects = [root, *(effect for table in tables for effect in table.effects())]
    for node in (node for effect in effects for node in tree.walk(effect)):
        if isinstance(node, tree.Assign):
            yield node.counter.name
        elif isinstance(node, tree.Roll) and node.into:
            yield node.into.name


def tables_of(roll: tree.Roll, rules: Rules) -> list[Table]:
    """Those that it may be on. A roster can give a player any table that no rule names."""
    if isinstance(roll.table, tree.Constant):
        return [rules.tables[str(roll.table.value)]]
    players = [*rules.players.values(), *(one for team in rules.sides for one in team.players)]
    held = {player.attributes.get(roll.table.name) for player in players}
    rolled = (node.table for node in rules.nodes() if isinstance(node, tree.Roll))
    named = {table.value for table in rolled if isinstance(table, tree.Constant)}
    return [table for name, table in rules.tables.items() if name in held or name not in named]


def _tables_under(root: tree.Node, rules: Rules) -> list[Table]:
    roots, found = [root], dict[Table, None]()
    for one in roots:
        rolls = (node for node in tree.walk(one) if isinstance(node, tree.Roll))
        for table in (table for roll in rolls for table in tables_of(roll, rules)):
            if table not in found:
                found[table] = None
                roots += table.effects()
    return list(found)
