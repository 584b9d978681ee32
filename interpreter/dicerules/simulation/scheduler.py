"""Shares batches of games or seasons out among this machine's cores, or a Dask cluster's.

Native code lets other threads run, so threads are enough to use every core.
"""

from __future__ import annotations

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import wraps
from importlib import import_module
from itertools import islice
from typing import NamedTuple, ParamSpec, Protocol, TypeVar

from dicerules import limits
from dicerules.diagnostics import DiceRulesError, UsageError
from dicerules.simulation.results import WorkerError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Result_co = TypeVar("Result_co", covariant=True)

PATIENCE = 10  # seconds, for a scheduler to answer or to have a worker


class Work(Protocol[Result_co]):
    def __call__(self, batch: range, /) -> Result_co: ...

    def for_workers(self) -> Callable[[range], Result_co] | None:
        """The same work, in a form that any thread can do and that can be pickled, if it has one.

        A batch in which it raises one of our own errors is done again here, where an error can
        point to the user's files.
        """


class Scheduler(NamedTuple):
    executor: Executor | None  # none for a single job
    size: int
    look_in: Callable[[], object] = lambda: None  # raises if nobody is left to do the work

    def in_order(self, work: Work[Result], numbers: range, size: int) -> Iterator[Result]:
        """The result of each batch of this size. Only a few are out at once."""
        batches = (numbers[first : first + size] for first in range(0, len(numbers), size))
        if not (self.executor and work.for_workers()):
            yield from map(work, batches)
            return
        out: deque[tuple[range, Future[Result | None]]] = deque()
        while True:
            with _as_a_workers_failure():
                for batch in islice(batches, 2 * self.size - len(out)):
                    out.append((batch, self.executor.submit(_attempt, work.for_workers(), batch)))
                if not out:
                    return
                batch, future = out.popleft()
                while not (wait([future], timeout=1).done or future.cancelled()):
                    self.look_in()
                result = future.result()
            yield work(batch) if result is None else result


def _attempt(work: Callable[[range], Result] | None, batch: range) -> Result | None:
    try:
        return work(batch) if work else None
    except DiceRulesError:
        return None


@contextmanager
def _as_a_workers_failure() -> Iterator[None]:
    try:
        yield
    except WorkerError:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}".strip(": .")
        mend = "Try again, perhaps with --jobs 1."
        raise WorkerError(f"A worker failed, so the run was given up. {mend} ({cause})") from error


def keeping_the_last(make: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Each thread keeps what it made last, for as long as it is given equal arguments."""
    kept = threading.local()

    @wraps(make)
    def keeper(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        if getattr(kept, "arguments", None) != (arguments, named):
            kept.made = make(*arguments, **named)
            kept.arguments = arguments, named
        made: Result = kept.made
        return made

    return keeper


def cores() -> int:
    if sys.platform == "emscripten":  # in a browser, Python has no threads
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def scheduler_for(jobs: int | None, address: str | None) -> Iterator[Scheduler]:
    if jobs is not None and not 1 <= jobs <= limits.JOBS:
        raise UsageError(f"Use from 1 job to the limit of {limits.JOBS:,}.")
    count = jobs or cores()
    if address:
        with _cluster(address) as remote:
            yield remote
    elif count == 1:
        yield Scheduler(None, 1)
    else:
        threads = ThreadPoolExecutor(count)
        try:
            yield Scheduler(threads, count)
        finally:
            threads.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[Scheduler]:
    try:
        dask = import_module("distributed")
    except ImportError:
        raise UsageError('A scheduler needs Dask: pip install "dicerules[cluster]".') from None
    try:
        client = dask.Client(address, timeout=PATIENCE, set_as_default=False)
    except (ValueError, TypeError, ImportError):
        mend = "One looks like tcp://HOST:8786."
        raise UsageError(f'"{address}" is not the address of a scheduler. {mend}') from None
    except OSError:
        mend = 'Start one with "dask scheduler", or check the address.'
        raise WorkerError(f"No scheduler answers at {address}. {mend}") from None

    def threads() -> int:
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
            return sum(client.sync(client.scheduler.ncores, callback_timeout=PATIENCE).values())
        except (OSError, TimeoutError, AttributeError):
            mend = 'Start one with "dask worker".'
            raise WorkerError(
                f"The scheduler at {address} has no worker that answers. {mend}"
            ) from None

    try:
        yield Scheduler(client.get_executor(pure=False), threads(), threads)
    finally:
        client.close(timeout=PATIENCE)
