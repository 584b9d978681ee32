"""Whole reports of odds: a title, some sentences and tables, and the same as JSON."""

from __future__ import annotations

from dataclasses import asdict, fields
from fractions import Fraction
from typing import Any, NamedTuple

from rich.console import Group
from rich.text import Text

from dicerules.diagnostics import plural
from dicerules.odds.results import HalfInFractions, Lineups, SideOdds
from dicerules.render.game.managers import who_manages
from dicerules.render.reports import odds
from dicerules.render.reports.figures import Cell, Figure, FigureTable, tables_text
from dicerules.render.reports.simulation import method
from dicerules.rules.situation import SIDES
from dicerules.scoring.lines import RUNNING, Line
from dicerules.scoring.summary import (
    MAJOR_LEAGUES,
    MAJOR_LEAGUES_SOURCE,
    Comparison,
    NamedLine,
    SideSummary,
    Summary,
)
from dicerules.simulation.results import Simulation


class WriteUp(NamedTuple):
    title: str
    subtitle: str
    tables: list[FigureTable]
    sentences: list[str]  # these follow the first table
    footnotes: list[str]

    def text(self) -> Group:
        first, *rest = self.tables
        top = [Text(self.title, "bold"), Text(self.subtitle), *tables_text([first]), ""]
        notes = [Text(note, "dim") for note in self.footnotes]
        return Group(
            *top, *map(Text, self.sentences), *tables_text(rest), *([""] if notes else []), *notes
        )


def summary_write_up(summary: Summary, method: str) -> WriteUp:
    """`method` says how the figures were found."""
    managed = who_manages(summary.rules, summary.managers)
    subtitle = " ".join([f"{odds.opening(summary)}.", *managed, method])
    return WriteUp(
        summary.rules.name,
        subtitle,
        odds.tables(summary),
        odds.in_words(summary),
        odds.footnotes(summary),
    )


def summary_json(summary: Summary) -> dict[str, Any]:
    """Every field, with full precision."""
    own = {f.name: _plain(getattr(summary, f.name)) for f in fields(summary) if f.name != "rules"}
    length = {"plate_appearances": summary.plate_appearances, "throws": summary.throws}
    return (
        {"game": summary.rules.name, "exact": summary.exact}
        | length
        | own
        | {"major_leagues": MAJOR_LEAGUES}
    )


def _plain(value: Any) -> Any:
    match value:
        case SideSummary():
            own = {f.name: _plain(getattr(value, f.name)) for f in fields(value)}
            unkept = () if value.margins else RUNNING
            own["batters"] = [
                {name: figure for name, figure in batter.items() if name not in unkept}
                for batter in own["batters"]
            ]
            if isinstance(value, SideOdds):
                own["standard_deviation"] = value.standard_deviation
                own["inning_standard_deviation"] = value.inning_standard_deviation
                cells = own["run_expectancy"].items()
                own["run_expectancy"] = [
                    {"bases": b, "outs": o, "runs": runs} for (b, o), runs in cells
                ]
            return own | {"shutout": value.shutout}
        case NamedLine():
            return {"name": value.name, **value.line.as_dict(), "margins": dict(value.margins)}
        case HalfInFractions(runs, scoreless, first_batter):
            outcomes = {name: str(times) for name, times in first_batter.items()}
            return {"runs": _plain(runs), "scoreless": _plain(scoreless), "first_batter": outcomes}
        case Fraction():
            return str(value)
        case Line():
            return value.as_dict()
        case tuple():
            return [_plain(item) for item in value]
    return asdict(value) if hasattr(value, "__dataclass_fields__") else value


def comparison_write_up(comparison: Comparison, names: tuple[str, str]) -> WriteUp:
    before, after = map(odds.headline, comparison)
    rows: list[list[Cell]] = [
        [
            odds.label(name)[0],
            figure,
            after[name],
            after[name].less(figure),
            Figure(MAJOR_LEAGUES[name], figure.style) if name in MAJOR_LEAGUES else "",
        ]
        for name, figure in before.items()
        if (figure.value or 0) > 1e-12 or (after[name].value or 0) > 1e-12
    ]
    letters = [
        f"{letter}{'' if one.exact else ' (estimate)'}"
        for letter, one in zip("AB", comparison, strict=True)
    ]
    table = FigureTable("summary", "", ["", *letters, "B - A", "MLB"], rows)
    sentences = [
        f"{letter} is too large to solve. {method(one)}"
        for letter, one in zip("AB", comparison, strict=True)
        if isinstance(one, Simulation)
    ]
    about = "Counts are per team and game" + ("." if sentences else ", and all figures are exact.")
    for letter, one in zip("AB", comparison, strict=True):
        sentences += (f"{letter}: {line}" for line in who_manages(one.rules, one.managers))
    notes = [f"MLB is {MAJOR_LEAGUES_SOURCE}."]
    return WriteUp(
        "Comparison", f"A is {names[0]}.\nB is {names[1]}.", [table], [about, *sentences], notes
    )


def comparison_json(comparison: Comparison) -> dict[str, Any]:
    first, second = (summary_json(one) | {"figures": one.figures()} for one in comparison)
    return {"first": first, "second": second, "differences": comparison.differences}


def lineups_write_up(found: Lineups, top: int | None) -> WriteUp:
    """The `top` best and worst, or all of them."""
    team, innings = found.rules.sides[SIDES.index(found.side)], found.rules.game.innings
    given, best = Figure(found.given.runs, "fine"), found.ranking[0]
    rows: list[list[Cell]] = []
    for rank, one in enumerate(found.ranking, 1):
        if top is None or rank <= top or rank > len(found.ranking) - top or one == found.given:
            runs = Figure(one.runs, "fine")
            rows.append(
                [
                    one.order,
                    str(rank),
                    runs,
                    runs.less(given),
                    "given" if one == found.given else "",
                ]
            )
    if found.distinct == 1:
        sentences = ["The rules cannot tell these batters apart, so the order makes no difference."]
    else:
        tried = f"{len(found.ranking):,} of the {found.distinct:,} orders"
        sentences = [
            f"The search was exhaustive: all {found.distinct:,} distinct orders were ranked."
            if found.exhaustive
            else f"The search was not exhaustive: it tried {tried}. Add --exhaustive to try all.",
            f"The best order gains {found.gain:.4f} runs a game over the given one.",
            f"It is {', '.join(best.batters)}.",
            f"To play it, add --{found.side}-order {best.order}",
        ]
    subtitle = (
        f"Batting orders for {team.name}, by exact mean runs in {plural(innings, 'full inning')}"
    )
    table = FigureTable("orders", "", ["Order", "Rank", "Runs", "Gain", ""], rows)
    return WriteUp(found.rules.name, subtitle, [table], sentences, [])


def lineups_json(found: Lineups) -> dict[str, Any]:
    about = {"game": found.rules.name, "side": found.side, "distinct": found.distinct}
    about |= {"exhaustive": found.exhaustive, "gain": found.gain}
    ranking = [one._asdict() for one in found.ranking]
    ends = {"given": found.given._asdict(), "best": ranking[0], "worst": ranking[-1]}
    return {**about, **ends, "ranking": ranking}
