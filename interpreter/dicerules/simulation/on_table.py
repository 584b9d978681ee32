"""Plays a batch of games on a transition table, all at once.

Each side first plays its opening, in which the score does not matter. The rest goes in rounds:
each game walks until its view of the scoreboard may have changed, and then the scoreboard moves on.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from dicerules import limits
from dicerules.diagnostics import DiceRulesError, RulesError
from dicerules.graph.graph import Graph
from dicerules.play.game import endless
from dicerules.play.situations import state_at
from dicerules.simulation.arrays import Ints
from dicerules.simulation.job import SimulationJob
from dicerules.simulation.scheduler import keeping_the_last
from dicerules.simulation.scoreboard import ENDED, INNING, SIDE, STEADY, VIEW, BoardTable
from dicerules.simulation.table import TableBuilder, TableLayer, TransitionTable
from dicerules.simulation.table_picks import TablePicks
from dicerules.simulation.totals import Finals, Totals, runs_before
from dicerules.simulation.walk import COLUMN_BIT, HALF, HALF_BIT, RUN, RUN_BIT
from dicerules.simulation.walker import JUMPS, VISITS, TableWalker

_WALK_BITS = 16  # enough to number the walks of one game


class OffTheTable(DiceRulesError):
    """A game needs a row that is not there yet. Only the builder can add it."""


class OnATable:
    """It adds the rows that its games come to need."""

    def __init__(self, job: SimulationJob, builder: TableBuilder) -> None:
        self._job, self._builder, policy = job, builder, builder.policy
        self._scoreboard = _board_table(job, builder.graph, blind=not policy)
        self._picks = TablePicks(policy, builder, self._scoreboard) if policy else None

    def __call__(self, games: range) -> Totals:
        builder = self._builder
        return _Batch(
            self._job, builder.table, self._scoreboard, games, builder, self._picks
        ).play()

    def for_workers(self) -> OnAFixedTable | None:
        """A policy's picks go by the builder's own numbers."""
        return None if self._picks else OnAFixedTable(self._job, self._builder.table)


@dataclass(frozen=True)
class OnAFixedTable:
    job: SimulationJob
    table: TransitionTable

    def __call__(self, games: range) -> Totals:
        return _Batch(self.job, self.table, _workers_board_table(self.job), games).play()


def _board_table(job: SimulationJob, graph: Graph, *, blind: bool) -> BoardTable:
    """A policy is never `blind` to the score."""
    first = state_at(job.rules, job.situation).board
    return BoardTable(graph.boards, first, apart=graph.projection.apart and blind)


@keeping_the_last
def _workers_board_table(job: SimulationJob) -> BoardTable:
    return _board_table(job, Graph(job.rules), blind=True)


class _Batch:
    def __init__(
        self,
        job: SimulationJob,
        table: TransitionTable,
        scoreboard: BoardTable,
        games: range,
        builder: TableBuilder | None = None,
        picks: TablePicks | None = None,
    ) -> None:
        self.job, self.rules, self.picks = job, job.rules, picks
        self.table, self.builder, self.scoreboard = table, builder, scoreboard
        self.numbers = np.arange(games.start, games.stop, dtype=np.int64) << _WALK_BITS
        self.walks = 0
        self.luck = np.random.default_rng([job.stream % 2**64, games.start])  # for secret picks
        self.walker = TableWalker(job.stream, len(games))
        self.walker.hold(table.columns)

        def each(values: tuple[int, ...]) -> Ints:
            return np.repeat(np.array(values, np.int64)[:, None], len(games), axis=1)

        self.places = each(table.starts)
        self.runs = each(runs_before(self.rules, scoreboard.first))
        self.score = each(scoreboard.first.score) if self.rules.game.points else self.runs

    def play(self) -> Totals:
        scoreboard = self.scoreboard
        boards = self._opening()
        live = np.flatnonzero(scoreboard.facts[ENDED].take(boards) == 0)
        while len(live):
            if self.walks > limits.ROLLS_IN_A_GAME:
                raise self._endless("game")
            boards[live] = after = self._round(live, boards[live])
            live = live[scoreboard.facts[ENDED].take(after) == 0]
        finals = Finals(scoreboard.facts[INNING].take(boards), self.runs, self.score)
        return Totals.of(self.job, finals, self.walker.columns[:, VISITS].flatten())

    def _opening(self) -> Ints:
        """The board of each game after it."""
        scoreboard = self.scoreboard
        if not scoreboard.opening:
            return np.full(len(self.numbers), scoreboard.number(scoreboard.first))
        runs = np.zeros_like(self.runs)
        for side in (0, 1):
            if halves := [board for board in scoreboard.opening if board.side == side]:
                row = self._rows(
                    TableLayer(scoreboard.boards.view(halves[0]), True), self.places[side, :1]
                )
                words = np.full(len(self.numbers), row[0] - len(halves) * HALF, np.int64)
                self._walk(self.numbers, words)
                self.places[side] = self._places(words)
                runs[side] = words >> RUN_BIT
        self.runs += runs
        return scoreboard.after_opening(*runs)

    def _round(self, live: Ints, boards: Ints) -> Ints:
        """Play these games to their next run, or to the half's end if runs change nothing."""
        scoreboard = self.scoreboard
        side, view, steady = (scoreboard.facts[fact].take(boards) for fact in (SIDE, VIEW, STEADY))
        chain = side % len(self.places)
        places, words = self.places[chain, live], np.empty_like(live, np.int64)
        views = list(scoreboard.views)
        for number in np.flatnonzero(np.bincount(view.astype(np.intp))):
            seeing = np.flatnonzero(view == number)
            words[seeing] = self._rows(TableLayer(views[number]), places[seeing])
        goals = np.where(steady, np.int64(HALF), np.int64(RUN))
        words -= goals
        if self.picks:
            others = self.places[(chain + 1) % len(self.places), live]
            self._choose(words, *self.picks(boards, places, others, self.luck))
            going = np.flatnonzero(words < 0)
            self._walk(self.numbers[live[going]], walked := words[going])
            words[going] = walked
        else:
            self._walk(self.numbers[live], words)
        self.places[chain, live] = self._places(words)
        words += goals
        runs = (words & (HALF - 1)) >> RUN_BIT
        self.runs[side, live] += runs
        moves = 2 * runs + (words >> HALF_BIT & 1)
        for score, points in zip(self.score, scoreboard.points, strict=True):
            if self.rules.game.points:
                score[live] += points(boards, moves)
        return scoreboard.after(boards, moves)

    def _rows(self, layer: TableLayer, places: Ints) -> Ints:
        known = self.table.rows.get(layer)
        words = np.zeros_like(places) if known is None else known.take(places)
        if words.all():
            return words
        if not self.builder:
            raise OffTheTable
        self.table = self.builder.grow(layer, np.unique(places[words == 0]).tolist())
        self.walker.hold(self.table.columns)
        return self.table.rows[layer].take(places)

    def _choose(self, words: Ints, lanes: Ints, picks: Ints) -> None:
        columns = ((words[lanes] & (RUN - 1)) >> COLUMN_BIT) + picks
        np.add.at(self.walker.columns[:, VISITS.start], columns, 1)
        words[lanes] += self.walker.columns[columns, JUMPS.start]

    def _walk(self, numbers: Ints, words: Ints) -> None:
        """Each walk of each game has dice of its own."""
        self.walker.walk(numbers + self.walks, words)
        self.walks += 1
        if words.min(initial=0) < 0:
            raise self._endless("half-inning")

    def _places(self, words: Ints) -> Ints:
        return self.table.places.take((words & (RUN - 1)) >> COLUMN_BIT)

    def _endless(self, span: str) -> RulesError:
        evidence = f"play stopped at the limit of {limits.ROLLS_IN_A_GAME:,} throws"
        return RulesError(endless(self.rules, span, evidence))
