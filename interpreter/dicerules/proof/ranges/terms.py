"""Expressions that say the same, wherever they are written, are one term."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import assert_never

from dicerules.baseball.clubs import BENCHES, BULLPENS, DEFENDING, Group
from dicerules.diagnostics import Span
from dicerules.program import builtin as the
from dicerules.program import ops
from dicerules.program.ops import Expression, Slot
from dicerules.program.places import CLUBS, FIELD, STANDING, holds

CANDIDATE = the.CANDIDATE.slot
PLAYERS = Slot("who plays", -1)  # stands for all that a change of players changes
MOVES = Slot("where they have got to", -1)  # likewise for a move
CHANCE = Slot("the dice", -1)


@dataclass(frozen=True, eq=False)
class Term:
    reads: frozenset[Slot]
    parts: frozenset[Term]  # all that is looked at in working it out
    splits: bool  # what holds when it is true is kept apart from what holds when it is false


class Terms(dict[Expression, Term]):
    def __init__(self) -> None:
        self._shapes: dict[tuple[object, ...], Term] = {}
        self._pitching: dict[Expression, Expression] = {}

    def of(self, slot: Slot) -> Term:
        """The term that reads it."""
        return self._shapes.get((ops.Read, slot)) or self[ops.Read(slot)]

    def within(self, *nodes: Expression) -> frozenset[Term]:
        terms = [self[node] for node in nodes]
        return frozenset(terms).union(*(term.parts for term in terms))

    def pitches(self, player: Expression, place: Span) -> Expression:
        asked = self._pitching.get(player) or ops.Inquire("pitches", (player,), None, place)
        return self._pitching.setdefault(player, asked)

    def __missing__(self, node: Expression) -> Term:
        if isinstance(node, ops.Checked):
            return self.setdefault(node, self[node.value])
        inner = (*ops.operands(node), *self._implied(node))
        shape = (type(node), _label(node), *(self[one] for one in inner))
        if shape not in self._shapes:
            reads = frozenset(_reads(node)).union(*(self[one].reads for one in ops.operands(node)))
            reads -= {CANDIDATE} if isinstance(node, ops.Over) else set()
            splits = isinstance(node, ops.Inquire) and node.what == "pitches"
            self._shapes[shape] = Term(reads, self.within(*inner), splits)
        return self.setdefault(node, self._shapes[shape])

    def _implied(self, node: Expression) -> Iterator[Expression]:
        """What may be known that narrows its range, though it is no operand."""
        if isinstance(node, ops.Over) and node.squad in COUNTS:
            yield COUNTS[node.squad]
        elif isinstance(node, ops.Over) and node.squad == Group.RUNNERS:
            yield the.OCCUPIED
        elif isinstance(node, ops.Rating):
            yield self.pitches(node.player, node.at)


COUNTS = {  # how many are left in each bench and bullpen
    squad: ops.Read(the.OF_CLUBS[name, squad in DEFENDING])
    for name, squads in (("bench", BENCHES), ("bullpen", BULLPENS))
    for squad in sorted(squads)
}


def _label(node: Expression) -> Hashable:
    match node:
        case ops.Number():
            return node.value
        case ops.Read():
            return node.slot
        case ops.Rating():
            return node.column
        case ops.Apply():
            return node.operator
        case ops.Inquire():
            return node.what
        case ops.Over():
            return node.fold, node.squad
        case ops.Dice() | ops.Checked():
            return node
        case _:
            assert_never(node)


def _reads(node: Expression) -> Iterator[Slot]:
    if isinstance(node, ops.Read):
        yield (slot := node.slot)
        if slot.per:
            return
        if holds(CLUBS, slot.index) or holds(STANDING, slot.index) or slot is the.OCCUPIED.slot:
            yield PLAYERS
        elif holds(FIELD, slot.index):
            yield MOVES
    elif isinstance(node, ops.Inquire | ops.Over):
        yield PLAYERS
    elif isinstance(node, ops.Dice):
        yield CHANCE
