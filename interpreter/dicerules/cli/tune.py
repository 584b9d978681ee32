"""`dicerules tune`"""

from __future__ import annotations

from typing import Any

import click

from dicerules.api import tune
from dicerules.cli.options import Managers, format_option, load_game, manager_options, setup_options
from dicerules.cli.output import INTERRUPTED, say, show, show_json
from dicerules.cli.progress import progress_bar
from dicerules.diagnostics import UsageError
from dicerules.render.reports.tuning import tuning_json, tuning_write_up
from dicerules.tuning.results import GAMES, WITHIN, Stopped


def _share(_: click.Context, __: click.Parameter, text: str) -> float:
    try:
        return float(text.rstrip("% ")) / 100
    except ValueError:
        raise UsageError('"--within" takes a percentage, such as 5 or 2.5%.') from None


@click.command("tune", short_help="Change charts and players until the game plays as you want.")
@click.argument("rules")
@click.option(
    "--target",
    "targets",
    metavar="TARGET",
    multiple=True,
    help="A major-league year, or figures such as runs=4.5,avg=.250. Repeatable. "
    "Without it, the targets in the file.",
)
@click.option("-o", "--output", metavar="FILE", help="A new rule file to write.")
@click.option(
    "--table", "tables", metavar="NAME", multiple=True, help="Change only this table. Repeatable."
)
@click.option(
    "--only",
    metavar="NAME",
    multiple=True,
    help="Change only this rating, card, option or table. Repeatable.",
)
@click.option(
    "--pin",
    "pins",
    metavar="[TABLE:]WHAT",
    multiple=True,
    help="Leave this roll, outcome, rating, card or option as it is. Repeatable.",
)
@click.option(
    "--split", type=int, default=0, metavar="N", help="Let up to N rolls have a follow-up roll."
)
@click.option("--may-drop", is_flag=True, help="Let a result lose its last roll.")
@click.option(
    "--within",
    default=f"{WITHIN:.1%}",
    show_default=True,
    callback=_share,
    metavar="PERCENT",
    help="A miss that is near enough. The larger, the fewer rolls change.",
)
@setup_options
@manager_options
@click.option(
    "--games",
    default=GAMES,
    show_default=True,
    metavar="N",
    help="Games to simulate for each chart, for rules too large to solve.",
)
@click.option("--seed", default=1, show_default=True, metavar="N", help="The dice of those games.")
@format_option("text", "json")
def command(
    rules: str,
    targets: tuple[str, ...],
    setup: dict[str, Any],
    managers: Managers,
    form: str,
    **how: Any,
) -> None:
    """Change ratings, cards, options and charts, until the game comes as near a target as it can.

    RULES is never changed. With -o, the changes are written as a new file that extends it.

    \b
    Examples:
      dicerules tune my_game.yaml -o balanced.yaml
      dicerules tune marshall --target 1968 -o pitchers_year.yaml
      dicerules tune marshall --target runs=4.5,avg=.250,obp=.320 --split 4
      dicerules tune double_play --target runs=4.5 --table hitter_500 --pin single
      dicerules tune pennant --target 1968 --pin hittable
    """
    game = load_game(rules, setup, managers)
    how.update(managers)
    with progress_bar("Trying changes") as progress:
        try:
            found = tune(game, ",".join(targets) if targets else None, progress=progress, **how)
        except Stopped as stopped:
            found = stopped.so_far
    if form == "json":
        show_json(tuning_json(found))
    else:
        show(tuning_write_up(found).text())
    if how["output"] and not found.is_worth_keeping:
        say(f"Nothing changed, so {how['output']} was not written.")
    elif how["output"]:
        say(f"Wrote {how['output']}.")
    elif (found.changes or found.adjustments) and form == "text":
        say('To keep these changes in a new rule file, add "-o FILE".')
    if not found.finished:
        say("Stopped early, so this is the best chart so far.")
        raise SystemExit(INTERRUPTED)
