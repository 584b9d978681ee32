"""Plays a whole game, and keeps score."""

from dicerules import limits
from dicerules.baseball.autoplay import Autoplay
from dicerules.baseball.credits import close_game, close_half, open_game, record
from dicerules.baseball.failures import Breach, halt
from dicerules.baseball.game_sheet import note_half, note_turn, open_sheet
from dicerules.baseball.scoreboard import next_half, post, set_limits
from dicerules.baseball.scorer import judge
from dicerules.baseball.state import AWAY_SIDE, GameState, Phase
from dicerules.baseball.turns import begin_turn, change_sides, go_on, next_turn


def play_game(game: GameState, host: Autoplay) -> None:
    """From any state between two turns. The lines in the host's scorebook are added to."""
    book = host.book
    open_game(game, book)
    if game.rules.keeps_sheets:
        open_sheet(game, host.sheet)
    set_limits(game)
    answers = -1
    while answers < host.answers < limits.ROLLS_IN_A_GAME:  # or else it will never end
        answers = host.answers
        for _ in range(limits.TURNS_WITHOUT_A_THROW):
            if game.phase != Phase.OVER:
                play_turn(game, host)
                continue
            close_half(game, book)
            if game.rules.keeps_sheets:
                note_half(game, host.sheet)
            next_half(game)
            if game.board.ended:
                break
            change_sides(game, game.board.side == AWAY_SIDE)
        if game.board.ended and host.answers <= limits.ROLLS_IN_A_GAME:
            close_game(game, book)
            return
    halt(game, Breach.ENDLESS_GAME)


def play_turn(game: GameState, host: Autoplay) -> None:
    label = begin_turn(game, host)
    if game.rules.has_labels:
        go_on(game, host, label)
    if judge(game):
        record(game, host.book)
        if game.rules.keeps_sheets:
            note_turn(game, host.sheet)
    runs = game.turn.runs
    next_turn(game, host)
    if runs:
        post(game, runs)
        set_limits(game)
