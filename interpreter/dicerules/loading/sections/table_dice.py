"""A table's dice and cards: what they can show, and the rows of a table that gives none."""

from __future__ import annotations

import re

from dicerules.codes import Code
from dicerules.diagnostics import problem
from dicerules.language import dice
from dicerules.language.checker import check_formula
from dicerules.language.decks import Deck
from dicerules.language.dice import DiceError, Die, ReadAs, Reading
from dicerules.language.operators import constant
from dicerules.language.parser import is_usable_name
from dicerules.language.scope import (
    CARD,
    CARDS,
    DICE,
    NUMBER,
    WORD,
    WORD_DIE,
    Scope,
)
from dicerules.language.tree import CardField, Constant, Expression
from dicerules.loading.sections.names import Names
from dicerules.loading.sections.rows import RowKey
from dicerules.loading.yaml.document import (
    Entry,
    Mapping,
    Scalar,
)
from dicerules.rules.tables import Part, Table
from dicerules.text import fold

_IN_PROSE = re.compile(r"[0-9]+|[\w -]+ (?:dice|die)|[\w ]+,[\w, ]+", re.IGNORECASE)


def values_drawn(field: CardField, levels: dict[str, RowKey]) -> list[Reading] | None:
    """Any card may come to a table that draws it. A rule may keep some away from a lookup."""
    if field.card.name not in levels:
        return None
    return list(dict.fromkeys(field.deck.fields[field.name].values.values()))


def loose_table(name: str, formula: Expression) -> Table:
    """The table behind `COUNTER = roll 2d6`, or `draw pack`."""
    if isinstance(formula, Constant) and isinstance(deck := formula.value, Deck) and deck.fields:
        part, label = Part(fold(deck.name), formula), name
    else:
        _level(formula, ReadAs.TOTAL)
        part, label = Part("", formula), formula.at.text
    return Table(formula.at, name, label, "offense", (part,), (), None, is_loose=True)


def own_faces(
    parts: tuple[Part, ...], keys: list[tuple[Expression, RowKey]], said: Mapping, names: Names
) -> Mapping | None:
    """The rows of a table that gives none. A word on a die or a card is its own effect."""
    if parts and parts[0].name and "keys" not in said:
        return None  # the parts are thrown for later statements to read
    die = parts[0].dice.value if parts and isinstance(parts[0].dice, Constant) else None
    if isinstance(die, Die) and isinstance(die.faces[0], str):
        faces = names.faces[die, ""]
    elif len(keys) == 1 and isinstance(field := keys[0][0], CardField) and keys[0][1].type == WORD:
        faces = names.faces[field.deck, field.name]
    else:
        raise problem(said.at, "missing-value", "this table has no rows", 'Add "rows:".')
    return Mapping(said.at, {face.value: Entry(face, face) for face in faces})


def read_part(text: Scalar, read: ReadAs, names: Names) -> tuple[Expression, RowKey]:
    if _IN_PROSE.fullmatch(text.name()) and fold(text.value) not in names.scope.dice:
        mend = 'Write "d6" for one six-sided die, "2d6" for two, or "d6 + d8" for a mixture.'
        raise text.refuse(f'"{text.value}" is not how dice are written', mend)
    _refuse_unknown_name(text, names.scope)
    has_fields = names.scope.dice.get(fold(text.value), (None, DICE))[1] == CARDS
    formula, kind = check_formula(text, names.scope, *([CARDS] if has_fields else [DICE, WORD_DIE]))
    if kind == DICE:
        return formula, _level(formula, read)
    if read is not ReadAs.TOTAL:
        raise text.refuse(f'{kind.noun} cannot be read as "{read}"', 'Delete "read:".')
    if has_fields:
        return formula, RowKey(CARD)
    die = constant(formula)
    decks, rolls = ((die,), die.faces) if isinstance(die, Deck) else ((), kind.words)
    cards = tuple(card for deck in decks for card in names.faces[deck, ""])
    return formula, RowKey(WORD.of(kind.words, closed=True), dice=decks, rolls=rolls, cards=cards)


def _refuse_unknown_name(text: Scalar, scope: Scope) -> None:
    """Anywhere else, a bare name that is unknown is taken to be meant for a counter."""
    name = fold(text.value)
    if text.value.isidentifier() and name not in scope.single_words() and is_usable_name(name):
        mend = 'Write dice such as "2d6", or add it under "dice:" or "decks:".'
        raise scope.unknown("die or deck", text.span(0, len(text.value)), name, scope.dice, mend)


def _level(formula: Expression, read: ReadAs) -> RowKey:
    try:
        pool = constant(formula)
        assert not isinstance(pool, str | frozenset), "the checker has found it to be dice"
        if read is not ReadAs.TOTAL and (pool is None or not dice.is_plain_sum(pool)):
            message = f'"read: {read}" reads the faces, so the dice take no arithmetic'
            raise problem(formula.at, "bad-value", message, 'Write them like "2d6" or "d6 + d8".')
        if pool is None:
            return RowKey(NUMBER)
        thrown = dice.dice_in(pool)
        if read is ReadAs.DIGITS and any(
            face not in range(11) for die in thrown for face in die.faces
        ):
            mend = "Use dice of ten sides or fewer."
            raise problem(formula.at, "bad-value", "these dice do not show single digits", mend)
        return RowKey(NUMBER, read, thrown, dice.readings(pool, read))
    except DiceError as error:
        code: Code = "limit" if error.code == "limit" else "bad-value"
        mend = "Use fewer dice, or smaller ones." if code == "limit" else "Use other dice."
        raise problem(formula.at, code, str(error), mend) from None
