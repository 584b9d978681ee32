"""Plays a batch of games on the engine, in native code."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from dicerules.baseball.dice import KEYS, key_of
from dicerules.baseball.scorebook import Scorebook
from dicerules.baseball.teams import Teams
from dicerules.compiler.records import Halted, fill
from dicerules.engine.match import Match, match_of
from dicerules.engine.native import machine_for
from dicerules.engine.state import State
from dicerules.play.game import PlayError, history, start
from dicerules.play.scripts import with_its_rolls
from dicerules.play.seeds import play_keyed
from dicerules.play.situations import state_at
from dicerules.rules.ruleset import Rules
from dicerules.rules.situation import Situation
from dicerules.simulation.arrays import Ints, array_of
from dicerules.simulation.job import SimulationJob
from dicerules.simulation.many_games import ManyGames, play_many
from dicerules.simulation.totals import Finals, Totals, counts_in

_USUAL_ANSWERS = 100


class NativeMatch:
    """Its scorebook adds up all the games that it plays."""

    def __init__(self, match: Match) -> None:
        self._rules = match.rules
        self._machine = machine_for(match.program, match.sizes, play_many)
        self._machine[Teams].copy_from(match.data)
        self._job = self._machine[ManyGames]

    @property
    def counted(self) -> Ints:
        return counts_in(self._machine[Scorebook])

    def play(
        self, state: State, seed: int, games: range, step_through: Callable[[int], object]
    ) -> Finals:
        """From a state between two turns. If a game fails, `step_through` is given its key, to
        raise the error that explains it."""
        job, count = self._job, len(games)
        job.seed, job.first, job.count = seed, games.start, count
        fill(job.opening, state.cells)
        try:
            self._machine.run(play_many)
        except Halted:
            step_through(key_of(seed, games[job.played]))
            raise
        runs, score = (array_of(pair).reshape(2, -1)[:, :count] for pair in (job.runs, job.score))
        finals = Finals(array_of(job.innings)[:count].copy(), runs, score.copy())
        return finals.after(self._rules, state.board)


@dataclass(frozen=True)
class OnTheEngine:
    job: SimulationJob

    def __call__(self, games: range) -> Totals:
        job, rules = self.job, self.job.rules

        def step_through(key: int) -> None:
            try:
                play_keyed(start(rules, job.situation), key)
            except PlayError as error:
                raise with_its_rolls(error) from None

        match = NativeMatch(match_of(rules))
        finals = match.play(state_at(rules, job.situation), job.stream, games, step_through)
        return Totals.of(job, finals, match.counted)

    def for_workers(self) -> OnTheEngine:
        return self


def answers_in_a_game(rules: Rules, situation: Situation) -> int:
    """The throws and choices of one game, as a measure of how long all will take."""
    with suppress(PlayError):
        return len([*history(play_keyed(start(rules, situation), KEYS // 3))])
    return _USUAL_ANSWERS
