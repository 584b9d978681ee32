"""Says which rule it is that makes a game too large."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from dicerules import limits
from dicerules.diagnostics import Diagnostic, RulesError, Span
from dicerules.engine.field import Field
from dicerules.graph.survey import Survey
from dicerules.language.tree import Per
from dicerules.program.ops import Slot
from dicerules.program.uses import RUNNERS
from dicerules.rules.tables import Table


class TooLarge(RulesError):
    """The game is sound as far as is known, but has too many states to go through."""

    def __init__(self, at: Span, reason: str, mend: str = "", *, states: int = 0) -> None:
        mend = f'{mend} "dicerules simulate" gives estimates for any game.'.strip()
        super().__init__(
            Diagnostic(at, "too-large", f"this game is too large to solve: {reason}", mend)
        )
        self.args = (at, reason)
        self.at = at
        self.reason = reason
        self.states = states  # the limit on states, if that is what was reached


def remembered_throw(table: Table) -> TooLarge:
    return TooLarge(table.at, f'the throw of "{table.name}" is remembered, and falls too many ways')


class RunningCounts:
    """Catches a counter that is added to without end, long before the limit on states would."""

    def __init__(self, survey: Survey) -> None:
        self._values = {slot: set[int]() for slot in survey.live() if survey.steps[slot.name]}

    def note(self, field: Field) -> None:
        for slot, values in self._values.items():
            values.update(_held(field, slot))
            if len(values) > limits.COUNTER_VALUES + 1:  # its start is not counted
                reason = (
                    f"{_named(slot)} has more than the limit of {limits.COUNTER_VALUES:,} values"
                )
                assert slot.at
                raise TooLarge(slot.at, reason)


def too_many_states(survey: Survey, fields: Sequence[Field], limit: int) -> TooLarge:
    """Blames whatever takes the most values among the fields that were found."""
    rules, layout = survey.rules, survey.match.layout
    values: defaultdict[tuple[Span, str], set[object]] = defaultdict(set)
    rated = next((use for use in survey.ratings if use.role in RUNNERS), None)
    live, orders = survey.live(), set()
    for field in fields[:: len(fields) // 5_000 + 1]:
        game = field.view
        for slot in live:
            thrown = slot in layout.parts.values()
            what = f'the remembered throw "{slot.name}"' if thrown else _named(slot)
            values[slot.at or rules.at, what].add(_held(field, slot))
        for deck, piles in layout.piles.items():
            gone = tuple(field.cells[survey.decks.places[pile]] for pile in piles)
            values[deck.at, f'remembering which cards are gone from "{deck.name}"'].add(gone)
        if rated:
            values[rated.at, f'reading the runners\' "{rated.name}"'].add(field.bases)
        if survey.replaces:
            values[survey.replaces[0].at, "replacing players"].add(
                tuple(player.status.word for player in game.players)
            )
        values[rules.game.at, "the number of outs"].add(field.outs)
        orders.add((game.offense.up, game.defense.up))
    place, what = max(values, key=lambda cause: len(values[cause]))
    if (link := survey.link()) and len(orders) > len(values[place, what]):
        place, what = link, f'"{link.text}", which links the two sides,'
    return TooLarge(place, f"{what} takes it past the limit of {limit:,} states", states=limit)


def _held(field: Field, slot: Slot) -> tuple[int, ...]:
    layout = field.match.layout
    if slot.per is Per.PLAYER:
        return field.cells[layout.place(slot) :: layout.record]
    return (field.cells[slot.index],)


def _named(slot: Slot) -> str:
    return f'"{slot.at.text}"' if "." in slot.name and slot.at else f'the counter "{slot.name}"'
