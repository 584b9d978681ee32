"""Everything about a game but its scoreboard, and what it waits for."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from dicerules.diagnostics import Diagnostic, RulesError, Span
from dicerules.language.dice import Die, Faces, Pool, Reading, dice_in
from dicerules.language.tree import CounterValue, Effect, Per, Role, RunnerMove
from dicerules.rules.kinds import Kind
from dicerules.rules.ruleset import Choice, Rules
from dicerules.rules.tables import By, Table
from dicerules.rules.teams import Player, Team

CounterKey: TypeAlias = tuple[str, Role | Player | None]  # a name, and whose it is
Counters: TypeAlias = frozenset[tuple[CounterKey, int]]  # all that are not at their start
Answer: TypeAlias = Faces | str | None  # faces, an option, or None for the file's default

EMPTY: tuple[Player | None, ...] = (None, None, None)


class Fault(RulesError):
    """The rules cannot go on from here."""

    def __init__(self, at: Span, code: str, message: str, help: str) -> None:
        super().__init__(Diagnostic(at, code, message, help))


@dataclass(frozen=True, slots=True)
class Throw:
    """The game waits for these dice."""

    table: Table
    pools: tuple[Pool, ...]  # one for each part of the table

    @property
    def dice(self) -> tuple[Die, ...]:
        return sum(map(dice_in, self.pools), ())

    @property
    def by(self) -> By:
        return self.table.by

    @property
    def label(self) -> str:
        return self.table.label


@dataclass(frozen=True, slots=True)
class Decision:
    """The game waits for one of these options."""

    choice: Choice
    options: tuple[str, ...]

    @property
    def by(self) -> By:
        return self.choice.by

    @property
    def label(self) -> str:
        return self.choice.ask


class Phase(IntEnum):
    """Which effect runs next."""

    BEFORE_HALF = 0
    BEFORE_BATTER = 1
    TURN = 2
    AFTER_HALF = 3
    OVER = 4


class Frame(NamedTuple):
    """An effect that is under way."""

    effect: Effect
    next: int = 0
    into: CounterValue | None = None  # the counter that takes a cell's number
    cause: Kind | None = None  # the error or running play that this is part of
    borrowed: bool = False  # an outcome called here lends its moves, and not its scoring


class Track(NamedTuple):
    """Where a player has got to in this turn."""

    start: int
    spot: int
    by: RunnerMove
    causes: tuple[Kind | None, ...]
    earned: int  # where he would be, but for errors and passed balls


class Turn(NamedTuple):
    """A turn that is waiting. Its top frame points at the statement that asked."""

    question: Throw | Decision
    stack: tuple[Frame, ...]
    deciding: int  # the frames above this depth are a choice's default, if it is not 0
    parts: frozenset[tuple[str, Reading]]
    tracks: tuple[Track, ...]
    placed: tuple[tuple[int, Span], ...]
    scored_as: Kind | None
    reached: int  # the furthest base at which the batter was safe
    faced: Player | None  # the pitcher whom the batter faced, if he has been relieved since


class Club(NamedTuple):
    """A team in play."""

    order: tuple[Player, ...]  # the batter who is up, or next up, comes first
    batters: int
    bench: tuple[Player, ...]
    pitchers: tuple[Player, ...]  # the one on the mound comes first
    fielders: tuple[tuple[str, Player], ...]

    @classmethod
    def of(cls, team: Team) -> Club:
        return cls(team.lineup, len(team.lineup), team.bench, team.pitchers, team.fielders)

    def next_batter(self) -> Club:
        return Club((*self.order[1:], self.order[0]), *self[1:])


class Field(NamedTuple):
    """It does not know which side is at home. `bases` stay as they were when the turn began."""

    phase: Phase
    outs: int
    bases: tuple[Player | None, ...]
    counters: Counters
    offense: Club
    defense: Club
    turn: Turn | None = None


def effect_of(rules: Rules, phase: Phase) -> Effect:
    game = rules.game
    return (game.before_half, game.before_batter, rules.turn, game.after_half)[phase]


@lru_cache(maxsize=64)
def first_phase(rules: Rules, phase: Phase) -> Phase:
    """The first phase from this one on that has anything to do."""
    while phase not in (Phase.TURN, Phase.OVER) and not effect_of(rules, phase).statements:
        phase = Phase(phase + 1)
    return phase


def opening(rules: Rules, offense: Club, defense: Club, counters: Counters = frozenset()) -> Field:
    return Field(first_phase(rules, Phase.BEFORE_HALF), 0, EMPTY, counters, offense, defense)


def change_sides(rules: Rules, field: Field, *, new_inning: bool) -> Field:
    """The field at the start of the next half-inning, from any point in this one."""
    over = [Per.TURN, Per.PLATE_APPEARANCE, Per.HALF_INNING] + [Per.INNING] * new_inning
    swapped: dict[object, Role] = {Role.OFFENSE: Role.DEFENSE, Role.DEFENSE: Role.OFFENSE}
    counters = frozenset(
        ((name, swapped.get(owner, owner)), value)
        for (name, owner), value in reset(rules, field.counters, over)
    )
    return opening(rules, field.defense, field.offense, counters)


def reset(
    rules: Rules, counters: Collection[tuple[CounterKey, int]], over: Collection[Per]
) -> Counters:
    return frozenset([item for item in counters if rules.counters[item[0][0]].per not in over])
