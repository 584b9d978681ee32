"""All that each counter can ever be, in whatever order the statements that set it may run."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from math import inf

from dicerules import limits
from dicerules.program import builtin as the
from dicerules.program import ops
from dicerules.program.ops import Expression, Ops, Slot
from dicerules.proof.ranges.abstract_eval import AbstractEval
from dicerules.proof.ranges.known import Known
from dicerules.proof.ranges.numbers import Range, clamped, ends, joined, just, meet, union

_ANYWHERE = Known((), {}, {})
_PATIENCE = 6  # rounds, after which a range that still grows is taken to the limit
_LONGEST_STEP = limits.NUMBER // limits.ROLLS_IN_A_GAME
_STEPS = 100  # within which a counter that only creeps cannot reach the limit


class Counters:
    """It uses the evaluator's `ranges`, and so must come before any slot is held."""

    def __init__(self, evaluator: AbstractEval) -> None:
        self._evaluator, program = evaluator, evaluator.program
        self._slots = [*program.layout.counters.values(), *program.layout.parts.values()]
        self._slots.append(the.THROW.slot)
        self._blocks = [block.ops for block in program.blocks if _changes(block.ops)]
        self._starts = defaultdict[str, Range](tuple)  # by name, as the two sides change places
        carried = [
            (key[0], n) for team in evaluator.people.teams for key, n in team.carried.items()
        ]
        for name, start in (*((slot.name, slot.start) for slot in self._slots), *carried):
            self._starts[name] = joined(self._starts[name] + just(start))
        counters = evaluator.people.counters.items() if evaluator.people.any_selection else ()
        self._recovering = {name for name, counter in counters if counter.recovers}

    def settle(self) -> None:
        """Leaves in the evaluator ranges that no statement can lead out of."""
        ranges, rounds = dict(self._starts), 0
        while (more := self._round(ranges, ranges)) != ranges:
            rounds += 1
            ranges = {n: _widened(ranges[n], more[n]) for n in more} if rounds > _PATIENCE else more
        for _ in range(2):  # a `min` or a guard wins back what was given up
            ranges = self._round(ranges, self._starts)
        self._use(ranges)

    def creeping(self, failures: set[ops.Failure]) -> set[ops.Failure]:
        """Those that only a counter which creeps to the limit on numbers could bring about. They
        are left to the limits on play. It does not creep if it can get there soon, as by doubling,
        or by steps so long that one game has throws enough. The evaluator is used up."""
        evaluator, ranges = self._evaluator, dict(self._starts)
        sets = (op for op in evaluator.program.ops if isinstance(op, ops.Set) and op.counter)
        checks = [op.value for op in sets if isinstance(op.value, ops.Checked)]
        if not (checks := [one for one in checks if one.failure in failures and one.high < inf]):
            return set()
        evaluator.held, evaluator.failures = frozenset(), set()
        for slot in (*the.BOARD, the.OUTS.slot, *evaluator.program.layout.tallies.values()):
            whole = evaluator.ranges.get(slot) or ((slot.low, slot.high),)
            evaluator.ranges[slot] = clamped(whole, -_STEPS, _STEPS)
        self._use(ranges)
        slow = {one.failure for one in checks if self._step(one.value) <= _LONGEST_STEP}
        for _ in range(_STEPS):
            ranges = {name: _hull(one) for name, one in self._round(ranges, ranges).items()}
        return slow - evaluator.failures

    def _step(self, value: Expression) -> float:
        if not (isinstance(value, ops.Apply) and value.operator in ("+", "-")):
            return 0
        sizes = (ends(self._evaluator.value(one, _ANYWHERE)) for one in value.operands)
        return max(abs(end) for size in sizes for end in size)

    def _use(self, ranges: dict[str, Range]) -> None:
        self._evaluator.ranges.update({slot: ranges[slot.name] for slot in self._slots})

    def _round(self, ranges: dict[str, Range], base: dict[str, Range]) -> dict[str, Range]:
        self._use(ranges)
        found = {name: [one] for name, one in base.items()}
        for block in self._blocks:
            for slot, value in self._assigned(block, _ANYWHERE):
                found[slot.name].append(value)
        for name in self._recovering:  # between games it passes through all back to its start
            found[name].append((ends(union(found[name])),))
        return {name: union(values) for name, values in found.items()}

    def _assigned(self, body: Ops, known: Known) -> Iterator[tuple[Slot, Range]]:
        evaluator = self._evaluator
        for op in body:
            for slot, value in _assignments(op):
                yield slot, evaluator.value(value, known)
            if isinstance(op, ops.If) and _changes((op,)):
                sides = evaluator.split(op.condition, known)
                for branch, paths in zip(ops.branches(op), sides, strict=True):
                    yield from (one for path in paths for one in self._assigned(branch, path))
            elif isinstance(op, ops.Switch):
                yield from (one for case in op.cases for one in self._assigned(case, known))
            if isinstance(op, ops.Set):
                known = known.changing(op.target.slot)
            elif not isinstance(op, ops.Mark | ops.Claim | ops.Move):
                known = _ANYWHERE


def _assignments(op: ops.Op) -> list[tuple[Slot, Expression]]:
    if isinstance(op, ops.ThrowDice):
        return [(part.slot, part.reading) for part in op.chart.parts]
    return [(op.target.slot, op.value)] if isinstance(op, ops.Set) and op.counter else []


def _changes(body: Ops) -> bool:
    return any(map(_assignments, ops.walk(body)))


def _widened(before: Range, after: Range) -> Range:
    if before == after:
        return after
    (low, high), (least, most) = ends(before), ends(after)
    far = limits.NUMBER if max(-least, most) <= limits.NUMBER else inf
    return ((low if low == least else -far, high if high == most else far),)


def _hull(one: Range) -> Range:
    """It keeps the mark of a part that has not been thrown apart from the numbers."""
    numbers = meet(one, ((-(2**61), inf),))
    return joined((one[0], ends(numbers))) if numbers else one
