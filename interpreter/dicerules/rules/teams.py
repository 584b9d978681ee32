"""Players, the attributes that they have, and teams."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import TYPE_CHECKING, NamedTuple

from dicerules.diagnostics import Span, UsageError, listing, suggest
from dicerules.language.tree import Expression, Value
from dicerules.rules.tables import Table
from dicerules.text import fold, plain

if TYPE_CHECKING:
    from dicerules.rules.reading import Reading


@dataclass(frozen=True, eq=False)
class Attribute:
    """What the rule file says of one rating, trait or card."""

    at: Span
    name: str
    type: str  # number, word, words, switch, dice or table
    note: str = ""
    default: tuple[Value, str] | None = None  # with its text
    low: int | None = None
    high: int | None = None
    decimals: int = 0
    one_of: tuple[str, ...] = ()
    spelt: tuple[str, ...] = ()  # those words as they were written
    graded: bool = False  # whether those words are in order, lowest first
    usual: Decimal | None = None  # the size of the rule file's own numbers


class Formula(NamedTuple):
    """How a rating, or a step on the way to one, follows from a real player's statistics."""

    at: Span
    name: str
    parts: tuple[Expression, ...]  # only a list of words has several: one for each word


@dataclass(frozen=True, eq=False)
class Player:
    """One place in a team. Two players are never equal, whatever their names and ratings.

    His `id` is the same each time that he is loaded. In a team that has taken the field, two
    players share one only if they are one person, who both bats and pitches.
    """

    name: str
    at: Span = field(repr=False)
    attributes: Mapping[str, Value] = field(default_factory=dict, repr=False)
    written: Mapping[str, str] = field(default_factory=dict, repr=False)  # for printing
    id: str = field(default="", repr=False)
    cards: Mapping[str, Table] = field(default_factory=dict, repr=False)  # the tables of his own
    id_is_given: bool = field(default=False, repr=False)  # or else it is made from his name

    @property
    def kind(self) -> str:
        """The entry under `players:` that he is made from, if any."""
        return self.written.get("kind", "")

    def answers_to(self, name: str) -> bool:
        return fold(name) in (fold(self.name), self.attributes.get("kind"))

    def playing(self, position: str) -> Player:
        if position in ("", self.written.get("position")):
            return self
        attributes = {**self.attributes, "position": fold(position)}
        return replace(self, attributes=attributes, written={**self.written, "position": position})


class Selection(NamedTuple):
    """Who is available for one game, in order and by id."""

    lineup: Sequence[tuple[str, str]]  # each with his position, or "" for his usual one
    pitchers: Sequence[str]
    bench: Sequence[str]
    counters: Sequence[tuple[str, str, int]] = ()  # name, player or "" for the team, and value
    guests: Sequence[tuple[str, str, str]] = ()  # from other rosters: id here, roster, id there


@dataclass(frozen=True, eq=False)
class Team:
    name: str
    at: Span = field(repr=False)
    lineup: tuple[Player, ...]
    pitchers: tuple[Player, ...] = ()
    bench: tuple[Player, ...] = ()
    reading: Reading | None = field(default=None, repr=False)  # of a team from a spreadsheet
    # What lasts from earlier games, by the name of a counter and a player's id, or "".
    carried: Mapping[tuple[str, str], int] = field(default_factory=dict, repr=False)
    # For a proof: it stands for every side that can be picked from it, on any day of a season.
    any_selection: bool = field(default=False, repr=False)

    @property
    def players(self) -> tuple[Player, ...]:
        return *self.lineup, *self.pitchers, *self.bench

    @property
    def batters_differ(self) -> bool:
        """If they do not, nobody is asked for a batting order."""
        return any(player.attributes != self.lineup[0].attributes for player in self.lineup)

    @property
    def fielders(self) -> tuple[tuple[str, Player], ...]:
        """Who takes the field, and where: all the lineup but a designated hitter."""
        posts = ((str(player.attributes.get("position", "")), player) for player in self.lineup)
        return tuple(post for post in posts if post[0] != "dh")

    def starting(self, who: str) -> Team:
        """The team with this pitcher first. He goes by id, name, place, or a word of his name."""
        name, staff = fold(who), self.pitchers
        found = (
            [player for player in staff if player.id == who]
            or [player for player in staff if player.answers_to(who)][:1]
            or [player for place, player in enumerate(staff, 1) if str(place) == name]
            or [player for player in staff if name in fold(player.name).split("_")]
        )
        if len(found) != 1:
            names = [player.name for player in found or staff]
            cause = "more than one pitcher" if found else "no pitcher"
            mend = suggest(who, names) or "This team lists no pitchers."
            raise UsageError(f'{self.name} has {cause} "{who}". {mend}')
        return replace(self, pitchers=(*found, *(p for p in staff if p is not found[0])))

    def joined_by(self, other: Team, his_id: str, new_id: str) -> Team:
        """With a man from another team on its bench, or among its pitchers, or both."""
        bench, pitchers = (
            [replace(player, id=new_id) for player in squad if player.id == his_id]
            for squad in ((*other.lineup, *other.bench), other.pitchers)
        )
        return replace(self, bench=(*self.bench, *bench), pitchers=(*self.pitchers, *pitchers))

    def selected(self, selection: Selection) -> Team:
        """The team as it turns out for one game."""
        lineup, pitchers, bench, counters, _ = selection
        staff = {player.id: player for player in self.pitchers}
        batters = {who: staff[who] for who in pitchers[:1] if who in staff}  # he may bat too
        batters |= {player.id: player for player in (*self.lineup, *self.bench)}
        for ids, known in (([*(who for who, _ in lineup), *bench], batters), (pitchers, staff)):
            if len(known.keys() & set(ids)) < len(ids):
                raise UsageError(f"{self.name} cannot field {listing(ids)}, each once.")
        if not lineup or (staff and not pitchers):
            raise UsageError(f"{self.name} cannot play without batters and a pitcher.")
        return replace(
            self,
            lineup=tuple(batters[who].playing(position) for who, position in lineup),
            pitchers=tuple(staff[who] for who in pitchers),
            bench=tuple(batters[who] for who in bench),
            carried={(name, who): value for name, who, value in counters},
        )

    def spell(self, order: Sequence[Player]) -> str:
        """An order of this team's players, as `in_order` reads it."""
        kinds = [player.kind for player in order]
        sorts = {(p.kind, frozenset(p.attributes.items())) for p in self.lineup}
        if all(kind.isalpha() for kind in kinds) and len(sorts) == len(set(kinds)):
            return "-".join(kinds)
        return "-".join(str(self.lineup.index(player) + 1) for player in order)

    def in_order(self, order: str) -> Team:
        """The team with its lineup rearranged. Players go by kind, name or place in the lineup."""
        names = split_order(order, [player.kind for player in self.lineup])
        places = {str(place): [player] for place, player in enumerate(self.lineup, 1)}
        called: dict[object, list[Player]] = {}
        for player in reversed(self.lineup if set(names) != set(places) else ()):
            for name in {fold(player.name), player.attributes.get("kind")}:
                called.setdefault(name, []).append(player)
        waiting, chosen = dict.fromkeys(self.lineup), []
        for name in names:
            if (named := called.get(fold(name), places.get(name))) is None:
                mend = suggest(name, dict.fromkeys(self._called(self.lineup)))
                raise self._refuse(order, f'"{name}" is not in the lineup. {mend}')
            while named and named[-1] not in waiting:
                named.pop()
            if not named:
                raise self._refuse(order, f'"{name}" bats too often.')
            del waiting[named[-1]]
            chosen.append(named.pop())
        if waiting:
            raise self._refuse(order, f"It leaves out {listing(self._called(waiting))}.")
        return replace(self, lineup=tuple(chosen))

    def _called(self, players: Iterable[Player]) -> list[str]:
        """By their kinds, where an order is spelt in kinds."""
        spelt = set(self.spell(self.lineup).split("-"))
        return [player.kind if player.kind in spelt else player.name for player in players]

    def _refuse(self, order: str, reason: str) -> UsageError:
        kinds = [player.kind for player in self.lineup]
        needs = listing(f"{kinds.count(kind)} {kind}" for kind in dict.fromkeys(kinds))
        by_kind = kinds == self._called(self.lineup)
        return UsageError(
            f'"{order}" is not a batting order for {self.name}. {reason} An order has '
            f"{needs if by_kind else 'each batter once'}, as in {self.spell(self.lineup)}."
        )


def split_order(order: str, kinds: Sequence[str]) -> list[str]:
    """`O-O-R`, `o,o,r`, `O O R` and `OOR` as three names. Only commas part names with spaces."""
    text = plain(order).strip()
    names = [name.strip() for name in re.split("," if "," in text else r"[-\s]+", text)]
    if len(names) == 1 and set(fold(text)) <= {fold(kind) for kind in kinds}:
        return list(text)
    return [name for name in names if name]
