"""Writes the program's expressions."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import inf
from typing import assert_never

from dicerules.baseball.clubs import Group
from dicerules.baseball.teams import MISSING
from dicerules.engine.codegen.lines import if_else, indented
from dicerules.language.decks import Deck
from dicerules.language.dice import Die
from dicerules.language.tree import Per
from dicerules.numbered import Numbered
from dicerules.program import builtin as the
from dicerules.program import ops
from dicerules.program.layout import Layout
from dicerules.program.ops import Expression

_CHECKED = {"/": "divided", "mod": "remainder", "*": "multiplied"}
_SHORT_LADDER = 10  # operands. A longer ladder of numbers, such as a card's field, is looked up
_FOLDS = {
    "sum": "found += merit",
    "min": "found = min(found, merit) if some else merit",
    "max": "found = max(found, merit) if some else merit",
    "first": "found = candidate; break",
    "best": "if merit > most or not some: found, most = candidate, merit",
}


class FormulaWriter:
    """`board_reads` are the expressions whose values are to come from the host, by number."""

    def __init__(self, layout: Layout, board_reads: Mapping[Expression, int]) -> None:
        self.layout = layout
        self.board_reads = board_reads
        self.failures = Numbered[ops.Failure]()
        self.dice = Numbered[Die]()
        self._functions: list[str] = []
        self._folds: dict[ops.Over, str] = {}
        self._temporaries = 0

    def define(self, name: str, body: Sequence[str], arguments: str = "game, host=0") -> None:
        self._functions.append("\n ".join([f"def {name}({arguments}):", *(body or ["pass"])]))

    @property
    def text_of_all(self) -> str:
        return "\n".join(self._functions)

    def temporary(self, stem: str = "v") -> str:
        self._temporaries += 1
        return f"{stem}{self._temporaries}"

    def can_fail(self, node: Expression) -> bool:
        return any(
            isinstance(part, ops.Checked)
            or (isinstance(part, ops.Apply) and part.failure)
            or (isinstance(part, ops.Rating) and part.missing)
            for part in ops.within(node)
        )

    def text(self, node: Expression) -> str:
        if node in self.board_reads:
            return f"host.read_board({self.board_reads[node]})"
        return self.worked_out(node)

    def worked_out(self, node: Expression) -> str:
        match node:
            case ops.Number():
                return str(node.value) if node.value >= 0 else f"({node.value})"
            case ops.Read(slot=slot, player=player) if player and slot.per is Per.PLAYER:
                layout = self.layout
                return (
                    f"game[{layout.records + slot.index} + {self.text(player)} * {layout.record}]"
                )
            case ops.Read():
                return f"game[{node.slot.index}]"
            case ops.Rating():
                return self._rating(node)
            case ops.Apply():
                return self._apply(node, [*map(self.text, node.operands)])
            case ops.Checked():
                return self._using(self.text(node.value), partial(self._checked, node))
            case ops.Inquire():
                return f"{node.what}({', '.join(['game', *map(self.text, node.operands)])})"
            case ops.Over():
                return f"{self._folds.get(node) or self._fold(node)}(game, host)"
            case ops.Dice(which=ops.Rating() as rating):
                return f"host.throw(game, {self._rating(rating)})"
            case ops.Dice(which=Die() as die) if not node.defined:
                return f"(host.draw({len(die.faces)}) + {int(not node.by_place)})"
            case ops.Dice(which=Deck()) if node.by_place:
                return f"host.deal(game, {node.defined})"
            case ops.Dice(which=Deck()):
                return f"card(game, host, {node.defined})"
            case ops.Dice() if node.by_place:
                return f"host.spin({node.defined})"
            case ops.Dice():
                return f"face(game, host, {node.defined})"
            case _:
                assert_never(node)

    def pool(self, node: Expression) -> str:
        """Dice that are still to be thrown, as a `Pool`."""
        match node:
            case ops.Dice(which=Die() as die):
                return f"host.die({self.dice.number(die)})"
            case ops.Dice(which=ops.Rating() as rating):
                return f"host.pool({self._rating(rating)})"
            case ops.Apply() if any(isinstance(part, ops.Dice) for part in ops.within(node)):
                operands = [*map(self.pool, node.operands)]
                if node.operator in ("if", "ladder"):
                    return self._apply(node, operands)
                failure = self.failures.number(node.failure) if node.failure else 0
                return f"host.pooled({node.operator!r}, {failure}, {', '.join(operands)})"
        return self.text(node)

    def for_each(self, group: Group, where: Expression, body: list[str]) -> list[str]:
        """Runs the body with each of the group as the candidate, if he meets the condition."""
        considered = self.text(the.CANDIDATE)
        return [
            f"kept = {considered}",
            f"for number in range(group_size(game, {group})):",
            f" {considered} = candidate = group_member(game, {group}, number)",
            *indented(if_else(f"candidate and {self.text(where)}", body, [])),
            f"{considered} = kept",
        ]

    def _using(self, value: str, body: Callable[[str], str]) -> str:
        """An expression that uses a value more than once. The compiler has no `:=`."""
        if re.fullmatch(r"game\[\d+\]", value):
            return body(value)
        name = self.temporary("using")
        self.define(name, [f"value = {value}", f"return {body('value')}"])
        return f"{name}(game, host)"

    def within(self, node: ops.Checked, value: str) -> str:
        return f"{int(node.low)} <= {value}" + (f" <= {int(node.high)}" if node.high < inf else "")

    def _checked(self, node: ops.Checked, value: str) -> str:
        failed = f"fail(game, {self.failures.number(node.failure)}, {value})"
        return f"({value} if {self.within(node, value)} else {failed})"

    def _rating(self, node: ops.Rating) -> str:
        def of(player: str) -> str:
            first, step = self.layout.rating_at(node.column)
            read = f"teams[{first} + {player} * {step}]"
            if not node.missing:
                return read
            otherwise = f"fail(game, {self.failures.number(node.missing)}, {player})"
            return f"({read} if {read} != {MISSING} else {otherwise})"

        player = self.text(node.player)
        return self._using(player, of) if node.missing else of(player)

    def _apply(self, node: ops.Apply, operands: list[str]) -> str:
        first, last = operands[0], operands[-1]
        if node.failure:
            failure = self.failures.number(node.failure)
            if node.operator in _CHECKED:
                return f"{_CHECKED[node.operator]}(game, {first}, {last}, {failure})"
            return f"held(game, {first} {node.operator} {last}, {failure})"
        match node.operator:
            case "+" | "-" | "*" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "and" | "or":
                return f"({first} {node.operator} {last})"
            case "/" | "mod":
                return f"({first} {'//' if node.operator == '/' else '%'} {last})"
            case "min" | "max" | "abs":
                return f"{node.operator}({', '.join(operands)})"
            case "not":
                return f"(not {first})"
            case "bit":
                return f"({first} >> {last} & 1)"
            case "if":
                return f"({operands[1]} if {first} else {last})"
            case "ladder" if len(node.operands) > _SHORT_LADDER and _are_numbers(node.operands[1:]):
                return f"({', '.join(operands[1:])})[min(max({first}, 0), {len(operands) - 2})]"
            case "ladder":
                return self._using(first, lambda step: _ladder(step, operands[1:], 0))
            case _:
                assert_never(node.operator)

    def _fold(self, node: ops.Over) -> str:
        name = self._folds[node] = f"fold{len(self._folds)}"
        found = [f"merit = {self.text(node.value)}", _FOLDS[node.fold], "some = True"]
        each = self.for_each(node.squad, node.where, found)
        body = ["found, most, some = 0, 0, False", *each, "return found"]
        self.define(name, body)
        return name


def _are_numbers(nodes: Sequence[Expression]) -> bool:
    return all(isinstance(node, ops.Number) for node in nodes)


def _ladder(step: str, rungs: list[str], lowest: int) -> str:
    """By halves, so that a long ladder is neither slow nor deep."""
    if not (half := len(rungs) // 2):
        return rungs[0]
    low, high = _ladder(step, rungs[:half], lowest), _ladder(step, rungs[half:], lowest + half)
    return f"({low} if {step} < {lowest + half} else {high})"
