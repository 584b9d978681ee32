"""Reads back the sides that native code has picked, and the counters that a game has left."""

from __future__ import annotations

from collections.abc import Iterator

from dicerules.baseball.season.state import NO_PLACE, Season
from dicerules.baseball.state import GameState
from dicerules.compiler.containers import List
from dicerules.compiler.records import cells_of
from dicerules.rules.teams import Selection
from dicerules.season.packing import PackedLeague
from dicerules.season.records import LeftCounters


class SelectionReader:
    def __init__(self, packed: PackedLeague, season: Season) -> None:
        self._packed, self._season, self._cards = packed, season, list(season.lineups)
        self._ids = ["", *(one.id for one in packed.members)]
        rosters = [one.roster for one in packed.league.franchises]
        self._guests = {
            one.id: (one.id, rosters[one.listed_by], one.person.teams[one.listed_by])
            for one in packed.members
            if one.listed_by != one.team
        }

    def __call__(self) -> tuple[Selection, ...]:
        return self._side(0), self._side(1)

    def left_by(self, game: GameState) -> tuple[LeftCounters, ...]:
        """The counters that last, where the game that has just been played has changed them."""
        left: tuple[dict[str, dict[str, int]], ...] = ({}, {})
        for side in (0, 1) if self._packed.lasting else ():
            for name, who, before, after in self._counters(side, game):
                if after != before:
                    left[side].setdefault(who, {})[name] = after
        return left

    def _side(self, side: int) -> Selection:
        card, spellings = self._cards[side], self._packed.spellings
        batters, pitchers, bench = map(self._named, (card.batters, card.pitchers, card.bench))
        lineup = tuple(
            zip(batters, map(spellings.__getitem__, cells_of(card.positions)), strict=False)
        )
        if not (self._packed.lasting or self._guests):
            return Selection(lineup, pitchers, bench)
        lasting, on_hand = self._packed.lasting, dict.fromkeys((*batters, *pitchers, *bench))
        values = self._counters(side, self._season.blank)
        carried = ((name, who, n) for name, who, n, _ in values if n != lasting[name].start)
        guests = (self._guests[who] for who in on_hand if who in self._guests)
        return Selection(lineup, pitchers, bench, tuple(dict.fromkeys(carried)), tuple(guests))

    def _named(self, members: List[int]) -> tuple[str, ...]:
        return tuple(map(self._ids.__getitem__, members.as_a_list()))

    def _counters(self, side: int, game: GameState) -> Iterator[tuple[str, str, int, int]]:
        """Each counter, whose it is, its value when the game began, and its value in this state."""
        season = self._season
        players = range(*cells_of(season.first_players)[side : side + 2])
        for number, name in enumerate(self._packed.lasting):
            counter = season.lasting[number]
            if (place := counter.of_player) == NO_PLACE:
                bats = game.offense.leadoff == players[0]
                now = game.counters[counter.of_offense if bats else counter.of_defense]
                yield name, "", season.team_counters[side][number], now
                continue
            for player in players:
                suited, now = season.suited[player], game.players[player].counters[place]
                yield name, self._ids[suited.member], suited.counters[number], now
