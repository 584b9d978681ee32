"""Compiles the statements of one function."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from dicerules.compiler import ir
from dicerules.compiler.expressions import SYMBOLS, Expressions
from dicerules.compiler.records import Halted, Record
from dicerules.compiler.source import Definition, definition_of, statements_in
from dicerules.compiler.values import Method, Reference, Static, Value, effects_of

if TYPE_CHECKING:
    from dicerules.compiler.unit import Unit

_MOST_UNROLLED = 4


class _Loop(NamedTuple):
    """A count, and what the loop's variables are at each step of it."""

    start: ir.Expression
    stop: ir.Expression
    step: int
    values: Callable[[ir.Expression], list[Value]]


class Body(Expressions):
    def __init__(self, unit: Unit, definition: Definition, bound: dict[str, Value]) -> None:
        super().__init__(unit, definition, bound)
        self.out: list[ir.Statement] = []
        self.size = 0
        self.returns: Reference | None = None  # what the records that it gives are like
        self._temporaries = 0

    def block(self, nodes: Sequence[ast.stmt]) -> list[ir.Statement]:
        outer, self.out = self.out, []
        self._statements(nodes)
        inner, self.out = self.out, outer
        return inner

    def emit(self, statement: ir.Statement) -> None:
        self.out.append(statement)
        self.size += 1

    def bind(self, node: ast.AST, name: str, value: Value) -> None:
        """A name that is given only one value may stand for a constant, with no variable."""
        once, before = self.definition.assignments[name] == 1, self.bound.get(name)
        variable = ir.Variable(name)
        if isinstance(value, Reference):
            if once and isinstance(value.place.step, int):
                self.bound[name] = value
            elif once:
                self.emit(ir.SetVariable(name, value.place.step))
                self.bound[name] = Reference(value.shape, value.place._replace(step=variable))
            elif before is None or value.is_like(before):
                self.emit(ir.SetVariable(name, value.address))
                self.bound[name] = value.at(variable)
            else:
                raise self.error(node, f'"{name}" stands for things of two kinds')
        elif once and not isinstance(value, ir.Computed):
            self.bound[name] = value
        elif isinstance(value, ir.Computed | int) and not isinstance(before, Reference):
            self.emit(ir.SetVariable(name, value))
            self.bound[name] = variable
        else:
            raise self.error(node, f'"{name}" stands for things of two kinds')

    def _statements(self, nodes: Sequence[ast.stmt]) -> None:
        for node in nodes:
            if self.out and isinstance(self.out[-1], ir.Return | ir.Jump):
                return
            self._statement(node)

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.If():
                self._if(node)
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
                kept = [self._kept(self.value(value)) for value in values]
                for target, value in zip(targets, kept, strict=True):
                    self._assign(target, value)
            case ast.Assign(targets=[target]) | ast.AnnAssign(target=target) if node.value:
                self._assign(target, self.value(node.value))
            case ast.Assign():
                shared = self._kept(self.value(node.value))
                for target in node.targets:
                    self._assign(target, shared)
            case ast.AugAssign() if type(node.op) in SYMBOLS:
                self._update(node, SYMBOLS[type(node.op)])
            case ast.Expr(value=ast.Call() as call):
                self._call_for_its_effect(call)
            case ast.Return():
                self._return(node)
            case ast.For(orelse=[]):
                self._for(node)
            case ast.While(orelse=[]):
                self.emit(ir.While(self.test(node.test), self.block(node.body)))
            case ast.Match():
                self._match(node)
            case ast.Break() | ast.Continue():
                self.emit(ir.Jump("break" if isinstance(node, ast.Break) else "continue"))
            case ast.Raise(exc=ast.Name() as what) if self.value(what) == Static(Halted):
                self.emit(ir.Jump("raise"))
            case ast.Pass():
                pass
            case _:
                raise self.error(node, "this kind of statement cannot be compiled")

    def _if(self, node: ast.If) -> None:
        test = self.test(node.test)
        if isinstance(test, int):
            self._statements(node.body if test else node.orelse)
            return
        then, otherwise = self.block(node.body), self.block(node.orelse)
        if then or otherwise or not test.pure:
            self.emit(ir.IfElse(test, then, otherwise))

    def _match(self, node: ast.Match) -> None:
        value = self.number(node.subject)
        cases = [(self._matched_by(case), case.body) for case in node.cases]
        if isinstance(value, int):
            self._statements(next((body for its, body in cases if not its or value in its), []))
            return
        otherwise = self.block(next((body for its, body in cases if not its), []))
        self.emit(
            ir.MatchCases(value, [(its, self.block(b)) for its, b in cases if its], otherwise)
        )

    def _matched_by(self, case: ast.match_case) -> list[int]:
        """Nothing, for `case _`."""
        pattern, numbers = case.pattern, []
        if isinstance(pattern, ast.MatchAs) and not (pattern.name or case.guard):
            return []
        for one in pattern.patterns if isinstance(pattern, ast.MatchOr) else [pattern]:
            number = self.value(one.value) if isinstance(one, ast.MatchValue) else None
            if case.guard or not isinstance(number, int):
                raise self.error(one, "a case can have only constant numbers")
            numbers.append(number)
        return numbers

    def _kept(self, value: Value) -> Value:
        """The same, whatever is assigned after this."""
        number = value.place.step if isinstance(value, Reference) else value
        if not isinstance(number, ir.Computed):
            return value
        variable = self._temporary()
        self.emit(ir.SetVariable(variable.name, number))
        if isinstance(value, Reference):
            return Reference(value.shape, value.place._replace(step=variable))
        return variable

    def _temporary(self) -> ir.Variable:
        self._temporaries += 1
        return ir.Variable(f"_{self._temporaries}")

    def _assign(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Name):
            self.bind(target, target.id, value)
        elif isinstance(value, ir.Computed | int):
            self.emit(ir.Store(self._place(target), value))
        else:
            raise self.error(target, "only a number can be assigned to a field. Use copy_from")

    def _update(self, node: ast.AugAssign, operator: str) -> None:
        if isinstance(node.target, ast.Name):
            value = ir.binary(operator, self.number(node.target), self.number(node.value))
            self.bind(node, node.target.id, value)
            return
        place, value = self._place(node.target), self.number(node.value)
        if value != 0 or operator not in ("+", "-", "|") or not ir.is_pure(place.step):
            self.emit(ir.Store(place, value, operator))

    def _place(self, target: ast.expr) -> ir.Place:
        found = self.value(target)
        if not isinstance(found, ir.Load):
            raise self.error(target, "this is no field that holds a number")
        return found.place

    def _call_for_its_effect(self, node: ast.Call) -> None:
        match self.value(node.func):
            case Method(Record.clear, owner):
                self.emit(ir.Copy(owner.place, None, owner.shape.size))
            case Method(Record.copy_from | Record.swap_with as function, owner):
                other = self.record(node.args[0])
                if other.shape.kind is not owner.shape.kind:
                    raise self.error(node, "these two are not of one kind")
                if function is Record.copy_from:
                    self.emit(ir.Copy(owner.place, other.place, owner.shape.size))
                else:
                    self._swap(owner, other)
            case Method(function, owner):
                callee = definition_of(function)
                for one in self.unit.perform(callee, self.arguments(node, callee, [owner])):
                    self.emit(one)
            case _:
                for one in effects_of(self.value(node)):
                    self.emit(one)

    def _swap(self, *records: Reference) -> None:
        one, other = (self._kept(record) for record in records)
        assert isinstance(one, Reference) and isinstance(other, Reference)

        def swap_cell(cell: ir.Expression) -> None:
            here, there = one.place.plus(cell), other.place.plus(cell)
            kept = self._temporary()
            self.emit(ir.SetVariable(kept.name, ir.Load(here)))
            self.emit(ir.Store(here, ir.Load(there)))
            self.emit(ir.Store(there, kept))

        self._repeat(_Loop(0, one.shape.size, 1, lambda _: []), swap_cell, 4 * _MOST_UNROLLED)

    def _return(self, node: ast.Return) -> None:
        value = self.value(node.value) if node.value else 0
        if isinstance(value, Reference) and value.is_like(self.returns or value):
            self.returns, value = value, value.address
        if not isinstance(value, ir.Computed | int):
            raise self.error(node, "a function gives numbers, or else records of one kind")
        self.emit(ir.Return(value))

    def _for(self, node: ast.For) -> None:
        loop = self._loop(node.iter)
        targets = node.target.elts if isinstance(node.target, ast.Tuple) else [node.target]

        def once(count: ir.Expression) -> None:
            known = set(self.bound)
            for target, value in zip(targets, loop.values(count), strict=True):
                self._assign(target, value)
            self._statements(node.body)
            if isinstance(count, int):  # such a name would stand for the last step's constant
                for name in self.bound.keys() - known:
                    if self.definition.assignments[name] == 1:
                        del self.bound[name]

        jumps = any(isinstance(one, ast.Break | ast.Continue) for one in statements_in(node.body))
        self._repeat(loop, once, 0 if jumps else _MOST_UNROLLED)

    def _repeat(self, loop: _Loop, once: Callable[[ir.Expression], None], unrolled: int) -> None:
        start, stop, step, _ = loop
        if self.unit.native and isinstance(start, int) and isinstance(stop, int):  # noqa: SIM102
            if len(range(start, stop, step)) <= unrolled:
                for number in range(start, stop, step):
                    once(number)
                return
        count, outer, self.out = self._temporary(), self.out, []
        once(count)
        body, self.out = self.out, outer
        self.emit(ir.ForRange(count.name, start, stop, step, body))

    def _loop(self, node: ast.expr) -> _Loop:
        function = self.value(node.func) if isinstance(node, ast.Call) else None
        arguments = node.args if isinstance(node, ast.Call) else []
        if function == Static(range):
            bounds = [*map(self.number, arguments)]
            start, stop, step = (0, *bounds, 1) if len(bounds) == 1 else (*bounds, 1)[:3]
            if not isinstance(step, int):
                raise self.error(node, "the step of a range must be a constant")
            return _Loop(start, stop, step, lambda count: [count])
        if function == Static(reversed) and (inner := self._loop(arguments[0])).step == 1:
            return _Loop(inner.stop + -1, inner.start + -1, -1, inner.values)
        if function == Static(enumerate) and (inner := self._loop(arguments[0])).start == 0:
            return inner._replace(values=lambda count: [count, *inner.values(count)])
        items = self._kept(self.value(node))
        if isinstance(items, Static) and isinstance(items.thing, tuple):
            size: Value = len(items.thing)
        elif isinstance(items, Reference):
            size = self.special(node, items, "__len__")
        else:
            raise self.error(node, "a loop cannot go through this")
        assert isinstance(size, ir.Computed | int)
        return _Loop(0, size, 1, lambda count: [self.item(node, items, count)])
