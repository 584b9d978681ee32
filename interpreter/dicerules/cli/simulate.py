"""`dicerules simulate`"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, get_args

import click

from dicerules.api import simulate
from dicerules.cli.documents import require_fitting_name
from dicerules.cli.options import (
    Managers,
    load_game,
    manager_options,
    seed_option,
    setup_options,
)
from dicerules.cli.output import INTERRUPTED, say
from dicerules.cli.progress import progress_bar
from dicerules.cli.reporting import Output, output_with_pictures, situation_options
from dicerules.loading.writing import growing
from dicerules.render.reports.simulation import final_scores_csv, method
from dicerules.render.reports.write_ups import summary_json, summary_write_up
from dicerules.rules.situation import Situation
from dicerules.simulation.results import Backend, FinalScore, Interrupted, WorkerError
from dicerules.text import printable


@click.command("simulate", short_help="Play many games, and estimate the odds.")
@click.argument("rules")
@click.option("--games", type=int, default=10_000, show_default=True, metavar="N", help="How many.")
@seed_option
@click.option("--per-game", metavar="FILE", help="Also write a CSV file with a row for each game.")
@click.option("--jobs", type=int, metavar="N", help="How many cores to use.  [default: all]")
@click.option("--scheduler", metavar="ADDRESS", help="Play on a Dask cluster.")
@click.option(
    "--backend",
    type=click.Choice(get_args(Backend), case_sensitive=False),
    help="What plays the games.  [default: the quickest]",
)
@setup_options
@manager_options
@situation_options
@output_with_pictures("runs", "batting")
def command(
    rules: str,
    per_game: str | None,
    setup: dict[str, Any],
    managers: Managers,
    situation: Situation | None,
    output: Output,
    **how: Any,
) -> None:
    """Play many games, and estimate the odds, with 95% confidence intervals.

    RULES is a rule file, or the name of a bundled game. The tables are summary, batting, runs,
    outcomes, away-batters, home-batters, and the same for pitchers. Ctrl-C stops early, and
    reports the games that are finished.

    \b
    Examples:
      dicerules simulate double_play --games 1000000
      dicerules simulate ratings_game --seed 7 --table home-pitchers
      dicerules simulate my_game.yaml --per-game games.csv
    """
    game = load_game(rules, setup, managers)
    how |= managers
    with _rows_to(per_game) as keep:
        try:
            with progress_bar("Playing") as progress:
                found = simulate(
                    game, situation=situation, progress=progress, each_batch=keep, **how
                )
        except Interrupted as interrupted:
            found = interrupted.so_far
        except WorkerError as error:
            raise click.ClickException(printable(str(error))) from None
        write_up = summary_write_up(found, method(found))
        output.send(write_up, lambda: summary_json(found), {"This game": found})
    if per_game:
        say(f"Wrote {per_game}. In it, home_runs is the same as home_team_runs: it is not homers.")
    if found.games < found.games_asked:
        say(f"Stopped early, after {found.games:,} of {found.games_asked:,} games.")
        raise SystemExit(INTERRUPTED)


@contextmanager
def _rows_to(name: str | None) -> Iterator[Callable[[Sequence[FinalScore]], None] | None]:
    """The file must be new. A run that fails leaves none, so that no file lacks games unawares."""
    if name is None:
        yield None
        return
    require_fitting_name(name, [".csv"], '--per-game writes CSV, so name it like "games.csv".')
    with growing(name) as add:  # a run may start again on the engine
        yield lambda scores: add(final_scores_csv(scores), scores[0].game == 1)
