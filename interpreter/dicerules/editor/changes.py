"""Every change that can be made to a draft with a click. Each is plain data, as a page sends it."""

from __future__ import annotations

from collections.abc import Mapping

from dicerules.diagnostics import UsageError
from dicerules.editor import batters, charts
from dicerules.editor.counts import counts_of, with_count
from dicerules.editor.draft import Draft
from dicerules.editor.grids import fill
from dicerules.editor.running import HOME, OUT, Running, forced, running_of, sent, with_running
from dicerules.editor.starts import DICE
from dicerules.editor.usual import Meaning, own_outcome
from dicerules.editor.yaml_text import put


def changed(draft: Draft, change: Mapping[str, object]) -> Draft:
    """Raises `UsageError`, with the reason, for a change that cannot be made."""
    for make in (_of_a_chart, _of_a_result, _of_the_batters, _of_the_game):
        if made := make(draft, change):
            return made
    raise UsageError("The Workshop does not know how to make this change.")


def _of_a_chart(draft: Draft, change: Mapping[str, object]) -> Draft | None:
    match change:
        case {"table": str(table), "rolls": list(rolls), "label": str(label), "like": str(like)}:
            return _filled(draft, table, rolls, own_outcome(label, like, draft.names("outcomes")))
        case {"table": str(table), "rolls": list(rolls), "outcome": str(outcome)}:
            return _filled(draft, table, rolls, outcome)
        case {"table": str(table), "rolls": list(rolls), "lead_to": str(destination)}:
            return charts.led(draft, table, rolls, destination)
        case {"table": str(table), "title": str(label)}:
            return charts.with_label(draft, table, label)
        case {"table": str(table), "by_defense": bool(defense)}:
            return charts.thrown_by(draft, table, defense=defense)
        case {"add_chart": str(label), "dice": str(dice)} if dice in DICE:
            return charts.with_chart(draft, label, DICE[dice])
        case {"remove_chart": str(table)}:
            return charts.without_chart(draft, table)
        case {"start_on": str(destination)}:
            return charts.starting_on(draft, destination)
    return None


def _filled(draft: Draft, table: str, rolls: list[str], outcome: str | Meaning) -> Draft:
    """A new ball, strike or foul goes by the count that the game already has."""
    filled = fill(draft, table, rolls, outcome)
    for counter, limit in counts_of(draft).items():
        filled = with_count(filled, counter, limit) if counter in counts_of(filled) else filled
    return filled


def _of_a_result(draft: Draft, change: Mapping[str, object]) -> Draft | None:
    match change:
        case {"outcome": str(outcome), "mover": int(mover), "end": int(end)}:
            running = sent(_running(draft, outcome), mover, end)
        case {"outcome": str(outcome), "only_forced": bool(only_forced)}:
            batter = OUT if _running(draft, outcome).ends[0] == OUT else 1
            running = forced(batter)._replace(only_forced=only_forced)
        case {"outcome": str(outcome), "lead_outs": int(count)} if 0 <= count <= 2:
            running = _with_lead_outs(_running(draft, outcome), count)
        case _:
            return None
    return with_running(draft, outcome, running)


def _with_lead_outs(running: Running, count: int) -> Running:
    """They take the place of any runner who was out by his base."""
    for mover in (1, 2, 3):
        if count and running.ends[mover] == OUT:
            running = sent(running, mover, min(max(mover, max(running.ends[:mover]) + 1), HOME))
    return Running(running.ends, lead_outs=count)


def _running(draft: Draft, outcome: str) -> Running:
    known = draft.readable().outcomes
    if outcome in known and (running := running_of(known[outcome].effect)):
        return running
    raise UsageError("This result can be changed only in the text.")


def _of_the_batters(draft: Draft, change: Mapping[str, object]) -> Draft | None:
    match change:
        case {"add_batter": str(name), "chart": str(chart)}:
            return batters.with_new_kind(draft, name, chart)
        case {"batter": str(key), "called": str(name)}:
            return batters.renamed(draft, key, name)
        case {"batter": str(key), "chart": str(chart)}:
            return batters.rolling_on(draft, key, chart)
        case {"batter": str(key), "place": int(place)}:
            return batters.batting_at(draft, key, place)
        case {"remove_batter": str(key)}:
            return batters.without_kind(draft, key)
        case {"batters": int(count)}:
            return batters.with_places(draft, count)
    return None


def _of_the_game(draft: Draft, change: Mapping[str, object]) -> Draft | None:
    match change:
        case {"count": str(counter), "limit": int(limit)}:
            return with_count(draft, counter, limit)
        case {"name": str(name)}:
            path, value = ["name"], name.strip() or "My game"
        case {"innings": int(innings)}:
            path, value = ["game", "innings"], str(innings)
        case {"outs": int(outs)}:
            path, value = ["game", "outs"], str(outs)
        case {"walk_off": bool(walk_off)}:
            path, value = ["game", "walk_off"], "yes" if walk_off else "no"
        case _:
            return None
    return draft.retyped(put(draft.source.text, path, value))
