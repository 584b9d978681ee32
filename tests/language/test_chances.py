"""The one chance of a row, which the graph, the rulebook and the tuner share."""

from fractions import Fraction

from dicerules.language.chances import chance_of, ways_to_fall
from dicerules.language.dice import Die, ReadAs, from_notation


def test_the_chance_of_a_throw_in_two_parts():
    spinner = Die("spinner", ("hit", "out"), (1, 3))
    ways = ways_to_fall([(from_notation("2d6"), ReadAs.TOTAL), (spinner, ReadAs.TOTAL)])
    assert chance_of([way for way in ways if way.readings == (7, "out")]) == Fraction(6 * 3, 36 * 4)
    assert (len(ways), chance_of(ways), chance_of([])) == (22, 1, 0)
