"""Small games with secret choices, and their equilibrium found by brute force."""

from functools import cache
from itertools import combinations, product
from random import Random

import numpy as np
import yaml

import dicerules
from dicerules.engine.state import step
from dicerules.engine.stepper import stepper_of
from dicerules.play.game import state_of
from helpers import load_text

GUESS = """
name: Guess the Pitch
game: {innings: 1, outs: 1, max_runs: 1, walk_off: no, ends: {decided: inning >= innings}}
counters:
  pitch: {per: turn, one_of: [fast, curve, change]}
  swing: {per: turn, one_of: [early, late, guarded]}
turn: choose throw; choose guess; roll contact
choices:
  throw:
    by: defense
    secret: yes
    options: {fastball: pitch = fast, curveball: pitch = curve, changeup: pitch = change}
  guess:
    secret: yes
    options: {swing_early: swing = early, swing_late: swing = late, guard: swing = guarded}
tables:
  contact:
    dice: {die: d6}
    keys: [pitch, swing, die]
    rows:
      fast: {early: {1-4: home_run, else: out}, late: out, guarded: {1: home_run, else: out}}
      curve: {early: out, late: {1-3: home_run, else: out}, guarded: {1: home_run, else: out}}
      change: {early: {1: home_run, else: out}, late: out, guarded: {1-2: home_run, else: out}}
outcomes:
  out: batter out
  home_run: batter scores
"""


def guess_with(**changes):
    """The text of `GUESS`. A name such as `choices__guess__default` is a path into it."""
    game = yaml.safe_load(GUESS)
    for path, value in changes.items():
        *above, key = path.split("__")
        section = game
        for name in above:
            section = section.setdefault(name, {})
        section[key] = value
    return yaml.safe_dump(game, sort_keys=False)


# The defense's default throws a die.
HABIT = {
    "choices__throw__default": "roll habit",
    "tables__habit": {
        "by": "defense",
        "dice": "d6",
        "rows": {"1-2": "fastball", "3-4": "curveball", "5-6": "changeup"},
    },
}


def secret_game(seed):
    """Each turn is one exchange of two to four choices, in any order, and then one throw."""
    random = Random(seed)
    names = ["throw", "guess", *random.sample(["spot", "lean"], seed % 3)]
    random.shuffle(names)
    choices, tables = {}, {}
    for name in names:
        count = random.choice([2, 3]) if name in ("throw", "guess") else 2
        options = {f"{name}_{'abc'[n]}": {"do": f"{name}_is = {n}"} for n in range(count)}
        by = "defense" if name in ("throw", "spot") else "offense"
        choices[name] = choice = {"by": by, "secret": True, "options": options}
        if random.random() < 0.3:
            options[f"{name}_b"]["when"] = random.choice(["first", "not first", "not bottom"])
        if random.random() < 0.5:
            choice["default"] = f"roll {name}_habit"
            tables[f"{name}_habit"] = {"dice": "d2", "rows": {1: f"{name}_a", 2: f"{name}_b"}}
    if len(names) == 2 and random.random() < 0.5:
        choices[names[-1]]["secret"] = False
    if {"throw", "spot"} <= {*names} and names.index("throw") < names.index("spot"):
        choices["spot"]["options"]["spot_b"]["when"] = "throw_is == 0"

    results = ["out", "out", "single", "home_run", "strike", "nothing"][: 5 + seed % 2]

    def rows(depth):
        if depth == len(names):
            return {1: "out", 2: random.choice(results), 3: random.choice(results)}
        return {key: rows(depth + 1) for key in (0, 1, "else")}

    keys = [f"{name}_is" for name in names]
    tables["contact"] = {"dice": {"die": "d3"}, "keys": [*keys, "die"], "rows": rows(0)}
    game = {
        "game": {"innings": 1, "outs": 1, "max_runs": 2, "ends": {"dusk": "inning >= 1"}},
        "counters": dict.fromkeys(keys, "turn") | {"strikes": "plate_appearance"},
        "turn": "; ".join([*(f"choose {name}" for name in names), "roll contact"]),
        "choices": choices,
        "tables": tables,
        "outcomes": {
            "out": "batter out",
            "single": "batter to first; runners score",
            "home_run": "runners score; batter scores",
            "strike": "if strikes == 1 then batter out else strikes += 1",
        },
    }
    if seed % 4 == 3:  # the batter can go round: from a strike, back to none
        game["outcomes"]["strike"] = "strikes = 1 - strikes"
    return load_text("# allow: unreachable-row\n" + yaml.safe_dump(game, sort_keys=False))


def value_of(matrix):
    """Of a game whose rows want more. Some square part of it has the equilibrium (Shapley and
    Snow), so the value is the most that a mix from any of those makes sure of."""
    matrix = np.unique(np.unique(matrix, axis=0), axis=1)
    most, (height, width) = matrix.min(axis=1).max(), matrix.shape
    ceiling = matrix.max(axis=0).min()
    for size in range(2, min(height, width) + 1) if most < ceiling else ():
        parts = list(product(combinations(range(height), size), combinations(range(width), size)))
        rows, columns = np.array(parts).transpose(1, 0, 2)
        squares = matrix[rows[:, None, :], columns[:, :, None]] + 1
        solvable = np.abs(np.linalg.det(squares)) > 1e-14
        mixes = np.linalg.solve(squares[solvable], np.ones((size, 1)))[..., 0].clip(0) + 1e-300
        sure = np.einsum("gr,grc->gc", mixes, matrix[rows[solvable]]).min(axis=1)
        most = (sure / mixes.sum(axis=1)).max(initial=most)
    return most


def worth_by_brute_force(rules, best):
    """The home side's, in a `secret_game`. Every answer is put to the plain engine. A best side
    settles all its picks for a turn beforehand, and one that is not allowed is its first."""
    stepper = stepper_of(rules)
    after = cache(lambda state, answer: step(stepper, state, answer)[0])

    def plans(state, side):
        by = "offense" if side == state.board.side else "defense"
        own = [choice for choice in rules.choices.values() if choice.by == by and best[side]]
        each = ([(choice.name, option) for option in choice.options] for choice in own)
        return [dict(picks) for picks in product(*each)]

    def ends(state, picks):
        question = state.question
        if isinstance(question, dicerules.Decision):
            pick = picks.get(question.choice.name)
            allowed = pick is None or pick in question.options
            return ends(after(state, pick if allowed else question.options[0]), picks)
        states = [after(state, faces) for faces in product(*(die.faces for die in question.dice))]
        if question.table.name == "contact":
            return [(one, 1 / len(states)) for one in states]
        return [(end, share / len(states)) for one in states for end, share in ends(one, picks)]

    cells, worths = {}, {}

    def explore(state):
        away, home = state.board.score
        worths[state] = (1 + (home > away) - (home < away)) / 2
        if state.question:
            matrix = [[ends(state, a | h) for a in plans(state, 0)] for h in plans(state, 1)]
            for end in (end for row in matrix for cell in row for end, _ in cell):
                if end not in worths:
                    explore(end)
            cells[state] = matrix

    explore(first := state_of(dicerules.start(rules)))
    change = 1
    while change > 1e-10:
        change = 0
        for state, matrix in cells.items():
            paid = [[sum(worths[end] * share for end, share in c) for c in row] for row in matrix]
            worth = value_of(np.array(paid))
            change, worths[state] = max(change, abs(worth - worths[state])), worth
    return worths[first]
