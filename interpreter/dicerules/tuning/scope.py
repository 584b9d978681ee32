"""What may change in a game, given `--table`, `--only` and `--pin`. It measures nothing, so a
game in which nothing can change is refused at once."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from dicerules import limits
from dicerules.diagnostics import UsageError, suggest
from dicerules.loading.loader import PartlyLoaded, load_recipe
from dicerules.loading.yaml.document import Mapping
from dicerules.rules.ruleset import Rules
from dicerules.text import fold, squeeze
from dicerules.tuning.cells import Finder
from dicerules.tuning.charts import NoCharts, TunableCharts, find_charts
from dicerules.tuning.knobs import panels_of
from dicerules.tuning.knobs.panel import TunableGame


class WhatMayChange:
    def __init__(
        self,
        rules: Rules,
        tables: Sequence[str],
        only: Sequence[str],
        pins: Sequence[str],
        *,
        may_drop: bool,
    ) -> None:
        rules, written, finder = _reloaded(rules)
        self.game = TunableGame(rules, written, finder, only, pins, may_drop)
        panels = panels_of(self.game)
        self.panels = [] if tables and not only else panels
        known = [*finder.tables, *self.game.names]
        for name in only:
            if squeeze(name) not in map(squeeze, known):
                cause = f'{rules.name} has no "{name:.{limits.NAME_LENGTH}}" that can be tuned.'
                raise UsageError(f"{cause}{self._of_rosters()}", suggest(fold(name), known))
        self._tables = [*tables, *filter(self.game.is_named, finder.tables)]
        self.charts: TunableCharts | None = None
        if only and not self._tables and not self.panels:
            raise UsageError("Nothing can change, since all that is named is pinned or fixed.")
        try:
            self.charts = self._charts(finder)
        except NoCharts as error:
            if not self.panels:
                others = "" if tables or only else " No rating, card or option can change either."
                raise UsageError(f"{error}{others}{self._of_rosters()}") from None
            if self._tables:
                raise

    def charts_of(self, rules: Rules) -> TunableCharts | None:
        """Of the game with its knobs turned, in which a pinned roll may have gone."""
        try:
            return self._charts(_reloaded(rules)[2])
        except UsageError:
            return None

    def _charts(self, finder: Finder) -> TunableCharts | None:
        game = self.game
        if game.only and not self._tables:
            with suppress(NoCharts):
                find_charts(finder, (), game.pins, game.pinnable)  # for a slip in a pin
            return None
        return find_charts(finder, self._tables, game.pins, game.pinnable)

    def _of_rosters(self) -> str:
        return (
            " Players are not tuned when a team comes from a roster."
            if self.game.has_rosters
            else ""
        )


def _reloaded(rules: Rules) -> tuple[Rules, Mapping, Finder]:
    so_far = PartlyLoaded()
    rules = load_recipe(rules.recipe, sealed=True, so_far=so_far)
    assert so_far.merged, "it has loaded"
    return rules, so_far.merged, Finder(rules, so_far.merged.mapping("tables"))
