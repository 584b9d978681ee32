"""What is left of a function once its fields are places in memory. Both back ends read this.

Every value is a whole number, and each operator means what it does in Python.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul,
    "//": operator.floordiv, "%": operator.mod,
    "&": operator.and_, "|": operator.or_, "^": operator.xor,
    "<<": operator.lshift, ">>": operator.rshift,
    "==": operator.eq, "!=": operator.ne,
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "min": min, "max": max,
}  # fmt: skip
COMPARISONS = frozenset(("==", "!=", "<", "<=", ">", ">="))


class Computed:
    """An expression that is not a constant. Sizes are added and multiplied as if they were."""

    __slots__ = ()
    pure = True  # it changes nothing, and cannot halt

    def __add__(self, other: Expression) -> Expression:
        return binary("+", self, other)

    def __mul__(self, other: Expression) -> Expression:
        return binary("*", self, other)

    __radd__, __rmul__ = __add__, __mul__


Expression: TypeAlias = Computed | int


class Place(NamedTuple):
    """The cell at `offset + step`. In Python, `memory` is the name of a list."""

    memory: str
    offset: int
    step: Expression = 0

    def plus(self, more: Expression) -> Place:
        if isinstance(more, int):
            return Place(self.memory, self.offset + more, self.step)
        return Place(self.memory, self.offset, binary("+", self.step, more))


class Variable(Computed):
    """A function's own or, in Python, one that is given to the whole module."""

    __slots__ = __match_args__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name


class Load(Computed):
    __slots__ = ("place", "pure")
    __match_args__ = ("place",)

    def __init__(self, place: Place) -> None:
        self.place, self.pure = place, is_pure(place.step)


class Binary(Computed):
    """One of `OPERATORS`, or `and` or `or`."""

    __slots__ = ("left", "operator", "pure", "right")
    __match_args__ = ("operator", "left", "right")

    def __init__(self, operator: str, left: Expression, right: Expression) -> None:
        self.operator, self.left, self.right = operator, left, right
        self.pure = is_pure(left) and is_pure(right)


class Unary(Computed):
    """`not`, `abs`, `int` or `wrapped`."""

    __slots__ = ("operand", "operator", "pure")
    __match_args__ = ("operator", "operand")

    def __init__(self, operator: str, operand: Computed) -> None:
        self.operator, self.operand, self.pure = operator, operand, operand.pure


class Conditional(Computed):
    __slots__ = ("otherwise", "pure", "test", "then")
    __match_args__ = ("test", "then", "otherwise")

    def __init__(self, test: Computed, then: Expression, otherwise: Expression) -> None:
        self.test, self.then, self.otherwise = test, then, otherwise
        self.pure = test.pure and is_pure(then) and is_pure(otherwise)


class Invoke(Computed):
    """A call. In Python, the function may be one that is given, and then goes by its name."""

    __slots__ = __match_args__ = ("function", "arguments")
    pure = False

    def __init__(self, function: Function | str, arguments: list[Expression]) -> None:
        self.function, self.arguments = function, arguments


class SetVariable(NamedTuple):
    name: str
    value: Expression


class Store(NamedTuple):
    place: Place
    value: Expression
    operator: str = ""  # by which it is combined with what is there


class Evaluate(NamedTuple):
    value: Computed


class IfElse(NamedTuple):
    test: Computed
    then: list[Statement]
    otherwise: list[Statement]


class MatchCases(NamedTuple):
    """Each body has the values for which it is run."""

    value: Computed
    cases: list[tuple[list[int], list[Statement]]]
    otherwise: list[Statement]


class While(NamedTuple):
    test: Expression
    body: list[Statement]


class ForRange(NamedTuple):
    name: str
    start: Expression
    stop: Expression
    step: int
    body: list[Statement]


class Jump(NamedTuple):
    keyword: str  # break, continue or raise


class Return(NamedTuple):
    value: Expression


class Copy(NamedTuple):
    target: Place
    source: Place | None  # None is all zeros
    size: Expression


Statement: TypeAlias = (
    SetVariable | Store | Evaluate | IfElse | MatchCases | While | ForRange | Jump | Return | Copy
)


class Function:
    def __init__(self, name: str, parameters: list[str]) -> None:
        self.name, self.parameters = name, parameters
        self.body: list[Statement] = []
        self.size = 0  # its statements, with those inside them
        self.calls = 0  # the places that call it
        self.halts = False  # whether all that it does is lead up to `raise`


def is_pure(value: Expression) -> bool:
    return isinstance(value, int) or value.pure


def binary(operator: str, left: Expression, right: Expression) -> Expression:
    """With as much worked out as can be."""
    if isinstance(left, int):
        if operator in ("and", "or"):
            return right if bool(left) == (operator == "and") else left
        if isinstance(right, int) and (right or operator not in ("//", "%")):
            return int(OPERATORS[operator](left, right))
        if left == _NEUTRAL.get(operator) and operator in ("+", "|", "^", "*"):
            return right
    elif isinstance(right, int):
        if right == _NEUTRAL.get(operator):
            return left
        if not right and left.pure and operator in ("*", "&", "and"):
            return 0
    return Binary(operator, left, right)


_NEUTRAL = {"+": 0, "-": 0, "|": 0, "^": 0, "<<": 0, ">>": 0, "or": 0, "*": 1, "//": 1}


def negation(value: Expression) -> Expression:
    return int(not value) if isinstance(value, int) else Unary("not", value)


def conditional(test: Expression, then: Expression, otherwise: Expression) -> Expression:
    if isinstance(test, int):
        return then if test else otherwise
    return Conditional(test, then, otherwise)
