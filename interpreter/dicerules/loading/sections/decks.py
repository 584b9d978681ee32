"""The `decks:` section. Cards are counted, listed, or listed with their fields."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from dicerules import limits
from dicerules.diagnostics import (
    Problems,
    RulesError,
    Span,
    closest,
    did_you_mean,
    listing,
    problem,
)
from dicerules.language.decks import Deck, DeckField
from dicerules.language.dice import Face
from dicerules.language.operators import constant
from dicerules.language.scope import SIDE_WORDS
from dicerules.language.tree import CardField, Role
from dicerules.loading.yaml.document import Mapping, Node, Scalar, Sequence, as_scalar
from dicerules.rules.ruleset import Rules
from dicerules.text import fold, switch, whole_number

_COUNTS = ("count", "copies", "quantity", "qty", "how_many")
_NUMBERS = ("card", "card_number", "card_no", "card_#", "#", "no", "no.", "id")
_BLANK = "none"  # the word of a card that leaves a field of words blank


class _Card(NamedTuple):
    at: Span
    fields: dict[str, Scalar]  # only those that it fills in
    copies: int


class WrittenDeck(NamedTuple):
    """`words` has each word or number as it is first written: of each field, or else under ""."""

    deck: Deck
    words: dict[str, dict[Face, Scalar]]


def read_deck(key: Scalar, said: Mapping) -> WrittenDeck:
    if said.broken:
        raise RulesError()
    per = said.scalar("per")
    per_team = bool(per and per.one_of(("game", "team"), "whose a deck can be") == "team")
    titles: dict[str, Scalar] = {}
    cards = list(_cards(said.get("cards") or Sequence(key.at), titles))
    _check_size(key, cards)
    _refuse_misspelt_fields(cards, titles)
    numbers = _own_numbers(cards, titles)
    if len(titles) <= 1:
        return _plain_deck(key, cards, per_team)
    if fold(key.value) in (*SIDE_WORDS, *Role):
        raise problem(key.at, "bad-name", f'"{key.value}" is a built-in name', "Choose another.")
    listed = zip(numbers or range(1, len(cards) + 1), cards, strict=True)
    by_number = {number: card for number, card in sorted(listed) if card.copies}
    if max(by_number) > limits.SIDES:
        raise _too_many_kinds(key)
    fields = {name: _field(name, title, by_number) for name, title in titles.items()}
    words = {
        name: {
            field.values[number]: card.fields.get(name) or Scalar(card.at, _BLANK)
            for number, card in by_number.items()
        }
        for name, field in fields.items()
    }
    copies = tuple(card.copies for card in by_number.values())
    return WrittenDeck(Deck(key.name(), tuple(by_number), copies, key.at, per_team, fields), words)


def check_fields_are_read(rules: Rules, problems: Problems) -> None:
    """One more column, such as of remarks, turns a sheet of plain cards into cards with fields."""
    decks = {deck for deck in rules.decks if deck.fields}
    if not decks or any(found.severity == "error" for found in problems):
        return
    decks -= {node.deck for node in rules.nodes() if isinstance(node, CardField)}
    rowless = (table for table in rules.tables.values() if not (table.rows or table.is_loose))
    for part in (part for table in rowless for part in table.parts):
        if isinstance(deck := constant(part.dice), Deck) and deck in decks:
            message = f"these cards have the fields {listing(deck.fields)}, and no rule reads any"
            key = f"{part.name}.{next(iter(deck.fields))}"
            mend = f'Say which picks the row, as in "keys: [{key}]".'
            problems.error(part.dice.at, "missing-value", message, mend)


def _cards(written: Node, titles: dict[str, Scalar]) -> Iterator[_Card]:
    """It adds to `titles` each field that a card fills in."""
    if isinstance(written, Scalar | Mapping) and written.broken:
        raise RulesError()
    if isinstance(written, Mapping):
        for _, face, copies in written:
            yield _Card(face.at, {"": face}, as_scalar(copies).number(0))
    items = written.items if isinstance(written, Sequence) else []
    for item in items:
        if isinstance(item, Scalar) and item.broken:
            raise RulesError()
        if isinstance(item, Mapping) != isinstance(items[0], Mapping):
            mend = 'Give every card one value, or every card fields, as in "{hit: 3, out: F8}".'
            raise problem(item.at, "wrong-shape", "this card is not like the first", mend)
        if isinstance(item, Mapping):
            yield _card(item, titles)
        else:
            yield _Card(item.at, {"": as_scalar(item)}, 1)


def _card(said: Mapping, titles: dict[str, Scalar]) -> _Card:
    if said.broken:
        raise RulesError()
    fields, copies = {}, None
    for name, title, node in said:
        if (value := as_scalar(node)).blank and not value.broken:
            continue
        if name not in _COUNTS:
            fields[name] = value
            titles.setdefault(name, title)
        elif copies is not None:
            raise title.refuse("two fields say how many there are of this card", "Rename one.")
        elif (copies := whole_number(value.name())) is None or copies < 0:
            message = f'there cannot be "{value.value}" of a card'
            raise value.refuse(message, f'Write how many there are, or rename "{title.value}".')
    return _Card(said.at, fields, 1 if copies is None else copies)


def _check_size(key: Scalar, cards: list[_Card]) -> None:
    if not (size := sum(card.copies for card in cards)):
        mend = 'List them, as in "cards: {out: 24, single: 10}", or name a sheet that has them.'
        raise problem(key.at, "empty-deck", f'the deck "{key.value}" has no cards', mend)
    if size > limits.CARDS_IN_A_DECK:
        message = f"this deck has more than the limit of {limits.CARDS_IN_A_DECK:,} cards"
        raise problem(key.at, "limit", message, "Use fewer, or use a die in its place.")


def _too_many_kinds(key: Scalar) -> RulesError:
    message = f"this deck has more than the limit of {limits.SIDES:,} different cards"
    return problem(key.at, "limit", message, 'List a card once, and give it a "count".')


def _refuse_misspelt_fields(cards: list[_Card], titles: dict[str, Scalar]) -> None:
    """A card may leave a field out, so a slip in a field's name would pass for a new field."""
    if len(titles) > limits.FIELDS_OF_A_CARD:
        message = f"these cards have more than the limit of {limits.FIELDS_OF_A_CARD} fields"
        raise [*titles.values()][-1].refuse(message, "Leave out those that no rule reads.", "limit")
    uses = Counter(name for card in cards for name in card.fields)
    for name, title in titles.items():
        beside = {other for card in cards if name in card.fields for other in card.fields}
        commoner = [other for other in titles if uses[other] > uses[name] and other not in beside]
        if uses[name] == 1 and (meant := closest(name, commoner)):
            mend = did_you_mean(title.value, meant)
            raise title.refuse(f'only this card has "{title.value}"', mend, "unknown-key")


def _own_numbers(cards: list[_Card], titles: dict[str, Scalar]) -> list[int] | None:
    """Those that are printed on the cards, if a field has them. It is then a field no longer."""
    for name in (name for name in _NUMBERS if name in titles and len(titles) > 1):
        cells = [card.fields.get(name) or Scalar(card.at) for card in cards]
        if sum(cell.value.isdecimal() for cell in cells) <= len(cells) / 2:
            continue
        numbers: dict[int, None] = {}
        for cell in cells:
            if (number := cell.number(1)) in numbers or number > limits.SIDES:
                mend = f"Give each card a number of its own, from 1 to {limits.SIDES:,}."
                raise cell.refuse(f"this card cannot be number {number}", mend)
            numbers[number] = None
        del titles[name]
        for card in cards:
            del card.fields[name]
        return list(numbers)
    return None


def _plain_deck(key: Scalar, cards: list[_Card], per_team: bool) -> WrittenDeck:
    written = [next(iter(card.fields.values()), Scalar(card.at)) for card in cards]
    numbered = all(whole_number(text.name()) is not None for text in written)
    copies, first = Counter[Face](), dict[Face, Scalar]()
    for card, text in zip(cards, written, strict=True):
        face = text.number() if numbered else fold(text.name())
        copies[face] += card.copies
        first.setdefault(face, text)
    if len(copies := +copies) > limits.SIDES:
        raise _too_many_kinds(key)
    deck = Deck(key.name(), tuple(copies), tuple(copies.values()), key.at, per_team, {})
    return WrittenDeck(deck, {"": first})


def _field(name: str, title: Scalar, cards: dict[int, _Card]) -> DeckField:
    """A blank is 0 among numbers, no among yes and no, and `none` among words."""
    written: dict[Face, str] = {
        number: card.fields[name].name() if name in card.fields else ""
        for number, card in cards.items()
    }
    filled = [text for text in written.values() if text]
    values: dict[Face, Face]
    if all(whole_number(text) is not None for text in filled):
        values = {number: whole_number(text) or 0 for number, text in written.items()}
    elif all(switch(text) is not None for text in filled):
        values = {number: bool(switch(text)) for number, text in written.items()}
    else:
        values = {number: fold(text or _BLANK) for number, text in written.items()}
    return DeckField(title.name(), values, written)
