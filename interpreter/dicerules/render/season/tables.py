"""The tables of a season's games: its standings, its playoffs and its schedule."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from dicerules.render.reports.figures import Cell, Figure
from dicerules.render.season.layout import SeasonColumn, SeasonRow, SeasonTable, whole
from dicerules.season.model import Fixture, ListedTeam
from dicerules.season.seasons import Season
from dicerules.season.standings import ranking

TEAM = SeasonColumn("team", "Team", "name", link="team")
GAME = SeasonColumn("game", "Game", lowest_first=True, link="game")
DAY = SeasonColumn("day", "Day", lowest_first=True)
DATE = SeasonColumn("date", "Date", "name")
DIVISION = SeasonColumn("division", "Division", "group")
WINS = SeasonColumn("wins", "W", meaning="Wins")
LOSSES = SeasonColumn("losses", "L", lowest_first=True, meaning="Losses")


def standings(season: Season) -> SeasonTable:
    franchises, table = season.directory.franchises, season.standings
    any_ties = any(own.ties for own in table)
    rows = []
    for group in sorted({one.group for one in franchises}):
        teams = [team for team in ranking(table) if franchises[team].group == group]
        for team in teams:
            own, real = table[team], franchises[team].real.team
            cells: list[Cell] = [
                *(franchises[team].name, group, whole(own.wins), whole(own.losses)),
                whole(own.ties if any_ties else None),
                Figure(own.percentage, "average"),
                Figure(own.games_behind(table[teams[0]]) or None, "tenths"),
                *map(whole, (own.runs, own.runs_allowed, real.get("wins"), real.get("losses"))),
            ]
            rows.append(SeasonRow(cells, (franchises[team].id,)))
    headings = [
        *(TEAM, DIVISION, WINS, LOSSES),
        SeasonColumn("ties", "T", meaning="Ties"),
        SeasonColumn("percentage", "Pct", meaning="Share of games won"),
        SeasonColumn("behind", "GB", lowest_first=True, meaning="Games behind", blank=0),
        SeasonColumn("runs", "R", meaning="Runs"),
        SeasonColumn("runs_allowed", "RA", lowest_first=True, meaning="Runs allowed"),
        *(WINS.real(), LOSSES.real()),
    ]
    return SeasonTable("standings", "Standings", headings, rows).without_blanks()


def playoffs(season: Season) -> SeasonTable:
    """Whoever leads a series is named first."""
    rows = []
    for series in season.postseason.series if season.postseason else ():
        order = (1, 0) if series.wins[1] > series.wins[0] else (0, 1)
        first, second = (season.directory.franchises[series.teams[side]] for side in order)
        level = series.wins[0] == series.wins[1]
        verb = "beat" if series.winner is not None else "are level with" if level else "lead"
        counts = map(whole, (*(series.wins[side] for side in order), series.best_of))
        cells: list[Cell] = [series.title, f"{first.name} {verb} {second.name}", *counts]
        rows.append(SeasonRow(cells, (first.id, second.id)))
    headings = [
        *(SeasonColumn("round", "Round", "name"), SeasonColumn("series", "Series", "name")),
        *(WINS, LOSSES, SeasonColumn("best_of", "Best of")),
    ]
    return SeasonTable("playoffs", "Playoffs", headings, rows)


def games_of(season: Season, teams: Sequence[ListedTeam]) -> list[Fixture]:
    """With no teams, every game."""
    places = {place for place, one in enumerate(season.directory.franchises) if one in teams}
    return [game for game in season.games if not teams or places.intersection(game.teams)]


def rounds(season: Season) -> dict[int, str]:
    """The title of each playoff game's series, by the game's number."""
    if not (after := season.postseason):
        return {}
    titles = {game.number: series.title for series in after.series for game in series.games}
    if game := after.waiting:
        pair = {*game.teams}
        titles[game.number] = next(one.title for one in after.series if {*one.teams} == pair)
    return titles


def schedule(season: Season, games: Iterable[Fixture], title: str = "Schedule") -> SeasonTable:
    """A note marks a playoff game, and one that a person has begun."""
    rows, titles = [], rounds(season)
    for game in games:
        result = season.results.get(game.number)
        away, home = map(whole, result.score) if result else ("", "")
        visitor, host = (season.directory.franchises[team] for team in game.teams)
        notes = [titles[game.number]] if game.number in titles else []
        if game.number in season.under_way:
            notes.append("Replay under way" if result else "Under way")
        cells: list[Cell] = [whole(game.number), whole(game.day), dated(season, game.day)]
        cells += (visitor.name, away, host.name, home, ". ".join(notes))
        rows.append(SeasonRow(cells, (visitor.id, host.id), game.number))
    headings = [
        *(GAME, DAY, DATE),
        SeasonColumn("away", "Away", "side", link="team"),
        SeasonColumn("away_score", "Score", "score"),
        SeasonColumn("home", "Home", "side", link="second_team"),
        SeasonColumn("home_score", "Score", "score"),
        SeasonColumn("note", "Note", "name"),
    ]
    table = SeasonTable("schedule", title, headings, rows)
    return table.without_blanks("date", "note")


def dated(season: Season, day: int) -> str:
    """Nothing, if the schedule has no dates."""
    calendar = season.directory.calendar
    return calendar.spell(day) if calendar.date(day) else ""
