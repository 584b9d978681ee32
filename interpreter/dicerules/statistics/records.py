"""What real players and clubs did, whatever the source. A figure that is absent is unknown."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from dicerules.diagnostics import Span

Figures: TypeAlias = dict[str, float]  # under the names that formulas use; innings are "outs"

_EXPOSURE = {"batters": "pa", "pitchers": "bf"}


@dataclass(eq=False)
class Stint:
    """One player's year with one club."""

    id: str
    name: str
    at: Span
    bats: str | None = None
    throws: str | None = None
    batting: Figures = field(default_factory=dict)
    pitching: Figures = field(default_factory=dict)
    fielding: Figures = field(default_factory=dict)
    positions: Counter[str] = field(default_factory=Counter)  # his games at each
    retro_id: str = ""
    stints: dict[int, float] = field(default_factory=dict)  # his games in each, by its number
    turns_a_start: float | None = None
    # A game log tells these.
    has_started: set[str] = field(default_factory=set)  # at which positions
    batting_starts: int | None = None
    place_in_order: float | None = None  # on average

    @property
    def turns(self) -> float:
        return self.batting.get("pa", 0)

    @property
    def started_in_field(self) -> bool:
        return bool(self.has_started - {"p"})

    @property
    def pitches(self) -> bool:
        """Whether he is a pitcher before anything else."""
        if not self.pitching:
            return False
        if "g" in self.pitching and "g" in self.batting:
            return 2 * self.pitching["g"] > self.batting["g"]
        return self.pitching["bf"] > 2 * self.turns

    @property
    def position(self) -> str | None:
        if self.pitches:
            return "p"
        return max(self.positions, key=self.positions.__getitem__, default=None)

    def line(self, who: str) -> Figures:
        return (self.batting if who == "batters" else self.pitching) | self.fielding


@dataclass(eq=False)
class RealClub:
    id: str
    name: str
    year: int | None = None
    league: str = ""
    division: str = ""
    reference_id: str = ""  # as Baseball-Reference has it
    retro_id: str = ""  # as Retrosheet has it
    record: Figures = field(default_factory=dict)  # g, w, l, r and ra
    players: dict[str, Stint] = field(default_factory=dict)


class RealSeries(NamedTuple):
    """Each pair has the winner first."""

    year: int
    round: str
    teams: tuple[str, str]
    leagues: tuple[str, str]
    wins: int
    losses: int


@dataclass
class Statistics:
    clubs: list[RealClub]
    credit: str
    notes: list[str] = field(default_factory=list)
    is_history: bool = False  # whether they are the Lahman database's
    series: list[RealSeries] | None = None  # of the playoffs, if they are known
    newer_edition: str = ""  # how to get one, if it has teams that this one lacks


def batting_line(given: Figures) -> Figures:
    """Years that kept no count of sacrifices or hit batters had those among the at-bats."""
    turns = sum(given.get(name, 0) for name in ("ab", "bb", "hbp", "sh", "sf"))
    return {"pa": turns} | given


def pitching_line(given: Figures) -> Figures:
    """Batters faced were not always counted. About one out in twenty is made on the bases."""
    counted = sum(given.get(name, 0) for name in ("h", "bb", "hbp"))
    reached = counted or given.get("r", given.get("er", 0))  # whoever scored had reached base
    return {"bf": round(0.97 * given["outs"] + reached)} | given


def joined(earlier: Figures, later: Figures) -> Figures:
    """Two spells with one club. What is unknown in either is unknown."""
    if not earlier:
        return later
    return {name: earlier[name] + later[name] for name in earlier if name in later}


def totals(records: Iterable[Stint], who: str) -> Figures:
    """Where a figure is known for only some, the rest are taken to have done as those did."""
    sums: Figures = {}
    known_for: Figures = {}
    for line in (record.line(who) for record in records):
        if (exposure := line.get(_EXPOSURE[who])) is not None:
            for name, figure in line.items():
                sums[name] = sums.get(name, 0) + figure
                known_for[name] = known_for.get(name, 0) + exposure
    whole = sums.get(_EXPOSURE[who], 0)
    return {name: sums[name] * whole / known_for[name] for name in sums if known_for[name]}


def league_totals(records: Collection[Stint]) -> dict[str, Figures]:
    """Of its batters and of its pitchers. Strikeouts may have been kept only for the pitchers."""
    batters, pitchers = totals(records, "batters"), totals(records, "pitchers")
    if "so" not in batters and "pa" in batters and "so" in pitchers:
        batters["so"] = batters["pa"] * pitchers["so"] / pitchers["bf"]
    return {"batters": batters, "pitchers": pitchers}


def with_rates(line: Mapping[str, float], who: str) -> Figures:
    """The line, with each average that can be worked out from it."""
    found = dict(line)
    if who == "pitchers":
        with suppress(KeyError, ZeroDivisionError):
            found["ip"] = line["outs"] / 3
            found["era"] = 27 * line["er"] / line["outs"]
        with suppress(KeyError, ZeroDivisionError):
            found["whip"] = 3 * (line["h"] + line["bb"]) / line["outs"]
        return found
    with suppress(KeyError, ZeroDivisionError):
        free = line["bb"] + line.get("hbp", 0)
        found["obp"] = (line["h"] + free) / (line["ab"] + free + line.get("sf", 0))
    with suppress(KeyError, ZeroDivisionError):
        found["avg"] = line["h"] / line["ab"]
        found["slg"] = (line["h"] + line["2b"] + 2 * line["3b"] + 3 * line["hr"]) / line["ab"]
        found["ops"] = found["obp"] + found["slg"]
    return found
