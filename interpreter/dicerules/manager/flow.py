"""Works forward through a plan, with picks that are already made.

The last axis of the chances has their total, and then the same total split by the runs so far.
A run moves a chance to another board and never along that axis, which is put right as a half ends.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from dicerules.manager.kernels import Ints
from dicerules.manager.plan import OFF_THE_PLAN, BoardPlan, Stage, standing
from dicerules.manager.settling import Picks
from dicerules.manager.solution import Picker
from dicerules.manager.spreading import spread
from dicerules.odds.distributions import Array, added, trimmed
from dicerules.odds.games import Outlook

_NEGLIGIBLE = 1e-14
_AT_ONCE = 6_000_000  # numbers in one array


class PlayedStage(NamedTuple):
    """How a stage was played."""

    stage: Stage
    times: Array  # how often each stop is come to: by board's row, stop and other
    picks: list[Picks]  # for each group


class _Chances(NamedTuple):
    """As a stage begins. Only the starts and the others that have a chance are listed."""

    starts: Ints
    others: Ints
    runs: Array  # by opener, start, other, track, and runs


class Flow:
    """Without points, the board tells one side's runs from the other's, so one track is followed:
    the fielding side's. With points, a second has the batting side's.

    `watch` is shown each stage. `by_inning` asks for the distribution of each half's own runs.
    """

    def __init__(
        self,
        plan: BoardPlan,
        picker: Picker,
        watch: Callable[[PlayedStage], None] = lambda _: None,
        *,
        runs: bool = False,
        by_inning: bool = False,
    ) -> None:
        self.plan, self.outlook = plan, Outlook()
        self.halves: list[Array] = []  # the chance of each number of runs, where that is followed
        self._runs, self._by_inning = runs, by_inning
        self._tracks = 2 if runs and plan.boards.ending.points else 1
        one = np.zeros(1, np.intp)
        chances = _Chances(one, one, np.ones((1, 1, 1, self._tracks, 1)))
        for stage, following in zip(plan.stages, [*plan.stages[1:], None], strict=True):
            late = stage.boards[0].inning > plan.matchup.rules.game.innings
            if late and not self.outlook.extra_innings:
                self.outlook.extra_innings = float(chances.runs[..., 0, :].sum())
            picks = [picker(stage, group) for group in stage.groups]
            times = np.zeros((len(stage.boards), stage.size, len(stage.others)))
            chances = self._play(PlayedStage(stage, times, picks), chances, following)
            watch(PlayedStage(stage, times, picks))
            if not chances.runs.size:
                break

    @property
    def lost(self) -> float:
        return 1 - float(self.outlook.results.sum())

    @property
    def worth(self) -> float:
        _, home, tie = self.outlook.results.tolist()
        return float(home + (tie + self.lost) / 2)

    def _play(self, played: PlayedStage, begun: _Chances, following: Stage | None) -> _Chances:
        stage, width = played.stage, begun.runs.shape[-1]
        openers = {board: n for n, board in enumerate(following.openers)} if following else {}
        gains, origins = self._gains(stage), self._origins(stage)
        wider = width + max(0, int(gains.max()))
        after = np.zeros((len(openers), len(stage.ends), len(begun.others), self._tracks, wider))
        final, fielding = np.zeros((self._tracks, wider)), np.zeros(wider)
        half = np.zeros(np.ptp(stage.heights) + 1)
        for some, row, ended in self._ends(played, begun, origins):
            board, scored = stage.closed[row], stage.heights[row] - origins
            chances = ended[..., 1 : 1 + self._tracks * width] if self._runs else ended
            chances = chances.reshape(*chances.shape[:2], self._tracks, width)
            if len(origins):
                half[scored[scored >= 0]] += ended[..., -len(origins) :].sum((0, 1))[scored >= 0]
            if board in openers:
                _turn_over(chances, gains[row], after[openers[board], :, some])
            elif board.ended:
                _turn_over(summed := chances.sum(axis=(0, 1)), gains[row], final)
                fielding[:width] += summed[0]
                self.outlook.results[(0, 2, 1)[standing(board)]] += summed[0].sum()
        self.halves.append(half)
        by_side = (fielding, final[0]) if stage.moves.side else (final[0], fielding)
        self.outlook.runs = np.array([*map(added, self.outlook.runs, by_side)])

        totals = after.sum(axis=(0, 2, 3))
        after = after[..., : trimmed(totals, _NEGLIGIBLE).shape[-1]] if totals.size else after
        live = np.flatnonzero(totals.sum(axis=1) > _NEGLIGIBLE)
        if 2 * len(live) > len(totals):  # a copy would cost more than it saves
            live = np.arange(len(totals))
        else:
            after = after[:, live]
        if self.plan.apart:
            return _Chances(begun.others, live, after.swapaxes(1, 2))
        return _Chances(live, begun.others, after)

    def _gains(self, stage: Stage) -> Ints:
        """For each row, the batting side's runs less those on the track that they come from."""
        if not self._runs:
            return np.zeros_like(stage.heights)
        first = self.plan.stages[0]
        same = stage.moves.side == first.moves.side
        if self._tracks == 2:
            return stage.heights - int(first.heights[0]) * (stage is first)
        return stage.heights - int(first.heights[0]) * (1 if same else -1)

    def _origins(self, stage: Stage) -> Ints:
        """The heights at which the half can begin, if its own runs are to be followed."""
        followed = self._runs and (self._by_inning or stage is self.plan.stages[0])
        return np.unique(stage.heights[[*stage.openers.values()] if followed else []])

    def _ends(
        self, played: PlayedStage, begun: _Chances, origins: Ints
    ) -> Iterator[tuple[slice, int, Array]]:
        """For a few others at a time, each board's chances by end and other. The last columns
        split them by the `origins`."""
        stage, rows = played.stage, np.array([*played.stage.openers.values()])
        began = (stage.heights[rows, None] == origins)[:, None, None]
        shape = (len(stage.boards) + OFF_THE_PLAN, stage.size)
        width = 1 + begun.runs[0, 0, 0].size * self._runs + len(origins)
        count = max(1, _AT_ONCE // (shape[0] * shape[1] * width))
        for first in range(0, len(begun.others), count):
            others = begun.others[some := slice(first, first + count)]
            runs = begun.runs[:, :, some]
            totals = runs[..., 0, :].sum(axis=-1, keepdims=True)
            openers, starts = np.nonzero(totals.sum(axis=(2, 3)) > _NEGLIGIBLE / 100)
            columns = [totals, *[runs.reshape(*runs.shape[:3], -1)] * self._runs, totals * began]
            chances = np.zeros((*shape, len(others), width))
            chances[rows[openers], np.take(stage.starts, begun.starts[starts])] = np.concatenate(
                [column[openers, starts] for column in columns], axis=-1
            )
            reached = np.zeros(len(chances), bool)
            reached[rows[openers]] = True
            for group, picks in zip(stage.groups, played.picks, strict=True):
                if reached[group.rows].any():
                    come = spread(stage, group, chances, picks[..., others], reached)
                    stops = group.kernel.stops[:, None, None]
                    played.times[group.rows[:, None], stops, others] = come
            yield from ((some, r, chances[r, stage.ends]) for r in stage.closed if reached[r])


def _turn_over(chances: Array, gain: int, into: Array) -> None:
    """Adds to tracks that have the batting side's runs first, as that side is about to field."""
    width, skipped = chances.shape[-1], max(0, -gain)
    if skipped < width:
        into[..., 0, gain + skipped : gain + width] += chances[..., -1, skipped:]
    if chances.shape[-2] == 2:
        into[..., 1, :width] += chances[..., 0, :]
