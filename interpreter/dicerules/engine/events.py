"""What happens in a game. The play-by-play, the box score and the JSON are folds over these."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from dicerules.baseball import state
from dicerules.language.dice import Die, Faces, Pool, Reading
from dicerules.rules.kinds import Kind
from dicerules.rules.situation import Side
from dicerules.rules.tables import By
from dicerules.rules.teams import Player

OUT, PLATE, HOME, STRANDED = state.OUT, state.PLATE, state.HOME, state.STRANDED


@dataclass(frozen=True, slots=True)
class HalfStarted:
    inning: int
    side: Side


@dataclass(frozen=True, slots=True)
class Rolled:
    """A table was rolled, or looked up if it has no dice. `rows` has a key for each depth."""

    table: str
    by: By
    dice: tuple[Die, ...]
    faces: Faces
    rows: tuple[str, ...]
    readings: tuple[Reading, ...]  # what each part of the throw came to
    pools: tuple[Pool, ...] = field(default=(), compare=False)  # each part, as a sum of dice


@dataclass(frozen=True, slots=True)
class Called:
    outcome: str
    borrowed: bool  # another outcome is using its moves


@dataclass(frozen=True, slots=True)
class Chose:
    choice: str
    option: str
    forced: bool  # no other option was allowed, so nobody was asked


@dataclass(frozen=True, slots=True)
class Counted:
    counter: str
    value: int
    owner: Player | None = field(default=None, compare=False)  # if the counter is a player's


@dataclass(frozen=True, slots=True)
class Replaced:
    by: By
    leaving: Player
    entering: Player
    pitching: bool
    bats_for: Player | None = field(default=None, compare=False)  # whose place he bats in


@dataclass(frozen=True, slots=True)
class Stationed:
    """A player who is in the game takes another position."""

    by: By
    player: Player
    position: str


@dataclass(frozen=True, slots=True)
class Placed:
    player: Player
    base: int


@dataclass(frozen=True, slots=True)
class Shuffled:
    deck: str
    by: By | None  # whose it is, or None if it is both sides'
    ran_out: bool  # or else a rule called for it


class Movement(NamedTuple):
    """Where one player began and ended a turn, and the errors or steals that moved him."""

    player: Player
    start: int
    end: int
    causes: tuple[Kind | None, ...]  # in order; None is an ordinary move after one of those

    @property
    def cause(self) -> Kind | None:
        """The error or running play behind his last move."""
        return self.causes[-1] if self.causes else None


@dataclass(frozen=True, slots=True)
class Played:
    """A turn is over. It has a `result` if it ended the plate appearance."""

    batter: Player
    pitcher: Player | None
    moves: tuple[Movement, ...]  # in the order in which they were settled
    result: Kind | None
    runs: int
    outs: int  # in the half-inning so far
    bases: tuple[Player | None, ...]
    ends_half: bool
    left_on_base: int
    rbi: int
    erring: tuple[Player, ...] = ()  # the fielder of each error that the rules have charged

    @property
    def outs_made(self) -> int:
        return [move.end for move in self.moves].count(OUT)


@dataclass(frozen=True, slots=True)
class HalfEnded:
    inning: int
    side: Side
    runs: int
    score: tuple[int, int]  # away, home


@dataclass(frozen=True, slots=True)
class GameEnded:
    rule: str  # its name under `game: ends:`
    score: tuple[int, int]


Event: TypeAlias = (
    HalfStarted
    | Rolled
    | Called
    | Chose
    | Counted
    | Replaced
    | Stationed
    | Placed
    | Shuffled
    | Played
    | HalfEnded
    | GameEnded
)
