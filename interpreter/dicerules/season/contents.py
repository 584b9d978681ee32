"""What a book holds, and how each entry is spelt as JSON. docs/seasons.md gives the format.

Each key is spelt here, so that no renaming in the code can change the format. A new kind of entry
is a field of `Contents` and a line of `SPELLINGS`: storing it needs nothing more.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, Self, TypeAlias

from dicerules.rules.teams import Selection
from dicerules.season.model import Fixture
from dicerules.season.records import GameRecord
from dicerules.season.standings import Result

EntryKey: TypeAlias = tuple[str, int]  # its kind, which is a field of `Contents`, and its number
EntryBody: TypeAlias = dict[str, Any]


class Cover(NamedTuple):
    """What stays the same for as long as the book lasts."""

    seed: int
    schedule: tuple[Fixture, ...]


class LeagueFiles(NamedTuple):
    """All that it takes to load a league with its rules and its rosters."""

    league: str  # which of the files is the league's
    files: tuple[tuple[str, str], ...]  # each one's name and text
    game: str | None = None  # which of them is played, if not the one that the league names


class Contents(NamedTuple):
    """A book at one moment: its entries, by kind and then by number. It never changes."""

    season: Mapping[int, Cover] = {}  # only number 1
    rules: Mapping[int, LeagueFiles] = {}  # from 1. The last are for the games to come
    games: Mapping[int, GameRecord] = {}
    replays: Mapping[int, GameRecord] = {}  # under way by hand, while the finished game stands

    @property
    def cover(self) -> Cover:
        return self.season[1]

    @property
    def under_way(self) -> dict[int, GameRecord]:
        """What people have begun and not finished."""
        latest = sorted({**self.games, **self.replays}.items())
        return {number: one for number, one in latest if one.answers and not one.result}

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


def _cover_body(cover: Cover) -> EntryBody:
    schedule = [(game.day, game.away, game.home) for game in cover.schedule]
    return {"seed": cover.seed, "schedule": schedule}


def _cover(_: int, body: EntryBody) -> Cover:
    games = (Fixture(number, *game) for number, game in enumerate(body["schedule"], 1))
    return Cover(int(body["seed"]), tuple(games))


def _rules_body(rules: LeagueFiles) -> EntryBody:
    return {"league": rules.league, "game": rules.game, "files": dict(rules.files)}


def _rules(_: int, body: EntryBody) -> LeagueFiles:
    return LeagueFiles(body["league"], tuple(body["files"].items()), body["game"])


def game_body(record: GameRecord) -> EntryBody:
    game, result = record.fixture, record.result
    return {
        "day": game.day,
        "away": game.away,
        "home": game.home,
        "rules": record.rules,
        "order": record.order,
        "result": result and {"score": result.score, "runs": result.runs},
        "seed": record.seed,
        "ticket": record.ticket,
        "sides": [
            {"lineup": s.lineup, "pitchers": s.pitchers, "bench": s.bench, "counters": s.counters}
            for s in record.selections
        ],
        "answers": record.answers,
        "lines": record.lines,
    }


def _game(number: int, body: EntryBody) -> GameRecord:
    result = body["result"]
    return GameRecord(
        fixture=Fixture(number, body["day"], body["away"], body["home"]),
        selections=tuple(
            Selection(
                tuple(map(tuple, side["lineup"])),
                tuple(side["pitchers"]),
                tuple(side["bench"]),
                tuple(map(tuple, side["counters"])),
            )
            for side in body["sides"]
        ),
        seed=body["seed"],
        ticket=body["ticket"],
        answers=[tuple(one) if isinstance(one, list) else one for one in body["answers"]],
        result=result and Result(tuple(result["score"]), tuple(result["runs"])),
        lines=tuple(body["lines"]),
        rules=int(body["rules"]),
        order=int(body["order"]),
    )


class EntrySpelling(NamedTuple):
    write: Callable[[Any], EntryBody]
    read: Callable[[int, EntryBody], Any]  # it is given the entry's number too


SPELLINGS = {
    "season": EntrySpelling(_cover_body, _cover),
    "rules": EntrySpelling(_rules_body, _rules),
    "games": EntrySpelling(game_body, _game),
    "replays": EntrySpelling(game_body, _game),
}
