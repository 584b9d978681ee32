"""Slow work in processes of their own, where it holds nothing up and can be stopped.

Nobody waits long for a job, since a browser has only a few connections for all its tabs. He asks
for the same job again instead, and a job that nobody asks for any more gives way.
"""

from __future__ import annotations

import asyncio
import atexit
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from queue import SimpleQueue
from subprocess import PIPE, Popen
from typing import IO, Any, NamedTuple, TypeAlias, TypeVar

from dicerules.diagnostics import DiceRulesError

Result = TypeVar("Result")
_Call: TypeAlias = tuple[Callable[..., Any], tuple[object, ...]]

PATIENCE = 0.2  # seconds that `ask` waits
UNWANTED = 5.0  # seconds without an `ask`, after which a job may give way
IDLE = 600.0  # seconds without an `ask`, after which one of several workers may be stopped
TRIES = 3
_JOBS_KEPT = 64
_START = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as worker; worker.serve()"


class WorkerDied(DiceRulesError):
    def __init__(self) -> None:
        super().__init__("The work was cut short again and again, perhaps for lack of memory.")


class _Progress(NamedTuple):
    done: int
    total: int


@dataclass(eq=False)
class _Job:
    call: _Call
    future: Future[Any] = field(default_factory=Future)
    wanted_until: float = float("inf")
    progress: _Progress | None = None


class Worker:
    """Does its jobs in order, in one process, which starts with the first and again if it dies."""

    def __init__(self) -> None:
        self.asked_at = time.monotonic()
        self._jobs: list[_Job] = []
        self._runner: _Runner | None = None

    def submit(self, work: Callable[..., Result], *arguments: object) -> Future[Result]:
        """A recent job is not done twice. If the worker is stopped first, the future raises."""
        return self._job((work, arguments)).future

    async def ask(self, work: Callable[..., Result], *arguments: object) -> Result | None:
        """`work(*arguments)`, or None if that is not ready in time. It carries on meanwhile."""
        job = self._job((work, arguments))
        job.wanted_until = self.asked_at + UNWANTED
        if not job.future.done():
            waiting = asyncio.wrap_future(job.future)
            waiting.add_done_callback(lambda done: done.cancelled() or done.exception())
            await asyncio.wait([waiting], timeout=PATIENCE)
        if not job.future.done() or job.future.cancelled() or job not in self._jobs:
            return None
        result: Result = job.future.result()
        return result

    @property
    def is_busy(self) -> bool:
        return not all(job.future.done() for job in self._jobs)

    @property
    def progress(self) -> tuple[int, int] | None:
        """What the job that is under way has last told `report`."""
        return next((job.progress for job in self._jobs if job.future.running()), None)

    def abandon(self) -> None:
        """Gives up the jobs that are under way, if there are any."""
        if self.is_busy:
            self.stop()

    def stop(self) -> None:
        if self._runner:
            self._runner.stop()
        self._runner, self._jobs = None, []

    def _job(self, call: _Call) -> _Job:
        self.asked_at = time.monotonic()
        for job in self._jobs:
            if job.call == call and not job.future.cancelled():
                return job
        self._jobs = [*self._jobs[1 - _JOBS_KEPT :], job := _Job(call)]
        self._runner = self._runner or _Runner()
        self._runner.queue.put(job)
        return job


class Workers:
    """A worker for each owner, so that one's slow job is in no other's way."""

    def __init__(self, most: int) -> None:
        self.most = most
        self._workers: dict[Hashable, Worker] = {}

    async def ask(
        self, owner: Hashable, work: Callable[..., Result], *arguments: object
    ) -> Result | None:
        """As `Worker.ask`. A new owner waits only while every worker is busy and wanted."""
        if owner not in self._workers:
            self._make_room()
            if len(self._workers) == self.most:
                return None
            self._workers[owner] = Worker()
        return await self._workers[owner].ask(work, *arguments)

    def progress(self, owner: Hashable) -> tuple[int, int] | None:
        return self._workers[owner].progress if owner in self._workers else None

    def abandon(self, owner: Hashable) -> None:
        if owner in self._workers:
            self._workers[owner].abandon()

    def stop(self) -> None:
        while self._workers:
            self._workers.popitem()[1].stop()

    def _make_room(self) -> None:
        for owner, worker in sorted(self._workers.items(), key=lambda item: item[1].asked_at):
            quiet = time.monotonic() - worker.asked_at
            can_give_way = quiet > UNWANTED or not worker.is_busy
            if quiet > IDLE or (can_give_way and len(self._workers) == self.most):
                self._workers.pop(owner).stop()


class _Runner:
    """A thread that feeds jobs to a process, through that process's standard input.

    A child of `multiprocessing` would share ours. On Windows it then cannot start while we are
    waiting to read, as a language server always is (python/cpython#78961).
    """

    def __init__(self) -> None:
        self.queue: SimpleQueue[_Job | None] = SimpleQueue()
        self._lock = threading.Lock()  # so that no process starts after `stop`
        self._stopped = False
        self._process: Popen[bytes] | None = None
        atexit.register(self.stop)
        threading.Thread(target=self._feed, daemon=True).start()

    def stop(self) -> None:
        atexit.unregister(self.stop)
        with self._lock:
            self._stopped = True
            if self._process:
                self._process.kill()
                self._process.wait()
        self.queue.put(None)

    def _feed(self) -> None:
        while job := self.queue.get():
            if self._stopped or time.monotonic() > job.wanted_until:
                job.future.cancel()
            elif job.future.set_running_or_notify_cancel():
                try:
                    job.future.set_result(self._run(job))
                except Exception as error:
                    job.future.set_exception(error)
        self._end_process()

    def _run(self, job: _Job) -> object:
        for _ in range(TRIES):
            with self._lock:
                if self._stopped:
                    break
                command = [sys.executable, "-c", _START, *sys.path]
                process = self._process = self._process or Popen(command, stdin=PIPE, stdout=PIPE)
            assert process.stdin and process.stdout, "both are pipes"
            try:
                _send(job.call, process.stdin)
                while isinstance(message := pickle.load(process.stdout), _Progress):
                    job.progress = message
                result, error = message
            except (EOFError, OSError, pickle.UnpicklingError):
                self._end_process()
                continue
            if error:
                raise error
            return result
        raise WorkerDied

    def _end_process(self) -> None:
        with self._lock:
            if self._process:
                with suppress(OSError), self._process:  # which closes its pipes
                    self._process.kill()
            self._process = None


def _send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


_to_parent: list[IO[bytes]] = []  # in a worker's process


def report(done: int, total: int) -> None:
    """For a job to say how far it has got."""
    for pipe in _to_parent:
        _send(_Progress(done, total), pipe)


def serve() -> None:
    """Ctrl-C is for the parent, which then stops its workers. If it dies, the pipes close."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError), _taken(0, "rb") as jobs, _taken(1, "wb") as results:
        _to_parent.append(results)
        while True:
            work, arguments = pickle.load(jobs)
            try:
                outcome: tuple[object, Exception | None] = work(*arguments), None
            except Exception as error:
                outcome = None, error
            _send(outcome, results)


def _taken(descriptor: int, mode: str) -> IO[bytes]:
    """A standard stream, put out of the reach of whatever a job reads or prints."""
    stream = os.fdopen(os.dup(descriptor), mode)
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    return stream
