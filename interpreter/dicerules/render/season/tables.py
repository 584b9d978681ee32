"""The tables of a season. A real figure stands beside the season's wherever one is known."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import nlargest
from itertools import groupby

from dicerules.render.reports.figures import Cell, Figure, FigureTable
from dicerules.render.season.columns import (
    BESIDE,
    COLUMNS,
    LEADING,
    SHOWN,
    StatColumn,
    columns,
    figures_of,
)
from dicerules.season.model import ROLES, Fixture, Franchise, Role
from dicerules.season.seasons import PlayerSeason, Season
from dicerules.season.standings import ranking

_TO_QUALIFY = {"batting": ("plate_appearances", 3.1), "pitching": ("outs", 3)}  # in nine innings


def whole(count: float | None) -> Figure:
    return Figure(count, "whole")


def without_blanks(table: FigureTable) -> FigureTable:
    """Leaves out the columns that no row has anything in."""
    kept = [
        place
        for place in range(len(table.headings))
        if not table.rows or any(_is_filled(row[place]) for row in table.rows)
    ]
    return table._replace(
        headings=[table.headings[place] for place in kept],
        rows=[[row[place] for place in kept] for row in table.rows],
        words=tuple(kept.index(place) for place in table.words if place in kept),
    )


def _is_filled(cell: Cell) -> bool:
    return bool(cell) if isinstance(cell, str) else cell.value is not None


def standings(season: Season) -> FigureTable:
    """The second column is the team's division, by which `by_division` splits the table."""
    franchises, table = season.league.franchises, season.standings
    groups = sorted({one.group for one in franchises})
    any_ties = any(own.ties for own in table)
    rows: list[list[Cell]] = []
    for group in groups:
        teams = [team for team in ranking(table) if franchises[team].group == group]
        for team in teams:
            own, real = table[team], franchises[team].real.team
            behind = own.games_behind(table[teams[0]])
            rows.append(
                [
                    *(franchises[team].name, group, whole(own.wins), whole(own.losses)),
                    whole(own.ties if any_ties else None),
                    Figure(own.percentage, "average"),
                    Figure(behind or None, "tenths"),
                    *map(whole, (own.runs, own.runs_allowed, real.get("wins"), real.get("losses"))),
                ]
            )
    headings = ["Team", "Division", "W", "L", "T", "Pct", "GB", "R", "RA", "Real W", "Real L"]
    return without_blanks(FigureTable("standings", "Standings", headings, rows, words=(0, 1)))


def by_division(table: FigureTable) -> Iterator[FigureTable]:
    if table.headings[1] != "Division":
        yield table
        return
    for group, rows in groupby(table.rows, key=lambda row: row[1]):
        cells = [[row[0], *row[2:]] for row in rows]
        headings = [table.headings[0], *table.headings[2:]]
        yield FigureTable(table.name, str(group) or table.title, headings, cells)


def playoffs(season: Season) -> FigureTable:
    """Whoever leads a series is named first."""
    rows: list[list[Cell]] = []
    for series in season.postseason.series if season.postseason else ():
        order = (1, 0) if series.wins[1] > series.wins[0] else (0, 1)
        first, second = (season.league.franchises[series.teams[side]].name for side in order)
        level = series.wins[0] == series.wins[1]
        verb = "beat" if series.winner is not None else "are level with" if level else "lead"
        wins = [whole(series.wins[side]) for side in order]
        rows.append([series.title, f"{first} {verb} {second}", *wins, whole(series.best_of)])
    headings = ["Round", "Series", "W", "L", "Best of"]
    return FigureTable("playoffs", "Playoffs", headings, rows, words=(0, 1))


def games_of(season: Season, teams: Sequence[Franchise]) -> list[Fixture]:
    """With no teams, every game."""
    places = {place for place, one in enumerate(season.league.franchises) if one in teams}
    return [game for game in season.games if not teams or places.intersection(game.teams)]


def schedule(season: Season, games: Iterable[Fixture], title: str = "Schedule") -> FigureTable:
    rows: list[list[Cell]] = []
    for game in games:
        result = season.results.get(game.number)
        away, home = map(whole, result.score) if result else ("", "")
        visitor, host = (season.league.franchises[team].name for team in game.teams)
        rows.append([whole(game.number), whole(game.day), visitor, away, host, home])
    headings = ["Game", "Day", "Away", "Score", "Home", "Score"]
    return FigureTable("schedule", title, headings, rows, words=(2, 4))


def counted(season: Season, role: Role) -> tuple[PlayerSeason, ...]:
    """The regular season's lines, or the playoffs' where there is nothing else."""
    return season.lines(role, playoffs=not season.league.schedule)


def qualified(season: Season, role: Role, players: Iterable[PlayerSeason]) -> list[PlayerSeason]:
    """Those who have played enough to lead in an average."""
    league, (figure, a_game) = season.league, _TO_QUALIFY[role]
    games = (g for g in league.schedule or season.games if g.number in season.results)
    played = Counter(league.franchises[team].id for game in games for team in game.teams)
    a_game *= league.game.rules.game.innings / 9
    return [one for one in players if getattr(one.line, figure) >= a_game * played[one.team]]


def leading(
    season: Season, most: int
) -> Iterator[tuple[Role, StatColumn, list[tuple[PlayerSeason, Figure]]]]:
    for role in ROLES:
        everyone = counted(season, role)
        regulars, anybody = (
            [(player, figures_of(player)) for player in players]
            for players in (qualified(season, role, everyone), everyone)
        )
        for column in LEADING[role]:
            sign = 1 if column.lower_is_better else -1
            found = [(p, column.of(own)) for p, own in (regulars if column.rate else anybody)]
            found = [(p, f) for p, f in found if f.value or (column.rate and f.value is not None)]
            yield role, column, sorted(found, key=lambda pair: sign * (pair[1].value or 0))[:most]


def contenders(season: Season, role: Role, most: int) -> tuple[FigureTable, int]:
    """Whoever could lead in any column, and how many of them, from the top, qualify in averages."""
    everyone = counted(season, role)
    regulars = qualified(season, role, everyone)
    figures = [figures_of(one) for one in everyone]
    counts = ([one[c.needs[0]] for one in figures] for c in SHOWN[role] if not c.rate)
    tops = {place for own in counts for place in nlargest(most, range(len(own)), own.__getitem__)}
    others = [everyone[place] for place in sorted(tops) if everyone[place] not in regulars]
    return players(role, [*regulars, *others]), len(regulars)


def leaders(season: Season, most: int, *, ditto: bool = False) -> FigureTable:
    """With `ditto`, a category is named only in its first row."""
    rows: list[list[Cell]] = [
        [
            "" if ditto and place else column.meaning,
            player.name,
            player.team,
            figure,
            column.of(player.real),
        ]
        for _, column, found in leading(season, most)
        for place, (player, figure) in enumerate(found)
    ]
    headings = ["Category", "Player", "Team", "Season", "Real"]
    return without_blanks(FigureTable("leaders", "Leaders", headings, rows, words=(0, 1, 2)))


def players(role: Role, lines: Iterable[PlayerSeason], title: str = "") -> FigureTable:
    """Of one team, if there is a title."""
    rows: list[list[Cell]] = [
        [
            one.name,
            "" if title else one.team,
            *(column.of(figures) for figures in [figures_of(one)] for column in SHOWN[role]),
            *(column.of(one.real) for column in BESIDE[role]),
        ]
        for one in lines
    ]
    headings = ["Player", "Team", *(column.heading for column in SHOWN[role])]
    headings += [f"Real {column.heading}" for column in BESIDE[role]]
    table = FigureTable(role, f"{title} {role}".strip() if title else role.title(), headings, rows)
    return without_blanks(table._replace(words=(0, 1)))


def roster(season: Season, team: Franchise) -> Iterator[FigureTable]:
    """Those who played most come first."""
    for role in ROLES:
        lines = [one for one in counted(season, role) if one.team == team.id]
        if lines:
            lines.sort(key=lambda one: -one.line.plate_appearances)
            yield players(role, lines, team.name)


def teams(season: Season, role: Role) -> FigureTable:
    """Counts are for one game, so that a short season can be held against a real one."""
    league, lines = season.league, counted(season, role)
    games = (g for g in league.schedule or season.games if g.number in season.results)
    played = Counter(team for game in games for team in game.teams)
    shown = columns("R AVG HR BB SO" if role == "batting" else "R ERA HR BB SO")
    own = [
        _total([figures_of(one) for one in lines if one.team == team.id]) | {"games": played[place]}
        for place, team in enumerate(league.franchises)
    ]
    real = [_real_total(team, role) for team in league.franchises]
    names = [team.name for team in league.franchises]
    rows: list[list[Cell]] = [
        [name, *(_a_game(column, figures) for column in shown for figures in both)]
        for name, *both in (*zip(names, own, real, strict=True), ("All", _total(own), _total(real)))
    ]
    headings = ["Team", *(text for c in shown for text in (c.heading, f"Real {c.heading}"))]
    title = "Team batting, per game" if role == "batting" else "Team pitching, per game"
    return without_blanks(FigureTable(f"team-{role}", title, headings, rows))


def _total(lines: Sequence[Mapping[str, float]]) -> dict[str, float]:
    """Blank is not zero, so a figure that one line lacks is not known of the whole."""
    known = set(lines[0]).intersection(*lines) if lines else ()
    return {name: sum(line[name] for line in lines) for name in known}


def _real_total(team: Franchise, role: Role) -> dict[str, float]:
    """What the team's own row says, and otherwise what its players' rows add up to."""
    total, said = _total(list(team.real.lines[role].values())), dict(team.real.team)
    total.pop("games", None)
    if role == "pitching":
        names = {"games": "games", "runs_allowed": "runs"}
        said = {names[name]: count for name, count in said.items() if name in names}
    return {**total, **said}


def _a_game(column: StatColumn, figures: Mapping[str, float]) -> Figure:
    figure, games = column.of(figures), COLUMNS["G"].of(figures).value
    if column.rate:
        return figure
    return Figure(figure.value / games if games and figure.value is not None else None)
