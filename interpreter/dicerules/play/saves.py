"""Saved games: the text of the rules, and every answer so far. docs/playing.md gives the format.

Opening one reads no other file, and writing one replaces nothing but its own earlier self.
"""

from __future__ import annotations

import json
import os
import posixpath
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from dicerules import limits
from dicerules.diagnostics import DiceRulesError, RulesError, Source, Span, problem
from dicerules.loading import files
from dicerules.loading.kinds import SAVE_MARK, SAVE_SUFFIX
from dicerules.loading.loader import load_recipe
from dicerules.loading.stored import stored_by
from dicerules.loading.writing import write_safely
from dicerules.play.envelopes import sealed_answers, unsealed
from dicerules.play.game import Game, start
from dicerules.play.scripts import answers
from dicerules.rules.managers import DEFAULTS, Best, Manager
from dicerules.rules.ruleset import Recipe, Rules
from dicerules.rules.situation import Side
from dicerules.rules.teams import Selection

MARK = SAVE_MARK
FORMAT = 3
SUFFIX = SAVE_SUFFIX
SCHEMA = Path(__file__).with_name("saved_game.schema.json")

_SELECTED = ("lineup", "pitchers", "bench", "counters", "guests")
# What a key stands for when it is left out. Format 1 has none of these.
_USUAL: dict[str, Any] = {
    "spare_seed": None,
    "retaken": 0,
    "managers": DEFAULTS,
    "pitchers": (None, None),
    "selections": (None, None),
}


class Saved(NamedTuple):
    game: Game
    seed: int | None  # none for real dice
    computer: tuple[Side, ...] = ()  # the sides that the computer plays
    managers: tuple[Manager, ...] = DEFAULTS  # who chooses for it, away and home
    spare_seed: int | None = None  # a seed that is set aside while the dice are real
    retaken: int = 0  # how often secret picks have been undone, each time to be drawn anew

    @property
    def best(self) -> Best:
        """A best manager takes a person to choose as well as can be, and not by the default."""
        away, home = Best.of(self.managers)
        return Best(away or "away" not in self.computer, home or "home" not in self.computer)


def dumps(saved: Saved) -> str:
    recipe, luck = _portable(saved.game.rules), (saved.seed, saved.spare_seed, saved.retaken)
    data = {
        MARK: FORMAT,
        "seed": saved.seed,
        "spare_seed": saved.spare_seed,
        "computer": saved.computer,
        "managers": tuple(saved.managers),
        "answers": sealed_answers(saved.game, answers(saved.game), luck),
        "retaken": saved.retaken,
        "rules": recipe.rules,
        "overlays": recipe.overlays,
        "settings": dict(recipe.settings),
        "teams": recipe.teams,
        "orders": recipe.orders,
        "names": recipe.names,
        "pitchers": tuple(recipe.pitchers),
        "selections": tuple(
            one and dict(zip(_SELECTED, one, strict=True)) for one in recipe.selections
        ),
        "files": dict(recipe.files),
    }
    lines = (
        f'"{key}": {json.dumps(value, separators=(",", ":"))}'
        for key, value in data.items()
        if (key, value) not in _USUAL.items()
    )
    return "{" + ",\n ".join(lines) + "}\n"


def loads(source: Source) -> Saved:
    data = _USUAL | _migrated(_checked(source))
    recipe = Recipe(
        rules=data["rules"],
        overlays=tuple(data["overlays"]),
        settings=data["settings"],
        teams=tuple(data["teams"]),
        orders=tuple(data["orders"]),
        names=tuple(data["names"]),
        pitchers=tuple(data["pitchers"]),
        selections=tuple(
            one and Selection(*(one.get(key, ()) for key in _SELECTED))
            for one in data["selections"]
        ),
        files=data["files"],
    )
    stage = "its rules do not load"
    try:
        game = start(load_recipe(recipe, sealed=True))
        stage = "its last answer does not fit"
        for number, answer in enumerate([*unsealed(data["answers"])], 1):
            stage = f"answer {number} does not fit"
            game = game.step(answer)
    except DiceRulesError as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise _damaged(source, f"{stage} ({cause})") from None
    computer, managers = tuple(data["computer"]), tuple(data["managers"])
    return Saved(game, data["seed"], computer, managers, data["spare_seed"], data["retaken"])


def read(path: str | Path) -> Saved:
    return loads(read_source(path))


def read_source(path: str | Path) -> Source:
    return files.read_path(path, most=limits.SAVED_GAME_BYTES)


def write(saved: Saved, path: str | Path, *, over: str = "") -> str:
    """Returns the text written, which the next call gives as `over`.

    A file that holds anything else is left as it is.
    """
    if len(text := dumps(saved)) > limits.SAVED_GAME_BYTES:
        message = f"this game takes more than the limit of {limits.SAVED_GAME_BYTES:,} bytes"
        raise problem(Span(Source(str(path))), "limit", message, "Use fewer or smaller files.")
    write_safely(path, text, lambda found: found in (over, text))
    return text


@lru_cache(maxsize=16)
def _portable(rules: Rules) -> Recipe:
    """The recipe without the folder that its absolute paths share, if it loads that way too."""
    recipe = rules.recipe
    folders = [posixpath.dirname(name) for name in recipe.files if Path(name).is_absolute()]
    if not folders:
        return recipe

    def short(name: str) -> str:
        return Path(os.path.relpath(name, shared)).as_posix() if Path(name).is_absolute() else name

    with suppress(DiceRulesError, ValueError):
        shared = os.path.commonpath(folders)
        shorter = replace(
            recipe,
            rules=short(recipe.rules),
            overlays=tuple(map(short, recipe.overlays)),
            teams=tuple(team and short(team) for team in recipe.teams),
            selections=tuple(
                one and one._replace(guests=[(new, short(r), old) for new, r, old in one.guests])
                for one in recipe.selections
            ),
            files={short(name): text for name, text in recipe.files.items()},
        )
        if len(shorter.files) == len(recipe.files):
            return load_recipe(shorter, sealed=True).recipe
    return recipe


def _migrated(data: dict[str, Any]) -> dict[str, Any]:
    """Format 2 has `rosters_as` where it is a game of format 1 that was saved again."""
    if data[MARK] == FORMAT:
        return data
    first = data.get("rosters_as", data[MARK]) == 1
    return data | {"files": stored_by("1.0" if first else "1.1", data["files"])}


def _checked(source: Source) -> dict[str, Any]:
    try:
        data = json.loads(source.text, parse_float=Decimal)  # or 1.0 would pass for an integer
    except json.JSONDecodeError as error:
        raise _damaged(source, "it is cut short or garbled here", error.pos) from None
    except (ValueError, RecursionError):
        raise _damaged(source, "it is garbled") from None
    if not isinstance(data, dict) or MARK not in data:
        mend = 'Name a file that "dicerules play", "run --save" or the browser page wrote.'
        raise problem(Span(source), "damaged-save", "this is not a saved game", mend)
    if type(data[MARK]) is int and data[MARK] > FORMAT:
        message = f"this saved game is format {data[MARK]}, and this dicerules reads up to {FORMAT}"
        raise problem(Span(source), "newer-format", message, "Upgrade dicerules to open it.")
    if fault := next(_validator().iter_errors(data), None):
        key = (
            fault.path[0] if fault.path else next(k for k in fault.validator_value if k not in data)
        )
        wrong = "holds the wrong kind of value" if key in data else "is missing"
        raise _damaged(source, f'"{key}" {wrong}', max(0, source.text.find(f'"{key}"')))
    return data


@cache
def _validator() -> Any:
    from jsonschema import Draft7Validator

    return Draft7Validator(json.loads(SCHEMA.read_text(encoding="utf-8")))


def _damaged(source: Source, cause: str, offset: int = 0) -> RulesError:
    mend = "The file is left as it is. Open another copy of it, or start a new game."
    message = f"this saved game is damaged: {cause}"
    return problem(Span(source, offset, offset), "damaged-save", message, mend)
