"""How fast games are played one by one, with no table, against the ratings game written by hand."""

import subprocess
import sys
import time
from functools import partial

from measure import BASELINES, RUN, by_hand, once, report, side_by_side

import dicerules

# In a process of its own, so that it pays for importing the compiler and has nothing from before.
COMPILING = """
import time, dicerules
from dicerules.engine.match import match_of
rules = dicerules.load("pennant")
import numpy
began = time.perf_counter()
from dicerules.simulation.on_engine import NativeMatch
NativeMatch(match_of(rules))
print(time.perf_counter() - began)
"""


def on_the_engine(game, games):
    """Seconds of the processor's time for each game, with every player's line kept."""
    marks = []
    dicerules.simulate(
        dicerules.load(game),
        games,
        seed=1,
        jobs=1,
        backend="engine",
        progress=lambda done, _: marks.append((done, time.process_time())),
    )
    (before, began), (after, ended) = marks[0], marks[-1]
    return (ended - began) / (after - before)


def compiling():
    return float(subprocess.check_output((sys.executable, "-c", COMPILING)))


def main():
    python, ratings, pennant = side_by_side(
        partial(by_hand, sys.executable, BASELINES / "ratings.py", "5000"),
        partial(on_the_engine, "ratings_game", 100_000),
        partial(on_the_engine, "pennant", 50_000),
    )
    print(f"Games a second: {1 / python:,.0f} by hand, {1 / ratings:,.0f} of the same game on the")
    print(f"engine, and {1 / pennant:,.0f} of Pennant.")
    report("The ratings game on the engine, over the hand-written", python / ratings, at_least=12)
    run, seconds = side_by_side(partial(once, RUN), compiling)
    report("Compiling Pennant, over a run", seconds / run.seconds, at_most=2)


if __name__ == "__main__":
    main()
