"""A season that is kept in a file, and played a little at a time.

What is refused or abandoned changes nothing, and nothing that a person played is replaced unless
they say so. Opening a game writes nothing; the managers pass over a game that a person has begun;
and a finished game stands until its replay is finished too.
"""

from __future__ import annotations

import json
import os
import secrets
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from dicerules.diagnostics import DiceRulesError, RulesError, UsageError
from dicerules.play.game import Game
from dicerules.play.scripts import answers
from dicerules.play.seeds import checked_seed, new_seed
from dicerules.rules.ruleset import Rules
from dicerules.season.contents import Contents, Cover, EntryKey, LeagueFiles, game_body
from dicerules.season.fixtures import Fixtures
from dicerules.season.mending import files_of, mended_files, plays_alike, require_same_people
from dicerules.season.model import League
from dicerules.season.reading import as_league, read_league
from dicerules.season.records import GameRecord
from dicerules.season.seasons import Season
from dicerules.season.storage import Storage


class OpenGame(NamedTuple):
    """Of two people who open a game, the first to move keeps it, so they cannot mix their moves."""

    number: int
    ticket: str  # a digest of what was opened, and then what tells this opening from any other
    game: Game  # as it stood when it was opened
    seed: int | None  # of the dice that a person is offered. None is real dice


class PlayoffsDepend(UsageError):
    """A change would alter who is in the playoff games from `first` on."""

    def __init__(self, first: int) -> None:
        super().__init__("The playoffs depend on that.", f"First undo the games from {first} on.")
        self.first = first


class SeasonBook:
    """Opens a book. Several programs may have one book open, and each sees the others' games."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = os.fspath(path)
        self._storage = Storage(self.path)
        self._loaded: dict[LeagueFiles, Fixtures] = {}
        self._draft: Contents | None = None  # what the book would hold, while changes are held
        contents = self._storage.contents
        self.seed = contents.cover.seed
        if self._fixtures(contents).misfits(contents):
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
        cover = Cover(checked_seed(seed), league.schedule)
        Storage.create(os.fspath(path), Contents(season={1: cover}, rules={1: files_of(league)}))
        return cls(path)

    @property
    def league(self) -> League:
        """With the rules for the games to come."""
        return self._fixtures(self._read()).league

    @property
    def records(self) -> Mapping[int, GameRecord]:
        return self._read().games

    @property
    def under_way(self) -> Mapping[int, GameRecord]:
        """The games that people have begun and not finished, replays among them."""
        return self._read().under_way

    @property
    def old_copy(self) -> str | None:
        """Where the old file is kept, if a change made here has moved the book to a new format."""
        return self._storage.old_copy

    def season(self) -> Season:
        """The standings and the statistics of the games that are finished."""
        contents = self._read()
        season = Season.of(self._fixtures(contents).league, self.seed, contents.games.values())
        return replace(season, under_way=tuple(contents.under_way))

    def next_game(self, team: str | None = None) -> int | None:
        """The number of the first game that is not finished: of one team, or of any."""
        contents = self._read()
        fixtures = self._fixtures(contents)
        place = None if team is None else fixtures.league.place_of(team)
        waiting = fixtures.waiting(contents)
        return next((game.number for game in waiting if place in (None, *game.teams)), None)

    def last_game(self) -> int | None:
        """The number of the game that was played last, whether or not it is finished."""
        contents = self._read()
        played = {**contents.games, **contents.under_way}
        begun = (number for number, record in played.items() if record.answers or record.result)
        return max(begun, key=lambda number: (played[number].order, number), default=None)

    def resting_on(self, number: int) -> list[int]:
        """The playoff games that must be undone before this game is, or with it."""
        contents = self._read()
        return self._fixtures(contents).misfits(contents.without({number}))

    def game(self, number: int) -> Game:
        """A game that has been played, or begun, as far as it has got."""
        contents = self._read()
        if number not in contents.games:
            raise _not_played(contents, number)
        return self._game(contents, contents.games[number])

    def match(self, number: int, *, ahead: bool = True) -> Rules:
        """A game's two sides, as it was played or as it will be.

        Who is rested depends on the games before it, so `ahead` plays those out, and keeps none.
        """
        contents = self._read()
        record = contents.under_way.get(number) or contents.games.get(number)
        if not record or not (record.result or record.answers):
            fixtures = self._fixtures(contents)
            record = fixtures.fresh(contents, number)
            if ahead and (due := fixtures.due(contents, None, number)):
                played = (one for day in fixtures.days(contents, due) for one in day)
                record = fixtures.fresh(contents.with_played(*played), number)
        return self._league(contents, record).match(record.fixture, record.selections)

    def play(
        self,
        *,
        day: int | None = None,
        before: int | None = None,
        progress: Callable[[int, int], None] | None = None,
    ) -> int:
        """The managers play to the end of a day, up to a game's number, or else to the end.

        They leave the games that people have begun. Returns how many games they played.
        """
        count = 0
        while due := self._fixtures(contents := self._read()).due(contents, day, before):
            total = count + len(due)
            for played in self._fixtures(contents).days(contents, due):
                earlier, contents = contents, contents.with_played(*played)
                if not self._write(contents, earlier):
                    break  # another program has played too, so see what is left
                count += len(played)
                if progress:
                    progress(count, total)
        return count

    def begin(self, number: int, *, again: bool = False) -> OpenGame:
        """Opens a game to be played by hand, or goes on with one. `again` allows a finished one."""
        contents = self._read()
        kept = contents.games.get(number)
        if kept and kept.result and number not in contents.under_way:
            if not again:
                mend = "Undo it first, or ask to play it again."
                raise UsageError(f"Game {number} has been played.", mend)
            self._require_fit(contents.without({number}))
        record, digest = self._opening(contents, number)
        seed = record.seed if record.answers else new_seed()
        ticket = f"{digest}-{secrets.token_hex(8)}"
        return OpenGame(number, ticket, self._game(contents, record), seed)

    def keep(self, opened: OpenGame, game: Game) -> None:
        """Keeps the moves so far. A finished game counts at once.

        Only the game's answers are trusted: its figures come from the book's own rules.
        """
        number, ticket = opened.number, opened.ticket

        def moved(contents: Contents) -> Contents:
            standing = contents.games.get(number)
            record = contents.replays.get(number) or standing
            if not record or not ticket or record.ticket != ticket:
                record, digest = self._opening(contents, number)
                if digest != ticket.partition("-")[0]:
                    raise self._changed_elsewhere(f"game {number}, or a game that it follows from,")
                if answers(game) == list(record.answers) and not game.finished:
                    return contents
            record = record._replace(answers=answers(game), seed=opened.seed, ticket=ticket)
            record = record.after(record.game(self._league(contents, record)))
            if standing and standing.result and standing.ticket != ticket and not record.result:
                return contents.with_replay(record)
            return contents.with_played(record)

        self._change(moved)

    def finish(self, number: int) -> None:
        """The managers play the rest of a game that a person has begun."""

        def finished(contents: Contents) -> Contents:
            record = _begun(contents, number)._replace(ticket="")
            league = self._league(contents, record)
            return contents.with_played(record.played_out(league, self.seed))

        self._change(finished)

    def give_up(self, number: int) -> None:
        """Forgets a game that is under way. If it is a replay, the earlier result stands."""

        def given_up(contents: Contents) -> Contents:
            _begun(contents, number)
            kind = "replays" if number in contents.replays else "games"
            return contents.changed({(kind, number): None})

        self._change(given_up)

    def replay(self, number: int, *, seed: int | None = None) -> None:
        """The managers play a finished game again, with new dice."""
        dice = checked_seed(seed)

        def replayed(contents: Contents) -> Contents:
            if number in contents.under_way:
                raise UsageError(f"Game {number} is under way.", "First finish it, or undo it.")
            if number not in contents.games:
                raise _not_played(contents, number)
            fixtures = self._fixtures(contents)
            record = fixtures.fresh(contents, number)
            return contents.with_played(record.played_out(fixtures.league, dice))

        self._change(replayed)

    def undo(self, numbers: int | Iterable[int]) -> None:
        """Takes games out of the book, as if they had not been played."""
        wanted = {numbers} if isinstance(numbers, int) else set(numbers)

        def undone(contents: Contents) -> Contents:
            if lacking := wanted - contents.games.keys():
                raise _not_played(contents, min(lacking))
            return contents.without(wanted)

        self._change(undone)

    def mend(self, file: str | os.PathLike[str]) -> list[int]:
        """Takes a mended file for the games to come: the league's, the game's, or another of the
        book's. Returns the games under way that keep the old rules, since they would have gone
        differently so far."""
        name = os.fspath(file)

        def mended(contents: Contents) -> Contents:
            latest, before = max(contents.rules), self._fixtures(contents).league
            files = mended_files(contents.rules[latest], before.game.rules.recipe.rules, name)
            if dict(files.files) == dict(contents.rules[latest].files):
                mend = "Save the mended file, and name it again."
                raise UsageError(f'This book already has "{name}" just as it is.', mend)
            contents = contents.changed({("rules", latest + 1): files})
            after = self._fixtures(contents).league
            records = (*contents.games.values(), *contents.replays.values())
            require_same_people(before, after, records)
            moved: dict[EntryKey, GameRecord] = {}
            for number, record in contents.under_way.items():
                if plays_alike(record, self._league(contents, record), after):
                    kind = "replays" if number in contents.replays else "games"
                    moved[kind, number] = record._replace(rules=latest + 1, ticket="")
            return contents.changed(moved)

        contents = self._change(mended)
        return [n for n, record in contents.under_way.items() if record.rules < max(contents.rules)]

    def hold(self) -> None:
        """From now on, changes are seen here but not written, unless `commit` follows."""
        self._draft = self._read()

    def commit(self) -> None:
        """Writes all the changes since `hold`, or none. Later ones are written as they come."""
        if self._draft is None:
            return
        base, draft, self._draft = self._storage.contents, self._draft, None
        changes = dict(draft.changes_since(base))

        def merged(contents: Contents) -> Contents:
            for key, entry in changes.items():
                if contents.entry(key) not in (base.entry(key), entry):
                    raise self._changed_elsewhere("this book")
            return contents.changed(changes)

        if changes:
            self._change(merged)

    def let_go(self) -> None:
        """Forgets the changes since `hold`."""
        self._draft = None

    def _read(self) -> Contents:
        return self._storage.read() if self._draft is None else self._draft

    def _write(self, contents: Contents, over: Contents) -> bool:
        if self._draft is None:
            return self._storage.write(contents, over)
        self._draft = contents
        return True

    def _change(self, make: Callable[[Contents], Contents]) -> Contents:
        """If another program gets in first, the change is made again from what it left."""
        while True:
            contents = make(before := self._read())
            self._require_fit(contents)
            if contents is before or self._write(contents, before):
                return contents

    def _fixtures(self, contents: Contents, rules: int | None = None) -> Fixtures:
        kept = contents.rules[rules or max(contents.rules)]
        if kept not in self._loaded:
            try:
                league = read_league(kept.league, dict(kept.files), sealed=True, game=kept.game)
            except DiceRulesError:
                raise self._storage.damaged("its league does not load") from None
            self._loaded[kept] = Fixtures(replace(league, schedule=contents.cover.schedule))
        return self._loaded[kept]

    def _league(self, contents: Contents, record: GameRecord) -> League:
        """With the rules that this game is played by."""
        return self._fixtures(contents, record.rules).league

    def _game(self, contents: Contents, record: GameRecord) -> Game:
        league = self._league(contents, record)
        try:
            return record.game(league)
        except DiceRulesError:
            if not record.answers:
                raise  # the rules fail before the first throw
            number = record.fixture.number
            raise self._storage.damaged(f"game {number} does not fit its rules") from None

    def _opening(self, contents: Contents, number: int) -> tuple[GameRecord, str]:
        """What a person would go on from, and a digest of that and of what it would replace."""
        record = contents.under_way.get(number) or self._fixtures(contents).fresh(contents, number)
        bodies = [game_body(one) for one in (record, contents.games.get(number)) if one]
        return record, sha256(json.dumps(bodies).encode()).hexdigest()[:16]

    def _require_fit(self, contents: Contents) -> None:
        if misfits := self._fixtures(contents).misfits(contents):
            raise PlayoffsDepend(misfits[0])

    def _changed_elsewhere(self, what: str) -> RulesError:
        mend = "The book keeps that version. Open it again to go on from there."
        return self._storage.problem("book-changed", f"{what} has changed somewhere else", mend)


def _begun(contents: Contents, number: int) -> GameRecord:
    if number not in contents.under_way:
        raise UsageError(f"Game {number} is not under way.")
    return contents.under_way[number]


def _not_played(contents: Contents, number: int) -> UsageError:
    mend = f"The latest is game {max(contents.games)}." if contents.games else "No game has."
    return UsageError(f"Game {number} has not been played.", mend)
