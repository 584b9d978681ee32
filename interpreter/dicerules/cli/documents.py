"""Reports, rulebooks and pictures as files.

Each ends with a checksum of the rest. A file that still matches its checksum holds nothing of a
person's, so a command may replace it, and may replace no other.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable, Mapping
from hashlib import sha256
from pathlib import Path, PurePath

from dicerules.cli.output import say
from dicerules.diagnostics import UsageError
from dicerules.loading.writing import require_new, text_at, write_quickly, write_safely

HTML = (".html", ".htm")
MARKDOWN = (".md", ".markdown")
_FORMATS = {
    *HTML,
    *MARKDOWN,
    *(".svg", ".png", ".jpg", ".jpeg", ".gif", ".pdf", ".doc", ".docx", ".odt", ".rtf"),
    *(".csv", ".tsv", ".xls", ".xlsx", ".ods", ".json", ".yaml", ".yml"),
}


def require_fitting_name(name: str, suffixes: Collection[str], mend: str) -> None:
    """A file that is named for one format and holds another opens in no program."""
    suffix = PurePath(name).suffix.lower()
    if suffix in _FORMATS and suffix not in suffixes:
        raise UsageError(f'"{name}" would not be a {suffix} file. {mend}')


def require_room_for(name: str) -> None:
    """Refuses, before long work, a name that `save_document` would refuse after it."""
    if (found := text_at(name)) is None or not _is_untouched(found):
        require_new(name)


def save_document(name: str, text: str) -> None:
    """The text is HTML, SVG or Markdown, in each of which the checksum is a comment."""
    write_safely(name, _sealed(text), _is_untouched)
    say(f"Wrote {name}.")


def _seal(text: str) -> str:
    """It passes over the ends of lines, which Git and some editors change."""
    checksum = sha256("\n".join(text.rstrip().splitlines()).encode()).hexdigest()[:16]
    return f"<!-- dicerules may replace this file, unless it has been edited. {checksum} -->"


def _is_untouched(found: str) -> bool:
    text, _, last_line = found.rstrip().rpartition("\n")
    return not found or last_line == _seal(text)


def save_folder(
    name: str,
    pages: Mapping[str, Callable[[], str]],
    own_folders: Iterable[str],
    progress: Callable[[int, int], None],
) -> None:
    """Writes pages by their paths, and takes out of `own_folders` the untouched ones that are no
    longer wanted. If any page is a person's, nothing is written."""
    folder = Path(name)
    found = {path: text_at(folder / path) for path in pages}
    for path, text in found.items():
        if os.path.lexists(folder / path) and (text is None or not _is_untouched(text)):
            require_new(folder / path)
        found[path] = text and text.rstrip().rpartition("\n")[2]
    for done, (path, write) in enumerate(pages.items(), 1):
        if found[path] != _seal(text := write()):
            write_quickly(folder / path, _sealed(text))
        progress(done, len(pages))
    for file in (file for own in own_folders for file in (folder / own).glob("*.html")):
        is_wanted = file.relative_to(folder).as_posix() in pages
        if not is_wanted and (left := text_at(file)) and _is_untouched(left):
            file.unlink()


def _sealed(text: str) -> str:
    return f"{text.rstrip()}\n{_seal(text)}\n"
