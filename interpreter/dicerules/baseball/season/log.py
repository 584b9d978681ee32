"""Keeps the games that have been played until a record book takes them."""

from dicerules.baseball.game_sheet import GameSheet, HalfInnings, Participant
from dicerules.baseball.scorebook import PlayerLines, Scorebook
from dicerules.baseball.season.state import SeasonState, Sides
from dicerules.baseball.state import HOME_SIDE
from dicerules.compiler.containers import List
from dicerules.compiler.records import Record, length

MOST_GAMES = 64


class LoggedGame(Record):
    sides: Sides
    halves: HalfInnings


class LoggedPlayer(Record):
    game: int  # its place in the log
    side: int
    member: int
    lines: PlayerLines
    part: Participant


class GameLog(Record):
    games: List[LoggedGame] = length(MOST_GAMES)
    players: List[LoggedPlayer] = length("logged_players")


def has_room(log: GameLog, sheet: GameSheet) -> bool:
    """For one more game, whoever plays in it."""
    most_players = len(log.players) + len(sheet.players)
    return len(log.games) < MOST_GAMES and most_players <= len(log.players.items)


def write_log(log: GameLog, season: SeasonState, book: Scorebook, sheet: GameSheet) -> None:
    for player in range(1, len(season.sides.suited)):
        if sheet.players[player].place or sheet.players[player].came_to_pitch:
            his = log.players.grow()
            his.game = len(log.games)
            his.side = player >= season.sides.first_players[HOME_SIDE]
            his.member = season.sides.suited[player].member
            his.lines.copy_from(book.lines[player])
            his.part.copy_from(sheet.players[player])
    game = log.games.grow()
    game.sides.copy_from(season.sides)
    game.halves.copy_from(sheet.halves)
