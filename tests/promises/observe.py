"""What a user can see of a release, as plain data.

This uses only the public interface, so that it runs on any release. The files in recorded/ are
what it saw of 1.0.0. To add a case, check that release out, and run this file with its
`interpreter` folder on PYTHONPATH.
"""

import contextlib
import hashlib
import inspect
import json
from pathlib import Path

import click
from click.testing import CliRunner

import dicerules
from dicerules import events
from dicerules.cli import main

FILES = Path(__file__).parent / "files"
RECORDED = Path(__file__).parent / "recorded"

GAMES = """
    card_game double_play double_play_by_colour marshall national_ball_game one_die pitch_by_pitch
    ratings_game riddler_league
""".split()  # noqa: SIM905
# Each with a game, settings and seeds under which the house rule changes what happens.
HOUSE_RULES = {
    "automatic_runner": ("riddler_league", {"innings": 2}, (1, 2, 3)),
    "five_run_cap": ("marshall", {}, (1, 2, 3)),
    "home_run_limit": ("marshall", {"home_runs_allowed": 1}, (1, 2, 3)),
    "inning_points": ("marshall", {}, (1, 2, 3)),
    "mercy_rule": ("marshall", {}, (2, 4, 5)),
    "slow_pitch": ("double_play", {}, (1, 2, 3)),
    "tee_ball": ("marshall", {}, (1, 2, 3)),
    "tie_after_twelve": ("riddler_league", {}, (1, 2)),
}
ROSTERS = {
    "Owls.csv": "rosters/sluggers.yaml",
    "Terns.csv": "rosters/sluggers.yaml",
    "hens.yaml": "rosters/sluggers.yaml",
    "Larks.csv": "rulesets/ratings_game.yaml",
}
REPORTS = {
    "run": "run rulesets/ratings_game.yaml --seed 1",
    "validate": "validate rulesets/one_die.yaml rosters/Owls.csv",
    "analyze": "analyze rosters/sluggers.yaml --set innings=2",
    "simulate": "simulate rosters/sluggers.yaml --games 20 --seed 1 --jobs 1",
    "compare": "compare rosters/sluggers.yaml rulesets/one_die.yaml --set innings=2",
    "lineup": "lineup rosters/sluggers.yaml --set innings=1",
}


def _digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:12]


def course(game):
    """A game's throws, choices, batters and runs. How it is scored and told is left out."""
    steps, innings = [], []
    for event in game.events:
        match event:
            case events.Rolled():
                steps.append(list(event.faces))
            case events.Chose():
                steps.append(event.option)
            case events.Played():
                steps.append([event.batter.name, event.runs])
            case events.HalfEnded():
                innings.append(str(event.runs))
    away, home = game.score
    return f"{away}-{home} ({' '.join(innings)}) {len(steps)} steps {_digest(steps)}"


def _seeded(rules, seeds=(1, 2, 2**40 + 3)):
    return {str(seed): course(dicerules.play(rules, seed=seed)) for seed in seeds}


def seeds(name, frozen=False):
    """The games of a bundled file, or of the copy of it that a user of 1.0.0 may have kept."""

    def found(name, folder=""):
        return FILES / "rulesets" / folder / f"{name}.yaml" if frozen else name

    if name in GAMES:
        return _seeded(dicerules.load(found(name)))
    game, settings, numbers = HOUSE_RULES[name]
    rules = dicerules.load(found(game), overlays=[found(name, "overlays")], settings=settings)
    return _seeded(rules, numbers)


def roster(name):
    return _seeded(dicerules.load(FILES / ROSTERS[name], away=FILES / "rosters" / name))


def _json_of(line):
    with contextlib.chdir(FILES):
        result = CliRunner(catch_exceptions=False).invoke(main, [*line.split(), "--format", "json"])
    return json.loads(result.stdout)


def replay(name):
    game = _json_of(f"run saves/{name}")
    sides = [[game[side][key] for key in ("name", "innings")] for side in ("away", "home")]
    return [game["finished"], game["winner"], *sides, _digest(game["rolls"].split())]


def _paths(value, path=""):
    if isinstance(value, list):
        for item in value:
            yield from _paths(item, f"{path}[]")
    elif isinstance(value, dict):
        yield from ((path, key) for key in value)
        for key, item in value.items():
            yield from _paths(item, f"{path}.{key}")


def json_keys(command):
    """The keys of each object in a command's JSON."""
    found = {}
    for path, key in sorted(set(_paths(_json_of(REPORTS[command])))):
        found[path] = f"{found.get(path, '')} {key}".strip()
    return found


def flags():
    """Each command's flags, and the words that they take."""
    context, found = click.Context(main), {}
    for name in main.list_commands(context):
        words = []
        for flag in main.get_command(context, name).params:
            if isinstance(flag, click.Option):
                words += [*flag.opts, *flag.secondary_opts]
                words += [f"{flag.opts[-1]}={word}" for word in getattr(flag.type, "choices", ())]
        found[name] = " ".join(words)
    return found


def arguments():
    """For each public name, its arguments: `*` starts a keyword, and `=` ends an optional one."""

    def written(one):
        star = "*" * (one.kind is one.KEYWORD_ONLY)
        return star + one.name + "=" * (one.default is not one.empty)

    found = dict.fromkeys(dicerules.__all__, "")
    for name in found:
        if inspect.isfunction(public := getattr(dicerules, name)) or name == "Situation":
            found[name] = " ".join(map(written, inspect.signature(public).parameters.values()))
    return found


def record():
    saves = sorted(path.name for path in (FILES / "saves").iterdir())
    seen = {
        "seeds": {name: seeds(name) for name in (*GAMES, *HOUSE_RULES)},
        "rosters": {name: roster(name) for name in ROSTERS},
        "saves": {name: json.dumps(replay(name)) for name in saves},
        "json_keys": {command: json_keys(command) for command in REPORTS},
        "flags": flags(),
        "arguments": arguments(),
    }
    for name, value in seen.items():
        (RECORDED / f"{name}.json").write_text(json.dumps(value, indent=1) + "\n")


if __name__ == "__main__":
    assert dicerules.__version__ == "1.0.0", "The record is of 1.0.0."
    record()
