"""Guesses at what a rulebook's prose says of the whole game: its name, its length and its end."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from dicerules import limits
from dicerules.editor.pasted.cells import PastedLine
from dicerules.editor.starts import GameLength
from dicerules.editor.usual import recognise
from dicerules.text import is_control

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBER = rf"\b([1-9][0-9]?|{'|'.join(_NUMBERS)})"
_INNINGS = re.compile(
    rf"{_NUMBER}(?: full| complete)?(?:[ -]innings\b|-inning\b)|innings: {_NUMBER}"
)
_OUTS = re.compile(
    rf"(?:after|gets?|has|makes?|accumulates|until) {_NUMBER} outs|"
    rf"{_NUMBER} outs (?:per|each|ends?|retires?|to|and|make)\b"
)
_WALK_OFF = re.compile(
    r"(?<!no )walk-?offs?\b|(?:not|n't) (?:need to |have to )?bat\b"
    r"|(?:ends?|over|wins?|stops?) (?:at once|immediately|as soon as the home)"
)
_NO_WALK_OFF = re.compile(
    r"\bno walk-?off|\balways (?:bats|played)|\bbats? even if"
    r"|both (?:teams|sides|players) (?:always |must |have )?(?:complete|finish|batted)"
)
_NAVIGATION = re.compile(
    r"[←→«»<>‹›|]|https?:|www\.|^(?:back|return|skip|go) to\b|^(?:table of )?contents$"
    r"|^(?:home|menu|back|search|print|share|log ?in|sign in|rules|instructions)$",
    re.IGNORECASE,
)
_AROUND_A_NAME = re.compile(
    r"^(?:(?:the )?(?:official )?rules (?:of|for|to)|how to play) "
    r"|[ :-]+(?:official )?(?:rules|rule ?book|instructions|how to play)$",
    re.IGNORECASE,
)
_TITLE_WORDS, _TITLE_LINES = 8, 12
_FULL_LINE = 45  # characters


class LengthGuess(NamedTuple):
    length: GameLength
    said: list[str]  # the lines that speak of how the game ends


def title_in(lines: list[PastedLine]) -> str:
    """A page that is copied whole starts with its links, so a line that speaks of ball is best."""
    titles = []
    for line in lines[:_TITLE_LINES]:
        words = re.sub(r"^\W+|[^\w!?)]+$", "", line.words[: limits.NAME_LENGTH])
        is_short = 0 < len(words.split()) <= _TITLE_WORDS and not any(map(is_control, words))
        is_sentence = line.words.endswith(".") or line.has_rolls
        if is_short and not is_sentence and not _NAVIGATION.search(line.words):
            titles.append(_AROUND_A_NAME.sub("", words))
    return min(titles, key=lambda title: "ball" not in title.lower(), default="")


def unwrapped(lines: Iterable[PastedLine]) -> list[str]:
    """Text from a PDF or an email has a break wherever a line was full."""
    paragraphs: list[list[str]] = []
    above = None
    for line in lines:
        if above and _carries_on(above, line):
            paragraphs[-1].append(line.words)
        else:
            paragraphs.append([line.words])
        above = line
    return [" ".join(paragraph) for paragraph in paragraphs]


def _carries_on(above: PastedLine, line: PastedLine) -> bool:
    is_cut = len(above.words) > _FULL_LINE and not above.words.endswith((".", "!", "?", ":"))
    is_heading = recognise(re.split(r"[(:]| - ", line.words)[0])
    return (
        is_cut and line.number == above.number + 1 and line.words[:1].islower() and not is_heading
    )


def length_in(lines: Iterable[PastedLine]) -> LengthGuess:
    texts = {line.lower(): line.lstrip("-•· ") for line in unwrapped(lines)}
    usual = GameLength()

    def commonest(pattern: re.Pattern[str], otherwise: int) -> int:
        found = Counter(one[1] or one[2] for text in texts for one in pattern.finditer(text))
        word = max(found, key=found.__getitem__, default=str(otherwise))
        return _NUMBERS.index(word) + 1 if word in _NUMBERS else int(word)

    against = [text for text in texts if _NO_WALK_OFF.search(text)]
    in_favour = [text for text in texts if _WALK_OFF.search(text) and text not in against]
    innings, outs = commonest(_INNINGS, usual.innings), commonest(_OUTS, usual.outs)
    length = GameLength(innings, outs, walk_off=bool(in_favour or not against))
    return LengthGuess(length, [texts[text] for text in in_favour or against])
