"""A league from sheets that are sent from the page, as rosters or as statistics."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

import yaml

from dicerules import limits
from dicerules.diagnostics import Diagnostic, Respelling, RulesError, UsageError, listing
from dicerules.loading.kinds import ROSTER_SUFFIXES
from dicerules.loading.loader import load_game
from dicerules.render.game.jobs import ratings_by_job
from dicerules.render.game.story import sentence
from dicerules.rules.ruleset import Recipe
from dicerules.season.model import League
from dicerules.season.reading import read_league
from dicerules.service.messages import Json, uploaded

LEAGUE_FILE = "league.yaml"
_FOLDER = "rosters/"
_OF_COLUMNS = ("unknown-column", "missing-column")
_MOST_DOUBTS = 4


def roster_league(asked: Json) -> League | Json:
    """The league, or else what the form must say first, and what it may offer."""
    try:
        league = read_league(LEAGUE_FILE, _as_rosters(asked))
    except RulesError as error:
        errors = (found for found in error.diagnostics if found.severity == "error")
        if not (by_file := {found.file: found for found in errors if found.code in _OF_COLUMNS}):
            raise
        return _hesitation(asked["game"], [*map(_in_words, by_file.values())], may_start=False)
    doubts = [_in_words(found) for found in league.warnings if found.file.startswith(_FOLDER)]
    if (doubts := [*doubts, *_defaults(league)]) and not asked.get("anyway"):
        return _hesitation(asked["game"], doubts, may_start=True)
    return league


def statistics_league(asked: Json) -> League:
    from dicerules.statistics.league_files import league_files

    sheets = []
    for upload in asked["rosters"]:
        file = _file_name(upload)
        team = re.sub(r"[/\\]", " ", upload.get("team", "")).strip()  # it is read from the name
        sheets.append(uploaded(upload, f"{team or file.stem}{file.suffix}"))
    if not sheets:
        raise UsageError("Choose the sheets of statistics.")
    made = league_files(Recipe(rules=asked["game"]), stats=sheets).files
    if LEAGUE_FILE not in made:
        raise UsageError("A league needs at least two teams. Choose the sheets of each.")
    texts = {name: text.removeprefix("\ufeff") for name, text in made.items()}
    if title := asked.get("name", "").strip():
        line = f"league: {json.dumps(title, ensure_ascii=False)}"
        texts[LEAGUE_FILE] = re.sub("(?m)^league:.*", lambda _: line, texts[LEAGUE_FILE])
    return read_league(LEAGUE_FILE, texts)


def _as_rosters(asked: Json) -> dict[str, str]:
    texts, teams = {}, {}
    for upload in asked["rosters"]:
        if (file := _file_name(upload)).stem in teams:
            raise _no_team(file)
        name = f"{_FOLDER}{file}"
        teams[file.stem] = {"roster": name}
        if typed := upload.get("team", "").strip():
            teams[file.stem]["name"] = typed
        texts[name] = uploaded(upload, name).text
    if len(teams) < 2:
        raise UsageError("A league needs at least two teams. Choose a roster file for each.")
    names = (team.get("name", stem) for stem, team in teams.items())
    title = asked.get("name", "").strip() or listing(names, most=2)[: limits.NAME_LENGTH].strip()
    said = {"league": title, "game": asked["game"], "teams": teams}
    said |= {"schedule": min(12 * (len(teams) - 1), 162), "playoffs": 7}
    return {**texts, LEAGUE_FILE: yaml.safe_dump(said, sort_keys=False, allow_unicode=True)}


def _file_name(upload: Json) -> PurePosixPath:
    """It only ever names the upload's copy, and never a file on the disk."""
    file = PurePosixPath(" ".join(re.sub(r"[^\w .'’&()+!-]", " ", upload["name"][-100:]).split()))
    if file.suffix.lower() not in ROSTER_SUFFIXES:
        raise _no_team(file)
    return file


def _no_team(file: PurePosixPath) -> UsageError:
    mend = "Choose spreadsheets or YAML files, each with a name of its own."
    return UsageError(f'"{file}" cannot be a team. {mend}')


def _hesitation(game: str, doubts: Sequence[str], *, may_start: bool) -> Json:
    rules = load_game(Recipe(rules=game)).rules
    read = ratings_by_job(rules).read
    titles = ["name", *(name for name in rules.attributes if name in read)]
    columns = listing(titles, most=len(titles))
    return {
        "wants": f"{rules.name} wants a row for each player, under these titles: {columns}.",
        "doubts": doubts[:_MOST_DOUBTS],
        "may_start": may_start,
        "may_rate": any(rules.formulas.values()),
    }


def _defaults(league: League) -> Iterator[str]:
    """Of the sheets that give none of the game's ratings."""
    read = ratings_by_job(league.game.rules).read - {"kind", "position"}
    for reading in filter(None, (one.team.reading for one in league.franchises)):
        if read and read <= {*reading.defaults}:
            file = reading.file.removeprefix(_FOLDER)
            yield f"{file} has none of the game's ratings, so all its players would be alike."


def _in_words(found: Diagnostic) -> str:
    """The titles that are wanted are said once, so a mend is given only for a slip in one."""
    mend = found.mend if found.code not in _OF_COLUMNS or isinstance(found.mend, Respelling) else ""
    return f"{found.file.removeprefix(_FOLDER)}: {sentence(found.message)} {mend}".strip()
