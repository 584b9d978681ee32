"""Reads the tests inside a rule file."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from dicerules.diagnostics import Problems, RulesError, problem, suggest
from dicerules.language.facts import OF_PLAYERS
from dicerules.language.tree import BASE_STATES, BASES, occupied_in
from dicerules.loading.sections.names import Names, counter_value
from dicerules.loading.yaml.document import Mapping, Node, Scalar, Sequence, as_mapping, as_scalar
from dicerules.rules.kinds import Kind
from dicerules.rules.ruleset import ALL_SETTINGS
from dicerules.rules.situation import HALVES, SIDES, Example, Expectation, Situation
from dicerules.text import fold

_TALLIES = {key.rpartition(".")[2] for key, fact in OF_PLAYERS.items() if fact.tally}


def read_examples(document: Mapping, names: Names, problems: Problems) -> tuple[Example, ...]:
    examples = []
    for number, item in enumerate(document.items("examples"), 1):
        with problems.gathered():
            examples.append(_example(as_mapping(item, item.at), number, names))
    return tuple(examples)


def _example(said: Mapping, number: int, names: Names) -> Example:
    given, expect = said.mapping("given"), said.mapping("expect")
    if said.broken or given.broken or expect.broken:
        raise RulesError()
    if not expect.entries:
        mend = 'Add what should hold afterwards, as in "expect: {runs: 1}".'
        raise problem(said.at, "missing-value", "this example expects nothing", mend)
    moment: dict[str, Any] = {"counters": {}}
    settings = {}
    for name, key, node in given:
        if name in _GIVEN:
            moment[name] = _GIVEN[name](node)
        elif name in names.options or (name in ALL_SETTINGS and name not in names.counters):
            settings[name] = as_scalar(node).name()
        else:
            known = [*_GIVEN, *names.options, *ALL_SETTINGS]
            moment["counters"][name] = _counter(name, key, node, names, known)
    expectations = []
    for name, key, node in expect:
        if name == "outcome":
            value: object = as_scalar(node).one_of(names.scope.calls, "an outcome")
        elif name in _EXPECTED:
            value = _EXPECTED[name](node)
        else:
            value = _counter(name, key, node, names, [*_EXPECTED, "outcome"])
        expectations.append(Expectation(key.at, name, value))
    rolls = tuple((text.text(), text.at) for text in map(as_scalar, said.items("rolls")))
    title = said.scalar("name")
    name, at = (title.name(), title.at) if title else (f"example {number}", said.at)
    return Example(at, name, Situation(**moment), given.at, settings, rolls, tuple(expectations))


def _counter(name: str, key: Scalar, node: Node, names: Names, known: list[str]) -> int | str:
    counter = name.rpartition(".")[2]
    tally = counter != name and counter in _TALLIES
    if counter in names.counters:
        held = names.counters[counter]
        return held.shown(counter_value(name, as_scalar(node), held.one_of))
    if counter in names.scope.held_words:
        raise RulesError()
    if counter in names.scope.counters or tally:
        return as_scalar(node).number()
    if counter in names.scope.options:
        raise (
            RulesError()
            if counter not in names.options
            else key.refuse(
                f'the option "{key.value}" cannot change in play',
                'Put it under "given".',
                "unknown-key",
            )
        )
    mend = suggest(name, [*known, *names.counters])
    raise key.refuse(f'"{key.value}" is not a key here, or a counter', mend, "unknown-key")


def _bases(node: Node) -> list[str] | dict[str, str]:
    if isinstance(node, Mapping):
        return {key.one_of(BASES, "a base"): as_scalar(who).name() for _, key, who in node}
    if isinstance(node, Scalar) and fold(node.value) in BASE_STATES:
        return occupied_in(fold(node.value))
    items = node.items if isinstance(node, Sequence) else node.pieces()
    occupied = {as_scalar(item).one_of(BASES, "a base") for item in items}
    return [base for base in BASES if base in occupied]


def _pair(node: Node) -> tuple[int, ...]:
    sides = as_mapping(node, node.at)
    return tuple(figure.number() if figure else 0 for figure in map(sides.scalar, SIDES))


def _count(node: Node) -> int:
    return as_scalar(node).number(0)


def _switch(node: Node) -> bool:
    return as_scalar(node).switch()


def _name(node: Node) -> str:
    return as_scalar(node).name()


_MOMENT: dict[str, Callable[[Node], object]] = {
    "inning": lambda node: as_scalar(node).number(1),
    "half": lambda node: as_scalar(node).one_of(HALVES, "a half of an inning"),
    "outs": _count,
    "bases": _bases,
    "score": _pair,
    "batter": _name,
    "pitcher": _name,
}
_GIVEN = _MOMENT | {"inning_runs": _pair}
_EXPECTED = _MOMENT | {
    "runs": _count,
    "hits": _count,
    "rbi": _count,
    "scored_as": lambda node: as_scalar(node).one_of(Kind, "a scoring kind"),
    "half_over": _switch,
    "finished": _switch,
    "winner": lambda node: as_scalar(node).one_of((*SIDES, "tie"), "a winner"),
}
