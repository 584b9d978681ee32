"""A roster that is refused is never written, so its problems are put where they come from."""

from __future__ import annotations

from collections.abc import Sequence

from dicerules.diagnostics import Diagnostic
from dicerules.rules.ruleset import Rules
from dicerules.statistics.squads import Assignment


def traced(found: Diagnostic, rules: Rules, team: str, places: Sequence[Assignment]) -> Diagnostic:
    """`found` is in the roster of `team`, which has a row of titles and then the `places`."""
    place = places[found.line - 2] if 2 <= found.line < len(places) + 2 else None
    formulas = [one for each in rules.formulas.values() for one in each]
    if found.missing:
        rating, read_at = found.missing
        pitches = place is not None and place.role == "pitcher"
        given = formulas if pitches or not place else rules.formulas.get("batters", ())
        if all(one.name != rating for one in given):
            under = ' under "batters:"' if place and not pitches else ""
            message = f'"from_statistics" has no formula for "{rating}"{under}'
            mend = f'Add one, or give that attribute a "default". The rules read it at {read_at}.'
            return Diagnostic(formulas[0].at, "missing-value", message, mend)
    whom = f"{place.record.name} of {team}" if place else team
    message = f"the statistics of {whom} do not fit this game: {found.cause}"
    mend = 'Change the statistics, or the game and its formulas under "from_statistics:".'
    return Diagnostic(place.record.at if place else formulas[0].at, found.code, message, mend)
