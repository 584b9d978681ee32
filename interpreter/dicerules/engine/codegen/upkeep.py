"""Writes the parts of a `RuleFile` that are no effects: the ending, and the counters' resets."""

from __future__ import annotations

from dicerules.baseball.clubs import Group
from dicerules.engine.codegen.formulas import FormulaWriter
from dicerules.language.facts import OF_PLAYERS
from dicerules.language.tree import Per, Role
from dicerules.program import builtin as the
from dicerules.program import ops


def write_ending(code: FormulaWriter, ending: ops.Ending) -> None:
    code.define("points", [f"return {code.text(ending.points or the.ZERO)}"])
    ends = enumerate(map(code.text, ending.ends.values()), 1)
    code.define("ending", [*(f"if {when}: return {rule}" for rule, when in ends), "return 0"])


def write_resets(code: FormulaWriter, *, fielders_pitch: bool) -> None:
    layout = code.layout

    def resets(per: Per) -> list[str]:
        return [f"game[{slot.index}] = {slot.start}" for slot in layout.slots if slot.per is per]

    turn = resets(Per.TURN)
    batter = turn + resets(Per.PLATE_APPEARANCE)
    half = batter + resets(Per.HALF_INNING)
    for name, slot in layout.tallies.items():
        if (tally := OF_PLAYERS[name].tally) and tally.this_inning:
            half.append(f"{code.text(ops.Read(slot, the.PITCHER))} = 0")
            if fielders_pitch:  # a man who has gone from the mound to the field may come back
                cleared = f"{code.text(ops.Read(slot, the.CANDIDATE))} = 0"
                half += code.for_each(Group.DEFENSE_FIELDERS, the.ONE, [cleared])
    for (name, owner), slot in layout.counters.items():
        if owner is Role.OFFENSE:
            one, other = slot.index, layout.counters[name, Role.DEFENSE].index
            half.append(f"game[{one}], game[{other}] = game[{other}], game[{one}]")
    half += (f"swap_piles(game, {a}, {b})" for a, b in layout.piles.values() if a != b)
    bodies = {"turn": turn, "batter": batter, "half": half, "inning": resets(Per.INNING)}
    for span, body in bodies.items():
        code.define(f"forget_{span}", body)
