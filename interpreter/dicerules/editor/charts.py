"""Games of several charts: adding and removing one, and leading from one to another."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from dicerules.diagnostics import UsageError
from dicerules.editor.draft import Draft
from dicerules.editor.grids import grid_of, replace_cells, without_unused
from dicerules.editor.starts import CARD, OWN_CHART, DiceChoice, NewChart
from dicerules.editor.usual import free_name, one_line, usual
from dicerules.editor.yaml_text import put, remove
from dicerules.language.tree import AttributeValue, Constant, Effect, Role, Roll
from dicerules.rules.ruleset import Rules
from dicerules.rules.tables import Table


def card_of(rules: Rules) -> str:
    """The attribute that names a batter's own chart."""
    batters = (*rules.players.values(), *rules.sides[0].lineup)
    cards = (name for name, one in rules.attributes.items() if one.type == "table")
    return next((name for name in cards if any(name in one.attributes for one in batters)), CARD)


def destinations(rules: Rules) -> Iterator[str]:
    """Where a roll may lead."""
    yield from (name for name in rules.tables if _is_chart(rules, name))
    if all(card_of(rules) in batter.attributes for batter in rules.sides[0].lineup):
        yield OWN_CHART


def _is_chart(rules: Rules, name: str) -> bool:
    """And not a table in a cell, or a card that is written beside its player."""
    return name.isidentifier() and rules.tables[name].rows is not None


def destination_of(rules: Rules, effect: Effect) -> str | None:
    """None unless all that the effect does is to lead to a chart."""
    match effect.statements:
        case (Roll(table=Constant(value=str(name))),) if name in destinations(rules):
            return name
        case (Roll(table=AttributeValue() as card),) if card.name == card_of(rules):
            return OWN_CHART if card.owner.role is Role.BATTER else None
    return None


def with_chart(draft: Draft, label: str, dice: DiceChoice) -> Draft:
    """Each of its rolls is an out, to begin with."""
    label = _free_label(draft, label)
    name, text = free_name(label, "chart", draft.names("tables")), draft.source.text
    if "out" not in draft.names("outcomes"):
        text = usual()["out"].written_into(text)
    return draft.retyped(NewChart(name, dice, {}, label, otherwise="out").written_into(text))


def without_chart(draft: Draft, name: str) -> Draft:
    table = chart_named(draft, name)
    if not is_spare(draft, table):
        raise UsageError(
            "The game still uses this chart. Lead its rolls and batters elsewhere first."
        )
    grid = grid_of(table)
    changed = draft.retyped(remove(draft.source.text, ("tables", name)))
    return without_unused(changed, (cell.outcome for cell in grid.cells.values()) if grid else ())


def is_spare(draft: Draft, table: Table) -> bool:
    """Whether it is this file's own, and nothing else leads to it."""
    rules = draft.readable()
    own = {node for effect in table.effects() for node in effect.statements}
    rolls = (node.table for node in rules.nodes() if isinstance(node, Roll) and node not in own)
    used = {one.value for one in rolls if isinstance(one, Constant)}
    players = (*rules.players.values(), *(one for team in rules.sides for one in team.players))
    used |= {value for one in players for value in one.attributes.values()}
    return draft.holds(table.at) and table.name not in used


def with_label(draft: Draft, name: str, label: str) -> Draft:
    return _with_key(draft, name, "label", _free_label(draft, label, but=name))


def _free_label(draft: Draft, typed: str, but: str = "") -> str:
    label = one_line(typed, "A chart's name")
    others = (table for name, table in draft.readable().tables.items() if name != but)
    if label.lower() in (table.label.lower() for table in others):
        raise UsageError(f'There is already a chart called "{label}". Give this one another name.')
    return label


def thrown_by(draft: Draft, name: str, *, defense: bool) -> Draft:
    return _with_key(draft, name, "by", "defense" if defense else "offense")


def led(draft: Draft, table: str, rolls: Collection[str], destination: str) -> Draft:
    """The draft in which these rolls lead to another chart."""
    return replace_cells(draft, table, rolls, _roll(draft, destination))


def starting_on(draft: Draft, destination: str) -> Draft:
    """The author's sentences about the turn would no longer be true, so they go."""
    text = remove(draft.source.text, ("turn",))
    return draft.retyped(put(text, ("turn",), _roll(draft, destination), after="game"))


def chart_named(draft: Draft, name: str) -> Table:
    if name == OWN_CHART or name not in destinations(draft.readable()):
        raise UsageError("This game has no such chart.")
    return draft.readable().tables[name]


def _with_key(draft: Draft, name: str, key: str, value: str) -> Draft:
    path = ("tables", chart_named(draft, name).name, key)
    return draft.retyped(put(draft.source.text, path, value))


def _roll(draft: Draft, destination: str) -> str:
    if destination != OWN_CHART:
        return f"roll {chart_named(draft, destination).name}"
    if OWN_CHART not in destinations(draft.readable()):
        raise UsageError("The batters have no charts of their own yet. Add a kind of batter first.")
    return f"roll batter.{card_of(draft.readable())}"
