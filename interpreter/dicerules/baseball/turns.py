"""How one turn follows another, and one half-inning the last."""

from dicerules import limits
from dicerules.baseball.clubs import place_after, place_runners, relieve_by_force, replaced
from dicerules.baseball.failures import Breach, halt
from dicerules.baseball.host import Audience, Host
from dicerules.baseball.runners import set_bases, take_bases
from dicerules.baseball.state import BATTER, NOBODY, GameState, Phase


def begin_turn(game: GameState, host: Host) -> int:
    """It gives a label to go on at. The effects after a batter and after a half move nobody."""
    if game.phase <= Phase.TURN:
        game.turn.movable.copy_from(game.occupied)
        game.turn.movable.add(BATTER)
    defense = game.defense
    may_bat = defense.pitcher_bats or game.rules.fielders_pitch
    if may_bat and game.phase == Phase.TURN and replaced(game, defense.pitcher):
        relieve_by_force(game, host)
    return game.rules.begin(game, host)


def put_off(game: GameState, host: Host, label: int) -> None:
    """The rule file goes on at this label when the effect that comes next is done."""
    if not host.push(label):
        halt(game, Breach.UNFINISHED_EFFECTS, host.pop())


def go_on(game: GameState, host: Host, label: int) -> int:
    """From a label to the end of the turn, which gives 0, or to a question, which gives less."""
    for _ in range(limits.STATEMENTS_IN_A_TURN):
        label = label or host.pop()
        if label <= 0:
            return label
        label = game.rules.resume(game, host, label)
    halt(game, Breach.ENDLESS_TURN, label or host.pop())
    return 0


def end_half(game: GameState) -> None:
    if game.phase <= Phase.AFTER_BATTER:
        game.turn.stopped = True


def next_turn(game: GameState, host: Audience) -> bool:
    """After the turn has been judged. It tells whether the next batter has come up."""
    turn, rules = game.turn, game.rules
    phase = phase_after(game)
    batter_done = BATTER in turn.moved
    if rules.has_after_batter and phase != Phase.OVER:  # he stays for that effect
        batter_done = game.phase > Phase.TURN
    game.phase = rules.next_phase[phase]

    if turn.moved and not turn.is_a_plain_out:
        take_bases(game)
    if turn.placed and not turn.stopped:
        place_runners(game, host)
    clear_turn(game)
    if Phase.TURN <= phase < Phase.AFTER_HALF:
        rules.forget_turn(game)
    else:
        rules.forget_batter(game)
    if batter_done:
        game.offense.up = place_after(game.offense, game.offense.up)
        game.standing[BATTER] = game.players[game.offense.up].holder
    return batter_done


def phase_after(game: GameState) -> Phase:
    turn, phase = game.turn, game.phase
    if phase == Phase.AFTER_HALF or turn.runs >= game.board.runs_to_win:
        return Phase.OVER
    if game.rules.has_after_batter:
        if BATTER in turn.moved:
            return Phase.AFTER_LAST_BATTER if turn.stopped else Phase.AFTER_BATTER
        if phase > Phase.TURN:
            goes_on = phase == Phase.AFTER_BATTER and not turn.stopped
            return Phase.BEFORE_BATTER if goes_on else Phase.AFTER_HALF
    new_batter = BATTER in turn.moved or phase == Phase.BEFORE_HALF
    going_on = Phase.BEFORE_BATTER if new_batter else Phase.TURN
    return Phase.AFTER_HALF if turn.stopped else going_on


def clear_turn(game: GameState) -> None:
    game.turn.clear()
    game.choice.clear()
    if game.rules.narrated:
        game.sites.clear()
    for base in range(1, 4):
        game.turn.spot[base] = base


def change_sides(game: GameState, new_inning: bool) -> None:
    """To the start of the next half-inning, from between any two turns of this one."""
    game.rules.forget_half(game)
    if new_inning:
        game.rules.forget_inning(game)
    game.offense.swap_with(game.defense)
    open_half(game)


def open_half(game: GameState) -> None:
    game.phase = game.rules.next_phase[Phase.BEFORE_HALF]
    game.outs = 0
    set_bases(game, NOBODY, NOBODY, NOBODY)
    game.standing[BATTER] = game.players[game.offense.up].holder
