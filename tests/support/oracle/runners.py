"""Moves the batter and the runners through one turn, and settles the bases when it ends."""

from itertools import pairwise
from typing import NamedTuple

from dicerules import events
from dicerules.language.tree import RunnerMove
from dicerules.rules.kinds import HITS, Kind
from oracle import scorer
from oracle.values import Fault

OUT, PLATE, HOME, STRANDED = events.OUT, events.PLATE, events.HOME, events.STRANDED
MISPLAYS = (Kind.ERROR, Kind.PASSED_BALL)


class Track(NamedTuple):
    """Where a player has got to in this turn."""

    start: int
    spot: int
    by: RunnerMove
    causes: tuple  # the errors and running plays that moved him, and None for a move after those
    earned: int  # where he would be, but for errors and passed balls


class Play:
    """One turn's base running. Players go by where they stood when it began: 0 is the batter."""

    def __init__(self, game, stopped=False):
        self.game = game
        self.limit = game.board.limit(game.rules)
        self.tracks = {}
        self.placed = []
        self.scored_as = None
        self.asides = []  # each error and running play that was called
        self.erring = {}  # the fielder of each error, by how many came before it
        self.reached = 0  # the furthest base at which the batter was safe
        self.faced = None  # the pitcher whom the batter faced, if he has been relieved since
        self.runs = 0
        self.stopped = stopped  # the half-inning has ended, so nothing more counts
        self.too_late = []  # runs after the winning one

    def spot(self, start):
        return self.tracks[start].spot if start in self.tracks else start

    def heading(self, start):
        words = {OUT: "out", 1: "first", 2: "second", 3: "third", HOME: "home"}
        return words.get(self.spot(start), "plate")

    def send(self, start, spot, move, cause):
        causes = self.tracks[start].causes if start in self.tracks else ()
        if cause != (causes[-1] if causes else None):
            causes = (*causes, cause)
        earned = self.tracks[start].earned if start in self.tracks else start
        if cause not in MISPLAYS or spot < self.spot(start):
            earned += spot - self.spot(start)
        track = Track(start, spot, move, causes, earned)
        if start == 0 and not (cause and 0 in self.tracks):  # an error does not stretch a hit
            if cause is Kind.ERROR and self.scored_as not in scorer.SACRIFICES:
                self.scored_as = cause
            self.reached = max(self.reached, spot)
        if self.stopped:
            if spot == HOME and self.runs >= self.limit.walk_off:
                self.too_late.append(track)
            if start or 0 in self.tracks:
                return
            if spot != OUT or not self.runs or self.runs < min(self.limit):
                self.tracks[0] = track._replace(spot=STRANDED)
                return
        self.tracks.pop(start, None)  # so that the tracks stay in the order of settling
        self.tracks[start] = track
        self.game.outs += spot == OUT
        self.runs += spot == HOME
        self.stopped = self.game.outs == self.game.rules.game.outs or self.runs >= min(self.limit)

    def settle(self):
        """End the turn. It gives its events, of which the last is `Played`."""
        game = self.game
        if self.too_late and scorer.result(self.scored_as, self.reached, ()) is Kind.HOME_RUN:
            for track in self.too_late:
                if self.runs < self.limit.cap and self.spot(track.start) != HOME:
                    self.tracks.pop(track.start, None)
                    self.tracks[track.start] = track
                    self.runs += 1
        people = (game.offense.batter(), *game.bases)
        moves = tuple(
            events.Movement(people[start], start, spot, causes)
            for start, spot, _, causes, _ in self.tracks.values()
            if spot != start
        )
        batted = 0 in self.tracks
        safe, bases, placed = [], [None, None, None], []
        for start in range(0 if batted else 1, HOME):
            if people[start] and (spot := self.spot(start)) != OUT:
                safe.append((start, spot))
                if spot < HOME:
                    bases[spot - 1] = people[start]
        if not self.stopped:
            self.check_order(safe)
            placed = [self.place(bases, base, at) for base, at in self.placed]
        outs_before = game.outs - [move.end for move in moves].count(OUT)
        two_out = outs_before + 1 == game.rules.game.outs
        result = self.result(moves, two_out=two_out) if batted else None
        driven_in = [move.start for move in moves if move.end == HOME and not move.cause]
        if result in (None, Kind.STRIKEOUT, Kind.DOUBLE_PLAY, Kind.TRIPLE_PLAY):
            driven_in = []
        elif result is Kind.ERROR:
            driven_in = [start for start in driven_in if start == 3 and not two_out]
        played = events.Played(
            batter=people[0],
            pitcher=self.faced or game.defense.pitcher,
            moves=moves,
            result=result,
            runs=self.runs,
            outs=game.outs,
            bases=tuple(bases),
            ends_half=self.stopped,
            left_on_base=sum(spot != HOME for _, spot in safe) if self.stopped else 0,
            rbi=len(driven_in),
            erring=tuple(filter(None, map(self.erring.get, range(self.asides.count(Kind.ERROR))))),
        )
        return [*placed, played]

    def result(self, moves, *, two_out):
        claim, runners = self.scored_as, [move for move in moves if move.start]
        if claim in scorer.SACRIFICES:
            if claim is Kind.SACRIFICE_FLY:
                worked = any(move.end == HOME and not move.cause for move in runners)
            else:
                ends = [move.end - move.start for move in runners]
                worked = all(move.end != OUT for move in runners) and max(ends, default=0) > 0
            if worked and (not two_out or (self.runs and not self.reached)):
                return claim
            on_an_error = self.reached and self.tracks[0].earned <= 0 and self.tracks[0].causes
            claim = Kind.ERROR if on_an_error else Kind.OUT
        result = scorer.result(claim, self.reached, moves)
        if result in (Kind.DOUBLE, Kind.TRIPLE) and self.runs >= max(self.limit.walk_off, 1):
            winner = min(move.start for move in moves if move.end == HOME)
            return min(result, HITS[3 - winner], key=HITS.index)
        return result

    def check_order(self, safe):
        for (behind, spot), (ahead, further) in pairwise(safe):
            if spot >= further and not spot == further == HOME:
                at = (self.tracks.get(behind) or self.tracks[ahead]).by.at
                raise Fault("two-on-a-base" if spot == further else "runner-passed", at)

    def place(self, bases, base, at):
        """The runner is the last batter who is not on base."""
        if bases[base - 1]:
            raise Fault("two-on-a-base", at)
        club = self.game.offense
        last = 0 if 0 in self.tracks else -1
        latest = [club.batter(last - back) for back in range(len(club.order))]
        bases[base - 1] = next((one for one in latest if one not in bases), latest[0])
        return events.Placed(bases[base - 1], base)
