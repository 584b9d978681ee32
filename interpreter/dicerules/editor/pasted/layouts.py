"""Finds the rolls and the results in a chart's cells, whether they make a list or a grid."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from dicerules.diagnostics import UsageError
from dicerules.editor.pasted.cells import PastedCell
from dicerules.editor.usual import recognise

NO_ROLLS = 'No rolls were found. Give each a line, such as "7 Strikeout".'


class PastedRow(NamedTuple):
    rolls: PastedCell
    result: PastedCell


class PastedChart(NamedTuple):
    rows: list[PastedRow]
    left_out: list[PastedCell]  # which had text that is neither a roll nor its result
    by_face: bool = False  # whether the layout shows that each die is read by itself
    title: str = ""


def chart_in(lines: list[list[PastedCell]]) -> PastedChart:
    """Raises `PasteError`, which names a cell, or `UsageError` if there are no rolls."""
    for line in lines:
        for cell in line:
            cell.check()
    chart = _as_grid(lines) or _as_list(lines)
    if not chart.rows:
        raise UsageError(NO_ROLLS)
    return chart


def _as_grid(lines: list[list[PastedCell]]) -> PastedChart | None:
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
            return PastedChart(entries, [cell for cell in left_out if cell.text], by_face=True)
    if len(lines) >= 4 and all(len(row) == len(lines) for row in lines):
        if any(cell.is_rolls for row in lines for cell in row):
            return None
        sides = [str(face) for face in range(1, len(lines) + 1)]
        rows = (_row_of_grid(face, sides, row) for face, row in zip(sides, lines, strict=True))
        return PastedChart([entry for row in rows for entry in row], [], by_face=True)
    return None


def _row_of_grid(first: str, top: list[str], results: list[PastedCell]) -> Iterator[PastedRow]:
    for second, result in zip(top, results, strict=False):
        if result.text.strip("-"):
            yield PastedRow(result._replace(text=f"{first}-{second}"), result)


def _as_list(lines: list[list[PastedCell]]) -> PastedChart:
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
    return PastedChart(entries, left_out)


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
