"""Finds files and decodes them, however they were saved."""

from __future__ import annotations

import base64
import os
import posixpath
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from dicerules import limits, resources
from dicerules.diagnostics import RulesError, Source, Span, problem, suggest
from dicerules.text import fold

BUNDLED = "<bundled>/"
YAML_SUFFIXES = (".yaml", ".yml")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".ods")
_WORKBOOK = "data:application/zip;base64,"
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252", "mac_roman")


def read(name: str, stream: BinaryIO, most: int = limits.FILE_BYTES) -> Source:
    """A workbook is kept whole, spelt as text, so that it can go wherever a file's text goes."""
    data = stream.read(most + 1)
    if len(data) > most:
        raise _too_large(name, most)
    if name.lower().endswith(WORKBOOK_SUFFIXES) and data.startswith(b"PK\3\4"):
        return Source(name, _WORKBOOK + base64.b64encode(data).decode())
    return Source(name, re.sub(r"\r\n?", "\n", _decode(name, data)))


def read_path(path: str | Path, name: str | None = None, most: int = limits.FILE_BYTES) -> Source:
    name = name or str(path)
    try:
        with Path(path).open("rb") as stream:
            return read(name, stream, most)
    except (OSError, ValueError) as error:
        if os.path.isdir(path):  # noqa: PTH112  Path.is_dir raises on a name that is too long
            cause, mend = "this is a folder", "Name a file inside it."
        elif isinstance(error, FileNotFoundError):
            cause, mend = "there is no such file", "Check the spelling and the folder."
        else:
            cause = f"this file cannot be read: {getattr(error, 'strerror', error)}"
            mend = "Check its name, and that you may read it."
        raise problem(Span(Source(name)), "unreadable-file", cause, mend) from None


def workbook_in(source: Source) -> bytes | None:
    if source.name.lower().endswith(WORKBOOK_SUFFIXES) and source.text.startswith(_WORKBOOK):
        with suppress(ValueError):
            return base64.b64decode(source.text[len(_WORKBOOK) :])
    return None


def _decode(name: str, data: bytes) -> str:
    if name.startswith(BUNDLED):
        return data.decode()
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)[
        "encoding"
    ]
    text = data.decode(encoding, "replace") if encoding else None
    if text is None or "\0" in text:
        mend = "Save it as plain text (UTF-8). A roster may also be an .xlsx or .ods workbook."
        raise problem(Span(Source(name)), "not-text", "this is not a text file", mend)
    return text


def _too_large(name: str, most: int = limits.FILE_BYTES) -> RulesError:
    message = f"this file is larger than the limit of {most:,} bytes"
    return problem(Span(Source(name)), "limit", message, 'Split it, and join it with "extends".')


def bundled_names() -> dict[str, str]:
    """The file name for each bundled game and overlay."""
    paths = resources.bundled_games() | resources.bundled_overlays()
    return {
        name: BUNDLED + path.relative_to(resources.RULESETS).as_posix()
        for name, path in paths.items()
    }


class Files:
    """The files that make up a rule set. It keeps the text of each one that it opens.

    Sealed, it holds only the copies that it was given, and never looks at the disk. A path
    that `may_read` turns down is as good as missing, and nothing shows whether it is there.
    """

    def __init__(
        self,
        copies: Mapping[str, str] | None = None,
        *,
        sealed: bool = False,
        looked_at: set[str] | None = None,
        may_read: Callable[[str], bool] | None = None,
    ) -> None:
        self.copies = dict(copies or {})
        self.sealed = sealed
        self.looked_at = set() if looked_at is None else looked_at  # on disk, found or not
        self.may_read = may_read or (lambda _: True)
        self._sources: dict[str, Source] = {}

    @property
    def opened(self) -> dict[str, str]:
        """The copies that have been of use."""
        return {name: source.text for name, source in self._sources.items()}

    def open(self, reference: str, mentioned_at: Span | None = None) -> Source:
        """A path, relative to the file that mentions it, or else the name of a bundled file."""
        folder = posixpath.dirname(mentioned_at.source.name) if mentioned_at else ""
        path = reference if reference in self.copies and not folder else _join(folder, reference)
        short = re.sub(r"^(?:\./)?rulesets/(?:overlays/)?(.*)\.yaml$", r"\1", _slashes(reference))
        kept = {PurePosixPath(name).stem: name for name in self.copies if name.startswith(BUNDLED)}
        for name in (path, (kept if self.sealed else bundled_names()).get(fold(short))):
            if name and self._exists(name):
                return self._source(name)
        if not self.sealed and os.path.isdir(path) and not mentioned_at:  # noqa: PTH112
            return read_path(path)  # which says that it is a folder
        raise self._missing(reference, path, mentioned_at)

    def open_roster(self, reference: str) -> Source:
        path = reference if reference in self.copies else _join("", reference)
        if not self._exists(path):
            mend = suggest(
                reference, self._beside(reference, path), "Check the spelling and the folder."
            )
            raise problem(Span(Source(reference)), "missing-file", "there is no such roster", mend)
        return self._source(path)

    def open_sheet(self, reference: str, mentioned_at: Span) -> Source:
        path = _join(posixpath.dirname(mentioned_at.source.name), reference)
        if not self._exists(path):
            mend = suggest(reference, self._beside(reference, path), "Put it beside the rule file.")
            if not self.may_read(path):
                mend = "The page reads a sheet only if the rule file on the disk already names it."
            raise problem(mentioned_at, "missing-file", f'there is no sheet "{reference}"', mend)
        return self._source(path)

    def _exists(self, name: str) -> bool:
        if name in self.copies or self.sealed:
            return name in self.copies
        if not (name in bundled_names().values() or self.may_read(name)):
            return False
        self.looked_at.add(_on_disk(name))
        return os.path.exists(_on_disk(name)) and not os.path.isdir(_on_disk(name))  # noqa: PTH110, PTH112

    def _source(self, name: str) -> Source:
        if name not in self.copies:
            self.copies[name] = read_path(_on_disk(name), name).text
        source = self._sources.setdefault(name, Source(name, self.copies[name]))
        if len(workbook_in(source) or source.text) > limits.FILE_BYTES:
            raise _too_large(name)
        return source

    def _beside(self, reference: str, path: str) -> list[str]:
        """The files in the folder where one was looked for, spelt as it was."""
        with suppress(OSError, ValueError):
            hidden = self.sealed or not self.may_read(path)
            near = [] if hidden else sorted(Path(posixpath.dirname(path)).iterdir())
            names = (
                file.name
                for file in near
                if file.suffix in (*YAML_SUFFIXES, ".csv", *WORKBOOK_SUFFIXES)
            )
            return [posixpath.join(posixpath.dirname(reference), name) for name in names]
        return []

    def _missing(self, reference: str, path: str, at: Span | None) -> RulesError:
        known = [*self._beside(reference, path), *bundled_names()]
        mend = suggest(
            reference, known, 'Check the path. "dicerules list" shows the bundled games.'
        )
        if not self.may_read(path) and re.search(r"[/.]", reference):
            mend = "The page reads only rule files in the folder that it was started with."
        if at and "," in reference:
            mend = f'For several files, write "extends: [{reference}]".'
        message = f'there is no file or bundled game "{reference}"'
        return problem(at or Span(Source(reference)), "missing-file", message, mend)


def _slashes(path: str) -> str:
    return path.replace(os.sep, "/")


def _join(folder: str, reference: str) -> str:
    absolute = Path(reference).is_absolute()
    return posixpath.normpath(posixpath.join("" if absolute else folder, _slashes(reference)))


def as_typed(name: str) -> str:
    """A bundled file goes by its short name."""
    return PurePosixPath(name).stem if name.startswith(BUNDLED) else name


def _on_disk(name: str) -> str:
    return str(resources.RULESETS / name[len(BUNDLED) :]) if name.startswith(BUNDLED) else name
