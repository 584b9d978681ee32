"""Turns a parser's complaint into a message for someone who has never programmed."""

from __future__ import annotations

import re
from itertools import product

from lark import UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from dicerules.diagnostics import RulesError, closest, did_you_mean, listing, problem
from dicerules.language import decimals, facts
from dicerules.language.scope import Scope
from dicerules.language.tree import BASES
from dicerules.language.written import Text
from dicerules.text import fold

_BASES = dict(zip(("1st", "2nd", "3rd", "1b", "2b", "3b"), BASES * 2, strict=True))
# What people bring from other notations, matched where the parser stopped.
_HABITS = {
    r"-?>|=>|→": 'Write a move with "to", as in "first to second".',
    **{rf"{typed}\b": did_you_mean(typed, base) for typed, base in _BASES.items()},
    r"&&?": 'Write "and".',
    r"\|\|?": 'Write "or".',
    r"!(?!=)": 'Write "not".',
    r"(?<=d)%": 'Write "d100".',
    r"bases?\b": 'Leave the word out, as in "runners advance 2".',
    r"(?<=[0-9] )d[0-9]+": 'Write dice with no space, as in "2d6".',
    r"runners? +on\b": 'To test a base, name it alone, as in "if first then".',
    r"(?:all|the)\b|\.(?![0-9])": "Leave this out.",
    r"(?<=\w)'s\b": 'Write a dot in its place, as in "batter.card".',
    r"%": 'Write "mod" for a remainder.',
    r":": 'Write "if CONDITION then STATEMENT", with no colon.',
    r"#": "A comment cannot stand inside an effect. Move it above the effect.",
    r"[0-9]*\.[0-9]+": decimals.WHOLE,
    r"(?<=[-+*/<>=] )if\b|(?<=[-+*/<>=])if\b": (
        'Put brackets round it, as in "1 + (if first then 2 else 0)".'
    ),
    r"(?<=[-+*/=] )(?:roll|look +up)\b": (
        'Roll into a counter first, as in "COUNTER = roll d6", and then use the counter.'
    ),
}
_KEYWORDS = {"TO", "OUT", "SCORES", "ADVANCE", "THEN", "FIRST", "SECOND", "THIRD", "HOME"}
_KEYWORDS |= {"RUNNER", "RUNNERS", "BATTER", "AND", "OR", "_WITH", "_PLAYS"}
_STARTERS = ["batter", "first", "second", "third", "runners", "forced", "lead", "roll", "if"]
_STARTERS += ["choose", "replace", "nothing", "trailing", "draw", "shuffle"]
_ROLLING = re.compile(r"\b(?:roll|look +up) +[\w.]+ *$")
_FILLER = re.compile(r"\b(?:roll|look +up|draw|shuffle|choose) +(?P<word>the|an?|on|from) +$")
_WORDS_IN_A_NAME = 4  # on either side of where the parser stopped
_SUBSTITUTE = re.compile(r"\breplace +[^;\n]*?(?P<named> with +\w+)? *$")


def explain(
    error: UnexpectedInput, text: Text, source: str, names: Scope, *, is_effect: bool
) -> RulesError:
    scope = names if is_effect else None  # a formula has no statements to misspell
    accepted: set[str] = set()
    if isinstance(error, UnexpectedToken) and error.token.type != "$END":
        start = error.token.start_pos or 0
        found = error.token.strip() if error.token.strip() else ""
        start += error.token.find(found)
    elif isinstance(error, UnexpectedCharacters):
        start, found = error.pos_in_stream or 0, error.char
    else:
        start, found = len(source.rstrip()), ""
    if isinstance(error, UnexpectedToken):
        accepted = set(error.accepts or ())
    if "_ELSE" in accepted and "_END" not in accepted:
        scope = None  # what follows this "then" is a value, and no statement

    if not found or found.startswith(";"):
        before = len(source[:start].rstrip())
        at = text.span(max(before - 1, 0), before)
        return _misspelt_start(text, source, start, scope) or problem(
            at, "syntax", "this stops too soon", _unfinished(source[:before], accepted)
        )

    at = text.span(start, start + len(found))
    message = f'"{text.value[start : start + len(found)]}" cannot come here'
    before = len(source[:start].rstrip())
    if before and "\n" not in source[before:start] and text.span(before - 1, before).line < at.line:
        mend = 'YAML joins these lines. End the first with ";", or put "|" after the colon.'
        return problem(at, "joined-lines", "two statements have run into one", mend)
    if slip := _name_with_spaces(text, source, start, names):
        return slip
    if filler := _FILLER.search(source, 0, start):
        at = text.span(*filler.span("word"))
        return problem(at, "syntax", f'"{at.text}" cannot come here', "Leave this out.")
    if (replacing := _SUBSTITUTE.search(source, 0, start)) and found.isalpha():
        if replacing["named"]:
            return problem(at, "syntax", message, 'Put quotes round a name: with "Ada Quill".')
        if found in ("by", "for"):
            return problem(at, "syntax", message, 'Write "with".')
    if found == "with" and _ROLLING.search(source, 0, start):
        mend = "Leave this out. Say what picks the row under the table's or the card's \"keys:\"."
        return problem(at, "syntax", message, mend)
    for habit, mend in _HABITS.items():
        if typed := re.compile(habit).match(source, start):
            at = text.span(*typed.span())
            return problem(at, "syntax", f'"{at.text}" cannot come here', mend)
    if slip := _misspelt_start(text, source, start, scope):
        return slip
    if word := closest(found, _spelt(accepted)):
        return problem(at, "syntax", message, did_you_mean(found, word))
    if found == "=" and "COMPARE" in accepted:
        return problem(at, "syntax", message, 'To compare, write "==" or "is".')
    if found in ("is", "==") and "SET" in accepted:
        return problem(at, "syntax", message, 'To set a counter, write "=". To test it, use "if".')
    return problem(at, "syntax", message, _expected(accepted))


def _name_with_spaces(text: Text, source: str, position: int, scope: Scope) -> RulesError | None:
    """A name may have spaces where it is declared, but an expression needs it in one piece."""
    known = {*scope.single_words(), *facts.OF_PLAYERS}
    words = list(re.finditer(r"\w+", source))
    starts = [word.start() for word in words if word.start() < position][-_WORDS_IN_A_NAME:]
    ends = [word.end() for word in words if word.start() >= position][:_WORDS_IN_A_NAME]
    for start, end in product(starts, reversed(ends)):
        if fold(source[start:end]) in known and "\n" not in source[start:end]:
            at = text.span(start, end)
            mend = f'Write "{"_".join(at.text.split())}".'
            return problem(at, "syntax", f'"{at.text}" cannot have a space in it here', mend)
    return None


def _spelt(accepted: set[str]) -> list[str]:
    return sorted(name.lower().strip("_") for name in accepted & _KEYWORDS)


def _misspelt_start(
    text: Text, source: str, position: int, scope: Scope | None
) -> RulesError | None:
    """The parser takes a misspelt first word for a name, and stumbles only on the next one."""
    openings = re.finditer(r"(?:^|[;\n]|\bthen\b|\belse\b)[ (]*", source[:position])
    start = max(opening.end() for opening in openings)
    words = re.match(r"(?:(?! else\b)[\w ])*", source[start:])
    phrase = words[0].rstrip() if words else ""
    if not (scope and phrase) or position > start + len(phrase) or phrase.startswith("_"):
        return None
    first, *rest = phrase.split()
    if first in _STARTERS or (rest and first in scope.counters):
        return None
    if rest and position <= start + len(first) + 1:
        habits = (mend for habit, mend in _HABITS.items() if re.match(habit, first))
        word = closest(first, _STARTERS)
        if mend := next(habits, did_you_mean(first, word) if word else ""):
            at = text.span(start, start + len(first))
            return problem(at, "syntax", f'a statement cannot start with "{at.text}"', mend)
    if rest[-2:-1] in (["runner"], ["runners"]):
        at = text.span(start, start + len(phrase.rpartition(" ")[0]))
        mend = 'Write his base, as in "first out", or "lead runner" or "trailing runner".'
        return problem(at, "unknown-name", f'"{at.text}" is not a player', mend)
    if source[start + len(phrase) :].lstrip()[:1] not in ("", ";", ")", "e", "\n"):
        return None
    return scope.unknown("outcome", text.span(start, start + len(phrase)), phrase, scope.calls)


def _unfinished(before: str, accepted: set[str]) -> str:
    if re.search(r"\b(then|else)$", before):
        return "Put the statement on the same line. Put several in ( ), which may span lines."
    return _expected(accepted)


def _expected(accepted: set[str]) -> str:
    if "IF" in accepted and "ROLL" in accepted:
        return 'Write a statement, such as "batter out" or the name of an outcome.'
    if "NUMBER" in accepted:
        return "Write a number or a name here."
    if "NAME" in accepted:
        return "Write a name here."
    if "_END" in accepted:
        return 'Separate statements with ";".'
    if "RPAR" in accepted:
        return 'Close the bracket with ")".'
    if "_ELSE" in accepted:
        return 'Add "else", and the value for when the condition does not hold.'
    if words := [f'"{word}"' for word in _spelt(accepted - {"AND", "OR", "_PLAYS"})]:
        return f"Write {listing(words, 'or')} here."
    return 'Join values with a sign such as "+" or "==", or with "and" or "or".'
