"""A season, or a pennant race, as JSON."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from dicerules.render.season import leaders, players, tables
from dicerules.render.season.layout import SeasonReport
from dicerules.season.chances import PennantRace
from dicerules.season.directory import Directory
from dicerules.season.game_lines import FEATS
from dicerules.season.model import ROLES, Fixture
from dicerules.season.qualifying import Qualifying
from dicerules.season.seasons import PlayerSeason, Season


def season_json(season: Season) -> dict[str, Any]:
    ids, after = [one.id for one in season.directory.franchises], season.postseason
    rounds, qualifying = tables.rounds(season), Qualifying(season)

    def game(fixture: Fixture) -> dict[str, Any]:
        result = season.results.get(fixture.number)
        teams = {"away": ids[fixture.away], "home": ids[fixture.home]}
        return {
            **fixture._asdict(),
            **teams,
            "score": result.score if result else None,
            "round": rounds.get(fixture.number),
            "under_way": fixture.number in season.under_way,
        }

    return {
        **_about(season.directory, season.seed),
        "finished": season.finished,
        "champion": season.champion,
        "pennants": [ids[team] for team in after.pennants] if after else [],
        "teams": [team._asdict() for team in season.teams],
        **{role: _played_json(season.lines(role)) for role in ROLES},
        "fielding": [
            {"person": who, "name": season.directory.people[who].name, "team": ids[team]}
            | {"position": position, **{n: line.get(n, 0) for n in ("games", "starts", "errors")}}
            for team, who, position, line in players.fielders(season)
        ],
        "leaders": _leaders_json(qualifying, None),
        "league_leaders": {name: _leaders_json(qualifying, name) for name in qualifying.leagues},
        "playoffs": [
            {
                "round": series.title,
                "best_of": series.best_of,
                "teams": [ids[team] for team in series.teams],
                "wins": series.wins,
                "winner": None if series.winner is None else ids[series.winner],
                "games": [fixture.number for fixture in series.games],
            }
            for series in (after.series if after else ())
        ],
        **{f"playoff_{role}": _played_json(season.lines(role, playoffs=True)) for role in ROLES},
        "games": list(map(game, season.games)),
    }


def race_json(race: PennantRace) -> dict[str, Any]:
    return {
        **_about(Directory.of(race.league), race.seed),
        "seasons": race.seasons,
        "teams": [
            {**team._asdict(), "pennant_margin": race.margin(team.pennant)} for team in race.teams
        ],
        "batting": _lines_json(race.batting),
        "pitching": _lines_json(race.pitching),
    }


def report_json(report: SeasonReport) -> dict[str, Any]:
    """Each table under its name, with each row's cells under the keys of their columns."""
    found = {
        table.name: [
            {
                column.key: cell if isinstance(cell, str) else cell.value
                for column, cell in zip(table.columns, row.cells, strict=True)
            }
            for row in table.rows
        ]
        for table in report.tables
    }
    return {"title": report.title, "subtitle": report.subtitle, "tables": found}


def _leaders_json(qualifying: Qualifying, league: str | None) -> dict[str, Any]:
    return {
        category.key: [
            {"id": one.id, "name": one.name, "team": one.team, "value": figure.value}
            for one, figure, _ in leaders.leading(qualifying, category, league, 10)
        ]
        for category in leaders.CATEGORIES
    }


def _about(league: Directory, seed: int) -> dict[str, Any]:
    game = league.terms.name
    return {"league": league.name, "game": game, "source": league.source, "seed": seed}


def _played_json(lines: Sequence[PlayerSeason]) -> list[dict[str, Any]]:
    """With what only single games can tell."""
    return [
        row | {name: one.figures.get(name, 0) for name in FEATS if one.role == "pitching"}
        for one, row in zip(lines, _lines_json(lines), strict=True)
    ]


def _lines_json(lines: Iterable[PlayerSeason]) -> list[dict[str, Any]]:
    return [
        {
            "id": one.id,
            "person": one.person,
            "name": one.name,
            "team": one.team,
            "games": one.games,
            "starts": one.starts,
            **one.line.as_dict(),
            "real": one.real,
        }
        for one in lines
    ]
