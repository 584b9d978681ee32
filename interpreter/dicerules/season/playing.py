"""Has the managers play whole seasons, with no record of each throw.

The games are the very ones that a book would play from the same seed, a throw at a time.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import Any

from dicerules.engine.runner import repays_compiling, runner_of
from dicerules.engine.runtime.failing import Failed
from dicerules.scoring.lines import line_in, pitching_line_in
from dicerules.scoring.scorebook import LINE
from dicerules.season import loop, workload
from dicerules.season.lineups import LineupPlan
from dicerules.season.model import FIGURES_OF, ROLES, Figures, Fixture, League, Role
from dicerules.season.packing import Packed
from dicerules.season.playoffs import Postseason
from dicerules.season.records import game_keys
from dicerules.season.seasons import Season
from dicerules.season.standings import Ledger, Result, Standing, ranking
from dicerules.season.totals import Totals

_MODULES = (workload, loop)
_SECONDS_A_GAME = 0.0015  # in plain Python
_PLAYOFF_GAMES = 10  # a guess, for a league that has nothing else
_GAMES_IN_A_BATCH = (2_000, 100_000)  # plain, and native


class Seasons:
    """Plays one season after another, and adds up the players' lines.

    `share` is how many seasons this process is likely to play, which decides whether to compile.
    """

    def __init__(self, league: League, share: int = 1) -> None:
        self.league, self._packed = league, Packed(LineupPlan(league))
        self._ledger = Ledger(len(league.franchises), league.schedule)
        self._scores: list[int] = []  # of the latest season: away and home, for each game
        self._runs: list[int] = []
        parks = {id(park): park for park in (*self._packed.parks, *self._packed.playoff_parks)}
        games = len(league.schedule) or _PLAYOFF_GAMES
        seconds = share * games * _SECONDS_A_GAME / len(parks)
        native = all(repays_compiling(p.program, _MODULES, seconds) for p in parks.values())
        runners = {n: runner_of(p.program, _MODULES, native=native) for n, p in parks.items()}
        _, self._ints, native = next(iter(runners.values()))
        self.batch = max(_GAMES_IN_A_BATCH[native] // games, 1)  # seasons that are worth a task
        self._plays = {
            n: partial(runners[n].play, self._ints(park.state), self._ints(park.data))
            for n, park in parks.items()
        }
        self._x = self._ints(self._packed.x)
        self._opening_day = self._ints(self._packed.x[: self._packed.orders])
        self._books = [self._ints([0] * self._packed.book_size) for _ in range(2)]
        by_park = groupby(league.schedule, lambda game: id(self._packed.parks[game.home]))
        self._stretches = [list(games) for _, games in by_park]

    def play(self, seed: int, season: int) -> tuple[list[Standing], Postseason]:
        league, packed, x = self.league, self._packed, self._x
        x[: packed.orders] = self._opening_day
        self._scores, self._runs = [], []
        for games in self._stretches:
            self._run(games, games[0].number - 1, (0, 0), seed, season)
        table = self._ledger.standings(self._scores, self._runs)

        def play_off(game: Fixture, played: tuple[int, int]) -> Result:
            row = packed.games + len(league.schedule) * loop.GAME_ROW
            cards = map(packed.card, game.teams, packed.plan.cards(game, played))
            x[row + loop.GAME_DAY : row + loop.GAME_KEY] = (game.day, *cards)
            self._run([game], len(league.schedule), played, seed, season)
            return self._result(-2)

        return table, Postseason(league, ranking(table), play_off)

    def results(self) -> dict[int, Result]:
        """Of the latest season, by the games' numbers."""
        return dict(enumerate(map(self._result, range(0, len(self._scores), 2)), 1))

    def _result(self, away: int) -> Result:
        scores, runs = self._scores, self._runs
        return Result((scores[away], scores[away + 1]), (runs[away], runs[away + 1]))

    def take_book(self, *, playoffs: bool = False) -> list[int]:
        """The scorebook of all the seasons since it was last taken. Books can be added up."""
        book, self._books[playoffs] = (
            self._books[playoffs],
            self._ints([0] * self._packed.book_size),
        )
        return _listed(book)

    def totals(self, book: Sequence[int]) -> Totals:
        packed = self._packed
        totals: dict[tuple[Role, int, str], Figures] = {}
        for person, (team, who) in enumerate(packed.people):
            for pitching, role in enumerate(ROLES):
                counts = packed.appearances + (2 * person + pitching) * loop.APPEARANCE
                first = packed.line(person, pitching)
                if not book[counts + loop.GAMES_PLAYED] and not any(book[first : first + LINE]):
                    continue
                line = (pitching_line_in if pitching else line_in)(book, first)
                figures = {name: int(getattr(line, name)) for name in FIGURES_OF[role]}
                figures["games"] = book[counts + loop.GAMES_PLAYED]
                figures["starts"] = book[counts + loop.GAMES_STARTED]
                if any(figures.values()):
                    totals[role, team, self.league.person(team, who).id] = figures
        return totals

    def _run(
        self, games: Sequence[Fixture], place: int, played: tuple[int, int], seed: int, season: int
    ) -> None:
        """The games are in one park, and their rows begin at this place among all the games'."""
        packed, x, is_playoff = self._packed, self._x, place >= len(self.league.schedule)
        park = (packed.playoff_parks if is_playoff else packed.parks)[games[0].home]
        first = packed.games + place * loop.GAME_ROW
        end = first + len(games) * loop.GAME_ROW
        keys = game_keys(seed, season, games[0].number, len(games))
        x[first + loop.GAME_KEY : end : loop.GAME_ROW] = keys
        orders = {**park.orders, loop.NEXT_GAME: first, loop.LAST_GAME: end - loop.GAME_ROW}
        for order, value in orders.items():
            x[packed.orders + order] = value
        try:
            self._plays[id(park)](self._books[is_playoff], x)
        except Failed:  # the same game, a throw at a time, says why
            game = games[(x[packed.orders + loop.NEXT_GAME] - first) // loop.GAME_ROW]
            packed.workloads.x = _listed(x[: packed.orders])
            packed.workloads.record(game, played).played_out(self.league, seed, season)
            raise
        for pairs, away in ((self._scores, loop.GAME_SCORE), (self._runs, loop.GAME_RUNS)):
            both = [0] * 2 * len(games)
            for side in (0, 1):
                both[side::2] = _listed(x[first + away + side : end : loop.GAME_ROW])
            pairs += both


def _listed(numbers: Any) -> list[int]:
    """Native code works on NumPy's arrays."""
    return numbers if isinstance(numbers, list) else numbers.tolist()


def play_season(league: League, seed: int) -> Season:
    seasons = Seasons(league)
    seasons.play(seed, 0)
    totals = seasons.totals(seasons.take_book()), seasons.totals(seasons.take_book(playoffs=True))
    return Season.from_totals(league, seed, seasons.results(), totals)
