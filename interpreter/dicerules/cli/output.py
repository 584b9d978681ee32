"""Results go to standard output, and everything else to standard error.

All that a command prints goes through here, so that it suits the stream's width and encoding, and
so that no name in a user's file is taken for a command by a CI service that reads the log.
"""

from __future__ import annotations

import io
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment
from rich.text import Text

from dicerules.cli import progress
from dicerules.diagnostics import Diagnostic
from dicerules.render.problems.github import github_annotation
from dicerules.render.problems.text import ProblemText
from dicerules.render.terminal import respelt, respelt_text
from dicerules.text import printable

INTERRUPTED = 130  # the exit code that a shell reports after Ctrl-C
NARROWEST = 20
WIDEST = 100

# GitHub obeys "::name::" at the start of a line. It and Azure obey "##[" and "##vso[" anywhere.
_COMMAND_LINE = re.compile(r"^((?:[^\S\n]|\x1b\[[\d;]*m)*:)(?=:)", re.MULTILINE)
_COMMAND_TAG = re.compile(r"#(?=#(?:vso)?\[)", re.IGNORECASE)


class _Screen(Console):
    """It reads no markup, so users' text is shown as typed, or as nearly as the stream allows."""

    def __init__(self, *, error: bool) -> None:
        super().__init__(stderr=error, markup=False, emoji=False, highlight=False)
        self.width = min(max(self.width, NARROWEST), WIDEST)

    def render(
        self, renderable: RenderableType, options: ConsoleOptions | None = None
    ) -> Iterable[Segment]:
        if isinstance(renderable, Text):
            renderable = respelt_text(renderable, self.encoding)
        return super().render(renderable, options)


def open_streams() -> None:
    """Gives a stream that the caller has closed somewhere to go, and standard output a buffer.

    Without one, as under PYTHONUNBUFFERED, Python drops in silence what a full disk does not take.
    """
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    if isinstance(getattr(sys.stdout, "buffer", None), io.FileIO):
        whole = io.BufferedWriter(io.FileIO(sys.stdout.fileno(), "w", closefd=False))
        sys.stdout = io.TextIOWrapper(whole, sys.stdout.encoding, sys.stdout.errors)


def drop_unwritten() -> None:
    """Or Python would fail to write it again on its way out, and say so in its own words."""
    try:
        sys.stdout.flush()
    except OSError:
        _discard(sys.stdout)


def show(*parts: RenderableType, error: bool = False) -> None:
    screen = _Screen(error=error)
    with screen.capture() as captured:
        for part in parts:
            screen.print(part, crop=False)
    write(re.sub(r" +(?=(?:\x1b\[0m)?\n)", "", captured.get()), sys.stderr if error else sys.stdout)


def say(message: str) -> None:
    """A remark that is not part of the result."""
    write(f"{printable(message)}\n", sys.stderr)


def show_json(result: object) -> None:
    write_document(_COMMAND_TAG.sub(r"\\u0023", json.dumps(result, indent=2)) + "\n")


def show_problems(problems: Iterable[Diagnostic], *, error: bool = True) -> None:
    if parts := [part for found in problems for part in (ProblemText(found), "")]:
        show(*parts, error=error)


def inert(text: str) -> str:
    """Text in which a CI service finds no command."""
    return _COMMAND_TAG.sub("# ", _COMMAND_LINE.sub(r"\1 ", text))


def write(text: str, stream: TextIO | None = None) -> None:
    """Text for a person to read."""
    with _writing(stream or sys.stdout) as open_stream:
        open_stream.write(inert(respelt(text, open_stream.encoding or "utf-8")))


def write_document(text: str) -> None:
    """Text for a program to read, such as CSV or HTML. It is UTF-8, whatever the code page."""
    _write_utf_8(inert(text))


def write_annotations(problems: Iterable[Diagnostic]) -> None:
    """The only commands that a CI service is meant to obey."""
    _write_utf_8("".join(f"{github_annotation(found)}\n" for found in problems))


def _write_utf_8(text: str) -> None:
    with _writing(sys.stdout) as stream:
        if stream.isatty():
            stream.write(respelt(text.removeprefix("\ufeff"), stream.encoding))
        else:
            stream.buffer.write(respelt(text, "utf-8").encode())


@contextmanager
def _writing(stream: TextIO) -> Iterator[TextIO]:
    """A closed pipe is no error."""
    try:
        with progress.cleared():
            yield stream
            stream.flush()
    except BrokenPipeError:
        _discard(stream)


def _discard(stream: TextIO) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
