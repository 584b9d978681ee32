"""Jobs are functions of the standard library, which the other process can import."""

import asyncio
import os
import signal
import subprocess
import sys
import time

import pytest

from dicerules import worker
from dicerules.worker import Worker, WorkerDied, Workers


@pytest.fixture
def one():
    yield (one := Worker())
    one.stop()


@pytest.fixture
def two():
    yield (two := Workers(2))
    two.stop()


def until_answered(ask, *job):
    async def asking():
        while (answer := await ask(*job)) is None:
            await asyncio.sleep(0.01)
        return answer

    return asyncio.run(asyncio.wait_for(asking(), 100))


def test_a_job_is_done_once_and_its_error_comes_back(one):
    assert until_answered(one.ask, os.urandom, 16) == until_answered(one.ask, os.urandom, 16)
    with pytest.raises(ZeroDivisionError):
        until_answered(one.ask, divmod, 1, 0)


def test_a_job_shares_neither_the_input_nor_the_output_of_its_parent():
    parent = """if True:
        import os
        from dicerules.worker import Worker
        one = Worker()
        one.submit(os.write, 1, b"noise").result()
        print(one.submit(os.read, 0, 5).result(), input())
    """
    ran = subprocess.run([sys.executable, "-c", parent], input=b"hello\n", capture_output=True)
    assert (ran.stdout.strip(), ran.stderr) == (b"b'' hello", b"")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
def test_a_job_whose_process_is_killed_is_tried_again(one, tmp_path):
    process = one.submit(os.getpid).result()
    os.mkfifo(pipe := tmp_path / "pipe")
    job = one.submit(pipe.read_text)
    with pipe.open("w"):  # which waits until the job is under way
        pipe.unlink()
        pipe.write_text("done")
        os.kill(process, signal.SIGKILL)
    assert job.result(100) == "done"


def test_a_job_that_always_kills_its_process_fails_and_the_next_is_done(one, monkeypatch):
    monkeypatch.setattr(worker, "TRIES", 1)
    with pytest.raises(WorkerDied):
        until_answered(one.ask, os._exit, 1)
    assert until_answered(one.ask, abs, -1) == 1


def test_a_slow_job_holds_up_no_other_owner_and_gives_way_once_unwanted(two, monkeypatch):
    monkeypatch.setattr(worker, "UNWANTED", 3600)
    assert asyncio.run(two.ask("slow", time.sleep, 3600)) is None
    assert until_answered(two.ask, "quick", abs, -1) == 1
    assert asyncio.run(two.ask("also slow", time.sleep, 3600)) is None
    assert asyncio.run(two.ask("third", abs, -3)) is None
    assert list(two._workers) == ["slow", "also slow"]
    monkeypatch.setattr(worker, "UNWANTED", 0.2)
    assert until_answered(two.ask, "third", abs, -3) == 3


def test_a_job_says_how_far_it_has_got(one):
    one.submit(exec, "import time, dicerules.worker as w; w.report(2, 5); time.sleep(3600)")
    deadline = time.monotonic() + 100
    while not one.progress and time.monotonic() < deadline:
        time.sleep(0.01)
    assert one.progress == (2, 5)
