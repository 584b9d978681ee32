"""Whose run it is, and whether it is earned (9.16).

Every run is first charged to the pitcher on the mound, as earned. This puts that right in the few
half-innings that need it: it follows each runner from when a pitcher leaves him on base, or from
the first misplay, which is an error or a passed ball. Beside the real inning it rebuilds the one
that would have been played without misplays. A run is earned when it scores in that one.

A runner who came home too early is still followed while the rebuilt inning has him on base.
"""

from dicerules.baseball.decisions import take_the_mound
from dicerules.baseball.plays import FREE_PASSES, HITS, Play
from dicerules.baseball.scorebook import FollowedRunner, RebuiltInning, Scorebook
from dicerules.baseball.state import BATTER, HOME, OUT, PLATE, STRANDED, GameState, Turn

# In place of a base in the rebuilt inning.
SPARED = -1  # he should have been out
UNDESERVED = -2  # he was placed there, or the catcher interfered

_HIT_TO_A_FIELDER = frozenset(Play) - FREE_PASSES - HITS - {Play.NONE, Play.STRIKEOUT}


def had_a_misplay(turn: Turn) -> bool:
    return Play.ERROR in turn.caused or Play.PASSED_BALL in turn.caused


def had_a_pitchers_fault(turn: Turn) -> bool:
    return Play.WILD_PITCH in turn.caused or Play.BALK in turn.caused


def forget_misplays(inning: RebuiltInning) -> None:
    inning.following = inning.reprieved = False
    inning.missed_outs = inning.missed_by_others = 0


def follow_runners(game: GameState, book: Scorebook, pitcher: int) -> None:
    """After the turn has been credited."""
    turn, inning, staff = game.turn, book.inning, book.staffs[1 - game.board.side]
    if not inning.following:
        inning.runners.truncate(0)
        for base in range(3, 0, -1):
            if base in game.occupied:
                add_runner(inning, base, base, staff.on_the_mound)
    if turn.moved or turn.errors:
        if pitcher != staff.on_the_mound:
            take_the_mound(game, book, pitcher)
            inning.missed_by_others = inning.missed_outs
        if BATTER in turn.moved:
            add_runner(inning, PLATE, PLATE, pitcher)
        for runner in inning.runners:
            runner.charged_to = runner.charged_to or pitcher
        rebuild_moves(turn, inning, miss_outs(turn, inning))
        hand_back(turn, inning)
        charge_runs(game, book, pitcher)
    if not turn.stopped:
        for base in turn.placed:
            insert_placed(inning, base)
    inning.following = needs_following(inning, staff.on_the_mound)


def add_runner(inning: RebuiltInning, real_base: int, rebuilt_base: int, pitcher: int) -> None:
    runner = inning.runners.grow()
    runner.real_base = real_base
    runner.rebuilt_base = rebuilt_base
    runner.charged_to = pitcher
    runner.missed_earlier = inning.missed_by_others


def insert_placed(inning: RebuiltInning, base: int) -> None:
    runners = inning.runners
    index = len(runners)
    add_runner(inning, base, UNDESERVED, 0)
    while index and runners[index - 1].real_base < base:
        runners[index].swap_with(runners[index - 1])
        index -= 1


def now_at(turn: Turn, runner: FollowedRunner) -> int:
    return HOME if runner.real_base == HOME else turn.spot[runner.real_base]


def miss_outs(turn: Turn, inning: RebuiltInning) -> bool:
    """Notes who should have been out. It tells whether the play would have happened at all."""
    if not turn.moved:  # an error that moves nobody is a dropped foul
        inning.missed_outs += not inning.reprieved
        inning.reprieved = True
    elif turn.result:
        batter = inning.runners[len(inning.runners) - 1]
        if inning.reprieved:
            inning.reprieved = False
            batter.rebuilt_base = SPARED
            return False
        if turn.result == Play.CATCHERS_INTERFERENCE:
            batter.rebuilt_base = UNDESERVED
        elif turn.reached and batter_should_be_out(turn):
            batter.rebuilt_base = SPARED
            inning.missed_outs += 1
    if turn.errors and Play.CAUGHT_STEALING in turn.caused and not turn.outs_made:
        spare_the_caught(turn, inning)
    return True


def batter_should_be_out(turn: Turn) -> bool:
    if turn.result == Play.ERROR or turn.gifts[BATTER] >= turn.spot[BATTER] > 0:
        return True
    if turn.result == Play.STRIKEOUT:
        return had_a_misplay(turn) and not had_a_pitchers_fault(turn)
    return turn.errors > 0 and not turn.outs_made and turn.result in _HIT_TO_A_FIELDER


def spare_the_caught(turn: Turn, inning: RebuiltInning) -> None:
    """The lead runner of those who moved was caught stealing, but the ball was dropped."""
    for runner in inning.runners:
        if runner.real_base != PLATE and runner.real_base in turn.moved:
            inning.missed_outs += runner.rebuilt_base != SPARED
            runner.rebuilt_base = SPARED
            return


def rebuild_moves(turn: Turn, inning: RebuiltInning, would_have_happened: bool) -> None:
    """Where there is doubt, the pitcher has the benefit: a runner takes what the batter does."""
    least = (int(turn.result) if turn.result in HITS else 0) + had_a_pitchers_fault(turn)
    behind, differs = 0, False
    for runner in reversed(inning.runners):
        start, base, spot = runner.real_base, runner.rebuilt_base, now_at(turn, runner)
        differs = differs or start != base  # for him, or for a runner who might force him
        if not would_have_happened or base < 0 or spot == OUT:
            continue
        if spot == STRANDED:  # he would have had his hit, or first base
            behind = max(least, 1)
            continue
        gain = 0
        if start != HOME and not (
            differs and turn.result in FREE_PASSES and not turn.causes[start]
        ):
            gain = spot - start - turn.gifts[start]
        if start != base:
            tags_up = base == 3 and turn.result != Play.NONE and turn.claim == Play.SACRIFICE_FLY
            gain = max(gain, least, int(tags_up))
        behind = runner.rebuilt_base = min(max(base + gain, behind + 1), spot)


def hand_back(turn: Turn, inning: RebuiltInning) -> None:
    """When the fielders choose to put a runner out, those behind him each take over from the man
    ahead: his pitcher still answers for a runner, and one who was on by an error still is."""
    runners = inning.runners
    for index in reversed(range(len(runners))):
        retired, heir = runners[index], index
        if now_at(turn, retired) != OUT:
            continue
        if turn.result in _HIT_TO_A_FIELDER and not turn.causes[retired.real_base]:
            for behind in range(index + 1, len(runners)):
                if now_at(turn, runners[behind]) != OUT:
                    exchange_pitchers(retired, runners[behind])
                    heir = behind
        if retired.rebuilt_base < 0 and heir != index and runners[heir].real_base == PLATE:
            runners[heir].rebuilt_base = retired.rebuilt_base
        elif retired.rebuilt_base == SPARED:
            inning.missed_outs -= 1  # nobody is out twice


def exchange_pitchers(one: FollowedRunner, other: FollowedRunner) -> None:
    one.charged_to, other.charged_to = other.charged_to, one.charged_to
    one.missed_earlier, other.missed_earlier = other.missed_earlier, one.missed_earlier


def charge_runs(game: GameState, book: Scorebook, pitcher: int) -> None:
    """Settles the runs of both innings, and goes on following those who are on base in either."""
    turn, board, inning = game.turn, game.board, book.inning
    to_lead = board.score[1 - board.side] - board.score[board.side] + 1
    # A run does not beat an out on a ball that is hit to a fielder.
    outs = game.outs - (0 if turn.result in _HIT_TO_A_FIELDER else turn.outs_made)
    kept = 0
    for runner in inning.runners:
        spot, charged = now_at(turn, runner), book.lines[runner.charged_to].pitching
        if spot == HOME and runner.real_base != HOME:
            book.lines[pitcher].pitching.runs -= 1
            charged.runs += 1
            charged.unearned_runs += 1
            to_lead -= 1
            if not to_lead:
                book.staffs[1 - board.side].loser = runner.charged_to
        runner.real_base = spot
        if spot == HOME and runner.rebuilt_base == HOME:
            missed = inning.missed_outs - runner.missed_earlier
            if missed <= 0 or not 0 < game.rules.outs_in_a_half <= outs + missed:
                charged.unearned_runs -= 1
        elif PLATE < spot < HOME or (spot == HOME and runner.rebuilt_base > 0):
            inning.runners[kept].copy_from(runner)
            kept += 1
    inning.runners.truncate(kept)


def needs_following(inning: RebuiltInning, pitcher: int) -> bool:
    for runner in inning.runners:
        if runner.charged_to != pitcher or runner.rebuilt_base != runner.real_base:
            return True
    return inning.reprieved or inning.missed_outs != inning.missed_by_others
