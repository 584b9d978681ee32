"""A season that is kept in a file, and played a little at a time.

What is refused or abandoned changes nothing, and nothing that a person played is replaced unless
they say so. Opening a game writes nothing; the managers pass over a game that a person has begun;
and a finished game stands until its replay is finished too.
"""

from __future__ import annotations

import json
import os
import secrets
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple

from dicerules.diagnostics import DiceRulesError, UsageError
from dicerules.play.game import Game
from dicerules.play.scripts import answers
from dicerules.play.seeds import checked_seed, new_seed
from dicerules.season.books.contents import Contents, Cover, EntryKey
from dicerules.season.books.managing import ManagedBook
from dicerules.season.books.mending import files_of, mended_files, plays_alike, require_same_people
from dicerules.season.books.reading import ReadableBook, not_played
from dicerules.season.books.spelling import game_body
from dicerules.season.books.storage import Storage
from dicerules.season.directory import Directory
from dicerules.season.model import League
from dicerules.season.paper.entering import Entered, with_paper_games
from dicerules.season.paper.sheet import PaperRow, typed_row
from dicerules.season.reading import as_league
from dicerules.season.records import GameRecord

_SECONDS_BETWEEN_WRITES = 1.0


class OpenGame(NamedTuple):
    """Of two people who open a game, the first to move keeps it, so they cannot mix their moves."""

    number: int
    ticket: str  # a digest of what was opened, and then what tells this opening from any other
    game: Game  # as it stood when it was opened
    seed: int | None  # of the dice that a person is offered. None is real dice


class SeasonBook(ReadableBook, ManagedBook):
    """Opens a book. Several programs may have one book open, and each sees the others' games."""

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
        cover = Cover(checked_seed(seed), Directory.of(league))
        files = files_of(league)
        Storage.create(os.fspath(path), Contents(season={1: cover}, rules={1: files}))
        book = cls(path)
        book._loaded[files] = league
        return book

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
        while True:
            earlier = self._read()
            for contents, played, left in self._play_in_steps(earlier, day, before):
                if not self._write(contents, earlier):
                    break  # another program has played too, so see what is left
                earlier, count = contents, count + played
                if progress:
                    progress(count, count + left)
            else:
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
            league = self._league(contents, record)
            record = record.after(league, record.game(league))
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
                raise not_played(contents, number)
            fixtures = self._fixtures(contents)
            record = fixtures.fresh(contents, number)
            return contents.with_played(record.played_out(fixtures.league, dice))

        self._change(replayed)

    def undo(self, numbers: int | Iterable[int]) -> None:
        """Takes games out of the book, as if they had not been played."""
        wanted = {numbers} if isinstance(numbers, int) else set(numbers)

        def undone(contents: Contents) -> Contents:
            if lacking := wanted - contents.games.keys():
                raise not_played(contents, min(lacking))
            return contents.without(wanted)

        self._change(undone)

    def enter(
        self, rows: Sequence[PaperRow], *, replace: bool = False, anyway: bool = False
    ) -> Entered:
        """Takes games that were played on paper: all of them, or none.

        `replace` allows for games that the book has, and `anyway` for lines that do not add up.
        """
        found = Entered([], [], [])

        def entered(contents: Contents) -> Contents:
            nonlocal found
            contents, found = with_paper_games(contents, rows, overwrite=replace, anyway=anyway)
            return contents

        self._change(entered)
        if not (found.numbers or found.unchanged):
            raise UsageError("There is no game to enter.", "Fill in a score, or players' lines.")
        return found

    def enter_score(self, number: int, away: int, home: int, *, replace: bool = False) -> Entered:
        """Takes a game that was played on paper, by its score alone."""
        self.fixture(number)
        row = {"game": str(number), "away_score": str(away), "home_score": str(home)}
        return self.enter([typed_row(row)], replace=replace)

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
            after = self._loaded_league(contents, latest + 1)
            records = (*contents.games.values(), *contents.replays.values())
            require_same_people(before, after, records, contents.people_named)
            cover = contents.cover._replace(directory=Directory.of(after))
            moved: dict[EntryKey, object] = {("season", 1): cover}
            for number, record in contents.under_way.items():
                if plays_alike(record, self._league(contents, record), after):
                    kind = "replays" if number in contents.replays else "games"
                    moved[kind, number] = record._replace(rules=latest + 1, ticket="")
            return contents.changed(moved)

        contents = self._change(mended)
        return [n for n, record in contents.under_way.items() if record.rules < max(contents.rules)]

    def _play_in_steps(
        self, contents: Contents, day: int | None, before: int | None
    ) -> Iterator[tuple[Contents, int, int]]:
        """The book after each second or so of the managers' play, with how many games that was,
        and how many are left. If they are stopped, the days that they finished come first."""
        played, left, since, goes_on = 0, 0, time.monotonic(), False
        try:
            while due := contents.due(day, before):
                left = len(due)
                for games in self._fixtures(contents).days(contents, due, goes_on=goes_on):
                    contents = contents.with_played(*games)
                    played, left = played + len(games), left - len(games)
                    if time.monotonic() - since > _SECONDS_BETWEEN_WRITES:
                        yield contents, played, left
                        played, since = 0, time.monotonic()
                goes_on = True  # to the next playoff game
        except (DiceRulesError, KeyboardInterrupt):
            if played:
                yield contents, played, 0
            raise
        if played:
            yield contents, played, 0

    def _opening(self, contents: Contents, number: int) -> tuple[GameRecord, str]:
        """What a person would go on from, and a digest of that and of what it would replace."""
        record = contents.under_way.get(number) or self._fixtures(contents).fresh(contents, number)
        bodies = [game_body(one) for one in (record, contents.games.get(number)) if one]
        return record, sha256(json.dumps(bodies).encode()).hexdigest()[:16]


def _begun(contents: Contents, number: int) -> GameRecord:
    if number not in contents.under_way:
        raise UsageError(f"Game {number} is not under way.")
    return contents.under_way[number]
