"""The line score and the box score as rows of text, for a terminal or a page to draw."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from dicerules.diagnostics import plural
from dicerules.engine.events import GameEnded
from dicerules.play.box import BoxScore, PlayerLine, TeamBox
from dicerules.play.game import Game, in_the_open, state_of
from dicerules.play.situations import describe
from dicerules.render.game.story import sentence
from dicerules.render.terminal import average
from dicerules.rules.ruleset import Rules
from dicerules.scoring.lines import Line
from dicerules.text import spoken

_BATTING = {
    "AB": "at_bats",
    "R": "runs",
    "H": "hits",
    "2B": "doubles",
    "3B": "triples",
    "HR": "home_runs",
    "RBI": "rbi",
    "BB": "walks",
    "SO": "strikeouts",
    "SB": "stolen_bases",
}
_PITCHING = {"BF": "plate_appearances", "H": "hits", "R": "runs", "ER": "earned_runs"}
_PITCHING |= {"HR": "home_runs", "BB": "walks", "SO": "strikeouts"}
_DECISIONS = {"W": "wins", "L": "losses", "S": "saves"}
NOTES = {
    "Doubles": "doubles",
    "Triples": "triples",
    "Home runs": "home_runs",
    "Intentional walks": "intentional_walks",
    "Hit by pitch": "hit_by_pitch",
    "Sacrifice flies": "sacrifice_flies",
    "Sacrifice bunts": "sacrifice_bunts",
    "Stolen bases": "stolen_bases",
    "Caught stealing": "caught_stealing",
}


class BoxTable(NamedTuple):
    headings: list[str]
    rows: list[list[object]]
    totals: list[object]


def verdict(game: Game) -> str:
    """`Home 5, Away 4 in 11 innings.`"""
    teams, (away, home) = game.rules.sides, game.score
    board = state_of(game).board
    if not game.finished:
        return f"Unfinished: {describe(game.rules, state_of(in_the_open(game)))}."
    order = (1, 0) if home > away else (0, 1)
    words = ", ".join(f"{teams[side].name} {game.score[side]}" for side in order)
    words += " on points" if game.rules.game.points else ""
    words += (
        "" if board.inning == game.rules.game.innings else f" in {plural(board.inning, 'inning')}"
    )
    ended = game.new_events[-1]
    assert isinstance(ended, GameEnded)
    words += "" if ended.rule in ("decided", "main") else f" ({spoken(ended.rule)})"
    return f"{'Final' if game.winner else 'Final, a tie'}: {words}."


class LineScore(NamedTuple):
    innings: range
    runs: list[list[object]]  # by side, then by inning
    totals: dict[str, list[int]]  # by heading, then by side


def line_score(game: Game, box: BoxScore) -> BoxTable:
    """A column for each inning, then the totals."""
    innings, runs, totals = line_score_of(game, box)
    rows = [
        [team.name, *runs[side], *(column[side] for column in totals.values())]
        for side, team in enumerate(box)
    ]
    return BoxTable(["", *map(str, innings), *totals], rows, [])


def line_score_of(game: Game, box: BoxScore) -> LineScore:
    board = state_of(game).board
    latest = (board.inning, board.inning - 1 + board.side)  # the last that each side began
    first = min(last + 1 - len(team.innings) for last, team in zip(latest, box, strict=True))
    innings = range(first, max(board.inning, 0 if game.finished else game.rules.game.innings) + 1)
    totals = {
        "R": [int(team.total.runs) for team in box],
        "H": [int(team.total.hits) for team in box],
    }
    if any(team.errors for team in box):
        totals["E"] = [team.errors for team in box]
    if game.rules.game.points:
        totals["Pts"] = list(game.score)
    rows: list[list[object]] = []
    for number, team in enumerate(box):
        batted = dict(enumerate(team.innings, latest[number] + 1 - len(team.innings)))
        rows.append([batted.get(inning, "x" if game.finished else "") for inning in innings])
    return LineScore(innings, rows, totals)


def batting(team: TeamBox, box: BoxScore) -> BoxTable:
    steals = any(side.total.stolen_bases or side.total.caught_stealing for side in box)
    columns = {heading: name for heading, name in _BATTING.items() if heading != "SB" or steals}

    def row(name: str, line: Line) -> list[object]:
        counts = (getattr(line, figure) for figure in columns.values())
        return [name, *counts, *map(average, (line.avg, line.obp, line.slg))]

    rows = [
        row(("  " if one.substitute else "") + f"{one.player.name} {positions}".rstrip(), one.line)
        for one, positions in zip(team.batting, team.positions, strict=True)
    ]
    return BoxTable([team.name, *columns, "AVG", "OBP", "SLG"], rows, row("Total", team.total))


def pitching(team: TeamBox, rules: Rules) -> BoxTable:
    outs = rules.game.outs
    rows: list[list[object]] = [
        [
            player.name
            + "".join(f" ({mark})" for mark, n in _DECISIONS.items() if getattr(line, n)),
            "{}.{}".format(*divmod(int(line.outs), outs)) if outs else line.outs,
            *(getattr(line, figure) for figure in _PITCHING.values()),
        ]
        for player, line, _ in team.pitching
    ]
    return BoxTable([f"{team.name} pitching", "IP" if outs else "Outs", *_PITCHING], rows, [])


def remarks(team: TeamBox) -> str:
    """The notes under a side's batters: who did what, and then the counts of the whole side."""
    total = team.total
    named = {label: _who(team.batting, figure) for label, figure in NOTES.items()}
    always = {"Double plays hit into": total.double_plays, "Left on base": total.left_on_base}
    rare = {
        "Triple plays hit into": total.triple_plays,
        "Placed runners": team.placed_runners,
        "Errors": _errors(team),
        "Wild pitches": _who(team.pitching, "wild_pitches"),
    }
    notes = (*named.items(), *always.items(), *rare.items())
    return " ".join(sentence(f"{label}: {it}") for label, it in notes if it or label in always)


def _who(rows: Iterable[PlayerLine[Line]], figure: str) -> str:
    """`Ann, Bo (2)`"""
    return _named((player.name, getattr(line, figure)) for player, line, _ in rows)


def _errors(team: TeamBox) -> int | str:
    """By fielder, as far as the rules have charged them."""
    counts = [(player.name, count) for player, count in Counter(team.erring).items()]
    return _named([*counts, ("others", team.errors - len(team.erring))]) if counts else team.errors


def _named(counts: Iterable[tuple[str, int]]) -> str:
    return ", ".join(name if n == 1 else f"{name} ({n})" for name, n in counts if n)
