"""Works out which dice a pasted chart is for, and the rolls that each of its rows means."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from dicerules.editor.pasted.cells import PastedCell
from dicerules.editor.pasted.layouts import PastedChart
from dicerules.editor.starts import DICE, DiceChoice
from dicerules.language.dice import ReadAs, Reading
from dicerules.rules.tables import show
from dicerules.text import fold

_RANGE = re.compile(r"([0-9]+)(?: *(?:-|to|\.\.|through) *([0-9]+)|(\+| or more)|( or less))?")
_EITHER = re.compile(r" *(?:,|/|&|\band\b|\bor\b(?! more| less)) *")
_RARE_DICE = 0.15


class Fit(NamedTuple):
    """How well some dice suit a chart."""

    misfit: float
    dice: str  # a key of DICE
    unread: int  # rows that these dice cannot throw, or that contradict an earlier one
    missing: int  # rolls with no row


def best_fit(chart: PastedChart) -> Fit:
    """The dice that best fit both ways: few rows that they cannot read, and few rolls left over.

    So one slip is shown as a slip, and does not turn two dice into one of twenty sides.
    """
    results = [fold(row.result.text) for row in chart.rows]

    def fit(name: str) -> Fit:
        dice, seen, unread = DICE[name], dict[Reading, str](), 0
        for row, result in zip(chart.rows, results, strict=True):
            rolls = rolls_in(row.rolls.text, dice, chart.by_face)
            unread += {seen.setdefault(roll, result) for roll in rolls} != {result}
        missing = len(dice.rolls) - len(seen)
        rare = 0 if dice.notation.endswith("d6") else _RARE_DICE
        misfit = 2 * unread / len(chart.rows) + missing / len(dice.rolls) + rare
        return Fit(misfit, name, unread, missing)

    return min(map(fit, DICE), key=lambda found: found.misfit)


def results_of(chart: PastedChart, dice: DiceChoice) -> dict[Reading, PastedCell]:
    """Raises `PasteError` at the first row that these dice cannot read."""
    results: dict[Reading, PastedCell] = {}
    for cell, result in chart.rows:
        if not (rolls := rolls_in(cell.text, dice, chart.by_face)):
            cause = f'"{cell.text}" cannot come up with {dice.words[0].lower()}{dice.words[1:]}'
            raise cell.refuse(cause, "Mend it, or pick other dice.")
        for roll in rolls:
            earlier = results.setdefault(roll, result)
            if fold(earlier.text) != fold(result.text):
                cause = f'{show(roll)} already gives "{earlier.text}", on line {earlier.line}'
                raise cell.refuse(cause, "Give each roll one result.")
    return results


@lru_cache(maxsize=10_000)
def rolls_in(text: str, dice: DiceChoice, by_face: bool) -> tuple[Reading, ...]:
    """There are none if the dice cannot throw all that it names."""
    found = None
    if dice.read in (ReadAs.ORDERED, ReadAs.UNORDERED):
        found = _throws(text, dice)
    elif by_face and dice.notation == "d100":
        found = _numbers(text.replace("-", ""), dice)
    elif not by_face:
        found = _numbers(text, dice)
    return tuple(found) if found and set(found) <= set(dice.rolls) else ()


def _throws(text: str, dice: DiceChoice) -> list[Reading] | None:
    """`1-2`, `1 & 2`, `(1, 2)` and `12` are all one throw, and a cell may have several."""
    count, sides = map(int, dice.notation.split("d"))
    digits = re.findall("[0-9]" if sides < 10 else "[0-9]+", text)
    is_range = re.search(r"[0-9]{2} *(?:-|to)|to|\.\.|through|\+$|more|less", text)
    if len(digits) % count or (is_range and sides < 10):
        return None
    faces = [int(face) or (sides == 10) * sides for face in digits]
    throws = (faces[start : start + count] for start in range(0, len(faces), count))
    return [tuple(sorted(one) if dice.read is ReadAs.UNORDERED else one) for one in throws]


def _numbers(text: str, dice: DiceChoice) -> list[Reading] | None:
    totals = [roll for roll in dice.rolls if isinstance(roll, int)]

    def number(digits: str) -> int:
        """The top of a die of ten or a hundred sides is printed as noughts."""
        return int(digits) or (totals[-1] if dice.notation in ("d10", "d100") else 0)

    found: list[Reading] = []
    for piece in _EITHER.split(text.lower().strip("()")):
        if not (span := _RANGE.fullmatch(piece)):
            return None
        low, high = number(span[1]), number(span[2] or span[1])
        if not int(span[1]) and span[2] and low:  # 00-09 is the top, and then the bottom
            found, low = [*found, low], totals[0]
        low, high = totals[0] if span[4] else low, totals[-1] if span[3] else high
        if low > high or not {low, high} <= set(totals):
            return None
        found += [total for total in totals if low <= total <= high]
    return found
