"""All the functions that some entries lead to, each compiled for the arguments that it is given.

A function is compiled once for each way in which it is called: with which records, and with which
constant objects. So a method can be generic, and a call through a protocol is a plain call.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from dicerules.compiler import ir
from dicerules.compiler.expressions import Expressions
from dicerules.compiler.records import Record, Shapes
from dicerules.compiler.source import Definition, definition_of
from dicerules.compiler.statements import Body
from dicerules.compiler.values import (
    Method,
    Reference,
    Static,
    Value,
    effects_of,
    is_pure,
    is_steady,
    value_of,
)

_SMALL = range(-1, 24)  # constants that native code has a version of a function for


class _Version(NamedTuple):
    function: ir.Function
    returns: Reference | None = None


class Unit:
    """There is one record of each class that an entry takes or that is `given`: its *root*.

    In `native` code all the roots are in one memory, and all else that is given is a constant. In
    Python each root is a list, and what is given is looked up by its name as the code runs.
    """

    def __init__(self, shapes: Shapes, given: Mapping[str, Any], *, native: bool) -> None:
        self.shapes, self.native, self._given = shapes, native, dict(given)
        self.functions: list[ir.Function] = []
        self.entries: dict[Callable[..., Any], ir.Function] = {}
        self.roots: dict[type[Record], Reference] = {}
        self.tables: dict[tuple[int, ...], ir.Place] = {}  # the constant tuples that are indexed
        self.cells = 0  # in the one memory
        self._versions: dict[Hashable, _Version | None] = {}
        self._waiting: list[tuple[ir.Function, Definition, list[Value]]] = []

    def root(self, kind: type[Record]) -> Reference:
        if kind not in self.roots:
            shape = self.shapes.of(kind)
            place = ir.Place("", self.cells) if self.native else ir.Place(f"_{kind.__name__}", 0)
            self.roots[kind] = Reference(shape, place)
            if self.native:
                self.cells += shape.size + shape.size % 2  # pairs of cells are cleared at once
        return self.roots[kind]

    def table(self, items: tuple[int, ...]) -> ir.Place:
        if not self.native:
            return ir.Place(str(tuple(map(int, items))), 0)
        if items not in self.tables:
            self.tables[items] = ir.Place("", self.cells)
            self.cells += len(items) + len(items) % 2
        return self.tables[items]

    def give(self, name: str, thing: Any) -> None:
        self._given[name] = thing

    def given(self, name: str) -> Value:
        thing: Any = self._given.get(name)
        if not _is_a_record(thing):
            return value_of(self._given[name]) if self.native else ir.Variable(f"given_{name}")
        if self.native:
            return self.root(thing)
        return Reference(self.shapes.of(thing), ir.Place(f"given_{name}", 0))

    def enter(self, function: Callable[..., Any]) -> None:
        """In Python it keeps its parameters, with a list for each record."""
        definition = definition_of(function)
        names, tree = Expressions(self, definition, {}), definition.tree
        arguments: list[Value] = []
        for parameter in (*tree.args.args, *tree.args.kwonlyargs):
            kind = names.value(parameter.annotation) if parameter.annotation else None
            if isinstance(kind, Static) and _is_a_record(kind.thing):
                arguments.append(self.root(kind.thing))
            else:
                arguments.append(ir.Variable(parameter.arg))
        self.entries[function] = entry = self._version(definition, arguments).function
        entry.calls += 2  # so that it stays a function
        while self._waiting:
            self._compile(*self._waiting.pop())

    def call(self, callee: Definition, arguments: list[Value]) -> Value:
        """A function that is one `return` is written out where it is called."""
        match callee.body:
            case [ast.Return(value=ast.expr() as formula)] if all(map(is_pure, arguments)):
                value = self._inside(callee, arguments).value(formula)
                if is_pure(value) or all(map(is_steady, arguments)):
                    return value
        function, returns = self._version(callee, arguments)
        match function.body:
            case [ir.Return(value=int(constant))] if all(map(is_pure, arguments)):
                return returns.at(constant) if returns else constant
        function.calls += 1
        passed = [number for one in arguments for number in self._passed(one)]
        call = ir.Invoke(function, passed)
        return returns.at(call) if returns else call

    def perform(self, callee: Definition, arguments: list[Value]) -> list[ir.Statement]:
        """Likewise for a method that is one change to a field."""
        match callee.body:
            case [
                ast.AugAssign(target=ast.Attribute() | ast.Subscript())
                | ast.Assign(targets=[ast.Attribute() | ast.Subscript()])
            ] if all(map(is_pure, arguments)):
                done = self._inside(callee, arguments).block(callee.body)
                if all(_is_plain(one) for one in done) or all(map(is_steady, arguments)):
                    return done
        return effects_of(self.call(callee, arguments))

    def _inside(self, callee: Definition, arguments: Sequence[Value]) -> Body:
        return Body(self, callee, dict(zip(callee.parameters, arguments, strict=True)))

    def _is_constant(self, argument: Value) -> bool:
        """Whether it is compiled into the function, and so is not passed."""
        if isinstance(argument, int):
            return self.native and argument in _SMALL
        return isinstance(argument, Static | Method)

    def _passed(self, argument: Value) -> list[ir.Expression]:
        if isinstance(argument, Reference):
            memory, _, step = argument.place
            lists = [ir.Variable(memory)] if memory.startswith("_") else []
            return [*lists, step] if isinstance(step, ir.Computed) else [*lists]
        if isinstance(argument, ir.Computed | int) and not self._is_constant(argument):
            return [argument]
        return []

    def _version(self, callee: Definition, arguments: Sequence[Value]) -> _Version:
        key = (callee, *map(self._kind_of, arguments))
        if key in self._versions:
            if not (known := self._versions[key]):
                raise callee.error(callee.tree, f"{callee.tree.name} calls itself")
            return known
        inside = [*map(self._as_seen_inside, callee.parameters, arguments)]
        passed = (one for value in inside for one in self._passed(value))
        parameters: list[str] = []
        for one in passed:
            assert isinstance(one, ir.Variable)
            parameters.append(f"_same{len(parameters)}" if one.name in parameters else one.name)
        function = ir.Function(f"{callee.tree.name}_{len(self.functions)}", parameters)
        self.functions.append(function)
        if callee.tree.returns:
            self._versions[key] = None
            version = _Version(function, self._compile(function, callee, inside))
        else:  # generated code gives only numbers, and its calls may go very deep
            self._waiting.append((function, callee, inside))
            version = _Version(function)
        self._versions[key] = version
        return version

    def _kind_of(self, argument: Value) -> Hashable:
        if isinstance(argument, Reference):
            memory, offset, step = argument.place
            return argument.shape, memory, offset, isinstance(step, int)
        return argument if self._is_constant(argument) else None

    def _as_seen_inside(self, name: str, argument: Value) -> Value:
        if isinstance(argument, Reference) and isinstance(argument.place.step, ir.Computed):
            return Reference(argument.shape, argument.place._replace(step=ir.Variable(name)))
        if isinstance(argument, Reference) or self._is_constant(argument):
            return argument
        return ir.Variable(name)

    def _compile(
        self, function: ir.Function, definition: Definition, arguments: list[Value]
    ) -> Reference | None:
        body = self._inside(definition, arguments)
        for name, value in zip(definition.parameters, arguments, strict=True):
            if definition.assignments[name] > 1 and not isinstance(value, ir.Variable):
                del body.bound[name]
                body.bind(definition.tree, name, value)
        function.body = [*body.out, *body.block(definition.body)] or [ir.Return(0)]
        function.size = body.size
        function.halts = function.body[-1] == ir.Jump("raise")
        return body.returns


def _is_a_record(thing: Any) -> bool:
    return isinstance(thing, type) and issubclass(thing, Record)


def _is_plain(statement: ir.Statement) -> bool:
    """Whether all that it reads is read before anything changes."""
    if not isinstance(statement, ir.Store):
        return False
    return ir.is_pure(statement.value) and ir.is_pure(statement.place.step)
