"""How long exact odds take: against icepool, and against a whole `run`."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import gc
import json
import tempfile
from functools import partial
from pathlib import Path

import icepool
from measure import DICERULES, RUN, once, report, side_by_side, timed

import dicerules
from dicerules.odds.odds import Odds

# Marshall's chart, as weights out of 36. A number is a hit of so many bases.
PLAYS = {"out": 15, "fly": 2, "walk": 4, "1": 9, "2": 4, "3": 1, "4": 1}
BATTERS = 45  # icepool takes a fixed number of steps; these leave 1e-9 of a half-inning


def after(outs, bases, runs, play):
    if outs == 3:
        return outs, bases, runs
    if play in ("out", "fly") and outs == 2:
        return 3, 0, runs
    if play == "out":
        return outs + 1, bases, runs
    if play == "walk":
        moved = bases | (bases + 1)
    else:
        moved = bases << 1 if play == "fly" else (bases << 1 | 1) << int(play) - 1
    return outs + (play == "fly"), moved & 7, runs + (moved >> 3).bit_count()


def by_icepool():
    play = icepool.Die(PLAYS)
    start = icepool.Die([(0, 0, 0)])
    half = start.map(lambda state, play: after(*state, play), play, repeat=BATTERS)
    return (9 @ half.marginals[2]).probabilities()


def by_dicerules(rules):
    return Odds(rules).regulation.runs[0]


def main(folder):
    gc.set_threshold(50_000, 50, 100)  # as the command does, and for both alike
    ours, theirs = by_dicerules(dicerules.load("marshall")), by_icepool()
    assert max(abs(a - b) for a, b in zip(ours, theirs, strict=False)) < 1e-8

    def afresh(*, compiled):
        rules = dicerules.load("marshall")
        if compiled:
            dicerules.start(rules)
        return timed(lambda: by_dicerules(rules))

    cold, warm, slow = side_by_side(
        partial(afresh, compiled=False),
        partial(afresh, compiled=True),
        partial(timed, by_icepool),
        rounds=15,
    )
    report("Marshall's nine innings: icepool's time over ours", slow / cold, at_least=10)
    report("The same, once the game is compiled", slow / warm, at_least=10)

    (folder / "ten_pitchers.yaml").write_text(with_ten_pitchers(), encoding="utf-8")
    for command, game, target in (
        ("analyze", "double_play", 4),
        ("lineup", "double_play", 10),
        ("analyze", "ratings_game", 5),
        ("analyze", folder / "ten_pitchers.yaml", 30),
    ):
        measures = (partial(once, one) for one in (RUN, (*DICERULES, command, game)))
        run, cost = side_by_side(*measures, rounds=3)
        what = f"{command} on {Path(game).stem}"
        report(f"{what}, over a run", cost.seconds / run.seconds, at_most=target)
        report(f"{what}, memory", cost.megabytes, at_most=300, unit="MB")


def with_ten_pitchers():
    staff = [
        {"throws": "LR"[n % 2], "stuff": 1 + n % 4, "stamina": 1 + n % 2 if n else 5}
        for n in range(10)
    ]
    teams = {team: {"pitchers": staff} for team in ("Herons", "Foundry")}
    return json.dumps({"extends": "ratings_game", "teams": teams})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
