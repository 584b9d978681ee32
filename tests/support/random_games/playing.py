"""Loading a random game, and answering its questions at random, through the public interface."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import dicerules
from dicerules.play.seeds import draw


def load(text):
    with TemporaryDirectory() as folder:
        path = Path(folder, "game.yaml")
        path.write_text(text, encoding="utf-8")
        return dicerules.load(path)


def answer(question, random):
    """Fair dice. A choice is left to the file's default half of the time."""
    if getattr(question, "decks", None):  # which the release that made the records lacks
        return draw(question, random)
    if isinstance(question, dicerules.Throw):
        return tuple(random.choices(die.faces, die.weights)[0] for die in question.dice)
    return random.choices(question.options)[0] if random.random() < 0.5 else None


def play_wildly(game, seed):
    """The rest of a game, whose managers do what no default would."""
    random = Random(seed)
    while game.question:
        game = game.step(answer(game.question, random))
    return game
