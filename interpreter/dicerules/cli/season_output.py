"""What `dicerules season` shows and writes."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import NamedTuple

from dicerules.cli.documents import HTML, require_fitting_name, require_room_for, save_document
from dicerules.cli.output import show, show_json, write_document
from dicerules.diagnostics import UsageError, suggest
from dicerules.render.reports.figures import table_csv
from dicerules.render.season import reports
from dicerules.render.season.layout import SeasonTable
from dicerules.render.season.reports import SeasonReport
from dicerules.rules.ruleset import Rules
from dicerules.season.model import Franchise, League
from dicerules.season.race import PennantRace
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

    def teams(self, league: League) -> list[Franchise]:
        return [league.franchises[league.place_of(team)] for team in self.team]

    def check(self, league: League, *, race: bool = False, book: str | None = None) -> None:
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
        teams, for_csv = self.teams(season.league), self.form == "csv"
        self._show(
            lambda: brief or reports.season_report(season, teams, whole=False),
            lambda: reports.named_tables(season, teams, every_figure=for_csv),
            lambda: reports.season_json(season),
        )

    def write_report(self, season: Season) -> None:
        if self.html:
            report = reports.season_report(season, self.teams(season.league), whole=True)
            save_document(self.html, reports.html(report))

    def race(self, race: PennantRace) -> None:
        self._show(
            lambda: reports.race_report(race),
            lambda: [reports.race_table(race)],
            lambda: reports.race_json(race),
        )
        if self.html:
            save_document(self.html, reports.html(reports.race_report(race)))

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
        tables: Callable[[], Sequence[SeasonTable]],
        as_json: Callable[[], object],
    ) -> None:
        if self.form == "json":
            show_json(as_json())
        elif self.form == "text" and not self.table:
            show(reports.text(report()))
        else:
            table = next(one for one in tables() if self.table in (None, "", one.name)).figures()
            if self.form == "csv":
                write_document(table_csv(table))
            else:
                show(table.text())
