"""Makes a game of a pasted chart: works out its dice and its results, and asks about the rest."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from dicerules.diagnostics import listing
from dicerules.editor.pasted_cells import Pasted, PastedCell, PastedRow, PasteError, find_entries
from dicerules.editor.starts import DICE, DiceChoice, game_of
from dicerules.editor.usual import Meaning, guess, own_outcome, recognise
from dicerules.language.dice import ReadAs, Reading
from dicerules.rules.tables import show
from dicerules.text import fold

_RANGE = re.compile(r"([0-9]+)(?: *(?:-|to|\.\.|through) *([0-9]+)|(\+| or more)|( or less))?")
_EITHER = re.compile(r" *(?:,|/|&|\band\b|\bor\b(?! more| less)) *")


class Question(NamedTuple):
    words: str  # as pasted
    guess: str | None


class Understood(NamedTuple):
    dice: str  # a key of DICE
    notes: list[str]
    questions: list[Question]
    text: str | None  # the game, once every question has its answer


def read_paste(text: str, dice: str = "", like: Mapping[str, str] | None = None) -> Understood:
    """`like` gives, for each question's words, the usual result that they play like.

    Raises `PasteError`, which names the cell, or `UsageError` if there is no chart at all.
    """
    pasted = find_entries(text)
    dice = dice or _likeliest_dice(pasted)
    results = _results(pasted, DICE[dice])
    spellings = {fold(cell.text): cell.text for cell in reversed(results.values())}
    meanings: dict[str, Meaning] = {}
    questions = []
    for key in dict.fromkeys(fold(cell.text) for cell in results.values()):
        words = spellings[key]
        if meaning := recognise(words):
            meanings[key] = meaning
            continue
        questions.append(Question(words, guess(words)))
        if like and like.get(words):
            meanings[key] = own_outcome(words, like[words], [one.name for one in meanings.values()])
    game = None
    if len(meanings) == len(spellings):
        chart = {roll: meanings[fold(cell.text)] for roll, cell in results.items()}
        game = game_of(pasted.title or "My game", DICE[dice], chart, pasted.footnotes)
    return Understood(dice, list(_notes(pasted, DICE[dice], results)), questions, game)


def _likeliest_dice(pasted: Pasted) -> str:
    """Those that best fit both ways: few lines that they cannot read, and few rolls left over.

    So one slip is shown as a slip, and does not turn two dice into one of twenty sides.
    """

    def misfit(name: str) -> float:
        possible, seen, unread = DICE[name].rolls, dict[Reading, str](), 0
        for entry in pasted.entries:
            try:
                rolls = _rolls(entry, DICE[name], possible, pasted.by_face)
            except PasteError:
                unread += 1
            else:
                result = fold(entry.result.text)
                unread += bool({seen.setdefault(roll, result) for roll in rolls} - {result})
        rare = 0 if DICE[name].notation.endswith("d6") else 0.15
        return 2 * unread / len(pasted.entries) + 1 - len(seen) / len(possible) + rare

    return min(DICE, key=misfit)


def _results(pasted: Pasted, dice: DiceChoice) -> dict[Reading, PastedCell]:
    results: dict[Reading, PastedCell] = {}
    possible = dice.rolls
    for entry in pasted.entries:
        for roll in _rolls(entry, dice, possible, pasted.by_face):
            earlier = results.setdefault(roll, entry.result)
            if fold(earlier.text) != fold(entry.result.text):
                cause = f'{show(roll)} already gives "{earlier.text}", on line {earlier.line}'
                raise entry.rolls.refuse(cause, "Give each roll one result.")
    return results


def _rolls(
    entry: PastedRow, dice: DiceChoice, possible: list[Reading], by_face: bool
) -> list[Reading]:
    cell = entry.rolls
    found = None
    if dice.read in (ReadAs.ORDERED, ReadAs.UNORDERED):
        found = _throws(cell.text, dice)
    elif by_face and dice.notation == "d100":
        found = _numbers(cell.text.replace("-", ""), dice, possible)
    elif not by_face:
        found = _numbers(cell.text, dice, possible)
    if not found or not set(found) <= set(possible):
        cause = f'"{cell.text}" cannot come up with {dice.words[0].lower()}{dice.words[1:]}'
        raise cell.refuse(cause, "Mend it, or pick other dice.")
    return found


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


def _numbers(text: str, dice: DiceChoice, possible: list[Reading]) -> list[Reading] | None:
    totals = [roll for roll in possible if isinstance(roll, int)]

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


def _notes(
    pasted: Pasted, dice: DiceChoice, results: Mapping[Reading, PastedCell]
) -> Iterator[str]:
    if missing := [show(roll) for roll in dice.rolls if roll not in results]:
        yield f"No result was given for {listing(missing, 'or', 8)}. You can add that next."
    if pasted.by_face and dice.read is ReadAs.ORDERED:
        yield "The die down the side is read first."
    if pasted.footnotes:
        yield (
            "What is written beneath the chart will be printed in the rulebook. "
            "If it says how runners move, set that under Base running."
        )
    if texts := [f'"{cell.text}"' for cell in pasted.left_out]:
        yield f"Left out, as neither a roll nor its result: {listing(texts, most=4)}."
