"""The sections of a rulebook, in the order in which a newcomer needs them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from dicerules.language import tree
from dicerules.render.rulebook import fixed, procedure
from dicerules.render.rulebook.blocks import PrintedBlock, Section, filled, listed
from dicerules.render.rulebook.chart_blocks import chart_block, with_ladders
from dicerules.render.rulebook.decks import cards_to_cut_out
from dicerules.render.rulebook.equipment import what_you_need
from dicerules.render.rulebook.players import charts_of, every_team, rosters
from dicerules.render.rulebook.score_sheet import score_sheets
from dicerules.render.rulebook.words import Instruction, capital
from dicerules.rules.ruleset import Rules
from dicerules.rules.teams import Team
from dicerules.text import spoken


def lead(rules: Rules) -> str:
    """The game in a sentence or two, from the last file that describes it."""
    games = (preface for preface in reversed(rules.wording.prefaces) if not preface.overlay)
    return next((" ".join(fixed.said(rules, game.about)) for game in games if game.about), "")


def sections(
    rules: Rules, teams: Sequence[Team] | None, extras: Sequence[tuple[str, Sequence[str]]]
) -> list[Section]:
    """With no `teams`, it has all the game's, and the charts that none of their players holds."""
    english = with_ladders(rules)
    shown = teams or every_team(rules)
    cards = _cards(rules)
    held = cards & charts_of(rules, (p for team in shown for p in team.players)) if teams else cards
    printed = {
        name: table
        for name, table in rules.tables.items()
        if not (table.is_loose or table.is_split or fixed.hidden(rules, "tables", name))
    }
    common = [chart_block(table, english) for name, table in printed.items() if name not in cards]
    own = [chart_block(table, english) for name, table in printed.items() if name in held]
    every = [
        Section("What you need", [*what_you_need(rules, shown)], "side-by-side"),
        Section("How to play", [*procedure.how_to_play(english)]),
        Section("Charts", common, "side-by-side"),
        Section("Players' charts", own, "alike"),
        Section("Choices", [*procedure.choices(english)]),
        Section("Outcomes", [*procedure.outcomes(english)], "columns"),
        Section("Rulings", [*_rulings(rules)]),
        Section("Players", [*rosters(english, shown)], "side-by-side"),
        *(Section(title, [listed("", lines)]) for title, lines in extras if lines),
        Section("Score sheet", score_sheets(rules), "score"),
        *map(cards_to_cut_out, rules.decks),
    ]
    return [section for section in every if section.blocks]


def _cards(rules: Rules) -> set[str]:
    """The tables that only a player can bring into play."""
    rolls = [node.table for node in rules.nodes() if isinstance(node, tree.Roll)]
    if all(isinstance(table, tree.Constant) for table in rolls):
        return set()
    return {*rules.tables} - {table.value for table in rolls if isinstance(table, tree.Constant)}


def _rulings(rules: Rules) -> Iterator[PrintedBlock]:
    """Those of each file, under its name if there are several."""
    said = [
        (one.title, fixed.said(rules, (*(one.about if one.overlay else ()), *one.rulings)))
        for one in rules.wording.prefaces
    ]
    said = [(title, sentences) for title, sentences in said if sentences]
    if len(said) > 1:
        yield PrintedBlock(text="Where two of these differ, the later one holds.")
    for title, sentences in said:
        yield PrintedBlock(
            title * (len(rules.wording.prefaces) > 1), steps=[*map(Instruction, sentences)]
        )
    options = [
        [
            capital(spoken(name)),
            *(fixed.setting_words(one.value), fixed.note(rules, "options", name, one.note)),
        ]
        for name, one in rules.options.items()
        if not fixed.hidden(rules, "options", name)
    ]
    if options:
        yield PrintedBlock(sheets=[filled(["Option", "Set to", "Meaning"], options)])
    credit = [f"Source: {rules.source}"] if rules.source else []
    yield procedure.fine_points(rules)._replace(remarks=credit)
