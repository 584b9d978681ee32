"""The `targets:` section. Its names and numbers are also those of `tune --target`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from math import inf

from dicerules import limits
from dicerules.diagnostics import Problems, UsageError, suggest
from dicerules.loading.yaml.document import Mapping, Scalar, as_scalar
from dicerules.rules.situation import SIDES
from dicerules.rules.targets import AVERAGES, CHANCES, ONLY_EXACT, OUTCOME, Target, without_side
from dicerules.scoring.lines import FIGURES
from dicerules.text import fold, plain, squeeze

_OF_A_TEAM = (*AVERAGES, *FIGURES, "shutout", *ONLY_EXACT)
_OF_THE_GAME = ("tie", "extra_innings", "plate_appearances", "throws")
_ALIASES = {"ba": "avg", "hr": "home_runs", "bb": "walks", "so": "strikeouts", "sb": "stolen_bases"}
_ALIASES |= dict.fromkeys(("average", "battingaverage"), "avg")  # as the reports print them
_ALIASES |= dict.fromkeys(("onbaseaverage", "onbasepercentage"), "obp")
_ALIASES |= dict.fromkeys(("slugging", "sluggingaverage", "sluggingpercentage"), "slg")
_ALIASES |= dict.fromkeys(("runspergame", "runsperteam"), "runs")
_CEILINGS = {"avg": 1, "obp": 1, "slg": 4} | dict.fromkeys(CHANCES, 1)
_NUMBER = re.compile(r"([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+))(%?)")
_RANGES = (
    r"(?:from )?(?P<low>[^ ]+?)(?: to | ?- ?)(?P<high>[^ ]+)",
    r"between (?P<low>[^ ]+) and (?P<high>[^ ]+)",
    r"at least (?P<low>[^ ]+)",
    r"(?P<low>[^ ]+) or more",
    r"(?:at most|up to) (?P<high>[^ ]+)",
    r"(?P<high>[^ ]+) or (?:less|fewer)",
)


def read_targets(said: Mapping, outcomes: Iterable[str], problems: Problems) -> tuple[Target, ...]:
    targets: dict[str, Target] = {}
    for _, key, node in said:
        with problems.gathered():
            try:
                figure = figure_named(key.name(), outcomes)
            except UsageError as error:
                raise key.refuse(error.cause, error.mend, "unknown-name") from None
            if figure in targets:
                raise key.refuse(f'"{figure}" has a target already', "Delete one of the two.")
            targets[figure] = _target(figure, as_scalar(node))
    return tuple(targets.values())


def _target(figure: str, text: Scalar) -> Target:
    written = " ".join(plain(text.text()).lower().split()).replace(" %", "%")
    found = next(filter(None, (re.fullmatch(form, written[:200]) for form in _RANGES)), None)
    if not found:
        mend = 'Write a range, such as "4.2 to 4.8", "at least .240" or "at most 10%".'
        raise text.refuse(f'"{text.value:.{limits.NAME_LENGTH}}" is not a range', mend)
    low, high = map(found.groupdict().get, ("low", "high"))
    if low and high and high.endswith("%") and not low.endswith("%"):
        low += "%"
    try:
        ends = amount_of(figure, low) if low else -inf, amount_of(figure, high) if high else inf
    except UsageError as error:
        raise text.refuse(error.cause, error.mend) from None
    if ends[0] > ends[1]:
        raise text.refuse("this range runs downward", f'Write "{high} to {low}".')
    return Target(text.at, figure, *ends, written)


def figure_named(word: str, outcomes: Iterable[str]) -> str:
    names = [*_OF_A_TEAM, *_OF_THE_GAME]
    names += (f"{name}_{side}" for name in ("win", "throws", *_OF_A_TEAM) for side in SIDES)
    names += (OUTCOME + name for name in outcomes)
    if name := ({squeeze(name): name for name in names} | _ALIASES).get(squeeze(word)):
        return name
    mend = suggest(fold(word), names, "The usual ones are runs, avg, obp, slg and home_runs.")
    raise UsageError(f'There is no figure "{word:.{limits.NAME_LENGTH}}".', mend)


def amount_of(figure: str, text: str) -> float:
    refusal = f'"{figure}" cannot be "{text:.20}".'
    if not (found := _NUMBER.fullmatch(text)):
        raise UsageError(refusal, "Give a number, such as 4.5, .250 or 10%.")
    bare = without_side(figure)[0]
    amount, most = float(found[1]) / (100 if found[2] else 1), _CEILINGS.get(bare, limits.NUMBER)
    if found[2] and bare not in _CEILINGS:
        raise UsageError(refusal, 'It is a count for each game, so give it with no "%".')
    if bare in AVERAGES and 100 <= amount < 1_000:
        raise UsageError(refusal, f'Did you mean ".{amount:.0f}"?')
    if bare in CHANCES and 1 < amount <= 100:
        raise UsageError(refusal, f'Did you mean "{amount:g}%"?')
    if not 0 <= amount <= most:
        raise UsageError(refusal, f"Give a number from 0 to {most:,}.")
    return amount
