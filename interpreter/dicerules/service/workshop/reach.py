"""Which files a text that was typed into the page may bring in."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from dicerules.diagnostics import RulesError
from dicerules.loading.files import YAML_SUFFIXES
from dicerules.loading.loader import load_recipe
from dicerules.rules.ruleset import Recipe
from dicerules.service.shelf import Shelf


@dataclass(frozen=True)
class Reach:
    """The rule files on the shelf, and those that the file on the disk already extends."""

    shelf: Shelf
    file: str | None

    def __call__(self, path: str) -> bool:
        if path in self.shelf.files:
            return True
        is_rules = path.lower().endswith(YAML_SUFFIXES)
        return (is_rules and self.shelf.holds(path)) or path in self._extended

    @cached_property
    def _extended(self) -> set[str]:
        """The page never saves a mention that it may not follow, so the author wrote these."""
        paths: set[str] = set()
        if self.file:
            with suppress(RulesError):
                load_recipe(Recipe(rules=self.file), try_overlay=True, looked_at=paths)
        return paths
