"""The calls that list the books, and start a new one."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

from dicerules import limits, resources
from dicerules.diagnostics import RulesError, UsageError
from dicerules.loading.catalogue import bundled
from dicerules.loading.files import YAML_SUFFIXES
from dicerules.loading.kinds import BOOK_SUFFIX, ROSTER_SUFFIXES, Sort, sort_at
from dicerules.loading.loader import load_recipe
from dicerules.rules.ruleset import Recipe
from dicerules.season.book import SeasonBook
from dicerules.season.model import League
from dicerules.season.reading import read_league
from dicerules.season.schedule import with_games
from dicerules.service.calls import CallContext, call
from dicerules.service.messages import SWITCH, TEXT, Json, Refusal, list_of, shape
from dicerules.service.season.uploads import LEAGUE_FILE, roster_league, statistics_league
from dicerules.service.shelf import Shelf
from dicerules.statistics import lahman
from dicerules.text import fold, numbered

_NAME = {"type": "string", "maxLength": limits.NAME_LENGTH}
_UPLOAD = shape({"team": _NAME}, name=TEXT, data=TEXT)
_NUMBER = {"type": ["integer", "null"]}
_NEW = shape(
    {"name": _NAME, "anyway": SWITCH},
    teams_from={"enum": ["league", "year", "rosters", "statistics"]},
    league=TEXT,
    game=TEXT,
    year=_NUMBER,
    rosters=list_of(_UPLOAD, limits.TEAMS),
    games=_NUMBER,
)


@call("season/choices")
def choices(_: Json, context: CallContext) -> Json:
    shelf = context.shelf
    games = _games(shelf)
    return {
        "books": shelf.names(BOOK_SUFFIX),
        "folder": next(iter(shelf.folders), None),
        "leagues": _leagues(shelf),
        "games": games,
        "rated": [
            name for name in games if (_is_rated if shelf.holds(name) else _stays_rated)(name)
        ],
        "history": lahman.is_installed(),
        "accept": ",".join(ROSTER_SUFFIXES),
    }


@call("season/new", _NEW, limits.SAVED_GAME_BYTES)
def new(asked: Json, context: CallContext) -> Json:
    shelf = context.shelf
    if not shelf.folders:
        raise Refusal("forbidden", 'To keep a season, start again with "dicerules serve FOLDER".')
    folder = PurePosixPath(shelf.folders[0])
    shelf.to_write(str(folder / f"season{BOOK_SUFFIX}"))  # before any work
    if not isinstance(league := _league(shelf, asked), League):
        return league
    if asked["games"] is not None:
        league = with_games(league, int(asked["games"]))
    stem = re.sub(r"[^a-z0-9]+", "_", fold(league.name))[:40].strip("_") or "season"
    names = (str(folder / f"{one}{BOOK_SUFFIX}") for one in numbered(stem))
    name = next(name for name in names if not Path(name).exists())
    SeasonBook.create(shelf.to_write(name), league)
    return {"book": name}


def _leagues(shelf: Shelf) -> dict[str, str]:
    """What the page may ask for, each with its title."""
    served = (n for n in shelf.names(*YAML_SUFFIXES) if sort_at(n) is Sort.LEAGUE)
    titles = {game.name: game.title for game in bundled()[0]}
    made_up = {n: f"{titles.get(n, n)}: its own league" for n in resources.bundled_leagues()}
    return {name: name for name in served} | made_up


def _games(shelf: Shelf) -> dict[str, str]:
    served = (name for name in shelf.rule_files() if sort_at(name) is Sort.GAME)
    return {name: name for name in served} | {game.name: game.title for game in bundled()[0]}


def _league(shelf: Shelf, wanted: Json) -> League | Json:
    """Or a question about it, for the form."""
    key = "league" if wanted["teams_from"] == "league" else "game"
    if wanted[key] not in (_leagues(shelf) if key == "league" else _games(shelf)):
        raise UsageError(f'There is no {key} "{wanted[key]:.200}" here. Reload the page.')
    match wanted["teams_from"]:
        case "league":
            return read_league(wanted["league"])
        case "year":
            return read_league(LEAGUE_FILE, _of_year(wanted))
        case "statistics":
            return statistics_league(wanted)
    return roster_league(wanted)


def _is_rated(game: str) -> bool:
    """Whether it says how its ratings follow from statistics, as a real year needs."""
    with suppress(RulesError):
        return any(load_recipe(Recipe(rules=game)).formulas.values())
    return False


_stays_rated = cache(_is_rated)  # for a bundled game, which does not change


def _of_year(wanted: Json) -> dict[str, str]:
    from dicerules.statistics.league_files import league_files

    if wanted["year"] is None:
        raise UsageError("Give a year, such as 1927.")
    made = league_files(Recipe(rules=wanted["game"]), years=[int(wanted["year"])]).files
    return {name: text.removeprefix("\ufeff") for name, text in made.items()}
