"""Works out expressions, and finds players and rows. Nothing here changes the game."""

import operator
from functools import reduce

from dicerules.language import tree
from dicerules.language.dice import Combined
from dicerules.language.tree import BASE_STATES, BASES, Role
from dicerules.rules.tables import Rows

_BASE_OF = {Role.FIRST: 1, Role.SECOND: 2, Role.THIRD: 3}
_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
ARITHMETIC = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "mod": operator.mod,
    "min": min,
    "max": max,
}


class Fault(Exception):
    """The rules cannot go on from here. `code` is that of docs/diagnostics.md."""

    def __init__(self, code, at):
        super().__init__(code, at)
        self.code, self.at = code, at


def operate(node, value):
    """`value` works out an operand. One that cannot change the result is never worked out."""
    symbol, first, rest = node.operator, value(node.operands[0]), node.operands[1:]
    match symbol:
        case "and":
            return first and value(rest[0])
        case "or":
            return first or value(rest[0])
        case "not":
            return not first
        case "if":
            return value(rest[0] if first else rest[1])
        case "ladder":
            return value(rest[min(max(first, 0), len(rest) - 1)])
        case "rank":
            return [value(grade) for grade in rest].index(first)
        case "has":
            return value(rest[0]) in first
        case "abs":
            return abs(first)
        case "sum":
            return sum(first)
        case "min" | "max" if not rest:
            return ARITHMETIC[symbol](first, default=0)
        case _ if symbol in _COMPARISONS:
            return _COMPARISONS[symbol](first, value(rest[0]))

    def combine(left, right):
        if not (isinstance(left, int) and isinstance(right, int)):
            return Combined(symbol, left, right)  # still dice
        if right == 0 and symbol in ("/", "mod"):
            raise Fault("division-by-zero", node.at)
        return ARITHMETIC[symbol](left, right)

    return reduce(combine, map(value, rest), first)


class Reader:
    """Reads the game as one turn sees it. `play` is what has happened in the turn so far."""

    def __init__(self, game, play):
        self.game, self.rules, self.play = game, game.rules, play
        self.parts = {}  # of throws
        self.candidate = None

    def value(self, node):
        match node:
            case tree.Constant():
                return node.value
            case tree.CardField():
                return node.deck.fields[node.name].values[self.value(node.card)]
            case tree.Operation():
                return operate(node, self.value)
            case tree.BoardFact() | tree.OptionValue():
                return self.game.board.read(self.rules, node)
            case tree.CounterValue():
                return self.game.counters.get(self.key(node), self.rules.counters[node.name].start)
            case tree.AttributeValue() if node.owner.role is Role.FIELDERS:
                return [self.attribute(one, node) for one in self.game.defense.fielders]
            case tree.AttributeValue() if node.owner.role is Role.RUNNERS:
                return [self.attribute(self.standing(base), node) for base in self.occupied()]
            case tree.AttributeValue():
                return self.attribute(self.somebody(node.owner), node)
            case tree.PlayerFact():
                return self.player_fact(node.name, node.owner)
            case tree.Present():
                return self.person(node.who) is not None
            case tree.FieldFact():
                return self.fact(node.name, self.club(node.side == "defense"))
        assert isinstance(node, tree.Thrown), node
        if node.name not in self.parts:
            raise Fault("not-thrown", node.at)
        return self.parts[node.name]

    def club(self, defends):
        return self.game.defense if defends else self.game.offense

    def fact(self, name, club):
        match name:
            case "outs":
                return self.game.outs
            case "runners":
                return len(self.occupied())
            case "bases":
                return BASE_STATES[sum(1 << base - 1 for base in self.occupied())]
            case "batters":
                return len(club.order)
            case "bench":
                return len(club.bench)
            case "bullpen":
                return len(club.bullpen)
        return self.game.bases[BASES.index(name)] is not None

    def player_fact(self, name, who):
        player, club = self.somebody(who), self.club(who.defends)
        match name:
            case "pitches":
                return player is club.pitcher
            case "replaced":
                return player in club.gone
            case "heading":
                return self.play.heading(self.starts(who)[0])
        return self.game.book.tally(player, name)

    def key(self, counter):
        """A counter's name, and whose it is."""
        owner = counter.owner
        if owner is None:
            return counter.name, None
        if owner.role in (Role.OFFENSE, Role.DEFENSE):
            return counter.name, self.club(owner.defends)
        return counter.name, self.somebody(owner)

    def attribute(self, player, node):
        if node.name not in player.attributes:
            raise Fault("missing-attribute", node.at)
        return player.attributes[node.name]

    def occupied(self):
        """The bases that were occupied when the turn began, lead runner first."""
        return [base for base in (3, 2, 1) if self.game.bases[base - 1]]

    def starts(self, who):
        """Where the players who are meant stood when the turn began, lead runner first."""
        occupied = self.occupied()
        match who.role:
            case Role.BATTER:
                return [0]
            case Role.RUNNERS:
                return occupied
            case Role.FORCED_RUNNERS:
                return [base for base in occupied if all(self.game.bases[:base])]
            case Role.LEAD_RUNNER:
                return occupied[:1]
            case Role.LEAD_RUNNERS:
                return occupied[: max(0, self.value(who.which))]
            case Role.TRAILING_RUNNER:
                return occupied[-1:]
        return [base for base in occupied if base == _BASE_OF.get(who.role)]

    def standing(self, start):
        return self.game.bases[start - 1] if start else self.game.offense.batter()

    def squad(self, squad):
        return list(getattr(self.club(squad.defends), squad.name))

    def of_candidate(self, player, node):
        outer, self.candidate = self.candidate, player
        try:
            return self.value(node)
        finally:
            self.candidate = outer

    def best(self, who, players):
        """Of equals, the first listed."""
        if who.by_condition:
            return next((one for one in players if self.of_candidate(one, who.which)), None)
        return max(players, key=lambda one: self.of_candidate(one, who.which), default=None)

    def person(self, who):
        match who.role:
            case Role.PITCHER:
                return self.game.defense.pitcher
            case Role.ON_DECK:
                return self.game.offense.batter(1)
            case Role.FIELDER:
                return self.game.defense.fielder(self.value(who.which))
            case Role.CANDIDATE:
                return self.candidate
            case Role.BEST:
                return self.best(who, self.squad(who.squad))
        return next(map(self.standing, self.starts(who)), None)

    def somebody(self, who):
        if player := self.person(who):
            return player
        raise Fault("nobody-there", who.at)

    def rows(self, table, thrown):
        """The row at each depth, down to an effect. The parts thrown stay for later statements."""
        self.parts.update(thrown)
        path, cell = [], table.rows
        for key in table.keys:
            if isinstance(cell, Rows):
                path.append(self.row(cell, self.value(key)))
                cell = path[-1].cell
        self.parts.pop("", None)
        return path

    def row(self, rows, value):
        fitting = (row for row in rows.bounded if value <= self.value(row.up_to))
        if row := rows.naming(value) or next(fitting, rows.otherwise):
            return row
        raise Fault("missing-row", rows.at)
