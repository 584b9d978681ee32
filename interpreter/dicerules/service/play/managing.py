"""The best manager's picks and hints. The first of either solves the match, which can be slow."""

from __future__ import annotations

from dicerules import limits
from dicerules.diagnostics import UsageError
from dicerules.engine.questions import Decision
from dicerules.manager.choosers import chooser
from dicerules.play.game import Game, whose
from dicerules.play.saves import Saved
from dicerules.play.scripts import answers
from dicerules.play.seeds import Shares
from dicerules.play.session import Session
from dicerules.rules.managers import MANAGERS, Best
from dicerules.rules.situation import SIDES
from dicerules.service.calls import CallContext, call
from dicerules.service.messages import Json, list_of, shape
from dicerules.service.play.matches import RECORD, in_match

COMPUTER = list_of({"enum": list(SIDES)}, len(SIDES))
MANAGER_OF_EACH = list_of({"enum": list(MANAGERS)}, len(SIDES), len(SIDES))


def pick_for(session: Session, save: str, game: Game) -> str | Shares | None:
    """None takes the default."""
    if not getattr(Best.of(session.managers), whose(game)):
        return None
    return chooser(session.managers, session.saved.best)(in_match(save, answers(game)))


@call(
    "play/hint",
    shape(record=RECORD, computer=COMPUTER, managers=MANAGER_OF_EACH),
    limits.SAVED_GAME_BYTES,
)
def hint(asked: Json, _: CallContext) -> Json:
    from dicerules.manager.hints import hint_for
    from dicerules.render.reports.strategy import clear_best, hint_figures

    game = in_match(asked["record"]["save"], asked["record"]["answers"])
    if not isinstance(game.question, Decision):
        raise UsageError("A hint is for a choice, and there is none to make now.")
    found = hint_for(game, Saved(game, None, asked["computer"], asked["managers"]).best)
    note = "Chances of winning:"
    if not found.exact:
        note = f"Chances estimated from {found.games:,} simulated games:"
    figures = hint_figures(found)
    if found.mix:
        note = "Chances of winning, and how often to pick each:"
        figures = {name: f"{figures[name]}, pick {found.mix.get(name, 0):.0%}" for name in figures}
    return {"figures": figures, "best": clear_best(found), "note": note}
