"""Who bats and plays where when there is no designated hitter."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from dicerules.rules.teams import Attribute, Player, Team

FULL_LINEUP = 9


def with_pitcher_batting(team: Team, attributes: Mapping[str, Attribute]) -> Team:
    """A pitcher who is also listed as a batter becomes one player. The starter bats in his own
    place, or in that of the P. Failing those he bats last, and the DH or the ninth man sits."""
    if not team.pitchers:
        return team
    batters = {player.id or player.name: player for player in (*team.bench, *team.lineup)}
    both = {batters[key]: one for one in team.pitchers if (key := one.id or one.name) in batters}
    merged = {
        batter: as_one_player(batter, pitcher, attributes) for batter, pitcher in both.items()
    }
    merged |= {pitcher: merged[batter] for batter, pitcher in both.items()}
    lineup, pitchers, bench = (
        [merged.get(player, player) for player in squad]
        for squad in (team.lineup, team.pitchers, team.bench)
    )
    listed, starter = pitchers[0], pitchers[0].playing("P")
    places = {player.attributes.get("position"): place for place, player in enumerate(lineup)}
    if listed in lineup:
        lineup[lineup.index(listed)] = starter
        vacated = listed.written.get("position", "")
        for stand_in in {"p", "dh"} & places.keys() - {listed.attributes.get("position")}:
            lineup[places[stand_in]] = lineup[places[stand_in]].playing(vacated)
    elif "p" in places:
        lineup[places["p"]] = starter
    else:
        if "dh" in places or len(lineup) >= FULL_LINEUP:
            bench.insert(0, lineup.pop(places.get("dh", -1)))
        lineup.append(starter)
    bench = [player for player in bench if player is not listed]
    return replace(team, lineup=(*lineup,), pitchers=(starter, *pitchers[1:]), bench=(*bench,))


def as_one_player(batter: Player, pitcher: Player, attributes: Mapping[str, Attribute]) -> Player:
    """He has the batter's ratings, but for those that only the pitcher was given."""

    def was_given(name: str) -> bool:
        usual = attributes[name].default if name in attributes else None
        return name in batter.attributes and not (usual and usual[0] == batter.attributes[name])

    taken = [name for name in pitcher.attributes if not was_given(name)]
    return replace(
        batter,
        attributes={**batter.attributes, **{name: pitcher.attributes[name] for name in taken}},
        written={**batter.written, **{name: pitcher.written[name] for name in taken}},
    )
