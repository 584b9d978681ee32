"""The part of a strategy card for a secret choice: a few mixes, and when to use each.

A mix is judged by what it gives up to an opponent who has read the card, and replies as well as can
be.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate, starmap
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dicerules.manager import facts
from dicerules.manager.clauses import FactCodes
from dicerules.manager.kernels import Ints, Kernel
from dicerules.manager.lines import Cases, actions, boiled_down
from dicerules.manager.matrix_games import equilibrium, expected
from dicerules.manager.moves import ManagerMoves, SecretPlan, plans_in
from dicerules.manager.regrets import Regrets, Scene, on_the_board
from dicerules.manager.results import Mix, Share
from dicerules.odds.distributions import Array

_DICE, _NEAR_ENOUGH = (6, 20, 100), 0.01  # the first that gives every share so nearly is used
_TRIFLING = 1e-7  # a case with less at stake in an average game is left out
_RARE = 0.02  # a share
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

    def __init__(self, choice: str, duels: Sequence[_Duels]) -> None:
        self.choice, self.picks = choice, cache(self._picks)
        places = [place for some in duels for place in some.places]
        fields = {(scene.moves, stop) for _, scene, stop in places}
        boards = {(side, scene) for side, scene, _ in places}
        self._facts = FactCodes((*starmap(_on_the_field, fields), *starmap(on_the_board, boards)))
        self._field_codes = cache(lambda *stop: self._facts.codes(_on_the_field(*stop)))
        self._board_codes = cache(lambda *scene: self._facts.codes(on_the_board(*scene)))
        self._offered = cache(self._offered_in)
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

    def _picks(self, side: int, scene: Scene) -> tuple[list[int], list[float]]:
        """Rows of the scene's picks, and their shares for a person who rolls on this page."""
        rows, shares = [], []
        stops, allowed = self._offered(side, scene.kernel)
        codes = self._codes([(side, scene, stop) for stop in stops])
        for stop, action in zip(stops, actions(self.lines, codes, allowed), strict=True):
            for plan, count in self._faces[action].items():
                if plan:
                    rows.append(scene.kernel.rows[stop, side, plan])
                    shares.append(count / self._die)
        return rows, shares

    def _offered_in(self, side: int, kernel: Kernel) -> tuple[list[int], NDArray[np.bool_]]:
        """The page's stops, and whether each mix is allowed at each."""
        plans = {stop: plans_in(kernel.moves[stop])[side] for stop in kernel.exchanges}
        stops = [stop for stop in plans if _first_choice(plans[stop]) == self.choice]
        allowed = [[blend.keys() <= {*plans[stop]} for stop in stops] for blend in self._blends]
        return stops, np.array(allowed, bool)

    def _codes(self, places: Sequence[tuple[int, Scene, int]]) -> Ints:
        fields = [self._field_codes(scene.moves, stop) for _, scene, stop in places]
        boards = [self._board_codes(side, scene) for side, scene, _ in places]
        codes = np.array(fields, np.intp) + np.array(boards, np.intp)
        return codes.reshape(len(places), len(self._facts.ordered)).T


def _first_choice(plans: Sequence[SecretPlan]) -> str:
    """Of one side in an exchange, if it has any."""
    return plans[-1][0].choice if plans[-1] else ""


def _on_the_field(moves: ManagerMoves, stop: int) -> facts.Seen:
    return facts.on_the_field(moves.graph, moves.stops[stop].node)


def duels_in(regrets: Sequence[Regrets]) -> dict[str, list[_Duels]]:
    """By the first choice that the card's reader makes in them."""
    alike: dict[tuple[tuple[SecretPlan, ...], int], dict[tuple[int, Scene, int], Array]] = {}
    for one in regrets:
        for (scene, mixing), gains in one.exchanges.items():
            stakes = np.ptp(gains, axis=(1, 2))
            for place in np.flatnonzero(stakes >= min(_TRIFLING, stakes.max())).tolist():
                stop = mixing.stops[place]
                plans = plans_in(scene.kernel.moves[stop])[one.side]
                alike.setdefault((plans, gains.shape[2]), {})[one.side, scene, stop] = gains[place]
    found = defaultdict[str, list[_Duels]](list)
    for (plans, _), cases in alike.items():
        if choice := _first_choice(plans):
            payoffs = np.array([*cases.values()])
            own, other = equilibrium(payoffs[:, 1:])
            values, mixes = expected(own, payoffs[:, 1:], other), np.pad(own, [(0, 0), (1, 0)])
            found[choice].append(_Duels(plans, [*cases], payoffs, mixes, values))
    return found


def _losses(duels: Sequence[_Duels], blend: _Blend) -> Array:
    return np.concatenate([some.losses(blend) for some in duels])


def _worth_trying(duels: Sequence[_Duels]) -> list[_Blend]:
    """The default, and then the mixes of which each in turn wins back the most."""
    totals = []
    for some in duels:
        staked = some.mixes * np.ptp(some.payoffs, axis=(1, 2))[:, None]
        kinds, kind_of = np.unique(np.round(some.mixes * _GRAIN), axis=0, return_inverse=True)
        np.add.at(sums := np.zeros(kinds.shape), kind_of.ravel(), staked)
        for total in (sums.sum(axis=0), *sums[np.argsort(-sums.sum(axis=1))[:_TRIED]]):
            if total.any():
                totals.append(dict(zip(some.plans, total.tolist(), strict=True)))
    common = sorted(totals, key=lambda total: -sum(total.values()))[:_TRIED]
    tried: list[_Blend] = [{(): 1.0}, *map(_blend, common)]
    losses = np.array([_losses(duels, blend) for blend in tried])
    kept = [0]
    allowed = np.flatnonzero(np.isfinite(losses).all(axis=1))[1:].tolist()
    if allowed:  # for the last line
        kept.append(min(allowed, key=lambda number: losses[number].sum()))
    for _ in range(_KEPT):
        left = np.minimum(losses, losses[kept].min(axis=0)).sum(axis=1)
        left[[any(_are_alike(blend, tried[one]) for one in kept) for blend in tried]] = np.inf
        kept.append(int(left.argmin()))
    return [tried[number] for number in dict.fromkeys(kept)]


def _are_alike(one: _Blend, other: _Blend) -> bool:
    """Too much so for a card to have both."""
    same_plans = one.keys() == other.keys()
    return same_plans and all(abs(share - other[plan]) < 1 / _GRAIN for plan, share in one.items())


def _blend(weights: Mapping[SecretPlan, float]) -> _Blend:
    """Without the plans that are too rare to be worth a place on the chart."""
    least = sum(weights.values()) * _RARE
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
