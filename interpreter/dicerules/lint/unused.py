"""Warns of what a file defines and never uses."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from dicerules.codes import Code
from dicerules.diagnostics import Diagnostic, Problems, Span, closest
from dicerules.language import tree
from dicerules.language.dice import Combined, Die, dice_in
from dicerules.loading.yaml.reader import read_yaml
from dicerules.rules.kinds import KIND_NAMED
from dicerules.rules.ruleset import Rules
from dicerules.text import squeeze

_WARNINGS: dict[str, tuple[Code, str]] = {
    "outcome": ("unused-outcome", "Name it in a row or an effect"),
    "table": ("unused-table", 'Write "roll {}" somewhere'),
    "choice": ("unused-choice", 'Write "choose {}" somewhere'),
    "option": ("unused-option", 'Test it with "if"'),
    "counter": ("unused-counter", 'Test it with "if"'),
    "deck": ("unused-die", 'Name it under a table\'s "dice:"'),
    "die": ("unused-die", 'Name it under a table\'s "dice:"'),
}


def unused(rules: Rules) -> Iterator[Diagnostic]:
    """What an overlay adds to the tables and outcomes may be for some other game to use."""
    used = set(_named(rules))
    used |= {("counter", name) for name, counter in rules.counters.items() if counter.sits_out}
    defined = {("option", name): option.at for name, option in rules.options.items()}
    defined |= {("counter", name): counter.at for name, counter in rules.counters.items()}
    if not rules.recipe.overlays:
        defined |= {("outcome", name): one.at for name, one in rules.outcomes.items()}
        defined |= {("table", name): table.at for name, table in rules.tables.items()}
        defined |= {("choice", name): choice.at for name, choice in rules.choices.items()}
    if any(("die", die.name) not in used for die in rules.dice.values()):
        written = read_yaml(rules.at.source, Problems()).mapping("dice")
        defined |= {("die", rules.dice[n].name): key.at for n, key, _ in written if n in rules.dice}
    defined |= {("deck", deck.name): deck.at for deck in rules.decks}
    for (what, name), at in defined.items():
        if (what, name) not in used:
            inherited = (
                n
                for (w, n), there in defined.items()
                if w == what and there.source is not at.source
            )
            yield _warning(
                at, what, name, [*inherited] if at.source is rules.at.source else [], rules
            )


def _warning(at: Span, what: str, name: str, inherited: list[str], rules: Rules) -> Diagnostic:
    """What was meant to replace something in an extended file leaves the old one in play."""
    message = f'{what} "{at.text}" is never {"read" if what in ("option", "counter") else "used"}'
    code, mend = _WARNINGS[what]
    mend = f"{mend.format(_as_rolled(name, rules) if what == 'table' else name)}, or delete it."
    meant = closest(name, inherited)
    if what == "outcome" and (kind := KIND_NAMED.get(squeeze(name))) in inherited:
        meant = kind
    if what == "table" and inherited and not _rolls_cards(rules):
        meant = meant or inherited[0]
    if meant:
        mend = f'To replace "{meant}", give it that name. If it is new: {mend[0].lower()}{mend[1:]}'
    return Diagnostic(at, code, message, mend, "warning", likely_wrong=bool(meant))


def _as_rolled(table: str, rules: Rules) -> str:
    """A player's own card has no name that a rule could write, so it goes by his attribute."""
    for team in (*rules.teams.values(), *rules.sides):
        for player in (player for player in team.players if table in player.cards):
            for attribute, value in player.attributes.items():
                if value == table:
                    return f"{'pitcher' if player in team.pitchers else 'batter'}.{attribute}"
    return table


def _rolls_cards(rules: Rules) -> bool:
    """Then a roster may name a table that nobody in the file has."""
    return any(attribute.type == "table" for attribute in rules.attributes.values())


def _named(rules: Rules) -> Iterator[tuple[str, str]]:
    """All that is named anywhere, even by something unused, so that one slip gives one warning."""
    formulas = filter(None, (*rules.game.ends.values(), rules.game.points))
    teams = (*rules.teams.values(), *rules.sides)
    players = [player for team in teams for player in team.players]
    own_cards = {name: card for player in players for name, card in player.cards.items()}
    rules = replace(rules, tables={**rules.tables, **own_cards})
    held = {pair for p in (*players, *rules.players.values()) for pair in p.attributes.items()}
    held |= {(name, one.default[0]) for name, one in rules.attributes.items() if one.default}
    values = [value for _, value in held]
    cards, again = set[str](), set[tree.Node]()
    for table in rules.tables.values():
        inside = (node for effect in table.effects() for node in tree.walk(effect))
        again.update(node for node in inside if _table_of(node) == table.name)
    changed = set[tree.Node | None]()
    for node in (*rules.nodes(), *(node for root in formulas for node in tree.walk(root))):
        if isinstance(node, tree.Assign | tree.Roll):
            changed.add(node.counter if isinstance(node, tree.Assign) else node.into)
        match node:
            case tree.CounterValue() if node not in changed:
                yield "counter", node.name
            case tree.OutcomeCall():
                yield "outcome", node.name
            case tree.Choose():
                yield "choice", node.name
            case tree.OptionValue():
                yield "option", node.name
            case tree.Roll(table=tree.AttributeValue(name=name)):
                cards.add(name)
            case tree.Roll() if node not in again:
                yield "table", _table_of(node)
            case tree.Constant():
                values.append(node.value)
    yield from (("table", str(value)) for name, value in held if name in cards)
    pools = (value for value in values if isinstance(value, Die | Combined))
    dice = (die for pool in pools for die in dice_in(pool))
    yield from ((what, die.name) for die in dice for what in ("die", "deck"))


def _table_of(node: tree.Node) -> str:
    match node:
        case tree.Roll(table=tree.Constant(value=name)):
            return str(name)
    return ""
