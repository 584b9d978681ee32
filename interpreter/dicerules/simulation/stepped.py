"""Plays a batch of games a throw at a time, so that a policy can answer their choices."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import islice
from random import Random

import numpy as np

from dicerules import limits
from dicerules.baseball.dice import key_of
from dicerules.baseball.scorebook import Scorebook
from dicerules.diagnostics import RulesError
from dicerules.engine.board import Board
from dicerules.engine.exchanges import Sealed, exchange_at, sealed_after
from dicerules.engine.keyed_dice import KeyedDice
from dicerules.engine.match import match_of
from dicerules.engine.questions import Answer, Throw
from dicerules.engine.scoring import Scorer, outcomes_in, throws_in
from dicerules.engine.state import State, ticks
from dicerules.engine.stepper import stepper_for
from dicerules.play.game import endless
from dicerules.play.seeds import settled
from dicerules.play.situations import state_at
from dicerules.simulation.job import SimulationJob
from dicerules.simulation.policy import Policy
from dicerules.simulation.totals import Finals, Totals, counts_in

_MOST_TICKS = limits.ROLLS_IN_A_GAME + limits.TURNS_WITHOUT_A_THROW


@dataclass(frozen=True)
class Stepped:
    """The dice are those of `OnTheEngine`."""

    job: SimulationJob
    policy: Policy

    def __call__(self, games: range) -> Totals:
        job, rules = self.job, self.job.rules
        first, book, rows = state_at(rules, job.situation), match_of(rules).new_book(), []
        for number in games:
            board = _played(first, key_of(job.stream, number), self.policy, book)
            rows.append((board.inning, *book.runs, *board.score))
        columns = np.array(rows).T
        finals = Finals(columns[0], columns[1:3], columns[3:]).after(rules, first.board)
        return Totals.of(job, finals, counts_in(book))

    def for_workers(self) -> None:
        """The policy is worked out as it is asked, so only one thread can use it."""


def step_through(state: State, key: int) -> None:
    """With the file's defaults, to raise the error of a game that has failed."""
    _played(state, key, None, state.field.match.new_book())


def _played(first: State, key: int, policy: Policy | None, book: Scorebook) -> Board:
    match = first.field.match
    dice, scorer, side = KeyedDice(match, key), Scorer(book, first), first.board.side
    teams, luck = list(book.teams), Random(key)
    exchange: Sealed | None = None

    def answer(state: State) -> Answer:
        nonlocal exchange
        exchange = exchange_at(state, exchange)
        if isinstance(state.question, Throw) or not policy:
            return dice.answer(state.question)
        return settled(policy.answer(state, exchange), luck.random)

    for state, log in islice(ticks(stepper_for(match), first, answer), _MOST_TICKS):
        exchange = sealed_after(exchange, log, state)
        teams[side].throws += throws_in(log)
        for outcome in outcomes_in(log):
            teams[side].outcomes[outcome] += 1
        for note in log:
            scorer.write(note)
        if state.board.ended:
            return state.board
        side = state.board.side
    evidence = f"play stopped at the limit of {limits.ROLLS_IN_A_GAME:,} throws and choices"
    raise RulesError(endless(match.rules, "game", evidence))
