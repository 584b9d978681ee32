"""Dice and cards as the page draws them."""

from __future__ import annotations

from dicerules.engine.events import Rolled
from dicerules.engine.questions import Throw
from dicerules.language.decks import Deck
from dicerules.language.dice import Die, Face, ReadAs, dice_in
from dicerules.render.game.sums import marked
from dicerules.rules.ruleset import Rules
from dicerules.service.messages import Json
from dicerules.text import spoken

_FACES_ON_A_PAD = 20  # a larger die's face is quicker to type than to find


def thrown(rules: Rules, throw: Rolled) -> list[Json]:
    """The last of the dice that are read as digits has the number that they make."""
    faces, dice = iter(throw.faces), []
    parts = rules.tables[throw.table].parts
    for part, pool, reading in zip(parts, throw.pools, throw.readings, strict=True):
        dice += [_die(d) | {"face": _shown(d, next(faces), part.read)} for d in dice_in(pool)]
        if part.read is ReadAs.DIGITS and dice_in(pool):
            dice[-1]["makes"] = reading
    return dice


def to_throw(throw: Throw) -> list[Json]:
    """Each has the faces that a person may tap: of a deck, the cards that are left."""
    dice = []
    for part, pool in zip(throw.table.parts, throw.pools, strict=True):
        for die in dice_in(pool):
            counts = throw.decks[die].counts if die in throw.decks else die.weights
            faces = [_shown(die, f, part.read) for f, n in zip(die.faces, counts, strict=True) if n]
            faces = sorted(faces) if part.read is ReadAs.DIGITS else faces
            dice.append(_die(die) | {"faces": faces if len(die.faces) <= _FACES_ON_A_PAD else []})
    return dice


def _shown(die: Die, face: Face, read: ReadAs) -> Face:
    return die.label(face) if isinstance(die, Deck) and die.names else marked(die, face, read)


def _die(die: Die) -> Json:
    if isinstance(die, Deck):
        return {"name": spoken(die.name), "sides": None, "is_card": True}
    numbered = die.faces == tuple(range(1, len(die.faces) + 1))
    return {"name": spoken(die.name), "sides": len(die.faces) if numbered else None}
