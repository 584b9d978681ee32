"""Text to a Lark tree, within the limits on length and depth."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput
from lark.lark import PostLex

from dicerules import limits, resources
from dicerules.diagnostics import problem
from dicerules.language.scope import Scope
from dicerules.language.slips import explain
from dicerules.language.written import Parsed, Text
from dicerules.text import fold, plain

_STATEMENT = re.compile(
    r"(?:^|[;\n]|\bthen\b|\belse\b)[ (]*+(?P<text>(?:(?!\b(?:then|else)\b)[^;\n()])+)"
)
_NAMED = re.compile(r"(?:\S+ *= *)?(?P<verb>roll|look +up|choose|draw|shuffle) +(?P<name>.+)")
_CHARGED = re.compile(r"(?P<name>.*\S) +by +\S.*")
_TWO_BASES = re.compile(
    r"\bbases *(?:is +not|is|[=!]=) *(first and (?:second|third)|second and third)(?![\w.])"
)
_MOVE = re.compile(
    r"(batter|first|second|third|runners|forced runners|lead runner|lead \w+ runners) +"
    r"(out|scores?|advances? .+|to (first|second|third|home))"
    r"|end half|replace \w+|place runner on \w+"
)
_SOFT_WORDS = {"with": "_WITH", "plays": "_PLAYS", "by": "_BY"}
_SOFT_VERBS = {"draw": "_DRAW", "shuffle": "_SHUFFLE"}
_ENDS_A_PLAYER = {"NAME", "RPAR", "BATTER", "FIRST", "SECOND", "THIRD", "RUNNER"}
_ENDS_A_PLAYER |= {"TRAILING_RUNNER", "ON_DECK"}


class _SoftWords(PostLex):
    """A file may use these words as names, so each is a keyword only where no name can stand."""

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        before = ""
        for token in _with_verbs(stream):
            soft = before in _ENDS_A_PLAYER and token in _SOFT_WORDS
            yield token.update(_SOFT_WORDS[token]) if soft else token
            before = "" if soft else token.type


def _with_verbs(stream: Iterator[Token]) -> Iterator[Token]:
    for token in stream:
        if token not in _SOFT_VERBS or (after := next(stream, None)) is None:
            yield token
        else:
            yield token.update(_SOFT_VERBS[token]) if after.type == "NAME" else token
            yield after


def build_parser(**options: Any) -> Lark:
    return Lark(
        resources.GRAMMAR.read_text(encoding="utf-8"),
        parser="lalr",
        lexer="basic",  # the contextual lexer would read `a order` as `a or der`
        start=["effect", "formula"],
        postlex=_SoftWords(),
        propagate_positions=True,
        **options,
    )


@cache
def _parser() -> Lark:
    # Lark's cache is a pickle, so it goes in the user's own folder and never a shared one.
    with suppress(OSError, RuntimeError):
        folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "dicerules"
        folder.mkdir(parents=True, exist_ok=True)
        return build_parser(cache=str(folder / "parser"))
    return build_parser()


@lru_cache(maxsize=2_048)
def _tree(source: str, start: str) -> Parsed:
    """An editor loads a file at each keystroke, and all but one of its effects are as they were."""
    return _parser().parse(source, start)


def is_usable_name(name: str) -> bool:
    """Whether an expression could refer to `name`: one word, and not one of the language's."""
    try:
        parsed = _tree(name, "formula")
    except UnexpectedInput:
        return False
    return isinstance(parsed, Tree) and parsed.data == "name" and parsed.children == [name]


def parse(text: Text, start: str, scope: Scope) -> Parsed:
    """Parse an `effect` or a `formula`. Offsets in the tree are offsets in `text.value`."""
    whole = text.span(0, len(text.value))
    if len(text.value) > limits.EFFECT_LENGTH:
        message = f"this is longer than the limit of {limits.EFFECT_LENGTH:,} characters"
        raise problem(whole, "limit", message, "Split it into several outcomes.")
    source = "".join(c.lower()[0] for c in plain(text.value))
    source = _TWO_BASES.sub(lambda it: it[0].replace(it[1], it[1].replace(" ", "_")), source)
    source = _mask_names(source, scope) if start == "effect" else source.replace("\n", " ")
    try:
        tree = _tree(source, start)
    except UnexpectedInput as error:
        raise explain(error, text, source, scope, is_effect=start == "effect") from None
    level: list[Parsed] = [tree]
    for _ in range(limits.EFFECT_DEPTH):
        level = [child for node in level if isinstance(node, Tree) for child in node.children]
        if not level:
            return tree
    message = f"this is nested deeper than the limit of {limits.EFFECT_DEPTH} levels"
    raise problem(whole, "limit", message, "Split it into several outcomes, or use a table.")


def called(text: str, scope: Scope) -> str | None:
    """The outcome or option that a whole statement names.

    A real statement always wins, so an outcome named `batter_out` can say `batter out`.
    """
    spelt = plain(text).strip().lower()
    if "\n" in spelt or not (name := scope.call(spelt)):
        return None
    return None if _MOVE.fullmatch(spelt) or _names_a_table(spelt, scope) else name


def looks_back(text: str, scope: Scope) -> bool:
    """Whether an effect says `as before`."""
    return bool(re.search(r"\bas +before\b", _mask_names(plain(text).lower(), scope)))


def _names_a_table(text: str, scope: Scope) -> re.Match[str] | None:
    """Or a choice after `choose`, or a deck after `draw` and `shuffle`."""
    if not (named := _NAMED.fullmatch(text)):
        return None
    others = {"choose": scope.choices, "draw": scope.decks, "shuffle": scope.decks}
    return named if fold(named["name"]) in others.get(named["verb"], scope.tables) else None


def _mask_names(source: str, scope: Scope) -> str:
    """Overwrite declared names with underscores, so that each lexes as one name.

    A chart's names are anything (`HOME RUN`, `out`, `6-4-3`), which no grammar could tell from
    statements. The checker reads the name back from the original text.
    """
    masked = list(source)
    for statement in _STATEMENT.finditer(source):
        start, text = statement.start("text"), statement["text"].rstrip()
        if named := _names_a_table(text, scope):
            masked[start + named.start("name") : start + len(text)] = "_" * len(named["name"])
        elif called(text, scope):
            masked[start : start + len(text)] = "_" * len(text)
        elif (charged := _CHARGED.fullmatch(text)) and called(charged["name"], scope):
            masked[start : start + charged.end("name")] = "_" * charged.end("name")
    return "".join(masked)
