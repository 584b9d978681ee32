"""The chance of winning. Each match is solved once, in a process that then answers all its tabs.

NumPy is imported only in that process, so the server itself starts without it.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from dicerules.diagnostics import RulesError
from dicerules.engine.questions import Answer
from dicerules.loading.loader import load_recipe
from dicerules.play.game import start, state_of
from dicerules.rules.ruleset import Recipe
from dicerules.web.messages import Json
from dicerules.worker import Workers

if TYPE_CHECKING:
    from dicerules.graph.graph import Graph
    from dicerules.odds.odds import Odds

MATCHES_KEPT = 8
_STATES_IN_A_SHORT_TRY = 5_000

_solved: dict[str, Odds | None] = {}  # in a worker, which has one match


class WinChances:
    def __init__(self) -> None:
        self.workers = Workers(MATCHES_KEPT)

    async def ask(self, recipe: Recipe, answers: Sequence[Answer]) -> Json:
        match = replace(recipe, names=(None, None))  # no rule can read a team's name
        found = await self.workers.ask(repr(match), chance, match, tuple(answers))
        return {"working": True} if found is None else found


def chance(recipe: Recipe, answers: Sequence[Answer]) -> Json:
    if (key := repr(recipe)) not in _solved:
        _solved[key] = _solve(recipe)  # a failure too, which can take as long to find
    if odds := _solved[key]:
        game = start(odds.rules)
        for answer in answers:
            game = game.step(answer)
        with suppress(RulesError):
            found = odds.at(state_of(game))
            shares = (found.away_win, found.home_win, found.tie)
            return {"chances": [{"share": s, "text": _percent(s, game.finished)} for s in shares]}
    return {"note": "This game’s odds cannot be solved"}


def _solve(recipe: Recipe) -> Odds | None:
    from dicerules.odds.odds import Odds

    with suppress(RulesError):
        odds = Odds(load_recipe(recipe, sealed=True))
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
