"""The odds of one rule set."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dicerules import limits
from dicerules.baseball.scorebook import Scorebook
from dicerules.diagnostics import UsageError, listing
from dicerules.engine.board import Scorekeeper
from dicerules.engine.state import State
from dicerules.graph.graph import Graph
from dicerules.graph.tally import SideTotals, book_of_means
from dicerules.graph.views import Boards
from dicerules.language.tree import BASE_STATES
from dicerules.odds.distributions import Array, added, mean, trimmed
from dicerules.odds.games import Outlook, solve
from dicerules.odds.halves import BatterUp, Half, Halves, Paths
from dicerules.odds.results import Analysis, Chances, SideOdds
from dicerules.odds.transitions import Transition
from dicerules.play.situations import state_at
from dicerules.program.builtin import INNING, do
from dicerules.rules.ruleset import Rules
from dicerules.rules.situation import Situation
from dicerules.rules.teams import Player, Team
from dicerules.scoring.lines import Line, line_of, results_of
from dicerules.scoring.summary import NamedLine


class Prospects(NamedTuple):
    """The rest of a game, as it is really played."""

    outlook: Outlook
    transitions: Sequence[
        Mapping[Transition, float]
    ]  # for each side at bat, how often each is taken
    rest_of_half: float


class Regulation(NamedTuple):
    """One side's innings, all played in full."""

    runs: Array
    innings: Sequence[Array]
    batters_up: Iterable[BatterUp]


class Odds:
    """Remembers the half-innings that it has solved. It is not safe to share between threads."""

    def __init__(self, rules: Rules, graph: Graph | None = None) -> None:
        self.rules = rules
        self.graph = graph or Graph(rules)
        self.halves = Halves(self.graph)

    def at(self, state: State) -> Chances:
        """Who will win from a state of a real game, to 1e-6."""
        if state.board.ended:
            away, home = state.board.score
            return Chances(float(away > home), float(home > away), float(away == home))
        outlook = solve(self.halves, self.graph.boards, state, only_results=True)
        return Chances(*outlook.results.tolist())

    @cached_property
    def full_innings(self) -> Boards:
        """The scoreboard of a game that is played to its stated length and no further."""
        ending, last = self.graph.boards.ending, do(">=", INNING, self.rules.game.innings)
        points = ending.points if self.graph.boards.reads else None
        full = replace(ending, walk_off=False, ends={"full": last}, points=points)
        return Boards(self.graph.stepper, Scorekeeper(self.graph.match.program, full))

    @cached_property
    def regulation(self) -> Outlook:
        return solve(self.halves, self.full_innings, state_at(self.rules, Situation()))

    def analysis(self, situation: Situation | None = None) -> Analysis:
        state = state_at(self.rules, situation or Situation())
        if max(*state.board.score, *state.board.runs) > limits.GIVEN_SCORE:
            raise UsageError(f"Give a score of {limits.GIVEN_SCORE:,} or less.")
        outlook, transitions, rest_of_half = self._prospects(state)
        books = [*map(self._book, (0, 1), transitions)]
        scored = state.board.runs if self.rules.game.points else state.board.score
        away, home = (self._side(side, outlook, books, scored[side]) for side in (0, 1))
        return Analysis(
            rules=self.rules,
            situation=situation,
            away=away,
            home=home,
            tie=float(outlook.results[2]),
            extra_innings=outlook.extra_innings,
            rest_of_half=rest_of_half,
            tail=max(0.0, 1 - float(outlook.results.sum())),
        )

    def _prospects(self, state: State) -> Prospects:
        outlook = solve(self.halves, self.graph.boards, state)
        transitions = [self.halves.transitions_taken(_paths_of(outlook, side)) for side in (0, 1)]
        _, half, shares = outlook.played[0]
        return Prospects(outlook, transitions, mean(half.runs @ shares))

    def _in_regulation(self, side: int) -> Regulation:
        innings = [np.zeros(1) for _ in range(self.rules.game.innings)]
        for board, half, shares in self.regulation.played:
            if board.side == side:
                innings[board.inning - 1] = added(innings[board.inning - 1], half.runs @ shares)
        batters_up = self.halves.batters_up(_paths_of(self.regulation, side))
        return Regulation(self.regulation.runs[side], innings, batters_up)

    def _side(self, side: int, outlook: Outlook, books: list[Scorebook], scored: int) -> SideOdds:
        match, book = self.graph.match, books[side]
        team, own = match.teams[side], book.teams[side]
        lines = [player.batting for player in book.lines]
        allowed = {p: books[1 - side].lines[match.numbers[side][p]] for p in team.pitchers}
        regulation, innings, batters_up = self._in_regulation(side)
        return SideOdds(
            name=team.name,
            win=float(outlook.results[side]),
            runs=scored + mean(outlook.runs[side]),
            run_distribution=(0.0,) * scored + _listed(outlook.runs[side]),
            batting=sum(map(line_of, lines), Line()),
            batters=self._kinds(team, book),
            pitchers=tuple(NamedLine(p.name, line_of(his.pitching)) for p, his in allowed.items()),
            outcomes=dict(zip(self.rules.outcomes, map(float, own.outcomes), strict=True)),
            results=results_of(lines),
            throws=float(own.throws),
            regulation_runs=mean(regulation),
            regulation_distribution=_listed(regulation),
            innings=tuple(map(mean, innings)),
            inning_distribution=_listed(added(*innings) / len(innings)),
            run_expectancy=self._run_expectancy(batters_up),
        )

    def _book(self, side: int, transitions: Mapping[Transition, float]) -> Scorebook:
        graph, tally = self.graph, SideTotals(self.graph)
        for transition, passes in transitions.items():
            for number, edges, visits in transition.visits:
                pitcher = graph.fields[number].pitcher_number
                for edge in edges:
                    tally.add(edge.log, passes * visits * edge.chance, transition.batter, pitcher)
        tally.write(book := book_of_means(graph.match), side, by_runner=False)
        return book

    def _kinds(self, team: Team, book: Scorebook) -> tuple[NamedLine, ...]:
        """One line for each set of batters whom the rules cannot tell apart."""
        batters = (
            *team.lineup,
            *team.bench,
            *(() if self.rules.game.designated_hitter else team.pitchers),
        )
        alike = defaultdict[Player, list[Player]](list)
        for player in dict.fromkeys(batters):
            alike[self.graph.projection.batter(player)].append(player)

        def name(players: list[Player]) -> str:
            if len(players) == 1:
                return players[0].name
            if kind := self.rules.players.get(str(players[0].attributes.get("kind"))):
                return kind.name
            return "All batters" if len(alike) == 1 else listing(p.name for p in players)

        numbers = self.graph.projection.number_of
        lines = (
            NamedLine(name(some), line_of(book.lines[numbers[one]].batting))
            for one, some in alike.items()
        )
        return tuple(named for named in lines if named.line != Line())

    def _run_expectancy(self, batters_up: Iterable[BatterUp]) -> dict[tuple[str, int], float]:
        """Each batter and pitcher counts as often as he meets the situation in regulation."""
        passes, runs = (defaultdict[tuple[int, int], float](float) for _ in range(2))
        for number, times, to_come in batters_up:
            field = self.graph.fields[number]
            passes[situation := (field.occupied, field.outs)] += times
            runs[situation] += times * to_come
        return {
            (BASE_STATES[bases], outs): runs[bases, outs] / times
            for (bases, outs), times in sorted(passes.items())
            if times
        }


def _paths_of(outlook: Outlook, side: int) -> Paths:
    played: dict[Half, Array] = {}
    for board, half, more in outlook.played:
        if board.side == side:
            played[half] = played.get(half, 0) + more
    for half, shares in played.items():
        yield from zip(half.levels, shares.tolist(), strict=True)


def _listed(distribution: Array) -> tuple[float, ...]:
    return tuple(trimmed(distribution, 1e-16).tolist())
