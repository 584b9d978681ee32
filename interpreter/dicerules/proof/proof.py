"""Proves one game sound as it is set up, or finds how it fails, or says that it did neither.

A small game is proved state by state, and a large one by ranges.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from math import comb, prod
from typing import NamedTuple

from dicerules import limits
from dicerules.codes import ENDLESS_PLAY
from dicerules.diagnostics import Diagnostic
from dicerules.graph.graph import Graph
from dicerules.graph.size import TooLarge
from dicerules.program.intervals import ANY
from dicerules.program.layout import BRIEF
from dicerules.proof.endings import games_end, halves_end, traps
from dicerules.proof.ranges.walk import RangeWalk
from dicerules.proof.scoreboard import UNLISTED, ranges_for
from dicerules.proof.state_graph import StateGraph
from dicerules.proof.trials import try_games
from dicerules.proof.walk import Walk
from dicerules.proof.witnesses import Slip, slip, witnessed
from dicerules.rules.teams import Team

CLAIMS = ("no rule can fail", "every plate appearance and half-inning ends", "every game ends")

_SMALL = limits.STATES // 5  # states that are listed before ranges are tried
_SAMPLE = 300  # likewise in a game that is plainly large, for the slips that show at once
_WITH_DECKS = 4_000  # states that are listed before it is taken that any card may come
_SHORT_SEARCH, _LONG_SEARCH = 2_500, 10_000  # for rolls, before and after the seeded games


class Verdict(NamedTuple):
    claims: int  # how many of `CLAIMS` were proved. Each rests on those before it
    doubt: str = ""  # why the next claim was not
    suspects: Set[Slip] = frozenset()
    ranges: RangeWalk | None = None  # if it rests on them

    @property
    def whole(self) -> bool:
        return self.claims == len(CLAIMS)


class Proof(NamedTuple):
    walk: Walk  # all of a small game, or the beginning of a large one
    verdict: Verdict
    errors: tuple[Diagnostic, ...] = ()
    games: int = 0  # seeded games that were played instead

    @property
    def whole(self) -> bool:
        return self.verdict.whole and not self.errors

    @property
    def any_card_may_come(self) -> bool:
        """That no rule fails is then still certain. That play ends is certain only with dice."""
        graph = self.walk.graph
        return bool(
            graph.rules.decks and (self.verdict.ranges or graph.survey.decks.cards_come_back)
        )

    @property
    def states(self) -> int:
        return (self.verdict.ranges or self.walk).states


def prove(
    graph: Graph, *, trials: bool = True, teams: Sequence[Team] = (), ranged: Verdict | None = None
) -> Proof:
    """A proof by ranges takes in these other `teams` too, if it can. Pass `ranged` if it is known.

    Seeded games look for the failures that the proof has neither ruled out nor shown.
    """
    if graph.rules.decks and not graph.survey.decks.cards_come_back:
        return _with_decks(graph, trials, teams, ranged)
    large = _fewest_states(graph) > limits.STATES
    if large:
        any_card = bool(graph.rules.decks)
        graph = Graph(graph.rules, states=graph.states, cards_come_back=any_card, samples=True)
    with graph.held_to(listed := _SAMPLE if large else _SMALL):
        walk = Walk(graph)
    if not walk.too_large:
        return _tried(_searched(walk, _by_states(walk)), trials)
    ranged = ranged or by_ranges(graph, teams)
    if teams and not ranged.whole:
        ranged = by_ranges(graph)
    with graph.held_to(listed + _SHORT_SEARCH):
        proof = _tried(_searched(walk, ranged if ranged.ranges else _by_states(walk)), trials)
    if not (proof.whole or proof.errors):
        with graph.held_to(listed + _LONG_SEARCH):
            proof = _searched(walk, proof.verdict)._replace(games=proof.games)
    if ranged.ranges and not (proof.whole or proof.errors):
        closer = by_ranges(graph, close=True)
        proof = proof._replace(verdict=closer) if closer.ranges else proof
    if proof.whole or proof.errors or large or graph.states <= _SMALL or _is_boundless(walk):
        return proof
    walk = Walk(graph)
    return proof if walk.too_large else _tried(_searched(walk, _by_states(walk)), trials)


def _with_decks(graph: Graph, trials: bool, teams: Sequence[Team], ranged: Verdict | None) -> Proof:
    """Card by card if that is quick. Otherwise any card may come, by ranges or state by state."""
    with graph.held_to(_WITH_DECKS):
        walk = Walk(graph)
    if not walk.too_large:
        proof = _tried(_searched(walk, _by_states(walk)), trials)
        # A deck that runs low can keep a side from pulling away, although a tie is soon broken.
        if proof.whole or proof.errors or proof.verdict.claims < len(CLAIMS) - 1:
            return proof
    ranged = ranged or by_ranges(graph, teams)
    if ranged.whole:
        return Proof(walk, ranged)
    as_dice = Graph(graph.rules, states=graph.states, cards_come_back=True)
    return prove(as_dice, trials=trials, teams=teams, ranged=ranged)


def by_ranges(graph: Graph, teams: Sequence[Team] = (), *, close: bool = False) -> Verdict:
    """For the two sides and any of these other teams."""
    try:
        walk = RangeWalk(graph.survey, (*graph.rules.sides, *teams), graph.states, close=close)
    except TooLarge:
        return Verdict(0)
    return _judged(walk, walk.suspects, "the scoreboard, a rating or a counter")._replace(
        ranges=walk
    )


def _fewest_states(graph: Graph) -> int:
    """A rough count from the rosters alone: the bases and outs, who is up, and who is left."""
    verbs = {act.verb for act in graph.survey.replaces}

    def lineups(team: Team) -> int:
        order, bench = len(team.lineup), len(team.bench) * ("substitute" in verbs)
        return (
            order * comb(order + bench, bench) * (len(team.pitchers) ** ("relieve" in verbs) or 1)
        )

    sides = map(lineups, graph.rules.sides)
    return 24 * (max(sides) if graph.projection.apart else prod(sides)) if verbs else 0


def _is_boundless(walk: Walk) -> bool:
    """Whether more room would not help, as when a lasting counter is added to and always read."""
    survey = walk.graph.survey
    lasting = (slot.name for slot in survey.live() if slot.per not in BRIEF)
    endless = any(survey.steps[name] and survey.span(name) == ANY for name in lasting)
    return endless or not (walk.too_large and walk.too_large.states)


def _by_states(walk: Walk) -> Verdict:
    if walk.too_large:
        doubt = f"The game is too large to explore: {walk.too_large.reason}."
        return Verdict(0, doubt, {*_faults(walk), *_bad_formulas(walk)})
    return _judged(walk, {*_faults(walk)}, "the scoreboard")


def _judged(walk: StateGraph, suspects: Set[Slip], unknowns: str) -> Verdict:
    if suspects := {*suspects, *_bad_formulas(walk)}:
        at, code = min(suspects, key=lambda suspect: (str(suspect[0]), suspect[1]))
        doubt = f"The error {code} at {at} was not ruled out, nor rolls found for it."
        return Verdict(0, doubt, suspects)
    if not halves_end(walk):
        return Verdict(1, f"Whether they end depends on {unknowns}.")
    if not games_end(walk):
        return Verdict(2, "No inning is sure to be the last, and no side is sure to pull away.")
    return Verdict(len(CLAIMS))


def _searched(walk: Walk, verdict: Verdict) -> Proof:
    if verdict.whole:
        return Proof(walk, verdict)
    errors = witnessed(walk, verdict.suspects, [*traps(walk)])
    return Proof(walk, verdict, tuple(errors.values()))


def _tried(proof: Proof, trials: bool) -> Proof:
    walk, (_, _, suspects, ranges), *_ = proof
    errors = {slip(found): found for found in proof.errors}
    all_shown = errors and suspects <= errors.keys() and (ranges or not walk.too_large)
    # A game that is known not to end would only be played to the limit.
    if proof.whole or all_shown or not trials or any(map(_is_endless, errors)):
        return proof
    games, met = try_games(walk.graph.rules)
    beyond_the_walk = (one for one in met.keys() - suspects if not _is_endless(one))
    met |= witnessed(walk, beyond_the_walk, [])  # which may take fewer rolls
    return proof._replace(errors=tuple((met | errors).values()), games=games)


def _faults(walk: Walk) -> Iterator[Slip]:
    faults = (edge.fault for edges in walk.edges.values() for edge in edges)
    return (slip(fault) for fault in faults if fault and fault.code != UNLISTED)


def _bad_formulas(walk: StateGraph) -> Iterator[Slip]:
    """The scoreboard's own."""
    ending = walk.boards.survey.program.ending
    for formula in filter(None, (*ending.ends.values(), ending.points)):
        for boards in ranges_for(walk.boards, [formula]):
            yield from ((one.at, one.code) for one in boards.bad_divisions(formula))


def _is_endless(one: Slip) -> bool:
    return one[1] in ENDLESS_PLAY
