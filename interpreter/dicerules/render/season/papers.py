"""What a season has printed for play at a table, as HTML: cards and a score sheet."""

from __future__ import annotations

import os

from dicerules.render.rulebook import layout
from dicerules.render.season.columns import columns
from dicerules.rules.ruleset import Rules
from dicerules.season.model import Figures, League
from dicerules.season.reading import as_league

_BATTER, _PITCHER = columns("AVG OBP HR RBI"), columns("W L ERA IP SV")


def score_sheet(rules: Rules) -> str:
    """With the two sides filled in."""
    return layout.score_sheet(rules).html()


def cards(league: League | str | os.PathLike[str], *teams: str) -> str:
    """For these teams, or for all. Each card has the player's real line, if that is known."""
    league = as_league(league)
    chosen = [league.franchises[league.place_of(team)] for team in teams] or league.franchises
    real = {
        player: _real_line(figures, role == "pitching")
        for team in chosen
        for role, squad in (("batting", team.batters), ("pitching", team.team.pitchers))
        for player in squad
        if (figures := team.real.lines[role].get(player.id))  # type: ignore[index]
    }
    # If pitchers bat in any park, their cards need what they bat with.
    rules = min((league.game.rules, *league.parks), key=lambda park: park.game.designated_hitter)
    credit = f"Source: {league.source}" if real and league.source else ""
    document = layout.player_cards(rules, [team.team for team in chosen], real)
    return document._replace(description=credit).html()


def _real_line(figures: Figures, pitches: bool) -> str:
    known = ((column.of(figures), column) for column in (_PITCHER if pitches else _BATTER))
    return ", ".join(f"{one.text} {col.heading}" for one, col in known if one.value is not None)
