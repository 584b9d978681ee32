"""Facts as the codes that a card's lines test, and those tests in words."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import assert_never

from dicerules.manager.facts import NumberFact, Seen, VisibleFact
from dicerules.manager.lines import Test
from dicerules.play.situations import ordinal


class FactCodes:
    """Of the facts that are not the same in all that was seen."""

    def __init__(self, sights: Iterable[Seen]) -> None:
        values = defaultdict[VisibleFact, set[NumberFact | str]](set)
        for seen in sights:
            for fact, value in seen.items():
                values[fact].add(value)
        self._values = {fact: sorted(some) for fact, some in values.items() if len(some) > 1}
        self.ordered = [fact.kind != "phrase" for fact in self._values]

    def codes(self, seen: Seen) -> list[int]:
        known = self._values.items()
        return [some.index(seen[f]) + 1 if seen.get(f) in some else 0 for f, some in known]

    def said(self, test: Test) -> str:
        fact, values = [*self._values.items()][test.fact]
        low, high = values[test.low - 1], values[test.high - 1]
        if isinstance(low, str) or isinstance(high, str):
            return str(low)
        exact = low == high and fact.kind in ("outs", "number")
        open_low, open_high = low == values[0] and not exact, high == values[-1] and not exact
        return said_of(fact, None if open_low else low, None if open_high else high)


def said_of(fact: VisibleFact, low: NumberFact | None, high: NumberFact | None) -> str:
    """A clause for a range of a number, which is open where an end is None."""
    match fact.kind:
        case "outs":
            if high and not high.value:
                return "nobody is out"
            return f"{_range(low, high)} {'is' if high and high.value == 1 else 'are'} out"
        case "inning":
            first, last = (end and ordinal(end.value) for end in (low, high))
            if first and last:
                return f"it is the {first if first == last else f'{first} to the {last}'} inning"
            return f"it is the {first or last} inning or {'later' if first else 'earlier'}"
        case "lead":
            return f"you are {_lead(low and low.value, high and high.value)}"
        case "number" | "phrase":
            return f"{fact.name} is {_range(low, high)}"
        case _:
            assert_never(fact.kind)


def _range(low: NumberFact | None, high: NumberFact | None) -> str:
    if low and high:
        between = "or" if high.value == low.value + 1 else "to"
        return low.text if low == high else f"{low.text} {between} {high.text}"
    return f"{low.text} or more" if low else f"{high and high.text} or less"


def _lead(low: int | None, high: int | None) -> str:
    def score(lead: int) -> str:
        return f"{'ahead' if lead > 0 else 'behind'} by {abs(lead)}" if lead else "tied"

    if low is not None and high is not None:
        return score(low) if low == high else f"from {score(low)} to {score(high)}"
    way, end = ("ahead", low) if high is None else ("behind", -high)
    back = "behind" if way == "ahead" else "ahead"
    assert end is not None
    if end < 0:
        return f"not {back} by more than {-end}"
    return {0: f"tied or {way}", 1: way}.get(end, f"{way} by {end} or more")
