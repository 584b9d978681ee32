"""The chance of each row of a table, where the dice alone decide it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from math import prod
from typing import NamedTuple

from dicerules.language import tree
from dicerules.language.chances import WayToFall, chance_of, ways_to_fall
from dicerules.language.decks import draws_twice
from dicerules.language.dice import DiceError, Reading, dice_in
from dicerules.render.rulebook.fixed import known
from dicerules.rules.ruleset import Rules
from dicerules.rules.tables import Part, Row, Rows, Table

_MOST_RATED = 20_000  # falls that are gone through, where ratings leave few chances to be found


class _Throw(NamedTuple):
    shows: dict[str, Reading]  # by the name of each part
    way: WayToFall


def row_chances(rules: Rules, table: Table) -> dict[Row, float | None]:
    """Every row, nested ones too. The chance is None where the state of the game has a say.

    Under a key that is not a throw, it is for a game in which that key picks the row.
    """
    every = _throws(rules, table)

    def under(
        rows: Rows, depth: int, throws: list[_Throw] | None
    ) -> Iterator[tuple[Row, float | None]]:
        shares = _shares(rules, rows, table.keys[depth], throws) if throws else {}
        for row in rows.all:
            share = [] if throws == [] else shares.get(row)
            yield row, None if share is None else float(chance_of([one.way for one in share]))
            if isinstance(row.cell, Rows):
                yield from under(row.cell, depth + 1, share)

    return dict(under(table.rows, 0, every)) if table.rows else {}


def row_for(
    rules: Rules, rows: Rows, key: tree.Expression, thrown: Mapping[str, Reading]
) -> Row | None:
    """The row that a throw leads to, if the throw alone tells."""
    if (value := known(rules, key, thrown)) is None:
        return None

    def fits(row: Row) -> bool | None:
        bound = row.up_to and known(rules, row.up_to, thrown)
        return None if bound is None else bool(value <= bound)

    return rows.taking(value, fits)


def _parts(rules: Rules, table: Table) -> tuple[Part, ...]:
    """A lookup goes by the dice of the one table that throws the parts that it reads."""
    if table.parts:
        return table.parts
    keyed = {n.name for key in table.keys for n in tree.walk(key) if type(n) is tree.Thrown}
    throwers = [one for one in rules.tables.values() if any(p.name in keyed for p in one.parts)]
    return tuple(p for p in throwers[0].parts if p.name in keyed) if len(throwers) == 1 else ()


def _throws(rules: Rules, table: Table) -> list[_Throw] | None:
    """Every way in which the dice can fall, if they are fixed and not too many."""
    parts = _parts(rules, table)
    pools = [known(rules, part.dice) for part in parts]
    if not parts or None in pools or draws_twice(pools):
        return None
    bounds = [row.up_to for row in (table.rows.walk() if table.rows else ()) if row.up_to]
    rated = any(type(node) is tree.AttributeValue for one in bounds for node in tree.walk(one))
    if rated and prod(len(die.faces) for pool in pools for die in dice_in(pool)) > _MOST_RATED:
        return None
    try:
        ways = ways_to_fall(zip(pools, (part.read for part in parts), strict=True))
    except DiceError:
        return None
    names = [part.name for part in parts]
    return [_Throw(dict(zip(names, way.readings, strict=True)), way) for way in ways]


def _shares(
    rules: Rules, rows: Rows, key: tree.Expression, throws: list[_Throw]
) -> dict[Row, list[_Throw]]:
    """The throws that lead to each row. A row is left out if the game has a say in that."""
    bounds = [row.up_to for row in rows.bounded if row.up_to]
    read = (node for formula in (key, *bounds) for node in tree.walk(formula))
    if not any(isinstance(node, tree.Thrown) and node.name in throws[0].shows for node in read):
        return dict.fromkeys(rows.all, throws)
    if any(known(rules, key, thrown) is None for thrown, _ in throws):
        return {}
    shares: dict[Row | None, list[_Throw]] = {row: [] for row in rows.all}
    for throw in throws:
        shares.setdefault(row_for(rules, rows, key, throw.shows), []).append(throw)
    unsure = {*rows.bounded, rows.otherwise} if None in shares else set()
    return {row: share for row, share in shares.items() if row and row not in unsure}
