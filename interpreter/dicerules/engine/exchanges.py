"""Choices that the two sides make together, neither knowing the other's picks.

The engine takes them one after another, as it does any others. An exchange opens at a secret
choice, and lasts while each next choice `follows` the last. A default's dice are part of it.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from dicerules.engine.events import Chose
from dicerules.engine.field import Field
from dicerules.engine.notes import Judged, Note
from dicerules.engine.state import State
from dicerules.program import ops
from dicerules.rules.tables import By


class Sealed(NamedTuple):
    """An exchange that is under way."""

    opening: State  # the last that both sides may see
    log: tuple[Note, ...] = ()  # since then

    def picks(self, by: By) -> list[Chose]:
        """What one side has been asked, and so knows."""
        choices = self.opening.field.match.rules.choices
        taken = (note for note in self.log if isinstance(note, Chose) and not note.forced)
        return [pick for pick in taken if choices[pick.choice].by == by]


def opens(field: Field) -> bool:
    """Whether an exchange opens here, unless one is under way."""
    return isinstance(field.waiting, ops.Ask) and field.waiting.choice.secret


def goes_on(log: Sequence[Note], after: Field) -> bool:
    """Whether an exchange is still under way after one of its steps."""
    if any(isinstance(note, Judged) for note in log):
        return False
    if not (made := [note.choice for note in log if isinstance(note, Chose)]):
        return True  # a default is still making up its mind
    if not isinstance(after.waiting, ops.Ask):
        return False
    choices, asked = after.match.rules.choices, after.waiting.choice.name
    return all(last in choices[name].follows for last, name in pairwise([*made, asked]))


def exchange_at(state: State, sealed: Sealed | None) -> Sealed | None:
    """The exchange that the waiting question is a part of."""
    return sealed or (Sealed(state) if opens(state.field) else None)


def sealed_after(exchange: Sealed | None, log: Sequence[Note], after: State) -> Sealed | None:
    if not (exchange and goes_on(log, after.field)):
        return None
    return Sealed(exchange.opening, (*exchange.log, *log))
