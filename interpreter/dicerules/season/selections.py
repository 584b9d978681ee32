"""Reads back the sides that native code has picked, and the counters that a game has left."""

from __future__ import annotations

from collections.abc import Iterator

from dicerules.baseball.season.state import Sides, Suited
from dicerules.compiler.records import Shapes, span
from dicerules.language.tree import Per
from dicerules.rules.teams import Selection
from dicerules.season.packing import PackedLeague
from dicerules.season.records import LeftCounters


class SelectionReader:
    """Each method takes the numbers of a `Sides`. A season has too many to make views of them."""

    def __init__(self, packed: PackedLeague, shapes: Shapes) -> None:
        self._lasting, self._spellings, self._shapes = packed.lasting, packed.spellings, shapes
        self._ids = ["", *(one.id for one in packed.members)]
        cards = shapes.places(Sides).lineups
        self._positions = [span(card.positions) for card in cards]
        self._lists = [
            [
                (one.count, span(one.items).start)
                for one in (card.batters, card.pitchers, card.bench)
            ]
            for card in cards
        ]
        rosters = [one.roster for one in packed.league.franchises]
        self._guests = {
            one.id: (one.id, rosters[one.listed_by], one.person.teams[one.listed_by])
            for one in packed.members
            if one.listed_by != one.team
        }

    def selections(self, sides: list[int]) -> tuple[Selection, ...]:
        return self._selection(sides, 0), self._selection(sides, 1)

    def counters_left(self, sides: list[int]) -> tuple[LeftCounters, ...]:
        """Those that the game has changed."""
        left: tuple[dict[str, dict[str, int]], ...] = ({}, {})
        for side in (0, 1) if self._lasting else ():
            for name, who, brought, after in self._counters(sides, side):
                if after != brought:
                    left[side].setdefault(who, {})[name] = after
        return left

    def _selection(self, sides: list[int], side: int) -> Selection:
        ids = self._ids
        batters, pitchers, bench = [
            tuple([ids[member] for member in sides[first : first + sides[count]]])
            for count, first in self._lists[side]
        ]
        positions = map(self._spellings.__getitem__, sides[self._positions[side]])
        selection = Selection(tuple(zip(batters, positions, strict=False)), pitchers, bench)
        if self._lasting:
            values = self._counters(sides, side)
            carried = (
                (name, who, n) for name, who, n, _ in values if n != self._lasting[name].start
            )
            selection = selection._replace(counters=tuple(dict.fromkeys(carried)))
        if self._guests:
            on_hand = dict.fromkeys((*batters, *pitchers, *bench))
            guests = tuple(self._guests[who] for who in on_hand if who in self._guests)
            selection = selection._replace(guests=guests)
        return selection

    def _counters(self, cells: list[int], side: int) -> Iterator[tuple[str, str, int, int]]:
        """Each counter, whose it is, and its values before and after the game."""
        sides = self._shapes.view(Sides, cells)
        players = slice(sides.first_players[side], sides.first_players[side + 1])
        suited, one = cells[span(sides.suited.items)], self._shapes.places(Suited)
        step = span(one).stop
        for number, (name, counter) in enumerate(self._lasting.items()):
            if counter.per is Per.TEAM:
                own = sides.team_counters[side][number]
                yield name, "", own.brought, own.left
                continue
            places = (one.member, one.counters[number].brought, one.counters[number].left)
            for member, *values in zip(*(suited[n::step][players] for n in places), strict=True):
                yield name, self._ids[member], values[0], values[1]
