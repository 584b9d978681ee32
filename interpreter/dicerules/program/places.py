"""Where the compiler has put each part of a game's state, which is one list of whole numbers.

This is for the lowered program, and for the searches that cut up and compare very many states.
Other code names the fields of a view, which `Layout.view` gives.
"""

from typing import TypeAlias

from dicerules.baseball.state import GameState, PlayerState
from dicerules.compiler.records import sized, span

Part: TypeAlias = "slice[int, int, None]"

PLACE = sized().places(GameState)  # `PLACE.turn.runs` is where that is

BOARD: Part = span(PLACE.board)
CLUBS: Part = slice(span(PLACE.offense).start, span(PLACE.defense).stop)
STANDING: Part = span(PLACE.standing)
BASES: Part = slice(STANDING.start + 1, STANDING.stop)
TURN: Part = span(PLACE.turn)
FIELD: Part = slice(CLUBS.stop, span(PLACE.sites).stop)  # the phase, outs, bases and turn
SCRATCH: Part = span(PLACE.scratch)
FIXED: int = span(PLACE.counters).start  # all before this is placed alike in every game
PLAYERS_COUNTERS: int = span(sized().places(PlayerState).counters).start  # in each one's record


def holds(part: Part, place: int) -> bool:
    return place in range(part.start, part.stop)
