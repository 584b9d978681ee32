"""Reads a player's figures from his row of a sheet, and refuses a line that cannot be."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from dicerules.diagnostics import RulesError, problem
from dicerules.language.formulas import COUNTS, nearest
from dicerules.loading.rosters.spreadsheet import SheetRow
from dicerules.statistics import cells
from dicerules.statistics.columns import StatisticsTable
from dicerules.statistics.records import Figures
from dicerules.statistics.titles import ABOUT_THE_PLAYER, FROM_RATES
from dicerules.text import outs_in

# Counts that cannot together be more than another.
_PARTS = {
    "batters": (
        (("h", "so"), "ab"),
        (("2b", "3b", "hr"), "h"),
        (("2b", "3b", "hr"), "ab"),
        (("ab", "bb", "hbp", "sh", "sf"), "pa"),
        (("ibb",), "bb"),
    ),
    "pitchers": (
        (("h", "bb", "hbp", "so"), "bf"),
        (("hr",), "h"),
        (("er",), "r"),
        (("ibb",), "bb"),
        (("gs",), "g"),
    ),
}
_ROUNDING = 0.005  # how far out a rate may be, as when 8.5% is shown as 9%


class RowReader:
    def __init__(self, table: StatisticsTable) -> None:
        self.table, self.who, self.columns = table, table.who, table.used
        self.projected = table.is_projection
        self.percentages: set[str] = set()  # the columns of rates that are in hundredths

    def text(self, line: SheetRow, name: str) -> str:
        text = self.columns[name].text(line) if name in self.columns else ""
        if not text and self.table.blank_is_zero and name in self.columns.keys() & COUNTS[self.who]:
            return "0"
        return "" if name not in ABOUT_THE_PLAYER and text.lower() in cells.BLANKS else text

    def has_figures(self, line: SheetRow) -> bool:
        return any(re.match(r"[-+.,]?\d", self.text(line, name)) for name in COUNTS[self.who])

    def find_units(self, lines: Sequence[SheetRow]) -> None:
        """`0.9` may be 0.9% or 90%, and only the rest of its column can tell."""
        for rate in (rate for rate in FROM_RATES[self.who] if "%" in rate):
            filled = [line for line in lines if self.text(line, rate)]
            bare = [line for line in filled if "%" not in self.text(line, rate)]
            if any(self._number(line, rate) > 1 for line in bare):
                self.percentages.add(rate)
            elif len(bare) < len(filled):
                for line in (line for line in bare if self._number(line, rate)):
                    raise self.bad_cell(line, rate, "Write it with a % sign, as the others are.")

    def figures(self, line: SheetRow) -> Figures:
        found: Figures = {}
        if self.who == "pitchers":
            found["outs"] = self._outs(line)
        for name in COUNTS[self.who]:
            if name == "ab" or (name != "ip" and self.text(line, name)):
                found[name] = self._count(line, name)
        if "cs" not in found and "sb" in found and self.text(line, "att"):
            found["cs"] = self._count(line, "att") - found["sb"]
            if found["cs"] < 0:
                raise self.bad_cell(line, "att", "Write his steals, and then all his tries.")
        rates = {}
        for rate, (name, of, per) in FROM_RATES[self.who].items():
            if of in found and self.text(line, rate):
                found[name], rates[name] = nearest(self._rate(line, rate) * found[of] / per), rate
        self._check_parts(line, found, rates)
        return found

    def year(self, line: SheetRow) -> int | None:
        year = cells.year(self.text(line, "year"))
        if year is None and "year" in self.columns:
            raise self.bad_cell(line, "year", "Write a year, such as 1927.")
        return year

    def hand(self, line: SheetRow, name: str) -> str | None:
        text = self.text(line, name)
        if text.lower() not in cells.BLANKS and not cells.hand(text):
            raise self.bad_cell(line, name, "Write L, R or S.")
        return cells.hand(text)

    def positions(self, line: SheetRow, turns: float) -> Counter[str]:
        """Where the sheet only lists them, each is taken to be played less than the last."""
        counted = {
            post: nearest(cells.number(column.text(line)) or 0)
            for post, column in self.table.time_at.items()
        }
        if any(counted.values()):
            return +Counter(counted)
        named = (cells.positions(column.text(line)) or () for column in self.table.positions)
        posts = cells.posts([word for words in named for word in words])
        return Counter({post: 1 + int(turns * 0.7**place) for place, post in enumerate(posts)})

    def bad_cell(self, line: SheetRow, name: str, mend: str) -> RulesError:
        column = self.columns[name]
        cell = line.cell(column.index)
        what = f'"{cell.value}"' if cell.value else "empty"
        message = f"{column.title} cannot be {what} ({line.place(column.index)})"
        return problem(cell.at, "bad-value", message, mend)

    def _outs(self, line: SheetRow) -> int:
        if self.projected:
            return nearest(3 * self._number(line, "ip"))
        if (outs := outs_in(self.text(line, "ip"))) is None:
            raise self.bad_cell(line, "ip", "Write thirds of an inning as .1 and .2.")
        return outs

    def _count(self, line: SheetRow, name: str) -> float:
        count = self._number(line, name)
        if self.projected:
            return nearest(count)
        if count % 1 or re.search(r"%|[.,]\d{3}", self.text(line, name)):
            raise self.bad_cell(line, name, "Write a whole number, with digits alone.")
        return count

    def _rate(self, line: SheetRow, name: str) -> float:
        hundredths = name in self.percentages and "%" not in self.text(line, name)
        rate = self._number(line, name) / (100 if hundredths else 1)
        if self.who == "batters" and rate > 1:
            mend = "Write 100% or less." if "%" in name else "Write it with its point, as in .275."
            raise self.bad_cell(line, name, mend)
        return rate

    def _number(self, line: SheetRow, name: str) -> float:
        if (number := cells.number(self.text(line, name))) is None:
            blank = "" if name in ("ab", "ip") else " If it is not known, leave it empty."
            raise self.bad_cell(line, name, f"Write a number.{blank}")
        return number

    def _check_parts(self, line: SheetRow, found: Figures, rates: dict[str, str]) -> None:
        """`rates` has the column that gave each count which has none of its own."""
        for every, whole in _PARTS[self.who]:
            parts = [name for name in every if found.get(name)]
            rounded = sum(self.projected or name in rates for name in (*parts, whole))
            total, most = sum(found[name] for name in parts), found.get(whole)
            if most is not None and total > most + rounded * (0.5 + _ROUNDING * most):
                added = " + ".join(parts).upper()
                mend = (
                    f"That makes {added} {total:.0f}, which is more than {whole.upper()} "
                    f"({most:.0f}). Mend whichever is wrong."
                )
                likeliest = max(parts, key=lambda name: (name in rates, found[name]))
                raise self.bad_cell(line, rates.get(likeliest, likeliest), mend)
