"""Answers that nobody types: dice from a seed or a key, and choices by a manager."""

from __future__ import annotations

import secrets
from bisect import bisect_right
from collections.abc import Callable, Mapping
from copy import copy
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
from dicerules.play.game import Game, played_out, state_of, steps_in

Shares: TypeAlias = Mapping[str, float]  # options, and how often to take each
Chooser: TypeAlias = Callable[[Game], str | Shares | None]
"""Picks an option for the decision that is waiting, or a mix of them to draw from. None takes the
rule file's default."""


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


def in_private(game: Game, random: Random, retaken: int = 0) -> Random:
    """For what is drawn in secret. It takes nothing from the dice, and tells nothing of them."""
    return Random(stream_of(int(copy(random).random() * 2**53), steps_in(game), retaken))


def settled(pick: str | Shares | None, luck: Callable[[], float]) -> str | None:
    """One option of a mix. `luck` gives a number from 0 to 1."""
    if not isinstance(pick, Mapping):
        return pick
    marks = list(accumulate(pick.values()))
    return list(pick)[bisect_right(marks, luck() * marks[-1], hi=len(marks) - 1)]


def decided(manager: Chooser, game: Game, random: Random, retaken: int = 0) -> str | None:
    return settled(manager(game), lambda: in_private(game, random, retaken).random())


@lru_cache(maxsize=1024)
def _marks(die: Die) -> list[int]:
    return list(accumulate(die.weights))


def play_keyed(game: Game, key: int) -> Game:
    """The very game that is played from this key when it is run and not stepped through."""
    dice = KeyedDice(state_of(game).field.match, key)
    return played_out(game, lambda now: dice.answer(now.question))


def play_out(game: Game, random: Random, manager: Chooser = default_manager) -> Game:
    def answer(now: Game) -> Answer:
        if isinstance(now.question, Throw):
            return draw(now.question, random)
        return decided(manager, now, random)

    return played_out(game, answer)
