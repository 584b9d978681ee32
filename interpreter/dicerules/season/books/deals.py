"""The trades, releases and days off of a person's own book. They come before the league's."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from dicerules.season.model import LeagueOutline, RosterMove

DealKind: TypeAlias = Literal["trade", "release", "sit", "back"]


class Deal(NamedTuple):
    """It is made, and undone, as one."""

    kind: DealKind
    moves: tuple[
        RosterMove, ...
    ]  # all on one day. There are two where one man is traded for another
    until: int | None = None  # the day on which a man who sits is back

    @property
    def day(self) -> int:
        return self.moves[0].day


def moves_with(league: LeagueOutline, deals: Iterable[Deal]) -> tuple[RosterMove, ...]:
    """The league's own moves and those of these deals, in the order in which they are made."""
    dealt = defaultdict[str, list[tuple[RosterMove, int | None]]](list)
    for deal in sorted(deals, key=lambda deal: deal.day):
        for move in deal.moves:
            dealt[move.person].append((move, deal.until))
    moves = [move for move in league.moves if move.person not in dealt]
    for person, own in dealt.items():
        moves += _moves_of(league, person, list(_with_returns(own)))
    return tuple(sorted(moves, key=lambda move: move.day))


def _with_returns(own: Sequence[tuple[RosterMove, int | None]]) -> Iterator[RosterMove]:
    """A man who sits comes back on his day, unless a later deal has overtaken that."""
    for place, (move, until) in enumerate(own, 1):
        yield move
        if until and (place == len(own) or until < own[place][0].day):
            yield RosterMove(until, move.person, "back")


def _moves_of(
    league: LeagueOutline, person: str, own: Sequence[RosterMove]
) -> Iterator[RosterMove]:
    """Once a person has traded him he stays put, and while they have him out he stays out."""
    real = [move for move in league.moves if move.person == person]
    if len(first := league.teams_of(person, 0)) == 1:
        yield RosterMove(0, person, first[0])  # which could otherwise be told only from later moves
    is_traded = is_out = False
    both = [*((move, False) for move in real), *((move, True) for move in own)]
    for move, is_own in sorted(both, key=lambda one: one[0].day):
        joins = isinstance(move.to, int)
        if is_own:
            is_traded, is_out = is_traded or joins, move.to == "out"
            yield move
        elif joins and not is_traded:
            yield move
            if is_out:
                yield move._replace(to="out")
        elif not (joins or is_out):
            yield move


def holders_of(league: LeagueOutline, person: str, day: int) -> tuple[int, ...]:
    """The teams that he belongs to on this day, even if he is out."""
    own = (move for move in league.moves if move.person == person and move.day <= day)
    joined = [move.to for move in own if isinstance(move.to, int)]
    return (joined[-1],) if joined else league.teams_of(person, 0)
