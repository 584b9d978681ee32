"""Reads one of Retrosheet's game logs: a row for each game of a year, with no titles."""

from __future__ import annotations

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Collection, Iterator
from datetime import date
from pathlib import PurePosixPath
from typing import NamedTuple

from dicerules import limits
from dicerules.diagnostics import RulesError, Source, Span, UsageError, listing, problem
from dicerules.loading.files import read, read_path
from dicerules.text import printable

NOTICE = (
    "The information used here was obtained free of charge from and is copyrighted by Retrosheet. "
    "Interested parties may contact Retrosheet at www.retrosheet.org"
)
AGAIN = "Download it again from www.retrosheet.org/gamelogs."

_COLUMNS = 161
# Each pair is for the visitors and then the home side.
_TEAMS, _RUNS, _STARTERS, _ORDERS = (3, 6), (9, 10), (101, 103), (105, 132)
_NUMBER, _FINISHED_LATER, _WINNER, _LOSER, _SAVE = 1, 13, 93, 95, 97
_POSITIONS = dict(enumerate(("p", "c", "1b", "2b", "3b", "ss", "lf", "cf", "rf", "dh"), 1))
_NINE = 9
_NOT_A_LOG = "Give the file as Retrosheet has it, such as gl1961.zip or GL1961.TXT."


class LoggedMan(NamedTuple):
    id: str  # Retrosheet's, or "" if it is not known who he was
    name: str


class LoggedSide(NamedTuple):
    team: str
    starter: LoggedMan
    order: tuple[tuple[LoggedMan, str], ...]  # each with his position, if it is known
    decided: tuple[LoggedMan, ...]  # its pitchers who won, lost or saved


class RealGame(NamedTuple):
    at: Span
    date: date
    number: str  # the games of a doubleheader are in the order of these
    sides: tuple[LoggedSide, ...]


def read_log(name: str, years: Collection[int]) -> list[RealGame]:
    """In the order of play, and all of one year: the one in `years`, if there is one."""
    if len(years) > 1:
        raise UsageError(
            f"A game log has one year, and these teams are of {listing(sorted(years))}."
        )
    source = _text_of(name, min(years, default=None))
    games = sorted(_games(source), key=lambda game: (game.date, game.number))
    if not games:
        raise problem(Span(Source(name)), "missing-value", "this game log has no games", AGAIN)
    found = sorted({game.date.year for game in games})
    year = min(years, default=found[0])
    if year not in found:
        message = f"this is the game log of {listing(found)}, not of {year}"
        mend = f"Give gl{year}.zip, or ask for {found[0]}."
        raise problem(Span(Source(name)), "bad-value", message, mend)
    if not years and len(found) > 1:
        raise UsageError(f"This game log has the years {listing(found)}. Pick one, with --year.")
    return [game for game in games if game.date.year == year]


def _text_of(name: str, year: int | None) -> Source:
    at = Span(Source(name))
    if not zipfile.is_zipfile(name) and not name.lower().endswith(".zip"):
        return read_path(name, most=limits.GAME_LOG_BYTES)
    try:
        with zipfile.ZipFile(name) as archive:
            member = _log_among(archive.namelist(), year, at)
            with archive.open(member) as stream:
                data = io.BytesIO(stream.read(limits.GAME_LOG_BYTES + 1))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise problem(at, "unreadable-file", "this zip is cut short or damaged", AGAIN) from None
    except OSError:
        return read_path(name, most=limits.GAME_LOG_BYTES)  # which says why it cannot be read
    return read(f"{name}/{printable(member)}", data, limits.GAME_LOG_BYTES)


def _log_among(members: list[str], year: int | None, at: Span) -> str:
    """Retrosheet has zips of many years too. A Mac adds hidden files to one that it makes."""
    names = {member: PurePosixPath(member).name.lower() for member in members}
    texts = [m for m, name in names.items() if re.fullmatch(r"[^.].*\.(?:txt|csv)", name)]
    found = [member for member in texts if f"gl{year}" in names[member]] or texts
    if len(found) != 1:
        wanted = f"gl{year}.txt" if year else "one game log"
        mend = _NOT_A_LOG if year or not found else "Pick a year, with --year."
        raise problem(at, "wrong-shape", f"this zip does not hold {wanted}", mend)
    return found[0]


def _games(source: Source) -> Iterator[RealGame]:
    lines = source.text.split("\n")
    filled = [
        (start, line)
        for start, line in zip(source.line_starts, lines, strict=False)
        if line.strip(' ,;\t"\x1a')
    ]
    seen: dict[tuple[object, ...], RealGame] = {}
    for place, (start, line) in enumerate(filled):
        at = Span(source, start, start + min(len(line), 40))
        try:
            (row,) = csv.reader(
                [line], delimiter=max(",;\t", key=line.count), skipinitialspace=True
            )
            cells = [cell.strip() for cell in row]
        except csv.Error:
            cells = []
        if len(cells) < _COLUMNS or any(cells[_COLUMNS:]):
            raise _misshapen(at, len(cells), is_last=0 < place == len(filled) - 1)
        game = _game(at, cells)
        if seen.setdefault((game.date, game.number, game.sides), game) is not game:
            raise problem(at, "duplicate-key", "this game is here twice", "Delete this row.")
        yield game


def _misshapen(at: Span, cells: int, *, is_last: bool) -> RulesError:
    if is_last and cells < _COLUMNS:
        return problem(at, "wrong-shape", "this game log is cut short, in this row", AGAIN)
    message = f"a row of a game log has {_COLUMNS} cells, and this has {cells}"
    return problem(at, "wrong-shape", message, _NOT_A_LOG)


def _game(at: Span, cells: list[str]) -> RealGame:
    try:
        day = date.fromisoformat(cells[0].removesuffix(".0"))
    except ValueError:
        message = f'a game starts with a date such as 19610410, and not "{cells[0]:.20}"'
        raise problem(at, "bad-value", message, _NOT_A_LOG) from None

    def man(column: int) -> LoggedMan:
        return LoggedMan(cells[column], printable(cells[column + 1]) if cells[column] else "")

    def position(column: int) -> str:
        return _POSITIONS.get(_count(cells[column]), "")

    runs, sides = [_count(cells[column]) for column in _RUNS], []
    for side, first in enumerate(_ORDERS):
        columns = range(first, first + 3 * _NINE, 3)
        order = tuple((man(column), position(column + 2)) for column in columns)
        decided = (_WINNER, _SAVE) if runs[side] > runs[1 - side] else (_LOSER,)
        is_of_this_day = runs[0] != runs[1] and not cells[_FINISHED_LATER]
        pitchers = tuple(map(man, decided)) if is_of_this_day else ()
        sides.append(LoggedSide(cells[_TEAMS[side]], man(_STARTERS[side]), order, pitchers))
    return RealGame(at, day, cells[_NUMBER], tuple(sides))


def _count(cell: str) -> int:
    return int(found[1]) if (found := re.fullmatch(r"([0-9]{1,3})(?:\.0*)?", cell)) else 0
