"""Keeps the scorebook of a game that is stepped through."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from dicerules.baseball.credits import close_game, close_half, open_game, record
from dicerules.baseball.game_sheet import GameSheet, note_half, note_turn, open_sheet
from dicerules.baseball.scorebook import Scorebook
from dicerules.compiler.records import memory_of, sized
from dicerules.engine.notes import Closed, Judged, Landed, Note
from dicerules.engine.runtime import rule_file, runtime
from dicerules.engine.state import State
from dicerules.engine.stepper import stepper_for
from dicerules.program import ops


class Scorer:
    """Adds one game to a book, from the state in which it opens."""

    def __init__(self, book: Scorebook, opening: State) -> None:
        self.book, self._cells = book, memory_of(book)
        self._runtime = stepper_for(opening.field.match).runtime
        self._runtime[open_game](opening.cells, self._cells)

    def write(self, note: Note) -> None:
        """The players' lines."""
        if isinstance(note, Judged) and note.eventful:
            self._runtime[record](note.cells, self._cells)
        elif isinstance(note, Closed):
            self._runtime[close_half](note.cells, self._cells)
            if note.final:
                self._runtime[close_game](note.final, self._cells)


def sheet_of(opening: State, log: Iterable[Note]) -> GameSheet:
    match, program = opening.field.match, opening.field.match.program
    rules, sheet = rule_file(program, program.ending, {}), sized(**match.sizes).new(GameSheet)
    write, cells = runtime(rules, match.data, open_sheet, note_turn, note_half), memory_of(sheet)
    write[open_sheet](opening.cells, cells)
    for note in log:
        if isinstance(note, Judged) and note.eventful:
            write[note_turn](note.cells, cells)
        elif isinstance(note, Closed):
            write[note_half](note.cells, cells)
    return sheet


def throws_in(log: Iterable[Note]) -> int:
    return sum(isinstance(note, Landed) and bool(note.faces) for note in log)


def outcomes_in(log: Iterable[Note]) -> Iterator[int]:
    """Those that are counted, by number."""
    return (note.number for note in log if isinstance(note, ops.Claim) and not note.borrowed)
