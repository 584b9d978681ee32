"""The best manager's picks and hints. Each match is solved in a process of its own, so no other
game waits for it, and the server itself never imports NumPy."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from typing import TypeAlias

from dicerules.diagnostics import Diagnostic, RulesError
from dicerules.engine.questions import Answer
from dicerules.loading.loader import load_recipe
from dicerules.manager.choosers import chooser
from dicerules.play.game import Game, start
from dicerules.play.seeds import Chooser
from dicerules.play.session import Session, whose
from dicerules.render.reports.strategy import clear_best, hint_figures
from dicerules.rules.managers import Best
from dicerules.rules.ruleset import Recipe
from dicerules.web.messages import Json
from dicerules.worker import PATIENCE, Workers

Failure: TypeAlias = tuple[Diagnostic, ...]

MATCHES_KEPT = 4


class Managing:
    def __init__(self) -> None:
        self.workers = Workers(MATCHES_KEPT)

    def chooser(self, session: Session) -> Chooser:
        """If it has a best manager to ask, it must be called in a thread, which then waits."""
        return partial(self._choose, asyncio.get_running_loop(), session)

    def _choose(self, loop: asyncio.AbstractEventLoop, session: Session, game: Game) -> str | None:
        if not getattr(Best.of(session.managers), whose(game)):
            return None
        return asyncio.run_coroutine_threadsafe(self._picked(session), loop).result()

    async def _picked(self, session: Session) -> str | None:
        while (found := await self._ask(_pick, session)) is None:
            await asyncio.sleep(PATIENCE / 10)  # every worker may be busy with another match
        option: str | None = found["option"]
        return option

    async def hint(self, session: Session) -> Json:
        return await self._ask(_hint, session) or {"working": True}

    async def _ask(self, work: Callable[[Game, Best], Json], session: Session) -> Json | None:
        match = replace(session.game.rules.recipe, names=(None, None))  # no rule reads a name
        job = (work, match, tuple(session.answers), session.saved.best)
        found = await self.workers.ask(repr(match), _on_the_game, *job)
        if isinstance(found, tuple):
            raise RulesError(*found)
        return found


def _on_the_game(
    work: Callable[[Game, Best], Json], recipe: Recipe, answers: tuple[Answer, ...], best: Best
) -> Json | Failure:
    if not _first:
        _first.append(start(load_recipe(recipe, sealed=True)))
    game = _first[0]
    for answer in answers:
        game = _after(game, answer)
    try:
        return work(game, best)
    except RulesError as error:
        return error.diagnostics


_first: list[Game] = []  # in a worker, which has one match
_after = lru_cache(maxsize=4_096)(Game.step)


def _pick(game: Game, best: Best) -> Json:
    return {"option": chooser(("best", "best"), best)(game)}


def _hint(game: Game, best: Best) -> Json:
    from dicerules.manager.hints import hint_for

    hint = hint_for(game, best)
    note = "Chances of winning:"
    if not hint.exact:
        note = f"Chances estimated from {hint.games:,} simulated games:"
    return {"figures": hint_figures(hint), "best": clear_best(hint), "note": note}
