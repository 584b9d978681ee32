"""A season book on the disk: one SQLite file.

Every change is one transaction, so a kill or a full disk leaves the book as it was before it.
Reading changes nothing. A book of an earlier format is migrated in the transaction of its first
change, once a copy of it is safely on the disk.
"""

from __future__ import annotations

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from urllib.parse import quote

from dicerules.codes import Code
from dicerules.diagnostics import DiceRulesError, RulesError, Source, Span, problem
from dicerules.loading.writing import require_new, write_safely
from dicerules.season.books.contents import Contents, EntryKey
from dicerules.season.books.formats import CURRENT, FORMAT, FORMATS

PATIENCE = 20  # seconds, for another program to finish a change
_MARK = int.from_bytes(b"dice")
_JOURNALS = ("-journal", "-wal", "-shm")
_MISSHAPEN = (ValueError, TypeError, LookupError, AttributeError, RecursionError, zlib.error)


class Storage:
    """`contents` are as they stood when the book was last read or written."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.contents = Contents()
        self.old_copy: str | None = None  # where the old file is, once this object has migrated it
        self._checksums: dict[EntryKey, int] = {}
        with self._transaction() as book:
            self._read(book)
            if book.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise self.damaged("its tables are not as they were written")

    @staticmethod
    def create(path: str, contents: Contents) -> None:
        """The file appears whole or not at all, and never in the place of another."""
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as book:
            book.execute(f"PRAGMA application_id = {_MARK}")
            _lay_out(book)
            _put(book, contents, Contents())
            data = book.serialize()
        require_new(path)
        for ending in _JOURNALS:  # SQLite would play a deleted book's journal into this one
            Path(os.path.realpath(path) + ending).unlink(missing_ok=True)
        write_safely(path, data)

    def read(self) -> Contents:
        with self._transaction() as book:
            self._read(book)
        return self.contents

    def write(self, contents: Contents, over: Contents) -> bool:
        """False means that the book no longer holds `over`, since another program got in first."""
        copy = self.old_copy
        with self._transaction("IMMEDIATE") as book:
            version = self._read(book)
            if self.contents is not over:
                return False
            if version < FORMAT:
                copy = self._keep_a_copy(book.serialize(), version)
                for table in FORMATS[version].tables:
                    book.execute(f"DROP TABLE {table}")
                _lay_out(book)
                over = Contents()
            _put(book, contents, over)
            checksums = CURRENT.checksums(book)
        self.contents, self._checksums, self.old_copy = contents, checksums, copy
        return True

    def damaged(self, why: str) -> RulesError:
        mend = "It has been left as it is. Use a copy of it, or start a new book."
        return self.problem("damaged-book", f"this book is damaged: {why}", mend)

    def problem(self, code: Code, message: str, mend: str) -> RulesError:
        return problem(Span(Source(self.path)), code, message, mend)

    def _keep_a_copy(self, data: bytes, version: int) -> str:
        """One that an interrupted migration left will do, if the book has not changed since."""
        for attempt in count(1):
            name = f"{self.path}.format-{version}" + (f"-{attempt}" if attempt > 1 else "")
            if not os.path.lexists(name):
                write_safely(name, data)
                break
            with suppress(OSError):
                if Path(name).stat().st_size == len(data) and Path(name).read_bytes() == data:
                    break
        return name

    def _version(self, book: sqlite3.Connection) -> int:
        if book.execute("PRAGMA application_id").fetchone() != (_MARK,):
            raise self._not_a_book()
        version: int = book.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT:
            message = f"this book is format {version}, and this dicerules reads up to {FORMAT}"
            raise self.problem("newer-format", message, "Upgrade dicerules to read it.")
        # A tool may add statistics, indexes and views. A trigger would act on what is written.
        parts = book.execute("SELECT type, sql FROM sqlite_master").fetchall()
        if any(kind == "trigger" for kind, _ in parts):
            raise self.damaged("a trigger has been added to it")
        made = {sql for _, sql in parts}
        if version not in FORMATS or not made.issuperset(FORMATS[version].tables.values()):
            raise self.damaged("its tables are not as they were written")
        return version

    def _not_a_book(self) -> RulesError:
        mend = 'Start one with "dicerules season LEAGUE --book NEW_FILE".'
        return self.problem("wrong-shape", "this is not a season book", mend)

    def _read(self, book: sqlite3.Connection) -> int:
        """Takes in the entries that have changed, and returns the book's format."""
        version = self._version(book)
        tables = FORMATS[version]
        try:
            checksums = tables.checksums(book)
            if checksums and checksums == self._checksums:
                return version
            entries = dict.fromkeys(self._checksums.keys() - checksums.keys())
            changed = [key for key, value in checksums.items() if self._checksums.get(key) != value]
            entries.update(zip(changed, tables.entries(book, changed), strict=True))
        except DiceRulesError:
            raise self.damaged("its league does not load") from None
        except _MISSHAPEN:
            raise self.damaged("a row is not as it was written") from None
        contents = self.contents.changed(entries)
        games = (*contents.games.values(), *contents.replays.values())
        if 1 not in contents.season or {1, *(one.rules for one in games)} - contents.rules.keys():
            raise self.damaged("a row is missing")
        if self.contents.season and not contents.cover.is_of_the_book_of(self.contents.cover):
            message = "another book has taken this one's place"
            raise self.problem("book-changed", message, "Open it again.")
        self.contents, self._checksums = contents, checksums
        return version

    @contextmanager
    def _transaction(self, kind: str = "DEFERRED") -> Iterator[sqlite3.Connection]:
        address = address_of(os.fspath(Path(self.path).absolute()))
        try:
            book = sqlite3.connect(address, timeout=PATIENCE, isolation_level=None, uri=True)
            with closing(book):
                book.execute(f"BEGIN {kind}")
                yield book
                book.execute("COMMIT")
        except sqlite3.Error as error:
            raise self._explained(error) from None
        except UnicodeDecodeError:  # in SQLite's own complaint, which quotes what is garbled
            raise self.damaged("SQLite cannot read it") from None

    def _explained(self, error: sqlite3.Error) -> RulesError:
        # Python itself raises an error with no code, for text that is garbled.
        match getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF:
            case sqlite3.SQLITE_CORRUPT:
                return self.damaged("SQLite cannot read it")
            case sqlite3.SQLITE_NOTADB:
                return self._not_a_book()
            case sqlite3.SQLITE_BUSY:
                mend = "Close the other program, or wait for it, and try again."
                return self.problem("book-changed", "another program has this book locked", mend)
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR | sqlite3.SQLITE_READONLY:
                mend = "Its games are safe. Check that the disk has room, and that you may write."
                message = f"this book cannot be written: {error}"
                return self.problem("unwritable-file", message, mend)
        mend = "Check its name, and that you may read it and write in its folder."
        return self.problem("unreadable-file", f"this book cannot be opened: {error}", mend)


def address_of(path: str) -> str:
    """SQLite's name for a file that it may not create. Even the slashes are escaped, or it would
    take the server of a network share for an authority, which it refuses."""
    return f"file:{quote(os.fsencode(path), safe='')}?mode=rw"


def _lay_out(book: sqlite3.Connection) -> None:
    book.execute(f"PRAGMA user_version = {FORMAT}")
    for statement in CURRENT.tables.values():
        book.execute(statement)


def _put(book: sqlite3.Connection, contents: Contents, over: Contents) -> None:
    for key, entry in contents.changes_since(over):
        CURRENT.put(book, key, entry)
