"""A proof rests on this: whatever a real scoreboard answers, one of its period's cells lists."""

from random import Random

import pytest

from dicerules.diagnostics import Diagnostic
from dicerules.engine.board import Board
from dicerules.graph.graph import Graph
from dicerules.proof.boards import BoardRange
from dicerules.proof.scoreboard import UNLISTED, periods
from helpers import load_text
from proof.games import with_row
from proof.generated import expand

GRAMMAR = {
    "test": "<fact> <compared> <small>|<number> <compared> <number>|bottom|not (<test>)|"
    "(<test> and <test>)|(<test> or <test>)",
    "number": "<fact>|<fact>|<small>|(<number> <sign> <number>)|(<number> <sign> <small>)|"
    "abs(<number>)|min(<number>, <small>)|max(<number>, <number>)|ladder(<number>, 3, <number>, 0)",
    "fact": "inning|margin|offense.lead|home.lead|away.score|defense.score|offense.runs",
    "small": "1|2|3|-2|innings",
    "sign": "+|-|*|/|mod",
    "compared": "==|!=|<|<=|>|>=",
}
EFFECT = "if <test> then nothing; if <test> then runners advance max(-3, min(<number> + inning, 3))"


def plain(value):
    return value.code if isinstance(value, Diagnostic) else value


@pytest.mark.parametrize("seed", range(15))
def test_a_real_board_is_in_a_cell(seed):
    random = Random(seed)
    graph = Graph(
        load_text(with_row(expand(EFFECT, GRAMMAR, random, depth=1), "game: {innings: 3}"))
    )
    found = periods(BoardRange.of(graph.survey), graph.boards.reads)
    for _ in range(100):
        inning, away, home, *runs = (random.randrange(7) for _ in range(5))
        board = Board(inning + 1, random.randrange(2), (away, home), tuple(runs))
        [period] = [period for period in found if period.first <= board.inning <= period.last]
        answers = [*map(plain, graph.boards.view(board).values)]
        assert any(
            all(
                {one, UNLISTED} & {*map(plain, listed)}
                for one, listed in zip(answers, cell, strict=True)
            )
            for cell in period.cells[board.side]
        )
