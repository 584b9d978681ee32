"""The slow half of checking a draft, which is done in a worker."""

from __future__ import annotations

from dicerules.api import validate
from dicerules.lint.results import Report
from dicerules.loading.loader import load_recipe
from dicerules.rules.ruleset import Recipe


def prove(recipe: Recipe) -> Report:
    """The recipe of a draft holds the text of all its files, so none is read again."""
    return validate(load_recipe(recipe, sealed=True, try_overlay=True))
