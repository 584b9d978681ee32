"""The figures of a half-inning as fractions, for those who check them by hand.

No float comes into this. The chances are the dice's own weights, and the equations are solved in
whole numbers. Where that grows long it is given up, and the figure has no fraction.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple, TypeAlias

from dicerules.engine.board import Board
from dicerules.engine.scoring import outcomes_in
from dicerules.graph.graph import Edge, Graph, Node
from dicerules.graph.size import TooLarge
from dicerules.odds.results import Analysis, HalfInFractions
from dicerules.play.situations import state_at
from dicerules.rules.situation import Situation

_SHORT = 10**10  # a denominator is less than this
_LONGEST_ON_THE_WAY = 10**24
_MOST_PLACES = 1_000
_MOST_PRODUCTS = 3_000

# How often a place is passed: a multiple of how often each other is, and a number under _ONCE.
_Equation: TypeAlias = dict[int, Fraction]
_ONCE = -1


class _TooLong(Exception):
    pass


class _Place(NamedTuple):
    node: Node
    runs: int  # so far, or 0 where no rule can tell


def with_fractions(analysis: Analysis, graph: Graph) -> Analysis:
    """For the half-inning at hand, and for the bottom of the first if the top has no say in it."""
    state, boards = state_at(analysis.rules, analysis.situation or Situation()), graph.boards
    board, sides = boards.plain(state.board), [analysis.away, analysis.home]
    starts, apart = graph.starts(state.field, board.side), graph.projection.apart
    halves = [(board, starts[board.side if apart else 0])]
    bottom = Board(board.inning, 1)
    if not analysis.situation and apart and boards.plays_blind(bottom):
        halves.append((bottom, starts[1]))
    for half, start in halves:
        sides[half.side] = replace(sides[half.side], fractions=_Half(graph, half, start).figures())
    return replace(analysis, away=sides[0], home=sides[1])


class _Half:
    def __init__(self, graph: Graph, board: Board, start: Node) -> None:
        self.graph, self.board, self.start = graph, board, _Place(start, 0)
        blind = graph.boards.plays_blind(Board(board.inning, board.side))
        self.counts_runs = not blind or bool(graph.boards.ending.max_runs)

    def figures(self) -> HalfInFractions:
        """Each takes more work than the last, so the first that is too long ends it."""
        outcomes, scoreless, runs = dict[str, Fraction](), None, None
        with suppress(_TooLong, TooLarge):
            outcomes = self.first_batter()
            to_a_run = self.taken(until=lambda edge: edge.runs > 0)
            scoreless = Fraction(1) - sum(times for edge, times in to_a_run if edge.runs)
            if scoreless.denominator < _SHORT:
                runs = Fraction() + sum(e.runs * times for e, times in self.taken(lambda _: False))
        return HalfInFractions(
            runs=_if_short(runs),
            scoreless=_if_short(scoreless),
            first_batter={
                name: times for name, times in outcomes.items() if times.denominator < _SHORT
            },
        )

    def first_batter(self) -> dict[str, Fraction]:
        counts = defaultdict[int, Fraction](Fraction)
        for edge, times in self.taken(until=lambda edge: edge.batted):
            for outcome in outcomes_in(edge.log):
                counts[outcome] += times
        return {name: counts[n] for n, name in enumerate(self.graph.rules.outcomes)}

    def taken(self, until: Callable[[Edge], bool]) -> list[tuple[Edge, Fraction]]:
        """How often each edge is taken on average, `until` one ends the count or the half ends."""
        places, numbers = [self.start], {self.start: 0}
        equations: list[_Equation] = [{_ONCE: Fraction(1)}]
        edges: list[tuple[int, Edge]] = []
        for source, place in enumerate(places):
            for edge, after in self.leaving(place):
                edges.append((source, edge))
                if until(edge):
                    continue
                if numbers.setdefault(after, len(places)) == len(places):
                    places.append(after)
                    equations.append({})
                into = equations[numbers[after]]
                into[source] = into[source] + edge.fraction if source in into else edge.fraction
            if len(places) > _MOST_PLACES:
                raise _TooLong
        passes = _solved(equations)
        return [(edge, passes[source] * edge.fraction) for source, edge in edges]

    def leaving(self, place: _Place) -> Iterator[tuple[Edge, _Place]]:
        graph, boards = self.graph, self.graph.boards
        view = boards.view(boards.post(self.board, place.runs))
        for edge in graph.edges(graph.spot(place.node), view):
            if edge.fault:  # so rare that the solver never came to it
                raise _TooLong
            runs = place.runs + edge.runs if self.counts_runs else 0
            yield edge, _Place(graph.after(place.node, edge.target, edge.batted), runs)


def _solved(equations: list[_Equation]) -> dict[int, Fraction]:
    """By Gauss's elimination. Each equation is rid of the places before it, and of its own."""
    order, products = _in_order_of_play(equations), 0
    rank = {place: number for number, place in enumerate(order)} | {_ONCE: len(order)}
    for place in order:
        equation = equations[place]
        while rank[earlier := min(equation, key=rank.__getitem__)] < rank[place]:
            share = equation.pop(earlier)
            for other, times in equations[earlier].items():
                equation[other] = equation.get(other, 0) + share * times
            products += len(equations[earlier])
        leaves = 1 - equation.pop(place, 0)
        longest = max((times.denominator for times in equation.values()), default=1)
        if not leaves or products > _MOST_PRODUCTS or longest > _LONGEST_ON_THE_WAY:
            raise _TooLong
        equations[place] = {other: times / leaves for other, times in equation.items()}
    passes = {_ONCE: Fraction(1)}
    for place in reversed(order):
        passes[place] = Fraction() + sum(t * passes[other] for other, t in equations[place].items())
    return passes


def _in_order_of_play(equations: list[_Equation]) -> list[int]:
    """Where play never comes round again, this order leaves nothing to eliminate."""
    sources = {place: equation.keys() - {place, _ONCE} for place, equation in enumerate(equations)}
    try:
        return [*TopologicalSorter(sources).static_order()]
    except CycleError:
        return [*sources]


def _if_short(figure: Fraction | None) -> Fraction | None:
    return figure if figure is not None and figure.denominator < _SHORT else None
