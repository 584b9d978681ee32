"""The steps of loading in which releases differ. `stored.py` has those of earlier releases."""

from __future__ import annotations

from collections.abc import Iterable

from dicerules.diagnostics import Diagnostic, Problems, Source
from dicerules.loading.allow import judged
from dicerules.loading.rosters.reader import read_roster
from dicerules.loading.rosters.teams import TeamMaker
from dicerules.loading.sections.game import RulesBuilder
from dicerules.loading.yaml.document import Mapping
from dicerules.rules.ruleset import Recipe
from dicerules.rules.teams import Team


class FileReader:
    def judged(self, problems: Iterable[Diagnostic]) -> list[Diagnostic]:
        return judged(problems)

    def builder(self, merged: Mapping, recipe: Recipe, problems: Problems) -> RulesBuilder:
        return RulesBuilder(merged, recipe, problems)

    def roster(self, source: Source, maker: TeamMaker, batters: int, problems: Problems) -> Team:
        return read_roster(source, maker.for_roster(problems), batters)
