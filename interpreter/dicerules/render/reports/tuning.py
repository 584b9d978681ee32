"""A tuned chart: the figures, the rows that changed, and in plain words how near it came."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from dicerules.diagnostics import listing, plural
from dicerules.render.reports.figures import Cell, Figure, FigureTable
from dicerules.render.reports.odds import headline, label, opening
from dicerules.render.reports.write_ups import WriteUp
from dicerules.simulation.results import Simulation
from dicerules.tuning.results import WITHIN, TunedFigure, Tuning


def verdict(found: Tuning) -> str:
    """It names no flag, so that the page can show it."""
    rolls = plural(sum(len(change.rolls) for change in found.changes), "roll")
    if found.met:
        near = f"within {_percent(found.miss)} of the target on every figure"
        near = "within all its targets" if found.figures[0].range else near
        return (
            f"With {rolls} changed, the game is {near}."
            if found.changes
            else f"The game is already {near}."
        )
    worst = max(found.figures, key=lambda figure: figure.miss)
    after, wanted = (Figure(one, label(worst.name)[1]).text for one in (worst.after, worst.wanted))
    off = f"{after} where {worst.range or wanted} is wanted"
    off += f", {_percent(worst.miss)} off" if worst.wanted else ""
    nearest = f"The nearest chart found changes {rolls}"
    said = [
        f"{nearest if found.changes else 'No change came nearer than the chart as it is'}.",
        f'Its worst miss is "{worst.name}": {off}.',
    ]
    if found.stuck:
        names = _quoted(found.stuck, "or")
        said.append(f"No roll that may move makes any difference to {names}.")
    is_far = worst.miss > 2 * max(found.within, WITHIN)
    if found.coarse:
        said.append("The dice are too coarse to come nearer: one roll is too large a step.")
    elif found.finished and worst.name not in found.stuck and is_far:
        said.append("Finer dice would not help much: the target looks out of these charts' reach.")
    return " ".join(said)


def tuning_write_up(found: Tuning) -> WriteUp:
    method = "The figures are exact."
    if isinstance(after := found.after, Simulation):
        method = f"The game is large, so the figures are estimates from {after.games:,} games."
    subtitle = f"{opening(after)}. Tried {plural(found.tried, 'chart')}. {method}"
    tables = [_figures(found), _changes(found)][: 1 + bool(found.changes)]
    kept = "With a year, a game keeps some of its home runs, walks and strikeouts."
    footnotes = [f"The target is {found.credit}. {kept}"] if found.credit else []
    sentences = [verdict(found), *_advice(found), found.report.summary]
    return WriteUp(found.rules.name, subtitle, tables, sentences, footnotes)


def tuning_json(found: Tuning) -> dict[str, Any]:
    plain = ("met", "miss", "within", "coarse", "stuck", "lost", "swollen", "finished", "tried")
    return {
        "game": found.rules.name,
        "exact": found.after.exact,
        "figures": [figure._asdict() for figure in found.figures],
        "changes": [change._asdict() for change in found.changes],
        **{name: getattr(found, name) for name in plain},
        "spared": found.spared,
        "credit": found.credit,
        "proved": found.report.proved,
        "text": found.text,
    }


def _advice(found: Tuning) -> Iterator[str]:
    if found.coarse:
        more = found.splits + 4
        yield f'To let up to {more} rolls have a follow-up roll, add "--split {more}".'
    if not found.met and found.spared:
        names = _quoted(found.spared, "and")
        yield f'One roll is kept for {names}. To let a result go, add "--may-drop".'
    for table, results in found.lost.items():
        yield f"No roll of {table} gives {_quoted(results, 'or')} now."
    for table, results in found.swollen.items():
        yield f"Far more rolls of {table} give {_quoted(results, 'and')} now."
    if found.lost or found.swollen:
        yield 'To leave an outcome as it was, name it after "--pin".'


def _quoted(texts: Iterable[str], last: str) -> str:
    return listing((f'"{" ".join(text.split())}"' for text in texts), last)


def _figures(found: Tuning) -> FigureTable:
    before, after = headline(found.before), headline(found.after)

    def row(figure: TunedFigure) -> list[Cell]:
        title, style = label(figure.name)
        was, now = (one.get(figure.name, Figure(None)).margin for one in (before, after))
        return [
            title,
            Figure(figure.before, style, was),
            Figure(figure.after, style, now),
            figure.range or Figure(figure.wanted, style),
            Figure(figure.miss, "percent"),
        ]

    headings = ("", "Before", "After", "Wanted", "Miss")
    return FigureTable("figures", "", headings, [*map(row, found.figures)])


def _changes(found: Tuning) -> FigureTable:
    rows = [
        [
            ", ".join((change.table, *change.column)),
            *(" ".join(text.split()) for text in (change.key, change.before, change.in_words)),
        ]
        for change in found.changes
    ]
    headings = ("Table", "Rolls", "Before", "After")
    return FigureTable("changes", "Changed rows", headings, rows, words=range(4))


def _percent(miss: float) -> str:
    return f"{miss:,.1%}"
