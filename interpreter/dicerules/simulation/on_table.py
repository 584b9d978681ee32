"""Plays a batch of games on a transition table, all at once.

Each side first plays its opening, in which the score does not matter. The rest goes in rounds:
each game walks until its view of the scoreboard may have changed, and then the scoreboard moves on.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from dicerules import limits
from dicerules.diagnostics import DiceRulesError, RulesError
from dicerules.play.game import endless
from dicerules.simulation.kernel import (
    COLUMN_BIT,
    CUT,
    HALF,
    HALF_BIT,
    JUMPS,
    RUN,
    RUN_BIT,
    VISITS,
    Ints,
    Keys,
    Walk,
    key_of,
    splitmix,
)
from dicerules.simulation.scoreboard import ENDED, INNING, SIDE, STEADY, VIEW, Scoreboard
from dicerules.simulation.table import TableBuilder, TableLayer, TransitionTable
from dicerules.simulation.table_picks import TablePicks
from dicerules.simulation.totals import Finals, Totals, runs_before

_WALK_BITS = 16  # enough to number the walks of one game


class OffTheTable(DiceRulesError):
    """A game needs a row that is not there yet. Only the process with the builder can add it."""


class Batch:
    def __init__(
        self,
        table: TransitionTable,
        builder: TableBuilder | None,
        scoreboard: Scoreboard,
        walk: Walk,
        seed: int,
        games: range,
        picks: TablePicks | None = None,
    ) -> None:
        self.picks = picks
        self.table, self.builder, self.scoreboard, self.walk = table, builder, scoreboard, walk
        self.rules = scoreboard.boards.rules
        self.key = key_of(seed)
        self.numbers = np.arange(games.start, games.stop, dtype=np.uint64) << np.uint64(_WALK_BITS)
        self.walks = 0
        # Not `copy`: that keeps an unpickled dtype, for which `add.at` has no fast path.
        self.columns = table.columns.astype(np.int64)

        def each(values: tuple[int, ...]) -> Ints:
            return np.repeat(np.array(values)[:, None], len(games), axis=1)

        self.places = each(table.starts)
        self.runs = each(runs_before(self.rules, scoreboard.first))
        self.score = each(scoreboard.first.score) if self.rules.game.points else self.runs

    def play(self) -> tuple[Totals, Finals]:
        scoreboard = self.scoreboard
        boards = self._opening()
        live = np.flatnonzero(scoreboard.facts[ENDED].take(boards) == 0)
        while len(live):
            if self.walks > limits.ROLLS_IN_A_GAME:
                raise self._endless("game")
            boards[live] = after = self._round(live, boards[live])
            live = live[scoreboard.facts[ENDED].take(after) == 0]
        finals = Finals(scoreboard.facts[INNING].take(boards), self.runs, self.score)
        visits = self.columns[:, VISITS:CUT].ravel()
        return replace(Totals.of(self.rules, finals), counted=visits), finals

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
                words = np.full(len(self.numbers), row[0] - len(halves) * HALF)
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
        places, words = self.places[chain, live], np.empty_like(live)
        views = list(scoreboard.views)
        for number in np.flatnonzero(np.bincount(view)):
            seeing = np.flatnonzero(view == number)
            words[seeing] = self._rows(TableLayer(views[number]), places[seeing])
        goals = np.where(steady, HALF, RUN)
        words -= goals
        if self.picks:
            others = self.places[(chain + 1) % len(self.places), live]
            self._choose(words, *self.picks(boards, places, others))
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
        self.columns = np.concatenate([self.columns, self.table.columns[len(self.columns) :]])
        return self.table.rows[layer].take(places)

    def _choose(self, words: Ints, lanes: Ints, picks: Ints) -> None:
        columns = ((words[lanes] & (RUN - 1)) >> COLUMN_BIT) + picks
        np.add.at(self.columns[:, VISITS], columns, 1)
        words[lanes] += self.columns[columns, JUMPS]

    def _walk(self, numbers: Keys, words: Ints) -> None:
        """Each walk of each game has dice of its own."""
        keys = splitmix(self.key, numbers + np.uint64(self.walks))
        self.walks += 1
        self.walk(self.columns.ravel(), keys, words, limits.ROLLS_IN_A_GAME)
        if words.min(initial=0) < 0:
            raise self._endless("half-inning")

    def _places(self, words: Ints) -> Ints:
        return self.table.places.take((words & (RUN - 1)) >> COLUMN_BIT)

    def _endless(self, span: str) -> RulesError:
        evidence = f"play stopped at the limit of {limits.ROLLS_IN_A_GAME:,} throws"
        return RulesError(endless(self.rules, span, evidence))
