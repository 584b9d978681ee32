"""A whole game: its half-innings, its batters and its substitutions."""

from dicerules import events, limits
from dicerules.language.tree import Per
from dicerules.rules.lineups import with_pitcher_batting
from oracle.board import SIDES, Board
from oracle.clubs import Club
from oracle.decks import Decks
from oracle.runners import Play
from oracle.scorebook import Scorebook
from oracle.turn import Turn
from oracle.values import Fault


class Game:
    """`answer(by, dice or options)` gives the faces, an option, or None for the file's default."""

    def __init__(self, rules, answer):
        self.rules, self.answer = rules, answer
        self.clubs = [
            Club(team, pitcher_bats=False)
            if rules.game.designated_hitter or not team.pitchers
            else Club(with_pitcher_batting(team, rules.attributes), pitcher_bats=True)
            for team in rules.sides
        ]
        self.board = Board()
        self.outs, self.bases = 0, (None, None, None)  # the bases as the turn found them
        self.counters = {  # those that have lasted from earlier games of a season
            (name, owner): value
            for club, team in zip(self.clubs, rules.sides, strict=True)
            for (name, who), value in team.carried.items()
            for owner in ([one for one in club.players if one.id == who] if who else [club])
        }
        self.events = []
        self.say = self.events.append
        self.book = Scorebook(self)
        self.decks = Decks(self)
        self.turns_unasked = 0

    @property
    def offense(self):
        return self.clubs[self.board.side]

    @property
    def defense(self):
        return self.clubs[1 - self.board.side]

    def ask(self, by, what):
        self.turns_unasked = 0
        return self.answer(by, what)

    def play(self):
        while not self.board.ended:
            self.say(events.HalfStarted(self.board.inning, SIDES[self.board.side]))
            self.outs, self.bases = 0, (None, None, None)
            self.book.open_half()
            self.half()
            board, closed = self.board, self.board.close(self.rules)
            side = board.side
            self.say(events.HalfEnded(board.inning, SIDES[side], board.runs[side], closed.score))
            self.book.close_half(closed)
            self.board = closed
            self.reset(Per.HALF_INNING)
            if closed.side == 0:
                self.reset(Per.INNING)
        self.say(events.GameEnded(self.board.ended, self.board.score))
        self.book.close_game()

    def half(self):
        shape = self.rules.game
        play = self.turn(shape.before_half)
        while not play.stopped:
            self.next_batter(play)
            play = self.turn(shape.before_batter)
            while not (play.stopped or 0 in play.tracks):
                if self.defense.pitcher in self.defense.gone:
                    self.relieve(self.defense.bullpen[0])
                play = self.turn(self.rules.turn)
            if 0 in play.tracks and play.runs < play.limit.walk_off:
                self.turn(shape.after_batter, moves=False)
        self.next_batter(play)
        if play.runs < play.limit.walk_off:
            self.turn(shape.after_half, moves=False)
            self.reset(Per.PLATE_APPEARANCE)

    def next_batter(self, play):
        self.reset(Per.PLATE_APPEARANCE)
        if 0 in play.tracks:
            self.offense.up += 1

    def turn(self, effect, moves=True):
        play = Play(self)
        if not effect.statements and effect is not self.rules.turn:
            return play
        self.turns_unasked += 1
        if self.turns_unasked > limits.TURNS_WITHOUT_A_THROW:
            raise Fault("endless", None)
        Turn(self, play, moves).run(effect)
        *placed, played = play.settle()
        self.events += [*placed, played]
        self.book.write(play, played, placed)
        self.bases = played.bases
        self.board = self.board.post(self.rules, play.runs)
        self.reset(Per.TURN)
        return play

    def reset(self, per):
        for key in [key for key in self.counters if self.rules.counters[key[0]].per is per]:
            del self.counters[key]

    def by(self, club):
        return "offense" if club is self.offense else "defense"

    def substitute(self, club, leaving, entering):
        club.substitute(leaving, entering)
        self.say(events.Replaced(self.by(club), leaving, entering, False))
        self.book.substitute(club, leaving, entering)
        self.bases = tuple(entering if runner is leaving else runner for runner in self.bases)

    def relieve(self, entering):
        leaving = self.defense.pitcher
        bats_for = self.defense.relieve(entering)
        self.say(events.Replaced("defense", leaving, entering, True))
        self.book.relieve(entering, bats_for)
