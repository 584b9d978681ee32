"""Everything about a game but its scoreboard."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from dicerules.baseball.state import BATTER, DESIGNATED_HITTER, Club, GameState, Status
from dicerules.engine.match import Match
from dicerules.engine.questions import Decision, Throw
from dicerules.language.tree import Role
from dicerules.program import ops
from dicerules.program.places import BASES, PLACE
from dicerules.rules.teams import Player

# The solvers read these too often to make a view.
_PHASE, _OUTS, _OCCUPIED = PLACE.phase, PLACE.outs, PLACE.occupied.word
_PITCHER = PLACE.defense.pitcher


class TeamInPlay(NamedTuple):
    order: tuple[Player, ...]  # the batter who is up, or next up, comes first
    bench: tuple[Player, ...]
    pitchers: tuple[Player, ...]  # the one on the mound comes first
    fielders: tuple[tuple[str, Player], ...]


@dataclass(frozen=True, slots=True)
class Field:
    """A state with its scoreboard blank, so it does not know which side is at home.

    The bases are as they were when the turn began.
    """

    match: Match = field(compare=False, repr=False)
    cells: tuple[int, ...]
    stack: tuple[int, ...] = ()  # where the turn goes on
    waiting: ops.ThrowDice | ops.Ask | None = None
    question: Throw | Decision | None = field(default=None, compare=False)  # in a real game

    @property
    def view(self) -> GameState:
        return self.match.layout.view(self.cells)

    @property
    def phase(self) -> int:
        return self.cells[_PHASE]

    @property
    def outs(self) -> int:
        return self.cells[_OUTS]

    @property
    def occupied(self) -> int:
        """A bit for each base with a runner. First base is the lowest."""
        return self.cells[_OCCUPIED] >> 1

    @property
    def pitcher_number(self) -> int:
        return self.cells[_PITCHER]

    @property
    def batter(self) -> Player:
        return self.match.players[self.view.standing[BATTER] - 1]

    @property
    def pitcher(self) -> Player | None:
        return self.match.player(self.pitcher_number)

    @property
    def bases(self) -> tuple[Player | None, ...]:
        return tuple(map(self.match.player, self.cells[BASES]))

    @property
    def offense(self) -> TeamInPlay:
        return self._team(self.view.offense)

    @property
    def defense(self) -> TeamInPlay:
        return self._team(self.view.defense)

    def counter(self, name: str, owner: Role | Player | None = None) -> int:
        """A team's counter is of the offense or the defense, and a player's is his own."""
        return self.cells[self.counter_at(name, owner)[1]]

    def counter_at(self, name: str, owner: Role | Player | None) -> tuple[ops.Slot, int]:
        layout = self.match.layout
        if not isinstance(owner, Player):
            return layout.counters[name, owner], layout.counters[name, owner].index
        slot = layout.counters.get((name, None)) or layout.tallies[name]
        return slot, layout.place(slot, self.match.players.index(owner) + 1)

    def _team(self, club: Club) -> TeamInPlay:
        match, players = self.match, self.view.players
        places = [players[place] for place in range(club.leadoff, club.end_of_order)]
        order, up = [match.players[place.holder - 1] for place in places], club.up - club.leadoff

        def left(squad: int, status: Status) -> list[Player]:
            listed = match.data.squads[squad]
            return [match.players[one - 1] for one in listed if status in players[one].status]

        pitching = match.player(club.pitcher)
        return TeamInPlay(
            (*order[up:], *order[:up]),
            tuple(left(club.bench_list, Status.ON_BENCH)),
            (pitching, *left(club.bullpen_list, Status.IN_BULLPEN)) if pitching else (),
            tuple(
                (match.layout.words.spelling(place.position), player)
                for place, player in zip(places, order, strict=True)
                if place.position != DESIGNATED_HITTER
            ),
        )
