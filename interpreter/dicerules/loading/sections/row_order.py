"""Finds `up to` rows that are in the wrong order for every player whom the file lists."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, pairwise, product
from typing import Any

from dicerules.diagnostics import Diagnostic, Problems
from dicerules.language import tree
from dicerules.language.dice import DiceError
from dicerules.language.operators import apply
from dicerules.language.tree import Role
from dicerules.rules.ruleset import Rules
from dicerules.rules.tables import Row, Rows
from dicerules.rules.teams import Player

_MATCH_UPS = 500  # that are tried for one pair of rows; a real slip shows in all of them


def check_row_order(rules: Rules, problems: Problems) -> None:
    teams = [*rules.teams.values(), *rules.sides]
    batters = [player for team in teams for player in (*team.lineup, *team.bench)]
    pitchers = [player for team in teams for player in team.pitchers] or batters[:1]
    for rows in _all_rows(rules):
        for above, row in pairwise(rows.bounded):
            with suppress(LookupError, DiceError):  # it turns on more than the two players
                if _is_hidden(above, row, islice(product(pitchers, batters), _MATCH_UPS)):
                    problems.append(_warning(above, row))


def _all_rows(rules: Rules) -> Iterator[Rows]:
    for rows in filter(None, (table.rows for table in rules.tables.values())):
        yield rows
        yield from (row.cell for row in rows.walk() if isinstance(row.cell, Rows))


def _is_hidden(above: Row, row: Row, match_ups: Iterable[tuple[Player, Player]]) -> bool:
    """Equal bounds are a rating of nought, such as no triples, and are no sign of a slip."""
    bounds = [bound for bound in (above.up_to, row.up_to) if bound]
    if not any(isinstance(n, tree.AttributeValue) for bound in bounds for n in tree.walk(bound)):
        return False  # the proof tells of these
    lower = False
    for pitcher, batter in match_ups:
        first, second = (_value(b, {Role.PITCHER: pitcher, Role.BATTER: batter}) for b in bounds)
        if second > first:
            return False
        lower |= second < first
    return lower


def _value(node: tree.Expression, players: dict[Role, Player]) -> Any:
    if isinstance(node, tree.Operation):
        return apply(node, lambda operand: _value(operand, players))
    if isinstance(node, tree.AttributeValue):
        return players[node.owner.role].attributes[node.name]
    if isinstance(node, tree.Constant):
        return node.value
    raise LookupError


def _warning(above: Row, row: Row) -> Diagnostic:
    return Diagnostic(
        row.at,
        "unreachable-row",
        f'"{above.key}" takes every roll of this row, for each player in the file',
        'The first "up to" row that fits is used, so put the one with the lower number first.',
        "warning",
        ((above.at, "the row that takes them is here"),),
    )
