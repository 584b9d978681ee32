"""A whole season as a write-up, and any write-up as text or as a page."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from dicerules.diagnostics import listing, plural
from dicerules.render.reports.figures import Figure, tables_text
from dicerules.render.season import leaders, players, tables
from dicerules.render.season.columns import SHOWN, in_full
from dicerules.render.season.layout import (
    PageLink,
    SeasonColumn,
    SeasonReport,
    SeasonRow,
    SeasonTable,
    whole,
)
from dicerules.season.game_lines import FEATS
from dicerules.season.model import FIGURES_OF, ROLES, Fixture, ListedTeam, Role
from dicerules.season.qualifying import Qualifying
from dicerules.season.seasons import PlayerSeason, Season

TABLES = (
    *("standings", "playoffs", "leaders", "batting", "pitching", "fielding"),
    *("team-batting", "team-pitching", "schedule"),
)


def text(report: SeasonReport) -> Group:
    parts: list[RenderableType] = [Text(report.title, "bold"), Text(report.subtitle)]
    for table in report.tables:
        parts += tables_text([table.figures()])
        if table.note:
            parts.append(Text(table.note))
    return Group(*parts, *(Text(f"\n{note}", "dim") for note in report.footnotes))


def html(
    report: SeasonReport,
    address: Callable[[PageLink], str | None] = lambda _: None,
    menu: Mapping[str, str] | None = None,
) -> str:
    """`address` says where a cell leads, and `menu` has the address of each of its words."""
    from dicerules.render.html import page

    def body(table: SeasonTable) -> Iterator[tuple[SeasonRow, object, object]]:
        styles = [column.style for column in table.columns]
        for row, texts in zip(table.rows, table.texts(), strict=True):
            links = [c.link and (link := row.link(c)) and address(link) for c in table.columns]
            label, *cells = zip(texts, styles, links, strict=True)
            yield row, label, cells

    return page("season.html", title=report.title, report=report, body=body, menu=menu)


def state(season: Season) -> str:
    """Who won, or else how far the season has got."""
    franchises, after = season.directory.franchises, season.postseason
    if after and after.champion is not None:
        return f"Champions: {franchises[after.champion].name}."
    if after and season.finished:
        return f"Pennants: {listing(franchises[team].name for team in after.pennants)}."
    if after:
        return "The playoffs are under way."
    return f"{len(season.results):,} of {plural(len(season.games), 'game')} played."


def why_no_game(season: Season, team: ListedTeam) -> str:
    """For a team that has no game waiting, in a season that is not over."""
    place, after = season.directory.franchises.index(team), season.postseason
    if not after:
        return f"{team.name} have played all of their regular season"
    if place not in after.qualified:
        return f"{team.name} did not reach the playoffs"
    if any(place in one.teams and one.winner not in (None, place) for one in after.series):
        return f"{team.name} are out of the playoffs"
    return f"{team.name} are waiting for other playoff games"


def brief_report(season: Season, around: Fixture | None) -> SeasonReport:
    """After a change to one game: how its two teams stand, in their divisions or their series."""
    league, shown = season.directory, []
    if around:
        sides = {league.franchises[team].id for team in around.teams}
        if around.number > len(league.schedule):
            series = tables.playoffs(season)
            shown = [series._replace(rows=[row for row in series.rows if {*row.teams} == sides])]
        else:
            divisions = tables.standings(season).by_group()
            shown = [one for one in divisions if any(sides & {*row.teams} for row in one.rows)]
    return SeasonReport(league.name, state(season), [one for one in shown if one.rows])


def report_of(
    season: Season, title: str, shown: Iterable[SeasonTable], about: str = ""
) -> SeasonReport:
    about = about or f"{season.directory.terms.name}. {state(season)}"
    return SeasonReport(title, about, [table for table in shown if table.rows], footnotes(season))


def standings_report(season: Season) -> SeasonReport:
    league = season.directory
    divisions = tables.standings(season).by_group() if league.schedule else ()
    return report_of(season, league.name, (*divisions, tables.playoffs(season)))


def leaders_report(season: Season) -> SeasonReport:
    title = f"{season.directory.name}: leaders"
    return report_of(season, title, leaders.by_league(season, in_all=True))


def team_report(season: Season, place: int) -> SeasonReport:
    team, own = season.directory.franchises[place], season.standings[place]
    shown = (
        *players.roster(season, team),
        players.fielding(season, [team]).without("team"),
        tables.schedule(season, tables.games_of(season, [team])),
    )
    about = f"Won {own.wins}, lost {own.losses}. {team.group or season.directory.name}."
    return report_of(season, team.name, shown, about)


def season_report(season: Season, teams: Sequence[ListedTeam], *, in_all: bool) -> SeasonReport:
    """With `teams`, their players. `in_all` has longer lists, and by default every player."""
    league = season.directory
    shown = [*standings_report(season).tables]
    if not league.schedule:
        shown.append(tables.schedule(season, season.games, "Games"))
    if season.results and (in_all or not teams):
        shown += leaders.by_league(season, in_all=in_all)
        shown += (players.teams(season, role) for role in ROLES if season.counted(role))
    for one in teams or (league.franchises if in_all else ()):
        shown += players.roster(season, one)
    subtitle = f"{league.terms.name}, seed {season.seed}. {state(season)}"
    return report_of(season, league.name, shown, subtitle)


def named_table(
    season: Season, name: str, teams: Sequence[ListedTeam], *, every_figure: bool
) -> SeasonTable:
    """One of `TABLES`. With `teams`, the players and the games are only theirs."""
    ids = {one.id for one in teams or season.directory.franchises}

    def lines(role: Role) -> SeasonTable:
        own = [one for one in season.counted(role) if one.team in ids]
        if every_figure:
            return _every_figure(role, own)
        if teams:
            return players.players(role, own)
        return leaders.marked(Qualifying(season), role, None)

    makers: dict[str, Callable[[], SeasonTable]] = {
        "standings": lambda: tables.standings(season),
        "playoffs": lambda: tables.playoffs(season),
        "leaders": lambda: leaders.in_one_table(season),
        "batting": lambda: lines("batting"),
        "pitching": lambda: lines("pitching"),
        "fielding": lambda: players.fielding(season, teams),
        "team-batting": lambda: players.teams(season, "batting"),
        "team-pitching": lambda: players.teams(season, "pitching"),
        "schedule": lambda: tables.schedule(season, tables.games_of(season, teams)),
    }
    return makers[name]()


def _every_figure(role: Role, lines: Iterable[PlayerSeason]) -> SeasonTable:
    """For a spreadsheet."""
    counts = ("games", "starts", *FIGURES_OF[role], *(FEATS if role == "pitching" else ()))
    rates = [column for column in SHOWN[role] if column.rate]
    names = [*counts, *(column.key for column in rates)]

    def cells(figures: Mapping[str, float]) -> Iterator[Figure]:
        yield from (whole(figures.get(name)) for name in counts)
        yield from (column.of(figures) for column in rates)

    headings = [SeasonColumn(key, key, "name") for key in ("id", "name", "team")]
    headings += (SeasonColumn(key, key) for key in names)
    headings += (SeasonColumn(f"real_{key}", f"real_{key}", "real") for key in names)
    rows = [
        SeasonRow([one.id, one.name, one.team, *cells(in_full(one.figures)), *cells(one.real)])
        for one in lines
    ]
    return SeasonTable(role, "", headings, rows).without_blanks()


def footnotes(season: Season) -> list[str]:
    unscored = sum(not record.lines.table for record in season.records.values())
    notes = [f"Players' lines leave out {plural(unscored, 'game')} with only a score."]
    return [*(notes if unscored else ()), *credit(season.directory.source)]


def credit(source: str) -> list[str]:
    return [f"Source: {source}"] if source else []
