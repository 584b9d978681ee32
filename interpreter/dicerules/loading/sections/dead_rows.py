"""Finds rows that no roll can reach: the dice cannot show them, or an `up to` row hides them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice, pairwise, product
from typing import Any

from dicerules.diagnostics import Diagnostic, Problems, Source
from dicerules.language import tree
from dicerules.language.dice import Combined, DiceError, Die, Reading, readings
from dicerules.language.operators import apply, constant
from dicerules.language.tree import Role
from dicerules.loading.allow import allows
from dicerules.rules.ruleset import Rules
from dicerules.rules.tables import Row, Rows, Table, show
from dicerules.rules.teams import Player

_MATCH_UPS = 500  # that are tried for one pair of rows; a real slip shows in all of them


def check_rows(rules: Rules, overlays: Collection[Source], problems: Problems) -> None:
    """The rows that `overlays` add may be meant for some other game's dice."""
    teams = [*rules.teams.values(), *rules.sides]
    batters = [player for team in teams for player in (*team.lineup, *team.bench)]
    pitchers = [player for team in teams for player in team.pitchers] or batters[:1]
    for table in rules.tables.values():
        for rows, depth in _levels(table.rows, 0) if table.rows else ():
            hidden = set[Row]()
            for above, row in pairwise(rows.bounded):
                with suppress(LookupError, DiceError):  # it turns on more than the two players
                    if _is_hidden(above, row, islice(product(pitchers, batters), _MATCH_UPS)):
                        hidden.add(row)
                        problems.append(_hidden(above, row))
            rolls = _rolls(table, depth)
            if not rolls or not (rows.otherwise or rows.bounded or all(map(rows.naming, rolls))):
                continue  # a roll with no row is an error already, and most likely the same slip
            dead = (row for row in _out_of_reach(rows, rolls) if row.at.source not in overlays)
            unmeant = (row for row in dead if not allows(row.at, "unreachable-row"))
            if first := next((row for row in unmeant if row not in hidden), None):
                message = f'row "{first.key}" of table "{table.name}" never comes up'
                problems.doubt(first.at, "unreachable-row", message, _mend(first, rolls))


def _levels(rows: Rows, depth: int) -> Iterator[tuple[Rows, int]]:
    yield rows, depth
    for row in rows.all:
        if isinstance(row.cell, Rows):
            yield from _levels(row.cell, depth + 1)


def _rolls(table: Table, depth: int) -> Collection[Reading]:
    """All that can pick a row at this depth, if that is dice and nothing else."""
    key = table.keys[depth]
    for part in table.parts:
        if isinstance(key, tree.Thrown) and key.name == part.name:
            pool = constant(part.dice)
            return readings(pool, part.read) if isinstance(pool, Die | Combined) else ()
    return ()


def _out_of_reach(rows: Rows, rolls: Collection[Reading]) -> Iterator[Row]:
    """A row that a later file replaces is not among them."""
    for layer in rows.layers:
        met = set(map(layer.find, rolls))
        yield from dict.fromkeys(span.row for span in layer.ranges if span.row not in met)
    if len({row.at.source for row in rows.all}) > 1 or not rows.bounded:
        return
    left = sorted((r for r in rolls if isinstance(r, int) and not rows.naming(r)), reverse=True)
    for row in rows.bounded:
        if isinstance(row.up_to, tree.Constant) and isinstance(top := row.up_to.value, int):
            if not left or left[-1] > top > 0:  # "up to 0" is a chance of nought
                yield row
            while left and left[-1] <= top:
                left.pop()


def _mend(row: Row, rolls: Collection[Reading]) -> str:
    if row.up_to:
        return "No roll is left for it. Check the numbers, or delete it."
    shown = f"{show(min(rolls))} to {show(max(rolls))}"
    return f'These dice give {shown}. Check "dice:" and "read:", or delete the row.'


def _is_hidden(above: Row, row: Row, match_ups: Iterable[tuple[Player, Player]]) -> bool:
    """Equal bounds are a rating of nought, such as no triples, and are no sign of a slip."""
    bounds = [bound for bound in (above.up_to, row.up_to) if bound]
    if not _reads_ratings(above, row):
        if above.at.source is not row.at.source:
            return False  # a later file means to take over those rolls
        match_ups = islice(match_ups, 1)
    lower = False
    for pitcher, batter in match_ups:
        first, second = (_value(b, {Role.PITCHER: pitcher, Role.BATTER: batter}) for b in bounds)
        if second > first:
            return False
        lower |= second < first
    return lower


def _reads_ratings(*rows: Row) -> bool:
    nodes = (node for row in rows if row.up_to for node in tree.walk(row.up_to))
    return any(isinstance(node, tree.AttributeValue) for node in nodes)


def _value(node: tree.Expression, players: dict[Role, Player]) -> Any:
    if isinstance(node, tree.Operation):
        return apply(node, lambda operand: _value(operand, players))
    if isinstance(node, tree.AttributeValue):
        return players[node.owner.role].attributes[node.name]
    if isinstance(node, tree.Constant):
        return node.value
    raise LookupError


def _hidden(above: Row, row: Row) -> Diagnostic:
    for_whom = ", for each player in the file" if _reads_ratings(above, row) else ""
    return Diagnostic(
        row.at,
        "unreachable-row",
        f'"{above.key}" takes every roll of this row{for_whom}',
        'The first "up to" row that fits is used, so put the one with the lower number first.',
        "warning",
        ((above.at, "the row that takes them is here"),),
        likely_wrong=True,
    )
