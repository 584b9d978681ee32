"""What `validate` says of a league file."""

from __future__ import annotations

from collections.abc import Mapping

from dicerules.diagnostics import RulesError, plural
from dicerules.lint.results import Report
from dicerules.loading.files import as_typed
from dicerules.season.reading import read_league


def check_league(
    name: str, copies: Mapping[str, str] | None = None, looked_at: set[str] | None = None
) -> Report:
    """It reads the game, every roster and both sheets. Proofs are for the game's own file."""
    try:
        league = read_league(name, copies, looked_at=looked_at)
    except RulesError as error:
        return Report(error.diagnostics)
    stages = [plural(len(league.schedule), "game")] * bool(league.schedule)
    stages += ["playoffs"] * bool(league.playoffs)
    game = as_typed(league.game.rules.recipe.rules)
    summary = f"{len(league.franchises)} teams play {' and '.join(stages)}. Each fits {game}."
    return Report(league.warnings, summary)
