"""Charts and ladders as they stand on the page."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from dicerules.language import tree
from dicerules.language.decks import Deck
from dicerules.render.rulebook.blocks import PrintedBlock, PrintedTable, filled
from dicerules.render.rulebook.charts import ChartLine, PrintedChart, PrintedCharts, PrintedGrid
from dicerules.render.rulebook.english import English
from dicerules.render.rulebook.words import capital, percent
from dicerules.rules.ruleset import Rules
from dicerules.rules.tables import Table

_ONLY_LADDER = "the small table"
_RUNGS_ACROSS = 10
_EVEN_COLUMNS = 6  # more would be too narrow for a long word


def with_ladders(rules: Rules) -> English:
    """English for a book, in which a ladder is a table with a name. Equal ladders share one."""
    plain = English(rules)
    rungs = {node: tuple(plain.rungs(node)) for node in _ladders(rules.roots(), plain)}
    numbers = {one: number for number, one in enumerate(dict.fromkeys(rungs.values()), 1)}
    name = "small table {}" if len(numbers) > 1 else _ONLY_LADDER
    return English(rules, ladders={node: name.format(numbers[rungs[node]]) for node in rungs})


def ladder_sheets(roots: Iterable[tree.Node], english: English) -> list[PrintedTable]:
    """The ladders that these rules read, to print beneath them."""
    sheets = []
    for name, node in {english.ladders[node]: node for node in _ladders(roots, english)}.items():
        gives = "Gives" if name == _ONLY_LADDER else f"{capital(name)} gives"
        headings = PrintedCharts(english).heading(node.operands[0]), gives
        rungs = [(step, "none" if rung == "0" else rung) for step, rung in english.rungs(node)]
        if len(rungs) > _RUNGS_ACROSS:
            sheets.append(PrintedTable(headings, rungs))
        else:
            steps, values = zip(headings, *rungs, strict=True)
            sheets.append(PrintedTable(steps, [values], "grid ladder"))
    return sheets


def chart_block(table: Table, english: English) -> PrintedBlock:
    chart = PrintedCharts(english).chart(table)
    roots = (*(part.dice for part in table.parts), *table.selectors(), *table.effects())
    sheets = ladder_sheets(roots, english)
    if chart.grid:
        sheets.append(_grid(chart.grid, chances=len(chart.headings) > 1))
    if chart.lines and not (chart.grid and len(chart.headings) > 1):
        sheets.append(row_sheet(_by_result(chart) if chart.grid else chart))
    calls = (n for e in table.effects() for n in tree.walk(e) if isinstance(n, tree.OutcomeCall))
    chooses = any(call.name not in english.rules.outcomes for call in calls)
    remarks = ["This chart makes a choice for a side that nobody manages."] if chooses else []
    if any(line.chance for line in chart.lines) and _goes_by_a_deck(table):
        remarks.append("The chances are for a full deck.")
    return PrintedBlock(chart.title, chart.how, sheets=sheets, remarks=remarks)


def _goes_by_a_deck(table: Table) -> bool:
    roots = (*(part.dice for part in table.parts), *table.keys)
    return any(
        isinstance(node, tree.CardField)
        or (isinstance(node, tree.Constant) and isinstance(node.value, Deck))
        for root in roots
        for node in tree.walk(root)
    )


def row_sheet(chart: PrintedChart, *, chances: bool = True) -> PrintedTable:
    """A column for each key. A key that is the same as the one above it is not repeated."""
    depth, rows = len(chart.headings), []
    for before, line in zip((None, *chart.lines), chart.lines, strict=False):
        keys = [
            "" if before and before.path[: n + 1] == line.path[: n + 1] else key
            for n, key in enumerate(line.keys)
        ]
        chance = percent(line.chance) * chances
        rows.append([*keys, *["any"] * (depth - len(keys)), line.text, chance])
    style = "chances" if any(row[-1] for row in rows) else ""
    return filled([*chart.headings, "Result", "Chance"], rows, style)


def _by_result(chart: PrintedChart) -> PrintedChart:
    """One line for each result of a chart that has one key, with all its rolls."""
    alike: dict[str, list[ChartLine]] = {}
    for line in chart.lines:
        alike.setdefault(line.text, []).append(line)

    def merged(lines: list[ChartLine]) -> ChartLine:
        chances = [line.chance for line in lines if line.chance is not None]
        rolls = ", ".join(line.keys[0] for line in lines)
        return lines[0]._replace(keys=(rolls,), chance=sum(chances) if chances else None)

    return chart._replace(lines=tuple(map(merged, alike.values())))


def _ladders(roots: Iterable[tree.Node], english: English) -> Iterator[tree.Operation]:
    for node in (node for root in roots for node in tree.walk(root)):
        if not (type(node) is tree.Operation and node.operator == "ladder"):
            continue
        if english.known(node) is None and not english.grade(node.operands[0]):
            yield node


def _grid(grid: PrintedGrid, *, chances: bool) -> PrintedTable:
    def cell(line: ChartLine) -> str:
        shown = chances and line.chance not in (None, 1)
        return f"{line.text} ({percent(line.chance)})" if shown else line.text

    rows = [[key, *map(cell, lines)] for key, lines in grid.rows]
    style = "grid even" if len(grid.columns) <= _EVEN_COLUMNS else "grid"
    return PrintedTable([f"{grid.down}\u00a0↓ {grid.across}\u00a0→", *grid.columns], rows, style)
