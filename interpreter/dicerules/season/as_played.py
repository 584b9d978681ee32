"""Reads the sheets that say who plays where and when: `moves` and `lineups`."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from dicerules import limits
from dicerules.diagnostics import Diagnostic, Problems, Source, Span, plural
from dicerules.loading.rosters.positions import abbreviation, jobs
from dicerules.loading.yaml.document import Scalar
from dicerules.season.model import GivenLineup, League, Person, RosterMove, Starter
from dicerules.season.names import PeopleNames, TeamNames
from dicerules.season.sheets import titled_rows
from dicerules.text import fold

_MOVE_TITLES = {"date": "day", "name": "player", "id": "player", "newteam": "to"}
_LINEUP_TITLES = {
    "date": "day",
    "starter": "pitcher",
    "startingpitcher": "pitcher",
    "sp": "pitcher",
}
_PLACE_TITLES = ("batter{}", "b{}", "#{}", "{}st", "{}nd", "{}rd", "{}th")
_LONGEST_ORDER = 30
_POSITION_LAST = re.compile(r"(?P<name>.*?)[ ,(-]*\b(?P<position>\w{1,2})\)?")
_ONE_MAN_POSTS = ("p", "c", "1b", "2b", "3b", "ss", "lf", "cf", "rf")


def read_moves(source: Source, league: League, problems: Problems) -> tuple[RosterMove, ...]:
    """In the order of their days, and on one day in the order of their rows."""
    teams = TeamNames(league.franchises)
    people = PeopleNames(league, league.people.values(), "this league")
    moves: list[tuple[int, RosterMove, Scalar]] = []
    for row in titled_rows(source, ("day", "player", "to"), (), problems, _MOVE_TITLES):
        with problems.gathered():
            day, who, to = league.calendar.day(row["day"]), people.person(row["player"]), row["to"]
            move = RosterMove(max(day, 1), who.id, "out" if fold(to.value) == "out" else "back")
            if fold(to.value) not in ("out", "back"):
                move = move._replace(to=teams.place(to, "out", "back"))
            moves.append((day, move, to))
    moves.sort(key=lambda one: one[0])
    out: set[str] = set()
    for _, move, cell in moves:
        if move.to == "back" and move.person not in out:
            message = f"{league.people[move.person].name} is not out on this day"
            mend = 'Give him an earlier row with "out", or check the day.'
            problems.error(cell.at, "bad-value", message, mend)
        (out.add if move.to == "out" else out.discard)(move.person)
    return tuple(move for _, move, _ in moves)


def read_lineups(
    sources: Sequence[Source], league: League, problems: Problems
) -> dict[tuple[int, int], GivenLineup]:
    """By the number of the game and the place of the team."""
    reader = LineupReader(league)
    places = [str(place) for place in range(1, _LONGEST_ORDER + 1)]
    titles = _LINEUP_TITLES | {form.format(n): n for n in places for form in _PLACE_TITLES}
    lineups: dict[tuple[int, int], GivenLineup] = {}
    first_at: dict[tuple[int, int], Span] = {}
    for source in sources:
        optional = ("game", "pitcher", *places)
        rows = titled_rows(source, ("day", "team"), optional, problems, titles, reader.is_player)
        for row in rows:
            with problems.gathered():
                team = reader.teams.place(row["team"])
                key, at = (reader.game(row, team), team), row["day"].at
                if (first := first_at.setdefault(key, at)) != at:
                    message = f"{league.franchises[team].name} has two lineups for this game"
                    mend = 'Delete one. For the second game of a day, write 2 under "game".'
                    also = ((first, "the other is here"),)
                    problems.append(Diagnostic(at, "duplicate-key", message, mend, related=also))
                lineups[key] = reader.lineup(row, team)
    return lineups


class LineupReader:
    def __init__(self, league: League) -> None:
        self.league, self.calendar, self.teams = (
            league,
            league.calendar,
            TeamNames(league.franchises),
        )
        self.games = defaultdict[tuple[int, int], list[int]](list)  # by team and day
        for game in league.schedule:
            for team in game.teams:
                self.games[team, game.day].append(game.number)
        joined = {(move.person, move.to) for move in league.moves}
        self.names = [
            PeopleNames(
                league,
                (p for p in league.people.values() if team in p.teams or (p.id, team) in joined),
                franchise.name,
            )
            for team, franchise in enumerate(league.franchises)
        ]
        self._days: dict[str, int] = {}  # a long sheet says the same things many times
        self._starters: dict[tuple[int, str], Starter] = {}

    def is_player(self, text: str) -> bool:
        if not text or text.isdigit() or self.teams.find(text) is not None:
            return False
        found = _POSITION_LAST.fullmatch(text[: limits.NAME_LENGTH])
        spellings = (text, found["name"]) if found else (text,)
        return any(names.knows(one) for names in self.names for one in spellings)

    def game(self, row: Mapping[str, Scalar], team: int) -> int:
        cell, name = row["day"], self.league.franchises[team].name
        if cell.value not in self._days:
            self._days[cell.value] = self.calendar.day(cell)
        day = self._days[cell.value]
        if not (numbers := self.games.get((team, day))):
            days = [other for own, other in self.games if own == team]
            mend = "Lineups are for the games of the schedule."
            if days:
                near = self.calendar.spell(min(days, key=lambda other: abs(other - day)))
                mend = f"Its nearest game is on {near}. Change the day, or delete this row."
            raise cell.refuse(f"{name} has no game on {self.calendar.spell(day)}", mend)
        which = max(row["game"].number(0), 1) if "game" in row and row["game"].value else 1
        if which > len(numbers):
            message = f"{name} has only {plural(len(numbers), 'game')} on this day"
            raise row["game"].refuse(
                message, "Write 1 for a day's first game, and 2 for its second."
            )
        return numbers[which - 1]

    def lineup(self, row: Mapping[str, Scalar], team: int, size: int = 0) -> GivenLineup:
        """It is as long as the roster's, unless a `size` is given."""
        franchise = self.league.franchises[team]
        size, pitcher = size or len(franchise.team.lineup), ""
        if (cell := row.get("pitcher")) and cell.value:
            person = self.names[team].person(cell)
            if not person.pitches:
                mend = "Name a pitcher, or give him a pitcher's row in his roster."
                raise cell.refuse(f"{person.name} is not a pitcher", mend)
            pitcher = person.id
        order = [Starter("", "")] * size
        for title, cell in row.items():
            if not (title.isdigit() and cell.value):
                continue
            if int(title) > size:
                message = f"{franchise.name} has a lineup of {plural(size, 'batter')}"
                raise cell.refuse(message, "Empty this cell.")
            starter = self._starter(cell, team)
            if starter.position == "p" and not pitcher and self._person(starter).pitches:
                pitcher = starter.person
            self._check(cell, starter, order, pitcher)
            order[int(title) - 1] = starter
        return GivenLineup(tuple(order) if any(who for who, _ in order) else (), pitcher)

    def _person(self, starter: Starter) -> Person:
        return self.league.people[starter.person]

    def _starter(self, cell: Scalar, team: int) -> Starter:
        """`Mantle CF`, or `Mantle` alone for wherever he usually plays."""
        if (team, cell.value) not in self._starters:
            names, name, position = self.names[team], cell.name(), ""
            found = None if names.knows(name) else _POSITION_LAST.fullmatch(name)
            if found and names.knows(found["name"]) and jobs(found["position"]) == {None}:
                mend = "Write C, 1B, 2B, 3B, SS, LF, CF, RF, DH or P."
                raise cell.refuse(f'"{found["position"]}" is not a position', mend)
            if found and found["name"] and jobs(found["position"]) != {None}:
                name, position = found["name"], _position(found["position"])
            self._starters[team, cell.value] = Starter(
                names.person(Scalar(cell.at, name)).id, position
            )
        return self._starters[team, cell.value]

    def _check(self, cell: Scalar, starter: Starter, order: list[Starter], pitcher: str) -> None:
        person = self._person(starter)
        for other in order:
            if other.person == starter.person:
                raise cell.refuse(f"{person.name} bats twice", "Put another player here.")
            if other.position == starter.position and other.position in _ONE_MAN_POSTS:
                message = f"{self._person(other).name} is at {other.position.upper()} already"
                raise cell.refuse(message, "Give one of the two another position.")
        if starter.position == "p" and pitcher not in ("", starter.person):
            message = f"{self.league.people[pitcher].name} is this game's pitcher"
            raise cell.refuse(message, 'Name the same man here and under "pitcher".')
        if starter.position in _ONE_MAN_POSTS[1:] and starter.person == pitcher:
            mend = "Write P or DH after his name, or name another pitcher."
            raise cell.refuse(f"{person.name} is this game's pitcher", mend)
        if not person.bats and starter.person != pitcher:
            mend = "Name a batter, or give him a row on the bench of his roster."
            raise cell.refuse(f"{person.name} is only a pitcher", mend)


def _position(word: str) -> str:
    """A scorer numbers them from 1 for the pitcher."""
    if word.isdigit():
        return (*_ONE_MAN_POSTS, "dh")[int(word) - 1]
    return "p" if fold(word) == "sp" else fold(abbreviation(word) or word)
