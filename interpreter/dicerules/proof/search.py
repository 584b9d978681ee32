"""Goes through real games, scoreboard and all, by the throws and choices that they take."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from itertools import chain
from typing import NamedTuple, TypeAlias

from dicerules.baseball.state import BATTER
from dicerules.compiler.records import cells_of, span
from dicerules.diagnostics import Diagnostic
from dicerules.engine.board import Board
from dicerules.engine.faults import Fault
from dicerules.engine.questions import Answer
from dicerules.graph.graph import Graph, Node
from dicerules.graph.size import TooLarge
from dicerules.program.layout import BRIEF
from dicerules.proof.scoreboard import marks
from dicerules.proof.walk import Walk

_Path: TypeAlias = "tuple[_Path, Answer] | None"


class Moment(NamedTuple):
    """A real game, but for what the rules cannot read."""

    board: Board
    nodes: tuple[Node, ...]  # of each chain, the one at bat first
    path: _Path
    fault: Diagnostic | None = None

    def answers(self) -> list[Answer]:
        answers, path = [], self.path
        while path:
            path, answer = path
            answers.append(answer)
        return answers[::-1]


def moments(walk: Walk) -> Iterator[Moment]:
    """The first search tells all moments apart, so its rolls are the fewest. It may not get as far
    as the late innings. The second does, as it keeps just one of the moments that look alike.

    In a large game even those are too many, so between the two comes a search for all that is new
    in any one respect: the bases, the board, the batter, the pitcher, who is left, or a counter.
    """
    graph, game = walk.graph, walk.graph.rules.game
    ends = filter(None, (*graph.boards.ending.ends.values(), graph.boards.ending.points))
    risky = (formula for formula in ends if any(walk.boards.bad_divisions(formula)))
    mentioned = marks(graph.survey, (*graph.boards.reads, *risky))
    reach = {"away_lead": 1.0} | {name: max(numbers) + 1 for name, numbers in mentioned.items()}
    last_inning = max(reach.get("inning", 0), game.innings) + 1

    def blurred(name: str, *figures: int) -> tuple[float, ...]:
        most = reach.get(name, 0)
        return tuple(max(-most, min(figure, most)) for figure in figures)

    def likenesses(moment: Moment) -> tuple[Hashable, ...]:
        (inning, side, (away, home), runs, _), node = moment.board, moment.nodes[0]
        score = blurred("away_lead", away - home) + blurred("score", away, home)
        board = (min(inning, last_inning), side, score, blurred("runs", *runs))
        return (board, node[0]), (graph.boards.view(moment.board), side, node)

    def respects(moment: Moment) -> tuple[Hashable, ...]:
        (number, order), board = moment.nodes[0], moment.board
        field = graph.fields[number]
        layout, game, cells = graph.match.layout, field.view, field.cells
        point, turn = (field.stack, field.waiting, field.phase), game.turn
        brief = cells[span(game.counters).start : layout.lasting]
        play = (field.occupied, *cells_of(turn.spot), turn.movable.word, turn.moved.word, brief)
        inning, pitcher = (min(board.inning, last_inning), board.side), field.pitcher_number
        left = (game.offense.bench, game.defense.bullpen)
        counts = ((slot, cells[layout.place(slot, pitcher)]) for slot in lasting)
        answers, batter = graph.boards.view(board).values, (order[:1], game.standing[BATTER])
        news = ((field.outs, play), (inning, field.outs), answers, left, batter, pitcher, *counts)
        return tuple((point, respect, new) for respect, new in enumerate(news))

    lasting = [slot for slot in graph.survey.live() if slot.per not in BRIEF]
    exact = _search(
        walk, lambda moment: (moment[:2],), graph.states // (20 if walk.too_large else 2)
    )
    novel = _search(walk, respects, graph.states * 10 if walk.too_large else 0)
    return chain(exact, novel, _search(walk, likenesses, graph.states))


def _search(
    walk: Walk, likenesses: Callable[[Moment], tuple[Hashable, ...]], most: int
) -> Iterator[Moment]:
    """A moment is followed if any of its likenesses is new."""
    waiting, seen = deque([Moment(Board(), tuple(walk.first), None)]), set[Hashable]()
    while waiting and len(seen) < most:
        moment = waiting.popleft()
        try:
            if moment.fault:
                yield moment
            elif not moment.board.ended and not seen.issuperset(keys := likenesses(moment)):
                seen.update(keys)
                yield moment
                for later in _following(walk.graph, moment):
                    (waiting.appendleft if later.path is moment.path else waiting.append)(later)
        except Fault as failure:  # in a formula of the scoreboard
            yield moment._replace(fault=failure.diagnostics[0])
        except TooLarge:
            return


def _following(graph: Graph, moment: Moment) -> Iterator[Moment]:
    board, (node, *resting), path, _ = moment
    if graph.is_over(node[0]):
        nodes = (*resting, graph.next_half(node, board.side))
        yield Moment(graph.boards.close(board), nodes, path)
        return
    spot, view = graph.spot(node), graph.boards.view(board)
    asks = graph.fields[node[0]].waiting
    for edge in (*graph.options(spot, view), *graph.edges(spot, view)):
        yield Moment(
            graph.boards.post(board, edge.runs) if edge.runs else board,
            (graph.after(node, edge.target, edge.batted), *resting),
            (path, edge.answer) if asks else path,
            edge.fault,
        )
