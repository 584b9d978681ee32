"""How a game plays, as tables and in words. Exact odds and simulations share all of this."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil, hypot, log

from dicerules.diagnostics import listing, plural
from dicerules.odds.results import Analysis, HalfInFractions
from dicerules.play.situations import describe, state_at
from dicerules.render.game.story import sentence
from dicerules.render.reports.figures import Cell, Figure, FigureTable, Notation
from dicerules.rules.situation import HALVES, SIDES
from dicerules.scoring.lines import PitchingLine
from dicerules.scoring.summary import (
    MAJOR_LEAGUES,
    MAJOR_LEAGUES_SOURCE,
    NamedLine,
    SideSummary,
    Summary,
)
from dicerules.text import spoken

_LABELS: dict[str, tuple[str, Notation]] = {
    "runs": ("Runs per team", "number"),
    "runs_away": ("Runs, away", "number"),
    "runs_home": ("Runs, home", "number"),
    "win_away": ("Away side wins", "percent"),
    "win_home": ("Home side wins", "percent"),
    "tie": ("Ties", "percent"),
    "extra_innings": ("Extra innings", "percent"),
    "shutout": ("A team is shut out", "percent"),
    "plate_appearances": ("Plate appearances in a game", "number"),
    "throws": ("Throws in a game", "number"),
    "avg": ("Batting average", "average"),
    "obp": ("On-base average", "average"),
    "slg": ("Slugging average", "slugging"),
}
RATES = ("avg", "obp", "slg")
COUNTS = tuple(name for name in MAJOR_LEAGUES if name not in ("runs", *RATES))
_BATTING = {"PA": "plate_appearances", "HR": "home_runs", "RBI": "rbi"}
_BATTING |= {"BB": "walks", "SO": "strikeouts", "AVG": "avg", "OBP": "obp", "SLG": "slg"}
_RUNNING = {"R": "runs", "SB": "stolen_bases", "CS": "caught_stealing"}
_FOLLOWED = {"ER": "earned_runs", "W": "wins", "L": "losses", "SV": "saves", "ERA": "era"}
_PITCHING = {"BF": "plate_appearances", "Outs": "outs", "R": "runs", "H": "hits"}
_PITCHING |= {"HR": "home_runs", "BB": "walks", "SO": "strikeouts", "AVG": "avg"}
_BARS = 16


def label(name: str) -> tuple[str, Notation]:
    return _LABELS.get(name, (spoken(name).capitalize(), "number"))


def headline(summary: Summary) -> dict[str, Figure]:
    """The figures by which games are compared, by name."""
    margins = dict(summary.margins)
    for name in summary.away.margins:
        away, home = summary.away.margins[name], summary.home.margins.get(name, 0)
        margins |= {f"{name}_away": away, f"{name}_home": home}
        margins.setdefault(name, hypot(away, home) / 2)
    figures = summary.figures().items()
    return {n: Figure(value, label(n)[1], margins.get(n)) for n, value in figures}


def opening(summary: Summary) -> str:
    """Who plays, and from where."""
    match = f"{summary.away.name} at {summary.home.name}"
    if summary.situation is None:
        return match
    return (
        f"{match}, from the {describe(summary.rules, state_at(summary.rules, summary.situation))}"
    )


def in_words(summary: Summary) -> list[str]:
    """The length of a game, and how it differs from the major leagues'."""
    extra, tie = (
        Figure(getattr(summary, n), "percent", summary.margins.get(n))
        for n in ("extra_innings", "tie")
    )
    ends = f"Extra innings: {extra.text}." + (f" Ties: {tie.text}." if summary.tie > 1e-12 else "")
    length = (
        f"{plural(round(summary.plate_appearances), 'plate appearance')} "
        f"and {plural(round(summary.throws), 'throw')}"
    )
    if summary.situation:
        return [f"{ends} Still to come: {length}."]
    figures = summary.figures()
    ratios = {name: (figures[name] or 0) / MAJOR_LEAGUES[name] for name in ("runs", *COUNTS)}
    scoring = f"Teams score {' '.join(_compared(ratios['runs'], 'runs'))} in the major leagues."
    odd = sorted(
        (n for n in COUNTS if ratios[n] and not 0.75 < ratios[n] < 1.33),
        key=lambda n: -abs(log(ratios[n])),
    )
    differences = [_compared(ratios[name], spoken(name))[0] for name in odd[:3]]
    if missing := [spoken(name) for name in COUNTS if not ratios[name]]:
        differences.append(f"no {listing(missing, 'or')}")
    rest = f"The game has {listing(differences)}." if differences else "The rest is close too."
    return [f"{ends} A game takes {length}.", f"{scoring} {rest}"]


def _compared(ratio: float, things: str) -> tuple[str, str]:
    """How many, and the word that leads on to the yardstick."""
    if ratio >= 1.95:
        return f"{ratio:.1f} times as many {things}", "as"
    if round(abs(ratio - 1), 2) < 0.03:
        return f"about as many {things}", "as"
    return f"{abs(ratio - 1):.0%} {'more' if ratio > 1 else 'fewer'} {things}", "than"


def footnotes(summary: Summary) -> list[str]:
    notes = [] if summary.situation else [f"MLB is {MAJOR_LEAGUES_SOURCE}."]
    if isinstance(summary, Analysis):
        tail = f"Games too long to count have a chance of {summary.tail:.0e}."
        notes.insert(0, f"Figures are exact to 1e-9. {tail}")
    if summary.away.pitchers + summary.home.pitchers and not (
        summary.situation or _followed(summary)
    ):
        notes.append(
            "A run is charged here to the pitcher on the mound, whoever put the runner on base. "
            "For official runs, earned runs, wins and saves, use simulate with no --backend."
        )
    return notes


def _followed(summary: Summary) -> bool:
    """Whether it is known whose runner each was."""
    pitchers = summary.away.pitchers + summary.home.pitchers
    return any(isinstance(pitcher.line, PitchingLine) for pitcher in pitchers)


def tables(summary: Summary) -> list[FigureTable]:
    """The first is the one that matters most."""
    sides = (summary.away, summary.home)
    names = [side.name for side in sides]
    found = [
        _main(summary),
        _distribution("runs", "Runs in a game", names, [s.run_distribution for s in sides]),
    ]
    fractions = [*_fractions(summary)] if isinstance(summary, Analysis) else []
    if summary.situation:
        return found + fractions
    counts = [_row(name, sides, [getattr(s.batting, name) for s in sides]) for name in COUNTS]
    found.insert(1, FigureTable("batting", "Per team and game", ["", *names, "MLB"], counts))
    if isinstance(summary, Analysis):
        found += _innings(summary)
    found += [_outcomes(summary), *fractions]
    for squad, shown in (
        ("batters", _BATTING if isinstance(summary, Analysis) else _BATTING | _RUNNING),
        ("pitchers", _PITCHING | _FOLLOWED if _followed(summary) else _PITCHING),
    ):
        for where, side in zip(SIDES, sides, strict=True):
            rows = [_player(player, shown.values()) for player in getattr(side, squad)]
            headings = ["", *shown]
            title = f"{side.name}: {squad}, per game"
            found += [FigureTable(f"{where}-{squad}", title, headings, rows)] if rows else []
    return found


def _row(
    name: str, sides: Sequence[SideSummary], values: Sequence[float | None], title: str = ""
) -> list[Cell]:
    style = "percent" if name in ("win", "shutout") else label(name)[1]
    cells = [
        Figure(v, style, side.margins.get(name)) for side, v in zip(sides, values, strict=True)
    ]
    yardstick = Figure(MAJOR_LEAGUES[name], style) if name in MAJOR_LEAGUES else ""
    return [title or label(name)[0], *cells, yardstick]


def _main(summary: Summary) -> FigureTable:
    sides = (summary.away, summary.home)
    titles = {
        "win": "Chance to win",
        "runs": "Runs at the end" if summary.situation else "Runs per game",
    }
    if isinstance(summary, Analysis) and not summary.situation:
        titles["regulation_runs"] = f"Runs in {plural(summary.rules.game.innings, 'full inning')}"
        titles["runs_per_inning"] = "Runs per inning"
        titles["inning_standard_deviation"] = "Standard deviation, inning"
    if isinstance(summary, Analysis):
        titles["standard_deviation"] = "Standard deviation, game"
    titles["shutout"] = "Shut out"
    rows = [
        _row(name, sides, [getattr(s, name) for s in sides], title)
        for name, title in titles.items()
    ]
    headings = ["", summary.away.name, summary.home.name, "MLB"]
    if not summary.situation:
        rows += [_row(name, sides, [getattr(s.batting, name) for s in sides]) for name in RATES]
        return FigureTable("summary", "", headings, rows)
    if isinstance(summary, Analysis):
        to_come = (
            Figure(summary.rest_of_half) if half == summary.situation.half else ""
            for half in HALVES
        )
        rows.insert(1, ["More runs in this half-inning", *to_come, ""])
    return FigureTable("summary", "", headings[:-1], [row[:-1] for row in rows])


def _distribution(
    name: str, title: str, sides: Sequence[str], chances: Sequence[Sequence[float]]
) -> FigureTable:
    """In at most `_BARS` bands, of which the last holds the rare high totals."""
    longest = max(map(len, chances))
    likely = [
        runs for runs in range(longest) if any(sum(c[runs : runs + 1]) > 0.003 for c in chances)
    ] or [0, longest]
    width = ceil((likely[-1] - likely[0] + 1) / _BARS)

    def rows(edges: Iterable[int]) -> list[list[Cell]]:
        return [
            [
                str(low)
                if high == low + 1
                else f"{low} or more"
                if high == longest
                else f"{low} to {high - 1}",
                *(Figure(sum(chance[low:high]), "percent") for chance in chances),
            ]
            for low, high in pairwise(edges)
        ]

    bands = rows([0, *range(likely[0] + width, min(likely[-1] + 1, longest), width), longest])
    return FigureTable(name, title, ["Runs", *sides], bands, rows(range(longest + 1)))


def _innings(analysis: Analysis) -> Iterator[FigureTable]:
    sides = (analysis.away, analysis.home)
    names = [side.name for side in sides]
    yield _distribution(
        "innings", "Runs in an inning", names, [s.inning_distribution for s in sides]
    )
    cells = [cell for side in sides for cell in side.run_expectancy]
    outs = sorted({out for _, out in cells})
    shown = sides if _differ(analysis) else sides[:1]
    headings = [
        f"{s.name}, {out} out" if len(shown) > 1 else f"{out} out" for s in shown for out in outs
    ]
    rows: list[list[Cell]] = [
        [
            spoken(bases).capitalize(),
            *(Figure(s.run_expectancy.get((bases, out))) for s in shown for out in outs),
        ]
        for bases in dict.fromkeys(bases for bases, _ in cells)
    ]
    yield FigureTable(
        "run-expectancy", "Runs to come in the half-inning", ["Bases", *headings], rows
    )


def _differ(analysis: Analysis) -> bool:
    away, home = analysis.away.run_expectancy, analysis.home.run_expectancy
    return away.keys() != home.keys() or any(abs(away[cell] - home[cell]) > 1e-9 for cell in away)


def _outcomes(summary: Summary) -> FigureTable:
    rows: list[list[Cell]] = []
    for name in summary.rules.outcomes:
        if count := summary.away.outcomes.get(name, 0) + summary.home.outcomes.get(name, 0):
            share = count / summary.plate_appearances if summary.plate_appearances else None
            rows.append([_outcome(summary, name), Figure(count / 2), Figure(share, "percent")])
    return FigureTable(
        "outcomes", "Outcomes", ["", "Per team and game", "Per plate appearance"], rows
    )


def _outcome(summary: Summary, name: str) -> str:
    return sentence(summary.rules.outcomes[name].label or spoken(name), "")


def _fractions(analysis: Analysis) -> Iterator[FigureTable]:
    """Each has its decimal beside it, which also keeps a spreadsheet from reading it as a date."""

    def cell(figure: Fraction | None) -> str:
        return "" if figure is None else f"{figure} ({float(figure):.4f})"

    sides = [side for side in (analysis.away, analysis.home) if side.fractions != HalfInFractions()]
    names, halves = [side.name for side in sides], [side.fractions for side in sides]
    if halves[1:] == halves[:1]:
        names, halves = ["Either side"], halves[:1]
    figures = [
        ("Mean runs", [half.runs for half in halves]),
        ("Chance of no run", [half.scoreless for half in halves]),
    ]
    batter = "This batter" if analysis.situation else "First batter"
    figures += (
        (f"{batter}: {_outcome(analysis, name)}", [half.first_batter.get(name) for half in halves])
        for name in analysis.rules.outcomes
    )
    rows = [[title, *map(cell, row)] for title, row in figures if any(row)]
    half = "The rest of this half-inning" if analysis.situation else "The first inning"
    if rows:
        yield FigureTable("fractions", f"{half}, in exact fractions", ["", *names], rows)


def _player(player: NamedLine, figures: Iterable[str]) -> list[Cell]:
    name, line, margins = player
    return [
        name,
        *(Figure(getattr(line, n), label(n)[1], margins.get(n)) for n in figures),
    ]
