"""Checks how outcomes, tables and choices call on one another."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter

from dicerules.diagnostics import Problems
from dicerules.language import tree
from dicerules.rules.kinds import Kind
from dicerules.rules.ruleset import Rules

_ERRORS = (Kind.ERROR, Kind.CATCHERS_INTERFERENCE)


def check_calls(rules: Rules, problems: Problems) -> None:
    _check_options(rules, problems)
    _check_charges(rules, problems)
    _check_loops(rules, problems)


def _check_options(rules: Rules, problems: Problems) -> None:
    """An option is named only by its own choice's default, or by a table that the default rolls."""
    for choice in rules.choices.values():
        for node in tree.walk(choice.default):
            picks = isinstance(node, tree.OutcomeCall) and node.name in choice.options
            if isinstance(node, tree.Statement) and not (
                picks or isinstance(node, tree.Branch | tree.Roll | tree.Assign)
            ):
                message = f'"{node.at.text}" is not an option of "{choice.name}"'
                mend = f'It only picks, as in "if outs == 2 then {list(choice.options)[-1]}".'
                problems.error(node.at, "bad-default", message, mend)
    game = rules.game
    effects = [rules.turn, game.before_half, game.before_batter, game.after_batter, game.after_half]
    effects += [outcome.effect for outcome in rules.outcomes.values()]
    effects += [one.effect for choice in rules.choices.values() for one in choice.options.values()]
    for node in (node for effect in effects for node in tree.walk(effect)):
        if isinstance(node, tree.OutcomeCall) and node.name not in rules.outcomes:
            message = f'"{node.at.text}" is an option of a choice, not an outcome'
            mend = 'Offer the choice with "choose", or add an outcome of this name.'
            problems.error(node.at, "unknown-name", message, mend)


def _check_charges(rules: Rules, problems: Problems) -> None:
    """An outcome with no kind may lead to an error."""
    for node in rules.nodes():
        if isinstance(node, tree.OutcomeCall) and node.by:
            outcome = rules.outcomes.get(node.name)
            if not outcome or outcome.scored_as not in (None, *_ERRORS):
                message = f'"{node.name}" is not an error, so it is charged to nobody'
                mend = f'Delete "by {node.by.at.text}", or give the outcome "scored_as: error".'
                problems.error(node.at, "wrong-type", message, mend)


def _check_loops(rules: Rules, problems: Problems) -> None:
    """The language has no loops, so only a throw or a choice may lead back to an outcome."""
    effects: dict[str, Iterable[tree.Node]] = {n: [o.effect] for n, o in rules.outcomes.items()}
    for name, table in rules.tables.items():
        if table.rows and not table.parts:
            cells = (row.cell for row in table.rows.walk())
            effects[f"table {name}"] = [cell for cell in cells if isinstance(cell, tree.Effect)]
    calls = {name: dict(_calls(nodes)) for name, nodes in effects.items()}
    try:
        TopologicalSorter(calls).prepare()
    except CycleError as error:
        loop = error.args[1][::-1]
        message = f"this goes round for ever: {' calls '.join(loop)}"
        mend = "Write out the moves in one of them. To roll again, roll a table."
        problems.error(calls[loop[-2]][loop[-1]].at, "endless-outcome", message, mend)


def _calls(effects: Iterable[tree.Node]) -> Iterator[tuple[str, tree.Node]]:
    for node in (node for effect in effects for node in tree.walk(effect)):
        match node:
            case tree.OutcomeCall(name=name):
                yield name, node
            case tree.Roll(table=tree.Constant(value=name)):
                yield f"table {name}", node
