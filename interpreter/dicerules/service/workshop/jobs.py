"""The calls that work on a typed text. NumPy is imported only by those that need it."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

from dicerules import limits
from dicerules.api import analyze, simulate, validate
from dicerules.diagnostics import RulesError, UsageError, plural
from dicerules.editor.changes import changed
from dicerules.editor.paste import Confirmed, read_paste
from dicerules.editor.pasted.cells import PasteError
from dicerules.editor.starts import DICE, GameLength
from dicerules.editor.tuning import tuned
from dicerules.loading.loader import as_played, load_recipe
from dicerules.play import saves
from dicerules.play.game import start
from dicerules.render.rulebook.layout import rulebook_html
from dicerules.scoring.major_leagues import credit, years
from dicerules.scoring.summary import Summary
from dicerules.service.calls import CallContext, call
from dicerules.service.messages import SWITCH, TEXT, Json, list_of, paper, shape
from dicerules.service.workshop import disk
from dicerules.service.workshop.typed import (
    LARGEST,
    TYPED,
    TypedFile,
    draft_of,
    on_text,
    rules_of,
    rules_to_check,
)
from dicerules.service.workshop.views import (
    draft_view,
    odds_view,
    paste_view,
    problem_views,
    tuning_view,
    yardstick,
)

_GAMES_SIMULATED = 2_000
_SECOND_ROLLS = 3

_YEAR = {"enum": [*years()]}
_SEED = {"type": "integer", "minimum": 0, "maximum": limits.NUMBER}
_CHANGE = {
    "type": ["object", "null"],
    "properties": {"rolls": list_of(TEXT, 1_000), "mover": {"enum": [0, 1, 2, 3]}},
}
_PICKS = {"type": "object", "additionalProperties": TEXT}
_LENGTH = {"type": "integer", "minimum": 1, "maximum": limits.INNINGS}
_CONFIRMED = shape(running=_PICKS, innings=_LENGTH, outs=_LENGTH, walk_off=SWITCH)
_PASTED = shape(
    text=TEXT,
    dice=_PICKS | {"additionalProperties": {"enum": [*DICE]}},
    like=_PICKS,
    first=TEXT,
    unused=list_of(TEXT, limits.PASTED_CHARTS),
    confirmed=_CONFIRMED | {"type": ["object", "null"]},
)


@call("workshop/paste", _PASTED, LARGEST)
def paste(asked: Json, _: CallContext) -> Json:
    confirmed = None
    if said := asked["confirmed"]:
        length = GameLength(said["innings"], said["outs"], said["walk_off"])
        confirmed = Confirmed(said["running"], length)
    answers = {key: asked[key] for key in ("dice", "like", "first", "unused")}
    try:
        return paste_view(read_paste(asked["text"], **answers, confirmed=confirmed))
    except PasteError as error:
        return {"trouble": str(error), "line": error.cell.line, "dice": error.dice}
    except UsageError as error:
        return {"trouble": str(error), "line": None, "dice": None}


@on_text("workshop/read", change=_CHANGE)
def read(typed: TypedFile, change: Json | None) -> Json:
    draft = draft_of(typed)
    draft = changed(draft, change) if change else draft
    watch = sorted(filter(typed.reach, draft.looked_for))
    return draft_view(draft) | {"watch": watch, "stamp": disk.stamp(watch)}


@on_text("workshop/prove")
def prove(typed: TypedFile) -> Json:
    draft = draft_of(typed)
    report = validate(rules_to_check(typed))
    return {"problems": problem_views(draft, report.diagnostics), "summary": report.summary}


@on_text("workshop/odds", year=_YEAR)
def odds(typed: TypedFile, year: int) -> Json:
    try:
        summary = _summary(typed)
    except RulesError:
        return {"rows": [], "note": "The odds will be here once the problems are mended."}
    how = "These are exact." if summary.exact else f"From {_GAMES_SIMULATED:,} games, so rough."
    innings = summary.rules.game.innings
    note = f"For one team in {plural(innings, 'inning')}. {how} Compared with {credit(year)}."
    return {"rows": odds_view(summary.figures(), yardstick(year, innings)), "note": note}


@call("workshop/tune", shape(**TYPED, year=_YEAR, finely=SWITCH), LARGEST)
def tune(asked: Json, context: CallContext) -> Json:
    """It aims at each figure that `odds` shows. Second rolls make the steps smaller."""
    typed = TypedFile.of(asked, context.shelf)
    rules = rules_of(typed)
    wanted = yardstick(asked["year"], rules.game.innings)
    draft, found = tuned(draft_of(typed), wanted, _SECOND_ROLLS * asked["finely"], context.progress)
    return {"text": draft.source.text} | tuning_view(rules, found)


@on_text("workshop/play", seed=_SEED)
def play(typed: TypedFile, seed: int) -> Json:
    """A house rule is played on the game that it is tried on."""
    rules = load_recipe(as_played(rules_of(typed).recipe), sealed=True)
    return {"save": saves.dumps(saves.Saved(start(rules), seed))}


@on_text("workshop/rulebook")
def rulebook(typed: TypedFile) -> Json:
    return paper(rulebook_html(rules_of(typed)))


@on_text("workshop/report")
def report(typed: TypedFile) -> Json:
    from dicerules.render.reports.plots import report_html
    from dicerules.render.reports.write_ups import summary_write_up

    summary = _summary(typed)
    how = "Exact odds." if summary.exact else f"{_GAMES_SIMULATED:,} games."
    return paper(report_html(summary_write_up(summary, how), {"This game": summary}))


@lru_cache(maxsize=2)
def _summary(typed: TypedFile) -> Summary:
    """Kept, so that to pick another year needs no new solving.

    An example that fails is shown as a problem, and need not keep the odds back.
    """
    from dicerules.graph.size import TooLarge

    recipe = rules_of(typed).recipe
    rules = replace(load_recipe(recipe, sealed=True, try_overlay=True), examples=())
    try:
        return analyze(rules)
    except TooLarge:
        return simulate(rules, _GAMES_SIMULATED, seed=1, jobs=1)
