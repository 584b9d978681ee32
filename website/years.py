"""The Lahman database, cut into a small package for each year. statistics/lahman.py reads them."""

from __future__ import annotations

from collections.abc import Collection

from dicerules.statistics import lahman
from website.packs import Files

_NOTICE = f"""\
These tables are from the {lahman.CREDIT}.
They have been cut into years, and are shared under the same licence:
https://creativecommons.org/licenses/by-sa/3.0/
"""


def packages(only: Collection[int]) -> dict[int, Files]:
    """By year."""
    frames = lahman.frames_of_package()
    known = sorted({int(year) for year in frames["Teams"].yearID if not only or year in only})
    found = {}
    for year in known:
        texts = {f"{name}.csv": text for name, text in lahman.tables_of(frames, [year]).items()}
        texts |= {"__init__.py": "", "CREDIT.txt": _NOTICE}
        folder = f"{lahman.EXTRACTS}/year_{year}"
        found[year] = {f"{folder}/{name}": text.encode() for name, text in texts.items()}
    return found
