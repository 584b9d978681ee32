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


class Lane(Record):
    """Many walkers take their steps in turn, so that the processor waits for none of them."""

    walker: int
    word: int
    dice: int


class Walks(Record):
    seed: int
    count: int
    most_steps: int
    lanes: Array[Lane] = length(_LANES)
    numbers: Array[int] = length("walkers")  # which settle their dice
    words: Array[int] = length("walkers")
    columns: Array[Column] = length("columns")


def walk(walks: Walks) -> None:
    """Moves each word on while it is negative, and counts the visits to the cells."""
    for first in range(0, walks.count, _LANES):
        going = min(_LANES, walks.count - first)
        for number in range(going):
            lane = walks.lanes[number]
            lane.walker = first + number
            lane.word = walks.words[first + number]
            lane.dice = scrambled(walks.seed, walks.numbers[first + number])
        for _ in range(walks.most_steps):
            going = step(walks, going)
            if not going:
                break


def step(walks: Walks, going: int) -> int:
    """One for each of the first lanes. It tells how many of them go on."""
    for number in range(going - 1, -1, -1):
        lane = walks.lanes[number]
        word = lane.word
        lane.dice = dice = wrapped(lane.dice * _MULTIPLIER + _INCREMENT)
        point = (dice >> 64 - DRAW_BITS & (1 << DRAW_BITS) - 1) * (word & COLUMN - 1)
        column = walks.columns[((word & RUN - 1) >> COLUMN_BIT) + (point >> DRAW_BITS)]
        cell = int(point >= column.cut)
        column.visits[cell] += 1
        lane.word = word = word + column.jumps[cell]
        if word >= 0:
            walks.words[lane.walker] = word
            going -= 1
            lane.copy_from(walks.lanes[going])
    return going
