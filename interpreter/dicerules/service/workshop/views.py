"""A draft as the page draws it. The page itself knows nothing of rules or of YAML."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from dicerules.diagnostics import Diagnostic, Span, listing, plural
from dicerules.editor.batters import batters_of
from dicerules.editor.charts import destination_of, destinations, is_spare
from dicerules.editor.counts import counts_of
from dicerules.editor.draft import Draft
from dicerules.editor.fixes import fixes
from dicerules.editor.grids import GridCell, grid_of, layout
from dicerules.editor.paste import Understood
from dicerules.editor.running import MOVERS, OUT, Running, choices, running_of
from dicerules.editor.starts import OWN_CHART
from dicerules.editor.tuning import second_roll
from dicerules.editor.usual import usual
from dicerules.language.tree import Effect
from dicerules.render.game.story import sentence
from dicerules.render.reports.figures import Figure
from dicerules.render.reports.odds import RATES, label
from dicerules.render.rulebook.english import English
from dicerules.rules.kinds import FREE_PASSES, HITS, Kind
from dicerules.rules.ruleset import Outcome, Rules
from dicerules.rules.tables import Table
from dicerules.scoring.major_leagues import rates
from dicerules.service.messages import Json
from dicerules.text import fold, spoken
from dicerules.tuning.results import Change, Tuning

_PROBLEMS_WITH_FIXES = 5  # each fix is a whole text
_COMPARED = ("runs", "avg", "obp", "slg", "home_runs", "walks", "strikeouts")
_CLOSE = 0.1


def draft_view(draft: Draft) -> Json:
    """`charts` and `outcomes` are None while the text is too broken to have any."""
    rules = draft.so_far.rules
    charts = [t for t in rules.tables.values() if t.rows and not t.is_split] if rules else []
    return {
        "text": draft.source.text,
        "problems": problem_views(draft, draft.problems),
        "loads": draft.rules is not None,
        "name": rules and _own_name(draft, rules),
        "innings": rules and rules.game.innings,
        "outs": rules and rules.game.outs,
        "walk_off": rules and rules.game.walk_off,
        "start": rules and destination_of(rules, rules.turn),
        "destinations": rules and [_destination(rules, name) for name in destinations(rules)],
        "counts": counts_of(draft),
        "batters": _batters(draft),
        "charts": rules and [_chart(draft, rules, table) for table in charts],
        "outcomes": rules and [_outcome(draft, one) for one in rules.outcomes.values()],
    }


def paste_view(found: Understood) -> Json:
    running = [one._asdict() | {"ways": [*one.ways.items()]} for one in found.running]
    return found._asdict() | {
        "questions": [one._asdict() for one in found.questions],
        "charts": [one._asdict() for one in found.charts],
        "own_chart": OWN_CHART,
        "running": running,
        "length": found.length and found.length.length._asdict() | {"said": found.length.said},
    }


def _destination(rules: Rules, name: str) -> Json:
    is_own = name == OWN_CHART
    label = "The batter’s own chart" if is_own else sentence(rules.tables[name].label, "")
    return {"name": name, "label": label, "is_own": is_own}


def _batters(draft: Draft) -> Json | None:
    if not (batters := batters_of(draft)):
        return None
    kinds = [{"key": key, **kind._asdict()} for key, kind in batters.kinds.items()]
    return {"kinds": kinds, "lineup": batters.lineup}


def _own_name(draft: Draft, rules: Rules) -> str:
    """A house rule goes by the game's name too, but only its own can be changed."""
    own = draft.so_far.document and draft.so_far.document.scalar("name")
    return own.value if own else rules.name


def problem_views(draft: Draft, problems: Iterable[Diagnostic]) -> list[Json]:
    """Errors come first."""
    ordered = sorted(map(draft.placed, problems), key=lambda found: found.severity)
    return [
        {
            "severity": found.severity,
            **_wording(draft, found),
            "place": _place(draft, found.at),
            "fixes": [fix._asdict() for fix in fixes(draft, found)]
            if number < _PROBLEMS_WITH_FIXES
            else [],
        }
        for number, found in enumerate(ordered)
    ]


def _wording(draft: Draft, found: Diagnostic) -> Json:
    """A few gaps in a chart are mended by clicking. Many suggest that its dice are misread."""
    rules = draft.so_far.rules
    charts = rules.tables if rules else {}
    for table in charts.values() if found.code == "uncovered-roll" else ():
        if table.rows and table.rows.at == found.at and (grid := grid_of(table)):
            gaps = [roll for roll, cell in grid.cells.items() if not cell.row]
            if len(gaps) <= len(grid.cells) / 3:
                chart = f'"{sentence(table.label, "")}"' if len(charts) > 1 else "The chart"
                message = f"{chart} has no result for {listing(gaps, 'or', 6)}."
                return {"message": message, "help": ["On the chart, click each red roll."]}
    if rules and found.code == "unused-outcome" and fold(found.at.text) in rules.outcomes:
        message = f'No roll gives "{_label(rules.outcomes[fold(found.at.text)])}".'
        return {"message": message, "help": ["Pick it for a roll on the chart, or remove it."]}
    if found.code == "unused-table" and (unused := charts.get(fold(found.at.text))):
        message = f'No roll leads to "{sentence(unused.label, "")}" yet.'
        mend = "Click a roll on another chart, and lead it to this one. Or give it to a batter."
        return {"message": message, "help": [mend]}
    return {"message": sentence(found.message), "help": found.help.splitlines()}


def usual_views() -> list[Json]:
    return [
        {"name": name, "label": _title(name), "tone": _tone(name), "counts": bool(meaning.counts)}
        for name, meaning in usual().items()
    ]


def yardstick(year: int, innings: int) -> dict[str, float]:
    """The figures that a fan knows. A short game is held against as many innings, and not nine."""
    real = rates(year)
    return {name: real[name] if name in RATES else real[name] * innings / 9 for name in _COMPARED}


def odds_view(figures: Mapping[str, float | None], wanted: Mapping[str, float]) -> list[Json]:
    """Each figure beside what it should be."""

    def row(name: str) -> Json:
        title, style = label(name)
        ours, theirs = figures[name] or 0.0, wanted[name]
        gap = ours / theirs - 1 if theirs else 0.0
        return {
            "label": title,
            "ours": Figure(figures[name], style).text,
            "theirs": Figure(theirs, style).text,
            "gap": max(-1.0, min(gap, 1.0)),
            "verdict": "close" if abs(gap) <= _CLOSE else "high" if gap > 0 else "low",
        }

    return [row(name) for name in wanted]


def tuning_view(rules: Rules, found: Tuning) -> Json:
    def words(cell: str) -> str:
        return _label(outcome) if (outcome := rules.outcomes.get(fold(cell))) else cell

    def change(one: Change) -> str:
        chart = f"{sentence(rules.tables[one.table].label, '')}, " if len(rules.tables) > 1 else ""
        if not one.split:
            return f"{chart}{one.key}: {words(one.after)}, in place of {words(one.before)}"
        rows = (f"{key} {words(cell)}" for key, cell in second_roll(one)[1].items())
        return f"{chart}{one.key}: roll one more die ({', '.join(rows)})"

    rolls = sum(len(one.rolls) for one in found.changes)
    said = [f"Changed {plural(rolls, 'roll')}." if rolls else "No nearer chart was found."]
    said.append("Each result keeps a roll, and the rarer plays get no more than they had.")
    if found.stuck:
        names = listing((label(name)[0].lower() for name in found.stuck), "or")
        said.append(f"No roll makes any difference to {names}. Put that result on the chart.")
    is_off = any(one.miss > _CLOSE and one.name not in found.stuck for one in found.figures)
    return {"words": " ".join(said), "changes": [*map(change, found.changes)], "coarse": is_off}


def _place(draft: Draft, at: Span) -> Json | None:
    """A browser counts in UTF-16."""

    def units(offset: int) -> int:
        return len(draft.source.text[:offset].encode("utf-16-le", "surrogatepass")) // 2

    own = draft.holds(at)
    return {"line": at.line, "start": units(at.start), "end": units(at.end)} if own else None


def _chart(draft: Draft, rules: Rules, table: Table) -> Json:
    grid = grid_of(table)
    return {
        "name": table.name,
        "title": sentence(table.label, ""),
        "place": _place(draft, table.at),
        "by_defense": table.by == "defense",
        "is_spare": is_spare(draft, table),
        "square": grid and layout(grid),
        "cells": grid and [_cell(draft, rules, roll, cell) for roll, cell in grid.cells.items()],
    }


def _cell(draft: Draft, rules: Rules, roll: str, cell: GridCell) -> Json:
    words, tone, leads_to = "", "empty", None
    if outcome := rules.outcomes.get(cell.outcome or ""):
        words, tone = _label(outcome), _outcome_tone(outcome)
    elif cell.row and isinstance(cell.row.cell, Effect):
        words, tone = cell.row.cell.at.text, "other"
        if leads_to := destination_of(rules, cell.row.cell):
            chart = f"“{_destination(rules, leads_to)['label']}”"
            words = f"Roll on {'the batter’s own chart' if leads_to == OWN_CHART else chart}"
            tone = "lead"
        elif draft.rules:
            words = English(draft.rules).cell(cell.row.cell).removesuffix(".")
    elif cell.row:
        words, tone = "It depends", "other"
    chance = f"{cell.chance:.1%}"
    return {"roll": roll, "chance": chance, "words": words[:80], "tone": tone, "leads_to": leads_to}


def _outcome(draft: Draft, outcome: Outcome) -> Json:
    at = outcome.effect.at
    errors = (found.at for found in draft.problems if found.severity == "error")
    broken = any(e.source is at.source and at.start <= e.start <= at.end for e in errors)
    running = None if broken else running_of(outcome.effect)
    return {
        "name": outcome.name,
        "label": _label(outcome),
        "tone": _outcome_tone(outcome),
        "words": English(draft.rules).outcome(outcome.name) if draft.rules else at.text,
        "place": _place(draft, outcome.at),
        "running": running and _running(running),
    }


def _running(running: Running) -> Json:
    allowed = [choices(running, mover) for mover in range(len(MOVERS))]
    return running._asdict() | {"choices": allowed}


def _title(name: str) -> str:
    return spoken(name).capitalize().replace("Fielders", "Fielder’s")


def _label(outcome: Outcome) -> str:
    is_plain = outcome.label in ("", spoken(outcome.name))
    return _title(outcome.name) if is_plain else sentence(outcome.label, "")


def _outcome_tone(outcome: Outcome) -> str:
    if outcome.scored_as:
        return _tone(outcome.scored_as)
    running = running_of(outcome.effect)
    batter = running.ends[0] if running else 0
    return "out" if batter == OUT else "hit" if batter else "other"


def _tone(kind: str) -> str:
    """The colour of a cell."""
    if kind in HITS:
        return "hit" if kind == Kind.SINGLE else "power"
    if kind in (*FREE_PASSES, Kind.ERROR):
        return "walk"
    return "out" if kind.endswith(("out", "_play", "_choice", "_fly", "_bunt")) else "other"
