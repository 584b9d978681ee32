"""The results that most charts have, and the outcomes that an author makes from them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import NamedTuple

from dicerules import limits
from dicerules.diagnostics import Problems, UsageError, closest
from dicerules.editor.yaml_text import put
from dicerules.language.parser import is_usable_name
from dicerules.loading.files import read_path
from dicerules.loading.yaml.document import as_mapping, as_scalar
from dicerules.loading.yaml.reader import read_yaml
from dicerules.rules.kinds import Kind
from dicerules.text import fold, is_control, numbered, spoken, squeeze

_LONGEST = limits.NAME_LENGTH - 20  # with room for a number that sets it apart
# As a scorer writes them, before the fielder's number.
_TO_A_FIELDER = {"E": "error", "F": "fly_out", "G": "ground_out", "L": "line_out", "P": "pop_out"}
COUNT_LIMIT = re.compile(r"([=>]=|<) ([0-9]+)")


class Meaning(NamedTuple):
    """An outcome, ready to be written into a file."""

    name: str
    do: str
    label: str = ""
    scored_as: str = ""
    counts: str = ""  # the counter that it needs, and the usual outcome that the count ends in
    ends_in: str = ""
    like: str = ""  # the usual result that it is, or that it plays like
    says: str = ""  # its base running in words, if the diamond cannot show that

    def is_effect(self, text: str) -> bool:
        """A count may run to any number."""
        return COUNT_LIMIT.sub("", text) == COUNT_LIMIT.sub("", self.do)

    def written_into(self, text: str, known: Collection[str] = ()) -> str:
        """`known` are the outcomes and counters that the game has, which are left as they are."""
        if self.counts and self.counts not in known:
            text = put(text, ("counters", self.counts), "plate_appearance")
        if self.ends_in and self.ends_in not in map(squeeze, known):
            text = usual()[self.ends_in].written_into(text)
        if not (self.label or self.scored_as):
            return put(text, ("outcomes", self.name), self.do)
        for key in ("label", "scored_as", "do"):
            if value := getattr(self, key):
                text = put(text, ("outcomes", self.name, key), value)
        return text


@cache
def _by_word(key_of_words: str = "words") -> dict[str, Meaning]:
    found: dict[str, Meaning] = {}
    for name, key, node in read_yaml(read_path(Path(__file__).with_suffix(".yaml")), Problems()):
        said = as_mapping(node, key.at)
        words = [name, *(as_scalar(word).value for word in said.items(key_of_words))]
        parts = {part: said.prose(part) for part in ("do", "counts", "ends_in", "says")}
        found |= dict.fromkeys(map(_letters, words), Meaning(name, like=name, **parts))
    return found


def usual() -> dict[str, Meaning]:
    return {meaning.name: meaning for meaning in _by_word().values()}


def recognise(words: str) -> Meaning | None:
    """`HR`, `Home run!` and `Home run (HR)` are all one. Any other word makes it something else."""
    if whole := _by_word().get(_letters(words)):
        return whole
    parts = {_by_word().get(_letters(p)) for p in re.split(r"[(/]| - ", words) if _letters(p)}
    return parts.pop() if len(parts) == 1 else None


def guess(words: str) -> str | None:
    """The usual result that `words` most likely resembles, for a person to confirm."""
    if scored := re.fullmatch(r"([EFGLP])[ -]?[1-9]", words.upper()):
        return _TO_A_FIELDER[scored[1]]
    parts = re.findall(r"[\w']+", words)[:12]
    known = _by_word() | _by_word("perhaps")
    for start in range(len(parts)):
        for end in range(min(start + 4, len(parts)), start, -1):
            phrase = _letters("".join(parts[start:end]))
            # Any play may mention the ball, so that is a clue only as the first word.
            if len(phrase) > 1 and phrase in known and not (start and phrase == "ball"):
                return known[phrase].name
    near = closest(_letters(words), [word for word in _by_word() if len(word) > 3])
    return _by_word()[near].name if near else None


def named_in(text: str) -> list[str]:
    """The usual results that a sentence names. Letters such as `GO` may be plain words there."""
    words, known, found = re.findall(r"[\w']+", text.lower()), _in_sentences(), []
    while words:
        phrases = {size: squeeze("".join(words[:size])) for size in (4, 3, 2, 1)}
        size = next((size for size, phrase in phrases.items() if phrase in known), 0)
        if size:
            found.append(known[phrases[size]])
        del words[: size or 1]
    return found


@cache
def _in_sentences() -> dict[str, str]:
    known = _by_word() | _by_word("perhaps")
    whole = {word: one.name for word, one in known.items() if len(word) > 3 or word == "out"}
    return {f"{word}s": name for word, name in whole.items()} | whole


def own_outcome(label: str, like: str, taken: Collection[str]) -> Meaning:
    """An outcome in the author's words, which plays and is scored like a usual one."""
    label = one_line(label, "A result's name")
    if like not in usual():
        raise UsageError(f'Say what "{label}" plays like, such as a single or a fly out.')
    name = free_name(label, "result", (*taken, *usual(), *Kind))
    shown = "" if spoken(name) == label.lower() else label
    kind = like if like in tuple(Kind) else ""
    return usual()[like]._replace(name=name, label=shown, scored_as=kind)


def one_line(typed: str, what: str) -> str:
    label = " ".join(typed.split())
    if not 0 < len(label) <= limits.NAME_LENGTH or any(map(is_control, label)):
        raise UsageError(f"{what} is one line of 1 to {limits.NAME_LENGTH} characters.")
    return label


def free_name(label: str, prefix: str, taken: Collection[str]) -> str:
    """A name for the rule file. It starts with `prefix` if the label's own words would not do."""
    stem = stem_of(label)
    stem = stem[:_LONGEST] if is_usable_name(stem) else f"{prefix}_{stem[:_LONGEST]}".strip("_")
    used = set(map(squeeze, taken))
    return next(name for name in numbered(stem) if squeeze(name) not in used)


def stem_of(words: str) -> str:
    """`Joe's game!` is `joes_game`."""
    return "_".join(re.findall(r"[^\W_]+", fold(words).replace("'", "")))


def _letters(words: str) -> str:
    """Without the punctuation and the little pictures that change nothing."""
    bare = re.sub(r"[\s.!()\u200d\ufe0f-]", "", squeeze(words))
    return "".join(sign for sign in bare if unicodedata.category(sign) not in ("So", "Sk"))
