"""`dicerules analyze`"""

from __future__ import annotations

from typing import Any

import click

from dicerules.api import analyze, simulate
from dicerules.cli.options import Managers, load_game, manager_options, setup_options
from dicerules.cli.output import say
from dicerules.cli.reporting import Output, output_with_pictures, situation_options
from dicerules.graph.size import TooLarge
from dicerules.render.reports.simulation import method
from dicerules.render.reports.write_ups import summary_json, summary_write_up
from dicerules.rules.situation import Situation
from dicerules.scoring.summary import Summary

_GAMES = 100_000


@click.command("analyze", short_help="Work out a game's exact odds.")
@click.argument("rules")
@setup_options
@manager_options
@situation_options
@output_with_pictures("runs", "run-expectancy", "batting")
def command(
    rules: str,
    setup: dict[str, Any],
    managers: Managers,
    situation: Situation | None,
    output: Output,
) -> None:
    """Work out a game's exact odds, and set them beside the major leagues'.

    RULES is a rule file, or the name of a bundled game. The tables are summary, batting, runs,
    innings, run-expectancy, outcomes, fractions, away-batters, home-batters, and the same for
    pitchers. A game whose decks are too large to solve is simulated instead.

    \b
    Examples:
      dicerules analyze double_play
      dicerules analyze my_game.yaml --html odds.html
      dicerules analyze my_game.yaml --svg batting.svg --picture batting
      dicerules analyze marshall --format csv --table run-expectancy
      dicerules analyze marshall --inning 9 --half bottom --score 5-3 --outs 2
      dicerules analyze pitch_by_pitch --home-manager best
    """
    game = load_game(rules, setup, managers)
    found: Summary
    try:
        found, how = analyze(game, situation, **managers), "Exact odds."
    except TooLarge as error:
        if not game.decks or "best" in managers.values():
            raise
        say(f"There are no exact odds, since {error.reason}. These are simulated.")
        found = estimates = simulate(game, _GAMES, situation=situation, seed=1, backend="engine")
        how = method(estimates)
    output.send(summary_write_up(found, how), lambda: summary_json(found), {"This game": found})
