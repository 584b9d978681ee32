"""Tells what a file is meant to be, and finds the files in a folder.

It reads no YAML, so a rule file with a slip in it is still known for one.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path, PurePath

from dicerules import limits
from dicerules.diagnostics import Problems, RulesError, Source, closest
from dicerules.loading.files import WORKBOOK_SUFFIXES, YAML_SUFFIXES, read_path, workbook_in
from dicerules.loading.rosters.columns import NAME_TITLES, OTHER_TITLES, TITLES
from dicerules.loading.rosters.spreadsheet import read_sheet
from dicerules.loading.rosters.workbook import as_sheet
from dicerules.loading.yaml.shape import schema
from dicerules.text import fold, squeeze

SHEET_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)
ROSTER_SUFFIXES = (*YAML_SUFFIXES, *SHEET_SUFFIXES)
SAVE_SUFFIX = ".game.json"
SAVE_MARK = "dicerules_saved_game"
BOOK_SUFFIX = ".season"

_SAVE = re.compile(rf'\s*\{{.*"{SAVE_MARK}"', re.DOTALL)
_TOP_KEY = re.compile(r"""^["']?([\w-]{1,40})["']?[ \t]*:""", re.MULTILINE)
_COMMONPLACE = {"format", "name", "description", "source", "notes", "options", "examples"}


class Sort(Enum):
    GAME = auto()
    OVERLAY = auto()
    PART = auto()  # of a game: it has no table, and extends nothing
    ROSTER = auto()
    LEAGUE = auto()
    BOOK = auto()  # of a season
    SAVED_GAME = auto()
    OTHER = auto()


def files_in(folder: str) -> Iterator[tuple[str, Sort]]:
    """Hidden files and folders are passed over, and so are installed packages."""
    for parent, folders, names in os.walk(folder):
        installed = "pyvenv.cfg" in names or Path(parent).name == "node_modules"
        folders[:] = [] if installed else sorted(f for f in folders if not f.startswith("."))
        # While a workbook is open, Excel keeps a file of the same name with "~$" before it.
        shown = (name for name in sorted(names) if not name.startswith((".", "~$")))
        for path in (Path(parent, name) for name in shown):
            if path.suffix.lower() in ROSTER_SUFFIXES and os.path.isfile(path):  # noqa: PTH113
                yield path.as_posix(), sort_at(path, unreadable=Sort.GAME)


def sort_at(path: str | Path, unreadable: Sort = Sort.OTHER) -> Sort:
    """It glances only at an ordinary file, since to read a pipe is to empty it."""
    name = PurePath(path).name
    if name.lower().endswith(WORKBOOK_SUFFIXES):
        with suppress(RulesError):
            return sort_of(read_path(path))
        return Sort.OTHER
    try:
        with Path(path if os.path.isfile(path) else os.devnull).open("rb") as stream:  # noqa: PTH113
            text = stream.read(limits.FILE_BYTES).decode("ascii", "ignore")  # as every key is
    except OSError:
        return unreadable
    return sort_of(Source(name, text.replace("\0", "").replace("\r", "\n")))


def sort_of(source: Source) -> Sort:
    if source.name.endswith(SAVE_SUFFIX) or _SAVE.match(source.text):
        return Sort.SAVED_GAME
    if source.name.endswith(BOOK_SUFFIX) or source.text.startswith("SQLite format 3"):
        return Sort.BOOK
    if workbook_in(source) is not None:
        with suppress(RulesError):
            if _has_roster_titles(as_sheet(source, NAME_TITLES, Problems())):
                return Sort.ROSTER
        return Sort.OTHER
    known = schema()["properties"]
    written = list(dict.fromkeys(map(fold, _TOP_KEY.findall(source.text))))[:100]
    if "league" in written and not {"tables", "extends", "lineup"} & set(written):
        return Sort.LEAGUE
    keys = {key if key in known else closest(key, known) or key for key in written}
    telling = keys.intersection(known) - _COMMONPLACE
    if len(telling) < 2 and not (telling and len(keys.intersection(known)) > len(keys) / 2):
        return Sort.ROSTER if is_sheet(source) and _has_roster_titles(source) else Sort.OTHER
    if "overlay" in keys:
        return Sort.OVERLAY
    if "lineup" in keys and telling <= schema()["definitions"]["team"]["properties"].keys():
        return Sort.ROSTER
    has_cards = {"turn", "attributes"} <= keys and keys & {"lineup", "teams"}  # in place of tables
    return Sort.GAME if has_cards or keys & {"tables", "extends"} else Sort.PART


def is_sheet(source: Source) -> bool:
    """Whether a roster has rows and columns, and is not YAML."""
    if source.name.lower().endswith((*YAML_SUFFIXES, ".json")):
        return False
    return not re.search(r"^lineup *:", source.text, re.MULTILINE | re.IGNORECASE)


def _has_roster_titles(source: Source) -> bool:
    lines = read_sheet(Source(source.name, source.text[:10_000]), TITLES | OTHER_TITLES)
    return any(squeeze(cell.value) in NAME_TITLES for line in lines[:1] for cell in line.cells)
