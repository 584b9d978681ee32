"""What a person at the table can see when he has to choose."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from dicerules.baseball.teams import MISSING
from dicerules.diagnostics import listing
from dicerules.engine.field import Field
from dicerules.graph.graph import Graph, Node
from dicerules.language.tree import BASES, Per, Role
from dicerules.rules.teams import Player
from dicerules.text import spoken

Kind: TypeAlias = Literal["phrase", "outs", "inning", "lead", "number"]

_WHO = {Role.BATTER: "the batter", Role.PITCHER: "the pitcher"}
_WHO |= {Role(base): f"the runner on {base}" for base in BASES}


class VisibleFact(NamedTuple):
    """A phrase's values are words, which say it themselves. The others are numbers, in order."""

    kind: Kind
    name: str = ""


class NumberFact(NamedTuple):
    value: int
    text: str


Seen: TypeAlias = dict[VisibleFact, NumberFact | str]

INNING, LEAD, SIDE = VisibleFact("inning"), VisibleFact("lead"), VisibleFact("phrase", "side")


def counted(value: int) -> NumberFact:
    return NumberFact(value, str(value))


def on_the_field(graph: Graph, node: Node) -> Seen:
    """Only what the rules read. The rest is of stand-ins, and could not matter."""
    field = graph.fields[node[0]]
    seen: Seen = {VisibleFact("outs"): counted(field.outs)}
    seen[VisibleFact("phrase", "bases")] = _bases(field)
    for base, runner in zip(BASES, field.bases, strict=True):
        clause = f"a runner is on {base}" if runner else f"{base} base is open"
        seen[VisibleFact("phrase", base)] = clause
    batter = node[1][0] if node[1] else field.batter
    players = dict(zip(_WHO, (batter, field.pitcher, *field.bases), strict=True))
    seen |= _counters(graph, field, players)
    for role, player in players.items():
        for name in graph.survey.read_of([role]) if player else ():
            assert player
            value, fact = player.attributes.get(name), f"{_WHO[role]}'s {spoken(name)}"
            text = player.written.get(name) or str(value)
            if isinstance(value, int) and not isinstance(value, bool):
                seen[VisibleFact("number", fact)] = NumberFact(value, text)
            elif value is not None:
                seen[VisibleFact("phrase", fact)] = f"{fact} is {text}"
    if field.pitcher:
        seen[VisibleFact("phrase", "pitcher")] = f"{field.pitcher.name} is pitching"
    seen[VisibleFact("phrase", "batter")] = f"{_alike(graph, batter)} is batting"
    return seen


def _bases(field: Field) -> str:
    occupied = [base for base, runner in zip(BASES, field.bases, strict=True) if runner]
    if len(occupied) in (0, len(BASES)):
        return f"the bases are {'loaded' if occupied else 'empty'}"
    return f"{'runners are' if occupied[1:] else 'the only runner is'} on {listing(occupied)}" + (
        " only" if occupied[1:] else ""
    )


def _alike(graph: Graph, batter: Player) -> str:
    """All the batters for whom this one stands."""
    if kind := graph.rules.players.get(str(batter.attributes.get("kind"))):
        return kind.name
    batters = (one for team in graph.match.teams for one in (*team.lineup, *team.bench))
    names = {one.name: None for one in batters if graph.projection.batter(one) is batter}
    return listing(names or [batter.name], "or")


def _counters(
    graph: Graph, field: Field, players: dict[Role, Player | None]
) -> Iterator[tuple[VisibleFact, NumberFact | str]]:
    def seen(name: str, subject: str, value: int) -> tuple[VisibleFact, NumberFact | str]:
        if words := graph.rules.words_of(name):
            return VisibleFact("phrase", subject), f"{subject} is {spoken(words[value])}"
        return VisibleFact("number", subject), counted(value)

    layout = graph.match.layout
    owners = {slot: owner for (_, owner), slot in layout.counters.items()}
    for slot in graph.survey.live():
        name = spoken(slot.name.rpartition(".")[2])
        if slot.per is Per.PLAYER:
            for role in graph.survey.owners(slot.name):
                if player := players.get(role):
                    place = layout.place(slot, graph.projection.number_of[player])
                    yield seen(slot.name, f"{_WHO[role]}'s {name}", field.cells[place])
        elif (value := field.cells[slot.index]) != MISSING:
            whose = "the " if graph.rules.words_of(slot.name) else "the count of "
            if owner := owners.get(slot):
                whose = f"the {owner.value}'s "
            yield seen(slot.name, whose + name, value)
