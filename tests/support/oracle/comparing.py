"""Plays one game on the engine and on the oracle, with the same answers, and says what differs."""

from collections import Counter
from dataclasses import fields
from random import Random

import dicerules
from dicerules import events
from dicerules.rules.teams import Player
from oracle import Fault, Game
from oracle.board import SIDES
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


class SideBySide:
    """`failure` is the code with which both stopped, if they did."""

    def __init__(self, rules, seed, most=2000):
        self.random, self.most = Random(seed), most
        self.answers, self.checked, self.failure = 0, 0, None
        self.finished = False
        self.oracle = Game(rules, self.answer)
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
