"""A whole season, or a pennant race, as a write-up and as JSON."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rich.console import Group
from rich.text import Text

from dicerules.diagnostics import listing, plural
from dicerules.render.reports.figures import Cell, Figure, tables_text
from dicerules.render.season import tables
from dicerules.render.season.columns import SHOWN, figures_of
from dicerules.render.season.layout import SeasonColumn, SeasonRow, SeasonTable
from dicerules.season.model import FIGURES_OF, ROLES, Fixture, Franchise, League, Role
from dicerules.season.race import PennantRace
from dicerules.season.seasons import PlayerSeason, Season

TABLES = (
    *("standings", "playoffs", "leaders", "batting", "pitching"),
    *("team-batting", "team-pitching", "schedule"),
)


class SeasonReport(NamedTuple):
    title: str
    subtitle: str
    tables: Sequence[SeasonTable]
    footnotes: Sequence[str] = ()


def text(report: SeasonReport) -> Group:
    notes = (Text(f"\n{note}", "dim") for note in report.footnotes)
    shown = tables_text(table.figures() for table in report.tables)
    return Group(Text(report.title, "bold"), Text(report.subtitle), *shown, *notes)


def html(report: SeasonReport) -> str:
    from dicerules.render.html import page

    return page("season.html", title=report.title, report=report)


def state(season: Season) -> str:
    """Who won, or else how far the season has got."""
    franchises, after = season.league.franchises, season.postseason
    if after and after.champion is not None:
        return f"Champions: {franchises[after.champion].name}."
    if after and season.finished:
        return f"Pennants: {listing(franchises[team].name for team in after.pennants)}."
    if after:
        return "The playoffs are under way."
    return f"{len(season.results):,} of {plural(len(season.games), 'game')} played."


def why_no_game(season: Season, team: Franchise) -> str:
    """For a team that has no game waiting, in a season that is not over."""
    place, after = season.league.franchises.index(team), season.postseason
    if not after:
        return f"{team.name} have played all of their regular season"
    if place not in after.qualified:
        return f"{team.name} did not reach the playoffs"
    if any(place in one.teams and one.winner not in (None, place) for one in after.series):
        return f"{team.name} are out of the playoffs"
    return f"{team.name} are waiting for other playoff games"


def brief_report(season: Season, around: Fixture | None) -> SeasonReport:
    """After a change to one game: how its two teams stand, in their divisions or their series."""
    league, shown = season.league, []
    if around:
        sides = {league.franchises[team].id for team in around.teams}
        if around.number > len(league.schedule):
            series = tables.playoffs(season)
            shown = [series._replace(rows=[row for row in series.rows if {*row.teams} == sides])]
        else:
            divisions = tables.standings(season).by_group()
            shown = [one for one in divisions if any(sides & {*row.teams} for row in one.rows)]
    return SeasonReport(league.name, state(season), [one for one in shown if one.rows])


def season_report(season: Season, teams: Sequence[Franchise], *, whole: bool) -> SeasonReport:
    """With `teams`, their players. A `whole` one has longer lists, and by default every player."""
    league = season.league
    shown = [*tables.standings(season).by_group()] if league.schedule else []
    shown.append(tables.playoffs(season))
    if not league.schedule:
        shown.append(tables.schedule(season, season.games, "Games"))
    if season.results and (whole or not teams):
        shown.append(tables.leaders(season, 10 if whole else 3, ditto=True))
        shown += (tables.teams(season, role) for role in ROLES if tables.counted(season, role))
    for one in teams or (league.franchises if whole else ()):
        shown += tables.roster(season, one)
    subtitle = f"{league.game.rules.name}, seed {season.seed}. {state(season)}"
    return SeasonReport(league.name, subtitle, [t for t in shown if t.rows], _credit(league))


def named_tables(
    season: Season, teams: Sequence[Franchise], *, every_figure: bool
) -> list[SeasonTable]:
    """Those of `TABLES`. With `teams`, the players and the games are only theirs."""
    ids, games = (
        {one.id for one in teams or season.league.franchises},
        tables.games_of(season, teams),
    )
    found = [tables.standings(season), tables.playoffs(season), tables.leaders(season, 10)]
    for role in ROLES:
        lines = [one for one in tables.counted(season, role) if one.team in ids]
        found.append(_every_figure(role, lines) if every_figure else tables.players(role, lines))
    return [*found, *(tables.teams(season, role) for role in ROLES), tables.schedule(season, games)]


def _every_figure(role: Role, lines: Iterable[PlayerSeason]) -> SeasonTable:
    """For a spreadsheet."""
    counts = ("games", "starts", *FIGURES_OF[role])
    rates = [column for column in SHOWN[role] if column.rate]
    names = [*counts, *(column.key for column in rates)]

    def cells(figures: Mapping[str, float]) -> Iterator[Figure]:
        yield from (tables.whole(figures.get(name)) for name in counts)
        yield from (column.of(figures) for column in rates)

    headings = [SeasonColumn(key, key, "name") for key in ("id", "name", "team")]
    headings += (SeasonColumn(key, key) for key in names)
    headings += (SeasonColumn(f"real_{key}", f"real_{key}", "real") for key in names)
    rows = [
        SeasonRow([one.id, one.name, one.team, *cells(figures_of(one)), *cells(one.real)])
        for one in lines
    ]
    return SeasonTable(role, "", headings, rows).without_blanks()


def season_json(season: Season) -> dict[str, Any]:
    ids, after = [one.id for one in season.league.franchises], season.postseason
    rounds = tables.rounds(season)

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
        **_about(season.league, season.seed),
        "finished": season.finished,
        "champion": season.champion,
        "pennants": [ids[team] for team in after.pennants] if after else [],
        "teams": [team._asdict() for team in season.teams],
        **{role: _lines_json(season.lines(role)) for role in ROLES},
        "leaders": {
            f"{role}_{column.heading.lower()}": [
                {"id": one.id, "name": one.name, "team": one.team, "value": figure.value}
                for one, figure in found
            ]
            for role, column, found in tables.leading(season, 10)
        },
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
        **{f"playoff_{role}": _lines_json(season.lines(role, playoffs=True)) for role in ROLES},
        "games": list(map(game, season.games)),
    }


def race_report(race: PennantRace) -> SeasonReport:
    league, table = race.league, race_table(race, margins=False)
    subtitle = f"{league.game.rules.name}, {plural(race.seasons, 'season')} from seed {race.seed}."
    widest = max(race.margin(n / 100) for n in range(101))
    margin = f"With 95% confidence, each chance is right to within {widest:.1%}."
    if tables.WINS in table.columns:
        margin = f"W and L are a team's wins and losses in an average season. {margin}"
    return SeasonReport(league.name, subtitle, [*table.by_group()], [margin, *_credit(league)])


def race_table(race: PennantRace, *, margins: bool = True) -> SeasonTable:
    """A chance that is the same as the next one by the league's make-up is left out."""
    league, playoffs = race.league, race.league.playoffs
    groups = {one.id: one.group for one in league.franchises}
    regular = bool(league.schedule)
    asked = {
        "first": regular and (len(set(groups.values())) > len(league.conferences)),
        "playoffs": regular and bool(playoffs and playoffs.teams > 1),
        "pennant": True,
        "title": bool(playoffs) and len(league.conferences) > 1,
    }
    rows: list[list[Cell]] = [
        [
            *(team.name, groups[team.id]),
            *(Figure(mean if regular else None, "tenths") for mean in (team.wins, team.losses)),
            tables.whole(team.real.get("wins") if regular else None),
            *(
                Figure(chance, "percent", race.margin(chance) if margins else None)
                for chance in (getattr(team, name) for name in asked if asked[name])
            ),
        ]
        for team in sorted(race.teams, key=lambda team: groups[team.id])
    ]
    headings = [tables.TEAM, tables.DIVISION, tables.WINS, tables.LOSSES, tables.WINS.real()]
    headings += (SeasonColumn(name, name.title()) for name in asked if asked[name])
    return SeasonTable("chances", "Chances", headings, [*map(SeasonRow, rows)]).without_blanks()


def race_json(race: PennantRace) -> dict[str, Any]:
    return {
        **_about(race.league, race.seed),
        "seasons": race.seasons,
        "teams": [
            {**team._asdict(), "pennant_margin": race.margin(team.pennant)} for team in race.teams
        ],
        "batting": _lines_json(race.batting),
        "pitching": _lines_json(race.pitching),
    }


def _about(league: League, seed: int) -> dict[str, Any]:
    game = league.game.rules.name
    return {"league": league.name, "game": game, "source": league.source, "seed": seed}


def _credit(league: League) -> list[str]:
    return [f"Source: {league.source}"] if league.source else []


def _lines_json(lines: Iterable[PlayerSeason]) -> list[dict[str, Any]]:
    return [
        {
            "id": one.id,
            "name": one.name,
            "team": one.team,
            "games": one.games,
            "starts": one.starts,
            **one.line.as_dict(),
            "real": one.real,
        }
        for one in lines
    ]
