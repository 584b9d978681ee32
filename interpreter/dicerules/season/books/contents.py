"""What a book holds, and which of its games can be played now."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple, Self, TypeAlias

from dicerules.diagnostics import UsageError
from dicerules.season.books.deals import Deal, moves_with
from dicerules.season.books.own_lineups import OwnLineup
from dicerules.season.directory import Directory
from dicerules.season.model import Fixture, League
from dicerules.season.reading import read_league
from dicerules.season.records import GameRecord
from dicerules.season.schedule import with_schedule
from dicerules.season.seasons import Scores

EntryKey: TypeAlias = tuple[str, int]  # its kind, which is a field of `Contents`, and its number


class Cover(NamedTuple):
    """The seed and the schedule stay the same for as long as the book lasts."""

    seed: int
    directory: Directory  # of the league, with its latest rules

    def is_of_the_book_of(self, other: Cover) -> bool:
        return (self.seed, self.directory.schedule) == (other.seed, other.directory.schedule)


class StoredLeague(NamedTuple):
    """All that it takes to load a league with its rules and its rosters."""

    league: str  # which of the files is the league's
    files: tuple[tuple[str, str], ...]  # each one's name and text
    game: str | None = None  # which of them is played, if not the one that the league names

    def load(self, schedule: tuple[Fixture, ...]) -> League:
        league = _read(self)
        return league if league.schedule == schedule else with_schedule(league, schedule)


@lru_cache(maxsize=2)
def _read(kept: StoredLeague) -> League:
    return read_league(kept.league, dict(kept.files), sealed=True, game=kept.game)


class Contents(NamedTuple):
    """A book at one moment: its entries, by kind and then by number. It never changes."""

    season: Mapping[int, Cover] = {}  # only number 1
    rules: Mapping[int, StoredLeague] = {}  # from 1. The last are for the games to come
    games: Mapping[int, GameRecord] = {}
    replays: Mapping[int, GameRecord] = {}  # under way by hand, while the finished game stands
    deals: Mapping[int, Deal] = {}  # these two are numbered as they are made
    lineups: Mapping[int, OwnLineup] = {}

    @property
    def cover(self) -> Cover:
        return self.season[1]

    @property
    def directory(self) -> Directory:
        """With the moves of the deals."""
        own = self.cover.directory
        return replace(own, moves=moves_with(own, self.deals_in_order)) if self.deals else own

    @property
    def deals_in_order(self) -> tuple[Deal, ...]:
        return tuple(deal for _, deal in sorted(self.deals.items()))

    @property
    def people_named(self) -> set[str]:
        """In the deals and the lineups."""
        named = {move.person for deal in self.deals.values() for move in deal.moves}
        for own in self.lineups.values():
            named.update((one.person for one in own.given.batters), [own.given.pitcher])
        return named - {""}

    @property
    def under_way(self) -> dict[int, GameRecord]:
        """What people have begun and not finished."""
        latest = sorted({**self.games, **self.replays}.items())
        return {number: one for number, one in latest if one.answers and not one.result}

    def settled(self) -> tuple[Fixture, ...]:
        """The schedule, and the playoff games that no game under way can change."""
        open_games = self.under_way
        results = {
            number: record.result
            for number, record in self.games.items()
            if record.result and number not in open_games
        }
        return Scores(self.directory, results).games

    def fixture(self, number: int) -> Fixture:
        games = self.settled()
        if not 1 <= number <= len(games):
            if number == len(games) + 1 and (begun := self.under_way):
                raise UsageError(f"The playoffs wait for game {min(begun)}, which is under way.")
            raise UsageError(f"There is no game {number}. So far there are {len(games):,}.")
        return games[number - 1]

    def waiting(self) -> list[Fixture]:
        finished = {number for number, record in self.games.items() if record.result}
        return [game for game in self.settled() if game.number not in finished]

    def due(self, day: int | None, before: int | None) -> list[Fixture]:
        """For the managers, who leave alone what a person has begun."""
        theirs = self.under_way
        return [
            game
            for game in self.waiting()
            if game.number not in theirs
            and (day is None or game.day <= day)
            and (before is None or game.number < before)
        ]

    def misfits(self) -> list[int]:
        """The games of the book that its standings do not lead to."""
        settled = set(self.settled())
        return sorted(n for n, record in self.games.items() if record.fixture not in settled)

    def entry(self, key: EntryKey) -> Any:
        return getattr(self, key[0]).get(key[1])

    def changed(self, entries: Mapping[EntryKey, Any]) -> Self:
        """An entry of None is taken out."""
        kinds = {kind: dict(getattr(self, kind)) for kind in {kind for kind, _ in entries}}
        for (kind, number), entry in entries.items():
            if entry is None:
                kinds[kind].pop(number, None)
            else:
                kinds[kind][number] = entry
        return self._replace(**kinds)

    def changes_since(self, earlier: Contents) -> Iterator[tuple[EntryKey, Any]]:
        for kind, now, before in zip(self._fields, self, earlier, strict=True):
            for number in sorted(now.keys() | before.keys()):
                if now.get(number) is not before.get(number):
                    yield (kind, number), now.get(number)

    def with_played(self, *records: GameRecord) -> Self:
        """These are now the games played last. Each ends any replay of it."""
        entries: dict[EntryKey, GameRecord | None] = {}
        for order, record in enumerate(records, self._next_order):
            entries["games", record.fixture.number] = record._replace(order=order)
            entries["replays", record.fixture.number] = None
        return self.changed(entries)

    def with_replay(self, record: GameRecord) -> Self:
        stamped = record._replace(order=self._next_order)
        return self.changed({("replays", record.fixture.number): stamped})

    def without(self, numbers: set[int]) -> Self:
        return self.changed({(kind, n): None for kind in ("games", "replays") for n in numbers})

    @property
    def _next_order(self) -> int:
        records = (*self.games.values(), *self.replays.values())
        return 1 + max((record.order for record in records), default=0)
