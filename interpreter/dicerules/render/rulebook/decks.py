"""A deck on paper: how it is used, and its cards to cut out."""

from __future__ import annotations

from collections.abc import Iterator

from dicerules.diagnostics import plural
from dicerules.language.decks import Deck
from dicerules.language.dice import Face
from dicerules.render.game.sums import deck_words
from dicerules.render.rulebook.blocks import PrintedBlock, PrintedTable, Section
from dicerules.render.rulebook.words import capital
from dicerules.text import spoken


def need_for(deck: Deck) -> str:
    """A line of what to lay on the table."""
    whose = "Each side has its own" if deck.per_team else "The sides share it"
    return (
        f"The {deck_words(deck)}, of {plural(deck.size, 'card')} (see the last pages). {whose}. "
        "Shuffle it before the game. Set each card aside when it has been drawn, and shuffle them "
        "all when none is left."
    )


def cards_to_cut_out(deck: Deck) -> Section:
    sides = ("away", "home") if deck.per_team else ("",)
    cards = [card for side in sides for card in _cards(deck, side)]
    return Section(f"The {deck_words(deck)}", cards, "cards deck", [_listing(deck)])


def _cards(deck: Deck, side: str) -> Iterator[PrintedBlock]:
    """The foot of each says where it belongs."""
    for face, copies in zip(deck.faces, deck.weights, strict=True):
        number = f"card {face}" if deck.names else ""
        foot = " · ".join(filter(None, (capital(spoken(deck.name)), side, number)))
        yield from [PrintedBlock(_title(deck, face), "", (), _fields(deck, face), [foot])] * copies


def _title(deck: Deck, face: Face) -> str:
    label = capital(deck.label(face))
    return f"Card {label}" if deck.fields and not deck.names else label


def _fields(deck: Deck, face: Face) -> list[PrintedTable]:
    said = deck.says(face)[bool(deck.names) :]
    rows = [[capital(title), capital(spoken(text))] for title, text in said]
    return [PrintedTable(["Field", "Says"], rows)] if rows else []


def _listing(deck: Deck) -> PrintedBlock:
    titles = (capital(spoken(field.title)) for field in deck.fields.values())
    rows = [
        [
            capital(spoken(str(face))),
            *(capital(spoken(field.written[face])) for field in deck.fields.values()),
            str(copies),
        ]
        for face, copies in zip(deck.faces, deck.weights, strict=True)
    ]
    return PrintedBlock(sheets=[PrintedTable(["Card", *titles, "How many"], rows)])
