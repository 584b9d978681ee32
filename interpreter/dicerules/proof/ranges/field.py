"""The part of a game that is held exactly, and moved on by baseball's own rules.

Each club is one stand-in, who is the batter and every runner.
"""

from __future__ import annotations

from collections.abc import Hashable
from functools import cache
from typing import NamedTuple

from dicerules.baseball import clubs, runners, scorer, turns
from dicerules.baseball.state import NO_LIMIT
from dicerules.baseball.teams import Teams
from dicerules.compiler.records import Halted, sized
from dicerules.diagnostics import Diagnostic
from dicerules.engine import faults
from dicerules.engine.match import Match
from dicerules.engine.runtime import rule_file, runtime
from dicerules.engine.stepper import stepper_for
from dicerules.language.tree import Per
from dicerules.numbered import Numbered
from dicerules.program import ops
from dicerules.program.places import FIXED, PLACE
from dicerules.proof.ranges.known import Cells
from dicerules.proof.ranges.people import BATTING

CLAIMED_BY = PLACE.scratch.amount  # which is free here, for the site of the last claim
MOST_OUTS = 6  # that are counted, where a half-inning has no limit on them


class TurnEnd(NamedTuple):
    cells: Cells
    runs: int
    forgets: Per  # the longest-lived counters that go back to their start


class ExactField:
    def __init__(self, match: Match) -> None:
        self.match, self.sites = match, Numbered[Hashable](None)
        self.judged: list[Cells] = []  # each way in which a turn has ended
        self._forgets = Per.TURN
        program, self._view = match.program, match.layout.view
        forgetting = {"forget_turn": self._forget_turn, "forget_batter": self._forget_batter}
        rules = rule_file(program, program.ending, forgetting)
        self._runtime = runtime(rules, sized(**match.layout.sizes, players=BATTING + 1).new(Teams))
        game = self._view(cells := match.layout.blank(BATTING))
        game.players[BATTING].holder = BATTING
        for club in (game.offense, game.defense):
            club.leadoff = club.up = BATTING
            club.end_of_order = BATTING + 1
        # A walk-off only cuts play short, and so does a cap, which `_sent` tries run by run.
        game.board.runs_to_win = game.board.runs_to_cap = NO_LIMIT
        self._caps = {None: [NO_LIMIT], 1: [1]}.get(
            match.rules.game.max_runs or None, [NO_LIMIT, 1]
        )
        self._records = cells[FIXED:]
        self._runtime[turns.change_sides](cells, False)
        self.opening = self._begun(cells)
        self.sent, self.ended = cache(self._sent), cache(self._ended)

    def acted(self, before: Cells, act: ops.Act) -> Cells:
        """After a runner is placed, or the half is ended."""
        cells = list(before)
        match act.operands:
            case [ops.Number(value=base)]:
                self._runtime[clubs.place](cells, self.sites.number(act), base)
            case _:
                self._runtime[turns.end_half](cells)
        return tuple(cells)

    def claimed(self, before: Cells, claim: ops.Claim) -> Cells:
        self._runtime[scorer.claim](cells := list(before), claim.kind)
        cells[CLAIMED_BY] = self.sites.number(claim)
        return tuple(cells)

    def _sent(self, before: Cells, move: ops.Move, spot: int) -> list[Cells]:
        found = []
        for cap in self._caps:
            game = self._view(cells := list(before))
            game.board.runs_to_cap = cap
            game.sites.moved[move.start] = self.sites.number(move.source)
            self._runtime[runners.send](cells, move.start, spot, move.cause)
            game.board.runs_to_cap = NO_LIMIT
            found.append(tuple(cells))
        return list(dict.fromkeys(found))

    def _ended(self, before: Cells) -> TurnEnd | Diagnostic:
        game = self._view(cells := [*before, *self._records])
        try:
            self._runtime[scorer.judge](cells)
            self.judged.append(tuple(cells))
            runs, cells[CLAIMED_BY] = game.turn.runs, 0
            self._runtime[turns.next_turn](cells, stepper_for(self.match).watch(cells))
        except Halted:
            return faults.of_baseball(game, self.match, self.sites, ()).diagnostics[0]
        if not self.match.program.outs:
            game.outs = min(game.outs, MOST_OUTS)
        return TurnEnd(self._begun(cells), runs, self._forgets)

    def _begun(self, cells: list[int]) -> Cells:
        self._runtime[turns.begin_turn](cells, None)
        return tuple(cells[:FIXED])

    def _forget_turn(self, _: object) -> None:
        self._forgets = Per.TURN

    def _forget_batter(self, _: object) -> None:
        self._forgets = Per.PLATE_APPEARANCE
