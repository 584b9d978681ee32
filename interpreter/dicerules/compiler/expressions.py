"""Compiles the expressions of one function. Whatever the constants settle is worked out here."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Sequence
from enum import IntEnum
from functools import reduce
from types import FunctionType
from typing import TYPE_CHECKING, Any

from dicerules.compiler import ir
from dicerules.compiler.records import GIVEN, Array, wrapped
from dicerules.compiler.source import Definition, SubsetError, definition_of
from dicerules.compiler.values import Method, Reference, Static, Value, value_of

if TYPE_CHECKING:
    from dicerules.compiler.unit import Unit

SYMBOLS: dict[type[ast.AST], str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%",
    ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.LShift: "<<", ast.RShift: ">>",
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
    ast.And: "and", ast.Or: "or",
}  # fmt: skip


class Expressions:
    """`bound` has what each of the function's own names stands for."""

    def __init__(self, unit: Unit, definition: Definition, bound: dict[str, Value]) -> None:
        self.unit, self.definition, self.bound = unit, definition, bound

    def error(self, node: ast.AST, message: str) -> SubsetError:
        return self.definition.error(node, message)

    def number(self, node: ast.expr) -> ir.Expression:
        value = self.value(node)
        if not isinstance(value, ir.Computed | int):
            raise self.error(node, "a number is needed here")
        return value

    def test(self, node: ast.expr) -> ir.Expression:
        """A number that is 0 for no."""
        value = self.value(node)
        if isinstance(value, Reference):
            truth = "__bool__" if hasattr(value.shape.kind, "__bool__") else "__len__"
            value = self.special(node, value, truth)
        if not isinstance(value, ir.Computed | int):
            raise self.error(node, "this is neither true nor false")
        return value

    def record(self, node: ast.expr) -> Reference:
        value = self.value(node)
        if not isinstance(value, Reference):
            raise self.error(node, "a record is needed here")
        return value

    def value(self, node: ast.expr) -> Value:
        match node:
            case ast.Name():
                return self._named(node)
            case ast.Attribute():
                return self._attribute(node, self.value(node.value))
            case ast.Constant(value=int() | None as constant):
                return value_of(constant)
            case ast.Subscript():
                return self.item(node, self.value(node.value), self.number(node.slice))
            case ast.BinOp() if type(node.op) in SYMBOLS:
                left, right = self.number(node.left), self.number(node.right)
                return ir.binary(SYMBOLS[type(node.op)], left, right)
            case ast.BinOp(op=ast.Pow()):
                base, power = self.number(node.left), self.number(node.right)
                if isinstance(base, int) and isinstance(power, int):
                    return int(base**power)
            case ast.Compare():
                return self._comparison(node)
            case ast.Call():
                return self._call(node)
            case ast.BoolOp():
                return self._either_or_both(SYMBOLS[type(node.op)], node.values)
            case ast.IfExp():
                return self._conditional(node)
            case ast.UnaryOp(op=ast.Not()):
                return ir.negation(self.test(node.operand))
            case ast.UnaryOp(op=ast.USub()):
                return ir.binary("-", 0, self.number(node.operand))
            case ast.UnaryOp(op=ast.Invert()):
                return ir.binary("^", self.number(node.operand), -1)
            case ast.Tuple():
                numbers = tuple(map(self.number, node.elts))
                if all(isinstance(number, int) for number in numbers):
                    return Static(numbers)
        raise self.error(node, "this kind of expression cannot be compiled")

    def item(self, node: ast.AST, owner: Value, index: ir.Expression) -> Value:
        match owner:
            case Reference(shape) if shape.kind is Array:
                return owner.part(index * (shape.item.size if shape.item else 1), shape.item)
            case Reference(shape) if hasattr(shape.kind, "__getitem__"):
                return self.special(node, owner, "__getitem__", index)
            case Reference():  # generated code knows the places itself
                return owner.part(index, None)
            case Static(tuple() as items) if isinstance(index, int):
                return value_of(items[index])
            case Static(tuple() as items):
                return ir.Load(self.unit.table(items).plus(index))
            case ir.Variable(name) if not self.unit.native:
                return ir.Load(ir.Place(name, 0).plus(index))
        raise self.error(node, "this cannot be indexed")

    def special(self, node: ast.AST, owner: Reference, name: str, *arguments: Value) -> Value:
        """What one of the record's special methods gives."""
        if name == "__len__" and owner.shape.kind is Array:
            return value_of(owner.shape.length)
        if not (method := getattr(owner.shape.kind, name, None)):
            raise self.error(node, f"{owner.shape.kind.__name__} has no {name}")
        return self.unit.call(definition_of(method), [owner, *arguments])

    def arguments(self, node: ast.Call, callee: Definition, first: Sequence[Value]) -> list[Value]:
        """In the order of its parameters."""
        values = [*first, *map(self.value, node.args)]
        named = {keyword.arg: self.value(keyword.value) for keyword in node.keywords}
        for name in callee.parameters[len(values) :]:
            if name in named:
                values.append(named.pop(name))
            elif name in callee.defaults:
                values.append(Expressions(self.unit, callee, {}).value(callee.defaults[name]))
        if named or len(values) != len(callee.parameters):
            raise self.error(node, f"these are not the arguments of {callee.tree.name}")
        return values

    def _named(self, node: ast.Name) -> Value:
        if node.id in self.bound:
            return self.bound[node.id]
        if node.id in self.definition.assignments:
            raise self.error(node, f'"{node.id}" may have no value here')
        for names in (self.definition.names, vars(builtins)):
            if node.id in names:
                return value_of(names[node.id])
        raise self.error(node, f'there is no "{node.id}"')

    def _attribute(self, node: ast.Attribute, owner: Value) -> Value:
        name = node.attr
        match owner:
            case Reference(shape) if name in shape.fields:
                return owner.part(*shape.fields[name])
            case Reference(shape) if hasattr(shape.kind, name):
                member = getattr(shape.kind, name)
                if member is GIVEN:
                    return self.unit.given(name)
                if isinstance(member, property) and member.fget:
                    return self.unit.call(definition_of(member.fget), [owner])
                return Method(member, owner) if callable(member) else value_of(member)
            case Static(thing) if hasattr(thing, name):
                return value_of(getattr(thing, name))
            case ir.Variable() if not self.unit.native:
                return ir.Variable(f"{owner.name}.{name}")
        raise self.error(node, f'this has no "{name}"')

    def _either_or_both(self, operator: str, operands: Sequence[ast.expr]) -> ir.Expression:
        first = self.test(operands[0])
        if len(operands) == 1 or (isinstance(first, int) and bool(first) == (operator == "or")):
            return first
        return ir.binary(operator, first, self._either_or_both(operator, operands[1:]))

    def _conditional(self, node: ast.IfExp) -> Value:
        test = self.test(node.test)
        if isinstance(test, int):
            return self.value(node.body if test else node.orelse)
        then, otherwise = self.value(node.body), self.value(node.orelse)
        if isinstance(then, ir.Computed | int) and isinstance(otherwise, ir.Computed | int):
            return ir.Conditional(test, then, otherwise)
        if isinstance(then, Reference) and isinstance(otherwise, Reference):  # noqa: SIM102
            if then.is_like(otherwise):
                return then.at(ir.Conditional(test, then.address, otherwise.address))
        raise self.error(node, "these two are not of one kind")

    def _comparison(self, node: ast.Compare) -> ir.Expression:
        if isinstance(node.ops[0], ast.In | ast.NotIn) and len(node.ops) == 1:
            found = self._contains(node, self.value(node.comparators[0]), self.number(node.left))
            return found if isinstance(node.ops[0], ast.In) else ir.negation(found)
        operands = [*map(self.number, (node.left, *node.comparators))]
        if not all(type(one) in SYMBOLS for one in node.ops):
            raise self.error(node, "this kind of comparison cannot be compiled")
        if not all(map(ir.is_pure, operands[1:-1])):
            raise self.error(node, "give the middle of this comparison a name first")
        pairs = zip(node.ops, operands, operands[1:], strict=False)
        tests = [ir.binary(SYMBOLS[type(one)], left, right) for one, left, right in pairs]
        return _joined("and", tests)

    def _contains(self, node: ast.AST, group: Value, number: ir.Expression) -> ir.Expression:
        match group:
            case Reference():
                found = self.special(node, group, "__contains__", number)
                assert isinstance(found, ir.Computed | int)
                return found
            case Static(frozenset() as members) if all(map(_is_a_small_member, members)):
                bits = sum(1 << member for member in members)
                return ir.binary("&", ir.binary(">>", bits, number), 1)
            case Static(tuple() | frozenset() as members) if ir.is_pure(number):
                return _joined("or", [ir.binary("==", number, int(one)) for one in members])
        raise self.error(node, 'this cannot be tested with "in"')

    def _call(self, node: ast.Call) -> Value:
        match self.value(node.func):
            case Method(function, owner):
                callee = definition_of(function)
                return self.unit.call(callee, self.arguments(node, callee, [owner]))
            case Static(Definition() as callee):
                return self.unit.call(callee, self.arguments(node, callee, []))
            case Static(FunctionType() as function) if function is not wrapped:
                callee = definition_of(function)
                return self.unit.call(callee, self.arguments(node, callee, []))
            case Static(function) if not node.keywords:
                return self._built_in(node, function)
            case ir.Variable(name) if not self.unit.native and not node.keywords:
                return ir.Invoke(name, [self._for_python(one) for one in node.args])
        raise self.error(node, "this cannot be called")

    def _for_python(self, node: ast.expr) -> ir.Expression:
        """An argument for a function that is not compiled, which takes a record as its list."""
        value = self.value(node)
        if isinstance(value, Reference) and value.address == 0:
            return ir.Variable(value.place.memory)
        return self.number(node)

    def _built_in(self, node: ast.Call, function: Any) -> Value:
        if function in (min, max) and len(node.args) > 1:
            return _joined(function.__name__, [*map(self.number, node.args)])
        if len(node.args) == 1:
            (argument,) = node.args
            if function is len:
                return self.special(node, self.record(argument), "__len__")
            if function is bool:
                return ir.binary("!=", self.test(argument), 0)
            if isinstance(function, type) and issubclass(function, IntEnum):
                return self.number(argument)
            if function in (abs, int, wrapped):
                number = self.number(argument)
                if isinstance(number, int):
                    return int(function(number))
                return ir.Unary(function.__name__, number)
        raise self.error(node, "this function cannot be compiled")


def _is_a_small_member(member: object) -> bool:
    """Of an enumeration whose members each have a bit in one number."""
    return isinstance(member, IntEnum) and all(0 <= other < 63 for other in type(member))


def _joined(operator: str, operands: Sequence[ir.Expression]) -> ir.Expression:
    return reduce(lambda left, right: ir.binary(operator, left, right), operands)
