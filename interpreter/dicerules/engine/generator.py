"""Writes a program as Python, to be stepped through or to be run.

A block is a function. One that can wait for an answer, or lead back to itself, is not called but
jumped to: its caller pushes a label for what is left to do, and returns the block's label. So
there is no recursion, which Numba lacks, and a game that waits is a stack of labels.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from typing import assert_never

from dicerules.diagnostics import Span
from dicerules.engine.formulas import Formulas, Numbered
from dicerules.engine.indenting import if_else
from dicerules.language.dice import Die
from dicerules.language.facts import OF_PLAYERS
from dicerules.language.tree import Per, Role
from dicerules.program import builtin as the
from dicerules.program import ops
from dicerules.program import slots as at
from dicerules.program.lowering import Program
from dicerules.program.ops import Block, Expression, Op, Ops
from dicerules.scoring import scorebook

_DEEPEST, _LONGEST = 20, 2_000  # calls and operations, beyond which a block is jumped to
_UNSPOIL = f"s[{at.SPOILT}] = 0"


class Generator(Formulas):
    """With `stepping`, throws and choices wait, and the watcher is told what happens.

    `outside` says which operations the watcher is to be warned of.
    """

    def __init__(
        self,
        program: Program,
        *,
        stepping: bool,
        looks: Sequence[Expression] = (),
        outside: Callable[[Op], bool] = lambda _: False,
    ) -> None:
        super().__init__(program.layout, {look: number for number, look in enumerate(looks)})
        self.program, self.stepping, self._outside = program, stepping, outside
        self.notes = Numbered[Hashable](None)  # operations, and the text that they come from
        self.labels = Numbered[Block | None](None)
        self.charts = Numbered[ops.Chart]()
        self.asks = Numbered[ops.Ask]()
        self._called = Numbered[Block]()
        self._jumps = self._jumped_to(program.blocks)
        self._calls = Counter(op.block for op in program.ops if isinstance(op, ops.Call))
        self._calls.update(program.phases)
        self._levels = self._nesting = 0

    def source(self) -> str:
        phases = [self._body((ops.Call(block),), block.at) for block in self.program.phases]
        self.define("begin", [*self._switch(f"s[{at.PHASE}]", phases, 0), "return 0"])
        self._function("keep_tallies", self.program.tallying)
        called, labels = 0, 1
        while called < len(self._called) or labels < len(self.labels):
            for block in self._called[called:]:
                self._function(f"block{called}", block)
                called += 1
            for label in filter(None, self.labels[labels:]):
                self._function(f"label{labels}", label)
                labels += 1
        jumps = [[f"return label{label}(s, d, b)"] for label in range(1, labels)]
        self.define("resume", [*self._switch("label", jumps, 1), "return 0"], "s, d, b, label")
        self._forgetting()
        for look, number in self.looks.items():
            self.define(f"look{number}", [f"return {self.unlooked(look)}"])
        return "\n".join(self.functions)

    def _jumped_to(self, blocks: Sequence[Block]) -> set[Block]:
        calls = {
            block: [op.block for op in ops.walk(block.ops) if isinstance(op, ops.Call)]
            for block in blocks
        }
        sorter, sizes = TopologicalSorter(calls), dict[Block, tuple[int, int]]()
        with suppress(CycleError):  # the blocks that lead into a circle never come up below
            sorter.prepare()
        while ready := sorter.get_ready():
            sorter.done(*ready)
            for block in ready:
                own = list(ops.walk(block.ops))
                if all(map(sizes.__contains__, calls[block])) and not any(map(self._waits, own)):
                    depth = 1 + max((sizes[call][0] for call in calls[block]), default=0)
                    length = _longest(block.ops, sizes)
                    if depth <= _DEEPEST and length <= _LONGEST:
                        sizes[block] = depth, length
        return set(blocks) - sizes.keys()

    def _is_written_out(self, block: Block) -> bool:
        """A call costs as much as a few statements. Python indents only so far, though."""
        return not self.stepping and self._calls[block] == 1 and self._nesting < _DEEPEST

    def _waits(self, op: Op) -> bool:
        asks = isinstance(op, ops.Ask) or (isinstance(op, ops.ThrowDice) and bool(op.chart.parts))
        return self.stepping and asks

    def _leaves(self, op: Op) -> bool:
        """Whether play may go on at a label, rather than with the next operation."""
        return any(
            self._waits(one) or (isinstance(one, ops.Call) and one.block in self._jumps)
            for one in ops.walk((op,))
        )

    def _function(self, name: str, block: Block) -> None:
        self.define(name, [*self._body(block.ops, block.at), "return 0"])

    def _body(self, body: Ops, place: Span, indent: int = 1) -> list[str]:
        lines: list[str] = []
        self._nesting += indent
        for number, op in enumerate(body, 1):
            leaves = self._leaves(op)
            if leaves and body[number:]:
                lines.append(f"push(s, b, {self.labels.number(Block(place, body[number:]))})")
            if self._outside(op):
                lines.append("b.outside = True")
            lines += self._op(op, place)
            if leaves:
                break
        self._nesting -= indent
        return lines

    def _op(self, op: Op, place: Span) -> Iterator[str]:
        match op:
            case ops.Set():
                yield from self._set(op)
            case ops.Move():
                yield f"if s[{at.MOVABLE}] & {1 << op.start}:"
                if self.stepping:
                    site = f"s[{at.MOVED_BY + op.start}] = {self.notes.number(op.source)}"
                    yield f" if not s[{at.STOPPED}]: {site}"
                yield f" send(s, {op.start}, {self.text(op.spot)}, {op.cause})"
            case ops.If():
                then, otherwise = (self._body(side, place) for side in ops.branches(op))
                yield from self._unless_spoilt(
                    [op.condition], lambda it: if_else(it, then, otherwise)
                )
            case ops.Switch():
                halvings = len(op.cases).bit_length()
                cases = [self._body(case, place, halvings) for case in op.cases]
                yield from self._unless_spoilt([op.value], lambda it: self._switch(it, cases, 1))
            case ops.Call() if op.block in self._jumps:
                yield f"return {self.labels.number(op.block)}"
            case ops.Call() if self._is_written_out(op.block):
                yield from self._body(op.block.ops, op.block.at)
            case ops.Call():
                yield from [f"block{self._called.number(op.block)}(s, d, b)"] * bool(op.block.ops)
            case ops.ThrowDice():
                yield from self._throw(op)
            case ops.Ask() if self.stepping:
                self._offers(op)
                yield f"return {-self.notes.number(op)}"
            case ops.Ask():
                yield f"s[{at.ANSWERS}] += 1"
            case ops.Claim():
                if self.stepping:
                    yield f"b.note({self.notes.number(op)})"
                elif not op.borrowed:
                    yield f"b[s[{at.OFFENSE + at.LINE}] + {scorebook.OUTCOMES + op.number}] += 1"
                yield from [f"claim(s, {op.kind})"] * bool(op.kind)
            case ops.Take():
                yield from [f"b.took({self.notes.number(op)})"] * self.stepping
            case ops.Mark():
                yield from [f"b.note({self.notes.number(op)})"] * self.stepping
            case ops.Act():
                call = f"{op.verb}(s, d, b, {self.notes.number(op)}"
                yield from self._unless_spoilt(
                    op.operands, lambda *it: [", ".join([call, *it]) + ")"]
                )
            case ops.Fail():
                yield from (f"fail(s, {self.failures.number(op.failure)}, 0)", _UNSPOIL)
            case _:
                assert_never(op)

    def _unless_spoilt(
        self, values: Sequence[Expression], act: Callable[..., list[str]]
    ) -> list[str]:
        if not any(map(self.can_fail, values)):
            return act(*map(self.text, values))
        names = [self.temporary() for _ in values]
        match values:
            case [ops.Checked(value=inner) as checked] if not self.can_fail(inner):
                failed = f"fail(s, {self.failures.number(checked.failure)}, {names[0]})"
                tested = if_else(self.within(checked, names[0]), act(*names), [failed, _UNSPOIL])
                return [f"{names[0]} = {self.text(inner)}", *tested]
        lines = [f"{name} = {self.text(value)}" for name, value in zip(names, values, strict=True)]
        return lines + if_else(f"s[{at.SPOILT}]", [_UNSPOIL], act(*names))

    def _set(self, op: ops.Set) -> list[str]:
        match op.value:
            case ops.Apply("+", (so_far, more)) if so_far is op.target and not op.counter:
                if not self.can_fail(op.value):  # so a tally's player is looked up only once
                    return [f"{self.text(so_far)} += {self.text(more)}"]

        def assign(value: str, player: str = "") -> list[str]:
            slot = f"{self.layout.place(op.target.slot)}"
            slot += f" + {player} * {self.layout.record}" if player else ""
            if not (self.stepping and op.counter):
                return [f"s[{slot}] = {value}"]
            return [f"s[{slot}] = b.counted({self.notes.number(op)}, {value}, {player or 0})"]

        return self._unless_spoilt([op.value, *ops.operands(op.target)], assign)

    def _switch(self, value: str, cases: Sequence[list[str]], first: int) -> list[str]:
        def among(low: int, end: int) -> list[str]:
            if all(case == cases[low] for case in cases[low + 1 : end]):
                return cases[low]
            middle = (low + end) // 2
            return if_else(f"{name} < {first + middle}", among(low, middle), among(middle, end))

        name = self.temporary()
        return [f"{name} = {value}", *among(0, len(cases))] if cases else []

    def _throw(self, op: ops.ThrowDice) -> list[str]:
        known, chart = len(self.charts), op.chart
        if (number := self.charts.number(chart)) == known:
            self._chart(number, chart)
        if chart.parts and self.stepping:
            return [f"return {-self.notes.number(op)}"]
        if not chart.parts:
            spoilt = if_else(f"s[{at.SPOILT}]", [f"s[{at.SPOILT}] = s[{at.ROW}] = 0"], [])
            told = [f"b.looked_up({number})"] * self.stepping
            return [f"s[{at.ROW}] = rows{number}(s, d, b)", *spoilt, *told]
        count = [f"s[{at.ANSWERS}] += 1", f"b[s[{at.OFFENSE + at.LINE}] + {scorebook.THROWS}] += 1"]
        rows = [f"s[{at.ROW}] = rows{number}(s, d, b)"] * bool(chart.rows)
        if any(_always_throws(part.reading) for part in chart.parts):
            return [*self._landing(chart), *count, *rows]
        thrown = if_else(
            f"key != s[{at.GENERATOR}]", count, []
        )  # a pool may turn out to have no dice
        return [f"key = s[{at.GENERATOR}]", *self._landing(chart), *thrown, *rows]

    def _landing(self, chart: ops.Chart) -> list[str]:
        slots = ", ".join(f"s[{part.slot.index}]" for part in chart.parts)
        return [f"{slots} = {', '.join(self.text(part.reading) for part in chart.parts)}"]

    def _chart(self, number: int, chart: ops.Chart) -> None:
        if chart.rows:
            self._level(f"rows{number}", chart.rows)
        if self.stepping and chart.parts:
            pools = "".join(f"{self.pool(part.dice)}, " for part in chart.parts)
            self.define(f"pools{number}", [f"return {pools}"])
            self.define(f"land{number}", self._landing(chart))
            own = {part.slot for part in chart.parts}

            def is_given(node: Expression) -> bool:
                return not any(isinstance(n, ops.Read) and n.slot in own for n in ops.within(node))

            given = (part for one in ops.selectors(chart) for part in ops.largest(one, is_given))
            values = "".join(f"{self.text(n)}, " for n in given if not isinstance(n, ops.Number))
            self.define(f"given{number}", [f"return ({values})"])

    def _level(self, name: str, level: ops.Level) -> str:
        deeper: dict[ops.Level, str] = {}

        def lead(row: ops.Level | int | ops.Failure) -> str:
            if isinstance(row, ops.Failure):
                return f"return fail(s, {self.failures.number(row)}, key)"
            if isinstance(row, ops.Level) and row not in deeper:
                self._levels += 1
                deeper[row] = self._level(f"level{self._levels}", row)
            return (
                f"return {deeper[row]}(s, d, b)" if isinstance(row, ops.Level) else f"return {row}"
            )

        def named(rows: Sequence[tuple[int, int, ops.Level | int]]) -> list[str]:
            if len(rows) < 2:
                return [f"if {low} <= key <= {high}: {lead(row)}" for low, high, row in rows]
            half = len(rows) // 2
            return if_else(f"key < {rows[half][0]}", named(rows[:half]), named(rows[half:]))

        lines = [f"key = {self.text(level.key)}", *named(level.named)]
        lines += [f"if key <= {self.text(bound)}: {lead(row)}" for bound, row in level.bounded]
        self.define(name, [*lines, lead(level.otherwise)])
        return name

    def _offers(self, ask: ops.Ask) -> None:
        """A function that gives each option that is allowed, from 1, with its candidate or 0."""
        lines = [f"kept, found = s[{at.CANDIDATE}], []"]
        for number, (_, when, squad) in enumerate(ask.offers, 1):
            if squad is None:
                lines.append(f"if {self.text(when)}: found.append(({number}, 0))")
                continue
            lines += [
                f"for number in range(squad_size(s, d, {squad})):",
                f" s[{at.CANDIDATE}] = candidate = squad_member(s, d, {squad}, number)",
                f" if candidate and {self.text(when)}: found.append(({number}, candidate))",
                f"s[{at.CANDIDATE}] = kept",
            ]
        self.define(f"offers{self.asks.number(ask)}", [*lines, "return found"])

    def _forgetting(self) -> None:
        layout = self.layout

        def resets(per: Per) -> list[str]:
            return [f"s[{slot.index}] = {slot.start}" for slot in layout.slots if slot.per is per]

        turn = resets(Per.TURN)
        batter = turn + resets(Per.PLATE_APPEARANCE)
        half = batter + resets(Per.HALF_INNING)
        for name, slot in layout.tallies.items():
            if (tally := OF_PLAYERS[name].tally) and tally.this_inning:
                half.append(f"{self.text(ops.Read(slot, the.PITCHER))} = 0")
        for (name, owner), slot in layout.counters.items():
            if owner is Role.OFFENSE:
                one, other = slot.index, layout.counters[name, Role.DEFENSE].index
                half.append(f"s[{one}], s[{other}] = s[{other}], s[{one}]")
        bodies = {"turn": turn, "batter": batter, "half": half, "inning": resets(Per.INNING)}
        for span, body in bodies.items():
            self.define(f"forget_{span}", body, "s")


def write_ending(formulas: Formulas, ending: ops.Ending) -> None:
    """The scoreboard's two formulas."""
    formulas.define("worth", [f"return {formulas.text(ending.points or the.ZERO)}"])
    ends = enumerate(map(formulas.text, ending.ends.values()), 1)
    formulas.define("ending", [*(f"if {when}: return {rule}" for rule, when in ends), "return 0"])


def _always_throws(node: Expression) -> bool:
    if isinstance(node, ops.Apply):
        lazy = node.operator in ("if", "ladder", "and", "or")
        return any(map(_always_throws, node.operands[:1] if lazy else node.operands))
    return isinstance(node, ops.Dice) and isinstance(node.which, Die)


def _longest(body: Ops, sizes: Mapping[Block, tuple[int, int]]) -> int:
    """The most operations that one pass can run."""
    return sum(
        1 + sizes[op.block][1]
        if isinstance(op, ops.Call)
        else 1 + max((_longest(branch, sizes) for branch in ops.branches(op)), default=0)
        for op in body
    )
