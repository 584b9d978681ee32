"""What is left of a turn, and which terms it can look at."""

from __future__ import annotations

from dataclasses import dataclass

from dicerules.baseball.clubs import BULLPENS
from dicerules.program import builtin as the
from dicerules.program import ops
from dicerules.program.lowering import Program
from dicerules.program.ops import Op, Ops
from dicerules.proof.ranges.terms import COUNTS, Term, Terms

_BULLPENS = [COUNTS[bullpen] for bullpen in sorted(BULLPENS)]


@dataclass(frozen=True, eq=False, slots=True)
class Rest:
    op: Op | None  # none at the end of the turn
    then: Rest | None
    live: frozenset[Term]
    depth: int  # how many effects are unfinished, at most


class Rests:
    """`lasting` are the terms that matter after the turn."""

    def __init__(self, program: Program, terms: Terms, lasting: frozenset[Term]) -> None:
        self._terms = terms
        self.end = Rest(None, None, lasting, 0)
        self._made: dict[tuple[int, Rest], Rest] = {}
        self._own = {op: self._read_by(op) for op in program.ops}
        self._live = dict.fromkeys(program.blocks, frozenset[Term]())
        waiting = dict.fromkeys(program.blocks)
        while waiting:
            block, _ = waiting.popitem()
            if (live := self._before(block.ops, frozenset())) != self._live[block]:
                self._live[block] = live
                waiting.update(dict.fromkeys(program.callers[block]))

    def of(self, body: Ops, after: Rest) -> Rest:
        """The body must be one of the program's own, as it is known by its identity."""
        if not (rest := self._made.get((id(body), after))):
            rest = after
            for op in reversed(body):
                if not isinstance(op, ops.Take):
                    rest = Rest(op, rest, self._before((op,), rest.live), after.depth + 1)
            self._made[id(body), after] = rest
        return rest

    def _before(self, body: Ops, live: frozenset[Term]) -> frozenset[Term]:
        terms = self._terms
        for op in reversed(body):
            if isinstance(op, ops.Call):
                live |= self._live[op.block]
            elif branches := ops.branches(op):
                live = live.union(*(self._before(branch, live) for branch in branches))
            elif isinstance(op, ops.ThrowDice):
                thrown = (the.ROW.slot, *(part.slot for part in op.chart.parts))
                live = (live | terms.within(*ops.selectors(op.chart))) - {*map(terms.of, thrown)}
            elif isinstance(op, ops.Set) and not op.counter and not op.target.slot.per:
                live -= {terms[op.target]}
            if not self._own[op] <= live:
                live |= self._own[op]
        return live

    def _read_by(self, op: Op) -> frozenset[Term]:
        terms, nodes = self._terms, ops.expressions(op)
        match op:
            case ops.ThrowDice():
                nodes = tuple(part.dice for part in op.chart.parts)
            case ops.Ask():
                nodes += tuple(COUNTS[one.squad] for one in op.offers if one.squad in COUNTS)
            case ops.Act(verb="substitute"):
                nodes += (terms.pitches(op.operands[0], op.at), *_BULLPENS)
        return terms.within(*nodes)
