"""A line of figures, as a scorebook's numbers give it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields
from typing import Any, Self

from dicerules.baseball.plays import play_of
from dicerules.baseball.scorebook import BookLine
from dicerules.compiler.records import cells_of
from dicerules.rules.kinds import HITS, NO_AT_BAT, Kind

_PLAYS = {kind: play_of(kind) for kind in Kind}
_AT_BATS = tuple(kind for kind in Kind if kind not in NO_AT_BAT)


@dataclass(frozen=True, slots=True)
class Line:
    """What a batter or a team did, or what a pitcher allowed. Averages hold fractions."""

    plate_appearances: float = 0
    at_bats: float = 0
    runs: float = 0
    hits: float = 0
    doubles: float = 0
    triples: float = 0
    home_runs: float = 0
    rbi: float = 0
    walks: float = 0
    hit_by_pitch: float = 0
    strikeouts: float = 0
    sacrifice_flies: float = 0
    sacrifice_bunts: float = 0
    stolen_bases: float = 0
    caught_stealing: float = 0
    double_plays: float = 0
    triple_plays: float = 0
    errors: float = 0  # by the other side, on these plays
    wild_pitches: float = 0
    outs: float = 0
    left_on_base: float = 0
    intentional_walks: float = 0  # which are among the walks

    def __add__(self, other: Line) -> Line:
        return Line(*(getattr(self, name) + getattr(other, name) for name in FIGURES))

    def __mul__(self, times: float) -> Self:
        return type(self)(*(figure * times for figure in astuple(self)))

    @property
    def total_bases(self) -> float:
        return self.hits + self.doubles + 2 * self.triples + 3 * self.home_runs

    @property
    def avg(self) -> float | None:
        return self.hits / self.at_bats if self.at_bats else None

    @property
    def obp(self) -> float | None:
        chances = self.at_bats + self.walks + self.hit_by_pitch + self.sacrifice_flies
        return (self.hits + self.walks + self.hit_by_pitch) / chances if chances else None

    @property
    def slg(self) -> float | None:
        return self.total_bases / self.at_bats if self.at_bats else None

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in (*FIGURES, "avg", "obp", "slg")}


@dataclass(frozen=True, slots=True)
class PitchingLine(Line):
    """A pitcher's line from games that were played out, so that each runner could be followed.

    A sum keeps the figures that both of its lines have.
    """

    earned_runs: float = 0
    wins: float = 0
    losses: float = 0
    saves: float = 0

    def __add__(self, other: Line) -> Line:
        names = (figure.name for figure in fields(other))
        return type(other)(*(getattr(self, name) + getattr(other, name) for name in names))

    @property
    def era(self) -> float | None:
        """Earned runs in nine innings of three outs."""
        return 27 * self.earned_runs / self.outs if self.outs else None

    def as_dict(self) -> dict[str, Any]:
        own = (*PITCHING_FIGURES[len(FIGURES) :], "era")
        return Line.as_dict(self) | {name: getattr(self, name) for name in own}


FIGURES = tuple(figure.name for figure in fields(Line))
PITCHING_FIGURES = tuple(figure.name for figure in fields(PitchingLine))
# Exact odds do not tell runners apart, so they keep these for the team alone.
RUNNING = ("runs", "stolen_bases", "caught_stealing", "outs")


def line_of(written: BookLine) -> Line:
    results = cells_of(written.results)

    def count(*kinds: Kind) -> float:
        return sum([results[_PLAYS[kind]] for kind in kinds])

    return Line(
        plate_appearances=written.plate_appearances,
        at_bats=count(*_AT_BATS),
        runs=written.runs,
        hits=count(*HITS),
        doubles=count(Kind.DOUBLE),
        triples=count(Kind.TRIPLE),
        home_runs=count(Kind.HOME_RUN),
        rbi=written.rbi,
        walks=count(Kind.WALK, Kind.INTENTIONAL_WALK),
        hit_by_pitch=count(Kind.HIT_BY_PITCH),
        strikeouts=count(Kind.STRIKEOUT),
        sacrifice_flies=count(Kind.SACRIFICE_FLY),
        sacrifice_bunts=count(Kind.SACRIFICE_BUNT),
        stolen_bases=written.stolen_bases,
        caught_stealing=written.caught_stealing,
        double_plays=written.double_plays,
        triple_plays=written.triple_plays,
        errors=written.errors,
        wild_pitches=written.wild_pitches,
        outs=written.outs,
        left_on_base=written.left_on_base,
        intentional_walks=count(Kind.INTENTIONAL_WALK),
    )


def pitching_line_of(written: BookLine) -> PitchingLine:
    line = line_of(written)
    return PitchingLine(
        **{name: getattr(line, name) for name in FIGURES},
        earned_runs=line.runs - written.unearned_runs,
        wins=written.wins,
        losses=written.losses,
        saves=written.saves,
    )


def results_of(lines: Iterable[BookLine]) -> dict[Kind, float]:
    """How the plate appearances of these lines were scored."""
    results = [cells_of(line.results) for line in lines]
    counts = {kind: sum(own[play] for own in results) for kind, play in _PLAYS.items()}
    return {kind: count for kind, count in counts.items() if count}
