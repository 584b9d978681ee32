"""What the Seasons page shows of a book."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias, assert_never

from dicerules.play.box import box_score
from dicerules.render.game.box import line_score, verdict
from dicerules.render.reports.figures import FigureTable
from dicerules.render.season import reports, tables
from dicerules.render.season.columns import COLUMNS
from dicerules.season.book import SeasonBook
from dicerules.season.model import ROLES, Fixture, Franchise
from dicerules.season.seasons import Season
from dicerules.web import scene
from dicerules.web.messages import Json

Tab: TypeAlias = Literal["standings", "schedule", "leaders", "teams", "players"]

_CONTENDERS = 10  # in each count, beside those who qualify in averages
_AVERAGES = ("average", "number")


def view(book: SeasonBook, tab: Tab, team: str) -> Json:
    league, season = book.league, book.season()
    teams = [league.franchises[league.place_of(team)]] if team else []
    number = book.next_game(team or None)
    waiting = [game.day for game in season.games if game.number not in season.results]
    return {
        "name": league.name,
        "about": f"{league.game.rules.name}. {reports.state(season)}",
        "source": league.source,
        "teams": sorted(([one.id, one.name] for one in league.franchises), key=lambda one: one[1]),
        "next": number and _fixture(book, season.games[number - 1]),
        "day": min(waiting, default=None),
        "tables": [table for table in _tables(season, tab, teams) if table["rows"]],
        "meanings": {heading: column.meaning for heading, column in COLUMNS.items()},
    }


def game_view(book: SeasonBook, number: int) -> Json:
    game, record = book.game(number), book.records[number]
    return {
        **_fixture(book, record.fixture),
        "verdict": verdict(game) if game.finished else "This game is under way.",
        "line": line_score(game, box_score(game))._asdict(),
        "box": scene.box(game),
    }


def _fixture(book: SeasonBook, game: Fixture) -> Json:
    sides = [
        {"name": team.name, "pitcher": team.pitchers[0].name if team.pitchers else None}
        for team in book.match(game.number).sides
    ]
    begun = (record := book.records.get(game.number)) is not None and bool(record.answers)
    real_dice = record is not None and record.seed is None
    return {
        "number": game.number,
        "day": game.day,
        "sides": sides,
        "begun": begun,
        "realDice": real_dice,
    }


def _tables(season: Season, tab: Tab, teams: Sequence[Franchise]) -> Iterable[Json]:
    roles = [role for role in ROLES if tables.counted(season, role)]
    match tab:
        case "standings":
            regular = tables.by_division(tables.standings(season)) if season.league.schedule else ()
            return map(_table, (tables.playoffs(season), *regular))
        case "schedule":
            games = tables.schedule(season, tables.games_of(season, teams))
            brief = ["R" if heading == "Score" else heading for heading in games.headings]
            return [_table(games._replace(headings=brief))]
        case "leaders":
            return (_table(*tables.contenders(season, role, _CONTENDERS)) for role in roles)
        case "teams":
            return (_table(tables.teams(season, role)) for role in roles)
        case "players":
            if teams:
                return map(_table, tables.roster(season, teams[0]))
            return (_table(tables.players(role, tables.counted(season, role))) for role in roles)
        case _:
            assert_never(tab)


def _table(table: FigureTable, qualified: int | None = None) -> Json:
    """`values` are what the page sorts by. Rows past those that qualify have none for averages."""
    values = [[cell if isinstance(cell, str) else cell.value for cell in row] for row in table.rows]
    for place, heading in enumerate(table.headings):
        if qualified is not None and heading in COLUMNS and COLUMNS[heading].style in _AVERAGES:
            for row in values[qualified:]:
                row[place] = None
    about = {"name": table.name, "title": table.title, "words": table.words}
    return {**about, "headings": table.headings, "rows": table.texts(), "values": values}
