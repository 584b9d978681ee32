"""The tables of a season. A real figure stands beside the season's wherever one is known."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import nlargest

from dicerules.render.reports.figures import Cell, Figure
from dicerules.render.season.columns import (
    BESIDE,
    COLUMNS,
    LEADING,
    SHOWN,
    StatColumn,
    columns,
    figures_of,
)
from dicerules.render.season.layout import ColumnRole, SeasonColumn, SeasonRow, SeasonTable
from dicerules.season.model import ROLES, Fixture, Franchise, Role
from dicerules.season.seasons import PlayerSeason, Season
from dicerules.season.standings import ranking

_TO_QUALIFY = {"batting": ("plate_appearances", 3.1), "pitching": ("outs", 3)}  # in nine innings
_PER_GAME = {
    "batting": columns("runs avg home_runs walks strikeouts"),
    "pitching": columns("runs era home_runs walks strikeouts"),
}
_FEWEST_IS_BEST = {"batting": ("strikeouts",), "pitching": ("runs", "era", "home_runs", "walks")}

TEAM = SeasonColumn("team", "Team", "name")
DIVISION = SeasonColumn("division", "Division", "group")
WINS = SeasonColumn("wins", "W", meaning="Wins")
LOSSES = SeasonColumn("losses", "L", lowest_first=True, meaning="Losses")
_PLAYER = SeasonColumn("player", "Player", "name")
_TEAM_ID = SeasonColumn("team", "Team", "team_id")


def whole(count: float | None) -> Figure:
    return Figure(count, "whole")


def _heading(column: StatColumn) -> SeasonColumn:
    role: ColumnRole = "average" if column.is_average else "figure"
    return SeasonColumn(column.key, column.heading, role, column.lower_is_better, column.meaning)


def standings(season: Season) -> SeasonTable:
    franchises, table = season.league.franchises, season.standings
    any_ties = any(own.ties for own in table)
    rows = []
    for group in sorted({one.group for one in franchises}):
        teams = [team for team in ranking(table) if franchises[team].group == group]
        for team in teams:
            own, real = table[team], franchises[team].real.team
            cells: list[Cell] = [
                *(franchises[team].name, group, whole(own.wins), whole(own.losses)),
                whole(own.ties if any_ties else None),
                Figure(own.percentage, "average"),
                Figure(own.games_behind(table[teams[0]]) or None, "tenths"),
                *map(whole, (own.runs, own.runs_allowed, real.get("wins"), real.get("losses"))),
            ]
            rows.append(SeasonRow(cells, (franchises[team].id,)))
    headings = [
        *(TEAM, DIVISION, WINS, LOSSES),
        SeasonColumn("ties", "T", meaning="Ties"),
        SeasonColumn("percentage", "Pct", meaning="Share of games won"),
        SeasonColumn("behind", "GB", lowest_first=True, meaning="Games behind", blank=0),
        SeasonColumn("runs", "R", meaning="Runs"),
        SeasonColumn("runs_allowed", "RA", lowest_first=True, meaning="Runs allowed"),
        *(WINS.real(), LOSSES.real()),
    ]
    return SeasonTable("standings", "Standings", headings, rows).without_blanks()


def playoffs(season: Season) -> SeasonTable:
    """Whoever leads a series is named first."""
    rows = []
    for series in season.postseason.series if season.postseason else ():
        order = (1, 0) if series.wins[1] > series.wins[0] else (0, 1)
        first, second = (season.league.franchises[series.teams[side]] for side in order)
        level = series.wins[0] == series.wins[1]
        verb = "beat" if series.winner is not None else "are level with" if level else "lead"
        counts = map(whole, (*(series.wins[side] for side in order), series.best_of))
        cells: list[Cell] = [series.title, f"{first.name} {verb} {second.name}", *counts]
        rows.append(SeasonRow(cells, (first.id, second.id)))
    headings = [
        *(SeasonColumn("round", "Round", "name"), SeasonColumn("series", "Series", "name")),
        *(WINS, LOSSES, SeasonColumn("best_of", "Best of")),
    ]
    return SeasonTable("playoffs", "Playoffs", headings, rows)


def games_of(season: Season, teams: Sequence[Franchise]) -> list[Fixture]:
    """With no teams, every game."""
    places = {place for place, one in enumerate(season.league.franchises) if one in teams}
    return [game for game in season.games if not teams or places.intersection(game.teams)]


def rounds(season: Season) -> dict[int, str]:
    """The title of each playoff game's series, by the game's number."""
    if not (after := season.postseason):
        return {}
    titles = {game.number: series.title for series in after.series for game in series.games}
    if game := after.waiting:
        pair = {*game.teams}
        titles[game.number] = next(one.title for one in after.series if {*one.teams} == pair)
    return titles


def schedule(season: Season, games: Iterable[Fixture], title: str = "Schedule") -> SeasonTable:
    """A note marks a playoff game, and one that a person has begun."""
    rows, titles = [], rounds(season)
    for game in games:
        result = season.results.get(game.number)
        away, home = map(whole, result.score) if result else ("", "")
        visitor, host = (season.league.franchises[team] for team in game.teams)
        notes = [titles[game.number]] if game.number in titles else []
        if game.number in season.under_way:
            notes.append("Replay under way" if result else "Under way")
        cells: list[Cell] = [whole(game.number), whole(game.day), visitor.name, away]
        cells += (host.name, home, ". ".join(notes))
        rows.append(SeasonRow(cells, (visitor.id, host.id), game.number))
    headings = [
        SeasonColumn("game", "Game", lowest_first=True),
        SeasonColumn("day", "Day", lowest_first=True),
        *(SeasonColumn("away", "Away", "side"), SeasonColumn("away_score", "Score", "score")),
        *(SeasonColumn("home", "Home", "side"), SeasonColumn("home_score", "Score", "score")),
        SeasonColumn("note", "Note", "name"),
    ]
    table = SeasonTable("schedule", title, headings, rows)
    return table if any(row.cells[-1] for row in rows) else table.without("note")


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


def contenders(season: Season, role: Role, most: int) -> SeasonTable:
    """Whoever could lead in any column."""
    everyone = counted(season, role)
    regulars = qualified(season, role, everyone)
    figures = [figures_of(one) for one in everyone]
    counts = ([one[c.needs[0]] for one in figures] for c in SHOWN[role] if not c.rate)
    tops = {place for own in counts for place in nlargest(most, range(len(own)), own.__getitem__)}
    others = [everyone[place] for place in sorted(tops) if everyone[place] not in regulars]
    table = players(role, [*regulars, *others])
    rows = [row._replace(qualifies=place < len(regulars)) for place, row in enumerate(table.rows)]
    return table._replace(rows=rows)


def leaders(season: Season, most: int, *, ditto: bool = False) -> SeasonTable:
    """With `ditto`, a category is named only in its first row."""
    rows = []
    for _, column, found in leading(season, most):
        for place, (one, figure) in enumerate(found):
            category = "" if ditto and place else column.meaning
            cells: list[Cell] = [category, one.name, one.team, figure, column.of(one.real)]
            rows.append(SeasonRow(cells, (one.team,)))
    headings = [
        *(SeasonColumn("category", "Category", "name"), _PLAYER, _TEAM_ID),
        *(SeasonColumn("season", "Season"), SeasonColumn("real", "Real", "real")),
    ]
    return SeasonTable("leaders", "Leaders", headings, rows).without_blanks()


def players(role: Role, lines: Iterable[PlayerSeason], team: str = "") -> SeasonTable:
    """Of one team, if its name is given."""
    rows = []
    for one in lines:
        figures = figures_of(one)
        cells: list[Cell] = [one.name, one.team, *(column.of(figures) for column in SHOWN[role])]
        cells += (column.of(one.real) for column in BESIDE[role])
        rows.append(SeasonRow(cells, (one.team,)))
    headings = [_PLAYER, _TEAM_ID, *map(_heading, SHOWN[role])]
    headings += (_heading(column).real() for column in BESIDE[role])
    table = SeasonTable(role, f"{team} {role}" if team else role.title(), headings, rows)
    return (table.without("team") if team else table).without_blanks()


def roster(season: Season, team: Franchise) -> Iterator[SeasonTable]:
    """Those who played most come first."""
    for role in ROLES:
        lines = [one for one in counted(season, role) if one.team == team.id]
        if lines:
            lines.sort(key=lambda one: -one.line.plate_appearances)
            yield players(role, lines, team.name)


def teams(season: Season, role: Role) -> SeasonTable:
    """Counts are for one game, so that a short season can be held against a real one."""
    league, lines = season.league, counted(season, role)
    games = (g for g in league.schedule or season.games if g.number in season.results)
    played = Counter(team for game in games for team in game.teams)
    shown = _PER_GAME[role]
    own = [
        _total([figures_of(one) for one in lines if one.team == team.id]) | {"games": played[place]}
        for place, team in enumerate(league.franchises)
    ]
    real = [_real_total(team, role) for team in league.franchises]

    def cells(name: str, *both: Mapping[str, float]) -> list[Cell]:
        return [name, *(_a_game(column, figures) for column in shown for figures in both)]

    rows = [
        SeasonRow(cells(team.name, *both), (team.id,))
        for team, *both in zip(league.franchises, own, real, strict=True)
    ]
    rows.append(SeasonRow(cells("All", _total(own), _total(real)), is_total=True))
    headings = [TEAM]
    for column in shown:
        heading = _heading(column)._replace(lowest_first=column.key in _FEWEST_IS_BEST[role])
        headings += (heading, heading.real())
    return SeasonTable(f"team-{role}", f"Team {role}, per game", headings, rows).without_blanks()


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
    figure, games = column.of(figures), COLUMNS["games"].of(figures).value
    if column.rate:
        return figure
    return Figure(figure.value / games if games and figure.value is not None else None)
