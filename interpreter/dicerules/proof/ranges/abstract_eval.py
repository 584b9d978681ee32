"""Works out the range of an expression, and what follows if a condition is true or false."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from typing import TypeAlias, assert_never

from dicerules import limits
from dicerules.baseball.clubs import Group
from dicerules.baseball.failures import HUGE
from dicerules.baseball.teams import MISSING
from dicerules.language.dice import DiceError, Die, Pool, ReadAs, readings
from dicerules.program import builtin as the
from dicerules.program import ops
from dicerules.program.lowering import Program
from dicerules.program.ops import Expression, Failure, Operator, Slot
from dicerules.program.places import FIELD, holds
from dicerules.proof.boards import BoardRange
from dicerules.proof.ranges.field import MOST_OUTS
from dicerules.proof.ranges.known import Known, merge
from dicerules.proof.ranges.numbers import (
    EITHER,
    NO,
    NOT_ZERO,
    YES,
    Range,
    among,
    clamped,
    ends,
    fitting,
    just,
    meet,
    members,
    size,
    union,
    worked_out,
)
from dicerules.proof.ranges.people import BATTING, People
from dicerules.proof.ranges.terms import CANDIDATE, CHANCE, COUNTS, MOVES, Terms

Sides: TypeAlias = tuple[list[Known], list[Known]]  # what is known if it is true, and if false

_OPPOSITE: dict[Operator, Operator] = {"<": ">=", "<=": ">", "==": "!="}
_OPPOSITE |= {other: one for one, other in _OPPOSITE.items()}
_MIRRORED: dict[Operator, Operator] = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}
_PRESENT: Range = ((MISSING + 1, inf),)


class AbstractEval:
    """A value is for the cases that do not fail. The failures that it may have go in `failures`."""

    def __init__(self, program: Program, people: People, boards: BoardRange) -> None:
        self.program, self.people, self.terms = program, people, Terms()
        self.failures: set[Failure] = set()
        self.held: frozenset[Slot] = frozenset()  # the slots whose values are in `Known.held`
        self.ranges: dict[Slot, Range] = {  # what the others can ever be
            the.INNING.slot: (boards.inning,),
            the.OUTS.slot: ((0, program.outs or inf),),
            the.PITCHER.slot: people.pitcher,
            CANDIDATE: people.anyone,
            **{read.slot: (boards.score[0],) for read in the.SCORE},
            **{read.slot: ((0, BATTING),) for read in the.STANDING},
            **{read.slot: people.count(squad) for squad, read in COUNTS.items()},
        }
        batters = among(len(team.lineup) for team in people.teams)
        self.ranges |= {the.OF_CLUBS["batters", defends]: batters for defends in (False, True)}

    def value(self, node: Expression, known: Known) -> Range:
        if isinstance(node, ops.Number):
            return just(node.value)
        found = self._value(node, known)
        fact = known.facts.get(self.terms[node])
        return meet(found, fact) or found if fact else found

    def split(self, node: Expression, known: Known) -> Sides:
        if not isinstance(node, ops.Apply):
            return self._not_zero(node, known)
        match node.operator, node.operands:
            case "not", (inner,):
                return self.split(inner, known)[::-1]
            case "and", (first, second):
                yes, no = self.split(first, known)
                yes, also = self._split_each(second, yes)
                return yes, merge(no + also)
            case "or", (first, second):
                yes, no = self.split(first, known)
                also, no = self._split_each(second, no)
                return merge(yes + also), no
            case "if", (test, then, otherwise):
                one, other = map(self._split_each, (then, otherwise), self.split(test, known))
                return merge(one[0] + other[0]), merge(one[1] + other[1])
        if node.operator not in _OPPOSITE:
            return self._not_zero(node, known)
        if (truth := self.value(node, known)) != EITHER:
            return ([known], []) if truth == YES else ([], [known])
        return self._comparing(node, known, True), self._comparing(node, known, False)

    def narrowed(self, node: Expression, to: Range, known: Known) -> list[Known]:
        """What is known if its value is among these. Nothing, if it cannot be."""
        value, term = self.value(node, known), self.terms[node]
        if not (left := meet(value, to)):
            return []
        if left == value or MOVES in term.reads or CHANCE in term.reads:
            return [known]
        known = known.given(term, left)
        match node:
            case ops.Apply(operator="+" | "-", operands=(inner, ops.Number(value=step))):
                back = worked_out("-" if node.operator == "+" else "+", left, just(step))
                return self.narrowed(inner, back, known)
        return [known]

    def candidates(self, squad: Group, known: Known) -> list[Known]:
        """With any one of a squad as the candidate."""
        if self._count(squad, known) == NO:
            return []
        group = just(self.people.squad(squad))
        paths = self.narrowed(COUNTS[squad], NOT_ZERO, known) if squad in COUNTS else [known]
        return [path.holding(self.terms[the.CANDIDATE], CANDIDATE, group) for path in paths]

    def rungs(self, ladder: ops.Apply, known: Known) -> Iterator[tuple[Expression, Known]]:
        """The operands that an `if` or a `ladder` can pick, each with what is then known."""
        test, *rungs = ladder.operands
        if ladder.operator == "if":
            for rung, side in zip(rungs, self.split(test, known), strict=True):
                yield from ((rung, one) for one in side)
        else:
            steps = members(clamped(self.value(test, known), 0, len(rungs) - 1))
            yield from ((rungs[step], known) for step in steps)

    def pools(self, dice: ops.Dice, known: Known) -> list[Pool]:
        if isinstance(dice.which, Die):
            return [dice.which]
        pools, numbers = self.people.cards.pools, members(self.value(dice.which, known))
        return [pools[number] if 0 <= number < len(pools) else 0 for number in numbers]

    def totals(self, pool: Pool, read: ReadAs = ReadAs.TOTAL) -> list[int]:
        number = self.program.layout.words.number
        return [n if isinstance(n, int) else number(str(n)) for n in readings(pool, read)]

    def _value(self, node: Expression, known: Known) -> Range:
        match node:
            case ops.Read():
                return self._read(node, known)
            case ops.Apply():
                return self._apply(node, known)
            case ops.Number():
                return just(node.value)
            case ops.Rating():
                who, pitches = node.player, self.terms[self.terms.pitches(node.player, node.at)]
                found = self.people.rating(
                    self.value(who, known), node.column, known.facts.get(pitches)
                )
                return self._kept(found, _PRESENT, node.missing) if node.missing else found
            case ops.Checked():
                found = self.value(node.value, known)
                return self._kept(found, ((node.low, node.high),), node.failure)
            case ops.Inquire():
                return self._inquire(node, [self.value(one, known) for one in node.operands])
            case ops.Over():
                return self._over(node, known)
            case ops.Dice(which=Die(faces=faces)) if node.by_place:
                return ((0, len(faces) - 1),)
            case ops.Dice():
                try:
                    return among(n for pool in self.pools(node, known) for n in self.totals(pool))
                except DiceError:  # which is suspected where they are thrown
                    return NO
            case _:
                assert_never(node)

    def _read(self, node: ops.Read, known: Known) -> Range:
        slot = node.slot
        if known.cells and not slot.per and holds(FIELD, slot.index):
            value = known.cells[slot.index]
            uncounted = slot is the.OUTS.slot and not self.program.outs and value >= MOST_OUTS
            return ((value, inf if uncounted else value),)
        if node.player:
            self.value(node.player, known)
        elif held := known.held.get(self.terms[node]):
            return held
        if slot in self.held:
            return just(slot.start)
        return self.ranges.get(slot) or ((slot.low, slot.high),)

    def _apply(self, node: ops.Apply, known: Known) -> Range:
        operator = node.operator
        if operator in ("and", "or", "not"):
            yes, no = self.split(node, known)
            return YES if yes and not no else NO if no and not yes else EITHER
        if operator in ("if", "ladder"):
            return union(self.value(*rung) for rung in self.rungs(node, known)) or NO
        operands = [self.value(operand, known) for operand in node.operands]
        if operator in ("/", "mod"):
            operands[1] = self._kept(operands[1], NOT_ZERO, node.failure)
        elif node.failure:
            sizes = [(_within_reach(*ends(operand)),) for operand in operands]
            self._kept(worked_out(operator, *sizes), ((-HUGE, HUGE),), node.failure)
        return worked_out(operator, *operands)

    def _kept(self, value: Range, allowed: Range, failure: Failure | None) -> Range:
        kept = meet(value, allowed)
        if failure and kept != value:
            self.failures.add(failure)
        return kept or YES

    def _inquire(self, node: ops.Inquire, operands: list[Range]) -> Range:
        people = self.people
        match node.what:
            case "on_deck":
                return just(BATTING)
            case "fielder" if size(operands[0]) > limits.NODES:  # a word that a counter holds
                return people.anyone
            case "fielder":
                return union(map(people.fielder, members(operands[0])))
            case "pitches":
                return EITHER if people.may_pitch(operands[0]) or meet(operands[0], NO) else NO
            case "replaced" if node.operands[0] is the.PITCHER:
                return EITHER if people.substitutions and people.may_pitch(just(BATTING)) else NO
            case "replaced" | "has":
                return EITHER
            case _:
                assert_never(node.what)

    def _over(self, node: ops.Over, known: Known) -> Range:
        fit, unfit = self._split_each(node.where, self.candidates(node.squad, known))
        if not fit:
            return NO
        merit, count = union(self.value(node.value, k) for k in fit), self._count(node.squad, known)
        if unfit:
            count = ((0, ends(count)[1]),)
        if node.fold == "sum":
            (low, high), (least, most) = ends(merit), ends(count)
            totals = [a * b if b else 0 for a in (low, high) for b in (least, most)]
            return ((min(totals), max(totals)),)
        found = merit if node.fold in ("min", "max") else just(self.people.squad(node.squad))
        return union((found, meet(count, NO)))

    def _count(self, squad: Group, known: Known) -> Range:
        if squad == Group.RUNNERS and known.cells:
            return just(known.cells[the.OCCUPIED.slot.index].bit_count())
        return self.value(COUNTS[squad], known) if squad in COUNTS else self.people.count(squad)

    def _split_each(self, node: Expression, paths: list[Known]) -> Sides:
        if len(paths) == 1:
            return self.split(node, paths[0])
        sides = [self.split(node, known) for known in paths]
        return merge(k for yes, _ in sides for k in yes), merge(k for _, no in sides for k in no)

    def _not_zero(self, node: Expression, known: Known) -> Sides:
        value = self.value(node, known)
        if value in (YES, NO):
            return ([known], []) if value == YES else ([], [known])
        return self.narrowed(node, NOT_ZERO, known), self.narrowed(node, NO, known)

    def _comparing(self, node: ops.Apply, known: Known, truth: bool) -> list[Known]:
        how, (left, right) = node.operator if truth else _OPPOSITE[node.operator], node.operands
        if isinstance(right, ops.Number):
            return self.narrowed(left, fitting(how, just(right.value)), known)
        lefts = fitting(how, self.value(right, known))
        rights = fitting(_MIRRORED.get(how, how), self.value(left, known))
        paths = self.narrowed(node, just(int(truth)), known)
        paths = [later for one in paths for later in self.narrowed(left, lefts, one)]
        return [later for one in paths for later in self.narrowed(right, rights, one)]


def _within_reach(low: float, high: float) -> tuple[float, float]:
    """The inning and the score have no bound, but no game takes them past the limit on numbers."""
    return -limits.NUMBER if low == -inf else low, limits.NUMBER if high == inf else high
