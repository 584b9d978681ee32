"""Each option's chance of winning: exact if the game can be solved, and otherwise simulated."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache, partial

import numpy as np

from dicerules.baseball.dice import key_of
from dicerules.diagnostics import UsageError
from dicerules.engine.exchanges import exchange_at, goes_on
from dicerules.engine.keyed_dice import KeyedDice
from dicerules.engine.questions import Answer, Decision
from dicerules.engine.state import State, tick, ticks
from dicerules.engine.stepper import Stepper, stepper_of
from dicerules.graph.size import TooLarge
from dicerules.manager.managers import BestManagers, managers_from
from dicerules.manager.results import Hint
from dicerules.play.game import Game, history, sealed_in, state_of, whose
from dicerules.rules.managers import Best
from dicerules.rules.ruleset import Rules
from dicerules.rules.situation import SIDES, Situation
from dicerules.simulation.estimates import margin_of_share
from dicerules.simulation.on_engine import NativeMatch, answers_in_a_game
from dicerules.simulation.stepped import step_through

_ANSWERS = 20_000_000  # the throws and choices of all the games together, which take about a second
_FEWEST_GAMES, _MOST_GAMES = 100, 10_000
_MOST_STEPPED = 2_500  # games that must each finish the turn a step at a time, which is slow
_THIS_TURN, _LATER = 0, 1  # seeds


def hint_for(game: Game, best: Best) -> Hint:
    """The side that must choose is taken to choose best from then on, whatever `best` says."""
    if not game.rules.choices:
        raise UsageError("This game has no choices, so there is nothing to give a hint about.")
    if not isinstance(game.question, Decision):
        raise UsageError("A hint is for a choice, and there is none to make now.")
    side, first = whose(game), state_of(next(history(game)))
    best = Best(best.away or side == "away", best.home or side == "home")
    if managers := _if_solvable(game.rules, best, first):
        state, sealed = state_of(game), sealed_in(game)
        home, mix = managers.chances(state, sealed), managers.answer(state, sealed)
        mine = {name: worth if side == "home" else 1 - worth for name, worth in home.items()}
        idle = max(mine.values(), default=0.5)  # for a secret option that only comes back here
        chances = {name: min(max(mine.get(name, idle), 0.0), 1.0) for name in game.question.options}
        return Hint(side=side, chances=chances, mix=mix if isinstance(mix, Mapping) else {})
    options = game.question.options
    games = _games_for(game.rules, state_of(game), len(options))
    if any(_up_to_a_throw(game, option).question for option in options):
        games = min(games, _MOST_STEPPED)
    chances = {name: _simulated(game, name, SIDES.index(side), games) for name in options}
    margin = max(margin_of_share(share, games) for share in chances.values())
    return Hint(side=side, chances=chances, games=games, margin=margin)


@lru_cache(maxsize=2)
def _if_solvable(rules: Rules, best: Best, first: State) -> BestManagers | None:
    """A refusal is remembered too, since it takes a while to come to."""
    try:
        return managers_from(rules, best, first)
    except TooLarge:
        return None


def _games_for(rules: Rules, state: State, options: int) -> int:
    innings = rules.game.innings
    left = max(1, innings + 1 - state.board.inning) / innings
    answers = answers_in_a_game(rules, Situation()) * left * options
    return min(max(int(round(_ANSWERS / answers, -2)), _FEWEST_GAMES), _MOST_GAMES)


def _simulated(game: Game, option: str, side: int, games: int) -> float:
    """The file's defaults make the later choices."""
    stepper = stepper_of(game.rules)
    dice = (KeyedDice(stepper.match, key_of(_THIS_TURN, number)) for number in range(games))
    if exchange := exchange_at(state_of(game), sealed_in(game)):
        assert isinstance(game.question, Decision)
        own = {pick.choice: pick.option for pick in exchange.picks(game.question.by)}
        own[game.question.choice.name] = option
        after = partial(_after_exchange, stepper, exchange.opening, own)
        ends = Counter(_end_of_turn(stepper, after(cup), cup) for cup in dice)
    elif (chosen := _up_to_a_throw(game, option)).question:
        ends = Counter(_end_of_turn(stepper, chosen, cup) for cup in dice)
    else:
        ends = Counter({chosen: games})
    match, played, won = NativeMatch(stepper.match), 0, 0.0
    for state, count in ends.items():
        numbers = range(played, played + count)
        score = match.play(state, _LATER, numbers, partial(step_through, state)).score
        won += float(np.sum(np.sign(score[side] - score[1 - side]) + 1)) / 2
        played += count
    return won / games


def _up_to_a_throw(game: Game, option: str) -> State:
    """Or to the end of the turn. Every simulated game goes the same way so far."""
    stepper = stepper_of(game.rules)
    state = tick(stepper, state_of(game), option)[0]
    for _ in game.rules.choices:  # which is enough, unless they go round and round
        if isinstance(state.question, Decision):
            state = tick(stepper, state)[0]
    return state


def _after_exchange(
    stepper: Stepper, opening: State, own: Mapping[str, str], dice: KeyedDice
) -> State:
    """The other side's default picks anew each time, so what it really picked does not show."""

    def answer(now: State) -> Answer:
        asked = now.question
        return own.get(asked.choice.name) if isinstance(asked, Decision) else dice.answer(asked)

    later = ticks(stepper, opening, answer)
    return next(after for after, log in later if not goes_on(log, after.field))


def _end_of_turn(stepper: Stepper, state: State, dice: KeyedDice) -> State:
    """Native code can take a game up only between two turns."""
    if not state.question:
        return state
    later = ticks(stepper, state, lambda now: dice.answer(now.question))
    return next(after for after, _ in later if not after.question)
