"""What the Seasons page shows of a book."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias, assert_never

from dicerules.play.box import box_score
from dicerules.render.game.box import line_score, verdict
from dicerules.render.reports.figures import Cell
from dicerules.render.season import reports, tables
from dicerules.render.season.columns import LEADING
from dicerules.render.season.layout import SeasonColumn, SeasonRow, SeasonTable
from dicerules.season.book import SeasonBook
from dicerules.season.model import ROLES, Fixture, Franchise
from dicerules.season.seasons import Season
from dicerules.service.messages import Json
from dicerules.service.play import scene

Tab: TypeAlias = Literal["standings", "schedule", "leaders", "teams", "players"]

_CONTENDERS = 10  # in each count, beside those who qualify in averages


def view(book: SeasonBook, tab: Tab, team: str) -> Json:
    season = book.season()
    league = season.league
    teams = [league.franchises[league.place_of(team)]] if team else []
    number = book.next_game(team or None)
    not_due = {*season.results, *season.under_way}
    due = [game for game in season.games if game.number not in not_due]
    return {
        "name": league.name,
        "about": f"{league.game.rules.name}. {reports.state(season)}",
        "source": league.source,
        "teams": sorted(([one.id, one.name] for one in league.franchises), key=lambda one: one[1]),
        "next": number and _fixture(book, season.games[number - 1]),
        "headline": _headline(season, number, teams),
        "day": min((game.day for game in due), default=None),
        "underWay": [_fixture(book, season.games[begun - 1]) for begun in season.under_way],
        "tables": [table for table in _tables(season, tab, teams) if table["rows"]],
    }


def game_view(book: SeasonBook, number: int) -> Json:
    game, record = book.game(number), book.records[number]
    return {
        **_fixture(book, record.fixture),
        "verdict": verdict(game) if game.finished else "This game is under way.",
        "resting": book.resting_on(number),
        "line": line_score(game, box_score(game))._asdict(),
        "box": scene.box(game),
    }


def _headline(season: Season, number: int | None, teams: Sequence[Franchise]) -> str:
    if number:
        game = f"Game {number}, on day {season.games[number - 1].day}"
        series = tables.rounds(season).get(number)
        return f"{game}: {series}" if series else game
    if season.finished:
        return "The season is over"
    if teams and not (season.postseason and season.under_way):
        return reports.why_no_game(season, teams[0])
    return "The playoffs wait for the game that is under way"


def _fixture(book: SeasonBook, game: Fixture) -> Json:
    sides = [
        {"name": team.name, "pitcher": team.pitchers[0].name if team.pitchers else None}
        for team in book.match(game.number, ahead=False).sides
    ]
    begun, kept = book.under_way.get(game.number), book.records.get(game.number)
    return {
        "number": game.number,
        "day": game.day,
        "sides": sides,
        "begun": begun is not None,
        "finished": bool(kept and kept.result),
        "realDice": begun is not None and begun.seed is None,
    }


def _tables(season: Season, tab: Tab, teams: Sequence[Franchise]) -> Iterable[Json]:
    roles = [role for role in ROLES if tables.counted(season, role)]
    match tab:
        case "standings":
            regular = tables.standings(season).by_group() if season.league.schedule else ()
            return map(_table, (tables.playoffs(season), *regular))
        case "schedule":
            games = tables.schedule(season, tables.games_of(season, teams))
            brief = [c._replace(heading="R") if c.role == "score" else c for c in games.columns]
            kept = [*season.results, *season.under_way]
            return [_table(games._replace(columns=brief)) | {"opens": kept}]
        case "leaders":
            return (
                _table(tables.contenders(season, role, _CONTENDERS))
                | {"sortBy": next(column.key for column in LEADING[role] if column.is_average)}
                for role in roles
            )
        case "teams":
            return (_table(tables.teams(season, role)) for role in roles)
        case "players":
            if teams:
                return map(_table, tables.roster(season, teams[0]))
            return (_table(tables.players(role, tables.counted(season, role))) for role in roles)
        case _:
            assert_never(tab)


def _table(table: SeasonTable) -> Json:
    columns = [
        {
            "key": column.key,
            "heading": column.heading,
            "meaning": column.meaning,
            "role": column.role,
            "isWords": column.is_words,
            "rising": column.is_words or column.lowest_first,
        }
        for column in table.columns
    ]
    rows = [
        {
            "texts": texts,
            "values": [
                _sort_value(row, *one) for one in zip(table.columns, row.cells, strict=True)
            ],
            "teams": row.teams,
            "game": row.game,
            "isTotal": row.is_total,
        }
        for row, texts in zip(table.rows, table.figures().texts(), strict=True)
    ]
    return {"name": table.name, "title": table.title, "columns": columns, "rows": rows}


def _sort_value(row: SeasonRow, column: SeasonColumn, cell: Cell) -> str | float | None:
    """None goes last, whichever way a column is sorted."""
    if isinstance(cell, str):
        return cell or None
    if column.role == "average" and not row.qualifies:
        return None
    return column.blank if cell.value is None else cell.value
