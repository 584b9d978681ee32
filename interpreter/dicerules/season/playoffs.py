"""The playoffs, as far as their games have been played."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from dicerules.season.model import Fixture, League
from dicerules.season.standings import Result

# It is given a game, and how many playoff games each side has had. None is a game not yet played.
Play: TypeAlias = Callable[[Fixture, tuple[int, int]], Result | None]

_TIES = 20  # a series with so many goes to whoever leads it, or else to the higher seed


@dataclass
class Series:
    title: str
    best_of: int
    teams: tuple[int, int]  # the higher seed first
    day: int  # of its latest game
    wins: list[int] = field(default_factory=lambda: [0, 0])
    games: list[Fixture] = field(default_factory=list)

    @property
    def winner(self) -> int | None:
        over = max(self.wins) > self.best_of // 2 or len(self.games) - sum(self.wins) >= _TIES
        return self.teams[self.wins[1] > self.wins[0]] if over else None

    def next_game(self, number: int) -> Fixture:
        """The higher seed hosts the first games and the last, and a move takes a day."""
        middle = self.best_of // 2
        travels = 0 <= sum(self.wins) - (middle + 2) // 2 < middle
        home, away = self.teams[::-1] if travels else self.teams
        stays = bool(self.games) and self.games[-1].home == home
        return Fixture(number, self.day + (1 if stays else 2), away, home)


class Postseason:
    """What follows a regular season whose teams finished in the order of `ranking`."""

    def __init__(self, league: League, ranking: list[int], play: Play) -> None:
        self.series: list[Series] = []
        self.waiting: Fixture | None = None  # the first game that has not been played
        self.pennants: list[int] = []
        self.champion: int | None = None
        self._league, self._ranking, self._play = league, ranking, play
        self._number = len(league.schedule) + 1
        self._day = league.schedule[-1].day if league.schedule else -1
        self._round, self._played = 0, Counter[int]()

        seeds = {name: self._seeds(teams) for name, teams in league.conferences.items()}
        self.qualified = [team for teams in seeds.values() for team in teams]
        self.pennants = sorted(self._knock_out(seeds), key=ranking.index)
        if self.pennants and (league.playoffs or len(self.pennants) == 1):
            self.champion = next(iter(self._knock_out({"": self.pennants})), None)

    def _seeds(self, teams: list[int]) -> list[int]:
        """Division winners come before wild cards."""
        franchises, playoffs = self._league.franchises, self._league.playoffs
        ranked = [team for team in self._ranking if team in teams]
        firsts = {franchises[team].division: team for team in reversed(ranked)}.values()
        ranked.sort(key=lambda team: team not in firsts)
        return ranked[: playoffs.teams if playoffs else 1]

    def _knock_out(self, seeds: dict[str, list[int]]) -> list[int]:
        """The last team left in each field, or none if a game is still to be played."""
        while any(len(teams) > 1 for teams in seeds.values()):
            alive = sum(map(len, seeds.values()))
            begun = [one for name, teams in seeds.items() for one in self._draw(name, teams, alive)]
            self.series += begun
            if not self._play_round(begun):
                return []
            out = {team for one in begun for team in one.teams if team != one.winner}
            seeds = {name: [t for t in teams if t not in out] for name, teams in seeds.items()}
            self._round, self._day = self._round + 1, max(one.day for one in begun)
        return [teams[0] for teams in seeds.values()]

    def _draw(self, conference: str, seeds: list[int], alive: int) -> Iterator[Series]:
        """The best meets the worst. Enough of the best sit out to leave a power of two."""
        assert self._league.playoffs
        lengths = self._league.playoffs.best_of
        playing = seeds[(1 << (len(seeds) - 1).bit_length()) - len(seeds) :]
        stage = "final" if len(seeds) == 2 else f"round {self._round + 1}"
        title = f"{conference} {stage}" if conference and alive > 2 else stage.capitalize()
        for place in range(len(playing) // 2):
            teams = playing[place], playing[-1 - place]
            yield Series(title, lengths[min(self._round, len(lengths) - 1)], teams, self._day)

    def _play_round(self, begun: list[Series]) -> bool:
        while going := [series for series in begun if series.winner is None]:
            series = min(going, key=lambda series: series.next_game(0).day)
            game = series.next_game(self._number)
            result = self._play(game, (self._played[game.away], self._played[game.home]))
            if result is None:
                self.waiting = game
                return False
            series.games.append(game)
            series.day, self._number = game.day, self._number + 1
            self._played.update(game.teams)
            if (winner := result.winner(game)) is not None:
                series.wins[series.teams.index(winner)] += 1
        return True
