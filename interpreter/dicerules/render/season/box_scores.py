"""The box score of a season's game, from its players' lines. Nothing is played again."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import zip_longest

from dicerules.diagnostics import plural
from dicerules.render.game.box import NOTES
from dicerules.render.reports.figures import Cell
from dicerules.render.season import tables
from dicerules.render.season.columns import IN_A_GAME, cells_of
from dicerules.render.season.layout import SeasonColumn, SeasonReport, SeasonRow, SeasonTable, whole
from dicerules.render.season.players import PLAYER, POSITION
from dicerules.rules.situation import SIDES
from dicerules.season.game_lines import LINE_ROLES, POSITIONS, LineRole, LineRow
from dicerules.season.model import ROLES, Figures, Role
from dicerules.season.records import GameRecord
from dicerules.season.seasons import Season

DECISION = SeasonColumn("decision", "Dec", "name", meaning="Win, loss or save")
_DECISIONS = {"W": "wins", "L": "losses", "S": "saves"}
_SIDE_NOTES = {"Double plays hit into": "double_plays", "Left on base": "left_on_base"}


class SideLines:
    """Of one side in one game, or of one man."""

    def __init__(self, rows: Iterable[LineRow]) -> None:
        self.lines = {role: defaultdict[str, Counter[str]](Counter) for role in LINE_ROLES}
        self._posts = defaultdict[str, list[str]](list)
        for row in rows:
            self.lines[row.role][row.person].update(row.figures)
            if row.role == "fielding" and row.split:
                self._posts[row.person].append(POSITIONS[row.split].upper())

    def total(self, role: LineRole) -> Counter[str]:
        total = Counter[str]()
        for line in self.lines[role].values():
            total.update(line)
        return total

    def positions(self, person: str) -> str:
        return "-".join(self._posts[person])


def decision(line: Figures) -> str:
    return "".join(mark for mark, name in _DECISIONS.items() if line.get(name))


def box_report(season: Season, record: GameRecord) -> SeasonReport:
    rows, game = list(record.lines.rows()), record.fixture
    sides = [SideLines(row for row in rows if row.side == side) for side in (0, 1)]
    shown = [_line_score(season, record, sides)]
    shown += (
        _lines(season, record, side, role, sides[side])
        for role in ROLES
        for side in (0, 1)
        if sides[side].lines[role]
    )
    about = [f"Game {game.number}, on {season.directory.calendar.spell(game.day)}"]
    if series := tables.rounds(season).get(game.number):
        about.append(series)
    if record.on_paper:
        about.append("Played on paper")
    return SeasonReport(_headline(season, record), f"{'. '.join(about)}.", shown)


def _headline(season: Season, record: GameRecord) -> str:
    names = [season.directory.franchises[team].name for team in record.fixture.teams]
    if not record.result:
        return f"{names[0]} at {names[1]}, under way"
    score, terms = record.result.score, season.directory.terms
    order = (1, 0) if score[1] > score[0] else (0, 1)
    words = ", ".join(f"{names[side]} {score[side]}" for side in order)
    innings = max(map(len, record.lines.innings), default=terms.innings)
    return words if innings == terms.innings else f"{words} in {plural(innings, 'inning')}"


def _line_score(season: Season, record: GameRecord, sides: list[SideLines]) -> SeasonTable:
    innings, result, rows = record.lines.innings or ((), ()), record.result, []
    numbers = range(1, max(map(len, innings)) + 1)
    batted = [side.total("batting") for side in sides]
    for side, place in enumerate(record.fixture.teams):
        team, halves = season.directory.franchises[place], map(whole, innings[side])
        cells: list[Cell] = [team.name]
        cells += (runs or ("x" if result else "") for _, runs in zip_longest(numbers, halves))
        cells += (
            whole(result.runs[side] if result else batted[side]["runs"]),
            whole(batted[side]["hits"] if batted[side] else None),
            whole(max(batted[1 - side]["errors"], sides[side].total("fielding")["errors"])),
            whole(result.score[side] if result and season.directory.terms.has_points else None),
        )
        rows.append(SeasonRow(cells, (team.id,)))
    headings = [tables.TEAM, *(SeasonColumn(f"inning_{n}", str(n)) for n in numbers)]
    totals = {"runs": "R", "hits": "H", "errors": "E", "points": "Pts"}
    headings += (SeasonColumn(key, heading, "total") for key, heading in totals.items())
    table = SeasonTable("line_score", "Line score", headings, rows).without_blanks()
    return table if any(batted) else table.without("errors")


def _lines(
    season: Season, record: GameRecord, side: int, role: Role, own: SideLines
) -> SeasonTable:
    league, shown, rows = season.directory, IN_A_GAME[role], []
    team = league.franchises[record.fixture.teams[side]]
    for who, line in own.lines[role].items():
        came_in = role == "batting" and not line["starts"]
        label = own.positions(who) if role == "batting" else decision(line)
        cells: list[Cell] = [league.people[who].name, label, *cells_of(shown, line)]
        rows.append(SeasonRow(cells, is_substitute=came_in, person=who))
    rows.append(SeasonRow(["Total", "", *cells_of(shown, own.total(role))], is_total=True))
    second = POSITION if role == "batting" else DECISION
    headings = [PLAYER, second, *(column.shown for column in shown)]
    names = {who: league.people[who].name for lines in own.lines.values() for who in lines}
    note = _remarks(own, names) if role == "batting" else ""
    table = SeasonTable(f"{SIDES[side]}_{role}", f"{team.name} {role}", headings, rows, note)
    return table.without_blanks(second.key)


def _remarks(side: SideLines, names: Mapping[str, str]) -> str:
    """What the columns do not say."""

    def who(role: LineRole, figure: str) -> str:
        counts = ((names[one], line[figure]) for one, line in side.lines[role].items())
        return ", ".join(name if n == 1 else f"{name} ({n})" for name, n in counts if n)

    in_columns, total = {column.key for column in IN_A_GAME["batting"]}, side.total("batting")
    notes = {
        **{label: who("batting", name) for label, name in NOTES.items() if name not in in_columns},
        **{label: total[name] for label, name in _SIDE_NOTES.items()},
        "Errors": who("fielding", "errors"),
        "Wild pitches": who("pitching", "wild_pitches"),
    }
    return " ".join(f"{label}: {it}".rstrip(".") + "." for label, it in notes.items() if it)
