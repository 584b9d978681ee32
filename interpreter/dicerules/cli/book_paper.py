"""The verbs of `dicerules book` for games that are played on paper."""

from __future__ import annotations

import re

import click

from dicerules.cli.book_verbs import spelt, with_book
from dicerules.cli.documents import require_fitting_name
from dicerules.cli.output import say, show_problems
from dicerules.cli.season_output import show_report
from dicerules.diagnostics import Problems, RulesError, UsageError, plural
from dicerules.loading.files import read_path
from dicerules.loading.writing import write_safely
from dicerules.render.season import reports
from dicerules.season.book import SeasonBook
from dicerules.season.paper.entering import Entered
from dicerules.season.paper.sheet import paper_rows, sheet_text
from dicerules.text import plain, whole_number

_FLAGS = {
    "game-exists": "To put this in its place, add --replace.",
    "does-not-add-up": "To keep it as it is, add --anyway.",
}


@click.command(short_help="Enter games that you played on paper.")
@click.argument("what", metavar="GAME|SHEET")
@click.argument("score", nargs=-1, metavar="[AWAY-HOME]")
@click.option("--replace", is_flag=True, help="Replace games that are in the book.")
@click.option("--anyway", is_flag=True, help="Keep lines that do not add up.")
@with_book
def enter(book: SeasonBook, what: str, score: tuple[str, ...], replace: bool, anyway: bool) -> None:
    """Enter games that you played on paper: one by its score, or any number from a sheet.

    The visitors' score comes first. A sheet has scores, or players' lines, and the verb "sheet"
    writes one to fill in.

    \b
    Examples:
      dicerules book my.season enter 17 5-3
      dicerules book my.season enter games.csv
    """
    try:
        if score or whole_number(what) is not None:
            entered = _by_score(book, what, " ".join(score), replace)
        else:
            rows = list(paper_rows(read_path(what), problems := Problems()))
            problems.raise_errors()
            show_problems(problems)
            entered = book.enter(rows, replace=replace, anyway=anyway)
    except RulesError as error:
        found = (
            one.noting(_FLAGS[one.code]) if one.code in _FLAGS else one for one in error.diagnostics
        )
        raise RulesError(*found) from None
    show_problems(entered.doubts)
    season = book.season()
    only = season.games[entered.numbers[0] - 1] if len(entered.numbers) == 1 else None
    if only:
        score_of = zip(only.teams, season.results[only.number].score, strict=True)
        said = ", at ".join(f"{season.directory.franchises[t].name} {n}" for t, n in score_of)
        say(f"Entered game {only.number}: {said}.")
    elif entered.numbers:
        say(f"Entered {plural(len(entered.numbers), 'game')}.")
    if entered.unchanged:
        say(f"The book already had {plural(len(entered.unchanged), 'game')} just so.")
    show_report(reports.brief_report(season, only), "text")


def _by_score(book: SeasonBook, game: str, score: str, replace: bool) -> Entered:
    found = re.fullmatch(r"([0-9]{1,3})(?: *[-:,] *| to | )([0-9]{1,3})", plain(score).strip())
    if not found or (number := whole_number(game)) is None:
        example = spelt(book, "enter", whole_number(game) or 17, "5-3")
        raise UsageError(f"Give a game's number and its score, with the visitors' first: {example}")
    try:
        return book.enter_score(number, int(found[1]), int(found[2]), replace=replace)
    except RulesError as error:
        if (first := error.diagnostics[0]).code != "game-exists":
            raise
        raise UsageError(f"{first.message.capitalize()}.", _FLAGS[first.code]) from None


@click.command(short_help="Write a sheet in which to type a game's lines.")
@click.argument("game", type=click.IntRange(1))
@click.argument("file")
@with_book
def sheet(book: SeasonBook, game: int, file: str) -> None:
    """Write a CSV file in which to type a game's lines, with both lineups filled in.

    For a game that is finished, it has the lines that are in the book, to be corrected.
    """
    require_fitting_name(file, [".csv"], f'Name it like "game_{game}.csv".')
    write_safely(
        file, sheet_text(book.paper_rows(game), has_points=book.directory.terms.has_points)
    )
    say(f"Wrote {file}, for {book.directory.matchup(book.fixture(game))}.")
    say(f"Fill it in, and then: {spelt(book, 'enter', file)}")


VERBS = (enter, sheet)
