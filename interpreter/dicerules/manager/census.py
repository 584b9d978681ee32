"""Sees in a second that a game is far too large, where exploring it would take many.

A few games are played with some choices made at random. If their late innings seldom meet in the
same state, there must be a great many states: at least the number of pairs over the meetings.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from random import Random

from dicerules.engine.questions import Answer, Decision
from dicerules.graph.graph import Graph, Spot
from dicerules.graph.size import too_many_states
from dicerules.play.game import Game, PlayError, played, start, state_of
from dicerules.play.seeds import draw

_GAMES, _WHIM = 40, 0.2  # the share of choices that are made at random
_SAFETY, _FEW = 3, 5  # how far the count must be past the limit, and the meetings added to be sure


def refuse_if_vast(graph: Graph) -> None:
    """Raises `TooLarge`. A game that passes may still turn out to be."""
    random, seen, pairs, meetings = Random(0), Counter[Spot](), 0, 0
    for _ in range(_GAMES):
        spots = set(_late_spots(graph, random))
        pairs += len(spots) * seen.total()
        meetings += sum(seen[spot] for spot in spots)
        seen.update(spots)
        if meetings > _FEW and pairs / meetings < graph.states / _SAFETY:
            return
        if pairs / (meetings + _FEW) > graph.states * _SAFETY and len(seen) > _GAMES**2 / 2:
            raise too_many_states(graph.survey, graph.fields, graph.states)


def _late_spots(graph: Graph, random: Random) -> Iterator[Spot]:
    def answer(game: Game) -> Answer:
        assert game.question
        if isinstance(game.question, Decision) and random.random() < _WHIM:
            return random.choice(game.question.options)
        return draw(game.question, random)

    with suppress(PlayError):  # which the proof will report
        for state in map(state_of, played(start(graph.rules), answer)):
            if state.question and state.board.inning > graph.rules.game.innings // 2:
                yield graph.spot(graph.node(state.field))
