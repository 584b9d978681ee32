"""Reads what the author is aiming at, and finds those figures in a game's summary."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

from dicerules import limits
from dicerules.diagnostics import UsageError, suggest
from dicerules.odds.results import SideOdds
from dicerules.rules.ruleset import Rules
from dicerules.rules.situation import SIDES
from dicerules.scoring import major_leagues
from dicerules.scoring.lines import FIGURES
from dicerules.scoring.summary import SideSummary, Summary
from dicerules.text import fold, plain, squeeze, whole_number

Aim: TypeAlias = int | str | Mapping[str, float]

OF_A_YEAR = ("runs", "avg", "obp", "slg")
_KEPT_IN_A_YEAR = ("home_runs", "walks", "strikeouts")
_OF_THE_GAME = ("tie", "extra_innings", "plate_appearances", "throws")
_OF_THE_SOLVER = ("regulation_runs", "runs_per_inning")
_CEILINGS = {"avg": 1, "obp": 1, "slg": 4, "win": 1, "tie": 1, "extra_innings": 1, "shutout": 1}
_SHORT = {"ba": "avg", "hr": "home_runs", "bb": "walks", "so": "strikeouts", "sb": "stolen_bases"}
_EXAMPLE = 'Give a year, such as 1968, or figures, such as "runs=4.5,avg=.250".'
_NUMBER = re.compile(r"([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+))(%?)")


class Target(NamedTuple):
    wanted: Mapping[str, float]
    kept: Mapping[str, float]  # a year's other rates, which must not dwindle to nothing
    credit: str


def read_target(aim: Aim, rules: Rules) -> Target:
    """In text, a figure with no value takes the year's, and one with a value overrides it."""
    years, given = [], dict[str, float | None]()
    for word, value in aim.items() if isinstance(aim, Mapping) else _pairs(str(aim)):
        if value is None and (year := whole_number(word)) is not None:
            years.append(year)
        elif (name := _known(str(word), rules)) in given:
            raise UsageError(f'The target has "{name}" twice. Give it once.')
        else:
            given[name] = None if value is None else _amount(name, str(value))
    if any(year < 1_000 for year in years) and given:
        raise UsageError('Commas part the figures, so write a decimal with a point: "runs=4.5".')
    if len(years) > 1:
        raise UsageError("The target has more than one year. Give one.")
    rates = major_leagues.rates(years[0]) if years else {}
    wanted = {name: rates[name] for name in OF_A_YEAR if rates}
    for name, amount in given.items():
        if amount is None and name not in rates:
            raise UsageError(f'The target has no value for "{name}". Write "{name}=NUMBER".')
        wanted[name] = rates[name] if amount is None else amount
    if not wanted:
        raise UsageError(f"The target is empty. {_EXAMPLE}")
    kept = {name: rates[name] for name in _KEPT_IN_A_YEAR if rates and name not in wanted}
    return Target(wanted, kept, major_leagues.credit(years[0]) if years else "")


def figure_of(summary: Summary, name: str) -> float:
    """One that is counted for each side is the mean of the two, unless it names a side."""
    bare, side = _without_side(name)
    if side:
        return _of_a_side(getattr(summary, side), bare)
    if name in (headline := summary.figures()):
        return headline[name] or 0.0
    return (_of_a_side(summary.away, name) + _of_a_side(summary.home, name)) / 2


def _of_a_side(side: SideSummary, name: str) -> float:
    if name.startswith("outcomes."):
        return side.outcomes.get(name.removeprefix("outcomes."), 0.0)
    if name in _OF_THE_SOLVER and not isinstance(side, SideOdds):
        raise UsageError(
            f'This game is large enough to be simulated, so it has no "{name}". Aim at "runs".'
        )
    return float(getattr(side if hasattr(side, name) else side.batting, name) or 0)


def _without_side(name: str) -> tuple[str, str]:
    bare, _, side = name.rpartition("_")
    return (bare, side) if side in SIDES and not name.startswith("outcomes.") else (name, "")


def _known(word: str, rules: Rules) -> str:
    of_a_team = (*OF_A_YEAR, *FIGURES, "shutout", *_OF_THE_SOLVER)
    names = [*of_a_team, *_OF_THE_GAME]
    names += (f"{name}_{side}" for name in ("win", "throws", *of_a_team) for side in SIDES)
    names += (f"outcomes.{name}" for name in rules.outcomes)
    if name := ({squeeze(name): name for name in names} | _SHORT).get(squeeze(word)):
        return name
    mend = suggest(fold(word), names, _EXAMPLE)
    raise UsageError(f'There is no figure "{word:.{limits.NAME_LENGTH}}". {mend}')


def _pairs(text: str) -> Iterator[tuple[str, str | None]]:
    tight = re.sub(r" ?[=:] ?", "=", " ".join(plain(text).split())).replace(" %", "%")
    # After a number, a space parts two figures as a comma does.
    for piece in re.split(r"[,;]|(?<=[0-9%]) ", tight):
        word, equals, value = piece.strip().partition("=")
        if word or equals:
            yield word, value if equals else None


def _amount(name: str, text: str) -> float:
    if not (found := _NUMBER.fullmatch(text)):
        shown = f"{text:.{limits.NAME_LENGTH}}"
        raise UsageError(f'"{name}" cannot be "{shown}". Give a number, such as 4.5, .250 or 10%.')
    bare = _without_side(name)[0]
    amount, most = float(found[1]) / (100 if found[2] else 1), _CEILINGS.get(bare, limits.NUMBER)
    if found[2] and bare not in _CEILINGS:
        raise UsageError(f'"{name}" is a count for each game, so give it with no "%".')
    if not 0 <= amount <= most:
        mend = f"Give a number from 0 to {most:,}."
        if bare in OF_A_YEAR[1:] and 100 <= amount < 1_000:
            mend = f'Did you mean "{name}=.{amount:.0f}"?'
        elif most == 1 and bare not in OF_A_YEAR and 1 < amount <= 100:
            mend = f'Did you mean "{name}={amount:g}%"?'
        raise UsageError(f'"{name}" cannot be {text:.20}. {mend}')
    return amount
