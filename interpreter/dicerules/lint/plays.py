"""Finds plays that the rules allow and baseball does not."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence

from dicerules.diagnostics import Diagnostic
from dicerules.engine.events import HOME, OUT, Played
from dicerules.engine.match import Match
from dicerules.engine.narration import events_in
from dicerules.engine.notes import Judged
from dicerules.graph.graph import Edge, Graph
from dicerules.language import tree
from dicerules.program.ops import Claim
from dicerules.program.places import PLACE
from dicerules.proof.proof import by_ranges
from dicerules.proof.ranges.field import CLAIMED_BY, ExactField
from dicerules.proof.walk import Walk
from dicerules.rules.kinds import HITS, Kind
from dicerules.rules.ruleset import Outcome, Rules
from dicerules.text import spoken

_RESULT, _STOPPED, _RUNS, _OUTS = PLACE.turn.result, PLACE.turn.stopped, PLACE.turn.runs, PLACE.outs
_LISTED = 2_000  # states
_RETIRED = (
    *(Kind.OUT, Kind.STRIKEOUT, Kind.SACRIFICE_FLY),
    *(Kind.SACRIFICE_BUNT, Kind.DOUBLE_PLAY, Kind.TRIPLE_PLAY),
)
_FORCES = (Kind.FIELDERS_CHOICE, Kind.DOUBLE_PLAY, Kind.TRIPLE_PLAY)


def misplays(rules: Rules) -> set[Diagnostic]:
    """Of a small game state by state, and of a large one by ranges."""
    graph = Graph(rules)
    with graph.held_to(_LISTED):
        walk = Walk(graph)
    ranges = by_ranges(graph).ranges if walk.too_large else None
    return set(odd_plays_in_ranges(ranges.field) if ranges else odd_plays(walk))


def odd_plays(walk: Walk) -> Iterator[Diagnostic]:
    graph, rules, seen = walk.graph, walk.graph.rules, set[int]()
    claims: dict[int, Outcome] = {}  # the last outcome to be scored, in a turn that waits
    for (number, _), edges in walk.edges.items():
        for edge in edges:
            ended = edge.log[-1] if edge.log and isinstance(edge.log[-1], Judged) else None
            if not (ended and ended.cells[_RESULT]):
                claim = _claim(rules, edge) or claims.get(number)
                if claim and not ended:
                    claims.setdefault(edge.target, claim)
                elif claim and ended and claim.scored_as in HITS and not ended.cells[_STOPPED]:
                    yield _hit_without_base(claim)
            elif edge.runs and ended.cells[_OUTS] == rules.game.outs and id(ended) not in seen:
                seen.add(id(ended))
                yield from _run_before_out(ended, graph.match, graph.stepper.code.notes)


def odd_plays_in_ranges(field: ExactField) -> Iterator[Diagnostic]:
    rules = field.match.rules
    for cells in field.judged:
        claim = field.sites[cells[CLAIMED_BY]]
        if cells[_RESULT]:
            if cells[_RUNS] and cells[_OUTS] == rules.game.outs:
                yield from _run_before_out(Judged(cells, True, ()), field.match, field.sites)
        elif isinstance(claim, Claim) and not cells[_STOPPED]:
            outcome = rules.outcomes[claim.outcome]
            yield from [_hit_without_base(outcome)] if outcome.scored_as in HITS else []


def _claim(rules: Rules, edge: Edge) -> Outcome | None:
    for note in reversed(edge.log):
        if isinstance(note, Claim) and note.kind:
            return rules.outcomes[note.outcome]
    return None


def _hit_without_base(outcome: Outcome) -> Diagnostic:
    kind = spoken(str(outcome.scored_as)).lower()
    message = f'"{outcome.at.text}" is scored as a {kind}, but can leave the batter at the plate'
    mend = 'Move him too, as in "batter to first". "runners" leaves the batter out.'
    return Diagnostic(outcome.at, "hit-without-base", message, mend, "warning", likely_wrong=True)


def _run_before_out(
    judged: Judged, match: Match, sites: Sequence[Hashable]
) -> Iterator[Diagnostic]:
    """No run counts when the last out is the batter's before he reaches first, or a force. A run
    on a steal or a wild pitch does, and so does one before a runner is out going for more."""
    (play,) = events_in([judged], match)
    assert isinstance(play, Played)
    game = match.layout.view(judged.cells)
    outs = [move.start for move in play.moves if move.end == OUT]
    scored = [move.start for move in play.moves if move.end == HOME and not move.cause]
    behind = range(outs[-1])  # he is forced if all of these had to run, and none was out before
    forced = all(game.standing[start] and start not in outs for start in behind)
    if (
        scored
        and (forced if outs[-1] else True)
        and play.result in (_FORCES if outs[-1] else _RETIRED)
    ):
        move = sites[game.sites.moved[scored[0]]]
        assert isinstance(move, tree.RunnerMove)
        last = "the last out is a force" if outs[-1] else "the batter makes the last out"
        out = f"{('batter', *tree.BASES)[outs[-1]]} out"
        mend = f'In baseball the run would not count. Put "{out}" first.'
        yield Diagnostic(
            move.at,
            "run-before-out",
            f"this scores a run, and then {last}",
            mend,
            "warning",
            likely_wrong=True,
        )
