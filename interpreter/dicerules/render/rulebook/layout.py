"""A rulebook, cards or a score sheet, as one printable page of HTML or as Markdown."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from dicerules.render.html import ENVIRONMENT, page
from dicerules.render.rulebook.blocks import Section
from dicerules.render.rulebook.contents import lead, sections
from dicerules.render.rulebook.english import English
from dicerules.render.rulebook.players import cards, every_team, with_own_charts
from dicerules.render.rulebook.score_sheet import score_sheets
from dicerules.rules.ruleset import Rules
from dicerules.rules.teams import Player, Team
from dicerules.text import printable

# Marks that act anywhere, and those that make a list or a rule at the start of a line.
_MARKUP = re.compile(r"[\\`*_\[\]<>|&~#$]|^[-+=]|(?<=\d)[.)](?= |$)")
_RELIEVERS_ON_A_FULL_PAGE = 7

Extras: TypeAlias = Sequence[tuple[str, Sequence[str]]]  # more sections, each a title and lines


class Document(NamedTuple):
    title: str
    description: str
    sections: Sequence[Section]
    style: str = ""  # a class for the style sheet

    def html(self) -> str:
        return printable(page("rulebook.html", **self._asdict()))

    def markdown(self) -> str:
        markdown = ENVIRONMENT.overlay(autoescape=False, finalize=_escaped)
        return markdown.get_template("rulebook.md").render(self._asdict())


def rulebook(
    rules: Rules, teams: Sequence[Team] | None = None, extras: Extras = (), *, whole: bool = False
) -> Document:
    """It has the players of `teams`, or else of the two sides. `whole` is for all the game's."""
    shown = None if whole else teams or rules.sides
    rules = with_own_charts(rules, shown or every_team(rules))
    return Document(rules.name, lead(rules), sections(rules, shown, extras))


def player_cards(rules: Rules, teams: Sequence[Team], real: Mapping[Player, str] = {}) -> Document:
    """`real` has what a player did in life, as a line of text."""
    english = English(with_own_charts(rules, teams))
    return Document(f"{rules.name}: cards", "", [cards(english, t, real) for t in teams], "loose")


def score_sheet(rules: Rules) -> Document:
    """A page for each side."""
    sides = score_sheets(rules, relievers=_RELIEVERS_ON_A_FULL_PAGE)
    pages = [Section(side.title, [side._replace(title="")], "score") for side in sides]
    return Document(f"{rules.name}: score sheet", "", pages, "loose")


def rulebook_html(rules: Rules) -> str:
    return rulebook(rules).html()


def _escaped(value: object) -> str:
    def escape(mark: re.Match[str]) -> str:
        harmless = mark[0] in ".)" and not mark.string[: mark.start()].isdigit()
        return mark[0] if harmless else f"\\{mark[0]}"

    return _MARKUP.sub(escape, printable(" ".join(str(value).split())))
