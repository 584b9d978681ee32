"""What each option costs a best manager wherever he meets it, in an average game."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from dicerules.manager import facts
from dicerules.manager.flow import Flow, PlayedStage
from dicerules.manager.kernels import Ints, Kernel
from dicerules.manager.mixing import Mixing
from dicerules.manager.moves import ManagerMove, ManagerMoves, SecretPick, plans_in
from dicerules.manager.plan import BoardGroup, Stage
from dicerules.manager.settling import Picks
from dicerules.manager.solution import Solution
from dicerules.odds.distributions import Array
from dicerules.program import ops
from dicerules.rules.ruleset import Choice

_RARE = 1e-9  # how often a state must be met to count
_AS_GOOD = 1e-6  # as a chance of winning
_BIG_LEAD = 6
_AT_HOME = ("you are the visitors", "you are at home")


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


def on_the_board(side: int, scene: Scene) -> facts.Seen:
    inning, lead = facts.counted(scene.inning), facts.counted(scene.lead)
    return {facts.INNING: inning, facts.LEAD: lead, facts.SIDE: _AT_HOME[side]}


def choice_at(moves: ManagerMoves, stop: int) -> Choice:
    waiting = moves.field(stop).waiting
    assert isinstance(waiting, ops.Ask)
    return waiting.choice


class Regrets:
    """Of the choices that `side` makes, in a solution in which it is best."""

    def __init__(self, solution: Solution, side: int) -> None:
        self.solution, self.side = solution, side
        self.losses: dict[Scene, Array] = {}  # by move, and by the kernel's stop
        # By stop, own plan and the other's: what it gains, times how often the stop is met.
        self.exchanges: dict[tuple[Scene, Mixing], Array] = {}
        self._made: dict[tuple[ManagerMoves, Kernel, Mixing], Array] = {}  # by plan and stop
        # How often a choice comes up, by the sets of its options that are offered, and best.
        self.met = defaultdict[tuple[str, int, int], float](float)
        self._options = cache(_options)
        Flow(solution.plan, solution.picks, self._watch)
        self._count_exchanges()

    def _watch(self, played: PlayedStage) -> None:
        stage, times, picks = played
        for group, picked in zip(stage.groups, picks, strict=True):
            if (kernel := group.kernel).widest == 1 or times[group.rows].max() <= _RARE:
                continue
            values = self.solution.values(self.solution.plan.stages.index(stage))
            ahead = values.reshape(-1, values.shape[-1])[stage.cells(group)[1]]
            met = times[group.rows, kernel.stops[:, None]]
            worths = np.full((kernel.widest, *met.shape), -np.inf)
            secret = np.zeros(worths.shape)
            scenes = [scene_of(stage, group, row, self.side) for row in group.rows]
            for block in kernel.blocks:
                here, arcs, chances, tolls, chooser, mixing = block
                if chooser != self.side and not mixing:
                    continue
                then = chances.dot(ahead[arcs].reshape(chances.shape[1], met[0].size))
                then = then.reshape(*tolls.shape, *met.shape[1:]) * (1 if self.side else -1)
                then[np.abs(tolls) > 1] = -1  # a move that never leads anywhere
                (secret if mixing else worths)[: len(tolls), here] = then
            for one, places in kernel.mixings.items():
                self._note_exchanges(scenes, one, picked, secret[:, places], met[places])
            worths = np.maximum(worths, -1)
            regrets = worths.max(axis=0) - worths
            for place, scene in enumerate(scenes):
                lost = (regrets[:, :, place] * met[:, place]).sum(axis=-1)
                self.losses[scene] = self.losses.get(scene, 0) + lost
            self._count(stage.moves, kernel, regrets, met)

    def _note_exchanges(
        self, scenes: Sequence[Scene], mixing: Mixing, picks: Picks, worths: Array, met: Array
    ) -> None:
        """A move that comes straight back is worth what the stop is, so only the gain is kept."""
        weights = mixing.weights(picks)
        worths = worths[: len(weights)]
        gains = ((worths - (worths * weights).sum(axis=0)) * met).sum(axis=-1)
        gains = gains.reshape(*mixing.leaving.shape, -1) * mixing.leaving[..., None]
        gains = gains if self.side else gains.swapaxes(0, 1)
        gains = gains[:, int(gains.shape[1] > 1) :]  # the other side's default is a mix of the rest
        for board, scene in enumerate(scenes):
            known = self.exchanges.get((scene, mixing), 0)
            self.exchanges[scene, mixing] = known + gains[..., board].transpose(2, 0, 1)
        key = (scenes[0].moves, scenes[0].kernel, mixing)
        made = (mixing.shares(picks, self.side) * met).sum(axis=(2, 3))
        self._made[key] = self._made.get(key, 0) + made

    def _count_exchanges(self) -> None:
        for (moves, kernel, mixing), made in self._made.items():
            for stop, each in zip(mixing.stops, made.T.tolist(), strict=True):
                kinds = _secret_options(moves, kernel.moves[stop], self.side)
                for some, times in zip(kinds, each, strict=True):
                    for kind in some:
                        self.met[kind] += times

    def _count(self, moves: ManagerMoves, kernel: Kernel, regrets: Array, met: Array) -> None:
        for choice, (places, bits) in self._options(moves, kernel, self.side).items():
            best = np.bitwise_or.reduce((regrets[:, places] < _AS_GOOD) * bits[..., None, None])
            sets = np.bitwise_or.reduce(bits)[:, None, None] + 1j * best
            kinds, which = np.unique(sets.ravel(), return_inverse=True)
            for kind, times in zip(kinds, np.bincount(which, met[places].ravel()), strict=True):
                self.met[choice, int(kind.real), int(kind.imag)] += float(times)


def _options(moves: ManagerMoves, kernel: Kernel, side: int) -> dict[str, tuple[Ints, Ints]]:
    """For each choice, the places of its stops, and the bit of the option that each move takes."""
    found: dict[str, dict[int, list[int]]] = {}
    for stop, place in kernel.places.items():
        if len(ways := kernel.moves[stop]) > 1 and moves.chooser(stop) == side:
            choice = choice_at(moves, stop)
            bits = [1 << [*choice.options].index(way.offer.option) for way in ways if way.offer]
            padding = [0] * (kernel.widest - len(ways))
            found.setdefault(choice.name, {})[place] = [0, *bits, *padding]
    return {name: (np.array([*at]), np.array([*at.values()]).T) for name, at in found.items()}


def _secret_options(
    moves: ManagerMoves, ways: tuple[ManagerMove, ...], side: int
) -> list[list[tuple[str, int, int]]]:
    """For each of a side's plans, the keys of `Regrets.met`. With the default, all are as good."""

    def bit(pick: SecretPick) -> int:
        return 1 << [*moves.graph.rules.choices[pick.choice].options].index(pick.offer.option)

    _, *plans = plans_in(ways)[side]
    offered = defaultdict[str, int](int)
    for pick in (pick for plan in plans for pick in plan):
        offered[pick.choice] |= bit(pick)
    taken = [[(pick.choice, offered[pick.choice], bit(pick)) for pick in plan] for plan in plans]
    return [[(choice, bits, bits) for choice, bits in offered.items()], *taken]
