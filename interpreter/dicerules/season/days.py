"""Reads the days of a league's sheets, which are numbers from 1 or dates in any usual form."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from dicerules.diagnostics import Diagnostic, RulesError
from dicerules.loading.yaml.document import Scalar
from dicerules.text import plain

_NUMBERED = "number"
_YEARLESS = ("%b %d", "%d %b")
_FORMS = (
    *(_NUMBERED, "%Y %m %d", "%m %d %Y", "%d %m %Y", "%d %b %Y", "%b %d %Y", "%Y %b %d"),
    *("%m %d %y", "%d %m %y", "%d %b %y", "%b %d %y", *_YEARLESS),
)
_DAYS_IN_A_YEAR = 366  # a first day past this is a date, even if a spreadsheet saved its number
_SPREADSHEET_DAY_0 = date(1899, 12, 30).toordinal()
_LONGEST_BREAK = 180  # a longer one is a slip in a year
_PLAYOFF_DAYS = 120
_WEEKDAY = re.compile(r"\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*", re.IGNORECASE)
_MONTH = re.compile(r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*", re.IGNORECASE)


class Calendar(NamedTuple):
    """How the days of a schedule were written, so that other sheets can name them."""

    last: int  # the day of its last game, or 0 if it has none
    eve: int | None = None  # the ordinal of the date before day 1, if it has dates
    form: str = _NUMBERED

    def day(self, cell: Scalar) -> int:
        """A date a little before the season is its first day."""
        day = _read(cell.value, _NUMBERED)
        if day is None:
            day = self._dated(cell)
        elif self.eve is not None and day > self.last + _DAYS_IN_A_YEAR:
            day += _SPREADSHEET_DAY_0 - self.eve
        if day < -_LONGEST_BREAK or (self.last and day > self.last + _PLAYOFF_DAYS):
            mend = f"The schedule runs from {self.spell(1)} to {self.spell(self.last)}."
            raise cell.refuse(f'"{cell.value}" is not in the season', mend)
        return day

    def date(self, day: int) -> date | None:
        return None if self.eve is None else date.fromordinal(self.eve + day)

    def spell(self, day: int) -> str:
        if (found := self.date(day)) is None:
            return f"day {day}"
        return f"{found:%b} {found.day}" if self.form in _YEARLESS else found.isoformat()

    def _dated(self, cell: Scalar) -> int:
        found = {form: day for form in _FORMS if (day := _read(cell.value, form))}
        if not found:
            dates = "" if self.eve is None else f", or a date such as {self.spell(1)}"
            raise cell.refuse(f'"{cell.value}" is not a day', f"Write a number from 1{dates}.")
        if self.eve is None:
            mend = "Write the number of the day, from 1. Or give the league a schedule with dates."
            raise cell.refuse("this is a date, and the schedule has none", mend)
        opening = date.fromordinal(self.eve + 1)
        days = {form: _in_year_of(opening, day, form) - self.eve for form, day in found.items()}
        near = {day for day in days.values() if 0 < day <= self.last + _PLAYOFF_DAYS}
        if self.form in days:
            return days[self.form]
        if len(near or set(days.values())) > 1:
            raise _unclear(cell)
        return min(near or days.values())


def _in_year_of(opening: date, ordinal: int, form: str) -> int:
    """A date that leaves out its century, or its whole year, is of the season's."""
    day = date.fromordinal(ordinal)
    if "%Y" not in form:
        apart = (day.year - opening.year + 50) % 100 - 50 if "%y" in form else 0
        with suppress(ValueError):
            day = day.replace(year=opening.year + apart)
    return day.toordinal()


def count_days(texts: Iterable[str]) -> int:
    """How many of these could be days."""
    return sum(any(_read(text, form) for form in _FORMS) for text in texts)


def read_days(cells: Sequence[Scalar]) -> tuple[dict[str, int], Calendar]:
    """The day of each text that fits the form which most of the column has."""
    texts = dict.fromkeys(cell.value for cell in cells)
    readings = {form: {t: day for t in texts if (day := _read(t, form))} for form in _FORMS}
    form = max(readings, key=lambda form: len(readings[form]))
    best = readings[form]
    for other in (reading for reading in readings.values() if reading.keys() == best.keys()):
        if unclear := next((c for c in cells if other.get(c.value) != best.get(c.value)), None):
            raise _unclear(unclear)
    first, last = min(best.values(), default=1), max(best.values(), default=0)
    if first <= _DAYS_IN_A_YEAR:
        return best, Calendar(last)
    eve = first - 1 + (_SPREADSHEET_DAY_0 if form == _NUMBERED else 0)
    days = {text: day - first + 1 for text, day in best.items()}
    return days, Calendar(last - first + 1, eve, form)


def slips(cells: Sequence[Scalar], days: dict[str, int]) -> list[Diagnostic]:
    """At each long break in a schedule of dates, whichever side has fewer games is in doubt."""
    dated = sorted((cell for cell in cells if cell.value in days), key=lambda c: days[c.value])
    found = []
    for place, (before, after) in enumerate(pairwise(dated), 1):
        if (gap := days[after.value] - days[before.value]) > _LONGEST_BREAK:
            odd, other = (before, after) if 2 * place < len(dated) else (after, before)
            message = f'"{odd.value}" is {gap:,} days from the nearest game, on "{other.value}"'
            mend = "Check its year. If there really is so long a break, number the days from 1."
            related = ((other.at, "the nearest game is here"),)
            found.append(Diagnostic(odd.at, "bad-value", message, mend, related=related))
    return found


def _unclear(cell: Scalar) -> RulesError:
    mend = "Write the dates with the year first, as in 1927-04-12."
    return cell.refuse(f'"{cell.value}" could have its month or its day first', mend)


@lru_cache(maxsize=8192)
def _read(text: str, form: str) -> int | None:
    """A number as it is, and a date as its ordinal."""
    if form == _NUMBERED:
        found = re.fullmatch(r"(0{0,3}[1-9][0-9]{0,4})(?:\.0+)?", text)
        return int(found[1]) if found else None
    spaced = _spaced(text)
    if form in _YEARLESS:
        spaced, form = f"{spaced} 2001", f"{form} %Y"
    try:
        return datetime.strptime(spaced, form).toordinal()
    except ValueError:
        return None


def _spaced(date: str) -> str:
    """With a space between its parts, and no weekday, time of day or `(2)` for a second game."""
    text = re.sub(r"[ T][0-9]+:.*|\(\d\)|(?<=\d)(?:st|nd|rd|th)\b", "", plain(date[:60]))
    text = _MONTH.sub(r" \1 ", _WEEKDAY.sub("", text))
    text = re.sub(r"^([0-9]{4})([0-9]{2})(?=[0-9]{2}$)", r"\1 \2 ", text)
    return re.sub(r"[-/.,\s]+", " ", text).strip()
