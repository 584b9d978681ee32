"""What `dicerules season` shows and writes."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import NamedTuple

from dicerules.cli.documents import HTML, require_fitting_name, require_room_for, save_document
from dicerules.cli.output import show, show_json, write_document
from dicerules.diagnostics import UsageError, suggest
from dicerules.render.reports.figures import table_csv
from dicerules.render.season import as_json, races, reports
from dicerules.render.season.layout import SeasonReport, SeasonTable
from dicerules.rules.ruleset import Rules
from dicerules.season.chances import PennantRace
from dicerules.season.directory import Directory
from dicerules.season.model import League, ListedTeam
from dicerules.season.seasons import Season


class SeasonOutput(NamedTuple):
    team: tuple[str, ...]
    form: str
    table: str | None
    html: str | None
    cards: str | None
    sheet: str | None

    @property
    def prints(self) -> bool:
        return bool(self.cards or self.sheet)

    def teams(self, league: Directory) -> list[ListedTeam]:
        return [league.franchises[league.place_of(team)] for team in self.team]

    def check(self, league: Directory, *, race: bool = False, book: str | None = None) -> None:
        """So that a slip is found before anything is played or changed."""
        known = ["chances"] if race else reports.TABLES
        if self.table and self.table not in known:
            raise UsageError(f'There is no table "{self.table}" here. {suggest(self.table, known)}')
        self.teams(league)
        documents = [path for path in (self.html, self.cards, self.sheet) if path]
        paths = [os.path.realpath(path) for path in (*documents, book) if path]
        if len(set(paths)) < len(paths):
            raise UsageError("Two of these files have one name. Give each a name of its own.")
        for path in documents:
            require_fitting_name(path, HTML, 'This is a web page, so name it like "season.html".')
            require_room_for(path)

    def show_season(self, season: Season, brief: SeasonReport | None = None) -> None:
        """A `brief` report is shown in place of the usual one, unless a table is asked for."""
        teams, for_csv = self.teams(season.directory), self.form == "csv"
        self._show(
            lambda: brief or reports.season_report(season, teams, in_all=False),
            lambda: reports.named_table(
                season, self.table or "standings", teams, every_figure=for_csv
            ),
            lambda: as_json.season_json(season),
        )

    def write_report(self, season: Season) -> None:
        if self.html:
            report = reports.season_report(season, self.teams(season.directory), in_all=True)
            save_document(self.html, reports.html(report))

    def race(self, race: PennantRace) -> None:
        self._show(
            lambda: races.race_report(race),
            lambda: races.race_table(race),
            lambda: as_json.race_json(race),
        )
        if self.html:
            save_document(self.html, reports.html(races.race_report(race)))

    def write_papers(self, league: League, match: Rules | None) -> None:
        """The score sheet is for `match`."""
        from dicerules.render.season.papers import cards, score_sheet

        if self.cards:
            save_document(self.cards, cards(league, *self.team))
        if self.sheet and match:
            save_document(self.sheet, score_sheet(match))

    def _show(
        self,
        report: Callable[[], SeasonReport],
        table: Callable[[], SeasonTable],
        for_programs: Callable[[], object],
    ) -> None:
        if self.form == "json":
            show_json(for_programs())
        elif self.form == "text" and not self.table:
            show(reports.text(report()))
        elif self.form == "csv":
            write_document(table_csv(table().figures()))
        else:
            shown = table()
            show(shown.figures().text(), *filter(None, [shown.note]))


def show_report(report: SeasonReport, form: str) -> None:
    if form == "json":
        show_json(as_json.report_json(report))
    else:
        show(reports.text(report))
