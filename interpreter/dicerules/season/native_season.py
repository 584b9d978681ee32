"""A league in native code, with a machine for each way in which its parks play the game."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from itertools import groupby

from dicerules.baseball.scorebook import Scorebook
from dicerules.baseball.season import days
from dicerules.baseball.season.state import SeasonState
from dicerules.baseball.teams import Teams
from dicerules.compiler.records import Halted, bytes_of, cells_of, sized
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

_ENTRIES = (days.play_games, days.note_games)


class Park:
    """The game as some of the teams play it at home."""

    def __init__(self, packed: PackedLeague, rules: Rules, *, keeps_sheets: bool) -> None:
        program = program_of(rules)
        self.layout, cards = program.layout, packed.cards_for(rules, program.layout)
        sizes = cards.sizes | packed.sizes(keeps_sheets=keeps_sheets)
        sizes["outcomes"] = len(program.outcomes)
        self.machine = machine_for(program, sizes, *_ENTRIES, keeps_sheets=keeps_sheets)
        self.season, self.schedule = self.machine[SeasonState], self.machine[days.Schedule]
        self.book = self.machine[Scorebook]
        packed.write(self.season, self.machine[Teams], cards, self.layout)
        packed.write_schedule(self.schedule)
        self.so_far = bytes_of(self.season.so_far)
        self.reader = SelectionReader(packed, sized(**sizes))

    def selections(self) -> tuple[Selection, ...]:
        """Of the game that was set up last."""
        return self.reader.selections(cells_of(self.season.sides))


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

    def batches(self, games: Iterable[Fixture]) -> list[list[Fixture]]:
        """Each can be taken at one go: its games are in a row of the schedule, in parks alike."""
        regular = len(self.league.schedule)

        def batch(numbered: tuple[int, Fixture]) -> Hashable:
            count, game = numbered
            playoff = max(game.number - regular, 0)
            return game.number - count, playoff, self._park_of[self.league.park(game)]

        return [[game for _, game in some] for _, some in groupby(enumerate(games), batch)]

    @cached_property
    def regular_season(self) -> list[list[Fixture]]:
        return self.batches(self.league.schedule)

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger(len(self.league.franchises), self.league.schedule)

    def turn_to(self, batch: Sequence[Fixture]) -> days.Schedule:
        park = self._park_of[self.league.park(batch[0])]
        if park is not self.park:
            park.so_far[:], self.park = self.park.so_far, park
        schedule, spare = park.schedule, len(self.league.schedule)
        schedule.next = min(batch[0].number - 1, spare)
        schedule.stop = schedule.next + len(batch)
        if schedule.next == spare:
            self.packed.write_game(schedule.games[spare], batch[0])
        return schedule

    def run(self, batch: Sequence[Fixture], task: days.Task) -> None:
        """Afterwards the park's `schedule` says how far it got, even if a rule has failed."""
        schedule = self.turn_to(batch)
        first, schedule.task = schedule.next, task
        try:
            self.park.machine.run(days.play_games)
        except Halted:
            game = batch[schedule.next - first]
            self._check_sides(game)
            # The same game, a throw at a time, says what failed.
            GameRecord(game, self.park.selections()).played_out(self.league, *self._seed)
            raise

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
