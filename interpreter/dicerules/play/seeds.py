"""Answers that nobody types: dice from a seed or a key, and choices by a manager."""

from __future__ import annotations

import secrets
from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache
from hashlib import blake2b
from itertools import accumulate
from random import Random
from typing import TypeAlias

from dicerules.diagnostics import UsageError
from dicerules.engine.decks import CardsLeft, one_by_one
from dicerules.engine.keyed_dice import KeyedDice
from dicerules.engine.questions import Answer, Decision, Throw
from dicerules.language.dice import Die, Face
from dicerules.play.game import Game, played_out, state_of

Chooser: TypeAlias = Callable[[Game], str | None]
"""Picks an option for the decision that is waiting. None takes the rule file's default."""


def default_manager(_: Game) -> None:
    return None


def new_seed() -> int:
    return secrets.randbelow(1_000_000)


def checked_seed(seed: int | None) -> int:
    """The seed that was given, or else a new one."""
    if seed is None:
        return new_seed()
    if seed < 0:
        raise UsageError("A seed is a whole number from 0 up.")  # Python seeds 42 and -42 alike
    return seed


def stream_of(*seeds: int) -> int:
    """One number of 64 bits for seeds of any size, from which many games take their keys."""
    return int.from_bytes(blake2b(repr(seeds).encode(), digest_size=8).digest(), signed=True)


def seeded(seed: int | None) -> Random:
    return Random(checked_seed(seed))


def draw(question: Throw | Decision, random: Random) -> Answer:
    """Faces for a throw, or the default for a decision.

    Each die takes one call of `random()`, the only method that Python promises to keep stable.
    """
    if isinstance(question, Decision):
        return None

    def face_of(die: Die, left: CardsLeft | None) -> Face:
        marks = list(accumulate(left.counts)) if left else _marks(die)
        return die.faces[bisect_right(marks, int(random.random() * marks[-1]))]

    return one_by_one(question.dice, question.decks, face_of)


@lru_cache(maxsize=1024)
def _marks(die: Die) -> list[int]:
    return list(accumulate(die.weights))


def play_keyed(game: Game, key: int) -> Game:
    """The very game that is played from this key when it is run and not stepped through."""
    dice = KeyedDice(state_of(game).field.match, key)
    return played_out(game, lambda now: dice.answer(now.question))


def play_out(game: Game, random: Random, manager: Chooser = default_manager) -> Game:
    def answer(now: Game) -> Answer:
        return draw(now.question, random) if isinstance(now.question, Throw) else manager(now)

    return played_out(game, answer)
