"""The fields of a card that has been drawn, as in `pack.speed`."""

from __future__ import annotations

import re

from dicerules.diagnostics import RulesError, Span, closest, problem, suggest
from dicerules.language.decks import Deck, DeckField
from dicerules.language.scope import NUMBER, SWITCH, WORD, Scope, Type
from dicerules.language.tree import CardField, Thrown
from dicerules.text import switch, whole_number


def read_field(at: Span, card: Thrown, name: str, scope: Scope) -> tuple[CardField, Type]:
    if not (deck := scope.cards.get(card.name, scope.decks.get(card.name))):
        raise RulesError()
    if not deck.fields:
        message = f'the cards of "{deck.name}" say only one thing, so they have no fields'
        mend = f'Use the deck like a die, as in a table with "dice: {deck.name}".'
        raise problem(at, "wrong-type", message, mend)
    if name not in deck.fields:
        message = f'the cards of "{deck.name}" have no field "{at.text.rpartition(".")[2]}"'
        mend = suggest(name, deck.fields)
        if (meant := closest(name, deck.fields)) and not re.fullmatch(r"\w+", meant):
            title = deck.fields[meant].title
            mend = f'A rule cannot name "{title}". Rename it, with only letters, digits and spaces.'
        raise problem(at, "unknown-name", message, mend)
    return CardField(at, "field", (card,), deck, name), type_of(deck.fields[name])


def type_of(field: DeckField) -> Type:
    values = list(dict.fromkeys(field.values.values()))
    if isinstance(values[0], str):
        return WORD.of(tuple(map(str, values)), closed=True)
    return SWITCH if isinstance(values[0], bool) else NUMBER


def why_no_number(deck: Deck, name: str) -> str:
    """One slip in a column of numbers makes words of them all."""
    written = deck.fields[name].written.items()
    odd = (f'Card {n} has "{text}"' for n, text in written if text and whole_number(text) is None)
    return f"{card} there, which is not a whole number." if (card := next(odd, "")) else ""


def why_no_switch(read: CardField) -> str:
    """So does one slip in a column of yes and no."""
    written = read.deck.fields[read.name].written.items()
    card, text = next((card, text) for card, text in written if text and switch(text) is None)
    return (
        f'Card {card} has "{text}" there. Write yes or no on each card, '
        f'or test for a word, as in "{read.at.text} is WORD".'
    )
