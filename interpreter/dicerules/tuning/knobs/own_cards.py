"""Reads the rolls of players' own cards from the rule file, and writes them back."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from math import isclose
from typing import NamedTuple

from dicerules import limits
from dicerules.diagnostics import Span
from dicerules.language.tree import Effect
from dicerules.loading.sections.cells import LISTED
from dicerules.loading.yaml import document
from dicerules.loading.yaml.document import Node, Scalar
from dicerules.tuning.cells import RowPick, TunableCell, key_of, outcomes_in
from dicerules.tuning.edits import Edit, Edits, Place
from dicerules.tuning.knobs.panel import TunableGame


class _Written(NamedTuple):
    """A cell, as the file has it."""

    place: Place  # within the card
    text: str
    among: Node  # the rows that it is one of


@dataclass(frozen=True, eq=False)
class CardRoll:
    """The least that can change: one roll, or a whole row where its rolls are not all known."""

    cell: _Written
    pick: RowPick
    chance: float
    outcomes: Sequence[str]

    @property
    def result(self) -> str:
        return self.cell.text


class OwnCard(NamedTuple):
    places: list[Place]  # players who share a card through an anchor go on having the same
    rolls: Sequence[CardRoll]

    def rewritten(self, results: Mapping[CardRoll, str]) -> Edits:
        levels = defaultdict[Place, list[CardRoll]](list)
        for roll in self.rolls:
            levels[roll.cell.place[:-1]].append(roll)
        edits = dict[Place, Edit]()
        for level, rolls in levels.items():
            changed = {r.cell.place: results[r] for r in rolls if results[r] != r.result}
            if changed and len({roll.cell.place for roll in rolls}) < len(rolls):
                edits[level] = _rows(rolls, [results[roll] for roll in rolls])
            else:
                edits |= changed
        return {(*card, *place): edit for card in self.places for place, edit in edits.items()}


def own_cards(game: TunableGame) -> dict[str, list[OwnCard]]:
    """By attribute."""
    rules = game.rules
    teams = (*rules.teams.values(), *rules.sides)
    players = (*rules.players.values(), *(player for team in teams for player in team.players))
    tables = {table.at: table for player in players for table in player.cards.values()}
    found = defaultdict[str, dict[Span, OwnCard]](dict)
    for place, said in game.players():
        for name, key, node in said:
            if table := tables.get(key.at):
                if node.at not in found[name]:
                    cells = [*islice(game.finder.cells(table), limits.TUNED_CELLS)]
                    found[name][node.at] = OwnCard([], [*_rolls(cells, dict(_cells_in(node, ())))])
                found[name][node.at].places.append((*place, name))
    return {name: [*cards.values()] for name, cards in found.items()}


def _cells_in(node: Node, place: Place) -> Iterator[tuple[Span, _Written]]:
    """Each under the span that an effect made from it has."""
    inner: list[tuple[str | int, Node]] = []
    if isinstance(node, document.Mapping):
        inner = [(name, value) for name, _, value in node if name != LISTED]
    elif isinstance(node, document.Sequence):
        inner = [*enumerate(node.items)]
    for step, value in inner:
        if isinstance(value, Scalar):
            cell = _Written((*place, step), value.value.strip(), node)
            yield value.span(0, len(value.value)), cell
        else:
            yield from _cells_in(value, (*place, step))


def _rolls(cells: Sequence[TunableCell], written: Mapping[Span, _Written]) -> Iterator[CardRoll]:
    columns = defaultdict[tuple[str, ...], float](float)
    for cell in cells:
        columns[cell.column] += cell.chance
    all_known = all(isclose(chance, 1) for chance in columns.values())
    chances = defaultdict[RowPick, float](float)
    for cell in cells:
        pick = cell.steps[-1]
        chances[pick if all_known else RowPick(pick.row.key, pick.row)] += cell.chance
    for pick, chance in chances.items():
        if isinstance(effect := pick.row.cell, Effect) and effect.at in written:
            yield CardRoll(written[effect.at], pick, chance / len(columns), outcomes_in(pick.row))


def _rows(rolls: Sequence[CardRoll], results: Sequence[str]) -> dict[str, Edit]:
    """Where all rolls are alike and each result had one range, it has one again."""
    order = [result for result, _ in groupby(roll.result for roll in rolls)]
    if len({round(roll.chance, 12) for roll in rolls}) == 1 and len(order) == len(set(order)):
        counts = Counter(results)
        results = [one for one in dict.fromkeys((*order, *results)) for _ in range(counts[one])]
    rows = dict[str, Edit]()
    for result, run in groupby(zip(rolls, results, strict=True), lambda pair: pair[1]):
        rows[key_of([roll.pick for roll, _ in run])] = result
    if isinstance(among := rolls[0].cell.among, document.Mapping):
        nested = ((name, key, node) for name, key, node in among if not isinstance(node, Scalar))
        rows |= {key.value: node for name, key, node in nested if name != LISTED}
    return rows
