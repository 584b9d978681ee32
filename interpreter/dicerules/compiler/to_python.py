"""Writes compiled functions as Python again, with each record a plain list."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeAlias, assert_never

from dicerules.compiler import ir
from dicerules.compiler.records import Halted, Record, Shapes, wrapped
from dicerules.compiler.unit import Unit

Functions: TypeAlias = Mapping[Callable[..., Any], Callable[..., Any]]


class _AnySizes(dict[str, ir.Variable]):
    def __missing__(self, name: str) -> ir.Variable:
        return self.setdefault(name, ir.Variable(f"_size_{name}"))


class PythonModule:
    """It is compiled once, and serves any sizes and whatever is given.

    `records` are those among the things that are given.
    """

    def __init__(
        self, entries: Iterable[Callable[..., Any]], records: Mapping[str, type[Record]]
    ) -> None:
        self._sizes = _AnySizes()
        shapes = Shapes(self._sizes)
        unit = Unit(shapes, records, native=False)
        for entry in entries:
            unit.enter(entry)
        self._names = {entry: function.name for entry, function in unit.entries.items()}
        self.text = "\n".join(line for one in unit.functions for line in _function(one))
        self._code = compile(self.text, "<compiled>", "exec")

    def instance(self, sizes: Mapping[str, int], **given: Any) -> Functions:
        """The compiled form of each entry. A record is given, and passed, as its list."""
        names: dict[str, Any] = {size.name: sizes[name] for name, size in self._sizes.items()}
        names |= {f"given_{name}": thing for name, thing in given.items()}
        names |= {"Halted": Halted, "wrapped": wrapped}
        exec(self._code, names)
        return {entry: names[name] for entry, name in self._names.items()}


def _function(function: ir.Function) -> Iterator[str]:
    yield f"def {function.name}({', '.join(function.parameters)}):"
    yield from _block(function.body, " ")


def _block(body: list[ir.Statement], indent: str) -> Iterator[str]:
    if not body:
        yield f"{indent}pass"
    for statement in body:
        yield from _statement(statement, indent)


def _statement(node: ir.Statement, indent: str) -> Iterator[str]:
    inner = indent + " "
    match node:
        case ir.Store(place, value, operator):
            yield f"{indent}{_cell(place)} {operator}= {_text(value)}"
        case ir.SetVariable(name, value):
            yield f"{indent}{name} = {_text(value)}"
        case ir.IfElse(test, then, otherwise):
            yield f"{indent}if {_test(test)}:"
            yield from _block(then, inner)
            if otherwise:
                yield f"{indent}else:"
                yield from _block(otherwise, inner)
        case ir.Return(value):
            yield f"{indent}return {_text(value)}"
        case ir.Evaluate(value):
            yield indent + _text(value)
        case ir.While(condition, body):
            yield f"{indent}while {_test(condition)}:"
            yield from _block(body, inner)
        case ir.ForRange(name, start, stop, step, body):
            yield f"{indent}for {name} in range({_text(start)}, {_text(stop)}, {step}):"
            yield from _block(body, inner)
        case ir.MatchCases(value, cases, otherwise):
            yield f"{indent}match {_text(value)}:"
            labelled = [(" | ".join(map(str, numbers)), body) for numbers, body in cases]
            for label, body in (*labelled, ("_", otherwise)):
                yield f"{inner}case {label}:"
                yield from _block(body, inner + " ")
        case ir.Jump(keyword):
            yield indent + ("raise Halted" if keyword == "raise" else keyword)
        case ir.Copy(target, source, 1):
            yield f"{indent}{_cell(target)} = {_cell(source) if source else 0}"
        case ir.Copy(target, source, size):
            numbers = _cells(source, size, "_from") if source else f"(0,) * {_text(size)}"
            yield f"{indent}{_cells(target, size, '_to')} = {numbers}"
        case _:
            assert_never(node)


def _cell(place: ir.Place) -> str:
    return f"{place.memory}[{_text(ir.binary('+', place.step, place.offset))}]"


def _cells(place: ir.Place, size: ir.Expression, name: str) -> str:
    first = ir.binary("+", place.step, place.offset)
    if isinstance(first, int):
        return f"{place.memory}[{first}:{_text(ir.binary('+', first, size))}]"
    return f"{place.memory}[({name} := {_text(first)}):{name} + {_text(size)}]"


def _test(node: ir.Expression) -> str:
    """Where only its truth matters."""
    match node:
        case ir.Binary("!=", left, 0):
            return _test(left)
        case ir.Binary("and" | "or" as operator, left, right):
            return f"({_test(left)} {operator} {_test(right)})"
    return _text(node)


def _text(node: ir.Expression) -> str:
    match node:
        case int():
            return str(node) if node >= 0 else f"({node})"
        case ir.Load(place):
            return _cell(place)
        case ir.Variable(name):
            return name
        case ir.Binary("min" | "max" as operator, left, right):
            return f"{operator}({_text(left)}, {_text(right)})"
        case ir.Binary(operator, left, right):
            return f"({_text(left)} {operator} {_text(right)})"
        case ir.Invoke(function, arguments):
            name = function if isinstance(function, str) else function.name
            return f"{name}({', '.join(map(_text, arguments))})"
        case ir.Unary("not", operand):
            return f"(not {_test(operand)})"
        case ir.Unary(operator, operand):
            return f"{operator}({_text(operand)})"
        case ir.Conditional(test, then, otherwise):
            return f"({_text(then)} if {_test(test)} else {_text(otherwise)})"
    raise AssertionError(f"{node!r} is no expression")
