"""What each column of a sheet holds, from its title."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from dicerules import limits
from dicerules.diagnostics import Diagnostic, Problems, Source, Span, problem
from dicerules.loading.rosters.spreadsheet import SheetRow, read_sheet
from dicerules.loading.yaml.document import Scalar
from dicerules.rules.teams import Attribute
from dicerules.text import fold, squeeze

TITLES = {title: title for title in ("name", "role", "position", "kind")}
TITLES |= {"player": "name", "playername": "name", "pos": "position"}
# These give way to a title above, and to a rating of the same name.
OTHER_TITLES = {
    title: meaning
    for meaning, titles in {
        "name": "fullname names players playersname batter batters battername hitter hitters "
        "pitcher pitchers pitchername",
        "first name": "firstname first namefirst givenname forename",
        "last name": "lastname last namelast surname familyname",
        "position": "positions posn fieldingposition",
        "order": "order battingorder batorder lineup lineuporder slot spot",
        "id": "id playerid",
    }.items()
    for title in titles.split()
}
NAMING = ("name", "kind", "first name", "last name")
NAME_TITLES = {title for title, meaning in (TITLES | OTHER_TITLES).items() if meaning in NAMING}
_TRIMMINGS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|[.:*?%]")


@dataclass
class Header:
    line: SheetRow
    columns: dict[str, int] = field(default_factory=dict)  # by what they hold
    problems: Problems = field(default_factory=Problems)
    cards: dict[str, list[tuple[Scalar, int]]] = field(default_factory=dict)  # row keys, columns

    @property
    def names_players(self) -> bool:
        return any(meaning in self.columns for meaning in NAMING)

    def untaken(self) -> list[int]:
        taken = set(self.columns.values())
        return [index for index in range(self.line.width) if index not in taken]


class Titles:
    """The titles that mean something in one game."""

    def __init__(
        self, attributes: Collection[Attribute], cards: Collection[str], has_kinds: bool
    ) -> None:
        self.cards = cards
        self.exact = TITLES | {squeeze(one.name): one.name for one in attributes}
        if not has_kinds:
            del self.exact["kind"]
        self.loose = OTHER_TITLES | self.exact
        self.defaulted = {one.name for one in attributes if one.default}

    def find(self, source: Source) -> tuple[Header, list[SheetRow]]:
        """The header, and the rows under it."""
        for titles in (self.exact, self.loose):
            lines = read_sheet(source, titles)
            if lines and (header := self.header(lines[0])).names_players:
                return header, lines[1:]
        mend = 'Put a row of titles above the players, such as "name,position".'
        at = lines[0].at if lines else Span(source)
        raise problem(at, "missing-column", 'this roster has no "name" column', mend)

    def header(self, line: SheetRow) -> Header:
        header = Header(line)
        written = {  # a player's row is often tried, and is mostly numbers
            index: squeeze(cell.value)
            for index, cell in enumerate(line.cells)
            if cell.value and not cell.value.isdigit()
        }
        present = set(written.values())
        for index, title in written.items():
            # Beside "Name", a column headed "Player" is some other thing.
            if (name := self.exact.get(title)) and (title == squeeze(name) or name not in present):
                self._take(header, name, index)
            elif row := self._row_of_card(line.cells[index]):
                card, key = row
                self._take(header, f"{card} {fold(key.value)}", index)
                header.cards.setdefault(card, []).append((key, index))
        for index, title in written.items():
            cell = line.cells[index]
            name = self.loose.get(squeeze(_TRIMMINGS.sub("", cell.value[:200])))
            if not name or name in header.columns or title in self.exact:
                continue
            header.columns[name] = index
            if name in self.defaulted and set(cell.value) & set("%(["):
                message = f'the column "{cell.value}" is taken for "{name}"'
                mend = f'If that is right, title it "{name}". If not, give it another title.'
                header.problems.warn(cell.at, "guessed-column", message, mend)
        if "name" in header.columns:
            header.columns.pop("first name", None)
            header.columns.pop("last name", None)
        return header

    def header_again(self, line: SheetRow) -> Header | None:
        """The titles of a further block, such as the pitchers under the batters."""
        if any(squeeze(cell.value) in NAME_TITLES for cell in line.cells[:5]):
            header = self.header(line)
            if header.names_players and len(header.columns) > 1:
                return header
        return None

    def _row_of_card(self, title: Scalar) -> tuple[str, Scalar] | None:
        """The column `card 3-5` holds that row of each player's card."""
        for gap in re.finditer(r"[ _:]+(?=\S)", title.value[: limits.NAME_LENGTH]):
            if (card := fold(title.value[: gap.start()])) in self.cards:
                key = title.value[gap.end() :]
                return card, Scalar(title.span(gap.end(), len(title.value)), key)
        return None

    def _take(self, header: Header, name: str, index: int) -> None:
        if (first := header.columns.setdefault(name, index)) != index:
            cells = header.line.cells
            also = ((cells[first].at, "the other is here"),)
            message, mend = f'there are two "{name}" columns', "Delete one, or rename it."
            header.problems.append(
                Diagnostic(cells[index].at, "duplicate-key", message, mend, related=also)
            )
