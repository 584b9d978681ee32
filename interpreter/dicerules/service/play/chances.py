"""The chance of winning. The first call solves the match, which can be slow."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from dicerules import limits
from dicerules.diagnostics import RulesError
from dicerules.play.game import in_the_open, start, state_of
from dicerules.rules.ruleset import Rules
from dicerules.service.calls import CallContext, call
from dicerules.service.messages import Json, shape
from dicerules.service.play.matches import RECORD, in_match

if TYPE_CHECKING:
    from dicerules.graph.graph import Graph
    from dicerules.odds.odds import Odds

_STATES_IN_A_SHORT_TRY = 5_000


@call("play/chance", shape(record=RECORD), limits.SAVED_GAME_BYTES)
def chance(asked: Json, _: CallContext) -> Json:
    game = in_match(asked["record"]["save"], asked["record"]["answers"])
    if odds := _solved(game.rules):
        with suppress(RulesError):
            found = odds.at(state_of(in_the_open(game)))
            shares = (found.away_win, found.home_win, found.tie)
            return {"chances": [{"share": s, "text": _percent(s, game.finished)} for s in shares]}
    return {"note": "This game’s odds cannot be solved"}


@lru_cache(maxsize=1)
def _solved(rules: Rules) -> Odds | None:
    """A failure is kept too, since it can take as long to find."""
    from dicerules.odds.odds import Odds

    with suppress(RulesError):
        odds = Odds(rules)
        with odds.graph.held_to(_room(odds.graph)):
            odds.at(state_of(start(odds.rules)))
        return odds
    return None


def _room(graph: Graph) -> int:
    """A game that looks vast still gets a short try, as its defaults may keep to a corner of it."""
    from dicerules.manager.census import refuse_if_vast

    try:
        refuse_if_vast(graph)
    except RulesError:
        return _STATES_IN_A_SHORT_TRY
    return graph.states


def _percent(share: float, finished: bool) -> str:
    """Nothing is rounded to a certainty before the game is over."""
    text = f"{abs(share):.0%}"
    return text if finished else {"0%": "<1%", "100%": ">99%"}.get(text, text)
