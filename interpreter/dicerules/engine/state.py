"""A whole game's state, and the one function that moves it on."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from dicerules import limits
from dicerules.baseball.state import Phase
from dicerules.engine.board import LIMITS, Board
from dicerules.engine.events import GameEnded, HalfEnded, HalfStarted
from dicerules.engine.field import Field
from dicerules.engine.notes import Closed, Note
from dicerules.engine.questions import Answer, Decision, Throw
from dicerules.engine.stepper import Stepper
from dicerules.program.places import BOARD
from dicerules.rules.situation import SIDES

_NO_BOARD = [0] * BOARD.stop


class State(NamedTuple):
    field: Field
    board: Board

    @property
    def question(self) -> Throw | Decision | None:
        return self.field.question

    @property
    def cells(self) -> list[int]:
        """As baseball's rules take it, but for the limits on runs."""
        return [*self.board.cells, *self.field.cells[BOARD.stop :]]


def without_board(cells: list[int]) -> tuple[int, ...]:
    cells[BOARD] = _NO_BOARD
    return tuple(cells)


def tick(stepper: Stepper, state: State, answer: Answer = None) -> tuple[State, list[Note]]:
    """The smallest move: begin a turn, answer one, or change sides."""
    (field, board), cells, keeper = state, state.cells, stepper.scorekeeper
    if field.phase != Phase.OVER:
        cells[LIMITS] = keeper.limit(board)
        host = stepper.watch(cells, field.stack)
        waiting, runs, _ = stepper.advance(host, field.waiting, answer)
        question = stepper.question(host, waiting) if waiting else None
        field = Field(field.match, without_board(cells), tuple(host.stack), waiting, question)
        return State(field, keeper.post(board, runs) if runs else board), host.log
    closed = keeper.close(board)
    ended = HalfEnded(board.inning, SIDES[board.side], board.runs[board.side], closed.score)
    if closed.ended:
        final = State(field, closed._replace(side=board.side))
        return final, [Closed(cells, final.cells), ended, GameEnded(closed.ended, closed.score)]
    log: list[Note] = [Closed(tuple(cells)), ended, HalfStarted(closed.inning, SIDES[closed.side])]
    stepper.change_sides(cells, new_inning=closed.side == 0)
    return State(Field(field.match, without_board(cells)), closed), log


def ticks(
    stepper: Stepper, state: State, answer: Callable[[State], Answer]
) -> Iterator[tuple[State, list[Note]]]:
    """Each tick to the end of the game. `answer` is called whenever the game waits."""
    while not state.board.ended:
        state, log = tick(stepper, state, answer(state) if state.field.waiting else None)
        yield state, log


def step(stepper: Stepper, state: State, answer: Answer = None) -> tuple[State, list[Note]]:
    """Answer, and go on to the next question. A game that asks nothing stops at the limit."""
    whole: list[Note] = []
    for after, log in islice(
        ticks(stepper, state, lambda _: answer), limits.TURNS_WITHOUT_A_THROW + 1
    ):
        state = after
        whole += log
        if state.field.waiting:
            break
    return state, whole
