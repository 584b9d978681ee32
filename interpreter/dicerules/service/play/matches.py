"""A game's rules and teams, apart from what no rule can read, so that tabs can share a solution."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import sha256

from dicerules import limits
from dicerules.diagnostics import Source, UsageError
from dicerules.language.dice import Face
from dicerules.play import saves
from dicerules.play.envelopes import unsealed
from dicerules.play.game import Game
from dicerules.rules.managers import DEFAULTS
from dicerules.service.messages import TEXT, list_of, shape

ANSWERS = list_of(
    {"type": ["array", "string", "null"], "items": {"type": ["integer", "string"]}},
    limits.ROLLS_IN_A_GAME,
)
RECORD = shape(
    {
        "undone": ANSWERS,
        "finished_from": {"type": ["integer", "null"], "minimum": 0},
        "retaken": {"type": "integer", "minimum": 0},
    },
    save=TEXT,
    answers=ANSWERS,
)
_ANYONES = {"names": [None, None], "computer": [], "managers": DEFAULTS, "retaken": 0}
_NO_DICE = {"seed": None, "spare_seed": None}


def match_key(save: str) -> str:
    """The same for every tab that plays this match."""
    return sha256(_anonymous(save).encode()).hexdigest()[:16]


def in_match(save: str, answers: Iterable[Sequence[Face] | str | None]) -> Game:
    """The game after these answers, by the one `Rules` that all of the match's tabs get."""
    game = _first_moment(_anonymous(save))
    for answer in unsealed(answers):
        game = _after(game, tuple(answer) if isinstance(answer, list) else answer)
    return game


@lru_cache(maxsize=4)
def _anonymous(save: str) -> str:
    try:
        return json.dumps(json.loads(save) | _ANYONES | _NO_DICE, sort_keys=True)
    except (ValueError, TypeError, RecursionError):
        raise UsageError("This is not a saved game.") from None


@lru_cache(maxsize=2)
def _first_moment(save: str) -> Game:
    return saves.loads(Source("saved game", save)).game


_after = lru_cache(maxsize=4_096)(Game.step)
