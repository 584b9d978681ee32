"""The ranges within which an author wants a game's figures to stay."""

from __future__ import annotations

from typing import NamedTuple

from dicerules.diagnostics import Span
from dicerules.rules.situation import SIDES

AVERAGES = ("avg", "obp", "slg")
CHANCES = ("win", "tie", "extra_innings", "shutout")
ONLY_EXACT = ("regulation_runs", "runs_per_inning")  # a simulation does not give these
OUTCOME = "outcomes."


class Target(NamedTuple):
    """An end that is open is infinite."""

    at: Span
    figure: str
    low: float
    high: float
    written: str

    def miss(self, value: float) -> float:
        """How far a value is outside the range. Exact odds are good to nine places."""
        outside = max(self.low - value, value - self.high)
        return outside if outside > 1e-8 * max(value, 1) else 0.0


def without_side(figure: str) -> tuple[str, str]:
    """`runs_away` is `runs` of `away`. The side is empty for a figure of both."""
    bare, _, side = figure.rpartition("_")
    return (bare, side) if side in SIDES and not figure.startswith(OUTCOME) else (figure, "")
