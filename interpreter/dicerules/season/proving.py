"""Proves every game that a league can play, or finds one that fails, or says that it did neither.

The proof knows nothing of how a season picks its players. It takes any side that a roster allows,
so it also holds for the lineups that a person sets.
"""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from dicerules.diagnostics import Diagnostic, in_order, listing, plural
from dicerules.graph.graph import Graph
from dicerules.language import tree
from dicerules.loading.files import as_typed
from dicerules.play.game import PlayError
from dicerules.proof.proof import CLAIMS, Verdict, by_ranges, prove
from dicerules.proof.trials import past_a_limit
from dicerules.rules.ruleset import Rules
from dicerules.rules.teams import Player, Team
from dicerules.season.model import League
from dicerules.season.playing import play_season

_MOST_PARKS = 32  # that differ. Each takes a proof of its own
_PARKS_SEARCHED = 3
_MOST_SEASONS, _GAMES_TRIED = 10, 5_000


class LeagueProof(NamedTuple):
    errors: tuple[Diagnostic, ...]
    summary: str
    proved: bool = False
    states: int = 0


class _Park(NamedTuple):
    rules: Rules  # of a game there, between the rosters as they are written
    where: str


def prove_league(league: League) -> LeagueProof:
    parks, teams = list(_parks(league)), _all_who_may_play(league)
    proofs = [_proved(park.rules, teams) for park in parks[:_MOST_PARKS]]
    doubtful = [pair for pair in zip(parks, proofs, strict=False) if not pair[1][0].whole]
    if not doubtful and (errors := tuple(past_a_limit(parks[0].rules))):
        return LeagueProof(errors, "Found 1 failure.")
    if not doubtful and len(parks) <= _MOST_PARKS:
        states = sum(states for _, states in proofs)
        covered = ["any two teams in either park", "any starter", "any who may be on hand"]
        if any(counter.lasts for counter in league.game.rules.counters.values()):
            covered.append("whatever the counters carry over")
        summary = f"Proved sound over {plural(states, 'state')}, for {listing(covered)}."
        return LeagueProof((), summary, True, states)

    seasons = min(_MOST_SEASONS, _GAMES_TRIED // max(len(league.schedule), 1) + 1)
    searched = (prove(Graph(park.rules)).errors for park, _ in doubtful[:_PARKS_SEARCHED])
    if errors := next(filter(None, searched), ()) or _met_in_play(league, seasons):
        return LeagueProof(in_order(errors), f"Found {plural(len(errors), 'failure')}.")
    doubt = f"Not proved: its parks have more than {_MOST_PARKS} different sets of rules."
    if doubtful:
        park, (verdict, _) = min(doubtful, key=lambda pair: pair[1][0].claims)
        where = f", {park.where}" if len(parks) > 1 else ""
        reason = verdict.doubt or "The game is too large to explore, even by ranges."
        doubt = f"Not proved: that {CLAIMS[verdict.claims]}{where}. {reason}"
    return LeagueProof((), f"{doubt} No failure turned up in {plural(seasons, 'seeded season')}.")


def _proved(rules: Rules, teams: Sequence[Team]) -> tuple[Verdict, int]:
    """With the number of its states."""
    graph = Graph(rules)
    picks = any(one.squad for choice in rules.choices.values() for one in choice.options.values())
    if not (picks or any(map(_differs_from_game_to_game, rules.nodes()))):
        proof = prove(graph, trials=False)
        return proof.verdict, proof.states
    verdict = by_ranges(graph, teams)
    if verdict.ranges and not verdict.whole:
        closer = by_ranges(graph, teams, close=True)
        verdict = closer if closer.ranges else verdict
    return verdict, verdict.ranges.states if verdict.ranges else 0


def _differs_from_game_to_game(node: tree.Node) -> bool:
    """Rules that have none of these are the same game whoever plays."""
    match node:
        case tree.CounterValue():
            return node.owner is not None
        case tree.FieldFact():
            return bool(node.side)
    return isinstance(
        node, tree.AttributeValue | tree.PlayerFact | tree.Present | tree.Replace | tree.Station
    )


def _parks(league: League) -> Iterator[_Park]:
    """One for each set of rules that a game of the league can have."""
    stages: list[tuple[Sequence[Rules], Mapping[str, str], str]] = [(league.parks, {}, "")]
    if league.playoffs and league.playoffs.settings:
        stages.append((league.playoff_parks, league.playoffs.settings, " in the playoffs"))
    seen = set()
    for parks, stage_settings, stage in stages:
        for place, (home, park) in enumerate(zip(league.franchises, parks, strict=True)):
            settings = {**league.game.rules.recipe.settings, **home.settings, **stage_settings}
            if (kind := frozenset(settings.items())) not in seen:
                seen.add(kind)
                match = league.game.match(teams=(league.franchises[place - 1].roster, home.roster))
                recipe = replace(match.recipe, settings=settings)
                where = f"in the park of {home.name}{stage}"
                yield _Park(replace(park, sides=match.sides, recipe=recipe), where)


def _all_who_may_play(league: League) -> list[Team]:
    """Each team, with the men whom the league's moves bring to it."""
    teams = [replace(one.team, any_selection=True) for one in league.franchises]
    for _, person, to in league.moves:
        listed = league.people[person].teams
        if isinstance(to, int) and to not in listed:
            place, who = next(iter(listed.items()))
            old, new = league.franchises[place], teams[to]
            bench = _with(new.bench, old.batters, who)
            teams[to] = replace(
                new, bench=bench, pitchers=_with(new.pitchers, old.team.pitchers, who)
            )
    return teams


def _with(squad: tuple[Player, ...], others: Sequence[Player], who: str) -> tuple[Player, ...]:
    return *squad, *(player for player in others if player.id == who and player not in squad)


def _met_in_play(league: League, seasons: int) -> tuple[Diagnostic, ...]:
    for seed in range(seasons):
        try:
            play_season(league, seed)
        except PlayError as error:
            command = f"dicerules season {shlex.quote(as_typed(league.file))} --seed {seed}"
            return tuple(found.noting(f"To see it: {command}") for found in error.diagnostics)
    return ()
