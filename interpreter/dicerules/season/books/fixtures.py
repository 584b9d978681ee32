"""The sides of the games to come in a book, and the managers' play of them.

A game's sides follow from the games before it, and are kept with it. So undoing one game, or
playing it again, changes no other game.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from dicerules.season.books.contents import Contents
from dicerules.season.model import Fixture, League
from dicerules.season.records import GameRecord

if TYPE_CHECKING:  # it takes a while to import, and a book that is only read does without it
    from dicerules.season.managers import Managers, Readiness


class Fixtures:
    """The games of a league, as the contents of a book leave them. For one thread at a time."""

    def __init__(self, league: League) -> None:
        self.league = league

    def fresh(self, contents: Contents, number: int) -> GameRecord:
        """The game before its first throw."""
        record = self._managers.sides(contents.games, contents.fixture(number))
        return record._replace(rules=max(contents.rules))

    def readiness(self, contents: Contents, number: int, team: int) -> list[Readiness]:
        return self._managers.readiness(contents.games, contents.fixture(number), team)

    def days(
        self, contents: Contents, due: Sequence[Fixture], *, goes_on: bool = False
    ) -> Iterator[list[GameRecord]]:
        """The managers play these games, which are handed over some whole days at a time.

        `goes_on` says that the book is as the last call left it, so it need not be read again.
        """
        if not goes_on:
            self._managers.restart(contents.cover.seed)
        for records in self._managers.play(contents.games, due):
            yield [record._replace(rules=max(contents.rules)) for record in records]

    @cached_property
    def _managers(self) -> Managers:
        from dicerules.season.managers import Managers

        return Managers(self.league)
