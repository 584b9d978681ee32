"""What `dicerules season` does in a book: games by hand, by the managers, read back or undone."""

from __future__ import annotations

import re
import shlex
from typing import NamedTuple

import click

from dicerules.cli.options import grouped
from dicerules.cli.output import INTERRUPTED, say, show, show_json
from dicerules.cli.progress import progress_bar
from dicerules.cli.season_output import SeasonOutput
from dicerules.diagnostics import UsageError, plural
from dicerules.play.saves import Saved
from dicerules.play.session import Session
from dicerules.rules.situation import SIDES, Side
from dicerules.season.book import SeasonBook
from dicerules.text import fold, plain, whole_number


class BookRequest(NamedTuple):
    to: str | None
    play: bool
    real_dice: bool
    computer: Side | None
    game: int | None
    undo: str | None
    again: int | None

    def check(self) -> None:
        if (self.real_dice or self.computer) and not self.play:
            raise UsageError("--real-dice and --computer are for a game by hand. Add --play.")
        if sum(one is not None for one in (self.to, self.game, self.undo, self.again)) > 1:
            raise UsageError("Give only one of --to, --game, --undo and --again.")
        if self.to is not None and fold(self.to) != "end" and (whole_number(self.to) or 0) < 1:
            raise UsageError(f'"{self.to}" is not a day. Give its number, from 1, or "end".')

    def make(self, book: SeasonBook, output: SeasonOutput, seed: int | None) -> None:
        """`seed` is for the dice of one game, since the season has its own."""
        if seed is not None and (self.real_dice or not (self.play or self.again)):
            mend = "--seed is for a game that you --play with its dice, or have played --again."
            raise UsageError(f"This book keeps its own seed, {book.seed}. {mend}")
        output.check(book.league)
        if self.undo is not None:
            book.undo(numbers := _numbers(self.undo, book))
            say(f"Took back {plural(len(numbers), 'game')}.")
        elif self.to is not None:
            _have_played(book, day=whole_number(self.to))
        if self.play:
            self._by_hand(book, self.again or self.game or _next(book, output), seed)
        elif self.again:
            book.replay(self.again, seed=seed)
        if output.prints:
            output.print_for(book.league, lambda: book.match(self.game or _next(book, output)))
        elif not self.play and (number := self.game or self.again):
            _read_back(book, number, output.form)
        else:
            output.season(book.season())
            _say_what_is_next(book, output)

    def _by_hand(self, book: SeasonBook, number: int, seed: int | None) -> None:
        from dicerules.cli.terminal_game import TerminalGame

        if not self.again:
            book.match(number)  # refuses a number that no game has
            _have_played(book, before=number)
        opened = book.begin(number, again=bool(self.again))
        if self.real_dice or seed is not None:
            opened = opened._replace(seed=seed)
        saved = Saved(opened.game, opened.seed, (self.computer,) if self.computer else ())
        game = book.league.matchup(book.records[number].fixture)
        try:
            TerminalGame(
                Session(saved), lambda now: book.keep(opened._replace(seed=now.seed), now.game)
            ).play(f"This is {game}.\nIt is kept in {book.path} after every throw.")
        except KeyboardInterrupt:
            raise SystemExit(INTERRUPTED) from None
        say("")


move_options = grouped(
    "moves",
    BookRequest,
    play=click.option("--play", is_flag=True, help="Play the next game by hand, or the --team's."),
    real_dice=click.option("--real-dice", is_flag=True, help="You throw, and type the faces."),
    computer=click.option(
        "--computer", type=click.Choice(SIDES), help="The default manager plays this side."
    ),
    to=click.option("--to", metavar="DAY", help='Have the games played up to a day, or the "end".'),
    game=click.option(
        "--game", type=click.IntRange(1), metavar="N", help="Read this game back, or --play it."
    ),
    undo=click.option("--undo", metavar="GAMES", help='Take back 17, 17-20, 17- or the "last".'),
    again=click.option(
        "--again", type=click.IntRange(1), metavar="N", help="Have it played again, or --play it."
    ),
)


def _have_played(book: SeasonBook, *, day: int | None = None, before: int | None = None) -> None:
    try:
        with progress_bar("Playing") as progress:
            count = book.play(day=day, before=before, progress=progress)
    except KeyboardInterrupt:
        say("Stopped early. Every day that was finished is in the book.")
        raise SystemExit(INTERRUPTED) from None
    if count or before is None:
        say(f"The managers played {plural(count, 'game')}.")


def _upcoming(book: SeasonBook, output: SeasonOutput) -> int | None:
    return min(filter(None, map(book.next_game, output.team or [None])), default=None)


def _next(book: SeasonBook, output: SeasonOutput) -> int:
    if number := _upcoming(book, output):
        return number
    if number := book.next_game():
        mend = f"Go on with --to DAY, or --play game {number} without --team."
        raise UsageError(f"That team has no game yet to come on the schedule. {mend}")
    raise UsageError("The season is over. To play a game again, use --again N.")


def _say_what_is_next(book: SeasonBook, output: SeasonOutput) -> None:
    if output.form == "text" and (number := _upcoming(book, output)):
        follow = [word for team in output.team for word in ("--team", team)]
        say(f"\nNext is {book.league.matchup(book.season().games[number - 1])}.")
        say(f"To play it: {shlex.join(['dicerules', 'season', book.path, '--play', *follow])}")


def _read_back(book: SeasonBook, number: int, form: str) -> None:
    from dicerules.render.game.result import game_json, game_text

    if form == "csv":
        raise UsageError("A game is read back as text or as JSON.")
    game = book.game(number)
    if form == "json":
        show_json(game_json(game, None))
    else:
        show(game_text(game, None, quiet=False))


def _numbers(text: str, book: SeasonBook) -> list[int]:
    """The games of a range that are in the book."""
    kept = sorted(book.records)
    if fold(text) == "last":
        wanted = kept[-1:]
    elif found := re.fullmatch(r"([0-9]{1,9}) *(- *([0-9]{1,9})?)?", plain(text).strip()):
        if not found[2]:
            return [int(found[1])]
        wanted = [n for n in kept if int(found[1]) <= n <= int(found[3] or n)]
    else:
        raise UsageError(f'"{text}" is not a game. Write 17, 17-20, 17- or last.')
    if not wanted:
        raise UsageError("No such game has been played, so there is nothing to undo.")
    return wanted
