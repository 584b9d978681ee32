"""Who is credited with what on each play. What belongs to the play as a whole goes to the batter,
so a team's total is the sum of its rows."""

from dicerules.baseball.decisions import decide, take_the_lead
from dicerules.baseball.earned_runs import follow_runners, forget_misplays, had_a_misplay
from dicerules.baseball.plays import STEALS, Play
from dicerules.baseball.scorebook import BookLine, Scorebook
from dicerules.baseball.state import AWAY_SIDE, BATTER, HOME, HOME_SIDE, OUT, GameState, Turn


def open_game(game: GameState, book: Scorebook) -> None:
    book.runs.clear()
    book.staffs.clear()
    forget_misplays(book.inning)
    for side in range(2):
        club = game.offense if side == game.board.side else game.defense
        staff, starter = book.staffs[side], game.teams.cards[club.pitcher].line
        staff.starter = staff.on_the_mound = staff.winner = staff.loser = starter


def record(game: GameState, book: Scorebook) -> None:
    """A turn that has been judged."""
    credit_players(game, book)
    pitcher = game.teams.cards[game.pitcher_faced].line
    is_new = pitcher != book.staffs[1 - game.board.side].on_the_mound
    if pitcher and (
        is_new or book.inning.following or had_a_misplay(game.turn) or game.turn.placed
    ):
        follow_runners(game, book, pitcher)


def credit_players(game: GameState, book: Scorebook) -> None:
    """Every run is charged to the pitcher who was faced, as earned."""
    turn, on_the_mound = game.turn, game.teams.cards[game.pitcher_faced].line
    batter, pitcher = batting_line(game, book, BATTER), book.lines[on_the_mound].pitching
    batter.results[turn.result] += 1
    pitcher.results[turn.result] += 1
    batter.plate_appearances += turn.result != Play.NONE
    pitcher.plate_appearances += turn.result != Play.NONE
    batter.left_on_base += turn.left_on_base
    pitcher.left_on_base += turn.left_on_base
    pitcher.outs += turn.outs_made
    if turn.is_a_plain_out:
        batter.outs += 1
    elif turn.runs or turn.outs_made:
        credit_runs_and_outs(game, book, batter, pitcher)
        board = game.board
        if 0 <= board.score[1 - board.side] - board.score[board.side] < turn.runs:
            take_the_lead(book, board.side, on_the_mound)
    if turn.caused:
        credit_steals(game, book, pitcher)
        errors = max(turn.errors, int(anybody_moved_by(turn, Play.ERROR)))
        batter.errors += errors
        pitcher.errors += errors
        if anybody_moved_by(turn, Play.WILD_PITCH):
            batter.wild_pitches += 1
            pitcher.wild_pitches += 1


def batting_line(game: GameState, book: Scorebook, start: int) -> BookLine:
    return book.lines[game.teams.cards[game.standing[start]].line].batting


def credit_runs_and_outs(
    game: GameState, book: Scorebook, batter: BookLine, pitcher: BookLine
) -> None:
    turn = game.turn
    book.runs[game.board.side] += turn.runs
    pitcher.runs += turn.runs
    batter.rbi += turn.rbi
    pitcher.rbi += turn.rbi
    if turn.outs_made == 2:
        batter.double_plays += 1
        pitcher.double_plays += 1
    elif turn.outs_made > 2:
        batter.triple_plays += 1
        pitcher.triple_plays += 1
    for start in range(4):
        line = batting_line(game, book, start)
        line.runs += turn.spot[start] == HOME
        line.outs += turn.spot[start] == OUT


def moved_by(turn: Turn, start: int, cause: Play) -> bool:
    return turn.spot[start] != start and cause in turn.causes[start]


def anybody_moved_by(turn: Turn, cause: Play) -> bool:
    if cause in turn.caused:
        for start in range(4):
            if moved_by(turn, start, cause):
                return True
    return False


def credit_steals(game: GameState, book: Scorebook, pitcher: BookLine) -> None:
    """A double steal fails as a whole (9.07(d))."""
    turn, caught = game.turn, False
    for start in range(1, 4):
        if turn.spot[start] == OUT and turn.causes[start].last in STEALS:
            batting_line(game, book, start).caught_stealing += 1
            pitcher.caught_stealing += 1
            caught = True
    for start in range(1, 4):
        if not caught and moved_by(turn, start, Play.STOLEN_BASE):
            batting_line(game, book, start).stolen_bases += 1
            pitcher.stolen_bases += 1


def close_half(game: GameState, book: Scorebook) -> None:
    """Before the scoreboard moves on."""
    board = game.board
    forget_misplays(book.inning)
    if game.rules.has_points and board.side == HOME_SIDE:
        for side in range(2):  # the points are about to be given, and may put either side ahead
            if board.score[side] <= board.score[1 - side]:
                take_the_lead(book, side, book.staffs[1 - side].on_the_mound)


def close_game(game: GameState, book: Scorebook) -> None:
    """The board has the final score."""
    away, home = game.board.score[AWAY_SIDE], game.board.score[HOME_SIDE]
    if away != home:
        decide(game, book, AWAY_SIDE if away > home else HOME_SIDE)
