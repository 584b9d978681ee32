"""`dicerules season`"""

from __future__ import annotations

from pathlib import Path

import click

from dicerules.api import load_league, pennant_race, season
from dicerules.cli.options import format_option, grouped, seed_option
from dicerules.cli.output import show_problems
from dicerules.cli.progress import progress_bar
from dicerules.cli.season_book import BookCommand, BookRequest, move_options
from dicerules.cli.season_output import SeasonOutput
from dicerules.diagnostics import DiceRulesError, UsageError
from dicerules.loading.kinds import BOOK_SUFFIX, Sort, sort_at
from dicerules.season.book import SeasonBook
from dicerules.season.directory import Directory
from dicerules.simulation.results import WorkerError
from dicerules.text import printable

_output_options = grouped(
    "output",
    SeasonOutput,
    team=click.option("--team", "team", metavar="TEAM", multiple=True, help="Follow this team."),
    form=format_option("text", "json", "csv"),
    table=click.option("--table", metavar="NAME", help="Show one table; with CSV, say which."),
    html=click.option("--html", metavar="FILE", help="Also write a report with every player."),
    cards=click.option(
        "--cards", metavar="FILE", help="Write cards to print, for each --team or for all."
    ),
    sheet=click.option(
        "--score-sheet", "sheet", metavar="FILE", help="Write one to print, for the next game."
    ),
)


@click.command("season", short_help="Play a league's season, or keep one in a book.")
@click.argument("league")
@seed_option
@click.option("--games", type=int, metavar="N", help="Give each team a season of N games.")
@click.option("--times", type=int, metavar="N", help="Play N seasons, for each team's chances.")
@click.option("--jobs", type=int, metavar="N", help="With --times: cores to use.  [default: all]")
@click.option("--scheduler", metavar="ADDRESS", help="With --times: play on a Dask cluster.")
@click.option("--book", "new_book", metavar="FILE", help="Start a book in this new file.")
@move_options
@_output_options
def command(
    league: str,
    seed: int | None,
    games: int | None,
    times: int | None,
    jobs: int | None,
    scheduler: str | None,
    new_book: str | None,
    moves: BookRequest,
    output: SeasonOutput,
) -> None:
    """Play a season, and show its standings, playoffs, leaders and statistics.

    LEAGUE is a league file, the name of a bundled league, or a book: a file that keeps a season
    while you play it a game at a time. The tables are standings, playoffs, leaders, batting,
    pitching, fielding, team-batting, team-pitching and schedule.

    \b
    Examples:
      dicerules season pennant --seed 1
      dicerules season 1927/league.yaml --team NYA
      dicerules season 1927/league.yaml --times 1000
      dicerules season 1927/league.yaml --book 1927.season
      dicerules season 1927.season --play --team NYA --real-dice
      dicerules season 1927.season --to 30
    """
    is_book = sort_at(league) is Sort.BOOK
    if times is None and (jobs is not None or scheduler):
        raise UsageError("--jobs and --scheduler are for many seasons. Add --times.")
    if times is not None and (is_book or new_book or output.prints):
        raise UsageError("--times plays a league file afresh. It takes no book, cards or sheet.")
    if is_book and (new_book or games is not None):
        raise UsageError(f"{league} is a book already. --book and --games are for a new one.")
    if not (is_book or new_book) and any(value not in (None, False) for value in moves):
        raise UsageError(f"That needs a book to keep the games in. Add --book my{BOOK_SUFFIX}.")
    moves.check()
    if is_book:
        book = SeasonBook(league)
        output.check(book.directory)
        BookCommand(book, moves, output, seed).run()
        return
    loaded = load_league(league, games=games)
    show_problems(loaded.warnings)
    output.check(Directory.of(loaded), race=times is not None, book=new_book)
    if new_book:
        _start(SeasonBook.create(new_book, loaded, seed=seed), moves, output)
    elif output.prints:
        from dicerules.season.playing import opening_match

        output.write_papers(
            loaded,
            opening_match(
                loaded, [loaded.franchises[loaded.place_of(team)] for team in output.team]
            ),
        )
        if output.html:
            output.write_report(season(loaded, seed=seed))
    elif times is None:
        output.show_season(played := season(loaded, seed=seed))
        output.write_report(played)
    else:
        with progress_bar("Playing") as progress:
            try:
                race = pennant_race(
                    loaded, times, seed=seed, jobs=jobs, scheduler=scheduler, progress=progress
                )
            except WorkerError as error:
                raise click.ClickException(printable(str(error))) from None
        output.race(race)


def _start(book: SeasonBook, moves: BookRequest, output: SeasonOutput) -> None:
    """A command that is refused leaves no book behind, so that it can be mended and run again."""
    command = BookCommand(book, moves, output, None, is_new=True)
    try:
        command.run()
    except DiceRulesError:
        if not command.is_kept:
            Path(book.path).unlink()
        raise
