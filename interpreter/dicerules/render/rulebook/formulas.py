"""Players, values and conditions in plain English. Options are read at their present values."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Any, assert_never

from dicerules.diagnostics import plural
from dicerules.language import facts, tree
from dicerules.language.dice import ARITHMETIC, Combined
from dicerules.language.tree import BASE_STATES, Expression, Operation, Role
from dicerules.render.rulebook import fixed
from dicerules.render.rulebook.words import (
    COMPARED,
    SIDES,
    arithmetic,
    bases_are,
    dice_words,
    is_one_handful,
    quoted,
    there_are,
)
from dicerules.rules.ruleset import Rules
from dicerules.text import fold, spoken

_GRADED = {"<": "below {}", "<=": "{} or lower", ">": "above {}", ">=": "{} or higher"}
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_MEMBERS = {"bench": "player on {}'s bench", "bullpen": "reliever in {}'s bullpen"}
_MEMBERS["fielders"] = "fielder of {}"
_POSITIONS = {
    "p": "pitcher",
    "c": "catcher",
    "1b": "first baseman",
    "2b": "second baseman",
    "3b": "third baseman",
    "ss": "shortstop",
    "lf": "left fielder",
    "cf": "centre fielder",
    "rf": "right fielder",
}


def _ranked(node: Expression) -> Expression | None:
    """The grade, if this is its place in the order of grades."""
    return node.operands[0] if isinstance(node, Operation) and node.operator == "rank" else None


def _of_the_candidate(node: Expression) -> str:
    """The name of the rating or counter, if this is one of the candidate's."""
    match _ranked(node) or node:
        case tree.AttributeValue(name=name, owner=who) | tree.CounterValue(name=name, owner=who):
            return name if who and who.role is Role.CANDIDATE else ""
    return ""


class FormulaWords:
    """`sides` has the words for each side. `ladders` names those that are printed as tables."""

    def __init__(
        self, rules: Rules, sides: Mapping[str, str] = SIDES, ladders: Mapping[Operation, str] = {}
    ) -> None:
        self.rules = rules
        self.sides = sides
        self.ladders = ladders

    def known(self, node: Expression) -> Any:
        return fixed.known(self.rules, node)

    def spelt(self, name: str) -> str:
        """A name in capitals, if the rules write it so, as they may ERA."""
        return name.upper() if name.upper() in self._spellings else name

    @cached_property
    def _spellings(self) -> set[str]:
        named = (tree.AttributeValue, tree.CounterValue, tree.Thrown)
        nodes = (node for node in self.rules.nodes() if isinstance(node, named))
        return {node.at.text.rpartition(".")[2] for node in nodes}

    def who(self, who: tree.Who) -> str:
        match role := who.role:
            case Role.BATTER | Role.PITCHER | Role.LEAD_RUNNER | Role.TRAILING_RUNNER:
                return f"the {role}"
            case Role.FIRST | Role.SECOND | Role.THIRD:
                return f"the runner on {role}"
            case Role.RUNNERS | Role.FORCED_RUNNERS | Role.FIELDERS:
                return f"each {role.removesuffix('s')}"
            case Role.OFFENSE | Role.DEFENSE:
                return self.sides[role]
            case Role.ON_DECK:
                return "the batter on deck"
            case Role.CANDIDATE:
                return "that player"
            case Role.BEST:
                return f"the {'first ' if who.by_condition else ''}{self.best(who)}"
            case Role.NAMED | Role.LEAD_RUNNERS | Role.FIELDER:
                assert who.which, "the checker gives one to each of these"
                return self.particular(role, who.which)
        assert_never(role)

    def particular(self, role: Role, which: Expression) -> str:
        value = self.known(which)
        if role is Role.NAMED:
            return which.at.text.strip("\"'“”")
        if role is Role.FIELDER and value is None:
            return f"the fielder named by {self.value(which)}"
        if role is Role.FIELDER:
            return f"the {_POSITIONS.get(value, f'{spoken(str(value)).upper()} fielder')}"
        if value is None:
            return f"the runners nearest home, as many as {self.value(which)},"
        return f"the {value} runners nearest home"

    def member(self, squad: tree.Squad) -> str:
        """`reliever in the fielding side's bullpen`"""
        return _MEMBERS[squad.name].format(self.sides["defense" if squad.defends else "offense"])

    def best(self, who: tree.Who) -> str:
        assert who.squad, "the checker gives one to the best"
        return self.member(who.squad) + self.merit(who)

    def merit(self, who: tree.Who) -> str:
        """What sets the best of a squad apart, to follow a noun."""
        match who.which and (_ranked(who.which) or who.which):
            case None:
                return ""
            case test if who.by_condition:
                return f" {self.whose(test)}"
            case tree.AttributeValue(name=name, owner=tree.Who(role=Role.CANDIDATE)):
                return f" with the highest {quoted(self.spelt(name))}"
            case worth:
                return f" for whom this is highest ({self.value(worth)})"

    def whose(self, test: Expression, within: str = "") -> str:
        """A condition on a candidate, to follow a noun."""
        match test:
            case Operation(operator="and", operands=parts):
                unsettled = [part for part in parts if self.known(part) is None]
                return " and ".join(self.whose(part, "and") for part in unsettled or parts)
            case Operation(operator=operator, operands=(left, right)) if operator in COMPARED:
                if name := _of_the_candidate(left):
                    said = self.predicate(left, operator, right)
                    return f"whose {quoted(self.spelt(name))} {said}"
            case _ if name := _of_the_candidate(test):
                return f"whose {quoted(self.spelt(name))} is yes"
        return f"for whom {self.condition(test, within=within)}"

    def owned(self, who: tree.Who, what: str) -> str:
        """`the batter's speed`, `the speed of the runner on first`"""
        owner = self.who(who)
        return f"{owner}'s {what}" if owner.count(" ") < 3 else f"the {what} of {owner}"

    def value(self, node: Expression) -> str:
        match self.known(node):
            case _ if graded := _ranked(node):
                return self.value(graded)
            case None:
                return self.variable(node)
            case bool(truth):
                return "yes" if truth else "no"
            case str(word):
                return quoted(node.at.text.strip("\"'") if type(node) is tree.Constant else word)
            case int() if isinstance(node, tree.Constant) and "." in node.at.text:
                return node.at.text
            case pool:
                return dice_words(pool)

    def variable(self, node: Expression) -> str:
        match node:
            case tree.HeldWord():
                return self.variable(node.counter)
            case tree.CardField(deck=deck):
                is_the_only = not self.rules.decks[1:] and node.card.name == fold(deck.name)
                card = "card" if is_the_only else f"{quoted(node.card.name)} card"
                return f"the {card}'s {quoted(deck.fields[node.name].title)}"
            case tree.CounterValue(name=name) | tree.AttributeValue(name=name):
                what = quoted(self.spelt(name))
                return self.owned(node.owner, what) if node.owner else what
            case tree.Thrown(name=name):
                return f"the {quoted(self.spelt(name))} roll" if name else "the roll"
            case tree.FieldFact() | tree.BoardFact() | tree.PlayerFact():
                fact, subject = self.fact(node)
                return ("whether " if fact.denial else "") + fact.phrase.format(subject)
            case tree.Present():
                return f"whether {self.condition(node)}"
            case Operation():
                return self.formula(node)
            case tree.Constant() | tree.OptionValue():
                raise AssertionError("these are always known")
        assert_never(node)

    def fact(
        self, node: tree.FieldFact | tree.BoardFact | tree.PlayerFact
    ) -> tuple[facts.Fact, str]:
        """Its row, and the words for whom it is about."""
        if isinstance(node, tree.PlayerFact):
            return facts.OF_PLAYERS[node.name], self.who(node.owner)
        if node.side:
            of_sides = facts.SIDE_FIELD_FACTS | facts.SIDE_BOARD_FACTS
            return of_sides[node.name], self.sides[node.side]
        return (facts.FIELD_FACTS | facts.BOARD_FACTS)[node.name], ""

    def formula(self, node: Operation) -> str:
        operator, (first, *rest) = node.operator, node.operands
        if operator == "if" and (taken := self.known(first)) is not None:
            return self.value(rest[0 if taken else 1])
        if operator == "if":
            then, otherwise = map(self.value, rest)
            return f"{then} if {self.condition(first)}, otherwise {otherwise}"
        if node in self.ladders:
            return f"what {self.ladders[node]} gives for {self.value(first)}"
        if operator == "ladder" and (grade := self.grade(first)):
            return grade
        if operator == "ladder":
            rungs = (f"{rung} at {step}" for step, rung in self.rungs(node))
            return f"{', '.join(rungs)}, going by {self.value(first)}"
        if operator == "abs":
            return f"({self.value(first)}) without its sign"
        if operator in ("sum", "min", "max") and not rest:
            assert isinstance(first, tree.AttributeValue)
            which = {"sum": "total", "min": "lowest", "max": "highest"}[operator]
            return f"the {which} {quoted(first.name)} of the {first.owner.role}"
        if operator in ARITHMETIC:
            return arithmetic(operator, [(self.value(p), self.binds(p)) for p in node.operands])
        assert operator in ("not", "and", "or", "has", *COMPARED), f"no English for {operator}"
        return f"whether {self.condition(node)}"

    def grade(self, place: Expression) -> str:
        """The grade that has this place among its fellows. Empty if it is not a grade's place."""
        match place:
            case Operation(operator="rank"):
                return self.value(place)
            case Operation(operator="+", operands=(start, far)) if start_words := self.grade(start):
                return f"{start_words} {self.moved(far)}"
            case Operation(operator="min" | "max") if all(map(self.grade, place.operands)):
                return arithmetic(place.operator, [(self.grade(p), "") for p in place.operands])
        return ""

    def moved(self, far: Expression) -> str:
        """How far a grade is stepped, to follow its name."""
        if (steps := self.known(far)) is not None:
            way = "up" if steps > 0 else "down"
            return f"moved {way} {plural(abs(steps), 'grade')}" if steps else "as it stands"
        match far:
            case Operation(operator="if", operands=(test, then, otherwise)):
                if (taken := self.known(test)) is not None:
                    return self.moved(then if taken else otherwise)
                rest = "" if self.known(otherwise) == 0 else f", otherwise {self.moved(otherwise)}"
                return f"({self.moved(then)} if {self.condition(test)}{rest})"
            case Operation(operator="-", operands=(zero, down)) if self.known(zero) == 0:
                return f"moved down by {self.term(down)}"
        return f"moved up by {self.term(far)}"

    def term(self, node: Expression) -> str:
        """A value within a sentence, where its own "if" must not be taken for the sentence's."""
        match _ranked(node) or node:
            case Operation(operator="if", operands=(test, then, otherwise)) if (
                self.known(node) is None
            ):
                if (taken := self.known(test)) is None:
                    return f"({self.value(node)})"
                return self.term(then if taken else otherwise)
        return self.value(node)

    def rungs(self, ladder: Operation) -> list[tuple[str, str]]:
        """Each step of a ladder, and what it gives."""
        rungs = ladder.operands[1:]
        steps = ["0 or less", *map(str, range(1, len(rungs) - 1)), f"{len(rungs) - 1} or more"]
        return [(step, self.value(rung)) for step, rung in zip(steps, rungs, strict=False)]

    def binds(self, node: Expression) -> str:
        """The operator that holds an operand's words together, if it has one."""
        if isinstance(value := self.known(node), Combined):
            return "" if is_one_handful(value) else value.operator
        if isinstance(value, int) and value < 0:
            return "minus"
        if value is None and type(node) is Operation and node not in self.ladders:
            if node.operator == "-" and self.known(node.operands[0]) == 0:
                return "minus"
            graded = _ranked(node) or (node.operator == "ladder" and _ranked(node.operands[0]))
            return node.operator if len(node.operands) > 1 and not graded else ""
        return ""

    def condition(self, node: Expression, holds: bool = True, within: str = "") -> str:
        """That a condition holds, or that it does not. `within` is the word that it follows."""
        match node:
            case Operation(operator="not"):
                return self.condition(node.operands[0], not holds, within)
            case Operation(operator="and" | "or"):
                word = "and" if (node.operator == "and") == holds else "or"
                open_ = [part for part in node.operands if self.known(part) is None]
                if len(open_) == 1:
                    return self.condition(open_[0], holds, within)
                joined = f" {word} ".join(self.condition(p, holds, word) for p in node.operands)
                return joined if within in ("", word) else f"({joined})"
            case Operation(operator="has", operands=(words, word)):
                return f"{self.value(word)} is {'' if holds else 'not '}among {self.value(words)}"
            case Operation(operator=operator, operands=(left, right)) if operator in COMPARED:
                return self.comparison(left, operator if holds else _OPPOSITES[operator], right)
            case tree.FieldFact() | tree.BoardFact() | tree.PlayerFact():
                fact, subject = self.fact(node)
                return (fact.phrase if holds else fact.denial).format(subject)
            case tree.Present(who=who) if who.squad:
                anyone = self.best(who) if who.by_condition else self.member(who.squad)
                return f"there is {'a' if holds else 'no'} {anyone}"
            case tree.Present(who=who):
                return f"{self.who(who)} is {'' if holds else 'not '}available"
        return f"{self.value(node)} is {'yes' if holds else 'no'}"

    def comparison(self, left: Expression, operator: str, right: Expression) -> str:
        fact, value = left.name if isinstance(left, tree.FieldFact) else "", self.known(right)
        if fact == "bases" and value in BASE_STATES:
            return bases_are(value, operator)
        if fact in ("outs", "runners") and value is not None:
            return there_are(fact, operator, value)
        if isinstance(left, tree.PlayerFact) and value in facts.HEADINGS:
            place = {"out": "out", "plate": "still at the plate"}.get(value, f"heading for {value}")
            return f"{self.who(left.owner)} is {COMPARED[operator]}{place}"
        return f"{self.term(left)} {self.predicate(left, operator, right)}"

    def predicate(self, left: Expression, operator: str, right: Expression) -> str:
        """What a comparison says of its left side: `is more than 3`."""
        if _ranked(left) and operator in _GRADED:
            return f"is {_GRADED[operator].format(self.term(right))}"
        relation = COMPARED[operator]
        if operator in ("==", "!=") and self.known(right) is None:
            relation += "the same as "
        if type(left) is type(right) is tree.BoardFact and left.name == right.name and right.side:
            return f"is {relation}{self.sides[right.side]}'s"
        return f"is {relation}{self.term(right)}"
