"""What a game waits for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from dicerules.engine.decks import CardsLeft
from dicerules.language.dice import Die, Faces, Pool, dice_in
from dicerules.rules.ruleset import Choice
from dicerules.rules.tables import By, Table
from dicerules.rules.teams import Player

Answer: TypeAlias = Faces | str | None  # faces, an option, or None for the file's default


@dataclass(frozen=True, slots=True)
class Throw:
    """The game waits for these dice. `decks` says what is left in those that are decks."""

    table: Table
    pools: tuple[Pool, ...]  # one for each part of the table
    decks: Mapping[Die, CardsLeft] = field(default_factory=dict, hash=False, repr=False)

    @property
    def dice(self) -> tuple[Die, ...]:
        return sum(map(dice_in, self.pools), ())

    @property
    def by(self) -> By:
        return self.table.by

    @property
    def label(self) -> str:
        return self.table.label


class Offer(NamedTuple):
    """An option of the rule file, for one player if it ranges over a squad."""

    option: str
    label: str
    player: Player | None = None


@dataclass(frozen=True, slots=True)
class Decision:
    """The game waits for one of these options. One that ranges over a squad has a name for each
    player, such as `relieve_ada_quill`. Its own name leaves the pick to the file."""

    choice: Choice
    options: tuple[str, ...]
    offers: Mapping[str, Offer] = field(default_factory=dict, compare=False, repr=False)

    @property
    def by(self) -> By:
        return self.choice.by

    @property
    def label(self) -> str:
        return self.choice.ask

    @property
    def answers(self) -> tuple[str, ...]:
        """All that may be answered: the options, and the file's own names for them."""
        return tuple(dict.fromkeys((*self.options, *(one.option for one in self.offers.values()))))
