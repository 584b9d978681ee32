"""The league as it is told to the managers, and what they remember.

A *person* is one man, whatever his team. A *member* is a person's place with one team, so a traded
player is two members. Both are numbered from 1, and each team's members are numbered together, in
the order of its roster. A *position* is a number that the league gives to each of its own.
"""

from dicerules.baseball.state import GameState
from dicerules.baseball.teams import PlayerCard
from dicerules.compiler.containers import Bits, List
from dicerules.compiler.records import Array, Record, length

NO_PLACE = -1
HIS_OWN = 0  # as a position, in a lineup that names none


class Shares(Record):
    """The three kinds of work that a manager shares out."""

    turns: int  # at bat
    faced: int  # batters, as a pitcher
    starts: int  # as a pitcher


class Member(Record):
    person: int
    real: Shares  # how much he did in life in a day with the team, or 0s if that is not known
    place: int  # in the roster's batting order, if he is a regular
    position: int
    can_play: Bits  # positions
    relieves: bool
    opens: bool  # he is in the rotation with which the season begins
    batting_rank: int  # these three say who comes first in the playoffs
    starting_rank: int
    relief_rank: int
    batting_card: int  # these three are among `Season.cards`, or 0 where he has none
    pitching_card: int
    two_way_card: int  # for a park in which pitchers bat


class Ballclub(Record):
    first: int  # member
    end: int
    days_between_starts: int
    has_pitchers: bool


class LineupPost(Record):
    place: int  # in the batting order
    position: int
    member: int  # who is meant to have it, if anybody


class LineupForm(Record):
    """The posts that a manager has to fill for a game."""

    is_given: bool  # so whoever it names plays, if he can
    pitcher: int  # who is to start, if it says
    pitchers_post: int  # in which he bats, if any
    posts: List[LineupPost] = length("posts")


class ScheduledGame(Record):
    """Each pair is for away and home."""

    number: int
    day: int
    is_playoff: bool
    pitchers_bat: bool
    teams: Array[int] = length(2)
    forms: Array[int] = length(2)


class RosterMove(Record):
    day: int
    member: int
    with_team: bool


class LastingCounter(Record):
    start: int
    recovers: int  # each day
    sits_out: bool  # while it is above its start
    of_player: int  # these three are its places among a game's counters, where it has one
    of_offense: int
    of_defense: int


class CarriedValue(Record):
    value: int
    day: int  # on which a game left it so


class Condition(Record):
    """A person's."""

    can_relieve_on: int
    can_start_on: int
    last_pitched: int
    counters: Array[CarriedValue] = length("lasting")


class Workload(Record):
    """A member's."""

    with_team: bool
    owed: Shares  # how far he is behind his share
    today: Shares
    starts: int
    playoff_starts: int


class SoFar(Record):
    """All that one game leaves to the next."""

    moves_made: int
    workloads: Array[Workload] = length("members")
    conditions: Array[Condition] = length("people")
    team_counters: Array[Array[CarriedValue]] = length("clubs", "lasting")


class LineupCard(Record):
    """A team for one game."""

    batters: List[int] = length("posts")
    positions: Array[int] = length("posts")
    pitchers: List[int] = length("roster")  # the starter, and then the bullpen
    bench: List[int] = length("roster")


class CounterInAGame(Record):
    brought: int
    left: int


class Suited(Record):
    """A member as one of a game's players. He is two if he both pitches and is a DH."""

    member: int
    counters: Array[CounterInAGame] = length("lasting")


class Sides(Record):
    """Of one game."""

    lineups: Array[LineupCard] = length(2)
    suited: List[Suited] = length("players")
    first_players: Array[int] = length(3)  # of each side, and one past the last
    team_counters: Array[Array[CounterInAGame]] = length(2, "lasting")


class SeasonState(Record):
    so_far: SoFar
    sides: Sides  # of the game that is under way
    short_of_players: int  # the team that could not take the field, from 1

    clubs: Array[Ballclub] = length("clubs")
    members: Array[Member] = length("members")
    moves: List[RosterMove] = length("moves")
    forms: Array[LineupForm] = length("forms")
    designated_hitter: int  # the position

    # These depend on the park's program.
    cards: Array[PlayerCard] = length("cards")
    position_words: Array[int] = length("positions")
    position_column: int  # among the ratings, if the rules read positions
    lasting: Array[LastingCounter] = length("lasting")
    blank: GameState
    counted: Array[Shares] = length("lines")  # what each line had when a game last added to it
