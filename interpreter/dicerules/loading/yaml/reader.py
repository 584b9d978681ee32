"""Builds a document from the events of PyYAML's parser, within the limits."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import yaml

from dicerules import limits
from dicerules.diagnostics import Diagnostic, Problems, Source, Span, problem
from dicerules.loading.files import BUNDLED, workbook_in
from dicerules.loading.yaml import slips
from dicerules.loading.yaml.document import Entry, Mapping, Node, Scalar, Sequence, keys_in
from dicerules.text import fold


def read_yaml(source: Source, problems: Problems) -> Mapping:
    """Raises if the file cannot be read at all. Lesser problems are noted."""
    if workbook_in(source) is not None:
        mend = "A workbook can be a roster. Rules are written as plain text, in YAML."
        raise problem(Span(Source(source.name)), "not-text", "this is not a text file", mend)
    text = slips.tidy(source)
    if len(text) > limits.NODES and yaml.__with_libyaml__:
        # The C parser finds a long file to be past a limit in a tenth of the time.
        _Reader(source, yaml.parse(text, yaml.CBaseLoader), problems).measure()
    try:
        reader = _Reader(source, _events(source.name, text), problems)
        document = reader.document()
    except yaml.YAMLError as error:
        raise slips.explain(error, Source(source.name, text), source) from None
    if not isinstance(document, Mapping):
        mend = 'Each line starts with a key and a colon, as in "name: My game".'
        raise slips.missing_space(document) or problem(
            document.at, "wrong-shape", "this file has no keys", mend
        )
    document.lost = reader.lost
    return document


def _events(name: str, text: str) -> Iterator[Any]:
    """A bundled file is read for each file that extends it, and each set-up, so it is kept.
    A saved game may give that name to any text, which is why the length matters."""
    kept = name.startswith(BUNDLED) and len(text) < 80_000
    yield from _kept_events(text) if kept else yaml.parse(text, yaml.BaseLoader)


@lru_cache(maxsize=32)
def _kept_events(text: str) -> tuple[Any, ...]:
    """The C parser is ten times as quick, and its vaguer complaints do not matter here."""
    return tuple(yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)))


def _paired(text: str) -> str:
    """JSON spells an emoji as two escapes, which PyYAML leaves as two halves."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


class _Reader:
    def __init__(self, source: Source, events: Iterator[Any], problems: Problems) -> None:
        self.source = source
        self.events = events
        self.problems = problems
        self.anchors: dict[str, tuple[Node, int, int]] = {}  # with its size and height
        self.unused: dict[str, Span] = {}
        self.size = 0  # nodes so far, counting an alias as all that it stands for
        self.deepest = 0
        self.lost: set[str] = set()

    def at(self, event: Any) -> Span:
        return Span(self.source, event.start_mark.index, event.end_mark.index)

    def document(self) -> Node:
        found: list[Node] = []
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                node = self.node(next(self.events), 1)
                if isinstance(node, Scalar) and node.blank:
                    continue
                if found:
                    mend = 'Delete the "---", or give each game a file of its own.'
                    message = "a second document starts here"
                    raise problem(self.at(event), "two-documents", message, mend)
                found.append(node)
        if not found:
            mend = '"dicerules new" writes a game to start from.'
            raise problem(Span(self.source), "empty-file", "this file is empty", mend)
        for at in self.unused.values():
            message = f'YAML drops "{at.text}", which it takes for an anchor'
            self.problems.warn(at, "cut-value", message, slips.QUOTE_IT)
        return found[0]

    def measure(self) -> None:
        """Checks the limits alone. Any other fault is left for the reading that can explain it."""
        depth = 0
        with suppress(yaml.YAMLError, UnicodeError):
            for event in self.events:
                if isinstance(event, yaml.NodeEvent):
                    self.count(event, depth + 1)
                depth += isinstance(event, yaml.CollectionStartEvent)
                depth -= isinstance(event, yaml.CollectionEndEvent)

    def count(self, event: Any, depth: int) -> None:
        length = len(getattr(event, "value", ""))
        if length > limits.VALUE_LENGTH:
            message = f"this is longer than the limit of {limits.VALUE_LENGTH:,} characters"
            raise problem(self.at(event), "limit", message, "Shorten it, or split it up.")
        self.grow(self.at(event), 1 + length // 100, depth)

    def grow(self, at: Span, nodes: int, depth: int) -> None:
        self.size += nodes
        self.deepest = max(self.deepest, depth)
        if depth > limits.NESTING:
            message = f"this is nested deeper than the limit of {limits.NESTING} levels"
            raise problem(at, "limit", message, "Move the inner part to a table of its own.")
        if self.size > limits.NODES:
            message = f"this file has more than the limit of {limits.NODES:,} keys and values"
            mend = (
                'Split it, and join it with "extends". An alias counts as all that it stands for.'
            )
            raise problem(at, "limit", message, mend)

    def node(self, event: Any, depth: int) -> Node:
        at = self.at(event)
        if isinstance(event, yaml.AliasEvent):
            return self.alias(str(event.anchor), at, depth)
        size, outer, self.deepest = self.size, self.deepest, depth
        self.anchors.pop(event.anchor, None)
        self.count(event, depth)
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            node = self.scalar(event, at)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Sequence(at, list(self.children(depth)))
        else:
            node = self.mapping(at, self.children(depth), event.flow_style)
        if event.tag:
            message = f'YAML takes "{at.text.split()[0]}" for a tag, and rule files have none'
            mend = 'In a condition, write "not" for "!". For text, use quotes. Or else delete it.'
            self.problems.error(at, "yaml-tag", message, mend)
            node = Scalar(at, broken=True)
        if event.anchor:
            self.anchors[event.anchor] = (node, self.size - size, self.deepest - depth)
        self.deepest = max(self.deepest, outer)
        return node

    def children(self, depth: int) -> Iterator[Node]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield self.node(event, depth + 1)

    def alias(self, name: str, at: Span, depth: int) -> Node:
        if name not in self.anchors:
            message = f'YAML takes "{at.text}" for an alias, and no "&{name}" ends above it'
            mend = f"An anchor cannot hold itself. {slips.IF_TEXT}"
            self.problems.error(at, "yaml-syntax", message, mend)
            return Scalar(at, broken=True)
        node, size, height = self.anchors[name]
        self.unused.pop(name, None)
        self.grow(at, size, depth + height)
        return node

    def scalar(self, event: Any, at: Span) -> Scalar:
        if event.anchor and event.value:
            anchor = at._replace(end=at.start + 1 + len(event.anchor))
            self.unused[event.anchor] = anchor
            at = at._replace(start=at.end - len(at.text[len(anchor.text) :].lstrip()))
        scalar = Scalar(
            at, _paired(event.value) if event.style == '"' else event.value, event.style or ""
        )
        if not event.tag and (slip := slips.lost_text(scalar)):
            self.problems.append(slip)
            return Scalar(at, broken=True) if slip.severity == "error" else scalar
        return scalar

    def mapping(self, at: Span, children: Iterator[Node], inline: bool) -> Mapping:
        mapping = Mapping(at)
        shared: list[Node] = []
        for key, value in zip(children, children, strict=True):
            if not isinstance(key, Scalar) or key.broken or not key.value.strip():
                if not (isinstance(key, Scalar) and key.broken):
                    mend = 'For several rolls, write "4, 18: ...", with no brackets.'
                    self.problems.error(key.at, "wrong-shape", "a key must be plain text", mend)
                mapping.broken = True
            elif key.value == "<<" and not key.style:
                if shared:
                    message = '"<<" is here twice. Here the first wins, and elsewhere the last may'
                    mend = 'Write one, as in "<<: [*first, *second]", where the first wins.'
                    self.problems.doubt(key.at, "merged-twice", message, mend)
                shared += value.items if isinstance(value, Sequence) else [value]
            elif inline and slips.has_no_colon(key, value):
                self.stray(mapping, key)
            elif first := mapping.entries.get(fold(key.value)):
                message = f'"{key.value}" is here twice'
                also = ((first.key.at, "it is first here"),)
                mend = "Delete one, or rename it."
                if isinstance(value, Mapping):
                    mend = "Put all that is under both under one of them, or rename one."
                self.lost.update(keys_in(value))
                self.problems.append(
                    Diagnostic(key.at, "duplicate-key", message, mend, related=also)
                )
                mapping.broken = True
            else:
                mapping.entries[fold(key.value)] = Entry(key, value)
        return self.share(mapping, shared) if shared else mapping

    def share(self, mapping: Mapping, shared: list[Node]) -> Mapping:
        """A shared row gives way to the mapping's own, as an extended file's does."""
        below: dict[str, Entry] = {}
        floor = 0
        for other in shared:
            if isinstance(other, Mapping) and other.entries:
                for name, entry in other.entries.items():
                    below.setdefault(name, entry._replace(layer=floor - 1 + entry.layer))
                floor += min(entry.layer for entry in other.entries.values()) - 1
            elif not (isinstance(other, Mapping) or (isinstance(other, Scalar) and other.broken)):
                mend = 'Follow it with an alias of a mapping, as in "<<: *shared".'
                self.problems.error(other.at, "wrong-shape", '"<<" has nothing to merge', mend)
        return Mapping(mapping.at, below | mapping.entries, mapping.broken)

    def stray(self, mapping: Mapping, key: Scalar) -> None:
        """A key with no colon is a piece of a neighbour, cut off by a comma."""
        if not mapping.broken:
            message = f'inside {{ }}, a comma cuts "{key.value}" off from its neighbour'
            mend = "Put quotes round the whole key or value, or give each entry its own line."
            slip = slips.missing_space(key) or problem(key.at, "split-at-comma", message, mend)
            self.problems.extend(slip.diagnostics)
        mapping.broken = True
        if mapping.entries and (not key.value[0].isdigit() or ")" in key.value):
            name, entry = next(reversed(mapping.entries.items()))
            mapping.entries[name] = entry._replace(value=Scalar(entry.value.at, broken=True))
