"""What each operation can do, given what is known."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from math import inf
from typing import TypeAlias, assert_never

from dicerules import limits
from dicerules.baseball.clubs import Group
from dicerules.baseball.state import HOME, OUT, Phase
from dicerules.codes import Code
from dicerules.diagnostics import Span
from dicerules.language import tree
from dicerules.program import builtin as the
from dicerules.program import ops
from dicerules.program.ops import Failure, Slot
from dicerules.proof.ranges.abstract_eval import AbstractEval
from dicerules.proof.ranges.field import ExactField
from dicerules.proof.ranges.known import Known, merge
from dicerules.proof.ranges.numbers import (
    NO,
    NOT_ZERO,
    YES,
    Range,
    clamped,
    just,
    meet,
    members,
    size,
)
from dicerules.proof.ranges.people import Order
from dicerules.proof.ranges.rests import Rest, Rests
from dicerules.proof.ranges.rolls import Rolls
from dicerules.proof.ranges.terms import CANDIDATE, COUNTS, PLAYERS
from dicerules.rules.tables import Row

Step: TypeAlias = tuple[Rest, Known]

_DEEPEST = limits.UNFINISHED_EFFECTS - limits.EFFECT_DEPTH  # as the effect may nest further
_FEW_VALUES = 4  # which a counter takes one by one, so that a copy of it stays equal to it
_MOST_VALUES = 40  # of a counter that is held. Any other stands for all that it can be
_FURTHEST = {the.AMOUNT.slot: HOME, the.MOVERS.slot: 3}  # which all who move must agree on


class Steps:
    """Failures are left with the evaluator. `ran` has the branches and rows that were reached."""

    def __init__(
        self, evaluator: AbstractEval, field: ExactField, rests: Rests, rolls: Rolls
    ) -> None:
        self._evaluator, self._field, self._rests = evaluator, field, rests
        self._terms, self._people = evaluator.terms, evaluator.people
        self._rolls = rolls
        self.ran: set[tree.Node | Row] = set()
        self._values = defaultdict[Slot, set[Range]](set)

    def take(self, op: ops.Op, then: Rest, known: Known) -> list[Step]:
        """A choice is left to its default. A table that has dice is no step, but a throw."""
        evaluator, rests = self._evaluator, self._rests
        match op:
            case ops.Mark():
                self.ran.add(op.node)
            case ops.If():
                sides = zip(ops.branches(op), evaluator.split(op.condition, known), strict=True)
                return [(rests.of(body, then), path) for body, paths in sides for path in paths]
            case ops.Move() if known.cells[the.MOVABLE.slot.index] >> op.start & 1:
                spots = members(clamped(evaluator.value(op.spot, known), OUT, HOME))
                fields = (one for spot in spots for one in self._field.sent(known.cells, op, spot))
                return [(then, Known(cells, known.held, known.facts)) for cells in fields]
            case ops.Call() if then.depth < _DEEPEST:
                return [(rests.of(op.block.ops, then), known)]
            case ops.Call():
                self._suspect(op.block.at, "limit")
                return []
            case ops.Set():
                return [(then, path) for path in self._set(op, known)]
            case ops.Switch():
                cases = members(clamped(evaluator.value(op.value, known), 1, len(op.cases)))
                return [(rests.of(op.cases[case - 1], then), known) for case in cases]
            case ops.ThrowDice():
                return [(then, path) for path in self._look_up(op.chart, known)]
            case ops.Act() if op.role:
                known = self._change_players(op, known)
            case ops.Act(verb="charge"):
                evaluator.value(op.operands[0], known)  # for its failures
            case ops.Act():
                known = known._replace(cells=self._field.acted(known.cells, op))
            case ops.Claim() if op.kind:
                known = known._replace(cells=self._field.claimed(known.cells, op))
            case ops.Fail():
                evaluator.failures.add(op.failure)
                return []
            case ops.Ask():
                return [(then, path) for path in merge(self._with_a_rival(op, known))]
            case ops.Move() | ops.Claim() | ops.Take() | ops.Shuffle():
                pass
            case _:
                assert_never(op)
        return [(then, known)]

    def options(self, ask: ops.Ask, known: Known) -> Iterator[Known]:
        for number, (_, when, squad) in enumerate(ask.offers, 1):
            for offered in [known] if squad is None else self._evaluator.candidates(squad, known):
                for path in self._evaluator.split(when, offered)[0]:
                    yield (picked := self.holding(path, the.PICKED.slot, just(number)))
                    if squad is not None:  # the answer may leave it to the file to say who
                        yield from self._leaving_the_pick(picked, squad, when, ask.choice.at)

    def holding(self, known: Known, slot: Slot, value: Range) -> Known:
        return known.holding(self._terms.of(slot), slot, value)

    def reached(self, chart: ops.Chart, paths: Range) -> None:
        self.ran.update(row for path in members(paths) for row in chart.paths[path])

    def _with_a_rival(self, ask: ops.Ask, known: Known) -> Iterator[Known]:
        """Nobody is asked unless two answers are allowed, so one is not the first plain option."""
        plain = next((offer for offer in ask.offers if offer.squad is None), None)
        for offer in (one for one in ask.offers if one is not plain):
            if offer.squad is None:
                yield from self._evaluator.split(offer.when, known)[0]
            elif offer.squad in COUNTS:
                yield from self._evaluator.narrowed(COUNTS[offer.squad], NOT_ZERO, known)
            else:
                yield known

    def _leaving_the_pick(
        self, known: Known, squad: Group, when: ops.Expression, place: Span
    ) -> list[Known]:
        somebody = ops.Over("first", squad, the.ZERO, when, place)
        return self._evaluator.narrowed(somebody, NOT_ZERO, self.holding(known, CANDIDATE, NO))

    def _set(self, op: ops.Set, known: Known) -> Iterator[Known]:
        evaluator, slot = self._evaluator, op.target.slot
        value = evaluator.value(op.value, known)
        if slot not in evaluator.held:
            who = op.target.player
            if who:
                evaluator.value(who, known)
            same = not (who and slot in self._terms[who].reads)
            known = known.changing(slot)
            yield known.given(self._terms[op.target], value) if same else known
        elif most := _FURTHEST.get(slot):
            for n in members(clamped(value, 0, most)):
                those = ((n or -inf, inf if n == most else n),)
                paths = evaluator.narrowed(op.value, those, known)
                yield from (self.holding(path, slot, just(n)) for path in paths)
        elif slot is CANDIDATE and isinstance(op.value, ops.Over):
            yield from [self.holding(known, slot, NO)] if meet(value, NO) else []
            for one in evaluator.candidates(op.value.squad, known) if value != NO else []:
                yield from evaluator.split(op.value.where, one)[0]
        elif op.counter and 1 < size(value) <= _FEW_VALUES:
            for n in members(value):
                paths = evaluator.narrowed(op.value, just(n), known)
                yield from (self._counting(path, slot, just(n)) for path in paths)
        else:
            yield (self._counting if op.counter else self.holding)(known, slot, value)

    def _counting(self, known: Known, slot: Slot, value: Range) -> Known:
        if value not in (seen := self._values[slot]):
            value = value if len(seen) < _MOST_VALUES else self._evaluator.ranges[slot]
            seen.add(value)
        return self.holding(known, slot, value)

    def _look_up(self, chart: ops.Chart, known: Known) -> Iterator[Known]:
        for path, found in self._rolls.rows(chart.rows or 0, known):
            self.reached(chart, just(path))
            yield self.holding(found, the.ROW.slot, just(path))

    def _change_players(self, act: ops.Act, known: Known) -> Known:
        """The conditions on which baseball refuses a change, for whole groups at once."""
        people, values = self._people, [self._evaluator.value(one, known) for one in act.operands]
        whom, surely, order = people.of(values[0]), not meet(values[0], NO), Order.NEITHER
        if act.verb == "station":
            fits = surely and all(group.order for group in whom)
        elif act.verb == "relieve":
            bullpen = Group.DEFENSE_BULLPEN
            fits = all(group.order is Order.DEFENSE or group.waits == bullpen for group in whom)
        else:
            clubs, entering = {group.order for group in whom}, people.of(values[1])
            fits = all(c and one.waits is c.bench for c in clubs for one in entering)
            if entering and any(self._strands(act, values[0], c, known) for c in clubs if c):
                self._suspect(act.at, "no-pitcher")
            if surely and self._terms[act.operands[1]] is self._terms.of(CANDIDATE):
                order = min(clubs)
        if not fits:
            self._suspect(act.at, "not-available")
        if act.verb != "station" and self._terms.of(CANDIDATE) in known.held:
            candidate = people.moved(self._evaluator.value(the.CANDIDATE, known), order)
            known = known.renaming(self._terms.of(CANDIDATE), candidate)
        return known.changing(PLAYERS)

    def _strands(self, act: ops.Act, leaving: Range, club: Order, known: Known) -> bool:
        """Whether a substitution can leave a club with nobody to pitch."""
        people, evaluator = self._people, self._evaluator
        if not people.may_pitch(leaving):
            return False
        if people.two_way:  # he may be the last in the bullpen, who is missed when a turn begins
            self._suspect(evaluator.program.phases[Phase.TURN].at, "no-pitcher")
            return True
        pitches = evaluator.narrowed(self._terms.pitches(act.operands[0], act.at), YES, known)
        return any(evaluator.narrowed(COUNTS[club.bullpen], NO, one) for one in pitches)

    def _suspect(self, place: Span, code: Code) -> None:
        self._evaluator.failures.add(Failure(place, code, (), ""))
