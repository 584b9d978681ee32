"""The fields of a card that has been drawn, as in `pack.speed`."""

from __future__ import annotations

from dicerules.diagnostics import RulesError, Span, problem, suggest
from dicerules.language.decks import Deck, DeckField
from dicerules.language.scope import NUMBER, SWITCH, WORD, Scope, Type
from dicerules.language.tree import CardField, Thrown
from dicerules.text import whole_number


def read_field(at: Span, card: Thrown, name: str, scope: Scope) -> tuple[CardField, Type]:
    if not (deck := scope.cards.get(card.name, scope.decks.get(card.name))):
        raise RulesError()
    if not deck.fields:
        message = f'the cards of "{deck.name}" say only one thing, so they have no fields'
        mend = f'Use the deck like a die, as in a table with "dice: {deck.name}".'
        raise problem(at, "wrong-type", message, mend)
    if name not in deck.fields:
        message = f'the cards of "{deck.name}" have no field "{at.text.rpartition(".")[2]}"'
        raise problem(at, "unknown-name", message, suggest(name, deck.fields))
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
    return f"{next(odd)} there, which is not a whole number."
