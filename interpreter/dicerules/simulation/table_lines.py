"""Turns the visits to a table's cells into a scorebook.

A table does not tell runners apart, or it would be several times the size. But what becomes of a
runner depends only on where he is, and not on who he is. So each batter who reaches a base gets his
share of the runs, steals and outs that the runners on that base, in that state, went on to make.
The shares add up to the team's own count.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from dicerules.baseball.scorebook import Scorebook
from dicerules.baseball.state import HOME
from dicerules.compiler.records import memory_of, span
from dicerules.engine.events import Placed
from dicerules.graph.graph import Graph, Node
from dicerules.graph.tally import RUNNING, SideTotals, book_of_means
from dicerules.language import tree
from dicerules.rules.ruleset import Rules
from dicerules.rules.situation import Situation
from dicerules.simulation.arrays import Ints
from dicerules.simulation.table import Play, TableBuilder

_MOST_SWEEPS, _SETTLED = 5_000, 1e-13


def needs_named_runners(rules: Rules, situation: Situation) -> bool:
    """Whether somebody can be on base who neither batted his way there nor began the half there."""
    others = (root for root in rules.roots() if root is not rules.game.before_half)
    placed = any(isinstance(node, tree.PlaceRunner) for root in others for node in tree.walk(root))
    return placed or bool(situation.bases)


def scorebook_of(builder: TableBuilder, visits: Ints) -> Scorebook:
    graph = builder.graph
    made = [(play, n) for play, n in zip(builder.plays, builder.times(visits), strict=True) if n]
    book, named = book_of_means(graph.match), graph.projection.named_runners
    for side in (0, 1):
        tally, plays = SideTotals(graph), [(play, n) for play, n in made if play[1] == side]
        for ((number, order), _, edge), times in plays:
            pitcher = graph.fields[number].pitcher_number
            tally.add(edge.log, times, order[0] if order else None, pitcher)
        tally.write(book, side, by_runner=named)
        if not named:
            _share_out(graph, tally, plays, book)
    return book


def _share_out(
    graph: Graph, tally: SideTotals, plays: list[tuple[Play, int]], book: Scorebook
) -> None:
    cells, lines = memory_of(book), [span(player.batting).start for player in book.lines]
    places: dict[tuple[Node, int], int] = {}  # a node, and a base with a runner on it
    moves: list[tuple[int, int, int]] = []  # from one of those to another, so many times
    deeds: list[tuple[int, int, int]] = []  # from one of those: a figure, and how many
    passes: list[tuple[int, int]] = []
    arrivals: list[tuple[int, int, int]] = []  # at one of those: a player, and how many times

    def place(node: Node, base: int) -> int:
        return places.setdefault((node, base), len(places))

    for (node, _, edge), times in plays:
        scored, after = tally.scored(edge.log), graph.after(node, edge.target, edge.batted)
        credits, occupied = scored.credits.of, graph.fields[node[0]].occupied
        batter = graph.projection.number_of[node[1][0]]
        for figure, count in credits[0]:
            cells[lines[batter] + figure] += count * times * (figure in RUNNING)
        if 0 < scored.spots[0] < HOME:
            arrivals.append((place(after, scored.spots[0]), batter, times))
        for back, placed in enumerate((note for note in edge.log if isinstance(note, Placed)), 1):
            runner = graph.projection.number_of[after[1][-back % len(after[1])]]
            arrivals.append((place(after, placed.base), runner, times))
        for base in (base for base in (1, 2, 3) if occupied >> base - 1 & 1):
            passes.append((here := place(node, base), times))
            deeds += ((here, RUNNING.index(f), n * times) for f, n in credits[base] if f in RUNNING)
            if 0 < scored.spots[base] < HOME:
                moves.append((here, place(after, scored.spots[base]), times))
    if not passes:
        return

    def columns(rows: list[tuple[int, int, int]]) -> Ints:
        return np.array(rows, np.int64).reshape(-1, 3).T

    def summed(where: Ints, amounts: NDArray[np.float64] | Ints) -> NDArray[np.float64]:
        return np.bincount(where, amounts, len(places)).astype(np.float64)

    passed = np.maximum(summed(*np.array(passes).T), 1)
    (source, target, moved), (doer, deed, done) = columns(moves), columns(deeds)
    reached, player, arrived = columns(arrivals)
    for number, figure in enumerate(RUNNING):
        at_once = to_come = summed(doer, done * (deed == number)) / passed
        for _ in range(_MOST_SWEEPS):
            before, to_come = to_come, at_once + summed(source, moved * to_come[target]) / passed
            if np.abs(to_come - before).max() < _SETTLED:
                break
        for one, share in enumerate(np.bincount(player, arrived * to_come[reached]).tolist()):
            cells[lines[one] + figure] += share
