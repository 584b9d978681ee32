"""Places what a file declares: counters in slots, ratings in columns, words as numbers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import count

from dicerules import limits
from dicerules.baseball.piles import Pile
from dicerules.baseball.state import (
    DESIGNATED_HITTER,
    NO_WORD,
    ON_THE_MOUND,
    GameState,
)
from dicerules.baseball.teams import MISSING, NAME, Teams
from dicerules.compiler.records import Shape, memory_of, sized, span
from dicerules.language import tree
from dicerules.language.decks import Deck
from dicerules.language.facts import OF_PLAYERS
from dicerules.language.tree import Per, Role
from dicerules.program.ops import Slot
from dicerules.program.places import FIXED, PLAYERS_COUNTERS
from dicerules.rules.ruleset import Rules
from dicerules.rules.tables import By
from dicerules.text import fold

BRIEF = (Per.TURN, Per.PLATE_APPEARANCE)


class Words:
    """Rosters bring words of their own, so more are numbered after the program is made."""

    def __init__(self) -> None:
        self._numbers = {"": NO_WORD, "dh": DESIGNATED_HITTER, "p": ON_THE_MOUND}
        self._next = count(len(self._numbers))

    def number(self, word: str) -> int:
        known = self._numbers.get(word)
        return self._numbers.setdefault(word, next(self._next)) if known is None else known

    def spelling(self, number: int) -> str:
        return next(word for word, its in list(self._numbers.items()) if its == number)


class Layout:
    """Among a state's counters, those that last a batter or less come first."""

    def __init__(self, rules: Rules) -> None:
        nodes = list(rules.nodes())
        self.words = Words()
        self._next, self._in_record = count(FIXED), count(PLAYERS_COUNTERS)
        self.counters: dict[tuple[str, Role | None], Slot] = {}  # by name, and a team's by its side
        parts = {p.name: p.dice.at for t in rules.tables.values() for p in t.parts if p.name}
        parts |= {fold(deck.name): deck.at for deck in rules.decks if deck.fields}
        self.parts = {
            name: Slot(name, next(self._next), per=Per.TURN, start=MISSING, at=place)
            for name, place in parts.items()
        }
        self._add(rules, BRIEF)
        self.lasting = next(self._next)  # where that stretch begins
        self._next = count(self.lasting)
        self._add(rules, (per for per in Per if per not in BRIEF))
        self.tallies: dict[str, Slot] = {}  # only those that are read
        for node in nodes:
            if isinstance(node, tree.PlayerFact) and OF_PLAYERS[node.name].tally:
                self.tallies[node.name] = self.tallies.get(node.name) or Slot(
                    node.name, next(self._in_record), 0, limits.NUMBER, Per.PLAYER, 0, node.at
                )
        counters = next(self._next) - FIXED
        self.piles: dict[Deck, tuple[int, int]] = {}  # from which the offense and the defense draw
        piles, kinds = 0, max((len(deck.faces) for deck in rules.decks), default=0)
        for deck in rules.decks:
            self.piles[deck] = piles, piles + deck.per_team
            piles += 1 + deck.per_team
        self.records: int = FIXED + counters + piles * sized(kinds_of_card=kinds).of(Pile).size
        self.record: int = next(self._in_record)

        read = dict.fromkeys(node.name for node in nodes if isinstance(node, tree.AttributeValue))
        self.columns = {name: column for column, name in enumerate(read, NAME + 1)}
        self.dice = {
            die: number for number, die in enumerate(dict.fromkeys(rules.dice.values()), 1)
        }
        self.sizes = {
            "counters": counters,
            "piles": piles,
            "kinds_of_card": kinds,
            "player_counters": self.record - PLAYERS_COUNTERS,
            "ratings": NAME + 1 + len(self.columns),
        }
        self._shape = cache(self._shape_of)

    @cached_property
    def slots(self) -> list[Slot]:
        return [*self.parts.values(), *self.counters.values(), *self.tallies.values()]

    def place(self, slot: Slot, player: int = 0) -> int:
        """Where a slot is in the state."""
        return slot.index + (self.record_of(player) if slot.per is Per.PLAYER else 0)

    def pile_of(self, deck: Deck, by: By) -> int:
        return self.piles[deck][by == "defense"]

    def record_of(self, player: int) -> int:
        return self.records + player * self.record

    def rating_at(self, column: int) -> tuple[int, int]:
        """Where nobody's is in `Teams`, and how much further on each player's is than the last."""
        card = sized(**self.sizes, players=1).places(Teams).cards[0]
        return card.ratings[column], span(card).stop

    def view(self, cells: Sequence[int]) -> GameState:
        """A state's fields, by name."""
        return GameState(cells, 0, self._shape(len(cells)))

    def blank(self, players: int) -> list[int]:
        """A state with this many players' records, in which every counter is at its start."""
        game = self.view([0] * self.record_of(players + 1))
        for base in range(4):
            game.turn.spot[base] = base
        cells: list[int] = memory_of(game)
        for slot in self.slots:
            for player in range(players + 1) if slot.per is Per.PLAYER else (0,):
                cells[self.place(slot, player)] = slot.start
        return cells

    def _shape_of(self, size: int) -> Shape:
        players = max(size - self.records, 0) // self.record
        return sized(**self.sizes, players=players).of(GameState)

    def _add(self, rules: Rules, spans: Iterable[Per]) -> None:
        wanted = set(spans)
        for name, (place, per, start, *_) in rules.counters.items():
            owners = (Role.OFFENSE, Role.DEFENSE) if per is Per.TEAM else (None,)
            for owner in owners if per in wanted else ():
                index = next(self._in_record if per is Per.PLAYER else self._next)
                self.counters[name, owner] = Slot(
                    name, index, -limits.NUMBER, limits.NUMBER, per, start, place
                )
