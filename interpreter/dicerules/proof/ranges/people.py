"""Who can be where. In this proof an expression that names a player gives a group's number."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from dicerules.baseball.clubs import BENCHES, DEFENDING, FIELDERS, Group
from dicerules.baseball.state import DESIGNATED_HITTER, ON_THE_MOUND
from dicerules.engine.cards import Cards
from dicerules.numbered import Numbered
from dicerules.program import builtin as the
from dicerules.program import ops
from dicerules.program.lowering import Program
from dicerules.proof.ranges.numbers import Range, among, just, members
from dicerules.rules.lineups import with_pitcher_batting
from dicerules.rules.ruleset import Rules
from dicerules.rules.teams import Player, Team

BATTING = 1  # the group of the batter and the runners. 0 is nobody


class Order(IntEnum):
    """The batting order that a player is in."""

    NEITHER = 0
    OFFENSE = 1
    DEFENSE = 2

    @property
    def bench(self) -> Group:
        return Group[f"{self.name}_BENCH"]

    @property
    def bullpen(self) -> Group:
        return Group[f"{self.name}_BULLPEN"]


class PlayerGroup(NamedTuple):
    """One of these players, with what is sure of him."""

    players: frozenset[int]
    order: Order = Order.NEITHER
    waits: Group | None = None  # the bench or the bullpen that he is in


class People:
    """Any of the teams may be either side, and may make any change that the program has."""

    def __init__(self, rules: Rules, program: Program, teams: Sequence[Team]) -> None:
        self.any_selection = any(team.any_selection for team in teams)
        if self.any_selection:  # a starter may bat, so the first must be seen as a reliever too
            teams = [*teams, *(replace(team, pitchers=team.pitchers[::-1]) for team in teams)]
        if not rules.game.designated_hitter:
            teams = [with_pitcher_batting(team, rules.attributes) for team in teams]
        self.teams, self.counters, self._layout = teams, rules.counters, program.layout
        players = list(dict.fromkeys(player for team in teams for player in team.players))
        self._numbers = {player: number for number, player in enumerate(players, 1)}
        self.cards = Cards(rules, program.layout, players)
        self._lineups = self._all(team.lineup for team in teams)
        self._benches = self._all(team.bench for team in teams)
        self._bullpens = self._all(team.pitchers[1:] for team in teams)
        starters = self._all(team.pitchers[:1] for team in teams)

        acts = [op for op in program.ops if isinstance(op, ops.Act)]
        self.substitutions = [act for act in acts if act.verb == "substitute"]
        reliefs = [act for act in acts if act.verb == "relieve"]
        posts = [act.operands[1] for act in acts if act.verb == "station"]
        fielders_pitch = any(_may_field(act.operands[0], program) for act in reliefs)
        self.pitchers_bat = not starters.isdisjoint(self._lineups)
        self.two_way = not self._bullpens.isdisjoint(self._lineups | self._benches)
        self._shuffled = bool(posts) or fielders_pitch or self.two_way

        nobody = frozenset[int]()
        called = self._bullpens if reliefs or (self.substitutions and self.pitchers_bat) else nobody
        self._entering = self._benches if self.substitutions else nobody
        if self.any_selection:  # to start a game is much as to come in before its first throw
            called = self._bullpens = self._bullpens | starters
            self._entering = self._benches = self._benches | (self._lineups - starters)
        self._batting_relievers = called if self.pitchers_bat else nobody
        hitters = self._lineups | self._entering | self._batting_relievers
        self.pitchers = starters | called | (hitters if fielders_pitch else nobody)
        self.groups = Numbered(PlayerGroup(frozenset({0})), PlayerGroup(hitters, Order.OFFENSE))
        unmanned = [0] if not all(team.pitchers for team in teams) else []
        self.pitcher = among([self.groups.number(PlayerGroup(self.pitchers)), *unmanned])
        self.anyone = among([0, self.groups.number(PlayerGroup(frozenset(self._numbers.values())))])

        self._filled = set.intersection(*({*map(self._post, team.lineup)} for team in teams))
        if not all(isinstance(post, ops.Number) and post.value in self._filled for post in posts):
            self._filled = set()  # to go where nobody plays is to leave a position empty
        self.rating, self.fielder = cache(self._rating), cache(self._fielder)
        self.squad, self.count = cache(self._squad), cache(self._count)

    def of(self, who: Range) -> list[PlayerGroup]:
        """Leaving out nobody."""
        return [self.groups[number] for number in members(who) if number]

    def may_pitch(self, who: Range) -> bool:
        return not all(self.pitchers.isdisjoint(group.players) for group in self.of(who))

    def moved(self, who: Range, order: Order) -> Range:
        """The same players, after a change that may have been of them."""
        groups = (
            PlayerGroup(self.groups[n].players, order if n else Order.NEITHER) for n in members(who)
        )
        return among(map(self.groups.number, groups))

    def _rating(self, who: Range, column: int, pitches: Range | None) -> Range:
        """`pitches` is what is known of whether he does."""
        players = frozenset[int]().union(*(self.groups[n].players for n in members(who)))
        if pitches == just(1):
            players = players & self.pitchers or players
        elif pitches == just(0) and who == just(BATTING) and not self._shuffled:
            players = players - self.pitchers or players
        return among({self.cards.ratings[player][column] for player in players})

    def _fielder(self, position: int) -> Range:
        if position == DESIGNATED_HITTER:
            return just(0)
        lineups = (team.lineup for team in self.teams)
        players = self._all([p for p in lineup if self._post(p) == position] for lineup in lineups)
        if self._shuffled:
            players = self.groups[BATTING].players
        elif players or self.any_selection:
            relievers = self._batting_relievers if position == ON_THE_MOUND else ()
            players = players.union(self._entering, relievers)
        found = [self.groups.number(PlayerGroup(players, Order.DEFENSE))] if players else []
        return among(found if position in self._filled else [0, *found])

    def _squad(self, squad: Group) -> int:
        if squad == Group.RUNNERS:
            return BATTING
        if squad in FIELDERS:
            club = Order.DEFENSE if squad in DEFENDING else Order.OFFENSE
            fielders = self._all(map(self._fielding, self.teams)) | self._entering
            players = self.groups[BATTING].players if self._shuffled else fielders
            return self.groups.number(PlayerGroup(players | self._batting_relievers, club))
        waiting = self._benches if squad in BENCHES else self._bullpens
        return self.groups.number(PlayerGroup(waiting, waits=squad))

    def _count(self, squad: Group) -> Range:
        """How many it can have."""
        if squad == Group.RUNNERS:
            return ((0, 3),)
        if squad in FIELDERS:
            sizes = [len(self._fielding(team)) for team in self.teams]
            return among(sizes) if self._filled else ((0, self.longest_order),)
        bench = squad in BENCHES
        sizes = [len(team.bench if bench else team.pitchers[1:]) for team in self.teams]
        used = self.two_way or (self.substitutions if bench else self._bullpens & self.pitchers)
        return ((0, max(sizes)),) if used or self.any_selection else among(sizes)

    @property
    def longest_order(self) -> int:
        return max(len(team.lineup) for team in self.teams)

    def _fielding(self, team: Team) -> list[Player]:
        return [player for player in team.lineup if self._post(player) != DESIGNATED_HITTER]

    def _post(self, player: Player) -> int:
        return self._layout.words.number(str(player.attributes.get("position", "")))

    def _all(self, squads: Iterable[Iterable[Player]]) -> frozenset[int]:
        return frozenset(self._numbers[player] for squad in squads for player in squad)


def _may_field(reliever: ops.Expression, program: Program) -> bool:
    fielders = Group.DEFENSE_FIELDERS
    if isinstance(reliever, ops.Checked):
        return _may_field(reliever.value, program)
    if isinstance(reliever, ops.Over):
        return reliever.squad == fielders
    if isinstance(reliever, ops.Read) and reliever.slot is the.CANDIDATE.slot:
        offers = (offer for op in program.ops if isinstance(op, ops.Ask) for offer in op.offers)
        return any(offer.squad == fielders for offer in offers)
    return True
