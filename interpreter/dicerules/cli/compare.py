"""`dicerules compare`"""

from __future__ import annotations

from typing import Any

import click

from dicerules.api import compare
from dicerules.cli.options import (
    Managers,
    load_game,
    manager_options,
    paired,
    seed_option,
    setup_options,
)
from dicerules.cli.reporting import Output, output_with_pictures
from dicerules.diagnostics import UsageError
from dicerules.render.reports.write_ups import comparison_json, comparison_write_up


@click.command("compare", short_help="Show what a change does to the odds.")
@click.argument("rules")
@click.argument("other", required=False)
@setup_options
@manager_options
@click.option(
    "--games",
    type=click.IntRange(2),
    default=2_000,
    show_default=True,
    metavar="N",
    help="Games to simulate, for rules too large to solve.",
)
@seed_option
@output_with_pictures("runs", "batting")
def command(
    rules: str,
    other: str | None,
    setup: dict[str, Any],
    managers: Managers,
    games: int,
    seed: int | None,
    output: Output,
) -> None:
    """Set two games side by side, with the differences.

    With RULES alone, the game is compared with itself as the flags change it. With OTHER too, the
    flags apply to both.

    \b
    Examples:
      dicerules compare double_play double_play_by_colour
      dicerules compare marshall --set two_out_sac_fly_scores=yes
      dicerules compare my_game.yaml --with mercy_rule
      dicerules compare pitch_by_pitch --home-manager best
    """
    if other is None and not any(setup.values()) and "best" not in managers.values():
        raise UsageError("Name a second game, or a change such as --set or --with.")
    first, second = (
        load_game(rules, setup if other else {}),
        load_game(other or rules, setup, managers),
    )
    names = (f"{first.name} ({rules})", f"{second.name} ({other})")
    if other is None:
        flags = [f"--{name.replace('_', '-')} {manager}" for name, manager in managers.items()]
        changes = " ".join([second.recipe.flags(), *flags]).strip()
        names = (first.name, f"the same with {changes}")
    away, home = zip(paired(managers if other else {}), paired(managers), strict=True)
    found = compare(first, second, games=games, seed=seed, away_manager=away, home_manager=home)
    drawn = {f"{letter}: {name}": one for letter, name, one in zip("AB", names, found, strict=True)}
    output.send(comparison_write_up(found, names), lambda: comparison_json(found), drawn)
