"""What tuning gives back. This module does not need NumPy."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from dicerules.lint.results import Report
from dicerules.rules.ruleset import Rules
from dicerules.scoring.summary import Summary

GAMES = 20_000
WITHIN = 0.005  # about a point of batting average


class Change(NamedTuple):
    """Rolls of one chart that all gave one cell, and now give another."""

    table: str
    rolls: tuple[str, ...]
    before: str
    after: str
    column: tuple[str, ...]  # the rows of the table's other keys, if it has any
    key: str  # the rolls, as the key of a row
    in_words: str  # `after`, with a follow-up roll spelt out
    split: bool

    def __str__(self) -> str:
        place = ", ".join((self.table, *self.column, self.key))
        return " ".join(f"{place}: {self.in_words}, in place of {self.before}".split())


class Adjustment(NamedTuple):
    """A change that is not to the rolls of a chart."""

    kind: str  # such as "rating", "card" or "option"
    name: str
    in_words: str


class TunedFigure(NamedTuple):
    name: str
    before: float
    after: float
    wanted: float  # for a range, the point within it that was aimed at
    miss: float  # as a share of what is wanted; or, if that is 0, of what it was before
    range: str = ""  # as the file's target gives it. Within it, the miss is 0


@dataclass(frozen=True, kw_only=True)
class Tuning:
    text: str  # of the new rule file
    changes: tuple[Change, ...]
    adjustments: tuple[Adjustment, ...]
    figures: tuple[TunedFigure, ...]
    before: Summary
    after: Summary  # of the game that `text` gives
    report: Report  # what `validate` says of that game
    within: float  # a miss that is near enough
    coarse: bool  # whether more follow-up rolls look likely to come much nearer
    stuck: tuple[str, ...]  # the figures that were missed, and that no trial changed
    spared: tuple[str, ...]  # the results that are down to a last roll, which they had to keep
    lost: Mapping[str, tuple[str, ...]]  # by table, the results that no roll gives any more
    swollen: Mapping[str, tuple[str, ...]]  # and those that were rare, and now fill much of it
    finished: bool  # and not stopped by Ctrl-C
    tried: int  # games, each with its own changes
    kept_rosters: bool  # whether a team came from a roster, so that no player could change
    credit: str  # for a year's figures

    @property
    def rules(self) -> Rules:
        return self.after.rules

    @property
    def miss(self) -> float:
        """That of the worst figure."""
        return max(figure.miss for figure in self.figures)

    @property
    def splits(self) -> int:
        return sum(len(change.rolls) for change in self.changes if change.split)

    @property
    def met(self) -> bool:
        return self.miss <= self.within

    @property
    def is_worth_keeping(self) -> bool:
        return bool(self.changes or self.adjustments) or self.met


class Stopped(KeyboardInterrupt):
    """Ctrl-C, after the game was measured. `so_far` has been checked and written like any other."""

    def __init__(self, so_far: Tuning) -> None:
        super().__init__()
        self.so_far = so_far
