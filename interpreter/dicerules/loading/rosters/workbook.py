"""Turns a workbook into the text of a sheet, in which line 4 is row 4."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from dicerules import limits
from dicerules.diagnostics import Problems, RulesError, Source, Span, listing, problem
from dicerules.loading.files import workbook_in
from dicerules.loading.rosters.spreadsheet import read_sheet
from dicerules.text import printable

_SAVE_AGAIN = "Open it in a spreadsheet and save it again, with no password, or save it as CSV."
_FILLED = re.compile(rb'<(?:\w+:)?c\b[^<>]*?\br="([A-Z]{1,3})([0-9]{1,7})"[^<>]*(?<!/)>')
_ODS_TAG = re.compile(rb"<table:(?:covered-)?(table(?:-row|-cell)?)(?=[\s/>])([^<>]*)>")
_REPEATED = re.compile(rb'-repeated="([0-9]{1,20})"')
_NUMBER = re.compile(
    rb'<(?:\w+:)?c\b[^<>]*?\br="(\w+)"[^<>]*>(?:<f[^<]*(?:</f>)?)?<(?:\w+:)?v>([^<]+)'
)
_MOST_DAYS = 999_999_999  # of a time that Python can hold
# A formula that failed, or that was never worked out. The library gives an empty cell for each.
_NO_RESULT = re.compile(
    rb'<c r="(\w+)"(?:[^<>]* t="e"'
    rb'|(?![^<>]* t="str")[^<>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>)'
)


def as_sheet(source: Source, titles: Collection[str], problems: Problems) -> Source:
    """The first visible sheet that has any of the squeezed `titles`. Text is returned as it is."""
    if (data := workbook_in(source)) is None:
        return source
    at = Span(Source(source.name))
    texts, no_result = _sheets(data, at)
    sheets = {name: Source(source.name, text) for name, text in texts.items()}
    titled = [name for name, sheet in sheets.items() if read_sheet(sheet, titles)]
    chosen = sheets[titled[0]] if titled else next(iter(sheets.values()), at.source)
    for name in titled[1:]:
        message = f'the sheet "{printable(name)}" is not read, only "{printable(titled[0])}"'
        mend = "Put all of one team on one sheet, and give another team a file of its own."
        problems.doubt(Span(chosen), "sheet-left-out", message, mend)
    for cell in no_result:
        message = f"the formula in cell {cell} has no result, so it is read as empty"
        mend = "Open the workbook in a spreadsheet, mend the formula, and save it."
        problems.doubt(Span(chosen), "unclear-value", message, mend)
    return chosen


def _sheets(data: bytes, at: Span) -> tuple[dict[str, str], list[str]]:
    """The text of each visible sheet, and the first cell of each whose formula has no result."""
    import zipfile
    import zlib

    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    no_result: list[str] = []
    huge: list[str] = []
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_BYTES:
                raise _too_large(at, f"{limits.WORKBOOK_BYTES:,} bytes when it is unpacked")
            for name in archive.namelist():
                if "worksheets/" in name:
                    _look_over_xlsx(xml := archive.read(name), at)
                    if found := _NO_RESULT.search(xml):
                        no_result.append(found[1].decode())
                    huge += _huge_numbers(xml, at)
                elif name == "content.xml":
                    _look_over_ods(archive.read(name), at)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            shown = (s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible)
            sheets = {}
            for name in shown:
                sheet = book.get_sheet_by_name(name, load_merged_cells=False)
                _check_reach(*(sheet.end or (0, 0)), at)
                sheets[sheet.name] = _text(sheet.to_python(skip_empty_area=False))
            return sheets, no_result
    except OverflowError:
        raise _no_time(at, huge) from None
    except (CalamineError, zipfile.BadZipFile, zlib.error, OSError, ValueError, RuntimeError):
        raise problem(at, "unreadable-file", "this workbook cannot be read", _SAVE_AGAIN) from None


def _look_over_xlsx(xml: bytes, at: Span) -> None:
    """The library makes room for every cell up to the furthest, so that is measured first."""
    filled = _FILLED.findall(xml)
    rows = max((int(row) for _, row in filled), default=0)
    column = max((column for column, _ in filled), key=lambda c: (len(c), c), default=b"")
    _check_reach(rows, sum((c - 64) * 26**power for power, c in enumerate(column[::-1])), at)


def _huge_numbers(xml: bytes, at: Span) -> Iterator[str]:
    """The cells that cannot be read if they are formatted as times. The library would not
    survive the attempt on a negative one, so that is refused at once."""
    for cell, digits in _NUMBER.findall(xml):
        with suppress(ValueError):
            if (number := float(digits)) < -_MOST_DAYS:
                raise _no_time(at, [cell.decode()])
            if number > _MOST_DAYS:
                yield cell.decode()


def _no_time(at: Span, cells: list[str]) -> RulesError:
    where = f"cell {listing(cells, 'or', most=4)}" if cells else "a cell"
    mend = 'Correct it. If it is formatted as a time or a date, change its format to "General".'
    return problem(at, "unreadable-file", f"the number in {where} is too large to be read", mend)


def _look_over_ods(xml: bytes, at: Span) -> None:
    """A cell has no address here, only the rows and cells before it, each of which may repeat."""
    row = column = widest = 0
    for tag, attributes in _ODS_TAG.findall(xml):
        times = int(found[1]) if (found := _REPEATED.search(attributes)) else 1
        if tag == b"table":
            row = widest = 0
        elif tag == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value" in attributes:
                _check_reach(row, widest := max(widest, column), at)


def _check_reach(rows: int, columns: int, at: Span) -> None:
    if rows * columns > limits.WORKBOOK_CELLS:
        raise _too_large(at, f"{limits.WORKBOOK_CELLS:,} cells from the first to the last")


def _too_large(at: Span, limit: str) -> RulesError:
    mend = "Copy the rows that are needed to a new workbook."
    return problem(at, "limit", f"this workbook has more than the limit of {limit}", mend)


def _text(rows: Sequence[Sequence[object]]) -> str:
    """A spreadsheet holds 8.5% as 0.085, so fractions under a title with % are percentages."""
    percentages = {
        index
        for index, column in enumerate(zip(*rows, strict=True))
        if any(isinstance(cell, str) and "%" in cell for cell in column)
        and all(abs(cell) <= 1 for cell in column if isinstance(cell, int | float))
    }
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [_cell(cell, index in percentages) for index, cell in enumerate(row)] for row in rows
    )
    return text.getvalue()


def _cell(value: object, percentage: bool) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int() | float():
            return f"{value * 100:.15g}%" if percentage else f"{value:.15g}"
    return " ".join(str(value).split())
