"""How a plate appearance is written down: what the outcomes claim, held to what happened."""

from dicerules.baseball.plays import FREE_PASSES, OUTLAST_AN_ERROR, SACRIFICES, Play
from dicerules.baseball.runners import check_order, count_late_runs, left_on_base
from dicerules.baseball.state import BATTER, HOME, MOST_CHARGED, OUT, GameState, Turn

_NO_HIT = FREE_PASSES | {Play.ERROR}
_NO_RBI = frozenset((Play.STRIKEOUT, Play.DOUBLE_PLAY, Play.TRIPLE_PLAY))
_MOST_ERRORS = 7  # in a turn, so that one which can repeat itself has only so many states


def claim(game: GameState, play: Play) -> None:
    """A later outcome replaces the claim until the batter moves. Then a hit can only grow."""
    turn = game.turn
    if play == Play.PASSED_BALL:  # which may let the batter reach, though it moves nobody
        if not turn.stopped:
            turn.caused.add(play)
        return
    if play in (Play.ERROR, Play.CATCHERS_INTERFERENCE) and not turn.stopped:
        turn.errors = min(turn.errors + 1, _MOST_ERRORS)
        turn.caused.add(Play.ERROR)
    batter_moved = BATTER in turn.moved
    if play == Play.ERROR and (batter_moved or turn.claim in OUTLAST_AN_ERROR):
        return
    if not batter_moved or not turn.claim or turn.claim < play <= Play.HOME_RUN:
        turn.claim = play


def charge(game: GameState, fielder: int) -> None:
    """With the next error of this turn, if there is one."""
    if game.turn.errors < MOST_CHARGED:
        game.turn.erring[game.turn.errors] = fielder


def judge(game: GameState) -> bool:
    """At the end of a turn. It tells whether there is anything for the scorebook."""
    turn = game.turn
    if not (turn.moved or turn.stopped or turn.caused or turn.placed):
        return False
    if turn.stopped:
        if turn.late and turn.reached == HOME and turn.claim in (Play.NONE, Play.HOME_RUN):
            count_late_runs(game)
        turn.left_on_base = left_on_base(game)
    elif game.occupied and not turn.is_a_plain_out:
        check_order(game)
    if BATTER in turn.moved:
        turn.result = result(game)
        if turn.runs and turn.result not in _NO_RBI:
            turn.rbi = runs_batted_in(game)
    game.rules.keep_tallies(game)
    return True


def scored_unaided(turn: Turn, start: int) -> bool:
    """Whether he came home on the batter's doing, and by no error or running play."""
    return turn.spot[start] == HOME and not turn.causes[start].last


def runs_batted_in(game: GameState) -> int:
    """On an error, only a run from third that would have scored without it (9.04(a)(3))."""
    turn = game.turn
    if turn.result == Play.ERROR:
        return int(scored_unaided(turn, 3) and has_outs_to_spare(game))
    runs = 0
    for start in range(4):
        runs += scored_unaided(turn, start)
    return max(runs, 1) if turn.result == Play.SACRIFICE_FLY else runs


def has_outs_to_spare(game: GameState) -> bool:
    """Whether the half-inning would have gone on, had the batter been the play's first out."""
    return game.outs - game.turn.outs_made + 1 != game.rules.outs_in_a_half


def runners_put_out(turn: Turn) -> int:
    return turn.outs_made - (turn.spot[BATTER] == OUT)


def reached_by_a_gift(turn: Turn) -> bool:
    return turn.gifts[BATTER] >= turn.reached > 0


def result(game: GameState) -> Play:
    turn = game.turn
    claimed = turn.claim
    if claimed in SACRIFICES:
        if is_a_sacrifice(game):
            return claimed
        if reached_by_a_gift(turn):
            return Play.ERROR
    if turn.reached and claimed != Play.STRIKEOUT:
        if claimed in _NO_HIT:
            return claimed
        if claimed <= Play.HOME_RUN and (claimed or not runners_put_out(turn)):
            return hit(game)
    if turn.outs_made > 1 and claimed != Play.STRIKEOUT:
        return Play.DOUBLE_PLAY if turn.outs_made == 2 else Play.TRIPLE_PLAY
    retired = Play.FIELDERS_CHOICE if turn.reached else Play.OUT
    return Play.STRIKEOUT if claimed == Play.STRIKEOUT else retired


def hit(game: GameState) -> Play:
    """A hit that ends the game is only as long as the winning runner's way home (9.06(f))."""
    turn = game.turn
    bases = min(turn.claim, turn.reached) if turn.claim else turn.reached
    if turn.stopped and bases < HOME and turn.runs >= game.board.runs_to_win:
        for start in range(4):  # the last to score is the one who began furthest back
            if turn.spot[start] == HOME:
                return Play(min(bases, HOME - start))
    return Play(bases)


def is_a_sacrifice(game: GameState) -> bool:
    """A runner must gain by the batter's doing (9.08). The batter himself may be safe. If he is so
    by an error, the runners are taken to have been on their way."""
    turn = game.turn
    if not has_outs_to_spare(game) and (turn.reached or not turn.runs):
        return False
    muffed = reached_by_a_gift(turn)
    if turn.claim == Play.SACRIFICE_FLY:
        tagged_up = scored_unaided(turn, 1) or scored_unaided(turn, 2) or scored_unaided(turn, 3)
        return tagged_up or (muffed and turn.spot[3] == HOME)
    gained = False
    for start in range(1, 4):
        gained |= turn.spot[start] - (0 if muffed else turn.gifts[start]) > start
    return gained and not runners_put_out(turn)
