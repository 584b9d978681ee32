"""Groups the ways in which dice can fall by what they lead to, so that each is played once."""

from __future__ import annotations

from collections.abc import Collection, Hashable
from fractions import Fraction
from itertools import compress
from typing import NamedTuple

from dicerules import limits
from dicerules.engine.faults import Fault
from dicerules.engine.notes import Landed
from dicerules.engine.questions import Answer, Throw
from dicerules.engine.stepper import Stepper
from dicerules.engine.watcher import Watcher
from dicerules.graph.size import TooLarge
from dicerules.language.chances import WayToFall, chance_of, ways_to_fall
from dicerules.language.dice import DiceError
from dicerules.program import ops
from dicerules.program.uses import Slots
from dicerules.rules.tables import Row


class RollGroup(NamedTuple):
    """One of several answers that all play alike, with their chance and the rows they reach."""

    chance: Fraction
    answer: Answer
    rows: Collection[Row] = ()
    meaning: Hashable = None  # equal for all throws that do the same in the same place
    landed: Landed | None = None  # the throw, already read


class Throws:
    def __init__(self, stepper: Stepper) -> None:
        self.stepper = stepper
        self._known: dict[Hashable, list[RollGroup]] = {}

    def roll_groups(self, host: Watcher, chart: ops.Chart, later: Slots) -> list[RollGroup]:
        """`later` are the parts that can be read afterwards. The watcher's state is used up."""
        try:
            throw = self.stepper.throw(host, chart)
        except Fault:
            return [RollGroup(Fraction(1), ())]  # which fails in the same way when it is played
        key = (chart, throw.pools, later, self.stepper.given(host, chart))
        return self._known.get(key) or self._known.setdefault(
            key, self._group(host, chart, throw, later)
        )

    def _group(
        self, host: Watcher, chart: ops.Chart, throw: Throw, later: Slots
    ) -> list[RollGroup]:
        table = chart.table
        try:
            ways = ways_to_fall(zip(throw.pools, (part.read for part in table.parts), strict=True))
        except DiceError:
            reason = f'table "{table.name}" is thrown in more than {limits.READINGS:,} ways'
            raise TooLarge(table.at, reason) from None
        kept = [part.slot in later or not chart.rows for part in chart.parts]
        groups: dict[Hashable, tuple[list[WayToFall], RollGroup, set[Row]]] = {}
        for way in ways:
            meaning: Hashable
            try:
                landed = self.stepper.land(host, chart, throw, way.faces)
                meaning = (chart.meanings[landed.path], *compress(landed.readings, kept))
            except Fault as fault:
                landed, meaning = None, fault.diagnostics[0].at
            if meaning not in groups:
                groups[meaning] = ([], RollGroup(Fraction(), way.faces, (), meaning, landed), set())
            alike, _, reached = groups[meaning]
            alike.append(way)
            reached.update(chart.paths[landed.path] if landed else ())
        return [
            first._replace(chance=chance_of(alike), rows=frozenset(rows))
            for alike, first, rows in groups.values()
        ]
