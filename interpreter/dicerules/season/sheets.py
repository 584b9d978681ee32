"""What the sheets of a league share: rows under known titles."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence

from dicerules import limits
from dicerules.diagnostics import Problems, Source, Span, listing, problem
from dicerules.loading.rosters.spreadsheet import SheetRow, read_sheet
from dicerules.loading.rosters.workbook import as_sheet
from dicerules.loading.yaml.document import Scalar
from dicerules.text import squeeze

_SAMPLE = 50  # rows by which a column is judged


def titled_rows(
    source: Source,
    needed: Sequence[str],
    optional: Sequence[str],
    problems: Problems,
    other_titles: Mapping[str, str] | None = None,
    is_wanted: Callable[[str], bool] | None = None,
) -> Iterator[dict[str, Scalar]]:
    """The cells of each row, by the names of their columns.

    Other columns are passed over, unless `is_wanted` says that their values were meant to be read.
    """
    titles = {**(other_titles or {}), **{squeeze(name): name for name in (*needed, *optional)}}
    lines = read_sheet(as_sheet(source, titles, problems), titles, limits.LEAGUE_CELLS)
    columns: dict[str, int] = {}
    for index, cell in enumerate(lines[0].cells if lines else []):
        name = titles.get(squeeze(cell.value))
        if name and columns.setdefault(name, index) != index:
            mend = "Delete one, or rename it."
            raise cell.refuse(f'there are two "{name}" columns', mend, "duplicate-key")
    require_columns(lines[0].at if lines else Span(source), needed, columns)
    for index, cell in enumerate(lines[0].cells if is_wanted else ()):
        values = (line.cell(index).value for line in lines[1:_SAMPLE])
        if is_wanted and index not in columns.values() and any(map(is_wanted, values)):
            mend = f"Give it one of the titles {listing(optional, 'or', most=12)}, or delete it."
            message = f'the column "{cell.value}" has players, but its title is not known'
            raise cell.refuse(message, mend, "unknown-column")
    for line in under(lines[0], lines[1:], problems):
        yield {name: line.cell(index) for name, index in columns.items()}


def require_columns(at: Span, needed: Sequence[str], found: Mapping[str, object]) -> None:
    if lacking := [f'"{name}"' for name in needed if name not in found]:
        message = f"this sheet has no {listing(lacking, 'or')} column"
        mend = f'Put a row of titles at the top, such as "{",".join(needed)}".'
        raise problem(at, "missing-column", message, mend)


def under(header: SheetRow, lines: Sequence[SheetRow], problems: Problems) -> Iterator[SheetRow]:
    """The rows that fit the titles, less the titles themselves where a long sheet repeats them."""
    titles = header.values
    for line in lines:
        if beyond := [cell for cell in line.cells[len(titles) :] if cell.value]:
            mend = 'Give the column a title. If a cell holds a comma, put "quotes" round it.'
            problems.error(beyond[0].at, "wrong-shape", "this row has too many cells", mend)
        elif line.values != titles:
            yield line
