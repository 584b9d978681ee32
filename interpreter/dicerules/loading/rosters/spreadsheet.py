"""Reads a sheet that a spreadsheet has saved as text. Every cell knows its place.

The `csv` module keeps no positions, so the cells are cut out here.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator
from itertools import chain, islice
from typing import NamedTuple

from dicerules import limits
from dicerules.diagnostics import Source, Span, problem
from dicerules.loading.yaml.document import Scalar
from dicerules.text import squeeze

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 30


class SheetRow(NamedTuple):
    number: int  # as a spreadsheet counts rows
    cells: list[Scalar]  # as far as the last that holds anything
    at: Span
    width: int  # with the empty cells at its end, of which a spreadsheet may save thousands

    @property
    def values(self) -> list[str]:
        return [cell.value for cell in self.cells]

    @property
    def filled(self) -> list[Scalar]:
        return [cell for cell in self.cells if cell.value]

    def cell(self, index: int) -> Scalar:
        """A short row ends in empty cells."""
        if index < len(self.cells):
            return self.cells[index]
        start = self.at.end - max(self.width - 1 - index, 0)
        return Scalar(Span(self.at.source, start, start))

    def index_of(self, at: Span) -> int:
        index = bisect_left(self.cells, at.start, key=lambda cell: cell.at.end)
        return index if index < len(self.cells) else max(self.width - 1 - self.at.end + at.start, 0)

    def place(self, index: int) -> str:
        """`row 4, column B`"""
        return f"row {self.number}, column {letters(index)}"


def letters(index: int) -> str:
    """A column's name in a spreadsheet."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def read_sheet(source: Source, titles: Collection[str], most: int = limits.NODES) -> list[SheetRow]:
    """The header and the rows under it that hold anything, or nothing if there is no header.

    The header is the row with the most of the squeezed `titles`, under whichever separator.
    """
    best, below = 0, chain[SheetRow]()
    for rest in ways_to_read(source, most):
        top = list(islice(rest, _ROWS_ABOVE_HEADER))
        for place, line in enumerate(top):
            known = len(set(map(squeeze, line.values)).intersection(titles))
            if known > best:
                best, below = known, chain(top[place:], rest)
    return list(below)


def ways_to_read(source: Source, most: int) -> Iterator[Iterator[SheetRow]]:
    """The rows that hold anything, under each separator that the sheet may have."""
    signs = (sign for sign in _SEPARATORS if sign == "," or sign in source.text)
    return (_lines(source, sign, most) for sign in signs)


def _lines(source: Source, separator: str, most: int) -> Iterator[SheetRow]:
    """One match takes a cell and all the empty cells and rows after it, so padding is cheap."""
    sign = re.escape(separator)
    cell = rf'(?: *"(?P<quoted>(?:[^"]|"")*+)" *(?=[{sign}\n]|\Z)|(?P<bare>[^{sign}\n]*+))'
    pattern = rf"{cell}(?P<gap>{sign}*+)(?P<end>\n(?:{sign}*+\n)*+|\Z)?"
    cells: list[Scalar] = []
    number, count = 1, 0
    for found in re.finditer(pattern, source.text):
        quoted, bare, _, end = found.groups()
        group, spaced = ("quoted", quoted) if bare is None else ("bare", bare)
        text = spaced.strip()
        start = found.start(group) + spaced.find(text)
        at = Span(source, start, start + len(text))
        empty = range(found.start("gap") + 1, found.end("gap") + 1)  # where each cell after starts
        count += len(empty) if end is None else 1
        if count > most:
            message = f"this file has more than the limit of {most:,} cells"
            raise problem(at, "limit", message, "Delete the rows and columns that are not needed.")
        cells.append(Scalar(at, text.replace('""', '"') if quoted else text))
        if end is None:
            for place in empty[:-1]:
                cells.append(Scalar(Span(source, place, place)))
            continue
        if any(one.value for one in cells):
            whole = cells[0].at._replace(end=empty[-1] if empty else at.end)
            yield SheetRow(number, cells, whole, len(cells) + len(empty))
        cells, number = [], number + end.count("\n")
