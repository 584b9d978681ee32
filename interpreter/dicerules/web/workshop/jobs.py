"""What a tab's workers do. NumPy and matplotlib are imported only by the jobs that need them."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from dicerules.api import analyze, simulate, validate
from dicerules.diagnostics import RulesError, UsageError, plural
from dicerules.editor.draft import Draft, read_draft
from dicerules.editor.grids import fill
from dicerules.editor.paste import read_paste
from dicerules.editor.pasted_cells import PasteError
from dicerules.editor.running import WALK, Running, running_of, sent, with_running
from dicerules.editor.tuning import tuned
from dicerules.editor.usual import own_outcome
from dicerules.editor.yaml_text import put
from dicerules.loading.loader import as_played, load_recipe
from dicerules.play import saves
from dicerules.play.game import start
from dicerules.render.rulebook.layout import rulebook_html
from dicerules.rules.ruleset import Rules
from dicerules.scoring.major_leagues import credit
from dicerules.scoring.summary import Summary
from dicerules.web.messages import Json
from dicerules.web.workshop import disk
from dicerules.web.workshop.reach import Reach
from dicerules.web.workshop.views import (
    draft_view,
    odds_view,
    problem_views,
    tuning_view,
    yardstick,
)

_GAMES_SIMULATED = 2_000
_SECOND_ROLLS = 3


class TypedFile(NamedTuple):
    name: str
    text: str
    reach: Reach
    stamp: str  # changes with the files that it extends, so that a job is then done again


def paste(text: str, dice: str, like: dict[str, str]) -> Json:
    try:
        found = read_paste(text, dice, like)
    except PasteError as error:
        return {"trouble": str(error), "line": error.cell.line}
    except UsageError as error:
        return {"trouble": str(error), "line": None}
    return found._asdict() | {"questions": [one._asdict() for one in found.questions]}


def read(typed: TypedFile, change: Json | None) -> Json:
    draft = _draft(typed)
    draft = _changed(draft, change) if change else draft
    watch = sorted(draft.looked_for)
    return draft_view(draft) | {"watch": watch, "stamp": disk.stamp(watch)}


def _changed(draft: Draft, change: Json) -> Draft:
    match change:
        case {"table": str(table), "rolls": list(rolls), "label": str(label), "like": str(like)}:
            return fill(draft, table, rolls, own_outcome(label, like, draft.names("outcomes")))
        case {"table": str(table), "rolls": list(rolls), "outcome": str(outcome)}:
            return fill(draft, table, rolls, outcome)
        case {"outcome": str(outcome), "mover": int(mover), "end": int(end)}:
            return with_running(draft, outcome, sent(_running(draft, outcome), mover, end))
        case {"outcome": str(outcome), "only_forced": bool(forced)}:
            _running(draft, outcome)
            return with_running(draft, outcome, WALK._replace(only_forced=forced))
        case {"name": str(name)}:
            return draft.retyped(put(draft.source.text, ["name"], name.strip() or "My game"))
        case {"innings": int(innings)}:
            return draft.retyped(put(draft.source.text, ["game", "innings"], str(innings)))
    raise UsageError("The Workshop does not know how to make this change.")


def _running(draft: Draft, outcome: str) -> Running:
    known = draft.so_far.rules.outcomes if draft.so_far.rules else {}
    if outcome in known and (running := running_of(known[outcome].effect)):
        return running
    raise UsageError("This result can be changed only in the text.")


def prove(typed: TypedFile) -> Json:
    draft = _draft(typed)
    report = validate(_rules(typed))
    return {"problems": problem_views(draft, report.diagnostics), "summary": report.summary}


def odds(typed: TypedFile, year: int) -> Json:
    try:
        summary = _summary(typed)
    except RulesError:
        return {"rows": [], "note": "The odds will be here once the problems are mended."}
    how = "These are exact." if summary.exact else f"From {_GAMES_SIMULATED:,} games, so rough."
    innings = summary.rules.game.innings
    note = f"For one team in {plural(innings, 'inning')}. {how} Compared with {credit(year)}."
    return {"rows": odds_view(summary.figures(), yardstick(year, innings)), "note": note}


def tune(typed: TypedFile, year: int, finely: bool) -> Json:
    """It aims at each figure that `odds` shows. Second rolls make the steps smaller."""
    rules = _rules(typed)
    draft, found = tuned(_draft(typed), yardstick(year, rules.game.innings), _SECOND_ROLLS * finely)
    return {"text": draft.source.text} | tuning_view(rules, found)


def play(typed: TypedFile, seed: int) -> Json:
    """A house rule is played on the game that it is tried on."""
    rules = load_recipe(as_played(_rules(typed).recipe), sealed=True)
    return {"save": saves.dumps(saves.Saved(start(rules), seed))}


def rulebook(typed: TypedFile) -> str:
    return rulebook_html(_rules(typed))


def report(typed: TypedFile) -> str:
    from dicerules.render.reports.plots import report_html
    from dicerules.render.reports.write_ups import summary_write_up

    summary = _summary(typed)
    how = "Exact odds." if summary.exact else f"{_GAMES_SIMULATED:,} games."
    return report_html(summary_write_up(summary, how), {"This game": summary})


def check_mentions(typed: TypedFile) -> Json:
    """Once saved, a file is read with no bounds, so it may name only what the page can read."""
    draft = _draft(typed)
    for mention in draft.mentioned_files():
        try:
            draft.open(mention)
        except RulesError:
            cause = f'line {mention.at.line} names "{mention.value:.200}", which it cannot open'
            raise UsageError(f"The page will not save this while {cause}.") from None
    return {"name": draft.outline.rules.name if draft.outline.rules else ""}


@lru_cache(maxsize=2)
def _draft(typed: TypedFile) -> Draft:
    return read_draft(typed.name, typed.text, may_read=typed.reach)


def _rules(typed: TypedFile) -> Rules:
    draft = _draft(typed)
    if not draft.rules:
        raise RulesError(*draft.problems)
    return draft.rules


@lru_cache(maxsize=2)
def _summary(typed: TypedFile) -> Summary:
    """Kept, so that to pick another year needs no new solving.

    An example that fails is shown as a problem, and need not keep the odds back.
    """
    from dicerules.graph.size import TooLarge

    recipe = _rules(typed).recipe
    rules = replace(load_recipe(recipe, sealed=True, try_overlay=True), examples=())
    try:
        return analyze(rules)
    except TooLarge:
        return simulate(rules, _GAMES_SIMULATED, seed=1, jobs=1)
