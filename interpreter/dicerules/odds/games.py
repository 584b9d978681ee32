"""Joins half-innings into whole games.

While neither side's play depends on the score, each side's runs are followed apart. After that
the chances are kept for each scoreboard, and the engine's own board says which games go on.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import count

import numpy as np

from dicerules import limits
from dicerules.diagnostics import RulesError
from dicerules.engine.board import Board
from dicerules.engine.state import State
from dicerules.graph.graph import Graph, Node
from dicerules.graph.size import TooLarge
from dicerules.graph.views import Boards
from dicerules.odds.distributions import Array, convolved, followed_by, padded, trimmed
from dicerules.odds.halves import Half, Halves
from dicerules.play.game import endless
from dicerules.program import ops

_MOST_INNINGS = limits.ROLLS_IN_A_GAME // 6
_MOST_WORK = 4e9  # numbers moved
_MOST_HELD = 2e7  # numbers held at once
_COST_OF_A_BOARD = 5e3  # as so many numbers moved


@dataclass
class Outlook:
    """The rest of a game."""

    runs: Array = field(default_factory=lambda: np.zeros((2, 1)))  # by side and runs still to come
    results: Array = field(default_factory=lambda: np.zeros(3))  # away wins, home wins, ties
    extra_innings: float = 0.0
    # Each half that was played: its board, and the chance of each start.
    played: list[tuple[Board, Half, Array]] = field(default_factory=list)


def solve(halves: Halves, boards: Boards, state: State, *, only_results: bool = False) -> Outlook:
    """`boards` says how the game ends, and may differ in that from the graph's own rules.

    With `only_results` the runs are not followed, and the sums stop at 1e-6.
    """
    halves.new_passes = 0
    return _Solver(halves, boards, state, only_results).solve()


class _Solver:
    def __init__(self, halves: Halves, boards: Boards, state: State, only_results: bool) -> None:
        self.halves = halves
        self.boards = boards
        self.rules = boards.rules
        self.first = boards.plain(state.board)
        self.apart = halves.graph.projection.apart
        starts = halves.graph.starts(state.field, state.board.side)
        self.starts: list[tuple[Node, ...]] = [(node,) for node in starts]
        self.follows_runs = not only_results
        self.negligible = 1e-11 if only_results else halves.graph.negligible
        self.outlook = Outlook()
        self.work = 0.0
        self.met: dict[Node, int] = {}
        # For each board, chances by the start of each chain, by side, and by that side's runs.
        self.table: dict[Board, Array] = {}

    def solve(self) -> Outlook:
        self.play_apart()
        for halves in count():
            if not self.table:
                break
            board = next(iter(self.table))
            likely = sum(chances.sum(axis=(0, 1)) for chances in self.table.values())
            left = float(np.sum(likely)) / 2
            if board.inning > self.rules.game.innings and not self.outlook.extra_innings:
                self.outlook.extra_innings = left
            if left < 1e4 * self.negligible:
                break
            if halves > 2 * _MOST_INNINGS:
                evidence = f"it goes on past {_MOST_INNINGS:,} innings"
                raise RulesError(endless(self.rules, "game", evidence))
            self.play_together(board.side, trimmed(np.asarray(likely), 1e-20).shape[1])
        return self.outlook

    def play_apart(self) -> None:
        boards, board, last = self.boards, self.first, self.first.inning + _MOST_INNINGS
        totals = [np.ones((1, 1)), np.ones((1, 1))]  # by start, and by runs
        separable = (
            self.apart and boards.lead_only and not (boards.reads_runs or boards.ending.points)
        )
        closing = False
        while separable and not closing and boards.plays_blind(board) and board.inning < last:
            side = board.side
            half = self.halves.play(self.starts[side], board, boards)
            self.outlook.played.append((board, half, totals[side].sum(axis=1)))
            more = followed_by(totals[side], half.chances)
            totals[side], self.starts[side] = trimmed(more, self.negligible), half.ends
            if board.inning > self.rules.game.innings:
                self.outlook.extra_innings = 1.0
            if not (closing := not boards.closes_blind(board)):
                board = Board(board.inning + side, 1 - side, board.score)
        width = max(total.shape[1] for total in totals)
        self.join(board, padded(totals[0], width), padded(totals[1], width), closing=closing)

    def join(self, board: Board, away: Array, home: Array, *, closing: bool) -> None:
        """Put the two sides' runs on one scoreboard. `closing` says that its half is over."""
        final, width = np.outer(away.sum(axis=0), home.sum(axis=0)), away.shape[1]
        for gain in () if closing and self.boards.ends_blind(board) else range(1 - width, width):
            if final.trace(-gain) < self.negligible:
                continue
            ahead, behind = max(gain, 0), max(-gain, 0)
            after = self.boards.plain(
                board._replace(score=(board.score[0] + ahead, board.score[1] + behind))
            )
            if (after := self.boards.close(after) if closing else after).ended:
                continue
            runs = np.arange(width - abs(gain))
            final[runs + ahead, runs + behind] = 0
            pairs = away[:, None, runs + ahead] * home[None, :, runs + behind]
            chances = self.entry(after, pairs.shape[:2], width if self.follows_runs else 1)
            if self.follows_runs:
                chances[:, :, 0, runs + ahead] = chances[:, :, 1, runs + behind] = pairs
            else:
                chances += pairs.sum(axis=2)[..., None, None]
        leads = np.subtract.outer(
            np.arange(width) + board.score[0], np.arange(width) + board.score[1]
        )
        self.outlook.results += [final[won].sum() for won in (leads > 0, leads < 0, leads == 0)]
        self.outlook.runs = np.array([final.sum(axis=1), final.sum(axis=0)])

    def play_together(self, side: int, width: int) -> None:
        """Play one half-inning on every board. No total of runs so far reaches `width`."""
        chain, boards, outlook = side if self.apart else 0, self.boards, self.outlook
        table, self.table = self.table, {}
        halves = {board: self.halves.play(self.starts[chain], board, boards) for board in table}
        ends = dict.fromkeys(end for half in halves.values() for end in half.ends)
        places = {end: place for place, end in enumerate(ends)}
        steps = {half: _by_end(half, places) for half in set(halves.values())}
        most = max(len(half.runs) for half in steps)
        wider = width + most * self.follows_runs
        final = np.zeros((most, 2 * width))  # games that end, by the runs in this half

        for board, half in halves.items():
            chances = table.pop(board).swapaxes(0, chain)[..., :width]
            flat = chances.reshape(len(chances), -1)
            alone = chances.sum(axis=1).reshape(len(chances), -1)
            shares = alone[:, :width].sum(axis=1)
            outlook.played.append((board, half, shares))
            ending = []
            for runs, chance in enumerate((half.runs @ shares).tolist()):
                if chance < self.negligible:
                    continue
                after = boards.after_half(board, runs)
                self.work += _COST_OF_A_BOARD + (0 if after.ended else chances.size)
                if after.ended:
                    away, home = after.score
                    outlook.results[2 if away == home else int(home > away)] += chance
                    ending.append(runs)
                    continue
                moved = (
                    (steps[half][runs] @ flat).reshape(-1, *chances.shape[1:]).swapaxes(0, chain)
                )
                into, more = self.entry(after, moved.shape[:2], wider), runs * self.follows_runs
                into[:, :, 1 - side, :width] += moved[:, :, 1 - side]
                into[:, :, side, more : more + width] += moved[:, :, side]
            if ending and self.follows_runs:
                final[ending] += half.runs[ending] @ alone

        by_side = final.reshape(most, 2, width)
        outlook.runs = padded(outlook.runs, max(width + most, outlook.runs.shape[1]))
        outlook.runs[1 - side, :width] += by_side[:, 1 - side].sum(axis=0)
        outlook.runs[side, : width + most - 1] += convolved(by_side[:, side])
        self.keep_likely(chain, list(ends))

    def keep_likely(self, chain: int, starts: list[Node]) -> None:
        """Most ends of a half, such as a walk-off's, start no other. The rest go in the order in
        which they were first met, so that a like inning is known for one."""
        likely = np.zeros(len(starts))
        for chances in self.table.values():
            likely += chances.sum(axis=(1 - chain, 2, 3))
        met = [self.met.setdefault(start, len(self.met)) for start in starts]
        kept = sorted(np.flatnonzero(likely > self.negligible * 1e-4).tolist(), key=met.__getitem__)
        self.starts[chain] = tuple(starts[place] for place in kept)
        self.table = {board: chances.take(kept, chain) for board, chances in self.table.items()}

    def entry(self, board: Board, starts: tuple[int, ...], width: int) -> Array:
        if board not in self.table:
            self.table[board] = np.zeros((*starts, 2, width))
        chances = self.table[board]
        if self.work > _MOST_WORK or len(self.table) * chances.size > _MOST_HELD:
            raise _too_large(self.halves.graph)
        return chances


def _by_end(half: Half, places: dict[Node, int]) -> Array:
    """The half's chances by runs, by the place of its end among all ends, and by start."""
    steps = np.zeros((len(half.runs), len(places), half.runs.shape[1]))
    steps[:, [places[end] for end in half.ends]] = half.chances.transpose(0, 2, 1)
    return steps


def _too_large(graph: Graph) -> TooLarge:
    game = graph.rules.game
    places = (read.at for read in graph.boards.reads if isinstance(read, ops.Read | ops.Apply))
    rules = (rule.at for rule in (game.points, *[*game.ends.values()][1:]) if rule)
    if blamed := graph.survey.link() or next(filter(None, (*places, *rules)), None):
        reason = f'through rules such as "{blamed.text}", each side depends on the other'
        return TooLarge(blamed, reason, "Let fewer rules read the score.")
    team = max(graph.rules.sides, key=lambda team: len(team.lineup) * max(len(team.pitchers), 1))
    reason = "there are too many ways for an inning to begin, by who leads off and who pitches"
    return TooLarge(team.at, reason, "List fewer players, or make more of them alike.")
