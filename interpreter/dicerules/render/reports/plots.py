"""A report as one self-contained page, with charts drawn by Matplotlib."""

from __future__ import annotations

import base64
import io
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from dicerules.odds.results import Analysis
from dicerules.render.html import page
from dicerules.render.reports.odds import COUNTS
from dicerules.render.reports.write_ups import WriteUp
from dicerules.scoring.summary import MAJOR_LEAGUES, Summary
from dicerules.text import spoken

STAMP = "A dicerules report"
_GREEN, _ORANGE, _GREY = "#1c5c3c", "#d98324", "#9aa5a0"
_STYLE: Any = {
    "svg.fonttype": "none",  # the browser draws the text, in any script
    "svg.hashsalt": "dicerules",  # the same odds give the same file
    "text.parse_math": False,  # a "$" in a name is a dollar sign
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}


def report_html(write_up: WriteUp, summaries: Mapping[str, Summary]) -> str:
    """`summaries` are the games to draw, by name: one, two to compare, or none."""
    with rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        charts = list(_charts(summaries)) if summaries else []
    return page("report.html", title=write_up.title, report=write_up, charts=charts, stamp=STAMP)


def _charts(summaries: Mapping[str, Summary]) -> Iterator[tuple[str, str]]:
    first, *others = summaries.values()
    series = {side.name: side.run_distribution for side in (first.away, first.home)}
    if others:
        series = {name: _both_sides(summary) for name, summary in summaries.items()}
    yield "The chance of each number of runs in a game", _svg(_runs(series))
    if first.situation:
        return
    if isinstance(first, Analysis) and not others:
        yield "Runs to come in the half-inning, by bases and outs", _svg(_expectancy(first))
    yield "Per team and game, against the major leagues", _svg(_outcomes(summaries))


def _both_sides(summary: Summary) -> tuple[float, ...]:
    away, home = summary.away.run_distribution, summary.home.run_distribution
    return tuple(np.polynomial.polynomial.polyadd(away, home) / 2)


def _axes(height: float) -> Axes:
    return Figure(figsize=(8, height), layout="constrained").add_subplot()


def _runs(series: Mapping[str, tuple[float, ...]]) -> Axes:
    axes, bars = _axes(3), []
    for offset, colour, chances in zip(
        (-0.2, 0.2), (_GREEN, _ORANGE), series.values(), strict=False
    ):
        likely = np.flatnonzero(np.array(chances) > max(chances) / 200)
        bars.append(axes.bar(likely + offset, np.array(chances)[likely], 0.4, color=colour))
    axes.legend(bars, list(series))
    axes.set_xlabel("Runs")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return axes


def _expectancy(analysis: Analysis) -> Axes:
    sides = (analysis.away, analysis.home)
    cells = [cell for side in sides for cell in side.run_expectancy]
    bases, outs = list(dict.fromkeys(b for b, _ in cells)), sorted({o for _, o in cells})
    grids = np.array(
        [[[s.run_expectancy.get((b, o), np.nan) for o in outs] for b in bases] for s in sides]
    )
    panels = Figure(figsize=(8, 3.4), layout="constrained").subplots(1, 2, sharey=True)
    highest = np.nanmax(grids, initial=0)
    for axes, side, grid in zip(panels, sides, grids, strict=True):
        axes.pcolormesh(grid, cmap="Greens", vmin=0, vmax=highest, edgecolors="white")
        axes.set_title(side.name)
        axes.set_xticks(np.arange(len(outs)) + 0.5, [f"{out} out" for out in outs])
        axes.set_yticks(np.arange(len(bases)) + 0.5, [spoken(b).capitalize() for b in bases])
        axes.set_ylim(len(bases), 0)
        for row, column in np.argwhere(~np.isnan(grid)):
            ink = "white" if grid[row, column] > 0.6 * highest else "black"
            axes.text(
                column + 0.5,
                row + 0.5,
                f"{grid[row, column]:.2f}",
                ha="center",
                va="center",
                color=ink,
            )
    last: Axes = panels[-1]
    return last


def _outcomes(summaries: Mapping[str, Summary]) -> Axes:
    names = ("runs", *COUNTS)
    series: list[Mapping[str, Any]] = [
        *(summary.figures() for summary in summaries.values()),
        MAJOR_LEAGUES,
    ]
    colours = [*(_GREEN, _ORANGE)[: len(summaries)], _GREY]
    axes, thickness, bars = _axes(2 + 1.1 * len(series)), 0.8 / len(series), []
    for number, (figures, colour) in enumerate(zip(series, colours, strict=True)):
        places = np.arange(len(names)) + (number + 0.5) * thickness - 0.4
        bars.append(axes.barh(places, [figures[n] or 0 for n in names], thickness, color=colour))
        axes.bar_label(bars[-1], fmt="%.2f", padding=3, fontsize=8)
    axes.set_yticks(range(len(names)), [spoken(name).capitalize() for name in names])
    axes.invert_yaxis()
    axes.legend(bars, [*summaries, "Major leagues"], loc="lower right")
    return axes


def _svg(axes: Axes) -> str:
    drawn = io.BytesIO()
    assert isinstance(axes.figure, Figure)
    axes.figure.savefig(drawn, format="svg", metadata={"Date": None})
    return "data:image/svg+xml;base64," + base64.b64encode(drawn.getvalue()).decode()
