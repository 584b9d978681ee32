"""Words in an order, such as D to A. Each use of the order becomes `rank` and `ladder`."""

from __future__ import annotations

from collections.abc import Iterable

from dicerules.diagnostics import Span
from dicerules.language.scope import Type
from dicerules.language.tree import Constant, Expression, Operation, Value


def rank(grade: Expression, grades: Type) -> Operation:
    """Its place among the grades, from 0."""
    return Operation(grade.at, "rank", (grade, *_constants(grade.at, grades.words)))


def at_rank(at: Span, place: Expression, grades: Type) -> Operation:
    """The grade in that place, or the one at the nearer end."""
    return Operation(at, "ladder", (place, *_constants(at, grades.words)))


def as_dice(grade: Expression, grades: Type) -> Operation:
    """What is thrown for a grade on a ladder of dice."""
    place: Expression = rank(grade, grades)
    if isinstance(grade, Operation) and grade.operator == "ladder":
        rungs = [rung.value if isinstance(rung, Constant) else None for rung in grade.operands[1:]]
        place = grade.operands[0] if rungs == list(grades.words) else place
    return Operation(grade.at, "ladder", (place, *_constants(grade.at, grades.dice)))


def _constants(at: Span, values: Iterable[Value]) -> tuple[Constant, ...]:
    return tuple(Constant(at, value) for value in values)
