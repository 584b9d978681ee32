"""All that a game remembers.

Players are numbered from 1, so 0 is nobody. Within a turn they go by their *start*, which is where
they stood when it began: 0 is the batter, and 1 to 3 are the runners.
"""

from enum import IntEnum
from typing import TYPE_CHECKING

from dicerules.baseball.piles import Pile
from dicerules.baseball.plays import Play
from dicerules.baseball.teams import Teams
from dicerules.compiler.containers import Bits, ShortList
from dicerules.compiler.records import Array, Record, given, length

if TYPE_CHECKING:
    from dicerules.baseball.rule_file import RuleFile

AWAY_SIDE, HOME_SIDE = 0, 1
NOBODY = 0
BATTER = 0  # his start

# Where a player can get to, besides the bases 1 to 3.
OUT, PLATE, HOME = -1, 0, 4
STRANDED = 5  # the batter's turn is over, but the half-inning ended before it could count

MOST_CHARGED = 3  # errors of one turn, to their fielders
NO_LIMIT = 5  # on the runs of a turn: one more than it can score

# The words that every game has. The others are numbered as they are met.
NO_WORD, DESIGNATED_HITTER, ON_THE_MOUND = range(3)


class Phase(IntEnum):
    """Which effect of the rule file runs next."""

    BEFORE_HALF = 0
    BEFORE_BATTER = 1
    TURN = 2
    AFTER_BATTER = 3
    AFTER_LAST_BATTER = 4
    AFTER_HALF = 5
    OVER = 6


class Status(IntEnum):
    ON_BENCH = 0
    IN_BULLPEN = 1
    GONE = 2


class Scoreboard(Record):
    """Each pair is for away and home."""

    inning: int
    side: int  # at bat
    score: Array[int] = length(2)  # in points, where a game has them
    inning_runs: Array[int] = length(2)
    ended: int  # which of the rule file's `ends` has ended the game, from 1
    runs_to_win: int  # in this turn, for a walk-off
    runs_to_cap: int  # that the half-inning still allows


class Club(Record):
    """A team in play. A *place* in its order has the number of the player who started in it."""

    leadoff: int
    end_of_order: int  # one past the last place
    up: int
    batters: int
    pitcher: int
    pitcher_bats: bool
    bench: int  # how many are left
    bullpen: int
    bench_list: int  # which of `Teams.squads` they began in
    bullpen_list: int


class Turn(Record):
    """What has happened since the turn began. Each array has an item for each start."""

    spot: Array[int] = length(4)  # where he has got to
    movable: Bits
    moved: Bits
    settled: ShortList[int]  # the starts in the order of their last moves, for the play-by-play
    runs: int
    outs_made: int
    claim: Play  # what the outcomes say that it is
    reached: int  # the furthest base at which the batter was safe
    result: Play  # what the scorer makes of it
    rbi: int
    stopped: bool  # the half-inning has ended, so nothing more counts
    left_on_base: int
    late: ShortList[int]  # the starts of those who came home after the winning run
    late_causes: ShortList[Play]
    caused: Bits  # each kind of error or running play that there has been
    causes: Array[ShortList[Play]] = length(4)  # those behind his moves, in order
    errors: int
    erring: Array[int] = length(MOST_CHARGED)  # the fielder who made each, if the rule file says
    gifts: Array[int] = length(4)  # the bases that he has gained by misplays
    faced: int  # the pitcher whom the batter faced, if he has been relieved since
    placed: ShortList[int]  # the bases on which to place runners when the turn ends

    @property
    def is_a_plain_out(self) -> bool:
        """Whether the batter is out and nobody else has moved, as in most turns."""
        return self.moved.is_only(BATTER) and self.spot[BATTER] == OUT


class Sites(Record):
    """Where in the rule file things were done in this turn, for a message about them."""

    moved: Array[int] = length(4)  # by start. Only a game that is narrated keeps these
    placed: Array[int] = length(4)  # by base


class Choosing(Record):
    asked: bool  # more than one option was allowed
    picked: int  # the option, from 1
    candidate: int  # the player who is being considered


class Scratch(Record):
    """For the rule file's statements. It means nothing while a game waits for an answer."""

    throw: int  # what a throw with no named parts came to
    row: int
    movers: int
    amount: int
    skipping: bool  # a statement has failed after the last out, and so is passed over
    failure: int  # these four say why the game has halted
    site: int
    culprit: int  # the value, the player or the start that is at fault
    victim: int


class PlayerState(Record):
    """The first two are of the place in which he started."""

    holder: int
    position: int
    status: Bits
    counters: Array[int] = length("player_counters")


class GameState(Record):
    """The bases stay as they were when the turn began. Only the outs are kept up to date."""

    rules: "RuleFile" = given()
    teams: Teams = given()

    board: Scoreboard
    offense: Club
    defense: Club
    phase: Phase
    outs: int
    standing: Array[int] = length(4)  # the player at each start
    occupied: Bits  # the bases with a runner
    turn: Turn
    sites: Sites
    choice: Choosing
    scratch: Scratch
    counters: Array[int] = length("counters")
    piles: Array[Pile] = length("piles")
    players: Array[PlayerState] = length("players")

    @property
    def pitcher_faced(self) -> int:
        return self.turn.faced or self.defense.pitcher
