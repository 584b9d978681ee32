"""One run: picks the back end, shares the games out, and adds them up in order."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import get_args

from dicerules import limits
from dicerules.baseball.scorebook import Scorebook
from dicerules.compiler.records import sized
from dicerules.diagnostics import UsageError, listing
from dicerules.engine.match import match_of
from dicerules.graph.graph import Graph
from dicerules.graph.size import TooLarge
from dicerules.play.situations import state_at
from dicerules.rules.managers import DEFAULTS, Manager
from dicerules.rules.ruleset import Rules
from dicerules.rules.situation import Situation
from dicerules.simulation.estimates import margin_of_share, side_summary
from dicerules.simulation.job import SimulationJob
from dicerules.simulation.many_games import MOST_GAMES
from dicerules.simulation.on_engine import OnTheEngine, answers_in_a_game
from dicerules.simulation.on_table import OnATable
from dicerules.simulation.policy import Policy, PolicyMaker
from dicerules.simulation.results import Backend, FinalScore, Interrupted, Simulation
from dicerules.simulation.scheduler import Scheduler, Work, scheduler_for
from dicerules.simulation.stepped import Stepped
from dicerules.simulation.table import TableBuilder
from dicerules.simulation.table_lines import needs_named_runners, scorebook_of
from dicerules.simulation.totals import Totals
from dicerules.simulation.walker import MOST_WALKERS

# A state of the graph, proved and laid out, costs about as much as this many throws and choices.
_NATIVE_ANSWERS_A_STATE, _STEPPED_ANSWERS_A_STATE = 10_000, 10
_FEWEST_STATES = 100
_ANSWERS_A_PROVED_STATE, _MOST_PROVED_STATES = 400, 1_000  # for a game that gets no table
_SHARE_OF_A_PROOF = 4  # of a table's states, it has room for one in so many
_TRIAL = 256  # games that are played first on a table, to find the rows in use
_STEPS_IN_A_BATCH = 2**25
_NATIVE_ANSWERS_IN_A_BATCH, _STEPPED_ANSWERS_IN_A_BATCH = 2_000_000, 10_000


@dataclass
class Run:
    """The arguments mean what those of `dicerules.simulate` mean."""

    rules: Rules
    games: int
    situation: Situation | None
    seed: int
    jobs: int | None
    backend: Backend | None
    scheduler: str | None
    progress: Callable[[int, int], None]
    each_batch: Callable[[Sequence[FinalScore]], None] | None
    check: Callable[[Graph], None]  # raises if the game is unsound
    managers: tuple[Manager, ...] = DEFAULTS
    policy: PolicyMaker | None = None  # for those of them that are not the default
    _totals: Totals = field(default_factory=Totals)

    def __post_init__(self) -> None:
        if not 1 <= self.games <= limits.SIMULATED_GAMES:
            raise UsageError(f"Play from 1 game to the limit of {limits.SIMULATED_GAMES:,}.")
        if self.backend not in (None, *get_args(Backend)):
            mend = f"Use {listing(get_args(Backend), 'or')}."
            raise UsageError(f'There is no back end "{self.backend}". {mend}')

    def play(self) -> Simulation:
        """Whether there is a table never depends on the machine, so nor do the totals."""
        rules, situation = self.rules, self.situation or Situation()
        job = SimulationJob(rules, situation, self.seed, bool(self.each_batch))
        with scheduler_for(self.jobs, self.scheduler) as scheduler:
            answers = answers_in_a_game(rules, situation)
            policy = self.policy and self.policy(rules, situation)
            if policy:
                self.check = lambda _: None  # it has made sure that the game is sound
            if self.backend == "engine":
                return self._on_the_engine(job, policy, answers, scheduler, "")
            cost = _STEPPED_ANSWERS_A_STATE if policy else _NATIVE_ANSWERS_A_STATE
            states = min(self.games * answers // cost, limits.STATES)
            why = few = "so few games would not repay building a table"
            if self.backend:
                states = limits.STATES
            elif any(team.pitchers for team in rules.sides):
                why, states = "a table cannot tell which pitcher a run belongs to", 0
            if states >= _FEWEST_STATES:
                try:
                    return self._on_a_table(job, policy, states, scheduler)
                except TooLarge as error:
                    if self.backend:
                        raise UsageError(f"This game needs the engine: {error.reason}.") from None
                    why = few if error.states == states < limits.STATES else error.reason
            room = min(self.games * answers // _ANSWERS_A_PROVED_STATE, _MOST_PROVED_STATES)
            self.check(Graph(rules, states=max(room, _FEWEST_STATES)))
            return self._on_the_engine(job, policy, answers, scheduler, why)

    def _on_a_table(
        self, job: SimulationJob, policy: Policy | None, states: int, scheduler: Scheduler
    ) -> Simulation:
        named = needs_named_runners(self.rules, job.situation)
        graph = Graph(self.rules, by_player=True, name_runners=named, states=states)
        with graph.held_to(max(states // _SHARE_OF_A_PROOF, _MOST_PROVED_STATES)):
            self.check(graph)
        builder = TableBuilder(graph, state_at(self.rules, job.situation), self.games, policy)
        work = OnATable(job, builder)

        def result() -> Simulation:
            return self._result(scorebook_of(builder, self._totals.counted), "table")

        with self._interruptible(result):
            self._record(work(range(min(self.games, _TRIAL))))
            steps = int(self._totals.counted.sum()) / self._totals.games
            size = min(max(int(_STEPS_IN_A_BATCH / steps), _TRIAL), MOST_WALKERS)
            self._share_out(work, size, scheduler)
        return result()

    def _on_the_engine(
        self,
        job: SimulationJob,
        policy: Policy | None,
        answers: int,
        scheduler: Scheduler,
        why: str,
    ) -> Simulation:
        work = Stepped(job, policy) if policy else OnTheEngine(job)
        in_a_batch = _STEPPED_ANSWERS_IN_A_BATCH if policy else _NATIVE_ANSWERS_IN_A_BATCH

        def result() -> Simulation:
            shapes = sized(**match_of(self.rules).sizes)
            return self._result(
                shapes.view(Scorebook, self._totals.counted.tolist()), "engine", why
            )

        with self._interruptible(result):
            self._record(work(range(1)))  # so that workers find it compiled
            self._share_out(work, min(in_a_batch // answers + 1, MOST_GAMES), scheduler)
        return result()

    @contextmanager
    def _interruptible(self, so_far: Callable[[], Simulation]) -> Iterator[None]:
        self._totals = Totals()
        try:
            yield
        except KeyboardInterrupt:
            if not self._totals.games:
                raise
            raise Interrupted(so_far()) from None

    def _share_out(self, work: Work[Totals], size: int, scheduler: Scheduler) -> None:
        for totals in scheduler.in_order(work, range(self._totals.games, self.games), size):
            self._record(totals)

    def _record(self, totals: Totals) -> None:
        with _uninterrupted():
            if totals.finals and self.each_batch:
                self.each_batch(totals.finals.scores(self._totals.games + 1))
            self._totals += totals
        self.progress(self._totals.games, self.games)

    def _result(self, book: Scorebook, backend: Backend, why_engine: str = "") -> Simulation:
        totals, match = self._totals, match_of(self.rules)
        shares = {name: totals.counts[name] / totals.games for name in ("tie", "extra_innings")}
        return Simulation(
            rules=self.rules,
            situation=self.situation,
            away=side_summary(match, totals, book, 0, followed=backend == "engine"),
            home=side_summary(match, totals, book, 1, followed=backend == "engine"),
            **shares,
            managers=self.managers,
            margins={name: margin_of_share(share, totals.games) for name, share in shares.items()},
            games=totals.games,
            games_asked=self.games,
            seed=self.seed,
            backend=backend,
            why_engine=why_engine,
        )


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Holds Ctrl-C back, so that a batch is in both the totals and the rows, or in neither."""
    usual = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(usual):
        yield
        return
    held: list[int] = []
    signal.signal(signal.SIGINT, lambda number, _: held.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if held:
        signal.raise_signal(signal.SIGINT)
