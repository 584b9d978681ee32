"""`dicerules rulebook`"""

from __future__ import annotations

from typing import Any

import click

from dicerules.api import strategy
from dicerules.cli.documents import (
    HTML,
    MARKDOWN,
    require_fitting_name,
    require_room_for,
    save_document,
)
from dicerules.cli.options import load_game, setup_options
from dicerules.cli.output import show_problems, write_document
from dicerules.diagnostics import UsageError
from dicerules.loading import loader
from dicerules.render.reports.strategy import strategy_section
from dicerules.render.rulebook.layout import player_cards, rulebook, score_sheet
from dicerules.render.rulebook.players import every_team
from dicerules.rules.ruleset import Rules
from dicerules.rules.teams import Team


@click.command("rulebook", short_help="Print a game's rules, charts and score sheet.")
@click.argument("rules")
@click.option("--output", "-o", metavar="FILE", help="Write it here, and not to standard output.")
@click.option(
    "--format",
    "form",
    type=click.Choice(("html", "markdown")),
    help="The form of the output.  [default: html, or markdown for a FILE.md]",
)
@click.option(
    "--team",
    "wanted",
    metavar="TEAM",
    multiple=True,
    help="Print the players of this team, or of this roster file. Repeatable.",
)
@click.option("--all-teams", is_flag=True, help="Print the players of every team in the game.")
@click.option("--cards", is_flag=True, help="Print only a card for each player, to cut out.")
@click.option("--score-sheet", "sheet", is_flag=True, help="Print only a full-size score sheet.")
@click.option(
    "--strategy", "advised", is_flag=True, help="Solve the game, and add a strategy card."
)
@setup_options
def command(
    rules: str,
    setup: dict[str, Any],
    output: str | None,
    form: str | None,
    wanted: tuple[str, ...],
    all_teams: bool,
    cards: bool,
    sheet: bool,
    advised: bool,
) -> None:
    """Write a game out for the table: what you need, how to play, the charts with their chances,
    each outcome in plain English, the rulings, the players and a score sheet.

    RULES is a rule file, or the name of a bundled game. Open the HTML in a browser to print it.

    \b
    Examples:
      dicerules rulebook marshall --output marshall.html
      dicerules rulebook my_game.yaml --with mercy_rule --format markdown
      dicerules rulebook card_game --cards --team Comets --output comets.html
    """
    if sheet and (cards or wanted or all_teams):
        raise UsageError("--score-sheet prints by itself. Name its teams with --away and --home.")
    if advised and (cards or sheet):
        raise UsageError("--strategy adds to the rulebook. Leave out --cards and --score-sheet.")
    if wanted and all_teams:
        raise UsageError("Give either --team or --all-teams.")
    file = None if output == "-" else output
    markdown = form == "markdown" if form else (file or "").lower().endswith(MARKDOWN)
    if file is not None:
        mend = (
            f'Name it like "rules.{"md" if markdown else "html"}". '
            "For a PDF, open the HTML in a browser, and print it to a file."
        )
        require_fitting_name(file, MARKDOWN if markdown else HTML, mend)
        require_room_for(file)
    game = load_game(rules, setup)
    teams = _teams(game, wanted) if wanted else []
    extras = [strategy_section(strategy(game))] if advised else []
    if cards:
        document = player_cards(game, every_team(game) if all_teams else teams or game.sides)
    else:
        document = score_sheet(game) if sheet else rulebook(game, teams, extras, whole=all_teams)
    text = document.markdown() if markdown else document.html()
    if file is None:
        write_document(text)
    else:
        save_document(file, text)


def _teams(rules: Rules, wanted: tuple[str, ...]) -> list[Team]:
    """Each is a team of the game or a roster file, whose warnings are shown."""
    game, names = loader.load_game(rules.recipe), dict.fromkeys(wanted)
    matches = [game.match(teams=(name, name)) for name in names]
    show_problems([one for match in matches for one in match.warnings if one not in rules.warnings])
    return [game.team(name) for name in names]
