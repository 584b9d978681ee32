"""The one scorebook. Box scores, exact odds, simulations and seasons all count in it.

A pitcher goes by the number of his line, and line 0 is nobody's. Time is told in outs, from the
start of the game.
"""

from dicerules.baseball.plays import Play
from dicerules.compiler.containers import List
from dicerules.compiler.records import Array, Record, length


class BookLine(Record):
    """What a batter did, or what a pitcher allowed."""

    results: Array[int] = length(len(Play))  # plate appearances by kind, and turns that were none
    plate_appearances: int
    runs: int
    rbi: int
    outs: int
    stolen_bases: int
    caught_stealing: int
    double_plays: int
    triple_plays: int
    errors: int
    wild_pitches: int
    left_on_base: int
    unearned_runs: int
    wins: int
    losses: int
    saves: int


class PlayerLines(Record):
    batting: BookLine
    pitching: BookLine


class TeamLine(Record):
    """Of a side's turns at bat."""

    throws: int
    outcomes: Array[int] = length("outcomes")


class Staff(Record):
    """A side's pitchers, in the game that is under way."""

    starter: int
    starter_left: int  # when
    on_the_mound: int  # the last who has pitched
    came_in: int  # when
    runs_then: int  # the other side's
    saves_at: int  # when he will have pitched enough for a save
    best_reliever: int
    his_merit: int
    winner: int  # if the side wins from here
    loser: int


class FollowedRunner(Record):
    real_base: int
    rebuilt_base: int  # in the inning as it would have been without misplays
    charged_to: int  # a pitcher, or 0 for whoever pitches next
    missed_earlier: int  # the outs missed before that pitcher came in, which do not excuse him


class RebuiltInning(Record):
    """See `earned_runs`."""

    following: bool  # if not, any run is earned, and belongs to the pitcher on the mound
    missed_outs: int  # by errors and passed balls
    missed_by_others: int  # before he came in
    reprieved: bool  # the batter's foul was dropped
    # The lead runner is first. Three may be home too early, three on base, and four be placed.
    runners: List[FollowedRunner] = length(10)


class Scorebook(Record):
    """The first three are of the game that is under way. The rest add up, game after game."""

    runs: Array[int] = length(2)
    staffs: Array[Staff] = length(2)
    inning: RebuiltInning
    teams: Array[TeamLine] = length(2)
    lines: Array[PlayerLines] = length("lines")
