"""A league, as its file describes it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from dicerules.diagnostics import Diagnostic, UsageError, suggest
from dicerules.loading.loader import LoadedGame
from dicerules.rules.ruleset import Rules
from dicerules.rules.teams import Player, Selection, Team
from dicerules.scoring.lines import FIGURES, PITCHING_FIGURES
from dicerules.text import fold

Role: TypeAlias = Literal["batting", "pitching"]
ROLES: tuple[Role, Role] = ("batting", "pitching")
FIGURES_OF = {"batting": FIGURES, "pitching": PITCHING_FIGURES}
Figures: TypeAlias = Mapping[str, int]  # of a real line, only those that are known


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


class Fixture(NamedTuple):
    """One game to be played. Teams go by their places in the league."""

    number: int  # from 1, on through the playoffs
    day: int  # from 1
    away: int
    home: int

    @property
    def teams(self) -> tuple[int, int]:
        return self.away, self.home


class Playoffs(NamedTuple):
    teams: int  # from each conference
    best_of: tuple[int, ...]  # for each round. The last serves for any more


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class League:
    """A league that is ready to play. `dicerules.load_league` makes one."""

    name: str
    description: str
    source: str
    game: LoadedGame
    franchises: tuple[Franchise, ...]
    schedule: tuple[Fixture, ...]  # of the regular season
    playoffs: Playoffs | None
    warnings: tuple[Diagnostic, ...]
    file: str  # with `files`, all that it takes to load the league again anywhere
    files: Mapping[str, str]

    def __repr__(self) -> str:
        return f"<League {self.name!r}>"

    @cached_property
    def conferences(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for place, franchise in enumerate(self.franchises):
            found.setdefault(franchise.conference, []).append(place)
        return found

    @cached_property
    def parks(self) -> tuple[Rules, ...]:
        """The game as each team plays it at home. It knows every player's card, so that all the
        matches in parks that are alike share one program."""
        rules, teams = self.game.rules, {one.roster: one.team for one in self.franchises}
        tables = dict(rules.tables)
        for team in teams.values():
            tables |= rules.between(team, team).tables
        rules = replace(rules, teams=teams, tables=tables, examples=())
        kinds = [tuple(one.settings.items()) for one in self.franchises]
        games = {kind: rules.with_settings(dict(kind)) for kind in kinds}
        return tuple(games[kind] for kind in kinds)

    def place_of(self, team: str) -> int:
        """A team goes by its id, its name, or a word that only its name has."""
        wanted, everyone = fold(team), list(enumerate(self.franchises))
        found = (
            [place for place, one in everyone if wanted == fold(one.id)]
            or [place for place, one in everyone if wanted == fold(one.name)]
            or [place for place, one in everyone if f"_{wanted}_" in f"_{fold(one.name)}_"]
        )
        if len(found) != 1:
            cause = "more than one team" if found else "no team"
            ids = [self.franchises[place].id for place in found or range(len(everyone))]
            raise UsageError(f'{self.name} has {cause} "{team}". {suggest(team, ids)}')
        return found[0]

    def matchup(self, game: Fixture) -> str:
        away, home = (self.franchises[team].name for team in game.teams)
        return f"game {game.number}, on day {game.day}: {away} at {home}"

    def match(self, fixture: Fixture, selections: tuple[Selection, ...]) -> Rules:
        """One game of the season, with a recipe that makes it again."""
        away, home = (self.franchises[place] for place in fixture.teams)
        rules = self.game.match(
            teams=(away.roster, home.roster), names=(away.name, home.name), selections=selections
        )
        recipe = replace(rules.recipe, settings={**rules.recipe.settings, **home.settings})
        return replace(self.parks[fixture.home], sides=rules.sides, recipe=recipe)
