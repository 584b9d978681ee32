"""Dice that are added, subtracted or otherwise worked on, written out as sums."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dicerules.engine.events import Rolled
from dicerules.language.decks import Deck
from dicerules.language.dice import Combined, Die, Face, Pool, ReadAs, Reading, dice_in
from dicerules.rules.tables import Table
from dicerules.text import spoken


class SignedDice(NamedTuple):
    negative: bool
    pool: Pool


def marked(die: Die, face: Face, read: ReadAs) -> Face:
    """What is written on the face: a ten-sided die that gives a digit has 0 for its ten."""
    return (
        0 if read is ReadAs.DIGITS and face == 10 == max(die.faces) and 0 not in die.faces else face
    )


def deck_words(deck: Deck) -> str:
    """`pack`, `action deck`"""
    name = spoken(deck.name)
    return name if name.lower().endswith(("deck", "pack", "pile")) else f"{name} deck"


def face_text(die: Die, face: Face) -> str:
    """`home run`, or for a card that has fields and no name, `card 12: speed 4, out F8`."""
    if isinstance(die, Deck) and die.names:
        return die.label(face)
    if isinstance(die, Deck) and die.fields:
        return f"card {face}: {', '.join(' '.join(field) for field in die.says(face))}"
    return spoken(str(face))


def throw_text(throw: Rolled, table: Table) -> str:
    """`3-4` for dice that are just read, and `40 - 7 = 33` where there is a sum to do.
    Beside other parts, digits are run together: `038, 43`."""
    faces, parts, sums = iter(throw.faces), [], False
    for part, pool, reading in zip(table.parts, throw.pools, throw.readings, strict=True):
        shown = [marked(die, next(faces), part.read) for die in dice_in(pool)]
        terms = [*terms_of(pool)]
        if shown and _needs_working(terms, shown, reading):
            parts.append(f"{sum_text(terms, iter(shown))} = {reading}")
            sums = True
        elif shown and part.read is ReadAs.DIGITS and len(table.parts) > 1:
            parts.append("".join(map(str, shown)))
            sums = True
        elif shown:
            parts.append("-".join(map(face_text, dice_in(pool), shown)))
    if any(isinstance(die, Deck) and die.fields for die in throw.dice):
        return "; ".join(parts)
    return (", " if sums else "-").join(parts)


def _needs_working(terms: Sequence[SignedDice], faces: Sequence[Face], reading: Reading) -> bool:
    if any(negative or not isinstance(pool, Die) for negative, pool in terms):
        return True
    numbers = [face for face in faces if isinstance(face, int)]
    added = len(faces) > 1 and reading == sum(numbers)
    return added and (len(set(terms)) > 1 or min(numbers) < 0)


def terms_of(pool: Pool, negative: bool = False) -> Iterator[SignedDice]:
    """What is added and subtracted, with the brackets and the zeros taken out."""
    if isinstance(pool, Combined) and pool.operator in ("+", "-"):
        yield from terms_of(pool.left, negative)
        yield from terms_of(pool.right, negative ^ (pool.operator == "-"))
    elif not isinstance(pool, int):
        yield SignedDice(negative, pool)
    elif pool:
        yield SignedDice(negative ^ (pool < 0), abs(pool))


def sum_text(terms: Sequence[SignedDice], faces: Iterator[Face] | None = None) -> str:
    """`d100 - d8`, or with the faces that the dice showed, `40 - 7`."""
    text = "".join(f" {'-' if minus else '+'} {_term_text(pool, faces)}" for minus, pool in terms)
    return (("-" if terms[0].negative else "") + text[3:]) if terms else "0"


def _term_text(pool: Pool, faces: Iterator[Face] | None) -> str:
    if isinstance(pool, Die):
        face = pool.name if faces is None else next(faces)
        return f"({face})" if isinstance(face, int) and face < 0 else spoken(str(face))
    if isinstance(pool, int):
        return str(pool)
    sides = [[*terms_of(side)] for side in (pool.left, pool.right)]
    left, right = (sum_text(side, faces) for side in sides)
    if pool.operator in ("min", "max"):
        return f"{pool.operator}({left}, {right})"
    left, right = (f"({text})" if " " in text else text for text in (left, right))
    return f"{left} {pool.operator} {right}"
