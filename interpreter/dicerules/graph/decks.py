"""What a match does with its decks, and so how much of them a node must remember."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from functools import cache

from dicerules.baseball.state import Phase
from dicerules.compiler.records import span
from dicerules.diagnostics import Span
from dicerules.engine.match import Match
from dicerules.language import tree
from dicerules.language.decks import Deck
from dicerules.language.dice import Die, Face, ReadAs, dice_in
from dicerules.program import ops
from dicerules.program.places import PLACE, Part

_OPENING = (Phase.BEFORE_HALF, Phase.BEFORE_BATTER, Phase.TURN)


class DeckSurvey:
    """Piles go by their numbers in the `Layout`. If `cards_come_back`, every deck is always full:
    that game has far fewer states, and all that can happen in the real one can happen in it."""

    def __init__(self, match: Match, cards_come_back: bool) -> None:
        self.cards_come_back = cards_come_back and bool(match.layout.piles)
        self._match, self._program, self._layout = match, match.program, match.layout
        self._rated = {die for pool in match.cards.pools for die in dice_in(pool)}
        self.places: list[Part] = [*map(span, self._layout.view(match.layout.blank(0)).piles)]
        self.alike = cache(self._alike)
        self._used: set[int] = set()
        self._unread: dict[int, list[Part]] = {}
        self._fresh: set[Deck] = set()  # those that no half-inning hands on to the next
        if self.places:
            self._survey_shuffles()

    @property
    def carries_over(self) -> bool:
        """Whether a half-inning can begin with cards gone."""
        return not self.cards_come_back and len(self._fresh) < len(self._layout.piles)

    def links(self) -> Iterator[Span]:
        """The decks in which one side's half-innings can leave their mark on the other's."""
        shuffles = (op for op in self._program.ops if isinstance(op, ops.Shuffle))
        touched = self._used.union(*(op.piles for op in shuffles))
        for deck, (batting, fielding) in self._layout.piles.items():
            shared = {batting, fielding} <= touched and {batting, fielding} & self._used
            if shared and not (deck in self._fresh or self.cards_come_back):
                yield deck.at

    def forget(self, cells: list[int], *, between_turns: bool) -> None:
        """A pile that is sure to be shuffled before its next draw is as good as full."""
        unread = self._unread.get(cells[PLACE.phase], []) if between_turns else []
        for place in self.places if self.cards_come_back else unread:
            _fill(cells, place)

    def forget_fresh(self, cells: list[int]) -> None:
        """At the end of a half-inning."""
        for place in self._unread.get(Phase.OVER, ()):
            _fill(cells, place)

    def keep_one_side(self, cells: list[int]) -> None:
        for pile, place in enumerate(self.places):
            if pile not in self._used:
                _fill(cells, place)

    def exchange_alike(self, cells: list[int]) -> None:
        """Of cards that are alike, the first are taken to be the ones that have gone."""
        for deck, piles in self._layout.piles.items():
            groups = [kinds for kinds in self.alike(deck) if len(kinds) > 1]
            for pile in set(piles) if groups else ():
                drawn = self._layout.view(cells).piles[pile].drawn
                for kinds in groups:
                    gone = sum(drawn[kind] for kind in kinds)
                    for kind in kinds:
                        drawn[kind] = min(gone, deck.weights[kind])
                        gone -= drawn[kind]

    def _alike(self, deck: Deck) -> list[list[int]]:
        """Its kinds of card, in groups that no rule can tell apart."""
        marks = self._fields_read(deck) if deck.fields else self._rows_found(deck)
        groups = defaultdict[Hashable, list[int]](list)
        for kind, face in enumerate(deck.faces):
            groups[*(mark[face] for mark in marks)].append(kind)
        return list(groups.values())

    def _fields_read(self, deck: Deck) -> list[Mapping[Face, Hashable]]:
        read = (node for node in self._match.rules.nodes() if isinstance(node, tree.CardField))
        names = {node.name for node in read if node.deck is deck}
        return [deck.fields[name].values for name in names]

    def _rows_found(self, deck: Deck) -> list[Mapping[Face, Hashable]]:
        """A card that only ever picks a row is known by its rows."""
        marks: list[Mapping[Face, Hashable]] = []
        for chart in {op.chart for op in self._program.ops if isinstance(op, ops.ThrowDice)}:
            if deck not in self._dice_of(chart):
                continue
            (part, *others), rows = chart.table.parts, chart.table.rows
            is_alone = isinstance(part.dice, tree.Constant) and part.dice.value is deck
            if others or part.name or part.read is not ReadAs.TOTAL or not is_alone or not rows:
                return [{face: face for face in deck.faces}]
            unnamed = None if rows.bounded else rows.otherwise
            marks.append({face: rows.naming(face) or unnamed or face for face in deck.faces})
        return marks

    def _dice_of(self, chart: ops.Chart) -> set[Die]:
        found: set[Die] = set()
        for node in (node for part in chart.parts for node in ops.within(part.dice)):
            if isinstance(node, ops.Dice):
                found |= {node.which} if isinstance(node.which, Die) else self._rated
        return found

    def _drawn_by(self, body: ops.Ops) -> set[int]:
        """The piles that these operations can draw from, with all that they call."""
        piles, bodies, called = set[int](), [body], set[ops.Block]()
        for op in (op for one in bodies for op in ops.walk(one)):
            if isinstance(op, ops.ThrowDice):
                decks = self._layout.piles.keys() & self._dice_of(op.chart)
                piles |= {self._layout.pile_of(deck, op.chart.table.by) for deck in decks}
            elif isinstance(op, ops.Call) and op.block not in called:
                called.add(op.block)
                bodies.append(op.block.ops)
        return piles

    def _shuffled_first(self, body: ops.Ops) -> set[int]:
        """The piles that these operations always shuffle before they draw from them."""
        shuffled, drawn = set[int](), set[int]()
        for op in body:
            if isinstance(op, ops.Shuffle):
                shuffled |= {*op.piles} - drawn
            drawn |= self._drawn_by((op,))
        return shuffled

    def _survey_shuffles(self) -> None:
        bodies = dict(zip(Phase, (block.ops for block in self._program.phases), strict=False))
        drawn = {phase: self._drawn_by(body) for phase, body in bodies.items()}
        self._used = set[int]().union(*drawn.values())
        fresh = self._shuffled_first(bodies[Phase.AFTER_HALF][::-1])
        for phase in _OPENING:
            shuffled = self._shuffled_first(bodies[phase])
            self._unread[phase] = [self.places[pile] for pile in shuffled]
            # Play can pass over the batter's phases, but never over the first.
            outside = [piles for other, piles in drawn.items() if not phase <= other <= Phase.TURN]
            fresh |= shuffled if phase == Phase.BEFORE_HALF else shuffled.difference(*outside)
        piles = self._layout.piles
        self._fresh = {deck for deck in piles if {*piles[deck]} & self._used <= fresh}
        self._unread[Phase.OVER] = [self.places[n] for deck in self._fresh for n in piles[deck]]


def _fill(cells: list[int], pile: Part) -> None:
    cells[pile] = [0] * (pile.stop - pile.start)
