"""What the plain engine says of a game, with no graph and no proof."""

import shlex
from collections import deque
from itertools import product
from random import Random

from dicerules import start
from dicerules.engine.questions import Decision
from dicerules.play.game import PlayError, state_of
from dicerules.play.seeds import draw
from helpers import cli


def fewest_answers(rules, most, *, first=False):
    """Each failure in the first `most` states, with the fewest throws and choices that reach it."""
    failures = {}

    def note(error, depth):
        [found] = error.diagnostics
        failures.setdefault((found.at, found.code), depth)

    try:
        waiting, seen = deque([(start(rules), 1)]), set()
    except PlayError as error:
        note(error, 0)
        return failures
    while waiting and len(seen) < most and not (first and failures):
        game, depth = waiting.popleft()
        if not (question := game.question) or state_of(game) in seen:
            continue
        seen.add(state_of(game))
        if isinstance(question, Decision):
            answers = (None, *question.options)
        else:
            answers = product(*(die.faces for die in question.dice))
        for answer in answers:
            try:
                waiting.append((game.step(answer), depth + 1))
            except PlayError as error:
                note(error, depth)
    return failures


def wayward_game(rules, seed):
    """Each moment of a game in which the choices are made at random too."""
    game, random = start(rules), Random(seed)
    while question := game.question:
        yield game
        choices = isinstance(question, Decision) and (None, *question.options)
        game = game.step(random.choice(choices) if choices else draw(question, random))


def directions(found):
    """The rolls in an error's command, if it has any, and the arguments of `dicerules`."""
    words = shlex.split(found.help.partition("\nTo see it: ")[2])
    at = words.index("dicerules")
    return [roll for roll in words[1 : max(at - 1, 0)] if roll], words[at + 1 :]


def replayed(found):
    rolls, arguments = directions(found)
    return cli(*arguments, input=" ".join(rolls) + "\n")
