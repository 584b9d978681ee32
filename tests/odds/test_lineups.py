"""Ranking batting orders."""

import csv
import json
from dataclasses import replace
from itertools import permutations

import pytest

import dicerules
from helpers import cli, load_text

# Batters differ in how often they reach base, and in how far they hit.
RATED = """
    game: {{innings: 2, outs: 2, ends: {{dusk: inning >= 2}}}}
    lineup: [{lineup}]
    tables:
      at_bat:
        dice: d100
        rows: {{up to batter.power: home_run, up to batter.reach: single, else: batter out}}
    outcomes:
      home_run: runners score; batter scores
      single: batter to first; runners advance 1{more}
"""


def rated(count, *overlays, more=""):
    batters = (f"{{name: P{n}, power: {n * 2 % 5}, reach: {30 - 2 * n}}}" for n in range(count))
    return RATED.format(lineup=", ".join(batters), more=more), *overlays


def runs_of(rules, order, side=0):
    teams = list(rules.sides)
    teams[side] = teams[side].in_order(order)
    odds = dicerules.analyze(replace(rules, sides=tuple(teams)))
    return (odds.away, odds.home)[side].regulation_runs


def test_all_504_orders_of_double_play_are_ranked():
    rules = dicerules.load("double_play")
    found = dicerules.lineup(rules)
    orders = {"-".join(order) for order in set(permutations("ROOOOOBBB"))}
    assert {one.order for one in found.ranking} == orders
    assert (len(found.ranking), found.exhaustive) == (504, True)
    assert found.given.runs == pytest.approx(6.6824670427, abs=1e-9)
    runs = [one.runs for one in found.ranking]
    assert runs == pytest.approx(sorted(runs, reverse=True), abs=1e-11)
    assert found.gain == runs[0] - found.given.runs
    assert runs[0] == pytest.approx(runs_of(rules, found.ranking[0].order), abs=1e-9)


@pytest.mark.parametrize(
    "game",
    [
        rated(3),
        rated(3, "five_run_cap"),
        rated(3, "tee_ball"),
        rated(3, more="; if second and second.reach > 27 then second scores"),
        rated(3, more="; if offense.lead < 0 then second scores"),
    ],
    ids=["plain", "cap", "tee-ball", "runners' ratings", "the score"],
)
def test_each_order_scores_what_analyze_says(game):
    rules = load_text(*game)
    found = dicerules.lineup(rules, "home")
    assert len(found.ranking) == 6
    for one in found.ranking:
        assert one.runs == pytest.approx(runs_of(rules, one.order, 1), abs=1e-9)


def test_a_search_says_that_it_is_one_and_finds_what_trying_all_does():
    rules, steps = load_text(*rated(8)), []
    searched = dicerules.lineup(rules, progress=lambda *step: steps.append(step))
    whole = dicerules.lineup(rules, exhaustive=True)
    assert (searched.exhaustive, whole.exhaustive, whole.distinct) == (False, True, 40_320)
    assert searched.ranking[0].order == whole.ranking[0].order
    assert searched.ranking[-1].order == whole.ranking[-1].order
    assert steps == sorted(steps) != []


def test_the_command_in_each_format():
    text = cli("lineup", "double_play", "--top", 1).stdout
    assert "all 504 distinct orders" in text
    assert "add --away-order B-B-B-R-O-O-O-O-O" in text
    found = json.loads(cli("lineup", "double_play", "--format", "json").stdout)
    assert found["gain"] == found["best"]["runs"] - found["given"]["runs"] > 1
    rows = list(csv.DictReader(cli("lineup", "double_play", "--format", "csv").stdout.splitlines()))
    assert [row["Order"] for row in rows] == [one["order"] for one in found["ranking"]]


def test_batters_who_are_all_alike():
    assert "the order makes no difference" in " ".join(cli("lineup", "marshall").stdout.split())


def test_too_many_orders_to_try_all():
    with pytest.raises(dicerules.UsageError, match="3,628,800 orders"):
        dicerules.lineup(load_text(*rated(10)), exhaustive=True)
