"""Makes a schedule of any length. It has no dice, so a league always has the same one.

Teams that meet at all meet about equally often, and each is at home for about half of its games.
Where a conference's games cannot come out even, one of its teams is a game short. If conferences
meet at all, two such teams play each other.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import TypeAlias

from dicerules import limits
from dicerules.diagnostics import UsageError
from dicerules.season.model import Fixture, League

Pair: TypeAlias = tuple[int, int]

_SERIES = 3  # games in a row in one park
_DAYS_RUNNING = 12  # after so many, a team has a day off before its next series


def generated(conferences: Sequence[str], games: int, across: int) -> tuple[Fixture, ...]:
    """Each team's conference, the games that each plays, and how many are against outsiders."""
    teams = range(len(conferences))
    meetings = Counter[Pair]()

    def outsiders(team: int, other: int) -> bool:
        return conferences[team] != conferences[other]

    _pair_off(dict.fromkeys(teams, across), meetings, outsiders)
    played = _games_of(meetings)
    for conference in dict.fromkeys(conferences):
        owed = {team: games - played[team] for team in teams if conferences[team] == conference}
        rounds = min(owed.values()) // (len(owed) - 1) if len(owed) > 1 else 0
        meetings.update(dict.fromkeys(combinations(owed, 2), rounds))
        left = {team: count - rounds * (len(owed) - 1) for team, count in owed.items()}
        _pair_off(left, meetings, int.__ne__)
    if across:
        played = _games_of(meetings)
        _pair_off({team: games - played[team] for team in teams}, meetings, outsiders)
    dated = sorted(_dated(_hosted(+meetings), len(conferences)))
    return tuple(Fixture(number, *game) for number, game in enumerate(dated, 1))


def with_games(league: League, games: int) -> League:
    """The league with a season of another length, as much of it against outsiders as before."""
    most = 2 * limits.GAMES // len(league.franchises)
    if not 1 <= games <= most:
        raise UsageError(f"Give each team from 1 game to the limit of {most:,}.")
    conferences = [one.conference for one in league.franchises]
    outside = sum(conferences[game.away] != conferences[game.home] for game in league.schedule)
    across = round(games * outside / max(len(league.schedule), 1))
    if len(league.conferences) == len(conferences):
        across = games
    return replace(league, schedule=generated(conferences, games, across))


def _games_of(meetings: Counter[Pair]) -> Counter[int]:
    played = Counter[int]()
    for pair, count in meetings.items():
        played.update(dict.fromkeys(pair, count))
    return played


def _pair_off(
    owed: dict[int, int], meetings: Counter[Pair], may_meet: Callable[[int, int], bool]
) -> None:
    """Taking those who are owed most first leaves nobody with games and no opponent."""
    while owed := {team: count for team, count in owed.items() if count > 0}:
        team = max(owed, key=owed.__getitem__)
        pairs = {o: (min(team, o), max(team, o)) for o in owed if may_meet(team, o)}
        if not pairs:
            del owed[team]
            continue
        other = min(pairs, key=lambda other: (-owed[other], meetings[pairs[other]]))
        meetings[pairs[other]] += 1
        owed[team] -= 1
        owed[other] -= 1


def _hosted(meetings: Counter[Pair]) -> Counter[Pair]:
    """The games of each visitor at each host.

    The odd games are walked as trails, so a team that hosts one on the way in visits on the way
    out. Trails start from teams with an odd number of them, which are then out by only one.
    """
    hosted = Counter[Pair]()
    odd: dict[int, list[int]] = {}
    for (first, second), count in meetings.items():
        hosted[first, second] = hosted[second, first] = count // 2
        if count % 2:
            odd.setdefault(first, []).append(second)
            odd.setdefault(second, []).append(first)
    while any(odd.values()):
        away = max(odd, key=lambda team: (len(odd[team]) % 2, len(odd[team])))
        while odd[away]:
            home = odd[away].pop()
            odd[home].remove(away)
            hosted[away, home] += 1
            away = home
    return +hosted


def _dated(hosted: Counter[Pair], teams: int) -> Iterator[tuple[int, int, int]]:
    """Each day, the free teams with most left to play start a series with whom they owe most."""
    whole, left = hosted.copy(), _games_of(hosted)
    free_on, running, at_home = [1] * teams, [0] * teams, [0] * teams
    # In a short season, long series would leave some teams idle while the others finish.
    longest = _SERIES if max(left.values(), default=0) >= _SERIES * teams else 1
    day = 1
    while hosted:
        free = sorted((t for t in range(teams) if free_on[t] <= day), key=lambda t: -left[t])
        while free:
            team = free.pop(0)
            pairs = [p for other in free for p in ((other, team), (team, other)) if p in hosted]
            if not pairs:
                running[team] = 0
                continue
            away, home = pair = max(
                pairs, key=lambda p: (hosted[p] / whole[p], at_home[p[0]] - at_home[p[1]])
            )
            length = -(-hosted[pair] // -(-hosted[pair] // longest))  # four games are two and two
            yield from ((day + game, away, home) for game in range(length))
            free.remove(home if team == away else away)
            hosted[pair] -= length
            if not hosted[pair]:
                del hosted[pair]
            at_home[away] -= length
            at_home[home] += length
            for one in pair:
                left[one] -= length
                running[one] += length
                rests = running[one] >= _DAYS_RUNNING
                free_on[one], running[one] = day + length + rests, 0 if rests else running[one]
        day += 1
