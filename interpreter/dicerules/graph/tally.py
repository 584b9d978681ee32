"""Adds up steps that each stand for many, for exact odds and for simulation on a table.

A step does not know who put a runner on base, so a run goes to the pitcher on the mound.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from dicerules.engine.events import Replaced
from dicerules.engine.match import Ratings
from dicerules.engine.watcher import Judged, Landed, Note
from dicerules.graph.graph import Graph
from dicerules.program import ops
from dicerules.program import slots as at
from dicerules.rules.teams import Player
from dicerules.scoring import scorebook

PITCHER = 4  # among a step's roles, which are otherwise the starts of the batter and the runners
RUNNING = (scorebook.RUNS, scorebook.OUTS, scorebook.STOLEN_BASES, scorebook.CAUGHT_STEALING)


@dataclass(frozen=True, eq=False)
class Credits:
    of: Sequence[Sequence[tuple[int, int]]]  # each role: figures, and how many of each


@dataclass(frozen=True, eq=False)
class Scored:
    """What one step adds to the scorebook. Steps that add the same share one."""

    team: tuple[int, ...]  # a place in the team's line for each thing to count
    credits: Credits
    parts: tuple[tuple[int, int], ...]  # each role with a credit, and whom the log has in it
    spots: tuple[int, ...]  # where each start has got to
    same_pitcher: bool  # whether he is the one who was pitching when the step began


_NO_CREDITS = Credits([()] * (PITCHER + 1))


class SideTotals:
    """One side's turns at bat, in a scorebook of their own. Its team's line is the away side's."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.match = graph, graph.match
        self._known: dict[int, tuple[Sequence[Note], Scored]] = {}  # a log is kept for its id
        self._times = defaultdict[tuple[Scored, Player | None, int], float](float)
        self._roles = Ratings(graph.rules, self.match.program, self.match.players[:1] * 5)
        self._alike, self._credits = cache(Scored), cache(self._credits_for)

    def add(self, log: Sequence[Note], times: float, batter: Player | None, pitcher: int) -> None:
        """`batter` and `pitcher` are who it really was, where the log may name a stand-in."""
        self._times[self.scored(log), batter, pitcher] += times

    def scored(self, log: Sequence[Note]) -> Scored:
        if not (known := self._known.get(id(log))):
            known = self._known[id(log)] = log, self._score(log)
        return known[1]

    def book(self, *, by_runner: bool) -> list[float]:
        """Unless they are kept `by_runner`, runs, steals and outs are in nobody's line."""
        book, number_of = [0.0] * self.match.book_size, self.graph.projection.number_of
        counted = defaultdict[tuple[int, ...], float](float)
        credited = defaultdict[tuple[Credits, int, int], float](float)
        for (step, batter, pitcher), times in self._times.items():
            counted[step.team] += times
            for role, player in step.parts:
                if role == PITCHER and step.same_pitcher:
                    player = pitcher
                elif batter and not role:
                    player = number_of[batter]
                credited[step.credits, role, player] += times
        for places, times in counted.items():
            for place in places:
                book[self.match.team_lines[0] + place] += times
        for (credits, role, player), times in credited.items():
            for figure, count in credits.of[role]:
                whose = player if by_runner or figure not in RUNNING else 0
                line = (
                    Ratings.pitching_line(player)
                    if role == PITCHER
                    else Ratings.batting_line(whose)
                )
                book[line + figure] += count * times
        return book

    def _score(self, log: Sequence[Note]) -> Scored:
        team = tuple(for_the_team(log))
        if not (log and isinstance(judged := log[-1], Judged) and judged.eventful):
            return self._alike(team, _NO_CREDITS, (), (0, 1, 2, 3), True)
        s = judged.cells
        players = (*s[at.BATTER : at.BATTER + 4], s[at.FACED] or s[at.DEFENSE + at.PITCHER])
        same = not (s[at.FACED] or any(isinstance(note, Replaced) for note in log))
        credits = self._credits(s[at.OUTS], s[at.OCCUPIED : at.MOVED_BY])
        parts = tuple((role, player) for role, player in enumerate(players) if credits.of[role])
        return self._alike(team, credits, parts, s[at.SPOT : at.SPOT + 4], same)

    def _credits_for(self, outs: int, turn: tuple[int, ...]) -> Credits:
        """The scorebook reads nothing else of a state but who takes part, so few plays differ."""
        s, book = [0] * at.FIXED, defaultdict[int, int](int)
        s[at.OUTS], s[at.OCCUPIED : at.MOVED_BY] = outs, turn
        s[at.BATTER : at.BATTER + 4] = ((s[at.OCCUPIED] | 1) >> n & 1 and n + 1 for n in range(4))
        s[at.FACED], s[at.DEFENSE + at.PITCHER] = 0, PITCHER + 1
        self.graph.stepper.linked["record"](s, self._roles.data, book)
        lines = [*map(Ratings.batting_line, range(1, 5)), Ratings.pitching_line(PITCHER + 1)]
        gains = [(place, count) for place, count in book.items() if count and place >= lines[0]]
        return Credits(
            [[(n - line, k) for n, k in gains if 0 <= n - line < scorebook.LINE] for line in lines]
        )


def for_the_team(log: Sequence[Note]) -> Iterator[int]:
    for note in log:
        if isinstance(note, Landed) and note.faces:
            yield scorebook.THROWS
        elif isinstance(note, ops.Claim) and not note.borrowed:
            yield scorebook.OUTCOMES + note.number
