"""The sides of the games to come in a book, and the managers' play of them.

A game's sides follow from the games before it, and are kept with it. So undoing one game, or
playing it again, changes no other game.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby

from dicerules.season.contents import Contents
from dicerules.season.lineups import LineupPlan
from dicerules.season.model import Fixture, League
from dicerules.season.records import GameRecord, Workloads


class Fixtures:
    """The games of a league, as the contents of a book leave them."""

    def __init__(self, league: League) -> None:
        self.league = league

    def fresh(self, contents: Contents, number: int) -> GameRecord:
        """The game before its first throw."""
        record = next(self._with_sides([contents.fixture(number)], contents.games))
        return record._replace(rules=max(contents.rules))

    def days(self, contents: Contents, due: Sequence[Fixture]) -> Iterator[list[GameRecord]]:
        """The managers play these games, which are handed over a day at a time."""
        records, rules = dict(contents.games), max(contents.rules)
        ready = self._with_sides(due, records)
        for _, games in groupby(due, key=lambda game: game.day):
            numbers = [game.number for game in games]
            for number, record in zip(numbers, ready, strict=False):
                played = record.played_out(self.league, contents.cover.seed)
                records[number] = played._replace(rules=rules)
            yield [records[number] for number in numbers]

    @cached_property
    def _plan(self) -> LineupPlan:
        return LineupPlan(self.league)

    def _with_sides(
        self, games: Sequence[Fixture], records: Mapping[int, GameRecord]
    ) -> Iterator[GameRecord]:
        """Each game's sides follow from the earlier `records` as they are when it is asked for."""
        workloads, noted, regular = Workloads(self._plan), 1, len(self.league.schedule)
        for game in games:
            for earlier in range(noted, game.number):
                if earlier in records:
                    workloads.note(records[earlier])
            noted = game.number
            playoffs = [records[n].fixture.teams for n in range(regular + 1, game.number)]
            away, home = (sum(team in teams for teams in playoffs) for team in game.teams)
            yield workloads.record(game, (away, home))
