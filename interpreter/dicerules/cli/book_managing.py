"""The verbs of `dicerules book` with which a person manages a team."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from dicerules.cli.book_verbs import spelt, with_book
from dicerules.cli.options import Command, format_option
from dicerules.cli.output import say, show
from dicerules.cli.season_output import show_report
from dicerules.diagnostics import UsageError, plural
from dicerules.render.season.dugouts import deal_sentence, deals_table, dugout_report
from dicerules.season.book import SeasonBook
from dicerules.season.books.managing import kept_lineup
from dicerules.text import fold, whole_number


@click.command(short_help="See who plays and who is rested, or set the lineup.")
@click.argument("team", nargs=-1, required=True, metavar="TEAM")
@click.option("--game", type=click.IntRange(1), metavar="N", help="For this game, not the next.")
@click.option("--order", metavar="NAMES", help="The batting order, with commas between.")
@click.option(
    "--swap", nargs=2, multiple=True, metavar="ONE OTHER", help="Two men change places. Repeatable."
)
@click.option("--starter", metavar="NAME", default="", help="The starting pitcher.")
@click.option("--use", metavar="NAME", help="Use an order that you have kept.")
@click.option("--keep", metavar="NAME", help="Keep the order under a name.")
@click.option("--forget", metavar="NAME", help="Forget an order that you have kept.")
@click.option("--every-game", is_flag=True, help="Use the order in the games after this one too.")
@click.option("--clear", is_flag=True, help="Leave it to the manager again.")
@format_option("text", "json")
@with_book
def lineup(
    book: SeasonBook,
    team: tuple[str, ...],
    game: int | None,
    order: str | None,
    swap: tuple[tuple[str, str], ...],
    starter: str,
    use: str | None,
    keep: str | None,
    forget: str | None,
    every_game: bool,
    clear: bool,
    form: str,
) -> None:
    """Show a team's lineup for its next game, and who is rested. With flags, change it first.

    In an order, a position may follow each name. "P" is the pitcher, where he bats, and "-" is a
    place that you leave to the manager.

    \b
    Examples:
      dicerules book 1961.season lineup NYA
      dicerules book 1961.season lineup NYA --swap Berra Blanchard --starter Ford
      dicerules book 1961.season lineup NYA --order "Kubek, -, Maris RF, Mantle, -, -, -, -, P"
      dicerules book 1961.season lineup NYA --keep lefties
    """
    if order is not None and use is not None:
        raise UsageError("Give either --order or --use.")
    book.hold()
    dugout = book.dugout(name := " ".join(team), game)
    number = dugout.game.number
    if clear:
        book.clear_lineup(dugout)
    if use is not None:
        book.set_lineup(dugout, kept_lineup(dugout, use))
    if order is not None or starter:
        places = [] if order is None else re.split("[,;\n]", order.strip(",;\n "))
        given = dugout.read(places, starter)
        book.set_lineup(dugout, given if every_game else dugout.filled(given))
    for one, other in swap:
        book.set_lineup(dugout := book.dugout(name, number), dugout.swapped(one, other))
    if every_game:
        book.set_lineup(dugout := book.dugout(name, number), dugout.read([], ""), onward=True)
    if forget is not None:
        book.forget_lineup(dugout, forget)
    if keep is not None:
        book.keep_lineup(book.dugout(name, number), keep)
    dugout = book.dugout(name, number)
    book.commit()
    show_report(dugout_report(book.season(), dugout), form)


def _deal(make: Callable[..., int]) -> Command:
    """A verb that moves a player, and says what it has done."""

    @click.argument("player", nargs=-1, required=True, metavar="PLAYER")
    @click.option("--day", default="", help="A number or a date.  [default: his team's next game]")
    @with_book
    @wraps(make)
    def verb(book: SeasonBook, player: tuple[str, ...], **given: Any) -> None:
        number = make(book, " ".join(player), **given)
        deal = book.deals[number]
        say(deal_sentence(book.directory, deal))
        moved = {move.person for move in deal.moves}
        later = (one for one in book.records.values() if one.fixture.day >= deal.day)
        if played := sum(not moved.isdisjoint(one.lines.people) for one in later):
            say(f"He has played {plural(played, 'game')} from that day on. No game has changed.")
        say(f"To take it back: {spelt(book, 'moves', '--undo', number)}")

    return verb


@click.command()
@click.option("--to", metavar="TEAM", default="", help="The team that he goes to.")
@click.option("--for", "other", metavar="PLAYER", default="", help="Or whom he is traded for.")
@_deal
def trade(book: SeasonBook, player: str, to: str, other: str, day: str) -> int:
    """Trade a player, or sign one who was released."""
    if not (to or other):
        raise UsageError("Say where he goes: add --to TEAM, or --for PLAYER.")
    return book.trade(player, to=to, other=other, day=day)


@click.command()
@_deal
def release(book: SeasonBook, player: str, day: str) -> int:
    """Release a player."""
    return book.release(player, day=day)


@click.command()
@click.option("--days", type=click.IntRange(1, 999), metavar="N", help="He is back after N days.")
@_deal
def sit(book: SeasonBook, player: str, days: int | None, day: str) -> int:
    """Keep a player out, for some days or until he is back."""
    return book.sit(player, day=day, days=days)


@click.command()
@_deal
def back(book: SeasonBook, player: str, day: str) -> int:
    """Bring back a player who is out."""
    return book.bring_back(player, day=day)


@click.command()
@click.option("--undo", metavar="N", help='Take back this move, or the "last".')
@with_book
def moves(book: SeasonBook, undo: str | None) -> None:
    """List your trades and other moves, or undo one."""
    if undo is not None:
        league, deals = book.directory, book.deals
        number = max(deals, default=1) if fold(undo) == "last" else whole_number(undo)
        if number is None:
            raise UsageError(f'"{undo}" is not a move. Give its number, or "last".')
        book.undo_deal(number)
        say(f"Took back move {number}: {deal_sentence(league, deals[number])}")
    if book.deals:
        show(deals_table(book.directory, book.deals).figures().text())
    else:
        say("This book has no moves of yours.")


VERBS = (lineup, trade, release, sit, back, moves)
