"""Wins and losses, from the games that have been played."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import gt, lt
from typing import NamedTuple

from dicerules.season.model import Fixture


class Result(NamedTuple):
    """Each pair is away and home. The score is in points where the game has them."""

    score: tuple[int, int]
    runs: tuple[int, int]

    def winner(self, fixture: Fixture) -> int | None:
        away, home = self.score
        return None if away == home else fixture.teams[home > away]


@dataclass(slots=True)
class Standing:
    wins: int = 0
    losses: int = 0
    ties: int = 0
    runs: int = 0
    runs_allowed: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.ties

    @property
    def percentage(self) -> float | None:
        """As in the major leagues, a tie is left out."""
        return self.wins / decided if (decided := self.wins + self.losses) else None

    def games_behind(self, leader: Standing) -> float:
        return (leader.wins - self.wins + self.losses - leader.losses) / 2


class Ledger:
    """Which of these games are whose. It is made once, to add up any number of seasons."""

    def __init__(self, teams: int, games: Iterable[Fixture]) -> None:
        self._places: list[tuple[list[int], list[int]]] = [([], []) for _ in range(teams)]
        for number, game in enumerate(games):
            for side, team in enumerate(game.teams):
                own, theirs = self._places[team]
                own.append(2 * number + side)
                theirs.append(2 * number + 1 - side)

    def standings(self, scores: Sequence[int], runs: Sequence[int]) -> list[Standing]:
        """Each has two numbers for a game: away, and then home."""
        table, in_points = [], scores != runs
        for own, theirs in self._places:
            made, given = [scores[n] for n in own], [scores[n] for n in theirs]
            wins, losses = sum(map(gt, made, given)), sum(map(lt, made, given))
            if in_points:
                made, given = [runs[n] for n in own], [runs[n] for n in theirs]
            table.append(Standing(wins, losses, len(own) - wins - losses, sum(made), sum(given)))
        return table


def ranking(table: list[Standing]) -> list[int]:
    """The best first. Level teams go by runs less runs allowed, and then as they are listed."""

    def merit(team: int) -> tuple[float, int, int]:
        one = table[team]
        percentage = 0.5 if one.percentage is None else one.percentage
        return percentage, one.wins - one.losses, one.runs - one.runs_allowed

    return sorted(range(len(table)), key=merit, reverse=True)
