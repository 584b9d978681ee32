"""The part of a game that is held exactly, moved on by the engine's own runtime.

Each club is one stand-in, who is the batter and every runner.
"""

from __future__ import annotations

from collections.abc import Hashable
from functools import cache
from typing import NamedTuple

from dicerules.diagnostics import Diagnostic
from dicerules.engine import faults
from dicerules.engine.formulas import Numbered
from dicerules.engine.linker import constants, link
from dicerules.engine.match import Match
from dicerules.engine.runtime.failing import Failed
from dicerules.language.tree import Per
from dicerules.program import ops
from dicerules.program import slots as at
from dicerules.proof.ranges.known import Cells
from dicerules.proof.ranges.people import BATTING

CLAIMED_BY = at.AMOUNT  # a slot that is free here, for the site of the last claim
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
        stand_ins = {
            "TALLIES": False,
            "begin": lambda s, d, b: 0,
            "forget_turn": lambda s: setattr(self, "_forgets", Per.TURN),
            "forget_batter": lambda s: setattr(self, "_forgets", Per.PLATE_APPEARANCE),
            "forget_half": lambda s: None,
        }
        self._runtime = link("", constants(match.program) | stand_ins)
        s = match.layout.blank(BATTING)
        s[match.layout.record_of(BATTING) + at.HOLDER] = BATTING
        for club in (at.OFFENSE, at.DEFENSE):
            s[club + at.LEADOFF] = s[club + at.UP] = BATTING
            s[club + at.END_OF_ORDER] = BATTING + 1
        # A walk-off only cuts play short, and so does a cap, which `_sent` tries run by run.
        s[at.TO_WIN] = s[at.CAP] = at.NO_LIMIT
        most = match.rules.game.max_runs
        self._caps = [at.NO_LIMIT] * (most != 1) + [1] * bool(most)
        self._records = s[at.FIXED :]
        self._runtime["change_sides"](s, False)
        self.opening = self._begun(s)
        self.sent, self.ended = cache(self._sent), cache(self._ended)

    def acted(self, cells: Cells, act: ops.Act) -> Cells:
        """After a runner is placed, or the half is ended."""
        s, bases = list(cells), [one.value for one in act.operands if isinstance(one, ops.Number)]
        self._runtime[act.verb](s, None, None, self.sites.number(act), *bases)
        return tuple(s)

    def claimed(self, cells: Cells, claim: ops.Claim) -> Cells:
        s = list(cells)
        self._runtime["claim"](s, claim.kind)
        s[CLAIMED_BY] = self.sites.number(claim)
        return tuple(s)

    def _sent(self, cells: Cells, move: ops.Move, spot: int) -> list[Cells]:
        found = []
        for cap in self._caps:
            s = list(cells)
            s[at.CAP], s[at.MOVED_BY + move.start] = cap, self.sites.number(move.source)
            self._runtime["send"](s, move.start, spot, move.cause)
            s[at.CAP] = at.NO_LIMIT
            found.append(tuple(s))
        return list(dict.fromkeys(found))

    def _ended(self, cells: Cells) -> TurnEnd | Diagnostic:
        s = [*cells, *self._records]
        try:
            self._runtime["judge"](s, None, None)
            self.judged.append(tuple(s))
            runs, s[CLAIMED_BY] = s[at.RUNS], 0
            self._runtime["next_turn"](s, None)
        except Failed:
            return faults.of_the_runtime(s, self.match, self.sites, ()).diagnostics[0]
        if not self.match.program.outs:
            s[at.OUTS] = min(s[at.OUTS], MOST_OUTS)
        return TurnEnd(self._begun(s), runs, self._forgets)

    def _begun(self, s: list[int]) -> Cells:
        self._runtime["begin_turn"](s, None, None)
        return tuple(s[: at.FIXED])
