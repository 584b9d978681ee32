"""The solver against every way in which the plain engine can play a small game."""

import pytest

import dicerules
from dicerules import Situation
from dicerules.odds.odds import Odds
from dicerules.play.game import history, state_of
from dicerules.rules.kinds import Kind
from helpers import load_text
from small_games import ROWS, brute_force, small_game


def near(value):
    return pytest.approx(value, abs=1e-9)


def assert_agree(odds, truth, scored=(0, 0)):
    assert odds.tie == near(truth.winners["tie"])
    assert odds.extra_innings == near(truth.extra_innings)
    for side, (name, found) in enumerate((("away", odds.away), ("home", odds.home))):
        assert found.win == near(truth.winners[name])
        chances = dict(enumerate(found.run_distribution, -scored[side]))
        for runs in range(12):
            assert chances.get(runs, 0) == near(truth.runs[side, runs])
        for kind in Kind:
            assert found.results.get(kind, 0) == near(truth.counts[side, kind])
        assert found.throws == near(truth.counts[side, "throws"])


@pytest.mark.parametrize("seed", range(len(ROWS), 2 * len(ROWS)))
def test_a_whole_game(seed):
    rules = small_game(seed)
    assert_agree(dicerules.analyze(rules), brute_force(rules))


@pytest.mark.parametrize("seed", range(100, 110))
def test_from_a_situation(seed):
    rules = small_game(seed)
    situation = Situation(
        inning=rules.game.innings,
        half=("top", "bottom")[seed % 2],
        bases=["second"],
        score=(2, 1),
        batter="Bo",
    )
    scored = (0, 0) if rules.game.points else situation.score
    assert_agree(dicerules.analyze(rules, situation), brute_force(rules, situation), scored)


@pytest.mark.parametrize("per", ["plate_appearance", "half_inning", "inning", "game"])
def test_a_counter_of_the_situation_lasts_only_as_long_as_it_should(per):
    rules = load_text(f"""
        game: {{innings: 2, outs: 1, max_runs: 1, ends: {{dusk: inning >= 2}}}}
        counters: {{heat: {per}}}
        tables: {{at_bat: {{dice: d2, rows: {{1: batter out, 2: swing}}}}}}
        outcomes: {{swing: if heat > 0 then batter scores else batter out}}
    """)
    situation = Situation(counters={"heat": 1})
    odds = dicerules.analyze(rules, situation)
    assert_agree(odds, brute_force(rules, situation))
    assert odds.home.runs == near({"inning": 1 / 2, "game": 15 / 16}.get(per, 0))


@pytest.mark.parametrize("seed", range(len(ROWS)))
def test_the_chance_of_winning_is_the_mean_of_the_chances_after_each_throw(seed):
    """This holds in mid-turn too, where no situation can be given."""
    rules = small_game(seed)
    odds = Odds(rules)
    for game in history(dicerules.play(rules, seed=seed)):
        if isinstance(game.question, dicerules.Throw):
            after = [odds.at(state_of(game.step([face]))) for face in game.question.dice[0].faces]
            mean = [sum(column) / len(after) for column in zip(*after, strict=True)]
            assert list(odds.at(state_of(game))) == pytest.approx(mean, abs=1e-6)
