"""What each player did in one game, packed so that a season of games is quick to keep and add up.

A game is a table of whole numbers. Its rows add up: a man's line is the sum of his rows, of which
he may have one for each hand that he faced. They are in the order of a box score.
"""

from __future__ import annotations

import struct
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

LineRole: TypeAlias = Literal["batting", "pitching", "fielding"]

# Books store places in these lists, so whatever is new goes at the end.
LINE_ROLES: tuple[LineRole, ...] = ("batting", "pitching", "fielding")
POSITIONS = ("", "p", "c", "1b", "2b", "3b", "ss", "lf", "cf", "rf", "dh", "ph", "pr", "of", "if")
COUNTS = (
    *("games", "starts", "plate_appearances", "at_bats", "runs", "hits", "doubles", "triples"),
    *("home_runs", "rbi", "walks", "hit_by_pitch", "strikeouts", "sacrifice_flies"),
    *("sacrifice_bunts", "stolen_bases", "caught_stealing", "double_plays", "triple_plays"),
    *("errors", "wild_pitches", "outs", "left_on_base", "intentional_walks"),
    *("earned_runs", "wins", "losses", "saves"),
)
COLUMNS = ("side", "person", "role", "split", *COUNTS)  # as they are given
FEATS = ("complete_games", "shutouts")  # which follow from them
KEPT_COLUMNS = (*COLUMNS, *FEATS)

SIDE, PERSON, ROLE, SPLIT, GAMES = range(5)
NUMBER = "<i4"  # as NumPy spells it
ROW = struct.Struct(f"<{len(KEPT_COLUMNS)}i")
_OWNER = struct.Struct(f"<4xi{ROW.size - 8}x")  # a row's person, and nothing else
_RUNS = COLUMNS.index("runs")


class Hand(IntEnum):
    """Of the pitcher whom a batter faced, or of the batter whom a pitcher faced."""

    UNKNOWN = 0
    LEFT = 1
    RIGHT = 2


class LineRow(NamedTuple):
    side: int  # 0 is away
    person: str
    role: LineRole
    split: int  # a `Hand`, or for fielding a place in `POSITIONS`
    figures: Mapping[str, int]  # those that are not 0


class GameLines(NamedTuple):
    people: tuple[str, ...] = ()  # a row's person is a place here
    table: bytes = b""  # one `ROW` after another
    innings: tuple[tuple[int, ...], ...] = ()  # each side's runs in each half, if they are known

    @classmethod
    def of(
        cls, people: Sequence[str], rows: ArrayLike, innings: Iterable[Iterable[int]] = ()
    ) -> GameLines:
        """From a table that has the `COLUMNS`."""
        import numpy as np

        table = np.array(rows, NUMBER).reshape(-1, len(COLUMNS))
        used, table[:, PERSON] = np.unique(table[:, PERSON], return_inverse=True)
        named = tuple(people[place] for place in used.tolist())
        return cls.many([named], table, [len(table)], [innings])[0]

    @classmethod
    def many(
        cls,
        people: Sequence[tuple[str, ...]],
        rows: NDArray[np.int32],
        sizes: Sequence[int],
        innings: Sequence[Iterable[Iterable[int]]],
    ) -> list[GameLines]:
        """From one table, which has so many rows for each game in turn."""
        import numpy as np

        table = np.zeros((len(rows), len(KEPT_COLUMNS)), NUMBER)
        table[:, : len(COLUMNS)] = rows
        (pitching,) = (table[:, ROLE] == LINE_ROLES.index("pitching")).nonzero()
        staff = 2 * np.repeat(np.arange(len(people)), sizes)[pitching] + table[pitching, SIDE]
        staffs, firsts = np.unique(staff, return_index=True)
        pitchers, runs = (np.bincount(staff, table[pitching, n])[staffs] for n in (GAMES, _RUNS))
        feats = (pitchers == 1, (pitchers == 1) & (runs == 0))
        table[pitching[firsts], len(COLUMNS) :] = np.transpose(feats)
        ends = pairwise([0, *np.cumsum(sizes).tolist()])
        return [
            cls(named, table[first:end].tobytes(), tuple(tuple(map(int, side)) for side in halves))
            for named, (first, end), halves in zip(people, ends, innings, strict=True)
        ]

    @classmethod
    def from_rows(cls, rows: Sequence[LineRow], innings: Iterable[Iterable[int]] = ()) -> GameLines:
        people = list(dict.fromkeys(row.person for row in rows))
        table = [
            [
                *(row.side, people.index(row.person), LINE_ROLES.index(row.role), row.split),
                *(row.figures.get(name, 0) for name in COUNTS),
            ]
            for row in rows
        ]
        return cls.of(people, table, innings)

    def rows(self, person: str | None = None) -> Iterator[LineRow]:
        """One man's, or everybody's."""
        if person is None:
            rows = ROW.iter_unpack(self.table)
        else:
            his = (self.people.index(person) if person in self.people else None,)
            owners = enumerate(_OWNER.iter_unpack(self.table))
            rows = (ROW.unpack_from(self.table, n * ROW.size) for n, one in owners if one == his)
        for side, who, role, split, *counts in rows:
            named = zip(KEPT_COLUMNS[GAMES:], counts, strict=True)
            figures = {name: count for name, count in named if count}
            yield LineRow(side, self.people[who], LINE_ROLES[role], split, figures)

    def whole(self) -> dict[tuple[int, LineRole, str], Counter[str]]:
        """Each man's line, by side, role and person."""
        lines: dict[tuple[int, LineRole, str], Counter[str]] = {}
        for row in self.rows():
            lines.setdefault((row.side, row.role, row.person), Counter()).update(row.figures)
        return lines


def position_number(position: str) -> int:
    """0 is for any that `POSITIONS` lacks."""
    return POSITIONS.index(word) if (word := position.lower()) in POSITIONS else 0
