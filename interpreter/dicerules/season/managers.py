"""A league's managers, going through its games in order and keeping a record of each."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from dicerules.baseball.dice import key_of
from dicerules.baseball.game_sheet import GameSheet
from dicerules.baseball.season import days, workload
from dicerules.baseball.state import GameState
from dicerules.compiler.records import cells_of, sized
from dicerules.diagnostics import DiceRulesError
from dicerules.season.game_lines import (
    COLUMNS,
    KEPT_COLUMNS,
    LINE_ROLES,
    NUMBER,
    PERSON,
    ROLE,
    SIDE,
)
from dicerules.season.model import Fixture, League
from dicerules.season.native_season import NativeSeason
from dicerules.season.packing import PackedLeague
from dicerules.season.records import GameRecord
from dicerules.season.sheet_lines import SheetReader, TakenSheet, game_lines_of
from dicerules.season.standings import Result
from dicerules.simulation.arrays import array_of

_GAMES_AT_ONCE = 128  # whose lines are worked out together
_OUTING = sized().places(days.Outing)
_STARTS, _TURNS = COLUMNS.index("starts"), COLUMNS.index("plate_appearances")


class Readiness(NamedTuple):
    """Of a person who is with a team, before one of its games."""

    person: str
    can_start_on: int  # these two are days, for a pitcher
    can_relieve_on: int
    sits_out: bool  # by a rule, such as an injury
    counters: Mapping[str, int]  # those that last


class Managers:
    """Each call is given the games that have been finished, and may be for any later game."""

    def __init__(self, league: League) -> None:
        self.league, self._packed = league, PackedLeague(league)
        self._season = NativeSeason(self._packed, keeps_sheets=True)
        self._people = ["", *(one.person.id for one in self._packed.members)]
        self._readers = {
            park: SheetReader(park.book, park.machine[GameSheet], park.layout.words)
            for park in self._season.parks
        }
        self._next = 1  # the first game that the season so far knows nothing of

    def sides(self, earlier: Mapping[int, GameRecord], game: Fixture) -> GameRecord:
        """The game before its first throw."""
        self.restart(0)
        self._catch_up(earlier, game)
        return GameRecord(game, self._season.sides(game))

    def readiness(
        self, earlier: Mapping[int, GameRecord], game: Fixture, team: int
    ) -> list[Readiness]:
        """In the order of its roster."""
        self.restart(0)
        self._catch_up(earlier, game)
        season, found = self._season.park.season, []
        for one in self._packed.teams[team]:
            if team in self.league.teams_of(one.person.id, game.day):
                member = self._packed.numbers[one]
                his = workload.condition_of(season, member)
                lasting = zip(self._packed.lasting, season.lasting, his.counters, strict=True)
                counters = {
                    name: workload.value_on(counter, carried, game.day)
                    for name, counter, carried in lasting
                    if counter.of_player >= 0
                }
                rest = his.can_start_on, his.can_relieve_on
                out = workload.sits_out(season, member, game.day)
                found.append(Readiness(one.person.id, *rest, out, counters))
        return found

    def restart(self, seed: int) -> None:
        self._season.restart(seed)
        self._next = 1

    def play(
        self, earlier: Mapping[int, GameRecord], due: Sequence[Fixture]
    ) -> Iterator[list[GameRecord]]:
        """Goes on from the last game that it played, and hands over whole days at a time. If a rule
        fails, the days before that one come first."""
        waiting: list[tuple[GameRecord, TakenSheet]] = []
        for game in due:
            if len(waiting) >= _GAMES_AT_ONCE and game.day != waiting[-1][0].fixture.day:
                yield _with_lines(waiting)
                waiting = []
            try:
                self._catch_up(earlier, game)
                waiting.append(self._played(game))
            except DiceRulesError:
                if whole := [one for one in waiting if one[0].fixture.day != game.day]:
                    yield _with_lines(whole)
                raise
        if waiting:
            yield _with_lines(waiting)

    def _played(self, game: Fixture) -> tuple[GameRecord, TakenSheet]:
        place, park = self._season.play([game]).start, self._season.park
        schedule, season, self._next = park.schedule, park.season, game.number + 1
        (away, home), (away_runs, home_runs) = map(
            cells_of, (schedule.score[place], schedule.runs[place])
        )
        record = GameRecord(
            game,
            park.selections(),
            key=key_of(schedule.seed, game.number),
            result=Result((away, home), (away_runs, home_runs)),
            counters=park.selections.left_by(park.machine[GameState]),
        )
        _, first_at_home, end = cells_of(season.first_players)
        members = cells_of(season.suited.items)[:: 1 + len(self._packed.lasting)][:end]
        people = list(map(self._people.__getitem__, members))
        return record, self._readers[park].take(people, first_at_home)

    def _catch_up(self, earlier: Mapping[int, GameRecord], game: Fixture) -> None:
        """A game that is unfinished, or has only a score, is taken to have been a usual one."""
        for number in range(self._next, game.number):
            record = earlier.get(number)
            if record and record.result and record.lines.table:
                self._note(record)
            elif record or number <= len(self.league.schedule):
                self._season.sides(record.fixture if record else self.league.schedule[number - 1])
                self._season.run(days.suppose_game)
        self._next = game.number

    def _note(self, record: GameRecord) -> None:
        game, packed = record.fixture, self._packed
        self._season.turn_to(game)
        outings = self._season.park.schedule.outings
        rows = np.frombuffer(record.lines.table, NUMBER).reshape(-1, len(KEPT_COLUMNS))
        rows = rows[rows[:, ROLE] != LINE_ROLES.index("fielding")][: len(outings.items)]
        teams = (packed.by_person[team] for team in game.teams)  # a trade may have been undone
        members = [
            [packed.numbers[own[who]] if who in own else 0 for who in record.lines.people]
            for own in teams
        ]
        written = array_of(outings.items).reshape(len(outings.items), -1)[: len(rows)]
        written[:, _OUTING.member] = np.array(members)[rows[:, SIDE], rows[:, PERSON]]
        written[:, _OUTING.pitched] = rows[:, ROLE] == LINE_ROLES.index("pitching")
        written[:, _OUTING.started] = rows[:, _STARTS] > 0
        written[:, _OUTING.plate_appearances] = rows[:, _TURNS]
        outings.truncate(len(rows))
        self._season.run(days.note_game)
        self._note_counters(record)

    def _note_counters(self, record: GameRecord) -> None:
        so_far, game = self._season.park.season.so_far, record.fixture
        for team, left in zip(game.teams, record.counters, strict=False):
            for who, values in left.items():
                counters = so_far.team_counters[team]
                if who:
                    person = self._packed.people[self.league.person(team, who).id]
                    counters = so_far.conditions[person].counters
                for name, carried in zip(self._packed.lasting, counters, strict=True):
                    if name in values:
                        carried.value, carried.day = values[name], game.day


def _with_lines(played: Sequence[tuple[GameRecord, TakenSheet]]) -> list[GameRecord]:
    lines = game_lines_of([sheet for _, sheet in played])
    return [record._replace(lines=own) for (record, _), own in zip(played, lines, strict=True)]
