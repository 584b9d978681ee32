"""A season as linked pages. Every link is relative, and no page needs a script or a server."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial

from dicerules.render.season import leaders, players, reports, tables
from dicerules.render.season.box_scores import box_report
from dicerules.render.season.layout import PageLink, SeasonReport
from dicerules.render.season.player_pages import player_report
from dicerules.season.book import SeasonBook
from dicerules.season.model import ROLES, Role
from dicerules.season.qualifying import Qualifying
from dicerules.season.records import GameRecord
from dicerules.text import numbered

FOLDERS = {"team": "teams", "player": "players", "game": "games"}
FRONT_PAGE = "index.html"
_MENU = {
    "Standings": FRONT_PAGE,
    **{name.title(): f"{name}.html" for name in ("schedule", "leaders", *ROLES)},
}
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")  # names that Windows keeps for itself


class SeasonSite:
    """`pages` has a function that writes each, by its path. A game under way has none."""

    def __init__(self, book: SeasonBook) -> None:
        self.book, self.season = book, book.season()
        season, league = self.season, self.season.directory
        games = defaultdict[str, list[GameRecord]](list)
        for record in season.records.values():
            for person in record.lines.people:
                games[person].append(record)
        self._paths = {
            **_paths("team", (team.id for team in league.franchises)),
            **_paths("player", (who for who in league.people if who in games)),
            **_paths("game", map(str, season.records)),
        }
        reports_by_path: dict[str, Callable[[], SeasonReport]] = {}
        for place, team in enumerate(league.franchises):
            reports_by_path[self._paths["team", team.id]] = partial(
                reports.team_report, season, place
            )
        for who, his in games.items():
            reports_by_path[self._paths["player", who]] = partial(player_report, season, who, his)
        for number, record in season.records.items():
            reports_by_path[self._paths["game", str(number)]] = partial(self._box, record)
        for role in ROLES:
            reports_by_path[_MENU[role.title()]] = partial(self._everybody, role)
        reports_by_path[_MENU["Leaders"]] = partial(reports.leaders_report, season)
        reports_by_path[_MENU["Schedule"]] = self._schedule
        reports_by_path[FRONT_PAGE] = self._front_page  # last, once all that it leads to is there
        self.pages = {path: partial(self._html, path, one) for path, one in reports_by_path.items()}

    def _html(self, path: str, report: Callable[[], SeasonReport]) -> str:
        up = "../" * path.count("/")

        def address(link: PageLink) -> str | None:
            return up + self._paths[link] if link in self._paths else None

        return reports.html(report(), address, {name: up + to for name, to in _MENU.items()})

    def _front_page(self) -> SeasonReport:
        season, report = self.season, reports.standings_report(self.season)
        playoffs = season.games[len(season.directory.schedule) :]
        shown = (*report.tables, tables.schedule(season, playoffs, "Playoff games"))
        return reports.report_of(season, report.title, shown)

    def _schedule(self) -> SeasonReport:
        season, title = self.season, f"{self.season.directory.name}: schedule"
        return reports.report_of(season, title, [tables.schedule(season, season.games)])

    def _everybody(self, role: Role) -> SeasonReport:
        season, qualifying = self.season, Qualifying(self.season)
        shown = [players.teams(season, role)] if season.counted(role) else []
        shown += (leaders.marked(qualifying, role, one) for one in qualifying.each_league)
        return reports.report_of(season, f"{season.directory.name}: {role}", shown)

    def _box(self, record: GameRecord) -> SeasonReport:
        return box_report(self.season, self.book.with_innings(record))


def _paths(kind: str, ids: Iterable[str]) -> dict[tuple[str, str], str]:
    """Names that every disk and web host takes, and that differ in more than their case."""
    from anyascii import anyascii

    taken: set[str] = set()
    paths = {}
    for one in ids:
        stem = re.sub(r"[^a-z0-9]+", "_", anyascii(one).lower()).strip("_")[:60] or kind
        name = next(n for n in numbered(stem) if n not in taken and not _DEVICE.fullmatch(n))
        taken.add(name)
        paths[kind, one] = f"{FOLDERS[kind]}/{name}.html"
    return paths
