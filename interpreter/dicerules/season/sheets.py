"""What the sheets of a league share: rows under known titles."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from dicerules import limits
from dicerules.diagnostics import Problems, Source, Span, listing, problem
from dicerules.loading.rosters.spreadsheet import SheetRow, read_sheet
from dicerules.loading.rosters.workbook import as_sheet
from dicerules.loading.yaml.document import Scalar
from dicerules.text import squeeze


def titled_rows(
    source: Source,
    needed: Sequence[str],
    optional: Sequence[str],
    problems: Problems,
    other_titles: Mapping[str, str] | None = None,
) -> Iterator[dict[str, Scalar]]:
    """The cells of each row, by the names of their columns."""
    titles = {**(other_titles or {}), **{squeeze(name): name for name in (*needed, *optional)}}
    lines = read_sheet(as_sheet(source, titles, problems), titles, limits.LEAGUE_CELLS)
    columns: dict[str, int] = {}
    for index, cell in enumerate(lines[0].cells if lines else []):
        name = titles.get(squeeze(cell.value))
        if name and columns.setdefault(name, index) != index:
            mend = "Delete one, or rename it."
            raise cell.refuse(f'there are two "{name}" columns', mend, "duplicate-key")
    require_columns(lines[0].at if lines else Span(source), needed, columns)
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
