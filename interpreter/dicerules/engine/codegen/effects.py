"""Writes the program's operations. A block is a function."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import assert_never

from dicerules.diagnostics import Span
from dicerules.engine.codegen.charts import ChartFunctions, always_throws, landing, write_chart
from dicerules.engine.codegen.formulas import FormulaWriter
from dicerules.engine.codegen.jumps import jumped_to
from dicerules.engine.codegen.lines import by_halves, by_match, if_else
from dicerules.engine.codegen.upkeep import write_ending, write_resets
from dicerules.numbered import Numbered
from dicerules.program import builtin as the
from dicerules.program import ops
from dicerules.program.lowering import Program
from dicerules.program.ops import Block, Expression, Op, Ops
from dicerules.program.places import PLACE
from dicerules.program.uses import outlasts_the_batter

_SKIPPING = f"game[{PLACE.scratch.skipping}]"
_PLAY_ON = f"{_SKIPPING} = 0"
_ACTS = {  # how each is called, before its operands
    "substitute": "substitute(game, host, {site}",
    "relieve": "relieve(game, host, {site}",
    "station": "station(game, host, {site}",
    "place": "place(game, {site}",
    "charge": "charge(game",
    "end_half": "end_half(game",
}


class ProgramWriter(FormulaWriter):
    """With `stepping`, throws and choices wait, and the host is a `Watcher`. Otherwise the host is
    an `Autoplay`."""

    def __init__(self, program: Program, *, stepping: bool) -> None:
        reads = program.board_reads if stepping else ()
        super().__init__(program.layout, {read: number for number, read in enumerate(reads)})
        self.program, self.stepping = program, stepping
        self.notes = Numbered[Hashable](None)  # operations, and the text that they come from
        self.labels = Numbered[Block | None](None)
        self.charts: dict[ops.Chart, ChartFunctions] = {}
        self.offers: dict[ops.Ask, str] = {}  # the function that lists each one's
        self._called = Numbered[Block]()
        self._jumps = jumped_to(program.blocks, self._waits)
        self._write()

    def _write(self) -> None:
        program = self.program
        phases = [self._body((ops.Call(block),), block.at) for block in program.phases]
        self.define("begin", [*self._switch(f"game[{PLACE.phase}]", phases, 0), "return 0"])
        tallies = (self._op(op, program.tallying.at) for op in program.tallying.ops)
        self.define("keep_tallies", [line for lines in tallies for line in lines])
        called, labels = 0, 1
        while called < len(self._called) or labels < len(self.labels):
            for block in self._called[called:]:
                self._function(f"block{called}", block)
                called += 1
            for label in filter(None, self.labels[labels:]):
                self._function(f"label{labels}", label)
                labels += 1
        jumps = [[f"return label{label}(game, host)"] for label in range(1, labels)]
        self.define("resume", [*self._switch("label", jumps, 1), "return 0"], "game, host, label")
        write_resets(self, fielders_pitch=program.fielders_pitch)
        if not self.stepping:  # where a `Scorekeeper` has the scoreboard
            write_ending(self, program.ending)
        for read, number in self.board_reads.items():
            self.define(f"board{number}", [f"return {self.worked_out(read)}"])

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

    def _body(self, body: Ops, place: Span) -> list[str]:
        lines: list[str] = []
        for number, op in enumerate(body, 1):
            leaves = self._leaves(op)
            if leaves and body[number:]:
                rest = self.labels.number(Block(place, body[number:]))
                lines.append(f"put_off(game, host, {rest})")
            if self.stepping and outlasts_the_batter(op):
                lines.append("host.outside = True")
            lines += self._op(op, place)
            if leaves:
                break
        return lines

    def _op(self, op: Op, place: Span) -> Iterator[str]:
        match op:
            case ops.Set():
                yield from self._set(op)
            case ops.Move():
                yield from self._move(op)
            case ops.If():
                then, otherwise = (self._body(side, place) for side in ops.branches(op))
                yield from self._with_values([op.condition], lambda n: if_else(n, then, otherwise))
            case ops.Switch():
                cases = [self._body(case, place) for case in op.cases]
                yield from self._with_values([op.value], lambda n: self._switch(n, cases, 1))
            case ops.Call() if op.block in self._jumps:
                yield f"return {self.labels.number(op.block)}"
            case ops.Call():
                if op.block.ops:
                    yield f"block{self._called.number(op.block)}(game, host)"
            case ops.ThrowDice():
                yield from self._throw(op)
            case ops.Ask() if self.stepping:
                self._write_offers(op)
                yield f"return {-self.notes.number(op)}"
            case ops.Ask():
                yield "host.count_choice()"
            case ops.Claim():
                yield from self._claim(op)
            case ops.Take():
                if self.stepping:
                    yield f"host.took({self.notes.number(op)})"
            case ops.Mark():
                if self.stepping:
                    yield f"host.note({self.notes.number(op)})"
            case ops.Act():
                call = _ACTS[op.verb].format(site=self.notes.number(op))
                yield from self._with_values(op.operands, lambda *n: [", ".join([call, *n]) + ")"])
            case ops.Shuffle():
                yield from (f"shuffle(game, {pile})" for pile in op.piles)
                if self.stepping:
                    yield f"host.shuffled({self.notes.number(op)})"
            case ops.Fail():
                yield from (f"fail(game, {self.failures.number(op.failure)}, 0)", _PLAY_ON)
            case _:
                assert_never(op)

    def _with_values(
        self, values: Sequence[Expression], act: Callable[..., list[str]]
    ) -> list[str]:
        """A statement, which is passed over if one of its values fails after the last out."""
        if not any(map(self.can_fail, values)):
            return act(*map(self.text, values))
        names = [self.temporary() for _ in values]
        match values:
            case [ops.Checked(value=inner) as checked] if not self.can_fail(inner):
                failed = f"fail(game, {self.failures.number(checked.failure)}, {names[0]})"
                tested = if_else(self.within(checked, names[0]), act(*names), [failed, _PLAY_ON])
                return [f"{names[0]} = {self.text(inner)}", *tested]
        lines = [f"{name} = {self.text(value)}" for name, value in zip(names, values, strict=True)]
        return lines + if_else(_SKIPPING, [_PLAY_ON], act(*names))

    def _set(self, op: ops.Set) -> list[str]:
        match op.value:
            case ops.Apply("+", (so_far, more)) if so_far is op.target and not op.counter:
                if not self.can_fail(op.value):  # so a tally's player is looked up only once
                    return [f"{self.text(so_far)} += {self.text(more)}"]

        def assign(value: str, player: str = "") -> list[str]:
            slot = f"{self.layout.place(op.target.slot)}"
            if player:
                slot += f" + {player} * {self.layout.record}"
            if self.stepping and op.counter:
                value = f"host.counted({self.notes.number(op)}, {value}, {player or 0})"
            return [f"game[{slot}] = {value}"]

        return self._with_values([op.value, *ops.operands(op.target)], assign)

    def _move(self, op: ops.Move) -> list[str]:
        lines = [f"send(game, {op.start}, {self.text(op.spot)}, {op.cause})"]
        if self.stepping:
            site = f"game[{PLACE.sites.moved[op.start]}] = {self.notes.number(op.source)}"
            lines[:0] = if_else(f"not {self.text(the.STOPPED)}", [site], [])
        return if_else(f"{self.text(the.MOVABLE)} & {1 << op.start}", lines, [])

    def _claim(self, op: ops.Claim) -> Iterator[str]:
        if self.stepping:
            yield f"host.note({self.notes.number(op)})"
        elif not op.borrowed:
            yield f"host.count_outcome(game, {op.number})"
        if op.kind:
            yield f"claim(game, {op.kind})"

    def _switch(self, value: str, cases: Sequence[list[str]], first: int) -> list[str]:
        if not cases:
            return []
        name, among = self.temporary(), by_halves if self.stepping else by_match
        return [f"{name} = {value}", *among(name, cases, first)]

    def _throw(self, op: ops.ThrowDice) -> Iterator[str]:
        chart, row = op.chart, self.text(the.ROW)
        if chart not in self.charts:
            self.charts[chart] = write_chart(self, chart, stepping=self.stepping)
        find_row = f"{row} = {self.charts[chart].rows}(game, host)"
        if not chart.parts:
            yield from (find_row, *if_else(_SKIPPING, [_PLAY_ON, f"{row} = 0"], []))
            if self.stepping:
                yield f"host.looked_up({self.notes.number(op)})"
        elif self.stepping:
            yield f"return {-self.notes.number(op)}"
        else:
            if any(deck.per_team for deck in self.layout.piles):
                yield f"host.defense_throws = {chart.table.by == 'defense'}"
            if any(always_throws(part.reading) for part in chart.parts):
                yield from (landing(self, chart), "host.count_throw(game)")
            else:
                yield from ("before = host.cup.state", landing(self, chart))
                yield "if host.cup.state != before: host.count_throw(game)"
            if chart.rows:
                yield find_row

    def _write_offers(self, ask: ops.Ask) -> None:
        """A function that gives each option that is allowed, from 1, with its candidate or 0."""
        lines = ["found = []"]
        for number, (_, when, squad) in enumerate(ask.offers, 1):
            if squad is None:
                lines.append(f"if {self.text(when)}: found.append(({number}, 0))")
            else:
                lines += self.for_each(squad, when, [f"found.append(({number}, candidate))"])
        self.offers[ask] = name = self.temporary("offers")
        self.define(name, [*lines, "return found"])
