"""A report's pictures, each an SVG that stands alone, and the page that holds them all.

This module picks the figures and the scales. The templates in `templates/pictures/` draw them.
"""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, zip_longest
from math import ceil
from typing import NamedTuple

from dicerules.odds.results import Analysis
from dicerules.render.html import page
from dicerules.render.reports.odds import COUNTS, opening
from dicerules.render.reports.write_ups import WriteUp
from dicerules.scoring.summary import MAJOR_LEAGUES, Summary
from dicerules.text import printable, spoken

_COLOURS, _GREY = ("#1c5c3c", "#d98324"), "#9aa5a0"
_VISIBLE = 1 / 200  # of the tallest column
_MOST_LINES, _MOST_LABELS = 6, 20


class Picture(NamedTuple):
    name: str  # for --picture
    title: str
    svg: str

    @property
    def address(self) -> str:
        return f"data:image/svg+xml;base64,{b64encode(self.svg.encode()).decode()}"


class _Series(NamedTuple):
    name: str
    colour: str
    values: Sequence[float]


def report_html(write_up: WriteUp, summaries: Mapping[str, Summary]) -> str:
    return page("report.html", title=write_up.title, report=write_up, pictures=pictures(summaries))


def pictures(summaries: Mapping[str, Summary]) -> list[Picture]:
    """`summaries` are the games to draw, by name: one, two to compare, or none."""
    if not summaries:
        return []
    first, *others = summaries.values()
    game = "Two games compared" if others else f"{first.rules.name}: {opening(first)}"
    game += "" if all(one.exact for one in summaries.values()) else " (estimates)"
    drawn = [_runs(game, summaries)]
    if not first.situation:
        if isinstance(first, Analysis) and not others:
            drawn.append(_expectancy(game, first))
        drawn.append(_batting(game, summaries))
    return drawn


def _picture(name: str, title: str, **values: object) -> Picture:
    return Picture(name, title, printable(page(f"pictures/{name}.svg", title=title, **values)))


def _runs(game: str, summaries: Mapping[str, Summary]) -> Picture:
    first, *others = summaries.values()
    named = [(side.name, side.run_distribution) for side in (first.away, first.home)]
    if others:
        named = [(name, _both_sides(summary)) for name, summary in summaries.items()]
    by_runs = [*zip_longest(*(chances for _, chances in named), fillvalue=0.0)]
    tallest = max(map(max, by_runs))
    visible = [runs for runs, chances in enumerate(by_runs) if max(chances) > tallest * _VISIBLE]
    runs = range(visible[0], visible[-1] + 1)
    gap = next(n for n in _round_numbers() if tallest <= n / 1000 * _MOST_LINES) / 1000
    return _picture(
        "runs",
        "The chance of each number of runs in a game",
        game=game,
        height=280,
        legend=[
            _Series(name, _COLOURS[place], [chances[place] for chances in by_runs])
            for place, (name, _) in enumerate(named)
        ],
        runs=runs,
        every=next(n for n in _round_numbers() if len(runs) <= n * _MOST_LABELS),
        chances=[gap * line for line in range(ceil(tallest / gap - 1e-9) + 1)],
    )


def _both_sides(summary: Summary) -> tuple[float, ...]:
    pairs = zip_longest(summary.away.run_distribution, summary.home.run_distribution, fillvalue=0)
    return tuple((away + home) / 2 for away, home in pairs)


def _round_numbers() -> Iterator[int]:
    return (digit * 10**power for power in count() for digit in (1, 2, 5))


def _expectancy(game: str, analysis: Analysis) -> Picture:
    sides = (analysis.away, analysis.home)
    cells = [cell for side in sides for cell in side.run_expectancy.items()]
    bases = {state: spoken(state).capitalize() for (state, _), _ in cells}
    return _picture(
        "run-expectancy",
        "Runs to come in the half-inning, by bases and outs",
        game=game,
        height=52 + 28 * len(bases),
        legend=[],
        sides=sides,
        bases=bases,
        outs=sorted({outs for (_, outs), _ in cells}) or [0],
        highest=max((runs for _, runs in cells), default=0) or 1,
    )


def _batting(game: str, summaries: Mapping[str, Summary]) -> Picture:
    names = ("runs", *COUNTS)
    legend = [
        _Series(title, colour, [summary.figures()[name] or 0 for name in names])
        for (title, summary), colour in zip(summaries.items(), _COLOURS, strict=False)
    ]
    legend.append(_Series("Major leagues", _GREY, [MAJOR_LEAGUES[name] for name in names]))
    step = 14 * len(legend) + 10
    return _picture(
        "batting",
        "Per team and game, against the major leagues",
        game=game,
        height=8 + step * len(names),
        legend=legend,
        names=[spoken(name).capitalize() for name in names],
        step=step,
        highest=max(max(series.values) for series in legend),
    )
