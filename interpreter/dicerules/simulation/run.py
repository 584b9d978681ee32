"""One run: picks the back end, shares the games out, and adds them up in order."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from typing import get_args

from dicerules import limits
from dicerules.diagnostics import UsageError, listing
from dicerules.engine.match import match_of
from dicerules.graph.graph import Graph
from dicerules.graph.size import TooLarge
from dicerules.play.situations import state_at
from dicerules.rules.managers import DEFAULTS, Manager
from dicerules.rules.ruleset import Rules
from dicerules.rules.situation import Situation
from dicerules.simulation import on_engine
from dicerules.simulation.estimates import margin_of_share, side_summary
from dicerules.simulation.job import Batch, BatchPlayer, SimulationJob, native_walk, work
from dicerules.simulation.policy import PolicyMaker
from dicerules.simulation.results import Backend, FinalScore, Interrupted, Simulation
from dicerules.simulation.table import TableBuilder
from dicerules.simulation.table_lines import needs_named_runners, scorebook_of
from dicerules.simulation.totals import Totals
from dicerules.simulation.workers import Workers, check_jobs, cluster, cores, processes

# A state of the graph, proved and laid out, costs about as much as this many throws and choices.
_ANSWERS_A_STATE = 100
_SHARE_OF_A_PROOF = 4  # it has room for one in so many
_FEWEST_STATES, _MOST_STATES_WITH_NO_TABLE = 100, 1_000
_SECONDS_AN_ANSWER = 6e-6  # on the engine, in plain Python
_STEPS_WORTH_NUMBA = 50_000_000  # NumPy takes these in about the time that Numba takes to load
_COST_OF_STEPPING = 10  # as a policy must on the engine, against running
_TRIAL = 256  # games that are played first on a table, to find the rows in use
_STEPS_IN_A_BATCH, _LARGEST_BATCH = 2**25, 2**18
_ANSWERS_IN_A_BATCH = (50_000, 5_000_000)  # on the engine: plain, and native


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
        check_jobs(self.jobs)
        if self.backend not in (None, *get_args(Backend)):
            mend = f"Use {listing(get_args(Backend), 'or')}."
            raise UsageError(f'There is no back end "{self.backend}". {mend}')
        if self.backend == "numba" and not native_walk():
            raise UsageError('Numba is not installed. Run: pip install "dicerules[fast]"')

    def play(self) -> Simulation:
        """Whether there is a table never depends on the machine, so nor do the totals."""
        situation = self.situation or Situation()
        job = SimulationJob(
            self.rules.recipe, situation, self.seed, bool(self.each_batch), self.policy
        )
        answers = on_engine.answers_in_a_game(self.rules, situation)
        states = min(max(self.games * answers // _ANSWERS_A_STATE, _FEWEST_STATES), limits.STATES)
        if self.policy:
            self.policy(self.rules, situation)  # so that a refusal is not taken for a table's
            self.check = lambda _: None  # and it has made sure that the game is sound
            states = min(states * _COST_OF_STEPPING, limits.STATES)
        with ExitStack() as stack:
            remote = stack.enter_context(cluster(self.scheduler)) if self.scheduler else None
            why = ""
            if not self.backend and any(team.pitchers for team in self.rules.sides):
                why = "a table cannot tell which pitcher a run belongs to"
                room = min(states // _SHARE_OF_A_PROOF, _MOST_STATES_WITH_NO_TABLE)
                self.check(Graph(self.rules, states=room))
            elif self.backend != "engine":
                try:
                    return self._on_a_table(job, limits.STATES if self.backend else states, remote)
                except TooLarge as error:
                    if self.backend:
                        raise UsageError(f"This game needs the engine: {error.reason}.") from None
                    few = error.states == states < limits.STATES
                    why = "so few games would not repay building a table" if few else error.reason
            return self._on_the_engine(job, answers, remote, why)

    def _on_a_table(self, job: SimulationJob, states: int, remote: Workers | None) -> Simulation:
        named = needs_named_runners(self.rules, job.situation)
        graph = Graph(self.rules, by_player=True, name_runners=named, states=states)
        with graph.held_to(max(states // _SHARE_OF_A_PROOF, _FEWEST_STATES)):
            self.check(graph)
        policy = self.policy and self.policy(self.rules, job.situation)
        builder = TableBuilder(graph, state_at(self.rules, job.situation), self.games, policy)
        player = BatchPlayer(self.rules, job.situation, builder)
        job = replace(job, native=self.backend == "numba")

        def result() -> Simulation:
            book = scorebook_of(builder, self._totals.counted)
            return self._result(book, "numba" if job.native else "numpy")

        with self._interruptible(result):
            self._record(player.play(job, range(min(self.games, _TRIAL))))
            steps = int(self._totals.counted.sum()) / self._totals.games
            if not self.backend and steps * self.games > _STEPS_WORTH_NUMBA and native_walk():
                job = replace(job, native=True)
            size = min(max(int(_STEPS_IN_A_BATCH / steps), _TRIAL), _LARGEST_BATCH)
            self._share_out(player, job, size, remote)
        return result()

    def _on_the_engine(
        self, job: SimulationJob, answers: int, remote: Workers | None, why: str
    ) -> Simulation:
        seconds = self.games * answers * _SECONDS_AN_ANSWER / (self.jobs or cores())
        job = replace(
            job, native=not job.policy and on_engine.is_worth_compiling(self.rules, seconds)
        )
        player = BatchPlayer(self.rules, job.situation)

        def result() -> Simulation:
            return self._result(self._totals.counted.tolist(), "engine", why)

        with self._interruptible(result):
            self._record(player.play(job, range(1)))  # so that workers find it compiled
            self._share_out(player, job, _ANSWERS_IN_A_BATCH[job.native] // answers + 1, remote)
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

    def _share_out(
        self, player: BatchPlayer, job: SimulationJob, size: int, remote: Workers | None
    ) -> None:
        firsts = range(self._totals.games, self.games, size)
        batches = (range(first, min(first + size, self.games)) for first in firsts)
        count = min(self.jobs or cores(), len(firsts) - 1)
        if player.picks:  # they go by the builder's own numbers
            remote, count = None, 1
        with ExitStack() as stack:
            workers = remote or (stack.enter_context(processes(count)) if count > 1 else None)
            if workers:
                tasks = ((replace(job, table=player.table), games) for games in batches)
                results = workers.in_order(work, tasks)
            else:
                results = (((job, games), None) for games in batches)
            for (_, games), played in results:
                self._record(played or player.play(job, games))

    def _record(self, played: Batch) -> None:
        totals, finals = played
        with _uninterrupted():
            if finals and self.each_batch:
                self.each_batch(finals.scores(self._totals.games + 1))
            self._totals += totals
        self.progress(self._totals.games, self.games)

    def _result(self, book: Sequence[float], backend: Backend, why_engine: str = "") -> Simulation:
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
