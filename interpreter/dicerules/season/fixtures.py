"""Which games of a book can be played now, and with which sides.

A game's sides follow from the games before it, and are kept with it. So undoing one game, or
playing it again, changes no other game. Playoff games must always fit the standings.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby

from dicerules.diagnostics import UsageError
from dicerules.season.contents import Contents
from dicerules.season.lineups import LineupPlan
from dicerules.season.model import Fixture, League
from dicerules.season.records import GameRecord, Workloads
from dicerules.season.seasons import Season


class Fixtures:
    """The games of a league, as the contents of a book leave them."""

    def __init__(self, league: League) -> None:
        self.league = league

    def settled(self, contents: Contents) -> tuple[Fixture, ...]:
        """The schedule, and the playoff games that no game under way can change."""
        open_games = contents.under_way
        results = {
            number: record.result
            for number, record in contents.games.items()
            if record.result and number not in open_games
        }
        return Season(self.league, contents.cover.seed, results, ({}, {})).games

    def waiting(self, contents: Contents) -> list[Fixture]:
        finished = {number for number, record in contents.games.items() if record.result}
        return [game for game in self.settled(contents) if game.number not in finished]

    def due(self, contents: Contents, day: int | None, before: int | None) -> list[Fixture]:
        """For the managers, who leave alone what a person has begun."""
        theirs = contents.under_way
        return [
            game
            for game in self.waiting(contents)
            if game.number not in theirs
            and (day is None or game.day <= day)
            and (before is None or game.number < before)
        ]

    def misfits(self, contents: Contents) -> list[int]:
        """The games of the book that its standings do not lead to."""
        settled = set(self.settled(contents))
        return sorted(n for n, record in contents.games.items() if record.fixture not in settled)

    def fresh(self, contents: Contents, number: int) -> GameRecord:
        """The game before its first throw."""
        games = self.settled(contents)
        if not 1 <= number <= len(games):
            if number == len(games) + 1 and (begun := contents.under_way):
                raise UsageError(f"The playoffs wait for game {min(begun)}, which is under way.")
            raise UsageError(f"There is no game {number}. So far there are {len(games):,}.")
        record = next(self._with_sides([games[number - 1]], contents.games))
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
