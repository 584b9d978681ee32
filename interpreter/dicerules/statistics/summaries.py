"""Finds the rows that add up a sheet of statistics, whatever they are called."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping

from dicerules.statistics.records import Figures

_NOT_ADDED_UP = ("g", "gs")  # a team plays fewer games than its players do together
_FEWEST_ADDED = 3  # one line is too often the sum of two others by chance


def sums(lines: Mapping[int, Figures], teams: Mapping[int, Hashable]) -> set[int]:
    """The rows, by number, that add up all the others of their team or of the sheet."""
    squads = defaultdict[Hashable, dict[int, Figures]](dict)
    for row, line in lines.items():
        squads[teams[row]][row] = line
    found = {row for squad in squads.values() for row in _sums(squad)}
    return found | _sums({row: line for row, line in lines.items() if row not in found})


def _sums(lines: Mapping[int, Figures]) -> set[int]:
    counts = {
        row: {name: int(n) for name, n in line.items() if n and name not in _NOT_ADDED_UP}
        for row, line in lines.items()
    }
    whole = Counter[str]()
    for line in counts.values():
        whole.update(line)
    if sum(map(bool, counts.values())) <= _FEWEST_ADDED:
        return set()
    return {
        row
        for row, line in counts.items()
        if len(line) > 1 and all(2 * count == whole[name] for name, count in line.items())
    }
