"""Adds up steps that each stand for many, for exact odds and for simulation on a table.

A step does not know who put a runner on base, so a run goes to the pitcher on the mound.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from dicerules.baseball.credits import credit_players
from dicerules.baseball.scorebook import BookLine, Scorebook
from dicerules.baseball.state import BATTER
from dicerules.baseball.teams import Teams
from dicerules.compiler.records import cells_of, memory_of, sized, span
from dicerules.engine.events import Replaced
from dicerules.engine.match import Match
from dicerules.engine.notes import Judged, Note
from dicerules.engine.runtime import rule_file, runtime
from dicerules.engine.scoring import outcomes_in, throws_in
from dicerules.graph.graph import Graph
from dicerules.program.places import FIXED, PLACE, STANDING, TURN
from dicerules.rules.teams import Player

PITCHER = 4  # among a step's roles, which are otherwise the starts of the batter and the runners
_FIGURE = sized().places(BookLine)  # a figure goes by its place in a line
RUNNING = (_FIGURE.runs, _FIGURE.outs, _FIGURE.stolen_bases, _FIGURE.caught_stealing)
_OUTS, _OCCUPIED, _SPOTS = PLACE.outs, PLACE.occupied.word, span(PLACE.turn.spot)
_FACED, _ON_THE_MOUND = PLACE.turn.faced, PLACE.defense.pitcher


@dataclass(frozen=True, eq=False)
class Credits:
    of: Sequence[Sequence[tuple[int, int]]]  # each role: figures, and how many of each


@dataclass(frozen=True, eq=False)
class Scored:
    """What one step adds to the scorebook. Steps that add the same share one."""

    throws: int
    outcomes: tuple[int, ...]
    credits: Credits
    parts: tuple[tuple[int, int], ...]  # each role with a credit, and whom the log has in it
    spots: tuple[int, ...]  # where each start has got to
    same_pitcher: bool  # whether he is the one who was pitching when the step began


_NO_CREDITS = Credits([()] * (PITCHER + 1))


def book_of_means(match: Match) -> Scorebook:
    """A blank one, whose figures are not whole numbers."""
    shapes = sized(**match.sizes)
    return shapes.view(Scorebook, [0.0] * shapes.of(Scorebook).size)


class SideTotals:
    """One side's turns at bat."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.match = graph, graph.match
        self._known: dict[int, tuple[Sequence[Note], Scored]] = {}  # a log is kept for its id
        self._times = defaultdict[tuple[Scored, Player | None, int], float](float)
        self._alike, self._credits = cache(Scored), cache(self._credits_for)
        self._shapes = sized(players=PITCHER + 2, lines=PITCHER + 2)  # one for each role
        teams, program = self._shapes.new(Teams), self.match.program
        for number, card in enumerate(teams.cards):
            card.line = number
        self._credit = runtime(rule_file(program, program.ending, {}), teams)[credit_players]

    def add(self, log: Sequence[Note], times: float, batter: Player | None, pitcher: int) -> None:
        """`batter` and `pitcher` are who it really was, where the log may name a stand-in."""
        self._times[self.scored(log), batter, pitcher] += times

    def scored(self, log: Sequence[Note]) -> Scored:
        if not (known := self._known.get(id(log))):
            known = self._known[id(log)] = log, self._score(log)
        return known[1]

    def write(self, book: Scorebook, side: int, *, by_runner: bool) -> None:
        """Unless they are kept `by_runner`, runs, steals and outs go in nobody's line."""
        steps = defaultdict[Scored, float](float)
        credited = defaultdict[tuple[Credits, int, int], float](float)
        for (step, batter, pitcher), times in self._times.items():
            steps[step] += times
            for role, player in step.parts:
                if role == PITCHER and step.same_pitcher:
                    player = pitcher
                elif batter and role == BATTER:
                    player = self.graph.projection.number_of[batter]
                credited[step.credits, role, player] += times
        cells, places = memory_of(book), sized(**self.match.sizes).places(Scorebook)
        throws, outcomes = places.teams[side].throws, list(places.teams[side].outcomes)
        for step, times in steps.items():
            cells[throws] += step.throws * times
            for outcome in step.outcomes:
                cells[outcomes[outcome]] += times
        batting = [span(lines.batting).start for lines in book.lines]
        pitching = [span(lines.pitching).start for lines in book.lines]
        for (credits, role, player), times in credited.items():
            for figure, count in credits.of[role]:
                whose = player if by_runner or figure not in RUNNING else 0
                line = pitching[player] if role == PITCHER else batting[whose]
                cells[line + figure] += count * times

    def _score(self, log: Sequence[Note]) -> Scored:
        team = throws_in(log), tuple(outcomes_in(log))
        if not (log and isinstance(judged := log[-1], Judged) and judged.eventful):
            return self._alike(*team, _NO_CREDITS, (), (0, 1, 2, 3), True)
        cells = judged.cells
        players = (*cells[STANDING], cells[_FACED] or cells[_ON_THE_MOUND])
        same = not (cells[_FACED] or any(isinstance(note, Replaced) for note in log))
        credits = self._credits(cells[_OUTS], cells[_OCCUPIED], cells[TURN])
        parts = tuple((role, player) for role, player in enumerate(players) if credits.of[role])
        return self._alike(*team, credits, parts, cells[_SPOTS], same)

    def _credits_for(self, outs: int, occupied: int, turn: tuple[int, ...]) -> Credits:
        """The scorebook reads nothing else of a state but who takes part, so few plays differ."""
        cells, book = [0] * FIXED, self._shapes.new(Scorebook)
        cells[_OUTS], cells[_OCCUPIED], cells[TURN] = outs, occupied, turn
        cells[STANDING], cells[_FACED], cells[_ON_THE_MOUND] = range(1, 5), 0, PITCHER + 1
        self._credit(cells, memory_of(book))
        lines = [book.lines[start + 1].batting for start in range(4)]
        lines.append(book.lines[PITCHER + 1].pitching)
        return Credits([[(f, n) for f, n in enumerate(cells_of(line)) if n] for line in lines])
