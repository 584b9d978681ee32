"""The compiled engine against one that walks the tree, throw for throw."""

from random import Random

import pytest

import dicerules
import oracle
from dicerules import RulesError, resources
from dicerules.play.seeds import draw
from helpers import load_text
from proof.generated import game as generated_game
from small_games import small_game

FIRST_GAMES = ["card_game", "double_play", "double_play_by_colour", "marshall", "one_die"]
FIRST_GAMES += ["national_ball_game", "pitch_by_pitch", "ratings_game", "riddler_league"]
FIRST_RULES = ["automatic_runner", "five_run_cap", "home_run_limit", "inning_points"]
FIRST_RULES += ["mercy_rule", "slow_pitch", "tee_ball", "tie_after_twelve"]


def failure(move):
    try:
        return move(), None
    except RulesError as error:
        return None, (error.diagnostics[0].code, error.diagnostics[0].at)


def agree(rules, seed, most=400):
    """Choices are made at random. It gives the number of answers, or the failure of both."""
    random = Random(seed)
    (old, fault), (game, error) = (
        failure(lambda: oracle.start(rules)),
        failure(lambda: dicerules.start(rules)),
    )
    for count in range(most):
        if fault or error:
            assert error == fault or (not fault and error[0].startswith("endless"))
            return error[0]
        state, events = old
        assert game.new_events == tuple(events)
        if not (question := game.question):
            assert state.board.ended
            return count
        if isinstance(question, dicerules.Decision):
            assert question.options == state.question.options
            answer = random.choice((None, None, *question.options))
        else:
            assert question.pools == state.question.pools
            answer = draw(question, random)
        old, fault = failure(lambda: oracle.step(rules, state, answer))  # noqa: B023
        game, error = failure(lambda: game.step(answer))  # noqa: B023
    return most


@pytest.mark.parametrize("name", FIRST_GAMES)
def test_bundled_games(name):
    rules = dicerules.load(name)
    assert all(agree(rules, seed) > 40 for seed in range(3))


@pytest.mark.parametrize("overlay", FIRST_RULES)
def test_house_rules(overlay):
    assert overlay in resources.bundled_overlays()
    rules = dicerules.load("pitch_by_pitch", overlays=overlay, settings={"innings": 2})
    assert all(agree(rules, seed) > 5 for seed in range(4))


def test_generated_games_that_may_fail():
    endings = [agree(load_text(generated_game(seed)), seed, 60) for seed in range(200)]
    assert len({ending for ending in endings if isinstance(ending, str)}) >= 4


def test_generated_games_with_teams():
    assert all(agree(small_game(seed), seed) > 0 for seed in range(100))
