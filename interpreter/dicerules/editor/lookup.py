"""What the text under the cursor means, and where it is defined."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from dicerules.diagnostics import RulesError, Span, listing, plural
from dicerules.editor.cursor import cursor_at, schema_at
from dicerules.editor.draft import Draft
from dicerules.language.decks import Deck
from dicerules.render.rulebook.chances import row_chances
from dicerules.render.rulebook.english import English
from dicerules.rules.ruleset import Rules
from dicerules.text import fold, spoken, squeeze

_SECTIONS = (
    "outcomes",
    "tables",
    "choices",
    "counters",
    "options",
    "dice",
    "decks",
    "attributes",
    "players",
)
_ONLY_AFTER = {"roll": "tables", "look up": "tables", "choose": "choices", "shuffle": "decks"}
_WORD = re.compile(r"[\w']+")
_LONGEST_NAME = 5  # words


class Mention(NamedTuple):
    section: str
    name: str
    defined_at: Span


def definition(draft: Draft, offset: int) -> Span | None:
    """Of a name, or the start of a file that is extended."""
    for mention in draft.mentioned_files():
        if mention.at.start <= offset <= mention.at.end:
            with suppress(RulesError):
                return Span(draft.open(mention))
    found = _mention(draft, offset)
    return found.defined_at if found else None


def hover(draft: Draft, offset: int) -> str:
    """Plain text: a row's chance, an outcome in English, or what a key is for."""
    said = [*_of_row(draft, offset), *_of_name(draft, offset)] or _of_key(draft, offset)
    return "\n\n".join(filter(None, said))


def _mention(draft: Draft, offset: int) -> Mention | None:
    """A name may have spaces, so the longest one that the cursor is in is the one meant."""
    text = draft.source.text
    cursor = cursor_at(text, offset)
    if not cursor or cursor.in_prose or (cursor.in_key and not cursor.path):
        return None
    known = [Mention(s, name, at) for s in _SECTIONS for name, at in draft.names(s).items()]
    line = Span(draft.source, offset).line
    begins = draft.source.line_starts[line - 1]
    words = list(_WORD.finditer(text, begins, begins + len(draft.source.line(line))))
    for size in range(_LONGEST_NAME, 0, -1):
        for first, last in zip(words, words[size - 1 :], strict=False):
            if first.start() <= offset <= last.end():
                before, name = (
                    text[begins : first.start()],
                    squeeze(text[first.start() : last.end()]),
                )
                named = [one for one in known if squeeze(one.name) == name]
                if named and (found := _likeliest(named, before.lower())):
                    return found
    return None


def _likeliest(named: list[Mention], before: str) -> Mention | None:
    for verb, section in _ONLY_AFTER.items():
        if before.endswith(f"{verb} "):
            return next((one for one in named if one.section in (section, "dice", "decks")), None)
    if before.endswith("."):
        return next((one for one in named if one.section in ("attributes", "counters")), None)
    is_verb = re.search(r"\b(?:batter|first|second|third|runners?) +$", before)
    return None if is_verb else named[0]


def _of_row(draft: Draft, offset: int) -> Iterator[str]:
    for table in draft.rules.tables.values() if draft.rules else ():
        for row in table.rows.walk() if table.rows else ():
            if draft.rules and draft.holds(row.at) and row.at.start <= offset <= row.at.end:
                chance = row_chances(draft.rules, table).get(row)
                if chance is None:
                    yield "The chance of this row depends on the players or on the game so far."
                else:
                    yield f"This row comes up {chance:.1%} of the time{_one_in(chance)}."


def _one_in(chance: float) -> str:
    return f", about 1 in {1 / chance:.0f}" if 0 < chance < 0.2 else ""


def _of_name(draft: Draft, offset: int) -> Iterator[str]:
    if draft.rules and (found := _mention(draft, offset)):
        yield _described(draft.rules, found)


def _described(rules: Rules, found: Mention) -> str:
    name = found.name
    match found.section:
        case "outcomes":
            return f"{spoken(name).capitalize()}: {English(rules).outcome(name)}"
        case "choices":
            return rules.choices[name].ask
        case "counters":
            counter = rules.counters[name]
            holds = f", which holds {listing(counter.one_of, 'or')}" if counter.one_of else ""
            return f"A counter for each {spoken(counter.per)}{holds}. {counter.note}".strip()
        case "options":
            value = rules.options[name].value
            shown = ("no", "yes")[value] if isinstance(value, bool) else value
            return f"An option, set to {shown}. {rules.options[name].note}".strip()
        case "decks" if isinstance(deck := rules.dice[name], Deck):
            whose = "for each side" if deck.per_team else "that the sides share"
            fields = f" Its fields are {listing(deck.fields, most=20)}." if deck.fields else ""
            return f"A deck of {plural(deck.size, 'card')} {whose}.{fields}"
        case "attributes":
            return rules.attributes[name].note
    return ""


def _of_key(draft: Draft, offset: int) -> list[str]:
    cursor = cursor_at(draft.source.text, offset)
    rest = re.compile(r"([\w -]*):").match(draft.source.text, offset)
    if not (cursor and cursor.in_key and rest):
        return []
    return [schema_at((*cursor.path, fold(cursor.typed + rest[1]))).get("description", "")]
