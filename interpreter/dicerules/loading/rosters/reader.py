"""Reads a team from a file of its own, YAML or a sheet, and checks it against the game."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

from dicerules.diagnostics import Problems, RulesError, Source, Span, plural, problem
from dicerules.loading.kinds import is_sheet
from dicerules.loading.layers import check_format
from dicerules.loading.rosters.people import take_the_field
from dicerules.loading.rosters.sheet import RosterSheet
from dicerules.loading.rosters.teams import Teams
from dicerules.loading.yaml.document import Mapping
from dicerules.loading.yaml.reader import read_yaml
from dicerules.loading.yaml.shape import check_shape
from dicerules.rules.teams import Team
from dicerules.text import printable

_MEANWHILE = "Until then, the roster is read as dicerules 1.0 read it."


def read_roster(
    source: Source, maker: Teams, batters: int, edition: int, problems: Problems
) -> Team:
    """`batters` is how many the game's own lineup has. `problems` is for this roster alone.

    A roster that the first edition could read always loads. Where reading it better shows a
    fault, it is read in the old way, and the fault is a warning.
    """
    team = None
    with problems.gathered():
        team = _read(source, maker.for_roster(problems, edition), batters)
    errors = [found for found in problems if found.severity == "error"]
    if errors and edition > 1:
        with suppress(RulesError):
            plainly = _read(source, maker.for_roster(lesser := Problems(), 1), batters)
            lesser.raise_errors()
            warned = (replace(e, severity="warning", help=f"{e.help} {_MEANWHILE}") for e in errors)
            problems[:] = [*lesser, *warned]
            return plainly
    if team is None:
        raise RulesError()
    return team


def _read(source: Source, maker: Teams, batters: int) -> Team:
    problems = maker.problems
    sheet = RosterSheet(source, maker) if is_sheet(source) else None
    said = sheet.team(batters) if sheet else _read_yaml(source, problems)
    team = maker.team(said, printable(PurePosixPath(source.name).stem))
    if len(team.lineup) < batters and team.lineup and not said.broken:
        message = f"the lineup has {plural(len(team.lineup), 'batter')}"
        mend = f"Add {batters - len(team.lineup)} more."
        if sheet and team.pitchers:
            mend += ' For a pitcher to bat, give him a second row with the role "batter".'
        at = said.place("lineup")
        problems.error(at, "too-few-players", f"{message}, and this game needs {batters}", mend)
    (sheet or maker).check(team)
    team = take_the_field(team)
    if not sheet:
        return team
    problems[:] = map(sheet.by_row_and_column, problems)
    return replace(team, reading=sheet.reading(team))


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
