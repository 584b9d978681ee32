"""How many a deck has of each card. The commonest makes up the difference, so that the deck keeps
its size."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial

from dicerules.language.decks import Deck
from dicerules.language.dice import Face
from dicerules.loading.yaml import document
from dicerules.text import fold
from dicerules.tuning.edits import Edit
from dicerules.tuning.knobs.panel import Knob, Panel, Steps, TunableGame, Turned
from dicerules.tuning.results import Adjustment

_MOST_KINDS = 40  # since each costs a trial


def panels(game: TunableGame) -> Iterator[Panel]:
    for deck in game.rules.decks:
        counts = dict(zip(deck.faces, deck.weights, strict=True))
        free = [face for face in counts if not game.is_pinned(deck.label(face), str(face))]
        if not (game.may_change(fold(deck.name)) and free and len(counts) <= _MOST_KINDS):
            continue
        spare = max(free, key=counts.__getitem__)
        knobs = {
            Knob((not game.may_drop) - count, counts[spare] - 1, max(count // 5, 1)): face
            for face, count in counts.items()
            if face in free and face != spare and (counts[spare] > 1 or count > 1 or game.may_drop)
        }
        written = game.written.mapping("decks").mapping(fold(deck.name)).get("cards")
        yield Panel([*knobs], partial(_turn, deck, written, knobs, spare))


def _turn(
    deck: Deck, written: document.Node | None, knobs: Mapping[Knob, Face], spare: Face, steps: Steps
) -> Turned:
    before = dict(zip(deck.faces, deck.weights, strict=True))
    after = before | {knobs[knob]: before[knobs[knob]] + more for knob, more in steps.items()}
    after[spare] = max(before[spare] - sum(steps.values()), 1)
    changed = [face for face in after if after[face] != before[face]]
    cards: Edit
    if deck.fields:
        cards = document.Sequence(deck.at, [_card(deck, *card) for card in after.items()])
    else:  # counts merge with the older file's counts, and replace any other way to give the cards
        merges = isinstance(written, document.Mapping) and {*map(str, before)} <= {*written.entries}
        cards = {str(face): str(after[face]) for face in (changed if merges else after)}
    said = (f"{after[f]} of {deck.card_words(f)}, in place of {before[f]}" for f in changed)
    adjustments = [Adjustment("deck", fold(deck.name), words) for words in said]
    return Turned({("decks", fold(deck.name), "cards"): cards}, adjustments)


def _card(deck: Deck, number: Face, count: int) -> document.Mapping:
    is_in_order = deck.faces[-1] == len(deck.faces)
    said = {} if is_in_order else {"card_number": str(number)}
    said |= {one.title: one.written[number] for one in deck.fields.values() if one.written[number]}
    said["count"] = str(count)
    text = partial(document.Scalar, deck.at)
    return document.Mapping(deck.at, {k: document.Entry(text(k), text(v)) for k, v in said.items()})
