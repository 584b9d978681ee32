"""A league in native code, with a machine for each way in which its parks play the game."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any

from dicerules.baseball.scorebook import Scorebook
from dicerules.baseball.season import days
from dicerules.baseball.season.state import Season
from dicerules.baseball.teams import Teams
from dicerules.compiler.records import Halted, bytes_of
from dicerules.diagnostics import UsageError
from dicerules.engine.native import machine_for
from dicerules.play.seeds import stream_of
from dicerules.program.lowering import program_of
from dicerules.rules.ruleset import Rules
from dicerules.rules.teams import Selection
from dicerules.season.model import Fixture
from dicerules.season.packing import PackedLeague
from dicerules.season.records import GameRecord
from dicerules.season.selections import SelectionReader
from dicerules.season.standings import Ledger

_ENTRIES = (days.play_games, days.note_game, days.suppose_game)


class Park:
    """The game as some of the teams play it at home."""

    def __init__(self, packed: PackedLeague, rules: Rules, *, keeps_sheets: bool) -> None:
        program = program_of(rules)
        self.layout, cards = program.layout, packed.cards_for(rules, program.layout)
        sizes = cards.sizes | packed.sizes(keeps_sheets=keeps_sheets)
        sizes["outcomes"] = len(program.outcomes)
        self.machine = machine_for(program, sizes, *_ENTRIES, keeps_sheets=keeps_sheets)
        self.season, self.schedule = self.machine[Season], self.machine[days.Schedule]
        self.book = self.machine[Scorebook]
        packed.write(self.season, self.machine[Teams], cards, self.layout)
        packed.write_schedule(self.schedule)
        self.so_far = bytes_of(self.season.so_far)
        self.selections = SelectionReader(packed, self.season)


class NativeSeason:
    """It begins on opening day. Games must be given to it in order."""

    def __init__(self, packed: PackedLeague, *, keeps_sheets: bool) -> None:
        self.packed, self.league = packed, packed.league
        # Only a program in which pitchers may bat looks out for a rating that one lacks.
        used = dict.fromkeys((*self.league.parks, *self.league.playoff_parks))
        strictest = {_kind(r): r for r in sorted(used, key=lambda r: not r.game.designated_hitter)}
        parks = {kind: Park(packed, r, keeps_sheets=keeps_sheets) for kind, r in strictest.items()}
        self._park_of = {rules: parks[_kind(rules)] for rules in used}
        self.parks = list(parks.values())
        self.park = self.parks[0]  # which has the season so far
        self._opening_day = bytes(self.park.so_far)
        self._seed = 0, 0

    def restart(self, seed: int, season: int = 0) -> None:
        self.park.so_far[:] = self._opening_day
        self._seed = seed, season
        for park in self.parks:
            park.schedule.seed = stream_of(seed, season)

    @cached_property
    def stretches(self) -> list[list[Fixture]]:
        """Of the schedule, each of which can be played at one go."""
        alike = groupby(self.league.schedule, lambda game: self._park_of[self.league.park(game)])
        return [list(stretch) for _, stretch in alike]

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger(len(self.league.franchises), self.league.schedule)

    def turn_to(self, game: Fixture) -> int:
        """Makes it the next game, and gives its place in `Schedule`."""
        park = self._park_of[self.league.park(game)]
        if park is not self.park:
            park.so_far[:], self.park = self.park.so_far, park
        place = park.schedule.next = min(game.number - 1, len(self.league.schedule))
        if place == len(self.league.schedule):
            self.packed.write_game(park.schedule.games[place], game)
        return place

    def play(self, games: Sequence[Fixture]) -> slice:
        """A stretch, or any one game. It gives their places in `Schedule`."""
        first = self.turn_to(games[0])
        self.park.schedule.stop, self.park.schedule.is_played = first + len(games), True
        try:
            self.run(days.play_games)
        except Halted:
            game = games[self.park.schedule.next - first]
            self._check_sides(game)
            # The same game, a throw at a time, says what failed.
            GameRecord(game, self.park.selections()).played_out(self.league, *self._seed)
            raise
        return slice(first, first + len(games))

    def sides(self, game: Fixture) -> tuple[Selection, ...]:
        """It is set up, and not played."""
        first = self.turn_to(game)
        self.park.schedule.stop, self.park.schedule.is_played = first + 1, False
        try:
            self.run(days.play_games)
        except Halted:
            self._check_sides(game)
            raise
        return self.park.selections()

    def run(self, entry: Callable[..., Any]) -> None:
        self.park.machine.run(entry)

    def _check_sides(self, game: Fixture) -> None:
        season = self.park.season
        if team := season.short_of_players:
            season.short_of_players = 0
            name = self.league.franchises[team - 1].name
            raise UsageError(
                f"{name} cannot field a whole side in {self.league.matchup(game)}.",
                "Too many of its players are out or have been traded. Bring some back, or move "
                "others to it.",
            ) from None


def _kind(rules: Rules) -> Hashable:
    """Whether pitchers bat is in the lineups, and not in the program."""
    game = rules.game
    return game.innings, game.outs, game.walk_off, game.max_runs, *rules.options.values()
