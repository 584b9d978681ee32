"""People at a terminal, playing one game. Nothing is shown until it has been kept."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from getpass import getpass
from itertools import zip_longest

from rich.console import Console
from rich.text import Text

from dicerules.cli.output import say, show, show_problems, write
from dicerules.cli.progress import progress_bar
from dicerules.cli.typed_options import call_typed, calls_named, option_typed, spellings
from dicerules.diagnostics import RulesError, UsageError, plural
from dicerules.engine.match import match_of
from dicerules.engine.questions import Answer, Decision, Throw
from dicerules.language.dice import Face
from dicerules.play.calls import OpenCalls, passing
from dicerules.play.game import Game, PlayError, history, is_in_exchange, whose
from dicerules.play.saves import Saved
from dicerules.play.scripts import faces_for, spell
from dicerules.play.session import Session
from dicerules.render.game import diamond
from dicerules.render.game.box import verdict
from dicerules.render.game.questions import handover
from dicerules.rules.managers import Best
from dicerules.text import printable, spoken, squeeze

QUIT = ("quit", "q", "exit")
_HELP = """\
  Enter   roll the dice, or leave a choice to the manager
  3 5     use the faces of real dice, one throw to a line
  2       at a choice, take that option; its name or its player's will do too
  WORDS   make one of the calls that are listed; a word of it will often do
  hint    at a choice or a call, show each option's chance of winning
  undo    take back the last throw or choice; the same dice will come again
  redo    play again what undo took back
  score   show the line score and the box score
  teams   show the players and their ratings
  finish  let the dice and the managers play the rest
  quit    stop for now; the game is saved after every throw"""


def ask(prompt: str, *, echo: bool = True) -> str:
    """A line that a person types. Raises `EOFError` when there are no more."""
    typed = None
    try:
        write(printable(f"{prompt}> "), sys.stderr)
        if not (line := sys.stdin.buffer.readline() if sys.stdin else b""):
            raise EOFError
        typed = line.decode(sys.stdin.encoding, "replace").removeprefix("\ufeff").strip()
        return typed
    finally:
        if typed is None or not sys.stdin.isatty():
            say(typed if typed and echo else "")  # no terminal has echoed the line


def ask_unseen(prompt: str) -> str:
    """Likewise, but it is not shown."""
    if sys.stdin.isatty():
        return getpass(printable(f"{prompt}> "), sys.stderr).strip()
    return ask(prompt, echo=False)


def object_to(error: UsageError) -> None:
    show(Text(printable(str(error)), "yellow"), error=True)


class TerminalGame:
    """`keep` is given the game each time that it changes."""

    def __init__(self, session: Session, keep: Callable[[Saved], None]) -> None:
        self.session = session
        self.keep = keep
        self.commentary = diamond.Commentary(session.game)
        self.drawn: diamond.Diamond | None = None
        self.opened: Game | None = None  # the call whose options are being looked at
        self.curtain = ExitStack()  # closing it takes away what only one side may see
        self.stuck = False  # the rules failed, and no other answer has been found

    @property
    def game(self) -> Game:
        return self.session.game

    def play(self, notice: str = "") -> None:
        """Until the people quit, or their input ends. `notice` goes under the title."""
        show(*diamond.title_text(self.game, self.session.saved.seed))
        say(f'{notice}\nType "help" for help.'.lstrip())
        show(*self.commentary.recap())
        try:
            self.move(self.session.play_on)
            while self.converse():
                pass
        except EOFError:
            pass
        finally:
            self.curtain.close()
            if self.game.finished:
                show(*diamond.score_text(self.game))
        if self.stuck:
            raise SystemExit(1)

    @property
    def outlook(self) -> OpenCalls:
        return OpenCalls((), self.opened) if self.opened else self.session.outlook

    @property
    def is_private(self) -> bool:
        """Whether a person is to pick in secret, with the other at the same screen."""
        question = self.outlook.ahead.question
        return (
            isinstance(question, Decision) and question.choice.secret and not self.session.computer
        )

    def converse(self) -> bool:
        """Ask until the game changes. False means that the people are done."""
        self.show_question()
        before = (self.game, self.opened)
        while (self.game, self.opened) == before:
            typed = (ask_unseen if self.is_private else ask)(self.prompt())
            # A game's own words come before the commands.
            is_own = _is_an_answer(self.outlook, typed) or calls_named(self.outlook.calls, typed)
            command = "" if is_own else typed.casefold()
            if command in QUIT or not (self.game.question or typed):
                return False
            try:
                self.obey(command, typed)
            except UsageError as error:
                object_to(error)
        return True

    def show_question(self) -> None:
        calls, ahead, is_pause = self.outlook
        if ahead.question is None:
            show("", Text(verdict(ahead), "bold"))
            return
        if self.is_private and not handover(ahead):  # his earlier pick may show in this question
            self.curtain.enter_context(Console(stderr=True).screen(hide_cursor=False))
            self.drawn = None
        if (now := diamond.Diamond.of(ahead)) != self.drawn:
            self.drawn = now
            show("", now, "", error=True)
        if isinstance(ahead.question, Throw):
            show(*diamond.numbers_text(ahead), error=True)
        show(*diamond.calls_text(calls), error=True)
        if isinstance(ahead.question, Decision) and not is_pause:
            if not self.session.computer and (note := handover(ahead)):
                unseen = " What is typed does not show." if self.is_private else ""
                show(Text(note + unseen, "italic"), error=True)
            show(*diamond.options_text(ahead), error=True)

    def prompt(self) -> str:
        _, ahead, is_pause = self.outlook
        if self.opened:
            return "Pick one (Enter goes back)"
        if is_pause:
            return "Any call? (Enter plays on)"
        best = getattr(Best.of(self.session.managers), whose(ahead))
        return diamond.prompt(ahead, rolls=not self.session.real_dice, best=best)

    def obey(self, command: str, typed: str) -> None:
        match command:
            case "help" | "h" | "?":
                say(_HELP)
            case "undo" | "u" if self.opened:
                self.opened = None
            case "undo" | "u":
                self.undo()
            case "hint":
                self.hint()
            case "redo":
                self.move(self.session.redo)
            case "score":
                show(*diamond.score_text(self.game), "", error=True)
            case "teams":
                for team in match_of(self.game.rules).teams:
                    show(*diamond.roster_text(self.game.rules, team), "", error=True)
            case "finish":
                self.need_a_seed()
                self.move(self.session.finish)
            case _:
                self.answer(typed)

    def answer(self, typed: str) -> None:
        calls, ahead, is_pause = self.outlook
        if ahead.question is None:
            raise UsageError('The game is over. Press Enter, or type "undo".')
        if self.opened:
            self.pick(self.opened, typed)
        elif not typed:
            if isinstance(ahead.question, Throw):
                self.need_a_seed()
            self.move(self.session.roll)
        elif not _is_an_answer(self.outlook, typed) and (call := call_typed(calls, typed)):
            if call.option:
                self.move(partial(self.session.call, *call))
            else:
                self.opened = call.moment
        elif is_pause:
            raise UsageError(f'"{typed}" cannot be called now. Type a call, or press Enter.')
        elif isinstance(ahead.question, Throw):
            self.move(partial(self.session.answer, self.faces(ahead.question, typed)))
        elif self.is_private and not _is_an_answer(self.outlook, typed):
            raise UsageError("That is not one of the options. Type its name or its number.")
        else:
            self.move(partial(self.session.answer, option_typed(ahead, typed)))

    def faces(self, throw: Throw, typed: str) -> list[Face]:
        has_words = any(isinstance(die.faces[0], str) for die in throw.dice) or any(
            left.deck.fields for left in throw.decks.values()
        )
        may_call = any(choice.called for choice in self.game.rules.choices.values())
        if may_call and typed[0].isalpha() and not has_words:
            raise UsageError(f'"{typed}" cannot be called now.')
        return faces_for(throw, typed)

    def pick(self, moment: Game, typed: str) -> None:
        """From the list of a call. Whoever thinks better of it may still make any call."""
        option = option_typed(moment, typed) if typed else passing(moment)
        self.opened = None
        if option != passing(moment):
            self.move(partial(self.session.call, moment, option))

    def hint(self) -> None:
        """For the choice that is asked, or else for each call that is open."""
        from dicerules.manager.hints import hint_for
        from dicerules.render.reports.strategy import hint_text

        calls, ahead, is_pause = self.outlook
        is_asked = isinstance(ahead.question, Decision) and not is_pause
        try:
            for moment in [ahead] if is_asked or not calls else calls:
                with progress_bar("Solving"):
                    found = hint_for(moment, self.session.saved.best)
                show(hint_text(moment, found, numbered=moment not in calls), error=True)
        except RulesError as error:
            show_problems(error.diagnostics)

    def need_a_seed(self) -> None:
        if self.session.real_dice:
            raise UsageError(
                'This game has real dice, so type their faces. To stop using them, "quit" and '
                "resume with --seed."
            )

    def move(self, make: Callable[[], None]) -> None:
        """What came before a fault in the rules is kept, and that question is asked again."""
        failure, self.opened = None, None
        self.curtain.close()
        try:
            make()
        except PlayError as error:
            failure = error
        self.keep(self.session.saved)
        show(*self.commentary.up_to(self.game))
        self.stuck = failure is not None
        if failure:
            show_problems(failure.diagnostics)
            say('The game stands as it was before that. Give another answer, or type "undo".')

    def undo(self) -> None:
        before = len(self.session.answers)
        finished = self.session.finished_from
        self.session.undo()
        self.curtain.close()
        self.keep(self.session.saved)
        self.commentary = diamond.Commentary(self.game)
        self.drawn, self.stuck = None, False
        if (now := len(self.session.answers)) == finished:
            taken = f'the {plural(before - now, "answer")} of "finish"'
        elif is_in_exchange(self.game) or not self.session.undone:
            taken = "the secret picks, which both sides make again"
        else:
            answer = self.move_undone()
            taken = "the manager's choice" if answer is None else spoken(spell([answer]))
        show(Text(f"Taken back: {taken}."))

    def move_undone(self) -> Answer:
        """The first answer that did more than let a call pass."""
        passed = (moment.answer for moment in history(self.outlook.ahead, since=self.game))
        undone = self.session.undone
        return next((a for a, b in zip_longest(undone, passed, fillvalue=()) if a != b), undone[0])


def _is_an_answer(outlook: OpenCalls, typed: str) -> bool:
    """To the question that is shown."""
    question = None if outlook.is_pause else outlook.ahead.question
    if isinstance(question, Throw):
        return squeeze(typed) in (squeeze(str(face)) for face in question.dice[0].faces)
    return question is not None and squeeze(typed) in spellings(outlook.ahead)
