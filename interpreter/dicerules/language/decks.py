"""Decks: dice whose faces do not come back until they are shuffled."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from dicerules.diagnostics import Span
from dicerules.language.dice import Die, Face, Pool, dice_in
from dicerules.text import spoken


class DeckField(NamedTuple):
    """One of the things that a deck's cards say. Each mapping goes by the card's number."""

    title: str
    values: Mapping[Face, Face]  # yes and no are True and False
    written: Mapping[Face, str]  # empty where the card leaves it blank


@dataclass(frozen=True, eq=False, repr=False)
class Deck(Die):
    """A face is a kind of card, and its weight is how many the deck has.

    Where cards have several `fields`, the face is the card's number.
    """

    at: Span
    per_team: bool  # each side has one of its own
    fields: Mapping[str, DeckField]

    @cached_property
    def size(self) -> int:
        return sum(self.weights)

    @cached_property
    def kinds(self) -> Mapping[Face, int]:
        """The place of each face."""
        return {face: kind for kind, face in enumerate(self.faces)}

    @cached_property
    def names(self) -> Mapping[Face, str]:
        """Cards go by their first field, if that gives each a name of its own."""
        for first in islice(self.fields.values(), 1):
            words = {value for value in first.values.values() if isinstance(value, str)}
            if len(words) == len(self.faces) and all(first.written.values()):
                return first.written
        return {}

    @property
    def extremes(self) -> set[Face]:
        """The cards that have the lowest and the highest of each field."""
        columns = (field.values for field in self.fields.values())
        return {end(column, key=column.__getitem__) for column in columns for end in (min, max)}

    def label(self, face: Face) -> str:
        """What a card is known by: its face, its name or its number."""
        return spoken(self.names.get(face, str(face)))

    def says(self, face: Face) -> list[tuple[str, str]]:
        """The title and the text of each field that a card fills in."""
        fields = self.fields.values()
        return [(spoken(one.title), one.written[face]) for one in fields if one.written[face]]

    def card_words(self, face: Face) -> str:
        """`card 12`, or `"home run"`"""
        return f"card {face}" if self.fields and not self.names else f'"{self.label(face)}"'


def draws_twice(pools: Iterable[Pool]) -> bool:
    """From one deck. The throw's chances are then not those that dice would give."""
    decks = [die for pool in pools for die in dice_in(pool) if isinstance(die, Deck)]
    return len(decks) > len(set(decks))
