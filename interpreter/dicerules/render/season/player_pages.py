"""One player's page: his lines, his splits, his fielding and his game log."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from dicerules.diagnostics import listing
from dicerules.render.reports.figures import Cell
from dicerules.render.season import tables
from dicerules.render.season.box_scores import DECISION, SideLines, decision
from dicerules.render.season.columns import IN_A_GAME, SHOWN, StatColumn, cells_of, columns
from dicerules.render.season.layout import SeasonColumn, SeasonReport, SeasonRow, SeasonTable, whole
from dicerules.render.season.players import POSITION, TEAM_ID
from dicerules.render.season.reports import footnotes
from dicerules.season.game_lines import POSITIONS, Hand, LineRow
from dicerules.season.model import ROLES, Fixture, Role
from dicerules.season.records import GameRecord
from dicerules.season.seasons import Season

_MONTH = 30  # days, where the schedule has no dates
_LINE = {role: [c for c in SHOWN[role] if c.key != "plate_appearances"] for role in ROLES}
_BY_HAND = columns(
    "plate_appearances at_bats hits doubles triples home_runs walks strikeouts avg obp slg"
)
_FIELDING = columns("games starts errors")
_OTHER_MEN = {"batting": "pitchers", "pitching": "batters"}
_SPLIT = SeasonColumn("split", "Split", "name")


class Appearance(NamedTuple):
    """One man in one game."""

    record: GameRecord
    side: int
    rows: list[LineRow]

    @property
    def game(self) -> Fixture:
        return self.record.fixture

    @property
    def team(self) -> int:
        return self.game.teams[self.side]


def player_report(
    season: Season, person: str, records: Iterable[GameRecord] | None = None
) -> SeasonReport:
    """`records` spare it a search of the whole season. All of his must be among them."""
    league, games = season.directory, []
    for record in season.records.values() if records is None else records:
        rows = list(record.lines.rows(person))
        for side in sorted({row.side for row in rows}):
            games.append(Appearance(record, side, [row for row in rows if row.side == side]))
    page = _Page(season, person, games)
    turns = {role: _sum(games, role)["plate_appearances"] for role in ROLES}
    pitched = bool(_sum(games, "pitching"))
    roles = [
        r for r in ROLES if turns[r] or (pitched if r == "pitching" else games and not pitched)
    ]
    roles.sort(key=lambda role: -turns[role])
    shown = [table for role in roles for table in page.summary(role)]
    shown += (page.fielding(), *map(page.log, roles))
    teams = dict.fromkeys(one.team for one in games) or league.people[person].teams
    about = f"{listing(league.franchises[team].name for team in teams)}. {league.name}."
    about += "" if games else " He has not played yet."
    tables_shown = [table for table in shown if table.rows]
    return SeasonReport(league.people[person].name, about, tables_shown, footnotes(season))


class _Page:
    def __init__(self, season: Season, person: str, games: Sequence[Appearance]) -> None:
        self.season, self.league, self.person, self.games = season, season.directory, person, games
        playoffs = [one for one in games if season.is_playoff(one.game.number)]
        self.playoffs = playoffs if self.league.schedule else []
        self.counted = games[: len(games) - len(self.playoffs)]
        self.is_traded = len({one.team for one in games}) > 1

    def summary(self, role: Role) -> Iterator[SeasonTable]:
        yield self._lines(role)
        places = {"Home": 1, "Away": 0}
        splits = {name: [g for g in self.counted if g.side == n] for name, n in places.items()}
        for one in self.counted:
            splits.setdefault(self._month(one.game.day), []).append(one)
        lines = {name: _sum(games, role) for name, games in splits.items()}
        yield _table(f"{role}_splits", f"{role.title()} splits", _LINE[role], lines)
        lines = {
            f"{hand.name.title()}-handed {_OTHER_MEN[role]}": _sum(self.counted, role, hand)
            for hand in (Hand.LEFT, Hand.RIGHT)
        }
        yield _table(f"{role}_by_hand", f"{role.title()} against left and right", _BY_HAND, lines)

    def _lines(self, role: Role) -> SeasonTable:
        league, shown, rows = self.league, _LINE[role], []
        for place in dict.fromkeys(one.team for one in self.counted):
            if line := _sum((one for one in self.counted if one.team == place), role):
                team = league.franchises[place]
                rows.append(SeasonRow([team.id, *cells_of(shown, line)], (team.id,)))
        if len(rows) > 1:
            rows.append(
                SeasonRow(["Combined", *cells_of(shown, _sum(self.counted, role))], is_total=True)
            )
        if line := _sum(self.playoffs, role):
            rows.append(SeasonRow(["Playoffs", *cells_of(shown, line)]))
        if real := league.real_line(self.person, role):
            rows.append(SeasonRow(["In life", *(column.of(real) for column in shown)]))
        return SeasonTable(role, role.title(), [tables.TEAM, *(c.shown for c in shown)], rows)

    def fielding(self) -> SeasonTable:
        lines = defaultdict[str, Counter[str]](Counter)
        for row in (row for one in self.counted for row in one.rows if row.role == "fielding"):
            if POSITIONS[row.split] not in ("", "ph", "pr"):
                lines[POSITIONS[row.split].upper()].update(row.figures)
        most_first = dict(sorted(lines.items(), key=lambda one: -one[1]["games"]))
        table = _table("fielding", "Fielding", _FIELDING, most_first)
        table = table._replace(columns=[POSITION, *table.columns[1:]])
        # A game may charge its errors to nobody, so 0 could be untrue.
        return table if any(line["errors"] for line in lines.values()) else table.without("errors")

    def log(self, role: Role) -> SeasonTable:
        league, shown, rows = self.league, IN_A_GAME[role], []
        rounds = tables.rounds(self.season) if self.playoffs else {}
        for one in self.games:
            his, game = SideLines(one.rows), one.game
            if (line := his.lines[role].get(self.person)) is None:
                continue
            own, other = (league.franchises[game.teams[s]].id for s in (one.side, 1 - one.side))
            cells: list[Cell] = [
                *(whole(game.number), whole(game.day), tables.dated(self.season, game.day), own),
                *(other if one.side else f"at {other}", _result(one)),
                his.positions(self.person) if role == "batting" else decision(line),
                *cells_of(shown, line),
                rounds.get(game.number, ""),
            ]
            rows.append(SeasonRow(cells, (own, other), game.number))
        headings = [
            *(tables.GAME, tables.DAY, tables.DATE, TEAM_ID),
            SeasonColumn("opponent", "Against", "name", link="second_team"),
            SeasonColumn("result", "Result", "name"),
            POSITION if role == "batting" else DECISION,
            *(column.shown for column in shown),
            SeasonColumn("round", "Playoffs", "name"),
        ]
        table = SeasonTable(f"{role}_log", f"{role.title()}, game by game", headings, rows)
        table = table.without("day" if league.calendar.date(1) else "date").without_blanks()
        return table if self.is_traded else table.without("team")

    def _month(self, day: int) -> str:
        if date := self.league.calendar.date(day):
            return f"{date:%B}"
        first = day - (day - 1) % _MONTH
        return f"Days {first}-{first + _MONTH - 1}"


def _sum(games: Iterable[Appearance], role: Role, hand: Hand | None = None) -> Counter[str]:
    line = Counter[str]()
    for row in (row for one in games for row in one.rows):
        if row.role == role and hand in (None, row.split):
            line.update(row.figures)
    return line


def _table(
    name: str, title: str, shown: Sequence[StatColumn], lines: Mapping[str, Counter[str]]
) -> SeasonTable:
    rows = [SeasonRow([label, *cells_of(shown, line)]) for label, line in lines.items() if line]
    return SeasonTable(name, title, [_SPLIT, *(column.shown for column in shown)], rows)


def _result(one: Appearance) -> str:
    assert one.record.result
    own, other = (one.record.result.score[side] for side in (one.side, 1 - one.side))
    return f"{'W' if own > other else 'L' if own < other else 'T'} {own}-{other}"
