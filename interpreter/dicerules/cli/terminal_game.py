"""People at a terminal, playing one game. Nothing is shown until it has been kept."""

from __future__ import annotations

import sys
from collections.abc import Callable

from rich.text import Text

from dicerules.cli.output import say, show, show_problems, write
from dicerules.cli.progress import progress_bar
from dicerules.diagnostics import RulesError, UsageError, listing, plural
from dicerules.engine.match import match_of
from dicerules.engine.questions import Decision, Throw
from dicerules.play.game import Game, PlayError
from dicerules.play.saves import Saved
from dicerules.play.scripts import faces_for, spell
from dicerules.play.session import Session, whose
from dicerules.render.game import diamond
from dicerules.render.game.box import verdict
from dicerules.render.game.questions import options
from dicerules.rules.managers import Best
from dicerules.text import printable, spoken, squeeze

QUIT = ("quit", "q", "exit")
_HELP = """\
  Enter   roll the dice, or leave a choice to the manager
  3 5     use the faces of real dice, one throw to a line
  2       at a choice, take that option; its name or its player's will do too
  hint    at a choice, show each option's chance of winning
  undo    take back the last throw or choice; the same dice will come again
  redo    play again what undo took back
  score   show the line score and the box score
  teams   show the players and their ratings
  finish  let the dice and the managers play the rest
  quit    stop for now; the game is saved after every throw"""


def ask(prompt: str) -> str:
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
            say(typed or "")  # no terminal has echoed the line


def object_to(error: UsageError) -> None:
    show(Text(printable(str(error)), "yellow"), error=True)


class TerminalGame:
    """`keep` is given the game each time that it changes."""

    def __init__(self, session: Session, keep: Callable[[Saved], None]) -> None:
        self.session = session
        self.keep = keep
        self.commentary = diamond.Commentary(session.game)
        self.drawn: diamond.Diamond | None = None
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
            if self.game.finished:
                show(*diamond.score_text(self.game))
        if self.stuck:
            raise SystemExit(1)

    def converse(self) -> bool:
        """Ask until the game changes. False means that the people are done."""
        question = self.game.question
        if question and (now := diamond.Diamond.of(self.game)) != self.drawn:
            self.drawn = now
            show("", now, "", error=True)
        if isinstance(question, Decision):
            show(*diamond.options_text(self.game), error=True)
        elif question is None:
            show("", Text(verdict(self.game), "bold"))
        before = self.game
        while self.game is before:
            best = getattr(Best.of(self.session.saved.managers), whose(self.game))
            typed = ask(diamond.prompt(self.game, rolls=not self.session.real_dice, best=best))
            command = "" if _is_an_answer(self.game, typed) else typed.casefold()
            if command in QUIT or not (question or typed):
                return False
            try:
                self.obey(command, typed)
            except UsageError as error:
                object_to(error)
        return True

    def obey(self, command: str, typed: str) -> None:
        match command:
            case "help" | "h" | "?":
                say(_HELP)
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
        question = self.game.question
        if question is None:
            raise UsageError('The game is over. Press Enter, or type "undo".')
        if typed:
            answer = (
                faces_for(question, typed)
                if isinstance(question, Throw)
                else _option(self.game, typed)
            )
            self.move(lambda: self.session.answer(answer))
            return
        if isinstance(question, Throw):
            self.need_a_seed()
        self.move(self.session.roll)

    def hint(self) -> None:
        from dicerules.manager.hints import hint_for
        from dicerules.render.reports.strategy import hint_text

        try:
            with progress_bar("Solving"):
                found = hint_for(self.game, self.session.saved.best)
        except RulesError as error:
            show_problems(error.diagnostics)
        else:
            show(hint_text(self.game, found), error=True)

    def need_a_seed(self) -> None:
        if self.session.real_dice:
            raise UsageError(
                'This game has real dice, so type their faces. To stop using them, "quit" and '
                "resume with --seed."
            )

    def move(self, make: Callable[[], None]) -> None:
        """What came before a fault in the rules is kept, and that question is asked again."""
        failure = None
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
        self.keep(self.session.saved)
        self.commentary = diamond.Commentary(self.game)
        self.drawn, self.stuck = None, False
        if (now := len(self.session.answers)) == finished:
            taken = f'the {plural(before - now, "answer")} of "finish"'
        else:
            answer = self.session.undone[0]
            taken = "the manager's choice" if answer is None else spoken(spell([answer]))
        show(Text(f"Taken back: {taken}."))


def _spellings(game: Game) -> dict[str, list[str]]:
    """Each way to type an option: its number, its name, its label, or any of its player's names.

    A spelling that fits several options is ambiguous, unless it is a better kind for one of them.
    """
    decision = game.question
    assert isinstance(decision, Decision)
    kinds: list[dict[str, list[str]]] = [{}, {}, {}, {}, {}]
    for number, (name, label, player, _) in enumerate(options(game), 1):
        whole = player.name if player else ""
        ways = (whole.split(), [whole], [label], [name], [str(number)])
        for kind, spellings in zip(kinds, ways, strict=True):
            for spelling in set(map(squeeze, spellings)) - {""}:
                kind.setdefault(spelling, []).append(name)
    for option in {offer.option for offer in decision.offers.values()}:
        for spelling in (decision.choice.options[option].label, option):
            kinds[2][squeeze(spelling)] = [option]  # which leaves the pick of a player to the file
    return {spelling: names for kind in kinds for spelling, names in kind.items()}


def _option(game: Game, typed: str) -> str:
    names = _spellings(game).get(squeeze(typed), [])
    if len(names) == 1:
        return names[0]
    assert isinstance(game.question, Decision)
    offers = (one for name, one in game.question.offers.items() if name in names or not names)
    words = dict.fromkeys(one.player.name if one.player else spoken(one.option) for one in offers)
    known = listing((f'"{word}"' for word in words), "or")
    cause = "could mean more than one option" if names else "is not allowed now"
    raise UsageError(f'"{typed}" {cause}. Type {known}, or its number.')


def _is_an_answer(game: Game, typed: str) -> bool:
    """A game's own words come before the commands."""
    if isinstance(game.question, Throw):
        return squeeze(typed) in (squeeze(str(face)) for face in game.question.dice[0].faces)
    return game.question is not None and squeeze(typed) in _spellings(game)
