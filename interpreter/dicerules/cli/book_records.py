"""The verbs of `dicerules book` that read the record book."""

from __future__ import annotations

from pathlib import Path

import click

from dicerules.cli.book_verbs import with_book
from dicerules.cli.documents import save_folder
from dicerules.cli.options import format_option
from dicerules.cli.output import say
from dicerules.cli.progress import progress_bar
from dicerules.cli.season_output import show_report
from dicerules.diagnostics import plural
from dicerules.render.season import reports
from dicerules.render.season.box_scores import box_report
from dicerules.render.season.player_pages import player_report
from dicerules.render.season.site import FOLDERS, FRONT_PAGE, SeasonSite
from dicerules.season.book import SeasonBook
from dicerules.season.names import person_called


@click.command()
@click.argument("name", nargs=-1, required=True, metavar="NAME")
@format_option("text", "json")
@with_book
def player(book: SeasonBook, name: tuple[str, ...], form: str) -> None:
    """Show a player's lines, splits and game log.

    NAME is his name, his last name if nobody shares it, or his id.
    """
    season = book.season()
    show_report(player_report(season, person_called(season.directory, " ".join(name)).id), form)


@click.command()
@click.argument("name", nargs=-1, required=True, metavar="TEAM")
@format_option("text", "json")
@with_book
def team(book: SeasonBook, name: tuple[str, ...], form: str) -> None:
    """Show a team's batting, pitching, fielding and games."""
    season = book.season()
    show_report(reports.team_report(season, season.directory.place_of(" ".join(name))), form)


@click.command()
@with_book
def leaders(book: SeasonBook) -> None:
    """Show the leaders of each league."""
    show_report(reports.leaders_report(book.season()), "text")


@click.command()
@click.argument("game", type=click.IntRange(1))
@format_option("text", "json")
@with_book
def box(book: SeasonBook, game: int, form: str) -> None:
    """Show a game's box score. GAME is its number in the schedule."""
    show_report(box_report(book.season(), book.scored(game)), form)


@click.command()
@click.argument("folder")
@with_book
def publish(book: SeasonBook, folder: str) -> None:
    """Write the season as a folder of linked pages.

    It has every team, player and box score, and opens from a disk or any web host. Publish to the
    same folder again to bring it up to date. A page that you have edited is never replaced.
    """
    pages = SeasonSite(book).pages
    with progress_bar("Publishing") as progress:
        save_folder(folder, pages, FOLDERS.values(), progress)
    say(f"Wrote {plural(len(pages), 'page')}. Open {Path(folder, FRONT_PAGE)}")


VERBS = (player, team, leaders, box, publish)
