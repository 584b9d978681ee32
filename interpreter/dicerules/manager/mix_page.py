"""The part of a strategy card for a secret choice: a few mixes, and when to use each.

A mix is judged by what it gives up to an opponent who has read the card, and replies as well as can
be.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple, TypeAlias

import numpy as np

from dicerules.manager import facts
from dicerules.manager.clauses import FactCodes
from dicerules.manager.kernels import Ints
from dicerules.manager.lines import Cases, actions, boiled_down
from dicerules.manager.matrix_games import equilibrium, expected
from dicerules.manager.moves import ManagerMoves, SecretPlan, plans_in
from dicerules.manager.regrets import Regrets, Scene, on_the_board
from dicerules.manager.results import Mix, Share
from dicerules.odds.distributions import Array

_DICE, _NEAR_ENOUGH = (6, 20, 100), 0.01  # the first that gives every share so nearly is used
_GRAIN = 20  # mixes are alike if they are in twentieths
_TRIED, _KEPT = 80, 10  # mixes

_Blend: TypeAlias = Mapping[SecretPlan, float]


class _Duels(NamedTuple):
    """Cases in which the sides have the same plans."""

    plans: Sequence[SecretPlan]  # of the side that reads the card; the first is the default
    places: list[tuple[int, Scene, int]]  # that side, and where it is: the scene and the stop
    payoffs: Array  # by case, own plan and the other's, times how often the case is met
    mixes: Array  # the best, by case and plan
    values: Array

    def losses(self, blend: _Blend) -> Array:
        """Infinite if a plan of the mix is not allowed."""
        if not blend.keys() <= {*self.plans}:
            return np.full(len(self.places), np.inf)
        mix = np.array([blend.get(plan, 0) for plan in self.plans])
        lost: Array = self.values - (mix @ self.payoffs).min(axis=1)
        return np.maximum(lost, 0) / 2  # half of the games are on each side


class MixPage:
    """For the exchanges in which `choice` is the side's first. An action is the number of a mix."""

    def __init__(self, choice: str, regrets: Sequence[Regrets]) -> None:
        self.choice = choice
        self._on_the_field = cache(_on_the_field)
        duels = [*_duels(choice, regrets)]
        places = [place for some in duels for place in some.places]
        self._facts = FactCodes(self._seen(*place) for place in places)
        self._blends = _worth_trying(duels)
        losses = np.array([_losses(duels, blend) for blend in self._blends])
        allowed = np.isfinite(losses)
        cases = Cases(
            self._codes(places), self._facts.ordered, allowed, np.where(allowed, losses, 0)
        )
        self.lines = boiled_down(cases)
        self._die = _die_for([self._blends[action] for action, _ in self.lines])
        self._faces = [_faces(blend, self._die) for blend in self._blends]

    def mixes(self) -> Iterator[Mix]:
        for action, tests in self.lines:
            faces, blend = self._faces[action], self._blends[action]
            shares = (
                Share(
                    tuple(pick.answer for pick in plan),
                    tuple(pick.offer.label for pick in plan),
                    blend[plan],
                    (last - count + 1, last),
                )
                for (plan, count), last in zip(
                    faces.items(), accumulate(faces.values()), strict=True
                )
            )
            yield Mix(self.choice, tuple(map(self._facts.said, tests)), self._die, tuple(shares))

    def picks(self, side: int, scene: Scene) -> tuple[list[int], list[float]]:
        """Rows of the scene's picks, and their shares for a person who rolls on this page."""
        kernel, rows, shares = scene.kernel, [], []
        offered = {stop: plans_in(kernel.moves[stop])[side] for stop in kernel.exchanges}
        stops = [stop for stop, plans in offered.items() if first_choice(plans) == self.choice]
        allowed = np.array(
            [[blend.keys() <= {*offered[stop]} for stop in stops] for blend in self._blends], bool
        )
        codes = self._codes([(side, scene, stop) for stop in stops])
        for stop, action in zip(stops, actions(self.lines, codes, allowed), strict=True):
            for plan, count in self._faces[action].items():
                if plan:
                    rows.append(kernel.rows[stop, side, plan])
                    shares.append(count / self._die)
        return rows, shares

    def _seen(self, side: int, scene: Scene, stop: int) -> facts.Seen:
        return self._on_the_field(scene.moves, stop) | on_the_board(side, scene)

    def _codes(self, places: Sequence[tuple[int, Scene, int]]) -> Ints:
        codes = [self._facts.codes(self._seen(*place)) for place in places]
        return np.array(codes, np.intp).reshape(len(places), len(self._facts.ordered)).T


def first_choice(plans: Sequence[SecretPlan]) -> str:
    """Of one side in an exchange, if it has any."""
    return plans[-1][0].choice if plans[-1] else ""


def _on_the_field(moves: ManagerMoves, stop: int) -> facts.Seen:
    return facts.on_the_field(moves.graph, moves.stops[stop].node)


def _duels(choice: str, regrets: Sequence[Regrets]) -> Iterator[_Duels]:
    alike = defaultdict[tuple[tuple[SecretPlan, ...], int], dict[tuple[int, Scene, int], Array]](
        dict
    )
    for one in regrets:
        for (scene, stop), payoffs in one.exchanges.items():
            plans = plans_in(scene.kernel.moves[stop])[one.side]
            if first_choice(plans) == choice:
                alike[plans, payoffs.shape[1]][one.side, scene, stop] = payoffs
    for (plans, _), cases in alike.items():
        payoffs = np.array([*cases.values()])
        own, other = equilibrium(payoffs[:, 1:])
        values = expected(own, payoffs[:, 1:], other)
        yield _Duels(plans, [*cases], payoffs, np.pad(own, [(0, 0), (1, 0)]), values)


def _losses(duels: Sequence[_Duels], blend: _Blend) -> Array:
    return np.concatenate([some.losses(blend) for some in duels])


def _worth_trying(duels: Sequence[_Duels]) -> list[_Blend]:
    """The default, and then the mixes of which each in turn wins back the most."""
    sums = defaultdict[object, defaultdict[SecretPlan, float]](lambda: defaultdict(float))
    for some in duels:
        stakes = np.ptp(some.payoffs, axis=(1, 2)).tolist()
        for mix, stake in zip(some.mixes.tolist(), stakes, strict=True):
            shares = {plan: share for plan, share in zip(some.plans, mix, strict=True) if share}
            rough = frozenset((plan, round(share * _GRAIN)) for plan, share in shares.items())
            for key in (rough, some.plans) if stake else ():
                for plan in some.plans:
                    sums[key][plan] += shares.get(plan, 0) * stake
    common = sorted(sums.values(), key=lambda total: -sum(total.values()))[:_TRIED]
    tried: list[_Blend] = [{(): 1.0}, *map(_blend, common)]
    losses = np.array([_losses(duels, blend) for blend in tried])
    kept = [0]
    allowed = np.flatnonzero(np.isfinite(losses).all(axis=1))[1:].tolist()
    if allowed:  # for the last line
        kept.append(min(allowed, key=lambda number: losses[number].sum()))
    for _ in range(_KEPT):
        least = losses[kept].min(axis=0)
        kept.append(int(np.minimum(losses, least).sum(axis=1).argmin()))
    return [tried[number] for number in dict.fromkeys(kept)]


def _blend(weights: Mapping[SecretPlan, float]) -> _Blend:
    """Without the plans that no die would ever give."""
    least = sum(weights.values()) * _NEAR_ENOUGH / 2
    kept = {plan: weight for plan, weight in weights.items() if weight > least} or weights
    return {plan: weight / sum(kept.values()) for plan, weight in kept.items()}


def _faces(blend: _Blend, die: int) -> dict[SecretPlan, int]:
    """How many each plan has. Those that are left over go to the largest remainders."""
    counts = {plan: int(share * die) for plan, share in blend.items()}
    short = sorted(blend, key=lambda plan: counts[plan] - blend[plan] * die)
    for plan in short[: die - sum(counts.values())]:
        counts[plan] += 1
    return {plan: count for plan, count in counts.items() if count}


def _die_for(blends: Sequence[_Blend]) -> int:
    def fits(die: int) -> bool:
        return all(
            abs(_faces(blend, die).get(plan, 0) / die - share) <= _NEAR_ENOUGH
            for blend in blends
            for plan, share in blend.items()
        )

    return next(filter(fits, _DICE), _DICE[-1])
