"""A position, a problem, and the errors that carry problems to the user.

Every failure that a user can cause is a `DiceRulesError`. Any other exception is a bug.
"""

from __future__ import annotations

import difflib
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple

from dicerules.codes import Code


@dataclass(frozen=True, eq=False)
class Source:
    """The text of one file, with `\\n` line ends, under the name that messages show."""

    name: str
    text: str = ""

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def line(self, number: int) -> str:
        start = self.line_starts[number - 1]
        end = self.text.find("\n", start)
        return self.text[start : end if end >= 0 else None]


class Span(NamedTuple):
    """A stretch of a source, as character offsets. Lines and columns count from 1."""

    source: Source
    start: int = 0
    end: int = 0

    @property
    def line(self) -> int:
        return bisect_right(self.source.line_starts, self.start)

    @property
    def column(self) -> int:
        return self.start - self.source.line_starts[self.line - 1] + 1

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"


class Respelling(str):
    """A mend that an editor can act on: where `typed` stands, `meant` should."""

    typed: str
    meant: str


def did_you_mean(typed: str, meant: str) -> Respelling:
    mend = Respelling(f'Did you mean "{meant}"?')
    mend.typed, mend.meant = typed, meant
    return mend


class MissingRating(NamedTuple):
    name: str
    read_at: Span  # by the rules


@dataclass(frozen=True)
class Diagnostic:
    """One problem: its place, its cause (`message`) and its mend.

    The texts are for people. What a program needs to know of a problem has a field of its own.
    """

    at: Span
    code: Code
    message: str
    mend: str = ""
    severity: Literal["error", "warning"] = "error"
    related: tuple[tuple[Span, str], ...] = ()
    notes: tuple[str, ...] = ()  # such as how play came to it
    likely_wrong: bool = False  # legal, so `# allow:` silences it, but an error without that
    missing: MissingRating | None = None
    cell: str = ""  # of a sheet, as the end of the message gives it

    @property
    def help(self) -> str:
        return "\n".join((self.mend, *self.notes))

    def noting(self, note: str) -> Diagnostic:
        return replace(self, notes=(*self.notes, note))

    def in_cell(self, cell: str) -> Diagnostic:
        return replace(self, message=f"{self.message} ({cell})", cell=cell)

    @property
    def cause(self) -> str:
        """The message without the cell, for a reader who has no such sheet."""
        return self.message.removesuffix(f" ({self.cell})")

    @property
    def file(self) -> str:
        return self.at.source.name

    @property
    def line(self) -> int:
        return self.at.line

    @property
    def column(self) -> int:
        return self.at.column

    def __str__(self) -> str:
        return f"{self.at}: {self.severity}[{self.code}]: {self.message}"


class DiceRulesError(Exception):
    """The base of every error that dicerules raises on purpose."""


class UsageError(DiceRulesError):
    """A wrong call: an unknown option, a bad batting order, an answer that does not fit.

    Where the mistake may have been written in a file, the mend is given apart from the sentence
    that says what is wrong, so that the two can make a diagnostic.
    """

    def __init__(self, sentence: str, mend: str = "") -> None:
        super().__init__(f"{sentence} {mend}" if mend else sentence)
        self.cause, self.mend = sentence.removesuffix("."), mend


class RulesError(DiceRulesError):
    """One or more problems in a user's files."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = in_order(diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def problem(at: Span, code: Code, message: str, help: str = "") -> RulesError:
    return RulesError(Diagnostic(at, code, message, help))


def in_order(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """Sorted by place, without the repeats that an alias or a shared base file causes."""
    unique = {(d.file, d.at.start, d.code, d.message): d for d in diagnostics}
    return tuple(unique[key] for key in sorted(unique))


class Problems(list[Diagnostic]):
    """Gathers problems, so that one pass reports them all."""

    def error(self, at: Span, code: Code, message: str, help: str = "") -> None:
        self.append(Diagnostic(at, code, message, help))

    def warn(self, at: Span, code: Code, message: str, help: str = "") -> None:
        self.append(Diagnostic(at, code, message, help, "warning"))

    def doubt(self, at: Span, code: Code, message: str, help: str, *, stop: bool = True) -> None:
        """A warning, and with `stop` one that `loading.allow` will turn into an error."""
        self.append(Diagnostic(at, code, message, help, "warning", likely_wrong=stop))

    @contextmanager
    def gathered(self) -> Iterator[None]:
        """Note a `RulesError` raised inside, and carry on after the block."""
        try:
            yield
        except RulesError as error:
            self.extend(error.diagnostics)

    def raise_errors(self) -> None:
        if any(found.severity == "error" for found in self):
            raise RulesError(*self)


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is most likely a slip for."""
    candidates = {name.casefold(): name for name in islice(known, 500)}
    typed = word.casefold()[:80]
    matches = difflib.get_close_matches(typed, candidates, n=1, cutoff=0.7)
    # Two letters swapped in a short word fall below the cut-off.
    matches += [
        name for name in candidates if name[:1] == typed[:1] and sorted(name) == sorted(typed)
    ]
    return candidates[matches[0]] if matches else None


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """The mend for an unknown word: the nearest known one, or else what is known."""
    names = list(known)
    if match := closest(word, names):
        return did_you_mean(word, match)
    return otherwise or (f"Use {listing(names, 'or')}." if names else "")


def listing(items: Iterable[object], last: str = "and", most: int = 12) -> str:
    """`a, b and c`, cut short after `most` items."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most:] = [f"{len(words) - most} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
