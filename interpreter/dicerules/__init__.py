"""Play, prove, solve and print dice-baseball games that are written as YAML files.

The names in `__all__`, as docs/api.md describes them, are the whole public interface.
"""

from importlib import import_module
from typing import TYPE_CHECKING

# The package of this name comes first, or importing it later would replace the function.
import dicerules.season  # noqa: F401
from dicerules.api import (
    analyze,
    compare,
    hint,
    lineup,
    load,
    load_league,
    pennant_race,
    play,
    rosters,
    season,
    simulate,
    strategy,
    tune,
    validate,
)
from dicerules.diagnostics import Diagnostic, DiceRulesError, RulesError, UsageError
from dicerules.engine import events
from dicerules.engine.questions import Decision, Throw
from dicerules.lint.results import Report
from dicerules.play.box import BoxScore, box_score
from dicerules.play.game import Game, start
from dicerules.rules.ruleset import Rules
from dicerules.rules.situation import Situation
from dicerules.scoring.summary import Comparison
from dicerules.tuning.results import Tuning

if TYPE_CHECKING:
    from dicerules.manager.results import Hint, Strategy
    from dicerules.odds.results import Analysis, Lineups
    from dicerules.render.season.papers import cards, score_sheet
    from dicerules.season.book import SeasonBook
    from dicerules.season.chances import PennantRace
    from dicerules.season.model import League
    from dicerules.season.seasons import Season
    from dicerules.simulation.results import Interrupted, Simulation, WorkerError
else:

    def __getattr__(name):
        """These are imported when they are first asked for, so that one game starts fast."""
        homes = {
            "Analysis": "odds.results",
            "Hint": "manager.results",
            "Interrupted": "simulation.results",
            "League": "season.model",
            "Lineups": "odds.results",
            "PennantRace": "season.chances",
            "Season": "season.seasons",
            "SeasonBook": "season.book",
            "Simulation": "simulation.results",
            "Strategy": "manager.results",
            "WorkerError": "simulation.results",
            "cards": "render.season.papers",
            "score_sheet": "render.season.papers",
        }
        if name not in homes:
            raise AttributeError(f"module 'dicerules' has no attribute {name!r}")
        return getattr(import_module(f"dicerules.{homes[name]}"), name)


__version__ = "1.2.0"

__all__ = [
    "Analysis",
    "BoxScore",
    "Comparison",
    "Decision",
    "Diagnostic",
    "DiceRulesError",
    "Game",
    "Hint",
    "Interrupted",
    "League",
    "Lineups",
    "PennantRace",
    "Report",
    "Rules",
    "RulesError",
    "Season",
    "SeasonBook",
    "Simulation",
    "Situation",
    "Strategy",
    "Throw",
    "Tuning",
    "UsageError",
    "WorkerError",
    "analyze",
    "box_score",
    "cards",
    "compare",
    "events",
    "hint",
    "lineup",
    "load",
    "load_league",
    "pennant_race",
    "play",
    "rosters",
    "score_sheet",
    "season",
    "simulate",
    "start",
    "strategy",
    "tune",
    "validate",
]
