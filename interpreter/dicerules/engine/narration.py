"""From a step's log to the events that people are told."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import assert_never

from dicerules.baseball.plays import kind_of
from dicerules.baseball.state import BATTER, Turn
from dicerules.engine import events
from dicerules.engine.events import Event
from dicerules.engine.match import Match
from dicerules.engine.notes import Closed, CounterSet, Judged, Landed, Note
from dicerules.language.dice import dice_in, reading
from dicerules.program import ops
from dicerules.rules.teams import Player


def events_in(log: Iterable[Note], match: Match) -> Iterator[Event]:
    for note in log:
        match note:
            case ops.Mark() | Closed():
                pass
            case ops.Claim():
                yield events.Called(note.outcome, note.borrowed)
            case Landed():
                yield _rolled(note)
            case CounterSet():
                yield events.Counted(note.counter, note.value, match.player(note.player))
            case Judged():
                yield _played(note, match)
            case _ if isinstance(note, Event):
                yield note
            case _:
                assert_never(note)


def _rolled(landed: Landed) -> events.Rolled:
    chart, pools, faces, path, _ = landed
    table, rest = chart.table, iter(faces)
    readings = tuple(
        reading(pool, part.read, [*islice(rest, len(dice_in(pool)))])
        for part, pool in zip(table.parts, pools, strict=True)
    )
    dice, keys = sum(map(dice_in, pools), ()), tuple(row.key for row in chart.paths[path])
    return events.Rolled(table.name, table.by, dice, faces, keys, readings, pools)


def _played(judged: Judged, match: Match) -> events.Played:
    game = match.layout.view(judged.cells)
    turn, standing = game.turn, game.standing
    moves = (
        events.Movement(
            match.players[standing[start] - 1],
            start,
            turn.spot[start],
            tuple(map(kind_of, turn.causes[start])),
        )
        for start in turn.settled
    )
    return events.Played(
        match.players[standing[BATTER] - 1],
        match.player(game.pitcher_faced),
        tuple(move for move in moves if move.end != move.start),
        kind_of(turn.result),
        turn.runs,
        game.outs,
        tuple(map(match.player, judged.bases)),
        bool(turn.stopped),
        turn.left_on_base,
        turn.rbi,
        erring_in(turn, match),
    )


def erring_in(turn: Turn, match: Match) -> tuple[Player, ...]:
    return tuple(filter(None, map(match.player, islice(turn.erring, turn.errors))))
