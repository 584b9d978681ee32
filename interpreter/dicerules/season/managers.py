"""A league's managers, going through its games in order and keeping a record of each."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from dicerules.baseball.dice import key_of
from dicerules.baseball.season import days, workload
from dicerules.baseball.season.log import GameLog, LoggedGame, LoggedPlayer
from dicerules.compiler.records import sized, sizes_of, span
from dicerules.diagnostics import DiceRulesError
from dicerules.season.game_lines import COLUMNS, LINE_ROLES, ROLE, ROW
from dicerules.season.model import Fixture, League
from dicerules.season.native_season import NativeSeason
from dicerules.season.packing import PackedLeague
from dicerules.season.records import GameRecord
from dicerules.season.sheet_lines import SheetRows, game_lines_of, innings_of
from dicerules.season.standings import Result
from dicerules.season.totals import rows_of
from dicerules.simulation.arrays import array_of, table_of

_OUTING, _PLAYER = sized().places(days.Outing), sized().places(LoggedPlayer)
_STARTS, _TURNS = COLUMNS.index("starts"), COLUMNS.index("plate_appearances")
_PITCHING, _FIELDING = LINE_ROLES.index("pitching"), LINE_ROLES.index("fielding")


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
        self._people = np.array(["", *(one.person.id for one in self._packed.members)], object)
        self._next = 1  # the first game that the season so far knows nothing of

    def sides(self, earlier: Mapping[int, GameRecord], game: Fixture) -> GameRecord:
        """The game before its first throw."""
        self.restart(0)
        self._catch_up(earlier, game)
        self._season.run([game], days.Task.SET_UP)
        return GameRecord(game, self._season.park.selections())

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
        waiting: list[GameRecord] = []
        for batch in self._season.batches(due):
            self._catch_up(earlier, batch[0])
            while batch:
                failure = None
                try:
                    self._season.run(batch, days.Task.PLAY)
                except DiceRulesError as error:
                    failure = error
                played = self._logged(batch)
                waiting, batch = waiting + played, batch[len(played) :]
                today = batch[0].day if batch else waiting[-1].fixture.day
                if whole := [record for record in waiting if record.fixture.day < today]:
                    yield whole
                    del waiting[: len(whole)]
                if failure:
                    raise failure
        if waiting:
            yield waiting

    def _logged(self, games: Sequence[Fixture]) -> list[GameRecord]:
        """Takes all that the log holds, which is the first of these games."""
        park = self._season.park
        log, schedule = park.machine[GameLog], park.schedule
        logged, men = table_of(log.games), table_of(log.players)
        log.games.truncate(0)
        log.players.truncate(0)
        if not len(logged):
            return []
        places = sized(**sizes_of(log)).places(LoggedGame)
        people = self._people[men[:, _PLAYER.member]].tolist()
        lines, parts = men[:, span(_PLAYER.lines)], men[:, span(_PLAYER.part)]
        rows = SheetRows(men[:, _PLAYER.game], men[:, _PLAYER.side], people, lines, parts)
        innings = [*map(innings_of, logged[:, span(places.halves)].tolist())]
        played = slice(schedule.next - len(logged), schedule.next)
        scores, runs = (
            array_of(n).reshape(-1, 2)[played].tolist() for n in (schedule.score, schedule.runs)
        )
        columns = (
            logged[:, span(places.sides)].tolist(),
            map(Result, map(tuple, scores), map(tuple, runs)),
            game_lines_of(rows, innings, park.layout.words),
        )
        self._next, seed = games[len(logged) - 1].number + 1, schedule.seed
        return [
            GameRecord(
                game,
                park.reader.selections(sides),
                key=key_of(seed, game.number),
                result=result,
                lines=own,
                counters=park.reader.counters_left(sides),
            )
            for game, sides, result, own in zip(games, *columns, strict=False)
        ]

    def _catch_up(self, earlier: Mapping[int, GameRecord], game: Fixture) -> None:
        """A game that is unfinished, or has only a score, is taken to have been a usual one."""
        schedule, numbers = self.league.schedule, range(self._next, game.number)
        known = {
            n for n in numbers if n in earlier and earlier[n].result and earlier[n].lines.table
        }
        before = (n for n in numbers if n in earlier or n <= len(schedule))
        for is_known, some in groupby(before, known.__contains__):
            games = (earlier[n].fixture if n in earlier else schedule[n - 1] for n in some)
            for batch in self._season.batches(games):
                if is_known:
                    self._note([earlier[one.number] for one in batch])
                else:
                    self._season.run(batch, days.Task.SUPPOSE)
        self._next = game.number

    def _note(self, records: Sequence[GameRecord]) -> None:
        schedule = self._season.turn_to([record.fixture for record in records])
        room, half = len(schedule.outings.items), len(records) // 2
        if half and sum(len(record.lines.table) for record in records) > room * ROW.size:
            self._note(records[:half])
            self._note(records[half:])
            return
        table, game, team, person, people = rows_of(records)
        (rows,) = (table[:, ROLE] != _FIELDING).nonzero()
        rows = rows[:room]
        pairs, pair = np.unique(team[rows] * len(people) + person[rows], return_inverse=True)
        members = [self._member(n // len(people), people[n % len(people)]) for n in pairs.tolist()]
        schedule.outings.truncate(len(rows))
        outings = table_of(schedule.outings)
        outings[:, _OUTING.game] = schedule.next + game[rows]
        outings[:, _OUTING.member] = np.array(members, np.int64)[pair]
        outings[:, _OUTING.pitched] = table[rows, ROLE] == _PITCHING
        outings[:, _OUTING.started] = table[rows, _STARTS] > 0
        outings[:, _OUTING.plate_appearances] = table[rows, _TURNS]
        self._season.park.machine.run(days.note_games)
        for record in records if self._packed.lasting else ():
            self._note_counters(record)

    def _member(self, team: int, person: str) -> int:
        """Nobody, if he played for it after a trade that has been undone."""
        member = self._packed.by_person[team].get(person)
        return self._packed.numbers[member] if member else 0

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
