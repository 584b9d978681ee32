"""The tables of each format that a book has had. Each is read as today's entries.

So an old book is read where it lies, and to migrate it is to write down what was read.
SQLite checks its own structure but not what the rows hold, so each row has a checksum too.
A row that is not as it was written raises `ValueError`.
"""

from __future__ import annotations

import json
import zlib
from sqlite3 import Connection
from typing import Any, Protocol

from dicerules.loading.stored import stored_by
from dicerules.season.contents import EntryBody, EntryKey


class BookFormat(Protocol):
    tables: dict[str, str]  # the statement that made each

    def checksums(self, book: Connection) -> dict[EntryKey, int]:
        """Of every entry. One changes whenever its entry does."""

    def body(self, book: Connection, key: EntryKey) -> EntryBody: ...


class Format2:
    def __init__(self) -> None:
        self.tables = {
            "entries": "CREATE TABLE entries (kind TEXT, number INTEGER, checksum INTEGER,"
            " body TEXT, PRIMARY KEY (kind, number))"
        }

    def checksums(self, book: Connection) -> dict[EntryKey, int]:
        rows = book.execute("SELECT kind, number, checksum FROM entries")
        return {(kind, number): checksum for kind, number, checksum in rows}

    def body(self, book: Connection, key: EntryKey) -> EntryBody:
        query = "SELECT checksum, body FROM entries WHERE kind = ? AND number = ?"
        ((checksum, text),) = book.execute(query, key)
        if checksum != self._checksum(key, text):
            raise ValueError(key)
        return dict(json.loads(text))

    def put(self, book: Connection, key: EntryKey, body: EntryBody | None) -> None:
        """A body of None takes the entry out."""
        book.execute("DELETE FROM entries WHERE kind = ? AND number = ?", key)
        if body is not None:
            text = _json(body)
            row = (*key, self._checksum(key, text), text)
            book.execute("INSERT INTO entries VALUES (?, ?, ?, ?)", row)

    @staticmethod
    def _checksum(key: EntryKey, text: str) -> int:
        return zlib.crc32(f"{key[0]} {key[1]} {text}".encode())


class Format1:
    """Release 1.1.0 kept one set of rules, and not the order in which games were played."""

    def __init__(self) -> None:
        self.tables = {
            "season": "CREATE TABLE season (checksum INTEGER, league TEXT, seed TEXT,"
            " schedule TEXT, files TEXT)",
            "games": "CREATE TABLE games (checksum INTEGER, number INTEGER PRIMARY KEY,"
            " day INTEGER, away INTEGER, home INTEGER, result TEXT, seed TEXT, ticket TEXT,"
            " sides TEXT, answers TEXT, lines TEXT)",
        }

    def checksums(self, book: Connection) -> dict[EntryKey, int]:
        ((cover,),) = book.execute("SELECT checksum FROM season")
        games = book.execute("SELECT number, checksum FROM games")
        return {("season", 1): cover, ("rules", 1): cover} | {("games", n): c for n, c in games}

    def body(self, book: Connection, key: EntryKey) -> EntryBody:
        kind, number = key
        if kind == "games":
            row = self._row(book, "SELECT * FROM games WHERE number = ?", number)
            texts = ("result", "seed", "sides", "answers", "lines")
            body = {name: row[name] for name in ("day", "away", "home", "ticket")}
            body |= {name: json.loads(row[name]) for name in texts}
            return body | {"rules": 1, "order": number}
        row = self._row(book, "SELECT * FROM season")
        if kind == "season":
            return {"seed": int(row["seed"]), "schedule": json.loads(row["schedule"])}
        files = stored_by("1.1", json.loads(row["files"]))
        return {"league": row["league"], "game": None, "files": files}

    @staticmethod
    def _row(book: Connection, query: str, *values: int) -> dict[str, Any]:
        (row,) = found = book.execute(query, values)
        if row[0] != zlib.crc32(_json(row[1:]).encode()):
            raise ValueError(query)
        return {column[0]: value for column, value in zip(found.description, row, strict=True)}


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


FORMAT = 2
CURRENT = Format2()
FORMATS: dict[int, BookFormat] = {1: Format1(), FORMAT: CURRENT}
