"""An option's value. A switch is a house rule, so it is thrown only if the author names it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from dicerules.text import fold
from dicerules.tuning.knobs.panel import Knob, Panel, Steps, TunableGame, Turned
from dicerules.tuning.results import Adjustment

_LEAST_REACH = 5


def panels(game: TunableGame) -> Iterator[Panel]:
    chosen = set(map(fold, game.rules.recipe.settings))
    for name, (_, value, _) in game.rules.options.items():
        if name in chosen or not game.may_change(name):
            continue
        if not isinstance(value, bool):
            reach = max(2 * abs(value), _LEAST_REACH)
            knob = Knob(1 - value if value > 0 else -reach, reach, max(abs(value) // 5, 1))
            yield Panel([knob], partial(_turn, name, value))
        elif game.is_named(name):
            yield Panel([Knob(-value, 1 - value, 1)], partial(_turn, name, value))


def _turn(name: str, value: bool | int, steps: Steps) -> Turned:
    before, after = str(value), str(value + sum(steps.values()))
    if isinstance(value, bool):
        before, after = ("yes", "no") if value else ("no", "yes")
    said = Adjustment("option", name, f"{after}, in place of {before}")
    return Turned({("options", name): after}, [said])
