"""What analysis gives back. This module does not need NumPy."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from dicerules.rules.ruleset import Rules
from dicerules.rules.situation import Side
from dicerules.scoring.summary import SideSummary, Summary


@dataclass(frozen=True)
class HalfInFractions:
    """A side's first half-inning, or the rest of a situation's. A long fraction is left out."""

    runs: Fraction | None = None  # the mean
    scoreless: Fraction | None = None  # the chance of no run
    first_batter: Mapping[str, Fraction] = field(default_factory=dict)  # each outcome's mean count


@dataclass(frozen=True, kw_only=True)
class SideOdds(SideSummary):
    """Regulation is every inning played in full: no walk-off, no early end, no extra innings."""

    regulation_runs: float
    regulation_distribution: tuple[float, ...]
    innings: tuple[float, ...]  # the mean runs in each inning of regulation
    inning_distribution: tuple[float, ...]  # over all of those innings
    run_expectancy: Mapping[tuple[str, int], float]  # by bases and outs, as a batter comes up
    fractions: HalfInFractions = field(default_factory=HalfInFractions)

    @property
    def runs_per_inning(self) -> float:
        return self.regulation_runs / len(self.innings)

    @property
    def standard_deviation(self) -> float:
        """Of the runs in a game."""
        return _standard_deviation(self.run_distribution)

    @property
    def inning_standard_deviation(self) -> float:
        """Of the runs in an inning of regulation."""
        return _standard_deviation(self.inning_distribution)


def _standard_deviation(chances: Sequence[float]) -> float:
    mean = sum(runs * chance for runs, chance in enumerate(chances))
    return sqrt(sum((runs - mean) ** 2 * chance for runs, chance in enumerate(chances)))


@dataclass(frozen=True, kw_only=True)
class Analysis(Summary):
    away: SideOdds
    home: SideOdds
    rest_of_half: float  # the mean runs still to come in the first half-inning, or the situation's
    tail: float  # the chance of the games that were too long to count


class Chances(NamedTuple):
    away_win: float
    home_win: float
    tie: float


class RankedOrder(NamedTuple):
    order: str  # as `--away-order` takes it
    batters: tuple[str, ...]
    runs: float  # the mean in regulation


@dataclass(frozen=True, kw_only=True)
class Lineups:
    rules: Rules
    side: Side
    given: RankedOrder
    ranking: tuple[RankedOrder, ...]  # every order that was tried, best first
    distinct: int  # how many orders there are that the rules can tell apart

    @property
    def exhaustive(self) -> bool:
        return len(self.ranking) == self.distinct

    @property
    def gain(self) -> float:
        return self.ranking[0].runs - self.given.runs
