"""Lays the graph out as a transition table, whose cells know the edges that they stand for."""

from __future__ import annotations

from array import array
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from functools import cache
from heapq import heappop, heappush
from itertools import product, repeat
from math import prod
from typing import NamedTuple, TypeAlias

import numpy as np

from dicerules.engine.exchanges import opens
from dicerules.engine.state import State
from dicerules.graph.exchanges import Plan, plans_of, waits_for, ways_through
from dicerules.graph.graph import Edge, Graph, Node
from dicerules.graph.size import TooLarge
from dicerules.graph.views import View
from dicerules.rules.tables import By
from dicerules.simulation.arrays import Ints
from dicerules.simulation.policy import Policy
from dicerules.simulation.walk import COLUMN, COLUMN_BIT, DRAW_BITS, HALF, RUN
from dicerules.simulation.walker import CUT, JUMPS, WIDTH

Place: TypeAlias = tuple[Node, int]  # a node, and the side at bat
Play: TypeAlias = tuple[Node, int, Edge]  # an edge from such a place

PAUSE = 2 * HALF  # a gain that stops a lane, for a policy to choose

_COLUMNS_A_STATE, _FEW_COLUMNS = 20, 2_000  # for each state that the graph has room for; at least
_LONGEST_LEAD_IN = 20
_COLUMNS_IN_CACHE, _LONGEST_ROW, _GAMES_TO_REPAY_A_COLUMN = 70_000, 150, 8


class TableLayer(NamedTuple):
    """Rows that lead only to one another, and from a half-inning's end on to the next."""

    view: View
    opening: bool = False  # lanes do not stop for runs, so a row may go on past one


@dataclass(frozen=True)
class TransitionTable:
    """Plain numbers, for any process. A layer has a row for each place."""

    columns: Ints  # as the walk reads them, with no visits yet
    places: Ints  # for each column
    rows: dict[TableLayer, Ints]  # the word of each place's row, or 0 where it has none yet
    starts: tuple[int, ...]  # the first place of each chain of half-innings


class Path(NamedTuple):
    """Edges of the graph, one after another."""

    chance: float
    place: int  # where it ends
    gain: int  # what it adds to a lane's counts
    plays: tuple[int, ...]

    def then(self, other: Path) -> Path:
        chance, place, gain, plays = other
        return Path(self.chance * chance, place, self.gain + gain, self.plays + plays)


class Way(NamedTuple):
    """A column of the row at which an exchange of secret choices opens."""

    plans: tuple[Plan, Plan]  # away and home
    chance: float  # under those plans


class TableBuilder:
    """Rows are added as games come to need them, and never move.

    It raises `TooLarge` for a game that it cannot hold, which must then be played on the engine.
    """

    def __init__(
        self, graph: Graph, start: State, games: int, policy: Policy | None = None
    ) -> None:
        self.graph, self.policy = graph, policy
        self._most_columns = max(graph.states * _COLUMNS_A_STATE, _FEW_COLUMNS)
        self._opening_columns = min(games // _GAMES_TO_REPAY_A_COLUMN, _COLUMNS_IN_CACHE)
        self.places: list[Place] = []
        self._place_numbers: dict[Place, int] = {}
        self.plays: list[Play] = []
        self._play_numbers: dict[tuple[int, Place], int] = {}
        self.ways: dict[tuple[View, int], tuple[Way, ...]] = {}  # by the place of an exchange
        self._rows: dict[Hashable, list[Path]] = {}
        self._words: dict[TableLayer, dict[int, int]] = {}
        self._cuts, self._jumps, self._owners = array("q"), array("q"), array("q")
        self._cells: list[tuple[int, ...]] = []  # the plays of each
        self._alias, self._next_half, self._stay = (
            cache(alias),
            cache(graph.next_half),
            cache(_stay),
        )
        nodes = graph.starts(start.field, start.board.side)
        sides = (0, 1) if graph.projection.apart else (start.board.side,)
        self._starts = tuple(map(self._number, zip(nodes, sides, strict=True)))
        self.table = self._table()

    def grow(self, layer: TableLayer, places: Sequence[int]) -> TransitionTable:
        """Add a row for each of these places, and for all that they lead to."""
        words = self._words.setdefault(layer, {})
        rows: dict[int, list[Path]] = {}
        waiting, columns = list(places), len(self._cuts)
        while waiting:
            if (place := waiting.pop()) not in words and place not in rows:
                row = rows[place] = self._row(layer.view, *self.places[place])
                waiting += [path.place for path in row]
                columns += len(row)
                if columns > self._most_columns or len(row) >= COLUMN:
                    reason = "its transition table would be too big"
                    raise TooLarge(self.graph.rules.at, reason, states=self.graph.states)
        if layer.opening:
            size = min(self._opening_columns // len(rows), _LONGEST_ROW)
            rows = {place: _lengthened(row, rows, size) for place, row in rows.items()}
        self._lay_out(words, rows)
        self.table = self._table()
        return self.table

    def times(self, visits: Ints) -> list[int]:
        """How often each play was made."""
        times = [0] * len(self.plays)
        for plays, count in zip(self._cells, visits.tolist(), strict=False):
            for play in plays if count else ():
                times[play] += count
        return times

    def is_paused(self, node: Node, side: int) -> bool:
        return waits_for(self.graph.fields[node[0]], self._pauses(side))

    def _pauses(self, side: int) -> Collection[By]:
        return self.policy.pauses(side) if self.policy else ()

    def _exchange(self, view: View, node: Node, side: int) -> list[Path]:
        """A column for each way through it, under each pair of plans."""
        graph, spot, paths, ways = self.graph, self.graph.spot(node), [], []
        sides: list[By] = ["defense", "offense"] if side else ["offense", "defense"]
        for away, home in product(
            *(plans_of(graph, spot, view, by, self._pauses(side)) for by in sides)
        ):
            for edges in ways_through(graph, spot, view, away + home):
                nodes = [node, *((edge.target, node[1]) for edge in edges[:-1])]
                lead_in = tuple(map(self._play, nodes, repeat(side), edges[:-1]))
                paths.append(self._path(nodes[-1], side, lead_in, edges[-1]))
                ways.append(Way((away, home), prod(edge.chance for edge in edges)))
        self.ways[view, self._number((node, side))] = tuple(ways)
        return [path._replace(chance=1 / len(paths)) for path in paths]

    def _row(self, view: View, node: Node, side: int) -> list[Path]:
        """The ways in which the next throw can fall, with the edges before it that need none.

        Where a policy chooses, each of its picks has a column, which no draw is made for.
        """
        graph = self.graph
        if self.is_paused(node, side):
            if opens(graph.fields[node[0]]):
                return self._exchange(view, node, side)
            picks = graph.edges(graph.spot(node), view) + graph.options(graph.spot(node), view)
            return [self._path(node, side, (), e)._replace(chance=1 / len(picks)) for e in picks]
        lead_in: tuple[int, ...] = ()
        while True:
            edges = graph.edges(graph.spot(node), view) or self._stay(node)
            sure = edges[0]
            eventful = len(edges) > 1 or sure.fault or sure.runs or graph.is_over(sure.target)
            if (
                eventful
                or len(lead_in) == _LONGEST_LEAD_IN
                or self.is_paused((sure.target, ()), side)
            ):
                key = (node, side, lead_in, id(edges))  # most views share their edges
                if key not in self._rows:
                    self._rows[key] = [self._path(node, side, lead_in, edge) for edge in edges]
                return self._rows[key]
            lead_in += (self._play(node, side, sure),)
            node = graph.after(node, sure.target, sure.batted)

    def _path(self, node: Node, side: int, lead_in: tuple[int, ...], edge: Edge) -> Path:
        graph, plays = self.graph, (*lead_in, self._play(node, side, edge))
        if edge.fault:
            raise TooLarge(edge.fault.at, f"the rule at {edge.fault.at} might fail")
        node, gain = graph.after(node, edge.target, edge.batted), edge.runs * RUN
        if graph.is_over(edge.target):
            node, gain = self._next_half(node, side), gain + HALF
            side = side if graph.projection.apart else 1 - side
        gain += PAUSE * self.is_paused(node, side)
        return Path(edge.chance, self._number((node, side)), gain, plays)

    def _play(self, node: Node, side: int, edge: Edge) -> int:
        number = self._play_numbers.setdefault((id(edge), (node, side)), len(self.plays))
        if number == len(self.plays):
            self.plays.append((node, side, edge))
        return number

    def _number(self, place: Place) -> int:
        number = self._place_numbers.setdefault(place, len(self.places))
        if number == len(self.places):
            self.places.append(place)
        return number

    def _lay_out(self, words: dict[int, int], rows: dict[int, list[Path]]) -> None:
        for place, row in rows.items():
            words[place] = len(self._owners) << COLUMN_BIT | len(row)
            self._owners.extend([place] * len(row))
        for place, row in rows.items():
            cuts, cells = self._alias(tuple(path.chance for path in row))
            jumps = [words[path.place] + path.gain - words[place] for path in row]
            self._cuts.extend(cuts)
            self._jumps.extend([jumps[cell] for cell in cells])
            self._cells += [row[cell].plays for cell in cells]

    def _table(self) -> TransitionTable:
        rows = {layer: np.zeros(len(self.places), np.int64) for layer in self._words}
        for layer, words in self._words.items():
            rows[layer][list(words)] = list(words.values())
        columns = np.zeros((len(self._cuts), WIDTH), np.int64)
        columns[:, JUMPS], columns[:, CUT] = np.reshape(self._jumps, (-1, 2)), self._cuts
        return TransitionTable(columns, np.array(self._owners), rows, self._starts)


def _lengthened(row: list[Path], rows: dict[int, list[Path]], size: int) -> list[Path]:
    """A row of up to `size` paths, in which one draw makes several throws. As in a Tunstall code,
    the likeliest path is always the next to go on."""
    paths = sorted((path.gain >= HALF, -path.chance, path) for path in row)
    for _ in range(size):
        ended, _, path = paths[0]
        if ended or len(paths) + len(rows[path.place]) > size:
            break
        heappop(paths)
        for longer in map(path.then, rows[path.place]):
            heappush(paths, (longer.gain >= HALF, -longer.chance, longer))
    return [path for _, _, path in paths]


def _stay(node: Node) -> tuple[Edge, ...]:
    """For a game that begins as a half-inning ends."""
    return (Edge(1.0, None, node[0], 0, False, ()),)


def alias(chances: Sequence[float]) -> tuple[list[int], list[int]]:
    """A cut for each column, and which chance each of its two cells stands for.

    The columns are equally likely. Each short one is filled up from one that has more than enough.
    """
    full = 1 << DRAW_BITS
    left = [round(chance * len(chances) * full) for chance in chances]
    cuts = [(column + 1) * full for column in range(len(left))]
    cells = [column for column in range(len(left)) for _ in range(2)]
    short = [column for column, share in enumerate(left) if share < full]
    ample = [column for column, share in enumerate(left) if share >= full]
    while short and ample:
        column, giver = short.pop(), ample[-1]
        cuts[column], cells[2 * column + 1] = column * full + left[column], giver
        left[giver] -= full - left[column]
        if left[giver] < full:
            short.append(ample.pop())
    return cuts, cells
