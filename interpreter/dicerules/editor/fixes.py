"""Mends that can be made for the author. Each goes by a problem's fields, never by its wording."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from dicerules.diagnostics import Diagnostic, DiceRulesError, Respelling
from dicerules.editor.draft import Draft
from dicerules.editor.usual import recognise, usual
from dicerules.editor.yaml_text import put, remove
from dicerules.text import fold, spoken, squeeze


class Fix(NamedTuple):
    title: str
    text: str  # of the whole file, mended


def fixes(draft: Draft, found: Diagnostic) -> list[Fix]:
    """The likeliest comes first."""
    offered: list[Fix] = []
    if draft.holds(found.at):
        for mend in (_usual_outcome, _respelt, _other_rolls, _unused, _spaces, _allowed):
            with suppress(DiceRulesError):  # the text is too broken to change in that way
                offered += mend(draft, found)
    return offered


def _replaced(draft: Draft, start: int, end: int, new: str) -> str:
    return draft.source.text[:start] + new + draft.source.text[end:]


def _respelt(draft: Draft, found: Diagnostic) -> Iterator[Fix]:
    mend, at = found.mend, found.at
    if isinstance(mend, Respelling) and squeeze(typed := at.text.strip("\"'.")):
        start = at.start + at.text.index(typed)
        if squeeze(typed) == squeeze(mend.typed):
            text = _replaced(draft, start, start + len(typed), mend.meant)
            yield Fix(f'Change it to "{mend.meant}"', text)


def _usual_outcome(draft: Draft, found: Diagnostic) -> Iterator[Fix]:
    if found.code != "unknown-name" or not (meaning := recognise(found.at.text)):
        return
    before = draft.source.text[: found.at.start]
    if not re.search(r"(?:[:;,\[]|\bthen|\belse) *$", before[-20:]):
        return  # a table or a counter is wanted here
    text = draft.source.text
    if squeeze(found.at.text) != squeeze(meaning.name):
        text = _replaced(draft, found.at.start, found.at.end, meaning.name)
    if squeeze(meaning.name) in map(squeeze, draft.names("outcomes")):
        yield Fix(f'Change it to "{meaning.name}"', text)
    else:
        title = f'Add "{spoken(meaning.name)}", with the usual base running'
        known = [*draft.names("outcomes"), *draft.names("counters")]
        yield Fix(title, meaning.written_into(text, known))


def _other_rolls(draft: Draft, found: Diagnostic) -> Iterator[Fix]:
    rules = draft.so_far.rules
    for name, table in rules.tables.items() if rules and found.code == "uncovered-roll" else ():
        if table.rows and table.rows.at == found.at:
            text = put(draft.source.text, ("tables", name, "rows", "else"), "out")
            known = "out" in draft.names("outcomes")
            yield Fix("Make those rolls outs", text if known else usual()["out"].written_into(text))


def _unused(draft: Draft, found: Diagnostic) -> Iterator[Fix]:
    if found.code == "unused-outcome" and (name := fold(found.at.text)) in draft.names("outcomes"):
        yield Fix("Remove it", remove(draft.source.text, ("outcomes", name)))


def _spaces(draft: Draft, found: Diagnostic) -> Iterator[Fix]:
    if found.code == "bad-indent" and not found.at.text.strip():
        text = re.sub(
            r"(?m)^[^\S\n]+",
            lambda indent: " " * len(indent[0].replace("\t", "  ")),
            draft.source.text,
        )
        yield Fix("Indent with spaces", text)


def _allowed(draft: Draft, found: Diagnostic) -> Iterator[Fix]:
    """The comment goes on the line of the key, since inside a long value it would be text."""
    if found.severity == "warning" or found.likely_wrong:
        for number in range(found.line, 0, -1):
            if key := re.match(r"( *)[^#]*?:(?: |$)", draft.source.line(number)):
                start = draft.source.line_starts[number - 1]
                comment = f"{key[1]}# allow: {found.code}\n"
                yield Fix("I mean it: stop warning", _replaced(draft, start, start, comment))
                return
