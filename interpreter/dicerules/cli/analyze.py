"""`dicerules analyze`"""

from __future__ import annotations

from typing import Any

import click

from dicerules.api import analyze
from dicerules.cli.options import Managers, load_game, manager_options, setup_options
from dicerules.cli.reporting import Output, output_with_pictures, situation_options
from dicerules.render.reports.write_ups import summary_json, summary_write_up
from dicerules.rules.situation import Situation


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
    pitchers.

    \b
    Examples:
      dicerules analyze double_play
      dicerules analyze my_game.yaml --html odds.html
      dicerules analyze my_game.yaml --svg batting.svg --picture batting
      dicerules analyze marshall --format csv --table run-expectancy
      dicerules analyze marshall --inning 9 --half bottom --score 5-3 --outs 2
      dicerules analyze pitch_by_pitch --home-manager best
    """
    analysis = analyze(load_game(rules, setup, managers), situation, **managers)
    write_up = summary_write_up(analysis, "Exact odds.")
    output.send(write_up, lambda: summary_json(analysis), {"This game": analysis})
