"""Finds who is who across the rosters of a league."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence

from dicerules.season.model import Franchise, Person
from dicerules.text import fold, numbered

_NAMELESS = ("batter", "pitcher", "player", "reserve")


def people_of(franchises: Sequence[Franchise]) -> dict[str, Person]:
    """Two rosters have the same man only if both give him the same id and the same name.

    The name matters because ids may be the numbers on their shirts. Two teams that are made from
    one roster have no one in common, nor have the "1927 Yankees" and the "1928 Yankees".
    """
    found = defaultdict[tuple[object, ...], dict[int, str]](dict)
    names: dict[tuple[int, str], str] = {}
    copies = defaultdict[str, int](int)
    for team, franchise in enumerate(franchises):
        copies[franchise.roster] += 1
        edition = (copies[franchise.roster], *re.findall(r"\b[12]\d{3}\b", franchise.name))
        for player in franchise.team.players:
            name = _unnumbered(names.setdefault((team, player.id), player.name))
            is_known = player.id in franchise.given_ids and name not in _NAMELESS
            found[(player.id, name, edition) if is_known else (player.id, team)][team] = player.id
    batters = [{player.id for player in one.batters} for one in franchises]
    pitchers = [{player.id for player in one.team.pitchers} for one in franchises]
    taken = {own for _, own in names}
    people: dict[str, Person] = {}
    for teams in found.values():
        first, own = next(iter(teams.items()))
        free = (n for n in numbered(own) if n not in people and (n == own or n not in taken))
        person = Person(
            id=next(free),
            name=names[first, own],
            teams=teams,
            bats=any(own in batters[team] for team in teams),
            pitches=any(own in pitchers[team] for team in teams),
        )
        people[person.id] = person
    return people


def _unnumbered(name: str) -> str:
    """Namesakes on one team are numbered."""
    return fold(name.rstrip("0123456789 ") or name)
