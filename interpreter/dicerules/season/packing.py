"""Writes a league into the records that `baseball.season` plays from."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from math import ceil

from dicerules.baseball.season.days import Schedule
from dicerules.baseball.season.state import NO_PLACE, LineupForm, Member, ScheduledGame, SeasonState
from dicerules.baseball.teams import Teams
from dicerules.compiler.records import fill
from dicerules.engine.cards import Cards
from dicerules.language.tree import Role
from dicerules.numbered import Numbered
from dicerules.program.layout import Layout
from dicerules.program.places import FIXED, PLAYERS_COUNTERS
from dicerules.rules.lineups import as_one_player
from dicerules.rules.ruleset import Rules
from dicerules.rules.teams import Player
from dicerules.season.forms import Form, given_form, usual_form
from dicerules.season.members import TeamMember, days_between_starts, members_of
from dicerules.season.model import Fixture, League

_WHOLE_SHARE = 4_096  # for each turn, batter or start in a game
_MOST_KNOWN_POSITIONS = 63  # that a man can be said to play. Any other is filled by whoever is left
_ROWS_OF_A_MEMBER = 8  # in a game's lines
_OUTINGS, _LOGGED_PLAYERS = 16_000, 1_600  # that pass to or from native code at once


class PackedLeague:
    """All that is numbered. Members, people and cards count from 1."""

    def __init__(self, league: League) -> None:
        self.league = league
        self.teams = members_of(league)
        self.members = [one for members in self.teams for one in members]
        self.numbers = {one: number for number, one in enumerate(self.members, 1)}
        self.by_person = [{one.person.id: one for one in members} for members in self.teams]
        self.people = {who: number for number, who in enumerate(league.people, 1)}
        self.lasting = {name: c for name, c in league.game.rules.counters.items() if c.lasts}
        self._forms = Numbered[Form]()
        self._form_numbers: dict[tuple[object, ...], int] = {}
        both = {park.game.designated_hitter for park in (*league.parks, *league.playoff_parks)}
        self._usual = {
            (team, not dh): usual_form(members, pitchers_bat=not dh)
            for team, members in enumerate(self.teams)
            for dh in both
        }
        for team, pitchers_bat in self._usual:
            self._form(0, team, pitchers_bat)
        for number, team in league.lineups:
            for dh in self._designated_hitters(number) or both:
                self._form(number, team, not dh)
        posts = (post.position for form in self._forms for post in form.posts)
        own = (_position_of(one) for one in self.members)
        self.positions = Numbered(*dict.fromkeys(("", "dh", *posts, *own)))
        self._players = Numbered[Player | None](None)
        self._cards = [self._cards_of(one, pitchers_bat=False in both) for one in self.members]

    @cached_property
    def spellings(self) -> list[str]:
        """Each position as the rosters write it."""
        batters = (one.batter for one in self.members if one.batter)
        written = {one.attributes.get("position"): one.written.get("position") for one in batters}
        return [written.get(position) or position.upper() for position in self.positions]

    def cards_for(self, rules: Rules, layout: Layout) -> Cards:
        return Cards(rules, layout, list(filter(None, self._players)))

    def sizes(self, *, keeps_sheets: bool) -> dict[str, int]:
        roster, posts = max(map(len, self.teams)), max(len(form.posts) for form in self._forms)
        players = 1 + 2 * max(sum(bool(m.batter) + bool(m.pitcher) for m in t) for t in self.teams)
        return {
            "clubs": len(self.teams),
            "members": len(self.members) + 1,
            "people": len(self.people) + 1,
            "roster": roster,
            "posts": posts,
            "places": posts + 2,
            "positions": len(self.positions),
            "forms": _with_room(len(self._forms)),
            "moves": _with_room(sum(len(one.changes) for one in self.members)),
            "cards": len(self._players),
            "lasting": len(self.lasting),
            "games": len(self.league.schedule) + 1,
            "outings": _OUTINGS + _ROWS_OF_A_MEMBER * 2 * roster if keeps_sheets else 0,
            "logged_players": _LOGGED_PLAYERS + players if keeps_sheets else 0,
            "players": players,
            "lines": players if keeps_sheets else 2 * (len(self.members) + 1),
        }

    def write(self, season: SeasonState, teams: Teams, cards: Cards, layout: Layout) -> None:
        for club, members in zip(season.clubs, self.teams, strict=True):
            club.first, club.end = self.numbers[members[0]], self.numbers[members[-1]] + 1
            club.days_between_starts = days_between_starts(members)
            club.has_pitchers = any(one.pitcher for one in members)
            self._write_members(season, members)
        changes = ((*change, self.numbers[one]) for one in self.members for change in one.changes)
        for day, with_team, member in sorted(changes):
            move = season.moves.grow()
            move.day, move.member, move.with_team = day, member, with_team
        for written, form in zip(season.forms, self._forms, strict=False):
            self._write_form(written, form)
        season.designated_hitter = self.positions.number("dh")

        cards.write_lists(teams)
        for number, card in enumerate(season.cards):
            cards.write(card, number)
        fill(season.position_words, [*map(layout.words.number, self.positions)])
        season.position_column = layout.columns.get("position", 0)
        fill(season.blank, layout.blank(len(season.blank.players) - 1))
        self._write_counters(season, layout)

    def write_schedule(self, schedule: Schedule) -> None:
        for written, fixture in zip(schedule.games, self.league.schedule, strict=False):
            self.write_game(written, fixture)

    def write_game(self, written: ScheduledGame, fixture: Fixture) -> None:
        number, day, away, home = fixture
        bat = not self.league.park(fixture).game.designated_hitter
        written.number, written.day, written.pitchers_bat = number, day, bat
        written.is_playoff = number > len(self.league.schedule)
        fill(written.teams, (away, home))
        fill(written.forms, (self._form(number, away, bat), self._form(number, home, bat)))

    def _designated_hitters(self, number: int) -> list[bool]:
        """Nothing for a playoff game, whose park is not known yet."""
        games = self.league.schedule[number - 1 : number]
        return [self.league.park(game).game.designated_hitter for game in games]

    def _form(self, number: int, team: int, pitchers_bat: bool) -> int:
        given = self.league.lineups.get((number, team))
        if (key := (team, pitchers_bat, given)) not in self._form_numbers:
            form = self._usual[team, pitchers_bat]
            form = given_form(given, form, self.by_person[team]) if given else form
            self._form_numbers[key] = self._forms.number(form)
        return self._form_numbers[key]

    def _cards_of(self, member: TeamMember, *, pitchers_bat: bool) -> list[int]:
        batter, both = member.batter, member.pitcher
        if batter and both and pitchers_bat:
            both = as_one_player(batter, both, self.league.game.rules.attributes)
        return [*map(self._players.number, (batter, member.pitcher, both))]

    def _write_members(self, season: SeasonState, members: Sequence[TeamMember]) -> None:
        batting = _ranks(members, lambda one: (one.place is None, -one.turns, one.place or 0))
        starting = _ranks(members, lambda one: (-one.starts,))
        relieving = _ranks(members, lambda one: (one.in_rotation, -one.faced))
        for one in members:
            written = season.members[self.numbers[one]]
            self._write_member(written, one)
            written.batting_rank, written.starting_rank = batting[one], starting[one]
            written.relief_rank = relieving[one]

    def _write_member(self, written: Member, one: TeamMember) -> None:
        written.person, real = self.people[one.person.id], written.real
        real.turns, real.faced, real.starts = _whole(one.turns, one.faced, one.starts)
        written.place = NO_PLACE if one.place is None else one.place
        written.position = self.positions.number(_position_of(one))
        for number, position in enumerate(self.positions[:_MOST_KNOWN_POSITIONS]):
            if position in one.positions:
                written.can_play.add(number)
        written.relieves, written.opens = one.relieves, one.in_rotation
        cards = self._cards[self.numbers[one] - 1]
        written.batting_card, written.pitching_card, written.two_way_card = cards

    def _write_form(self, written: LineupForm, form: Form) -> None:
        positions = [post.position for post in form.posts]
        written.is_given = form.is_given
        written.pitcher = self.numbers[form.pitcher] if form.pitcher else 0
        written.pitchers_post = positions.index("p") if "p" in positions else NO_PLACE
        for place, position, member in form.posts:
            post = written.posts.grow()
            post.place, post.position = place, self.positions.number(position)
            post.member = self.numbers[member] if member and member.batter else 0

    def _write_counters(self, season: SeasonState, layout: Layout) -> None:
        def place(name: str, owner: Role | None, first: int) -> int:
            slot = layout.counters.get((name, owner))
            return slot.index - first if slot else NO_PLACE

        so_far = season.so_far
        for number, (name, counter) in enumerate(self.lasting.items()):
            written = season.lasting[number]
            written.start, written.recovers = counter.start, counter.recovers
            written.sits_out = counter.sits_out
            written.of_player = place(name, None, PLAYERS_COUNTERS)
            written.of_offense = place(name, Role.OFFENSE, FIXED)
            written.of_defense = place(name, Role.DEFENSE, FIXED)
            for carried in (*(one.counters for one in so_far.conditions), *so_far.team_counters):
                carried[number].value = counter.start


def _position_of(member: TeamMember) -> str:
    return str(member.batter.attributes.get("position", "")) if member.batter else ""


def _whole(*shares: float) -> Iterator[int]:
    return (ceil(share * _WHOLE_SHARE) for share in shares)


def _ranks(
    members: Iterable[TeamMember], key: Callable[[TeamMember], tuple[float, ...]]
) -> dict[TeamMember, int]:
    return {one: rank for rank, one in enumerate(sorted(members, key=key))}


def _with_room(count: int) -> int:
    """So that a trade or a lineup seldom changes a size, which would mean compiling again."""
    return 1 << count.bit_length()
