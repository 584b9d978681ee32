"""Who starts each game. It follows from the schedule and the real use of the players alone.

Each game adds a player's share of a start to what he is owed, and those who are owed most start.
Players go by their places among a franchise's batters, or among its pitchers.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from statistics import fmean
from typing import NamedTuple

from dicerules.rules.lineups import FULL_LINEUP
from dicerules.season.model import Figures, Fixture, Franchise, League

_TURNS_IN_A_START = 4.2
_LEADOFF_EDGE = 0.1  # his turns over the middle batter's. The last batter loses as much
_RELIEFS_IN_A_START = 4.5  # by batters faced
_DAYS_BETWEEN_STARTS = 4
_PLAYOFF_ROTATION, _PLAYOFF_BULLPEN, _PLAYOFF_BENCH = 4, 8, 6
_COVERS = {"of": ("lf", "cf", "rf"), "if": ("1b", "2b", "3b", "ss")}


class LineupCard(NamedTuple):
    """A team for one game, before it is known who is rested and who is owed a turn."""

    lineup: tuple[tuple[int, int], ...]  # a batter, and whose position in the roster's lineup
    starter: tuple[int, ...]  # one pitcher, or none in a game that has no pitchers
    bullpen: tuple[int, ...]
    bench: tuple[int, ...]
    paced: bool  # whether substitutes are held to their real shares
    pitchers_bat: bool


class Use(NamedTuple):
    """A player's part of the real season, as weights."""

    starts: float
    relief: int  # turns at bat, or batters faced, in the games that he did not start


class Manager:
    """Fills in one team's lineup cards."""

    def __init__(self, franchise: Franchise) -> None:
        self.franchise = franchise
        team, real = franchise.team, franchise.real
        batting, pitching = real.lines["batting"], real.lines["pitching"]
        last = max(len(team.lineup) - 1, 1)
        edges = {one: _LEADOFF_EDGE * (1 - 2 * n / last) for n, one in enumerate(team.lineup)}
        self.batting = _filled_in(
            [_batter_use(batting.get(one.id, {}), edges.get(one, 0)) for one in franchise.batters]
        )
        self.pitching = _filled_in([_pitcher_use(pitching.get(p.id, {})) for p in team.pitchers])
        self.posts = [str(player.attributes.get("position", "")) for player in team.lineup]
        self.regulars = tuple((place, place) for place in range(len(team.lineup)))
        batters = {player.id: place for place, player in enumerate(franchise.batters)}
        self.twins = [batters.get(pitcher.id) for pitcher in team.pitchers]
        self.playoff_cards = cache(self._playoff_cards)

    def season(self, games: Sequence[tuple[int, bool]]) -> list[LineupCard]:
        """Each game is its day, and whether it has a designated hitter."""
        starters = list(self._starters([day for day, _ in games]))
        lineups = self._lineups([dh for _, dh in games], starters)
        return [
            self._card(lineup, starters[game], starters[game : game + 2], games[game][1], True)
            for game, lineup in enumerate(lineups)
        ]

    def _playoff_cards(self, dh: bool) -> list[LineupCard]:
        """They take turns. The regulars play every day, behind the pitchers who started most."""
        best = self._rotation[:_PLAYOFF_ROTATION]
        rotation = [tuple(best[turn : turn + 1]) for turn in range(len(best) or 1)]
        cards = (
            self._card(self._batting_too(self.regulars, starter), starter, rotation, dh, False)
            for starter in rotation
        )
        return [
            card._replace(
                bullpen=_most_used(card.bullpen, self.pitching, _PLAYOFF_BULLPEN),
                bench=_most_used(card.bench, self.batting, _PLAYOFF_BENCH),
            )
            for card in cards
        ]

    @cached_property
    def _start_shares(self) -> list[float]:
        starts = [use.starts for use in self.pitching]
        if not any(starts):
            pitchers = range(len(self.franchise.team.pitchers))
            starts = [float(pitcher < self.franchise.rotation) for pitcher in pitchers]
        return [share / sum(starts) for share in starts]

    @cached_property
    def _rotation(self) -> list[int]:
        shares = self._start_shares
        return sorted((p for p, share in enumerate(shares) if share), key=lambda p: -shares[p])

    def _starters(self, days: Sequence[int]) -> Iterator[tuple[int, ...]]:
        rotation, shares = self._rotation, self._start_shares
        starts, last = dict.fromkeys(rotation, 0), dict.fromkeys(rotation, -_DAYS_BETWEEN_STARTS)
        rest = min(_DAYS_BETWEEN_STARTS, int(1 / max(shares, default=1)))
        for game, day in enumerate(days, 1):
            if not rotation:
                yield ()
                continue
            pitcher = max(
                rotation, key=lambda p: (day - last[p] >= rest, game * shares[p] - starts[p])
            )
            starts[pitcher] += 1
            last[pitcher] = day
            yield (pitcher,)

    def _lineups(
        self, designated: Sequence[bool], starters: Sequence[tuple[int, ...]]
    ) -> Iterator[tuple[tuple[int, int], ...]]:
        if not any(use.starts for use in self.batting) or not designated:
            yield from (self._batting_too(self.regulars, starter) for starter in starters)
            return
        shut = {
            dh: {n for n, post in enumerate(self.posts) if post == "p" or (post == "dh" and not dh)}
            for dh in (False, True)
        }
        places = fmean(len(self.posts) - len(shut[dh]) for dh in designated)
        shares = _at_most_one([use.starts for use in self.batting], places)
        owed = [0.0] * len(shares)
        for dh, starter in zip(designated, starters, strict=True):
            owed = [before + share for before, share in zip(owed, shares, strict=True)]
            in_turn = sorted(
                range(len(owed)), key=lambda batter: (not shares[batter], -owed[batter])
            )
            fielding = self._fill(in_turn, shut[dh], [self.twins[pitcher] for pitcher in starter])
            for batter in fielding.values():
                owed[batter] -= 1
            lineup = self._batting_too(self._in_order(fielding), starter)
            if not dh and starter and len(lineup) <= FULL_LINEUP:
                # Or whoever held the place would be seated, and be on hand every day.
                lineup = tuple((b, post) for b, post in lineup if self.posts[post] != "dh")
            yield lineup

    @cached_property
    def _can_play(self) -> list[list[int]]:
        """The posts of the lineup that each batter can take, his own first."""
        found = []
        for place, player in enumerate(self.franchise.batters):
            own = str(player.attributes.get("position", ""))
            played = (own, *self.franchise.real.positions.get(player.id, ()), "", "dh")
            positions = [one for name in played for one in (name, *_COVERS.get(name, ()))]
            posts = [n for name in positions for n, post in enumerate(self.posts) if post == name]
            found.append(list(dict.fromkeys([place] * (place < len(self.posts)) + posts)))
        return found

    def _fill(
        self, in_turn: Iterable[int], shut: set[int], pitching: list[int | None]
    ) -> dict[int, int]:
        """The batter at each post. One gets in if those before him can shift to make room."""
        fielding: dict[int, int] = {}
        tried = set(shut)

        def seat(batter: int) -> bool:
            posts = [post for post in self._can_play[batter] if post not in tried]
            if batter in pitching:
                posts = [post for post in posts if self.posts[post] in ("", "dh")]
            for post in posts:
                if post not in fielding:
                    fielding[post] = batter
                    return True
            tried.update(posts)
            for post in posts:
                if seat(fielding[post]):
                    fielding[post] = batter
                    return True
            return False

        for batter in in_turn:
            if seat(batter):  # after a failure, the posts that were tried are still no use
                if len(fielding) + len(shut) == len(self.posts):
                    break
                tried = set(shut)
        return fielding

    def _in_order(self, fielding: dict[int, int]) -> tuple[tuple[int, int], ...]:
        """A regular keeps his place in the order wherever he plays, and stand-ins fill the gaps.

        A post that is still empty is the pitcher's to bat in, and any spare man holds it for him.
        """
        posts = range(len(self.posts))
        post_of = {batter: post for post, batter in fielding.items()}
        for post in (post for post in posts if post not in fielding):
            post_of[next(b for b in (post, *range(len(self.batting))) if b not in post_of)] = post
        order = {batter: batter for batter in post_of if batter in posts}
        order = {n: b for n, b in order.items() if post_of[b] == n or post_of[b] in fielding}
        for batter in sorted(set(post_of) - set(order), key=lambda b: post_of[b] in fielding):
            order[next(n for n in (post_of[batter], *posts) if n not in order)] = batter
        return tuple((order[place], post_of[order[place]]) for place in posts)

    def _batting_too(
        self, lineup: tuple[tuple[int, int], ...], starter: tuple[int, ...]
    ) -> tuple[tuple[int, int], ...]:
        """Where the roster's lineup has a pitcher in it, today's pitcher bats there."""
        twin = self.twins[starter[0]] if starter and "p" in self.posts else None
        if twin is None or twin in (batter for batter, _ in lineup):
            return lineup
        return tuple((twin if post == self.posts.index("p") else b, post) for b, post in lineup)

    def _card(
        self,
        lineup: tuple[tuple[int, int], ...],
        starter: tuple[int, ...],
        spared: Iterable[tuple[int, ...]],
        dh: bool,
        paced: bool,
    ) -> LineupCard:
        playing = {batter for batter, _ in lineup}
        starting = {pitcher for one in spared for pitcher in one}
        bullpen = [p for p in self._relievers if p not in starting and self.twins[p] not in playing]
        # Where pitchers bat, one who is listed as a batter too is on hand as both or as neither.
        pitching = starter if dh else (*starter, *bullpen)
        playing |= {twin for pitcher in pitching if (twin := self.twins[pitcher]) is not None}
        bench = [batter for batter in self._reserves if batter not in playing]
        return LineupCard(lineup, starter, tuple(bullpen), tuple(bench), paced, not dh)

    @cached_property
    def _relievers(self) -> list[int]:
        pitchers = range(len(self.franchise.team.pitchers))
        relieved = [pitcher for pitcher, use in enumerate(self.pitching) if use.relief]
        return relieved or [pitcher for pitcher in pitchers if pitcher not in self._rotation]

    @cached_property
    def _reserves(self) -> list[int]:
        came_in = [batter for batter, use in enumerate(self.batting) if use.relief]
        return came_in or list(range(len(self.franchise.batters)))


class LineupPlan:
    """The lineup cards of a whole league."""

    def __init__(self, league: League) -> None:
        self.league = league
        self.managers = [Manager(franchise) for franchise in league.franchises]

    @cached_property
    def regular(self) -> list[tuple[LineupCard, LineupCard]]:
        """For each game of the schedule, away and home."""
        schedule, parks = self.league.schedule, self.league.parks
        games: list[list[tuple[int, bool]]] = [[] for _ in self.managers]
        for fixture in schedule:
            for team in fixture.teams:
                games[team].append((fixture.day, parks[fixture.home].game.designated_hitter))
        cards = [iter(one.season(own)) for one, own in zip(self.managers, games, strict=True)]
        return [(next(cards[fixture.away]), next(cards[fixture.home])) for fixture in schedule]

    def cards(self, fixture: Fixture, played: tuple[int, int]) -> tuple[LineupCard, LineupCard]:
        """`played` is how many playoff games each side has had."""
        if fixture.number <= len(self.league.schedule):
            return self.regular[fixture.number - 1]
        dh = self.league.park(fixture).game.designated_hitter
        away, home = (self.managers[team].playoff_cards(dh) for team in fixture.teams)
        return away[played[0] % len(away)], home[played[1] % len(home)]


def _filled_in(uses: Sequence[Use | None]) -> list[Use]:
    """Empty if nothing is known. A player with no line among others who have one is average."""
    if not (known := [use for use in uses if use is not None]):
        return []
    starts, relief = map(fmean, zip(*known, strict=True))
    return [use or Use(starts, round(relief)) for use in uses]


def _batter_use(line: Figures, edge: float) -> Use | None:
    """With the `edge` of his place in the order, he needs fewer starts for the same turns."""
    turns = line.get("plate_appearances", line.get("at_bats"))
    if turns is None:
        return Use(line["games"], 0) if "games" in line else None
    starts = line.get("starts", turns / _TURNS_IN_A_START)
    relief = min(max(round(line.get("games", starts) - starts), 0), turns)
    return Use(line.get("starts", (turns - relief) / _TURNS_IN_A_START / (1 + edge)), relief)


def _pitcher_use(line: Figures) -> Use | None:
    starts, faced = line.get("starts", 0), line.get("plate_appearances", line.get("outs"))
    reliefs = max(line.get("games", starts or 1) - starts, 0)
    if faced is None:
        return Use(starts, reliefs) if line.keys() & {"games", "starts"} else None
    part = reliefs / (reliefs + starts * _RELIEFS_IN_A_START) if reliefs else 0
    return Use(starts, round(faced * part))


def _at_most_one(weights: Sequence[float], total: float) -> list[float]:
    """Shares of the total in proportion to the weights, but nobody starts twice in a game."""
    shares, left = [0.0] * len(weights), sum(weights)
    for place in sorted(range(len(weights)), key=lambda place: -weights[place]):
        if weights[place]:
            shares[place] = min(1, total * weights[place] / left)
            total, left = total - shares[place], left - weights[place]
    return shares


def _most_used(players: tuple[int, ...], uses: Sequence[Use], most: int) -> tuple[int, ...]:
    return tuple(sorted(players, key=lambda p: -uses[p].relief)[:most]) if uses else players
