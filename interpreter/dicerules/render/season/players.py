"""The tables of players' and teams' lines. Real figures stand beside them, if known."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from dicerules.render.reports.figures import Cell, Figure
from dicerules.render.season.columns import (
    BESIDE,
    COLUMNS,
    SHOWN,
    StatColumn,
    cells_of,
    columns,
    in_full,
)
from dicerules.render.season.layout import SeasonColumn, SeasonRow, SeasonTable
from dicerules.render.season.tables import TEAM
from dicerules.season.game_lines import FEATS, POSITIONS
from dicerules.season.model import ROLES, Figures, ListedTeam, Role
from dicerules.season.qualifying import games_counted
from dicerules.season.seasons import PlayerSeason, Season

_PER_GAME = {
    "batting": columns("runs avg home_runs walks strikeouts"),
    "pitching": columns("runs era home_runs walks strikeouts"),
}
_FEWEST_IS_BEST = {"batting": ("strikeouts",), "pitching": ("runs", "era", "home_runs", "walks")}

_FIELDING = columns("games starts errors")

PLAYER = SeasonColumn("player", "Player", "name", link="player")
TEAM_ID = SeasonColumn("team", "Team", "team_id", link="team")
POSITION = SeasonColumn("position", "Pos", "name", meaning="Position")


def players(role: Role, lines: Iterable[PlayerSeason], team: str = "") -> SeasonTable:
    """Of one team, if its name is given."""
    rows, feats = [], set(FEATS)
    for one in lines:
        feats -= one.figures.keys()
        cells: list[Cell] = [one.name, one.team, *cells_of(SHOWN[role], one.figures)]
        cells += (column.of(one.real) for column in BESIDE[role])
        rows.append(SeasonRow(cells, one.teams, person=one.person))
    headings = [PLAYER, TEAM_ID, *(column.shown for column in SHOWN[role])]
    headings += (column.shown.real() for column in BESIDE[role])
    table = SeasonTable(role, f"{team} {role}" if team else role.title(), headings, rows)
    table = table.without(*feats)  # which nobody has
    return (table.without("team") if team else table).without_blanks()


def roster(season: Season, team: ListedTeam) -> Iterator[SeasonTable]:
    """Those who played most come first."""
    for role in ROLES:
        if lines := [one for one in season.counted(role) if one.team == team.id]:
            lines.sort(key=lambda one: -one.figures.get("plate_appearances", 0))
            yield players(role, lines, team.name)


def fielders(season: Season) -> list[tuple[int, str, str, Figures]]:
    """Each team, person and position, with its line. A position's regular is its first."""
    lines = season.totals(playoffs=not season.directory.schedule).fielding
    found = [(*key, figures) for key, figures in lines.items() if key[2] not in ("", "ph", "pr")]
    return sorted(found, key=lambda one: (one[0], POSITIONS.index(one[2]), -one[3].get("games", 0)))


def fielding(season: Season, teams: Sequence[ListedTeam] = (), person: str = "") -> SeasonTable:
    """Of these teams, or of one person, or of all. A game may charge its errors to nobody."""
    league, rows, everyone = season.directory, [], fielders(season)
    ids = {one.id for one in teams or league.franchises}
    for place, who, position, figures in everyone:
        if (team := league.franchises[place].id) in ids and person in ("", who):
            labels = (league.people[who].name, team, position.upper())
            rows.append(SeasonRow([*labels, *cells_of(_FIELDING, figures)], (team,), person=who))
    headings = [PLAYER, TEAM_ID, POSITION, *(column.shown for column in _FIELDING)]
    table = SeasonTable("fielding", "Fielding", headings, rows)
    return table if any("errors" in one[-1] for one in everyone) else table.without("errors")


def teams(season: Season, role: Role) -> SeasonTable:
    """Counts are for one game, so that a short season can be held against a real one."""
    league, lines = season.directory, season.counted(role)
    played = games_counted(season, role)
    shown = _PER_GAME[role]
    own = [
        _total([in_full(one.figures) for one in lines if one.team == team.id])
        | {"games": played[team.id]}
        for team in league.franchises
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
        heading = column.shown._replace(lowest_first=column.key in _FEWEST_IS_BEST[role])
        headings += (heading, heading.real())
    return SeasonTable(f"team-{role}", f"Team {role}, per game", headings, rows).without_blanks()


def _total(lines: Sequence[Mapping[str, float]]) -> dict[str, float]:
    """Blank is not zero, so a figure that one line lacks is not known of the whole."""
    known = set(lines[0]).intersection(*lines) if lines else ()
    return {name: sum(line[name] for line in lines) for name in known}


def _real_total(team: ListedTeam, role: Role) -> dict[str, float]:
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
