"""A player's card from his cells in a sheet, where each title gives the rolls of its column."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from dicerules.diagnostics import Problems, Span
from dicerules.loading.yaml.document import Entry, Mapping, Scalar
from dicerules.text import fold, plain

# What parts the keys in "2 7", "2/7" and "L 3-5". "3 to 5", "up to 9" and "4, 18" are one key each.
_KEY = re.compile(r"(?:up +to +)?[^\s/,]+(?:(?: *, *| +to +| +- +)[^\s/,]+)*", re.IGNORECASE)
_PAIR = re.compile(r"([0-9]+) *- *([0-9]+)")


def paths(titles: Sequence[Scalar], depth: int) -> list[list[Scalar]]:
    """The key at each level of a card that has `depth` of them, for each title.

    "2-7" is how players say column 2, roll 7. It cannot be a range if "2-8" stands beside it.
    """
    pairs = [_PAIR.fullmatch(plain(title.value)) for title in titles]
    are_pairs = max(Counter(pair[1] for pair in pairs if pair).values(), default=0) > 1

    def path(title: Scalar, pair: re.Match[str] | None) -> list[Scalar]:
        spans = [key.span() for key in _KEY.finditer(plain(title.value))]
        if pair and are_pairs:
            spans = [pair.span(1), pair.span(2)]
        if depth == 1 or not spans:
            return [title]
        if spans[depth:]:  # the last key may be the faces of several dice
            spans[depth - 1 :] = [(spans[depth - 1][0], spans[-1][1])]
        return [Scalar(title.span(*span), title.value[slice(*span)]) for span in spans]

    return list(map(path, titles, pairs))


def card_rows(
    at: Span, cells: Sequence[tuple[list[Scalar], Scalar]], problems: Problems
) -> Mapping:
    card = Mapping(at)
    for (*above, last), cell in cells:
        rows: object = card
        for key in above:
            if isinstance(rows, Mapping):
                rows = rows.entries.setdefault(fold(key.value), Entry(key, Mapping(cell.at))).value
        if isinstance(rows, Mapping) and fold(last.value) not in rows:
            rows.entries[fold(last.value)] = Entry(last, cell)
        else:
            message, mend = "another column is for these rolls too", "Leave one of the two empty."
            problems.error(cell.at, "overlapping-rows", message, mend)
    return card
