"""The text of `league.yaml` for real teams."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from dicerules.diagnostics import listing
from dicerules.language import tree
from dicerules.loading.files import BUNDLED, as_typed
from dicerules.loading.writing import seen_from
from dicerules.rules.ruleset import Recipe, Rules
from dicerules.statistics import eras, squads
from dicerules.statistics.records import RealClub, Statistics
from dicerules.text import fold

_DIVISIONS = {"E": "East", "C": "Central", "W": "West"}
_RUNNER = "automatic_runner"  # the bundled house rule, and its option
_SMALLEST_LEAGUE = 6  # fewer teams than this, picked from more, are no league of their own
_SERIES = 7


def league_yaml(
    rules: Rules,
    named: Mapping[str, RealClub],
    statistics: Statistics,
    sheets: Mapping[str, str],
    folder: str | Path | None,
) -> str:
    """`sheets` has the name of each, by its key. With `folder`, files are named as seen from it."""
    recipe, clubs = rules.recipe, list(named.values())

    def reference(name: str) -> str:
        if folder is None or name not in recipe.files or name.startswith(BUNDLED):
            return as_typed(name)
        return seen_from(os.path.realpath(folder), os.path.realpath(name))

    whole = _are_whole_leagues(clubs, statistics)
    teams = {key: _entry(key, club, recipe, grouped=whole) for key, club in named.items()}
    _add_other_names(teams, named)
    schedule: dict[str, Any] = {}
    playoffs: dict[str, Any] = {"best_of": _SERIES}
    if whole:
        schedule, playoffs = eras.schedule(clubs), _playoffs(clubs, statistics)
        lengths = eras.lengths(clubs)
        for key, club in named.items():
            if "schedule" not in sheets and (own := eras.own_length(club, lengths[club.league])):
                teams[key]["games"] = own
    elif len(clubs) > 2:
        schedule, playoffs = {"games": eras.length(clubs)}, {"teams": 2, "best_of": _SERIES}
    had_runner = all(_had_runner(club) for club in clubs)
    adds_runner = had_runner and not any(isinstance(n, tree.PlaceRunner) for n in rules.nodes())
    can_turn_it_off = adds_runner or (had_runner and _RUNNER in rules.options)
    if can_turn_it_off and playoffs and (schedule or "schedule" in sheets):
        playoffs["set"] = {_RUNNER: False}
    said: dict[str, Any] = {
        "format": 2,
        "league": _title(clubs, whole=whole),
        "source": statistics.credit,
        "game": reference(recipe.rules),
        "with": [*map(reference, recipe.overlays), *([_RUNNER] if adds_runner else [])],
        "set": dict(recipe.settings),
        "teams": teams,
        "schedule": schedule,
        **sheets,
        "playoffs": _SERIES if playoffs == {"best_of": _SERIES} else playoffs,
    }
    given = {key: value for key, value in said.items() if value}
    return yaml.safe_dump(
        given, sort_keys=False, allow_unicode=True, default_flow_style=None, width=200
    )


def _are_whole_leagues(clubs: Sequence[RealClub], statistics: Statistics) -> bool:
    """Otherwise they are a few teams picked from here and there, who all play each other."""
    if len({club.year for club in clubs}) > 1 or len(clubs) < 3:
        return False
    there_were = eras.by_league(statistics.clubs)
    return all(
        len(own) >= _SMALLEST_LEAGUE
        or (statistics.is_history and len(own) > 1 and len(own) == len(there_were[name]))
        for name, own in eras.by_league(clubs).items()
    )


def _playoffs(clubs: Sequence[RealClub], statistics: Statistics) -> dict[str, Any]:
    if statistics.series is not None:
        return eras.playoffs(clubs, statistics.series)
    is_one_race = len({(club.league, club.division) for club in clubs}) == 1
    return {} if statistics.is_history and is_one_race else eras.usual_playoffs(clubs)


def _had_runner(club: RealClub) -> bool:
    return club.league in eras.BIG_LEAGUES and (club.year or 0) >= eras.AUTOMATIC_RUNNER_SINCE


def _title(clubs: Sequence[RealClub], *, whole: bool) -> str:
    if whole and clubs[0].year:
        return f"The {clubs[0].year} season"
    return listing(club.name for club in clubs) if len(clubs) <= 4 else f"{len(clubs)} teams"


def _entry(known_as: str, club: RealClub, recipe: Recipe, *, grouped: bool) -> dict[str, Any]:
    entry: dict[str, Any] = {"roster": f"{known_as}.csv", "name": club.name}
    if grouped and club.league:
        entry["conference"] = eras.conference(club.league)
    if grouped and club.division:
        entry["division"] = _DIVISIONS.get(club.division, club.division)
    if squads.pitchers_batted(club) and "designated_hitter" not in recipe.settings:
        entry["set"] = {"designated_hitter": False}
    return entry


def _add_other_names(teams: dict[str, dict[str, Any]], named: Mapping[str, RealClub]) -> None:
    """The ids that other sources give a team, so that their schedules fit. None names two teams."""
    ids = {key: {key, club.retro_id, club.reference_id} - {""} for key, club in named.items()}
    taken = [fold(one) for own in ids.values() for one in own]
    for key, own in ids.items():
        if others := sorted(one for one in own - {key} if taken.count(fold(one)) == 1):
            teams[key]["also"] = ", ".join(others)
