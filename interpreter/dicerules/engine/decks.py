"""What is left of a deck, for those who answer a throw or list the ways in which it can fall."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from dicerules.baseball.piles import Pile
from dicerules.compiler.records import cells_of, memory_of, sized
from dicerules.language.decks import Deck
from dicerules.language.dice import Die, Face, Faces


class CardsLeft(NamedTuple):
    """A `Pile` that never changes."""

    deck: Deck
    cells: tuple[int, ...]

    @classmethod
    def of(cls, deck: Deck, pile: Pile) -> CardsLeft:
        return cls(deck, tuple(cells_of(pile)))

    @property
    def pile(self) -> Pile:
        """A copy."""
        return sized(kinds_of_card=len(self.cells) - 1).view(Pile, list(self.cells))

    @property
    def counts(self) -> list[int]:
        """How many are left of each of the deck's faces."""
        drawn = cells_of(self.pile.drawn)
        return [copies - gone for copies, gone in zip(self.deck.weights, drawn, strict=False)]

    @property
    def total(self) -> int:
        return self.deck.size - self.pile.gone

    def without(self, face: Face) -> CardsLeft:
        pile = self.pile
        pile.take(self.deck.kinds[face], self.deck.size)
        return CardsLeft(self.deck, tuple(memory_of(pile)))


def one_by_one(
    dice: Sequence[Die],
    decks: Mapping[Die, CardsLeft],
    face_of: Callable[[Die, CardsLeft | None], Face],
) -> Faces:
    """A card that is drawn for a throw is gone for the rest of that throw too."""
    left, faces = dict(decks), []
    for place, die in enumerate(dice, 1):
        faces.append(face_of(die, left.get(die)))
        if die in left and die in dice[place:]:
            left[die] = left[die].without(faces[-1])
    return tuple(faces)
