"""Choices that a person calls when they want to, and is not asked about.

To the engine a call is an ordinary choice, and the game stands at it. It is the people who are
shown further: to the question that comes if nobody calls anything. Answering that question lets
the calls on the way to it pass, so a game's history is never rewritten.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import NamedTuple

from dicerules.diagnostics import RulesError
from dicerules.engine.events import Chose, Counted, Event, Played, Rolled
from dicerules.engine.questions import Decision
from dicerules.engine.readouts import number_in
from dicerules.play.game import Game, state_of, whose
from dicerules.rules.situation import Side


class OpenCalls(NamedTuple):
    """With `is_pause`, something will be seen to happen before anyone is asked or throws, as when
    the computer sends up a pinch hitter. The people then only say that play may go on."""

    calls: tuple[Game, ...]  # the moments at which one may be made, in order
    ahead: Game  # how far the game goes if none is
    is_pause: bool = False


def passing(game: Game) -> str | None:
    """If the game stands at a call, the option that is taken when nobody makes it."""
    question = game.question
    if not (isinstance(question, Decision) and question.choice.called):
        return None
    usual = question.choice.usual
    if usual in question.options and number_in(state_of(game), question.choice.called):
        return usual
    return None


def outlook(
    game: Game, computer: Collection[Side], manager: Callable[[Game], str | None]
) -> OpenCalls:
    """It never goes past a throw, a secret pick or anything that the play-by-play would tell, nor
    round to a choice that it has passed."""
    calls: dict[str, Game] = {}
    while isinstance(game.question, Decision):
        name, is_computers = game.question.choice.name, whose(game) in computer
        if not (calls if is_computers else passing(game)):
            break
        after = None
        is_secret = game.question.choice.secret
        if name not in calls and not is_secret:
            calls |= {} if is_computers else {name: game}
            with suppress(RulesError):  # it is reported if play comes to it
                after = game.step(manager(game) if is_computers else passing(game))
        if after is None or not _is_quiet(after):
            return OpenCalls((*calls.values(),), game, is_pause=True)
        game = after
    return OpenCalls((*calls.values(),), game)


def follows_a_call(game: Game, computer: Collection[Side]) -> bool:
    """Whether this moment was in the outlook from an earlier one, and so was no stop of its own."""
    while (before := game.previous) and isinstance(before.question, Decision) and _is_quiet(game):
        if whose(before) not in computer:
            return passing(before) is not None
        game = before
    return False


def _is_quiet(after: Game) -> bool:
    def is_routine(event: Event) -> bool:
        match event:
            case Chose():
                return event.forced or event.option == after.rules.choices[event.choice].usual
            case Played():
                return not (event.moves or event.ends_half)
        return isinstance(event, Counted | Rolled)

    return all(map(is_routine, after.new_events))
