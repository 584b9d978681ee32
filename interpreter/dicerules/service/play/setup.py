"""The calls behind the set-up form.

The page picks from fixed lists, or sends a roster's own text. Nothing that it sends is a path.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from copy import copy
from functools import cache
from pathlib import PurePosixPath
from typing import TypeVar

from dicerules import limits, resources
from dicerules.diagnostics import Diagnostic, Problems, RulesError, UsageError, suggest
from dicerules.lint.likely_wrong import require_meant
from dicerules.loading.catalogue import Listed, bundled
from dicerules.loading.files import Files, bundled_names
from dicerules.loading.kinds import Sort
from dicerules.loading.layers import Layers
from dicerules.loading.loader import LoadedGame, load_game
from dicerules.loading.yaml.reader import read_yaml
from dicerules.render.game.questions import ratings
from dicerules.render.game.story import sentence
from dicerules.rules.ruleset import SETTINGS, Recipe, Rules
from dicerules.rules.situation import SIDES
from dicerules.rules.teams import Player, Team
from dicerules.service.calls import CallContext, call
from dicerules.service.messages import (
    MAYBE_TEXT,
    TEXT,
    UPLOAD,
    Json,
    list_of,
    room_for,
    shape,
    uploaded,
)
from dicerules.service.shelf import Shelf
from dicerules.text import spoken

Picked = TypeVar("Picked")

_NEITHER = (None, None)
_PAIR = list_of(MAYBE_TEXT, 2, 2)
_ROSTER = shape(name=TEXT, text=TEXT) | {"type": ["object", "null"]}
SETUP = shape(
    {"pitchers": _PAIR, "rosters": list_of(_ROSTER, 2, 2)},
    game=TEXT,
    overlays=list_of(TEXT, limits.FILES_EXTENDED),
    settings={"type": "object", "additionalProperties": TEXT},
    teams=_PAIR,
    orders=_PAIR,
    names=_PAIR,
    seed=TEXT,
)
_SETTING_NOTES = {
    "outs": 'In a half-inning: a number, or "unlimited".',
    "walk_off": "Play stops as soon as the home side has won.",
    "max_runs": 'In a half-inning: a number, or "unlimited".',
    "designated_hitter": "Without one, the pitcher bats.",
}


@call("play/catalogue")
def catalogue(_: Json, context: CallContext) -> Json:
    """The files on the shelf, and then the bundled ones."""
    games, overlays = ([entry._asdict() for entry in some] for some in _listed(context.shelf))
    return {"games": games, "overlays": overlays}


@call("play/roster", UPLOAD, room_for(limits.FILE_BYTES))
def roster(asked: Json, _: CallContext) -> Json:
    """An upload's bytes as the text that a recipe holds. The page keeps it."""
    name = _file_name(asked["name"])
    return {"name": name, "text": uploaded(asked, name).text}


def rules_for(setup: Json, shelf: Shelf) -> Rules:
    game = _game(shelf, setup)
    orders, names, pitchers = (
        tuple(setup.get(key, _NEITHER)) for key in ("orders", "names", "pitchers")
    )
    return require_meant(game.match(tuple(_teams(shelf, game, setup)), orders, names, pitchers))


@cache
def _bundled() -> list[list[Listed]]:
    """The form starts on the first game, which has to suit a newcomer."""
    first = resources.OFFERED_FIRST.read_text(encoding="utf-8").split()

    def place(entry: Listed) -> tuple[int, str]:
        return first.index(entry.name) if entry.name in first else len(first), entry.title

    return [sorted(entries, key=place) for entries in bundled()]


def _listed(shelf: Shelf) -> list[list[Listed]]:
    """Games and overlays. The given files are read each time: their author may be at work."""
    given = shelf.rule_files()
    own = [_glance(name) for name in given]
    return [
        [entry for entry, is_overlay in own if is_overlay == overlay]
        + [entry for entry in entries if entry.name not in given]
        for overlay, entries in enumerate(_bundled())
    ]


def _files(shelf: Shelf) -> dict[str, str]:
    return bundled_names() | {name: name for name in shelf.rule_files()}


def _game(shelf: Shelf, setup: Json) -> LoadedGame:
    offered = _files(shelf)
    game, *overlays = (pick(n, offered, "game") for n in (setup["game"], *setup["overlays"]))
    return load_game(Recipe(rules=game, overlays=tuple(overlays), settings=setup["settings"]))


def _offered_teams(shelf: Shelf, game: LoadedGame) -> dict[str, str]:
    """Each with its title."""
    rosters = {name: name for name in shelf.in_folders(Sort.ROSTER)}
    return {name: team.name for name, team in game.rules.teams.items()} | rosters


def _teams(shelf: Shelf, game: LoadedGame, setup: Json) -> list[str | None]:
    teams: list[str | None] = []
    for side, team, roster in zip(
        SIDES, setup["teams"], setup.get("rosters", _NEITHER), strict=True
    ):
        if roster:
            team = f"<{side}>/{_file_name(roster['name'])}"
            game.files.copies[team] = roster["text"]
        elif team is not None:  # the loader would take any other team for a path
            pick(team, _offered_teams(shelf, game), "team")
        teams.append(team)
    return teams


@call("play/setup", SETUP, limits.SAVED_GAME_BYTES)
def form(setup: Json, context: CallContext) -> Json:
    """What can be changed before a game, and how each thing stands.

    A house rule that does not fit, or a roster that does not load, is left out with a reason.
    """
    shelf = context.shelf
    misfits = _misfits(shelf, setup["game"], setup["overlays"])
    game = _game(shelf, setup | {"overlays": [n for n in setup["overlays"] if n not in misfits]})
    teams = _teams(shelf, game, setup)
    errors: list[Sequence[Diagnostic]] = [(), ()]
    for side, team in enumerate(teams):
        try:
            if team:
                game.team(team)
        except RulesError as error:
            teams[side], errors[side] = None, error.diagnostics
    rules = game.match(tuple(teams))
    offered = _offered_teams(shelf, game).items()
    return {
        "settings": _settings(rules),
        "misfits": misfits,
        "teams": [{"name": name, "title": title} for name, title in offered],
        "sides": [
            _side(rules, team, found or [w for w in rules.warnings if w.file == file])
            for team, file, found in zip(rules.sides, teams, errors, strict=True)
        ],
    }


def _misfits(shelf: Shelf, game: str, ticked: Sequence[str]) -> dict[str, str]:
    """Why each house rule cannot go on the game and on the ticked ones that come before it."""
    offered, reasons = _files(shelf), {}
    layers = Layers(Files(), Problems())
    layers.add(layers.read(layers.files.open(pick(game, offered, "game"))))
    for name, *_ in _listed(shelf)[1]:
        trial = copy(layers)
        trial.documents = dict(layers.documents)
        try:
            trial.add_overlay(layers.files.open(offered[name]))
            trial.merged()
        except RulesError as error:
            reasons[name] = _in_words(error.diagnostics[0])
        else:
            layers = trial if name in ticked else layers
    return reasons


def pick(name: str, offered: Mapping[str, Picked], what: str) -> Picked:
    if name not in offered:
        raise UsageError(f'No {what} "{name:.200}" is on offer. {suggest(name, offered)}'.strip())
    return offered[name]


def _in_words(found: Diagnostic) -> str:
    """For someone who is playing a game, and has no file open."""
    return f"{sentence(found.message)} {found.help}".strip()


def _file_name(name: str) -> str:
    return re.split(r"[/\\]", name)[-1].lstrip(".")[-limits.NAME_LENGTH :] or "roster.csv"


def _settings(rules: Rules) -> list[Json]:
    settings = [(n, getattr(rules.game, n), _SETTING_NOTES.get(n, "")) for n in SETTINGS]
    settings += [(name, one.value, one.note) for name, one in rules.options.items()]
    return [
        {"name": name, "label": spoken(name), "value": value, "note": note}
        for name, value, note in settings
    ]


def _side(rules: Rules, team: Team, found: Sequence[Diagnostic]) -> Json:
    def card(player: Player, batting: bool) -> Json:
        return {
            "id": player.id,
            "name": player.name,
            "facts": ratings(rules, player, batting=batting),
        }

    return {
        "name": team.name,
        "lineup": [card(player, True) for player in team.lineup if team.batters_differ],
        "pitchers": [card(player, False) for player in team.pitchers],
        "reading": team.reading.sentences() if team.reading else [],
        "problems": [
            {"severity": d.severity, "text": f"Line {d.line}: {_in_words(d)}"} for d in found
        ],
    }


def _glance(name: str) -> tuple[Listed, bool]:
    """What a file says of itself, and whether it is an overlay. A broken one is listed too."""
    stem = PurePosixPath(name).stem
    try:
        said = read_yaml(Files().open(name), Problems())
        listed = Listed(name, said.prose("name") or stem, said.prose("description"))
        return listed, "overlay" in said
    except RulesError:
        return Listed(name, stem, "This file has a problem, which the Workshop shows."), False
