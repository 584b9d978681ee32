"""Holds the words that players are given against the words that the rules ask for."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass

from dicerules.diagnostics import Problems, closest, did_you_mean
from dicerules.language.scope import Scope
from dicerules.loading.rosters.positions import abbreviation
from dicerules.loading.yaml.document import Node, Scalar, Sequence
from dicerules.rules.teams import Attribute
from dicerules.text import fold

_CODE = re.compile(r"[A-Z]{1,3}[0-9]*|\S{1,3}[+-]+")  # such as GB or P+
_DEGREES = "+-0123456789"  # P- and P++ are words of their own beside P+


@dataclass(frozen=True)
class Vocabulary:
    asked: dict[str, set[str]]  # by the rules, of each attribute
    scope: Scope
    of_roster: bool = False  # the rule file's own players are read just as written

    def known(self, attribute: str) -> set[str]:
        """To a roster, the words of the game's own players are known as well."""
        own = self.scope.attributes[attribute].words if self.of_roster else ()
        return {*self.asked.get(attribute, ()), *own}

    def understood(self, attribute: Attribute, node: Node, problems: Problems) -> Node:
        """The value as it was meant, with a warning for each word that may be a slip."""
        if attribute.type not in ("word", "words") or (isinstance(node, Scalar) and node.broken):
            return node
        known = self.known(attribute.name)
        if attribute.name == "position" and isinstance(node, Scalar):
            short = self.of_roster and fold(node.value) not in known and abbreviation(node.value)
            return Scalar(node.at, short) if short else node
        if attribute.type == "words" and isinstance(node, Scalar):
            pieces = (self._parted(piece, known, problems) for piece in node.pieces(",;"))
            node = Sequence(node.at, [word for piece in pieces for word in piece])
        for word in node.items if isinstance(node, Sequence) else [node]:
            if isinstance(word, Scalar) and not attribute.one_of:
                _check_spelling(word, known, problems)
        return node

    def _parted(self, phrase: Scalar, known: Collection[str], problems: Problems) -> list[Scalar]:
        """`C+ P+` is two words, where `sure hands` is one."""
        words = phrase.pieces(r"\s/")
        if fold(phrase.value) in known or len(words) < 2:
            return [phrase]
        if self.of_roster and all(
            fold(w.value) in known or _CODE.fullmatch(w.value) for w in words
        ):
            return words
        if any(fold(word.value) in known for word in words):
            message = f'"{phrase.value}" is read as one word, which no rule asks for'
            mend = "If it is several words, put commas between them."
            problems.doubt(phrase.at, "unknown-word", message, mend)
        return [phrase]


def _check_spelling(word: Scalar, known: Collection[str], problems: Problems) -> None:
    if (
        not (typed := fold(word.value))
        or typed in known
        or any(p in known for p in typed.split("_"))
    ):
        return
    longer = (one for one in sorted(known) if one.startswith(typed) or typed.startswith(one))
    if meant := closest(typed, sorted(known)) or next(longer, None):
        message = f'no rule asks for "{word.value}"'
        is_slip = typed.rstrip(_DEGREES) != meant.rstrip(_DEGREES)
        problems.doubt(
            word.at, "unknown-word", message, did_you_mean(word.value, meant), stop=is_slip
        )
