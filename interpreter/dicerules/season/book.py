"""A season that is kept in a file, and played a little at a time.

A game's sides follow from the games before it, and are kept with it. So undoing one game, or
playing it again, changes no other game. Playoff games must always fit the standings.
"""

from __future__ import annotations

import os
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from dicerules.diagnostics import DiceRulesError, Source, Span, UsageError, problem
from dicerules.play.game import Game
from dicerules.play.scripts import answers
from dicerules.play.seeds import checked_seed, new_seed
from dicerules.rules.ruleset import Rules
from dicerules.season.lineups import LineupPlan
from dicerules.season.model import Fixture, League
from dicerules.season.reading import as_league, read_league
from dicerules.season.records import GameRecord, Workloads
from dicerules.season.seasons import Season
from dicerules.season.storage import Cover, Storage


class OpenGame(NamedTuple):
    """Only whoever opened a game last can keep its moves, so two people cannot mix theirs."""

    number: int
    ticket: str
    game: Game  # as it stood when it was opened
    seed: int | None  # of the dice that a person is offered. None is real dice


class SeasonBook:
    """Opens a book. Several programs may have one book open, and each sees the others' games."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = os.fspath(path)
        self._storage = Storage(self.path)
        cover = self._storage.cover
        self.seed = cover.seed
        try:
            league = read_league(cover.league, cover.files, sealed=True)
        except DiceRulesError:
            raise self._storage.damaged("its league does not load") from None
        self.league = replace(league, schedule=cover.schedule)
        if not self._fits(self._storage.records):
            raise self._storage.damaged("its games do not fit its schedule")

    def __repr__(self) -> str:
        return f"<SeasonBook {self.path!r}>"

    @classmethod
    def create(
        cls,
        path: str | os.PathLike[str],
        league: League | str | os.PathLike[str],
        *,
        seed: int | None = None,
    ) -> SeasonBook:
        """Starts a book in a file that does not exist yet."""
        league = as_league(league)
        cover = Cover(league.file, checked_seed(seed), league.schedule, dict(league.files))
        Storage.create(os.fspath(path), cover)
        return cls(path)

    @property
    def records(self) -> Mapping[int, GameRecord]:
        self._storage.refresh()
        return self._storage.records

    def season(self) -> Season:
        """The standings and the statistics of the games that are finished."""
        return Season.of(self.league, self.seed, self.records.values())

    def next_game(self, team: str | None = None) -> int | None:
        """The number of the first game that is not finished: of one team, or of any."""
        place = None if team is None else self.league.place_of(team)
        waiting = self._waiting(self.records)
        return next((game.number for game in waiting if place in (None, *game.teams)), None)

    def game(self, number: int) -> Game:
        """A game that has been played, or begun, as far as it has got."""
        if number not in self.records:
            raise self._not_played(number)
        try:
            return self._storage.records[number].game(self.league)
        except DiceRulesError:
            raise self._storage.damaged(f"game {number} does not fit its rules") from None

    def play(
        self,
        *,
        day: int | None = None,
        before: int | None = None,
        progress: Callable[[int, int], None] | None = None,
    ) -> int:
        """The managers play to the end of a day, or up to a game's number, or else to the end.

        They finish a game that a person has begun. Returns how many games they played.
        """

        def is_due(game: Fixture) -> bool:
            return (day is None or game.day <= day) and (before is None or game.number < before)

        count = 0
        while due := list(filter(is_due, self._waiting(self.records))):
            total = count + len(due)
            for played in self._days(due):
                if not self._storage.write(played):
                    break  # another program has played too, so see what is left
                count += len(played)
                if progress:
                    progress(count, total)
        return count

    def begin(self, number: int, *, again: bool = False) -> OpenGame:
        """Opens a game to be played by hand, or goes on with one. `again` starts it afresh."""
        ticket = secrets.token_hex(8)

        def opened(records: Mapping[int, GameRecord]) -> GameRecord:
            if again or not (kept := records.get(number)):
                return self._fresh(number, records)._replace(seed=new_seed(), ticket=ticket)
            if kept.result:
                mend = "Undo it first, or ask to play it again."
                raise UsageError(f"Game {number} has been played. {mend}")
            return kept._replace(ticket=ticket)

        seed = self._change(opened).seed
        return OpenGame(number, ticket, self.game(number), seed)

    def keep(self, opened: OpenGame, game: Game) -> None:
        """Keeps the moves so far. A finished game counts at once.

        Only the game's answers are trusted: its figures come from the book's own rules.
        """

        def moved(records: Mapping[int, GameRecord]) -> GameRecord:
            kept = records.get(opened.number)
            if not kept or not kept.ticket or kept.ticket != opened.ticket:
                message = f"game {opened.number} has been opened, played or undone somewhere else"
                mend = "The book keeps that version. Open the game again to go on from there."
                raise problem(Span(Source(self.path)), "book-changed", message, mend)
            kept = kept._replace(answers=answers(game), seed=opened.seed)
            return kept.after(kept.game(self.league))

        self._change(moved)

    def match(self, number: int) -> Rules:
        """A game's two sides, as it was played or as it would be now."""
        record = self.records.get(number) or self._fresh(number, self._storage.records)
        return self.league.match(record.fixture, record.selections)

    def replay(self, number: int, *, seed: int | None = None) -> None:
        """The managers play a finished game again, with new dice."""
        dice = checked_seed(seed)

        def replayed(records: Mapping[int, GameRecord]) -> GameRecord:
            if number not in records:
                raise self._not_played(number)
            return self._fresh(number, records).played_out(self.league, dice)

        self._change(replayed)

    def undo(self, numbers: int | Iterable[int]) -> None:
        """Takes games out of the book, as if they had not been played."""
        wanted = {numbers} if isinstance(numbers, int) else set(numbers)
        while True:
            if lacking := wanted - self.records.keys():
                raise self._not_played(min(lacking))
            self._require_fit({n: r for n, r in self._storage.records.items() if n not in wanted})
            if self._storage.write(erase=wanted):
                return

    @cached_property
    def _plan(self) -> LineupPlan:
        return LineupPlan(self.league)

    def _change(self, make: Callable[[Mapping[int, GameRecord]], GameRecord]) -> GameRecord:
        while True:
            record = make(self.records)
            self._require_fit({**self._storage.records, record.fixture.number: record})
            if self._storage.write([record]):
                return record

    def _fixtures(self, records: Mapping[int, GameRecord]) -> tuple[Fixture, ...]:
        results = {number: record.result for number, record in records.items() if record.result}
        return Season(self.league, self.seed, results, ({}, {})).games

    def _waiting(self, records: Mapping[int, GameRecord]) -> list[Fixture]:
        finished = {number for number, record in records.items() if record.result}
        return [game for game in self._fixtures(records) if game.number not in finished]

    def _fits(self, records: Mapping[int, GameRecord]) -> bool:
        return {record.fixture for record in records.values()} <= set(self._fixtures(records))

    def _require_fit(self, records: Mapping[int, GameRecord]) -> None:
        if not self._fits(records):
            fixtures = set(self._fixtures(records))
            first = min(n for n, record in records.items() if record.fixture not in fixtures)
            raise UsageError(
                f"The playoffs depend on that. First undo the games from {first} on "
                f'(in a terminal, with "--undo {first}-").'
            )

    def _not_played(self, number: int) -> UsageError:
        played = self._storage.records
        mend = f"The latest is game {max(played)}." if played else "No game has."
        return UsageError(f"Game {number} has not been played. {mend}")

    def _fresh(self, number: int, records: Mapping[int, GameRecord]) -> GameRecord:
        fixtures = self._fixtures(records)
        if not 1 <= number <= len(fixtures):
            raise UsageError(f"There is no game {number}. So far there are {len(fixtures):,}.")
        return next(self._records_for([fixtures[number - 1]], dict(records), afresh=True))

    def _days(self, due: list[Fixture]) -> Iterator[list[GameRecord]]:
        """The games are played, and handed over a day at a time."""
        records = dict(self._storage.records)
        ready = self._records_for(due, records, afresh=False)
        for _, games in groupby(due, key=lambda game: game.day):
            numbers = [game.number for game in games]
            for number, record in zip(numbers, ready, strict=False):
                records[number] = record._replace(ticket="").played_out(self.league, self.seed)
            yield [records[number] for number in numbers]

    def _records_for(
        self, games: list[Fixture], records: dict[int, GameRecord], *, afresh: bool
    ) -> Iterator[GameRecord]:
        """Each game with its sides, which follow from the earlier `records` as they then are."""
        workloads, noted, regular = Workloads(self._plan), 1, len(self.league.schedule)
        for game in games:
            for earlier in range(noted, game.number):
                if earlier in records:
                    workloads.note(records[earlier])
            noted = game.number
            playoffs = [records[n].fixture.teams for n in range(regular + 1, game.number)]
            away, home = (sum(team in teams for teams in playoffs) for team in game.teams)
            begun = None if afresh else records.get(game.number)
            yield begun or workloads.record(game, (away, home))
