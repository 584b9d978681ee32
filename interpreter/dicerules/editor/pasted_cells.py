"""Finds the rolls and the results in pasted text, whether it is laid out as a list or a grid."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from dicerules import limits
from dicerules.diagnostics import UsageError
from dicerules.editor.usual import recognise
from dicerules.text import is_control, plain

_PIPS = str.maketrans({chr(0x267F + face): f" {face} " for face in range(1, 7)})
_JOINT = r"(?: *(?:-|,|/|&|\+|\.\.|\band\b|\bor\b|\bto\b|\bthrough\b) *| +)"
_ROLLS = rf"\(?[0-9]+(?:\)?{_JOINT}\(?[0-9]+(?![0-9]|[Bb]\b|[ -]base))*\)?(?:\+| or (?:more|less))?"
_IS_ROLLS = re.compile(_ROLLS, re.IGNORECASE)
_LINE = re.compile(rf"(?:[-*•] +)?(?:roll +)?({_ROLLS})(?: *[-=:,;.>→)]+ *| +)(.+)", re.IGNORECASE)
_ROLL_IN_WORDS = re.compile(r".*[0-9]\)? *[-:=] *(.+)")  # such as "Snake eyes (2) - Home run"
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

    @property
    def is_rolls(self) -> bool:
        return bool(_IS_ROLLS.fullmatch(self.text))


class PasteError(UsageError):
    def __init__(self, cell: PastedCell, message: str) -> None:
        super().__init__(message)
        self.cell = cell


class PastedRow(NamedTuple):
    rolls: PastedCell
    result: PastedCell


class Pasted(NamedTuple):
    title: str
    entries: list[PastedRow]
    left_out: list[PastedCell]  # which had text that is neither a roll nor its result
    by_face: bool = False  # whether the layout shows that each die is read by itself
    footnotes: tuple[str, ...] = ()  # the lines beneath the chart


def find_entries(text: str) -> Pasted:
    typed = _lines(text)
    lines = [line for line in _cells(typed) if any(cell.text for cell in line)]
    if not lines:
        raise UsageError("Paste a chart first.")
    for cell in (cell for line in lines for cell in line):
        if len(cell.text) > limits.NAME_LENGTH:
            cause = f"this is longer than the limit of {limits.NAME_LENGTH} characters"
            raise cell.refuse(cause, "Shorten it.")
        if any(map(is_control, cell.text)):
            raise cell.refuse("there is an invisible character in it", "Type it again.")
        if _DATE.fullmatch(cell.text):
            mend = 'Type the roll as it should be, such as "3-4".'
            raise cell.refuse(f'"{cell.text}" is a roll that a spreadsheet took for a date', mend)
    first = [cell for cell in lines[0] if cell.text]
    titled = len(lines) > 1 and len(first) == 1 and not first[0].text[0].isdigit()
    if titled and (play := _ROLL_IN_WORDS.fullmatch(first[0].text)) and recognise(play[1]):
        raise first[0].refuse("this line does not begin with its roll", "Put the number first.")
    title, lines = (first[0].text, lines[1:]) if titled else ("", lines)
    found = _as_grid(lines) or _as_list(lines)
    last = max((entry.result.line for entry in found.entries), default=0)
    beneath = dict.fromkeys(cell.line for cell in found.left_out if cell.line > last)
    return found._replace(
        title=title,
        left_out=[cell for cell in found.left_out if cell.line not in beneath],
        footnotes=tuple(" ".join(typed[line - 1].split()).strip("|,; ") for line in beneath),
    )


def _lines(text: str) -> list[str]:
    if len(text) > limits.VALUE_LENGTH:
        raise UsageError(f"This is longer than the limit of {limits.VALUE_LENGTH:,} characters.")
    text = _QUOTED.sub(lambda cell: " ".join(cell[0].split()), plain(text).translate(_PIPS))
    return text.splitlines()


def _cells(lines: list[str]) -> Iterator[list[PastedCell]]:
    """A spreadsheet or a web page puts tabs between cells. People use most anything."""
    marks = (mark for mark in ",;" if _has_columns(lines, mark))
    delimiter = "" if any("\t" in line or "|" in line for line in lines) else next(marks, "")
    for number, line in enumerate(lines, 1):
        if not re.fullmatch(r"[\s|:+=-]*", line):  # a rule across the page
            texts = map(_tidied, _split(line, delimiter))
            yield [PastedCell(text, number, column) for column, text in enumerate(texts, 1)]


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
    return list(entry.groups()) if (entry := _LINE.fullmatch(line)) else by_mark


def _as_grid(lines: list[list[PastedCell]]) -> Pasted | None:
    """One die across the top and the other down the side, or a square with no headings at all."""
    for place, line in enumerate(lines[:3]):
        top = [cell for cell in line if cell.text.isdecimal()]
        faces = [int(cell.text) for cell in top]
        below = lines[place + 1 :]
        if len(top) < 4 or faces != list(range(faces[0], faces[0] + len(top))) or len(below) < 2:
            continue
        entries: list[PastedRow] = []
        left_out = [cell for above in lines[:place] for cell in above]
        for row in below:
            side = next((cell for cell in row[:2] if cell.text.isdecimal()), None)
            left_out += (spare := row if side is None else row[side.column + len(top) :])
            if side:
                if spare and recognise(spare[0].text):
                    cause = f'there are {len(top)} columns, and "{spare[0].text}" is one too many'
                    raise spare[0].refuse(
                        cause, "If a result is two words, put two spaces round it."
                    )
                results = row[side.column :]
                entries += _row_of_grid(side.text, [cell.text for cell in top], results)
        if entries:
            return Pasted("", entries, [cell for cell in left_out if cell.text], by_face=True)
    if len(lines) >= 4 and all(len(row) == len(lines) for row in lines):
        if any(cell.is_rolls for row in lines for cell in row):
            return None
        sides = [str(face) for face in range(1, len(lines) + 1)]
        rows = (_row_of_grid(face, sides, row) for face, row in zip(sides, lines, strict=True))
        return Pasted("", [entry for row in rows for entry in row], [], by_face=True)
    return None


def _row_of_grid(first: str, top: list[str], results: list[PastedCell]) -> Iterator[PastedRow]:
    for second, result in zip(top, results, strict=False):
        if result.text.strip("-"):
            yield PastedRow(result._replace(text=f"{first}-{second}"), result)


def _as_list(lines: list[list[PastedCell]]) -> Pasted:
    """Rolls and then their result, perhaps several times across. It may lie on its side."""
    if len(lines) == 2 and sum(cell.is_rolls for cell in lines[0]) > 2:
        columns = zip_longest(*lines)
        lines = [[cell for cell in column if cell] for column in columns]
    elif all(len(line) == 1 for line in lines):  # a web page may give each cell a line
        cells = [line[0] for line in lines]
        lines = [cells[start : start + 2] for start, cell in enumerate(cells) if cell.is_rolls]
    elif not any(cell.is_rolls for line in lines for cell in line[:-1]):  # results come first
        lines = [line[::-1] for line in lines]
    entries: list[PastedRow] = []
    left_out: list[PastedCell] = []
    # Words in place of a roll are a slip as far as the line after the last roll, and then a remark.
    last = 2 + max((cell.line for line in lines for cell in line if cell.is_rolls), default=0)
    for line in lines:
        cells = [cell for cell in line if cell.text]
        if any(cell.is_rolls for cell in cells):
            found = list(_entries_in(cells, left_out))
            if not found:
                raise cells[0].refuse(f'"{cells[0].text}" has no result', "Write one beside it.")
            entries += found
        elif entries and len(cells) > 1 and line[0].text and line[0].line < last:
            mend = 'Write a number, a range such as "3-5", or the dice, such as "2-6".'
            raise cells[0].refuse(f'"{cells[0].text}" is not a roll', mend)
        elif entries:
            left_out += cells
    if not entries:
        raise UsageError('No rolls were found. Give each a line, such as "7 Strikeout".')
    return Pasted("", entries, left_out)


def _entries_in(cells: list[PastedCell], left_out: list[PastedCell]) -> Iterator[PastedRow]:
    """Rolls in neighbouring cells are the dice of one throw."""
    rolls: list[PastedCell] = []
    for cell in cells:
        if cell.is_rolls:
            rolls.append(cell)
        elif rolls:
            yield PastedRow(rolls[0]._replace(text=" & ".join(die.text for die in rolls)), cell)
            rolls = []
        else:
            left_out.append(cell)
    left_out += rolls
