"""A game in progress, as the terminal and the page play it: its dice, its computer sides, and undo.

The next faces depend only on the seed and on how many dice have been thrown, by anyone. So a
resumed game goes on as the seed would have, and undo cannot buy a better roll. Nor can it show a
secret pick: it takes back the whole exchange, and the computer's picks are then drawn anew.

A move that makes the rules fail raises `PlayError`. The session then waits at the question that
failed, and a person may answer it, even for the computer.
"""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy

from dicerules.diagnostics import UsageError
from dicerules.engine.events import Rolled
from dicerules.engine.questions import Answer, Decision, Throw
from dicerules.language.dice import Face
from dicerules.play.calls import OpenCalls, follows_a_call, outlook, passing
from dicerules.play.game import (
    Game,
    history,
    in_the_open,
    is_in_exchange,
    played,
    sealed_in,
    steps_in,
    whose,
)
from dicerules.play.saves import Saved
from dicerules.play.scripts import answers
from dicerules.play.seeds import (
    Chooser,
    decided,
    default_manager,
    draw,
    in_private,
    new_seed,
    seeded,
)


class Session:
    """`manager` makes every choice that no person makes.

    With `computer_throws`, a computer side throws its own dice, and so does a manager who is
    making up his mind. Without it, every throw waits for a person.
    """

    game: Game
    answers: list[Answer]

    def __init__(
        self, saved: Saved, manager: Chooser = default_manager, *, computer_throws: bool = True
    ) -> None:
        self.manager = manager
        self.computer_throws = computer_throws
        self.computer, self.managers = saved.computer, saved.managers
        self.real_dice = saved.seed is None
        self.seed = saved.spare_seed if saved.seed is None else saved.seed
        if self.seed is None and saved.game.rules.has_secrets:
            self.seed = new_seed()  # a manager's secret dice are never a person's to throw
        self.retaken = saved.retaken
        self.undone: list[Answer] = []  # what `redo` would play, from the last moment in the open
        self.finished_from: int | None = None  # how many answers there were before `finish`
        self._opened = saved
        self._outlook: tuple[object, OpenCalls] | None = None  # with all that it depends on
        self._go_to(saved.game)

    @property
    def saved(self) -> Saved:
        seed, spare = (None, self.seed) if self.real_dice else (self.seed, None)
        return self._opened._replace(
            game=self.game,
            seed=seed,
            spare_seed=spare,
            computer=self.computer,
            managers=self.managers,
            retaken=self.retaken,
        )

    @property
    def outlook(self) -> OpenCalls:
        """The question that the people are shown, and the calls that they may make first."""
        given = (self.game, self.computer, self.managers)
        if not self._outlook or self._outlook[0] != given:
            self._outlook = given, outlook(self.game, self.computer, self._decided)
        return self._outlook[1]

    def answer(self, answer: Sequence[Face] | str | None) -> None:
        """A person's faces or option, for the question in the outlook."""
        if self.outlook.is_pause:
            raise UsageError("There is nothing to answer yet. Make a call, or let play go on.")
        self.call(self.outlook.ahead, answer)

    def call(self, moment: Game, answer: Sequence[Face] | str | None) -> None:
        """A person answers at a moment of the outlook, and lets the calls before it pass."""
        self._branch(moment.step(answer))
        self.play_on()

    def roll(self) -> None:
        """The seed makes the throw in the outlook, or the manager the choice. No call is made."""
        calls, ahead, _ = self.outlook
        if calls:
            self._branch(ahead)
        self.call(ahead, passing(ahead) if ahead in calls else self._automatic())

    def finish(self) -> None:
        """The seed and the manager play the rest, which one `undo` takes back."""
        before = len(self.answers)
        self._branch(self.game.step(self._automatic()))
        self.finished_from = before
        for later in played(self.game, lambda _: self._automatic()):
            self._go_on_to(later)

    def play_on(self) -> None:
        """The computer plays until a person is needed."""
        for later in played(self.game, lambda _: self._automatic(), self._waits_for_a_person):
            self._branch(later)

    def undo(self, count: int | None = None) -> None:
        """Back to before a person's last move, or to where one was asked `count` answers ago."""
        moments = list(history(self.game))
        if count is None and self._is_past_finish():
            place = self.finished_from
        else:
            earlier = reversed(range(len(moments) - max(1, count or 1)))
            place = next((n for n in earlier if self._is_a_stop(moments[n])), None)
        if place is None:
            raise UsageError("There is nothing to undo.")
        place, known = (steps_in(in_the_open(one)) for one in (moments[place], self.game))
        if any(map(is_in_exchange, moments[place:])):
            self.retaken += 1
        self.undone[:0] = self.answers[place:known]
        self._go_to(moments[place])
        self._pick_first()

    def redo(self) -> None:
        """Plays again what the last `undo` took back."""
        if not self.undone:
            raise UsageError("There is nothing to redo.")
        self._go_to(in_the_open(self.game))
        while self.undone:
            self._go_on_to(self.game.step(self.undone[0]))
            del self.undone[0]
            may_stop = not (self._is_past_finish() or sealed_in(self.game))
            if may_stop and (self._is_a_stop(self.game) or self._pick_first()):
                return
        self.play_on()

    def _pick_first(self) -> bool:
        """Whether the computer has picked in secret, for a person to pick next. Those picks are no
        reason to forget what was undone."""
        opening = self.game
        while is_in_exchange(self.game) and not self._waits_for_a_person(self.game):
            self._go_on_to(self.game.step(self._automatic()))
            if not sealed_in(self.game):
                self._go_to(opening)
                break
        return self.game is not opening

    def _is_past_finish(self) -> bool:
        return self.finished_from is not None and len(self.answers) > self.finished_from

    def _is_a_stop(self, game: Game) -> bool:
        return self._waits_for_a_person(game) and not follows_a_call(game, self.computer)

    def _waits_for_a_person(self, game: Game) -> bool:
        if isinstance(game.question, Throw):
            if sealed_in(game):
                return False
            if self.real_dice or not self.computer_throws:
                return True
            if _is_deciding(game):
                return False
        return whose(game) not in self.computer

    def _automatic(self) -> Answer:
        question = self.game.question
        if question is None:
            raise UsageError("The game is over.")
        if isinstance(question, Decision):
            return self._decided(self.game)
        if self.seed is None:
            raise UsageError(
                'This game has real dice, so type their faces. To stop using them, "quit" and '
                "resume with --seed."
            )
        if self.retaken and sealed_in(self.game):
            return draw(question, in_private(self.game, self._random, self.retaken))
        return draw(question, copy(self._random))

    def _decided(self, game: Game) -> str | None:
        return decided(self.manager, game, self._random, self.retaken)

    def _branch(self, later: Game) -> None:
        """New answers, after which what was undone no longer follows."""
        self._go_on_to(later)
        self.undone, self.finished_from = [], None

    def _go_on_to(self, later: Game) -> None:
        given = [moment.answer for moment in history(later, since=self.game)]
        self.game = later
        self.answers += given
        self._pass_dice(given)

    def _go_to(self, game: Game) -> None:
        self.game, self.answers = game, answers(game)
        self._random = seeded(self.seed or 0)
        self._pass_dice(self.answers)

    def _pass_dice(self, given: Sequence[Answer]) -> None:
        for _ in range(sum(len(answer) for answer in given if isinstance(answer, tuple))):
            self._random.random()


def _is_deciding(game: Game) -> bool:
    """Whether a default was asked for, and has so far only thrown dice."""
    while game.previous and all(isinstance(event, Rolled) for event in game.new_events):
        game = game.previous
        if isinstance(game.question, Decision):
            return True
    return False
