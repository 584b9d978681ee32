"""Plays game after game from one state. It is compiled."""

from dicerules.baseball.autoplay import Autoplay
from dicerules.baseball.dice import key_of
from dicerules.baseball.games import play_game
from dicerules.baseball.state import GameState
from dicerules.compiler.records import Array, Record, length

MOST_GAMES = 2**14


class ManyGames(Record):
    """The last three say how each game ended."""

    seed: int
    first: int  # the number of the first game
    count: int
    played: int
    opening: GameState
    innings: Array[int] = length(MOST_GAMES)
    runs: Array[Array[int]] = length(2, MOST_GAMES)
    score: Array[Array[int]] = length(2, MOST_GAMES)


def play_many(job: ManyGames, game: GameState, host: Autoplay) -> None:
    for number in range(job.count):
        job.played = number
        game.copy_from(job.opening)
        host.begin(key_of(job.seed, job.first + number))
        play_game(game, host)
        job.innings[number] = game.board.inning
        for side in range(2):
            job.runs[side][number] = host.book.runs[side]
            job.score[side][number] = game.board.score[side]
