"""Cuts pasted text into lines and cells, however those are set apart."""

from __future__ import annotations

import csv
import re
from typing import NamedTuple

from dicerules import limits
from dicerules.diagnostics import UsageError
from dicerules.editor.usual import named_in, recognise
from dicerules.text import is_control, plain

_PIPS = str.maketrans({chr(0x267F + face): f" {face} " for face in range(1, 7)})
_JOINT = r"(?: *(?:-|,|/|&|\+|\.\.|\band\b|\bor\b|\bto\b|\bthrough\b) *| +)"
# The number in "7 3B", "7, 3-base hit" and "7 3 base hit" belongs to the result.
_NEXT = rf"(?! +(?:- +)?[1-4] base (?:hit|error))\)?{_JOINT}\(?[0-9]+(?![0-9]|[Bb]\b|-base)"
_ROLLS = rf"\(?[0-9]+(?:{_NEXT})*\)?(?:\+| or (?:more|less))?"
_IS_ROLLS = re.compile(_ROLLS, re.IGNORECASE)
_BULLET = r"(?:[-*•] +)?"
_LINE = re.compile(
    rf"{_BULLET}(?:(?:if|you|on|an?|roll(?:s|ing)?|throw|total|of) +)*({_ROLLS})"
    r"(?: *[-=:,;.>→)]+ *| +)(?:(?:is|means|it's) (?:an? )?)?(.+)",
    re.IGNORECASE,
)
_RESULT_FIRST = re.compile(rf"{_BULLET}(.+?) *(?:[:=]| - ) *({_ROLLS})\.?", re.IGNORECASE)
# Where a second list may start on the same line: after a word, and before a number.
_GAP = re.compile(r"(?<=[^\d\s,;:=&|(-])(?<! or)(?<! to)(?<! and)([,;]?[\s|]+)(?=\(?[0-9])")
# A spreadsheet puts quotes round a cell that has a line break in it.
_QUOTED = re.compile(r'(?<![^\t\n,;])"(?:[^"]|""){0,400}+"(?![^\t\r\n,;])')
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"\d+[- ]{_MONTH}|{_MONTH}[- ]\d+|\d+/\d+/\d{{4}}|\d{{4}}-\d+-\d+", re.IGNORECASE
)


class PastedCell(NamedTuple):
    text: str
    line: int
    column: int

    def refuse(self, cause: str, mend: str) -> PasteError:
        return PasteError(self, f"Line {self.line}, column {self.column}: {cause}. {mend}")

    def check(self) -> None:
        if len(self.text) > limits.NAME_LENGTH:
            cause = f"this is longer than the limit of {limits.NAME_LENGTH} characters"
            raise self.refuse(cause, "Shorten it.")
        if any(map(is_control, self.text)):
            raise self.refuse("there is an invisible character in it", "Type it again.")
        if _DATE.fullmatch(self.text):
            mend = 'Type the roll as it should be, such as "3-4".'
            raise self.refuse(f'"{self.text}" is a roll that a spreadsheet took for a date', mend)

    @property
    def is_rolls(self) -> bool:
        return len(self.text) <= 2 * limits.NAME_LENGTH and bool(_IS_ROLLS.fullmatch(self.text))


class PasteError(UsageError):
    def __init__(self, cell: PastedCell, message: str) -> None:
        super().__init__(message)
        self.cell = cell
        self.dice: tuple[str, str] | None = None  # a chart and its dice, if others might read it


class PastedLine(NamedTuple):
    number: int
    text: str
    cells: list[PastedCell]

    @property
    def filled(self) -> list[PastedCell]:
        return [cell for cell in self.cells if cell.text]

    @property
    def words(self) -> str:
        return " ".join(self.text.split()).strip("|,; ")

    @property
    def is_tabular(self) -> bool:
        return "\t" in self.text or "|" in self.text

    @property
    def has_rolls(self) -> bool:
        """Or what were rolls, until a spreadsheet took them for a date."""
        return any(cell.is_rolls or _DATE.fullmatch(cell.text) for cell in self.cells)


def lines_of(text: str) -> list[PastedLine]:
    """Those that have any text. A spreadsheet or a web page puts tabs between cells, and people
    use most anything."""
    if len(text) > limits.VALUE_LENGTH:
        raise UsageError(f"This is longer than the limit of {limits.VALUE_LENGTH:,} characters.")
    text = _QUOTED.sub(lambda cell: " ".join(cell[0].split()), plain(text).translate(_PIPS))
    typed = text.splitlines()
    marks = (mark for mark in ",;" if _has_columns(typed, mark))
    delimiter = "" if "\t" in text or "|" in text else next(marks, "")
    lines = []
    for number, line in enumerate(typed, 1):
        if not re.fullmatch(r"[\s|:+=-]*", line):  # a rule across the page
            texts = map(_tidied, _side_by_side(line) or _split(line, delimiter))
            cells = [PastedCell(text, number, column) for column, text in enumerate(texts, 1)]
            lines.append(PastedLine(number, line, cells))
    return [line for line in lines if line.filled]


def _side_by_side(line: str) -> list[str]:
    """The rolls and results of a line such as `2: Home run    8: Fly out`."""
    if len(line) > 4 * limits.NAME_LENGTH:
        return []
    first, *rest = _GAP.split(line.strip(" \t|"))
    entries = [_LINE.fullmatch(piece) for piece in (first, *rest[1::2])]
    cells: list[str] = []
    for gap, entry in zip(["\t", *rest[::2]], entries, strict=True):
        if not rest or not entry or re.search(r"[\t|]", entry[0]):
            return []
        rolls, result = entry.groups()
        is_apart = len(gap.strip(",;")) > 1 or "\t" in gap or re.search(r"[0-9] ?[:=]", entry[0])
        is_figure = re.match(
            r"(?i)[0-9]+(?!\w)|(?:in|of|out of|ways?|bases?|runs?)\b(?! \D)", result
        )
        if not (recognise(result) or (is_apart and not is_figure)):
            return []
        cells += (rolls, result)
    return cells


def _tidied(text: str) -> str:
    """Stars round a cell make it bold. After a result alone they point to a footnote, and stay."""
    text = " ".join(text.split())
    bare = text.strip("*")
    return bare.strip() if text.startswith("*") or _IS_ROLLS.fullmatch(bare) else text


def _has_columns(lines: list[str], mark: str) -> bool:
    widths = {len(_columns(line, mark)) for line in lines if line.strip()}
    return len(widths) == 1 and min(widths) > 2


def _columns(line: str, mark: str) -> list[str]:
    return next(csv.reader([line], delimiter=mark))


def _split(line: str, delimiter: str) -> list[str]:
    if delimiter or "\t" in line:
        return _columns(line, delimiter or "\t")
    if "|" in line:
        return line.strip().removeprefix("|").removesuffix("|").split("|")
    line = line.strip()
    delimiter = ";" if line.count(";") > line.count(",") else ","
    by_mark = _columns(line, delimiter)
    if line.startswith(('"', delimiter)) or line.endswith(delimiter) or f'{delimiter}"' in line:
        return by_mark
    if len(line) > 2 * limits.NAME_LENGTH:
        return by_mark
    for cells in (re.split(r" {2,}|(?<=^[0-9]) |(?<=^[0-9]{2}) ", line), by_mark):
        results = [cell for cell in cells[1:] if not cell.strip().isdecimal()]
        if len(cells) > 4 and len(results) in (0, len(cells) - 1):
            return cells  # a line of a grid
    words = line.split()
    if len(words) > 4 and any(all(map(kind, words[1:])) for kind in (recognise, str.isdecimal)):
        return words
    if _IS_ROLLS.fullmatch(line):
        return [line]
    if entry := _LINE.fullmatch(line):
        return list(entry.groups())
    if (
        (entry := _RESULT_FIRST.fullmatch(line))
        and len(entry[1].split()) < 4
        and named_in(entry[1])
    ):
        return [entry[2], entry[1]]
    return by_mark
