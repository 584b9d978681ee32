"""How a plate appearance is written down: what the outcomes claim, held to what happened."""

from __future__ import annotations

from collections.abc import Sequence

from dicerules import events
from dicerules.rules.kinds import FREE_PASSES, HITS, Kind

SACRIFICES = (Kind.SACRIFICE_FLY, Kind.SACRIFICE_BUNT)
_OUTS = {2: Kind.DOUBLE_PLAY, 3: Kind.TRIPLE_PLAY, 4: Kind.TRIPLE_PLAY}


def revised(claim: Kind | None, new: Kind, *, batter_moved: bool) -> Kind | None:
    """A later outcome replaces the claim until the batter moves. Then a hit can only grow."""
    if not batter_moved:
        return claim if claim in SACRIFICES and new is Kind.ERROR else new
    if claim in HITS and new in HITS:
        return max(claim, new, key=HITS.index)
    return claim if claim or new is Kind.ERROR else new


def result(claim: Kind | None, reached: int, moves: Sequence[events.Movement]) -> Kind:
    """`reached` is the furthest base at which the batter was safe."""
    outs = [move.end for move in moves].count(events.OUT)
    if claim is Kind.STRIKEOUT:
        return claim
    if reached:
        if claim in HITS:
            return HITS[min(HITS.index(claim), reached - 1)]
        if claim is Kind.ERROR or claim in FREE_PASSES:
            return claim
        if claim is None and not any(move.end == events.OUT and move.start for move in moves):
            return HITS[reached - 1]
        return _OUTS.get(outs, Kind.FIELDERS_CHOICE)
    return _OUTS.get(outs, Kind.OUT)
