"""Every place that play can reach, where a place is what is left of a turn and what is held."""

from __future__ import annotations

from collections import Counter, OrderedDict
from collections.abc import Hashable, Iterator, Sequence

from dicerules.baseball.state import Phase
from dicerules.diagnostics import Diagnostic, Span
from dicerules.graph.size import TooLarge
from dicerules.graph.survey import Survey
from dicerules.language.tree import Per
from dicerules.program import builtin as the
from dicerules.program import ops
from dicerules.program.layout import BRIEF
from dicerules.program.places import PLACE
from dicerules.proof.boards import BoardRange
from dicerules.proof.ranges.abstract_eval import AbstractEval
from dicerules.proof.ranges.counters import Counters
from dicerules.proof.ranges.field import ExactField
from dicerules.proof.ranges.known import Known
from dicerules.proof.ranges.numbers import NO
from dicerules.proof.ranges.people import People
from dicerules.proof.ranges.rests import Rest, Rests
from dicerules.proof.ranges.rolls import Rolls
from dicerules.proof.ranges.steps import Steps
from dicerules.proof.state_graph import Link, StateGraph
from dicerules.rules.teams import Team

_OWN = (the.ASKED, the.PICKED, the.CANDIDATE, the.THROW, the.ROW, the.MOVERS, the.AMOUNT)
_PHASE = PLACE.phase
_PATIENCE = 8  # visits to a place, after which a fact that still changes is given up


class RangeWalk(StateGraph):
    """For any two of the teams. It raises `TooLarge` past `most` places.

    A `close` walk is slower: it also holds a half-inning's counters, and each reading of a throw.
    A link is a way of its own unless the dice pick it, since the ranges may answer as they like.
    """

    def __init__(
        self, survey: Survey, teams: Sequence[Team], most: int, *, close: bool = False
    ) -> None:
        super().__init__(BoardRange.of(survey))
        program, self.teams, self._most = survey.program, teams, most
        self._evaluator = evaluator = AbstractEval(
            program, People(survey.rules, program, teams), self.boards
        )
        counters = Counters(evaluator)
        counters.settle()
        spans = (*BRIEF, Per.HALF_INNING) if close else BRIEF
        held = [slot for slot in program.layout.slots if slot.per in spans]
        evaluator.held = frozenset((*held, *(read.slot for read in _OWN)))
        read = evaluator.terms.within(*program.expressions)
        self._outlasting = {
            span: read & {evaluator.terms.of(slot) for slot in held if slot.per not in BRIEF[:end]}
            for end, span in enumerate(BRIEF, 1)
        }
        self.field = ExactField(survey.match)
        self._rests = Rests(program, evaluator.terms, self._outlasting[Per.TURN])
        self._rolls = Rolls(evaluator, close=close)
        self._steps = Steps(evaluator, self.field, self._rests, self._rolls)
        self.ran = self._steps.ran
        self.suspects: set[tuple[Span, str]] = set()

        self._places: list[tuple[Rest, Known]] = []
        self._numbers: dict[Hashable, int] = {}
        self._waiting = OrderedDict[int, None]()
        self._visits = Counter[int]()
        self._failures: set[ops.Failure] = set()
        self._start = self._turn(Known(self.field.opening, {}, {}))
        self._explore()

        self._failures -= counters.creeping(self._failures)
        self.suspects |= {(failure.at, failure.code) for failure in self._failures}

    @property
    def states(self) -> int:
        """How many places wait for a throw or a choice."""
        return sum(_throws(rest.op) or isinstance(rest.op, ops.Ask) for rest, _ in self._places)

    def late_starts(self, side: int) -> set[int]:
        return {self._start}

    def bats(self, side: int, place: int) -> bool:
        return True

    def _explore(self) -> None:
        exits: dict[int, list[set[tuple[int, int]]]] = {}
        while self._waiting:
            number, _ = self._waiting.popitem(last=False)
            exits[number] = self._leave(number)
        for number in range(len(self._places)):
            self.ways.append(len(exits[number]))
            for way, ends in enumerate(exits[number]):
                self.links += (Link(number, way, target, runs) for target, runs in ends)

    def _place(self, rest: Rest, known: Known) -> int:
        known = known.only(rest.live)
        number = self._numbers.setdefault((rest, known.identity), len(self._places))
        if number == len(self._places):
            if number == self._most:
                reason = f"its turns go more than {self._most:,} ways, even by ranges"
                raise TooLarge(self.boards.survey.rules.turn.at, reason)
            self._places.append((rest, known))
            self._waiting[number] = None
        elif (before := self._places[number][1]).facts:
            merged = before.merged(known)
            if merged.facts != before.facts:
                self._visits[number] += 1
                if self._visits[number] > _PATIENCE:
                    merged = known._replace(facts=dict(before.facts.items() & merged.facts.items()))
                self._places[number] = rest, merged
                self._waiting[number] = None
        return number

    def _turn(self, known: Known) -> int:
        if known.cells[_PHASE] == Phase.OVER:
            self.over.add(number := self._place(self._rests.end, Known((), {}, {})))
            return number
        block = self._evaluator.program.phases[known.cells[_PHASE]]
        return self._place(self._rests.of(block.ops, self._rests.end), known)

    def _leave(self, number: int) -> list[set[tuple[int, int]]]:
        """For each way, the places that it can lead to and the runs that are posted."""
        rest, known = self._places[number]
        if number in self.over:
            return [{(self._start, 0)}]
        if not _throws(rest.op):
            return [{end} for end in set(self._run(rest, known))]
        assert isinstance(rest.op, ops.ThrowDice) and rest.then
        self._evaluator.failures = self._failures
        pools, places = self._rolls.row_ranges(rest.op, known, rest.then.live), {}
        for row_range in dict.fromkeys(
            row_range for row_ranges in pools for row_range in row_ranges
        ):
            landed = known
            for slot, value in row_range:
                landed = self._steps.holding(landed, slot, value)
            self._steps.reached(rest.op.chart, row_range[0][1])
            places[row_range] = self._place(rest.then, landed)
        return [{(places[row_range], 0) for row_range in row_ranges} for row_ranges in pools]

    def _run(self, first: Rest, known: Known) -> Iterator[tuple[int, int]]:
        """On to where paths may meet: a throw, a call, the end of a fork, or the next turn."""
        paths: list[tuple[Rest, Known, Rest | None]] = [(first, known, None)]
        while paths:
            rest, known, meeting = paths.pop()
            op, then = rest.op, rest.then
            if not (op and then):
                yield from self._end_turn(known)
            elif rest is meeting or _throws(op):
                yield self._place(rest, known), 0
            else:
                steps = self._take(op, then, known)
                if isinstance(op, ops.Call):
                    yield from ((self._place(*step), 0) for step in steps)
                else:
                    paths += ((*step, then if len(steps) > 1 else meeting) for step in steps)

    def _take(self, op: ops.Op, then: Rest, known: Known) -> list[tuple[Rest, Known]]:
        """Once the half is over nothing fails. A statement that would is passed over."""
        stopped = known.cells[the.STOPPED.slot.index] and not isinstance(op, ops.Call)
        self._evaluator.failures = set() if stopped else self._failures
        steps = self._steps.take(op, then, known)
        if isinstance(op, ops.Ask):
            for picked in self._steps.options(op, known):
                self._place(then, picked)
        elif stopped and self._evaluator.failures:
            steps.append((then, self._steps.holding(known, the.ROW.slot, NO)))
        return steps

    def _end_turn(self, known: Known) -> Iterator[tuple[int, int]]:
        end = self.field.ended(known.cells)
        if isinstance(end, Diagnostic):
            self.suspects.add((end.at, end.code))
        else:
            held = known.only(self._outlasting[end.forgets]).held
            yield self._turn(Known(end.cells, held, {})), end.runs


def _throws(op: ops.Op | None) -> bool:
    return isinstance(op, ops.ThrowDice) and bool(op.chart.parts)
