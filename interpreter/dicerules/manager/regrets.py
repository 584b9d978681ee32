"""What each option costs a best manager wherever he meets it, in an average game."""

from __future__ import annotations

from collections import defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np

from dicerules.manager.flow import Flow, PlayedStage
from dicerules.manager.kernels import Ints, Kernel
from dicerules.manager.moves import ManagerMoves
from dicerules.manager.plan import BoardGroup, Stage
from dicerules.manager.solution import Solution
from dicerules.odds.distributions import Array
from dicerules.program import ops
from dicerules.rules.ruleset import Choice

_RARE = 1e-9  # how often a state must be met to count
_AS_GOOD = 1e-6  # as a chance of winning
_BIG_LEAD = 6


class Scene(NamedTuple):
    """Boards that a card need not tell apart."""

    moves: ManagerMoves
    kernel: Kernel
    inning: int
    lead: int  # of the side that chooses


def scene_of(stage: Stage, group: BoardGroup, row: int, side: int) -> Scene:
    board = stage.boards[row]
    lead = min(max(board.score[side] - board.score[1 - side], -_BIG_LEAD), _BIG_LEAD)
    inning = min(board.inning, stage.moves.graph.rules.game.innings)
    return Scene(stage.moves, group.kernel, inning, lead)


def choice_at(moves: ManagerMoves, stop: int) -> Choice:
    waiting = moves.field(stop).waiting
    assert isinstance(waiting, ops.Ask)
    return waiting.choice


class Regrets:
    """For a solution in which only `side` is best."""

    def __init__(self, solution: Solution, side: int) -> None:
        self.solution, self.side = solution, side
        self.losses: dict[Scene, Array] = {}  # by move, and by the kernel's stop
        # How often a choice comes up, by the sets of its options that are offered, and best.
        self.met = defaultdict[tuple[str, int, int], float](float)
        self._options = cache(_options)
        Flow(solution.plan, solution.picks, self._watch)

    def _watch(self, played: PlayedStage) -> None:
        stage, times, _ = played
        groups = [g for g in stage.groups if times[g.rows].max() > _RARE and g.kernel.widest > 1]
        for group in groups:
            kernel = group.kernel
            values = self.solution.values(self.solution.plan.stages.index(stage))
            ahead = values.reshape(-1, values.shape[-1])[stage.cells(group)[1]]
            met = times[group.rows, kernel.stops[:, None]]
            worths = np.full((kernel.widest, *met.shape), -np.inf)
            for here, arcs, chances, tolls, chooser in kernel.blocks:
                if chooser is not None:
                    then = chances.dot(ahead[arcs].reshape(chances.shape[1], met[0].size))
                    then = then.reshape(*tolls.shape, *met.shape[1:]) * (1 if self.side else -1)
                    then[np.abs(tolls) > 1] = -1  # a move that never leads anywhere
                    worths[: len(tolls), here] = then
            worths = np.maximum(worths, -1)
            regrets = worths.max(axis=0) - worths
            for place, row in enumerate(group.rows):
                scene = scene_of(stage, group, row, self.side)
                lost = (regrets[:, :, place] * met[:, place]).sum(axis=-1)
                self.losses[scene] = self.losses.get(scene, 0) + lost
            self._count(stage.moves, kernel, regrets, met)

    def _count(self, moves: ManagerMoves, kernel: Kernel, regrets: Array, met: Array) -> None:
        for choice, (places, bits) in self._options(moves, kernel).items():
            best = np.bitwise_or.reduce((regrets[:, places] < _AS_GOOD) * bits[..., None, None])
            sets = np.bitwise_or.reduce(bits)[:, None, None] + 1j * best
            kinds, which = np.unique(sets.ravel(), return_inverse=True)
            for kind, times in zip(kinds, np.bincount(which, met[places].ravel()), strict=True):
                self.met[choice, int(kind.real), int(kind.imag)] += float(times)


def _options(moves: ManagerMoves, kernel: Kernel) -> dict[str, tuple[Ints, Ints]]:
    """For each choice, the places of its stops, and the bit of the option that each move takes."""
    found: dict[str, dict[int, list[int]]] = {}
    for stop, place in kernel.places.items():
        if len(ways := kernel.moves[stop]) > 1:
            choice = choice_at(moves, stop)
            bits = [1 << [*choice.options].index(way.offer.option) for way in ways if way.offer]
            padding = [0] * (kernel.widest - len(ways))
            found.setdefault(choice.name, {})[place] = [0, *bits, *padding]
    return {name: (np.array([*at]), np.array([*at.values()]).T) for name, at in found.items()}
