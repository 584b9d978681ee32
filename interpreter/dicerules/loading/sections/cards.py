"""A player's own card: a table that is written in his entry, and not under `tables`."""

from __future__ import annotations

from copy import copy
from dataclasses import replace

from dicerules import limits
from dicerules.diagnostics import Problems, RulesError, Source, Span, problem
from dicerules.loading.sections.names import Names, parts_of
from dicerules.loading.sections.tables import TableReader
from dicerules.loading.yaml.document import Entry, Mapping, Scalar, Sequence
from dicerules.rules.tables import Table
from dicerules.text import fold

# An attribute gives these to every such card.
CARD_KEYS = ("dice", "read", "keys", "columns", "split")


class CardReader:
    def __init__(self, declared: Mapping, names: Names) -> None:
        self.names = names
        entries = ((name, declared.mapping(name).entries) for name in declared.entries)
        forms = {
            name: {key: said[key] for key in CARD_KEYS if key in said} for name, said in entries
        }
        self.forms = {name: form for name, form in forms.items() if form}
        self._owners: dict[str, dict[Span, int]] = {}  # the cards of players who share a name

    def depth(self, attribute: str) -> int:
        """How many levels of rows such a card has."""
        form = Mapping(Span(Source("")), self.forms[attribute])
        keys, has_parts = len(form.items("keys")), bool(parts_of(form))
        dice = form.scalar("dice")
        picks_a_row = dice is not None and fold(dice.value) not in self.names.scope.cards
        return (keys or len(parts_of(form))) if has_parts else keys + picks_a_row

    def read(
        self, attribute: str, owner: str, key: Scalar, card: Mapping | Sequence, problems: Problems
    ) -> tuple[str, dict[str, Table]]:
        """Its name, and the tables that it adds to the game. No author's name has a space."""
        if isinstance(card, Mapping) and "rows" in card:
            own = card.entries
        else:
            own = {"rows": Entry(key, card)}
        said = Mapping(key.at, self.forms.get(attribute, {}) | own)
        if "dice" not in said and "keys" not in said:
            mend = f'Say under "attributes:" what is thrown: "{attribute}: {{dice: 2d6}}".'
            raise problem(key.at, "missing-value", "this card has no dice", mend)
        label = f"{owner}'s {attribute}"
        namesakes = self._owners.setdefault(label, {})
        number = namesakes.setdefault(card.at, len(namesakes))
        name = label + "'" * number
        # A slip that was reported for one card must still stop the next from loading.
        names, before = copy(self.names), len(problems)
        names.scope = replace(names.scope, reported=set(), loose_dice={}, problems=problems)
        reader = TableReader(names, problems)
        reader.read_unchecked(name, Scalar(key.at, label[: limits.NAME_LENGTH]), said, "offense")
        if any(found.severity == "error" for found in problems[before:]):
            raise RulesError()
        shared = self.names.scope.loose_dice  # which must stay in the game when he leaves it
        return name, {one: table for one, table in reader.finished().items() if one not in shared}
