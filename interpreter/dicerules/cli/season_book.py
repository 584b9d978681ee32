"""What `dicerules season` does in a book: games by hand, by the managers, read back or undone.

A command's changes are held until nothing is left that could refuse it, and in a game by hand
until the person's first move. So one that is refused or abandoned changes nothing.
"""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import click

from dicerules.cli.book_verbs import say_if_migrated
from dicerules.cli.options import grouped
from dicerules.cli.output import INTERRUPTED, say, show, show_json, show_problems
from dicerules.cli.progress import progress_bar
from dicerules.cli.season_output import SeasonOutput, show_report
from dicerules.diagnostics import UsageError, plural
from dicerules.play.game import Game, PlayError
from dicerules.play.saves import Saved
from dicerules.play.session import Session
from dicerules.render.season import reports
from dicerules.render.season.box_scores import box_report
from dicerules.rules.situation import SIDES, Side
from dicerules.season.book import SeasonBook
from dicerules.season.books.changes import PlayoffsDepend
from dicerules.season.model import Fixture
from dicerules.text import fold, plain, whole_number


class BookRequest(NamedTuple):
    to: str | None
    play: bool
    real_dice: bool
    computer: Side | None
    game: int | None
    undo: str | None
    again: int | None
    finish: int | None
    rules: str | None

    def check(self) -> None:
        if (self.real_dice or self.computer) and not self.play:
            raise UsageError("--real-dice and --computer are for a game by hand. Add --play.")
        if (
            sum(one is not None for one in (self.to, self.game, self.undo, self.again, self.finish))
            > 1
        ):
            raise UsageError("Give only one of --to, --game, --undo, --again and --finish.")
        if self.to is not None and fold(self.to) != "end" and (whole_number(self.to) or 0) < 1:
            raise UsageError(f'"{self.to}" is not a day. Give its number, from 1, or "end".')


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
    finish=click.option(
        "--finish", type=click.IntRange(1), metavar="N", help="Have a game that you left finished."
    ),
    rules=click.option("--rules", metavar="FILE", help="Use a mended file for the games to come."),
)


class BookCommand:
    """One command on one book. `seed` is for the dice of one game: the season has its own."""

    def __init__(
        self,
        book: SeasonBook,
        moves: BookRequest,
        output: SeasonOutput,
        seed: int | None,
        *,
        is_new: bool = False,
    ) -> None:
        self.book, self.moves, self.output, self.seed = book, moves, output, seed
        self.news: list[str] = []  # of changes, to be said once they are in the book
        self.is_new, self.is_kept = is_new, False

    def run(self) -> None:
        book, moves, output = self.book, self.moves, self.output
        if self.seed is not None and (moves.real_dice or not (moves.play or moves.again)):
            mend = "--seed is for a game that you --play with its dice, or have played --again."
            raise UsageError(f"This book keeps its own seed, {book.seed}. {mend}")
        read_back = None if moves.play or output.prints else moves.game or moves.again
        if read_back and output.form == "csv":
            raise UsageError("A game is read back as text or as JSON.")
        with self._with_mends():
            book.hold()
            changed = self._change()
            if moves.play:
                changed = self._by_hand(moves.again or moves.game or self._next())
            on_paper = (record := book.records.get(read_back or 0)) and record.on_paper
            game = book.game(read_back) if read_back and not on_paper else None
            if output.prints:
                self._write_papers()
            output.write_report(season := book.season())
            self._commit()
        if game:
            _read_back(game, output.form)
        elif read_back:
            show_report(box_report(season, book.scored(read_back)), output.form)
        elif not output.prints:
            is_brief = moves.play or moves.undo or moves.finish or (moves.rules and not moves.to)
            output.show_season(season, reports.brief_report(season, changed) if is_brief else None)
            if output.form == "text":
                self._say_what_is_next()

    def _change(self) -> Fixture | None:
        """All but a game by hand. Returns the game, if just one has changed."""
        book, moves = self.book, self.moves
        if moves.rules is not None:
            self._mend(moves.rules)
        if moves.undo is not None:
            return self._undo(moves.undo)
        if moves.finish:
            book.finish(moves.finish)
            record = book.records[moves.finish]
            assert record.result
            score = "-".join(map(str, record.result.score))
            self.news.append(
                f"The managers finished {book.directory.matchup(record.fixture)}, {score}."
            )
            return record.fixture
        if moves.again and not moves.play:
            book.replay(moves.again, seed=self.seed)
        if moves.to is not None:
            if not (moves.play or self.output.sheet):
                self._commit()  # nothing can refuse it now, so each day is kept as it ends
            count = self._have_played(day=whole_number(moves.to))
            self.news.append(f"The managers played {plural(count, 'game')}.")
        return None

    def _mend(self, file: str) -> None:
        left = self.book.mend(file)
        show_problems(self.book.league.warnings)
        self.news.append(f"The games to come will use {file}. Those played stay as they were.")
        self.news += (
            f"Game {number} keeps the old rules, since it would have gone differently so far. "
            f"To start it afresh: {self._command('--undo', number)}"
            for number in left
        )

    def _undo(self, text: str) -> Fixture | None:
        book = self.book
        if (number := _one_game(text, book)) is None:
            book.undo(numbers := _range_of_games(text, book))
            self.news.append(f"Took back {plural(len(numbers), 'game')}.")
            return None
        record, is_begun = book.records.get(number), number in book.under_way
        if is_begun and record and record.result:
            book.give_up(number)
            self.news.append(f"Took back the replay of game {number}. The earlier result stands.")
            return None
        book.undo(number)
        assert record
        self.news.append(f"Took back {book.directory.matchup(record.fixture)}.")
        return record.fixture

    def _by_hand(self, number: int) -> Fixture | None:
        """Returns the game, if it was finished."""
        from dicerules.cli.terminal_game import TerminalGame

        book, moves = self.book, self.moves
        if not moves.again and number not in book.under_way:
            book.begin(number)  # refuses a wrong number before the wait
            if count := self._have_played(before=number):
                self.news.append(f"The managers played {plural(count, 'game')} before this one.")
        opened = book.begin(number, again=bool(moves.again))
        if moves.real_dice or self.seed is not None:
            opened = opened._replace(seed=self.seed)
        season = book.season()
        fixture, is_first = season.games[number - 1], True

        def keep(now: Saved) -> None:
            """The first call comes before any person has moved."""
            nonlocal is_first
            if not is_first or now.game.finished:
                book.keep(opened._replace(seed=now.seed), now.game)
                self._commit()
            is_first = False

        notice = f"This is {season.directory.matchup(fixture)}.\n"
        if number in season.results:
            notice += "The earlier result stands until this game is finished.\n"
        session = Session(
            Saved(opened.game, opened.seed, (moves.computer,) if moves.computer else ())
        )
        terminal = TerminalGame(session, keep)
        try:
            terminal.play(f"{notice}It is kept in {book.path} after every throw.")
        finally:
            if terminal.stuck:
                say(self._how_to_mend())
        say("")
        if not self.is_kept:
            book.let_go()
            self.news = ["You made no move, so no game has changed."]
        return fixture if session.game.finished else None

    def _have_played(self, *, day: int | None = None, before: int | None = None) -> int:
        with progress_bar("Playing") as progress:
            return self.book.play(day=day, before=before, progress=progress)

    def _write_papers(self) -> None:
        number = None
        if self.output.sheet:
            number = self.moves.game or (self._upcoming() if self.moves.play else self._next())
            if not number:
                self.news.append("There is no game to come, so there is no score sheet.")
        self.output.write_papers(self.book.league, self.book.match(number) if number else None)

    def _commit(self) -> None:
        self.book.commit()
        if self.is_new and not self.is_kept:
            say(f"Started {self.book.path}.")
        self.is_kept = True
        while self.news:
            say(self.news.pop(0))

    @contextmanager
    def _with_mends(self) -> Iterator[None]:
        """Adds to what a book says the flags that it knows nothing of."""
        try:
            yield
        except PlayoffsDepend as error:
            mend = f'First undo the games from {error.first} on, with "--undo {error.first}-".'
            raise UsageError(f"{error.cause}.", mend) from None
        except PlayError as error:
            if self.is_new and not self.is_kept:
                raise  # there will be no book to mend
            (found,) = error.diagnostics
            raise PlayError(found.noting(self._how_to_mend()), error.game) from None
        except KeyboardInterrupt:
            kept = "What was finished is in the book." if self.is_kept else "No game has changed."
            say(f"Stopped early. {kept}")
            raise SystemExit(INTERRUPTED) from None
        finally:
            say_if_migrated(self.book)

    def _how_to_mend(self) -> str:
        command = self._command("--rules", "FILE")
        return f"The book plays from its own copy of the rules. To give it a mended file: {command}"

    def _command(self, *words: object) -> str:
        return shlex.join(["dicerules", "season", self.book.path, *map(str, words)])

    def _upcoming(self) -> int | None:
        return min(filter(None, map(self.book.next_game, self.output.team or [None])), default=None)

    def _next(self) -> int:
        if number := self._upcoming():
            return number
        if number := self.book.next_game():
            mend = f"Go on with --to DAY, or --play game {number} without --team."
            raise UsageError(self._why_no_game(), mend)
        if begun := self.book.under_way:
            mend = f"Go on with --play --game {min(begun)}."
            raise UsageError(f"The only game to play is the replay of game {min(begun)}.", mend)
        raise UsageError("The season is over. To play a game again, use --again N.")

    def _why_no_game(self) -> str:
        season = self.book.season()
        teams = self.output.teams(season.directory)
        return " ".join(f"{reports.why_no_game(season, team)}." for team in teams)

    def _say_what_is_next(self) -> None:
        season, number = self.book.season(), self._upcoming()
        for begun in season.under_way:
            what = "your replay of " if begun in season.results else ""
            say(f"\nUnder way is {what}{season.directory.matchup(season.games[begun - 1])}.")
            say(f"To go on with it: {self._command('--play', '--game', begun)}")
            say(f"Or have the managers --finish {begun}, or --undo {begun}.")
        if number and number not in season.under_way:
            follow = [word for team in self.output.team for word in ("--team", team)]
            say(f"\nNext is {season.directory.matchup(season.games[number - 1])}.")
            say(f"To play it: {self._command('--play', *follow)}")
        elif not number and self.book.next_game():
            say(f"\n{self._why_no_game()}")


def _read_back(game: Game, form: str) -> None:
    from dicerules.render.game.result import game_json, game_text

    if form == "json":
        show_json(game_json(game, None))
    else:
        show(game_text(game, None, quiet=False))


def _one_game(text: str, book: SeasonBook) -> int | None:
    if fold(text) != "last":
        return int(typed) if re.fullmatch(r"[0-9]{1,9}", typed := plain(text).strip()) else None
    if number := book.last_game():
        return number
    raise UsageError("No game has been played, so there is nothing to undo.")


def _range_of_games(text: str, book: SeasonBook) -> list[int]:
    """Those of its games that are in the book."""
    if not (found := re.fullmatch(r"([0-9]{1,9}) *- *([0-9]{1,9})?", plain(text).strip())):
        raise UsageError(f'"{text}" is not a game. Write 17, 17-20, 17- or last.')
    if wanted := [n for n in book.records if int(found[1]) <= n <= int(found[2] or n)]:
        return wanted
    raise UsageError("No such game has been played, so there is nothing to undo.")
