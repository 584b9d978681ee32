"""The tables of each format that a book has had. Each is read as today's entries.

So an old book is read where it lies, and to migrate it is to write down what was read.
SQLite checks its own structure but not what the rows hold, so each row has a checksum too.
A row that is not as it was written raises `ValueError`.
"""

from __future__ import annotations

import json
import zlib
from collections.abc import Iterable, Iterator
from sqlite3 import Connection
from typing import Any, Protocol

from dicerules.loading.stored import stored_by
from dicerules.season.books.contents import Cover, EntryKey, StoredLeague
from dicerules.season.books.spelling import SPELLINGS, game_of, schedule_of
from dicerules.season.directory import Directory
from dicerules.season.game_lines import GameLines, Hand, LineRow, position_number
from dicerules.season.model import ROLES
from dicerules.season.records import GameRecord


class BookFormat(Protocol):
    tables: dict[str, str]  # the statement that made each

    def checksums(self, book: Connection) -> dict[EntryKey, int]:
        """Of every entry. One changes whenever its entry does."""

    def entries(self, book: Connection, keys: Iterable[EntryKey]) -> Iterator[Any]: ...


class Format2:
    def __init__(self) -> None:
        self.tables = {
            "entries": "CREATE TABLE entries (kind TEXT, number INTEGER, checksum INTEGER,"
            " body TEXT, PRIMARY KEY (kind, number))"
        }

    def checksums(self, book: Connection) -> dict[EntryKey, int]:
        rows = book.execute("SELECT kind, number, checksum FROM entries")
        return {(kind, number): checksum for kind, number, checksum in rows}

    def entries(self, book: Connection, keys: Iterable[EntryKey]) -> Iterator[Any]:
        query = "SELECT checksum, body FROM entries WHERE kind = ? AND number = ?"
        for kind, number in keys:
            ((checksum, text),) = book.execute(query, (kind, number))
            if checksum != self._checksum((kind, number), text):
                raise ValueError(kind, number)
            yield SPELLINGS[kind].read(number, json.loads(text))

    def put(self, book: Connection, key: EntryKey, entry: object) -> None:
        """An entry of None takes the entry out."""
        book.execute("DELETE FROM entries WHERE kind = ? AND number = ?", key)
        if entry is not None:
            text = _json(SPELLINGS[key[0]].write(entry))
            row = (*key, self._checksum(key, text), text)
            book.execute("INSERT INTO entries VALUES (?, ?, ?, ?)", row)

    @staticmethod
    def _checksum(key: EntryKey, text: str) -> int:
        return zlib.crc32(f"{key[0]} {key[1]} {text}".encode())


class Format1:
    """Release 1.1.0 kept one set of rules and no directory, so to read it is to load its league.

    Nor did it keep the order of play, the runs in each inning, or where a substitute fielded.
    """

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

    def entries(self, book: Connection, keys: Iterable[EntryKey]) -> Iterator[Any]:
        row = self._row(book, "SELECT * FROM season")
        files = stored_by("1.1", json.loads(row["files"]))
        rules = StoredLeague(row["league"], tuple(files.items()))
        directory = Directory.of(rules.load(schedule_of(json.loads(row["schedule"]))))
        others = {"season": Cover(int(row["seed"]), directory), "rules": rules}
        for kind, number in keys:
            yield self._game(book, number, directory) if kind == "games" else others[kind]

    def _game(self, book: Connection, number: int, directory: Directory) -> GameRecord:
        row = self._row(book, "SELECT * FROM games WHERE number = ?", number)
        body = row | {
            name: json.loads(row[name]) for name in ("result", "seed", "sides", "answers")
        }
        body |= {"rules": 1, "order": number, "key": None, "innings": (), "people": (), "lines": ""}
        sides = json.loads(row["lines"])
        record = game_of(number, body | {"counters": [one.get("counters", {}) for one in sides]})
        rows = []
        for side, (team, lines) in enumerate(zip(record.fixture.teams, sides, strict=False)):
            posts = dict(record.selections[side].lineup)
            for role in ROLES:
                for own, figures in lines[role].items():
                    who = directory.person(team, own).id
                    rows.append(LineRow(side, who, role, Hand.UNKNOWN, figures))
                    fields = "starts" in figures and own not in lines["pitching"]
                    post = "p" if role == "pitching" else posts.get(own) if fields else None
                    if post:
                        played = {name: figures.get(name, 0) for name in ("games", "starts")}
                        rows.append(LineRow(side, who, "fielding", position_number(post), played))
        return record._replace(lines=GameLines.from_rows(rows))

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
