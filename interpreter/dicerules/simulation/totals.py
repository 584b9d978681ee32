"""What a batch of games adds up to, in plain whole numbers that any process can send."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

import numpy as np

from dicerules.baseball.scorebook import Scorebook
from dicerules.compiler.records import memory_of, span
from dicerules.engine.board import Board
from dicerules.rules.ruleset import Rules
from dicerules.rules.situation import SIDES
from dicerules.simulation.arrays import Ints
from dicerules.simulation.job import SimulationJob
from dicerules.simulation.results import FinalScore


class Finals(NamedTuple):
    """How each game of a batch ended. Runs and scores have a row for each side."""

    innings: Ints
    runs: Ints
    score: Ints  # in points, where a game has them

    def after(self, rules: Rules, board: Board) -> Finals:
        """With the runs that had scored before the games began."""
        return self._replace(runs=self.runs + np.array(runs_before(rules, board))[:, None])

    def scores(self, first: int) -> list[FinalScore]:
        """`first` is the number of the first game."""
        winners = np.array([None, *SIDES]).take(np.sign(self.score[0] - self.score[1]))
        columns = (column.tolist() for column in (self.innings, *self.runs, *self.score, winners))
        return list(map(FinalScore, count(first), *columns))


@dataclass(frozen=True)
class Totals:
    """`counted` has the visits to a table's cells, or else the engine's scorebook."""

    games: int = 0
    counts: Counter[str] = field(default_factory=Counter)  # "away", "home", "tie", "extra_innings"
    runs: Counter[tuple[int, int]] = field(default_factory=Counter)  # games, by side and runs
    counted: Ints = field(default_factory=lambda: np.zeros(0, np.int64))
    finals: Finals | None = None  # of one batch, if they are wanted

    @classmethod
    def of(cls, job: SimulationJob, finals: Finals, counted: Ints) -> Totals:
        away, home = finals.score
        happened = {"away": away > home, "home": home > away, "tie": away == home}
        happened["extra_innings"] = finals.innings > job.rules.game.innings
        runs: Counter[tuple[int, int]] = Counter()
        for side, scored in enumerate(finals.runs):
            least = int(scored.min())
            games = np.bincount((scored - least).astype(np.intp)).tolist()
            runs.update({(side, n): times for n, times in enumerate(games, least) if times})
        counts = Counter({what: int(np.count_nonzero(games)) for what, games in happened.items()})
        return cls(len(away), counts, runs, counted, finals if job.with_finals else None)

    def __add__(self, other: Totals) -> Totals:
        fewer, more = sorted((self.counted, other.counted), key=len)  # the table may have grown
        counted = more.copy()
        counted[: len(fewer)] += fewer
        return Totals(
            self.games + other.games,
            self.counts + other.counts,
            self.runs + other.runs,
            counted,
        )


def counts_in(book: Scorebook) -> Ints:
    """Its numbers, with those of the game that is under way left blank."""
    counts = np.array(memory_of(book)[span(book)], np.int64)
    counts[: span(book.teams).start - span(book).start] = 0
    return counts


def runs_before(rules: Rules, board: Board) -> tuple[int, int]:
    """The runs that are known to have scored before a situation."""
    return board.runs if rules.game.points else board.score
