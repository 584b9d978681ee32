"""Baseball's own rules as fast Python, for code that steps through a game."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import cache, partial
from typing import Any

from dicerules import limits
from dicerules.baseball import clubs, credits, dice, failures, runners, scoreboard, scorer, turns
from dicerules.baseball.rule_file import NO_LIMIT_ON_OUTS, RuleFile
from dicerules.baseball.state import Phase
from dicerules.baseball.teams import Teams
from dicerules.compiler.records import memory_of, sizes_of
from dicerules.compiler.to_python import Functions, PythonModule
from dicerules.program import builtin as the
from dicerules.program import ops
from dicerules.program.intervals import NO, Bounds, bounds
from dicerules.program.lowering import Program

_CALLED_BY_PROGRAMS: tuple[Callable[..., Any], ...] = (
    *(runners.send, scorer.claim, scorer.charge, turns.put_off, turns.end_half),
    *(dice.face, dice.card, dice.shuffle, dice.swap_piles),
    *(clubs.substitute, clubs.relieve, clubs.station, clubs.place),
    *(clubs.fielder, clubs.on_deck, clubs.has, clubs.pitches, clubs.replaced),
    *(clubs.group_size, clubs.group_member),
    *(failures.fail, failures.divided, failures.remainder, failures.multiplied, failures.held),
)
BY_NAME = {function.__name__: function for function in _CALLED_BY_PROGRAMS}
_STEPS: tuple[Callable[..., Any], ...] = (
    *(turns.begin_turn, turns.go_on, scorer.judge, turns.next_turn, turns.change_sides),
    *(scoreboard.post, scoreboard.set_limits, scoreboard.next_half),
    *(credits.open_game, credits.record, credits.credit_players),
    *(credits.close_half, credits.close_game),
)


@cache
def _module(entries: tuple[Callable[..., Any], ...]) -> PythonModule:
    return PythonModule(entries, {"teams": Teams})


def compile_early() -> None:
    """Does now what every stepped game needs, for a host that keeps a snapshot of its memory."""
    _module((*_CALLED_BY_PROGRAMS, *_STEPS))


def runtime(rules: RuleFile, teams: Teams, *only: Callable[..., Any]) -> Functions:
    """The fast form of these functions, or else of all that a step begins with. Each takes a record
    as its list."""
    module = _module(only or (*_CALLED_BY_PROGRAMS, *_STEPS))
    return module.instance(sizes_of(teams), rules=rules, teams=memory_of(teams))


def linked(
    code: Any, program: Program, ending: ops.Ending, teams: Teams
) -> tuple[dict[str, Any], Functions]:
    """Runs generated code. It gives that code's functions by name, and the runtime that they call
    and are called by."""
    names: dict[str, Any] = {"teams": memory_of(teams)}
    exec(code, names)
    functions = runtime(rule_file(program, ending, names), teams)
    names |= {name: functions[function] for name, function in BY_NAME.items()}
    return names, functions


def rule_file(program: Program, ending: ops.Ending, given: Mapping[str, Any]) -> RuleFile:
    """`given` has those of its other fields that are not to have their defaults."""
    return RuleFile(
        outs_in_a_half=program.outs or NO_LIMIT_ON_OUTS,
        next_phase=next_phases(program),
        has_after_batter=bool(program.phases[Phase.AFTER_BATTER].ops),
        fielders_pitch=program.fielders_pitch,
        walk_off=ending.walk_off,
        max_runs=ending.max_runs or 0,
        has_points=ending.points is not None,
        first_last_inning=_first_last_inning(ending),
        **{field.name: given[field.name] for field in fields(RuleFile) if field.name in given},
    )


def next_phases(program: Program) -> tuple[Phase, ...]:
    """From each phase, the first that has anything to do."""
    busy = [p for p in Phase if p in (Phase.TURN, Phase.OVER) or program.phases[p].ops]
    return tuple(next(later for later in busy if later >= phase) for phase in Phase)


def _first_last_inning(ending: ops.Ending) -> int:
    def in_inning(inning: int, node: ops.Expression) -> Bounds | None:
        is_the_inning = isinstance(node, ops.Read) and node.slot is the.INNING.slot
        return (inning, inning) if is_the_inning else None

    def can_end(inning: int) -> bool:
        return any(bounds(end, partial(in_inning, inning)) != NO for end in ending.ends.values())

    return next(filter(can_end, range(1, limits.INNINGS)), limits.INNINGS)
