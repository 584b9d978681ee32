"""Everything about a game but its scoreboard."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from dicerules.engine.match import Match
from dicerules.engine.questions import Decision, Throw
from dicerules.language.tree import Role
from dicerules.program import ops
from dicerules.program import slots as at
from dicerules.rules.teams import Player


class Phase(IntEnum):
    """Which effect runs next."""

    BEFORE_HALF = at.BEFORE_HALF
    BEFORE_BATTER = at.BEFORE_BATTER
    TURN = at.TURN
    AFTER_BATTER = at.AFTER_BATTER
    AFTER_LAST_BATTER = at.AFTER_LAST_BATTER
    AFTER_HALF = at.AFTER_HALF
    OVER = at.OVER


class Club(NamedTuple):
    """A team in play."""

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
    def phase(self) -> int:
        return self.cells[at.PHASE]

    @property
    def outs(self) -> int:
        return self.cells[at.OUTS]

    @property
    def batter(self) -> Player:
        return self.match.players[self.cells[at.BATTER] - 1]

    @property
    def pitcher(self) -> Player | None:
        return self.match.player(self.cells[at.DEFENSE + at.PITCHER])

    @property
    def bases(self) -> tuple[Player | None, ...]:
        return tuple(map(self.match.player, self.cells[at.BATTER + 1 : at.BATTER + 4]))

    @property
    def offense(self) -> Club:
        return self._club(at.OFFENSE)

    @property
    def defense(self) -> Club:
        return self._club(at.DEFENSE)

    def counter(self, name: str, owner: Role | Player | None = None) -> int:
        """A team's counter is of the offense or the defense, and a player's is his own."""
        return self.cells[self.counter_at(name, owner)[1]]

    def counter_at(self, name: str, owner: Role | Player | None) -> tuple[ops.Slot, int]:
        layout = self.match.layout
        if not isinstance(owner, Player):
            return layout.counters[name, owner], layout.counters[name, owner].index
        slot = layout.counters.get((name, None)) or layout.tallies[name]
        return slot, layout.place(slot, self.match.players.index(owner) + 1)

    def _club(self, club: int) -> Club:
        cells, match = self.cells, self.match
        leadoff, up, end = (cells[club + slot] for slot in (at.LEADOFF, at.UP, at.END_OF_ORDER))

        def record(player: int, slot: int) -> int:
            return cells[match.layout.record_of(player) + slot]

        def holder(place: int) -> Player:
            return match.players[record(place, at.HOLDER) - 1]

        def left(listing: int, status: int) -> list[Player]:
            first = cells[club + listing]
            listed = match.data[first + 1 : first + 1 + match.data[first]]
            return [match.players[one - 1] for one in listed if record(one, at.STATUS) & status]

        pitching = match.player(cells[club + at.PITCHER])
        posts = ((record(place, at.POSITION), holder(place)) for place in range(leadoff, end))
        return Club(
            tuple(map(holder, (*range(up, end), *range(leadoff, up)))),
            tuple(left(at.BENCH_LIST, at.ON_BENCH)),
            (pitching, *left(at.BULLPEN_LIST, at.IN_BULLPEN)) if pitching else (),
            tuple(
                (match.layout.words.spelling(post), player)
                for post, player in posts
                if post != at.DESIGNATED_HITTER
            ),
        )
