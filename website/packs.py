"""Sorts Python's files into packs, so that a browser fetches little that it has no use for."""

from __future__ import annotations

import gzip
import io
import tarfile
from collections import defaultdict
from collections.abc import Collection
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import TypeAlias
from zipfile import ZipFile, ZipInfo

Files: TypeAlias = dict[str, bytes]  # by name in an archive

_CODE = (".py", ".pyc", ".so")


def files_in(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def top_of(name: str) -> str:
    """The package that a file is in."""
    return name.partition("/")[0].partition(".")[0]


def module_of(name: str) -> str | None:
    """None for a file of data."""
    path = PurePosixPath(name)
    if path.suffix not in _CODE:
        return None
    parts = (*path.parent.parts, path.name.partition(".")[0])
    return ".".join(part for part in parts if part not in ("__pycache__", "__init__"))


def split(files: Files, needed: Collection[str]) -> tuple[Files, dict[str, Files]]:
    """The modules that are needed at once, with their packages' data; and the rest, by package."""
    first: Files = {}
    later: dict[str, Files] = defaultdict(dict)
    for name, data in files.items():
        top = top_of(name)
        is_first = (module_of(name) or top) in needed or not top.isidentifier()
        (first if is_first else later[top])[name] = data
    return first, later


def modules_in(files: Files) -> list[str]:
    """Those whose import calls for the pack. A module's package is always imported before it."""
    modules = {module for name in files if (module := module_of(name))}
    return sorted(module for module in modules if module.rpartition(".")[0] not in modules)


def as_tar(files: Files) -> bytes:
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


def as_zip(files: Files) -> bytes:
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content)
    return data.getvalue()


def add_pack(site: Path, stem: str, archive: bytes) -> str:
    """Its name changes with its contents, so no cache can mix two builds.

    It is compressed here, since not every host would, and has an ending that no host acts on.
    """
    name = f"runtime/{stem}-{sha256(archive).hexdigest()[:10]}.pack"
    (site / name).parent.mkdir(parents=True, exist_ok=True)
    (site / name).write_bytes(gzip.compress(archive, 6, mtime=0))
    return name
