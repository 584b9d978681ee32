"""Ranks batting orders by the runs that they score in regulation."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, permutations
from math import factorial, prod
from random import Random
from typing import TypeAlias

import numpy as np

from dicerules import limits
from dicerules.diagnostics import UsageError
from dicerules.engine.board import Board
from dicerules.odds.distributions import Array, mean
from dicerules.odds.odds import Odds
from dicerules.odds.results import Lineups, RankedOrder
from dicerules.play.situations import state_at
from dicerules.rules.situation import SIDES, Side, Situation
from dicerules.rules.teams import Player

Order: TypeAlias = tuple[int, ...]  # a kind of batter for each place
Progress: TypeAlias = Callable[[int, int], None]  # steps done, and steps in all

_ALL_UP_TO = 5_040
_BATCH = 512
_CLIMBS = 3
_MOST_STATES = 2_000


def rank_orders(odds: Odds, side: Side, *, exhaustive: bool, progress: Progress) -> Lineups:
    team = odds.graph.match.teams[SIDES.index(side)]
    if len(team.lineup) > limits.RANKED_BATTERS:
        raise UsageError(f"Orders are ranked for lineups of up to {limits.RANKED_BATTERS} batters.")
    alike: dict[Player, list[Player]] = {}
    for player in team.lineup:
        alike.setdefault(odds.graph.projection.batter(player), []).append(player)
    kinds = list(alike)
    given = tuple(kinds.index(odds.graph.projection.batter(player)) for player in team.lineup)
    distinct = factorial(len(given)) // prod(map(factorial, Counter(given).values()))
    if exhaustive and distinct > limits.ORDERS:
        message = (
            f"There are {distinct:,} orders, and the limit for trying all is {limits.ORDERS:,}."
        )
        raise UsageError(f"{message} Leave out --exhaustive, and they are searched.")

    def batters(order: Order) -> tuple[Player, ...]:
        waiting = [iter(players) for players in alike.values()]
        return tuple(next(waiting[kind]) for kind in order)

    chain = _Chain.of(odds, SIDES.index(side), kinds)
    value = chain.runs if chain else partial(_one_by_one, odds, SIDES.index(side), batters)
    runs: dict[Order, float] = {}

    def try_out(orders: Sequence[Order]) -> None:
        if new := [order for order in dict.fromkeys(orders) if order not in runs]:
            runs.update(zip(new, value(new), strict=True))

    if exhaustive or distinct <= (_ALL_UP_TO if chain else _ALL_UP_TO // 10):
        every = list(_arrangements(Counter(given)))
        size = _BATCH if chain else 1
        for done in range(0, distinct, size):
            progress(done, distinct)
            try_out(every[done : done + size])
    else:
        random = Random(0)
        shuffles = [tuple(sorted(given, key=lambda _: random.random())) for _ in range(_CLIMBS - 1)]
        climbs = [
            (start, sign)
            for start in (given, *shuffles)[: _CLIMBS if chain else 1]
            for sign in (1, -1)
        ]
        for done, (order, sign) in enumerate(climbs):
            while True:
                progress(done, len(climbs))
                try_out(near := [order, *_neighbours(order)])
                if (better := max(near, key=lambda one: sign * round(runs[one], 12))) == order:
                    break
                order = better

    def ranked(order: Order) -> RankedOrder:
        players = batters(order)
        return RankedOrder(team.spell(players), tuple(p.name for p in players), runs[order])

    ranking = tuple(
        map(ranked, sorted(runs, key=lambda order: (-round(runs[order], 12), order != given)))
    )
    return Lineups(
        rules=odds.rules, side=side, given=ranked(given), ranking=ranking, distinct=distinct
    )


def _arrangements(left: Counter[int]) -> Iterator[Order]:
    if len(kinds := +left) <= 1:
        yield tuple(kinds.elements())
        return
    for kind in kinds:
        yield from ((kind, *rest) for rest in _arrangements(kinds - Counter([kind])))


def _neighbours(order: Order) -> Iterator[Order]:
    """Swap two batters, move one, or lead off with another."""
    for one, other in combinations(range(len(order)), 2):
        swapped = list(order)
        swapped[one], swapped[other] = order[other], order[one]
        yield tuple(swapped)
    for one, other in permutations(range(len(order)), 2):
        moved = list(order)
        moved.insert(other, moved.pop(one))
        yield tuple(moved)
    yield from (order[first:] + order[:first] for first in range(len(order)))


def _one_by_one(
    odds: Odds, side: int, batters: Callable[[Order], tuple[Player, ...]], orders: Sequence[Order]
) -> list[float]:
    """For a game whose rules look past the batter who is up, or at the other side's score."""

    def runs(order: Order) -> float:
        teams = list(odds.graph.match.teams)
        teams[side] = replace(teams[side], lineup=batters(order))
        return mean(Odds(replace(odds.rules, sides=(teams[0], teams[1]))).regulation.runs[side])

    return [runs(order) for order in orders]


class _Chain:
    """One side's whole game, with a matrix for each kind of batter.

    The nth plate appearance has the same place in every order, so all orders step together.
    """

    def __init__(self, moves: Array, gains: Array) -> None:
        self.moves = moves  # by kind, state before and state after; the game starts in state 0
        self.gains = gains  # the mean runs, by kind and state before

    @classmethod
    def of(cls, odds: Odds, side: int, kinds: list[Player]) -> _Chain | None:
        graph, boards, innings = odds.graph, odds.full_innings, odds.rules.game.innings
        starts = [Board(inning, side) for inning in range(1, innings + 1)]
        if not (graph.projection.factored and all(map(boards.plays_blind, starts))):
            return None
        views = [boards.through_half(board, _MOST_STATES) for board in starts]
        first, _ = graph.starts(state_at(odds.rules, Situation()).field, 0)[side]
        states = [(0, 0, first)]  # the inning, its runs so far as they matter, and the field
        places = {states[0]: 0}
        steps = []
        for place, (inning, runs, number) in enumerate(states):
            for kind, batter in enumerate(kinds):
                for way, chance in odds.halves.transitions.get(
                    (number, batter), views[inning][runs]
                ).exits.items():
                    after = (inning, min(runs + way.runs, len(views[inning]) - 1), way.target)
                    if graph.is_over(way.target):
                        after = (inning + 1, 0, graph.next_half((way.target, ()), side)[0])
                    if after[0] < innings and places.setdefault(after, len(states)) == len(states):
                        states.append(after)
                    steps.append((kind, place, places.get(after), way, chance))
            if len(states) > _MOST_STATES:
                return None
        moves = np.zeros((2, len(kinds), len(states), len(states)))
        gains = np.zeros((len(kinds), len(states), 1))
        for kind, place, target, way, chance in steps:
            gains[kind, place] += way.runs * chance
            if target is not None:
                moves[int(way.batted), kind, place, target] += chance
        # Steps after which the same batter is still up are folded into the step that ends his turn.
        stays = np.eye(len(states)) - moves[0]
        return cls(np.linalg.solve(stays, moves[1]), np.linalg.solve(stays, gains)[..., 0])

    def runs(self, orders: Sequence[Order]) -> list[float]:
        places = np.array(orders).T
        up = [
            [np.flatnonzero(place == kind) for kind in range(len(self.moves))] for place in places
        ]
        chances = np.zeros((len(orders), self.gains.shape[1]))
        chances[:, 0] = 1
        totals, turn = np.zeros(len(orders)), 0
        while (live := np.flatnonzero(chances.max(axis=0) > 1e-16)).size:
            window = slice(live[0], live[-1] + 1)  # only a few innings are in play at a time
            for kind, rows in enumerate(up[turn % len(up)]):
                totals[rows] += chances[rows, window] @ self.gains[kind, window]
                chances[rows] = chances[rows, window] @ self.moves[kind, window]
            turn += 1
        runs: list[float] = totals.tolist()
        return runs
