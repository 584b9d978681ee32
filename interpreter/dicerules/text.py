"""How typed text is read: names, whole numbers and switches."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count

from dicerules import limits

ODD_SPACES = "\u00a0\u2002\u2003\u2007\u2009\u200b\u202f\u3000\ufeff"
_TYPOGRAPHY = str.maketrans("‐‑‒–—−‘’“”„×" + ODD_SPACES, '------\'\'"""*' + " " * len(ODD_SPACES))
_GAP = re.compile(r"[\s_]+|(?<=[^\W\d])-(?=[^\W\d])")
_WHOLE = re.compile(r"[+-]?[0-9]{1,20}")
_INNINGS = re.compile(r"(\d{0,6}) *(?:[.,]0*|([.,](?:10*|3+)|1/3|⅓)|([.,](?:20*|6*[67])|2/3|⅔))?")
_SWITCHES = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


def plain(text: str) -> str:
    """Undo a word processor's dashes, quotes and spaces. The length stays the same."""
    return text if text.isascii() else text.translate(_TYPOGRAPHY)


def fold(name: str) -> str:
    """The form in which names are compared: `Home Run`, `home-run` and `home_run` are one."""
    if name.isascii() and name.isalnum():  # as most cells of a sheet are
        return name.lower()
    return _GAP.sub("_", unicodedata.normalize("NFC", plain(name)).strip().casefold())


def squeeze(name: str) -> str:
    """A looser form, in which `strike out` is `strikeout`."""
    return fold(name).replace("_", "").replace("'", "")


def spoken(name: str) -> str:
    """A name as it reads in a sentence."""
    return name.replace("_", " ")


def numbered(stem: str) -> Iterator[str]:
    """`stem`, `stem_2`, `stem_3` and so on, for finding a name that is free."""
    yield stem
    yield from (f"{stem}_{number}" for number in count(2))


def whole_number(text: str) -> int | None:
    """The number that `text` spells in plain digits, if it is within the limit."""
    text = plain(text).strip()
    if _WHOLE.fullmatch(text) and abs(number := int(text)) <= limits.NUMBER:
        return number
    return None


def outs_in(innings: str) -> int | None:
    """`6.2` and `6 2/3` are both 20."""
    if not innings or not (found := _INNINGS.fullmatch(innings)):
        return None
    return 3 * int(found[1] or 0) + bool(found[2]) + 2 * bool(found[3])


def switch(text: str) -> bool | None:
    return _SWITCHES.get(fold(text))


def is_control(character: str) -> bool:
    """Whether a character could act on a terminal, reorder text, or fail to be written."""
    reorders = "\u202a" <= character <= "\u202e" or "\u2066" <= character <= "\u2069"
    return reorders or unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")


def printable(text: str) -> str:
    """Text that cannot act on a terminal. Line breaks stay, and so does the length."""
    safe = (" " if c == "\t" else "\ufffd" if c != "\n" and is_control(c) else c for c in text)
    return "".join(safe)
