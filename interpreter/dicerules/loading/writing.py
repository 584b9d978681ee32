"""Writes a file whole or not at all, and never over something that the caller does not own."""

from __future__ import annotations

import io
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from dicerules import limits
from dicerules.diagnostics import RulesError, Source, Span, problem
from dicerules.loading.files import read_path


def write_safely(
    path: str | Path,
    content: str | bytes | BinaryIO,
    replaceable: Callable[[str], bool] | None = None,
) -> None:
    """`replaceable` is shown the text of a file that is there. Without it, that file stays."""
    content = content.encode() if isinstance(content, str) else content
    data = io.BytesIO(content) if isinstance(content, bytes) else content
    with _explained(path):
        target = Path(os.path.realpath(path))
        if not target.exists():
            with _draft(target, data) as draft:
                _create(target, draft)
        elif replaceable and (found := text_at(target)) is not None and replaceable(found):
            target.open("r+b").close()  # renaming alone would replace a read-only file
            with _draft(target, data) as draft:
                draft.chmod(target.stat().st_mode)
                draft.replace(target)
        else:
            raise FileExistsError


def write_quickly(path: Path, text: str) -> None:
    """For one of thousands of files that can be made again: it does not wait for the disk."""
    with _explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(".dicerules.tmp")
        try:
            draft.write_bytes(text.encode())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def growing(path: str | Path) -> Iterator[Callable[[str, bool], None]]:
    """A new file that is written a piece at a time, and has no name until it is whole.

    The function that it gives takes a piece, and whether the file begins again with that piece.
    """
    from tempfile import TemporaryFile

    def add(text: str, afresh: bool) -> None:
        with _explained(path):
            if afresh:
                pieces.truncate(pieces.seek(0))
            pieces.write(text.encode())
            pieces.flush()

    require_new(path)
    with _explained(path):
        pieces = TemporaryFile(dir=Path(os.path.realpath(path)).parent)  # noqa: SIM115
    try:
        yield add
        write_safely(path, pieces)
    finally:
        with suppress(OSError):  # on a full disk, which has been reported
            pieces.close()


def require_new(path: str | Path) -> None:
    """Refuses, before long work, a name that `write_safely` would refuse after it."""
    with _explained(path):
        if (target := Path(os.path.realpath(path))).exists():
            raise FileExistsError
        with _draft(target, io.BytesIO()):
            pass


@contextmanager
def _explained(path: str | Path) -> Iterator[None]:
    place = Span(Source(str(path)))
    try:
        yield
    except FileExistsError:
        mend = "It is left as it is. Give another name, or delete it first."
        raise problem(place, "file-exists", "this name is taken by something else", mend) from None
    except (OSError, ValueError) as error:
        cause = f"this file cannot be written: {getattr(error, 'strerror', error)}"
        mend = "Check that its folder exists, has room, and may be written to."
        raise problem(place, "unwritable-file", cause, mend) from None


def text_at(path: str | Path) -> str | None:
    """Only an ordinary file is read, since to read a pipe is to empty it."""
    with suppress(RulesError):
        if os.path.isfile(path):  # noqa: PTH113  Path.is_file raises on a name that is too long
            return read_path(path, most=limits.SAVED_GAME_BYTES).text
    return None


@contextmanager
def _draft(target: Path, data: BinaryIO) -> Iterator[Path]:
    """A hidden file beside the target, with the data safely in it."""
    draft = target.with_name(f".dicerules-{os.urandom(6).hex()}.tmp")
    try:
        if not _write_then_name(draft, data):
            with draft.open("xb") as stream:
                _fill(stream, data)
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _write_then_name(draft: Path, data: BinaryIO) -> bool:
    """Linux can write a file that has no name yet, so a kill during the wait leaves nothing."""
    with suppress(OSError, AttributeError):
        unnamed = os.open(draft.parent, os.O_TMPFILE | os.O_WRONLY, 0o666)
        with os.fdopen(unnamed, "wb") as stream:
            _fill(stream, data)
            # Python follows the link only if it is given a descriptor, which the path overrides.
            os.link(f"/proc/self/fd/{unnamed}", draft, src_dir_fd=unnamed)
        return True
    return False


def _fill(stream: BinaryIO, data: BinaryIO) -> None:
    data.seek(0)
    shutil.copyfileobj(data, stream)
    stream.flush()
    os.fsync(stream.fileno())


def _create(target: Path, draft: Path) -> None:
    """A link fails if another program has taken the name meanwhile, where renaming would not."""
    try:
        os.link(draft, target)
    except FileExistsError:
        raise
    except (OSError, AttributeError):  # a memory stick has no links, and nor has a browser
        target.touch(exist_ok=False)
        draft.replace(target)


def seen_from(folder: str | Path, path: str | Path) -> str:
    """How a file in `folder` names another. On Windows there may be no way but the whole path."""
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # they are on different drives
        return Path(path).absolute().as_posix()
