"""Game after game."""

from enum import IntEnum

from dicerules.baseball.autoplay import Autoplay
from dicerules.baseball.dice import key_of
from dicerules.baseball.games import play_game
from dicerules.baseball.season.batters import pick_batters, pick_bench
from dicerules.baseball.season.clubhouse import leave_the_field, note_starter, take_the_field
from dicerules.baseball.season.log import GameLog, has_room, write_log
from dicerules.baseball.season.pitchers import pick_bullpen, pick_starter
from dicerules.baseball.season.state import ScheduledGame, SeasonState
from dicerules.baseball.season.workload import Desk, make_moves, settle_up
from dicerules.baseball.state import AWAY_SIDE, GameState
from dicerules.compiler.containers import List
from dicerules.compiler.records import Array, Halted, Record, length

_USUAL_TURNS, _USUAL_FACED = 4, 27  # of a batter who starts, and of a pitcher


class Task(IntEnum):
    PLAY = 0
    SET_UP = 1  # only the next game
    SUPPOSE = 2


class Appearances(Record):
    games: int
    starts: int


class Outing(Record):
    """A part of what a member did, in a game that was played elsewhere."""

    game: int  # its place in the schedule
    member: int
    pitched: bool
    started: bool
    plate_appearances: int


class Schedule(Record):
    """The last game is spare, for the playoffs."""

    seed: int
    next: int  # after a failure, this is the game that failed
    stop: int
    task: Task
    games: Array[ScheduledGame] = length("games")
    score: Array[Array[int]] = length("games", 2)
    runs: Array[Array[int]] = length("games", 2)
    outings: List[Outing] = length("outings")
    batted: Array[Appearances] = length("members")  # in regular seasons
    pitched: Array[Appearances] = length("members")


def play_games(
    season: SeasonState,
    schedule: Schedule,
    desk: Desk,
    game: GameState,
    host: Autoplay,
    log: GameLog,
) -> None:
    """For a record book, it stops early if the log is full."""
    while schedule.next < schedule.stop:
        due = schedule.games[schedule.next]
        if game.rules.keeps_sheets and not has_room(log, host.sheet):
            return
        fill_in_cards(season, desk, due)
        take_the_field(season, due, game, host.book)
        if schedule.task == Task.SET_UP:
            return
        if schedule.task == Task.SUPPOSE:
            suppose_a_usual_day(season)
        else:
            play(season, schedule, game, host, log)
        after_game(season, due)
        schedule.next += 1


def play(
    season: SeasonState, schedule: Schedule, game: GameState, host: Autoplay, log: GameLog
) -> None:
    due = schedule.games[schedule.next]
    host.begin(key_of(schedule.seed, due.number))
    play_game(game, host)
    leave_the_field(season, due, game, host.book)
    for side in range(2):
        schedule.score[schedule.next][side] = game.board.score[side]
        schedule.runs[schedule.next][side] = host.book.runs[side]
    if game.rules.keeps_sheets:
        write_log(log, season, host.book, host.sheet)
    elif not due.is_playoff:
        count_appearances(season, schedule)


def note_games(season: SeasonState, schedule: Schedule) -> None:
    """They have been played elsewhere, and these were their `outings`."""
    outings, seen = schedule.outings, 0
    for place in range(schedule.next, schedule.stop):
        make_moves(season, schedule.games[place].day)
        while seen < len(outings) and outings[seen].game == place:
            outing, seen = outings[seen], seen + 1
            today = season.so_far.workloads[outing.member].today
            if outing.pitched:
                today.faced += outing.plate_appearances
                today.starts |= outing.started
            else:
                today.turns += outing.plate_appearances
        after_game(season, schedule.games[place])


def suppose_a_usual_day(season: SeasonState) -> None:
    """For the starters of a game in which it is not known who played."""
    for card in season.sides.lineups:
        note_starter(season, card)
        for member in card.batters:
            season.so_far.workloads[member].today.turns = _USUAL_TURNS
        if card.pitchers:
            season.so_far.workloads[card.pitchers[0]].today.faced = _USUAL_FACED


def fill_in_cards(season: SeasonState, desk: Desk, due: ScheduledGame) -> None:
    make_moves(season, due.day)
    desk.game += 1
    for side, card in enumerate(season.sides.lineups):
        fill_in_card(season, desk, due, side)
        if side == AWAY_SIDE:
            mark_visitors(season, desk, card.batters)
            mark_visitors(season, desk, card.pitchers)
            mark_visitors(season, desk, card.bench)


def fill_in_card(season: SeasonState, desk: Desk, due: ScheduledGame, side: int) -> None:
    card = season.sides.lineups[side]
    card.batters.truncate(0)
    card.pitchers.truncate(0)
    card.bench.truncate(0)
    pick_starter(season, desk, due, side)
    lacks_a_pitcher = season.clubs[due.teams[side]].has_pitchers and not card.pitchers
    if lacks_a_pitcher or not pick_batters(season, desk, due, side):
        season.short_of_players = due.teams[side] + 1
        raise Halted
    if card.pitchers:
        pick_bullpen(season, desk, due, side)
    pick_bench(season, desk, due, side)


def mark_visitors(season: SeasonState, desk: Desk, members: List[int]) -> None:
    for member in members:
        desk.with_visitors[season.members[member].person] = desk.game


def after_game(season: SeasonState, due: ScheduledGame) -> None:
    for side in range(len(due.teams)):
        settle_up(season, due, side)


def count_appearances(season: SeasonState, schedule: Schedule) -> None:
    """A man's games are those in which he started, batted or faced a batter."""
    for card in season.sides.lineups:
        for member in card.batters:
            schedule.batted[member].starts += 1
            schedule.batted[member].games += not season.so_far.workloads[member].today.turns
        if card.pitchers:
            starter = card.pitchers[0]
            schedule.pitched[starter].starts += 1
            schedule.pitched[starter].games += not season.so_far.workloads[starter].today.faced
    for team in schedule.games[schedule.next].teams:
        for member in range(season.clubs[team].first, season.clubs[team].end):
            today = season.so_far.workloads[member].today
            schedule.batted[member].games += today.turns > 0
            schedule.pitched[member].games += today.faced > 0
