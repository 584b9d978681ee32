"""The solver against figures that were worked out apart from it. docs/odds.md gives the sources."""

from fractions import Fraction
from functools import cache
from math import comb

import pytest

import dicerules
from helpers import load_text

HOMERS = """
    game: {innings: 1, outs: 1}
    tables:
      at_bat: {dice: d4, rows: {1: home_run, else: batter out}}
    outcomes: {home_run: runners score; batter scores}
"""


def near(value):
    return pytest.approx(float(value), abs=1e-9)


@cache
def solved(game, **settings):
    return dicerules.analyze(dicerules.load(game, settings=settings))


@pytest.mark.parametrize(
    ("game", "settings", "first_inning", "per_nine", "whole_game", "extra_innings"),
    [
        ("marshall", {}, 1.7676365261, 15.9087287353, 16.0062542557, 0.0412946639),
        (
            "marshall",
            {"two_out_sac_fly_scores": True},
            *(1.8213418027, 16.3920762246, 16.4901906348, 0.0408412771),
        ),
        ("double_play", {}, 0.7387912455, 6.6824670427, 6.7859514380, 0.0766170925),
        ("double_play_by_colour", {}, 1.6158278045, 10.4201300170, 10.5221599752, 0.0581557751),
    ],
)
def test_a_founding_game(game, settings, first_inning, per_nine, whole_game, extra_innings):
    odds = solved(game, **settings)
    for side in (odds.away, odds.home):
        assert side.innings[0] == near(first_inning)
        assert side.regulation_runs == near(per_nine)
        assert side.runs == near(whole_game)
        assert side.batting.runs == near(whole_game)
        assert side.win == near(0.5)
    assert odds.extra_innings == near(extra_innings)
    assert odds.exact
    assert odds.tail < 1e-11


def test_marshalls_half_inning():
    away = solved("marshall").away
    assert away.inning_distribution[0] == near(Fraction(241801829, 544195584))
    assert away.runs_per_inning == near(Fraction(908498881, 513962496))
    assert away.run_expectancy["empty", 0] == near(Fraction(908498881, 513962496))
    assert len(away.run_expectancy) == 24


@pytest.mark.parametrize(
    ("game", "per_nine"), [("national_ball_game", 13.0224693301), ("one_die", 36.1013133359)]
)
def test_a_public_game(game, per_nine):
    assert solved(game).away.regulation_runs == near(per_nine)


@pytest.mark.parametrize(
    ("winner", "loser", "chance"),
    [
        ("Taters", "Doubloons", 0.6272828957),
        ("Moonwalkers", "Doubloons", 0.5848572391),
        ("Taters", "Moonwalkers", 0.5161413610),
    ],
)
def test_the_riddler_league(winner, loser, chance):
    odds = dicerules.analyze(dicerules.load("riddler_league", away=winner, home=loser))
    assert odds.away.win == near(chance)


def test_the_taters_runs_are_negative_binomial():
    """They are the home runs before the 27th strikeout."""
    away = dicerules.analyze(dicerules.load("riddler_league", away="Taters")).away
    for runs in range(20):
        assert away.regulation_distribution[runs] == near(
            comb(26 + runs, runs) * 0.1**runs * 0.9**27
        )
    assert (away.batting.avg, away.batting.slg) == (near(0.1), near(0.4))


def test_a_walk_off_in_innings_without_end():
    """A half has k runs with chance 3 / 4**(k + 1), so an inning is level 3 times in 5.

    The home side stops at k + 1. Over all k that leaves it 4/15 of a run an inning, not 1/3.
    """
    odds, innings = dicerules.analyze(load_text(HOMERS)), 1 / (1 - Fraction(3, 5))
    assert odds.extra_innings == near(Fraction(3, 5))
    assert odds.away.runs == near(innings / 3)
    assert odds.home.runs == near(innings * Fraction(4, 15))
    assert odds.home.regulation_runs == near(Fraction(1, 3))
    assert odds.home.win == near(0.5)


def test_run_expectancy_is_the_runs_to_come_from_that_situation():
    table = solved("marshall").away.run_expectancy
    situation = dicerules.Situation(outs=1, bases=["first", "third"])
    odds = dicerules.analyze(dicerules.load("marshall"), situation)
    assert table["first_and_third", 1] == near(odds.rest_of_half)


def test_each_kind_of_batter_bats_what_his_die_gives():

    lines = {name: line for name, line, _ in solved("double_play").away.batters}
    assert {name: round(line.avg, 3) for name, line in lines.items()} == {
        "Red": 0.667,
        "Orange": 0.302,
        "Blue": 0.490,
    }
    total = sum(line.plate_appearances for line in lines.values())
    assert total == near(solved("double_play").away.batting.plate_appearances)
