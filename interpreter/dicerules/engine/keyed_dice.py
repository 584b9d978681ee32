"""The faces that a game with a key throws, for a game that is stepped through."""

from __future__ import annotations

from dicerules.baseball.dice import DiceCup
from dicerules.compiler.records import sized
from dicerules.engine.match import Match
from dicerules.engine.questions import Answer, Decision, Throw
from dicerules.language.dice import Die


class KeyedDice:
    def __init__(self, match: Match, key: int) -> None:
        self._defined, self._weights = match.layout.dice, match.data.weights
        self._cup = sized().new(DiceCup)
        self._cup.state = key

    def answer(self, question: Throw | Decision | None) -> Answer:
        """A choice is left to its default, as it is in native code."""
        if not isinstance(question, Throw):
            return None
        return tuple(die.faces[self._place(die)] for die in question.dice)

    def _place(self, die: Die) -> int:
        if die in self._defined:
            return self._cup.spin(self._weights, self._defined[die])
        return self._cup.draw(len(die.faces))
