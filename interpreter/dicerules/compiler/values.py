"""What an expression can stand for while it is compiled, besides a number."""

from __future__ import annotations

from typing import Any, NamedTuple, TypeAlias

from dicerules.compiler import ir
from dicerules.compiler.records import Shape


class Reference(NamedTuple):
    """A record or an array."""

    shape: Shape
    place: ir.Place

    def part(self, offset: ir.Expression, shape: Shape | None) -> Reference | ir.Load:
        place = self.place.plus(offset)
        return Reference(shape, place) if shape else ir.Load(place)

    def at(self, step: ir.Expression) -> Reference:
        """Another of its shape, at this place in the same memory."""
        return Reference(self.shape, ir.Place(self.place.memory, 0).plus(step))

    @property
    def address(self) -> ir.Expression:
        return ir.binary("+", self.place.step, self.place.offset)

    def is_like(self, other: Value) -> bool:
        """Whether one variable can stand for either."""
        if not isinstance(other, Reference) or other.place.memory != self.place.memory:
            return False
        return other.shape.kind is self.shape.kind and _same(other.shape, self.shape)


class Static(NamedTuple):
    """A module, a class, a function, a constant tuple or any other object that is known now."""

    thing: Any


class Method(NamedTuple):
    function: Any
    owner: Reference


Value: TypeAlias = ir.Expression | Reference | Static | Method


def _same(one: Shape, other: Shape) -> bool:
    return one is other or one.size == other.size


def value_of(thing: Any) -> Value:
    if isinstance(thing, int):
        return int(thing)
    if thing is None:
        return 0
    return thing if isinstance(thing, ir.Computed | Reference) else Static(thing)


def is_pure(value: Value) -> bool:
    if isinstance(value, Reference):
        return ir.is_pure(value.place.step)
    return not isinstance(value, ir.Computed) or value.pure


def effects_of(value: Value) -> list[ir.Statement]:
    """What must still be done where nothing uses it."""
    number = value.place.step if isinstance(value, Reference) else value
    return [ir.Evaluate(number)] if isinstance(number, ir.Computed) and not number.pure else []


def is_steady(value: Value) -> bool:
    """Whether it is the same whatever is done to memory."""
    number = value.place.step if isinstance(value, Reference) else value
    return not isinstance(number, ir.Computed) or isinstance(number, ir.Variable)
