"""The columns of statistics, and how each is read from a line that was played or a real one."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import NamedTuple

from dicerules.render.reports.figures import Figure, Notation
from dicerules.scoring.lines import PITCHING_FIGURES, PitchingLine
from dicerules.season.seasons import PlayerSeason


class StatColumn(NamedTuple):
    heading: str
    meaning: str
    needs: tuple[str, ...]  # a real line that lacks one of these has no figure here
    rate: Callable[[PitchingLine], float | None] | None = (
        None  # without one, it is the first of `needs`
    )
    style: Notation = "whole"
    lower_is_better: bool = False

    def of(self, figures: Mapping[str, float]) -> Figure:
        if not all(name in figures for name in self.needs):
            return Figure(None)
        if not self.rate:
            return Figure(figures[self.needs[0]], self.style)
        known = {name: figures[name] for name in PITCHING_FIGURES if name in figures}
        return Figure(self.rate(PitchingLine(**known)), self.style)


def figures_of(player: PlayerSeason) -> dict[str, float]:
    own = {figure.name: getattr(player.line, figure.name) for figure in fields(player.line)}
    return {"games": player.games, "starts": player.starts, **own}


def _counts(**headings: str) -> list[StatColumn]:
    return [
        StatColumn(heading, name.replace("_", " ").capitalize(), (name,))
        for name, heading in headings.items()
    ]


_ON_BASE = ("plate_appearances", "hits", "walks")
_EARNED = ("earned_runs", "outs")
_BASES = ("at_bats", "hits", "doubles", "triples", "home_runs")

COLUMNS = {
    column.heading: column
    for column in (
        *_counts(games="G", starts="GS", plate_appearances="PA", at_bats="AB", runs="R", hits="H"),
        *_counts(doubles="2B", triples="3B", home_runs="HR", walks="BB", strikeouts="SO"),
        *_counts(stolen_bases="SB", wins="W", losses="L", saves="SV", earned_runs="ER"),
        StatColumn("RBI", "Runs batted in", ("rbi",)),
        StatColumn("AVG", "Batting average", ("at_bats", "hits"), lambda line: line.avg, "average"),
        StatColumn("OBP", "On-base average", _ON_BASE, lambda line: line.obp, "average"),
        StatColumn("SLG", "Slugging average", _BASES, lambda line: line.slg, "average"),
        StatColumn("IP", "Innings pitched", ("outs",), lambda line: line.outs / 3, "innings"),
        StatColumn("ERA", "Earned run average", _EARNED, lambda line: line.era, "number", True),
    )
}


def columns(headings: str) -> list[StatColumn]:
    return [COLUMNS[heading] for heading in headings.split()]


# For each role: a player's row, the real figures that go beside it, and the lists of leaders.
SHOWN = {
    "batting": columns("G PA R H 2B 3B HR RBI BB SO SB AVG OBP SLG"),
    "pitching": columns("G GS W L SV IP H R ER HR BB SO ERA"),
}
BESIDE = {"batting": columns("PA HR AVG OBP"), "pitching": columns("W SV IP ERA")}
LEADING = {"batting": columns("AVG HR RBI R SB"), "pitching": columns("W ERA SO SV")}
