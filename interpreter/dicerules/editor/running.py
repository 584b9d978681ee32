"""An outcome's base running as the diamond shows it: where the batter and each runner end up."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from dicerules.diagnostics import UsageError
from dicerules.editor.draft import Draft, read_draft
from dicerules.editor.yaml_text import put, remove
from dicerules.language.tree import BASES, Constant, Effect, Role, RunnerMove, Who
from dicerules.loading.yaml.document import Mapping

MOVERS = ("batter", *BASES)  # each starts on the base of his own number
HOME, OUT = 4, -1
_GROUPS = {Role.RUNNERS: (1, 2, 3), Role.FORCED_RUNNERS: (1, 2, 3)}
_WHOM = _GROUPS | {Role(mover): (start,) for start, mover in enumerate(MOVERS)}


class Running(NamedTuple):
    ends: tuple[int, ...]  # for each of the movers, a base or OUT. A batter on 0 is still up
    only_forced: bool = False
    lead_outs: int = 0  # how many of the runners nearest home are out, wherever they are


def forced(batter: int) -> Running:
    """The batter is on first or out, and runners move only if they are forced."""
    return Running((batter, 2, 3, HOME), only_forced=True)


def running_of(effect: Effect) -> Running | None:
    """None for an effect that does more than the diamond could show and write back."""
    ends: dict[int, int] = {}
    only_forced, lead_outs = False, 0
    for move in effect.statements:
        match move:
            case RunnerMove(verb="out") if count := _leaders(move.who):
                if lead_outs or HOME in ends.values():
                    return None
                lead_outs = count
                continue
            case RunnerMove(bases=Constant(value=int(bases))) if (
                move.who.role in _WHOM and bases >= 0
            ):
                only_forced |= move.who.role is Role.FORCED_RUNNERS
            case _:
                return None
        whom = _WHOM[move.who.role]
        if move.verb == "out" and HOME in ends.values():
            return None  # that run counts even if this is the last out
        for start in whom:
            if ends.get(start) == OUT:
                continue
            if start in ends:
                return None
            ends[start] = {"out": OUT, "to": bases, "advance": min(start + bases, HOME)}[move.verb]
    found = Running(tuple(ends.get(n, n) for n in range(len(MOVERS))), only_forced, lead_outs)
    return found if not only_forced or found in (forced(1), forced(OUT)) else None


def _leaders(who: Who) -> int:
    """How many of the runners nearest home are meant, if the diamond can show that many."""
    match who:
        case Who(role=Role.LEAD_RUNNER):
            return 1
        case Who(role=Role.LEAD_RUNNERS, which=Constant(value=2)):
            return 2
    return 0


@cache
def usual_running(effect: str) -> Running | None:
    """Of an effect that names nothing of a game's own."""
    text = f"tables: {{chart: {{dice: d2, rows: {{else: play}}}}}}\noutcomes:\n  play: {effect}"
    rules = read_draft("usual.yaml", text).so_far.rules
    found = running_of(rules.outcomes["play"].effect) if rules else None
    return None if found == Running((0, 1, 2, 3)) else found


def ways_like(running: Running) -> list[Running]:
    """The common ways for runners to move when the batter fares as he does here."""
    batter = running.ends[0]
    moves = [(1, 2, 3), (2, 3, HOME), (3, HOME, HOME), (HOME, HOME, HOME)]
    moves += {1: [(2, HOME, HOME)], OUT: [(1, 2, HOME)]}.get(batter, [])
    ways = [in_order([batter, *ends]) for ends in moves]
    if batter in (1, OUT):
        ways.append(forced(batter))
    if running.lead_outs or OUT in running.ends[1:]:
        ways += (way._replace(lead_outs=count) for count in (1, 2) for way in ways[:2])
        ways += (Running((batter, OUT, 2, 3)), Running((batter, OUT, 3, HOME)))
    return ways


def choices(running: Running, mover: int) -> list[int]:
    """Where he may be sent: out, or any base beyond those behind him."""
    behind = max(running.ends[:mover], default=OUT)
    return [OUT, *range(min(max(mover, behind + 1), HOME), HOME + 1)]


def sent(running: Running, mover: int, end: int) -> Running:
    """Anyone ahead of him is pushed on, so that two never share a base."""
    if end not in choices(running, mover):
        raise UsageError("The runner behind him would be there too. Move that one first.")
    ends = [*running.ends[:mover], end, *running.ends[mover + 1 :]]
    return in_order(ends)._replace(lead_outs=running.lead_outs)


def in_order(wanted: Sequence[int]) -> Running:
    """Nobody goes back, or past home. A runner who is in the way of one behind is pushed on."""
    ends = [wanted[0]]
    for start, end in enumerate(wanted[1:], 1):
        ends.append(OUT if end == OUT else min(max(start, end, max(ends) + 1), HOME))
    return Running(tuple(ends))


def with_running(draft: Draft, outcome: str, running: Running) -> Draft:
    return with_effect(draft, outcome, effect_text(running))


def with_effect(draft: Draft, outcome: str, effect: str) -> Draft:
    """An outcome of an extended file is replaced whole, so its other keys are copied.

    The author's sentence for the rulebook would no longer be true, so it goes.
    """
    own, whole = draft.so_far.document, draft.so_far.merged
    assert own and whole, "the outcome was read"
    text, path = draft.source.text, ("outcomes", outcome)
    said = whole.mapping("outcomes").get(outcome)
    if not isinstance(said, Mapping):
        return draft.retyped(put(text, path, effect))
    if outcome not in own.mapping("outcomes"):
        for key in ("label", "scored_as"):
            text = put(text, (*path, key), said.prose(key)) if key in said else text
    text = put(text, (*path, "do"), effect)
    return draft.retyped(remove(text, (*path, "print")))


def effect_text(running: Running) -> str:
    """Outs come first, so that no run counts on a play that ends the half."""
    if running.only_forced:
        batter = "out" if running.ends[0] == OUT else "to first"
        return f"batter {batter}; forced runners advance 1"
    outs = [f"{who} out" for who, end in zip(MOVERS, running.ends, strict=True) if end == OUT]
    if running.lead_outs:
        outs.append("lead runner out" if running.lead_outs == 1 else "lead 2 runners out")
    safe = [_move("batter", running.ends[0])] if running.ends[0] > 0 else []
    runners = list(_runners(running.ends))
    moves = runners + safe if running.ends[0] == HOME else safe + runners
    return "; ".join(outs + moves) or "nothing"


def _runners(ends: tuple[int, ...]) -> Iterator[str]:
    for bases, together in ((1, "advance 1"), (2, "advance 2"), (3, "score")):
        if ends[1:] == tuple(min(start + bases, HOME) for start in (1, 2, 3)):
            yield f"runners {together}"
            return
    yield from (_move(MOVERS[start], ends[start]) for start in (3, 2, 1) if ends[start] > start)


def _move(who: str, end: int) -> str:
    return f"{who} scores" if end == HOME else f"{who} to {MOVERS[end]}"


def in_words(running: Running) -> str:
    """What becomes of the runners."""
    if running.only_forced:
        return "Runners move only if forced"
    ends = dict(enumerate(running.ends[1:], 1))
    safe = {start: end for start, end in ends.items() if end != OUT}
    said = [f"the runner on {MOVERS[start]} is out" for start in ends if start not in safe]
    if running.lead_outs:
        said.append(
            "the lead runner is out" if running.lead_outs == 1 else "two lead runners are out"
        )
    for bases, words in ((0, "hold"), (1, "move one base"), (3, "score"), (2, "move two bases")):
        if all(end == min(start + bases, HOME) for start, end in safe.items()):
            said.append(f"{'the others' if said else 'runners'} {words}")
            break
    else:
        for start, end in reversed(safe.items()):
            move = "holds" if end == start else "scores" if end == HOME else f"to {MOVERS[end]}"
            said.append(f"{'from' if said else 'the runner on'} {MOVERS[start]} {move}")
    return ", ".join(said).capitalize()
