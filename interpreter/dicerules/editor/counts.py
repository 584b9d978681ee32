"""How many balls make a walk, and how many strikes a strikeout, where the usual results count."""

from __future__ import annotations

from collections.abc import Iterator

from dicerules.diagnostics import UsageError
from dicerules.editor.draft import Draft
from dicerules.editor.running import with_effect
from dicerules.editor.usual import COUNT_LIMIT, usual

MOST = 9
# For each counter, the usual results that test it, and how far short of the end they stop.
_TESTS = {"balls": {"ball": 0}, "strikes": {"strike": 0, "foul_strike": 1}}


def counts_of(draft: Draft) -> dict[str, int]:
    found: dict[str, int] = {}
    for counter, tests in _TESTS.items():
        for like, short in tests.items():
            for _, limit in _outcomes_like(draft, like):
                found.setdefault(counter, limit + short)
    return found


def with_count(draft: Draft, counter: str, limit: int) -> Draft:
    if counter not in counts_of(draft) or not 1 <= limit <= MOST:
        raise UsageError(f"A count that is on a chart may run to a number from 1 to {MOST}.")
    for like, short in _TESTS[counter].items():
        effect = COUNT_LIMIT.sub(rf"\1 {limit - short}", usual()[like].do)
        for name, now in [*_outcomes_like(draft, like)]:
            draft = with_effect(draft, name, effect) if now + short != limit else draft
    return draft


def _outcomes_like(draft: Draft, like: str) -> Iterator[tuple[str, int]]:
    """Those that differ from a usual result in nothing but the number that they test."""
    outcomes = draft.so_far.rules.outcomes if draft.so_far.rules else {}
    for name, outcome in outcomes.items():
        text = outcome.effect.at.text.strip('"')
        if (limit := COUNT_LIMIT.search(text)) and usual()[like].is_effect(text):
            yield name, int(limit[2])
