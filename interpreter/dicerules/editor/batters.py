"""Kinds of batter, each with a chart of his own, and the order in which they bat."""

from __future__ import annotations

from typing import NamedTuple

from dicerules.diagnostics import UsageError
from dicerules.editor.charts import card_of, chart_named, destinations
from dicerules.editor.draft import Draft
from dicerules.editor.usual import free_name, one_line
from dicerules.editor.yaml_text import put, remove
from dicerules.language.tree import AttributeValue
from dicerules.loading.yaml.document import Scalar
from dicerules.text import fold

_BATTERS, _MOST_BATTERS = 9, 30
_FREE = ("kind", "position")  # attributes that every game has


class BatterKind(NamedTuple):
    name: str
    chart: str


class Batters(NamedTuple):
    kinds: dict[str, BatterKind]
    lineup: list[str]  # empty while all batters are alike


def batters_of(draft: Draft) -> Batters | None:
    """None if the players are more than kinds with a chart each, or are in another file."""
    rules, own, whole = draft.so_far.rules, draft.so_far.document, draft.so_far.merged
    if not (rules and own and whole) or "teams" in whole:
        return None
    if any(key in whole and key not in own for key in ("players", "lineup")):
        return None
    card = card_of(rules)
    kinds = {
        fold(key): BatterKind(player.name, str(player.attributes.get(card, "")))
        for key, player in rules.players.items()
    }
    order = [fold(one.value) if isinstance(one, Scalar) else "" for one in whole.items("lineup")]
    have_charts = {kind.chart for kind in kinds.values()} <= set(destinations(rules))
    is_plain = (
        have_charts and set(order) <= kinds.keys() and rules.attributes.keys() <= {card, *_FREE}
    )
    return Batters(kinds, order) if is_plain else None


def with_new_kind(draft: Draft, name: str, chart: str) -> Draft:
    """The first kind fills the batting order."""
    batters = _batters(draft)
    key = free_name(name, "batter", batters.kinds)
    text = _written(draft, key, name, chart)
    return draft.retyped(text if batters.lineup else put(text, ("lineup",), [key] * _BATTERS))


def renamed(draft: Draft, key: str, name: str) -> Draft:
    return draft.retyped(_written(draft, key, name, _having(draft, key).kinds[key].chart))


def rolling_on(draft: Draft, key: str, chart: str) -> Draft:
    return draft.retyped(_written(draft, key, _having(draft, key).kinds[key].name, chart))


def without_kind(draft: Draft, key: str) -> Draft:
    """His places in the order go to the first of the other kinds."""
    batters, text = _having(draft, key), draft.source.text
    if heir := next((other for other in batters.kinds if other != key), None):
        text = put(text, ("lineup",), [heir if one == key else one for one in batters.lineup])
        return draft.retyped(remove(text, ("players", key)))
    if any(isinstance(node, AttributeValue) for node in draft.readable().nodes()):
        raise UsageError("The game still leads to the batter's own chart. Change that first.")
    return draft.retyped(remove(remove(text, ("players",)), ("lineup",)))


def batting_at(draft: Draft, key: str, place: int) -> Draft:
    """The leadoff man's place is 0."""
    order = _having(draft, key).lineup
    if not 0 <= place < len(order):
        raise UsageError("The batting order has no such place.")
    order[place] = key
    return draft.retyped(put(draft.source.text, ("lineup",), order))


def with_places(draft: Draft, count: int) -> Draft:
    """A new place goes to the kind who bats last."""
    order = _batters(draft).lineup
    if not order or not 1 <= count <= _MOST_BATTERS:
        raise UsageError(f"A batting order has from 1 to {_MOST_BATTERS} batters.")
    return draft.retyped(put(draft.source.text, ("lineup",), (order + order[-1:] * count)[:count]))


def _written(draft: Draft, key: str, name: str, chart: str) -> str:
    name = one_line(name, "A batter's name")
    others = (kind for other, kind in _batters(draft).kinds.items() if other != key)
    if fold(name) in (fold(kind.name) for kind in others):
        raise UsageError(f'There is already a kind of batter called "{name}". Pick another name.')
    text = put(draft.source.text, ("players", key, "name"), name)
    return put(text, ("players", key, card_of(draft.readable())), chart_named(draft, chart).name)


def _batters(draft: Draft) -> Batters:
    if not (batters := batters_of(draft)):
        raise UsageError("These players can be changed only in the text.")
    return batters


def _having(draft: Draft, key: str) -> Batters:
    if key not in (batters := _batters(draft)).kinds:
        raise UsageError("This game has no such kind of batter.")
    return batters
