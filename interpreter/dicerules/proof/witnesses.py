"""Finds the rolls that make a suspected failure happen, and plays them through the plain engine.

Nothing is reported as an error without them.
"""

from __future__ import annotations

import shlex
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from dicerules.diagnostics import Diagnostic, RulesError, Source, Span
from dicerules.engine.board import Board
from dicerules.engine.faults import Fault
from dicerules.engine.questions import Answer
from dicerules.graph.graph import Node
from dicerules.loading.files import as_typed
from dicerules.loading.loader import as_played
from dicerules.play.game import Game, PlayError, start, state_of
from dicerules.play.scripts import follow, spell, words_in
from dicerules.play.situations import describe
from dicerules.proof.search import moments
from dicerules.proof.walk import Walk
from dicerules.rules.ruleset import Rules

Slip: TypeAlias = tuple[Span, str]  # a place and a code. One slip gives one error


class Trap(NamedTuple):
    """A way not to end. `holds` takes a board and each chain's place, the one at bat first."""

    diagnostic: Diagnostic
    holds: Callable[[Board, list[int | None]], bool]


def slip(found: Diagnostic) -> Slip:
    return found.at, found.code


def witnessed(walk: Walk, faults: Iterable[Slip], traps: Sequence[Trap]) -> dict[Slip, Diagnostic]:
    """An error for each of these that the search can reach."""
    errors: dict[Slip, Diagnostic] = {}
    wanted = {*faults, *(slip(trap.diagnostic) for trap in traps)}
    for moment in moments(walk) if wanted else ():
        board, nodes, _, fault = moment
        if fault:
            found = (
                [reproduced(walk.graph.rules, moment.answers())] if slip(fault) in wanted else []
            )
        else:
            near = (t for t in traps if slip(t.diagnostic) in wanted)
            found = [
                _sprung(walk, t, moment.answers()) for t in near if _holds(walk, t, board, nodes)
            ]
        for error in filter(None, found):
            errors.setdefault(slip(error), error)
            wanted.discard(slip(error))
        if not wanted:
            break
    return errors


def reproduced(rules: Rules, answers: Sequence[Answer]) -> Diagnostic | None:
    """The error that `run --rolls` gives for these answers, if it gives one."""
    try:
        _replay(rules, answers)
    except PlayError as error:
        return with_directions(error, _rolling(rules, answers))
    except RulesError:
        pass  # the faces cannot be spelt so as to read back
    return None


def with_directions(error: PlayError, command: str) -> Diagnostic:
    (found,) = error.diagnostics
    situation = describe(error.game.rules, state_of(error.game))
    return _directed(found, f"It happens after this: {situation}.", command)


def run_command(rules: Rules) -> str:
    """The command that plays this game, set up as it is."""
    recipe = as_played(rules.recipe)
    recipe = replace(
        recipe,
        overlays=tuple(map(_typed, recipe.overlays)),
        teams=tuple(team and _typed(team) for team in recipe.teams),
    )
    return f"dicerules run {shlex.quote(_typed(recipe.rules))} {recipe.flags()}".rstrip()


def _typed(name: str) -> str:
    return "FILE" if name == "<stdin>" else as_typed(name)


def _rolling(rules: Rules, answers: Sequence[Answer]) -> str:
    return f"echo {shlex.join(spell(answers).split() or [''])} | {run_command(rules)} --rolls -"


def _directed(found: Diagnostic, situation: str, command: str) -> Diagnostic:
    return replace(found, notes=(situation, f"To see it: {command}"))


def _replay(rules: Rules, answers: Sequence[Answer]) -> Game:
    return follow(start(rules), words_in(spell(answers), Span(Source("<rolls>"))))[0]


def _holds(walk: Walk, trap: Trap, board: Board, nodes: Sequence[Node]) -> bool:
    halves = ((board.side, board.inning), (1 - board.side, board.inning + board.side))
    with suppress(Fault):
        return trap.holds(board, [walk.place(n, *h) for n, h in zip(nodes, halves, strict=False)])
    return False


def _sprung(walk: Walk, trap: Trap, answers: Sequence[Answer]) -> Diagnostic | None:
    """The trap's error, if the engine agrees that these rolls lead into it."""
    rules = walk.graph.rules
    try:
        state = state_of(_replay(rules, answers))
    except RulesError as error:  # a loop with no throw in it runs on to the engine's limit
        if not (isinstance(error, PlayError) and error.diagnostics[0].code == trap.diagnostic.code):
            return None
        state = state_of(error.game)
    else:
        if not _holds(walk, trap, state.board, walk.graph.starts(state.field, 0)):
            return None
    situation = f"There is no way out from here: {describe(rules, state)}."
    return _directed(trap.diagnostic, situation, _rolling(rules, answers))
