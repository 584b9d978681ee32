"""The faces that a game with a key throws, for a game that is stepped through."""

from __future__ import annotations

from dicerules.baseball.dice import DiceCup
from dicerules.compiler.records import sized
from dicerules.engine.decks import CardsLeft, one_by_one
from dicerules.engine.match import Match
from dicerules.engine.questions import Answer, Decision, Throw
from dicerules.language.dice import Die, Face


class KeyedDice:
    def __init__(self, match: Match, key: int) -> None:
        self._defined, self._teams = match.layout.dice, match.data
        self._weights = self._teams.weights
        self._cup = sized().new(DiceCup)
        self._cup.state = key

    def answer(self, question: Throw | Decision | None) -> Answer:
        """A choice is left to its default, as it is in native code."""
        if not isinstance(question, Throw):
            return None
        return one_by_one(question.dice, question.decks, self._face)

    def _face(self, die: Die, left: CardsLeft | None) -> Face:
        if left:
            return die.faces[self._cup.pick(self._teams, self._defined[die], left.pile)]
        if die in self._defined:
            return die.faces[self._cup.spin(self._weights, self._defined[die])]
        return die.faces[self._cup.draw(len(die.faces))]
