"""The scoreboard: runs, points, walk-offs and the end of the game."""

from __future__ import annotations

from functools import lru_cache, partial
from typing import Any, NamedTuple

from dicerules.language import tree
from dicerules.rules.ruleset import Rules
from oracle.values import operate

SIDES = ("away", "home")
NO_LIMIT = 5  # one more than the runs that a turn can score


class Limit(NamedTuple):
    """How many more runs win the game, and how many more the half-inning allows."""

    walk_off: int = NO_LIMIT
    cap: int = NO_LIMIT


class Board(NamedTuple):
    """Pairs are for away and home. `score` is in points where a game has them."""

    inning: int = 1
    side: int = 0  # who bats
    score: tuple[int, int] = (0, 0)
    runs: tuple[int, int] = (0, 0)  # in this inning
    ended: str = ""  # the rule that ended the game

    def read(self, rules: Rules, node: tree.Expression) -> Any:
        """The value of an expression that reads only the scoreboard."""
        if type(node) is tree.Constant:
            return node.value
        if type(node) is tree.Operation:
            return operate(node, partial(self.read, rules))
        if type(node) is tree.OptionValue:
            return rules.option(node.name)
        assert isinstance(node, tree.BoardFact), "the loader keeps the field out of these"
        side = (
            int(node.side == "home") if node.side in SIDES else self.side ^ (node.side == "defense")
        )
        match node.name:
            case "inning":
                return self.inning
            case "bottom":
                return self.side == 1
            case "score":
                return self.score[side]
            case "runs":
                return self.runs[side]
        lead = self.score[side] - self.score[1 - side]
        return lead if node.name == "lead" else abs(lead)

    def post(self, rules: Rules, runs: int) -> Board:
        """With more runs for the side at bat."""
        away, home = (0, runs) if self.side else (runs, 0)
        score = self.score if rules.game.points else (self.score[0] + away, self.score[1] + home)
        return Board(self.inning, self.side, score, (self.runs[0] + away, self.runs[1] + home))

    def close(self, rules: Rules) -> Board:
        """The board for the next half-inning, or the final one."""
        bottom = Board(self.inning, 1, self.score, self.runs)
        if self.side == 0 and bottom.limit(rules).walk_off > 0:
            return bottom
        settled = bottom.settle(rules)
        return settled if settled.ended else Board(self.inning + 1, 0, settled.score)

    def settle(self, rules: Rules) -> Board:
        """The board if the inning were to end now."""
        inning, side, score, runs, _ = board = self
        if points := rules.game.points:
            away, home = (Board(inning, each, score, runs).read(rules, points) for each in (0, 1))
            board = Board(inning, side, (score[0] + away, score[1] + home), runs)
        for name, when in rules.game.ends.items():
            if board.read(rules, when):
                return Board(inning, side, board.score, runs, name)
        return board

    def limit(self, rules: Rules) -> Limit:
        cap = rules.game.max_runs
        cap = NO_LIMIT if cap is None else max(0, min(cap - self.runs[self.side], NO_LIMIT))
        return Limit(_to_win(rules, self) if self.side and rules.game.walk_off else NO_LIMIT, cap)


@lru_cache(maxsize=8192)
def _to_win(rules: Rules, board: Board) -> int:
    """A walk-off is any run after which the inning's end would be a win for the home side."""
    for runs in range(NO_LIMIT):
        final = board.post(rules, runs).settle(rules)
        if final.ended and final.score[1] > final.score[0]:
            return runs
    return NO_LIMIT
