"""A league, as its file describes it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Literal, NamedTuple, TypeAlias

from dicerules.diagnostics import Diagnostic, UsageError, suggest
from dicerules.loading.loader import LoadedGame
from dicerules.rules.ruleset import Rules
from dicerules.rules.teams import Player, Selection, Team
from dicerules.scoring.lines import FIGURES, PITCHING_FIGURES
from dicerules.season.days import Calendar
from dicerules.text import fold

Role: TypeAlias = Literal["batting", "pitching"]
ROLES: tuple[Role, Role] = ("batting", "pitching")
FIGURES_OF = {"batting": FIGURES, "pitching": PITCHING_FIGURES}
Figures: TypeAlias = Mapping[str, int]  # of a real line, only those that are known


def added(one: Figures, other: Figures) -> Figures:
    """What is unknown in either line is unknown."""
    return {name: one[name] + other[name] for name in one if name in other}


@dataclass(frozen=True)
class RealRecord:
    """What a team and its players did in life. Players go by id."""

    team: Figures = field(default_factory=dict)
    lines: Mapping[Role, Mapping[str, Figures]] = field(
        default_factory=lambda: {role: {} for role in ROLES}
    )
    positions: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Franchise:
    """A team's place in a league."""

    id: str
    roster: str  # a file, or a team of the rule file
    team: Team
    conference: str = ""
    division: str = ""
    rotation: int = 1
    settings: Mapping[str, str] = field(default_factory=dict)  # for the games in its park
    real: RealRecord = field(default_factory=RealRecord)
    also: tuple[str, ...] = ()  # other names, by which a sheet may know it
    rotation_is_given: bool = False

    @property
    def name(self) -> str:
        return self.team.name

    @property
    def group(self) -> str:
        """What the standings list it under."""
        return f"{self.conference} {self.division}".strip()

    @property
    def batters(self) -> tuple[Player, ...]:
        return *self.team.lineup, *self.team.bench

    @cached_property
    def given_ids(self) -> frozenset[str]:
        """Those that the roster writes. The rest of its players' ids are made from their names."""
        return frozenset(player.id for player in self.team.players if player.id_is_given)


class ListedTeam(NamedTuple):
    """All of a `Franchise` that its results are shown with."""

    id: str
    name: str
    conference: str
    division: str
    also: tuple[str, ...]
    squads: Mapping[Role, tuple[str, ...]]  # people, in the order of its roster
    real: RealRecord

    @property
    def group(self) -> str:
        return f"{self.conference} {self.division}".strip()


@dataclass(frozen=True, eq=False)
class Person:
    """One man, however many rosters list him."""

    id: str  # no one else in the league has it
    name: str
    teams: Mapping[int, str]  # his id in each roster that lists him, by the team's place
    bats: bool  # whether any roster has him in its lineup or on its bench
    pitches: bool

    @property
    def id_as_a_guest(self) -> str:
        """In the lineups of a team whose roster does not list him."""
        return f"+{self.id}"


class RosterMove(NamedTuple):
    """From the first game of this day, he is with another team, is out, or is back."""

    day: int
    person: str
    to: int | Literal["out", "back"]


class Starter(NamedTuple):
    """Whichever is "" is left to the manager."""

    person: str
    position: str  # folded. "p" is the pitcher, batting for himself


class GivenLineup(NamedTuple):
    """What a sheet says of one team in one game."""

    batters: tuple[Starter, ...]  # as many as the roster's lineup has, in order, or none
    pitcher: str  # a person, or ""


class Fixture(NamedTuple):
    """One game to be played. Teams go by their places in the league."""

    number: int  # from 1, on through the playoffs
    day: int  # from 1
    away: int
    home: int

    @property
    def teams(self) -> tuple[int, int]:
        return self.away, self.home


class Round(NamedTuple):
    best_of: int
    name: str = ""
    hosts: tuple[int, ...] = ()  # games in each park by turns, the higher seed's first


@dataclass(frozen=True)
class Playoffs:
    places: Mapping[str, int]  # for each conference. One with none has only a pennant to play for
    rounds: tuple[Round, ...]  # the last serves for any more
    from_each_division: int = 1  # so many are sure of a place, before any wild card
    fixed_bracket: bool = False  # or else the teams that are left are seeded again
    settings: Mapping[str, str] = field(default_factory=dict)  # over those of each park

    @property
    def teams(self) -> int:
        """The most from any conference."""
        return max(self.places.values())


class LeagueOutline:
    """Who is in a league, and who plays when. None of it needs the rules."""

    name: str
    franchises: Sequence[Franchise | ListedTeam]
    people: Mapping[str, Person]
    schedule: tuple[Fixture, ...]
    calendar: Calendar
    playoffs: Playoffs | None
    moves: tuple[RosterMove, ...]

    @cached_property
    def conferences(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for place, franchise in enumerate(self.franchises):
            found.setdefault(franchise.conference, []).append(place)
        return found

    def person(self, team: int, player: str) -> Person:
        """Whoever has this id in this team's lineups."""
        return self._listed.get((team, player)) or self.people[player.removeprefix("+")]

    @cached_property
    def _listed(self) -> dict[tuple[int, str], Person]:
        return {place: one for one in self.people.values() for place in one.teams.items()}

    def ever_with(self, team: int) -> list[Person]:
        """Those whom its roster lists, and those who move to it."""
        joined = {move.person for move in self.moves if move.to == team}
        return [one for one in self.people.values() if team in one.teams or one.id in joined]

    def teams_of(self, person: str, day: int) -> tuple[int, ...]:
        """Whom he can play for on this day: nobody if he is out.

        Until he first moves, he is with each team that lists him, but for those that he moves to.
        """
        moves, listed = self._moves_of.get(person, ()), self.people[person].teams
        later = [move.to for move in moves if isinstance(move.to, int)]
        teams = (
            tuple(team for team in listed if team not in later)
            or tuple(team for team in listed if team != later[0])
            or tuple(listed)
        )
        out = False
        for move in (move for move in moves if move.day <= day):
            out = move.to == "out"
            if isinstance(move.to, int):
                teams = (move.to,)
        return () if out else teams

    @cached_property
    def _moves_of(self) -> dict[str, list[RosterMove]]:
        found: dict[str, list[RosterMove]] = {}
        for move in self.moves:
            found.setdefault(move.person, []).append(move)
        return found

    def real_line(self, person: str, role: Role) -> Figures:
        """What he really did, for all his teams together."""
        own = self.people[person].teams.items()
        lines = (self.franchises[team].real.lines[role].get(who) for team, who in own)
        return reduce(added, known) if (known := [line for line in lines if line]) else {}

    def place_of(self, team: str) -> int:
        """A team goes by its id, its name, or a word that only its name has."""
        wanted, everyone = fold(team), list(enumerate(self.franchises))
        found = (
            [place for place, one in everyone if wanted == fold(one.id)]
            or [place for place, one in everyone if wanted in map(fold, (one.name, *one.also))]
            or [place for place, one in everyone if f"_{wanted}_" in f"_{fold(one.name)}_"]
        )
        if len(found) != 1:
            cause = "more than one team" if found else "no team"
            ids = [self.franchises[place].id for place in found or range(len(everyone))]
            raise UsageError(f'{self.name} has {cause} "{team}". {suggest(team, ids)}')
        return found[0]

    def matchup(self, game: Fixture) -> str:
        away, home = (self.franchises[team].name for team in game.teams)
        date = f" ({self.calendar.spell(game.day)})" if self.calendar.date(game.day) else ""
        return f"game {game.number}, on day {game.day}{date}: {away} at {home}"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class League(LeagueOutline):
    """A league that is ready to play. `dicerules.load_league` makes one."""

    name: str
    description: str
    source: str
    game: LoadedGame
    franchises: tuple[Franchise, ...]
    schedule: tuple[Fixture, ...]  # of the regular season
    calendar: Calendar
    playoffs: Playoffs | None
    people: Mapping[str, Person]  # by id
    moves: tuple[RosterMove, ...] = ()  # in the order in which they are made
    # By the number of a game of the schedule and the place of a team.
    lineups: Mapping[tuple[int, int], GivenLineup] = field(default_factory=dict)
    warnings: tuple[Diagnostic, ...]
    file: str  # with `files`, all that it takes to load the league again anywhere
    files: Mapping[str, str]

    def __repr__(self) -> str:
        return f"<League {self.name!r}>"

    def park(self, fixture: Fixture) -> Rules:
        """The game as it is played in this park, at this stage of the season."""
        is_playoff = fixture.number > len(self.schedule)
        return (self.playoff_parks if is_playoff else self.parks)[fixture.home]

    @cached_property
    def parks(self) -> tuple[Rules, ...]:
        """The game as each team plays it at home. It knows every player's card, so that all the
        matches in parks that are alike share one program."""
        return self._parks_with({})

    @cached_property
    def playoff_parks(self) -> tuple[Rules, ...]:
        settings = self.playoffs.settings if self.playoffs else {}
        return self._parks_with(settings) if settings else self.parks

    def _parks_with(self, settings: Mapping[str, str]) -> tuple[Rules, ...]:
        rules, teams = self.game.rules, {one.roster: one.team for one in self.franchises}
        tables = dict(rules.tables)
        for team in teams.values():
            tables |= rules.between(team, team).tables
        rules = replace(rules, teams=teams, tables=tables, examples=())
        kinds = [tuple({**one.settings, **settings}.items()) for one in self.franchises]
        games = {kind: rules.with_settings(dict(kind)) for kind in kinds}
        return tuple(games[kind] for kind in kinds)

    def match(self, fixture: Fixture, selections: tuple[Selection, ...]) -> Rules:
        """One game of the season, with a recipe that makes it again."""
        away, home = (self.franchises[place] for place in fixture.teams)
        rules = self.game.match(
            teams=(away.roster, home.roster), names=(away.name, home.name), selections=selections
        )
        settings = {**rules.recipe.settings, **home.settings}
        if self.playoffs and fixture.number > len(self.schedule):
            settings |= self.playoffs.settings
        recipe = replace(rules.recipe, settings=settings)
        return replace(self.park(fixture), sides=rules.sides, recipe=recipe)
