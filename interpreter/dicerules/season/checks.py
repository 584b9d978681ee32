"""What `validate` says of a league file."""

from __future__ import annotations

from collections.abc import Mapping

from dicerules.diagnostics import RulesError, plural
from dicerules.lint.results import Report
from dicerules.loading.files import as_typed
from dicerules.season.model import League
from dicerules.season.reading import read_league


def check_league(name: str, *, quick: bool = False) -> Report:
    league, report = loaded_league(name)
    return report if quick or not league else proved_league(league)


def loaded_league(
    name: str, copies: Mapping[str, str] | None = None, looked_at: set[str] | None = None
) -> tuple[League | None, Report]:
    """It reads the game, every roster and every sheet, and proves nothing."""
    try:
        league = read_league(name, copies, looked_at=looked_at)
    except RulesError as error:
        return None, Report(error.diagnostics)
    return league, Report(league.warnings, f"{_described(league)} Loaded, and not proved.")


def proved_league(league: League) -> Report:
    from dicerules.season.proving import prove_league

    errors, verdict, proved, states = prove_league(league)
    return Report((*errors, *league.warnings), f"{_described(league)} {verdict}", proved, states)


def _described(league: League) -> str:
    stages = [plural(len(league.schedule), "game")] if league.schedule else []
    if league.playoffs:
        stages.append("playoffs")
    game = as_typed(league.game.rules.recipe.rules)
    return f"{len(league.franchises)} teams play {' and '.join(stages)}. Each fits {game}."
