"""A run's games, as work that any process on any machine can do a part of."""

from __future__ import annotations

import threading
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import TypeAlias

from dicerules.diagnostics import DiceRulesError
from dicerules.graph.graph import Graph
from dicerules.loading.loader import load_recipe
from dicerules.play.situations import state_at
from dicerules.rules.ruleset import Recipe, Rules
from dicerules.rules.situation import Situation
from dicerules.simulation import kernel, on_engine, on_table, stepped
from dicerules.simulation.policy import PolicyMaker
from dicerules.simulation.scoreboard import Scoreboard
from dicerules.simulation.table import TableBuilder, TransitionTable
from dicerules.simulation.table_picks import TablePicks
from dicerules.simulation.totals import Finals, Totals

Batch: TypeAlias = tuple[Totals, Finals | None]

_kept = threading.local()  # a worker's last batch player


@dataclass(frozen=True)
class SimulationJob:
    """Plain data. It holds the text of every file, so a worker opens none."""

    recipe: Recipe
    situation: Situation
    seed: int
    with_finals: bool
    policy: PolicyMaker | None = None
    native: bool = False  # whether to use Numba, where it is installed
    table: TransitionTable | None = None


class BatchPlayer:
    """What a process keeps from batch to batch. Only the one that began the run has a builder."""

    def __init__(
        self, rules: Rules, situation: Situation, builder: TableBuilder | None = None
    ) -> None:
        self.rules, self.situation, self.builder = rules, situation, builder

    @property
    def table(self) -> TransitionTable | None:
        return self.builder.table if self.builder else None

    @cached_property
    def scoreboard(self) -> Scoreboard:
        graph = self.builder.graph if self.builder else Graph(self.rules)
        first = state_at(self.rules, self.situation).board
        blind = not (self.builder and self.builder.policy)  # a policy always reads the score
        return Scoreboard(graph.boards, first, apart=graph.projection.apart and blind)

    @cached_property
    def picks(self) -> TablePicks | None:
        if not (self.builder and self.builder.policy):
            return None
        return TablePicks(self.builder.policy, self.builder, self.scoreboard)

    def play(self, job: SimulationJob, games: range) -> Batch:
        if table := self.table or job.table:
            walk = (native_walk() if job.native else None) or kernel.walk
            batch = on_table.Batch(
                table, self.builder, self.scoreboard, walk, job.seed, games, self.picks
            )
            totals, finals = batch.play()
        elif job.policy:
            policy = job.policy(self.rules, job.situation)
            totals, finals = stepped.play(self.rules, job.situation, job.seed, games, policy)
        else:
            totals, finals = on_engine.play(self.rules, job.situation, job.seed, games, job.native)
        return totals, finals if job.with_finals else None


def work(job: SimulationJob, games: range) -> Batch | None:
    """In a worker. None hands the batch back, to be played where the table can grow and where an
    error can point to the user's files. The dice will be the same."""
    if getattr(_kept, "purpose", None) != (job.recipe, job.situation):
        _kept.player = BatchPlayer(load_recipe(job.recipe, sealed=True), job.situation)
        _kept.purpose = (job.recipe, job.situation)
    player: BatchPlayer = _kept.player
    try:
        return player.play(job, games)
    except DiceRulesError:
        return None


def native_walk() -> kernel.Walk | None:
    """None without Numba, or with one that does not work with this NumPy."""
    try:
        walk: kernel.Walk = import_module("dicerules.simulation.native_kernel").walk
    except ImportError:
        return None
    return walk
