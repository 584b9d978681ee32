"""What one cell of a sheet of statistics says. Each reading is None where it does not fit."""

from __future__ import annotations

import re
import unicodedata

from dicerules import limits
from dicerules.language.formulas import POSITIONS
from dicerules.loading.rosters.positions import abbreviation, jobs
from dicerules.text import plain, printable

BLANKS = ("", "-", "--", "?", "na", "n/a")

_NUMBER = re.compile(
    r"(?P<digits>(?:\d{1,9}(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]0\d)?) *(?P<percent>%?)", re.ASCII
)
_YEAR = re.compile(r"(?<![\d.])[12]\d{3}(?!\d)")
_MEASURE = re.compile(r"[-+]\d+|[-+]?\d*[.,]0*[1-9]\d*|[-+]\d*[.,]\d+")
_HANDS = {"l": "L", "r": "R", "s": "S", "b": "S"}
_SIGNS = {
    **dict(zip("123456789d", "p c 1b 2b 3b ss lf cf rf dh".split(), strict=True)),  # noqa: SIM905
    "o": "of",
    "h": "ph",
}
_INFIELD = ("ss", "2b", "3b", "1b")
_GROUPS = {
    "of": ("cf", "rf", "lf"),
    **dict.fromkeys(("if", "inf"), _INFIELD),
    **dict.fromkeys(("mi", "mif"), ("ss", "2b")),
    **dict.fromkeys(("ci", "cif"), ("3b", "1b")),
}


def tidy(cell: str) -> str:
    text = " ".join(printable(plain(unicodedata.normalize("NFC", cell))).split())
    return text[: limits.NAME_LENGTH]


def number(text: str) -> float | None:
    if not (found := _NUMBER.fullmatch(text)):
        return None
    return float(found["digits"].replace(",", ".")) / (100 if found["percent"] else 1)


def is_measure(text: str) -> bool:
    """A number with a sign or a fraction, such as runs above average."""
    return bool(_MEASURE.fullmatch(text))


def year(text: str) -> int | None:
    """Of `2024` or `Spring 2024`."""
    return int(found[0]) if (found := _YEAR.search(text)) else None


def hand(text: str) -> str | None:
    return _HANDS.get(text[:1].lower())


def positions(text: str) -> list[str] | None:
    """`SS`, `2B/SS`, or a scorer's signs, as in `*64/DH`, where D and H are two signs.

    `6/DH` is then a shortstop who was also a designated hitter, whichever way it is read.
    """
    if is_measure(text):
        return None
    words = re.findall(r"[^\W_]+", (abbreviation(text) or text).lower().removesuffix(".0"))
    found: list[str] = []
    for word in words:
        if word != "10" and set(word) <= set(_SIGNS):
            found += (_SIGNS[sign] for sign in word)
        elif word in _GROUPS or jobs(word) != {None}:
            found.append("dh" if word == "10" else (abbreviation(word) or word).lower())
    return found or None


def posts(words: list[str]) -> list[str]:
    """Where he can be put. `OF` says less than `LF`, so it comes after."""
    exact = [word for word in words if word in (*POSITIONS, "dh")]
    grouped = [post for word in words for post in _GROUPS.get(word, ())]
    if words and words[0] in _GROUPS:
        first = _GROUPS[words[0]]
        exact = [*(post for post in exact if post in first), *first, *exact]
    return list(dict.fromkeys((*exact, *grouped)))
