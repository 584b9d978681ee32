"""Managers for a game that is being played. Nothing is solved until a best one has to choose."""

from __future__ import annotations

from collections.abc import Sequence

from dicerules.play.game import Game, sealed_in, state_of, whose
from dicerules.play.seeds import Chooser, Shares
from dicerules.rules.managers import Best, Manager


def chooser(managers: Sequence[Manager], solved_as: Best | None = None) -> Chooser:
    """`solved_as` may also have a side whose choices are made by a person."""
    best = Best.of(managers)

    def choose(game: Game) -> str | Shares | None:
        if not getattr(best, whose(game)):
            return None
        from dicerules.manager.managers import managers_of

        return managers_of(game, solved_as or best).answer(state_of(game), sealed_in(game))

    return choose
