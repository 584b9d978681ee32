"""The flags and the output that the commands about odds share."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import click

from dicerules.cli.documents import HTML, require_fitting_name, require_room_for, save_document
from dicerules.cli.options import Command, format_option, grouped, pairs
from dicerules.cli.output import show, show_json, write_document
from dicerules.diagnostics import UsageError, listing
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
    svg: str | None = None
    picture: str = "runs"

    def send(
        self, write_up: WriteUp, as_json: Callable[[], object], drawn: Mapping[str, Summary]
    ) -> None:
        table = pick(write_up.tables, self.table) if self.table else write_up.tables[0]
        documents = [*self._documents(write_up, drawn)]
        if self.form == "json":
            show_json(as_json())
        elif self.form == "csv":
            write_document(table_csv(table))
        elif self.table:
            show(table.text())
        else:
            show(write_up.text())
        for name, text in documents:
            save_document(name, text)

    def _documents(
        self, write_up: WriteUp, drawn: Mapping[str, Summary]
    ) -> Iterator[tuple[str, str]]:
        if self.html or self.svg:
            from dicerules.render.reports.plots import pictures, report_html
        if self.html:
            yield self.html, report_html(write_up, drawn)
        if self.svg:
            found = {picture.name: picture.svg for picture in pictures(drawn)}
            if self.picture not in found:
                raise UsageError(f'From a situation, the only picture is "{listing(found)}".')
            yield self.svg, found[self.picture]


def _output(
    form: str,
    table: str | None,
    html: str | None,
    svg: str | None = None,
    picture: str | None = None,
) -> Output:
    if picture and svg is None:
        raise UsageError(f'--picture needs a file. Add "--svg {picture}.svg".')
    if html is not None:
        mend = '--html writes a web page, so name it like "odds.html". For one picture, use --svg.'
        require_fitting_name(html, HTML, mend)
        require_room_for(html)
    if svg is not None:
        require_fitting_name(svg, [".svg"], '--svg writes a picture, so name it like "runs.svg".')
        require_room_for(svg)
        if svg == html:
            raise UsageError("--html and --svg each need a file of their own.")
    return Output(form, table, html, svg, picture or "runs")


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
        said["counters"] = pairs(said["counters"], "--counter")
    return Situation(**said) if said else None


_OUTPUT = {
    "form": format_option("text", "json", "csv"),
    "table": click.option("--table", metavar="NAME", help="Show one table; with CSV, say which."),
    "html": click.option("--html", metavar="FILE", help="Also write a report as a web page."),
}

output_options = grouped("output", _output, **_OUTPUT)


def output_with_pictures(*names: str) -> Callable[[Command], Command]:
    """In place of `output_options`, for a command whose report has these pictures."""
    return grouped(
        "output",
        _output,
        **_OUTPUT,
        svg=click.option("--svg", metavar="FILE", help="Also write one picture, as SVG."),
        picture=click.option(
            "--picture", type=click.Choice(names), help="Which picture.  [default: runs]"
        ),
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
        "--counter", "counters", metavar="NAME=VALUE", multiple=True, help="and these counters."
    ),
)
