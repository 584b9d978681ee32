"""What the Seasons page shows of a book."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Literal, TypeAlias, assert_never

from dicerules.diagnostics import UsageError
from dicerules.render.reports.figures import Cell
from dicerules.render.season import leaders, players, reports, tables
from dicerules.render.season.box_scores import box_report
from dicerules.render.season.layout import SeasonColumn, SeasonRow, SeasonTable
from dicerules.render.season.player_pages import player_report
from dicerules.season.book import SeasonBook
from dicerules.season.model import ROLES, Fixture, ListedTeam
from dicerules.season.qualifying import Qualifying
from dicerules.season.seasons import Season
from dicerules.service.messages import Json

Tab: TypeAlias = Literal["standings", "schedule", "leaders", "teams", "players", "moves"]

_OF_LINES = ("leaders", "teams", "players")
_CONTENDERS = 10  # in each count, beside those who qualify in averages


def view(book: SeasonBook, tab: Tab, team: str, person: str) -> Json:
    season = book.season()
    league = season.directory
    teams = [league.franchises[league.place_of(team)]] if team else []
    number = book.next_game(team or None)
    not_due = {*season.results, *season.under_way}
    due = [game for game in season.games if game.number not in not_due]
    shown = (
        {"tables": [table for table in _tables(season, tab, teams) if table["rows"]]}
        if not person
        else _player(season, person)
    )
    return {
        "name": league.name,
        "about": f"{league.terms.name}. {reports.state(season)}",
        "notes": reports.footnotes(season),
        "teams": sorted(([one.id, one.name] for one in league.franchises), key=lambda one: one[1]),
        "next": number and _fixture(book, season.games[number - 1]),
        "headline": _headline(season, number, teams),
        "day": min((game.day for game in due), default=None),
        "underWay": [_fixture(book, season.games[begun - 1]) for begun in season.under_way],
        **shown,
    }


def game_view(book: SeasonBook, number: int) -> Json:
    """Of any game of the schedule. One that has been played, or begun, has a box score."""
    season, game = book.season(), book.fixture(number)
    if number not in season.results and number not in season.under_way:
        title = season.directory.matchup(game).replace("game", "Game", 1)
        return {**_fixture(book, game), "title": title, "about": "", "resting": [], "tables": []}
    box = box_report(season, book.scored(number))
    return {
        **_fixture(book, game),
        "title": box.title,
        "about": box.subtitle,
        "resting": book.resting_on(number),
        "tables": [table_json(table) for table in box.tables],
    }


def _headline(season: Season, number: int | None, teams: Sequence[ListedTeam]) -> str:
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
    begun, kept = book.under_way.get(game.number), book.records.get(game.number)
    teams = book.directory.franchises
    sides: list[Json] = [{"id": teams[team].id, "name": teams[team].name} for team in game.teams]
    if begun or not (kept and kept.result):
        for side, team in zip(sides, book.match(game.number, ahead=False).sides, strict=True):
            side["pitcher"] = team.pitchers[0].name if team.pitchers else None
    return {
        "number": game.number,
        "day": game.day,
        "sides": sides,
        "begun": begun is not None,
        "finished": bool(kept and kept.result),
        "onPaper": bool(kept and kept.on_paper),
        "realDice": begun is not None and begun.seed is None,
    }


def _tables(season: Season, tab: Tab, teams: Sequence[ListedTeam]) -> Iterator[Json]:
    roles = [role for role in ROLES if season.counted(role)] if tab in _OF_LINES else []
    match tab:
        case "standings":
            regular = tables.standings(season).by_group() if season.directory.schedule else ()
            yield from map(table_json, (tables.playoffs(season), *regular))
        case "schedule":
            games = tables.schedule(season, tables.games_of(season, teams))
            brief = [c._replace(heading="R") if c.role == "score" else c for c in games.columns]
            yield table_json(games._replace(columns=brief))
        case "leaders":
            qualifying = Qualifying(season)
            yield from map(table_json, leaders.by_league(season, in_all=False))
            for role, league in product(roles, qualifying.each_league):
                table = leaders.marked(qualifying, role, league, _CONTENDERS)
                yield table_json(table) | {"sortBy": "avg" if role == "batting" else "era"}
        case "teams":
            yield from (table_json(players.teams(season, role)) for role in roles)
        case "players" if teams:
            yield from map(table_json, players.roster(season, teams[0]))
            yield table_json(players.fielding(season, teams).without("team"))
        case "players":
            qualifying = Qualifying(season)
            yield from (table_json(leaders.marked(qualifying, role, None)) for role in roles)
        case "moves":
            pass  # they have a call of their own
        case _:
            assert_never(tab)


def _player(season: Season, person: str) -> Json:
    if person not in season.directory.people:
        raise UsageError(f'This season has no player "{person:.200}".')
    page = player_report(season, person)
    return {"player": [page.title, page.subtitle], "tables": [*map(table_json, page.tables)]}


def table_json(table: SeasonTable) -> Json:
    columns = [
        {
            "key": column.key,
            "heading": column.heading,
            "meaning": column.meaning,
            "role": column.role,
            "link": column.link,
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
            "person": row.person,
            "isSubstitute": row.is_substitute,
            "isTotal": row.is_total,
        }
        for row, texts in zip(table.rows, table.texts(), strict=True)
    ]
    return {
        "name": table.name,
        "title": table.title,
        "columns": columns,
        "rows": rows,
        "note": table.note,
    }


def _sort_value(row: SeasonRow, column: SeasonColumn, cell: Cell) -> str | float | None:
    """None goes last, whichever way a column is sorted."""
    if isinstance(cell, str):
        return cell or None
    if column.role == "average" and not row.qualifies:
        return None
    return column.blank if cell.value is None else cell.value
