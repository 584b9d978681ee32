"""The kinds of play, as numbers."""

from collections.abc import Iterable
from enum import IntEnum

from dicerules.rules import kinds
from dicerules.rules.kinds import Kind


class Play(IntEnum):
    """There is one for each `Kind`. A hit's number is its bases."""

    NONE = 0
    SINGLE = 1
    DOUBLE = 2
    TRIPLE = 3
    HOME_RUN = 4
    WALK = 5
    INTENTIONAL_WALK = 6
    HIT_BY_PITCH = 7
    STRIKEOUT = 8
    OUT = 9
    SACRIFICE_FLY = 10
    SACRIFICE_BUNT = 11
    FIELDERS_CHOICE = 12
    DOUBLE_PLAY = 13
    TRIPLE_PLAY = 14
    ERROR = 15
    STOLEN_BASE = 16
    CAUGHT_STEALING = 17
    WILD_PITCH = 18
    PASSED_BALL = 19
    BALK = 20
    CATCHERS_INTERFERENCE = 21


def play_of(kind: Kind | None) -> Play:
    return Play[kind.name] if kind else Play.NONE


def kind_of(play: int) -> Kind | None:
    return _KINDS[play]


def plays_of(some: Iterable[Kind]) -> frozenset[Play]:
    return frozenset(map(play_of, some))


_KINDS = (None, *(Kind[play.name] for play in Play if play))

HITS = plays_of(kinds.HITS)
FREE_PASSES = plays_of(kinds.FREE_PASSES)
STEALS = plays_of(kinds.STEALS)
SACRIFICES = frozenset((Play.SACRIFICE_FLY, Play.SACRIFICE_BUNT))
MISPLAYS = frozenset((Play.ERROR, Play.PASSED_BALL))
# These stand, though it is an error that puts the batter on base.
OUTLAST_AN_ERROR = SACRIFICES | {Play.STRIKEOUT}
