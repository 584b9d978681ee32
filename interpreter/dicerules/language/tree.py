"""The checked tree. Nodes compare by identity, so a state that points into it hashes quickly."""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum
from typing import Literal, NamedTuple, TypeAlias, get_args

from dicerules import frozen
from dicerules.diagnostics import Span
from dicerules.language.decks import Deck
from dicerules.language.dice import Pool

Value: TypeAlias = bool | int | str | frozenset[str] | Pool

BASES = ("first", "second", "third")
BASE_STATES = (  # by bit: first is 1, second 2, third 4
    *("empty", "first", "second", "first_and_second"),
    *("third", "first_and_third", "second_and_third", "loaded"),
)


def occupied_in(state: str) -> list[str]:
    """The bases of one of `BASE_STATES`."""
    return [base for place, base in enumerate(BASES) if BASE_STATES.index(state) >> place & 1]


class Role(StrEnum):
    """Whom a statement moves, or whose attribute or counter is meant."""

    BATTER = "batter"
    FIRST = "first"
    SECOND = "second"
    THIRD = "third"
    LEAD_RUNNER = "lead runner"
    LEAD_RUNNERS = "lead runners"
    TRAILING_RUNNER = "trailing runner"
    ON_DECK = "on deck"
    RUNNERS = "runners"
    FORCED_RUNNERS = "forced runners"
    OFFENSE = "offense"
    PITCHER = "pitcher"
    FIELDER = "fielder"
    FIELDERS = "fielders"
    DEFENSE = "defense"
    CANDIDATE = "candidate"  # each of a squad in turn, and then the one whom a choice picked
    BEST = "best"  # of a squad: the highest by a number, or the first to meet a condition
    NAMED = "named"  # a substitute, by his own name

    @property
    def defends(self) -> bool:
        return self in (Role.PITCHER, Role.FIELDER, Role.FIELDERS, Role.DEFENSE)


SquadName: TypeAlias = Literal["bench", "bullpen", "fielders"]
SQUADS: tuple[SquadName, ...] = get_args(SquadName)


class Squad(NamedTuple):
    """Players to pick from: those left on the bench or in the bullpen, or those in the field."""

    name: SquadName
    defends: bool


class Per(StrEnum):
    """How long a counter keeps its value. A team's and a player's last the whole game."""

    TURN = "turn"
    PLATE_APPEARANCE = "plate_appearance"
    HALF_INNING = "half_inning"
    INNING = "inning"
    GAME = "game"
    TEAM = "team"
    PLAYER = "player"


@frozen.node
class Node:
    at: Span


@frozen.node
class Who(Node):
    role: Role
    # How many lead runners, a fielder's position, a player's name, or what makes one the best.
    which: Expression | None = None
    squad: Squad | None = None  # of which he is the best, or a candidate
    by_condition: bool = False  # whether what makes him the best is yes or no

    @property
    def defends(self) -> bool:
        return self.squad.defends if self.squad else self.role.defends

    @property
    def waiting(self) -> bool:
        """Whether he is picked from those who are not yet in the game."""
        return self.squad is not None and self.squad.name != "fielders"


@frozen.node
class Constant(Node):
    value: Value


@frozen.node
class OptionValue(Node):
    name: str


@frozen.node
class CounterValue(Node):
    name: str
    owner: Who | None = None  # set for a team's or a player's counter


@frozen.node
class Thrown(Node):
    """What a named part of a throw showed earlier in this turn."""

    name: str


@frozen.node
class AttributeValue(Node):
    name: str
    owner: Who


@frozen.node
class PlayerFact(Node):
    """`first.heading`, `pitcher.walks` and the like: what the game itself knows of a player."""

    name: str  # a key of `facts.OF_PLAYERS`
    owner: Who


@frozen.node
class Present(Node):
    """Whether there is such a player, as in `if best(bench, candidate.bats is L) then`."""

    who: Who


@frozen.node
class FieldFact(Node):
    """`outs`, `first`, `offense.bench` and the like."""

    name: str
    side: str = ""


@frozen.node
class BoardFact(Node):
    """`inning`, `home.lead` and the like: what the scoreboard shows."""

    name: str
    side: str = ""


@frozen.node
class Operation(Node):
    """An operator or a function."""

    operator: str
    operands: tuple[Expression, ...]


@frozen.node
class HeldWord(Operation):
    """The word that a counter holds: a `ladder` of its words, with the counter for the step."""

    @property
    def counter(self) -> CounterValue:
        step = self.operands[0]
        assert isinstance(step, CounterValue)
        return step


@frozen.node
class CardField(Operation):
    """A field of a card that was drawn in this turn. The one operand is the card."""

    deck: Deck
    name: str

    @property
    def card(self) -> Thrown:
        (card,) = self.operands
        assert isinstance(card, Thrown)
        return card


Expression: TypeAlias = (
    Constant
    | OptionValue
    | CounterValue
    | Thrown
    | AttributeValue
    | PlayerFact
    | Present
    | FieldFact
    | BoardFact
    | Operation
)


@frozen.node
class Effect(Node):
    statements: tuple[Statement, ...] = ()


@frozen.node
class RunnerMove(Node):
    who: Who
    verb: Literal["to", "advance", "out"]
    bases: Expression  # the base to go to (home is 4), or how many to advance


@frozen.node
class Assign(Node):
    counter: CounterValue
    operator: str
    value: Expression


@frozen.node
class OutcomeCall(Node):
    """An outcome, or in a default policy one of the choice's options."""

    name: str
    by: Who | None = None  # the fielder to whom its error is charged


@frozen.node
class Roll(Node):
    table: Constant | AttributeValue
    into: CounterValue | None


@frozen.node
class Give(Node):
    """A cell that is a number, for `COUNTER = roll TABLE`."""

    value: Expression


@frozen.node
class Branch(Node):
    condition: Expression
    then: Effect
    otherwise: Effect | None


@frozen.node
class Choose(Node):
    name: str


@frozen.node
class Replace(Node):
    who: Who
    substitute: Who | None = None  # or else the next on the bench or in the bullpen


@frozen.node
class Station(Node):
    """`WHO plays POSITION`. Whoever played there takes his old position."""

    who: Who
    position: Expression


@frozen.node
class PlaceRunner(Node):
    base: int


@frozen.node
class EndHalf(Node):
    pass


@frozen.node
class Shuffle(Node):
    deck: Deck
    side: str = ""  # offense or defense. With neither, it is each side that draws from the deck


Statement: TypeAlias = (
    RunnerMove
    | Assign
    | OutcomeCall
    | Roll
    | Give
    | Branch
    | Choose
    | Replace
    | Station
    | PlaceRunner
    | EndHalf
    | Shuffle
)


def children(node: Node) -> Iterator[Node]:
    for value in list(vars(node).values()):
        for child in value if type(value) is tuple else (value,):
            if isinstance(child, Node):
                yield child


def walk(node: Node) -> Iterator[Node]:
    """The node and everything written inside it. Calls and rolls are not followed."""
    yield node
    for child in children(node):
        yield from walk(child)


def depth(node: Node) -> int:
    return 1 + max(map(depth, children(node)), default=0)


def reads_only_the_board(node: Node) -> bool:
    return all(
        isinstance(part, Constant | OptionValue | BoardFact | Operation) for part in walk(node)
    )
