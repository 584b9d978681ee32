"""Reads what the author is aiming at: a year, figures, or else the targets in the file."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

from dicerules.diagnostics import UsageError
from dicerules.loading.sections.targets import amount_of, figure_named
from dicerules.rules.ruleset import Rules
from dicerules.rules.targets import Target
from dicerules.scoring import major_leagues
from dicerules.text import plain, whole_number

Aim: TypeAlias = int | str | Mapping[str, float] | None

_OF_A_YEAR = ("runs", "avg", "obp", "slg")
_KEPT_IN_A_YEAR = ("home_runs", "walks", "strikeouts")
_EXAMPLE = 'Give a year, such as 1968, or figures, such as "runs=4.5,avg=.250".'


class Goal(NamedTuple):
    """It has either figures that are `wanted`, or the file's `targets`."""

    wanted: Mapping[str, float] = {}
    kept: Mapping[str, float] = {}  # a year's other rates, which must not dwindle to nothing
    credit: str = ""
    targets: tuple[Target, ...] = ()

    def __str__(self) -> str:
        ranges = (f"{target.figure} {target.written}" for target in self.targets)
        return ", ".join((*ranges, *(f"{name}={value:g}" for name, value in self.wanted.items())))


def read_goal(aim: Aim, rules: Rules) -> Goal:
    """In text, a figure with no value takes the year's, and one with a value overrides it."""
    if aim is None and not rules.targets:
        mend = 'Add "--target 1968" or "--target runs=4.5", or give the file "targets:".'
        raise UsageError(f"There is nothing to aim at, since {rules.name} has no targets.", mend)
    if aim is None:
        return Goal(targets=rules.targets)
    years, given = [], dict[str, float | None]()
    for word, value in aim.items() if isinstance(aim, Mapping) else _pairs(str(aim)):
        if value is None and (year := whole_number(word)) is not None:
            years.append(year)
        elif (name := figure_named(str(word), rules.outcomes)) in given:
            raise UsageError(f'The target has "{name}" twice. Give it once.')
        else:
            given[name] = None if value is None else amount_of(name, str(value))
    if any(year < 1_000 for year in years) and given:
        raise UsageError('Commas part the figures, so write a decimal with a point: "runs=4.5".')
    if len(years) > 1:
        raise UsageError("The target has more than one year. Give one.")
    rates = major_leagues.rates(years[0]) if years else {}
    wanted = {name: rates[name] for name in _OF_A_YEAR if rates}
    for name, amount in given.items():
        if amount is None and name not in rates:
            raise UsageError(f'The target has no value for "{name}". Write "{name}=NUMBER".')
        wanted[name] = rates[name] if amount is None else amount
    if not wanted:
        raise UsageError(f"The target is empty. {_EXAMPLE}")
    kept = {name: rates[name] for name in _KEPT_IN_A_YEAR if rates and name not in wanted}
    return Goal(wanted, kept, major_leagues.credit(years[0]) if years else "")


def _pairs(text: str) -> Iterator[tuple[str, str | None]]:
    tight = re.sub(r" ?[=:] ?", "=", " ".join(plain(text).split())).replace(" %", "%")
    # After a number, a space parts two figures as a comma does.
    for piece in re.split(r"[,;]|(?<=[0-9%]) ", tight):
        word, equals, value = piece.strip().partition("=")
        if word or equals:
            yield word, value if equals else None
