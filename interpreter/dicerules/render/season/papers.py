"""What a season has printed for play at a table, as HTML: rules, cards and a score sheet."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import replace

from dicerules.render.rulebook import layout
from dicerules.render.season.columns import columns
from dicerules.rules.lineups import with_pitcher_batting
from dicerules.rules.ruleset import Rules
from dicerules.rules.teams import Player, Team
from dicerules.season.model import Figures, Franchise, League
from dicerules.season.reading import as_league

_BATTER, _PITCHER = columns("avg obp home_runs rbi"), columns("wins losses era ip saves")


def score_sheet(rules: Rules) -> str:
    """With the two sides filled in."""
    return layout.score_sheet(_as_fielded(rules)).html()


def rulebook(rules: Rules) -> str:
    """With the two sides' players."""
    return layout.rulebook_html(_as_fielded(rules))


def cards(league: League | str | os.PathLike[str], *teams: str) -> str:
    """For these teams, or for all. Each card has the player's real line, if that is known."""
    league = as_league(league)
    places = [league.place_of(team) for team in teams] or range(len(league.franchises))
    chosen = [_at_home(league.franchises[place], league.parks[place]) for place in places]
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


def _at_home(franchise: Franchise, park: Rules) -> Franchise:
    if park.game.designated_hitter:
        return franchise
    return replace(franchise, team=_without_dh(franchise.team, franchise.real.positions))


def _as_fielded(rules: Rules) -> Rules:
    if rules.game.designated_hitter:
        return rules
    away, home = (_without_dh(with_pitcher_batting(t, rules.attributes), {}) for t in rules.sides)
    return replace(rules, sides=(away, home))


def _without_dh(team: Team, played: Mapping[str, tuple[str, ...]]) -> Team:
    """A roster's ninth man is its DH even where there is none. He is shown where he really
    `played`, or else with no position."""

    def shown(player: Player) -> Player:
        if player.attributes.get("position") != "dh":
            return player
        position = next((one.upper() for one in played.get(player.id, ()) if one != "dh"), "")
        return replace(player, written={**player.written, "position": position})

    return replace(team, lineup=(*map(shown, team.lineup),), bench=(*map(shown, team.bench),))


def _real_line(figures: Figures, pitches: bool) -> str:
    known = ((column.of(figures), column) for column in (_PITCHER if pitches else _BATTER))
    return ", ".join(f"{one.text} {col.heading}" for one, col in known if one.value is not None)
