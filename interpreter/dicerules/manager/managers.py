"""The best managers of one match, asked about real games."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache

from dicerules import limits
from dicerules.diagnostics import Diagnostic
from dicerules.engine.board import Board
from dicerules.engine.exchanges import Sealed, exchange_at
from dicerules.engine.questions import Decision
from dicerules.engine.state import State
from dicerules.graph.exchanges import Plan
from dicerules.graph.graph import Graph, Node
from dicerules.graph.size import TooLarge
from dicerules.lint.report import require_sound
from dicerules.manager.census import refuse_if_vast
from dicerules.manager.odds import ManagedOdds
from dicerules.manager.plan import Matchup
from dicerules.manager.secret_turn import SecretTurn
from dicerules.manager.solution import Found, Solution
from dicerules.odds.results import Analysis
from dicerules.play.game import Game, history, state_of
from dicerules.play.seeds import Shares
from dicerules.play.situations import state_at
from dicerules.rules.managers import Best, Manager
from dicerules.rules.ruleset import Rules
from dicerules.rules.situation import Situation
from dicerules.rules.tables import By


class TooLargeToManage(TooLarge):
    """`simulate` needs the same solution, so it is no way out."""

    def __init__(self, cause: TooLarge) -> None:
        super().__init__(cause.at, cause.reason)
        message = f"this game is too large to find its best manager: {cause.reason}"
        mend = (
            "List fewer players, make more of them alike, or give a counter a lower ceiling. "
            'With the default managers, "hint" in "dicerules play" works in a game of any size.'
        )
        self.diagnostics = (Diagnostic(cause.at, "too-large", message, mend),)


@contextmanager
def within_limits() -> Iterator[None]:
    try:
        yield
    except TooLarge as error:
        raise TooLargeToManage(error) from None


@lru_cache(maxsize=2)
def sound_graph(rules: Rules) -> Graph:
    refuse_if_vast(Graph(rules, states=limits.MANAGER_STATES))
    require_sound(graph := Graph(rules, states=limits.MANAGER_STATES), trials=False)
    return graph


class BestManagers:
    """For games that begin in the state `first`. It is a `simulation.policy.Policy`.

    Raises `RulesError` if the game is unsound, or too large.
    """

    def __init__(self, rules: Rules, best: Best, first: State) -> None:
        with within_limits():
            self.matchup = Matchup(sound_graph(rules), best)
            self.solution = Solution(self.matchup, first)
        self.graph = self.matchup.graph
        self._stray = self.solution  # the last that was needed for a state off the plan

    def pauses(self, side: int) -> Collection[By]:
        return self.matchup.sides[side].moves.halves.transitions.pauses

    def pick(self, board: Board, node: Node, other: Node | None) -> int:
        found = self.solution.find(board, node, other)
        return found.pick if found else 0

    def mixes(self, board: Board, node: Node, other: Node | None) -> list[dict[Plan, float]]:
        if not (found := self.solution.find(board, node, other)):
            return [{(): 1.0}] * 2
        return [
            {tuple(pick[:2] for pick in plan): share for plan, share in found.shares(side).items()}
            for side in (0, 1)
        ]

    def answer(self, state: State, sealed: Sealed | None = None) -> str | Shares | None:
        """For the decision that is waiting, which may be part of an exchange that is `sealed`."""
        if not state.question or state.question.by not in self.pauses(state.board.side):
            return None
        if exchange := exchange_at(state, sealed):
            turn = self._in_secret(state, exchange)
            return turn.shares() or (turn.best_reply() if turn.has_begun else None)
        _, found = self._find(state)
        return found.moves[found.pick].answer

    def chances(self, state: State, sealed: Sealed | None = None) -> dict[str, float]:
        """The home side's after each option, which a best manager must be waiting to choose."""
        if exchange := exchange_at(state, sealed):
            return self._in_secret(state, exchange).chances()
        solution, found = self._find(state)
        pairs = zip(found.moves, solution.worths(found), strict=True)
        return {move.answer: worth for move, worth in pairs if isinstance(move.answer, str)}

    def _in_secret(self, state: State, exchange: Sealed) -> SecretTurn:
        assert isinstance(state.question, Decision)
        side = state.board.side ^ (state.question.by == "defense")
        own = exchange.picks(state.question.by)
        return SecretTurn(*self._find(exchange.opening), side, own, state.question.choice.name)

    def _find(self, state: State) -> tuple[Solution, Found]:
        """A rout can leave the plan, and so can a person who chooses for a default manager."""
        nodes, side = self.graph.starts(state.field, state.board.side), state.board.side
        place = (nodes[side], nodes[1 - side]) if self.graph.projection.apart else (nodes[0], None)
        for solution in (self.solution, self._stray):
            if found := solution.find(state.board, *place):
                return solution, found
        with within_limits():
            self._stray = Solution(self.matchup, state)
        return self._find(state)


managers_from = lru_cache(maxsize=2)(BestManagers)


def managers_of(game: Game, best: Best) -> BestManagers:
    return managers_from(game.rules, best, state_of(next(history(game))))


def managers_at(best: Best, rules: Rules, situation: Situation) -> BestManagers:
    return managers_from(rules, best, state_at(rules, situation))


def analysis(rules: Rules, managers: tuple[Manager, ...], situation: Situation | None) -> Analysis:
    def solution(state: State) -> Solution:
        return managers_from(rules, Best.of(managers), state).solution

    with within_limits():
        found = ManagedOdds(sound_graph(rules), solution).analysis(situation)
    return replace(found, managers=managers)
