"""The record of how a spreadsheet became a team, for its author to check."""

from __future__ import annotations

from dataclasses import dataclass

from dicerules.diagnostics import listing
from dicerules.text import squeeze


@dataclass(frozen=True)
class SheetColumn:
    letter: str
    title: str
    became: str | None  # a rating, or one of name, id, role, position, kind and order

    def __str__(self) -> str:
        title = self.title or f"column {self.letter}"
        renamed = self.became and squeeze(title) != squeeze(self.became)
        return f"{title} (as {self.became})" if renamed else title


@dataclass(frozen=True)
class LeftOut:
    row: int
    text: str


@dataclass(frozen=True)
class Reading:
    """Its fields are the keys of `validate --format json`."""

    file: str
    columns: tuple[SheetColumn, ...]
    defaults: tuple[str, ...]  # ratings that the rules read, and that have no column
    lineup: tuple[str, ...]
    pitchers: tuple[str, ...]
    bench: tuple[str, ...]
    left_out: tuple[LeftOut, ...]

    def sentences(self) -> list[str]:
        parts = {
            "Columns": [str(column) for column in self.columns if column.became],
            "Not used": [str(column) for column in self.columns if not column.became],
            "No column for": self.defaults,
            "Batting order": self.lineup,
            "Pitchers": self.pitchers,
            "Bench": self.bench,
            "Left out": [f'row {one.row} ("{one.text}")' for one in self.left_out],
        }
        return [
            f"{heading}: {listing(dict.fromkeys(items), most=40)}."
            for heading, items in parts.items()
            if items
        ]
