"""The solver, against brute force on the plain engine and against figures found apart from it."""

import pytest
from pytest import approx

import dicerules
from dicerules import Decision, Situation
from dicerules.manager.managers import managers_at, managers_of
from dicerules.play.game import state_of
from dicerules.rules.managers import Best
from helpers import load_text
from managed_games import best_by_brute_force, managed_game
from small_games import brute_force

PAIRS = [("default", "best"), ("best", "default"), ("best", "best")]
SEEDS = [12, 13, 14, 20, 21]


def named(pair):
    return {"away_manager": pair[0], "home_manager": pair[1]}


def check(rules, pair, situation=None):
    best, first = Best.of(pair), dicerules.start(rules, situation)
    worths, after = best_by_brute_force(rules, best, situation)
    odds = dicerules.analyze(rules, situation, **named(pair))
    assert odds.home.win + odds.tie / 2 == approx(worths[state_of(first)], abs=1e-8)

    managers = managers_of(first, best)
    asked = [s for s in after if isinstance(s.question, Decision) and None not in after[s]]
    for state in asked[:: len(asked) // 15 + 1]:
        expected = {option: worths[following] for option, following in after[state].items()}
        assert managers.chances(state) == approx(expected, abs=1e-6)
    return odds


@pytest.mark.parametrize("seed", SEEDS)
def test_generated_games_against_brute_force(seed):
    rules, pair = managed_game(seed), PAIRS[seed // 3 % 3]
    odds = check(rules, pair)
    truth = brute_force(rules, choose=managers_at(Best.of(pair), rules, Situation()).answer)
    assert odds.tie == approx(truth.winners["tie"], abs=1e-9)
    assert odds.extra_innings == approx(truth.extra_innings, abs=1e-9)
    for number, side in enumerate((odds.away, odds.home)):
        runs = [truth.runs[number, n] for n in range(len(side.run_distribution))]
        assert side.run_distribution == approx(runs, abs=1e-9)
        assert side.throws == approx(truth.counts[number, "throws"], abs=1e-9)
        assert side.results == approx({kind: truth.counts[number, kind] for kind in side.results})


@pytest.mark.parametrize("seed", [3, 4])
def test_from_a_situation(seed):
    situation = Situation(half="bottom", bases=["first"], score=(2, 1), inning_runs=(1, 0))
    odds = check(managed_game(seed), PAIRS[2], situation)
    assert odds.home.runs - 1 == approx(odds.home.batting.runs)


IDLE = """
game: {innings: 2, outs: 2, ends: {dusk: inning >= 3}}
turn: choose stance
counters: {crouched: half_inning}
choices:
  stance:
    options:
      swing: roll at_bat
      step_out: nothing
      shift: crouched = 1 - crouched
tables:
  at_bat:
    dice: d6
    rows: {1-3: strikeout, 4: if crouched == 1 then %s else strikeout, 5: walk, 6: home_run}
outcomes:
  strikeout: batter out
  walk: batter to first; forced runners advance 1
  home_run: runners score; batter scores
"""


def figures(odds):
    sides = (odds.away, odds.home)
    return [
        *(odds.tie, odds.extra_innings, odds.rest_of_half, odds.throws),
        *(x for s in sides for x in (s.win, s.runs, s.regulation_runs, s.batting.hits, *s.innings)),
        *(x for s in sides for x in (*s.inning_distribution[:5], *s.regulation_distribution[:5])),
        *(x for s in sides for x in (*s.run_distribution[:5], *s.run_expectancy.values())),
    ]


@pytest.mark.parametrize("overlays", [(), ("inning_points",), ("five_run_cap",)])
def test_where_nothing_can_be_gained_every_figure_is_the_defaults(overlays):
    rules = load_text(IDLE % "strikeout", *overlays)
    managed = dicerules.analyze(rules, **named(PAIRS[2]))
    assert figures(managed) == approx(figures(dicerules.analyze(rules)), abs=1e-8)


def test_options_that_go_round_in_a_circle_are_used_and_left():
    rules = load_text(IDLE % "walk")
    crouching = load_text((IDLE % "walk").replace("crouched == 1", "bottom"))
    odds = dicerules.analyze(rules, home_manager="best")
    assert odds.home.win == approx(dicerules.analyze(crouching).home.win, abs=1e-8)
    assert dicerules.play(rules, seed=1, **named(PAIRS[2])).finished


def test_a_hopeless_default_does_not_narrow_the_search():
    """The default never scores, so the first guess at which scores are likely is far too low."""
    text = """
    game: {innings: 2, ends: {dusk: inning >= 2}}
    turn: choose swing
    choices: {swing: {options: {look: strikeout, hit: roll at_bat}, default: %s}}
    tables: {at_bat: {dice: d6, rows: {1-2: strikeout, 3-6: home_run}}}
    outcomes: {strikeout: batter out, home_run: batter scores}
    """
    odds = dicerules.analyze(load_text(text % "look"), **named(PAIRS[2]))
    hitting = dicerules.analyze(load_text(text % "hit"))
    assert (odds.home.win, odds.tie) == approx((hitting.home.win, hitting.tie), abs=1e-5)


@pytest.mark.parametrize(("best", "wins"), [((False, True), 0.5851), ((True, True), 0.5035)])
def test_full_count_agrees_with_a_separate_solver(best, wins):
    managers = managers_at(Best(*best), dicerules.load("pitch_by_pitch"), Situation())
    assert managers.solution.worth == approx(wins, abs=5e-5)
