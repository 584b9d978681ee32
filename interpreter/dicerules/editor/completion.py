"""What may be typed next. Keys come from the schema, and statements from the grammar."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Literal, NamedTuple

from lark import Lark, UnexpectedInput

from dicerules.diagnostics import RulesError
from dicerules.editor.cursor import ITEM, Cursor, cursor_at, schema_at
from dicerules.editor.draft import Draft
from dicerules.language import facts
from dicerules.language.parser import build_parser
from dicerules.language.scope import SIDE_WORDS
from dicerules.loading.files import bundled_names
from dicerules.loading.yaml.document import as_scalar
from dicerules.text import fold

_RULES = ("turn", "game", "tables", "outcomes", "choices")
_FORMULAS = ("dice", "split", "keys", "when", "called", "show", "best", "points", "ends")
_SETTINGS = ("innings", "outs", "max_runs", "walk_off", "designated_hitter")
_NAMED_AFTER = {"roll": "tables", "up": "tables", "choose": "choices"}
_STARTS_A_STATEMENT = re.compile(r"(?:^|;|\bthen|\belse)[ (]*$")

_BEFORE_A_WORD = re.compile(r"(\w+) *(?:[=!]?=| is| is +not) *$")


class Completion(NamedTuple):
    text: str
    kind: Literal["key", "word", "name"]
    detail: str = ""


def completions(draft: Draft, offset: int) -> list[Completion]:
    """Each stands for the whole word that the cursor is in. The editor narrows them down."""
    cursor = cursor_at(draft.source.text, offset)
    if not cursor or cursor.in_prose:
        return []
    found = _keys(cursor) if cursor.in_key else _values(draft, cursor)
    return list({one.text: one for one in found}.values())


def _keys(cursor: Cursor) -> Iterator[Completion]:
    for key in schema_at(cursor.path).get("properties", ()):
        about = schema_at((*cursor.path, key)).get("description", "")
        yield Completion(f"{key}: ", "key", about)


def _values(draft: Draft, cursor: Cursor) -> Iterator[Completion]:
    keys = [key for key in cursor.path if key != ITEM]
    if words := schema_at(cursor.path).get("enum"):
        yield from (Completion(str(word), "word") for word in words)
    elif schema_at(cursor.path).get("type") == ["boolean", "string"]:
        yield from (Completion(word, "word") for word in ("yes", "no"))
    elif keys[-1] in ("extends", "try_on"):
        yield from (Completion(name, "name", "bundled") for name in bundled_names())
    elif keys[-1] in ("lineup", "pitchers", "bench", "kind"):
        yield from _names(draft, "players")
    elif keys[0] == "examples" and keys[-1] == "outcome":
        yield from _names(draft, "outcomes")
    elif keys[0] in _RULES and not (keys[0] == "game" and keys[-1] in _SETTINGS):
        is_formula = keys[-1] in _FORMULAS or keys[-2:-1] in (["dice"], ["ends"], ["show"])
        yield from _language(draft, cursor, "formula" if is_formula else "effect")


def _language(draft: Draft, cursor: Cursor, start: str) -> Iterator[Completion]:
    before = re.sub(r"\w*$", "", cursor.typed.lower())
    if before.endswith("."):
        yield from _members(draft, before[:-1])
        return
    last = before.split()[-1:]
    if last in (["draw"], ["shuffle"]):  # each is only a name to the parser, until another follows
        yield from _names(draft, "decks")
        return
    accepted = _accepted(before, start)
    yield from (Completion(word, "word") for name in accepted for word in _spellings(name))
    if "NAME" not in accepted:
        return
    if held := list(_held_words(draft, before)):
        yield from held
    elif last and last[0] in _NAMED_AFTER:
        yield from _names(draft, _NAMED_AFTER[last[0]])
    elif start == "effect" and _STARTS_A_STATEMENT.search(before):
        yield from _names(draft, "outcomes", "counters")
        if cursor.path[:1] == ("choices",) and (whole := draft.outline.merged):
            options = whole.mapping("choices").mapping(cursor.path[1]).mapping("options")
            yield from (Completion(name, "name", "of this choice") for name in options.entries)
    else:
        yield from _names(draft, "options", "counters", "dice", "decks")
        known = (*facts.FIELD_FACTS, *facts.BOARD_FACTS, *SIDE_WORDS, "pitcher", "innings")
        yield from (Completion(name, "word") for name in known)


def _held_words(draft: Draft, before: str) -> Iterator[Completion]:
    """After `spot =` or `spot is`, the words that the counter can hold."""
    if (named := _BEFORE_A_WORD.search(before)) and (whole := draft.outline.merged):
        for item in whole.mapping("counters").mapping(named[1]).items("one_of"):
            with suppress(RulesError):
                words = as_scalar(item).pieces()
                yield from (Completion(word.value, "word", f"of {named[1]}") for word in words)


def _members(draft: Draft, owner: str) -> Iterator[Completion]:
    rules = draft.outline.rules
    for deck in rules.decks if rules else ():
        if re.search(rf"\b{re.escape(fold(deck.name))}$", owner):
            yield from (Completion(name, "name", f"of {deck.name}") for name in deck.fields)
            return
    if owner.endswith(SIDE_WORDS):
        known = [*facts.SIDE_BOARD_FACTS, *facts.SIDE_FIELD_FACTS]
    else:
        other = "batting." if owner.endswith("pitcher") else "pitching."
        known = [name.rpartition(".")[2] for name in facts.OF_PLAYERS if not name.startswith(other)]
        known += [*(rules.attributes if rules else ())]
        yield from _names(draft, "attributes")
    yield from _names(draft, "counters")
    yield from (Completion(name, "name") for name in known)


def _names(draft: Draft, *sections: str) -> Iterator[Completion]:
    for section in sections:
        yield from (Completion(name, "name", f"under {section}") for name in draft.names(section))


def _accepted(before: str, start: str) -> list[str]:
    """The terminals that can come next."""
    try:
        parser = _parser().parse_interactive(before, start=start)
        parser.exhaust_lexer()
    except UnexpectedInput:
        return []
    return sorted(parser.accepts() - {"$END"})  # type: ignore[no-untyped-call]


def _spellings(terminal: str) -> list[str]:
    """A word or a phrase. A sign or a number is not worth offering."""
    patterns = {one.name: one.pattern.value for one in _parser().terminals}
    pattern = patterns.get(terminal, terminal.strip("_").lower())  # a declared one has no pattern
    phrase = re.sub(r"\(\?[!=].*|^\[\\s;]\*", "", pattern).replace(" +", " ")
    return [phrase] if re.fullmatch("[a-z ]+", phrase) else []


@cache
def _parser() -> Lark:
    return build_parser()
