"""Answers as they are kept where the other side might look: in a saved game, or in a page.

Picks that are still secret go into one envelope, a word whose look and length tell nothing. It is
no lock, since the same computer must open it again.
"""

from __future__ import annotations

import json
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Sequence
from hashlib import shake_256
from typing import TypeAlias

from dicerules.diagnostics import UsageError
from dicerules.engine.questions import Answer
from dicerules.language.dice import Face
from dicerules.play.game import Game, in_the_open, steps_in

KeptAnswer: TypeAlias = Sequence[Face] | str | None

_MARK = "sealed:"
_SALT, _PAGE = 9, 120  # bytes


def sealed_answers(game: Game, given: Sequence[Answer], seed: object) -> list[Answer]:
    """`given` are the game's. The `seed` keeps a pick from looking the same in another game."""
    given, known = list(given), steps_in(in_the_open(game))
    if known == len(given):
        return given
    text = json.dumps(given[known:]).encode()
    salt = shake_256(repr((seed, given)).encode()).digest(_SALT)
    padded = text.ljust(-(-len(text) // _PAGE) * _PAGE)
    return [*given[:known], _MARK + b64encode(salt + _masked(padded, salt)).decode()]


def unsealed(kept: Iterable[KeptAnswer]) -> Iterator[KeptAnswer]:
    for answer in kept:
        if isinstance(answer, str) and answer.startswith(_MARK):
            yield from _opened(answer.removeprefix(_MARK))
        else:
            yield answer


def _opened(envelope: str) -> list[KeptAnswer]:
    try:
        data = b64decode(envelope)
        inside = json.loads(_masked(data[_SALT:], data[:_SALT]))
        return [one if one is None or isinstance(one, str) else tuple(one) for one in inside]
    except (ValueError, TypeError, RecursionError):
        raise UsageError("The secret picks cannot be read.") from None


def _masked(text: bytes, salt: bytes) -> bytes:
    return bytes(a ^ b for a, b in zip(text, shake_256(salt).digest(len(text)), strict=True))
