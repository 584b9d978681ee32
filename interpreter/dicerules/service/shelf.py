"""The files and folders that a host keeps for the page: rule files, rosters and books.

A name that comes from a page becomes a path here, and nowhere else.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path, PurePath

from dicerules.loading.kinds import Sort, files_in, sort_at
from dicerules.service.messages import Refusal


@dataclass(frozen=True)
class Shelf:
    """Names are spelt as on the command line: `my_game.yaml`, or `1927/league.yaml` for `1927`."""

    folders: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    locked: str = ""  # why this caller may not write, if he may not

    @classmethod
    def of(cls, given: Iterable[str]) -> Shelf:
        names = dict.fromkeys(given)
        folders = tuple(name for name in names if Path(name).is_dir())
        return cls(folders, tuple(name for name in names if name not in folders))

    def names(self, *suffixes: str) -> list[str]:
        """The files with these endings, as the folders stand now. Hidden ones are passed over."""
        found = list(self.files)
        for folder in self.folders:
            for parent, folders, files in os.walk(folder):
                installed = "pyvenv.cfg" in files or Path(parent).name == "node_modules"
                folders[:] = [] if installed else sorted(f for f in folders if _is_plain(f))
                paths = (Path(parent, file) for file in sorted(files))
                wanted = (path for path in paths if path.name.lower().endswith(suffixes))
                found += (p.as_posix() for p in wanted if self.holds(str(p)) and p.is_file())
        return [name for name in dict.fromkeys(found) if name.lower().endswith(suffixes)]

    def rule_files(self) -> list[str]:
        """A named file is taken for a rule file, however broken, unless it is a season's."""
        named = (name for name in self.files if sort_at(name) not in (Sort.LEAGUE, Sort.BOOK))
        return list(dict.fromkeys([*named, *self.in_folders(Sort.GAME, Sort.OVERLAY)]))

    def in_folders(self, *sorts: Sort) -> list[str]:
        found = (one for folder in self.folders for one in files_in(folder))
        return [name for name, sort in found if sort in sorts and self.holds(name)]

    def holds(self, name: str) -> bool:
        """Whether a file, which need not exist, is on the shelf. A link out of a folder is not."""
        if name in self.files:
            return True
        for folder in self.folders:
            if not PurePath(name).is_relative_to(folder):
                continue
            parts = PurePath(name).relative_to(folder).parts
            if parts and all(map(_is_plain, parts)) and not PurePath(*parts).anchor:
                real = Path(os.path.realpath(name))
                if real.is_relative_to(os.path.realpath(folder)):
                    return True
        return False

    def to_read(self, name: str) -> Path:
        if not self.holds(name):
            mend = 'Start it with the file, or with its folder, as in "dicerules serve FOLDER".'
            raise Refusal("forbidden", f'The server was not started with "{name:.200}". {mend}')
        return Path(name)

    def to_write(self, name: str) -> Path:
        """Every call that writes gets its path from here. The file need not exist yet."""
        if self.locked:
            raise Refusal("forbidden", self.locked)
        return self.to_read(name)


def _is_plain(part: str) -> bool:
    """Not hidden, not `..`, and a name that a disk can hold."""
    return not part.startswith(".") and part.isprintable() and len(part.encode()) <= 255
