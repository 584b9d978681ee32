"""Spells changes to a game's merged files as the sections of a file that extends them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import TypeAlias

from dicerules.loading.yaml import document
from dicerules.loading.yaml.document import Node, Scalar
from dicerules.loading.yaml.spelling import spelt

Place: TypeAlias = tuple[str | int, ...]  # folded keys, and places in lists
Edit: TypeAlias = "str | Node | Mapping[str, Edit]"  # what is to stand at a place
Edits: TypeAlias = Mapping[Place, Edit]
_Plain: TypeAlias = "str | list[_Plain] | dict[str, _Plain] | None"

_WIDTH = 100


def sections(written: document.Mapping, edits: Edits) -> str:
    whole = _changed(written, edits, merges=True)
    assert isinstance(whole, dict)
    lines = (line for name in whole for line in ("", *_lines(f"{name}:", whole[name], top=True)))
    return "".join(f"{line}\n" for line in lines)


def _changed(node: Node | None, edits: Edits, *, merges: bool) -> _Plain:
    """Keys merge with the older file's, so only those that change are given. A list replaces the
    older one, so it is given whole."""
    if () in edits:
        return _plain(edits[()])
    under = defaultdict[str | int, dict[Place, Edit]](dict)
    for (step, *rest), edit in edits.items():
        under[step][tuple(rest)] = edit
    if isinstance(node, document.Sequence):
        return [_changed(item, under[n], merges=False) for n, item in enumerate(node.items)]
    if isinstance(node, Scalar) and not edits:
        return None if node.blank else node.value
    entries = node.entries if isinstance(node, document.Mapping) else {}
    kept = [name for name in entries if name in under or not merges]
    return {
        entries[name].key.value if name in entries else name: _changed(
            entries[name].value if name in entries else None, under[name], merges=merges
        )
        for name in dict.fromkeys((*kept, *map(str, under)))
    }


def _plain(edit: Edit) -> _Plain:
    if isinstance(edit, Mapping):
        return {key: _plain(value) for key, value in edit.items()}
    return edit if isinstance(edit, str) else _changed(edit, {}, merges=False)


def _lines(lead: str, value: _Plain, *, top: bool = False) -> Iterator[str]:
    """What holds nothing but text takes one line, as does all else that fits on one."""
    if isinstance(value, dict | list) and value:
        inner = value.values() if isinstance(value, dict) else value
        is_deep = any(isinstance(one, dict | list) for one in inner)
        if top or (is_deep and len(_inline(value)) > _WIDTH):
            leads = [f"{spelt(key)}:" for key in value] if isinstance(value, dict) else None
            pairs = zip(leads or ["-"] * len(value), inner, strict=True)
            first, *rest = (line for pair in pairs for line in _lines(*pair))
            yield from [f"- {first}"] if lead == "-" else [lead, f"  {first}"]
            yield from (f"  {line}" for line in rest)
            return
    yield f"{lead} {spelt(value) if isinstance(value, str) else _inline(value)}".rstrip()


def _inline(value: _Plain) -> str:
    if isinstance(value, dict):
        pairs = (f"{spelt(key, inline=True)}: {_inline(one)}" for key, one in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return "" if value is None else spelt(value, inline=True)
