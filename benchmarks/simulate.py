"""How fast `simulate` plays on a table, against Marshall's game by hand in Python and in C."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from measure import BASELINES, DICERULES, by_hand, once, report, side_by_side

import dicerules


def simulated(game, games, jobs=1, **settings):
    """Seconds for each game, from the end of the first full batch: what comes before is start-up.

    One core is timed by the processor's clock, as the baselines are.
    """
    clock, marks = time.process_time if jobs == 1 else time.perf_counter, []
    dicerules.simulate(
        dicerules.load(game, settings=settings),
        games,
        seed=1,
        jobs=jobs,
        backend="table",
        progress=lambda done, _: marks.append((done, clock())),
    )
    (before, began), (after, ended) = marks[2 * jobs - 1], marks[-1]
    return (ended - began) / (after - before)


def main(folder):
    compiled = folder / "marshall"
    subprocess.run(
        ["cc", "-O3", "-march=native", "-o", compiled, BASELINES / "marshall.c"], check=True
    )
    python, c, table, walk_offs, double_play = side_by_side(
        partial(by_hand, sys.executable, BASELINES / "marshall.py", "20000"),
        partial(by_hand, compiled, "3000000"),
        partial(simulated, "marshall", 3_000_000),
        partial(simulated, "marshall", 2_000_000, walk_off=True),
        partial(simulated, "double_play", 1_500_000),
        rounds=4,
    )
    print(f"By hand, in games a second: {1 / python:,.0f} in Python, and {1 / c:,.0f} in C.")
    report("Marshall's, over the Python", python / table, at_least=50)
    report("Marshall's, over the C", c / table, at_least=0.6)
    report("Marshall's, with walk-offs over without", table / walk_offs, at_least=0.5)
    report("Double-Play, over the Python on Marshall's", python / double_play, at_least=20)

    one, two = side_by_side(
        *(partial(simulated, "marshall", 10_000_000, jobs) for jobs in (1, 2)), rounds=3
    )
    report("Two cores over one", one / two, at_least=1.5)

    command = (*DICERULES, "simulate", "double_play", "--backend", "table", "--jobs", "1")
    few, many = (once((*command, "--games", str(n))).megabytes for n in (10**6, 10**7))
    report("Memory for a million games of Double-Play", few, at_most=400, unit="MB")
    report("Memory for ten million, over that", many / few, at_most=1.1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
