"""From games' scorebooks and sheets to the lines that a record book keeps, many games at once."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dicerules.baseball import game_sheet
from dicerules.baseball.game_sheet import GameSheet, Participant
from dicerules.baseball.scorebook import BookLine, PlayerLines, Scorebook
from dicerules.compiler.records import cells_of, sized, span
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
_LINES, _LINE = _SHAPES.places(PlayerLines), _SHAPES.of(BookLine).size
_STARTS, _TURNS, _ERRORS = (
    COUNTS.index(name) for name in ("starts", "plate_appearances", "errors")
)
_BATTING, _PITCHING, _FIELDING = map(LINE_ROLES.index, ("batting", "pitching", "fielding"))
_HANDS = np.array([Hand.UNKNOWN, Hand.LEFT, Hand.RIGHT])
_Rows: TypeAlias = tuple[NDArray[np.intp], NDArray[np.int32]]  # the man whose each is, and they


class SheetRows(NamedTuple):
    """Each has an item for each man who took part in some games, game by game."""

    game: Ints  # from 0
    side: Ints
    person: list[str]
    lines: Ints  # a `PlayerLines`
    parts: Ints  # a `Participant`


def rows_in(
    book: Scorebook, sheet: GameSheet, people: Sequence[str], first_at_home: int
) -> SheetRows:
    """Of one game. `people` go by their numbers in it."""
    lines, parts = (
        np.array(cells_of(one), np.int64).reshape(len(people), -1)
        for one in (book.lines, sheet.players)
    )
    (players,) = (parts[:, _HIS.place] | parts[:, _HIS.came_to_pitch]).nonzero()
    sides, named = (
        (players >= first_at_home).astype(np.int64),
        [people[n] for n in players.tolist()],
    )
    return SheetRows(np.zeros_like(sides), sides, named, lines[players], parts[players])


def innings_of(halves: Sequence[int]) -> Sequence[Sequence[int]]:
    """From the numbers of a `HalfInnings`. Nothing, if there were too many to keep."""
    count, *runs = halves
    return (runs[:count:2], runs[1:count:2]) if count <= len(runs) else ()


def game_lines_of(
    men: SheetRows, innings: Sequence[Sequence[Sequence[int]]], words: Words
) -> list[GameLines]:
    parts, numbers = men.parts, [dict[str, int]() for _ in innings]
    games = map(numbers.__getitem__, men.game.tolist())
    person = [own.setdefault(who, len(own)) for own, who in zip(games, men.person, strict=True)]
    batting_order = parts[:, _HIS.place] << 32 | parts[:, _HIS.came_to_bat]
    orders = {_BATTING: batting_order, _PITCHING: parts[:, _HIS.came_to_pitch]}
    tables = [_rows_in_role(role, men, order) for role, order in orders.items()]
    fielding_order = np.where(batting_order > 0, batting_order, (1 << 62) + orders[_PITCHING])
    tables.append(_fielding_rows(parts, fielding_order, words))
    whose, rows = map(np.concatenate, zip(*tables, strict=True))
    rows[:, SIDE], rows[:, PERSON] = men.side[whose], np.array(person)[whose]
    rows = rows[np.argsort(2 * men.game[whose] + men.side[whose], kind="stable")]
    sizes = np.bincount(men.game[whose], minlength=len(innings)).tolist()
    return GameLines.many([*map(tuple, numbers)], rows, sizes, innings)


def _rows_in_role(role: int, everybody: SheetRows, order: Ints) -> _Rows:
    """A row for each hand that a man faced, and whose it is. His first has what is of no hand."""
    (men,) = order.nonzero()
    men, parts = men[np.argsort(order[men], kind="stable")], everybody.parts
    own = (_LINES.batting, _LINES.pitching)[role]
    hands = ((hand.batting, hand.pitching)[role] for hand in _HIS.against)
    lines = (everybody.lines[men, span(own)], *(parts[men, span(hand)] for hand in hands))
    figures = np.stack(lines, axis=1, dtype=np.float32).reshape(-1, _LINE) @ _counts_of_a_line(role)
    counts = figures.astype(np.int32).reshape(len(men), len(_HANDS), len(COUNTS))
    counts[:, 0] -= counts[:, 1] + counts[:, 2]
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


def _fielding_rows(parts: Ints, order: Ints, words: Words) -> _Rows:
    men = np.argsort(order, kind="stable")
    played = np.arange(game_sheet.MOST_POSITIONS) < parts[men, _HIS.fielding.count, None]
    whose, turn = played.nonzero()
    men, rows = men[whose], np.zeros((len(whose), len(COLUMNS)), np.int32)
    places = np.array([(line.position, line.errors) for line in _HIS.fielding.items])[turn]
    used, position = np.unique(parts[men, places[:, 0]], return_inverse=True)
    rows[:, SPLIT] = np.array([_position_number(n, words) for n in used.tolist()], int)[position]
    came = (parts[men, time] for time in (_HIS.came_to_bat, _HIS.came_to_pitch))
    started = np.logical_or(*(time == game_sheet.AT_THE_START for time in came))
    rows[:, ROLE], rows[:, GAMES], rows[:, GAMES + _STARTS] = _FIELDING, 1, started & (turn == 0)
    rows[:, GAMES + _ERRORS] = parts[men, places[:, 1]]
    return men, rows


@lru_cache(maxsize=256)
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
