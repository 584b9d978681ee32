"""What a printed document is made of, as data that the HTML and Markdown templates lay out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from dicerules.render.rulebook.words import Instruction

_NARROW, _HALF = 26, 70  # the most characters in a row of a block that shares the page's width
_LONG_BLOCK, _LONG_SHEET = 8, 8  # rows. With more, the gap at the foot of a page would be large


class PrintedTable(NamedTuple):
    """A table. In a row that is short, the last cell reaches to the end."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    style: str = ""  # a class for the style sheet

    @property
    def long(self) -> bool:
        """Whether it may run on to another page, as it would otherwise leave much of one empty."""
        return len(self.rows) > _LONG_SHEET


class PrintedBlock(NamedTuple):
    """What stays together on a page."""

    title: str = ""
    text: str = ""
    steps: Sequence[Instruction] = ()
    sheets: Sequence[PrintedTable] = ()
    remarks: Sequence[str] = ()  # small print, at the end

    @property
    def width(self) -> str:
        """How much of the page it needs. It may be given more."""
        rows = [row for sheet in self.sheets for row in (sheet.headings, *sheet.rows)]
        longest = max((sum(map(len, row)) for row in rows), default=0)
        if not rows or longest > _HALF or any(len(row) > 5 for row in rows):
            return "wide"
        return "half" if longest > _NARROW or len(self.text) > 2 * _HALF else "narrow"

    @property
    def long(self) -> bool:
        """Whether a page may end inside it."""
        return len(self.outline) + sum(len(sheet.rows) for sheet in self.sheets) > _LONG_BLOCK

    @property
    def outline(self) -> list[tuple[int, str]]:
        """Every step, with its depth."""

        def flat(steps: Sequence[Instruction], depth: int) -> list[tuple[int, str]]:
            return [s for one in steps for s in [(depth, one.text), *flat(one.steps, depth + 1)]]

        return flat(self.steps, 0)


class Section(NamedTuple):
    title: str
    blocks: Sequence[PrintedBlock]
    style: str = ""
    in_brief: Sequence[PrintedBlock] = ()  # in place of cards, where nothing can be cut out


def listed(title: str, sentences: Sequence[str]) -> PrintedBlock:
    """One sentence is a paragraph, and several are a list."""
    if len(sentences) == 1:
        return PrintedBlock(title, sentences[0])
    return PrintedBlock(title, steps=[*map(Instruction, sentences)])


def filled(headings: Sequence[str], rows: Sequence[Sequence[str]], style: str = "") -> PrintedTable:
    """A sheet without its empty columns."""
    kept = [number for number in range(len(headings)) if any(row[number] for row in rows)]
    return PrintedTable(
        [headings[n] for n in kept], [[row[n] for n in kept] for row in rows], style
    )
