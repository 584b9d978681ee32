"""Proves a box score, as a scorer does, and makes a record of it.

A line that cannot be true is an error. Lines that disagree with one another have the code
`does-not-add-up`, and a person may keep them anyway: the sheet may be all that is left of the game.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from dicerules.diagnostics import Problems, Span, plural, problem
from dicerules.season.directory import Directory
from dicerules.season.game_lines import POSITIONS, GameLines, Hand, LineRow
from dicerules.season.model import ROLES, Role
from dicerules.season.paper.games import PaperGame, PaperLine, PaperSide
from dicerules.season.paper.sheet import FIGURE_TITLES
from dicerules.season.records import GameRecord
from dicerules.season.standings import Result

# In any line, the figures on the left add up to no more than the one on the right.
_AT_MOST: dict[Role, list[tuple[str, str]]] = {
    "batting": [
        *(("hits", "at_bats"), ("hits strikeouts", "at_bats")),
        *(("doubles triples home_runs", "hits"), ("home_runs", "runs"), ("home_runs", "rbi")),
    ],
    "pitching": [
        *(("earned_runs", "runs"), ("home_runs", "hits"), ("home_runs", "runs")),
        ("hits walks hit_by_pitch strikeouts", "plate_appearances"),
    ],
}
_ON_BOTH_SIDES = ("hits", "home_runs", "walks", "strikeouts", "hit_by_pitch")
_NO_AT_BAT = ("walks", "hit_by_pitch", "sacrifice_flies", "sacrifice_bunts")
_PINCH = (POSITIONS.index("ph"), POSITIONS.index("pr"))
_ONE_MAN_POSTS = range(1, POSITIONS.index("dh") + 1)


class BoxProof:
    def __init__(self, league: Directory, game: PaperGame, problems: Problems) -> None:
        self.league, self.game, self.problems = league, game, problems
        self.names = [league.franchises[team].name for team in game.fixture.teams]
        self.score = self._score(0), self._score(1)
        self.runs = (self._runs(0), self._runs(1)) if league.terms.has_points else self.score

    def record(self) -> GameRecord:
        for side, own in enumerate(self.game.sides):
            for role in ROLES:
                for line in own.lines[role]:
                    self._prove_line(role, line, own)
                self._prove_total(side, role)
            self._prove_runs(side)
            self._prove_pitching(side)
        self._prove_length()
        innings = [side.innings for side in self.game.sides]
        lines = GameLines.from_rows(
            [*self._rows(0), *self._rows(1)], innings if any(innings) else ()
        )
        return GameRecord(self.game.fixture, (), result=Result(self.score, self.runs), lines=lines)

    def _score(self, side: int) -> int:
        score = self.game.sides[side].score
        if score is None and not self.league.terms.has_points:
            score = self._typed_runs(side)
        if score is None:
            title = "score" if self.league.terms.has_points else "R"
            message = f"game {self.game.fixture.number} has no score for {self.names[side]}"
            mend = f'Give both scores. Among lines, each is under "{title}" in a "Total" row.'
            raise problem(self.game.at, "missing-value", message, mend)
        return score

    def _runs(self, side: int) -> int:
        return self._typed_runs(side) or 0

    def _typed_runs(self, side: int) -> int | None:
        own, other = self.game.sides[side], self.game.sides[1 - side]
        total = own.totals["batting"].figures.get("runs") if "batting" in own.totals else None
        by_inning = sum(own.innings) if own.innings else None
        known = (total, by_inning, own.added("batting", "runs"), other.added("pitching", "runs"))
        return next((runs for runs in known if runs is not None), None)

    def _prove_line(self, role: Role, line: PaperLine, side: PaperSide) -> None:
        """A blank is 0, but in a column that the whole side left blank it is only unknown."""
        for parts, whole in _AT_MOST[role]:
            is_known = whole in line.figures or (whole in ("at_bats", "hits") and role == "batting")
            is_known |= whole != "plate_appearances" and side.added(role, whole) is not None
            counted = [name for name in parts.split() if line.figures[name]]
            if is_known and sum(line.figures[name] for name in counted) > line.figures[whole]:
                said = " and ".join(_spelt(name, line.figures[name]) for name in counted)
                name, limit = (
                    self.league.people[line.person].name,
                    _spelt(whole, line.figures[whole]),
                )
                message = f"{name} cannot have {said} with {limit}"
                self.problems.error(
                    line.place_of(counted[0]), "bad-value", message, "Mend one of them."
                )
                return

    def _prove_total(self, side: int, role: Role) -> None:
        own = self.game.sides[side]
        if (total := own.totals.get(role)) is None:
            return
        for name, count in total.figures.items():
            is_the_runs = (name, role) == ("runs", "batting")  # which `_prove_runs` sees to
            if not is_the_runs and (added := own.added(role, name)) not in (None, count):
                said = f"{self._men(side, role)} have {_spelt(name, added or 0)}"
                self._doubt(
                    total.place_of(name), f"{said}, and their total is {_spelt(name, count)}"
                )

    def _prove_runs(self, side: int) -> None:
        own, other, runs = self.game.sides[side], self.game.sides[1 - side], self.runs[side]
        scored = f"{self.names[side]} scored {plural(runs, 'run')}"
        if own.innings_at and sum(own.innings) != runs:
            self._doubt(own.innings_at, f"{scored}, and their innings add up to {sum(own.innings)}")
        if (added := own.added("batting", "runs")) not in (None, runs):
            self._doubt(_top(own, "batting", "runs"), f"{scored}, and their batters have {added} R")
        if (added := own.added("batting", "rbi") or 0) > runs:
            self._doubt(
                _top(own, "batting", "rbi"), f"{scored}, and their batters have {added} RBI"
            )
        if other.lines["pitching"] and (added := self._allowed(1 - side)) != runs:
            message = f"{scored}, and {self._men(1 - side, 'pitching')} allowed {added}"
            self._doubt(_top(other, "pitching", "runs"), message)

    def _allowed(self, side: int) -> int:
        """A man who pitched the whole game need not be told of its runs."""
        own = self.game.sides[side]
        added = own.added("pitching", "runs")
        if added is None and len(own.lines["pitching"]) == 1:
            return self.runs[1 - side]
        return added or 0

    def _prove_pitching(self, side: int) -> None:
        own, other, men = (
            self.game.sides[side],
            self.game.sides[1 - side],
            self._men(side, "pitching"),
        )
        for name in _ON_BOTH_SIDES:
            allowed, made = own.added("pitching", name), other.added("batting", name)
            if allowed is not None and made is not None and allowed != made:
                batters = f"{self._men(1 - side, 'batting')} have {made}"
                self._doubt(
                    _top(own, "pitching", name),
                    f"{men} have {_spelt(name, allowed)}, and {batters}",
                )
        lead = self.score[side] - self.score[1 - side]
        ending = "won" if lead > 0 else "lost" if lead else "tied"
        decided = any(
            one.added("pitching", n) for one in self.game.sides for n in ("wins", "losses")
        )
        for name, most in (("wins", lead > 0), ("losses", lead < 0), ("saves", lead > 0)):
            count, is_owed = own.added("pitching", name) or 0, decided and name != "saves"
            if own.lines["pitching"] and (count > most or (is_owed and count < most)):
                message = (
                    f"{self.names[side]} {ending}, and their pitchers have {_spelt(name, count)}"
                )
                self._doubt(_top(own, "pitching", name), message)
        for line in own.lines["pitching"]:
            if line.figures["wins"] and line.figures["saves"]:
                name = self.league.people[line.person].name
                self._doubt(line.place_of("saves"), f"{name} has both the win and a save")

    def _prove_length(self) -> None:
        """The home side bats as often as the visitors, or less if it wins."""
        away, home = self.game.sides
        may_be_short = self.score[1] > self.score[0]
        if away.innings and home.innings_at:
            halves = len(away.innings), len(home.innings)
            if not 0 <= halves[0] - halves[1] <= may_be_short:
                first = f"{self.names[0]} batted in {plural(halves[0], 'inning')}"
                self._doubt(home.innings_at, f"{first}, and {self.names[1]} in {halves[1]}")
        fewer, more = (side.added("pitching", "outs") for side in self.game.sides)
        if fewer is None or more is None or self.league.terms.outs != 3:
            return
        if more % 3 or not 0 <= more - fewer <= 3 * may_be_short:
            first = f"{self._men(0, 'pitching')} have {_spelt('outs', fewer)}"
            message = f"{first}, and {self._men(1, 'pitching')} have {_spelt('outs', more)}"
            self._doubt(_top(home if more % 3 else away, "pitching", "outs"), message)

    def _men(self, side: int, role: Role) -> str:
        return f"the {'batters' if role == 'batting' else 'pitchers'} of {self.names[side]}"

    def _doubt(self, at: Span, message: str) -> None:
        mend = f"Check game {self.game.fixture.number} against your score sheet."
        self.problems.error(at, "does-not-add-up", message, mend)

    def _rows(self, side: int) -> Iterator[LineRow]:
        own, held = self.game.sides[side], set[int]()
        fielders: dict[tuple[str, int], Counter[str]] = {}
        for line in own.lines["batting"]:
            first = line.positions[0] if line.positions else 0
            started = first not in _PINCH and not (first in held and first in _ONE_MAN_POSTS)
            held.update(line.positions[:1])
            figures = Counter(line.figures)
            errors = figures.pop("errors", 0)
            turns = sum(figures[name] for name in ("at_bats", *_NO_AT_BAT))
            figures.update(games=1, starts=started, plate_appearances=turns)
            yield LineRow(side, line.person, "batting", Hand.UNKNOWN, figures)
            for post in line.positions:
                fielders[line.person, post] = Counter(games=1, starts=started and post == first)
            if errors:
                post = next((post for post in line.positions if post not in _PINCH), 0)
                fielders.setdefault((line.person, post), Counter())["errors"] = errors
        for place, line in enumerate(own.lines["pitching"]):
            figures = Counter(line.figures)
            if len(own.lines["pitching"]) == 1:
                figures["runs"] = self._allowed(side)
            free = figures["walks"] + figures["hit_by_pitch"]
            faced = figures.setdefault(
                "plate_appearances", figures["outs"] + figures["hits"] + free
            )
            figures.setdefault(
                "earned_runs",
                figures["runs"] if own.added("pitching", "earned_runs") is None else 0,
            )
            figures.update(games=1, starts=not place, at_bats=faced - free)
            yield LineRow(side, line.person, "pitching", Hand.UNKNOWN, figures)
            fielders.setdefault(
                (line.person, POSITIONS.index("p")), Counter(games=1, starts=not place)
            )
        for (person, position), figures in fielders.items():
            yield LineRow(side, person, "fielding", position, figures)


def _top(side: PaperSide, role: Role, figure: str) -> Span:
    """The first cell of a side's column."""
    lines = side.lines[role]
    return next((one for one in lines if figure in one.cells), lines[0]).place_of(figure)


def _spelt(figure: str, count: int) -> str:
    amount = "{}.{}".format(*divmod(count, 3)) if figure == "outs" else count
    return f"{amount} {FIGURE_TITLES[figure]}"
