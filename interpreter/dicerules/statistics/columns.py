"""Judges each column of a sheet of statistics by its title and its values together.

A title only proposes a meaning: one site's `Lg` is a league, and another's a number of runs. So
the values must bear it out. Whatever is not used is named, with the figures that were not found.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from dicerules.diagnostics import listing, problem
from dicerules.language.formulas import COUNTS, POSITIONS
from dicerules.loading.rosters.spreadsheet import SheetRow
from dicerules.statistics import cells
from dicerules.statistics.titles import (
    ABOUT_THE_PLAYER,
    FROM_RATES,
    HEADINGS,
    PITCHING_TITLES,
    TITLES,
)
from dicerules.text import squeeze

_FIELDING = ("po", "a", "e")
_TAKEN_ON_TRUST = ("name", "first", "last", "ab", "ip")  # nothing can be read without them
_PAIR = re.compile(r"(\w+) ?[-/] ?(\w+)")  # a title such as W-L or B/T, and each of its values
_NO_FIGURES = ("rk", "rank", "#", "no", "number", "jersey", "age")
_ONLY_PITCHING = {"er", "era", "w", "l", "sv", "bf", "k/9"}
_MOST_NAMED = 20
# What most values of such a column are, and how to tell.
_KINDS: dict[str, tuple[str, Callable[[str], object]]] = {
    "league": ("leagues", lambda text: not cells.is_measure(text)),
    "year": ("years", cells.year),
    "position": ("positions", cells.positions),
    "bats": ("hands", cells.hand),
    "throws": ("hands", cells.hand),
}


@dataclass(frozen=True, eq=False)
class StatisticsColumn:
    index: int
    title: str
    meaning: str  # as its title has it, or ""
    values: Sequence[str]  # those that are not blank
    half: int | None = None  # of a column such as W-L

    def text(self, line: SheetRow) -> str:
        text = cells.tidy(line.cell(self.index).value)
        return (
            pair[self.half + 1]
            if self.half is not None and (pair := _PAIR.fullmatch(text))
            else text
        )

    def mostly(self, fits: Callable[[str], object]) -> bool:
        return 2 * sum(bool(fits(value)) for value in self.values) >= len(self.values)


@dataclass
class StatisticsTable:
    """The columns of a sheet that are about its batters, or about its pitchers."""

    who: str
    used: dict[str, StatisticsColumn] = field(default_factory=dict)  # by meaning
    positions: list[StatisticsColumn] = field(default_factory=list)  # these name them
    time_at: dict[str, StatisticsColumn] = field(default_factory=dict)  # these count them
    unused: dict[StatisticsColumn, str] = field(default_factory=dict)  # with why, if not plain
    blank_is_zero: bool = False

    @property
    def is_projection(self) -> bool:
        """A forecast has fractions of hits and of walks."""
        counts = [self.used[n] for n in COUNTS[self.who] if n in self.used and n != "ip"]
        fractional = [one for one in counts if one.values and one.mostly(cells.is_measure)]
        return len(fractional) > max(len(counts) // 2, 1)

    def find_blank_zeros(self, lines: Sequence[SheetRow]) -> None:
        """Some sites never write a 0, and leave such cells empty."""
        counts = [self.used[n] for n in COUNTS[self.who] if n in self.used and n != "ip"]
        texts = [{column.text(line) for line in lines} for column in counts]
        has_zero = any("0" in own for own in texts)
        self.blank_is_zero = not has_zero and sum("" in own for own in texts) > 1

    def account(self) -> Iterator[str]:
        """How it was read, in a few lines."""
        read = [
            (one.index, one.title if _is_plain(one, name) else f"{one.title} as {name.upper()}")
            for name, one in self.used.items()
        ]
        read += [(one.index, one.title) for one in (*self.positions, *self.time_at.values())]
        yield f"Read: {', '.join(title for _, title in sorted(read))}."
        if self.blank_is_zero:
            yield "It has empty cells and no 0 at all, so an empty cell was read as 0."
        if self.is_projection:
            yield "Its counts have fractions, as a forecast's do, and were rounded."
        # A column of counts is the likeliest to be a figure under a title that is not known.
        unused = sorted(self.unused, key=lambda c: (not self.unused[c], not c.mostly(str.isdigit)))
        if named := [f"{c.title} ({why})" if (why := self.unused[c]) else c.title for c in unused]:
            yield f"Passed over: {listing(named, most=_MOST_NAMED)}."
        if missing := [name.upper() for name in self._missing()]:
            counts = any(map(_may_be_a_figure, unused))
            hint = " If a column above is one of these, give it that title." if counts else ""
            yield f"Not found: {listing(missing, most=_MOST_NAMED)}.{hint}"

    def _missing(self) -> list[str]:
        rates = FROM_RATES[self.who]
        found = {*self.used, *(rates[name][0] for name in self.used if name in rates)}
        if "att" in found:
            found.add("cs")
        missing = [name for name in COUNTS[self.who] if name not in found]
        if self.who == "batters" and not self.positions and not self.time_at:
            missing.append("pos")
        return missing


def _may_be_a_figure(column: StatisticsColumn) -> bool:
    is_known = column.meaning or squeeze(column.title).rstrip(".") in _NO_FIGURES
    return not is_known and bool(column.values) and column.mostly(str.isdigit)


def _is_plain(column: StatisticsColumn, name: str) -> bool:
    return name in ABOUT_THE_PLAYER or squeeze(column.title) == name


def tables_of(
    headings: SheetRow | None, header: SheetRow, lines: Sequence[SheetRow]
) -> list[StatisticsTable]:
    """One table, or two where batting and pitching stand side by side."""
    columns = [one for index in range(len(header.cells)) for one in _columns(header, index, lines)]
    meanings = {one.meaning for one in columns}
    if not meanings & {"name", "last"}:
        mend = 'Put a row of titles above the players, such as "Name,Team,AB,H,HR,BB,SO".'
        raise problem(header.at, "missing-column", 'this sheet has no "Name" column', mend)
    parts = _under_headings(headings, columns) if headings else _side_by_side(columns)
    if not any(who in parts for who in COUNTS):
        parts[""], parts[_whose(columns)] = [], parts[""]
    tables = []
    for who, needed in (("batters", "ab"), ("pitchers", "ip")):
        own = [*parts[""], *parts[who]] if who in parts else []
        if any(one.meaning == needed for one in own):
            tables.append(_table(who, own, header))
    if not tables:
        message = 'this sheet has no "AB" column for batters, nor "IP" for pitchers'
        mend = 'Add one. At FanGraphs, export the "Standard" table.'
        raise problem(header.at, "missing-column", message, mend)
    _add_fielding(tables[0], parts["fielders"])
    return tables


def _whose(columns: Sequence[StatisticsColumn]) -> str:
    """Batters' innings in the field come after their at-bats, and with no pitcher's figure."""
    meanings = [one.meaning for one in columns]
    if "ip" not in meanings:
        return "batters"
    bats_first = "ab" in meanings[: meanings.index("ip")]
    return "batters" if bats_first and _ONLY_PITCHING.isdisjoint(meanings) else "pitchers"


def _columns(header: SheetRow, index: int, lines: Sequence[SheetRow]) -> list[StatisticsColumn]:
    """`W-L` over `4-3` is two columns. `BB` over `9.1%` is a rate."""
    title = cells.tidy(header.cells[index].value)
    texts = (cells.tidy(line.cells[index].value) for line in lines if index < len(line.cells))
    values = [text for text in texts if text.lower() not in cells.BLANKS and text != title]
    column = StatisticsColumn(index, title, _meaning(title), values)
    pair = None if column.meaning else _PAIR.fullmatch(title)
    if pair and all(map(_meaning, pair.groups())) and values and column.mostly(_is_pair):
        halves = [found.groups() for found in map(_PAIR.fullmatch, values) if found]
        return [
            StatisticsColumn(index, part, _meaning(part), [both[half] for both in halves], half)
            for half, part in enumerate(pair.groups())
        ]
    if values and all("%" in value for value in values) and (rate := _meaning(f"{title}%")):
        return [replace(column, meaning=rate)]
    return [column] if title else []


def _is_pair(text: str) -> bool:
    """A spreadsheet turns 4-3 into 4-Mar or 3-Apr, and then neither half can be trusted."""
    return bool((pair := _PAIR.fullmatch(text)) and pair[1].isdigit() == pair[2].isdigit())


def _meaning(title: str) -> str:
    return TITLES.get(squeeze(title).replace(".", ""), "")


_Parts = defaultdict[str, list[StatisticsColumn]]  # by whose they are. "" is for everybody's


def _under_headings(headings: SheetRow, columns: list[StatisticsColumn]) -> _Parts:
    whose = {n: HEADINGS.get(squeeze(text)) for n, text in enumerate(headings.values)}
    if len(set(filter(None, whose.values()))) < 2:  # it is only the sheet's own heading
        return _side_by_side(columns)
    parts, who = _Parts(list), ""
    for column in columns:
        who = whose.get(column.index) or who
        parts["" if column.meaning in ABOUT_THE_PLAYER else who].append(column)
    return parts


def _side_by_side(columns: list[StatisticsColumn]) -> _Parts:
    """With hits both before `IP` and after, the pitching starts where the batting cannot go on."""
    meanings = [one.meaning for one in columns]
    innings = meanings.index("ip") if "ip" in meanings else 0
    if not ({"ab", "h"} <= set(meanings[:innings]) and "h" in meanings[innings:]):
        return _Parts(list, {"": columns})
    only_theirs = {*COUNTS["pitchers"], *FROM_RATES["pitchers"]}.difference(COUNTS["batters"])
    start = next(
        place
        for place, name in enumerate(meanings)
        if place > meanings.index("ab")
        and (name in only_theirs or (name in COUNTS["pitchers"] and name in meanings[:place]))
    )
    parts = _Parts(list)
    for place, column in enumerate(columns):
        who = "batters" if place < start else "pitchers"
        parts["" if column.meaning in ABOUT_THE_PLAYER else who].append(column)
    return parts


def _table(who: str, columns: list[StatisticsColumn], header: SheetRow) -> StatisticsTable:
    table = StatisticsTable(who)
    wanted = {*ABOUT_THE_PLAYER, *COUNTS[who], *FROM_RATES[who]}
    if who == "batters":
        wanted |= {"att"} if any(one.half and one.meaning == "att" for one in columns) else set()
    rivals = defaultdict[str, list[StatisticsColumn]](list)
    for column in columns:
        theirs = who == "batters" and squeeze(column.title) in PITCHING_TITLES
        if (
            column.meaning not in wanted
            or theirs
            or (who, column.meaning) == ("pitchers", "position")
        ):
            table.unused[column] = ""
        elif why := _misfit(column):
            table.unused[column] = why
        elif column.meaning == "position":
            table.positions.append(column)
        else:
            rivals[column.meaning].append(column)
    for meaning in sorted(rivals, key="gs".__eq__):
        table.used[meaning] = chosen = _choose(rivals[meaning], table, header)
        table.unused |= {one: "" for one in rivals[meaning] if one is not chosen}
    for rate, (count, _, _) in FROM_RATES[who].items():
        if rate in table.used and count in table.used:
            table.unused[table.used.pop(rate)] = ""
    return table


def _misfit(column: StatisticsColumn) -> str:
    """Why its values cannot be what its title says, if they cannot. One bad cell is only a slip."""
    if column.meaning in _TAKEN_ON_TRUST:
        return ""
    if not column.values:
        return "empty"
    if column.meaning in _KINDS:
        kind, fits = _KINDS[column.meaning]
        measures = sum(map(cells.is_measure, column.values))
        if not column.mostly(fits) or (kind != "years" and 4 * measures > len(column.values)):
            return f"not {kind}"
    elif column.meaning not in ABOUT_THE_PLAYER and not column.mostly(re.compile(r"[.,]?\d").match):
        return "not counts"
    return ""


def _choose(
    rivals: list[StatisticsColumn], table: StatisticsTable, header: SheetRow
) -> StatisticsColumn:
    """Of several columns that could be one figure."""
    rivals = [
        one for one in rivals if squeeze(one.title) in PITCHING_TITLES and one.mostly(str.isdigit)
    ] or rivals
    meaning = rivals[0].meaning
    if meaning == "gs" and (games := table.used.get("g")):  # starts follow the games they are of
        rivals = [one for one in rivals if one.index >= games.index][:1] or rivals
    first, *others = rivals
    if meaning in COUNTS[table.who]:
        for other in (one for one in others if one.values != first.values):
            message = f'"{meaning.upper()}" is here twice, with different figures'
            mend = "Delete the column that is not wanted, or give it another title."
            raise problem(header.cells[other.index].at, "duplicate-key", message, mend)
    return first


def _add_fielding(table: StatisticsTable, columns: list[StatisticsColumn]) -> None:
    """Under "Fielding", `2B` is the time that he spent there."""
    for column in columns:
        if squeeze(column.title) in POSITIONS and table.who == "batters":
            table.time_at[squeeze(column.title)] = column
        elif column.meaning in _FIELDING and not _misfit(column):
            table.used.setdefault(column.meaning, column)
        else:
            table.unused[column] = ""
