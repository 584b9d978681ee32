"""Whole scorebooks, as plain data: every figure of a game or a season, each under its name.

This uses only the public interface, so that it runs on any release. recorded/scorebooks.json.gz is
what it saw of 1.1.0, which also wrote the books in files_1_1_0/. To make them again, check that
release out and run this from the root of the project:

    PYTHONPATH=CHECKOUT/interpreter:tests/support python tests/promises/scorebooks.py
"""

import gzip
import hashlib
import json
import shutil
from contextlib import chdir
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import dicerules
from dicerules import events
from random_games import rule_text
from random_games.playing import load, play_wildly

FILES = Path(__file__).resolve().parent / "files_1_1_0"
RECORD = Path(__file__).resolve().parent / "recorded" / "scorebooks.json.gz"

# Each has a game, its overlays and its settings, and the number of seeds to play.
BUNDLED = {path.stem: (path.stem, [], {}, 2) for path in sorted(FILES.glob("rulesets/*.yaml"))} | {
    "pennant": ("pennant", [], {}, 8),
    "pennant, pitchers bat": ("pennant", [], {"designated_hitter": False}, 8),
    "automatic_runner": ("pennant", ["automatic_runner"], {"innings": 1}, 6),
    "bullpen_by_name": ("ratings_game", ["bullpen_by_name"], {}, 2),
    "five_run_cap": ("marshall", ["five_run_cap"], {}, 2),
    "home_run_limit": ("marshall", ["home_run_limit"], {"home_runs_allowed": 1}, 2),
    "inning_points": ("ratings_game", ["inning_points"], {}, 2),
    "mercy_rule": ("marshall", ["mercy_rule"], {}, 5),
    "slow_pitch": ("double_play", ["slow_pitch"], {}, 2),
    "tee_ball": ("marshall", ["tee_ball"], {}, 2),
    "tie_after_twelve": ("riddler_league", ["tie_after_twelve"], {}, 2),
}
GENERATED = range(40)
# Each book's league, and the day up to which it is played.
BOOKS = {
    "pennant": ("rulesets/leagues/pennant.yaml", None),
    "porch": ("porch/league.yaml", None),
    "porch_half_played": ("porch/league.yaml", 3),
}

FIGURES = """
    plate_appearances at_bats runs hits doubles triples home_runs rbi walks hit_by_pitch strikeouts
    sacrifice_flies sacrifice_bunts stolen_bases caught_stealing double_plays triple_plays errors
    wild_pitches outs left_on_base
""".split()  # noqa: SIM905
PITCHERS_FIGURES = [*FIGURES, "earned_runs", "wins", "losses", "saves"]
_EVENT_FIELDS = {
    events.HalfStarted: "inning side",
    events.HalfEnded: "inning side runs score",
    events.Rolled: "by faces rows readings",
    events.Called: "outcome borrowed",
    events.Chose: "choice option forced",
    events.Counted: "counter value",
    events.Replaced: "by leaving entering pitching",
    events.Placed: "player base",
    events.Played: "batter pitcher moves runs rbi result outs bases ends_half left_on_base",
    events.GameEnded: "rule score",
}
_SPOTS = {events.OUT: "out", events.PLATE: "plate", events.HOME: "home", events.STRANDED: "left"}


def _digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:10]


def _plain(value):
    if hasattr(value, "end"):
        return [value.player.name, *(_SPOTS.get(spot, spot) for spot in (value.start, value.end))]
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value if isinstance(value, str | int | None) else value.name


def _event_digests(game):
    """One for each half-inning, so that a difference says where to look."""
    halves = {}
    for event in game.events:
        if isinstance(event, events.HalfStarted):
            half = halves[f"inning {event.inning}, {event.side} at bat"] = []
        if fields := _EVENT_FIELDS.get(type(event)):
            half.append([_plain(getattr(event, name)) for name in fields.split()])
    return {name: _digest(half) for name, half in halves.items()}


def _line(line, figures):
    return {name: getattr(line, name) for name in figures if getattr(line, name)}


def _side(box):
    def rows(lines, figures):
        return {
            f"{place}. {row.player.name}": {"substitute": row.substitute} | _line(row.line, figures)
            for place, row in enumerate(lines, 1)
        }

    facts = ("name", "score", "innings", "errors", "placed_runners", "positions")
    return {name: _plain(getattr(box, name)) for name in facts} | {
        "total": _line(box.total, FIGURES),
        "batting": rows(box.batting, FIGURES),
        "pitching": rows(box.pitching, PITCHERS_FIGURES),
    }


def scorebook(game):
    box = dicerules.box_score(game)
    sides = {"away": _side(box.away), "home": _side(box.home)}
    return {"winner": game.winner, **sides, "events": _event_digests(game)}


def _games(rules, seeds):
    games = {f"seed {seed}": dicerules.play(rules, seed=seed) for seed in range(1, seeds + 1)}
    games["managed at random"] = play_wildly(dicerules.start(rules), 1)
    return {name: scorebook(game) for name, game in games.items()}


def bundled(name):
    """Games of the copy that a user of 1.1.0 may have kept."""
    game, overlays, settings, seeds = BUNDLED[name]
    overlays = [FILES / "rulesets" / "overlays" / f"{overlay}.yaml" for overlay in overlays]
    path = FILES / "rulesets" / f"{game}.yaml"
    return _games(dicerules.load(path, overlays=overlays, settings=settings), seeds)


def generated(seed, stored=False):
    """`stored` reads the rules as those in a saved game or a book of 1.1.0."""
    rules = load(text := rule_text(seed))
    if stored:
        # Imported here, as this module also runs in 1.1.0, to make the record.
        from dicerules.loading.loader import load_recipe
        from dicerules.loading.stored import stored_by

        files = stored_by("1.1", rules.recipe.files)
        rules = load_recipe(replace(rules.recipe, files=files))
    return {"the generator's text": _digest(text), **_games(rules, 3)}


def open_book(name, folder):
    """A copy, so that nothing can change the one that is kept."""
    return dicerules.SeasonBook(shutil.copy(FILES / "books" / f"{name}.season", folder))


def games_in(book, numbers):
    return {f"game {number}": scorebook(book.game(int(number))) for number in numbers}


def season_in(book):
    season = book.season()

    def lines(kind, figures, playoffs):
        return {
            f"{row.name} of {row.team}": {"games": row.games, "starts": row.starts}
            | _line(row.line, figures)
            for row in season.lines(kind, playoffs=playoffs)
        }

    standing = ("games", "wins", "losses", "ties", "runs", "runs_allowed")
    return {
        "champion": season.champion,
        "finished": season.finished,
        "order": [team.id for team in season.teams],
        "teams": {team.id: _line(team, standing) for team in season.teams},
        "schedule": {str(game.number): [game.day, game.away, game.home] for game in season.games},
        "results": {str(n): [*one.score, *one.runs] for n, one in season.results.items()},
        "batting": lines("batting", FIGURES, False),
        "pitching": lines("pitching", PITCHERS_FIGURES, False),
        "playoff batting": lines("batting", FIGURES, True),
        "playoff pitching": lines("pitching", PITCHERS_FIGURES, True),
        **games_in(book, season.results),
    }


def differences(then, now, place=""):
    """A line for each figure that is not as it was."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key in then | now:
            yield from differences(then.get(key, 0), now.get(key, 0), f"{place} / {key}")
    elif then != now:
        yield f"{place.removeprefix(' / ')}: was {then}, is {now}"


def _write_book(name):
    league, day = BOOKS[name]
    path = FILES / "books" / f"{name}.season"
    path.unlink(missing_ok=True)
    with chdir(FILES):  # a book names its files as they were typed
        league = dicerules.load_league(league, games=4)
        book = dicerules.SeasonBook.create(path, league, seed=1)
    opened = book.begin(book.next_game())
    book.keep(opened, play_wildly(opened.game, 1))
    book.play(day=day)


def record():
    for name in BOOKS:
        _write_book(name)
    with TemporaryDirectory() as folder:
        seen = {
            "bundled": {name: bundled(name) for name in BUNDLED},
            "generated": {seed: generated(seed) for seed in GENERATED},
            "books": {name: season_in(open_book(name, folder)) for name in BOOKS},
        }
    RECORD.write_bytes(gzip.compress(json.dumps(seen, indent=0).encode(), mtime=0))


if __name__ == "__main__":
    assert dicerules.__version__ == "1.1.0", "The record is of 1.1.0."
    record()
