"""Plays out every course of a half-inning, one level of runs at a time.

What the rules see of the scoreboard changes only when a run scores. So each level is played under
one view, and half-innings that see the same so far share their levels: one that ends on a third
run and one that ends on a fourth differ only in the last few.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from heapq import heapify, heappop, heappush
from typing import NamedTuple, TypeAlias

import numpy as np

from dicerules import limits
from dicerules.baseball.state import NO_LIMIT, Phase
from dicerules.diagnostics import RulesError
from dicerules.engine.board import Board
from dicerules.graph.graph import Graph, Node
from dicerules.graph.size import TooLarge, too_many_states
from dicerules.graph.views import Boards, View
from dicerules.odds.distributions import Array
from dicerules.odds.transitions import Transition, Transitions
from dicerules.play.game import endless
from dicerules.rules.tables import By

Arcs: TypeAlias = list[tuple[int, int, float]]  # a stop, the runs on the way, and the chance

_NEGLIGIBLE = 1e-18  # a chance that is dropped wherever it is met
_LEFT_OF_A_HALF = 1e-14
_MOST_SWEEPS = 20_000
_MOST_PASSES = 2_000_000  # for one solution; they take about 600 MB


@dataclass(eq=False, slots=True)
class RunLevel:
    """The part of a half-inning that is played with a certain number of runs in."""

    view: View | None
    ahead: list[dict[int, float]]  # the chance of being at each stop with 1, 2, 3 or 4 runs more
    passed: list[tuple[int, float]] = field(default_factory=list)  # stops and chances, in order
    ends: dict[int, float] = field(default_factory=dict)
    left: float = 1.0  # the sum of what is ahead
    following: dict[View, RunLevel] = field(default_factory=dict)


Paths: TypeAlias = Iterable[tuple[list[RunLevel], float]]  # each with how often it is begun


class BatterUp(NamedTuple):
    field: int
    times: float
    runs_to_come: float  # the mean, in the rest of the half-inning


@dataclass(frozen=True, eq=False)
class Half:
    """A half-inning from each of several starts."""

    chances: Array  # by runs, start and end
    runs: Array  # the same, whatever the end
    ends: tuple[Node, ...]  # where the chain's next half starts
    levels: list[list[RunLevel]]  # by start


class Halves:
    """A stop is a numbered node between transitions. A choice by `pauses` ends a path early."""

    def __init__(self, graph: Graph, pauses: Collection[By] = ()) -> None:
        self.graph = graph
        self.transitions = Transitions(graph, pauses)
        self.stops: list[tuple[Node, bool]] = []  # with whether a batter is just coming up
        self._numbers: dict[tuple[Node, bool], int] = {}
        self._ranks: list[int] = []
        self._arcs: defaultdict[View | None, dict[int, Arcs]] = defaultdict(dict)
        self._roots: dict[Node, RunLevel] = {}
        self._next_half = cache(graph.next_half)
        self._play = cache(self._half)
        self._horizon = 64  # the most runs for which views are looked up
        self.new_passes = 0  # of a stop on a level, since the solver last set this to 0

    def play(self, starts: tuple[Node, ...], board: Board, boards: Boards) -> Half:
        while True:
            half = self._play(starts, boards.through_half(board, self._horizon), board.side)
            if len(half.runs) <= self._horizon:
                return half
            self._horizon *= 2

    def _half(self, starts: tuple[Node, ...], views: tuple[View, ...], side: int) -> Half:
        paths = [self.path(start, views) for start in starts]
        ends: dict[Node, int] = {}
        cells = [
            (
                runs,
                start,
                ends.setdefault(self._next_half(self.stops[stop][0], side), len(ends)),
                chance,
            )
            for start, path in enumerate(paths)
            for runs, level in enumerate(path)
            for stop, chance in level.ends.items()
        ]
        *where, amounts = zip(*cells, strict=True)
        chances = np.zeros((max(map(len, paths)), len(starts), len(ends)))
        np.add.at(chances, tuple(where), amounts)
        return Half(chances, chances.sum(axis=2), tuple(ends), paths)

    def path(self, start: Node, views: tuple[View, ...]) -> list[RunLevel]:
        if start not in self._roots:
            first = self.graph.fields[start[0]]
            stop = self._stop(start, first.phase in (Phase.BEFORE_BATTER, Phase.TURN))
            self._roots[start] = RunLevel(None, [{stop: 1.0}, *({} for _ in range(NO_LIMIT - 2))])
        level, path = self._roots[start], list[RunLevel]()
        while level.left > _LEFT_OF_A_HALF:
            if len(path) > limits.SOLVED_RUNS:
                reason = f"a half-inning can have more than {limits.SOLVED_RUNS:,} runs"
                raise TooLarge(self.graph.rules.turn.at, reason)
            view = views[min(len(path), len(views) - 1)]
            if view not in level.following:
                level.following[view] = self._level(level, view)
            level = level.following[view]
            path.append(level)
            if self.transitions.pauses and any(map(self._is_paused, level.ends)):
                break
        return path

    def _is_paused(self, stop: int) -> bool:
        (number, _), _ = self.stops[stop]
        return self.transitions.is_paused(number)

    def _level(self, before: RunLevel, view: View) -> RunLevel:
        """A batter who brings in no run adds an out or a runner, so one sweep in that order is
        enough. Where outs are unlimited, play can go round, and the sweeps go on."""
        flows = [*map(dict, before.ahead), {}]
        level, here = RunLevel(view, flows[1:]), flows[0]
        ranks, known = self._ranks, self._arcs[view]
        queue = [(0, ranks[stop], stop) for stop in here]
        heapify(queue)
        while queue:
            sweep, rank, stop = heappop(queue)
            if (chance := here.pop(stop)) < _NEGLIGIBLE:
                continue
            if sweep > _MOST_SWEEPS:
                raise RulesError(
                    endless(self.graph.rules, "half-inning", "play goes round and round")
                )
            if not (arcs := known.get(stop) or self._find_arcs(stop, view)):
                level.ends[stop] = level.ends.get(stop, 0.0) + chance
                continue
            level.passed.append((stop, chance))
            for target, runs, share in arcs:
                flow = flows[runs]
                if target in flow:
                    flow[target] += chance * share
                else:
                    flow[target] = chance * share
                    if not runs:
                        heappush(queue, (sweep + (ranks[target] <= rank), ranks[target], target))
        self.new_passes += len(level.passed)
        if self.new_passes > _MOST_PASSES:
            raise too_many_states(self.graph.survey, self.graph.fields, _MOST_PASSES)
        level.left = sum(sum(flow.values()) for flow in level.ahead)
        return level

    def _find_arcs(self, stop: int, view: View) -> Arcs:
        graph, (node, _) = self.graph, self.stops[stop]
        if graph.is_over(node[0]) or self.transitions.is_paused(node[0]):
            return []
        arcs = self._arcs[view][stop] = [
            (self._stop(graph.after(node, target, batted), new_batter), runs, chance)
            for (target, batted, runs, new_batter), chance in self.transitions.get(
                graph.spot(node), view
            ).exits.items()
        ]
        return arcs

    def _stop(self, node: Node, new_batter: bool) -> int:
        number = self._numbers.setdefault((node, new_batter), len(self.stops))
        if number == len(self.stops):
            at = self.graph.fields[node[0]]
            progress = at.outs + at.occupied.bit_count()
            self.stops.append((node, new_batter))
            rank = 2 * progress - (at.phase == Phase.AFTER_BATTER)
            self._ranks.append(rank if at.phase <= Phase.AFTER_BATTER else at.phase << 40)
        return number

    def transitions_taken(self, paths: Paths) -> defaultdict[Transition, float]:
        """How often each is."""
        weights: defaultdict[RunLevel, float] = defaultdict(float)
        for path, share in paths:
            for level in path:
                weights[level] += share
        totals = defaultdict[View | None, defaultdict[int, float]](lambda: defaultdict(float))
        for level, weight in weights.items():
            total = totals[level.view]
            for stop, chance in level.passed:
                total[stop] += weight * chance
        transitions = defaultdict[Transition, float](float)
        for view, total in totals.items():
            assert view
            for stop, passes in total.items():
                transitions[self.transitions.get(self.graph.spot(self.stops[stop][0]), view)] += (
                    passes
                )
        return transitions

    def batters_up(self, paths: Paths) -> Iterator[BatterUp]:
        times, runs = defaultdict[int, float](float), defaultdict[int, float](float)
        for path, share in paths:
            self._add_runs_to_come(path, share, times, runs)
        for stop, passed in times.items():
            (number, _), new_batter = self.stops[stop]
            if new_batter and passed:
                yield BatterUp(number, passed, runs[stop] / passed)

    def _add_runs_to_come(
        self, path: list[RunLevel], share: float, times: dict[int, float], totals: dict[int, float]
    ) -> None:
        """For each stop on a path: how often it is passed, and all the runs from there on."""
        values: list[dict[int, float]] = [{} for _ in range(NO_LIMIT - 1)]
        for level in reversed(path):
            values = [{}, *values[: NO_LIMIT - 1]]
            arcs, here = self._arcs[level.view], values[0]
            for stop, _ in reversed(level.passed):
                to_come = 0.0
                for target, runs, chance in arcs[stop]:
                    to_come += chance * (runs + values[runs].get(target, 0.0))
                here[stop] = to_come
            for stop, chance in level.passed:
                times[stop] += share * chance
                totals[stop] += share * chance * here[stop]
