"""Tells which card a person has drawn from a real deck whose cards have fields."""

from __future__ import annotations

import re

from dicerules.diagnostics import UsageError, listing
from dicerules.engine.decks import CardsLeft
from dicerules.language.decks import Deck
from dicerules.language.dice import Face
from dicerules.play.game import no_such_face
from dicerules.text import squeeze, whole_number


def card_meant(left: CardsLeft, text: str) -> Face:
    """One number is the card's own. Anything else is what the card says, from its first field
    on, as far as it takes to tell it from the rest."""
    deck = left.deck
    if (number := whole_number(text)) is not None:
        return number
    typed = _words(text)
    fitting = [face for face in deck.faces if typed and _said(deck, face)[: len(typed)] == typed]
    if not fitting:
        first = " ".join(said for _, said in deck.says(deck.faces[0]))
        mend = f'Type its number, or what it says, as in "{first}".'
        raise UsageError(f"{no_such_face(deck, text).cause}.", mend)
    counts = left.counts
    whole = [face for face in fitting if _said(deck, face) == typed] or fitting
    if len({tuple(_said(deck, face)) for face in whole}) > 1:
        mend = "Type more of what it says, or its number."
        raise UsageError(f'"{text}" could be card {listing(whole, "or")}.', mend)
    return next((face for face in whole if counts[deck.kinds[face]]), whole[0])


def _said(deck: Deck, face: Face) -> list[str]:
    return [word for _, text in deck.says(face) for word in _words(text)]


def _words(text: str) -> list[str]:
    words = filter(None, re.split(r"[\s,_/]+|(?<=\w)-", text))
    return [squeeze(word) if (n := whole_number(word)) is None else str(n) for word in words]
