"""An outcome's base running as the diamond shows it: where the batter and each runner end up."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from dicerules.diagnostics import UsageError
from dicerules.editor.draft import Draft
from dicerules.editor.yaml_text import put, remove
from dicerules.language.tree import BASES, Constant, Effect, Role, RunnerMove
from dicerules.loading.yaml.document import Mapping

MOVERS = ("batter", *BASES)  # each starts on the base of his own number
HOME, OUT = 4, -1
_GROUPS = {Role.RUNNERS: (1, 2, 3), Role.FORCED_RUNNERS: (1, 2, 3)}
_WHOM = _GROUPS | {Role(mover): (start,) for start, mover in enumerate(MOVERS)}


class Running(NamedTuple):
    ends: tuple[int, ...]  # for each of the movers, a base or OUT. A batter on 0 is still up
    only_forced: bool = False


WALK = Running((1, 2, 3, HOME), only_forced=True)


def running_of(effect: Effect) -> Running | None:
    """None for an effect that does more than the diamond could show and write back."""
    ends: dict[int, int] = {}
    forced = False
    for move in effect.statements:
        match move:
            case RunnerMove(bases=Constant(value=int(bases))) if (
                move.who.role in _WHOM and bases >= 0
            ):
                forced |= move.who.role is Role.FORCED_RUNNERS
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
    found = Running(tuple(ends.get(start, start) for start in range(len(MOVERS))), forced)
    return found if found == WALK or not forced else None


def choices(running: Running, mover: int) -> list[int]:
    """Where he may be sent: out, or any base beyond those behind him."""
    behind = max(running.ends[:mover], default=OUT)
    return [OUT, *range(min(max(mover, behind + 1), HOME), HOME + 1)]


def sent(running: Running, mover: int, end: int) -> Running:
    """Anyone ahead of him is pushed on, so that two never share a base."""
    if end not in choices(running, mover):
        raise UsageError("The runner behind him would be there too. Move that one first.")
    ends = [*running.ends[:mover], end]
    for ahead in running.ends[mover + 1 :]:
        ends.append(OUT if ahead == OUT else max(ahead, min(max(ends) + 1, HOME)))
    return Running(tuple(ends))


def with_running(draft: Draft, outcome: str, running: Running) -> Draft:
    """An outcome of an extended file is replaced whole, so its other keys are copied.

    The author's sentence for the rulebook would no longer be true, so it goes.
    """
    own, whole = draft.so_far.document, draft.so_far.merged
    assert own and whole, "the outcome was read"
    text, path = draft.source.text, ("outcomes", outcome)
    said = whole.mapping("outcomes").get(outcome)
    if not isinstance(said, Mapping):
        return draft.retyped(put(text, path, effect_text(running)))
    if outcome not in own.mapping("outcomes"):
        for key in ("label", "scored_as"):
            text = put(text, (*path, key), said.prose(key)) if key in said else text
    text = put(text, (*path, "do"), effect_text(running))
    return draft.retyped(remove(text, (*path, "print")))


def effect_text(running: Running) -> str:
    """Outs come first, so that no run counts on a play that ends the half."""
    if running.only_forced:
        return "batter to first; forced runners advance 1"
    outs = [f"{who} out" for who, end in zip(MOVERS, running.ends, strict=True) if end == OUT]
    batter = [_move("batter", running.ends[0])] if running.ends[0] > 0 else []
    runners = list(_runners(running.ends))
    moves = runners + batter if running.ends[0] == HOME else batter + runners
    return "; ".join(outs + moves) or "nothing"


def _runners(ends: tuple[int, ...]) -> Iterator[str]:
    for bases, together in ((1, "advance 1"), (2, "advance 2"), (3, "score")):
        if ends[1:] == tuple(min(start + bases, HOME) for start in (1, 2, 3)):
            yield f"runners {together}"
            return
    yield from (_move(MOVERS[start], ends[start]) for start in (3, 2, 1) if ends[start] > start)


def _move(who: str, end: int) -> str:
    return f"{who} scores" if end == HOME else f"{who} to {MOVERS[end]}"
