"""Lowers expressions, and the players whom they name."""

from __future__ import annotations

from functools import cache
from math import inf
from typing import assert_never, cast

from dicerules import limits
from dicerules.baseball.clubs import Group
from dicerules.baseball.failures import HUGE
from dicerules.diagnostics import Span
from dicerules.language import tree
from dicerules.language.dice import Combined, Die
from dicerules.language.facts import HEADINGS
from dicerules.language.tree import BASE_STATES, BASES, Role
from dicerules.program import builtin as the
from dicerules.program import ops
from dicerules.program.builtin import ONE, ZERO, do, is_on
from dicerules.program.intervals import applied, bounds
from dicerules.program.layout import Layout
from dicerules.program.ops import Expression, Failure, Number, Operator, Read
from dicerules.rules.ruleset import Rules

_STARTS = {Role.BATTER: 0, Role.FIRST: 1, Role.SECOND: 2, Role.THIRD: 3}
_SEARCHES = {Role.LEAD_RUNNER: (3, 2, 1), Role.TRAILING_RUNNER: (1, 2, 3)}
_GROUPS = {Role.RUNNERS: Group.RUNNERS, Role.FIELDERS: Group.DEFENSE_FIELDERS}


def group_of(squad: tree.Squad) -> Group:
    return Group[f"{'defense' if squad.defends else 'offense'}_{squad.name}".upper()]


class Values:
    """A node of the tree is lowered once, however many blocks it is in."""

    def __init__(self, rules: Rules, layout: Layout) -> None:
        self.rules = rules
        self.layout = layout
        self.value = cache(self._value)
        # The loader has checked the ratings of batters and of pitchers, if they keep to their jobs.
        changes = (node for node in rules.nodes() if isinstance(node, tree.Replace))
        swap = any(
            one.substitute and one.who.role is Role.PITCHER and _may_field(one.substitute)
            for one in changes
        )
        jobs = (*_STARTS, *_SEARCHES, Role.RUNNERS, Role.PITCHER)
        self._checked_roles = jobs if rules.game.designated_hitter and not swap else ()

    def word(self, word: str) -> Number:
        return Number(self.layout.words.number(word))

    def _value(self, node: tree.Expression) -> Expression:
        match node:
            case tree.Constant():
                return self.constant(node.value, node.at)
            case tree.OptionValue():
                return Number(int(self.rules.option(node.name)))
            case tree.CounterValue():
                return self.counter(node)
            case tree.Thrown():
                return self._thrown(node)
            case tree.AttributeValue():
                rating = self._rating(node, self.somebody(node.owner))
                is_dice = self.rules.attributes[node.name].type == "dice"
                return ops.Dice(rating) if is_dice else rating
            case tree.PlayerFact():
                return self._player_fact(node)
            case tree.Present():
                return do("!=", self.person(node.who), 0)
            case tree.FieldFact():
                return self._field_fact(node)
            case tree.BoardFact():
                return _board_fact(node)
            case tree.CardField():
                return self._card_field(node)
            case tree.Operation():
                return self._apply(node)
            case _:
                assert_never(node)

    def constant(self, value: tree.Value, place: Span) -> Expression:
        assert not isinstance(value, frozenset), "only a player has a list of words"
        if isinstance(value, Combined):
            sides = (self.constant(side, place) for side in (value.left, value.right))
            return arithmetic(cast(Operator, value.operator), tuple(sides), place)
        if isinstance(value, Die):
            return ops.Dice(value, self.layout.dice.get(value, 0))
        return self.word(value) if isinstance(value, str) else Number(int(value))

    def counter(self, node: tree.CounterValue) -> Read:
        owner, counters = node.owner, self.layout.counters
        if not owner or owner.role in (Role.OFFENSE, Role.DEFENSE):
            role = owner.role if owner else None
            return Read(counters[node.name, role], None, role, node.at)
        return Read(counters[node.name, None], self.somebody(owner), owner.role, node.at)

    def start(self, who: tree.Who) -> Expression:
        """Where he began the turn. It means nothing if he is not on the bases or at the plate."""
        if who.role not in _SEARCHES:
            return Number(_STARTS.get(who.role, 0))
        first, second, last = _SEARCHES[who.role]
        return do("if", is_on(first), first, do("if", is_on(second), second, last))

    def person(self, who: tree.Who, where: Expression = ONE) -> Expression:
        """A player's number, or 0. The best of a squad must also meet `where`."""
        match who.role:
            case Role.BATTER | Role.FIRST | Role.SECOND | Role.THIRD:
                return the.STANDING[_STARTS[who.role]]
            case Role.LEAD_RUNNER | Role.TRAILING_RUNNER:
                return do("ladder", self.start(who), *the.STANDING)
            case Role.PITCHER:
                return the.PITCHER
            case Role.CANDIDATE:
                return the.CANDIDATE
            case Role.ON_DECK:
                return ops.Inquire("on_deck", (), who.role, who.at)
            case Role.FIELDER if who.which:
                return ops.Inquire("fielder", (self.value(who.which),), who.role, who.at)
            case Role.BEST if who.which and who.squad:
                squad, merit = group_of(who.squad), self.value(who.which)
                if who.by_condition:
                    return ops.Over("first", squad, ZERO, the.all_of(where, merit), who.at)
                return ops.Over("best", squad, merit, where, who.at)
        raise AssertionError(f"the checker lets no {who.role} stand for one player")

    def somebody(self, who: tree.Who) -> Expression:
        if who.role in (Role.BATTER, Role.PITCHER, Role.ON_DECK):
            return self.person(who)
        test = "runners > 0" if who.role in _SEARCHES else who.at.text
        mend = "Fill every position." if who.role.defends else f'Test "if {test}" first.'
        if who.role is Role.CANDIDATE:
            mend = 'Use it in an option that has "from:", or inside "best( )".'
        failure = Failure(who.at, "nobody-there", (f'"{who.at.text}" is nobody here',), mend)
        return ops.Checked(self.person(who), 1, inf, failure)

    def _thrown(self, node: tree.Thrown) -> Expression:
        if not node.name:
            return the.THROW
        message = (f'"{node.name}" has not been thrown in this turn',)
        mend = "Roll its table first, or keep it in a counter."
        failure = Failure(node.at, "not-thrown", message, mend)
        return ops.Checked(Read(self.layout.parts[node.name], at=node.at), -HUGE, inf, failure)

    def _card_field(self, node: tree.CardField) -> Expression:
        """A ladder, with a rung for each card's number."""
        name, values = node.card.name, node.deck.fields[node.name].values
        message = (f'no card of "{name}" has been drawn in this turn',)
        mend = f'Write "draw {name}" first, or keep the field in a counter.'
        failure = Failure(node.at, "not-thrown", message, mend)
        card = ops.Checked(Read(self.layout.parts[name], at=node.at), -HUGE, inf, failure)
        rungs = {value: self.constant(value, node.at) for value in values.values()}
        unused = next(iter(values.values()))
        numbers = range(int(node.deck.faces[-1]) + 1)
        return ops.Apply(
            "ladder", (card, *(rungs[values.get(n, unused)] for n in numbers)), node.at
        )

    def _rating(self, node: tree.AttributeValue, player: Expression) -> ops.Rating:
        message, mend = ("", f' has no "{node.name}"'), 'Give him one, or a "default".'
        missing = Failure(node.at, "missing-attribute", message, mend, "player")
        sure = self.rules.attributes[node.name].default or node.owner.role in self._checked_roles
        column, role = self.layout.columns[node.name], node.owner.role
        return ops.Rating(node.name, column, player, role, node.at, None if sure else missing)

    def _player_fact(self, node: tree.PlayerFact) -> Expression:
        player, role = self.somebody(node.owner), node.owner.role
        match node.name:
            case "pitches" | "replaced":
                return ops.Inquire(node.name, (player,), role, node.at)
            case "heading":
                spot = do("ladder", self.start(node.owner), *the.SPOT)
                heading = do("ladder", do("+", spot, 1), *map(self.word, (*HEADINGS, "plate")))
                return do("if", do("!=", player, 0), heading, 0)
        return Read(self.layout.tallies[node.name], player, role, node.at)

    def _field_fact(self, node: tree.FieldFact) -> Expression:
        if node.name in BASES:
            return is_on(BASES.index(node.name) + 1)
        match node.name:
            case "outs":
                return the.OUTS
            case "runners":
                return the.total(*map(is_on, (1, 2, 3)))
            case "bases":
                return do("ladder", do("/", the.OCCUPIED, 2), *map(self.word, BASE_STATES))
        return Read(the.OF_CLUBS[node.name, node.side == Role.DEFENSE], at=node.at)

    def _apply(self, node: tree.Operation) -> Expression:
        match node.operator, node.operands:
            case "sum" | "min" | "max" as fold, (tree.AttributeValue() as each,):
                rating = self._rating(each, the.CANDIDATE)
                return ops.Over(fold, _GROUPS[each.owner.role], rating, ONE, node.at)
            case "has", _:
                return ops.Inquire("has", tuple(map(self.value, node.operands)), None, node.at)
            case "rank", (word, _, *later):
                ranks = (
                    do("*", rank, do("==", self.value(word), self.value(grade)))
                    for rank, grade in enumerate(later, 1)
                )
                return do("min", len(later), the.total(ZERO, *ranks))
        operands = tuple(map(self.value, node.operands))
        return arithmetic(cast(Operator, node.operator), operands, node.at)


def _may_field(who: tree.Who) -> bool:
    return who.role is Role.FIELDER or bool(who.squad and who.squad.name == "fielders")


def arithmetic(operator: Operator, operands: tuple[Expression, ...], place: Span) -> ops.Apply:
    """An operator, with a check if its operands can make it fail."""
    failure = None
    if operator in ("/", "mod"):
        low, high = bounds(operands[1])
        mend = 'Test the divisor with "if" first, or write "max(1, ...)" round it.'
        if low <= 0 <= high:
            failure = Failure(place, "division-by-zero", ("this divides by zero",), mend)
    elif operator in ("+", "-", "*"):
        sizes = [(max(low, -HUGE), min(high, HUGE)) for low, high in map(bounds, operands)]
        if max(map(abs, applied(operator, sizes))) > HUGE:
            message = (f"this goes far past the limit of {limits.NUMBER:,}",)
            failure = Failure(place, "limit", message, "Divide first, or use smaller numbers.")
    return ops.Apply(operator, operands, place, failure)


def _board_fact(node: tree.BoardFact) -> Expression:
    def of_side(away: Expression, home: Expression) -> Expression:
        pairs = {"offense": (home, away), "defense": (away, home)}
        if node.side in pairs:
            return ops.Apply("if", (the.SIDE, *pairs[node.side]), node.at)
        return ops.Apply("+", (home if node.side == "home" else away, ZERO), node.at)

    match node.name:
        case "inning" | "bottom":
            return Read((the.INNING if node.name == "inning" else the.SIDE).slot, at=node.at)
        case "margin":
            return ops.Apply("abs", (the.AWAY_LEAD,), node.at)
        case "lead":
            return of_side(the.AWAY_LEAD, do("-", 0, the.AWAY_LEAD))
    return of_side(*{"score": the.SCORE, "runs": the.INNING_RUNS}[node.name])
