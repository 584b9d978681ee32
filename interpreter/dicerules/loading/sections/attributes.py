"""What players may have: attributes as declared, or as their values suggest."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from dicerules import limits
from dicerules import text as words
from dicerules.diagnostics import Problems, RulesError, problem, suggest
from dicerules.language import scope as types
from dicerules.language.checker import check_formula
from dicerules.language.dice import DiceError, ReadAs, readings
from dicerules.language.operators import constant
from dicerules.language.scope import Scope
from dicerules.language.tree import Value
from dicerules.loading.sections.cards import CARD_KEYS
from dicerules.loading.sections.names import listed_words
from dicerules.loading.sections.numbers import read_number, usual_size
from dicerules.loading.yaml.document import Mapping, Node, Scalar, Sequence, as_mapping, as_scalar
from dicerules.rules.teams import Attribute

_TYPES = {
    "number": types.NUMBER,
    "word": types.WORD,
    "words": types.WORDS,
    "switch": types.SWITCH,
    "dice": types.DICE,
    "table": types.WORD,
}
_DECIMAL = re.compile(r"[+-]?(?:[0-9]{1,12}[.,]?|[0-9]{0,12}[.,][0-9]{1,12})")
_DICE = re.compile(r"(?:.*[-+*( ])?[0-9]*d[0-9]+(?:[-+*/) ].*)?")
_ONLY_FOR = dict.fromkeys(("min", "max", "decimals"), ("number",)) | {
    "one_of": ("word", "words", "table"),
    "grades": ("word",),
    **dict.fromkeys(CARD_KEYS, ("table",)),
}
# Yes and no, as a spreadsheet's column has them.
_TICKS = dict.fromkeys(("y", "t", "1", "x", "✓", "✔"), True) | dict.fromkeys("nf0-", False)
_BUILT_IN = ("kind", "position")


def read_attributes(
    declared: Mapping, players: Iterable[Mapping], scope: Scope, problems: Problems
) -> dict[str, Attribute]:
    """Every attribute that is declared or given to a player. Each enters the scope."""
    given: dict[str, list[tuple[Scalar, Node]]] = {name: [] for name in _BUILT_IN}
    for player in players:
        for name, key, node in player:
            given.setdefault(name, []).append((key, node))
    given.pop("name", None)

    attributes = {}
    for name, key, node in declared:
        scope.attributes[name] = types.UNKNOWN
        with problems.gathered():
            said = as_mapping(node, key.at, "type")
            attributes[name] = _declared(name, said, given.get(name, []), scope, problems)
    for name, uses in given.items():
        if name in declared:
            continue
        kind = "word" if name in _BUILT_IN else _inferred([node for _, node in uses], scope)
        attributes[name] = Attribute(uses[0][0].at if uses else declared.at, name, kind)

    for name, attribute in attributes.items():
        nodes = [node for _, node in given.get(name, [])]
        kind_of = replace(_TYPES[attribute.type], places=attribute.decimals)
        if name not in declared and nodes and all(_is_decimal(node, scope) for node in nodes):
            kind_of = types.DECIMAL
        elif attribute.graded:
            ladder = _ladder(declared.mapping(name), scope, problems)
            kind_of = kind_of.graded(attribute.one_of, ladder)
        elif kind_of in (types.WORD, types.WORDS):
            seen = {
                words.fold(word.value): None for node in nodes for word in _words(node, attribute)
            }
            usual = attribute.default[0] if attribute.default else frozenset()
            seen |= dict.fromkeys(sorted(usual) if isinstance(usual, frozenset) else [str(usual)])
            known = attribute.one_of or (scope.tables if attribute.type == "table" else seen)
            kind_of = kind_of.of(known, closed=bool(attribute.one_of))
        scope.attributes[name] = kind_of
    return attributes


def read_value(
    attribute: Attribute, node: Node, scope: Scope, problems: Problems
) -> tuple[Value, str]:
    """One player's value, and its text."""
    if isinstance(node, Mapping):
        mend = (
            f'Give one value. If this is a card, write "roll batter.{attribute.name}" in a rule, '
            f'and "{attribute.name}: {{dice: d6}}", with its own dice, under "attributes:".'
        )
        raise problem(node.at, "wrong-shape", f'"{attribute.name}" cannot have keys', mend)
    if attribute.type == "words":
        listed = _words(node, attribute)
        value = frozenset(_word(attribute, word, scope) for word in listed)
        return value, ", ".join(word.name() for word in listed)
    if not isinstance(node, Scalar):
        mend = f'Give one, or declare "{attribute.name}" under "attributes:" with "type: words".'
        raise Scalar(node.at, "list").refuse(f'"{attribute.name}" cannot be a list', mend)
    match attribute.type:
        case "number":
            return read_number(attribute, node, problems)
        case "switch":
            ticked = _TICKS.get(words.fold(node.value))
            return node.switch() if ticked is None else ticked, node.name()
        case "dice":
            return _dice(node, scope), node.name()
    return _word(attribute, node, scope), node.name()


def _declared(
    name: str, said: Mapping, given: list[tuple[Scalar, Node]], scope: Scope, problems: Problems
) -> Attribute:
    if said.broken:
        raise RulesError()
    graded = "grades" in said
    one_of = tuple(words.fold(word.name()) for word in _allowed(said, scope))
    if graded and ("one_of" in said or not 1 < len(one_of) == len(set(one_of))):
        mend = 'List each once, lowest first, as in [D, C, B, A], and leave out "one_of".'
        raise problem(said.place("grades"), "bad-value", "these are not a scale of grades", mend)
    kind = said.scalar("type")
    decimals = said.scalar("decimals")
    usual = "word" if one_of or name in _BUILT_IN else "number"
    if "dice" in said or "keys" in said:
        usual = "table"
    attribute = Attribute(
        said.at,
        name,
        kind.one_of(_TYPES, "a type of attribute") if kind else usual,
        said.prose("note"),
        decimals=decimals.number(0) if decimals else 0,
        one_of=one_of,
        spelt=tuple(word.name() for word in _allowed(said, scope)),
        graded=graded,
    )
    if name == "name" or (name in _BUILT_IN and attribute.type not in ("word", "table")):
        mend = "Choose another name." + (' Or write "type: word".' if name != "name" else "")
        raise problem(said.at, "bad-name", f'"{name}" is built in, and is a word', mend)
    for key, types_with_it in _ONLY_FOR.items():
        if key in said and attribute.type not in types_with_it:
            message = f'"{key}" means nothing for an attribute of type {attribute.type}'
            mend = f'Delete it, or write "type: {types_with_it[0]}".'
            raise problem(said.place(key), "unknown-key", message, mend)
    if decimals and attribute.decimals > limits.DECIMALS:
        message = f"this is past the limit of {limits.DECIMALS} decimal places"
        raise decimals.refuse(message, "Use fewer.", "limit")
    own = (*(node for _, node in given), said.get("default"))
    written = (node.value for node in own if isinstance(node, Scalar))
    attribute = replace(attribute, usual=usual_size(written, attribute.decimals))
    low, high = (
        read_number(attribute, bound, Problems())[0] if bound else None
        for bound in map(said.scalar, ("min", "max"))
    )
    if low is not None and high is not None and low > high:
        raise problem(said.place("max"), "bad-value", '"max" is less than "min"', "Swap them.")
    attribute = replace(attribute, low=low, high=high)
    default = said.get("default")
    return (
        replace(attribute, default=read_value(attribute, default, scope, problems))
        if default
        else attribute
    )


def _allowed(said: Mapping, scope: Scope) -> list[Scalar]:
    return listed_words(said, "grades", scope) or listed_words(said, "one_of", scope)


def _ladder(said: Mapping, scope: Scope, problems: Problems) -> tuple[Value, ...]:
    """What is thrown for each grade, if the grades are dice. A number may stand among them."""
    rungs = _allowed(said, scope)
    if {_inferred([rung], scope) for rung in rungs} - {"number"} == {"dice"}:
        with problems.gathered():
            return tuple(_dice(rung, scope) for rung in rungs)
    return ()


def _inferred(nodes: list[Node], scope: Scope) -> str:
    """The type of most of the values, so that a slip is blamed on the value that has it."""

    def type_of(node: Node) -> str:
        if not isinstance(node, Scalar):
            return "word" if isinstance(node, Mapping) else "words"  # a card of his own
        text = words.fold(node.value)
        if text in scope.tables:
            return "word"
        if text in scope.dice or _DICE.fullmatch(words.plain(node.value[:200]).lower()):
            return "dice"
        if words.whole_number(node.value) is not None:
            return "number"
        return "word" if words.switch(text) is None else "switch"

    votes = Counter(
        type_of(node) for node in nodes if not (isinstance(node, Scalar) and node.blank)
    )
    votes["dice"] += votes.pop("number", 0) if votes["dice"] else 0
    return "words" if votes["words"] else max(("word", *votes), key=lambda kind: votes[kind])


def _is_decimal(node: Node, scope: Scope) -> bool:
    """`.500` may also be the name of a table."""
    text = as_scalar(node).value
    return "." in text and bool(_DECIMAL.fullmatch(text)) and text not in scope.tables


def _words(node: Node, attribute: Attribute) -> list[Scalar]:
    if isinstance(node, Sequence):
        return [as_scalar(item) for item in node.items]
    scalar = as_scalar(node)
    if attribute.type != "words" or scalar.broken:
        return [scalar]
    return scalar.pieces(",;")


def _word(attribute: Attribute, scalar: Scalar, scope: Scope) -> str:
    word = words.fold(scalar.name())
    if attribute.type == "table" and word not in scope.tables:
        message = f'there is no table named "{scalar.value}"'
        raise scalar.refuse(message, suggest(word, scope.tables), "unknown-name")
    if attribute.one_of and word not in attribute.one_of:
        mend = suggest(word, attribute.spelt)
        raise scalar.refuse(f'"{attribute.name}" cannot be "{scalar.value}"', mend)
    return word


def _dice(scalar: Scalar, scope: Scope) -> Value:
    scalar.name()
    formula = check_formula(scalar, Scope(dice=scope.dice), types.DICE, types.NUMBER).node
    try:
        pool = constant(formula)
        if pool is None or isinstance(pool, str | frozenset):
            raise DiceError("a player's dice cannot depend on the game")
        readings(pool, ReadAs.TOTAL)
    except DiceError as error:
        raise scalar.refuse(str(error), 'Write dice, such as "d8" or "2d6 + 1".') from None
    return pool
