"""The leaders of each league, as a record book has them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from heapq import nlargest
from typing import NamedTuple

from dicerules.render.reports.figures import Cell, Figure
from dicerules.render.season.columns import COLUMNS, SHOWN, StatColumn, in_full
from dicerules.render.season.layout import SeasonColumn, SeasonRow, SeasonTable
from dicerules.render.season.players import PLAYER, TEAM_ID, players
from dicerules.season.model import Role
from dicerules.season.qualifying import Qualifying
from dicerules.season.seasons import PlayerSeason, Season

ALL = "All leagues"
_BY_THE_RULE = "* He is short of turns, but would still lead with a hitless at-bat for each."
_SHORT = "* He has not played enough to lead in an average."


class LeaderCategory(NamedTuple):
    key: str  # in JSON
    role: Role
    column: StatColumn


def _categories(role: Role, **keys: str) -> list[LeaderCategory]:
    return [LeaderCategory(f"{role}_{key}", role, COLUMNS[name]) for key, name in keys.items()]


_BATTING = _categories("batting", avg="avg", hr="home_runs", rbi="rbi", r="runs", sb="stolen_bases")
_PITCHING = _categories("pitching", w="wins", era="era", so="strikeouts", sv="saves")
CATEGORIES = [
    *_BATTING,
    *_categories("batting", h="hits", obp="obp", slg="slg"),
    *_PITCHING,
    *_categories("pitching", ip="ip", cg="complete_games", sho="shutouts"),
]


class Leader(NamedTuple):
    player: PlayerSeason
    figure: Figure
    is_short: bool = False  # of turns at bat


def leading(
    qualifying: Qualifying, category: LeaderCategory, league: str | None, most: int
) -> list[Leader]:
    _, role, column = category
    everyone, sign = qualifying.lines(role, league), -1 if column.lower_is_better else 1
    if not column.is_average:
        name = column.needs[0]
        best = nlargest(most, everyone, key=lambda one: one.figures.get(name, 0))
        return [Leader(one, column.of(one.figures)) for one in best if one.figures.get(name)]
    found = (
        Leader(one, column.of(in_full(one.figures)), qualifying.short_by(one) > 0)
        for one in everyone
    )
    ranked = sorted(
        (one for one in found if one.figure.value is not None),
        key=lambda one: -sign * (one.figure.value or 0),
    )
    regulars = [one for one in ranked if not one.is_short]
    if role == "batting" and ranked and ranked[0].is_short:

        def charged(one: Leader) -> tuple[float, bool]:
            figures = _with_hitless(one.player.figures, qualifying.short_by(one.player))
            return column.of(figures).value or 0, not one.is_short

        above = ranked[: ranked.index(regulars[0]) + 1] if regulars else ranked
        if (champion := max(above, key=charged)).is_short:
            regulars.insert(0, champion)
    return regulars[:most]


def _with_hitless(figures: Mapping[str, float], at_bats: float) -> dict[str, float]:
    line = in_full(figures)
    return line | {"at_bats": line["at_bats"] + at_bats}


def by_league(season: Season, *, in_all: bool) -> Iterator[SeasonTable]:
    """`in_all` has more lists, longer ones, and those of all the leagues together."""
    qualifying = Qualifying(season)
    categories, most = (CATEGORIES, 10) if in_all else ([*_BATTING, *_PITCHING], 3)
    together = [None] if in_all or not qualifying.leagues else []
    for league in (*qualifying.leagues, *together):
        table = _lists(qualifying, categories, league, most)
        rows = [
            row._replace(cells=["", *row.cells[1:]]) if row.cells[0] == above else row
            for row, above in zip(table.rows, ["", *(r.cells[0] for r in table.rows)], strict=False)
        ]
        title = f"{league or ALL}: leaders" if qualifying.leagues else table.title
        name = f"leaders {league}" if league else table.name
        yield table._replace(name=name, title=title, rows=rows).without_blanks()


def in_one_table(season: Season) -> SeasonTable:
    qualifying = Qualifying(season)
    parts = {
        one or ALL: _lists(qualifying, CATEGORIES, one, 10) for one in (*qualifying.leagues, None)
    }
    table = parts[ALL]
    if qualifying.leagues:
        table = table._replace(
            columns=[*table.columns, SeasonColumn("league", "League", "group")],
            rows=[
                row._replace(cells=[*row.cells, league])
                for league, part in parts.items()
                for row in part.rows
            ],
            note=max(part.note for part in parts.values()),
        )
    return table.without_blanks()


def _lists(
    qualifying: Qualifying, categories: Sequence[LeaderCategory], league: str | None, most: int
) -> SeasonTable:
    rows = []
    for category in categories:
        column = category.column
        for one, figure, is_short in leading(qualifying, category, league, most):
            name = f"{one.name} *" if is_short else one.name
            cells: list[Cell] = [column.meaning, name, one.team, figure, column.of(one.real)]
            rows.append(SeasonRow(cells, one.teams, qualifies=not is_short, person=one.person))
    headings = [
        *(SeasonColumn("category", "Category", "name"), PLAYER, TEAM_ID),
        *(SeasonColumn("season", "Season"), SeasonColumn("real", "Real", "real")),
    ]
    note = "" if all(row.qualifies for row in rows) else _BY_THE_RULE
    return SeasonTable("leaders", "Leaders", headings, rows, note)


def marked(qualifying: Qualifying, role: Role, league: str | None, most: int = 0) -> SeasonTable:
    """Everybody, or else those who qualify and the `most` best in each count."""
    everyone = qualifying.lines(role, league)
    short = {one.person for one in everyone if qualifying.short_by(one)}
    if most:
        tops = {
            one.player.person
            for column in SHOWN[role]
            for one in leading(qualifying, LeaderCategory("", role, column), league, most)
        }
        everyone = [one for one in everyone if one.person in tops or one.person not in short]
    table = players(role, everyone)
    rows = [
        row._replace(cells=[f"{row.cells[0]} *", *row.cells[1:]], qualifies=False)
        if row.person in short
        else row
        for row in table.rows
    ]
    note = "" if all(row.qualifies for row in rows) else _SHORT
    return table._replace(title=f"{league} {role}" if league else table.title, rows=rows, note=note)
