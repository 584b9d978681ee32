"""Makes games of the rows that were typed."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from dicerules import limits
from dicerules.diagnostics import Problems, Span, problem
from dicerules.loading.rosters.positions import abbreviation
from dicerules.loading.yaml.document import Scalar
from dicerules.season.directory import Directory
from dicerules.season.game_lines import POSITIONS, position_number
from dicerules.season.model import ROLES, Fixture, Role
from dicerules.season.names import PeopleNames, TeamNames
from dicerules.season.paper.sheet import BATTING_TITLES, FIGURE_TITLES, PITCHING_TITLES, PaperRow
from dicerules.text import fold, outs_in, plain, whole_number

_CARRIED = ("game", "day", "team")
_TOTALS = ("total", "totals", "team", "team_total", "team_totals")
_DECISIONS = {"w": "wins", "l": "losses", "s": "saves", "sv": "saves"}
_DECISIONS |= {"win": "wins", "loss": "losses", "save": "saves"}


class PaperLine(NamedTuple):
    at: Span
    person: str  # "" in a total
    positions: tuple[int, ...]
    figures: Counter[str]  # those that were typed
    cells: PaperRow

    def place_of(self, figure: str) -> Span:
        return self.cells[figure].at if figure in self.cells else self.at


@dataclass
class PaperSide:
    lines: dict[Role, list[PaperLine]] = field(default_factory=lambda: {r: [] for r in ROLES})
    totals: dict[Role, PaperLine] = field(default_factory=dict)
    score: int | None = None
    innings: tuple[int, ...] = ()
    innings_at: Span | None = None

    def added(self, role: Role, figure: str) -> int | None:
        """None if nobody's was typed."""
        typed = [line.figures[figure] for line in self.lines[role] if figure in line.figures]
        return sum(typed) if typed else None


class PaperGame(NamedTuple):
    at: Span
    fixture: Fixture
    sides: tuple[PaperSide, PaperSide]


class PaperReader:
    def __init__(self, league: Directory, problems: Problems) -> None:
        self.league, self.problems, self.teams = league, problems, TeamNames(league.franchises)
        self._names: dict[int, PeopleNames] = {}

    def by_game(
        self, rows: Iterable[PaperRow], games: Sequence[Fixture]
    ) -> dict[int, list[PaperRow]]:
        """A row with no game, or no team, is of the same one as the row above it."""
        found, above = defaultdict[int, list[PaperRow]](list), dict[str, Scalar]()
        days, claimed = defaultdict[tuple[int, int], list[int]](list), set[int]()
        for game in games:
            for team in game.teams:
                days[game.day, team].append(game.number)
        for typed in rows:
            is_whole = bool(typed.keys() & {"away", "home", "away_score", "home_score"})
            if is_whole or typed.keys() & {"game", "day"}:
                above = {name: cell for name, cell in above.items() if name == "team"}
            row = {**typed} if is_whole else {**above, **typed}
            above = {name: row[name] for name in _CARRIED if name in row}
            with self.problems.gathered():
                if is_whole or _says_anything(row):
                    number = self._number(row, days, claimed if is_whole else None)
                    if _says_anything(row):
                        found[number].append(row)
        return dict(sorted(found.items()))

    def _number(
        self, row: PaperRow, days: dict[tuple[int, int], list[int]], claimed: set[int] | None
    ) -> int:
        """A team's rows of scores on one day take its games in turn."""
        if "game" in row:
            return row["game"].number(1)
        named = row.get("team") or row.get("home") or row.get("away")
        if not (named and "day" in row):
            mend = 'Write its number in the schedule under "game", or give its day and its teams.'
            raise problem(start_of(row), "missing-value", "this row does not say which game", mend)
        day, team = self.league.calendar.day(row["day"]), self.teams.place(named)
        name, when = self.league.franchises[team].name, self.league.calendar.spell(day)
        numbers = [number for number in days[day, team] if number not in (claimed or ())]
        if len(numbers) > 1 and claimed is None:
            mend = f'Write {" or ".join(map(str, numbers))} under "game".'
            raise row["day"].refuse(f"{name} has more than one game on {when}", mend)
        if not numbers:
            cause = f"{name} has no {'more games' if days[day, team] else 'game'} on {when}"
            raise row["day"].refuse(cause, "Check the day against the schedule.")
        if claimed is not None:
            claimed.add(numbers[0])
        return numbers[0]

    def game(self, fixture: Fixture, rows: Sequence[PaperRow]) -> PaperGame:
        game = PaperGame(start_of(rows[0]), fixture, (PaperSide(), PaperSide()))
        for row in rows:
            with self.problems.gathered():
                if row.keys() & {"away_score", "home_score"}:
                    self._scores(game, row)
                else:
                    self._line(game, row)
        return game

    def _scores(self, game: PaperGame, row: PaperRow) -> None:
        for side, name in enumerate(("away", "home")):
            if name in row and self.teams.place(row[name]) != game.fixture.teams[side]:
                raise self._other_game(row[name], game.fixture)
            if cell := row.get(f"{name}_score"):
                _set_score(game.sides[side], cell)

    def _line(self, game: PaperGame, row: PaperRow) -> None:
        if "team" not in row:
            mend = 'Write its id or its name under "team".'
            raise problem(start_of(row), "missing-value", "this row has no team", mend)
        if (team := self.teams.place(row["team"])) not in game.fixture.teams:
            raise self._other_game(row["team"], game.fixture)
        side, named = game.sides[game.fixture.teams.index(team)], row.get("player")
        role: Role = "pitching" if "outs" in row else "batting"
        line = PaperLine((named or row["team"]).at, "", (), self._figures(row, role), row)
        if cell := row.get("innings"):
            side.innings, side.innings_at = _innings(cell), cell.at
        if not named or fold(named.value) in _TOTALS:
            if line.figures and side.totals.setdefault(role, line) is not line:
                mend = "Write the name of the player whose row this is, or delete one."
                raise problem(line.at, "duplicate-key", "this team has two rows of totals", mend)
            is_the_score = role == "batting" and not self.league.terms.has_points
            if cell := row.get("score") or (row.get("runs") if is_the_score else None):
                _set_score(side, cell)
            return
        person = self.names_in(team).person(named)
        if any(other.person == person.id for other in side.lines[role]):
            message = f"{person.name} has two {role} lines in this game"
            raise named.refuse(message, "Delete one, or check the game's number.", "duplicate-key")
        positions = _positions(row["position"]) if role == "batting" and "position" in row else ()
        side.lines[role].append(line._replace(person=person.id, positions=positions))

    def names_in(self, team: int) -> PeopleNames:
        if team not in self._names:
            name = self.league.franchises[team].name
            self._names[team] = PeopleNames(self.league, self.league.ever_with(team), name)
        return self._names[team]

    def _figures(self, row: PaperRow, role: Role) -> Counter[str]:
        figures, own = Counter[str](), BATTING_TITLES if role == "batting" else PITCHING_TITLES
        for name, cell in row.items():
            if name == "decision" and role == "pitching":
                figures[_DECISIONS[cell.one_of(_DECISIONS, "W, L or S")]] = 1
            elif name == "outs":
                figures[name] = _outs(cell)
            elif name in own:
                figures[name] = _count(cell)
            elif name == "decision" or (name in FIGURE_TITLES and whole_number(cell.value) != 0):
                title = FIGURE_TITLES.get(name, "a decision")
                if role == "batting":
                    message = f"this row has {title}, and no innings pitched"
                    raise cell.refuse(message, 'A pitcher needs "IP", even if it is 0.')
                mend = "Give him one row as a batter, and another with his IP."
                raise cell.refuse(f"this row has both {title} and innings pitched", mend)
        return figures

    def _other_game(self, cell: Scalar, fixture: Fixture) -> Exception:
        message = f'"{cell.value}" does not fit {self.league.matchup(fixture)}'
        return cell.refuse(message, "Check the game and its sides against the schedule.")


def start_of(row: PaperRow) -> Span:
    """Its first cell of its own, since its game and its team may be from the row above."""
    return next(
        (cell for name, cell in row.items() if name not in _CARRIED), next(iter(row.values()))
    ).at


def _says_anything(row: PaperRow) -> bool:
    """A row of names alone is of a game that was not played yet, or of a man who did not play."""
    return bool(row.keys() - {"game", "day", "team", "player", "position", "away", "home"})


def _count(cell: Scalar) -> int:
    """A program may have saved 3 as 3.0."""
    if (count := replace(cell, value=cell.value.removesuffix(".0")).number(0)) > limits.PAPER_COUNT:
        message = f"this is past the limit of {limits.PAPER_COUNT} in one game"
        raise cell.refuse(message, "Check the number.", "limit")
    return count


def _set_score(side: PaperSide, cell: Scalar) -> None:
    if side.score not in (None, score := _count(cell)):
        message = f"another row gives this side a score of {side.score}"
        raise cell.refuse(message, "Delete one, or check the game's number.", "duplicate-key")
    side.score = score


def _outs(cell: Scalar) -> int:
    if (outs := outs_in(plain(cell.value))) is None or outs > limits.PAPER_COUNT:
        mend = "Write 6 for six innings, 6.1 for six and a third, or 6.2 for six and two thirds."
        raise cell.refuse(f'"{cell.value}" is not a number of innings', mend)
    return outs


def _innings(cell: Scalar) -> tuple[int, ...]:
    """`0 1 0 0 2 x`, or as a newspaper has it, `010 02x`."""
    groups = re.findall(r"[^\s,;/-]+", plain(cell.value).lower().rstrip("x"))
    halves = [*"".join(groups)] if len(groups) > 1 and len(groups[0]) == 3 else groups
    if not halves or not all(re.fullmatch(r"[0-9]{1,2}", runs) for runs in halves):
        mend = 'Write the runs in each, with spaces between, as in "0 1 0 0 2 0 0 0 x".'
        raise cell.refuse(f'"{cell.value}" is not a line score', mend)
    return tuple(map(int, halves))


def _positions(cell: Scalar) -> tuple[int, ...]:
    """`SS`, `ph-2b`, or a scorer's number."""
    found = []
    for word in re.findall(r"\w+", abbreviation(cell.value) or cell.value):
        number = whole_number(word) or 0
        found.append(
            number if number <= POSITIONS.index("dh") and number else position_number(word)
        )
    return tuple(dict.fromkeys(found))
