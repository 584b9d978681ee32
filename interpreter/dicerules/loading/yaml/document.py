"""A YAML document in which every scalar is text and everything knows its place.

A field converts its own text, so `No`, `08` and `1927-02-30` are never guessed at.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeAlias, TypeVar

from dicerules import frozen, limits
from dicerules import text as words
from dicerules.codes import Code
from dicerules.diagnostics import RulesError, Span, problem, suggest

Word = TypeVar("Word", bound=str)

# One character of a scalar's value, as the source spells it in each style.
_CHARACTER = {
    '"': r"\\x..|(?:\\u[dD][89abAB]..)?\\u.{4}|\\U.{8}|\\[^\sntrvfNLP_]|(?P<blank>\\.|\\\n)|\S",
    "'": r"''|\S",
}


@frozen.node
class Scalar:
    at: Span
    value: str = ""
    style: str = ""  # YAML's quote or block sign, if any
    broken: bool = False  # its problem has been reported, so it gives no other

    @property
    def blank(self) -> bool:
        return not self.value and not self.style

    @cached_property
    def _places(self) -> dict[int, tuple[int, int]]:
        """Folding changes only white space, so the nth other character is the source's nth."""
        text = self.at.text
        skip = text.find("\n") + 1 if self.style in ("|", ">") else len(self.style)
        found = re.compile(_CHARACTER.get(self.style, r"\S")).finditer(text, skip)
        inked = (index for index, character in enumerate(self.value) if not character.isspace())
        return dict(zip(inked, (m.span() for m in found if not m.lastgroup), strict=False))

    def span(self, start: int, end: int) -> Span:
        """Where `value[start:end]` stands in the file."""
        if self.at.end - self.at.start != len(self.value):
            piece = self.value[start:end]
            first = self._places.get(end - len(piece.lstrip()))
            last = self._places.get(start + len(piece.rstrip()) - 1)
            if not (first and last and piece.strip()):
                return self.at
            start, end = first[0], last[1]
        return Span(self.at.source, self.at.start + start, self.at.start + end)

    def pieces(self, separator: str = ",") -> list[Scalar]:
        """The text cut at each separator, with the blanks left out."""
        found = re.finditer(rf"[^{separator}\s](?:[^{separator}]*[^{separator}\s])?", self.text())
        return [Scalar(self.span(*piece.span()), piece[0]) for piece in found]

    def refuse(self, message: str, mend: str, code: Code = "bad-value") -> RulesError:
        if self.broken:
            return RulesError()
        if self.blank:
            return problem(self.at, "missing-value", "a value is missing here", mend)
        return problem(self.at, code, message, mend)

    def text(self) -> str:
        """Prose, which may have line breaks but no other control characters."""
        doubtful = () if self.value.isprintable() else set(self.value) - {"\n", "\t"}
        if self.broken or any(map(words.is_control, doubtful)):
            raise self.refuse(
                "this text has a control character", "Delete it.", "control-character"
            )
        return self.value

    def name(self) -> str:
        """A name or a label: one line that is not empty."""
        if not (name := " ".join(self.text().split())):
            raise self.refuse("this is empty", "Write something here, or delete it.")
        if len(name) > limits.NAME_LENGTH:
            message = f"this is longer than the limit of {limits.NAME_LENGTH} characters"
            raise self.refuse(message, "Shorten it.", "limit")
        return name

    def number(self, low: int = -limits.NUMBER) -> int:
        number = words.whole_number(self.value)
        if number is None and re.fullmatch(r"[+-]?[0-9]+", self.value):
            message = f"this number is past the limit of {limits.NUMBER:,}"
            raise self.refuse(message, "Use a smaller one.", "limit")
        if number is None:
            raise self.refuse(f'"{self.value}" is not a whole number', "Write digits, such as 3.")
        if number < low:
            raise self.refuse(f"{number} is too small", f"Write {low} or more.")
        return number

    def switch(self) -> bool:
        if (value := words.switch(self.value)) is None:
            raise self.refuse(f'"{self.value}" is not yes or no', 'Write "yes" or "no".')
        return value

    def one_of(self, known: Iterable[Word], what: str) -> Word:
        spellings = {words.squeeze(word): word for word in known}
        if (word := spellings.get(words.squeeze(self.value))) is None:
            mend = suggest(words.fold(self.value), spellings.values())
            raise self.refuse(f'"{self.value}" is not {what}', mend)
        return word


@dataclass(frozen=True, eq=False)
class Sequence:
    at: Span
    items: list[Node] = field(default_factory=list)


class Entry(NamedTuple):
    key: Scalar
    value: Node
    layer: int = 0  # which file gave it, counting from the first one extended


@dataclass(eq=False)
class Mapping:
    """Its keys are folded. The getters take the shape as checked, and pass over what is not."""

    at: Span
    entries: dict[str, Entry] = field(default_factory=dict)
    broken: bool = False  # part of it was unreadable, so what it lacks is no news
    lost: set[str] = field(default_factory=set)  # of a whole file: the keys in those parts

    def __contains__(self, name: str) -> bool:
        return name in self.entries

    def __iter__(self) -> Iterator[tuple[str, Scalar, Node]]:
        return ((name, entry.key, entry.value) for name, entry in self.entries.items())

    def get(self, name: str) -> Node | None:
        return self.entries[name].value if name in self.entries else None

    def place(self, name: str) -> Span:
        """Where the key stands, or else the mapping."""
        return self.entries[name].key.at if name in self.entries else self.at

    def scalar(self, name: str) -> Scalar | None:
        return as_scalar(node) if (node := self.get(name)) else None

    def mapping(self, name: str, shorthand: str = "") -> Mapping:
        return as_mapping(self.get(name) or Mapping(self.at), self.place(name), shorthand)

    def items(self, name: str) -> list[Node]:
        """A list. One value stands for a list of one."""
        match self.get(name):
            case Sequence(items=items):
                return items
            case None | Scalar(blank=True, broken=False):
                return []
            case node:
                return [node]

    def prose(self, name: str) -> str:
        return scalar.text().strip() if (scalar := self.scalar(name)) else ""


Node: TypeAlias = Scalar | Sequence | Mapping


def keys_in(node: Node) -> Iterator[str]:
    """At any depth."""
    if isinstance(node, Mapping):
        yield from node.entries
        yield from (key for _, _, value in node for key in keys_in(value))
    elif isinstance(node, Sequence):
        yield from (key for item in node.items for key in keys_in(item))


def as_scalar(node: Node) -> Scalar:
    return node if isinstance(node, Scalar) else Scalar(node.at, broken=True)


def as_mapping(node: Node, at: Span, shorthand: str = "") -> Mapping:
    """The mapping, placed at its key. A lone value stands for `{shorthand: value}`."""
    if isinstance(node, Mapping):
        return Mapping(at, node.entries, node.broken)
    scalar = as_scalar(node)
    entries = {shorthand: Entry(Scalar(at, shorthand), scalar)} if shorthand else {}
    return Mapping(at, entries, scalar.broken)
