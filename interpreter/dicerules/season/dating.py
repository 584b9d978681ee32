"""Spreads a season's games over its days, as series of two to four.

The year is cut into turns, in each of which a team has at most one series. Each pair's series fall
due at even steps through the year, and no pair meets in two turns running if it can be helped.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TypeAlias

Pair: TypeAlias = tuple[int, int]

_SERIES = 3  # games in a row in one park, as near as may be
_DAYS_A_GAME = 1.12  # the rest are days off
_GOLDEN = (5**0.5 - 1) / 2  # its multiples fall evenly between whole numbers


def series_of(games: int) -> list[int]:
    """The lengths of the series that so many games in one park make."""
    count = max(round(games / _SERIES), 1) if games else 0
    return [(games + place) // count for place in range(count)]


def dated(hosted: Counter[Pair]) -> Iterator[tuple[int, int, int]]:
    """The day, the visitor and the host of each game, given those of each visitor at each host."""
    year, free_on = _Year(hosted), defaultdict[int, int](lambda: 1)
    games = Counter[int]()
    for pair, count in hosted.items():
        games.update(dict.fromkeys(pair, count))
    days = _DAYS_A_GAME * max(games.values(), default=0) / max(year.left.values(), default=1)
    turn = 0
    while year.left:
        for away, home, length in year.next_turn():
            first = max(1 + int(turn * days), free_on[away], free_on[home])
            yield from ((first + game, away, home) for game in range(length))
            free_on[away] = free_on[home] = first + length
        turn += 1


class _Year:
    """The series that are still to be given their days."""

    def __init__(self, hosted: Counter[Pair]) -> None:
        self.series = defaultdict[Pair, list[int]](list)  # by visitor and host
        self.left = Counter[int]()  # each team's
        meetings = Counter[Pair]()
        for place, (pair, count) in enumerate(sorted(hosted.items())):
            lengths = series_of(count)
            self.series[pair] = lengths[place % len(lengths) :] + lengths[: place % len(lengths)]
            self.left.update(dict.fromkeys(pair, len(lengths)))
            meetings[min(pair), max(pair)] += len(lengths)
        # When each team's next series with each other falls due, as a share of the year.
        self.due = defaultdict[int, dict[int, float]](dict)
        self.step = {pair: 1 / count for pair, count in meetings.items()}
        for place, ((first, second), step) in enumerate(self.step.items()):
            self.due[first][second] = self.due[second][first] = (place * _GOLDEN % 1) * step
        self.last: dict[int, int] = {}  # each team's latest opponent
        self.at_home = Counter[int]()  # its games there so far, less those on the road

    def next_turn(self) -> Iterator[tuple[int, int, int]]:
        """The visitor, the host and the length of each series."""
        partner = self._partners(again=False) or self._partners(again=True)
        self.last |= partner
        for first, second in ((one, other) for one, other in partner.items() if one < other):
            away, home = max(((first, second), (second, first)), key=self._claim)
            length = self.series[away, home].pop()
            self.at_home.update({home: length, away: -length})
            self.left -= Counter((first, second))
            if self.series[away, home] or self.series[home, away]:
                self.due[first][second] += self.step[first, second]
                self.due[second][first] = self.due[first][second]
            else:
                del self.due[first][second], self.due[second][first]
            yield away, home, length

    def _claim(self, pair: Pair) -> tuple[int, int]:
        return len(self.series[pair]), self.at_home[pair[0]] - self.at_home[pair[1]]

    def _partners(self, *, again: bool) -> dict[int, int]:
        """Teams with most left to play choose first. Others change partners to let one in."""
        partner: dict[int, int] = {}
        choices = {
            team: sorted(
                (o for o in due if again or (self.last.get(team), self.last.get(o)) != (o, team)),
                key=due.__getitem__,
            )
            for team, due in self.due.items()
        }

        def pair_up(team: int, seen: set[int]) -> bool:
            seen.add(team)
            for other in choices[team]:
                if other not in partner and other not in seen:
                    partner[team], partner[other] = other, team
                    return True
            for other in choices[team]:
                if other not in seen and partner[other] not in seen:
                    seen.add(other)
                    if pair_up(partner[other], seen):
                        partner[team], partner[other] = other, team
                        return True
            return False

        for team, _ in self.left.most_common():
            if team not in partner:
                pair_up(team, set())
        return partner
