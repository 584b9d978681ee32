"""Groups the ways in which dice can fall by what they lead to, so that each is played once."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import compress
from math import lcm, prod
from typing import NamedTuple

from dicerules import limits
from dicerules.engine.decks import CardsLeft
from dicerules.engine.faults import Fault
from dicerules.engine.notes import Landed
from dicerules.engine.questions import Answer, Throw
from dicerules.engine.stepper import Stepper
from dicerules.engine.watcher import Watcher
from dicerules.graph.decks import DeckSurvey
from dicerules.graph.samples import readings_of, some_ways
from dicerules.graph.size import TooLarge, remembered_throw
from dicerules.language.chances import WayToFall, chance_of, ways_to_fall
from dicerules.language.decks import Deck
from dicerules.language.dice import Combined, DiceError, Die, Face, Pool
from dicerules.program import ops
from dicerules.program.uses import Slots
from dicerules.rules.tables import Row

_MOST_DRAWS = 2_000  # for one throw. Each leaves a deck in another state
_MOST_UNSAMPLED = 1_000  # falls that are remembered


class RollGroup(NamedTuple):
    """One of several answers that all play alike, with their chance and the rows they reach."""

    chance: Fraction
    answer: Answer
    rows: Collection[Row] = ()
    meaning: Hashable = None  # equal for all throws that do the same in the same place
    landed: Landed | None = None  # the throw, already read


class Throws:
    def __init__(self, stepper: Stepper, decks: DeckSurvey, *, samples: bool = False) -> None:
        self.stepper, self._decks, self._samples = stepper, decks, samples
        self.sampled: set[ops.Chart] = set()
        self._known: dict[Hashable, list[RollGroup]] = {}

    def roll_groups(
        self, host: Watcher, chart: ops.Chart, later: Slots, most: int
    ) -> list[RollGroup]:
        """`later` are the parts that can be read afterwards. Raises `TooLarge` if those alone would
        make `most` groups or more. The watcher's state is used up."""
        try:
            throw = self.stepper.with_decks(host, self.stepper.throw(host, chart))
        except Fault:
            return [RollGroup(Fraction(1), ())]  # which fails in the same way when it is played
        given = self.stepper.given(host, chart)
        key = (chart, throw.pools, later, given, *throw.decks.values())
        if key not in self._known:
            kept = [part.slot in later or not chart.rows for part in chart.parts]
            apart = 1 if throw.decks else prod(map(len, compress(readings_of(throw), kept)))
            decks = [throw.decks[die].deck for die in throw.dice if die in throw.decks]
            if prod(len(self._decks.alike(deck)) for deck in decks) > _MOST_DRAWS:
                reason = f'table "{chart.table.name}" draws in more than {_MOST_DRAWS:,} ways'
                raise TooLarge(chart.table.at, reason)
            if self._samples and apart > _MOST_UNSAMPLED:
                self.sampled.add(chart)
                ways, kept = some_ways(throw, chart, given[0]), [False] * len(kept)
            elif apart >= most:
                raise remembered_throw(chart.table)
            else:
                ways = self._all_ways(throw)
            self._known[key] = self._group(host, chart, throw, ways, kept)
        return self._known[key]

    def _all_ways(self, throw: Throw) -> list[WayToFall]:
        try:
            return self._ways(throw)
        except DiceError:
            reason = f'table "{throw.table.name}" is thrown in more than {limits.READINGS:,} ways'
            raise TooLarge(throw.table.at, reason) from None

    def _group(
        self, host: Watcher, chart: ops.Chart, throw: Throw, ways: list[WayToFall], kept: list[bool]
    ) -> list[RollGroup]:
        remembered = [die in throw.decks and not self._decks.cards_come_back for die in throw.dice]
        groups: dict[Hashable, tuple[list[WayToFall], RollGroup, set[Row]]] = {}
        for way in ways:
            meaning: tuple[Hashable, ...]
            try:
                landed = self.stepper.land(host, chart, throw, way.faces)
                meaning = (chart.meanings[landed.path], *compress(landed.readings, kept))
                meaning += tuple(compress(way.faces, remembered))
            except Fault as fault:
                landed, meaning = None, (fault.diagnostics[0].at,)
            if meaning not in groups:
                groups[meaning] = ([], RollGroup(Fraction(), way.faces, (), meaning, landed), set())
            alike, _, reached = groups[meaning]
            alike.append(way)
            reached.update(chart.paths[landed.path] if landed else ())
        return [
            first._replace(chance=chance_of(alike), rows=frozenset(rows))
            for alike, first, rows in groups.values()
        ]

    def _ways(self, throw: Throw) -> list[WayToFall]:
        """Each way to draw the throw's cards, with each way for its dice to fall."""
        reads = [part.read for part in throw.table.parts]
        if not throw.decks:
            return ways_to_fall(zip(throw.pools, reads, strict=True))
        ways: list[tuple[Fraction, WayToFall]] = []
        for chance, cards in self._draws([d for d in throw.dice if d in throw.decks], throw.decks):
            in_turn = iter(cards)
            pools = [_with_cards(pool, in_turn) for pool in throw.pools]
            ways += ((chance, way) for way in ways_to_fall(zip(pools, reads, strict=True)))
            if len(ways) > limits.READINGS:
                raise DiceError("too many")
        whole = lcm(*{chance.denominator for chance, _ in ways})
        return [
            way._replace(weight=int(way.weight * chance * whole), out_of=way.out_of * whole)
            for chance, way in ways
        ]

    def _draws(
        self, decks: Sequence[Die], left: Mapping[Die, CardsLeft]
    ) -> Iterator[tuple[Fraction, tuple[Face, ...]]]:
        """Of the cards that are alike, the first that is left stands for them all."""
        if not decks:
            yield Fraction(1), ()
            return
        cards = left[decks[0]]
        counts, total, later = cards.counts, cards.total, decks[1:]
        for kinds in self._decks.alike(cards.deck):
            if copies := sum(counts[kind] for kind in kinds):
                face = cards.deck.faces[next(kind for kind in kinds if counts[kind])]
                after = {**left, cards.deck: cards.without(face)} if later else left
                for chance, rest in self._draws(later, after):
                    yield chance * copies / total, (face, *rest)


def _with_cards(pool: Pool, cards: Iterator[Face]) -> Pool:
    if isinstance(pool, Combined):
        return Combined(
            pool.operator, _with_cards(pool.left, cards), _with_cards(pool.right, cards)
        )
    return _always(next(cards)) if isinstance(pool, Deck) else pool


@lru_cache(maxsize=4096)
def _always(face: Face) -> Die:
    return Die(str(face), (face,), (1,))
