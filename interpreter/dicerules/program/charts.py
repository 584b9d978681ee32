"""Lowers a table's dice and the finding of its rows. Every row key becomes a range of numbers."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from itertools import groupby, pairwise, product
from math import prod

from dicerules.diagnostics import listing
from dicerules.language import tree
from dicerules.language.dice import Die, ReadAs, dice_in, reading
from dicerules.language.operators import constant
from dicerules.program import builtin as the
from dicerules.program import ops
from dicerules.program.builtin import do
from dicerules.program.values import Values
from dicerules.rules.tables import By, Part, Row, Rows, Table
from dicerules.text import switch


def lower_chart(table: Table, values: Values) -> ops.Chart:
    paths: list[tuple[Row, ...]] = [()]

    def level(rows: Rows, above: tuple[Row, ...]) -> ops.Level:
        key, leads = table.keys[len(above)], dict[Row, ops.Level | int]()
        for row in rows.all:
            if isinstance(row.cell, Rows):
                leads[row] = level(row.cell, (*above, row))
            else:
                leads[row] = len(paths)
                paths.append((*above, row))
        parts = (p for p in table.parts if isinstance(key, tree.Thrown) and p.name == key.name)
        return ops.Level(
            values.value(key),
            tuple(
                (low, high, leads[row])
                for low, high, row in _named(rows, next(parts, None), values)
            ),
            tuple((values.value(row.up_to), leads[row]) for row in rows.bounded if row.up_to),
            leads[rows.otherwise] if rows.otherwise else _missing(table, rows),
        )

    first = level(table.rows, ()) if table.rows else None
    parts = tuple(_part(part, values) for part in table.parts)
    return ops.Chart(table, parts, first, tuple(paths), tuple(map(_meaning, paths)))


def lower_shuffle(node: tree.Shuffle, values: Values) -> ops.Shuffle:
    """One that names no side is for each side that can draw from the deck."""

    def may_draw(part: Part) -> bool:
        dice = (one for one in ops.within(values.value(part.dice)) if isinstance(one, ops.Dice))
        return any(one.which is node.deck or isinstance(one.which, ops.Rating) for one in dice)

    drawing = {t.by for t in values.rules.tables.values() if any(map(may_draw, t.parts))}
    sides: tuple[By, ...] = ("offense", "defense")
    meant = (side for side in sides if side == node.side or (side in drawing and not node.side))
    piles = {values.layout.pile_of(node.deck, side) for side in meant}
    return ops.Shuffle(node.deck, tuple(sorted(piles)))


def _part(part: Part, values: Values) -> ops.ThrownPart:
    slot = values.layout.parts[part.name] if part.name else the.THROW.slot
    written = values.value(part.dice)
    if part.read is ReadAs.TOTAL:
        return ops.ThrownPart(slot, written, written)
    dice, digits = _plain_dice(part), part.read is ReadAs.DIGITS
    terms = []
    for place, die in enumerate(dice, 1):
        face = ops.Dice(die, values.layout.dice.get(die, 0), by_place=not digits)
        worth = prod(10 if digits else len(later.faces) for later in dice[place:])
        terms.append(do("*", do("mod", face, 10) if digits else face, worth))
    number = the.total(*terms)
    if digits:  # all zeros are the top of the range
        number = do("+", do("mod", do("-", number, 1), 10 ** min(len(dice), 18)), 1)
    return ops.ThrownPart(slot, written, number)


def _plain_dice(part: Part) -> tuple[Die, ...]:
    pool = constant(part.dice)
    assert not isinstance(pool, str | frozenset | None), "the loader has found these to be plain"
    return dice_in(pool)


def _named(rows: Rows, part: Part | None, values: Values) -> Iterator[tuple[int, int, Row]]:
    """In order. Dice that are read face by face go by the place of the throw among all throws."""
    stretches: list[tuple[int, int, Row | None]]
    if part and part.read in (ReadAs.ORDERED, ReadAs.UNORDERED):
        throws = product(*(die.faces for die in _plain_dice(part)))
        found = (rows.naming(reading(0, part.read, faces)) for faces in throws)
        stretches = [(place, place, row) for place, row in enumerate(found)]
    elif words := [str(word) for layer in rows.layers for word in layer.others]:
        numbers = sorted({values.word(word).value: word for word in words}.items())
        yield from ((n, n, row) for n, word in numbers if (row := rows.naming(word)))
        return
    else:
        ranges = [one for layer in rows.layers for one in layer.ranges]
        cuts = sorted({cut for one in ranges for cut in (one.low, one.high + 1)})
        stretches = [(low, end - 1, rows.naming(low)) for low, end in pairwise(cuts)]
    for row, group in groupby(stretches, lambda stretch: stretch[2]):
        if row:
            run = list(group)
            yield run[0][0], run[-1][1], row


def _missing(table: Table, rows: Rows) -> ops.Failure:
    keys = [row.key for row in rows.all]
    mend = f'Add one, or an "else" row. It has {listing(keys, most=6)}.'
    message = (f'table "{table.name}" has no row for ', "")
    if any(layer.others for layer in rows.layers):
        return ops.Failure(rows.at, "missing-row", message, mend, "word")
    answers = all(switch(key) is not None and not key.isdigit() for key in keys)
    return ops.Failure(rows.at, "missing-row", message, mend, "switch" if answers else "number")


def _meaning(path: tuple[Row, ...]) -> Hashable:
    match path[-1].cell if path else None:
        case tree.Effect(statements=[tree.OutcomeCall(name=name, by=None)]):
            return name
        case tree.Effect(statements=[tree.Give(value=tree.Constant(value=int(number)))]):
            return number
        case cell:
            return cell
