"""Simulation against the exact odds. test_rulesets.py does the same for each bundled file."""

from collections import defaultdict
from fractions import Fraction
from math import comb

import pytest

import dicerules
from dicerules.graph.graph import Graph
from dicerules.simulation import table
from dicerules.simulation.estimates import margin_of_mean, margin_of_share, margin_of_slugging
from dicerules.simulation.walk import DRAW_BITS
from helpers import load_text
from intervals import far_from, misses
from small_games import ROWS, small_game

SHORT = """
    game: {innings: 2, outs: 1}
    lineup: [Al]
    tables:
      at_bat: {dice: d6, rows: {1: home_run, 2: walk, else: batter out}}
    outcomes:
      home_run: runners score; batter scores
      walk: batter to first; runners advance 1
"""


@pytest.mark.parametrize("seed", range(len(ROWS)))
def test_a_generated_game(seed):
    rules = small_game(seed)
    estimate = dicerules.simulate(rules, 20_000, seed=seed, jobs=1, backend="table")
    odds = dicerules.analyze(rules)
    assert far_from(odds, estimate) == {}
    for side in ("away", "home"):
        true, found = getattr(odds, side), getattr(estimate, side)
        assert found.batting.runs == pytest.approx(found.runs), "the lines are of these very games"
        assert found.outcomes == pytest.approx(true.outcomes, abs=0.05)
        assert found.throws == pytest.approx(true.throws, rel=0.03)


def test_a_long_run_which_makes_several_throws_at_a_draw():
    rules = dicerules.load("marshall")
    estimate = dicerules.simulate(rules, 300_000, seed=1, jobs=1, backend="table")
    assert far_from(dicerules.analyze(rules), estimate) == {}
    assert estimate.away.batting.runs == pytest.approx(estimate.away.runs)


@pytest.mark.parametrize(("backend", "games"), [("table", 50_000), ("engine", 1_000)])
@pytest.mark.parametrize("half", ["top", "bottom"])
def test_from_a_situation(backend, games, half):
    rules = load_text(SHORT)
    situation = dicerules.Situation(inning=2, half=half, bases=["second"], score=(2, 1))
    estimate = dicerules.simulate(rules, games, situation, seed=1, jobs=1, backend=backend)
    assert far_from(dicerules.analyze(rules, situation), estimate) == {}


def test_the_intervals_hold_the_truth_about_nineteen_times_in_twenty():
    rules, inside = load_text(SHORT), defaultdict(list)
    odds = dicerules.analyze(rules)
    for seed in range(100):
        estimate = dicerules.simulate(rules, 250, seed=seed, backend="table")
        for (_, name), miss in misses(odds, estimate).items():
            inside[name].append(miss <= 1)
    for name, held in inside.items():
        assert sum(held) / len(held) >= 0.89, name
    assert 0.93 <= sum(map(sum, inside.values())) / sum(map(len, inside.values())) <= 0.98


def test_a_slightly_wrong_table_is_caught(monkeypatch):
    """Plays that score a run are made a fiftieth more likely."""
    rules, edges = dicerules.load("marshall"), Graph.edges

    def skewed(*arguments):
        weights = [(edge, edge.chance * (1.02 if edge.runs else 1)) for edge in edges(*arguments)]
        total = sum(weight for _, weight in weights)
        return tuple(edge._replace(chance=weight / total) for edge, weight in weights)

    odds = dicerules.analyze(rules)
    assert not far_from(odds, dicerules.simulate(rules, 50_000, seed=1, backend="table"))
    monkeypatch.setattr(Graph, "edges", skewed)
    assert far_from(odds, dicerules.simulate(rules, 50_000, seed=1, backend="table"))


@pytest.mark.parametrize("weights", [[1], [1, 1], [1, 35], [3, 1, 4, 1, 5, 9, 2, 6], [1, 10**9]])
def test_a_row_gives_each_cell_its_chance(weights):
    cuts, cells = table.alias([weight / sum(weights) for weight in weights])
    full, shares = 1 << DRAW_BITS, [0] * len(weights)
    for column, cut in enumerate(cuts):
        shares[cells[2 * column]] += cut - column * full
        shares[cells[2 * column + 1]] += (column + 1) * full - cut
    for share, weight in zip(shares, weights, strict=True):
        assert abs(Fraction(share, full * len(weights)) - Fraction(weight, sum(weights))) < 1e-14


def test_margins_match_the_textbook():
    """Wilson's interval for 0 in 10 is 0 to .2775, and t is 2.262 for 9 degrees of freedom."""
    assert margin_of_share(0, 10) == pytest.approx(0.2775, abs=1e-4)
    assert margin_of_mean({0: 5, 2: 5}) == pytest.approx(2.262 / 3, abs=1e-3)
    assert margin_of_mean({3: 1}) is None


def test_a_few_alike_do_not_look_certain():
    assert margin_of_mean({3: 10}) == pytest.approx(0.2775, abs=1e-4)
    assert 2 < margin_of_slugging({0: 3}) < 4
    assert 1 < margin_of_slugging({0: 1, 4: 1}) <= 2


@pytest.mark.parametrize("at_bats", [1, 2, 3, 10, 100])
@pytest.mark.parametrize("bases", [1, 4])
def test_slugging_is_within_its_margin_19_times_in_20(at_bats, bases):
    """No interval for a count holds equally often at every chance, so this takes the mean."""
    covered = [coverage(at_bats, n / 100, bases) for n in range(2, 60)]
    assert (sum(covered) / len(covered) >= 0.94, min(covered) >= 0.8) == (True, True)


def coverage(at_bats, chance, bases):
    covered = 0
    for hits in range(at_bats + 1):
        margin = margin_of_slugging({0: at_bats - hits, bases: hits})
        if abs(hits / at_bats - chance) * bases <= margin:
            covered += comb(at_bats, hits) * chance**hits * (1 - chance) ** (at_bats - hits)
    return covered


def test_with_many_at_bats_the_margin_of_slugging_is_the_usual_one():
    at_bats = {0: 750_000, 1: 170_000, 2: 50_000, 4: 30_000}
    assert margin_of_slugging(at_bats) == pytest.approx(margin_of_mean(at_bats), rel=0.01)


@pytest.mark.parametrize("overlays", [(), ("automatic_runner",)])
def test_on_a_table_each_batter_has_his_own_runs_and_steals(overlays):
    """Only Al steals, and Cy never reaches base. The engine follows every runner by name."""
    text = """
        game: {innings: 2, outs: 2}
        lineup: [{name: Al, eye: 4}, {name: Bo, eye: 2}, {name: Cy, eye: 0}]
        tables:
          at_bat:
            dice: d6
            rows:
              6: if first and not second and batter.eye == 2 then stolen_base else batter out
              up to batter.eye: single
              else: batter out
        outcomes: {single: batter to first; runners advance 2, stolen_base: first to second}
    """
    rules = load_text(text, *overlays)
    table, engine = (
        dicerules.simulate(rules, 400_000, seed=1, jobs=1, backend=way).away
        for way in ("table", "engine")
    )
    assert sum(batter.line.runs for batter in table.batters) == pytest.approx(table.runs)
    for figure in ("runs", "stolen_bases", "outs"):
        ours, true = ([getattr(b.line, figure) for b in side.batters] for side in (table, engine))
        assert ours == pytest.approx(true, abs=0.005), figure
    assert [bool(batter.line.stolen_bases) for batter in table.batters] == [True, False, False]
