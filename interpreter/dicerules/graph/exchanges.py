"""The ways through an exchange of secret choices."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from typing import TypeAlias

from dicerules.engine.exchanges import goes_on
from dicerules.engine.field import Field
from dicerules.graph.graph import Edge, Expansion, Graph, Spot
from dicerules.graph.size import TooLarge
from dicerules.graph.views import View
from dicerules.program import ops
from dicerules.rules.tables import By

# Choices, each with its answer. The others are left to their defaults.
Plan: TypeAlias = tuple[tuple[str, str], ...]


def waits_for(field: Field, choosing: Collection[By]) -> bool:
    """Whether one of these sides must choose, or may have to in an exchange that opens here."""
    if not (choosing and isinstance(field.waiting, ops.Ask)):
        return False
    return field.waiting.choice.by in choosing or field.waiting.choice.secret


def following(graph: Graph, spot: Spot, view: View, plan: Mapping[str, str]) -> Expansion:
    """Where a spot leads, if a choice that it waits for is answered as planned."""
    waiting = graph.fields[spot[0]].waiting
    if not (isinstance(waiting, ops.Ask) and (answer := plan.get(waiting.choice.name))):
        return graph.expansion(spot, view)
    offered = graph.expansion(spot, view, options=True)
    taken = (edge._replace(chance=1.0) for edge in offered.edges if edge.answer == answer)
    return offered._replace(edges=tuple(taken))


def stays_sealed(graph: Graph, edge: Edge) -> bool:
    return not edge.fault and goes_on(edge.log, graph.fields[edge.target])


def plans_of(
    graph: Graph, spot: Spot, view: View, by: By, choosing: Collection[By]
) -> dict[Plan, tuple[Spot, ...]]:
    """Each way in which one side can answer an exchange, with a spot at which each of its choices
    is asked. The first leaves all to the defaults, and is the only one unless it is `choosing`."""
    found: dict[Plan, tuple[Spot, ...]] = {(): ()}
    if by in choosing:
        found |= _plans(graph, spot, view, by)
    return found


def _plans(graph: Graph, spot: Spot, view: View, by: By) -> Iterator[tuple[Plan, tuple[Spot, ...]]]:
    """What a side is asked does not depend on the other's picks, so any one of those will do."""
    waiting = graph.fields[spot[0]].waiting
    assert isinstance(waiting, ops.Ask)
    is_own, edges = waiting.choice.by == by, graph.options(spot, view)
    sealed = [edge for edge in edges if stays_sealed(graph, edge)]
    for edge in edges if is_own else sealed[:1]:
        pick = ((waiting.choice.name, str(edge.answer)),) if is_own else ()
        later = [*_plans(graph, (edge.target, spot[1]), view, by)] if edge in sealed else []
        for plan, spots in later or [((), ())]:
            yield (*pick, *plan), (spot, *spots) if is_own else spots


def ways_through(graph: Graph, spot: Spot, view: View, plan: Plan) -> Iterator[tuple[Edge, ...]]:
    """Each run of edges to the end of an exchange. There are several if a default throws dice."""
    waiting: list[tuple[Spot, tuple[Edge, ...]]] = [(spot, ())]
    while waiting:
        here, way = waiting.pop()
        for edge in following(graph, here, view, dict(plan)).edges:
            if not stays_sealed(graph, edge):
                yield *way, edge
            elif any(edge.target == earlier.target for earlier in way):
                raise TooLarge(graph.rules.turn.at, "a secret default can throw again and again")
            else:
                waiting.append(((edge.target, spot[1]), (*way, edge)))
