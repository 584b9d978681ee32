"""Reads what a league file says of its schedule and of its playoffs."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping as Texts
from collections.abc import Sequence

from dicerules import limits
from dicerules.diagnostics import listing, plural, problem, suggest
from dicerules.loading.yaml.document import Mapping, Scalar, as_mapping, as_scalar
from dicerules.season.model import Fixture, Franchise, Playoffs, Round
from dicerules.season.schedule import Entrant, generated
from dicerules.text import plain, squeeze

_MEETINGS = 12  # of each pair of teams, where the file gives neither a schedule nor playoffs
_LONGEST_USUAL = 162


def made_schedule(
    league: Mapping, franchises: Sequence[Franchise], entries: Sequence[Mapping]
) -> tuple[Fixture, ...]:
    """`entries` has what the file says of each team."""
    sizes, said = Counter(one.conference for one in franchises), league.mapping("schedule", "games")
    lengths = dict.fromkeys(sizes, min(_MEETINGS * (max(sizes.values()) - 1), _LONGEST_USUAL))
    if "schedule" in league:
        given = _by_conference(said, "games", sizes) or dict.fromkeys(sizes, Scalar(said.at))
        least = 0 if "playoffs" in league else 1
        lengths = {name: _up_to(one, least, limits.GAMES, "games") for name, one in given.items()}
    elif "playoffs" in league:
        return ()
    rivals = {name: one.number(0) for name, one in _by_conference(said, "rivals", sizes).items()}
    teams = []
    for one, entry in zip(franchises, entries, strict=True):
        own = entry.scalar("games")
        games = _up_to(own, 1, limits.GAMES, "games") if own else lengths[one.conference]
        teams.append(Entrant(one.conference, games, one.division, rivals.get(one.conference)))
    if sum(team.games for team in teams) // 2 > limits.GAMES:
        message = f"this season has more than the limit of {limits.GAMES:,} games"
        mend = f"Give each team at most {2 * limits.GAMES // len(franchises):,}."
        raise problem(said.at, "limit", message, mend)
    across = _across(said, sizes, games := min(lengths.values()))
    if len(sizes) == len(franchises) and (games > across or not games):
        message = "each team has nobody to play in its conference"
        mend = 'Put the teams in one conference, or give "across" as many as "games".'
        raise problem(league.place("teams"), "too-few-teams", message, mend)
    for name, scalar in _by_conference(said, "rivals", sizes).items():
        divisions = Counter(one.division for one in franchises if one.conference == name)
        if "" in divisions:
            mend = 'Give each team a "division", or delete this.'
            raise scalar.refuse("these teams are in no division", mend)
        if rivals[name] * (others := max(divisions.values()) - 1) > lengths[name] - across:
            message = f"a team has too few games to meet {plural(others, 'rival')} so often"
            raise scalar.refuse(message, f"Use {(lengths[name] - across) // others} or fewer.")
    return generated(teams, across)


def _across(said: Mapping, sizes: Counter[str], games: int) -> int:
    outside = said.scalar("across")
    across = outside.number(0) if outside else 0
    if outside and across and len(sizes) < 2:
        mend = 'Give each team a "conference", or delete this.'
        raise outside.refuse("there is no other conference to play", mend)
    if outside and across > games:
        raise outside.refuse(f"a team has only {plural(games, 'game')}", "Use fewer.")
    return across


def read_playoffs(
    league: Mapping, franchises: Sequence[Franchise], settings: Texts[str, str]
) -> Playoffs:
    said = league.mapping("playoffs", "best_of")
    for one, other in (("best_of", "rounds"), ("teams", "wild_cards")):
        if one in said and other in said:
            message = f'"{one}" and "{other}" say the same thing in two ways'
            raise problem(said.place(other), "duplicate-key", message, "Delete one of them.")
    lengths = [one for item in said.items("best_of") for one in as_scalar(item).pieces()]
    rounds = [Round(_best_of(length)) for length in lengths]
    rounds += (_round(as_mapping(item, said.at, "best_of")) for item in said.items("rounds"))
    sure = scalar.number(1) if (scalar := said.scalar("from_each_division")) else 1
    bracket = said.scalar("bracket")
    fixed = bool(bracket and bracket.one_of(("fixed", "reseeded"), "a kind of bracket") == "fixed")
    places = _places(league, said, franchises, sure)
    return Playoffs(places, tuple(rounds or [Round(7)]), sure, fixed, settings)


def _places(
    league: Mapping, said: Mapping, franchises: Sequence[Franchise], sure: int
) -> dict[str, int]:
    sizes = Counter(one.conference for one in franchises)
    divisions = Counter(one for one, _ in {(f.conference, f.division) for f in franchises})
    fewest = 2 if len(sizes) == 1 else 1
    places = dict.fromkeys(sizes, max(sure * max(divisions.values()), fewest))
    if "schedule" not in league:
        places = dict(sizes)  # nothing tells them apart, so all take part
    for key in ("teams", "wild_cards"):
        apart = isinstance(said.get(key), Mapping)
        for name, scalar in _by_conference(said, key, sizes).items():
            winners = sure * divisions[name] if key == "wild_cards" else 0
            places[name] = winners + scalar.number(0 if apart else max(fewest - winners, 0))
            if places[name] > (most := sizes[name] if apart else max(sizes.values())):
                where = "the league" if len(sizes) == 1 else "the largest conference"
                message = f"{name if apart else where} has only {plural(most, 'team')}"
                raise scalar.refuse(message, f"Use {max(most - winners, 0)}.")
    if sum(places.values()) < 2:
        message, mend = "these playoffs have fewer than two teams", "Add teams, or delete them."
        raise problem(said.at, "too-few-teams", message, mend)
    return places


def _round(said: Mapping) -> Round:
    length = said.scalar("best_of")
    best_of = _best_of(length) if length else 7
    name = scalar.name() if (scalar := said.scalar("name")) else ""
    if not (stands := said.scalar("hosts")):
        return Round(best_of, name)
    fits = re.fullmatch(r"[0-9]{1,2}(?: ?- ?[0-9]{1,2})*", plain(stands.value))
    hosts = tuple(map(int, plain(stands.value).split("-"))) if fits else ()
    if sum(hosts) != best_of:
        message = f'"{stands.value}" does not share out {plural(best_of, "game")}'
        mend = "Write the games in each park by turns, the higher seed's first, as in 2-3-2."
        raise stands.refuse(message, mend)
    return Round(best_of, name, hosts)


def _best_of(scalar: Scalar) -> int:
    length = _up_to(scalar, 1, limits.SERIES, "games in a series")
    if length % 2 == 0:
        mend = f"Use an odd number, such as {length + 1}."
        raise scalar.refuse(f"the best of {scalar.value} could end level", mend)
    return length


def _by_conference(said: Mapping, key: str, conferences: Texts[str, int]) -> dict[str, Scalar]:
    """One number serves for all. If the key is not there, there are none."""
    if not isinstance(said.get(key), Mapping):
        return dict.fromkeys(conferences, scalar) if (scalar := said.scalar(key)) else {}
    names, found = {squeeze(name): name for name in conferences if name}, {}
    for _, name, node in said.mapping(key):
        if squeeze(name.value) not in names:
            mend = suggest(name.value, names.values()) or "Write one number for all the teams."
            raise name.refuse(f'there is no conference "{name.value}"', mend, "unknown-name")
        found[names[squeeze(name.value)]] = as_scalar(node)
    if lacking := [name or "the league" for name in conferences if name not in found]:
        message = f'"{key}" has no number for {listing(lacking)}'
        raise problem(said.place(key), "missing-value", message, "Give each conference one.")
    return found


def _up_to(scalar: Scalar, least: int, most: int, what: str) -> int:
    if (number := scalar.number(least)) > most:
        raise scalar.refuse(f"this is past the limit of {most:,} {what}", "Use fewer.", "limit")
    return number
