"""The lowered form: expressions that give whole numbers, and operations that change slots.

No is 0 and yes is 1. Nodes compare by identity. `if` and `call` stay nested, and the context of
a call (the counter that takes a number, the error under way, the choice being made) is compiled
into the block, so a game that waits is nothing but numbers.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from math import inf
from typing import Literal, NamedTuple, TypeAlias, assert_never

from dicerules import frozen
from dicerules.baseball.clubs import Group
from dicerules.baseball.plays import Play
from dicerules.codes import Code
from dicerules.diagnostics import Span
from dicerules.language import tree
from dicerules.language.decks import Deck
from dicerules.language.dice import Die
from dicerules.language.tree import Per, Role
from dicerules.rules.ruleset import Choice
from dicerules.rules.tables import Row, Table

Operator: TypeAlias = Literal[
    "+", "-", "*", "/", "mod", "min", "max", "abs",
    "==", "!=", "<", "<=", ">", ">=", "and", "or", "not", "if", "ladder", "bit",
]  # fmt: skip
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
Fold: TypeAlias = Literal["sum", "min", "max", "first", "best"]
Inquiry: TypeAlias = Literal["fielder", "on_deck", "has", "pitches", "replaced"]


@frozen.node
class Slot:
    """A number in the state: its place there, or in each player's record if it is `per` player."""

    name: str
    index: int
    low: float = -inf
    high: float = inf
    per: Per | None = None  # for the file's counters, the tallies and the parts of throws
    start: int = 0
    at: Span | None = None


@frozen.node
class Failure:
    """A way for the rules to fail."""

    at: Span
    code: Code
    message: tuple[str, ...]  # the value at fault goes between its pieces
    mend: str
    shows: Literal["number", "switch", "word", "player"] = "number"


@frozen.node
class Number:
    value: int


@frozen.node
class Read:
    slot: Slot
    player: Expression | None = None
    role: Role | None = None  # how the player or the team was named
    at: Span | None = None


@frozen.node
class Rating:
    name: str
    column: int
    player: Expression
    role: Role
    at: Span
    missing: Failure | None = None


@frozen.node
class Apply:
    operator: Operator
    operands: tuple[Expression, ...]
    at: Span | None = None
    failure: Failure | None = None  # if it can divide by zero, or give too large a number


@frozen.node
class Checked:
    """The value, if it is within these bounds."""

    value: Expression
    low: float
    high: float
    failure: Failure


@frozen.node
class Inquire:
    """Something that `baseball.clubs` works out."""

    what: Inquiry
    operands: tuple[Expression, ...]
    role: Role | None
    at: Span


@frozen.node
class Over:
    """Each of a squad in turn is the candidate. `first` and `best` give a player, or nobody."""

    fold: Fold
    squad: Group
    value: Expression
    where: Expression
    at: Span


@frozen.node
class Dice:
    """A die's face or the face's place from 0, or the total of dice that are a player's rating."""

    which: Die | Rating
    defined: int = 0  # its number in `Layout.dice`, or 0 for a plain die such as d6
    by_place: bool = False


Expression: TypeAlias = Number | Read | Rating | Apply | Checked | Inquire | Over | Dice


@frozen.node
class Level:
    """Finds a row: the one that names the key, or the first whose bound it fits, or the last."""

    key: Expression
    named: tuple[tuple[int, int, Level | int], ...]  # from, to, and the next level or the path
    bounded: tuple[tuple[Expression, Level | int], ...]
    otherwise: Level | int | Failure


class ThrownPart(NamedTuple):
    slot: Slot
    dice: Expression  # as they are written
    reading: Expression  # the same dice, as the one number that they are read as


@frozen.node
class Chart:
    """A table, less its cells. A path is a row at each depth, and paths count from 1."""

    table: Table
    parts: tuple[ThrownPart, ...]
    rows: Level | None
    paths: tuple[tuple[Row, ...], ...]
    meanings: tuple[Hashable, ...]  # of each path: equal where the cells do the same


class ChoiceOption(NamedTuple):
    """One of a choice's options."""

    name: str
    when: Expression
    squad: Group | None  # if it is offered for each candidate


@frozen.node
class Set:
    target: Read
    value: Expression
    counter: str = ""  # its name, if the change is an event


@frozen.node
class Move:
    """Sends the player from this start to a spot, if he can still move."""

    start: int
    spot: Expression
    cause: Play
    source: tree.RunnerMove


@frozen.node
class If:
    condition: Expression
    then: Ops
    otherwise: Ops = ()


@frozen.node
class Switch:
    """Runs a case, from 1. The value is never out of range."""

    value: Expression
    cases: tuple[Ops, ...]


@frozen.node
class Call:
    block: Block


@frozen.node
class ThrowDice:
    """Throws the parts, if there are any, and leaves the path in `ROW`."""

    chart: Chart


@frozen.node
class Ask:
    """Leaves a side's answer in `PICKED` and `CANDIDATE`, or 0 there for the file's default."""

    choice: Choice
    offers: tuple[ChoiceOption, ...]


@frozen.node
class Claim:
    """An outcome begins."""

    outcome: str
    number: int
    borrowed: bool
    kind: Play


@frozen.node
class Take:
    """An option begins."""

    choice: str
    option: str


@frozen.node
class Act:
    """A change of players, a runner to place, an error to charge, or the end of the half."""

    verb: Literal["substitute", "relieve", "station", "place", "charge", "end_half"]
    operands: tuple[Expression, ...]
    role: Role | None
    at: Span


@frozen.node
class Shuffle:
    deck: Deck
    piles: tuple[int, ...]


@frozen.node
class Fail:
    failure: Failure


@frozen.node
class Mark:
    """Play has reached this part of the text. It is for warnings of what is never reached."""

    node: tree.Node


Op: TypeAlias = (
    Set | Move | If | Switch | Call | ThrowDice | Ask | Claim | Take | Act | Shuffle | Fail | Mark
)
Ops: TypeAlias = tuple[Op, ...]


@dataclass(eq=False)
class Block:
    """Blocks may call one another in a circle, so the operations are filled in afterwards."""

    at: Span
    ops: Ops = field(default=(), repr=False)


@frozen.node
class Ending:
    """What the scoreboard makes of runs."""

    at: Span
    points: Expression | None
    ends: Mapping[str, Expression]
    walk_off: bool
    max_runs: int | None


def operands(node: Expression) -> tuple[Expression, ...]:
    match node:
        case Number():
            return ()
        case Read():
            return (node.player,) if node.player else ()
        case Rating():
            return (node.player,)
        case Apply() | Inquire():
            return node.operands
        case Checked():
            return (node.value,)
        case Over():
            return node.where, node.value
        case Dice():
            return (node.which,) if isinstance(node.which, Rating) else ()
        case _:
            assert_never(node)


def within(node: Expression) -> Iterator[Expression]:
    """The node and all that is inside it."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += operands(node)


def largest(node: Expression, fits: Callable[[Expression], bool]) -> Iterator[Expression]:
    """The largest parts of an expression that fit."""
    if fits(node):
        yield node
    else:
        yield from (part for operand in operands(node) for part in largest(operand, fits))


def levels(level: Level | int | Failure | None) -> Iterator[Level]:
    if isinstance(level, Level):
        yield level
        rows = (
            *(one[2] for one in level.named),
            *(one[1] for one in level.bounded),
            level.otherwise,
        )
        yield from (deeper for row in dict.fromkeys(rows) for deeper in levels(row))


def selectors(chart: Chart) -> Iterator[Expression]:
    """All that picks a row: the keys, and the bounds of `up to` rows."""
    for level in levels(chart.rows):
        yield level.key
        yield from (bound for bound, _ in level.bounded)


def expressions(op: Op) -> tuple[Expression, ...]:
    """What an operation works out itself, leaving aside the operations inside it."""
    match op:
        case Set():
            return *operands(op.target), op.value
        case Move():
            return (op.spot,)
        case If():
            return (op.condition,)
        case Switch():
            return (op.value,)
        case ThrowDice():
            dice = (one for part in op.chart.parts for one in (part.dice, part.reading))
            return (*dict.fromkeys((*dice, *selectors(op.chart))),)
        case Ask():
            return tuple(offer.when for offer in op.offers)
        case Act():
            return op.operands
        case Call() | Claim() | Take() | Shuffle() | Fail() | Mark():
            return ()
        case _:
            assert_never(op)


def branches(op: Op) -> tuple[Ops, ...]:
    if isinstance(op, If):
        return op.then, op.otherwise
    return op.cases if isinstance(op, Switch) else ()


def walk(ops: Ops) -> Iterator[Op]:
    """These operations and all that are inside them. Calls are not followed."""
    for op in ops:
        yield op
        for branch in branches(op):
            yield from walk(branch)
