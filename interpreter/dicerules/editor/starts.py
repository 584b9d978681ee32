"""The first text of a new game: a copy of a bundled one, or charts for some dice."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from dicerules.diagnostics import Problems
from dicerules.editor.usual import Meaning, free_name, usual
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
        return _rolls(self.notation, self.read)


@cache
def _rolls(notation: str, read: ReadAs) -> list[Reading]:
    return sorted(dice.readings(dice.from_notation(notation), read))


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

CARD = "chart"  # what a kind of batter calls his own chart
OWN_CHART = "the batter's own chart"  # may stand wherever a chart's name says where to go

_NEW = """\
format: 1
name: {title}

game:
  innings: {innings}

# Each batter rolls on the first chart, unless a "turn" says otherwise.
# A row has one roll or several, a colon, and a result.
tables:

# What each result does. "first", "second" and "third" are the runners on those bases.
outcomes:
"""


class GameLength(NamedTuple):
    innings: int = 9
    outs: int = 3
    walk_off: bool = True


class NewChart(NamedTuple):
    name: str
    dice: DiceChoice
    cells: Mapping[Reading, str]
    label: str = ""
    otherwise: str = ""  # the cell of all other rolls
    by_defense: bool = False

    def written_into(self, text: str) -> str:
        """There is a row for each result, in the order of their lowest rolls."""
        rolls: dict[str, list[str]] = {}
        for roll in sorted(self.cells):
            rolls.setdefault(self.cells[roll], []).append(show(roll))
        read = "" if self.dice.read is ReadAs.TOTAL else self.dice.read
        by = "defense" if self.by_defense else ""
        keys = {"label": self.label, "dice": self.dice.notation, "read": read, "by": by}
        for key, value in keys.items():
            text = put(text, ("tables", self.name, key), value) if value else text
        rows = {row_key(self.dice.rolls, own): cell for cell, own in rolls.items()}
        for key, cell in (rows | {"else": self.otherwise}).items():
            text = put(text, ("tables", self.name, "rows", key), cell) if cell else text
        return text


class NewGame(NamedTuple):
    title: str
    charts: Sequence[NewChart]
    outcomes: Sequence[Meaning]
    length: GameLength = GameLength()
    turn: str = ""
    lineup: Sequence[NewChart] = ()  # each batter's own chart, after which his kind is named
    notes: Sequence[str] = ()

    def text(self) -> str:
        text = _NEW.format(title=spelt(self.title), innings=self.length.innings)
        if self.length.outs != GameLength().outs:
            text = put(text, ("game", "outs"), str(self.length.outs))
        if not self.length.walk_off:
            text = put(text, ("game", "walk_off"), "no")
        if self.turn:
            text = put(text, ("turn",), self.turn, after="game")
        for chart in self.charts:
            text = chart.written_into(text)
        for meaning in self.outcomes:
            text = meaning.written_into(text, [one.name for one in self.outcomes])
        listed = "".join(f"  - {spelt(note)}\n" for note in self.notes)
        notes = f"\n# These are printed in the rulebook.\nnotes:\n{listed}" if listed else ""
        return self._with_batters(text) + notes

    def _with_batters(self, text: str) -> str:
        kinds: dict[str, str] = {}
        for chart in self.lineup:
            if chart.name not in kinds:
                name = re.sub(r"(?i)(?:'s)? (?:die|dice|chart|table|card)$", "", chart.label)
                kind = kinds[chart.name] = free_name(name, "batter", kinds.values())
                text = put(text, ("players", kind, "name"), name or kind)
                text = put(text, ("players", kind, CARD), chart.name)
        return put(text, ("lineup",), [kinds[one.name] for one in self.lineup]) if kinds else text


def blank_game(thrown: DiceChoice) -> str:
    """Every roll is an out but the highest, without which nobody could win."""
    chart = NewChart("at_bat", thrown, {thrown.rolls[-1]: "home_run"}, otherwise="out")
    return NewGame("My game", [chart], [usual()["home_run"], usual()["out"]]).text()


def copy_of(bundled: str) -> str:
    """Its examples are left behind, since they would fail at the first change to its chart."""
    files = Files()
    source = files.open(bundled)
    document = read_yaml(source, Problems())
    text = put(remove(source.text, ["examples"]), ["name"], f"My {document.prose('name')}")
    if base := document.scalar("extends"):
        text = put(text, ["extends"], as_typed(files.open(as_scalar(base).value, base.at).name))
    return text.rstrip() + "\n"
