"""Walks a transition table. It is compiled, and knows no baseball.

All that a walker holds is one word. From its low bits up: how many columns its row has, where the
row starts, and two counts, which others read as runs and half-innings. A step draws a cell of the
row by the alias method, and adds the cell's jump to the word. The counts start below zero, and the
walker stops when they reach it.
"""

from dicerules.baseball.dice import scrambled
from dicerules.compiler.records import Array, Record, length, wrapped

COLUMN_BIT, RUN_BIT, HALF_BIT = 14, 38, 55
COLUMN, RUN, HALF = 1 << COLUMN_BIT, 1 << RUN_BIT, 1 << HALF_BIT
DRAW_BITS = 48  # so a chance is true to one part in 2**48, or about 4e-15

# Each walker's dice are the high bits of a linear congruential generator, with Knuth's constants.
_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407
_LANES = 128


class Column(Record):
    """Two cells of a row. All that a step needs is side by side in memory."""

    cut: int  # the point at which the first gives way to the second
    jumps: Array[int] = length(2)
    visits: Array[int] = length(2)


class Lanes(Record):
    """Many walkers take their steps in turn, so that the processor waits for none of them."""

    walker: Array[int] = length(_LANES)
    word: Array[int] = length(_LANES)
    dice: Array[int] = length(_LANES)
    cell: Array[int] = length(_LANES)  # that each has drawn


class Walks(Record):
    seed: int
    count: int
    most_steps: int
    lanes: Lanes
    numbers: Array[int] = length("walkers")  # which settle their dice
    words: Array[int] = length("walkers")
    columns: Array[Column] = length("columns")


def walk(walks: Walks) -> None:
    """Moves each word on while it is negative, and counts the visits to the cells."""
    lanes = walks.lanes
    for first in range(0, walks.count, _LANES):
        going = min(_LANES, walks.count - first)
        for lane in range(going):
            lanes.walker[lane] = first + lane
            lanes.word[lane] = walks.words[first + lane]
            lanes.dice[lane] = scrambled(walks.seed, walks.numbers[first + lane])
        for _ in range(walks.most_steps):
            draw(walks, going)
            going = move_on(walks, going)
            if not going:
                break


def draw(walks: Walks, going: int) -> None:
    """This stores to no place that depends on the table, so many lanes wait for memory at once."""
    lanes = walks.lanes
    for lane in range(going):
        word = lanes.word[lane]
        lanes.dice[lane] = dice = wrapped(lanes.dice[lane] * _MULTIPLIER + _INCREMENT)
        point = (dice >> 64 - DRAW_BITS & (1 << DRAW_BITS) - 1) * (word & COLUMN - 1)
        column = ((word & RUN - 1) >> COLUMN_BIT) + (point >> DRAW_BITS)
        cell = int(point >= walks.columns[column].cut)
        lanes.word[lane] = word + walks.columns[column].jumps[cell]
        lanes.cell[lane] = 2 * column + cell


def move_on(walks: Walks, going: int) -> int:
    """It tells how many lanes go on, which are again the first."""
    lanes = walks.lanes
    for lane in range(going - 1, -1, -1):
        cell = lanes.cell[lane]
        walks.columns[cell >> 1].visits[cell & 1] += 1
        if lanes.word[lane] >= 0:
            walks.words[lanes.walker[lane]] = lanes.word[lane]
            going -= 1
            lanes.walker[lane] = lanes.walker[going]
            lanes.word[lane] = lanes.word[going]
            lanes.dice[lane] = lanes.dice[going]
    return going
