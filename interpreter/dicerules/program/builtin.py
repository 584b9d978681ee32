"""The fixed slots as the program reads them, and short ways to write its expressions."""

from __future__ import annotations

from functools import reduce

from dicerules import limits
from dicerules.baseball.failures import HUGE
from dicerules.baseball.plays import Play
from dicerules.baseball.state import OUT, STRANDED
from dicerules.program.ops import Apply, Expression, Number, Operator, Read, Slot
from dicerules.program.places import PLACE

_MANY = limits.NODES  # more than there can be of players, options or rows
ZERO, ONE = Number(0), Number(1)


def _read(name: str, index: int, low: float = 0, high: float = _MANY) -> Read:
    return Read(Slot(name, index, low, high))


INNING = _read("inning", PLACE.board.inning, 1, limits.NUMBER)
SIDE = _read("side", PLACE.board.side, 0, 1)
SCORE = tuple(_read("score", place, -HUGE, HUGE) for place in PLACE.board.score)
INNING_RUNS = tuple(_read("runs", place, 0, limits.NUMBER) for place in PLACE.board.inning_runs)
# This follows from the score. A proof cuts the scoreboard by it, so it is always this very node.
AWAY_LEAD = Apply("-", SCORE)
BOARD = frozenset(read.slot for read in (INNING, SIDE, *SCORE, *INNING_RUNS))

OUTS = _read("outs", PLACE.outs, 0, limits.NUMBER)
STANDING = tuple(_read("standing", place) for place in PLACE.standing)
OCCUPIED = _read("occupied", PLACE.occupied.word, 0, 14)
SPOT = tuple(_read("spot", place, OUT, STRANDED) for place in PLACE.turn.spot)
MOVABLE = _read("movable", PLACE.turn.movable.word, 0, 15)
MOVED = _read("moved", PLACE.turn.moved.word, 0, 15)
STOPPED = _read("stopped", PLACE.turn.stopped, 0, 1)
RUNS = _read("runs_made", PLACE.turn.runs, 0, 4)
OUTS_MADE = _read("outs_made", PLACE.turn.outs_made, 0, 4)
RBI = _read("rbi", PLACE.turn.rbi, 0, 4)
RESULT = _read("result", PLACE.turn.result, 0, max(Play))
FACED = _read("faced", PLACE.turn.faced)
ASKED = _read("asked", PLACE.choice.asked, 0, 1)
PICKED = _read("picked", PLACE.choice.picked)
CANDIDATE = _read("candidate", PLACE.choice.candidate)
THROW = _read("", PLACE.scratch.throw, -HUGE, HUGE)
ROW = _read("row", PLACE.scratch.row)
MOVERS = _read("movers", PLACE.scratch.movers, -HUGE, HUGE)
AMOUNT = _read("amount", PLACE.scratch.amount, -HUGE, HUGE)

PITCHER = _read("pitcher", PLACE.defense.pitcher)
OF_CLUBS = {  # by name, and whether the club defends
    (name, defends): Slot(name, getattr(club, name), 0, _MANY)
    for name in ("batters", "bench", "bullpen")
    for defends, club in ((False, PLACE.offense), (True, PLACE.defense))
}


def do(operator: Operator, *operands: Expression | int) -> Apply:
    return Apply(operator, tuple(Number(n) if isinstance(n, int) else n for n in operands))


def total(*terms: Expression) -> Expression:
    """Added in pairs, so that a long sum is not a deep one."""
    half = len(terms) // 2
    return do("+", total(*terms[:half]), total(*terms[half:])) if half else terms[0]


def all_of(*conditions: Expression) -> Expression:
    real = [condition for condition in conditions if condition is not ONE]
    return reduce(lambda left, right: do("and", left, right), real) if real else ONE


def any_of(*conditions: Expression) -> Expression:
    return reduce(lambda left, right: do("or", left, right), conditions)


def is_on(start: int) -> Expression:
    return do("!=", STANDING[start], 0)
