"""What `run` and `play` share about saved games."""

from __future__ import annotations

import os
import re
from itertools import count
from typing import Any

from dicerules.cli.documents import require_fitting_name
from dicerules.diagnostics import Source, UsageError
from dicerules.loading.kinds import Sort, sort_at
from dicerules.play import saves
from dicerules.rules.ruleset import Rules


def open_saved(path: str, setup: dict[str, Any]) -> Source | None:
    """The text of a saved game, or None if the path is not meant as one."""
    if sort_at(path) is not Sort.SAVED_GAME:
        return None
    if any(value not in (None, (), {}) for value in setup.values()):
        raise UsageError(
            f"{path} is a saved game, which keeps its own options, teams and batting orders. "
            "Leave out the flags that set them."
        )
    return saves.read_source(path)


def require_name_of_a_save(name: str | None) -> None:
    if name is not None:
        require_fitting_name(name, [".json"], f'Name a saved game like "opener{saves.SUFFIX}".')


def free_name(rules: Rules) -> str:
    """`marshalls-baseball-1.game.json`, or the next number that is not taken."""
    stem = "-".join(re.findall(r"\w+", rules.name.casefold().replace("'", "")))[:40].strip("-")
    names = (f"{stem or 'game'}-{number}{saves.SUFFIX}" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
