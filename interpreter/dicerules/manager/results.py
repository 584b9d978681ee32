"""What the best manager has to tell. This module does not need NumPy."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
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
    mix: Mapping[str, float] = field(default_factory=dict)  # how often to take each, if in secret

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


class Share(NamedTuple):
    """A part of a mix. It has an option for each choice that the side makes in the exchange, or
    none for the file's default."""

    options: tuple[str, ...]
    labels: tuple[str, ...]
    share: float
    faces: tuple[int, int]  # the first and the last that give it


class Mix(NamedTuple):
    """One line of a card, for a secret choice: roll a die with this many sides."""

    choice: str
    when: tuple[str, ...]
    die: int
    shares: tuple[Share, ...]


class Usage(NamedTuple):
    """What the best manager does with an option, in an average game."""

    choice: str
    option: str
    offered: float
    right: float  # how often it is better than every other option, or is his pick in secret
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
    mixes: tuple[Mix, ...]
    options: tuple[Usage, ...]
    away: Worth
    home: Worth
