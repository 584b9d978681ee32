"""Who may lead a league in an average, by rule 9.22 of the Official Baseball Rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import floor
from statistics import median_low

from dicerules.season.model import ROLES, Role
from dicerules.season.seasons import PlayerSeason, Season, combined

_TURNS_A_GAME = Fraction(31, 10)  # of nine innings
_OUTS_A_GAME = 3


def games_counted(season: Season, role: Role) -> Counter[str]:
    """How many games each team's lines are from. A game on paper may have none for a side."""
    league, counted = season.directory, Counter[str]()
    for game in league.schedule or season.games:
        if game.number in season.results:
            sides, record = {0, 1}, season.records.get(game.number)
            if record and record.on_paper:
                sides = {row.side for row in record.lines.rows() if row.role == role}
            counted.update(league.franchises[game.teams[side]].id for side in sides)
    return counted


class Qualifying:
    """Each conference is a league of its own here. A league of None is all of them together."""

    def __init__(self, season: Season) -> None:
        self.season, league = season, season.directory
        several = 1 < len(league.conferences) < len(league.franchises)
        self.leagues = sorted(league.conferences) if several else []
        self.each_league: Sequence[str | None] = [*self.leagues] or [None]
        self._conference = {team.id: team.conference for team in league.franchises}
        self._games = {role: self._games_to_go_by(role) for role in ROLES}
        self._lines: dict[tuple[Role, str | None], list[PlayerSeason]] = {}

    def lines(self, role: Role, league: str | None) -> list[PlayerSeason]:
        """What a man did for two teams of a league is added. What he did in another is not."""
        if (role, league) not in self._lines:
            stints = self.season.counted(role)
            own = (one for one in stints if league in (None, self._conference[one.team]))
            self._lines[role, league] = combined(own)
        return self._lines[role, league]

    def short_by(self, player: PlayerSeason) -> float:
        """The turns at bat, or the outs, that he lacks."""
        games = max(self._games[player.role][team] for team in player.teams)
        games_of_nine = Fraction(games * self.season.directory.terms.innings, 9)
        if player.role == "pitching":
            return max(float(_OUTS_A_GAME * games_of_nine) - player.figures.get("outs", 0), 0)
        needed = floor(_TURNS_A_GAME * games_of_nine + Fraction(1, 2))
        return max(needed - player.figures.get("plate_appearances", 0), 0)

    def _games_to_go_by(self, role: Role) -> dict[str, int]:
        """In the end it is the league's length, though a team had a tie to replay or a rainout."""
        league, counted = self.season.directory, games_counted(self.season, role)
        scheduled = Counter(team for game in league.schedule for team in game.teams)
        games = {}
        for places in league.conferences.values():
            usual = median_low(scheduled[place] for place in places)
            for place in places:
                played = counted[team := league.franchises[place].id]
                if league.schedule:
                    played = usual if played == scheduled[place] else min(played, usual)
                games[team] = played
        return games
