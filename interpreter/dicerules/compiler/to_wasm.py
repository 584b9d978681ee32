"""Writes compiled functions as WebAssembly. A cell is eight bytes of its one memory."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import assert_never

from dicerules.compiler import ir
from dicerules.compiler import wasm_format as wasm
from dicerules.compiler.records import wrapped
from dicerules.compiler.unit import Unit
from dicerules.compiler.wasm_format import OPERATORS, signed, unsigned

CELL = 8

# A call costs as much as a few statements, so short functions are written out in place. So are
# those that are called once, until a function is so long or so deep that it compiles slowly.
_SHORT, _LONGEST, _DEEPEST = 6, 60_000, 40  # statements; bytes; blocks
_FEW_CELLS = 64  # that are cleared or copied without a call to the system


def binary_of(unit: Unit) -> bytes:
    """Each entry is exported under the name of its compiled function."""
    numbers = {function: number for number, function in enumerate(unit.entries.values())}
    exports = {function.name: number for function, number in numbers.items()}
    codes: list[wasm.Code] = []
    while len(codes) < len(numbers):
        codes += [_Writer(numbers).code(one) for one in list(numbers)[len(codes) :]]
    return wasm.module(codes, exports, unit.cells * CELL // wasm.PAGE + 1)


class _Writer:
    """One function. `numbers` gains those that it calls."""

    def __init__(self, numbers: dict[ir.Function, int]) -> None:
        self._numbers = numbers
        self._out = bytearray()
        self._variables: dict[str, bytes] = {}
        self._count = 0  # of variables, with those of the functions that are written out here
        self._labels: list[Hashable] = ["return"]  # of the blocks that are open

    def code(self, function: ir.Function) -> wasm.Code:
        for name in function.parameters:
            self._variable(name)
        self._block(function.body)
        self._value(0)
        parameters = len(function.parameters)
        return wasm.Code(parameters, self._count - parameters, bytes(self._out))

    def _temporary(self) -> bytes:
        self._count += 1
        return unsigned(self._count - 1)

    def _variable(self, name: str) -> bytes:
        if name not in self._variables:
            self._variables[name] = self._temporary()
        return self._variables[name]

    @contextmanager
    def _inside(self, opening: bytes, label: Hashable = None) -> Iterator[None]:
        self._out += opening
        self._labels.append(label)
        yield
        self._labels.pop()
        self._out += wasm.END

    def _depth(self, label: Hashable) -> bytes:
        return unsigned(self._labels[::-1].index(label))

    def _block(self, body: list[ir.Statement]) -> None:
        for statement in body:
            self._statement(statement)

    def _statement(self, node: ir.Statement) -> None:
        out = self._out
        match node:
            case ir.Store():
                self._store(node)
            case ir.SetVariable(name, value):
                self._value(value)
                out += wasm.LOCAL_SET + self._variable(name)
            case ir.IfElse(test, then, otherwise):
                self._test(test)
                with self._inside(wasm.IF + wasm.NOTHING):
                    self._block(then)
                    if otherwise:
                        out += wasm.ELSE
                        self._block(otherwise)
            case ir.Return(value):
                self._value(value)
                out += wasm.BR + self._depth("return")
            case ir.Evaluate(value):
                self._value(value)
                out += wasm.DROP
            case ir.While(condition, body):
                self._loop(condition, body, [])
            case ir.ForRange(name, start, stop, step, body):
                count, end = ir.Variable(name), ir.Variable(f"{name} end")
                self._block([ir.SetVariable(name, start), ir.SetVariable(end.name, stop)])
                going = ir.Binary("<" if step > 0 else ">", count, end)
                self._loop(going, body, [ir.SetVariable(name, count + step)])
            case ir.MatchCases():
                self._cases(node)
            case ir.Jump("raise"):
                out += wasm.UNREACHABLE
            case ir.Jump(keyword):
                out += wasm.BR + self._depth(keyword)
            case ir.Copy():
                self._copy(node)
            case _:
                assert_never(node)

    def _store(self, node: ir.Store) -> None:
        place, value, operator = node
        if operator:
            if not ir.is_pure(place.step):
                place = place._replace(step=self._kept(place.step))
            value = ir.Binary(operator, ir.Load(place), value)
        elif not (ir.is_pure(value) and ir.is_pure(place.step)):
            value = self._kept(value)  # Python works the value out before the place
        self._address(place)
        self._value(value)
        self._out += wasm.STORE + unsigned(place.offset * CELL)

    def _loop(
        self, test: ir.Expression, body: list[ir.Statement], step: list[ir.Statement]
    ) -> None:
        self._test(test)
        with (
            self._inside(wasm.IF + wasm.NOTHING, "break"),
            self._inside(wasm.LOOP + wasm.NOTHING, "again"),
        ):
            with self._inside(wasm.BLOCK + wasm.NOTHING, "continue"):
                self._block(body)
            self._block(step)
            self._test(test)
            self._out += wasm.BR_IF + self._depth("again")

    def _cases(self, node: ir.MatchCases) -> None:
        """Each case begins where one of a nest of blocks ends, and a table picks the block."""
        out, cases = self._out, node.cases
        case_of = {n: case for case, (its, _) in reversed([*enumerate(cases)]) for n in its}
        numbers = range(min(case_of, default=0), max(case_of, default=0) + 1)
        value = self._kept(ir.binary("-", node.value, numbers.start))
        with self._inside(wasm.BLOCK + wasm.NOTHING, done := object()):
            out += (wasm.BLOCK + wasm.NOTHING) * (len(cases) + 1)
            self._labels += [None] * (len(cases) + 1)
            for operand in (value, len(numbers), value, len(numbers)):
                self._value(operand)
            out += wasm.I64_LESS_UNSIGNED + wasm.SELECT + wasm.TO_I32 + wasm.BR_TABLE
            out += wasm.vector([unsigned(case_of.get(n, len(cases))) for n in numbers])
            out += unsigned(len(cases))
            for body in (*(body for _, body in cases), node.otherwise):
                out += wasm.END
                self._labels.pop()
                self._block(body)
                out += wasm.BR + self._depth(done)

    def _copy(self, node: ir.Copy) -> None:
        out, size = self._out, node.size
        assert isinstance(size, int)
        target = node.target._replace(step=self._kept(node.target.step))
        source = node.source and node.source._replace(step=self._kept(node.source.step))
        if size > _FEW_CELLS:
            for place in (target, source or ir.Place("", 0)):  # which is 0, to fill with
                self._address(place)
                out += wasm.I32_CONST + signed(place.offset * CELL) + wasm.I32_ADD
            out += wasm.I32_CONST + signed(size * CELL)
            out += wasm.MEMORY_COPY if source else wasm.MEMORY_FILL
            return
        paired = 0 if source else size - size % 2
        for cell in range(0, paired, 2):
            self._address(target)
            out += wasm.ZERO_PAIR + wasm.STORE_PAIR + unsigned((target.offset + cell) * CELL)
        for cell in range(paired, size):
            self._store(ir.Store(target.plus(cell), ir.Load(source.plus(cell)) if source else 0))

    def _address(self, place: ir.Place) -> None:
        """All but its offset, which is a part of the instruction that follows."""
        if isinstance(place.step, int):
            self._out += wasm.I32_CONST + signed(place.step * CELL)
        else:
            self._value(place.step)
            self._out += wasm.TO_I32 + wasm.I32_CONST + b"\x03" + wasm.I32_SHL

    def _kept(self, node: ir.Expression) -> ir.Expression:
        """Works it out now, so that it can be used more than once."""
        if isinstance(node, int | ir.Variable):
            return node
        self._value(node)
        name = f"kept {self._count}"
        self._out += wasm.LOCAL_SET + self._variable(name)
        return ir.Variable(name)

    def _test(self, node: ir.Expression) -> None:
        """Leaves 1 or 0, in 32 bits."""
        out = self._out
        match node:
            case ir.Binary(operator, left, right) if operator in ir.COMPARISONS:
                self._value(left)
                self._value(right)
                out += OPERATORS[operator]
            case ir.Binary("and" | "or" as operator, left, right) if _is_cheap(right):
                self._test(left)
                self._test(right)
                out += wasm.I32_AND if operator == "and" else wasm.I32_OR
            case ir.Binary("and" | "or" as operator, left, right):
                self._test(left)
                with self._inside(wasm.IF + wasm.I32):
                    self._test(right if operator == "and" else 1)
                    out += wasm.ELSE
                    self._test(0 if operator == "and" else right)
            case ir.Unary("not", operand):
                self._test(operand)
                out += wasm.I32_EQZ
            case int():
                out += wasm.I32_CONST + signed(int(node != 0))
            case _:
                self._test(ir.Binary("!=", node, 0))

    def _value(self, node: ir.Expression) -> None:
        out = self._out
        match node:
            case int():
                out += wasm.I64_CONST + signed(wrapped(node))
            case ir.Load(place):
                self._address(place)
                out += wasm.LOAD + unsigned(place.offset * CELL)
            case ir.Variable(name):
                out += wasm.LOCAL_GET + self._variable(name)
            case ir.Binary(operator) if operator not in ir.COMPARISONS:
                self._arithmetic(operator, node.left, node.right)
            case ir.Binary() | ir.Unary("not"):
                self._test(node)
                out += wasm.TO_I64
            case ir.Unary("abs", operand):
                number = self._kept(operand)
                self._arithmetic("max", number, ir.Binary("-", 0, number))
            case ir.Unary(_, operand):
                self._value(operand)
            case ir.Conditional(test, then, otherwise):
                self._conditional(test, then, otherwise)
            case ir.Invoke(ir.Function() as function, arguments):
                self._call(function, arguments)
            case _:
                raise AssertionError(f"{node!r} is no expression of native code")

    def _conditional(self, test: ir.Expression, then: ir.Expression, other: ir.Expression) -> None:
        """A branch that the processor guesses wrong costs more than working out both sides."""
        if ir.is_pure(test) and _is_cheap(then) and _is_cheap(other):
            self._value(then)
            self._value(other)
            self._test(test)
            self._out += wasm.SELECT
            return
        self._test(test)
        with self._inside(wasm.IF + wasm.I64):
            self._value(then)
            self._out += wasm.ELSE
            self._value(other)

    def _arithmetic(self, operator: str, left: ir.Expression, right: ir.Expression) -> None:
        if operator in OPERATORS:
            self._value(left)
            self._value(right)
            self._out += OPERATORS[operator]
            return
        left = self._kept(left)
        if operator in ("and", "or"):
            self._conditional(left, *((right, 0) if operator == "and" else (left, right)))
            return
        right = self._kept(right)
        if operator in ("min", "max"):
            test = ir.Binary("<" if operator == "min" else ">", left, right)
            self._conditional(test, left, right)
        else:
            self._division(operator, left, right)

    def _division(self, operator: str, left: ir.Expression, right: ir.Expression) -> None:
        """Python rounds down, where WebAssembly rounds toward zero."""
        if isinstance(right, int) and right > 0 and right.bit_count() == 1:
            shift, mask = right.bit_length() - 1, right - 1
            self._arithmetic(*((">>", left, shift) if operator == "//" else ("&", left, mask)))
            return
        self._value(left)
        self._value(right)
        whole = ir.Variable(f"quotient {self._count}")
        self._out += wasm.I64_DIV + wasm.LOCAL_SET + self._variable(whole.name)
        rest = self._kept(ir.Binary("-", left, whole * right))
        opposed = ir.Binary("<", ir.Binary("^", rest, right), 0)
        too_high = ir.Binary("and", ir.Binary("!=", rest, 0), opposed)
        self._value(
            ir.Binary("-", whole, too_high) if operator == "//" else rest + too_high * right
        )

    def _call(self, function: ir.Function, arguments: list[ir.Expression]) -> None:
        for argument in arguments:
            self._value(argument)
        repays = function.size <= _SHORT or function.calls == 1
        has_room = len(self._out) < _LONGEST and len(self._labels) < _DEEPEST
        if function.halts or not (repays and has_room):
            self._out += wasm.CALL + unsigned(
                self._numbers.setdefault(function, len(self._numbers))
            )
            return
        outer, self._variables = self._variables, {}
        for name in reversed(function.parameters):
            self._out += wasm.LOCAL_SET + self._variable(name)
        with self._inside(wasm.BLOCK + wasm.I64, "return"):
            self._block(function.body)
            self._value(0)
        self._variables = outer


def _is_cheap(node: ir.Expression, room: int = 3) -> bool:
    """Whether it takes no time to speak of, and is safe to work out when it is not needed."""
    match node:
        case int() | ir.Variable():
            return True
        case ir.Load(place):
            return isinstance(place.step, int)
        case ir.Unary(_, operand):
            return _is_cheap(operand, room)
        case ir.Binary(operator, left, right) if room and operator not in ("//", "%"):
            return _is_cheap(left, room - 1) and _is_cheap(right, room - 1)
    return False
