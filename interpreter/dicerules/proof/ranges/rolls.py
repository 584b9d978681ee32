"""The rows that a table can lead to.

Ratings and the like decide which dice are thrown, and may decide the row. Only the fall of the
dice is left to chance, so a throw is a list of pools, and each is a list of rows.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial, reduce
from itertools import chain, compress, groupby, islice, product, takewhile
from math import inf, prod
from typing import TypeAlias, cast

from dicerules import limits
from dicerules.graph.size import TooLarge
from dicerules.language import tree
from dicerules.language.decks import Deck
from dicerules.language.dice import Combined, DiceError, Pool, ReadAs, dice_in
from dicerules.program import builtin as the
from dicerules.program import ops
from dicerules.program.ops import Expression, Failure, Operator, Slot
from dicerules.program.places import FIELD
from dicerules.proof.ranges.abstract_eval import AbstractEval
from dicerules.proof.ranges.known import Known
from dicerules.proof.ranges.numbers import (
    NOT_ZERO,
    YES,
    Range,
    among,
    ends,
    joined,
    just,
    meet,
    members,
    size,
    union,
    without,
    worked_out,
)
from dicerules.proof.ranges.terms import CHANCE, Term

RowRanges: TypeAlias = tuple[tuple[Slot, Range], ...]  # the row, and the parts that are read later
Spread: TypeAlias = tuple[Range, ...]  # what a part can come to, each with some chance

_MOST_MODIFIERS = 12  # values of a number among dice, that each make a pool of their own
_MOST_POOLS = 300
_MOST_FALLS = 5_000
_FEW_READINGS, _SAMPLES = 30, 6


@dataclass(frozen=True)
class _Loose:
    """Stands in a pool for a number that has too many values to list."""

    value: Range


class Rolls:
    """Unless it is `close`, a big throw that is kept for later is one range, and a few samples."""

    def __init__(self, evaluator: AbstractEval, *, close: bool) -> None:
        self._evaluator, self._terms, self._close = evaluator, evaluator.terms, close
        self._known: dict[Hashable, tuple[list[list[RowRanges]], set[Failure]]] = {}
        self._spread, self._looked_at = cache(self._spread_of), cache(self._looked_at_by)

    def row_ranges(
        self, throw: ops.ThrowDice, known: Known, later: frozenset[Term]
    ) -> list[list[RowRanges]]:
        evaluator, chart = self._evaluator, throw.chart
        terms, slots = self._looked_at(throw)
        kept = tuple(self._terms.of(part.slot) in later for part in chart.parts)
        _, held, facts = known = known.only(terms)
        cells = tuple(known.cells[slot] for slot in slots)
        key = (chart, kept, cells, frozenset(held.items()), frozenset(facts.items()))
        if key not in self._known:
            before, evaluator.failures = evaluator.failures, set()
            spreads = [self._spreads(chart, number, known) for number in range(len(chart.parts))]
            if not (chart.rows or self._close):
                spreads = [*map(_sampled, spreads, chart.parts)]
            if prod(map(len, spreads)) > _MOST_POOLS:
                raise _too_many(chart)
            pools = (self._row_ranges(chart, box, kept, known) for box in product(*spreads))
            self._known[key] = [*map(list, dict.fromkeys(pools))], evaluator.failures
            evaluator.failures = before
        found, failures = self._known[key]
        evaluator.failures |= failures
        return found

    def rows(self, level: ops.Level | int | Failure, known: Known) -> Iterator[tuple[int, Known]]:
        """Each path that can be found, with what is known if it is."""
        if isinstance(level, Failure):
            self._evaluator.failures.add(level)
        elif isinstance(level, int):
            yield level, known
        else:
            for row, keys in self._leads(level, known):
                for path in self._evaluator.narrowed(level.key, keys, known):
                    yield from self.rows(row, path)

    def _leads(
        self, level: ops.Level, known: Known
    ) -> Iterator[tuple[ops.Level | int | Failure, Range]]:
        keys = self._evaluator.value(level.key, known)
        low, high = ends(keys)
        first = bisect_left(level.named, low, key=lambda row: row[1])
        named = list(takewhile(lambda row: row[0] <= high, islice(level.named, first, None)))
        yield from ((row, ((least, most),)) for least, most, row in named)
        keys = without(keys, joined(row[:2] for row in named)) if named else keys
        for bound, row in level.bounded:
            if not keys:
                return
            least, most = ends(self._evaluator.value(bound, known))
            if keys[0][0] <= most:
                yield row, meet(keys, ((-inf, most),))
                keys = meet(keys, ((least + 1, inf),))
        if keys:
            yield level.otherwise, keys

    def _row_ranges(
        self, chart: ops.Chart, whole: Sequence[Spread], kept: Sequence[bool], known: Known
    ) -> tuple[RowRanges, ...]:
        """It halves the readings until those that are left play alike."""
        if prod(map(len, compress(whole, kept))) > _MOST_FALLS:
            return self._roughly(chart, whole, kept, known)
        found = dict[RowRanges, None]()
        boxes = [[_in_order(chart, number, spread) for number, spread in enumerate(whole)]]
        while boxes:
            box, landed = boxes.pop(), known
            values = [(part.slot, union(one)) for part, one in zip(chart.parts, box, strict=True)]
            wide = [number for number, one in enumerate(box) if len(one) > 1]
            if not (needed := [number for number in wide if kept[number]]):
                for slot, value in values:
                    landed = landed.holding(self._terms.of(slot), slot, value)
                before = set(self._evaluator.failures)
                paths = {path for path, _ in self.rows(chart.rows or 0, landed)}
                if not wide or (len(paths) == 1 and before == self._evaluator.failures):
                    parts = (one for one, keep in zip(values, kept, strict=True) if keep)
                    found[(the.ROW.slot, among(paths)), *parts] = None
                    continue
                self._evaluator.failures = before
            number = max(needed or wide, key=lambda number: len(box[number]))
            half = len(spread := box[number]) // 2
            boxes += (
                [*box[:number], one, *box[number + 1 :]] for one in (spread[half:], spread[:half])
            )
        return tuple(row_range for row_range in found if row_range[0][1])

    def _roughly(
        self, chart: ops.Chart, whole: Sequence[Spread], kept: Sequence[bool], known: Known
    ) -> tuple[RowRanges, ...]:
        """Of a vast throw. Readings that no row tells apart are one range, and later rules know
        only all that each part can come to."""
        cuts = set[float]()
        for level in ops.levels(chart.rows):
            cuts.update(end for low, high, _ in level.named for end in (low - 1, high))
            for bound, _ in level.bounded:
                if not any(part.slot in self._terms[bound].reads for part in chart.parts):
                    cuts.update(ends(self._evaluator.value(bound, known) or YES))
        between = partial(_between, sorted(cuts))
        coarse = [tuple(union(list(some)) for _, some in groupby(one, between)) for one in whole]
        if prod(map(len, coarse)) > _MOST_FALLS:
            raise _too_many(chart)
        parts = zip(chart.parts, whole, strict=True)
        later = [(part.slot, union(one)) for part, one in compress(parts, kept)]
        rows = self._row_ranges(chart, coarse, [False] * len(kept), known)
        return tuple((*row, *later) for row in rows)

    def _spreads(self, chart: ops.Chart, number: int, known: Known) -> list[Spread]:
        part, written = chart.parts[number], chart.table.parts[number]
        self._evaluator.value(part.reading, known)  # for its failures
        try:
            pools = self._pools(part.dice, known, chart)
            return list(dict.fromkeys(self._spread(pool, written.read) for pool in pools))
        except DiceError as error:
            self._evaluator.failures.add(Failure(written.dice.at, error.code, (str(error),), ""))
            return []

    def _pools(self, node: Expression, known: Known, chart: ops.Chart) -> list[Pool]:
        evaluator = self._evaluator
        if isinstance(node, ops.Dice):
            return evaluator.pools(node, known)
        if not (isinstance(node, ops.Apply) and CHANCE in self._terms[node].reads):
            value = evaluator.value(node, known)
            few = size(value) <= _MOST_MODIFIERS
            return [*members(value)] if few else [cast(Pool, _Loose(value))]
        if node.operator in ("if", "ladder"):
            picked = (self._pools(*rung, chart) for rung in evaluator.rungs(node, known))
            return list(dict.fromkeys(pool for pools in picked for pool in pools))
        operands = [self._pools(operand, known, chart) for operand in node.operands]
        if prod(map(len, operands)) > _MOST_POOLS:
            raise _too_many(chart)
        return [
            reduce(lambda left, right: Combined(node.operator, left, right), pools)
            for pools in product(*operands)
        ]

    def _spread_of(self, pool: Pool | _Loose, read: ReadAs) -> Spread:
        if isinstance(pool, _Loose):
            return (pool.value,)
        if not (isinstance(pool, Combined) and _is_loose(pool)):
            totals = self._evaluator.totals(pool, read)
            if read in (ReadAs.ORDERED, ReadAs.UNORDERED):  # the engine goes by the throw's place
                totals = [*range(prod(len(die.faces) for die in dice_in(pool)))]
            return tuple(map(just, sorted(totals)))
        left, right = (self._spread(side, read) for side in (pool.left, pool.right))
        dice = dice_in(pool)
        if len(dice) > limits.DICE_IN_A_THROW or self._work(pool)[0] > limits.READINGS:
            raise DiceError("these dice may be past a limit")
        if pool.operator in ("/", "mod"):
            right = tuple(meet(divisor, NOT_ZERO) or YES for divisor in right)
        operator = cast(Operator, pool.operator)
        return tuple(sorted({worked_out(operator, *pair) for pair in product(left, right)}))

    def _work(self, pool: Pool) -> tuple[int, int]:
        """At most, the pairs that are joined in listing its totals, and how many those are."""
        if not isinstance(pool, Combined):
            return 0, len(self._spread(pool, ReadAs.TOTAL))
        (left, lefts), (right, rights) = self._work(pool.left), self._work(pool.right)
        totals = lefts * rights if _is_loose(pool) else len(self._spread(pool, ReadAs.TOTAL))
        return left + right + lefts * rights, totals

    def _looked_at_by(self, throw: ops.ThrowDice) -> tuple[frozenset[Term], list[int]]:
        """The terms that a throw's rows depend on, and the places of the fixed slots."""
        terms = self._terms.within(*ops.expressions(throw))
        read = {s for term in terms for s in term.reads if not s.per and s.index >= FIELD.start}
        return terms, sorted(slot.index for slot in read)


def _between(cuts: Sequence[float], reading: Range) -> int:
    return bisect_left(cuts, reading[0][0])


def _in_order(chart: ops.Chart, part: int, spread: Spread) -> Spread:
    """Cards go by the fields that pick the row, so that those which play alike are together."""
    name, nodes = chart.table.parts[part].name, map(tree.walk, chart.table.selectors())
    read = (node for node in chain(*nodes) if isinstance(node, tree.CardField))
    fields = [node.deck.fields[node.name].values for node in read if node.card.name == name]
    if not fields:
        return spread
    return tuple(sorted(spread, key=lambda cards: [one[int(cards[0][0])] for one in fields]))


def _sampled(spreads: list[Spread], part: ops.ThrownPart) -> list[Spread]:
    """The range has all that can go wrong, and the samples may show that play can go on."""
    readings = sorted({one for spread in spreads for one in spread})
    if len(readings) <= _FEW_READINGS:
        return spreads
    whole, samples = union(readings), {*readings[:: len(readings) // _SAMPLES + 1]}
    if isinstance(part.dice, ops.Dice) and isinstance(deck := part.dice.which, Deck):
        samples |= {just(int(card)) for card in deck.extremes}
    return [(*sorted({one[0], one[-1], *samples.intersection(one)}), whole) for one in spreads]


def _is_loose(pool: Pool | _Loose) -> bool:
    if isinstance(pool, Combined):
        return _is_loose(pool.left) or _is_loose(pool.right)
    return isinstance(pool, _Loose)


def _too_many(chart: ops.Chart) -> TooLarge:
    return TooLarge(chart.table.at, f'table "{chart.table.name}" is thrown in too many ways')
