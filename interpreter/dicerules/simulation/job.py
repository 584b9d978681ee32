"""What all the batches of one simulation have in common."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from dicerules.loading.loader import load_recipe
from dicerules.play.seeds import stream_of
from dicerules.rules.ruleset import Recipe, Rules
from dicerules.rules.situation import Situation
from dicerules.simulation.scheduler import keeping_the_last


@dataclass(frozen=True)
class SimulationJob:
    rules: Rules
    situation: Situation
    seed: int
    with_finals: bool = False

    @property
    def stream(self) -> int:
        return stream_of(self.seed)

    def __reduce__(self) -> tuple[Any, ...]:
        """It goes to another machine with the text of every file, so a worker opens none."""
        return _received, (self.rules.recipe, self.situation, self.seed, self.with_finals)


@keeping_the_last
def _received(recipe: Recipe, situation: Situation, seed: int, with_finals: bool) -> SimulationJob:
    return SimulationJob(load_recipe(recipe, sealed=True), situation, seed, with_finals)
