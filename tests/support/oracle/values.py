"""Works out expressions, and finds rows, on a field. Nothing here changes anything."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from dicerules.diagnostics import listing
from dicerules.language import tree
from dicerules.language.dice import DiceError, Reading
from dicerules.language.operators import apply
from dicerules.language.tree import BASE_STATES, BASES, Role
from dicerules.rules.ruleset import Rules
from dicerules.rules.tables import Row, Rows, Table, show
from dicerules.rules.teams import Player
from oracle.field import CounterKey, Fault, Field

Look: TypeAlias = Callable[[tree.Expression], Any]  # reads an expression off the scoreboard

_BASE_OF = {Role.FIRST: 1, Role.SECOND: 2, Role.THIRD: 3}
_GROUPS = (Role.RUNNERS, Role.FIELDERS)


def operate(node: tree.Operation, value: Callable[[Any], Any]) -> Any:
    try:
        return apply(node, value)
    except DiceError as error:
        mend = 'Test the divisor with "if" first, or write "max(1, ...)" round it.'
        raise Fault(node.at, "division-by-zero", str(error), mend) from None


class Reader:
    def __init__(self, rules: Rules, field: Field, look: Look) -> None:
        self.rules = rules
        self.look = look
        self.outs = field.outs
        self.bases = field.bases
        self.counters = dict(field.counters)
        self.offense = field.offense
        self.defense = field.defense
        self.parts: dict[str, Reading] = dict(field.turn.parts) if field.turn else {}

    def value(self, node: tree.Expression) -> Any:
        # Exact types, commonest first: this is the engine's hottest code, and `match` is slow.
        if type(node) is tree.Constant:
            return node.value
        if type(node) is tree.BoardFact:
            return self.look(node)
        if type(node) is tree.Operation:
            return operate(node, self.value)
        if type(node) is tree.CounterValue:
            return self.counters.get(self.key(node), self.rules.counters[node.name].start)
        if type(node) is tree.AttributeValue:
            if node.owner.role in _GROUPS:
                return [self.attribute(player, node) for player in self.group(node.owner.role)]
            return self.attribute(self.somebody(node.owner), node)
        if type(node) is tree.FieldFact:
            return self.fact(node.name, node.side)
        if type(node) is tree.OptionValue:
            return self.rules.option(node.name)
        assert isinstance(node, tree.Thrown)
        if node.name not in self.parts:
            message = f'"{node.name}" has not been thrown in this turn'
            mend = "Roll its table first, or keep it in a counter."
            raise Fault(node.at, "not-thrown", message, mend)
        return self.parts[node.name]

    def fact(self, name: str, side: str) -> int | str:
        club = self.defense if side == Role.DEFENSE else self.offense
        match name:
            case "outs":
                return self.outs
            case "runners":
                return len(self.occupied())
            case "bases":
                return BASE_STATES[sum(1 << base - 1 for base in self.occupied())]
            case "batters":
                return club.batters
            case "bench":
                return len(club.bench)
            case "bullpen":
                return len(club.pitchers[1:])
        return self.bases[BASES.index(name)] is not None

    def key(self, counter: tree.CounterValue) -> CounterKey:
        if counter.owner is None:
            return counter.name, None
        if counter.owner.role in (Role.OFFENSE, Role.DEFENSE):
            return counter.name, counter.owner.role
        return counter.name, self.somebody(counter.owner)

    def attribute(self, player: Player, node: tree.AttributeValue) -> tree.Value:
        if node.name not in player.attributes:
            message = f'{player.name} has no "{node.name}"'
            raise Fault(node.at, "missing-attribute", message, 'Give him one, or a "default".')
        return player.attributes[node.name]

    def occupied(self) -> list[int]:
        """The bases that were occupied when the turn began, lead runner first."""
        return [base for base in (3, 2, 1) if self.bases[base - 1]]

    def starts(self, who: tree.Who) -> list[int]:
        """Where the players who are meant stood when the turn began, lead runner first."""
        if who.role is Role.BATTER:
            return [0]
        occupied = self.occupied()
        if who.role is Role.RUNNERS:
            return occupied
        if who.role is Role.FORCED_RUNNERS:
            return [base for base in occupied if all(self.bases[:base])]
        if who.role in _BASE_OF:
            return [base for base in occupied if base == _BASE_OF[who.role]]
        return occupied[: max(0, self.value(who.which)) if who.which else 1]

    def standing(self, start: int) -> Player:
        player = self.bases[start - 1] if start else self.offense.order[0]
        assert player
        return player

    def person(self, who: tree.Who) -> Player | None:
        if who.role is Role.BATTER:
            return self.offense.order[0]
        if who.role is Role.PITCHER:
            return self.defense.pitchers[0]
        if who.role is Role.FIELDER and who.which:
            return dict(reversed(self.defense.fielders)).get(self.value(who.which))
        return next(map(self.standing, self.starts(who)), None)

    def somebody(self, who: tree.Who) -> Player:
        if player := self.person(who):
            return player
        test = "runners > 0" if who.role is Role.LEAD_RUNNER else who.role
        mend = "Fill every position." if who.role.defends else f'Test "if {test}" first.'
        raise Fault(who.at, "nobody-there", f'"{who.at.text}" is nobody here', mend)

    def group(self, role: Role) -> list[Player]:
        if role is Role.FIELDERS:
            return [player for _, player in self.defense.fielders]
        return [self.standing(base) for base in self.occupied()]

    def rows(self, table: Table, thrown: Mapping[str, Reading]) -> list[Row]:
        """The row at each depth, down to an effect. The parts thrown stay for later statements."""
        self.parts.update(thrown)
        path: list[Row] = []
        cell: object = table.rows
        for key in table.keys:
            if isinstance(cell, Rows):
                path.append(self.row(table, cell, key))
                cell = path[-1].cell
        self.parts.pop("", None)
        return path

    def row(self, table: Table, rows: Rows, key: tree.Expression) -> Row:
        value = self.value(key)
        if named := rows.naming(value):
            return named
        for row in rows.bounded:
            if row.up_to and value <= self.value(row.up_to):
                return row
        if rows.otherwise:
            return rows.otherwise
        spelt = ("no", "yes")[value] if isinstance(value, bool) else show(value)
        mend = (
            f'Add one, or an "else" row. It has {listing((row.key for row in rows.all), most=6)}.'
        )
        raise Fault(rows.at, "missing-row", f'table "{table.name}" has no row for {spelt}', mend)
