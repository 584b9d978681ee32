"""Some sites' "Excel" download is a web page under another name. Its tables become a sheet."""

from __future__ import annotations

import csv
import io
import re
from html.parser import HTMLParser

from dicerules.diagnostics import Source, Span, problem

_WIDEST_CELL = 100


def without_markup(source: Source) -> Source:
    """Any other file is returned as it is."""
    if not re.match(r"\s*<(?:!doctype|html|table|meta|div|head|body|\?xml)", source.text, re.I):
        return source
    page = _Page()
    page.feed(source.text)
    tables = [rows for rows in page.tables if rows]
    if len(tables) != 1:
        message = f"this is a web page with {'several tables' if tables else 'no table'}"
        mend = 'Save one table as CSV. At Baseball-Reference, that is under "Share & Export".'
        raise problem(Span(Source(source.name)), "wrong-shape", message, mend)
    text = io.StringIO()
    rows = ([" ".join("".join(cell).split()) for cell in row] for row in tables[0])
    csv.writer(text, lineterminator="\n").writerows(rows)
    return Source(source.name, text.getvalue())


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tables: list[list[list[list[str]]]] = []  # rows, of cells, of pieces of text
        self._cell: list[str] | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            self.tables.append([])
        elif tag == "tr" and self.tables:
            self.tables[-1].append([])
        elif tag in ("td", "th") and self.tables and self.tables[-1]:
            span = dict(attrs).get("colspan") or ""
            width = min(int(span), _WIDEST_CELL) if re.fullmatch("[0-9]{1,9}", span) else 1
            self._cell = []
            self.tables[-1][-1] += [self._cell, *([] for _ in range(width - 1))]

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "table"):
            self._cell = None

    def handle_data(self, data: str) -> None:
        if self._cell is not None:
            self._cell.append(data)
