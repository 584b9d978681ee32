"""The winning and losing pitchers, and the save (9.17 and 9.19).

A half-inning that ends early counts in full.
"""

from dicerules.baseball.scorebook import Scorebook, Staff
from dicerules.baseball.state import GameState

_INNINGS_TO_WIN = 5  # for a starter. In a short game, all but one will do
_CLOSE_LEAD, _LONG_RELIEF = 3, 3  # runs, and innings
_OUTS_FOR_A_RUN = 2  # what a run takes from a reliever's merit


def outs_in(game: GameState, innings: int) -> int:
    """Where a half-inning has no limit on outs, it is told as three."""
    return innings * (game.rules.outs_in_a_half if game.rules.outs_in_a_half > 0 else 3)


def take_the_lead(book: Scorebook, side: int, loser: int) -> None:
    book.staffs[side].winner = book.staffs[side].on_the_mound
    book.staffs[1 - side].loser = loser


def take_the_mound(game: GameState, book: Scorebook, pitcher: int) -> None:
    """He has just pitched his first turn, whose runs are not on the scoreboard yet."""
    board, turn = game.board, game.turn
    staff = book.staffs[1 - board.side]
    outs = min(game.outs - turn.outs_made, outs_in(game, 1) - 1)
    now = outs_in(game, board.inning - 1) + outs
    leave_the_mound(staff, now, book.runs[board.side] - turn.runs)
    staff.on_the_mound = pitcher

    lead = board.score[1 - board.side] - board.score[board.side]
    tying = 2  # the batter, and the man on deck
    for base in range(1, 4):
        tying += base in game.occupied
    needed = outs_in(game, 1 if lead <= _CLOSE_LEAD else _LONG_RELIEF)
    staff.saves_at = now + (1 if lead <= tying else needed)


def leave_the_mound(staff: Staff, now: int, runs: int) -> None:
    """`runs` are all that the other side has so far."""
    merit = now - staff.came_in - _OUTS_FOR_A_RUN * (runs - staff.runs_then)
    if staff.on_the_mound == staff.starter:
        staff.starter_left = now
    elif not staff.best_reliever or merit > staff.his_merit:
        staff.best_reliever = staff.on_the_mound
        staff.his_merit = merit
    staff.came_in = now
    staff.runs_then = runs


def decide(game: GameState, book: Scorebook, side: int) -> None:
    """This side has won."""
    staff, innings = book.staffs[side], game.board.inning
    end, finisher = outs_in(game, innings), staff.on_the_mound
    leave_the_mound(staff, end, book.runs[1 - side])
    winner = staff.winner
    enough = outs_in(game, min(_INNINGS_TO_WIN, innings - 1))
    if winner == staff.starter and staff.starter_left < enough:
        winner = staff.best_reliever
    book.lines[winner].pitching.wins += 1
    book.lines[book.staffs[1 - side].loser].pitching.losses += 1
    if finisher != winner and end >= staff.saves_at:
        book.lines[finisher].pitching.saves += 1
