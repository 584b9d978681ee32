"""What a record book keeps of one game, beyond the players' lines: who played where and against
whom, and the runs in each half-inning. Players go by their numbers in the game."""

from dicerules.baseball.scorebook import BookLine, PlayerLines
from dicerules.baseball.state import BATTER, MOST_CHARGED, ON_THE_MOUND, Club, GameState, Turn
from dicerules.baseball.teams import Handedness
from dicerules.compiler.containers import List
from dicerules.compiler.records import Array, Record, length

PINCH_HITTER, PINCH_RUNNER = -1, -2  # in place of a position
AT_THE_START = 1  # on the sheet's clock
MOST_HALVES, MOST_POSITIONS = 64, 4  # that are kept


class FieldingLine(Record):
    position: int
    errors: int


class Participant(Record):
    place: int  # in the batting order, or 0
    came_to_bat: int  # when he took that place
    came_to_pitch: int  # when, or 0
    fielding: List[FieldingLine] = length(MOST_POSITIONS)
    against: Array[PlayerLines] = length(2)  # his plate appearances with left- and right-handers


class HalfInnings(Record):
    count: int
    runs: Array[int] = length(MOST_HALVES)


class GameSheet(Record):
    clock: int  # it counts turns
    halves: HalfInnings
    players: Array[Participant] = length("players")


def open_sheet(game: GameState, sheet: GameSheet) -> None:
    sheet.clear()
    sheet.clock = AT_THE_START
    note_fielders(game, sheet, game.offense, game.offense.pitcher)
    note_fielders(game, sheet, game.defense, game.defense.pitcher)


def note_turn(game: GameState, sheet: GameSheet) -> None:
    """One that has been judged. A man has played a position once a play is made with him there."""
    sheet.clock += 1
    note_batters(game, sheet)
    if game.turn.moved or game.turn.errors:
        note_fielders(game, sheet, game.defense, game.pitcher_faced)
    for error in range(min(game.turn.errors, MOST_CHARGED)):
        if game.turn.erring[error]:
            credit_error(game, sheet, game.turn.erring[error])
    if game.turn.result:
        note_hands(game, sheet)


def note_half(game: GameState, sheet: GameSheet) -> None:
    """Before the scoreboard moves on."""
    halves = sheet.halves
    if halves.count < MOST_HALVES:
        halves.runs[halves.count] = game.board.inning_runs[game.board.side]
    halves.count += 1


def note_batters(game: GameState, sheet: GameSheet) -> None:
    standing = game.standing
    for place in range(game.offense.leadoff, game.offense.end_of_order):
        player = game.players[place].holder
        if take_place(sheet, player, place):
            runs = player == standing[1] or player == standing[2] or player == standing[3]
            fielding_line(sheet.players[player], PINCH_RUNNER if runs else PINCH_HITTER)


def note_fielders(game: GameState, sheet: GameSheet, club: Club, pitcher: int) -> None:
    for place in range(club.leadoff, club.end_of_order):
        player, position = game.players[place].holder, game.players[place].position
        take_place(sheet, player, place)
        if position and (position != ON_THE_MOUND or player == pitcher):
            fielding_line(sheet.players[player], position)
    if pitcher and not sheet.players[pitcher].came_to_pitch:
        sheet.players[pitcher].came_to_pitch = sheet.clock
        fielding_line(sheet.players[pitcher], ON_THE_MOUND)


def take_place(sheet: GameSheet, player: int, place: int) -> bool:
    """It tells whether he is new to the order."""
    his = sheet.players[player]
    if his.place:
        return False
    his.place = place
    his.came_to_bat = sheet.clock
    return True


def fielding_line(player: Participant, position: int) -> FieldingLine:
    """It is added if he has none there. If there is no room, his last must do."""
    lines = player.fielding
    for line in lines:
        if line.position == position:
            return line
    if len(lines) < MOST_POSITIONS:
        lines.grow().position = position
    return lines[len(lines) - 1]


def credit_error(game: GameState, sheet: GameSheet, player: int) -> None:
    position = ON_THE_MOUND
    for place in range(game.defense.leadoff, game.defense.end_of_order):
        if game.players[place].holder == player and player != game.pitcher_faced:
            position = game.players[place].position
    fielding_line(sheet.players[player], position).errors += 1


def note_hands(game: GameState, sheet: GameSheet) -> None:
    """A switch hitter bats from the side away from the pitcher's arm."""
    batter, pitcher = game.standing[BATTER], game.pitcher_faced
    bats, throws = game.teams.cards[batter].bats, game.teams.cards[pitcher].throws
    arm_is_known = throws in (Handedness.LEFT, Handedness.RIGHT)
    if arm_is_known:
        credit_split(sheet.players[batter].against[throws - Handedness.LEFT].batting, game.turn)
    if bats == Handedness.BOTH and arm_is_known:
        bats = Handedness.RIGHT if throws == Handedness.LEFT else Handedness.LEFT
    if pitcher and bats in (Handedness.LEFT, Handedness.RIGHT):
        credit_split(sheet.players[pitcher].against[bats - Handedness.LEFT].pitching, game.turn)


def credit_split(line: BookLine, turn: Turn) -> None:
    line.results[turn.result] += 1
    line.plate_appearances += 1
    line.rbi += turn.rbi
