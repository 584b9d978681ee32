"""How a rule fails, and the arithmetic that can make it."""

from enum import IntEnum

from dicerules import limits
from dicerules.baseball.state import GameState
from dicerules.compiler.records import Halted

# Python's numbers grow where compiled ones wrap round, so both fail at this size.
HUGE = 2 * limits.NUMBER**2


class Breach(IntEnum):
    """Of baseball's own rules, or of a limit. A rule file numbers its own failures from 0 up."""

    TWO_ON_A_BASE = -1
    RUNNER_PASSED = -2
    PLACED_ON_A_RUNNER = -3
    NOT_AVAILABLE = -4
    NO_PITCHER = -5
    UNFINISHED_EFFECTS = -6
    ENDLESS_TURN = -7
    ENDLESS_GAME = -8
    BAD_NUMBER = -9


def halt(game: GameState, failure: int, site: int = 0, culprit: int = 0) -> None:
    game.scratch.failure = failure
    game.scratch.site = site
    game.scratch.culprit = culprit
    raise Halted


def fail(game: GameState, failure: int, culprit: int) -> int:
    """Nothing can go wrong in a half-inning that is over. There the statement is passed over."""
    if not game.turn.stopped:
        halt(game, failure, 0, culprit)
    game.scratch.skipping = True
    return 0


def divided(game: GameState, left: int, right: int, failure: int) -> int:
    return left // right if right else fail(game, failure, 0)


def remainder(game: GameState, left: int, right: int, failure: int) -> int:
    return left % right if right else fail(game, failure, 0)


def multiplied(game: GameState, left: int, right: int, failure: int) -> int:
    if right and abs(left) > HUGE // abs(right):
        return fail(game, failure, 0)
    return left * right


def held(game: GameState, number: int, failure: int) -> int:
    return fail(game, failure, 0) if abs(number) > HUGE else number
