"""A score sheet for each side, with its lineup filled in."""

from __future__ import annotations

from dicerules.diagnostics import listing
from dicerules.render.rulebook.blocks import PrintedBlock, PrintedTable
from dicerules.rules.lineups import with_pitcher_batting
from dicerules.rules.ruleset import Rules
from dicerules.rules.teams import Player, Team

_MOST_INNINGS = 12
_BATTING = ("AB", "R", "H", "RBI")
_PITCHING = ("IP", "H", "R", "ER", "BB", "SO", "HR", "W/L/S")
_RELIEVERS = 3


def score_sheets(rules: Rules, *, relievers: int = _RELIEVERS) -> list[PrintedBlock]:
    """There is room for an extra inning. A long game takes several sheets, numbered by hand."""
    innings = [str(number) for number in range(1, rules.game.innings + 2)]
    columns = [*(innings if len(innings) <= _MOST_INNINGS else [""] * _MOST_INNINGS), *_BATTING]
    totals = ["Runs", *(["Points"] if rules.game.points else [])]

    def side(team: Team, where: str) -> PrintedBlock:
        if not rules.game.designated_hitter:
            team = with_pitcher_batting(team, rules.attributes)
        batters = [_blank(_entry(player), len(columns)) for player in team.lineup]
        pitchers = [*(player.name for player in team.pitchers[:1]), *[""] * (relievers + 1)]
        sheets = [
            PrintedTable(["Batter / substitute", *columns], batters, "blank diamonds"),
            PrintedTable(
                ["Inning", *columns], [_blank(t, len(columns)) for t in totals], "blank totals"
            ),
            PrintedTable(
                ["Pitcher", *_PITCHING],
                [_blank(name, len(_PITCHING)) for name in pitchers[: relievers + 1]],
                "blank",
            ),
        ]
        waiting = [
            f"{title}: {listing(map(_entry, squad), most=len(squad))}."
            for title, squad in (("Bullpen", team.pitchers[1:]), ("Bench", team.bench))
            if squad
        ]
        title = team.name if where in team.name.casefold() else f"{team.name} ({where})"
        return PrintedBlock(title, sheets=sheets, remarks=waiting)

    return [side(rules.sides[0], "away"), side(rules.sides[1], "home")]


def _entry(player: Player) -> str:
    position = player.written.get("position")
    return f"{player.name} ({position})" if position else player.name


def _blank(heading: str, cells: int) -> list[str]:
    return [heading, *[""] * cells]
