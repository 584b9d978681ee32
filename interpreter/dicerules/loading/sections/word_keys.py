"""The key of a row that a word picks: that word, or a range of grades such as `E-D`."""

from __future__ import annotations

import re

from dicerules.diagnostics import closest, suggest
from dicerules.language.scope import Scope, Type
from dicerules.loading.yaml.document import Scalar
from dicerules.text import fold, plain

_THROUGH = re.compile(r"-|\.\.| to ", re.IGNORECASE)
_LETTERS = re.compile(r"([a-z])(?: ?- ?|\.\.| to )([a-z])")


def words_named(key: Scalar, kind: Type, scope: Scope) -> list[str]:
    if not kind.closed and fold(key.value) not in kind.words:
        _doubt_range(key, kind, scope)
    if not kind.closed or fold(key.value) in kind.words:
        return [fold(key.value)]
    words, spelt = list(kind.words), scope.spelt(kind.words)
    ranges = _ranges(plain(key.name()), words)
    if kind.ordered and len(ranges) == 1:
        return ranges[0]
    mend = suggest(fold(key.value), spelt)
    if ranges and not kind.ordered:
        mend = (
            "These words have no order. List each, with commas between them. "
            'An attribute can have ranges if its words are listed under "grades:".'
        )
    elif kind.ordered and (ranges or not closest(fold(key.value), spelt)):
        mend += f' Write a range of them as "{spelt[0]} to {spelt[1]}".'
    raise key.refuse(f'"{key.value}" cannot come up here', mend, "bad-row")


def _doubt_range(key: Scalar, kind: Type, scope: Scope) -> None:
    """Where any word may come, `A-C` is one more word, and an `else` row would take its players."""
    if found := _LETTERS.fullmatch(plain(key.name()).lower()):
        low, high = sorted(found.groups())
        is_met = any(len(word) == 1 and low <= word <= high for word in kind.words)
        message = f'"{key.value}" is read as one word, since nothing puts these letters in order'
        mend = 'List them under "attributes:", lowest first, as in "grades: [D, C, B, A]".'
        scope.problems.doubt(key.at, "unreachable-row", message, mend, stop=is_met)


def _ranges(text: str, words: list[str]) -> list[list[str]]:
    """Each way to read it. A grade may have a hyphen of its own, and charts run both ways."""
    found = []
    for sign in _THROUGH.finditer(text):
        ends = fold(text[: sign.start()]), fold(text[sign.end() :])
        if all(end in words for end in ends):
            low, high = sorted(map(words.index, ends))
            found.append(words[low : high + 1])
    return found
