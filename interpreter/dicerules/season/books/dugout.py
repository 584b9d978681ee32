"""One team before one game: who is to play and who could, and the changes that a person types."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from dicerules.diagnostics import UsageError, plural
from dicerules.rules.lineups import with_pitcher_batting
from dicerules.rules.ruleset import Rules
from dicerules.rules.teams import Player
from dicerules.season.as_played import LineupReader
from dicerules.season.books.deals import holders_of
from dicerules.season.books.own_lineups import for_any_pitcher
from dicerules.season.model import Fixture, GivenLineup, League, Person, Starter
from dicerules.season.names import person_called, typed_by_hand, typed_cell
from dicerules.text import fold

if TYPE_CHECKING:
    from dicerules.season.managers import Readiness

_THE_PITCHER = ("p", "pitcher", "the_pitcher")
_ANYBODY = ("", "-", "?")


@dataclass(frozen=True, eq=False)
class Dugout:
    league: League
    game: Fixture
    team: int
    match: Rules  # as it would start now
    ready: Mapping[str, Readiness]  # by person, of everybody who is with the team
    kept: Mapping[str, GivenLineup]  # by name
    own_order: str  # "once" or "onward" if a person wrote the order, and otherwise ""
    own_starter: bool

    @property
    def pitchers_bat(self) -> bool:
        return not self.match.game.designated_hitter and bool(self.pitchers)

    @property
    def order(self) -> list[Starter]:
        side = self.match.sides[self.game.teams.index(self.team)]
        if self.pitchers_bat:
            side = with_pitcher_batting(side, self.match.attributes)
        return [Starter(self._who(p), str(p.attributes.get("position", ""))) for p in side.lineup]

    @property
    def pitchers(self) -> list[str]:
        """The starter, and then the relievers who are on hand."""
        return [*map(self._who, self.match.sides[self.game.teams.index(self.team)].pitchers)]

    @property
    def bench(self) -> list[str]:
        return [*map(self._who, self.match.sides[self.game.teams.index(self.team)].bench)]

    @property
    def away(self) -> list[Person]:
        """Those who belong to the team, and have been put out."""
        return [
            one
            for one in self.league.ever_with(self.team)
            if one.id not in self.ready
            and self.team in holders_of(self.league, one.id, self.game.day)
        ]

    def rated(self, person: str, *, pitching: bool) -> Player | None:
        """His card: from this team's roster, or else from the first that lists him."""
        listed = self.league.people[person].teams
        team = self.team if self.team in listed else next(iter(listed))
        franchise = self.league.franchises[team]
        squad = franchise.team.pitchers if pitching else franchise.batters
        return next((player for player in squad if player.id == listed[team]), None)

    def usual_position(self, person: str) -> str:
        card = self.rated(person, pitching=False)
        return str(card.attributes.get("position", "")) if card else ""

    def read(self, order: Sequence[str], starter: str) -> GivenLineup:
        """A place is `Mantle CF`, `Mantle`, `P` for the pitcher, or `-` for anybody."""
        size = len(self.order)
        if order and len(order) != size:
            said = f"This order has {plural(len(order), 'batter')}, and the game needs {size}."
            pitcher = 'Write "P" where the pitcher bats, and' if self.pitchers_bat else "Write"
            raise UsageError(said, f'{pitcher} "-" for any place that you leave to the manager.')
        texts = {str(n): text.strip() for n, text in enumerate(order, 1)} | {"pitcher": starter}
        cells = {
            title: typed_cell(text)
            for title, text in texts.items()
            if fold(text) not in (*_THE_PITCHER, *_ANYBODY)
        }
        with typed_by_hand():
            given = LineupReader(self.league).lineup(cells, self.team, size)
        batters = [*given.batters] or [Starter("", "")] * len(order)
        for place, text in enumerate(order):
            if fold(text) in _THE_PITCHER:
                batters[place] = Starter("", "p")
        return self._checked(GivenLineup(tuple(batters), given.pitcher))

    def filled(self, given: GivenLineup) -> GivenLineup:
        """The places that are left open go to those who were to start, where they were to play."""
        usual = {who: self.usual_position(who) for who in self.ready} | dict(self.order)
        people = {one.person for one in given.batters}
        taken = {one.position or usual.get(one.person, "") for one in given.batters} - {""}
        spare = (
            one for one in self.order if one.person not in people and one.position not in taken
        )
        anybody = Starter("", "")
        batters = (next(spare, anybody) if one == anybody else one for one in given.batters)
        return given._replace(batters=tuple(batters))

    def swapped(self, one: str, other: str) -> GivenLineup:
        """Two men change places in the order, or one takes the other's place and position."""
        order, people = self.order, [who for who, _ in self.order]
        both = [person_called(self.league, name, self.team) for name in (one, other)]
        places = [people.index(person.id) for person in both if person.id in people]
        if not places:
            said = f"Neither {both[0].name} nor {both[1].name} is in the batting order."
            raise UsageError(said, "Name one who is.")
        if len(places) == 2:
            first, second = places
            order[first], order[second] = order[second], order[first]
        else:
            (place,), (entering,) = places, (one for one in both if one.id not in people)
            if order[place].position == "p" or not entering.bats:
                raise UsageError("That would change the pitcher.", "Name him as the starter.")
            order[place] = order[place]._replace(person=entering.id)
        return self._checked(GivenLineup(for_any_pitcher(order), ""))

    def _checked(self, given: GivenLineup) -> GivenLineup:
        name, when = (
            self.league.franchises[self.team].name,
            self.league.calendar.spell(self.game.day),
        )
        for who in filter(None, (given.pitcher, *(one.person for one in given.batters))):
            man = self.league.people[who].name
            if who not in self.ready:
                mend = "Name another player, or first bring him back."
                raise UsageError(f"{man} is not with {name} on {when}.", mend)
            if self.ready[who].sits_out:
                raise UsageError(f"The rules keep {man} out on {when}.", "Name another player.")
        positions, usual = ([one.position for one in own] for own in (given.batters, self.order))
        if positions.count("p") > 1:
            raise UsageError("The pitcher bats twice.", "Put another player in one place.")
        if "p" in positions and "p" not in usual:
            raise UsageError("The pitcher does not bat in this game.", "Name a designated hitter.")
        if "dh" in positions and self.pitchers_bat and "dh" not in usual:
            raise UsageError(
                "This game has no designated hitter.", 'Write "P" where the pitcher bats.'
            )
        if given.batters and self.pitchers_bat and "p" not in positions:
            return self._with_the_pitcher(given)
        return given

    def _with_the_pitcher(self, given: GivenLineup) -> GivenLineup:
        """He bats where he is named, or else in the last place that is left open."""
        people, batters = [one.person for one in given.batters], [*given.batters]
        places = [n for n, who in enumerate(people) if not who]
        places += (n for n, who in enumerate(people) if who and who == given.pitcher)
        if not places:
            raise UsageError("The pitcher bats in this game.", 'Write "P" in his place.')
        batters[places[-1]] = Starter("", "p")
        return given._replace(batters=tuple(batters))

    def _who(self, player: Player) -> str:
        return self.league.person(self.team, player.id).id
