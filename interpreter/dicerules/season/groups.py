"""Finds slips in conferences and divisions, which would otherwise change the playoffs unseen."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from dicerules.diagnostics import Span, did_you_mean, listing, problem, suggest
from dicerules.loading.yaml.document import Mapping, Scalar
from dicerules.season.model import Franchise
from dicerules.text import squeeze


class _Member(NamedTuple):
    team: str
    group: str
    at: Span


def check_groups(franchises: Sequence[Franchise], said: Sequence[tuple[Scalar, Mapping]]) -> None:
    """`said` has each team's id and its entry in the league file."""
    conferences, divisions = [], defaultdict[str, list[_Member]](list)
    for one, (key, entry) in zip(franchises, said, strict=True):
        conference, division = (entry.scalar(kind) or key for kind in ("conference", "division"))
        conferences.append(_Member(one.name, one.conference, conference.at))
        divisions[one.conference].append(_Member(one.name, one.division, division.at))
    _check_names("conference", conferences)
    # Champions may meet, each from a conference of its own. But one alone has a pennant for free.
    larger = [name for name, members in divisions.items() if len(members) > 1]
    for team, name, at in conferences:
        if larger and name not in larger:
            mend = suggest(name, larger, f"Add a team to it, or use {listing(larger, 'or')}.")
            raise problem(at, "too-few-teams", f"{team} is alone in its conference", mend)
    for members in divisions.values():
        _check_names("division", members)


def _check_names(kind: str, members: Sequence[_Member]) -> None:
    names = Counter(member.group for member in members if member.group)
    usual = {squeeze(name): name for name, _ in reversed(names.most_common())}
    for team, name, at in members:
        if names and not name:
            message = f'{team} has no "{kind}", and other teams have'
            mend = f'Give it one, as in "{kind}: {next(iter(names))}".'
            raise problem(at, "missing-value", message, mend)
        if name and (meant := usual[squeeze(name)]) != name:
            message = f'this {kind} is spelt both "{name}" and "{meant}"'
            raise problem(at, "bad-value", message, did_you_mean(name, meant))
