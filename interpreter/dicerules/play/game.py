"""A game with its history, which checks each answer before the engine takes it."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from dicerules import limits
from dicerules.codes import Code
from dicerules.diagnostics import Diagnostic, RulesError, UsageError, listing, plural
from dicerules.engine.decks import CardsLeft, one_by_one
from dicerules.engine.events import Event, HalfEnded, HalfStarted, Played
from dicerules.engine.exchanges import Sealed, exchange_at, sealed_after
from dicerules.engine.faults import Fault
from dicerules.engine.narration import events_in
from dicerules.engine.notes import Landed, Note
from dicerules.engine.questions import Answer, Decision, Throw
from dicerules.engine.state import State, step
from dicerules.engine.stepper import stepper_for
from dicerules.language.decks import Deck
from dicerules.language.dice import Die, Face
from dicerules.play.situations import describe, state_at
from dicerules.rules.ruleset import Rules
from dicerules.rules.situation import SIDES, Side, Situation
from dicerules.text import squeeze

_ENDLESS: dict[str, tuple[Code, str]] = {
    "game": ("endless-game", 'Let a tie be broken, or end it under "game: ends:".'),
    "half-inning": ("endless-half-inning", "Give every situation a way to make an out."),
    "plate appearance": (
        "endless-plate-appearance",
        "Add a row that moves the batter or puts him out.",
    ),
}


_being_freed: list[Game | None] = []


class PlayError(RulesError):
    """The rules failed in play. `game` is how things stood just before the `answer`."""

    def __init__(self, diagnostic: Diagnostic, game: Game, answer: Answer = None) -> None:
        super().__init__(diagnostic)
        self.game = game
        self.answer = answer


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """A game at one moment. It never changes: `step` gives the next, and `previous` is undo."""

    rules: Rules
    _state: State
    _log: Sequence[Note] = ()
    answer: Answer = None
    previous: Game | None = None
    _steps: int = field(default=0)
    _opening: State | None = None  # for the first moment: the state before any rule had run
    _sealed: Sealed | None = None  # its log is held back, and comes with the step that ends it

    if sys.platform == "emscripten":

        def __del__(self) -> None:
            """Earlier moments are freed in a loop, since a browser's stack is too short for each
            to free the one before it."""
            _being_freed.append(self.__dict__.pop("previous", None))
            if len(_being_freed) == 1:
                while _being_freed:
                    _being_freed[0] = None  # which may add the moment before
                    del _being_freed[0]

    def __repr__(self) -> str:
        return f"<Game {self.rules.name!r}: {describe(self.rules, in_the_open(self)._state)}>"

    @property
    def question(self) -> Throw | Decision | None:
        """What the game waits for. It is None when the game is over."""
        return self._state.question

    @property
    def finished(self) -> bool:
        return bool(self._state.board.ended)

    @property
    def score(self) -> tuple[int, int]:
        """Away and home: runs, or points where the game has them."""
        return self._state.board.score

    @property
    def winner(self) -> Side | None:
        """None for a tie, and for a game that is not over."""
        away, home = self.score
        return SIDES[home > away] if self.finished and away != home else None

    @cached_property
    def new_events(self) -> tuple[Event, ...]:
        """What the last answer led to. Secret picks are told when both sides have made theirs."""
        return tuple(events_in(self._log, self._state.field.match))

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(event for game in history(self) for event in game.new_events)

    def step(self, answer: Sequence[Face] | str | None = None) -> Game:
        """Answer a throw with its faces, or a decision with an option (None takes the default)."""
        return _advanced(self, _fitted(self.question, answer))


def start(rules: Rules, situation: Situation | None = None) -> Game:
    """A game that waits for its first throw, from the start or from a situation."""
    state = state_at(rules, situation or Situation())
    opened = (HalfStarted(state.board.inning, SIDES[state.board.side]),)
    game = _advanced(Game(rules, state, opened), None)
    return Game(rules, game._state, (*opened, *game._log), _opening=state)


def played(
    game: Game,
    answer: Callable[[Game], Sequence[Face] | str | None],
    until: Callable[[Game], bool] = lambda _: False,
) -> Iterator[Game]:
    """Each moment that follows, to the end of the game or for as long as they are asked for."""
    while game.question and not until(game):
        yield (game := game.step(answer(game)))


def played_out(game: Game, answer: Callable[[Game], Sequence[Face] | str | None]) -> Game:
    return [game, *played(game, answer)][-1]


def whose(game: Game) -> Side:
    """The side that must throw or choose."""
    fielding = game.question is not None and game.question.by == "defense"
    return SIDES[game._state.board.side ^ fielding]


def state_of(game: Game) -> State:
    """For the rest of this package. The state's layout is not public."""
    return game._state


def steps_in(game: Game) -> int:
    return game._steps


def sealed_in(game: Game) -> Sealed | None:
    """The exchange of secret choices that has begun and is not over, if there is one."""
    return game._sealed


def is_in_exchange(game: Game) -> bool:
    """Whether the question that waits is a part of an exchange of secret choices."""
    return exchange_at(game._state, game._sealed) is not None


def in_the_open(game: Game) -> Game:
    """The latest moment that both sides may see: the one before any pick that is still secret."""
    while game._sealed and game.previous:
        game = game.previous
    return game


def opening_of(first: Game) -> State:
    return first._opening or first._state


def log_of(game: Game) -> Sequence[Note]:
    """What the last answer led to, as the engine noted it."""
    return game._log


def history(game: Game, since: Game | None = None) -> Iterator[Game]:
    """Every moment of the game in order: from its start, or else those after `since`."""
    moments: list[Game] = []
    now: Game | None = game
    while now and now is not since:
        moments.append(now)
        now = now.previous
    return reversed(moments)


def no_such_face(die: Die, face: object) -> UsageError:
    faces = sorted(die.faces)
    counted = len(faces) > 2 and faces == list(range(1, len(faces) + 1))
    known = f"1 to {len(faces)}" if counted else listing(faces, "or")
    if isinstance(die, Deck):
        known = listing(die.names.values() or faces) if die.names or not counted else known
        numbered = "numbered " if die.fields and not die.names else ""
        mend = f"Its cards are {numbered}{known}."
        return UsageError(f'The deck "{die.name}" has no card "{face}".', mend)
    return UsageError(f'The {die.name} has no face "{face}".', f"It shows {known}.")


def _still_there(face: Face, left: CardsLeft | None) -> Face:
    if left and not left.counts[kind := left.deck.kinds[face]]:
        deck, copies = left.deck, left.deck.weights[kind]
        card = deck.card_words(face)
        gone = f"All {copies} of {card} are" if copies > 1 else f"{card[0].upper()}{card[1:]} is"
        if copies == 1 and not deck.fields:
            gone = f"The only {card} is"
        raise UsageError(
            f'{gone} gone from the deck "{deck.name}" until it is shuffled.',
            "Check the card. If an earlier one was mistyped, go back to that.",
        )
    return face


def not_allowed(option: str, allowed: Sequence[str]) -> UsageError:
    return UsageError(f'"{option}" is not allowed now.', f"Choose {listing(allowed, 'or')}.")


def _fitted(question: Throw | Decision | None, answer: Sequence[Face] | str | None) -> Answer:
    if question is None:
        raise UsageError("The game is over.")
    if isinstance(question, Decision):
        spellings = {squeeze(option): option for option in question.answers}
        if answer is None or answer in question.answers:
            return None if answer is None else str(answer)
        if squeeze(str(answer)) not in spellings:
            raise not_allowed(str(answer), question.options)
        return spellings[squeeze(str(answer))]
    dice = question.dice
    faces = (answer,) if isinstance(answer, str | int) else tuple(answer or ())
    if len(faces) != len(dice):
        raise UsageError(f"This throw needs {plural(len(dice), 'face')}, for {listing(dice)}.")
    for die, face in zip(dice, faces, strict=True):
        if isinstance(face, str) and face in map(str, die.faces) and face not in die.faces:
            raise UsageError(f'Give the face {face} as a number, not as the text "{face}".')
        if face not in die.faces:
            raise no_such_face(die, face)
    own = (die.faces[die.faces.index(face)] for die, face in zip(dice, faces, strict=True))
    return one_by_one(dice, question.decks, lambda _, left: _still_there(next(own), left))


def _advanced(game: Game, answer: Answer) -> Game:
    try:
        state, log = step(stepper_for(game._state.field.match), game._state, answer)
    except Fault as fault:
        (found,) = fault.diagnostics
        when = f"This happened after: {describe(game.rules, in_the_open(game)._state)}."
        raise PlayError(found.noting(when), game, answer) from None
    if game._sealed and isinstance(game.question, Throw):  # a default's dice, which nobody sees
        log.remove(next(note for note in log if isinstance(note, Landed)))
    exchange = exchange_at(game._state, game._sealed)
    sealed = sealed_after(exchange, log, state)
    told = () if sealed else (*exchange.log, *log) if exchange else log
    after = Game(game.rules, state, told, answer, game, game._steps + 1, _sealed=sealed)
    if not after.finished and after.question is None:
        raise PlayError(
            _endless(after, f"{limits.TURNS_WITHOUT_A_THROW:,} turns without a throw"), game
        )
    if not after.finished and after._steps >= limits.ROLLS_IN_A_GAME:
        raise PlayError(_endless(after, f"{limits.ROLLS_IN_A_GAME:,} throws and choices"), game)
    return after


def _endless(game: Game, limit: str) -> Diagnostic:
    """What it is that does not end shows in the second half of the game."""
    events = game.events
    late = events[len(events) // 2 :]
    if any(isinstance(event, HalfEnded) for event in late):
        return endless(game.rules, "game", f"play stopped at the limit of {limit}")
    batted = any(isinstance(event, Played) and event.result for event in late)
    span = "half-inning" if batted else "plate appearance"
    return endless(game.rules, span, f"play stopped at the limit of {limit}")


def endless(rules: Rules, span: str, evidence: str) -> Diagnostic:
    """The problem of a game, half-inning or plate appearance that does not end."""
    code, mend = _ENDLESS[span]
    at = rules.game.at if span == "game" else rules.turn.at
    return Diagnostic(at, code, f"the {span} does not end: {evidence}", mend)
