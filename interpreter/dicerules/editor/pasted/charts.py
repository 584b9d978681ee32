"""Tells the charts in a pasted text from the prose around them.

Lines that look like rows make runs. Runs that fill one another's gaps make a chart. What then
has neither plays in it nor a row for every roll, such as a list of steps, is prose after all.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from dicerules import limits
from dicerules.diagnostics import UsageError
from dicerules.editor.pasted.cells import PastedCell, PastedLine, lines_of
from dicerules.editor.pasted.layouts import NO_ROLLS, PastedChart, chart_in
from dicerules.editor.pasted.rolls import best_fit, rolls_in
from dicerules.editor.starts import DICE
from dicerules.editor.usual import named_in, recognise
from dicerules.language.dice import Reading

_COLUMN_WORD = (
    r"rolls?|rolled|die|dice|faces?|total|sum|numbers?|results?|outcomes?|plays?|what|happens"
    r"|first|second|[0-9]*d[0-9]+"
)
_COLUMN_TITLES = re.compile(rf"\W*(?:(?:{_COLUMN_WORD})\b\W*)+", re.IGNORECASE)
_COUNTED = re.compile(
    r"(?:strikes|balls|outs|innings?|players?|teams|dice|die|runs?|runners?|bases|years|minutes"
    r"|six-sided|pegs|cards|pawns|tokens|points)\b",
    re.IGNORECASE,
)
_STEP = re.compile(r"[\s#*]*[0-9]+(?:[ ,-]+(?:or )?[0-9]+)*[.)] ")
_ROLL_IN_WORDS = re.compile(r".*[0-9]\)? *[-:=] *(.+)")  # such as "Snake eyes (2) - Home run"
_SHORT = 6  # words


class Pasted(NamedTuple):
    charts: list[PastedChart]
    before: list[PastedLine]  # the prose above the first chart, less its column titles
    after: list[PastedLine]  # and all the rest of the prose


class _Part(NamedTuple):
    """Some lines that may be a chart, or a piece of one."""

    lines: list[PastedLine]
    chart: PastedChart
    runs: int = 1

    @property
    def is_numbered(self) -> bool:
        return bool(_STEP.match(self.lines[0].text))

    @property
    def plays(self) -> int:
        return sum(_is_play(row.result) for row in self.chart.rows)


def find_charts(text: str) -> Pasted:
    """Raises `PasteError`, which names the cell, or `UsageError` if there is no chart at all."""
    if not (lines := lines_of(text)):
        raise UsageError("Paste a chart first.")
    parts = _charts_among(_joined(_parts(lines)))
    if len(parts) > limits.PASTED_CHARTS:
        limit = f"the limit of {limits.PASTED_CHARTS}"
        raise UsageError(f"There are {len(parts)} charts here, more than {limit}. Paste fewer.")
    places = {line.number: place for place, line in enumerate(lines)}
    taken = {line.number for part in parts for line in part.lines}
    charts: list[PastedChart] = []
    for part in parts:
        first, last = (places[part.lines[end].number] for end in (0, -1))
        _refuse_roll_in_words(lines[max(first - 1, 0) : last + 2], taken)
        above = [line for line in lines[max(first - 3, 0) : first] if line.number not in taken]
        titles = above.pop() if above and _is_column_titles(above[-1]) else None
        between = [line for line in lines[first:last] if line.number not in taken]
        spare = [line.cells[0]._replace(text=line.words) for line in between]
        chart = part.chart._replace(left_out=[*part.chart.left_out, *spare])
        if above and len(above[-1].words.split()) <= _SHORT:
            chart = chart._replace(title=above[-1].words.strip("#*: "))
        charts += _by_column(chart, part.lines, titles) or [chart]
        taken |= {titles.number} if titles else set()
    prose, start = [line for line in lines if line.number not in taken], parts[0].lines[0].number
    before = [line for line in prose if line.number < start]
    return Pasted(charts, before, prose[len(before) :])


def _parts(lines: list[PastedLine]) -> Iterator[_Part]:
    """A run that cannot be read is a chart with a slip in it, if it has plays or stands alone."""
    for run in (runs := _runs(lines)):
        try:
            yield _trimmed(_part(run))
        except UsageError:
            plays = sum(_is_play(cell) for line in run for cell in line.filled)
            has_rolls = any(line.has_rolls for line in run)
            if has_rolls and (len(runs) == 1 or plays > 1):
                raise


def _part(lines: list[PastedLine], runs: int = 1) -> _Part:
    return _Part(lines, chart_in([line.cells for line in lines]), runs)


def _runs(lines: list[PastedLine]) -> list[list[PastedLine]]:
    runs: list[list[PastedLine]] = [[]]
    for line in lines:
        run = runs[-1]
        if run and _carries_on(run, line):
            run.append(line)
        elif _is_row(line):
            runs.append([line])
        elif run:
            runs.append([])
    return [run for run in runs if run]


def _is_row(line: PastedLine) -> bool:
    first, *rest = cells = line.filled
    if not line.has_rolls:
        return len(cells) >= 4 and sum(map(_is_play, cells)) >= len(cells) / 2
    if line.is_tabular:
        return True
    if first.is_rolls and rest and _COUNTED.match(rest[0].text):  # such as "3 outs end an inning"
        return bool(recognise(rest[0].text)) or not re.search(r"[0-9] +[^\W\d]", line.text)
    return first.is_rolls or len(first.text.split()) <= 3


def _carries_on(run: list[PastedLine], line: PastedLine) -> bool:
    above, cells = run[-1], line.filled
    is_next = line.number == above.number + 1
    if line.has_rolls:
        starts_again = not is_next and _lead(line) == _lead(run[0]) != _lead(above)
        is_alike = bool(_STEP.match(line.text)) == bool(_STEP.match(run[0].text))
        return _is_row(line) and run[0].has_rolls and is_alike and not starts_again
    if all(cell.is_rolls for cell in above.filled):  # a web page may give each cell a line
        return True
    if _is_column_titles(line) and len(run) > 1 and _COLUMN_TITLES.fullmatch(line.words):
        return False
    is_slip = len(cells) == 2 and recognise(cells[1].text)
    if is_next and len(cells) > 1 and (line.is_tabular or is_slip):
        return True
    return _is_row(line) and not run[0].has_rolls


def _lead(line: PastedLine) -> list[str]:
    """Its first number, if it has one."""
    return re.findall("[0-9]+", line.text)[:1]


def _trimmed(part: _Part) -> _Part:
    """A line that stands close to a whole chart, and does not fit it, is no part of it."""
    if len(part.lines) > 2 and best_fit(part.chart).unread:
        for edge, rest in ((part.lines[0], part.lines[1:]), (part.lines[-1], part.lines[:-1])):
            with suppress(UsageError):
                fit = best_fit((shorter := _part(rest)).chart)
                if not (fit.unread or fit.missing or any(map(_is_play, edge.filled))):
                    return shorter
    return part


def _joined(parts: Iterator[_Part]) -> list[_Part]:
    joined: list[_Part] = []
    for part in parts:
        if joined and (both := _together(joined[-1], part)):
            joined[-1] = both
        else:
            joined.append(part)
    return joined


def _together(one: _Part, other: _Part) -> _Part | None:
    """They are one chart if that fits its dice no worse, and most rows of each add a roll to it."""
    if one.is_numbered != other.is_numbered or one.chart.by_face or other.chart.by_face:
        return None
    rows, left_out = one.chart.rows + other.chart.rows, one.chart.left_out + other.chart.left_out
    fit = best_fit(chart := PastedChart(rows, left_out))
    if fit.misfit > max(best_fit(part.chart).misfit for part in (one, other)):
        return None

    def rolls(part: _Part) -> list[tuple[Reading, ...]]:
        return [rolls_in(row.rolls.text, DICE[fit.dice], False) for row in part.chart.rows]

    for own, others in ((rolls(one), rolls(other)), (rolls(other), rolls(one))):
        known = {roll for row in others for roll in row}
        if sum(bool(row) and known.isdisjoint(row) for row in own) <= len(own) / 2:
            return None
    return _Part(one.lines + other.lines, chart, one.runs + other.runs)


def _charts_among(parts: list[_Part]) -> list[_Part]:
    """If none is plainly a chart, the likeliest will do, since its author may still be typing."""
    if not parts:
        raise UsageError(NO_ROLLS)
    plain = [part for part in parts if _is_chart(part)]
    if any(not part.is_numbered for part in plain):  # numbered headings have prose between them
        return [part for part in plain if not part.is_numbered or part.runs == 1]
    return plain or [max(parts, key=lambda part: (part.plays, len(part.chart.rows)))]


def _is_chart(part: _Part) -> bool:
    fit, rows = best_fit(part.chart), len(part.chart.rows)
    is_whole = rows > 1 and not fit.missing and not fit.unread and fit.dice != "d4"
    if part.is_numbered:
        return part.plays > rows / 2 and (is_whole or rows > 6)
    return is_whole or part.plays > 2 or (part.plays > 0 and rows > 1 and fit.misfit < 0.5)


def _is_play(cell: PastedCell) -> bool:
    head = re.split(r"[,.:;(]| - ", cell.text)[0]
    return bool(recognise(cell.text) or (len(head.split()) < _SHORT and named_in(head)))


def _is_column_titles(line: PastedLine) -> bool:
    is_row = line.is_tabular and len(line.filled) > 1
    return is_row or (len(line.text) < 100 and bool(_COLUMN_TITLES.fullmatch(line.words)))


def _refuse_roll_in_words(lines: list[PastedLine], taken: set[int]) -> None:
    for line in lines:
        cell = line.filled[0]
        if line.number in taken or line.has_rolls or len(line.filled) > 1 or len(cell.text) > 100:
            continue
        if (play := _ROLL_IN_WORDS.fullmatch(cell.text)) and recognise(play[1]):
            raise cell.refuse("this line does not begin with its roll", "Put the number first.")


def _by_column(
    chart: PastedChart, lines: list[PastedLine], titles: PastedLine | None
) -> list[PastedChart]:
    """One column of rolls may serve several charts, each with a column of results."""
    rows = [line.filled for line in lines]
    if not titles or len(chart.rows) != len(rows) or {*map(len, rows)} != {len(titles.filled)}:
        return []
    rolls, *columns = zip(*rows, strict=True)
    plays = [tuple(recognise(cell.text) for cell in column) for column in columns]
    if len(set(plays)) < 2 or any(column.count(None) > len(rows) / 2 for column in plays):
        return []
    return [
        chart_in([*map(list, zip(rolls, column, strict=True))])._replace(title=title.text)
        for column, title in zip(columns, titles.filled[1:], strict=True)
    ]
