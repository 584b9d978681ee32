"""A cell as a card prints it, `home_run 1-4 double 5-20`, whose result a second roll picks."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from contextlib import suppress

from dicerules import limits
from dicerules.diagnostics import RulesError
from dicerules.language.dice import Reading
from dicerules.language.parser import called, parse
from dicerules.language.scope import Scope
from dicerules.loading.yaml.document import Entry, Mapping, Scalar
from dicerules.rules.tables import Rows
from dicerules.text import plain

_GAP = " \t\n,;/|"
_ROLLS = re.compile(
    rf"(?<![^{_GAP}])\(?(?P<key>[0-9]+(?: *(?:-|to) *[0-9]+|\+)?)\)?(?![^{_GAP}])", re.IGNORECASE
)
_NUMBERS_IN_A_NAME = 3  # as in "fly 7"
_EXAMPLE = '"home_run 1-4 double 5-20"'


def split_rows(cell: Scalar, scope: Scope, *, expected: bool) -> Mapping | None:
    """Its results under their rolls. None for any other cell: a statement or a name comes first.

    It takes two signs to tell a split cell with a slip in it from a statement with one.
    """
    text = plain(cell.value).rstrip(_GAP)
    if len(text) > limits.EFFECT_LENGTH or not (rolls := list(_ROLLS.finditer(text))):
        return None
    pairs = list(_pairs(cell, rolls, scope))
    has_range = any(not found["key"].isdigit() for found in rolls)
    has_outcome = any(called(result.value, scope) for _, result in pairs)
    signs = has_outcome + has_range + (len(rolls) > 1) + (expected and has_outcome)
    if signs < 2 or _has_other_meaning(cell, scope):
        return None
    if rolls[-1].end() < len(text) or any(not result.value for _, result in pairs):
        mend = f"Write each result and then its rolls, as in {_EXAMPLE}."
        raise cell.refuse("the results and the rolls of this cell do not pair up", mend, "syntax")
    return Mapping(cell.at, {str(number): Entry(*pair) for number, pair in enumerate(pairs)})


def without_dice(cell: Scalar, rows: Mapping) -> RulesError:
    top = re.findall("[0-9]+", [key.value for _, key, _ in rows][-1])[-1]
    dice = {"00": "d100", "0": "d10"}.get(top, f"d{top}")
    mend = f'Add "split: {dice}" to the table, or to the card under "attributes:".'
    return cell.refuse("nothing says what is thrown for a split cell", mend, "missing-value")


def check_reach(written: Mapping, rows: Rows, split: Scalar, rolls: Collection[Reading]) -> None:
    """Rolls that the dice cannot show are a sign of the wrong dice, and so of the wrong odds."""
    for low, high, row in (span for layer in rows.layers for span in layer.ranges):
        if low not in rolls or not (high in rolls or row.key.endswith("+")):
            key = next(key for _, key, _ in written if key.at == row.at)
            mend = f'The split is thrown with "{split.value}". Change these rolls, or "split:".'
            raise key.refuse(f"not all of {key.value} can come up", mend, "bad-row")


def _pairs(
    cell: Scalar, rolls: list[re.Match[str]], scope: Scope
) -> Iterator[tuple[Scalar, Scalar]]:
    """A number belongs to the name before it if an outcome is named so."""
    start = place = 0
    while place < len(rolls):
        ahead = range(place, min(place + _NUMBERS_IN_A_NAME, len(rolls)))
        named = [n for n in ahead if called(_piece(cell, start, rolls[n].start()).value, scope)]
        place = named[-1] if named else place
        found = rolls[place]
        yield _piece(cell, *found.span("key")), _piece(cell, start, found.start())
        start, place = found.end(), place + 1


def _piece(cell: Scalar, start: int, end: int) -> Scalar:
    text = plain(cell.value[start:end])
    start, end = end - len(text.lstrip(_GAP)), start + len(text.rstrip(_GAP))
    return Scalar(cell.span(start, max(start, end)), cell.value[start:end])


def _has_other_meaning(cell: Scalar, scope: Scope) -> bool:
    for start in ("effect", "formula"):
        with suppress(RulesError):
            parse(cell, start, scope)
            return True
    return bool(called(cell.value, scope))
