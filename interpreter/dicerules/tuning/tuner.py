"""One tuning, from the author's request to a file that has been checked."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from dicerules import limits
from dicerules.diagnostics import UsageError
from dicerules.loading.writing import require_new, write_safely
from dicerules.rules.managers import Manager
from dicerules.rules.ruleset import Rules
from dicerules.tuning.goals import Aim, read_goal
from dicerules.tuning.judge import Judge
from dicerules.tuning.results import GAMES, WITHIN, Stopped, Tuning
from dicerules.tuning.scope import WhatMayChange
from dicerules.tuning.search import Freedom
from dicerules.tuning.stages import Stages
from dicerules.tuning.trials import Trials

_FEWEST_GAMES = 100


@dataclass(frozen=True)
class Tuner:
    """The arguments mean what those of `dicerules.tune` mean. The last two are the Workshop's."""

    rules: Rules
    aim: Aim
    output: str | None = None
    tables: Sequence[str] = ()
    pins: Sequence[str] = ()
    split: int = 0
    within: float = WITHIN
    games: int = GAMES
    seed: int = 1
    progress: Callable[[int, int], None] = lambda _done, _most: None
    managers: tuple[Manager, ...] = ("default", "default")
    may_drop: bool = False
    only: Sequence[str] = ()
    capped: Collection[str] = ()  # results, as their cells are written, that get no more rolls
    judge: type[Judge] = Judge

    def __post_init__(self) -> None:
        if not 0 <= self.split <= limits.SPLIT_CELLS:
            raise UsageError(f"Split from 0 cells to the limit of {limits.SPLIT_CELLS}.")
        if not 0 <= self.within < 1:
            raise UsageError("A miss that is near enough is 0% or more, and less than 100%.")
        if not _FEWEST_GAMES <= self.games <= limits.TUNING_GAMES:
            most = f"the limit of {limits.TUNING_GAMES:,}"
            raise UsageError(f"Try each chart on from {_FEWEST_GAMES} games to {most}.")

    def tune(self) -> Tuning:
        goal = read_goal(self.aim, self.rules)
        scope = WhatMayChange(self.rules, self.tables, self.only, self.pins, may_drop=self.may_drop)
        if self.output is not None:
            require_new(self.output)
        how = (self.output, self.games, self.seed, self.managers)
        trials = Trials(scope.game.rules, scope.game.written, goal, *how)
        judge = self.judge(goal, trials.original, self.within, trials.noise)
        stages = Stages(goal, scope, trials, judge, self.progress)
        try:
            stages.run(Freedom(self.split, self.may_drop, self.capped))
            found = stages.result(finished=True)
        except KeyboardInterrupt:
            raise Stopped(self._saved(stages.result(finished=False))) from None
        return self._saved(found)

    def _saved(self, found: Tuning) -> Tuning:
        if self.output is not None and found.is_worth_keeping:
            write_safely(self.output, found.text)
        return found
