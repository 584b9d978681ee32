"""The flags and the output that the commands about odds share."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import click

from dicerules.cli.documents import HTML, require_fitting_name, require_room_for, save_document
from dicerules.cli.options import format_option, grouped, pairs
from dicerules.cli.output import show, show_json, write_document
from dicerules.diagnostics import UsageError
from dicerules.language.tree import BASE_STATES, occupied_in
from dicerules.render.reports.figures import pick, table_csv
from dicerules.render.reports.write_ups import WriteUp
from dicerules.rules.situation import HALVES, Situation
from dicerules.scoring.summary import Summary
from dicerules.text import fold, plain, whole_number


class Output(NamedTuple):
    form: str
    table: str | None
    html: str | None

    def send(
        self, write_up: WriteUp, as_json: Callable[[], object], drawn: Mapping[str, Summary]
    ) -> None:
        table = pick(write_up.tables, self.table) if self.table else write_up.tables[0]
        if self.form == "json":
            show_json(as_json())
        elif self.form == "csv":
            write_document(table_csv(table))
        elif self.table:
            show(table.text())
        else:
            show(write_up.text())
        if self.html:
            from dicerules.render.reports.plots import report_html

            save_document(self.html, report_html(write_up, drawn))


def _output(form: str, table: str | None, html: str | None) -> Output:
    if html is not None:
        require_fitting_name(html, HTML, '--html writes a web page, so name it like "odds.html".')
        require_room_for(html)
    return Output(form, table, html)


def _situation(**given: Any) -> Situation | None:
    said = {name: value for name, value in given.items() if value not in (None, ())}
    if "bases" in said:
        name = fold(said["bases"])
        listed = [word for word in re.split(r"[,_]+", name) if word not in ("", "and")]
        said["bases"] = occupied_in(name) if name in BASE_STATES else listed
    if "score" in said:
        said["score"] = tuple(map(whole_number, plain(said["score"]).split("-")))
        if len(said["score"]) != 2 or None in said["score"]:
            raise UsageError("Write the score with the away side first, as in --score 3-2.")
    if "counters" in said:
        said["counters"] = {
            n: whole_number(v) for n, v in pairs(said["counters"], "--counter").items()
        }
        if None in said["counters"].values():
            raise UsageError("A counter is a whole number, as in --counter strikes=2.")
    return Situation(**said) if said else None


output_options = grouped(
    "output",
    _output,
    form=format_option("text", "json", "csv"),
    table=click.option("--table", metavar="NAME", help="Show one table; with CSV, say which."),
    html=click.option("--html", metavar="FILE", help="Also write a report with charts."),
)

situation_options = grouped(
    "situation",
    _situation,
    inning=click.option(
        "--inning", type=click.IntRange(1), metavar="N", help="Start from this inning,"
    ),
    half=click.option(
        "--half", type=click.Choice(HALVES, case_sensitive=False), help="in this half,"
    ),
    outs=click.option("--outs", type=click.IntRange(0), metavar="N", help="with so many out,"),
    bases=click.option("--bases", metavar="first,third", help="these bases occupied,"),
    score=click.option("--score", metavar="AWAY-HOME", help="this score,"),
    batter=click.option("--batter", metavar="WHO", help="this batter up,"),
    pitcher=click.option("--pitcher", metavar="WHO", help="this pitcher on the mound,"),
    counters=click.option(
        "--counter", "counters", metavar="NAME=N", multiple=True, help="and these counters."
    ),
)
