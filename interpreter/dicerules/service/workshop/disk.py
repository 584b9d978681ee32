"""The Workshop's reading and writing of the shelf's files."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from dicerules.diagnostics import RulesError
from dicerules.editor.usual import stem_of
from dicerules.loading.writing import text_at, write_safely
from dicerules.service.messages import Refusal
from dicerules.text import numbered


def stamp(paths: Iterable[str]) -> str:
    """By content, since an editor may save by renaming, or twice in one tick."""
    return hashlib.sha256(ascii([text_at(path) for path in paths]).encode()).hexdigest()[:16]


def free_name(folder: str, title: str) -> str:
    stem = stem_of(title)[:40] or "my_game"
    paths = (Path(folder, f"{name}.yaml") for name in numbered(stem))
    return next(path.as_posix() for path in paths if not path.exists())


def save(path: Path, text: str, base: str | None) -> None:
    """`base` is the text that the page last saw there. Any other is someone else's work."""
    with suppress(OSError), path.open("rb") as stream:
        if stream.readline(10_000).endswith(b"\r\n"):
            text = text.replace("\n", "\r\n")
    try:
        write_safely(path, text.encode(errors="replace"), lambda found: found == base)
    except RulesError as error:
        if error.diagnostics[0].code == "file-exists":
            reason = f"{path.name} has been changed elsewhere, so it is left as it is."
            raise Refusal("changed", reason) from None
        raise Refusal("failed", "This could not be saved.", error.diagnostics) from None
