"""The columns of statistics, and how each is read from a line that was played or a real one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from dicerules.render.reports.figures import Figure, Notation
from dicerules.render.season.layout import ColumnRole, SeasonColumn
from dicerules.scoring.lines import PITCHING_FIGURES, PitchingLine
from dicerules.season.game_lines import COUNTS, FEATS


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

    @property
    def shown(self) -> SeasonColumn:
        role: ColumnRole = "average" if self.is_average else "figure"
        return SeasonColumn(self.key, self.heading, role, self.lower_is_better, self.meaning)

    def of(self, figures: Mapping[str, float]) -> Figure:
        if not all(name in figures for name in self.needs):
            return Figure(None)
        if not self.rate:
            return Figure(figures[self.needs[0]], self.style)
        known = {name: figures[name] for name in PITCHING_FIGURES if name in figures}
        return Figure(self.rate(PitchingLine(**known)), self.style)


_NOTHING = dict.fromkeys((*COUNTS, *FEATS), 0)


def in_full(figures: Mapping[str, float]) -> dict[str, float]:
    """Of a line that was played, a figure that is left out is 0. Of a real one it is unknown."""
    return {**_NOTHING, **figures}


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
        *_counts(complete_games="CG", shutouts="SHO", errors="E"),
        StatColumn("faced", "BF", "Batters faced", ("plate_appearances",)),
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


# For each role: a player's row, the real figures that go beside it, and his row for one game.
SHOWN = {
    "batting": columns(
        "games plate_appearances at_bats runs hits doubles triples home_runs rbi walks strikeouts"
        " stolen_bases avg obp slg"
    ),
    "pitching": columns(
        "games starts complete_games shutouts wins losses saves ip hits runs earned_runs home_runs"
        " walks strikeouts era"
    ),
}
BESIDE = {
    "batting": columns("plate_appearances home_runs avg obp"),
    "pitching": columns("wins saves ip era"),
}
IN_A_GAME = {
    "batting": columns(
        "at_bats runs hits doubles triples home_runs rbi walks strikeouts stolen_bases"
    ),
    "pitching": columns("ip faced hits runs earned_runs home_runs walks strikeouts"),
}


def cells_of(shown: Iterable[StatColumn], figures: Mapping[str, float]) -> list[Figure]:
    """Of a line that was played."""
    line = in_full(figures)
    return [
        column.of(line) if column.rate else Figure(line[column.needs[0]], "whole")
        for column in shown
    ]
