"""`dicerules rosters`"""

from __future__ import annotations

import os
import shlex

import click

from dicerules.api import rosters
from dicerules.cli.options import load_game, pairs
from dicerules.cli.output import say, write
from dicerules.diagnostics import listing, plural
from dicerules.statistics.league_files import LEAGUE_FILE
from dicerules.text import printable


@click.command("rosters", short_help="Make teams from real statistics.")
@click.argument("rules")
@click.option(
    "--year", "years", type=int, metavar="YEAR", multiple=True, help="The season. Repeatable."
)
@click.option(
    "--team",
    "teams",
    metavar="TEAM",
    multiple=True,
    help='Only this team or league: NYA, Yankees, "1975 Reds" or AL. Repeatable.',
)
@click.option(
    "--stats",
    metavar="PATH",
    multiple=True,
    help="A folder of the Lahman database, or a sheet of batting or pitching. Repeatable.",
)
@click.option(
    "--game-log",
    metavar="FILE",
    help="Retrosheet's log of the year, for the real schedule, lineups and trades.",
)
@click.option(
    "--with", "overlays", metavar="OVERLAY", multiple=True, help="Add a house rule. Repeatable."
)
@click.option(
    "--set", "settings", metavar="NAME=VALUE", multiple=True, help="Change an option. Repeatable."
)
@click.option(
    "-o", "--output", metavar="FOLDER", help="Where to write.  [default: the year, or rosters]"
)
def command(
    rules: str,
    years: tuple[int, ...],
    teams: tuple[str, ...],
    stats: tuple[str, ...],
    game_log: str | None,
    overlays: tuple[str, ...],
    settings: tuple[str, ...],
    output: str | None,
) -> None:
    """Write a roster for each real team, and a league file to replay their season.

    RULES is a rule file with "from_statistics:", or the name of a bundled game. Without --stats,
    the statistics come from the "history" extra.

    \b
    Examples:
      dicerules rosters pennant --year 1927 -o 1927
      dicerules rosters pennant --year 1961 --game-log gl1961.zip
      dicerules rosters pennant --team "1927 Yankees" --team "1975 Reds"
      dicerules rosters mine.yaml --stats batting.csv --stats pitching.csv
    """
    loaded = load_game(rules, {"overlays": overlays, "settings": pairs(settings, "--set")})
    folder = output or (str(years[0]) if len(years) == 1 else "rosters")
    made = rosters(loaded, folder, year=years, teams=teams, stats=stats, game_log=game_log)
    for note in made.notes:
        say(note)
    first = LEAGUE_FILE if LEAGUE_FILE in made.files else next(iter(made.teams))
    path = shlex.quote(os.path.join(folder, first))  # noqa: PTH118  it keeps the folder as typed
    then = f"season {path}"
    if first in made.teams:
        then = (
            f"run {shlex.quote(rules)} --away {path} --away-name {shlex.quote(made.teams[first])}"
        )
    write(
        printable(
            f"Wrote {plural(len(made.teams), 'roster')} in {folder}: "
            f"{listing(made.teams.values(), most=3)}.\n"
            f"Source: {made.credit}.\n"
            f"To play: dicerules {then}\n"
        )
    )
