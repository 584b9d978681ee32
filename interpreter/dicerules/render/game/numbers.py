"""The numbers that a throw or a choice needs: those that its `show:` lists, or else the ratings
that it reads."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache

from dicerules.engine.questions import Decision
from dicerules.engine.readouts import number_in, player_in
from dicerules.engine.state import State
from dicerules.language import tree
from dicerules.language.scope import NUMBER, SWITCH, WORD
from dicerules.language.tree import Role
from dicerules.play.game import Game, in_the_open, state_of
from dicerules.render.rulebook.fixed import hidden
from dicerules.rules.ruleset import Choice, Rules
from dicerules.rules.shown import Shown
from dicerules.rules.tables import Table
from dicerules.rules.teams import Player
from dicerules.text import spoken

_ON_THE_FIELD = (
    *(Role.BATTER, Role.ON_DECK, Role.FIRST, Role.SECOND, Role.THIRD),
    *(Role.LEAD_RUNNER, Role.TRAILING_RUNNER, Role.PITCHER, Role.FIELDER),
)


def numbers(game: Game, *, of_the_matchup: bool = True) -> list[str]:
    """A line for each player, such as `Navarre: speed 4, steal 72`, and one for what is nobody's.
    What has no value, such as a rating of a runner who is not there, is left out.
    So are the batter's and the pitcher's plain ratings, without `of_the_matchup`."""
    if not (question := game.question):
        return []
    asked = question.choice if isinstance(question, Decision) else question.table
    state = state_of(game if asked.shown else in_the_open(game))  # `show:` can read no secret
    found = dict[Player | None, list[str]]()
    for shown in _wanted(game.rules, asked):
        owner = _owner(state, shown.value)
        if (of_the_matchup or not _is_of_the_matchup(shown)) and (
            text := _text(state, shown, owner)
        ):
            found.setdefault(owner, []).append(f"{_label(shown)} {text}")
    lines = ((owner, ", ".join(dict.fromkeys(some))) for owner, some in found.items())
    return [f"{owner.name}: {line}" if owner else line for owner, line in lines]


@lru_cache(maxsize=256)
def _wanted(rules: Rules, asked: Choice | Table) -> Sequence[Shown]:
    if asked.shown is not None:
        return asked.shown
    read = _read_by_choice(rules, asked) if isinstance(asked, Choice) else _read_by_table(asked)
    return [
        Shown(node, NUMBER)
        for node in read
        if isinstance(node, tree.AttributeValue) and node.owner.role in _ON_THE_FIELD
        if rules.attributes[node.name].type != "table"
        if not hidden(rules, "attributes", node.name)
    ]


def _is_of_the_matchup(shown: Shown) -> bool:
    node = shown.value
    return isinstance(node, tree.AttributeValue) and node.owner.role in (Role.BATTER, Role.PITCHER)


def _read_by_table(table: Table) -> Iterator[tree.Node]:
    """To pick its row."""
    for root in (*(part.dice for part in table.parts), *table.selectors()):
        yield from tree.walk(root)


def _read_by_choice(rules: Rules, choice: Choice) -> Iterator[tree.Node]:
    """By its own rules, and by the tables that they roll."""
    for node in (node for root in choice.roots() for node in tree.walk(root)):
        yield node
        if isinstance(node, tree.Roll) and isinstance(node.table, tree.Constant):
            yield from _read_by_table(rules.tables[str(node.table.value)])


def _owner(state: State, value: tree.Expression) -> Player | None:
    """The player whom it is about, if there is just one."""
    if isinstance(value, tree.AttributeValue):
        return player_in(state, value.owner)
    named = (node for node in tree.walk(value) if isinstance(node, tree.Who))
    players = {player_in(state, who) for who in named if who.role in _ON_THE_FIELD}
    return players.pop() if len(players) == 1 else None


def _label(shown: Shown) -> str:
    node = shown.value.counter if isinstance(shown.value, tree.HeldWord) else shown.value
    if isinstance(node, tree.AttributeValue | tree.PlayerFact | tree.CounterValue):
        return shown.label or spoken(node.name.rpartition(".")[2])
    return shown.label or spoken(" ".join(node.at.text.split()))


def _text(state: State, shown: Shown, owner: Player | None) -> str:
    if isinstance(shown.value, tree.AttributeValue):
        return spoken(owner.written.get(shown.value.name, "")) if owner else ""
    if (number := number_in(state, shown.value)) is None:
        return ""
    if shown.type == SWITCH:
        return "yes" if number else "no"
    if shown.type == WORD:
        return spoken(state.field.match.layout.words.spelling(number))
    return f"{Decimal(number).scaleb(-shown.type.places):f}"
