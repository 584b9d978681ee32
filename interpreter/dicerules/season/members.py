"""Each person's place with each team, and how much he is to play there."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from dicerules.rules.teams import Player
from dicerules.season.model import Figures, League, Person, Role

_TURNS_IN_A_GAME, _FACED_IN_A_START, _FACED_IN_RELIEF = 4.2, 27, 6
_BATTERS_AN_OUT = 1.43
_DAYS_BETWEEN_STARTS = 4
_BUSIER_THAN_ANYBODY = 1.1  # a man who is with a team only briefly is never used more than this
_COVERS = {"of": ("lf", "cf", "rf"), "if": ("1b", "2b", "3b", "ss")}


@dataclass(eq=False)
class TeamMember:
    """The three shares are for each game that he is with the team."""

    person: Person
    team: int
    id: str  # as this team's lineups know him
    listed_by: int  # the team whose roster has his ratings
    batter: Player | None
    pitcher: Player | None
    place: int | None  # in the roster's batting order
    in_rotation: bool
    positions: frozenset[str]
    changes: list[tuple[int, bool]] = field(default_factory=list)  # days, and whether he is there
    turns: float = 0
    faced: float = 0
    starts: float = 0
    relieves: bool = False


class _Use(NamedTuple):
    """In a whole season. None is unknown."""

    turns: float | None
    faced: float | None
    starts: float | None
    reliefs: float


def members_of(league: League) -> list[list[TeamMember]]:
    """For each team: its roster in order, and then those who join it."""
    teams = [list(_listed(league, team)) for team in range(len(league.franchises))]
    listed = {(one.team, one.person.id): one for members in teams for one in members}
    for move in league.moves:
        if isinstance(move.to, int) and (move.to, move.person) not in listed:
            person = league.people[move.person]
            guest = _as_a_guest(listed[next(iter(person.teams)), person.id], move.to)
            teams[move.to].append(listed.setdefault((move.to, person.id), guest))
    _follow_moves(league, listed)
    days = defaultdict[int, list[int]](list)
    for game in league.schedule:
        for team in game.teams:
            days[team].append(game.day)
    games = {one: _games_with_the_team(one, days[one.team]) for one in listed.values()}
    in_all = defaultdict[str, int](int)
    for one, count in games.items():
        in_all[one.person.id] += count
    for one in games:  # a line for each team is of his time there. Any other is of his whole season
        if len(one.person.teams) == 1 or one.listed_by != one.team:
            games[one] = in_all[one.person.id]
    for team, members in enumerate(teams):
        _share_out(league, members, [games[one] for one in members], len(days[team]))
    return teams


def days_between_starts(members: Sequence[TeamMember]) -> int:
    """No longer than the wait for a turn, in a short rotation."""
    starts = [one.starts for one in members if one.listed_by == one.team]
    return min(_DAYS_BETWEEN_STARTS, round(sum(starts) / (max(starts) or 1) - 0.49))


def _listed(league: League, team: int) -> Iterator[TeamMember]:
    franchise = league.franchises[team]
    batters = {player.id: player for player in franchise.batters}
    pitchers = {player.id: player for player in franchise.team.pitchers}
    places = {player.id: place for place, player in enumerate(franchise.team.lineup)}
    rotation = {player.id for player in franchise.team.pitchers[: franchise.rotation]}
    for who in (*(who for who in batters if who not in pitchers), *pitchers):
        batter = batters.get(who)
        own = [str(batter.attributes.get("position", ""))] if batter else []
        played = (*own, *franchise.real.positions.get(who, ()))
        yield TeamMember(
            person=league.person(team, who),
            team=team,
            id=who,
            listed_by=team,
            batter=batter,
            pitcher=pitchers.get(who),
            place=places.get(who),
            in_rotation=who in rotation,
            positions=frozenset(one for name in played for one in (name, *_COVERS.get(name, ()))),
        )


def _as_a_guest(at_home: TeamMember, team: int) -> TeamMember:
    return replace(at_home, team=team, id=at_home.person.id_as_a_guest, place=None)


def _follow_moves(league: League, members: dict[tuple[int, str], TeamMember]) -> None:
    days = defaultdict[str, list[int]](list)
    for move in league.moves:
        days[move.person].append(move.day)
    for (team, person), member in members.items():
        if person in days:
            member.changes = [(d, team in league.teams_of(person, d)) for d in (0, *days[person])]
        else:
            member.changes = [(0, True)]


def _games_with_the_team(member: TeamMember, days: Sequence[int]) -> int:
    firsts = [*(bisect_left(days, day) for day, _ in member.changes), len(days)]
    spells = zip(member.changes, pairwise(firsts), strict=True)
    return sum(end - first for (_, is_there), (first, end) in spells if is_there)


def _share_out(
    league: League, members: Sequence[TeamMember], games: Sequence[int], schedule: int
) -> None:
    uses = [_use_of(league, one) for one in members]
    bat, pitch = [bool(one.batter) for one in members], [bool(one.pitcher) for one in members]

    def shares(real: Sequence[float | None], able: Sequence[bool]) -> list[float]:
        """0s if nothing is known. A man with no line, among others who have one, is average."""
        own = zip(real, able, members, strict=True)
        known = [n for n, can, one in own if can and n is not None and one.listed_by == one.team]
        if not known:
            return [0.0] * len(members)
        usual, most = fmean(known), _BUSIER_THAN_ANYBODY * max(known) / (schedule or 1)
        rates = ((usual if n is None else n) / (g or 1) for n, g in zip(real, games, strict=True))
        return [min(rate, most) if can else 0.0 for rate, can in zip(rates, able, strict=True)]

    turns, faced = shares([u.turns for u in uses], bat), shares([u.faced for u in uses], pitch)
    starts = shares([use.starts for use in uses], pitch)
    if league.franchises[members[0].team].rotation_is_given or not any(starts):
        starts = [float(one.in_rotation) for one in members]
        relieving = [False] * len(members)
    else:
        relieving = [can and use.reliefs > 0 for use, can in zip(uses, pitch, strict=True)]
    if not any(relieving):
        relieving = [can and not share for share, can in zip(starts, pitch, strict=True)]
    for one, *own, relieves in zip(members, turns, faced, starts, relieving, strict=True):
        (one.turns, one.faced, one.starts), one.relieves = own, relieves


def _use_of(league: League, member: TeamMember) -> _Use:
    def line(role: Role) -> Figures:
        if member.listed_by != member.team:
            return league.real_line(member.person.id, role)
        return league.franchises[member.team].real.lines[role].get(member.id, {})

    batting, pitching = line("batting"), line("pitching")
    turns: float | None = batting.get("plate_appearances", batting.get("at_bats"))
    if turns is None and "games" in batting:
        turns = batting["games"] * _TURNS_IN_A_GAME
    if not pitching.keys() & {"games", "starts", "plate_appearances", "outs"}:
        return _Use(turns, None, None, 1)
    starts = pitching.get("starts", 0)
    reliefs = max(pitching.get("games", starts or 1) - starts, 0)
    faced = pitching.get("plate_appearances", pitching.get("outs", 0) * _BATTERS_AN_OUT)
    usual = starts * _FACED_IN_A_START + reliefs * _FACED_IN_RELIEF
    return _Use(turns, faced or usual, starts, reliefs)
