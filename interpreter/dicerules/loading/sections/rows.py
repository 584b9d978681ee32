"""Reads the keys of a table's rows, and checks that each roll is covered exactly once."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, TypeAlias

from dicerules import limits
from dicerules.diagnostics import Diagnostic, Problems, listing, problem
from dicerules.language import decimals
from dicerules.language.checker import check_formula
from dicerules.language.decks import Deck
from dicerules.language.dice import Die, ReadAs, Reading
from dicerules.language.scope import NUMBER, SWITCH, Scope, Type
from dicerules.language.tree import Constant, Effect, Expression
from dicerules.loading.sections.word_keys import words_named
from dicerules.loading.yaml.document import Mapping, Node, Scalar
from dicerules.rules.tables import Layer, Range, Row, Rows, show
from dicerules.text import fold, plain

_NUMBER = r"[-+]?(?:[0-9]*\.)?[0-9]+"
_RANGE = re.compile(rf"({_NUMBER}) *(?:(\+)|(?:-|to|\.\.) *({_NUMBER}))?")
_FACES = re.compile(r"[0-9]{1,9}(?:(?: *- *| +)[0-9]{1,9})*")
_UP_TO = re.compile(r"up[ _]+to\b", re.IGNORECASE)
_HIGHEST = 2**62

Claims: TypeAlias = dict[int, list[tuple[Reading | range, Row]]]  # the rolls named, by layer


class RowKey(NamedTuple):
    """What picks a row at one depth of a table."""

    type: Type
    read: ReadAs = ReadAs.TOTAL
    dice: tuple[Die, ...] = ()
    rolls: Collection[Reading] | None = None  # all that can come up, where that is known
    cards: tuple[Scalar, ...] = ()  # of a deck: where each of those is first written
    is_split: bool = False  # the rows are the results in one cell

    @property
    def by_face(self) -> bool:
        return self.read in (ReadAs.ORDERED, ReadAs.UNORDERED)


def read_rows(
    said: Mapping,
    table: str,
    level: RowKey,
    cell: Callable[[Scalar, Node], Effect | Rows],
    scope: Scope,
    problems: Problems,
) -> Rows:
    claims: Claims = {}
    bounds: list[tuple[Scalar, Expression, int]] = []
    rows, otherwise, whole = [], None, not said.broken
    _refuse_pairs(said, level)
    for name, (key, node, layer) in said.entries.items():
        row, values = None, []
        with problems.gathered():
            bound: Expression | None = None
            if (words := _UP_TO.match(key.value)) and level.type == NUMBER and not level.by_face:
                rest = Scalar(
                    key.span(words.end(), len(key.value)), key.text()[words.end() :].strip()
                )
                if level.type.places and re.fullmatch(_NUMBER, rest.value):
                    bound = Constant(rest.at, _number(rest.value, rest, level))
                else:
                    bound, kind = check_formula(rest, scope, NUMBER)
                    bound = decimals.moved(bound, kind, level.type.places, scope)
                bounds.append((key, bound, layer))
            elif name != "else":
                values = [v for piece in key.pieces() or [key] for v in _named(piece, level, scope)]
            row = Row(key.at, " ".join(key.value.split()), cell(key, node), bound)
            rows.append(row)
            claims.setdefault(layer, []).extend((value, row) for value in values)
            otherwise = row if name == "else" else otherwise
        whole = whole and row is not None
    before = len(problems)
    _check_bounds(bounds, claims, problems)
    layers = tuple(_layer(claims[n], level, problems) for n in sorted(claims, reverse=True))
    bounded = tuple(row for row in rows if row.up_to)
    found = Rows(said.at, tuple(rows), layers, bounded, otherwise)
    if whole and len(problems) == before and not (bounded or otherwise):
        _check_cover(found, table, level, problems)
    return found


def _named(piece: Scalar, level: RowKey, scope: Scope) -> Sequence[Reading | range]:
    if level.by_face:
        return [_faces(piece, level)]
    if level.type == SWITCH:
        return [range(piece.switch(), piece.switch() + 1)]
    if level.type == NUMBER:
        return [_numbers(piece, level)]
    return words_named(piece, level.type, scope)


def _numbers(piece: Scalar, level: RowKey) -> range:
    text = plain(piece.value).lower()
    if not (found := _RANGE.fullmatch(text)):
        mend = 'Write a number, a range such as "3-6" or "12+", "up to" a value, or "else".'
        if re.fullmatch(r"[0-9]+ *: *[0-9]+", text):
            mend = f'Write "{text.replace(":", "-")}".'
        elif bounded := re.fullmatch(r"\S+ +to +(\D.*)", piece.value):
            mend = f'Write "up to {bounded[1]}", and give the rolls below it a row of their own.'
        raise piece.refuse(f'"{piece.value}" is not a roll', mend, "bad-row")
    low = _number(found[1], piece, level)
    high = _HIGHEST if found[2] else _number(found[3] or found[1], piece, level)
    if not high and [die.name for die in level.dice] == ["d10"] and 0 not in (level.rolls or ()):
        low, high = low or 10, 10  # the face that is printed as 0
    if high < low and not float(found[1]):
        mend = f'For a chart that starts at {found[1]}, write "dice: d{low} - 1".'
        raise piece.refuse(f"{found[1]} is {low} on these dice", mend, "bad-row")
    if high < low:
        mend = f'Write "{found[3]}-{found[1]}".'
        raise piece.refuse("this range runs backwards", mend, "bad-row")
    return range(low, high + 1)


def _number(digits: str, piece: Scalar, level: RowKey) -> int:
    """Charts print the top of a d100 as 00."""
    if level.type.places:
        return decimals.scaled(digits, level.type.places, piece.at)
    if "." in digits:
        raise piece.refuse(f'"{piece.value}" is not a roll', decimals.WHOLE, "bad-row")
    number = Scalar(piece.at, digits).number()
    if number or not digits.startswith("00"):
        return number
    top = min(int(10 ** len(digits)), limits.NUMBER)
    return 0 if level.rolls and 0 in level.rolls and top not in level.rolls else top


def _faces(piece: Scalar, level: RowKey) -> Reading:
    text = plain(piece.value)
    faces = [int(face) for face in re.findall("[0-9]+", text)] if _FACES.fullmatch(text) else []
    if len(faces) != len(level.dice):
        like = show(tuple(die.faces[0] for die in level.dice))
        mend = f'Write a face for each die, joined by hyphens, as in "{like}".'
        raise piece.refuse(f'"{piece.value}" is not a roll of these dice', mend, "bad-row")
    roll = tuple(sorted(faces) if level.read is ReadAs.UNORDERED else faces)
    if level.rolls is not None and roll not in level.rolls:
        mend = f"The dice are {listing(level.dice)}."
        raise piece.refuse(f"{piece.value} cannot come up", mend, "bad-row")
    return roll


def _refuse_pairs(said: Mapping, level: RowKey) -> None:
    """A chart of pairs that is read as totals would give an error for every row."""
    keys = [plain(piece).split("-") for _, key, _ in said for piece in key.value.split(",")]
    pairs = [[face.strip() for face in key] for key in keys if key != ["else"]]
    if level.read is not ReadAs.TOTAL or len(level.dice) < 2 or len(pairs) < 2:
        return
    shaped = all(
        len(p) == len(level.dice) and all(len(f) == 1 and f.isdigit() for f in p) for p in pairs
    )
    if shaped and any(pair[0] >= pair[1] for pair in pairs):
        message = "these rows name the dice one by one, but the table adds the dice up"
        mend = 'Add "read: ordered" to the table, or "read: unordered" if 2-3 and 3-2 are one row.'
        raise problem(said.at, "bad-row", message, mend)


def _check_bounds(
    bounds: list[tuple[Scalar, Expression, int]], claims: Claims, problems: Problems
) -> None:
    """A roll that is named never goes to an `up to` row, even that of a later file."""
    lowest = {
        layer: min((rolls.start for rolls, _ in made if isinstance(rolls, range)), default=_HIGHEST)
        for layer, made in claims.items()
    }
    for key, bound, layer in bounds:
        top = bound.value if isinstance(bound, Constant) else None
        older = min((low for below, low in lowest.items() if below < layer), default=_HIGHEST)
        if isinstance(top, int) and older <= top:
            message = '"up to" cannot replace rolls that the extended file names'
            problems.error(key.at, "bad-row", message, f'Write a range, such as "{older}-{top}".')


def _layer(claims: list[tuple[Reading | range, Row]], level: RowKey, problems: Problems) -> Layer:
    spans = [Range(v.start, v.stop - 1, row) for v, row in claims if isinstance(v, range)]
    ranges: list[Range] = []
    for span in sorted(spans, key=lambda span: span[:2]):
        if ranges and span.low <= ranges[-1].high:
            problems.append(_overlap(span.low, ranges[-1].row, span.row, level))
        else:
            ranges.append(span)
    others: dict[Reading, Row] = {}
    for value, row in claims:
        if not isinstance(value, range) and others.setdefault(value, row) is not row:
            problems.append(_overlap(value, others[value], row, level))
    return Layer(ranges, others)


def _overlap(value: Reading, one: Row, other: Row, level: RowKey) -> Diagnostic:
    first, second = sorted((one, other), key=lambda row: row.at.start)
    mend = "Give each roll one row."
    if level.read is ReadAs.UNORDERED:
        mend += ' If the order of the dice matters, write "read: ordered".'
    message = f'"{second.key}" and "{first.key}" both cover {show(value)}'
    return Diagnostic(
        second.at, "overlapping-rows", message, mend, related=((first.at, "the other row is here"),)
    )


def _check_cover(rows: Rows, table: str, level: RowKey, problems: Problems) -> None:
    if missing := sorted(roll for roll in level.rolls or () if not rows.naming(roll)):
        first, mend = missing[0], 'Add a row for each, or an "else" row for the rest.'
        if isinstance(first, tuple) and level.read is ReadAs.ORDERED and rows.naming(first[::-1]):
            mend = (
                f"{show(first[::-1])} has a row. "
                'If the order of the dice does not matter, write "read: unordered".'
            )
        named = [span.low for layer in rows.layers for span in layer.ranges]
        if level.read is ReadAs.TOTAL and len(level.dice) == 2 and min(named, default=0) == 11:
            mend = 'If the dice are read as tens and units, add "read: digits" to the table.'
        message = f'table "{table}" has no row for {listing(_runs(missing), "or", 6)}'
        if len(level.dice) == 1 and isinstance(deck := level.dice[0], Deck):
            message += f', which a card of the deck "{deck.name}" has'
        if level.is_split:
            message = f"this cell has no result for {listing(_runs(missing), 'or', 6)}"
            mend = "Widen a range, or add a result, so that every roll of the split has one."
        cards = [card.at for card in level.cards if fold(card.value) == str(first)]
        related = tuple((at, "the card is here") for at in cards[:1])
        problems.append(Diagnostic(rows.at, "uncovered-roll", message, mend, related=related))


def _runs(rolls: list[Reading]) -> Iterator[str]:
    """Rolls as keys, with neighbouring numbers joined into ranges."""
    for _, run in groupby(enumerate(rolls), lambda p: p[1] - p[0] if isinstance(p[1], int) else p):
        (_, first), *rest = run
        yield f"{first}-{rest[-1][1]}" if rest else show(first)
