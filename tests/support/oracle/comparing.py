"""Plays one game on the engine and on the oracle, with the same answers, and says what differs."""

from collections import Counter
from dataclasses import fields
from random import Random

import dicerules
from dicerules import events
from dicerules.rules.teams import Player
from oracle import Fault, Game
from oracle.board import SIDES
from oracle.scorebook import Scorebook
from promises.scorebooks import FIGURES, PITCHERS_FIGURES, differences, scorebook
from random_games.playing import answer


class _Enough(Exception):
    pass


def _told(all_events):
    """The oracle tells of a change of position only in the box score."""
    return [_named(event) for event in all_events if not isinstance(event, events.Stationed)]


def _named(value):
    """Players go by name, since the pitcher who bats is made anew for each game."""
    if isinstance(value, Player):
        return value.name
    if isinstance(value, events.Played | events.Replaced | events.Placed):
        return {one.name: _named(getattr(value, one.name)) for one in fields(value) if one.compare}
    return tuple(map(_named, value)) if isinstance(value, tuple) else value


class _Scorebook(Scorebook):
    def tally(self, player, name):
        if player in self.game.returned and ".inning_" in name:
            raise _Enough
        return super().tally(player, name)


class _Oracle(Game):
    """It steers clear of the engine's three known faults, which test_oracle.py has tests for."""

    def __init__(self, rules, answer):
        super().__init__(rules, answer)
        self.disputed = set()  # the sides whose earned runs are not compared
        self.returned = set()  # to the mound
        self.book = _Scorebook(self)

    def relieve(self, entering):
        if entering in self.book.pitchers[self.defense]:
            self.returned.add(entering)
        super().relieve(entering)

    def turn(self, effect, moves=True):
        play = super().turn(effect, moves)
        if play.spot(0) == events.STRANDED and self.book.inning.early:
            self.disputed.add(SIDES[1 - self.board.side])
        return play

    def substitute(self, club, leaving, entering):
        if leaving is club.pitcher and not club.pitcher_bats:
            raise _Enough
        super().substitute(club, leaving, entering)


class SideBySide:
    """`failure` is the code with which both stopped, if they did."""

    def __init__(self, rules, seed, most=2000):
        self.random, self.most = Random(seed), most
        self.answers, self.checked, self.failure = 0, 0, None
        self.finished = False
        self.oracle = _Oracle(rules, self.answer)
        self.move(lambda: dicerules.start(rules))
        try:
            self.oracle.play()
        except _Enough:
            return
        except Fault as fault:
            assert self.failure, f"only the oracle fails, with {fault.code} at {fault.at}"
            if fault.code != "endless":
                assert (self.failure, self.failed_at) == (fault.code, fault.at)
            assert self.failure.startswith(fault.code)
            return
        self.check_events()
        assert self.engine.finished
        self.finished = True

    def move(self, step):
        try:
            self.engine = step()
        except dicerules.RulesError as error:
            self.failure, self.failed_at = error.diagnostics[0].code, error.diagnostics[0].at

    def check_events(self):
        assert not self.failure, f"only the engine fails, with {self.failure} at {self.failed_at}"
        assert _told(self.engine.new_events) == _told(self.oracle.events[self.checked :])
        self.checked = len(self.oracle.events)

    def answer(self, by, asked):
        self.check_events()
        question = self.engine.question
        throws = isinstance(question, dicerules.Throw)
        assert (question.by, question.dice if throws else question.options) == (by, asked)
        for deck, left in question.decks.items() if throws else ():
            ours = self.oracle.decks.left(deck, by)
            assert left.counts == [ours.count(face) for face in deck.faces]
        if self.answers == self.most:
            raise _Enough
        self.answers += 1
        given = answer(question, self.random)
        self.move(lambda: self.engine.step(given))
        return given

    def differences(self):
        """Between the box scores of a finished game. The oracle's figure comes first."""
        ours = {"away": self.side(0), "home": self.side(1)}
        theirs = scorebook(self.engine)
        for side in self.oracle.disputed:
            for row in (*ours[side]["pitching"].values(), *theirs[side]["pitching"].values()):
                row["earned_runs"] = 0
        return list(differences(ours, {side: theirs[side] for side in SIDES}))

    def side(self, side):
        book, clubs = self.oracle.book, self.oracle.clubs
        club = clubs[side]

        def total(club):
            return sum(
                (book.batting[one] for place in book.places[club] for one in place), Counter()
            )

        def rows(places, starters, lines, figures):
            players = [(one, one not in starters) for place in places for one in place]
            return {
                f"{number}. {one.name}": {"substitute": later}
                | {name: lines[one][name] for name in figures}
                for number, (one, later) in enumerate(players, 1)
            }

        pitchers = [book.pitchers[club]] if club.pitcher else []
        return {
            "name": self.oracle.rules.sides[side].name,
            "score": self.oracle.board.score[side],
            "innings": book.innings[club],
            "errors": total(clubs[1 - side])["errors"],
            "placed_runners": book.placed[club],
            "positions": [
                "-".join(book.positions[one]) for place in book.places[club] for one in place
            ],
            "total": total(club),
            "batting": rows(
                book.places[club], [place[0] for place in book.places[club]], book.batting, FIGURES
            ),
            "pitching": rows(
                pitchers, [book.decisions.stints[club][0].pitcher], book.pitching, PITCHERS_FIGURES
            ),
        }
