"""The files of a league of real teams: a roster for each, their real lines, and `league.yaml`."""

from __future__ import annotations

import os
import re
from collections import UserString, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from dicerules.diagnostics import RulesError, Source, Span, UsageError, listing, plural, problem
from dicerules.language.formulas import COUNTS
from dicerules.loading.csv_text import csv_text
from dicerules.loading.loader import LoadedGame, load_game
from dicerules.loading.writing import write_safely
from dicerules.rules.ruleset import Recipe, Rules
from dicerules.statistics import squads
from dicerules.statistics.blame import traced
from dicerules.statistics.clubs import find_clubs, years_among
from dicerules.statistics.game_logs import NOTICE, read_log
from dicerules.statistics.league_yaml import league_yaml
from dicerules.statistics.played import PlayedYear
from dicerules.statistics.rating import Rater
from dicerules.statistics.real_sheet import real_sheet
from dicerules.statistics.records import Figures, RealClub, Statistics, Stint, league_totals

LEAGUE_FILE = "league.yaml"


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
    game_log: str | None = None,
) -> LeagueFiles:
    """Nothing is written. With `folder`, the league file names its game as seen from there."""
    game = load_game(recipe)
    _need_formulas(game.rules)
    log = None if game_log is None else read_log(game_log, years_among(years, teams))
    batters = min(len(team.lineup) for team in game.rules.sides)
    statistics, clubs = find_clubs([log[0].date.year] if log else years, teams, stats, batters)
    if played := log and PlayedYear(log, statistics):
        played.check_whole(clubs)
        statistics.credit += f". {NOTICE}"
    named = _named(clubs)
    files, placed = _rosters(game, named, statistics, batters)
    titles = {name: club.name for name, club in zip(files, named.values(), strict=True)}
    notes = list(statistics.notes)
    everyone = ((key, one) for key, club in named.items() for one in club.players.values())
    if idle := [f"{one.name} ({key})" for key, one in everyone if one not in placed]:
        notes.append(f"Left out, with no turn at bat and no batter faced: {listing(idle, most=6)}.")
    sheets = {"real": real_sheet(named, placed)}
    if played:
        sheets |= played.sheets({club: key for key, club in named.items()}, placed, batters)
        notes += played.notes
    if len(clubs) > 1:
        files |= {f"{key}.csv": text for key, text in sheets.items()}
        names = {key: f"{key}.csv" for key in sheets}
        files[LEAGUE_FILE] = league_yaml(game.rules, named, statistics, names, folder)
    if len(statistics.clubs) == 1:
        notes.append("These are one team's statistics, so that team stands for its whole league.")
    return LeagueFiles(files, titles, statistics.credit, notes)


def _rosters(
    game: LoadedGame, named: dict[str, RealClub], statistics: Statistics, batters: int
) -> tuple[dict[str, str], set[Stint]]:
    """The text of each, by its name, and everybody who is on one."""
    leagues = defaultdict[tuple[object, ...], list[Stint]](list)
    for club in statistics.clubs:
        leagues[club.year, club.league] += club.players.values()
    averages = {key: league_totals(records) for key, records in leagues.items()}
    rosters, placed = {}, set[Stint]()
    for known_as, club in named.items():
        name, places = f"{known_as}.csv", _places(game.rules, club, batters)
        league = averages[club.year, club.league]
        rosters[name] = _roster(game.rules, club, places, league, statistics.credit)
        _try_out(game, name, rosters[name], club, places)
        placed.update(place.record for place in places)
    return rosters, placed


def _need_formulas(rules: Rules) -> None:
    if not any(rules.formulas.values()):
        message = f"{rules.name} does not say how its ratings follow from statistics"
        mend = 'Add "from_statistics:", with a formula for each rating. "pennant" has an example.'
        raise problem(Span(rules.at.source), "missing-value", message, mend)


def _named(clubs: list[RealClub]) -> dict[str, RealClub]:
    """Each under an id that can be the name of a file, on any system."""
    mixed = len({club.year for club in clubs}) > 1
    named: dict[str, RealClub] = {}
    taken = {"real", "schedule", "lineups", "moves", "con", "prn", "aux", "nul"}
    for club in sorted(clubs, key=lambda c: (c.year or 0, c.league, c.division, c.id)):
        stem = re.sub(r"\W+", "_", club.id).strip("_")[:40] or "Team"
        known_as = stem = f"{stem}_{club.year}" if mixed else stem
        for number in range(2, len(taken) + 2):
            known_as = f"{stem}_{number}" if known_as.casefold() in taken else known_as
        taken.add(known_as.casefold())
        named[known_as] = replace(club, name=f"{club.year} {club.name}") if mixed else club
    return named


def _places(rules: Rules, club: RealClub, wanted: int) -> list[squads.Assignment]:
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
    raters = {who: Rater(rules, who, club, league[who]) for who in COUNTS}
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
