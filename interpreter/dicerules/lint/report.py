"""Everything that can be checked about a loaded game."""

from __future__ import annotations

from collections.abc import Iterator

from dicerules import limits
from dicerules.diagnostics import RulesError, in_order, listing, plural
from dicerules.graph.graph import Graph
from dicerules.lint.quick import quick_check
from dicerules.lint.results import Report
from dicerules.lint.unreachable import unreachable, what_ran
from dicerules.lint.unused import unused
from dicerules.lint.variants import flipped_switches, other_visitors
from dicerules.loading.allow import unsilenced, with_a_way_out
from dicerules.proof.proof import CLAIMS, Proof, by_ranges, prove
from dicerules.proof.trials import past_a_limit
from dicerules.proof.witnesses import slip
from dicerules.rules.ruleset import Rules

_MOST_VARIANTS = 30


def check(rules: Rules, *, states: int = limits.STATES, quick: Report | None = None) -> Report:
    """The game as it is set up comes first. Its variants share what is left of `states`.

    The report includes what `quick_check` finds. Pass that as `quick` if it has been run.
    """
    quick = quick or quick_check(rules)
    visitors = dict(other_visitors(rules))
    teams = [variant.sides[0] for variant in visitors.values()]
    main = prove(Graph(rules, states=states), teams=teams)
    if main.whole:
        main = main._replace(errors=tuple(past_a_limit(rules)))
    if _covers_all_teams(main):
        visitors = {}
    others: dict[str, Proof] = {}
    untried = []
    room, slow = states - _size(main), main.walk.too_large and not main.whole
    for flags, variant in (*flipped_switches(rules), *visitors.items()):
        if slow or room < _size(main) or len(others) == _MOST_VARIANTS:
            untried.append(flags)
        else:
            others[flags] = proof = prove(Graph(variant, states=room), teams=teams * (not visitors))
            room -= _size(proof) + (states // 4 if proof.games else 0)  # these are slow
    proofs = [main, *others.values()]

    errors = {slip(found): found for proof in reversed(proofs) for found in proof.errors}
    found = [*errors.values(), *(one for one in quick.diagnostics if slip(one) not in errors)]
    own = [warning for warning in unused(rules) if warning.at.source is rules.at.source]
    if not (untried or errors) and all(p.verdict.claims for p in proofs):
        # An overlay is meant to put some of the game out of reach, but none of its own.
        files = rules.recipe.overlays or [rules.at.source.name]
        ran = (p.verdict.ranges.ran if p.verdict.ranges else what_ran(p.walk) for p in proofs)
        dead = unreachable(rules, set().union(*ran))
        own += (warning for warning in dead if warning.at.source.name in files)
    told = set(map(slip, found))
    found += (with_a_way_out(one) for one in unsilenced(own) if slip(one) not in told)
    summary = " ".join(_summary(rules, main, others, untried))
    report = Report(in_order(found), summary, all(p.whole for p in proofs), main.states)
    if not rules.targets or errors:
        return report
    from dicerules.lint.targets import with_targets  # which needs NumPy

    return with_targets(report, rules)


def require_sound(graph: Graph, *, trials: bool = True) -> None:
    """Raises `RulesError` with what `check` would say of a game that is shown to fail.

    The proof follows every choice, so it may not take all the room that the defaults will need.
    """
    with graph.held_to(limits.STATES // 5):
        # Decks, and players who meet or change, multiply the states, and not the ranges.
        meet = len({rating.role for rating in graph.survey.ratings}) > 1
        multiply = meet or graph.survey.replaces or graph.rules.decks
        ranged = by_ranges(graph) if multiply else None
        errors = (
            () if ranged and ranged.whole else prove(graph, trials=trials, ranged=ranged).errors
        )
    if errors:
        raise RulesError(*errors)


def _size(proof: Proof) -> int:
    return len(proof.verdict.ranges.ways if proof.verdict.ranges else proof.walk.edges)


def _covers_all_teams(proof: Proof) -> bool:
    return bool(proof.verdict.ranges and proof.verdict.ranges.teams[2:])


def _summary(
    rules: Rules, main: Proof, others: dict[str, Proof], untried: list[str]
) -> Iterator[str]:
    teams = " at ".join(side.name for side in rules.sides)
    teams = "any two of its teams" if _covers_all_teams(main) else teams
    yield _verdict(main, f" of {teams}" if rules.teams else "")
    if main.any_card_may_come and main.verdict.claims and not main.errors:
        yield "The proof takes it that any card may come at any draw."
    if same := [flags for flags, proof in others.items() if proof.whole and main.whole]:
        yield f"Also with {listing(same, most=3)}."
    yield from (f"With {flags}: {_verdict(p)}" for flags, p in others.items() if flags not in same)
    if untried:
        yield f"Not checked with {listing(untried, 'or')}: to check one, add its flag."
    if rules.examples:
        yield f"Ran {plural(len(rules.examples), 'example')}."


def _verdict(proof: Proof, teams: str = "") -> str:
    if proof.errors:
        return f"Found {plural(len(proof.errors), 'failure')}."
    claims, doubt, _, ranges = proof.verdict
    states, how = f"{plural(proof.states, 'state')}{teams}", " by ranges," if ranges else ""
    if proof.whole:
        return f"Proved sound{how} over {states}."
    instead = f"{doubt} No failure turned up in {plural(proof.games, 'seeded game')}"
    if not claims:
        return f"Not proved. {instead}{'' if ranges else f', or in the {states} explored'}."
    proved = f"Proved{how} over {states} that {', and that '.join(CLAIMS[:claims])}."
    return f"{proved} Not proved: that {CLAIMS[claims]}. {instead}."
