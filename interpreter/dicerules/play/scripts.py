"""Faces and options written down: how a script is read, and how a game is spelt as one."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, islice
from typing import NamedTuple, TypeVar

from dicerules.codes import ENDLESS_PLAY
from dicerules.diagnostics import Source, Span, UsageError, listing, plural, problem
from dicerules.engine.events import Chose, Played
from dicerules.engine.notes import Note
from dicerules.engine.questions import Answer, Decision, Throw
from dicerules.language.decks import Deck
from dicerules.language.dice import Die, Face, ReadAs, dice_in
from dicerules.play.calls import passing
from dicerules.play.cards import card_meant
from dicerules.play.game import (
    Game,
    PlayError,
    history,
    log_of,
    no_such_face,
    not_allowed,
    sealed_in,
)
from dicerules.play.seeds import Chooser, decided, default_manager, seeded
from dicerules.rules.ruleset import Rules
from dicerules.text import plain, squeeze, whole_number

Meaning = TypeVar("Meaning")

DEFAULT = "default"
_WORD = re.compile(r"#.*|(?:(?<![^\s,-])-(?=[0-9]))?[^\s,#-]+")
_LONGEST_NAME = 8  # in words


class Word(NamedTuple):
    text: str
    at: Span


def words_in(text: str, at: Span) -> list[Word]:
    """The words of a script. Each has a place of its own if `at` holds the text as it is."""
    offset = at.text.find(text)
    return [
        Word(
            found[0],
            Span(at.source, *(at.start + offset + n for n in found.span())) if offset >= 0 else at,
        )
        for found in _WORD.finditer(plain(text))
        if not found[0].startswith("#")
    ]


def follow(
    game: Game, script: Iterable[Word], manager: Chooser = default_manager
) -> tuple[Game, list[Word]]:
    """Play as far as the script goes. Returns the game, and the words that it had no use for.

    A decision for which the script names no option is left to the manager. But a call is not
    made unless the script or a best manager makes it.
    """
    words = deque(script)
    while question := game.question:
        first = words[0] if words else None
        try:
            if isinstance(question, Throw):
                _pass_forced_options(game, words)
                before = list(islice(words, _LONGEST_NAME * len(question.dice)))
                faces = [_face(die, words) for die in question.dice if words]
                if len(faces) < len(question.dice):
                    return game, before
                words.appendleft(before[0])  # the place to blame, if the card is gone
                game = game.step(faces)
                words.popleft()
            elif words or _mid_turn(game):
                _pass_forced_options(game, words)
                left, option = len(words), _option(game.rules, question, words)
                if len(words) == left:
                    option = decided(manager, game, seeded(0)) or passing(game)
                game = game.step(option)
            else:
                break
        except UsageError as error:
            assert first
            at, cause = words[0].at if words else first.at, error.cause
            raise problem(at, "bad-roll", cause[0].lower() + cause[1:], error.mend) from None
    return game, list(words)


def with_its_rolls(error: PlayError) -> PlayError:
    """The same error, with the dice and the choices that lead to it."""
    (found,) = error.diagnostics
    rolls = f"These rolls lead to it: {spell([*answers(error.game), error.answer])}"
    return error if found.code in ENDLESS_PLAY else PlayError(found.noting(rolls), error.game)


def faces_for(throw: Throw, text: str) -> list[Face]:
    """The faces of one throw, as a person types them. `36` will do for two small dice, and so
    will a number for each part that is read as digits: `038 43`."""
    dice = throw.dice
    if len(dice) == 1 and (left := throw.decks.get(dice[0])) and left.deck.fields:
        return [card_meant(left, text)]
    if re.fullmatch(f"[0-9]{{{len(dice)}}}", text) and all(len(die.faces) <= 10 for die in dice):
        text = " ".join(text)
    elif len(numbers := text.replace(",", " ").split()) == len(throw.pools):
        parts = zip(numbers, throw.table.parts, map(dice_in, throw.pools), strict=True)
        text = " ".join(
            " ".join(number) if part.read is ReadAs.DIGITS and len(number) == len(its) else number
            for number, part, its in parts
        )
    words = deque(words_in(text, Span(Source(""))))
    faces = [_face(die, words) for die in dice if words]
    if words or len(faces) < len(dice):
        raise UsageError(f"This throw needs {plural(len(dice), 'face')}, for {listing(dice)}.")
    return faces


def spell(answers: Iterable[Answer]) -> str:
    """Answers as a script."""
    spelt = ("-".join(map(str, a)) if isinstance(a, tuple) else a or DEFAULT for a in answers)
    return " ".join(spelt)


def answers(game: Game) -> list[Answer]:
    return [moment.answer for moment in history(game) if moment.previous]


def _mid_turn(game: Game) -> bool:
    """Whether something has been thrown since the last turn ended."""
    moment: Game | None = game
    while moment and not any(isinstance(event, Played) for event in moment.new_events):
        if isinstance(moment.answer, tuple):
            return True
        moment = moment.previous
    return False


def _name(words: deque[Word], meanings: Mapping[str, Meaning]) -> tuple[Meaning | None, int]:
    """The longest known name that the words start with, and how many words it takes.

    Words that are all names stay apart: `strike out` is two faces, on a die that has both.
    """
    texts = [word.text for word in islice(words, _LONGEST_NAME)]
    known = {squeeze(name).replace("-", ""): meaning for name, meaning in meanings.items()}
    for count in range(len(texts), 0, -1):
        spelt = squeeze(" ".join(texts[:count])).replace("-", "")
        apart = spelt.isdigit() or all(squeeze(text) in known for text in texts[:count])
        if spelt in known and (count == 1 or not apart):
            return known[spelt], count
    return None, 0


def _drop(words: deque[Word], count: int) -> None:
    for _ in range(count):
        words.popleft()


def _face(die: Die, words: deque[Word]) -> Face:
    text, count = words[0].text, 1
    face: Face | None
    if isinstance(die, Deck) and die.names and whole_number(text) is None:
        face, count = _name(words, {name: number for number, name in die.names.items()})
    elif isinstance(die.faces[0], str):
        face, count = _name(words, {str(face): face for face in die.faces})
        if face is None and not isinstance(die, Deck):
            face, count = _stood_for(die, text), 1
    elif (face := whole_number(text)) is not None and face not in die.faces:
        # A hyphen is a minus sign only on a die with such faces. 0 is ten, and 00 a hundred.
        if face < 0 and not any(int(other) < 0 for other in die.faces):
            face = -face
        if not face and max(die.faces) == 10 ** len(text):
            face = max(die.faces)
    if face is None or face not in die.faces:
        raise no_such_face(die, text)
    _drop(words, count)
    return face


def _stood_for(die: Die, text: str) -> Face | None:
    """The word that an ordinary die's number stands for, as the rulebook's table of it says."""
    marks, number = list(accumulate(die.weights)), whole_number(text.removeprefix("-"))
    if number is None or any(str(face).isdigit() for face in die.faces):
        return None
    number = number or 10 ** len(text) * (marks[-1] == 10 ** len(text))
    return die.faces[bisect_right(marks, number - 1)] if 1 <= number <= marks[-1] else None


def _option(rules: Rules, decision: Decision, words: deque[Word]) -> str | None:
    names = (*decision.choice.options, *decision.options)
    option, count = _name(words, {DEFAULT: None} | {name: name for name in names})
    if option and option not in decision.answers:
        raise not_allowed(option, decision.options)
    if option and option not in decision.options:  # its own name, and perhaps somebody's after it
        _drop(words, count)
        later = dict.fromkeys((DEFAULT, *_later_words(rules)))
        if words and whole_number(words[0].text) is None and not _name(words, later)[1]:
            raise not_allowed(f"{option} {words[0].text}", decision.options)
        return option
    unknown = words and not count and whole_number(words[0].text) is None
    if unknown and not _name(words, dict.fromkeys(_later_words(rules)))[1]:
        raise not_allowed(words[0].text, decision.options)
    _drop(words, count)
    return option


def _later_words(rules: Rules) -> list[str]:
    """Those that may answer a later question."""
    options = [name for choice in rules.choices.values() for name in choice.options]
    cards = [name for deck in rules.decks for name in deck.names.values()]
    return options + cards + [str(face) for die in rules.dice.values() for face in die.faces]


def _just_noted(game: Game) -> Sequence[Note]:
    """What the last answer led to, whether or not that is secret."""
    before = game.previous and sealed_in(game.previous)
    log = sealed.log if (sealed := sealed_in(game)) else log_of(game)
    return log[len(before.log) if before else 0 :]


def _pass_forced_options(game: Game, words: deque[Word]) -> None:
    """A script may name an option that was the only one allowed, and so was never asked for."""
    question, choices = game.question, game.rules.choices
    if not choices or not words or words[0].text.lstrip("-").isdigit():
        return
    assert question
    wanted = (
        question.choice.options
        if isinstance(question, Decision)
        else [str(face) for face in question.dice[0].faces]
    )
    taken = [note for note in _just_noted(game) if isinstance(note, Chose) and note.forced]
    for event in taken:
        if not _name(words, dict.fromkeys(wanted))[1]:
            option, count = _name(words, {name: name for name in choices[event.choice].options})
            if option and option != event.option:
                raise not_allowed(option, [event.option])
            _drop(words, count)
    offered = {name: name for choice in choices.values() for name in choice.options}
    option, _ = _name(words, offered)
    if option and isinstance(question, Throw) and not _name(words, dict.fromkeys(wanted))[1]:
        raise UsageError(
            f'"{option}" is not on offer now.', f"The game waits for {listing(question.dice)}."
        )
