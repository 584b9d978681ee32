"""A season book on the disk: one SQLite file. docs/seasons.md gives its format.

Every change is one transaction, so a kill or a full disk leaves the book as it was before it.
SQLite checks its own structure but not what the rows hold, so each row has a checksum too.
"""

from __future__ import annotations

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from dicerules.codes import Code
from dicerules.diagnostics import RulesError, Source, Span, problem
from dicerules.loading.writing import write_safely
from dicerules.rules.teams import Selection
from dicerules.season.model import Fixture
from dicerules.season.records import GameRecord
from dicerules.season.standings import Result

FORMAT = 1
PATIENCE = 20  # seconds, for another program to finish a change
_MARK = int.from_bytes(b"dice")
_TABLES = (
    "CREATE TABLE season (checksum INTEGER, league TEXT, seed TEXT, schedule TEXT, files TEXT)",
    "CREATE TABLE games (checksum INTEGER, number INTEGER PRIMARY KEY, day INTEGER, away INTEGER,"
    " home INTEGER, result TEXT, seed TEXT, ticket TEXT, sides TEXT, answers TEXT, lines TEXT)",
)
_MISSHAPEN = (ValueError, TypeError, LookupError, AttributeError, RecursionError)


class Cover(NamedTuple):
    """What a book holds before any game is played."""

    league: str  # which of the files is the league's
    seed: int
    schedule: tuple[Fixture, ...]
    files: dict[str, str]


class Storage:
    """`records` are the games as they stood when the book was last read or written."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.records: dict[int, GameRecord] = {}
        self._checksums: dict[int, int] = {}
        with self._transaction() as book:
            self._check(book)
            (row,) = book.execute("SELECT * FROM season")
            league, seed, schedule, files = self._sound(row)
            games = (Fixture(n, *game) for n, game in enumerate(json.loads(schedule), 1))
            self.cover = Cover(league, int(seed), tuple(games), dict(json.loads(files)))
            self._cover_checksum = row[0]
            self._read(book)

    @staticmethod
    def create(path: str, cover: Cover) -> None:
        """The file appears whole or not at all, and never in the place of another."""
        schedule = [game[1:] for game in cover.schedule]
        row = _summed(cover.league, str(cover.seed), _json(schedule), _json(cover.files))
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as book:
            book.execute(f"PRAGMA application_id = {_MARK}")
            book.execute(f"PRAGMA user_version = {FORMAT}")
            book.executescript(";".join(_TABLES))
            book.execute("INSERT INTO season VALUES (?, ?, ?, ?, ?)", row)
            write_safely(path, book.serialize())

    def refresh(self) -> bool:
        """Whether another program has changed the games."""
        with self._transaction() as book:
            return self._read(book)

    def write(self, records: Sequence[GameRecord] = (), erase: Iterable[int] = ()) -> bool:
        """False means that another program got in first. The book is then read again instead."""
        rows, gone = [_row(record) for record in records], list(erase)
        with self._transaction("IMMEDIATE") as book:
            if self._read(book):
                return False
            book.executemany("DELETE FROM games WHERE number = ?", ((n,) for n in gone))
            book.executemany(f"INSERT OR REPLACE INTO games VALUES (?{', ?' * 10})", rows)
        for number in gone:
            del self.records[number], self._checksums[number]
        self.records |= {record.fixture.number: record for record in records}
        self._checksums |= {number: checksum for checksum, number, *_ in rows}
        return True

    def damaged(self, why: str) -> RulesError:
        mend = "It has been left as it is. Use a copy of it, or start a new book."
        return self._problem("damaged-book", f"this book is damaged: {why}", mend)

    def _problem(self, code: Code, message: str, mend: str) -> RulesError:
        return problem(Span(Source(self.path)), code, message, mend)

    def _check(self, book: sqlite3.Connection) -> None:
        mark, version, verdict = (
            book.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version", "quick_check")
        )
        if mark != _MARK:
            raise self._not_a_book()
        if version > FORMAT:
            message = f"this book is format {version}, and this dicerules reads up to {FORMAT}"
            raise self._problem("newer-format", message, "Upgrade dicerules to read it.")
        # Nothing but the two tables, so no trigger or view of a stranger's can run.
        tables = tuple(sql for (sql,) in book.execute("SELECT sql FROM sqlite_master"))
        if verdict != "ok" or tables != _TABLES or version != FORMAT:
            raise self.damaged("its tables are not as they were written")

    def _not_a_book(self) -> RulesError:
        mend = 'Start one with "dicerules season LEAGUE --book NEW_FILE".'
        return self._problem("wrong-shape", "this is not a season book", mend)

    def _read(self, book: sqlite3.Connection) -> bool:
        if book.execute("SELECT checksum FROM season").fetchall() != [(self._cover_checksum,)]:
            mend = "Open it again."
            raise self._problem("book-changed", "another book has taken this one's place", mend)
        checksums = dict(book.execute("SELECT number, checksum FROM games"))
        if checksums == self._checksums:
            return False
        records = {}
        for number, checksum in checksums.items():
            if self._checksums.get(number) == checksum:
                records[number] = self.records[number]
            else:
                (row,) = book.execute("SELECT * FROM games WHERE number = ?", [number])
                records[number] = _record(*self._sound(row))
        self.records, self._checksums = records, checksums
        return True

    def _sound(self, row: Sequence[Any]) -> Sequence[Any]:
        if _summed(*row[1:])[0] != row[0]:
            raise self.damaged("a row is not as it was written")
        return row[1:]

    @contextmanager
    def _transaction(self, kind: str = "DEFERRED") -> Iterator[sqlite3.Connection]:
        address = f"{Path(self.path).absolute().as_uri()}?mode=rw"  # which never makes a file
        try:
            with closing(
                sqlite3.connect(address, PATIENCE, isolation_level=None, uri=True)
            ) as book:
                book.execute(f"BEGIN {kind}")
                yield book
                book.execute("COMMIT")
        except sqlite3.Error as error:
            raise self._explained(error) from None
        except _MISSHAPEN:
            raise self.damaged("a row cannot be read") from None

    def _explained(self, error: sqlite3.Error) -> RulesError:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_NOTADB:
                return self._not_a_book()
            case sqlite3.SQLITE_BUSY:
                mend = "Close the other program, or wait for it, and try again."
                return self._problem("book-changed", "another program has this book locked", mend)
            case sqlite3.SQLITE_CANTOPEN:
                mend = "Check its name, and that you may read it and write in its folder."
                return self._problem("unreadable-file", "this book cannot be opened", mend)
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR | sqlite3.SQLITE_READONLY:
                mend = "Its games are safe. Check that the disk has room, and that you may write."
                message = f"this book cannot be written: {error}"
                return self._problem("unwritable-file", message, mend)
        return self.damaged("SQLite cannot read it")


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _summed(*columns: object) -> tuple[Any, ...]:
    return zlib.crc32(_json(columns).encode()), *columns


def _row(record: GameRecord) -> tuple[Any, ...]:
    """Each key is spelt here, so that no renaming in the code can change the format."""
    result = record.result and {"score": record.result.score, "runs": record.result.runs}
    sides = [
        {"lineup": s.lineup, "pitchers": s.pitchers, "bench": s.bench, "counters": s.counters}
        for s in record.selections
    ]
    texts = (_json(result), _json(record.seed), record.ticket)
    return _summed(*record.fixture, *texts, *map(_json, (sides, record.answers, record.lines)))


def _record(*columns: Any) -> GameRecord:
    *fixture, result, seed, ticket, sides, answers, lines = columns
    result = json.loads(result)
    return GameRecord(
        Fixture(*fixture),
        tuple(
            Selection(
                tuple(map(tuple, side["lineup"])),
                tuple(side["pitchers"]),
                tuple(side["bench"]),
                tuple(map(tuple, side["counters"])),
            )
            for side in json.loads(sides)
        ),
        json.loads(seed),
        ticket,
        [tuple(one) if isinstance(one, list) else one for one in json.loads(answers)],
        result and Result(tuple(result["score"]), tuple(result["runs"])),
        tuple(json.loads(lines)),
    )
