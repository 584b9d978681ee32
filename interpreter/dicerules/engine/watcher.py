"""The host of a game that is stepped through. It has its dice from outside, and keeps a log."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import islice
from typing import Any, TypeAlias

from dicerules import limits
from dicerules.baseball.failures import fail
from dicerules.engine import events
from dicerules.engine.codegen.effects import ProgramWriter
from dicerules.engine.match import Match
from dicerules.engine.notes import CounterSet, Landed, Note
from dicerules.language.decks import Deck
from dicerules.language.dice import ARITHMETIC, Combined, Die, Faces, Pool, ReadAs, dice_in, reading
from dicerules.program.places import PLACE
from dicerules.rules.tables import By

BoardReader: TypeAlias = Callable[[int, "Watcher"], int]  # one of the program's `board_reads`

_ASKED, _ROW = PLACE.choice.asked, PLACE.scratch.row


class Watcher:
    """For one step, which changes `cells` in place. It is a `baseball.host.Host`."""

    __slots__ = ("_code", "_faces", "_reader", "cells", "log", "match", "outside", "stack")

    def __init__(
        self,
        code: ProgramWriter,
        match: Match,
        cells: list[int],
        stack: Iterable[int],
        reader: BoardReader,
    ) -> None:
        self._code, self._reader = code, reader
        self.match, self.cells, self.stack = match, cells, list(stack)
        self.log: list[Note] = []
        self.outside = False  # whether the step has had to do with more than its plate appearance
        self._faces: Iterator[tuple[Any, Any]] = iter(())

    # The dice.

    def show(self, pools: Sequence[Pool], faces: Faces) -> None:
        """These are the faces that the dice will be found to have."""
        self._faces = zip((die for pool in pools for die in dice_in(pool)), faces, strict=True)

    def draw(self, _: int) -> int:
        die, face = next(self._faces)
        place: int = die.faces.index(face)
        return place

    spin = draw

    def deal(self, _: object, deck: int) -> int:
        """The card is taken when the throw is put down, since a throw may only be tried."""
        return self.draw(deck)

    def take_cards(self, landed: Landed) -> None:
        layout, by = self.match.layout, landed.chart.table.by
        dice = (die for pool in landed.pools for die in dice_in(pool))
        for deck, face in zip(dice, landed.faces, strict=True):
            if isinstance(deck, Deck):
                self.outside = True
                pile = layout.view(self.cells).piles[layout.pile_of(deck, by)]
                if pile.take(deck.kinds[face], deck.size):
                    self.log.append(events.Shuffled(deck.name, by if deck.per_team else None, True))

    def throw(self, _: object, formula: int) -> Any:
        pool = self.pool(formula)
        faces = [face for _, face in islice(self._faces, len(dice_in(pool)))]
        return reading(pool, ReadAs.TOTAL, faces)

    def die(self, number: int) -> Die:
        return self._code.dice[number]

    def pool(self, formula: int) -> Pool:
        return self.match.cards.pools[formula]

    def pooled(self, operator: str, failure: int, *pools: Pool) -> Pool:
        def combine(left: Pool, right: Pool) -> Pool:
            if not (isinstance(left, int) and isinstance(right, int)):
                return Combined(operator, left, right)
            if not right and operator in ("/", "mod"):
                return fail(self.match.layout.view(self.cells), failure, 0)
            return ARITHMETIC[operator](left, right)

        return reduce(combine, pools)

    # What is put off.

    def push(self, label: int) -> bool:
        if len(self.stack) == limits.UNFINISHED_EFFECTS:
            return False
        self.stack.append(label)
        return True

    def pop(self) -> int:
        return self.stack.pop() if self.stack else 0

    # What generated code asks and tells, by the numbers that its writer gave.

    def read_board(self, number: int) -> int:
        self.outside = True
        return self._reader(number, self)

    def note(self, number: int) -> None:
        self.log.append(self._noted(number))

    def counted(self, number: int, value: int, player: int) -> int:
        self.log.append(CounterSet(self._noted(number).counter, value, player))
        return value

    def took(self, number: int) -> None:
        take = self._noted(number)
        self.log.append(events.Chose(take.choice, take.option, not self.cells[_ASKED]))

    def shuffled(self, number: int) -> None:
        shuffle = self._noted(number)
        deck, by = shuffle.deck, None
        if deck.per_team and len(shuffle.piles) == 1:
            by = _by(shuffle.piles[0] == self.match.layout.pile_of(deck, "defense"))
        self.log.append(events.Shuffled(deck.name, by, False))

    def looked_up(self, number: int) -> None:
        if path := self.cells[_ROW]:
            self.log.append(Landed(self._noted(number).chart, (), (), path))

    def _noted(self, number: int) -> Any:
        return self._code.notes[number]

    # Changes of players.

    def substituted(self, defends: bool, leaving: int, entering: int) -> None:
        gone, new = self.match.players[leaving - 1], self.match.players[entering - 1]
        self.log.append(events.Replaced(_by(defends), gone, new, False, gone))

    def relieved(self, leaving: int, entering: int, bats_for: int) -> None:
        gone, new = self.match.players[leaving - 1], self.match.players[entering - 1]
        self.log.append(events.Replaced("defense", gone, new, True, self.match.player(bats_for)))

    def stationed(self, defends: bool, player: int, position: int) -> None:
        post = self.match.layout.words.spelling(position)
        self.log.append(events.Stationed(_by(defends), self.match.players[player - 1], post))

    def placed(self, player: int, base: int) -> None:
        self.log.append(events.Placed(self.match.players[player - 1], base))


def _by(defends: bool) -> By:
    return "defense" if defends else "offense"
