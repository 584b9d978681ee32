"""A book as several programs share it. Each change is made whole, to what it holds by then."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import replace

from dicerules.diagnostics import DiceRulesError, RulesError, UsageError
from dicerules.season.books.contents import Contents, StoredLeague
from dicerules.season.books.fixtures import Fixtures
from dicerules.season.books.own_lineups import lineups_with
from dicerules.season.books.storage import Storage
from dicerules.season.directory import Directory
from dicerules.season.model import League
from dicerules.season.records import GameRecord


class PlayoffsDepend(UsageError):
    """A change would alter who is in the playoff games from `first` on."""

    def __init__(self, first: int) -> None:
        super().__init__("The playoffs depend on that.", f"First undo the games from {first} on.")
        self.first = first


class BookFile:
    """What every kind of change to a `SeasonBook` is made with."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = os.fspath(path)
        self._storage = Storage(self.path)
        self._loaded: dict[StoredLeague, League] = {}
        self._coming: tuple[object, Fixtures] | None = None  # with what it was made of
        self._draft: Contents | None = None  # what the book would hold, while changes are held
        contents = self._storage.contents
        self.seed = contents.cover.seed
        if contents.misfits():
            raise self._storage.damaged("its games do not fit its schedule")

    @property
    def directory(self) -> Directory:
        return self._read().directory

    @property
    def league(self) -> League:
        """With the rules for the games to come."""
        return self._fixtures(self._read()).league

    @property
    def old_copy(self) -> str | None:
        """Where the old file is kept, if a change made here has moved the book to a new format."""
        return self._storage.old_copy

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

    def _fixtures(self, contents: Contents) -> Fixtures:
        """The games to come, with a person's deals and lineups."""
        league, own = self._loaded_league(contents, max(contents.rules)), contents.lineups.values()
        made_of = league, contents.deals_in_order, frozenset(own)
        if not self._coming or self._coming[0] != made_of:
            if contents.deals or own:
                moves, lineups = contents.directory.moves, lineups_with(league, own)
                league = replace(league, moves=moves, lineups=lineups)
            self._coming = made_of, Fixtures(league)
        return self._coming[1]

    def _league(self, contents: Contents, record: GameRecord) -> League:
        """With the rules that this game is played by."""
        return self._loaded_league(contents, record.rules)

    def _loaded_league(self, contents: Contents, rules: int) -> League:
        """This is the slow part of a book, which reading alone never needs."""
        if (kept := contents.rules[rules]) not in self._loaded:
            try:
                self._loaded[kept] = kept.load(contents.cover.directory.schedule)
            except DiceRulesError:
                raise self._storage.damaged("its league does not load") from None
        return self._loaded[kept]

    def _require_fit(self, contents: Contents) -> None:
        if misfits := contents.misfits():
            raise PlayoffsDepend(misfits[0])

    def _changed_elsewhere(self, what: str) -> RulesError:
        mend = "The book keeps that version. Open it again to go on from there."
        return self._storage.problem("book-changed", f"{what} has changed somewhere else", mend)
