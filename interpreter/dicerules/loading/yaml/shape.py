"""Checks a document's keys and nesting against the JSON Schema.

What is wrong is reported and then mended or marked as broken, so that later checks can go on and
do not report it again. Values are left to the fields that read them.
"""

from __future__ import annotations

import json
from collections.abc import Container, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from dicerules import resources
from dicerules.diagnostics import Problems, closest, did_you_mean, listing, problem
from dicerules.loading.yaml.document import Mapping, Node, Scalar, Sequence, keys_in
from dicerules.loading.yaml.slips import missing_space

_SHAPES = {"object": "keys with values", "array": "a list"}
_LEFT_TO_FIELDS = ("enum", "pattern", "required")
_UNDERSTOOD = {"type", "properties", "additionalProperties", "items", *_LEFT_TO_FIELDS}
_UNDERSTOOD |= {"$schema", "title", "description", "examples", "default", "definitions"}
# What people call a key when they guess at it.
_OTHER_WORDS = {"deck": "dice", "draw": "dice", "hidden": "secret"}


@cache
def schema(file: Path = resources.SCHEMA) -> dict[str, Any]:
    loaded: dict[str, Any] = json.loads(file.read_text(encoding="utf-8"))
    return loaded


def check_shape(
    document: Mapping,
    problems: Problems,
    definition: str | None = None,
    file: Path = resources.SCHEMA,
) -> None:
    """`definition` names the part of the schema to check against, if not the whole."""
    _name_lone_table(document, problems)
    if file == resources.SCHEMA and not definition:
        _house_stray_table(document, problems)
    whole = schema(file)
    if _surely_fits(document, whole["definitions"][definition] if definition else whole):
        return
    validator, renamed = _validator(definition, file), True
    while renamed:  # a key that was misspelt hides what is under it
        renamed = False
        errors = list(validator.iter_errors(_plain(document)))
        for error in sorted(errors, key=lambda error: -len(error.absolute_path)):
            path = list(error.absolute_path)
            if error.validator != "additionalProperties" or _is_prose(error):
                _mark_broken(_find(document, path[:-1]), path[-1], error, problems, document.lost)
            elif mapping := _find(document, path):
                at_top = whole["properties"]
                renamed |= _mend_keys(mapping, error.schema, at_top, problems, document.lost)


def _surely_fits(node: Node, shape: Any) -> bool:
    """Most files are right, and this shows it in less time than it takes to import jsonschema."""
    if isinstance(shape, bool):
        return shape
    if "$ref" in shape:
        return _surely_fits(node, schema()["definitions"][shape["$ref"].rpartition("/")[2]])
    if not _UNDERSTOOD.issuperset(shape):
        return False
    wanted = shape.get("type", (*_SHAPES, "string"))
    match node:
        case Mapping():
            keys, others = shape.get("properties", {}), shape.get("additionalProperties", True)
            fit = (_surely_fits(value, keys.get(name, others)) for name, _, value in node)
            return _is_of("object", wanted) and all(fit)
        case Sequence():
            fit = (_surely_fits(item, shape.get("items", True)) for item in node.items)
            return _is_of("array", wanted) and all(fit)
    return node.blank or node.broken or _is_of(None, wanted)


def _is_of(found: str | None, wanted: Any) -> bool:
    """Every scalar is text here, so one kind of scalar is as good as another."""
    names = {wanted} if isinstance(wanted, str) else set(wanted)
    return found in names if found else bool(names - {*_SHAPES, "null"})


def _is_prose(error: Any) -> bool:
    """Whether a sentence has been taken for a key and a value, because it has a colon in it."""
    keys = error.schema["properties"]
    return "text" in keys and not any(closest(key, keys) for key in error.instance)


def _name_lone_table(document: Mapping, problems: Problems) -> None:
    tables = document.get("tables")
    if isinstance(tables, Mapping) and "rows" in tables and isinstance(tables.get("dice"), Scalar):
        mend = 'Put a line such as "at_bat:" under "tables:", and indent the table under that.'
        problems.error(document.place("tables"), "wrong-shape", "this table has no name", mend)
        tables.entries, tables.broken = {}, True


def _house_stray_table(document: Mapping, problems: Problems) -> None:
    """At the top, `dice` is for dice of the author's own, and `rows` means nothing."""
    if "rows" in document and "tables" not in document:
        mend = (
            'Put "dice:" and "rows:" under "tables:" and a name, as in '
            '"tables: {at_bat: {dice: 2d6, rows: ...}}".'
        )
        message = 'this table is not under "tables:"'
        problems.error(document.place("rows"), "wrong-shape", message, mend)
        for name, _, value in [*document]:
            is_own_dice = name == "dice" and isinstance(value, Mapping)
            if (
                name in ("dice", "rows", "read", "keys", "columns", "split", "label")
                and not is_own_dice
            ):
                del document.entries[name]
        document.broken = True


@cache
def _validator(definition: str | None, file: Path = resources.SCHEMA) -> Any:
    from jsonschema import Draft7Validator, ValidationError, validators

    def ignore(*_: object) -> Iterator[ValidationError]:
        return iter(())

    def fits(_: object, wanted: Any, instance: Any, __: object) -> Iterator[ValidationError]:
        found = {"dict": "object", "list": "array"}.get(type(instance).__name__)
        if instance is not None and not _is_of(found, wanted):
            yield ValidationError("wrong shape")

    overrides = {"type": fits} | dict.fromkeys(_LEFT_TO_FIELDS, ignore)
    validator = validators.extend(Draft7Validator, overrides)(schema(file))  # type: ignore[no-untyped-call]
    return validator.evolve(schema=schema()["definitions"][definition]) if definition else validator


def _plain(node: Node) -> object:
    match node:
        case Mapping():
            return {name: _plain(value) for name, _, value in node}
        case Sequence():
            return [_plain(item) for item in node.items]
    return None if node.blank or node.broken else node.value


def _find(node: Any, path: list[Any]) -> Any:
    for step in path:
        node = node.items[step] if isinstance(node, Sequence) else node.get(step)
        if node is None or isinstance(node, Scalar):  # mended already, through an alias
            return Mapping(node.at) if node else None
    return node


def _mend_keys(
    mapping: Mapping, shape: Any, at_top: Container[str], problems: Problems, lost: set[str]
) -> bool:
    known, renamed, above, adrift = list(shape["properties"]), False, None, False
    for name, entry in list(mapping.entries.items()):
        if name in known:
            above, adrift = entry, False
            continue
        del mapping.entries[name]
        key, message = entry.key, f'"{entry.key.value}" is not a key here'
        absent = [word for word in known if word not in mapping]
        if meant := closest(name, absent) or closest(_OTHER_WORDS.get(name, ""), absent):
            mapping.entries[meant], renamed, above = entry, True, None
            problems.error(key.at, "unknown-key", message, did_you_mean(key.value, meant))
            continue
        mapping.broken = True
        lost.update((name, *keys_in(entry.value)))
        if above and ((isinstance(above.value, Scalar) and above.value.blank) or name[0].isdigit()):
            if not adrift:  # the lines after it have the same slip
                message = f'this line is not indented under "{above.key.value}:"'
                mend = "Start it, and any like it, further to the right than that key."
                problems.error(key.at, "bad-indent", message, mend)
            adrift = True
            continue
        mend = f"The keys here are {listing(known, most=len(known))}."
        if twin := closest(name, known):
            mend = f'Did you mean "{twin}"? That is here already, so join the two.'
        elif name in at_top:
            mend = "Start it at the very beginning of the line."
        elif above and isinstance(above.value, Mapping):
            mend = f'If it belongs under "{above.key.value}:", indent it. {mend}'
        elif not any(word in mapping for word in known):
            mend = f"{mend} {_example(shape)}".rstrip()
        problems.error(key.at, "unknown-key", message, mend)
    return renamed


def _example(shape: Any) -> str:
    if not (examples := shape.get("examples")):
        return ""
    return f"Write it like this: {json.dumps(examples[0]).replace(chr(34), '')}"


def _mark_broken(
    parent: Node | None, step: Any, error: Any, problems: Problems, lost: set[str]
) -> None:
    if isinstance(parent, Sequence):
        node, what = parent.items[step], "this item"
        parent.items[step] = Scalar(node.at, broken=True)
    elif isinstance(parent, Mapping) and step in parent:
        entry = parent.entries[step]
        node, what = entry.value, f'"{entry.key.value}"'
        parent.entries[step] = entry._replace(value=Scalar(node.at, broken=True))
    else:
        return
    lost.update(keys_in(node))
    wanted = error.schema["type"]
    first = wanted if isinstance(wanted, str) else wanted[0]
    found = {Mapping: _SHAPES["object"], Sequence: _SHAPES["array"]}.get(type(node), "one value")
    mend = f"Write {_SHAPES.get(first, 'one value')} here."
    if isinstance(node, Mapping) and "string" in wanted:
        mend = "Write one value here. If the colon is part of the text, put quotes round it all."
    mend = _example(error.schema) or mend
    if (
        isinstance(node, Sequence)
        and node.at.source.text[node.at.start] == "-"
        and "string" not in wanted
        and any(isinstance(item, Mapping) for item in node.items)
    ):
        mend = 'Delete the "-" at the start of each of these lines.'
    slip = missing_space(node) if isinstance(node, Scalar) else None
    message = f"{what} cannot be {found}"
    problems.extend((slip or problem(node.at, "wrong-shape", message, mend)).diagnostics)
