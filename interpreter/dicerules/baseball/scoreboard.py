"""The scoreboard: runs, points, walk-offs and the end of the game."""

from dicerules.baseball.failures import Breach, held
from dicerules.baseball.state import AWAY_SIDE, HOME_SIDE, NO_LIMIT, GameState


def post(game: GameState, runs: int) -> None:
    """More runs for the side at bat."""
    board = game.board
    board.inning_runs[board.side] += runs
    if not game.rules.has_points:
        board.score[board.side] += runs


def settle_inning(game: GameState) -> None:
    """The bottom of an inning is over."""
    board = game.board
    if game.rules.has_points:
        board.side = AWAY_SIDE
        away = board.score[AWAY_SIDE] + game.rules.points(game)
        board.side = HOME_SIDE
        home = board.score[HOME_SIDE] + game.rules.points(game)
        board.score[AWAY_SIDE] = held(game, away, Breach.BAD_NUMBER)
        board.score[HOME_SIDE] = held(game, home, Breach.BAD_NUMBER)
    board.ended = game.rules.ending(game)


def runs_for_a_walk_off(game: GameState) -> int:
    """A walk-off is any run after which the inning's end would be a win for the home side."""
    board = game.board
    away, home, runs = board.score[AWAY_SIDE], board.score[HOME_SIDE], board.inning_runs[HOME_SIDE]
    for more in range(NO_LIMIT):
        post(game, more)
        settle_inning(game)
        won = board.ended != 0 and board.score[HOME_SIDE] > board.score[AWAY_SIDE]
        board.score[AWAY_SIDE] = away
        board.score[HOME_SIDE] = home
        board.inning_runs[HOME_SIDE] = runs
        board.ended = 0
        if won:
            return more
    return NO_LIMIT


def set_limits(game: GameState) -> None:
    """On the runs that the next turn can score."""
    board, rules = game.board, game.rules
    left = rules.max_runs - board.inning_runs[board.side]
    board.runs_to_cap = max(0, min(left, NO_LIMIT)) if rules.max_runs else NO_LIMIT
    if rules.walk_off and board.side == HOME_SIDE and board.inning >= rules.first_last_inning:
        board.runs_to_win = runs_for_a_walk_off(game)
    else:
        board.runs_to_win = NO_LIMIT


def next_half(game: GameState) -> None:
    """To the board for the next half-inning, or else the final one."""
    board = game.board
    if board.side == AWAY_SIDE:
        board.side = HOME_SIDE
        set_limits(game)
        if board.runs_to_win:  # or else the home side has won, and need not bat
            return
    settle_inning(game)
    if not board.ended:
        board.inning += 1
        board.side = AWAY_SIDE
        board.inning_runs.clear()
        set_limits(game)
