"""A pennant race: each team's chances, from many seasons."""

from __future__ import annotations

from dicerules.diagnostics import plural
from dicerules.render.reports.figures import Cell, Figure
from dicerules.render.season import tables
from dicerules.render.season.layout import SeasonColumn, SeasonReport, SeasonRow, SeasonTable, whole
from dicerules.render.season.reports import credit
from dicerules.season.chances import PennantRace


def race_report(race: PennantRace) -> SeasonReport:
    league, table = race.league, race_table(race, margins=False)
    subtitle = f"{league.game.rules.name}, {plural(race.seasons, 'season')} from seed {race.seed}."
    widest = max(race.margin(n / 100) for n in range(101))
    margin = f"With 95% confidence, each chance is right to within {widest:.1%}."
    if tables.WINS in table.columns:
        margin = f"W and L are a team's wins and losses in an average season. {margin}"
    return SeasonReport(
        league.name, subtitle, [*table.by_group()], [margin, *credit(league.source)]
    )


def race_table(race: PennantRace, *, margins: bool = True) -> SeasonTable:
    """A chance that is the same as the next one by the league's make-up is left out."""
    league, playoffs = race.league, race.league.playoffs
    groups = {one.id: one.group for one in league.franchises}
    regular = bool(league.schedule)
    asked = {
        "first": regular and (len(set(groups.values())) > len(league.conferences)),
        "playoffs": regular and bool(playoffs and playoffs.teams > 1),
        "pennant": True,
        "title": bool(playoffs) and len(league.conferences) > 1,
    }
    rows: list[list[Cell]] = [
        [
            *(team.name, groups[team.id]),
            *(Figure(mean if regular else None, "tenths") for mean in (team.wins, team.losses)),
            whole(team.real.get("wins") if regular else None),
            *(
                Figure(chance, "percent", race.margin(chance) if margins else None)
                for chance in (getattr(team, name) for name in asked if asked[name])
            ),
        ]
        for team in sorted(race.teams, key=lambda team: groups[team.id])
    ]
    headings = [tables.TEAM, tables.DIVISION, tables.WINS, tables.LOSSES, tables.WINS.real()]
    headings += (SeasonColumn(name, name.title()) for name in asked if asked[name])
    return SeasonTable("chances", "Chances", headings, [*map(SeasonRow, rows)]).without_blanks()
