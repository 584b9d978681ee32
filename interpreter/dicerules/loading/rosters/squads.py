"""Sorts the rows of a sheet into the lineup, the pitchers and the bench."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass

from dicerules.diagnostics import Problems
from dicerules.loading.rosters import positions
from dicerules.loading.rosters.columns import Header
from dicerules.loading.rosters.positions import RosterJob
from dicerules.loading.rosters.spreadsheet import SheetRow
from dicerules.loading.yaml.document import Mapping, Scalar
from dicerules.text import fold, squeeze

_PITCHING = {RosterJob.PITCHES, RosterJob.STARTS, RosterJob.RELIEVES}
_NO_ORDER = ("", "-", "0", "x", "n/a", "bench", "sub", "bn", "p", "sp", "rp")
_LAST = 1000  # after every number in the order


@dataclass(eq=False)
class RosterRow:
    """A player, and what the sheet says of where he belongs."""

    line: SheetRow
    header: Header
    player: Mapping
    squad: str = ""  # if his role or a heading names it
    pitches: bool = False  # by his position
    order: int | None = None

    def cell(self, column: str) -> Scalar:
        return self.line.cell(self.header.columns.get(column, self.line.width))


def _plainly_pitches(row: RosterRow) -> bool:
    jobs = (positions.jobs(row.cell(column).value) for column in ("position", "role"))
    return row.squad == "pitchers" or any(some and some <= _PITCHING for some in jobs)


@dataclass
class Squads:
    problems: Problems
    batters: int  # in the game's own lineup
    needs_pitcher: bool
    positions: Collection[str]  # that the game itself speaks of
    rates_role: bool  # whether "role" is one of the game's own attributes
    _short_of_pitchers: bool = False  # whether the game needs a pitcher, and no row is plainly one

    def sort(self, rows: list[RosterRow]) -> dict[str, list[RosterRow]]:
        self._short_of_pitchers = self.needs_pitcher and not any(map(_plainly_pitches, rows))
        for row in rows:
            self._place(row)
        open_places = self.batters - sum(row.squad == "lineup" for row in rows)
        free = sum(not (row.squad or row.pitches) for row in rows)
        pitchers_bat = not self.needs_pitcher and free < open_places
        for row in rows:
            row.squad = row.squad or ("pitchers" if row.pitches and not pitchers_bat else "")
        pitchers = [row for row in rows if row.squad == "pitchers"]
        batters = [row for row in rows if row.squad != "pitchers"]
        if any(row.order for row in rows):
            open_places -= self._in_order(batters, pitchers)
        squads: dict[str, list[RosterRow]] = {"lineup": [], "pitchers": pitchers, "bench": []}
        for row in batters:
            if not row.squad:
                row.squad, open_places = "lineup" if open_places > 0 else "bench", open_places - 1
            squads["bench" if row.squad == "bench" else "lineup"].append(row)
        self._check_starter(pitchers)
        return squads

    def _place(self, row: RosterRow) -> None:
        if row.player.broken:
            return
        position = row.cell("position")
        if not self.rates_role and (role := row.cell("role")).value:
            with self.problems.gathered():
                row.player.broken = True
                row.squad, row.player.broken = self._role(role, position), False
        if row.player.broken:
            row.player.entries.clear()
        else:
            row.pitches = not row.squad and self.pitches(position)
            row.order = self._order(row.cell("order")) if "order" not in row.player else None

    def _role(self, role: Scalar, position: Scalar) -> str:
        if squad := positions.OTHER_ROLES.get(squeeze(role.value)):
            return squad
        if (jobs := positions.jobs(role.value)) and jobs <= _PITCHING:
            # A starter at shortstop is in the starting lineup.
            fields = jobs == {RosterJob.STARTS} and positions.jobs(position.value) == {
                RosterJob.FIELDS
            }
            return "lineup" if fields else "pitchers"
        return positions.ROLES[role.one_of(positions.ROLES, "a role")]

    def pitches(self, position: Scalar) -> bool:
        name, jobs = fold(position.value), positions.jobs(position.value)
        if name in self.positions and name not in positions.ON_THE_MOUND:
            return False
        if jobs and jobs <= _PITCHING:
            return True
        if jobs - {RosterJob.FIELDS}:
            what = (
                "not a position that is known" if None in jobs else "both a pitcher and a fielder"
            )
            message = f'"{position.value}" is {what}'
            mend = 'Write "P" for a pitcher, or give him a "role": batter, pitcher or bench.'
            stop = None in jobs or self._short_of_pitchers
            self.problems.doubt(position.at, "unknown-position", message, mend, stop=stop)
        return False

    def _order(self, cell: Scalar) -> int | None:
        if fold(cell.value) in _NO_ORDER:
            return None
        if found := re.fullmatch(r"#?([0-9]{1,3})(?:st|nd|rd|th|\.0*)?", fold(cell.value)):
            return int(found[1])
        message = f'"{cell.value}" is not a place in the order'
        self.problems.doubt(cell.at, "unclear-order", message, "Write a number, or leave it empty.")
        return None

    def _in_order(self, batters: list[RosterRow], pitchers: list[RosterRow]) -> int:
        """Sorts both lists. Returns how many pitchers bat: those whose number fills a gap."""
        held: dict[int, RosterRow] = {}
        for row in batters:
            if row.order and row.squad != "bench" and held.setdefault(row.order, row) is not row:
                message = f"two batters are number {row.order}"
                mend = "Give each a number of his own."
                self.problems.doubt(row.cell("order").at, "unclear-order", message, mend)
        before = len(batters)
        for row in pitchers:
            if row.order and row.order <= self.batters and 0 < len(held) < self.batters:
                batters += [row] if held.setdefault(row.order, row) is row else []
        batters.sort(key=lambda row: row.order or _LAST)
        if len(batters) == before:  # the pitchers' numbers are then an order of their own
            pitchers.sort(key=lambda row: row.order or _LAST)
        else:
            pitchers.sort(key=lambda row: held.get(row.order or 0) is not row)
        return len(batters) - before

    def _check_starter(self, pitchers: list[RosterRow]) -> None:
        def jobs(row: RosterRow) -> set[RosterJob | None]:
            return positions.jobs(row.cell("position").value) | positions.jobs(
                row.cell("role").value
            )

        if (
            pitchers
            and RosterJob.RELIEVES in (first := jobs(pitchers[0]))
            and RosterJob.STARTS not in first
        ):
            message = "this reliever would start the game, because he is the first pitcher listed"
            if any(RosterJob.STARTS in jobs(row) for row in pitchers):
                mend = "Move the starter's row above his."
                self.problems.doubt(pitchers[0].cell("position").at, "unclear-order", message, mend)
