"""Works out when a man changed teams, which neither the statistics nor a game log says.

The statistics have his stints in order, with his games in each. The log has days on which he was
seen: he started, won, lost or saved. He moved after he was last seen with one team, and by the day
that he was first seen with the next. Where the log shows most of his games, as it does a
regular's, he came or went near one of those days. Otherwise his games are spread evenly.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import NamedTuple

from dicerules.statistics.records import RealClub, Stint

_MOST = 0.75


class Sighting(NamedTuple):
    day: date
    club: RealClub


@dataclass
class _Spell:
    club: RealClub
    games: float
    seen: list[date] = field(default_factory=list)

    @property
    def gap(self) -> timedelta | None:
        """The usual time between his games, if most of them were seen."""
        if len(self.seen) < max(_MOST * self.games, 2):
            return None
        return (self.seen[-1] - self.seen[0]) / (len(self.seen) - 1)


def spells(
    records: Mapping[RealClub, Stint], seen: Sequence[Sighting], first: date, last: date
) -> Iterator[tuple[date, RealClub]]:
    """The day on which each of his spells began, in a season that ran from `first` to `last`."""
    stints = [(n, club, games) for club, r in records.items() for n, games in r.stints.items()]
    career = [_Spell(club, games) for _, club, games in sorted(stints, key=lambda one: one[0])]
    place = 0
    for day, club in seen:
        later = (n for n in range(place, len(career)) if career[n].club is club)
        if (found := next(later, None)) is None:
            found = min(place + 1, len(career))
            career.insert(found, _Spell(club, 1))
        place = found
        career[place].seen.append(day)
    whole, before, began = max(sum(spell.games for spell in career), 1), 0.0, first
    for place, spell in enumerate(career):
        if place:
            earliest = max([began, *career[place - 1].seen]) + timedelta(1)
            latest = min([last, *(day for later in career[place:] for day in later.seen)])
            likely = first + (last - first) * (before / whole)
            if spell.gap is not None:
                likely = latest - spell.gap / 2
            elif (gap := career[place - 1].gap) is not None:
                likely = earliest + gap / 2
            began = min(max(likely, earliest), latest)
        yield began, spell.club
        before += spell.games
