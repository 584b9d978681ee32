"""What is known at a point in a turn."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple, TypeAlias

from dicerules.program.ops import Slot
from dicerules.proof.ranges.numbers import Range, joined
from dicerules.proof.ranges.terms import Term

Cells: TypeAlias = tuple[int, ...]
Facts: TypeAlias = Mapping[Term, Range]


class Known(NamedTuple):
    """Paths that differ in `cells` or `held` are followed apart. The others are merged, and keep
    the `facts` that they share."""

    cells: Cells  # the fixed slots, or none where any field will do
    held: Facts  # the turn's own slots that are not at their start
    facts: Facts  # what the conditions on the way here have shown

    @property
    def identity(self) -> Hashable:
        apart = (fact for fact in self.facts.items() if fact[0].splits)
        return self.cells, frozenset((*self.held.items(), *apart))

    def given(self, term: Term, value: Range) -> Known:
        return Known(self.cells, self.held, {**self.facts, term: value})

    def changing(self, slot: Slot) -> Known:
        facts = {term: value for term, value in self.facts.items() if slot not in term.reads}
        return Known(self.cells, self.held, facts)

    def holding(self, term: Term, slot: Slot, value: Range) -> Known:
        held = {**self.held, term: value}
        if value == ((slot.start, slot.start),):
            del held[term]
        return Known(self.cells, held, self.changing(slot).facts)

    def renaming(self, term: Term, group: Range) -> Known:
        """The same player is now in another group, so what is known of him still holds."""
        facts = {other: value for other, value in self.facts.items() if other is not term}
        return Known(self.cells, {**self.held, term: group}, facts)

    def only(self, terms: frozenset[Term]) -> Known:
        held = {term: value for term, value in self.held.items() if term in terms}
        return Known(self.cells, held, {t: value for t, value in self.facts.items() if t in terms})

    def merged(self, other: Known) -> Known:
        theirs = other.facts
        facts = {
            term: value if value == theirs[term] else joined(value + theirs[term])
            for term, value in self.facts.items()
            if term in theirs
        }
        return Known(self.cells, self.held, facts)


def merge(paths: Iterable[Known]) -> list[Known]:
    if len(paths := list(paths)) < 2:
        return paths
    found: dict[Hashable, Known] = {}
    for known in paths:
        before = found.get(identity := known.identity)
        found[identity] = before.merged(known) if before else known
    return list(found.values())
