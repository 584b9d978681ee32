"""What simulation gives back. This module does not need NumPy."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from dicerules.diagnostics import DiceRulesError
from dicerules.rules.situation import Side
from dicerules.scoring.summary import Summary

Backend: TypeAlias = Literal["table", "engine"]


@dataclass(frozen=True, kw_only=True)
class Simulation(Summary):
    """There is a line for each player."""

    games: int  # that were played
    games_asked: int  # more than `games` if the run was interrupted
    seed: int
    backend: Backend
    why_engine: str = ""  # what kept the games off a table, unless the engine was asked for


class FinalScore(NamedTuple):
    """One simulated game. A score is in points where a game has them, and otherwise in runs."""

    game: int  # from 1
    innings: int
    away_runs: int
    home_runs: int
    away_score: int
    home_score: int
    winner: Side | None


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, after some games were finished."""

    def __init__(self, so_far: Simulation) -> None:
        super().__init__()
        self.so_far = so_far


class WorkerError(DiceRulesError):
    """A worker or a scheduler failed, so the games could not all be played."""
