"""The playoffs, as far as their games have been played."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import TypeAlias

from dicerules.season.model import Fixture, LeagueOutline
from dicerules.season.standings import Result

# None is a game not yet played.
Play: TypeAlias = Callable[[Fixture], Result | None]

_TIES = 20  # a series with so many goes to whoever leads it, or else to the higher seed


@dataclass
class Series:
    title: str
    best_of: int
    teams: tuple[int, int]  # the higher seed first
    day: int  # of its latest game
    hosts: tuple[int, ...] = ()  # as for a `Round`
    wins: list[int] = field(default_factory=lambda: [0, 0])
    games: list[Fixture] = field(default_factory=list)

    @property
    def winner(self) -> int | None:
        over = max(self.wins) > self.best_of // 2 or len(self.games) - sum(self.wins) >= _TIES
        return self.teams[self.wins[1] > self.wins[0]] if over else None

    def next_game(self, number: int) -> Fixture:
        """By default the higher seed hosts the first games and the last. A move takes a day."""
        middle = self.best_of // 2
        stands = self.hosts or ((middle + 2) // 2, middle)
        travels = bisect_right(list(accumulate(stands)), sum(self.wins)) % 2
        home, away = self.teams[::-1] if travels else self.teams
        stays = bool(self.games) and self.games[-1].home == home
        return Fixture(number, self.day + (1 if stays else 2), away, home)


class Postseason:
    """What follows a regular season whose teams finished in the order of `ranking`."""

    def __init__(self, league: LeagueOutline, ranking: list[int], play: Play) -> None:
        self.series: list[Series] = []
        self.waiting: Fixture | None = None  # the first game that has not been played
        self.pennants: list[int] = []
        self.champion: int | None = None
        self._league, self._ranking, self._play = league, ranking, play
        self._number = len(league.schedule) + 1
        self._day = league.schedule[-1].day if league.schedule else -1
        self._round = 0

        places = league.playoffs.places if league.playoffs else {}
        seeds = {
            name: self._seeded(teams)[: places.get(name) or 1]
            for name, teams in league.conferences.items()
        }
        taking_part = {name for name in seeds if places.get(name) or len(seeds) == 1}
        self.qualified = [team for name in seeds if name in taking_part for team in seeds[name]]
        self.pennants = sorted(self._knock_out(seeds), key=ranking.index)
        if finalists := [team for team in self.pennants if team in self.qualified]:
            self.champion = next(iter(self._knock_out({"": finalists})), None)

    def _seeded(self, teams: list[int]) -> list[int]:
        """Division winners come first, then any others who are sure of a place, then wild cards."""
        franchises, playoffs = self._league.franchises, self._league.playoffs
        sure = playoffs.from_each_division if playoffs else 1
        above, finish = Counter[str](), {}
        for team in (team for team in self._ranking if team in teams):
            finish[team] = min(above[franchises[team].division], sure)
            above[franchises[team].division] += 1
        return sorted(finish, key=finish.__getitem__)

    def _knock_out(self, seeds: dict[str, list[int]]) -> list[int]:
        """The last team left in each field, or none if a game is still to be played."""
        first_seeds = [team for teams in seeds.values() for team in teams]
        while any(len(teams) > 1 for teams in seeds.values()):
            assert self._league.playoffs
            alive = sum(map(len, seeds.values()))
            begun = [
                self._series(
                    name if alive > 2 else "", len(teams), sorted(pair, key=first_seeds.index)
                )
                for name, teams in seeds.items()
                for pair in _pairs(teams)
            ]
            self.series += begun
            if not self._play_round(begun):
                return []
            beaten_by = {t: one.winner for one in begun for t in one.teams if t != one.winner}
            for name, teams in seeds.items():
                # In a fixed bracket, a team that beats a higher seed takes its place.
                fixed = self._league.playoffs.fixed_bracket
                heirs = (beaten_by.get(team, team) if fixed else team for team in teams)
                seeds[name] = [
                    t for t in dict.fromkeys(heirs) if t is not None and t not in beaten_by
                ]
            self._round, self._day = self._round + 1, max(one.day for one in begun)
        return [teams[0] for teams in seeds.values()]

    def _series(self, conference: str, left: int, teams: list[int]) -> Series:
        assert self._league.playoffs
        rounds = self._league.playoffs.rounds
        best_of, name, hosts = rounds[min(self._round, len(rounds) - 1)]
        if not name or self._round >= len(rounds):
            stage = "final" if left == 2 else f"round {self._round + 1}"
            name = stage if conference else stage.capitalize()
        title = f"{conference} {name}".strip()
        return Series(title, best_of, (teams[0], teams[1]), self._day, hosts)

    def _play_round(self, begun: list[Series]) -> bool:
        while going := [series for series in begun if series.winner is None]:
            series = min(going, key=lambda series: series.next_game(0).day)
            game = series.next_game(self._number)
            result = self._play(game)
            if result is None:
                self.waiting = game
                return False
            series.games.append(game)
            series.day, self._number = game.day, self._number + 1
            if (winner := result.winner(game)) is not None:
                series.wins[series.teams.index(winner)] += 1
        return True


def _pairs(seeds: list[int]) -> Iterator[tuple[int, int]]:
    """The best meets the worst. Enough of the best sit out to leave a power of two."""
    playing = seeds[(1 << (len(seeds) - 1).bit_length()) - len(seeds) :]
    for place in range(len(playing) // 2):
        yield playing[place], playing[-1 - place]


def most_playoff_games(league: LeagueOutline) -> int:
    """Each series puts out one team."""
    if not league.playoffs:
        return 0
    longest = max(one.best_of for one in league.playoffs.rounds)
    return (len(league.franchises) - 1) * (longest + _TIES)
