"""From games' scorebooks and sheets to the lines that a record book keeps, many games at once."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dicerules.baseball import game_sheet
from dicerules.baseball.game_sheet import GameSheet, Participant
from dicerules.baseball.scorebook import BookLine, PlayerLines, Scorebook
from dicerules.compiler.records import Record, memory_of, sized, span
from dicerules.program.layout import Words
from dicerules.scoring.lines import FIGURES, PITCHING_FIGURES, pitching_line_of
from dicerules.season.game_lines import (
    COLUMNS,
    COUNTS,
    GAMES,
    LINE_ROLES,
    PERSON,
    ROLE,
    SIDE,
    SPLIT,
    GameLines,
    Hand,
    position_number,
)
from dicerules.simulation.arrays import Ints

_SHAPES = sized()
_HIS = _SHAPES.places(Participant)  # the columns of a participant's row
_LINE, _LINES, _PARTICIPANT = (
    _SHAPES.of(kind).size for kind in (BookLine, PlayerLines, Participant)
)
_STARTS, _TURNS, _ERRORS = (
    COUNTS.index(name) for name in ("starts", "plate_appearances", "errors")
)
_BATTING, _PITCHING, _FIELDING = map(LINE_ROLES.index, ("batting", "pitching", "fielding"))
_HANDS = np.array([Hand.UNKNOWN, Hand.LEFT, Hand.RIGHT])
_Rows: TypeAlias = tuple[NDArray[np.intp], NDArray[np.int32]]  # the man whose each is, and they


class TakenSheet(NamedTuple):
    """A copy of what one game has written, with a row for each man who took part."""

    people: list[str]
    is_home: NDArray[np.bool_]
    lines: Ints
    parts: Ints
    halves: list[int]
    words: Words


class SheetReader:
    """For a book and a sheet that may be used for game after game."""

    def __init__(self, book: Scorebook, sheet: GameSheet, words: Words) -> None:
        self._sheet, self._words, self._runs = sheet, words, _numbers(sheet.runs)
        self._lines = _numbers(book.lines).reshape(-1, _LINES)
        self._parts = _numbers(sheet.players).reshape(-1, _PARTICIPANT)

    def take(self, people: Sequence[str], first_at_home: int) -> TakenSheet:
        """`people` go by their numbers in the game."""
        parts, halves = self._parts[: len(people)], self._sheet.halves
        (players,) = (parts[:, _HIS.place] | parts[:, _HIS.came_to_pitch]).nonzero()
        return TakenSheet(
            [people[player] for player in players.tolist()],
            players >= first_at_home,
            self._lines[players],
            parts[players],
            self._runs[:halves].tolist() if halves <= len(self._runs) else [],
            self._words,
        )


def _numbers(record: Record) -> Ints:
    return np.asarray(memory_of(record)[span(record)], np.int64)


def game_lines_of(sheets: Sequence[TakenSheet]) -> list[GameLines]:
    lines, parts = (
        np.concatenate([getattr(s, part) for s in sheets]) for part in ("lines", "parts")
    )
    counts = [len(sheet.people) for sheet in sheets]
    game = np.repeat(np.arange(len(sheets)), counts)
    side = np.concatenate([sheet.is_home for sheet in sheets])
    people = [tuple(dict.fromkeys(sheet.people)) for sheet in sheets]
    person = [own.index(who) for own, s in zip(people, sheets, strict=True) for who in s.people]
    batting_order = parts[:, _HIS.place] << 32 | parts[:, _HIS.came_to_bat]
    orders = {_BATTING: batting_order, _PITCHING: parts[:, _HIS.came_to_pitch]}
    tables = [_rows_in_role(role, lines, parts, order) for role, order in orders.items()]
    fielding_order = np.where(batting_order > 0, batting_order, (1 << 62) + orders[_PITCHING])
    tables.append(_fielding_rows(parts, fielding_order, game, sheets))
    men, rows = map(np.concatenate, zip(*tables, strict=True))
    rows[:, SIDE], rows[:, PERSON] = side[men], np.array(person)[men]
    rows = rows[np.argsort(2 * game[men] + side[men], kind="stable")]
    innings = [(sheet.halves[::2], sheet.halves[1::2]) if sheet.halves else () for sheet in sheets]
    return GameLines.many(
        people, rows, np.bincount(game[men], minlength=len(sheets)).tolist(), innings
    )


def _rows_in_role(role: int, lines: Ints, parts: Ints, order: Ints) -> _Rows:
    """A row for each hand that a man faced, and whose it is. His first has what is of no hand."""
    (men,) = order.nonzero()
    men = men[np.argsort(order[men], kind="stable")]
    by_hand = np.empty((len(men), len(_HANDS), _LINE), np.float32)
    by_hand[:, 1:] = parts[men, span(_HIS.against)].reshape(-1, 2, 2, _LINE)[:, :, role]
    by_hand[:, 0] = lines.reshape(-1, 2, _LINE)[men, role] - by_hand[:, 1] - by_hand[:, 2]
    counts = (by_hand.reshape(-1, _LINE) @ _counts_of_a_line(role)).astype(np.int32)
    counts = counts.reshape(len(men), len(_HANDS), len(COUNTS))
    kept, each = counts[:, :, _TURNS] > 0, np.arange(len(men))
    first = kept.argmax(axis=1)
    counts[each, first] += counts[:, 0] * (first > 0)[:, None]
    came = parts[men, _HIS.came_to_pitch if role == _PITCHING else _HIS.came_to_bat]
    counts[each, first, _STARTS] = started = came == game_sheet.AT_THE_START
    counts[each, first, COUNTS.index("games")] = started | kept.any(axis=1)
    kept[each, first] = True
    whose, hand = kept.nonzero()
    rows = np.empty((len(whose), len(COLUMNS)), np.int32)
    rows[:, ROLE], rows[:, SPLIT], rows[:, GAMES:] = role, _HANDS[hand], counts[kept]
    return men[whose], rows


def _fielding_rows(parts: Ints, order: Ints, game: Ints, sheets: Sequence[TakenSheet]) -> _Rows:
    men = np.argsort(order, kind="stable")
    played = np.arange(game_sheet.MOST_POSITIONS) < parts[men, _HIS.fielding.count, None]
    whose, turn = played.nonzero()
    men = men[whose]
    first = _HIS.fielding.items[0]
    column = turn * (span(first).stop - span(first).start)
    words, rows = parts[men, first.position + column], np.zeros((len(men), len(COLUMNS)), np.int32)
    for spelling in {sheet.words for sheet in sheets}:
        own = np.array([sheet.words is spelling for sheet in sheets])[game[men]]
        for word in np.unique(words[own]).tolist():
            rows[own & (words == word), SPLIT] = _position_number(word, spelling)
    came = parts[men][:, [_HIS.came_to_bat, _HIS.came_to_pitch]]
    rows[:, ROLE], rows[:, GAMES] = _FIELDING, 1
    rows[:, GAMES + _STARTS] = (turn == 0) & (came == game_sheet.AT_THE_START).any(axis=1)
    rows[:, GAMES + _ERRORS] = parts[men, first.errors + column]
    return men, rows


def _position_number(word: int, words: Words) -> int:
    pinch = {game_sheet.PINCH_HITTER: "ph", game_sheet.PINCH_RUNNER: "pr"}
    return position_number(pinch.get(word) or words.spelling(word))


@cache
def _counts_of_a_line(role: int) -> NDArray[np.float32]:
    """What each number of a scorebook's line adds to each of `COUNTS`."""
    figures = PITCHING_FIGURES if role == _PITCHING else FIGURES
    ones = (pitching_line_of(_SHAPES.view(BookLine, one)) for one in np.eye(_LINE).tolist())
    rows = [[getattr(line, name) if name in figures else 0 for name in COUNTS] for line in ones]
    return np.array(rows, np.float32)
