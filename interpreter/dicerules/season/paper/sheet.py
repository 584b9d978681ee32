"""The rows that games are typed in, whether in a spreadsheet or in the page's form.

A row with `away` and `home` scores is a whole game. Any other is one player, or a team's total.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias

from dicerules import limits
from dicerules.diagnostics import Problems, Source, Span, closest, problem
from dicerules.loading.csv_text import csv_text
from dicerules.loading.rosters.spreadsheet import SheetRow, read_sheet
from dicerules.loading.rosters.workbook import as_sheet
from dicerules.loading.yaml.document import Scalar
from dicerules.season.sheets import under
from dicerules.text import squeeze

PaperRow: TypeAlias = Mapping[str, Scalar]  # the cells that hold anything, by their columns' names

# Each figure's usual title.
BATTING_TITLES = {
    "at_bats": "AB",
    "runs": "R",
    "hits": "H",
    "doubles": "2B",
    "triples": "3B",
    "home_runs": "HR",
    "rbi": "RBI",
    "walks": "BB",
    "strikeouts": "SO",
    "hit_by_pitch": "HBP",
    "sacrifice_flies": "SF",
    "sacrifice_bunts": "SH",
    "stolen_bases": "SB",
    "caught_stealing": "CS",
    "errors": "E",
}
PITCHING_TITLES = {
    "outs": "IP",
    "hits": "H",
    "runs": "R",
    "earned_runs": "ER",
    "walks": "BB",
    "strikeouts": "SO",
    "home_runs": "HR",
    "hit_by_pitch": "HBP",
    "wild_pitches": "WP",
    "plate_appearances": "BF",
    "wins": "W",
    "losses": "L",
    "saves": "SV",
}
FIGURE_TITLES = BATTING_TITLES | PITCHING_TITLES

_OTHER_TITLES = {
    "game": "game game# gameno gamenumber",
    "day": "day date",
    "team": "team tm club",
    "player": "player name batter batters batting hitter hitters pitcher pitchers pitching",
    "position": "pos position",
    "innings": "innings byinning linescore",
    "score": "score points",
    "decision": "dec decision",
    "away": "away awayteam visitor visitors",
    "home": "home hometeam",
    "away_score": "awayscore awayruns visitorscore visitorruns",
    "home_score": "homescore",
    "outs": "inningspitched",
    "plate_appearances": "tbf battersfaced",
    "strikeouts": "k ks",
    "rbi": "rbis bi",
    "sacrifice_bunts": "sac",
    "hit_by_pitch": "hp hb",
    "saves": "s",
    "": "note notes avg ba obp slg ops era pa lob # order",  # worked out, or not kept
}
_NAMES = {
    **{squeeze(word): name for name, title in FIGURE_TITLES.items() for word in (name, title)},
    **{title: name for name, titles in _OTHER_TITLES.items() for title in titles.split()},
}
del _NAMES["outs"], _NAMES["plateappearances"]  # they are titled IP and BF, and mean no other
_TITLES_IN_A_HEADER = 3


def paper_rows(source: Source, problems: Problems) -> Iterator[PaperRow]:
    """Further titles may start another table, as for the pitchers under the batters."""
    sheet = as_sheet(source, _NAMES, problems)
    # A later table may have more titles than the first, so look for one title at a time.
    marks = (_OTHER_TITLES[name].split() for name in ("team", "player", "away", "away_score"))
    found = (read_sheet(sheet, titles, limits.LEAGUE_CELLS) for titles in marks)
    if not (
        lines := max((one for one in found if one and _is_header(one[0])), key=len, default=[])
    ):
        mend = 'Put a row of titles at the top, such as "game,away score,home score".'
        raise problem(Span(source), "missing-column", "this is not a sheet of games", mend)
    starts = [0, *(place for place, line in enumerate(lines) if place and _is_header(line))]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        columns = _columns(lines[start], problems)
        for line in under(lines[start], lines[start + 1 : end], problems):
            cells = ((name, line.cell(place)) for name, place in columns.items())
            if row := {name: cell for name, cell in cells if cell.value not in ("", "-")}:
                yield row


def _is_header(line: SheetRow) -> bool:
    names = [_NAMES.get(squeeze(cell.value)) for cell in line.filled]
    known = sum(name is not None for name in names)
    return known >= _TITLES_IN_A_HEADER and known > len(names) / 2


def _columns(header: SheetRow, problems: Problems) -> dict[str, int]:
    columns: dict[str, int] = {}
    name: str | None = None
    for place, cell in enumerate(header.cells):
        before, name = name, _NAMES.get(squeeze(cell.value))
        if before in ("away", "home") and name in ("score", "runs"):
            name = f"{before}_score"
        elif name == "home_runs" and "away_score" in columns:
            name = "home_score"
        if name is None and cell.value:
            near = closest(cell.value, FIGURE_TITLES.values())
            mend = f'If it is "{near}", give it that title.' if near else "Nothing in it is kept."
            problems.warn(cell.at, "unknown-column", f'the column "{cell.value}" is not read', mend)
        # The schedule that dicerules writes has both a day and a date.
        if name and columns.setdefault(name, place) != place and name != "day":
            mend = "Delete one. Batters and pitchers share their columns, in rows of their own."
            raise cell.refuse(f'there are two "{cell.value}" columns', mend, "duplicate-key")
    if not ({"away_score", "home_score"} <= columns.keys() or columns.keys() & {"team", "player"}):
        mend = 'Scores need "away score" and "home score". Lines need "team" and "player".'
        raise problem(header.at, "missing-column", "this sheet has neither scores nor lines", mend)
    return columns


def typed_row(texts: Mapping[str, str], number: int = 0) -> PaperRow:
    """A row of a form. Each cell is a file of its own, whose name `cell_of` reads."""
    cells = {name: text.strip() for name, text in texts.items() if name in _NAMES.values()}
    return {
        name: Scalar(Span(Source(f"{number} {name}", text), 0, len(text)), text)
        for name, text in cells.items()
        if text
    }


def cell_of(at: Span) -> tuple[int, str]:
    """The number of a `typed_row`, and the name of a column."""
    number, name = at.source.name.split()
    return int(number), name


def sheet_text(rows: Iterable[Mapping[str, str]], *, has_points: bool) -> str:
    titles = {"game": "Game", "team": "Team", "player": "Player", "position": "Pos"}
    titles |= FIGURE_TITLES | {"innings": "Line score"}
    if has_points:
        titles["score"] = "Score"
    return csv_text([titles.values(), *([row.get(name, "") for name in titles] for row in rows)])
