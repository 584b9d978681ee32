"""The migration of what earlier releases stored, so that a game replays as it was played.

A saved game or a book holds the text of its files, and today some texts mean something else, or
are refused. Opening an old one adds a label to its files that names the release which read them.
The label goes wherever the files go: to another process, or into a new saved game. All that is
known of the old ways of reading is in this module.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Literal

from dicerules.diagnostics import Diagnostic, Problems, Source
from dicerules.loading.allow import unsilenced
from dicerules.loading.file_reader import FileReader
from dicerules.loading.files import Files
from dicerules.loading.rosters.columns import Titles
from dicerules.loading.rosters.positions import ON_THE_MOUND
from dicerules.loading.rosters.reader import read_roster
from dicerules.loading.rosters.sheet import RosterSheet
from dicerules.loading.rosters.spreadsheet import SheetRow
from dicerules.loading.rosters.squads import RosterRow, Squads
from dicerules.loading.rosters.teams import TeamMaker
from dicerules.loading.sections.game import RulesBuilder
from dicerules.loading.yaml import document
from dicerules.rules.kinds import Kind
from dicerules.rules.ruleset import Recipe
from dicerules.rules.teams import Team
from dicerules.text import fold, squeeze

_LABEL = "<stored by>"


def stored_by(release: Literal["1.0", "1.1"], files: Mapping[str, str]) -> dict[str, str]:
    """The files of a saved game or a book of that release, as this release holds them."""
    return {**files, _LABEL: release}


def is_labelled(files: Mapping[str, str]) -> bool:
    return _LABEL in files


def unlabelled(files: Mapping[str, str]) -> dict[str, str]:
    """For a book that takes new rules, which are read as any are today."""
    return {name: text for name, text in files.items() if name != _LABEL}


def reader_for(files: Files) -> FileReader:
    release = files.open(_LABEL).text if is_labelled(files.copies) else ""
    return {"1.0": _Release10, "1.1": _Release11}.get(release, FileReader)()


class _Release11(FileReader):
    def judged(self, problems: Iterable[Diagnostic]) -> list[Diagnostic]:
        """What is likely wrong was only warned of."""
        return [replace(found, likely_wrong=False) for found in unsilenced(problems)]

    def builder(self, merged: document.Mapping, recipe: Recipe, problems: Problems) -> RulesBuilder:
        """A kind of play had one name, so an outcome called `bb` was no walk.

        A fielder who pitched stayed on the mound when he was batted for, and when he came back
        to it, he still had the tallies of the inning in which he left.
        """
        builder = super().builder(merged, recipe, problems)
        builder.follows_fielders = False
        builder.kinds = {squeeze(k): k for k in Kind if k is not Kind.CATCHERS_INTERFERENCE}
        return builder

    def roster(self, source: Source, maker: TeamMaker, batters: int, problems: Problems) -> Team:
        """A roster with an error was read as 1.0 read it. A lineup was short without its DH."""
        first_try = Problems()
        with first_try.gathered():
            team = read_roster(source, maker.for_roster(first_try), batters)
            first_try.raise_errors()
            if len(team.lineup) >= batters:
                problems.extend(first_try)
                return team
        return _Release10().roster(source, maker, batters, problems)


class _Release10(_Release11):
    def builder(self, merged: document.Mapping, recipe: Recipe, problems: Problems) -> RulesBuilder:
        """Ratings with unlike decimals were compared by their digits."""
        builder = super().builder(merged, recipe, problems)
        builder.names.scope.aligns_decimals = False
        return builder

    def roster(self, source: Source, maker: TeamMaker, batters: int, problems: Problems) -> Team:
        """Words were taken just as they were written, as in a rule file."""
        literal = maker.for_roster(problems)
        literal.vocabulary = maker.vocabulary
        return read_roster(source, literal, batters, _Sheet10)


class _Squads10(Squads):
    def pitches(self, position: document.Scalar) -> bool:
        return fold(position.value) in ON_THE_MOUND


class _Sheet10(RosterSheet):
    """A column had one title, and each row under the titles was a player."""

    sorter = _Squads10

    def known_titles(self) -> Titles:
        titles = super().known_titles()
        titles.loose = {}
        return titles

    def read_rows(self, lines: Iterable[SheetRow]) -> None:
        for line in lines:
            if self.is_titles_or_totals(line, self.header):
                self.left_out.append(line)
            else:
                self.rows.append(RosterRow(line, self.header, self.player(line, self.header)))
