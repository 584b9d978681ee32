"""Each team's chances over many seasons."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from dicerules.season.model import Figures, League
from dicerules.season.seasons import PlayerSeason
from dicerules.simulation.estimates import margin_of_share


class TeamChances(NamedTuple):
    """Means for one season, and then chances."""

    id: str
    name: str
    games: float
    wins: float
    losses: float
    ties: float
    runs: float
    runs_allowed: float
    first: float  # in its division
    playoffs: float
    pennant: float
    title: float
    real: Figures


@dataclass(frozen=True, eq=False)
class PennantRace:
    league: League
    seed: int
    seasons: int
    teams: tuple[TeamChances, ...] = field(repr=False)  # the likeliest first
    batting: tuple[PlayerSeason, ...] = field(repr=False)  # means for one regular season
    pitching: tuple[PlayerSeason, ...] = field(repr=False)

    def margin(self, chance: float) -> float:
        """Of the 95% confidence interval."""
        return margin_of_share(chance, self.seasons)
