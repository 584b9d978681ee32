"""Moves the batter and the runners through one turn, and settles the bases when it ends."""

from __future__ import annotations

from itertools import pairwise

from dicerules.diagnostics import Span
from dicerules.engine.events import HOME, OUT, PLATE, STRANDED, Event, Movement, Placed, Played
from dicerules.language.tree import BASES, RunnerMove
from dicerules.rules.kinds import HITS, Kind
from dicerules.rules.ruleset import Rules
from dicerules.rules.teams import Player
from oracle import scorer
from oracle.board import Limit
from oracle.field import Fault, Field, Phase, Track
from oracle.values import Look, Reader

_NAMES = ("the batter", *(f"the runner from {base}" for base in BASES))


class Runners(Reader):
    """Players go by where they stood when the turn began: 0 is the batter."""

    def __init__(self, rules: Rules, field: Field, look: Look, limit: Limit) -> None:
        super().__init__(rules, field, look)
        turn = field.turn
        self.phase = field.phase
        self.limit = limit
        self.events: list[Event] = []
        self.tracks = {track.start: track for track in turn.tracks} if turn else {}
        self.placed = turn.placed if turn else ()
        self.scored_as = turn.scored_as if turn else None
        self.reached = turn.reached if turn else 0
        self.faced = turn.faced if turn else None
        self.runs = [track.spot for track in turn.tracks].count(HOME) if turn else 0
        self.stopped = False  # the half-inning has ended, so nothing more counts
        self.too_late: list[Track] = []  # runs after the winning one

    def spot(self, start: int) -> int:
        return self.tracks[start].spot if start in self.tracks else start

    def move(self, move: RunnerMove, cause: Kind | None) -> None:
        spots = [(start, self.spot(start)) for start in self.starts(move.who)]
        starts = [(start, spot) for start, spot in spots if PLATE <= spot < HOME]
        if not starts or self.phase is Phase.AFTER_HALF:
            return
        bases = self.value(move.bases)
        if bases < 0:
            message = f"this advances {bases} bases"
            raise Fault(
                move.at, "negative-advance", message, 'Write "max(0, ...)" round the number.'
            )
        for start, spot in starts:
            if move.verb != "advance":
                self.send(start, OUT if move.verb == "out" else bases, move, cause)
            elif bases:
                self.send(start, min(spot + bases, HOME), move, cause)

    def send(self, start: int, spot: int, move: RunnerMove, cause: Kind | None) -> None:
        causes = self.tracks[start].causes if start in self.tracks else ()
        if cause != (causes[-1] if causes else None):
            causes = (*causes, cause)
        earned = self.tracks[start].earned if start in self.tracks else start
        if cause not in (Kind.ERROR, Kind.PASSED_BALL) or spot < self.spot(start):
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
        self.outs += spot == OUT
        self.runs += spot == HOME
        self.stopped = self.outs == self.rules.game.outs or self.runs >= min(self.limit)

    def settle(self) -> Played:
        """End the turn."""
        if self.too_late and scorer.result(self.scored_as, self.reached, ()) is Kind.HOME_RUN:
            for track in self.too_late:
                if self.runs < self.limit.cap and self.spot(track.start) != HOME:
                    self.tracks.pop(track.start, None)
                    self.tracks[track.start] = track
                    self.runs += 1
        people = (self.offense.order[0], *self.bases)
        moves = tuple(
            [
                Movement(player, start, spot, causes)
                for start, spot, _, causes, _ in self.tracks.values()
                if spot != start and (player := people[start])
            ]
        )
        batted = 0 in self.tracks
        safe: list[tuple[int, int]] = []
        bases: list[Player | None] = [None, None, None]
        for start in range(0 if batted else 1, HOME):
            if people[start] and (spot := self.spot(start)) != OUT:
                safe.append((start, spot))
                if spot < HOME:
                    bases[spot - 1] = people[start]
        if not self.stopped:
            self.check_order(safe)
            for base, at in self.placed:
                self.place(bases, base, at)
        outs_before = self.outs - [move.end for move in moves].count(OUT)
        two_out = outs_before + 1 == self.rules.game.outs
        result = self.result(moves, two_out=two_out) if batted else None
        driven_in = [move.start for move in moves if move.end == HOME and not move.cause]
        if result in (None, Kind.STRIKEOUT, Kind.DOUBLE_PLAY, Kind.TRIPLE_PLAY):
            driven_in = []
        elif result is Kind.ERROR:
            driven_in = [start for start in driven_in if start == 3 and not two_out]
        return Played(
            self.offense.order[0],
            self.faced or next(iter(self.defense.pitchers), None),
            moves,
            result,
            self.runs,
            self.outs,
            tuple(bases),
            self.stopped,
            sum(spot != HOME for _, spot in safe) if self.stopped else 0,
            len(driven_in),
        )

    def result(self, moves: tuple[Movement, ...], *, two_out: bool) -> Kind:
        claim, runners = self.scored_as, [move for move in moves if move.start]
        if claim in scorer.SACRIFICES:
            if claim is Kind.SACRIFICE_FLY:
                worked = any(move.end == HOME and not move.cause for move in runners)
            else:
                worked = all(move.end != OUT for move in runners) and any(
                    self.tracks[move.start].earned > move.start for move in runners
                )
            if worked and (not two_out or (self.runs and not self.reached)):
                return claim
            on_an_error = self.reached and self.tracks[0].earned <= 0 and self.tracks[0].causes
            claim = Kind.ERROR if on_an_error else Kind.OUT
        result = scorer.result(claim, self.reached, moves)
        if result in (Kind.DOUBLE, Kind.TRIPLE) and self.runs >= max(self.limit.walk_off, 1):
            winner = min(move.start for move in moves if move.end == HOME)
            return min(result, HITS[3 - winner], key=HITS.index)
        return result

    def check_order(self, safe: list[tuple[int, int]]) -> None:
        for (behind, spot), (ahead, further) in pairwise(safe):
            if spot < further or spot == further == HOME:
                continue
            at = (self.tracks.get(behind) or self.tracks[ahead]).by.at
            mend = f'Move {_NAMES[ahead]} too. "forced runners advance 1" makes room at first.'
            if spot == further:
                message = f"{_NAMES[behind]} and {_NAMES[ahead]} are both on {BASES[spot - 1]}"
                raise Fault(at, "two-on-a-base", message, mend)
            raise Fault(at, "runner-passed", f"{_NAMES[behind]} passes {_NAMES[ahead]}", mend)

    def place(self, bases: list[Player | None], base: int, at: Span) -> None:
        """The runner is the last batter who is not on base."""
        if bases[base - 1]:
            message = f"this places a second runner on {BASES[base - 1]}"
            raise Fault(at, "two-on-a-base", message, f'Test "if not {BASES[base - 1]}" first.')
        order = self.offense.next_batter().order if 0 in self.tracks else self.offense.order
        runner = next((player for player in reversed(order) if player not in bases), order[-1])
        bases[base - 1] = runner
        self.events.append(Placed(runner, base))
