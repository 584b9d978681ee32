"""What `dicerules season` shows and writes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from dicerules.cli.output import say, show, show_json, write_document
from dicerules.diagnostics import UsageError, suggest
from dicerules.loading.writing import write_safely
from dicerules.render.reports.figures import FigureTable, pick, table_csv
from dicerules.render.reports.write_ups import WriteUp
from dicerules.render.season import reports
from dicerules.rules.ruleset import Rules
from dicerules.season.model import Franchise, League
from dicerules.season.race import PennantRace
from dicerules.season.records import opening_match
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

    def check(self, league: League, *, race: bool = False) -> None:
        """So that a slip is found before the games are played."""
        known = ["chances"] if race else reports.TABLES
        if self.table and self.table not in known:
            raise UsageError(f'There is no table "{self.table}" here. {suggest(self.table, known)}')
        self.teams(league)

    def season(self, season: Season) -> None:
        teams, for_csv = self.teams(season.league), self.form == "csv"
        self._send(
            lambda whole: reports.season_write_up(season, teams, whole=whole),
            lambda: reports.named_tables(season, teams, every_figure=for_csv),
            lambda: reports.season_json(season),
        )

    def race(self, race: PennantRace) -> None:
        self._send(
            lambda _: reports.race_write_up(race),
            lambda: [reports.race_table(race)],
            lambda: reports.race_json(race),
        )

    def print_for(self, league: League, match: Callable[[], Rules] | None = None) -> None:
        """Without a `match`, the score sheet is for opening day."""
        from dicerules.render.rulebook.layout import STAMP
        from dicerules.render.season.papers import cards, score_sheet

        if self.cards:
            _write(self.cards, cards(league, *self.team), STAMP)
        if self.sheet:
            rules = match() if match else opening_match(league, self.teams(league))
            _write(self.sheet, score_sheet(rules), STAMP)

    def _send(
        self,
        write_up: Callable[[bool], WriteUp],
        tables: Callable[[], Sequence[FigureTable]],
        as_json: Callable[[], object],
    ) -> None:
        if self.form == "json":
            show_json(as_json())
        elif self.form == "csv":
            write_document(table_csv(pick(tables(), self.table) if self.table else tables()[0]))
        else:
            show(pick(tables(), self.table).text() if self.table else reports.text(write_up(False)))
        if self.html:
            _write(self.html, reports.html(write_up(True)), reports.STAMP)


def _write(path: str, document: str, stamp: str) -> None:
    """It may replace a document of its own kind, which can always be made again."""
    write_safely(path, document, lambda found: not found or stamp in found)
    say(f"Wrote {path}.")
