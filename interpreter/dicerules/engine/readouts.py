"""Works out an expression of the rule file in a game that is waiting, for a person to see.

Such an expression is no part of the program. So it costs nothing in a game that nobody watches,
and it cannot make a game fail: where it has no value, it gives None.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache

from dicerules.compiler.records import Halted
from dicerules.engine.codegen.formulas import FormulaWriter
from dicerules.engine.match import Match
from dicerules.engine.state import State
from dicerules.engine.stepper import stepper_for
from dicerules.language import tree
from dicerules.program.values import Values
from dicerules.rules.teams import Player


def number_in(state: State, value: tree.Expression) -> int | None:
    """Yes is 1, and a word is its number in the layout."""
    return _worked_out(state, value)


def player_in(state: State, who: tree.Who) -> Player | None:
    return state.field.match.player(_worked_out(state, who) or 0)


def _worked_out(state: State, node: tree.Expression | tree.Who) -> int | None:
    try:
        return int(_compiler(state.field.match)(node)(state.cells))
    except Halted:
        return None


@lru_cache(maxsize=16)
def _compiler(match: Match) -> Callable[[tree.Node], Callable[[list[int]], int]]:
    values = Values(match.rules, match.layout)

    @cache
    def compiled(node: tree.Expression | tree.Who) -> Callable[[list[int]], int]:
        lowered = values.person(node) if isinstance(node, tree.Who) else values.value(node)
        writer = FormulaWriter(match.layout, {})
        writer.define("readout", [f"return {writer.text(lowered)}"])
        names = dict(stepper_for(match).generated)
        exec(writer.text_of_all, names)
        function: Callable[[list[int]], int] = names["readout"]
        return function

    return compiled
