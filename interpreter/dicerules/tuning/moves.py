"""The ways to change one cell, and a search for the few that add up to a wanted change."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dicerules.odds.distributions import Array
from dicerules.tuning.cells import TunableCell
from dicerules.tuning.charts import Filling, Plan, TunableChart

ChartResult: TypeAlias = tuple[TunableChart, str]
# For each result, the commonest in its chart that does the same to the figures.
Likes: TypeAlias = Mapping[ChartResult, str]

_SUMS_AT_A_STEP = 150_000
_WIDEST, _NARROWEST = 400, 20
_OFFERED = 25  # for each number of cells changed and split
_PATIENCE = 3  # more cells that are tried after the last that helped


class Stock(NamedTuple):
    """Cells that are as likely as one another, and do the same to the figures."""

    chart: TunableChart
    cells: list[TunableCell]


class CellChange(NamedTuple):
    stock: int
    filling: Filling


class CellChanges:
    def __init__(
        self, likes: Likes, barred: set[ChartResult], kept: set[ChartResult], *, split: bool
    ) -> None:
        """Results that are `barred` are given no more rolls. Those that are `kept` keep one."""
        self._likes, self._kept = likes, kept
        self._charts = {cell: chart for chart in dict(likes.keys()) for cell in chart.cells}
        kinds = dict.fromkeys((chart, like) for (chart, _), like in likes.items())
        self._places = {kind: place for place, kind in enumerate(kinds)}
        alike = defaultdict[tuple[TunableChart, str, str], list[TunableCell]](list)
        for cell, chart in self._charts.items():
            alike[chart, likes[chart, cell.result], f"{cell.chance:.2g}"].append(cell)
        self._stocks = [Stock(chart, cells) for (chart, _, _), cells in alike.items()]
        self.all = [
            CellChange(number, Filling(result, faces))
            for number, (chart, own, _) in enumerate(alike)
            for its, result in kinds
            if its is chart and result != own and (chart, result) not in barred
            for faces in range(chart.sides if split else 1)
        ]
        plans = ({self._stocks[stock].cells[0]: filling} for stock, filling in self.all)
        self.shifts = np.array([*map(self.shift, plans)]).reshape(len(self.all), len(kinds))
        # For each kind of result, the cells that it can do without; and what each move adds.
        self._spare = np.zeros(len(kinds), int)
        for cell, chart in self._charts.items():
            self._spare[self._places[chart, likes[chart, cell.result]]] += 1
        for chart, result in kept:
            self._spare[self._places[chart, likes[chart, result]]] -= 1
        whole = np.array([not move.filling.faces for move in self.all], int)
        self._gains = np.sign(self.shifts).astype(int) * whole[:, None]

    def shift(self, plan: Plan) -> Array:
        """What a plan adds to the share of each kind of result."""
        shift = np.zeros(len(self._places))
        for cell, (result, faces) in plan.items():
            chart = self._charts[cell]
            moved = cell.chance * (faces / chart.sides if faces else 1)
            shift[self._places[chart, self._likes[chart, cell.result]]] -= moved
            shift[self._places[chart, self._likes[chart, result]]] += moved
        return shift

    def splits(self, moves: Sequence[int]) -> int:
        return sum(self.all[move].filling.faces > 0 for move in moves)

    def plan(self, moves: Sequence[int]) -> Plan:
        """Each roll is taken from the result that has most to spare, and beside its new one."""
        plan: dict[TunableCell, Filling] = {}
        for stock, filling in (self.all[move] for move in sorted(moves)):
            chart, cells = self._stocks[stock]
            spare = Counter(cell.result for cell in chart.cells if cell not in plan)
            now = [plan[cell].result if cell in plan else cell.result for cell in chart.cells]
            homes = [place for place, result in enumerate(now) if result == filling.result] or [0]
            costs = {
                cell: (-spare[cell.result], min(abs(place - home) for home in homes))
                for place, cell in enumerate(chart.cells)
                if cell in cells and cell not in plan
            }
            plan[min(costs, key=costs.__getitem__)] = filling
        for chart in dict.fromkeys(chart for chart, _ in self._likes):
            for result in chart.lost(plan):
                if (chart, result) in self._kept:
                    plan |= self._new_home(chart, result, plan)
        return plan

    def _new_home(self, chart: TunableChart, result: str, plan: Plan) -> Plan:
        """A result that has lost its roll takes one from another that does the same."""
        now = {cell: plan.get(cell, Filling(cell.result)) for cell in chart.cells}
        counts, like = Counter(now.values()), self._likes[chart, result]
        for cell in sorted(now, key=lambda cell: (cell not in plan, cell.chance)):
            other = now[cell].result
            is_spare = counts[now[cell]] > 1 or (chart, other) not in self._kept
            if is_spare and not now[cell].faces and self._likes[chart, other] == like:
                return {cell: Filling(result)}
        return {}

    def sums(
        self, gap: Array, slopes: Array, aimed: int, splits: int, score: Callable[[Array], Array]
    ) -> Iterator[list[int]]:
        """Sets of moves that close the `gap`, by a beam search that adds one move at a step.

        Past the first `aimed` figures, a gap counts only below 0. `score` says how bad gaps are.
        """
        effects = self.shifts @ slopes
        stocks = np.array([move.stock for move in self.all], int)
        splitting = np.array([move.filling.faces > 0 for move in self.all], int)
        width = min(max(_SUMS_AT_A_STEP // max(len(self.all), 1), _NARROWEST), _WIDEST)
        gaps, taken, split = gap[None], np.zeros((1, 0), int), np.zeros(1, int)
        left = np.array([[len(stock.cells) for stock in self._stocks]])
        spare, (losing, losers) = self._spare[None], np.nonzero(self._gains < 0)
        best, idle = np.inf, 0
        while idle < _PATIENCE:
            sizes = _sizes(gaps, effects, aimed)
            sizes[left[:, stocks] == 0] = np.inf
            sizes[:, losing] = np.where(spare[:, losers] > 0, sizes[:, losing], np.inf)
            counts = split[:, None] + splitting
            # Sets with few splits keep places of their own, or those with many would take all.
            kept = [
                _least(sizes.ravel(), np.flatnonzero(counts == count), width // (splits + 1) + 10)
                for count in range(splits + 1)
            ]
            parents, moves = np.divmod(np.concatenate(kept), max(len(self.all), 1))
            if not len(moves):
                return
            gaps, split = gaps[parents] + effects[moves], counts[parents, moves]
            taken, left = np.column_stack((taken[parents], moves)), left[parents]
            left[np.arange(len(moves)), stocks[moves]] -= 1
            spare = spare[parents] + self._gains[moves]
            scores = score(gaps)
            for count in range(splits + 1):
                among = np.flatnonzero(split == count)
                yield from taken[
                    among[np.argsort(scores[among], kind="stable")[:_OFFERED]]
                ].tolist()
            best, idle = (scores.min(), 0) if scores.min() < best - 1e-4 else (best, idle + 1)


def _sizes(gaps: Array, effects: Array, aimed: int) -> Array:
    """The squared length of each gap, after each effect."""
    both, steps = gaps[:, :aimed], effects[:, :aimed]
    sizes: Array = (both**2).sum(axis=1)[:, None] + 2 * both @ steps.T + (steps**2).sum(axis=1)
    for figure in range(aimed, gaps.shape[1]):
        sizes += np.minimum(gaps[:, figure, None] + effects[:, figure], 0) ** 2
    return sizes


def _least(sizes: Array, among: NDArray[np.intp], count: int) -> NDArray[np.intp]:
    """The places of the smallest sizes. The same moves in another order come to the same size."""
    among = among[np.isfinite(sizes[among])]
    if len(among) > 8 * count:
        among = np.sort(among[np.argpartition(sizes[among], 8 * count)[: 8 * count]])
    return among[np.unique(sizes[among].round(12), return_index=True)[1][:count]]
