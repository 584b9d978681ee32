"""Loads a plan's rule file and measures its game: exactly, if it is small enough to solve often."""

from __future__ import annotations

from contextlib import suppress
from copy import copy
from dataclasses import replace

from dicerules.diagnostics import RulesError
from dicerules.graph.graph import Graph
from dicerules.graph.size import TooLarge
from dicerules.lint.measuring import FEW_STATES, simulated
from dicerules.lint.report import require_sound
from dicerules.loading.loader import load_recipe
from dicerules.loading.yaml.document import Mapping
from dicerules.manager.managers import analysis
from dicerules.odds.distributions import mean
from dicerules.odds.odds import Odds
from dicerules.odds.results import Analysis
from dicerules.play.situations import state_at
from dicerules.rules.managers import Best, Manager
from dicerules.rules.ruleset import Rules
from dicerules.rules.situation import Situation
from dicerules.scoring.summary import Summary
from dicerules.tuning.charts import Plan, TunableCharts
from dicerules.tuning.edits import Edits, sections
from dicerules.tuning.goals import Goal
from dicerules.tuning.rule_file import Writer, file_name, opening, set_up

_MOST_RUNS = 5  # on average in a half-inning, or else twice the game's own
_NEGLIGIBLE = 1e-9  # while searching; this leaves figures right to four digits, in far less time
_LAST_LOOK = 5  # times the games of a trial


class Trials:
    """Raises `RulesError` if the game is unsound as it stands."""

    def __init__(
        self,
        rules: Rules,
        written: Mapping,
        goal: Goal,
        output: str | None,
        games: int,
        seed: int,
        managers: tuple[Manager, ...],
    ) -> None:
        self.charts, self.games, self.seed = TunableCharts([], {}), games, seed
        self._managers = managers if any(Best.of(managers)) and rules.choices else None
        self._name = file_name(rules, output)
        self._opening = opening(rules, goal, self._name)
        # Targets are left out if `validate` would hold other teams or other managers to them.
        targets = () if self._managers or rules.recipe.changes_teams else goal.targets
        self._written, self._edits = written, set_up(rules, targets)
        self._recipe = replace(rules.recipe, rules=self._name, overlays=(), settings={})
        # From another folder the game's files may go by other names, which only the disk knows.
        unchanged = self.load({}, sealed=output is None)
        self._recipe = unchanged.recipe
        require_sound(graph := Graph(unchanged, states=FEW_STATES), trials=False)
        self.original: Summary
        try:
            self.original = self._solved(Odds(unchanged, graph))
        except TooLarge:
            if self._managers:
                raise
            self.original = simulated(unchanged, games, seed)

    @property
    def noise(self) -> float:
        """The error of a trial's figures, as a share. Runs vary by about 0.7 of their mean."""
        return 0.0 if self.original.exact else float((2 * self.games) ** -0.5)

    def text(self, plan: Plan) -> str:
        edited = sections(self._written, self._edits)
        return self._opening + edited + Writer(self.charts, plan).tables()

    def edited(self, edits: Edits) -> Trials:
        """Trials of the same game, with these changes under every plan."""
        other = copy(self)
        other._edits = {**self._edits, **edits}
        return other

    def load(self, plan: Plan, *, sealed: bool = True) -> Rules:
        files = {**self._recipe.files, self._name: self.text(plan)}
        return load_recipe(replace(self._recipe, files=files), sealed=sealed)

    def measure(self, plan: Plan) -> Summary | None:
        """None for a chart on which the game fails, never ends, or scores beyond all reason.

        Simulations share a seed, so that less of the difference between two is luck.
        """
        with suppress(RulesError):
            rules = self.load(plan)
            if not isinstance(self.original, Analysis):
                return simulated(rules, self.games, self.seed)
            odds = Odds(rules, Graph(rules, negligible=_NEGLIGIBLE))
            if _runs_in_a_half(odds) <= max(_MOST_RUNS, 2 * self.original.rest_of_half):
                return self._solved(odds)
        return None

    def confirmed(self, summary: Summary) -> Summary:
        """In full. The best of many estimates is partly the luckiest, so it gets new dice."""
        if summary.exact:
            return summary if summary is self.original else self._solved(Odds(summary.rules))
        return simulated(summary.rules, _LAST_LOOK * self.games, self.seed + 1)

    def _solved(self, odds: Odds) -> Analysis:
        """The best managers are found afresh for each chart."""
        return analysis(odds.rules, self._managers, None) if self._managers else odds.analysis()


def _runs_in_a_half(odds: Odds) -> float:
    """The first is quick to solve, where a whole game of high scores is very slow."""
    graph, state = odds.graph, state_at(odds.rules, Situation())
    starts = tuple(graph.starts(state.field, state.board.side)[:1])
    return mean(odds.halves.play(starts, graph.boards.plain(state.board), graph.boards).runs[:, 0])
