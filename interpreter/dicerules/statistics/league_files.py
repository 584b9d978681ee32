"""The files of a league of real teams: a roster for each, their real lines, and `league.yaml`."""

from __future__ import annotations

import os
import re
from collections import UserString, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median_high
from typing import Any, NamedTuple

import yaml

from dicerules.diagnostics import RulesError, Source, Span, UsageError, listing, plural, problem
from dicerules.language import tree
from dicerules.language.formulas import COUNTS
from dicerules.loading.csv_text import csv_text
from dicerules.loading.files import BUNDLED, as_typed
from dicerules.loading.loader import LoadedGame, load_game
from dicerules.loading.writing import seen_from, write_safely
from dicerules.rules.ruleset import Recipe, Rules
from dicerules.statistics import squads
from dicerules.statistics.blame import traced
from dicerules.statistics.clubs import find_clubs
from dicerules.statistics.rating import Rater
from dicerules.statistics.records import Figures, RealClub, Record, totals

LEAGUE_FILE, REAL_FILE = "league.yaml", "real.csv"

_REAL = {  # the columns of real.csv, by the statistics that fill them
    "g": "games",
    "gs": "starts",
    "pa": "plate_appearances",
    "bf": "plate_appearances",
    "ab": "at_bats",
    "r": "runs",
    "h": "hits",
    "2b": "doubles",
    "3b": "triples",
    "hr": "home_runs",
    "rbi": "rbi",
    "bb": "walks",
    "hbp": "hit_by_pitch",
    "so": "strikeouts",
    "sf": "sacrifice_flies",
    "sh": "sacrifice_bunts",
    "sb": "stolen_bases",
    "cs": "caught_stealing",
    "wp": "wild_pitches",
    "outs": "outs",
    "er": "earned_runs",
    "w": "wins",
    "l": "losses",
    "sv": "saves",
    "ra": "runs_allowed",
}
_FULL_NAMES = {"AL": "American League", "NL": "National League"}
_DIVISIONS = {"E": "East", "C": "Central", "W": "West"}
_GAMES_ACROSS = {1997: 18, 2023: 46}  # between the two leagues, from each year on
_AUTOMATIC_RUNNER = (2020, "automatic_runner")  # since when, and the bundled house rule
_PLAYOFFS = {1: (1, [7]), 2: (2, [5, 7]), 3: (4, [5, 7])}  # by the divisions in a league
_GAMES_A_PAIR = 6  # where the statistics do not say how long the season was


class LeagueFiles(NamedTuple):
    files: dict[str, str]  # the text of each, by its name
    teams: dict[str, str]  # each team's name, by the name of its roster
    credit: str
    notes: list[str]

    def write(self, folder: str | Path) -> None:
        """Writes nothing if a name is taken. A file that is already as it would be may stay."""
        paths = {Path(folder, name): text for name, text in self.files.items()}
        there = {path for path in paths if os.path.lexists(path)}
        for path in sorted(there):
            if not _holds(path, paths[path].encode()):
                message = "this file is already there, and is not the same"
                mend = "Nothing was written. Name another folder, or move this file away."
                raise problem(Span(Source(str(path))), "file-exists", message, mend)
        try:
            Path(folder).mkdir(parents=True, exist_ok=True)
        except (OSError, ValueError) as error:
            cause = f"this folder cannot be made: {getattr(error, 'strerror', error)}"
            at = Span(Source(str(folder)))
            raise problem(at, "unwritable-file", cause, "Name another.") from None
        for path in (path for path in paths if path not in there):
            write_safely(path, paths[path])


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def league_files(
    recipe: Recipe,
    years: Sequence[int] = (),
    teams: Sequence[str] = (),
    stats: Sequence[str | Source] = (),
    folder: str | Path | None = None,
) -> LeagueFiles:
    """Nothing is written. With `folder`, the league file names its game as seen from there."""
    game = load_game(recipe)
    rules = game.rules
    _need_formulas(rules)
    statistics, clubs = find_clubs(years, teams, stats)
    leagues = defaultdict[tuple[object, ...], list[Record]](list)
    for club in statistics.clubs:
        leagues[club.year, club.league] += club.players.values()
    averages = {key: {who: totals(leagues[key], who) for who in COUNTS} for key in leagues}
    named = _named(clubs)
    rosters, idle = {}, []
    for known_as, club in named.items():
        name, places = f"{known_as}.csv", _places(rules, club)
        league = averages[club.year, club.league]
        rosters[name] = _roster(rules, club, places, league, statistics.credit)
        _try_out(game, name, rosters[name], club, places)
        placed = {place.record for place in places}
        idle += [f"{one.name} ({known_as})" for one in club.players.values() if one not in placed]
    files, notes = dict(rosters), list(statistics.notes)
    if idle:
        notes.append(f"Left out, with no turn at bat and no batter faced: {listing(idle, most=6)}.")
    if len(clubs) > 1:
        files[REAL_FILE] = _real(named)
        files[LEAGUE_FILE] = _league(rules, named, statistics.credit, folder)
    if len(statistics.clubs) == 1:
        notes.append("These are one team's statistics, so that team stands for its whole league.")
    titles = {name: club.name for name, club in zip(rosters, named.values(), strict=True)}
    return LeagueFiles(files, titles, statistics.credit, notes)


def _need_formulas(rules: Rules) -> None:
    if not any(rules.formulas.values()):
        message = f"{rules.name} does not say how its ratings follow from statistics"
        mend = 'Add "from_statistics:", with a formula for each rating. "pennant" has an example.'
        raise problem(Span(rules.at.source), "missing-value", message, mend)


def _named(clubs: list[RealClub]) -> dict[str, RealClub]:
    """Each under an id that can be the name of a file, on any system."""
    mixed = len({club.year for club in clubs}) > 1
    named: dict[str, RealClub] = {}
    taken = {Path(REAL_FILE).stem, "con", "prn", "aux", "nul"}
    for club in sorted(clubs, key=lambda c: (c.year or 0, c.league, c.division, c.id)):
        stem = re.sub(r"\W+", "_", club.id).strip("_")[:40] or "Team"
        known_as = stem = f"{stem}_{club.year}" if mixed else stem
        for number in range(2, len(taken) + 2):
            known_as = f"{stem}_{number}" if known_as.casefold() in taken else known_as
        taken.add(known_as.casefold())
        named[known_as] = replace(club, name=f"{club.year} {club.name}") if mixed else club
    return named


def _places(rules: Rules, club: RealClub) -> list[squads.Assignment]:
    wanted = min(len(team.lineup) for team in rules.sides)
    batters, pitchers = squads.batters(club, wanted), squads.pitchers(club)
    if len(batters) < wanted or (rules.formulas.get("pitchers") and not pitchers):
        short = len(batters) < wanted
        has = f"{plural(len(batters), 'batter')}" if short else "no pitchers"
        more = "a sheet of batting" if not batters else "them" if short else "a sheet of pitching"
        raise UsageError(
            f"The statistics of {club.name} have {has}, and {rules.name} needs "
            f"{wanted if short else 'one'}. Add {more}, or pick other teams with --team."
        )
    return [*batters, *pitchers]


def _roster(
    rules: Rules,
    club: RealClub,
    places: list[squads.Assignment],
    league: dict[str, Figures],
    credit: str,
) -> str:
    raters = {who: Rater(rules, who, club.players.values(), league[who]) for who in COUNTS}
    rows = []
    for record, role, position in places:
        row = {"id": record.id, "name": record.name, "role": role, "position": position.upper()}
        row |= raters["batters"].ratings(record)
        rows.append(row | (raters["pitchers"].ratings(record) if role == "pitcher" else {}))
    if "source" not in rules.attributes:
        rows[0]["source"] = credit
    titles = sorted(dict.fromkeys(title for row in rows for title in row), key="source".__eq__)
    return csv_text([titles, *([_cell(row.get(title, "")) for title in titles] for row in rows)])


def _try_out(
    game: LoadedGame, name: str, text: str, club: RealClub, places: list[squads.Assignment]
) -> None:
    """The ordinary reader has the last word."""
    game.files.copies[name] = text.removeprefix("\ufeff")
    try:
        game.team(name)
    except RulesError as error:
        found = (
            traced(one, game.rules, club.name, places) if one.file == name else one
            for one in error.diagnostics
            if one.severity == "error"
        )
        raise RulesError(*found) from None


def _cell(text: str) -> object:
    """`-3` and `-d4` are no danger in a spreadsheet, and marked as text they could not be read."""
    return UserString(text) if re.fullmatch(r"[-+][\w.]+", text) else text


def _real(named: dict[str, RealClub]) -> str:
    def lines(club: RealClub) -> Iterator[tuple[str, str, str, Figures]]:
        yield "", "team", "", club.record
        for record in club.players.values():
            if record.turns:
                posts = " ".join(post.upper() for post, _ in record.positions.most_common())
                yield record.id, "batting", posts, record.batting
            if record.pitching:
                yield record.id, "pitching", "", record.pitching

    titles = list(dict.fromkeys(_REAL.values()))
    rows: list[list[object]] = [["team", "id", "line", "positions", *titles]]
    for known_as, club in named.items():
        for *whose, figures in lines(club):
            known = {_REAL[name]: round(n) for name, n in figures.items() if name in _REAL}
            rows.append([known_as, *whose, *(known.get(title, "") for title in titles)])
    return csv_text(rows)


def _league(
    rules: Rules, named: dict[str, RealClub], credit: str, folder: str | Path | None
) -> str:
    recipe = rules.recipe

    def seen_from_folder(name: str) -> str:
        if folder is None or name not in recipe.files or name.startswith(BUNDLED):
            return as_typed(name)
        return seen_from(os.path.realpath(folder), os.path.realpath(name))

    clubs = list(named.values())
    years = sorted({club.year for club in clubs if club.year})
    divisions = defaultdict[str, set[str]](set)
    for club in clubs:
        divisions[club.league].add(club.division)
    # A few teams picked from here and there all play each other.
    whole = len(years) < 2 and all(sum(c.league == one for c in clubs) > 5 for one in divisions)
    title = f"The {years[0]} season" if whole and years else listing(c.name for c in clubs[:4])
    said: dict[str, Any] = {
        "format": 1,
        "league": title if (whole and years) or len(clubs) <= 4 else f"{len(clubs)} teams",
        "source": credit,
        "game": seen_from_folder(recipe.rules),
        "with": [*map(seen_from_folder, recipe.overlays), *_rules_of_the_day(rules, clubs)],
        "set": dict(recipe.settings),
        "teams": {key: _entry(key, club, recipe, grouped=whole) for key, club in named.items()},
        "real": REAL_FILE,
    }
    if len(clubs) == 2:
        said["playoffs"] = 7
    else:
        since = [games for year, games in _GAMES_ACROSS.items() if years and years[0] >= year]
        across = since[-1] if since and whole and set(divisions) == set(_FULL_NAMES) else 0
        games = _length(clubs)
        said["schedule"] = {"games": games, "across": across * games // 162 // 2 * 2}
        most = min(max(map(len, divisions.values())), max(_PLAYOFFS)) if whole else 1
        places, best_of = _PLAYOFFS[most]
        alone = not whole or len(divisions) == 1
        said["playoffs"] = {"teams": max(places, 1 + alone), "best_of": best_of}
    given = {key: value for key, value in said.items() if value}
    return yaml.safe_dump(
        given, sort_keys=False, allow_unicode=True, default_flow_style=None, width=200
    )


def _rules_of_the_day(rules: Rules, clubs: list[RealClub]) -> list[str]:
    """The major leagues' runner in extra innings, unless the game places runners of its own."""
    year, house_rule = _AUTOMATIC_RUNNER
    had_it = all(club.league in _FULL_NAMES and (club.year or 0) >= year for club in clubs)
    places = any(isinstance(node, tree.PlaceRunner) for node in rules.nodes())
    return [house_rule] if had_it and not places else []


def _entry(known_as: str, club: RealClub, recipe: Recipe, *, grouped: bool) -> dict[str, Any]:
    entry: dict[str, Any] = {"roster": f"{known_as}.csv", "name": club.name}
    if grouped and club.league:
        entry["conference"] = _FULL_NAMES.get(club.league, club.league)
    if grouped and club.division:
        entry["division"] = _DIVISIONS.get(club.division, club.division)
    if squads.pitchers_batted(club) and "designated_hitter" not in recipe.settings:
        entry["set"] = {"designated_hitter": False}
    return entry


def _length(clubs: list[RealClub]) -> int:
    """The games that were planned: a few are never made up, and a few are replayed ties."""
    played = [
        club.record["w"] + club.record["l"] for club in clubs if {"w", "l"} <= set(club.record)
    ]
    games = int(median_high(played)) if played else 0
    return games + games % 2 or _GAMES_A_PAIR * (len(clubs) - 1)
