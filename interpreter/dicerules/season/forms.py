"""The posts that a manager has to fill: the roster's own, or those of a lineup that is given."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dicerules.rules.lineups import FULL_LINEUP
from dicerules.season.members import TeamMember
from dicerules.season.model import GivenLineup, Starter


class OpenPost(NamedTuple):
    place: int  # in the batting order
    position: str  # "" is whatever his own is
    member: TeamMember | None


class Form(NamedTuple):
    posts: tuple[OpenPost, ...]
    is_given: bool = False
    pitcher: TeamMember | None = None


def usual_form(members: Sequence[TeamMember], *, pitchers_bat: bool) -> Form:
    """A pitcher bats in the P's place. Failing that he bats last, and the DH or the ninth sits."""
    regulars = ((one.place, one.batter, one) for one in members)
    posts = sorted(
        OpenPost(place, str(batter.attributes.get("position", "")), one)
        for place, batter, one in regulars
        if batter and place is not None
    )
    positions = [post.position for post in posts]
    if not (pitchers_bat and any(one.pitcher for one in members)):
        return Form(tuple(posts))
    if "p" in positions:
        return Form(tuple(post for post in posts if post.position != "dh"))
    fielding = [post for post in posts if post.position != "dh"]
    if len(fielding) == len(posts) >= FULL_LINEUP:
        fielding.pop()
    return Form((*fielding, OpenPost(len(posts), "p", None)))


def given_form(given: GivenLineup, usual: Form, members: Mapping[str, TeamMember]) -> Form:
    """`members` go by person. What does not fit this park, or is not said, is as usual."""
    pitcher = members.get(given.pitcher)
    if not given.batters:
        return usual._replace(pitcher=pitcher)
    left = [post.position for post in usual.posts]
    batters = _for_this_park(given, left, members)
    for one in batters:
        if one.position and one.position in left:
            left.remove(one.position)
    positions = {place: one.position for place, one in enumerate(batters) if one.position}
    for fits in (_is_his_own, _is_one_of_his, _will_do):
        for place, one in enumerate(batters):
            member = members.get(one.person)
            found = [position for position in left if fits(member, position)]
            if found and place not in positions:
                left.remove(found[0])
                positions[place] = found[0]
    posts = (
        OpenPost(place, positions.get(place, ""), members.get(one.person))
        for place, one in enumerate(batters)
    )
    return Form(tuple(posts), True, pitcher)


def _for_this_park(
    given: GivenLineup, positions: Sequence[str], members: Mapping[str, TeamMember]
) -> list[Starter]:
    batters, named = list(given.batters), [one.position for one in given.batters]
    if "p" not in positions:  # so somebody bats for the pitcher
        return [
            Starter(one.person if _bats(members.get(one.person)) else "", "")
            if one.position == "p"
            else one
            for one in batters
        ]
    if "p" in named:
        return [one for one in batters if one.position != "dh" or "dh" in positions]
    people = [one.person for one in batters]
    if given.pitcher and given.pitcher in people:
        batters[people.index(given.pitcher)] = Starter(given.pitcher, "p")
        return [one._replace(position="") if one.position == "dh" else one for one in batters]
    if len(batters) >= len(positions):
        hitters = (n for n, one in enumerate(batters) if _only_hits(one, members.get(one.person)))
        del batters[named.index("dh") if "dh" in named else next(hitters, -1)]
    return [*batters, Starter("", "p")]


def _bats(member: TeamMember | None) -> bool:
    return bool(member and member.batter)


def _only_hits(given: Starter, member: TeamMember | None) -> bool:
    return not given.position and _is_his_own(member, "dh")


def _is_his_own(member: TeamMember | None, position: str) -> bool:
    return bool(
        member and member.batter and member.batter.attributes.get("position", "") == position
    )


def _is_one_of_his(member: TeamMember | None, position: str) -> bool:
    return bool(member and position in member.positions and position != "p")


def _will_do(_: TeamMember | None, position: str) -> bool:
    return position != "p"
