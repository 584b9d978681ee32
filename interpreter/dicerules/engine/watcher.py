"""What generated code tells and asks as it is stepped through, and the events that this makes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import islice
from typing import Any, NamedTuple, TypeAlias, assert_never

from dicerules import limits
from dicerules.engine import events
from dicerules.engine.events import Event
from dicerules.engine.generator import Generator
from dicerules.engine.match import Match
from dicerules.engine.runtime.failing import UNFINISHED_EFFECTS, fail, halt
from dicerules.language.dice import ARITHMETIC, Combined, Faces, Pool, ReadAs, dice_in, reading
from dicerules.program import ops, plays
from dicerules.program import slots as at
from dicerules.rules.tables import By

Look: TypeAlias = Callable[[int, "Watcher"], int]  # the value of one of the program's looks


class Landed(NamedTuple):
    chart: ops.Chart
    pools: tuple[Pool, ...]
    faces: Faces
    path: int
    readings: tuple[int, ...] = ()  # of each part, as a number


class Count(NamedTuple):
    counter: str
    value: int
    player: int


class Judged(NamedTuple):
    """A turn is over: the state as the scorebook takes it, and the bases afterwards."""

    cells: tuple[int, ...]
    eventful: bool
    bases: Sequence[int]


class Closed(NamedTuple):
    """A half-inning is over: the state before the scoreboard moves on, and then if it is final."""

    cells: Sequence[int]
    final: Sequence[int] | None = None


# Most of a graph's steps are never told, so their events are made only when they are asked for.
Note: TypeAlias = ops.Claim | ops.Mark | Landed | Count | Judged | Closed | Event


class Watcher:
    """It stands where a game that runs by itself has its scorebook, for one step."""

    __slots__ = ("_code", "_faces", "_look", "log", "match", "outside", "s", "stack")

    def __init__(
        self, code: Generator, match: Match, s: list[int], stack: Iterable[int], look: Look
    ) -> None:
        self._code, self._look = code, look
        self.match, self.s, self.stack = match, s, list(stack)
        self.log: list[Note] = []
        self.outside = False  # whether the step has had to do with more than its plate appearance
        self._faces: Iterator[tuple[Any, Any]] = iter(())

    def look(self, number: int) -> int:
        self.outside = True
        return self._look(number, self)

    def note(self, number: int) -> None:
        self.log.append(self._noted(number))

    def counted(self, number: int, value: int, player: int) -> int:
        self.log.append(Count(self._noted(number).counter, value, player))
        return value

    def took(self, number: int) -> None:
        take = self._noted(number)
        self.log.append(events.Chose(take.choice, take.option, not self.s[at.ASKED]))

    def looked_up(self, chart: int) -> None:
        if path := self.s[at.ROW]:
            self.log.append(Landed(self._code.charts[chart], (), (), path))

    def pool(self, place: int) -> Pool:
        return self.match.ratings.pools[place]

    def show(self, pools: Sequence[Pool], faces: Faces) -> None:
        """These are the faces that the dice will be found to have."""
        self._faces = zip((die for pool in pools for die in dice_in(pool)), faces, strict=True)

    def next_place(self) -> int:
        die, face = next(self._faces)
        place: int = die.faces.index(face)
        return place

    def total(self, pool: Pool) -> Any:
        return reading(pool, ReadAs.TOTAL, [f for _, f in islice(self._faces, len(dice_in(pool)))])

    def _noted(self, number: int) -> Any:
        return self._code.notes[number]


def _clear(numbers: list[int], first: int, end: int) -> None:
    numbers[first:end] = [0] * (end - first)


def _push(s: list[int], b: Watcher, label: int) -> None:
    if len(b.stack) == limits.UNFINISHED_EFFECTS:
        halt(s, UNFINISHED_EFFECTS, b.stack[-1])
    b.stack.append(label)


def _pooled(s: list[int], operator: str, failure: int, *pools: Pool) -> Pool:
    def combine(left: Pool, right: Pool) -> Pool:
        if not (isinstance(left, int) and isinstance(right, int)):
            return Combined(operator, left, right)
        by_zero = not right and operator in ("/", "mod")
        return fail(s, failure, 0) if by_zero else ARITHMETIC[operator](left, right)

    return reduce(combine, pools)


def _changed(
    b: Watcher, club: int, leaving: int, entering: int, pitching: int, bats_for: int
) -> None:
    gone, new = b.match.players[leaving - 1], b.match.players[entering - 1]
    b.log.append(events.Replaced(_by(club), gone, new, bool(pitching), b.match.player(bats_for)))


def _stationed(b: Watcher, club: int, player: int, position: int) -> None:
    post = b.match.layout.words.spelling(position)
    b.log.append(events.Stationed(_by(club), b.match.players[player - 1], post))


def _by(club: int) -> By:
    return "offense" if club == at.OFFENSE else "defense"


# What stands in for the runtime's own functions.
STEPPING: dict[str, Callable[..., object]] = {
    "clear": _clear,
    "push": _push,
    "pop": lambda b: b.stack.pop() if b.stack else 0,
    "draw": lambda s, b, sides: b.next_place(),
    "spin": lambda s, d, b, die: b.next_place(),
    "thrown": lambda s, d, b, dice: b.total(b.pool(dice)),
    "pooled": _pooled,
    "changed": _changed,
    "stationed": _stationed,
    "placed": lambda b, who, base: b.log.append(events.Placed(b.match.players[who - 1], base)),
}


def events_in(log: Iterable[Note], match: Match) -> Iterator[Event]:
    for note in log:
        match note:
            case ops.Mark() | Closed():
                pass
            case ops.Claim():
                yield events.Called(note.outcome, note.borrowed)
            case Landed():
                yield _rolled(note)
            case Count():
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
    s, moves = judged.cells, []
    for digit in f"{s[at.SETTLED]:o}".strip("0"):
        start = int(digit) - 1
        packed = s[at.CAUSES + start]
        codes = (packed >> shift & 31 for shift in range(55, -1, -5))
        causes = tuple(
            None if code == plays.ORDINARY else plays.KINDS[code] for code in codes if code
        )
        if s[at.SPOT + start] != start:
            player = match.players[s[at.BATTER + start] - 1]
            moves.append(events.Movement(player, start, s[at.SPOT + start], causes))
    return events.Played(
        match.players[s[at.BATTER] - 1],
        match.player(s[at.FACED] or s[at.DEFENSE + at.PITCHER]),
        tuple(moves),
        plays.KINDS[s[at.RESULT]],
        s[at.RUNS],
        s[at.OUTS],
        tuple(map(match.player, judged.bases)),
        bool(s[at.STOPPED]),
        s[at.LEFT_ON_BASE],
        s[at.RBI],
    )
