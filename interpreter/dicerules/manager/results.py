"""What the best manager has to tell. This module does not need NumPy."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from dicerules.rules.ruleset import Rules
from dicerules.rules.situation import Side

Verdict: TypeAlias = Literal["sometimes", "always", "never", "no difference", "not offered"]


@dataclass(frozen=True, kw_only=True)
class Hint:
    """Each option's chance of winning for the side that must choose, a tie counting half."""

    side: Side
    chances: Mapping[str, float]
    games: int = 0  # that were simulated for each option, if the game is too large to solve
    margin: float = 0.0  # the half-width of the widest 95% interval

    @property
    def exact(self) -> bool:
        return not self.games

    @property
    def best(self) -> str:
        return max(self.chances, key=self.chances.__getitem__)


class Advice(NamedTuple):
    """One line of a card. It is for the first time that `when` holds and the option is allowed."""

    choice: str
    option: str | None  # None is the file's default
    label: str
    when: tuple[str, ...]


class Usage(NamedTuple):
    """What the best manager does with an option, in an average game against the default."""

    choice: str
    option: str
    offered: float
    right: float  # how often it is better than every other option
    verdict: Verdict


class Worth(NamedTuple):
    """One side's chance of winning against the file's default, with each manager."""

    default: float
    card: float
    best: float


@dataclass(frozen=True, kw_only=True)
class Strategy:
    """Of a choice's lines on the card, follow the first that fits."""

    rules: Rules
    card: tuple[Advice, ...]
    options: tuple[Usage, ...]
    away: Worth
    home: Worth
