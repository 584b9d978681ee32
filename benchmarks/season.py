"""A real season of 2,430 games, against a `run`: once, and a thousand times.

It needs the `history` extra, and takes a minute or two.
"""

import tempfile
from functools import partial
from pathlib import Path

from measure import DICERULES, RUN, once, report, side_by_side


def main(folder):
    # A child's peak memory counts what its parent holds, so this process loads nothing.
    once((*DICERULES, "rosters", "pennant", "--year", "2019", "-o", folder / "2019"))
    league = folder / "2019" / "league.yaml"
    season = (*DICERULES, "season", league, "--seed", "1")

    run, alone = side_by_side(partial(once, RUN), partial(once, season), rounds=5)
    report("A season, over a run", alone.seconds / run.seconds, at_most=5)
    report("Its memory", alone.megabytes, at_most=150, unit="MB")

    few, many = (once((*season, "--jobs", "1", "--times", str(n))) for n in (100, 1_000))
    report("1,000 seasons on one core, over a run", many.seconds / run.seconds, at_most=150)
    report("Their memory, over that of 100", many.megabytes / few.megabytes, at_most=1.1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
