"""The first text of a new game: a copy of a bundled one, or a chart for some dice."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dicerules.diagnostics import Problems
from dicerules.editor.usual import Meaning, usual
from dicerules.editor.yaml_text import put, remove
from dicerules.language import dice
from dicerules.language.dice import ReadAs, Reading
from dicerules.loading.files import Files, as_typed
from dicerules.loading.yaml.document import as_scalar
from dicerules.loading.yaml.reader import read_yaml
from dicerules.loading.yaml.spelling import row_key, spelt
from dicerules.rules.tables import show


class DiceChoice(NamedTuple):
    words: str
    notation: str
    read: ReadAs = ReadAs.TOTAL

    @property
    def rolls(self) -> list[Reading]:
        return sorted(dice.readings(dice.from_notation(self.notation), self.read))


DICE = {
    "2d6": DiceChoice("Two dice, added up (2 to 12)", "2d6"),
    "2d6 unordered": DiceChoice(
        "Two dice, in either order (2-3 and 3-2 are one)", "2d6", ReadAs.UNORDERED
    ),
    "2d6 ordered": DiceChoice("Two dice, one read first (2-3 is not 3-2)", "2d6", ReadAs.ORDERED),
    "2d6 digits": DiceChoice("Two dice, as tens and ones (11 to 66)", "2d6", ReadAs.DIGITS),
    "d6": DiceChoice("One die (1 to 6)", "d6"),
    "3d6": DiceChoice("Three dice, added up (3 to 18)", "3d6"),
    "3d6 unordered": DiceChoice("Three dice, in any order", "3d6", ReadAs.UNORDERED),
    "3d6 ordered": DiceChoice("Three dice, read in order", "3d6", ReadAs.ORDERED),
    "3d6 digits": DiceChoice(
        "Three dice, as hundreds, tens and ones (111 to 666)", "3d6", ReadAs.DIGITS
    ),
    **{f"d{n}": DiceChoice(f"One die with {n} sides", f"d{n}") for n in (4, 8, 10, 12, 20)},
    **{f"2d{n}": DiceChoice(f"Two dice with {n} sides, added up", f"2d{n}") for n in (8, 10, 12)},
    "2d10 ordered": DiceChoice("Two dice with 10 sides, one read first", "2d10", ReadAs.ORDERED),
    "d100": DiceChoice("Percentile dice (1 to 100)", "d100"),
}

_NEW = """\
format: 1
name: {title}

game:
  innings: 9

# Each batter rolls on this chart. A row has one roll or several, a colon, and a result.
tables:
  at_bat:
    dice: {dice}
    rows:
{rows}

# What each result does. "first", "second" and "third" are the runners on those bases.
outcomes:
"""


def blank_game(thrown: DiceChoice) -> str:
    """Every roll is an out but the highest, without which nobody could win."""
    rows = {show(thrown.rolls[-1]): usual()["home_run"], "else": usual()["out"]}
    return _game("My game", thrown, rows)


def game_of(
    title: str, thrown: DiceChoice, results: Mapping[Reading, Meaning], notes: Sequence[str] = ()
) -> str:
    """There is a row for each result, in the order of their lowest rolls."""
    rolls: dict[Meaning, list[str]] = {}
    for roll in sorted(results):
        rolls.setdefault(results[roll], []).append(show(roll))
    text = _game(title, thrown, {row_key(thrown.rolls, own): one for one, own in rolls.items()})
    listed = "".join(f"  - {spelt(note)}\n" for note in notes)
    return f"{text}\n# These are printed in the rulebook.\nnotes:\n{listed}" if notes else text


def _game(title: str, thrown: DiceChoice, rows: Mapping[str, Meaning]) -> str:
    read = "" if thrown.read is ReadAs.TOTAL else f"\n    read: {thrown.read}"
    lines = "\n".join(f"      {key}: {meaning.name}" for key, meaning in rows.items())
    text = _NEW.format(title=spelt(title), dice=thrown.notation + read, rows=lines)
    for meaning in rows.values():
        text = meaning.written_into(text)
    return text


def copy_of(bundled: str) -> str:
    """Its examples are left behind, since they would fail at the first change to its chart."""
    files = Files()
    source = files.open(bundled)
    document = read_yaml(source, Problems())
    text = put(remove(source.text, ["examples"]), ["name"], f"My {document.prose('name')}")
    if base := document.scalar("extends"):
        text = put(text, ["extends"], as_typed(files.open(as_scalar(base).value, base.at).name))
    return text.rstrip() + "\n"
