"""`# allow: CODE` says that the author means what he wrote.

It silences a warning. It also lets pass what is likely wrong, which is otherwise an error.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from dicerules.codes import Code
from dicerules.diagnostics import Diagnostic, Source, Span
from dicerules.loading.kinds import SHEET_SUFFIXES

ALLOW = re.compile(r"#\s*allow:(.*)", re.IGNORECASE)


def judged(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Without those that are allowed, and with what is likely wrong as errors."""
    return [_stopping(found) if _is_doubt(found) else found for found in unsilenced(diagnostics)]


def unsilenced(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    return [d for d in diagnostics if d.severity == "error" or not allows(d.at, d.code)]


def allows(at: Span, code: Code) -> bool:
    """A sheet has no comments beside its cells, so there a remark speaks for the whole sheet."""
    if code not in _allowed_anywhere(at.source):
        return False
    return _is_sheet(at.source) or code in _codes_in("\n".join(_lines_over(at)))


def with_a_way_out(found: Diagnostic) -> Diagnostic:
    where = " in a row of its own above the titles" if _is_sheet(found.at.source) else ""
    return found.noting(f'If you mean it, add "# allow: {found.code}"{where}.')


def _is_doubt(found: Diagnostic) -> bool:
    return found.likely_wrong and found.severity == "warning"


def _stopping(found: Diagnostic) -> Diagnostic:
    return with_a_way_out(replace(found, severity="error"))


def _is_sheet(source: Source) -> bool:
    return source.name.lower().endswith((*SHEET_SUFFIXES, ".txt"))


@lru_cache(maxsize=8)
def _allowed_anywhere(source: Source) -> set[str]:
    return _codes_in(source.text)


def _codes_in(text: str) -> set[str]:
    return {code for said in ALLOW.findall(text) for code in re.findall(r"[\w-]+", said.lower())}


def _lines_over(at: Span) -> Iterator[str]:
    """Its own line and those that it is indented under, each with the comments just above it."""
    depth, attached = len(at.source.text), False
    for line in map(at.source.line, range(at.line, 0, -1)):
        words = line.lstrip()
        if not words.startswith("#"):
            attached = bool(words) and len(line) - len(words) < depth
            depth = len(line) - len(words) if attached else depth
        if attached:
            yield line
