"""A tuned chart: the figures, the rows that changed, and in plain words how near it came."""

from __future__ import annotations

from collections import Counter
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
    counts = Counter(kind for kind, _ in {(one.kind, one.name) for one in found.adjustments})
    counts["roll"] = sum(len(change.rolls) for change in found.changes)
    changed = listing(
        "the players' cards" if kind == "card" else plural(count, kind)
        for kind, count in sorted((+counts).items())
    )
    if found.met:
        near = f"within {_percent(found.miss)} of the target on every figure"
        near = "within all its targets" if found.figures[0].range else near
        return (
            f"With {changed} changed, the game is {near}."
            if counts.total()
            else f"The game is already {near}."
        )
    worst = max(found.figures, key=lambda figure: figure.miss)
    after, wanted = (Figure(one, label(worst.name)[1]).text for one in (worst.after, worst.wanted))
    off = f"{after} where {worst.range or wanted} is wanted"
    off += f", {_percent(worst.miss)} off" if worst.wanted else ""
    nearest = f"The nearest {'game' if found.adjustments else 'chart'} found changes {changed}"
    said = [
        f"{nearest if counts.total() else 'No change came nearer than the chart as it is'}.",
        f'Its worst miss is "{worst.name}": {off}.',
    ]
    if found.stuck:
        names = _quoted(found.stuck, "or")
        said.append(f"Nothing that may change makes any difference to {names}.")
    is_far = worst.miss > 2 * max(found.within, WITHIN)
    if found.coarse:
        said.append("The dice are too coarse to come nearer: one roll is too large a step.")
    elif is_far and any(one.kind == "deck" for one in found.adjustments):
        said.append("In a larger deck, one card would be a smaller step.")
    elif found.finished and worst.name not in found.stuck and is_far:
        said.append("Finer dice would not help much: the target looks out of these charts' reach.")
    return " ".join(said)


def tuning_write_up(found: Tuning) -> WriteUp:
    method = "The figures are exact."
    if isinstance(after := found.after, Simulation):
        method = f"The game is large, so the figures are estimates from {after.games:,} games."
    subtitle = f"{opening(after)}. Tried {plural(found.tried, 'version')}. {method}"
    tables = [one for one in (_figures(found), _adjustments(found), _changes(found)) if one.rows]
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
        "adjustments": [one._asdict() for one in found.adjustments],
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
    if found.kept_rosters and not found.met:
        yield "No player was changed, since a team comes from a roster."
    if any(one.kind in ("rating", "card") for one in found.adjustments):
        yield "Only the players in the rule file have changed. Rosters are as they were."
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


def _adjustments(found: Tuning) -> FigureTable:
    rows = [[one.kind.capitalize(), one.name, one.in_words] for one in found.adjustments]
    return FigureTable("adjustments", "Adjustments", ("", "Name", "Change"), rows, words=range(3))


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
