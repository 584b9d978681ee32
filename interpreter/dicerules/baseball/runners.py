"""Moves the batter and the runners through one turn, and settles the bases when it ends."""

from dicerules.baseball.failures import Breach, halt
from dicerules.baseball.plays import MISPLAYS, OUTLAST_AN_ERROR, Play
from dicerules.baseball.state import BATTER, HOME, NOBODY, OUT, STRANDED, GameState, Turn

_MOST_LATE_RUNS = 7  # that are remembered


def send(game: GameState, start: int, toward: int, cause: Play) -> None:
    """`cause` is the error or the running play that this move is part of, if any."""
    turn = game.turn
    spot = min(toward, HOME)
    if start == BATTER and not (cause and BATTER in turn.moved):  # an error does not stretch a hit
        if cause == Play.ERROR and turn.claim not in OUTLAST_AN_ERROR:
            turn.claim = Play.ERROR
        turn.reached = max(turn.reached, spot)
    if turn.stopped:
        send_too_late(game, start, spot, cause)
    else:
        arrive(game, start, spot, cause)


def send_too_late(game: GameState, start: int, spot: int, cause: Play) -> None:
    """The half-inning is over. The batter's turn still ends, and a home run may yet count."""
    turn, board = game.turn, game.board
    if spot == HOME and turn.runs >= board.runs_to_win and len(turn.late) < _MOST_LATE_RUNS:
        turn.late.append(start)
        turn.late_causes.append(cause)
    if start == BATTER and BATTER not in turn.moved:
        # A batter who is out on the play that brings in the last run is still out.
        by_runs = turn.runs > 0 and turn.runs >= min(board.runs_to_win, board.runs_to_cap)
        arrive(game, BATTER, OUT if spot == OUT and by_runs else STRANDED, cause)


def arrive(game: GameState, start: int, spot: int, cause: Play) -> None:
    turn = game.turn
    if cause or turn.caused:
        note_cause(turn, start, spot, cause)
    if game.rules.narrated:
        if start in turn.moved:
            turn.settled.remove(start)
        turn.settled.append(start)
    turn.moved.add(start)
    turn.spot[start] = spot
    if spot == OUT:
        turn.movable.discard(start)
        turn.outs_made += 1
        game.outs += 1
        turn.stopped |= game.outs == game.rules.outs_in_a_half
    elif spot >= HOME:
        turn.movable.discard(start)
        if spot == HOME:
            turn.runs += 1
            turn.stopped |= turn.runs >= min(game.board.runs_to_win, game.board.runs_to_cap)


def note_cause(turn: Turn, start: int, spot: int, cause: Play) -> None:
    """`Play.NONE` among his causes is a move of his own, after an error or a running play."""
    gain = spot - turn.spot[start]
    if cause in MISPLAYS and gain > 0:
        turn.gifts[start] = min(turn.gifts[start] + gain, STRANDED)
    if cause != turn.causes[start].last:
        turn.causes[start].append(cause)
        turn.caused.add(cause)


def count_late_runs(game: GameState) -> None:
    """Every run of a home run counts, though the first of them won the game."""
    turn = game.turn
    for index in range(len(turn.late)):
        start = turn.late[index]
        if turn.runs < game.board.runs_to_cap and turn.spot[start] != HOME:
            turn.stopped = False  # his run stops it again
            send(game, start, HOME, turn.late_causes[index])


def is_involved(game: GameState, start: int) -> bool:
    """Whether he is a runner, or a batter who has become one or been put out."""
    return start in game.occupied or start in game.turn.moved


def check_order(game: GameState) -> None:
    """Nobody shares a base, or is past the runner who began ahead of him."""
    behind = his_spot = 0
    for start in range(4):
        spot = game.turn.spot[start]
        is_running = is_involved(game, start) and spot != OUT
        if is_running and spot <= his_spot and spot != HOME:
            collide(game, behind, start)
        behind = start if is_running else behind
        his_spot = spot if is_running else his_spot


def collide(game: GameState, behind: int, ahead: int) -> None:
    turn = game.turn
    passed = turn.spot[behind] > turn.spot[ahead]
    site = game.sites.moved[behind if behind in turn.moved else ahead]
    game.scratch.victim = ahead
    halt(game, Breach.RUNNER_PASSED if passed else Breach.TWO_ON_A_BASE, site, behind)


def left_on_base(game: GameState) -> int:
    left = 0
    for start in range(4):
        spot = game.turn.spot[start]
        left += is_involved(game, start) and spot != OUT and spot != HOME
    return left


def take_bases(game: GameState) -> None:
    first = second = third = NOBODY
    for start in range(4):
        player, spot = game.standing[start], game.turn.spot[start]
        first = player if player and spot == 1 else first
        second = player if player and spot == 2 else second
        third = player if player and spot == 3 else third
    set_bases(game, first, second, third)


def set_bases(game: GameState, first: int, second: int, third: int) -> None:
    game.standing[1] = first
    game.standing[2] = second
    game.standing[3] = third
    game.occupied.clear()
    for base in range(1, 4):
        game.occupied.add_if(base, game.standing[base] != NOBODY)
