"""The labels of rows that sum up a sheet, whether it is a roster or statistics."""

from __future__ import annotations

import re

from dicerules.text import fold

_TOTAL = re.compile(r"totals?|team_totals")
_SUM = re.compile(r"(?:team|grand)_total|sum|averages?|team_average")
_NEVER_A_NAME = re.compile(r"(?:sub)?totals?|opponents?|opposition|lgavg.*")
_OF_A_GROUP = re.compile(  # any one of these might be a part of a name
    r"\d+|team|club|league|season|all|overall|combined|sum|averages?|avg|others?|opp|players?"
)


def is_total(label: str) -> bool:
    """It marks such a row even in a column that does not hold names."""
    return bool(_TOTAL.fullmatch(fold(label)))


def is_sum(name: str) -> bool:
    """No roster has a player of this name."""
    label = fold(name).rstrip(":")
    return is_total(label) or bool(_SUM.fullmatch(label))


def is_summary(name: str) -> bool:
    """No real player has this name, though a roster may have a stand-in called `League Average`.

    `Opponents` and `TEAM` are such names, but not `Brandon League` or `Player 7`.
    """
    label = fold(name)
    words = re.findall(r"[^\W_]+", label)
    if is_sum(name) or label.startswith("rank_in_") or any(map(_NEVER_A_NAME.fullmatch, words)):
        return True
    numbered = re.fullmatch(r"(?:player_?)?[\d\W]*\d[\d\W]*", label)
    return bool(words) and not numbered and all(map(_OF_A_GROUP.fullmatch, words))
