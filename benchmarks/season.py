"""A season of 2,430 games against a `run`, and many seasons against a game written by hand.

It needs the `history` and `fast` extras, and takes two minutes once Pennant is compiled.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import harmonic_mean

from measure import DICERULES, RUN, once, report, side_by_side

import dicerules

BASELINE = (sys.executable, Path(__file__).parent / "baselines" / "ratings.py", "100000")
GAMES, SEASONS = 2430, 1000
# As in a plain install, where Numba cannot be found.
PLAIN = (
    *(sys.executable, "-c"),
    "import sys; sys.modules['numba'] = None; from dicerules.cli import main; main()",
)
NATIVE = (
    *(sys.executable, "-c"),
    "from dicerules.season import playing; playing.repays_compiling = lambda *_: True\n"
    "from dicerules.cli import main; main()",
)


def first_season(program, league):
    command = (*program, "season", league, "--seed", "1", "--format", "json")
    return subprocess.run(command, capture_output=True, check=True).stdout


def baseline_rate():
    said = subprocess.run(BASELINE, capture_output=True, text=True, check=True).stderr
    return float(said.split()[-1])


def main():
    with tempfile.TemporaryDirectory() as folder:
        dicerules.rosters("pennant", folder, year=2019)
        league = str(Path(folder, "league.yaml"))
        assert len(dicerules.load_league(league).schedule) == GAMES
        season, run, same_game = side_by_side(
            lambda: once((*PLAIN, "season", league, "--seed", "1")),
            lambda: once(RUN),
            lambda: once((*DICERULES, "run", "pennant", "--seed", "1")),
            rounds=2,
        )
        report("a season, against a run of Double-Play", season.seconds / run.seconds, at_most=20)
        report("the same, against a run of Pennant", season.seconds / same_game.seconds, at_most=20)
        report("a season, peak memory", season.megabytes, at_most=400, unit="MB")

        many = (*DICERULES, "season", league, "--seed", "1", "--jobs", "1", "--times")
        began = time.perf_counter()
        compiled = first_season(NATIVE, league)
        print(f"a season, with compiling if it is not kept: {time.perf_counter() - began:.0f} s")
        assert compiled == first_season(PLAIN, league), "compiling changed it"
        before, few, all_of_them = (
            baseline_rate(),
            once((*many, "100")),
            once((*many, str(SEASONS))),
        )
        # The seasons' rate is a mean over a minute, so the baseline's is a mean too.
        ratio = SEASONS * GAMES / all_of_them.seconds / harmonic_mean((before, baseline_rate()))
        report("--times 1000 on one core, against the game by hand", ratio, at_least=5)
        report(
            "its memory, against --times 100", all_of_them.megabytes / few.megabytes, at_most=1.1
        )


if __name__ == "__main__":
    main()
