"""Generated games that are small enough to play out in every way, and that brute force.

Each mixes a few of the mechanics that make the graph keep more, or share less.
"""

from collections import Counter
from dataclasses import dataclass, field
from itertools import product
from random import Random

import yaml

import dicerules
from dicerules import events
from dicerules.engine.narration import events_in
from dicerules.engine.state import step
from dicerules.engine.stepper import stepper_of
from dicerules.play.game import state_of
from helpers import load_text

OUTCOMES = {
    "single": "batter to first; runners advance 1",
    "double": "batter to second; runners advance 2",
    "home_run": "runners score; batter scores",
    "walk": "batter to first; forced runners advance 1",
    "out": "batter out",
    "sacrifice_fly": "batter out; third scores",
    "double_play": "lead runner out; batter out",
    "stolen_base": "lead runner advances 1",
    "foul": "nothing",
}
# A row, and the counter that it needs. Each reads or changes something different.
ROWS = [
    *((name, None) for name in OUTCOMES),
    ("if batter.power > 1 then home_run else walk", None),
    ("if first and first.power > 1 then double else out", None),
    ("if outs == 0 then double else double_play", None),
    ("if offense.lead < 0 then home_run else single", None),
    ("if inning == 2 and bottom then double else out", None),
    ("if offense.score > 1 then out else home_run", None),
    ("if offense.runs > defense.runs then out else double", None),
    ("if pitcher.power > 1 then out else (home_run; replace pitcher)", None),
    ("if fielder(SS).power > 1 then double else out", None),
    ("double; if offense.bench > 0 then replace first", None),
    ("if batter.power == 1 then replace batter; single", None),
    ("roll again", None),
    ("choose dare", None),
    ("strikes += 1; if strikes == 2 then out", "strikes: plate_appearance"),
    ("if luck == 0 then (luck = 1; home_run) else (luck = 0; out)", "luck: game"),
    ("if heat == 0 then (heat = 1; double) else out", "heat: inning"),
    ("if gifts < 1 then (gifts += 1; home_run) else walk", "gifts: team"),
    ("if batter.hot == 1 then home_run else (batter.hot = 1; out)", "hot: player"),
]
OVERLAYS = ["automatic_runner", "home_run_limit", "inning_points", "tee_ball"]


def small_game(seed):
    """The runs in a half and the innings are both capped, so there are only so many states."""
    random = Random(seed)

    def pick(choices):
        return choices[int(random.random() * len(choices))]

    def team():
        lineup = [
            {"name": "Al", "power": 1, "position": "SS"},
            {"name": "Bo", "power": pick([1, 2])},
        ]
        return {
            "lineup": lineup,
            "pitchers": [{"name": "Di", "power": 1}, {"name": "Ed", "power": 2}],
            "bench": [{"name": "Flo", "power": 2}],
        }

    rows = [ROWS[seed % len(ROWS)], pick(ROWS)]
    cells = ["out", pick(["single", "double", "home_run"]), *(row for row, _ in rows)]
    overlays = [pick(OVERLAYS)] * pick([0, 1])
    innings, last, outs, cap = pick([(1, 2, 1, 2), (2, 2, 1, 2), (2, 3, 1, 1), (1, 1, 2, 3)])
    ends = {"dusk": f"inning >= {last}", "rout": pick(["no", "margin > 1"])}
    game = {
        "game": {"innings": innings, "outs": outs, "max_runs": cap, "ends": ends},
        "counters": dict(counter.split(": ") for _, counter in rows if counter),
        "teams": {"Owls": team(), "Hens": team()},
        "tables": {
            "at_bat": {"dice": "d4", "rows": dict(enumerate(cells, 1))},
            "again": {"dice": "d2", "rows": {1: "roll again", 2: "double"}},
        },
        "outcomes": OUTCOMES,
        "choices": {
            "dare": {"options": {"no_way": "out", "go": "double"}, "default": "if second then go"}
        },
    }
    settings = {"home_runs_allowed": 1} if overlays == ["home_run_limit"] else {}
    text = yaml.safe_dump(game, sort_keys=False)
    return load_text(text, *overlays, walk_off=pick([True, True, False]), **settings)


@dataclass
class Truth:
    """Chances and means. Where there is a side in a key, 0 is away and 1 is home."""

    winners: Counter = field(default_factory=Counter)
    runs: Counter = field(default_factory=Counter)  # by side and the runs that it goes on to score
    counts: Counter = field(default_factory=Counter)  # by side, and "throws" or a scoring kind
    extra_innings: float = 0


def brute_force(rules, situation=None, choose=lambda _: None):
    """Every answer to every question, put to the plain engine."""
    first = (state_of(dicerules.start(rules, situation)), (0, 0))
    steps, order = {}, []

    def explore(now):
        steps[now] = list(_following(rules, *now, choose))
        for _, after, _ in steps[now]:
            if after not in steps:
                explore(after)
        order.append(now)

    explore(first)
    truth, chances = Truth(), Counter({first: 1.0})
    for now in reversed(order):
        # These games go round only by staying where they are, as after a foul.
        visits = chances.pop(now) / (1 - sum(p for p, after, _ in steps[now] if after == now))
        for share, after, counted in steps[now]:
            for what in counted:
                truth.counts[what] += visits * share
            if after != now:
                chances[after] += visits * share
        (_, board), runs = now
        if board.ended:
            away, home = board.score
            truth.winners["tie" if away == home else "home" if home > away else "away"] += visits
            truth.runs.update({(0, runs[0]): visits, (1, runs[1]): visits})
            truth.extra_innings += visits * (board.inning > rules.game.innings)
    assert not chances
    return truth


def _following(rules, state, runs, choose):
    """Each answer's chance, the state and runs that it leads to, and what it counts for."""
    match state.question:
        case dicerules.Throw(dice=dice):
            answers = list(product(*(die.faces for die in dice)))
        case question:
            answers = [choose(state)] if question else []
    for answer in answers:
        after, happened = step(stepper_of(rules), state, answer)
        side, scored, counted = state.board.side, list(runs), []
        for event in events_in(happened, state.field.match):
            if isinstance(event, events.HalfStarted):
                side = int(event.side == "home")
            elif isinstance(event, events.Rolled) and event.dice:
                counted.append((side, "throws"))
            elif isinstance(event, events.Played):
                scored[side] += event.runs
                counted.append((side, event.result))
        yield 1 / len(answers), (after, tuple(scored)), counted
