"""The key of a row that a word picks: that word, or a range of grades such as `E-D`."""

from __future__ import annotations

import re

from dicerules.diagnostics import closest, suggest
from dicerules.language.scope import Scope, Type
from dicerules.loading.yaml.document import Scalar
from dicerules.text import fold, plain

_THROUGH = re.compile(r"-|\.\.| to ", re.IGNORECASE)


def words_named(key: Scalar, kind: Type, scope: Scope) -> list[str]:
    if not kind.closed or fold(key.value) in kind.words:
        return [fold(key.value)]
    words, spelt = list(kind.words), scope.spelt(kind.words)
    ranges = _ranges(plain(key.name()), words)
    if kind.ordered and len(ranges) == 1:
        return ranges[0]
    mend = suggest(fold(key.value), spelt)
    if ranges and not kind.ordered:
        mend = "These words have no order. List each, with commas between them."
    elif kind.ordered and (ranges or not closest(fold(key.value), spelt)):
        mend += f' Write a range of them as "{spelt[0]} to {spelt[1]}".'
    raise key.refuse(f'"{key.value}" cannot come up here', mend, "bad-row")


def _ranges(text: str, words: list[str]) -> list[list[str]]:
    """Each way to read it. A grade may have a hyphen of its own, and charts run both ways."""
    found = []
    for sign in _THROUGH.finditer(text):
        ends = fold(text[: sign.start()]), fold(text[sign.end() :])
        if all(end in words for end in ends):
            low, high = sorted(map(words.index, ends))
            found.append(words[low : high + 1])
    return found
