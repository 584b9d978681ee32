"""Changes one key or value of a YAML text, and leaves every other character as it was."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TypeAlias

from dicerules.diagnostics import Problems, Source, UsageError
from dicerules.loading.yaml import document
from dicerules.loading.yaml.document import Entry, Mapping, Node, Scalar
from dicerules.loading.yaml.reader import read_yaml
from dicerules.loading.yaml.spelling import spelt
from dicerules.text import fold

Path: TypeAlias = Sequence[str]
Value: TypeAlias = str | list[str]

_UP_TO_CLOSE = re.compile(r"(?:[\s,]|#.*)*[]}]")
_COLON = re.compile(r"\s*:")
SHARED = "This part of the file is shared with another, so change it in the text."


def put(text: str, path: Path, value: Value, *, after: str | None = None) -> str:
    """Sets a value. A new key goes after the key `after`, or else last."""
    mapping, entry, rest = _follow(text, path)
    inline = _is_inline(mapping)
    if entry is None:
        return _insert(text, mapping, rest, value, after)
    start, end = _value_span(text, entry)
    is_block = isinstance(entry.value, Scalar) and entry.value.style in ("|", ">")
    if is_block or isinstance(entry.value, document.Sequence):
        start = _after_colon(text, entry)  # the whole block goes, with its sign
    gap = "" if text[start - 1].isspace() else " "
    if not rest:
        return text[:start] + gap + _spelt(value, inline=inline) + text[end:]
    if inline or start < end:
        return text[:start] + gap + "{" + _flow(rest, value) + "}" + text[end:]
    end = _line_end(text, end)
    return text[:end] + _block(rest, value, entry.key.at.column + 1) + text[end:]


def put_item(text: str, path: Path, place: int, value: str) -> str:
    """Sets one item of a list."""
    _, entry, _ = _follow(text, path)
    items = entry.value.items if entry and isinstance(entry.value, document.Sequence) else []
    if not entry or place >= len(items) or items[place].at.start < entry.value.at.start:
        raise UsageError(SHARED)
    new = spelt(value, inline=_is_inline(entry.value))
    return text[: items[place].at.start] + new + text[_end(text, items[place]) :]


def rekey(text: str, path: Path, key: str) -> str:
    mapping, entry, rest = _follow(text, path)
    if entry is None or rest:
        raise UsageError(SHARED)
    at = entry.key.at
    return text[: at.start] + spelt(key, inline=_is_inline(mapping)) + text[at.end :]


def remove(text: str, path: Path) -> str:
    """Takes a key out, if it is there, with its value and any comment on its lines."""
    mapping, entry, rest = _follow(text, path)
    if entry is None or rest:
        return text
    start, end = entry.key.at.start, _value_span(text, entry)[1]
    if not _is_inline(mapping):
        return text[: text.rfind("\n", 0, start) + 1] + text[_line_end(text, end) + 1 :]
    if comma := re.compile(r"\s*,[ \t]*").match(text, end):
        return text[:start] + text[comma.end() :]
    return re.sub(r",[ \t]*\Z", "", text[:start]) + text[end:]


def _follow(text: str, path: Path) -> tuple[Mapping, Entry | None, Path]:
    """The deepest mapping on the path, its entry if it has one, and the keys still to go."""
    mapping = read_yaml(Source("", text), Problems())
    while True:
        entry = _own(mapping).get(fold(path[0]))
        if entry is None:
            if fold(path[0]) in mapping and len(path) > 1:
                raise UsageError(SHARED)
            return mapping, None, path
        if entry.value.at.start < entry.key.at.end:
            raise UsageError(SHARED)
        if len(path) == 1 or not isinstance(entry.value, Mapping):
            return mapping, entry, path[1:]
        mapping, path = entry.value, path[1:]


def _own(mapping: Mapping) -> dict[str, Entry]:
    """Without those that `<<` brings in."""
    return {name: entry for name, entry in mapping.entries.items() if entry.layer == 0}


def _insert(text: str, mapping: Mapping, path: Path, value: Value, after: str | None) -> str:
    entries = _own(mapping)
    if not entries:
        if mapping.entries or not _is_inline(mapping):
            raise UsageError(SHARED)
        return text[: mapping.at.end] + _flow(path, value) + text[mapping.at.end :]
    last = entries.get(fold(after or ""), [*entries.values()][-1])
    end = _value_span(text, last)[1]
    if _is_inline(mapping):
        return f"{text[:end]}, {_flow(path, value)}{text[end:]}"
    end, indent = _line_end(text, end), last.key.at.column - 1
    is_section = len(path) > 1 or isinstance(last.value, Mapping)
    gap = "\n" if is_section and not indent else ""  # a blank line between sections
    return text[:end] + gap + _block(path, value, indent) + (text[end:] or "\n")


def _flow(path: Path, value: Value) -> str:
    keys = ": {".join(spelt(key, inline=True) for key in path)
    return f"{keys}: {_spelt(value, inline=True)}{'}' * (len(path) - 1)}"


def _block(path: Path, value: Value, indent: int) -> str:
    keys = (f"\n{' ' * (indent + 2 * depth)}{spelt(key)}:" for depth, key in enumerate(path))
    return f"{''.join(keys)} {_spelt(value)}"


def _spelt(value: Value, *, inline: bool = False) -> str:
    if isinstance(value, str):
        return spelt(value, inline=inline)
    return f"[{', '.join(spelt(item, inline=True) for item in value)}]"


def _is_inline(node: Node) -> bool:
    return node.at.text.endswith(("{", "["))


def _after_colon(text: str, entry: Entry) -> int:
    colon = _COLON.match(text, entry.key.at.end)
    return colon.end() if colon else entry.key.at.end


def _value_span(text: str, entry: Entry) -> tuple[int, int]:
    start = _after_colon(text, entry)
    if entry.value.at.start < entry.key.at.end:
        alias = re.compile(r"\s*\*[^\s,\]}]+").match(text, start)
        return start, alias.end() if alias else start
    if isinstance(entry.value, Scalar) and entry.value.blank:
        return start, start
    return entry.value.at.start, _end(text, entry.value)


def _end(text: str, node: Node) -> int:
    """A document knows only where its mappings and lists open."""
    if isinstance(node, Scalar):
        return node.at.start + len(node.at.text.rstrip())
    if isinstance(node, document.Sequence):
        ends = [_end(text, item) for item in node.items]
    else:
        ends = [_value_span(text, entry)[1] for entry in _own(node).values()]
    end = max([node.at.end, *ends])
    if not _is_inline(node):
        return end
    if not (closing := _UP_TO_CLOSE.match(text, end)):
        raise UsageError(SHARED)
    return closing.end()


def _line_end(text: str, position: int) -> int:
    end = text.find("\n", position)
    return end if end >= 0 else len(text)
