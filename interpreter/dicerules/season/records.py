"""What is kept of each game of a season."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from dicerules.baseball.dice import key_of
from dicerules.engine.questions import Answer
from dicerules.engine.scoring import Scorer, sheet_of
from dicerules.language.tree import Per
from dicerules.language.tree import Role as Side
from dicerules.play.box import box_score
from dicerules.play.game import Game, PlayError, history, log_of, opening_of, start, state_of
from dicerules.play.scripts import answers
from dicerules.play.seeds import play_keyed, stream_of
from dicerules.rules.teams import Player, Selection
from dicerules.season.game_lines import GameLines
from dicerules.season.model import Figures, Fixture, League
from dicerules.season.standings import Result

# The counters that last, as a game left them, by the players' ids. Their team's is "".
LeftCounters: TypeAlias = Mapping[str, Figures]


class GameRecord(NamedTuple):
    """All that it takes to play a game again, and what it added to the season."""

    fixture: Fixture
    selections: tuple[Selection, ...]  # away and home. A game that was played on paper has none
    seed: int | None = None  # of the dice that a person is offered. None is real dice
    ticket: str = ""  # of whoever last moved in it by hand
    answers: Sequence[Answer] = ()
    key: int | None = None  # of the dice with which the managers played it, in place of `answers`
    result: Result | None = None  # None while it is under way
    lines: GameLines = GameLines()
    counters: tuple[LeftCounters, ...] = ()  # away and home
    rules: int = 1  # which of its book's sets of rules it is played by
    order: int = 0  # the game of its book that was played last has the highest

    @property
    def on_paper(self) -> bool:
        return not self.selections

    def game(self, league: League) -> Game:
        game = start(league.match(self.fixture, self.selections))
        for answer in self.answers:
            game = game.step(answer)
        return game if self.key is None else play_keyed(game, self.key)

    def after(self, league: League, game: Game) -> GameRecord:
        """The record, once the game has got this far."""
        if not game.finished:
            return self._replace(answers=answers(game), result=None, lines=GameLines(), counters=())
        lines = lines_of(league, self.fixture, game)
        away, home = map(sum, lines.innings)
        return self._replace(
            answers=answers(game),
            result=Result(game.score, (away, home)),
            lines=lines,
            counters=(_counters(game, 0), _counters(game, 1)),
        )

    def played_out(self, league: League, seed: int, season: int = 0) -> GameRecord:
        """The managers play the rest, with the dice that the season's seed gives this game."""
        try:
            key = key_of(stream_of(seed, season), self.fixture.number)
            played = self.after(league, play_keyed(self.game(league), key))
        except PlayError as error:
            (found,) = error.diagnostics
            where = f"That was in {league.matchup(self.fixture)}."
            raise PlayError(found.noting(where), error.game) from None
        return played if self.answers else played._replace(answers=(), key=key)


def lines_of(league: League, fixture: Fixture, game: Game) -> GameLines:
    """Of a game that was stepped through, as far as it has got."""
    from dicerules.season.sheet_lines import game_lines_of, rows_in  # which needs NumPy

    moments = list(history(game))
    opening, log = opening_of(moments[0]), [note for one in moments for note in log_of(one)]
    match = opening.field.match
    scorer = Scorer(match.new_book(), opening)
    for note in log:
        scorer.write(note)
    sides = zip(fixture.teams, match.numbers, strict=True)
    people = ["", *(league.person(team, one.id).id for team, players in sides for one in players)]
    rows = rows_in(scorer.book, sheet_of(opening, log), people, len(match.numbers[0]) + 1)
    return game_lines_of(rows, [[box.innings for box in box_score(game)]], match.layout.words)[0]


def _counters(game: Game, side: int) -> dict[str, Figures]:
    """Of a man who is two players, the later one's counter lasts if the game has changed both."""
    field, board = state_of(game)
    team = field.match.teams[side]
    owners: list[tuple[str, Player | Side]] = [
        ("", Side.OFFENSE if board.side == side else Side.DEFENSE)
    ]
    owners += ((player.id, player) for player in team.players)
    left: dict[str, dict[str, int]] = {}
    for name, counter in game.rules.counters.items():
        for who, owner in owners if counter.lasts else ():
            if (counter.per is Per.PLAYER) == bool(who):
                value = field.counter(name, owner)
                if value != team.carried.get((name, who), counter.start):
                    left.setdefault(who, {})[name] = value
    return {**left}
