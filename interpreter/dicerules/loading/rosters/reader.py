"""Reads a team from a file of its own, YAML or a sheet, and checks it against the game."""

from __future__ import annotations

from dataclasses import replace
from pathlib import PurePosixPath

from dicerules.diagnostics import Problems, Source, Span, plural, problem
from dicerules.loading.kinds import is_sheet
from dicerules.loading.layers import check_format
from dicerules.loading.rosters.people import take_the_field
from dicerules.loading.rosters.sheet import RosterSheet
from dicerules.loading.rosters.teams import TeamMaker
from dicerules.loading.yaml.document import Mapping
from dicerules.loading.yaml.reader import read_yaml
from dicerules.loading.yaml.shape import check_shape
from dicerules.rules.lineups import with_pitcher_batting
from dicerules.rules.teams import Team
from dicerules.text import printable


def read_roster(
    source: Source, maker: TeamMaker, batters: int, sheet_reader: type[RosterSheet] = RosterSheet
) -> Team:
    """`batters` is how many the game's own lineup has. `maker` is for this roster alone."""
    problems = maker.problems
    sheet = sheet_reader(source, maker) if is_sheet(source) else None
    said = sheet.team(batters) if sheet else _read_yaml(source, problems)
    team = maker.team(said, printable(PurePosixPath(source.name).stem))
    if (batting := _batting(team, maker)) < batters and team.lineup and not said.broken:
        message = f"the lineup has {plural(batting, 'batter')}"
        mend = f"Add {batters - batting} more."
        if sheet and team.pitchers and not maker.needs.pitchers_bat:
            mend += ' For a pitcher to bat, give him a second row with the role "batter".'
        at = said.place("lineup")
        problems.error(at, "too-few-players", f"{message}, and this game needs {batters}", mend)
    (sheet or maker).check(team)
    team = take_the_field(team)
    if not sheet:
        return team
    problems[:] = map(sheet.by_row_and_column, problems)
    return replace(team, reading=sheet.reading(team))


def _batting(team: Team, maker: TeamMaker) -> int:
    """With no designated hitter, eight fielders and a pitcher are nine."""
    if maker.needs.pitchers_bat:
        return max(len(team.lineup), len(with_pitcher_batting(team, maker.attributes).lineup))
    return len(team.lineup)


def _read_yaml(source: Source, problems: Problems) -> Mapping:
    said = read_yaml(source, problems)
    if "tables" in said or "extends" in said or "overlay" in said:
        mend = 'A roster has "lineup:", and may have "name:", "pitchers:" and "bench:".'
        raise problem(Span(source), "wrong-shape", "this is a rule file, not a roster", mend)
    check_format(said)
    check_shape(said, problems, "team")
    if "lineup" not in said and not said.broken:
        mend = 'List the batters under "lineup:".'
        raise problem(said.at, "too-few-players", "this roster has no lineup", mend)
    return said
