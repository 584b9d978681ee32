"""Compiles a program, with baseball's own rules, to native code that plays whole games."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache
from threading import Lock
from typing import Any

from dicerules.baseball.game_sheet import GameSheet
from dicerules.baseball.scorebook import Scorebook
from dicerules.baseball.teams import Teams
from dicerules.compiler.native import Machine, NativeModule
from dicerules.compiler.records import sized
from dicerules.compiler.source import definitions_in
from dicerules.compiler.unit import Unit
from dicerules.engine.codegen.effects import ProgramWriter
from dicerules.engine.runtime import BY_NAME, rule_file
from dicerules.program.lowering import Program

_compiling = Lock()  # so that threads which need the same code make it once


def machine_for(
    program: Program, sizes: Mapping[str, int], *entries: Callable[..., Any], **settings: bool
) -> Machine:
    """Its entries raise `Halted` if a rule fails. The same key then shows why, in a game that is
    stepped through. `settings` are fields of the `RuleFile`."""
    with _compiling:
        module = _compiled(program, entries, (*settings.items(),), **sizes)
    return Machine(module)


@lru_cache(maxsize=16)
def _compiled(
    program: Program,
    entries: tuple[Callable[..., Any], ...],
    settings: tuple[tuple[str, bool], ...],
    /,
    **sizes: int,
) -> NativeModule:
    code, given = (
        ProgramWriter(program, stepping=False),
        {"teams": Teams, "book": Scorebook, "sheet": GameSheet},
    )
    unit = Unit(sized(**sizes), given, native=True)
    names = definitions_in(code.text_of_all, BY_NAME | {"teams": unit.root(Teams)})
    fields = names | {"narrated": False, "has_labels": len(code.labels) > 1, **dict(settings)}
    unit.give("rules", rule_file(program, program.ending, fields))
    return NativeModule(unit, entries)
