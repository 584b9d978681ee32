"""The other games that a file holds: those that a flag reaches, without an edit."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from dicerules.loading.rosters.people import take_the_field
from dicerules.rules.ruleset import Recipe, Rules
from dicerules.text import fold

_MOST_SWITCHES = 4  # of which every mix is tried


def flipped_switches(rules: Rules) -> Iterator[tuple[str, Rules]]:
    """With the flags that do it. What the caller has chosen stays as it is."""
    recipe, free = rules.recipe, switches(rules)
    sizes = range(1, len(free) + 1) if mixes_all(rules) else [1]
    for names in (names for size in sizes for names in combinations(free, size)):
        flips = {name: "no" if rules.option(name) else "yes" for name in names}
        flipped = replace(recipe, settings={**recipe.settings, **flips})
        flags = Recipe(rules="", settings=flips).flags()
        yield flags, replace(rules.with_settings(flips), recipe=flipped)


def other_visitors(rules: Rules) -> Iterator[tuple[str, Rules]]:
    """Likewise, for each team of the file that is not playing."""
    recipe = rules.recipe
    if recipe.changes_teams or any(recipe.names):
        return
    for name, team in rules.teams.items():
        if team.name not in (side.name for side in rules.sides):
            sides = (take_the_field(team), rules.sides[1])
            visiting = replace(recipe, teams=(name, None))
            yield f"--away {name}", replace(rules.between(*sides), recipe=visiting)


def switches(rules: Rules) -> list[str]:
    """The options that are yes or no, and that the caller has not set."""
    chosen = set(map(fold, rules.recipe.settings))
    return [n for n, one in rules.options.items() if type(one.value) is bool and n not in chosen]


def mixes_all(rules: Rules) -> bool:
    return len(switches(rules)) <= _MOST_SWITCHES
