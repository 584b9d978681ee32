"""From the numbers that a failure leaves in the state, to its place and its words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from dicerules import limits
from dicerules.baseball.failures import Breach
from dicerules.baseball.state import GameState
from dicerules.codes import Code
from dicerules.diagnostics import Diagnostic, RulesError, Span
from dicerules.engine.match import Match
from dicerules.language.tree import BASES
from dicerules.program import ops
from dicerules.rules.tables import Row

_NAMES = ("the batter", *(f"the runner from {base}" for base in BASES))


class Fault(RulesError):
    """The rules cannot go on from here."""

    def __init__(self, at: Span, code: Code, message: str, help: str) -> None:
        super().__init__(Diagnostic(at, code, message, help))

    def after(self, rows: Sequence[Row]) -> Fault:
        """A rule that was sound in its own file may fail by a row that another file gives."""
        (found,) = self.diagnostics
        others = [row.cell.at for row in rows if row.at.source is not found.at.source]
        related = tuple((place, "this row leads to it") for place in others[-1:])
        self.diagnostics = (replace(found, related=related),)
        return self


def of_the_program(failure: ops.Failure, detail: int, match: Match) -> Fault:
    value = str(detail)
    if failure.shows == "switch":
        value = ("no", "yes")[detail]
    elif failure.shows == "word":
        value = match.layout.words.spelling(detail)
    elif failure.shows == "player":
        value = match.players[detail - 1].name
    return Fault(failure.at, failure.code, value.join(failure.message), failure.mend)


def of_baseball(
    game: GameState, match: Match, notes: Sequence[Any], labels: Sequence[Any]
) -> Fault:
    """`notes` and `labels` are what the program's writer has numbered."""
    site, culprit, turn = game.scratch.site, game.scratch.culprit, match.rules.turn.at
    match game.scratch.failure:
        case Breach.TWO_ON_A_BASE | Breach.RUNNER_PASSED:
            return _collision(game, notes[site].at)
        case Breach.PLACED_ON_A_RUNNER:
            base = BASES[culprit - 1]
            message, mend = f"this places a second runner on {base}", f'Test "if not {base}" first.'
            return Fault(notes[site].at, "two-on-a-base", message, mend)
        case Breach.NOT_AVAILABLE:
            message = f"{match.players[culprit - 1].name} is not available for this"
            mend = "A substitute comes from his own side's bench, and a pitcher from its bullpen."
            return Fault(notes[site].at, "not-available", message, mend)
        case Breach.NO_PITCHER:
            message = f"nobody is left to pitch in place of {match.players[culprit - 1].name}"
            mend = 'Bat for a pitcher only while "offense.bullpen > 0".'
            return Fault(notes[site].at if site else turn, "no-pitcher", message, mend)
        case Breach.UNFINISHED_EFFECTS:
            message = f"more than the limit of {limits.UNFINISHED_EFFECTS} effects are unfinished"
            mend = "To roll again, make the roll come last."
            return Fault(labels[site].at, "limit", message, mend)
        case Breach.ENDLESS_TURN:
            return endless_turn(labels[site].at if site > 0 else turn)
    return too_large(turn)


def endless_turn(place: Span) -> Fault:
    message = f"this turn runs past the limit of {limits.STATEMENTS_IN_A_TURN:,} statements"
    return Fault(place, "endless-outcome", message, "Break the loop of lookups.")


def too_large(place: Span) -> Fault:
    message = f"a number here goes far past the limit of {limits.NUMBER:,}"
    return Fault(place, "limit", message, "Use smaller numbers.")


def _collision(game: GameState, place: Span) -> Fault:
    behind, ahead, spots = game.scratch.culprit, game.scratch.victim, game.turn.spot
    mend = f"Move {_NAMES[ahead]} too."
    if spots[ahead] == 1:
        mend += ' "forced runners advance 1" makes room at first.'
    else:
        mend = f"{mend[:-1]}, or stop {_NAMES[behind]} sooner."
    if game.scratch.failure == Breach.RUNNER_PASSED:
        return Fault(place, "runner-passed", f"{_NAMES[behind]} passes {_NAMES[ahead]}", mend)
    message = f"{_NAMES[behind]} and {_NAMES[ahead]} are both on {BASES[spots[behind] - 1]}"
    return Fault(place, "two-on-a-base", message, mend)
