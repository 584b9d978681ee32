"""Makes a schedule of any length. It has no dice, so a league always has the same one.

First it settles who visits whom how often, and then `dating` spreads those games over the year.
Each team is at home for about half of its games. Where a conference's games cannot come out even,
one of its teams is a game short. If conferences meet at all, two such teams play each other.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations, zip_longest
from typing import NamedTuple

from dicerules import limits
from dicerules.diagnostics import UsageError
from dicerules.season.dating import Pair, dated, series_of
from dicerules.season.days import Calendar
from dicerules.season.model import Fixture, League


class Entrant(NamedTuple):
    """What a schedule must know of a team."""

    conference: str
    games: int
    division: str = ""
    rivals: int | None = None  # its games against each team of its division, if they are set apart


def generated(teams: Sequence[Entrant], across: int) -> tuple[Fixture, ...]:
    """`across` is how many of a team's games are against other conferences."""
    hosted, meetings = _across(teams, across), Counter[Pair]()

    def owed(among: Sequence[int]) -> dict[int, int]:
        played = _games_of(hosted) + _games_of(meetings)
        return {team: teams[team].games - played[team] for team in among}

    def outsiders(team: int, other: int) -> bool:
        return teams[team].conference != teams[other].conference

    def strangers(team: int, other: int) -> bool:
        return teams[team].division != teams[other].division

    everyone = range(len(teams))
    played = _games_of(hosted)
    _pair_off({t: min(across, teams[t].games) - played[t] for t in everyone}, meetings, outsiders)
    for conference in dict.fromkeys(one.conference for one in teams):
        members = [team for team in everyone if teams[team].conference == conference]
        if (rivals := teams[members[0]].rivals) is not None:
            _meet_equally(owed(members), meetings, lambda a, b: not strangers(a, b), rivals)
            # A small division has more games to play outside, and the others must keep room.
            is_uneven = len(set(Counter(teams[team].division for team in members).values())) > 1
            _meet_equally(owed(members), meetings, strangers, spare=2 * is_uneven)
            _pair_off(owed(members), meetings, strangers)
        _meet_equally(owed(members), meetings, int.__ne__)
        _pair_off(owed(members), meetings, int.__ne__)
    if across:
        _pair_off(owed(everyone), meetings, outsiders)
    for (first, second), count in meetings.items():
        odd_one = count % 2 * ((first + second) % 2)
        hosted[first, second] += count // 2 + odd_one
        hosted[second, first] += count - count // 2 - odd_one
    _even_out(hosted, len(teams), outsiders)
    return tuple(Fixture(number, *game) for number, game in enumerate(sorted(dated(+hosted)), 1))


def with_games(league: League, games: int) -> League:
    """The league with a season of another length, shared out among opponents as it was."""
    most = 2 * limits.GAMES // len(league.franchises)
    if not 1 <= games <= most:
        raise UsageError(f"Give each team from 1 game to the limit of {most:,}.")
    teams, whole = league.franchises, max(len(league.schedule), 1)
    outside = sum(teams[g.away].conference != teams[g.home].conference for g in league.schedule)
    across = games if len(league.conferences) == len(teams) else round(games * outside / whole)
    rivals = None
    pairs = sum(a.group == b.group for a, b in combinations(teams, 2))
    if league.schedule and pairs and any(one.division for one in teams):
        inside = sum(teams[g.away].group == teams[g.home].group for g in league.schedule)
        rivals = round(inside / pairs * games * len(teams) / (2 * whole))
    entrants = [Entrant(one.conference, games, one.division, rivals) for one in teams]
    return with_schedule(league, generated(entrants, across))


def with_schedule(league: League, schedule: tuple[Fixture, ...]) -> League:
    """Moves come at the same stage of the season. Lineups were for other games, and are dropped."""
    pace = schedule[-1].day / league.schedule[-1].day if schedule and league.schedule else 1
    moves = tuple(move._replace(day=1 + round((move.day - 1) * pace)) for move in league.moves)
    calendar = Calendar(schedule[-1].day if schedule else 0)
    return replace(league, schedule=schedule, calendar=calendar, moves=moves, lineups={})


def _games_of(meetings: Counter[Pair]) -> Counter[int]:
    played = Counter[int]()
    for (first, second), count in meetings.items():
        played[first] += count
        played[second] += count
    return played


def _across(teams: Sequence[Entrant], games: int) -> Counter[Pair]:
    """The games of each visitor at each host. Outsiders meet so seldom that they go by series."""
    sizes = Counter(one.conference for one in teams)
    divisions = Counter((one.conference, one.division) for one in teams)
    # Where no game is left for the other divisions, outsiders too are from a team's own region.
    regional = all(
        (one.rivals or 0) * (divisions[one.conference, one.division] - 1) >= one.games - games
        for one in teams
    )
    hosted, played, at_home = Counter[Pair](), [0] * len(teams), [0] * len(teams)
    halves = zip_longest(series_of(games - games // 2), series_of(games // 2))
    for turn, length in enumerate(length for both in halves for length in both if length):
        free = [team for team, one in enumerate(teams) if played[team] + length <= one.games]
        free.sort(key=lambda team: (sizes[teams[team].conference], played[team]))
        while free:
            team, own = free[0], teams[free.pop(0)]
            others = [other for other in free if teams[other].conference != own.conference]
            merits = (
                (
                    regional and teams[other].division != own.division,
                    played[other],
                    hosted[team, other] + hosted[other, team],
                    (place - turn) % len(others),
                    other,
                )
                for place, other in enumerate(others)
            )
            if others:
                other = min(merits)[-1]
                free.remove(other)
                home, away = sorted((team, other), key=at_home.__getitem__)
                hosted[away, home] += length
                at_home[home] += length
                at_home[away] -= length
                played[home] += length
                played[away] += length
    return hosted


def _meet_equally(
    owed: dict[int, int],
    meetings: Counter[Pair],
    may_meet: Callable[[int, int], bool],
    most: int = limits.GAMES,
    spare: int = 0,
) -> None:
    """Every pair meets as often as the team with least room allows, less `spare` times."""
    pairs = [pair for pair in combinations(owed, 2) if may_meet(*pair)]
    opponents = _games_of(Counter(pairs))
    room = min((owed[team] // count for team, count in opponents.items()), default=0)
    meetings.update(dict.fromkeys(pairs, max(min(room - spare, most), 0)))


def _pair_off(
    owed: dict[int, int], meetings: Counter[Pair], may_meet: Callable[[int, int], bool]
) -> None:
    """Those who are owed most go first. If the last may not meet, a game is split for them."""
    made: list[Pair] = []
    left: list[int] = []  # a team for each game that found no opponent

    def meet(team: int, other: int) -> None:
        made.append((min(team, other), max(team, other)))
        meetings[made[-1]] += 1

    while owed := {team: count for team, count in owed.items() if count > 0}:
        team = max(owed, key=owed.__getitem__)
        pairs = {o: (min(team, o), max(team, o)) for o in owed if may_meet(team, o)}
        if not pairs:
            left += [team] * owed.pop(team)
            continue
        other = min(pairs, key=lambda other: (-owed[other], meetings[pairs[other]]))
        meet(team, other)
        owed[team] -= 1
        owed[other] -= 1
    for team, other in zip(left[::2], left[1::2], strict=False):
        fit = (pair for pair in made if may_meet(team, pair[0]) and may_meet(other, pair[1]))
        if (split := max(fit, key=meetings.__getitem__, default=None)) is None:
            break
        made.remove(split)
        meetings[split] -= 1
        meet(team, split[0])
        meet(other, split[1])


def _even_out(hosted: Counter[Pair], teams: int, outsiders: Callable[[int, int], bool]) -> None:
    """Moves games to the other park, along a chain of teams, until none is out by more than one.

    It moves a pair's odd game if it can, and breaks up a short series only if it must.
    """
    movable: tuple[Callable[[int, int], bool], ...] = (
        lambda away, home: hosted[away, home] > hosted[home, away] and not outsiders(away, home),
        lambda away, home: hosted[away, home] > 2 and hosted[home, away] > 1,
        lambda away, home: hosted[away, home] > 0,
    )
    surplus = [0] * teams
    for (away, home), count in hosted.items():
        surplus[home] += count
        surplus[away] -= count
    while max(map(abs, surplus)) > 1:
        too_many = max(surplus) > 1
        givers = [team for team in range(teams) if surplus[team] > too_many]
        takers = {team for team in range(teams) if surplus[team] < too_many - 1}
        chain = next(filter(None, (_chain(givers, takers, teams, can) for can in movable)))
        for away, home in chain:
            hosted[away, home] -= 1
            hosted[home, away] += 1
            surplus[home] -= 2
            surplus[away] += 2


def _chain(
    givers: list[int], takers: set[int], teams: int, movable: Callable[[int, int], bool]
) -> list[Pair]:
    """The fewest games to move so that a giver hosts one less and a taker one more, or none."""
    chains: dict[int, list[Pair]] = {team: [] for team in givers}
    reached = list(givers)
    for home in reached:
        for away in range(teams):
            if away not in chains and movable(away, home):
                chains[away] = [*chains[home], (away, home)]
                reached.append(away)
                if away in takers:
                    return chains[away]
    return []
