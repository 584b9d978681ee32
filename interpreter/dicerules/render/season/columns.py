"""The columns of statistics, and how each is read from a line that was played or a real one."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import NamedTuple

from dicerules.render.reports.figures import Figure, Notation
from dicerules.scoring.lines import PITCHING_FIGURES, PitchingLine
from dicerules.season.seasons import PlayerSeason


class StatColumn(NamedTuple):
    key: str
    heading: str
    meaning: str
    needs: tuple[str, ...]  # a real line that lacks one of these has no figure here
    rate: Callable[[PitchingLine], float | None] | None = None  # or else the first of `needs`
    style: Notation = "whole"
    lower_is_better: bool = False

    @property
    def is_average(self) -> bool:
        """Only those who have played enough can lead in it."""
        return self.style in ("average", "number")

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
        StatColumn(name, heading, name.replace("_", " ").capitalize(), (name,))
        for name, heading in headings.items()
    ]


_ON_BASE = ("plate_appearances", "hits", "walks")
_EARNED = ("earned_runs", "outs")
_BASES = ("at_bats", "hits", "doubles", "triples", "home_runs")

COLUMNS = {
    column.key: column
    for column in (
        *_counts(games="G", starts="GS", plate_appearances="PA", at_bats="AB", runs="R", hits="H"),
        *_counts(doubles="2B", triples="3B", home_runs="HR", walks="BB", strikeouts="SO"),
        *_counts(stolen_bases="SB", wins="W", losses="L", saves="SV", earned_runs="ER"),
        StatColumn("rbi", "RBI", "Runs batted in", ("rbi",)),
        StatColumn(
            "avg", "AVG", "Batting average", ("at_bats", "hits"), lambda line: line.avg, "average"
        ),
        StatColumn("obp", "OBP", "On-base average", _ON_BASE, lambda line: line.obp, "average"),
        StatColumn("slg", "SLG", "Slugging average", _BASES, lambda line: line.slg, "average"),
        StatColumn("ip", "IP", "Innings pitched", ("outs",), lambda line: line.outs / 3, "innings"),
        StatColumn(
            "era", "ERA", "Earned run average", _EARNED, lambda line: line.era, "number", True
        ),
    )
}


def columns(keys: str) -> list[StatColumn]:
    return [COLUMNS[key] for key in keys.split()]


# For each role: a player's row, the real figures that go beside it, and the lists of leaders.
SHOWN = {
    "batting": columns(
        "games plate_appearances runs hits doubles triples home_runs rbi walks strikeouts"
        " stolen_bases avg obp slg"
    ),
    "pitching": columns(
        "games starts wins losses saves ip hits runs earned_runs home_runs walks strikeouts era"
    ),
}
BESIDE = {
    "batting": columns("plate_appearances home_runs avg obp"),
    "pitching": columns("wins saves ip era"),
}
LEADING = {
    "batting": columns("avg home_runs rbi runs stolen_bases"),
    "pitching": columns("wins era strikeouts saves"),
}
