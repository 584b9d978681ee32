"""Adds up the lines of a season's games."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from dicerules.season.game_lines import (
    GAMES,
    KEPT_COLUMNS,
    LINE_ROLES,
    NUMBER,
    PERSON,
    POSITIONS,
    ROLE,
    ROW,
    SIDE,
    SPLIT,
)
from dicerules.season.model import ROLES, Figures, Role
from dicerules.season.records import GameRecord

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Totals: TypeAlias = Mapping[tuple[Role, int, str], Figures]  # by role, team and person
_Label: TypeAlias = tuple[int, int, str, int]  # role, team, person and position
_GAMES_AT_ONCE = 500  # so that a season's lines are never all copied


class SeasonTotals(NamedTuple):
    lines: Totals
    fielding: Mapping[tuple[int, str, str], Figures] = {}  # by team, person and position


class AllRows(NamedTuple):
    """The lines of several games, in one table. The next three have an item for each row."""

    table: NDArray[np.int32]
    game: NDArray[np.intp]  # its place among those that were given
    team: NDArray[np.intp]
    person: NDArray[np.intp]  # a place in `people`
    people: list[str]


def rows_of(records: Sequence[GameRecord]) -> AllRows:
    import numpy as np

    data = b"".join(record.lines.table for record in records)
    table = np.frombuffer(data, NUMBER).reshape(-1, len(KEPT_COLUMNS))
    sizes = [len(record.lines.table) // ROW.size for record in records]
    game = np.repeat(np.arange(len(records)), sizes)
    team = np.array([record.fixture.teams for record in records])[game, table[:, SIDE]]

    # Each game numbers its own people, so number them again for all the games.
    numbers: dict[str, int] = {}
    listed = [numbers.setdefault(who, len(numbers)) for one in records for who in one.lines.people]
    first_listed = np.cumsum([0, *(len(record.lines.people) for record in records)])
    person = np.array(listed)[first_listed[game] + table[:, PERSON]]
    return AllRows(table, game, team, person, list(numbers))


def totals_of(records: Collection[GameRecord]) -> SeasonTotals:
    """Whoever played first comes first."""
    records = [record for record in records if record.lines.table]
    sums: dict[_Label, NDArray[np.float64]] = {}
    for first in range(0, len(records), _GAMES_AT_ONCE):
        for label, row in _sums(records[first : first + _GAMES_AT_ONCE]):
            sums[label] = sums[label] + row if label in sums else row
    lines, fielding = {}, {}
    for (role, team, person, post), row in sums.items():
        named = zip(KEPT_COLUMNS[GAMES:], row.tolist(), strict=True)
        figures = {name: int(count) for name, count in named if count}
        if LINE_ROLES[role] == "fielding":
            fielding[team, person, POSITIONS[post]] = figures
        else:
            lines[ROLES[role], team, person] = figures
    return SeasonTotals(lines, fielding)


def _sums(records: Sequence[GameRecord]) -> Iterator[tuple[_Label, NDArray[np.float64]]]:
    import numpy as np

    table, _, team, person, people = rows_of(records)
    is_fielding = table[:, ROLE] == LINE_ROLES.index("fielding")
    parts = (table[:, ROLE], team, person, table[:, SPLIT] * is_fielding)
    keys = np.ravel_multi_index(parts, [part.max() + 1 for part in parts])
    _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
    sums = np.stack([np.bincount(groups, counts) for counts in table[:, GAMES:].T], axis=1)

    order = np.argsort(firsts)
    labels = np.stack(parts, axis=1)[firsts[order]].tolist()
    for (role, club, who, post), row in zip(labels, sums[order], strict=True):
        yield (role, club, people[who], post), row
