"""Exact odds under the best managers, in the form that `analyze` gives for the default's."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property

from dicerules.engine.board import Scorekeeper
from dicerules.engine.state import State
from dicerules.graph.graph import Graph
from dicerules.graph.views import Boards
from dicerules.manager.flow import Flow, PlayedStage
from dicerules.manager.kernels import Kernel, repeats
from dicerules.manager.moves import ManagerMove
from dicerules.manager.plan import BoardPlan, Matchup
from dicerules.manager.settling import blank, settle
from dicerules.manager.solution import Solution
from dicerules.odds.distributions import Array, mean
from dicerules.odds.halves import BatterUp
from dicerules.odds.odds import Odds, Prospects, Regulation
from dicerules.odds.transitions import Transition
from dicerules.play.situations import state_at
from dicerules.rules.situation import Situation

_FLOOR, _MOST_LOST = 1e-11, 1e-9


class ManagedOdds(Odds):
    """`solved` gives the best picks from a state on."""

    def __init__(self, graph: Graph, solved: Callable[[State], Solution]) -> None:
        super().__init__(graph.rules, graph)
        self.solved = solved

    def _prospects(self, state: State) -> Prospects:
        flow, count = _followed(self.solved(state), self.graph.boards, by_inning=False)
        transitions = []
        for side, kernels in enumerate(count.sides):
            made = [(move.course, times) for move, times in count.moves(side)]
            paths = [(course, times) for course, times in made if isinstance(course, list)]
            transitions.append(taken := kernels.moves.halves.transitions_taken(paths))
            for course, times in made:
                if isinstance(course, Transition):
                    taken[course] += times
        return Prospects(flow.outlook, transitions, mean(flow.halves[0]))

    def _in_regulation(self, side: int) -> Regulation:
        flow, count = self._every_inning
        return Regulation(flow.outlook.runs[side], flow.halves[side::2], count.batters_up(side))

    @cached_property
    def _every_inning(self) -> tuple[Flow, _Count]:
        """The managers go by the real game's scoreboard, so these boards keep all that it does."""
        real = self.graph.boards
        ending = replace(self.full_innings.ending, points=real.ending.points)
        boards = Boards(self.graph.stepper, Scorekeeper(self.graph.match.program, ending))
        boards.lead_only, boards.reads_runs = real.lead_only, real.reads_runs
        return _followed(self.solved(state_at(self.rules, Situation())), boards, by_inning=True)


def _followed(solution: Solution, boards: Boards, *, by_inning: bool) -> tuple[Flow, _Count]:
    matchup, widened = solution.matchup, solution.plan.widened
    while True:
        plan, count = (
            BoardPlan(matchup, boards, solution.state, _FLOOR, widened),
            _Count(matchup, by_inning),
        )
        flow = Flow(plan, solution.picks, count.watch, runs=True, by_inning=by_inning)
        if flow.lost < _MOST_LOST:
            return flow, count
        widened += 1


class _Count:
    """How often each move is made, and with `expectancy`, the runs that follow each stop."""

    def __init__(self, matchup: Matchup, expectancy: bool) -> None:
        self.sides, self.expectancy = matchup.sides, expectancy
        # Each side has its own. They are by the kernel's stop, and the first by move before that.
        self._made: list[dict[Kernel, Array]] = [{}, {}]
        self._runs: list[dict[Kernel, Array]] = [{}, {}]

    def watch(self, played: PlayedStage) -> None:
        stage, times, picks = played
        made, runs = self._made[stage.moves.side], self._runs[stage.moves.side]
        heights = blank(stage)  # at the end of the half, on average
        heights[: len(stage.boards)] = stage.heights[:, None, None]
        for group, picked in zip(reversed(stage.groups), reversed(picks), strict=True):
            kernel, cells = group.kernel, (group.rows, group.kernel.stops[:, None])
            taken = kernel.taken(picked)
            made[kernel] = made.get(kernel, 0) + (taken * times[cells]).sum(axis=(2, 3))
            if self.expectancy:
                height = stage.heights[group.rows[0]]
                heights[len(stage.boards) :] = height + 1  # only a run leads off the plan
                settle(stage, group, heights, picked)
                to_come = heights[cells].real - height
                runs[kernel] = runs.get(kernel, 0) + (to_come * times[cells]).sum(axis=(1, 2))

    def moves(self, side: int) -> Iterator[tuple[ManagerMove, float]]:
        totals = defaultdict[ManagerMove, float](float)
        for kernel, made in self._made[side].items():
            for stop, each in zip(kernel.places, made.T.tolist(), strict=True):
                for move, times in zip(kernel.moves[stop], each, strict=False):
                    totals[move] += times * repeats(stop, move)
        return ((move, times) for move, times in totals.items() if times)

    def batters_up(self, side: int) -> Iterator[BatterUp]:
        moves = self.sides[side].moves
        for kernel, made in self._made[side].items():
            figures = zip(made[0].tolist(), self._runs[side][kernel].tolist(), strict=True)
            for stop, (times, runs) in zip(kernel.places, figures, strict=True):
                (number, _), new_batter, _ = moves.stops[stop]
                move = kernel.moves[stop][0]
                if isinstance(move.course, list):
                    yield from moves.halves.batters_up([(move.course, times)])
                elif new_batter and times:
                    yield BatterUp(number, times * repeats(stop, move), runs / times)
