"""What operations read and change."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from dicerules.baseball.clubs import Group
from dicerules.language.tree import Per, Role
from dicerules.program import ops
from dicerules.program.layout import BRIEF
from dicerules.program.lowering import Program
from dicerules.program.ops import Block, Expression, Op, Ops, Slot
from dicerules.program.places import FIELD

Slots: TypeAlias = frozenset[Slot]

RUNNERS = {
    Role.FIRST,
    Role.SECOND,
    Role.THIRD,
    Role.LEAD_RUNNER,
    Role.TRAILING_RUNNER,
    Role.RUNNERS,
}


def nodes_in(op: Op) -> Iterator[Expression]:
    """All that the operation itself works out."""
    return (node for root in ops.expressions(op) for node in ops.within(root))


def outlasts_the_batter(op: Op) -> bool:
    """Whether it has to do with more than the bases, the outs and what a batter's turn counts.

    A throw's rows are left out, since whoever answers it knows which row came up.
    """
    nodes = nodes_in(op)
    if isinstance(op, ops.ThrowDice) and op.chart.parts:
        nodes = (node for part in op.chart.parts for node in ops.within(part.dice))
    if isinstance(op, ops.Shuffle) or (isinstance(op, ops.Act) and op.role):
        return True
    return any(map(_lasts, (*nodes, *([op.target] if isinstance(op, ops.Set) else []))))


def _lasts(node: Expression) -> bool:
    if isinstance(node, ops.Read):
        return node.slot.per not in BRIEF if node.slot.per else node.slot.index < FIELD.start
    if isinstance(node, ops.Rating):
        return node.role not in RUNNERS
    if isinstance(node, ops.Over):
        return node.squad != Group.RUNNERS
    return isinstance(node, ops.Inquire) and node.role is not None


class Liveness:
    """Which counters of a turn, and parts of its throws, can be read before they are next set."""

    def __init__(self, program: Program) -> None:
        self._of: dict[Block, Slots] = dict.fromkeys(program.blocks, frozenset())
        if not any(slot.per is Per.TURN for slot in program.layout.slots):
            return
        waiting = dict.fromkeys(self._of)
        while waiting:
            block, _ = waiting.popitem()
            if (live := self.before(block.ops)) != self._of[block]:
                self._of[block] = live
                waiting.update(dict.fromkeys(program.callers[block]))

    def before(self, body: Ops, after: Slots = frozenset()) -> Slots:
        for op in reversed(body):
            if isinstance(op, ops.Call):
                after |= self._of[op.block]
            elif branches := ops.branches(op):
                after = after.union(*(self.before(branch, after) for branch in branches))
            elif isinstance(op, ops.ThrowDice) and op.chart.parts:
                after |= _read(node for one in ops.selectors(op.chart) for node in ops.within(one))
                after -= {part.slot for part in op.chart.parts}
                after |= _read(node for part in op.chart.parts for node in ops.within(part.dice))
                continue
            after |= _read(nodes_in(op))
        return after


def _read(nodes: Iterable[Expression]) -> Slots:
    return frozenset(n.slot for n in nodes if isinstance(n, ops.Read) and n.slot.per is Per.TURN)
