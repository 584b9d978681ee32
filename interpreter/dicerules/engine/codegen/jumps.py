"""Finds the blocks that are jumped to, and not called.

A block that can wait for an answer, or lead back to itself, cannot be a call: its caller puts off
what it has left to do, under a label, and gives back the block's label. So there is no recursion,
and a game that waits is nothing but a stack of labels.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from dicerules.program import ops
from dicerules.program.ops import Block, Op, Ops

_DEEPEST, _LONGEST = 20, 2_000  # calls and operations, beyond which a block is jumped to


class _Size(NamedTuple):
    depth: int
    length: int


def jumped_to(blocks: Sequence[Block], waits: Callable[[Op], bool]) -> set[Block]:
    calls = {
        block: [op.block for op in ops.walk(block.ops) if isinstance(op, ops.Call)]
        for block in blocks
    }
    sorter, called = TopologicalSorter(calls), dict[Block, _Size]()
    with suppress(CycleError):  # the blocks that lead into a circle never come up below
        sorter.prepare()
    while ready := sorter.get_ready():
        sorter.done(*ready)
        for block in ready:
            if called.keys() >= {*calls[block]} and not any(map(waits, ops.walk(block.ops))):
                depth = 1 + max((called[call].depth for call in calls[block]), default=0)
                length = _longest(block.ops, called)
                if depth <= _DEEPEST and length <= _LONGEST:
                    called[block] = _Size(depth, length)
    return set(blocks) - called.keys()


def _longest(body: Ops, sizes: Mapping[Block, _Size]) -> int:
    """The most operations that one pass can run."""
    return sum(
        1 + sizes[op.block].length
        if isinstance(op, ops.Call)
        else 1 + max((_longest(branch, sizes) for branch in ops.branches(op)), default=0)
        for op in body
    )
