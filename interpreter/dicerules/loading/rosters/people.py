"""Makes each place in a team a person of his own, with a name and an id."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace

from dicerules.rules.teams import Player, Team
from dicerules.text import fold


def take_the_field(team: Team) -> Team:
    """A pitcher with a batter's name is that batter, unless their ids differ. Other namesakes
    are numbered, and so are other players who would share an id."""
    batters, pitchers = _numbered([*team.lineup, *team.bench]), _numbered(team.pitchers)
    by_name = {fold(player.name): player for player in batters}
    twins = {
        pitcher: batter
        for pitcher in pitchers
        if (batter := by_name.get(fold(pitcher.name))) and len({pitcher.id, batter.id} - {""}) < 2
    }
    people = [*batters, *(pitcher for pitcher in pitchers if pitcher not in twins)]
    given = {p: p.id for p in people if p.id} | {b: p.id for p, b in twins.items() if p.id}
    ids = dict(_told_apart({p: given.get(p) or fold(p.name) for p in (*given, *people)}))

    def known(player: Player) -> Player:
        person = twins.get(player, player)
        return replace(player, id=ids[person], id_is_given=person in given)

    batters, pitchers = tuple(map(known, batters)), tuple(map(known, pitchers))
    places = len(team.lineup)
    return replace(team, lineup=batters[:places], pitchers=pitchers, bench=batters[places:])


def _numbered(players: Collection[Player]) -> tuple[Player, ...]:
    namesakes, numbered = Counter(player.name for player in players), Counter[str]()

    def person(player: Player) -> Player:
        numbered[player.name] += 1
        number = f" {numbered[player.name]}" if namesakes[player.name] > 1 else ""
        return replace(player, name=player.name + number)

    return tuple(map(person, players))


def _told_apart(wanted: dict[Player, str]) -> Iterator[tuple[Player, str]]:
    """The first to want an id has it."""
    taken, seen = set(wanted.values()), Counter[str]()
    for player, stem in wanted.items():
        seen[stem] += 1
        while seen[stem] > 1 and f"{stem}_{seen[stem]}" in taken:
            seen[stem] += 1
        yield player, f"{stem}_{seen[stem]}" if seen[stem] > 1 else stem
