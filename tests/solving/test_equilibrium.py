"""The best manager in games with secret choices, against exact figures and brute force."""

import json
from collections import Counter

import numpy as np
import pytest
from pytest import approx

import dicerules
from dicerules.manager import hints
from dicerules.manager.matrix_games import equilibrium
from helpers import cli, load_text
from intervals import far_from
from secret_games import GUESS, HABIT, guess_with, secret_game, worth_by_brute_force

BOTH = {"away_manager": "best", "home_manager": "best"}
PITCHES = {"fastball": 1 / 4, "curveball": 7 / 16, "changeup": 5 / 16}
SWINGS = {"swing_early": 3 / 16, "swing_late": 1 / 4, "guard": 9 / 16}


@pytest.mark.parametrize("shape", [(1, 3), (2, 2), (3, 5), (6, 4), (12, 12)])
def test_neither_side_of_a_matrix_game_can_do_better(shape):
    random = np.random.default_rng(1)
    tied = random.integers(0, 3, (300, *shape))
    payoffs = np.concatenate([tied, random.random((300, *shape)), 0.5 + tied * 1e-9])
    rows, columns = equilibrium(payoffs)
    assert min(rows.min(), columns.min()) >= 0
    assert np.concatenate([rows.sum(axis=1), columns.sum(axis=1)]) == approx(1)
    sure = np.einsum("gr,grc->gc", rows, payoffs).min(axis=1)
    assert sure == approx(np.einsum("grc,gc->gr", payoffs, columns).max(axis=1), abs=1e-11)


def test_runs_with_secret_choices_and_with_open_ones():
    assert dicerules.analyze(load_text(GUESS), **BOTH).away.runs == approx(7 / 32, abs=1e-12)
    seen = load_text(GUESS.replace("secret: yes", "secret: no"))
    assert dicerules.analyze(seen, **BOTH).away.runs == approx(1 / 3, abs=1e-12)


def test_a_best_batter_does_not_see_the_pitch_of_a_default():
    """Each pitch is as likely, and an early swing hits 4, 0 and 1 times in 6."""
    odds = dicerules.analyze(load_text(guess_with(**HABIT)), away_manager="best")
    assert odds.away.runs == approx(5 / 18)


def test_the_card_has_the_mixes_as_charts(tmp_path):
    (path := tmp_path / "guess.yaml").write_text(GUESS)
    mixes = json.loads(cli("strategy", path, "--format", "json").stdout)["mixes"]
    shares = [{one["options"][0]: one["share"] for one in mix["shares"]} for mix in mixes]
    assert shares == [approx(PITCHES), approx(SWINGS)]
    chart = '1-25 "Fastball", 26-69 "Curveball", 70-100 "Changeup".'
    assert chart in cli("strategy", path).stdout


def test_a_card_gives_each_situation_its_own_mix():
    """Without a changeup, 4 in 6 of the fastballs must cost what 3 in 6 of the curves do."""
    text = guess_with(
        choices__throw__options__changeup={"when": "bottom", "do": "pitch = change"},
    )
    found = dicerules.strategy(load_text(text))
    pitches = [mix for mix in found.mixes if mix.choice == "throw"]
    shares = [{one.options[0]: one.share for one in mix.shares} for mix in pitches]
    assert shares == [approx(PITCHES), approx({"fastball": 3 / 7, "curveball": 4 / 7})]


def test_a_hint_is_the_same_whatever_was_picked():
    opening = dicerules.start(load_text(GUESS))
    assert dicerules.hint(opening).mix == approx(PITCHES)
    first, *others = (dicerules.hint(opening.step(pitch)) for pitch in PITCHES)
    assert others == [first, first]
    assert first.mix == approx(SWINGS)
    assert first.chances == approx(dict.fromkeys(SWINGS, 1 / 2))


def test_so_is_a_simulated_hint(monkeypatch):
    monkeypatch.setattr(hints, "_if_solvable", lambda *_: None)
    monkeypatch.setattr(hints, "_MOST_GAMES", 600)
    opening = dicerules.start(load_text(guess_with(**HABIT)))
    first, second = (dicerules.hint(opening.step(pitch)) for pitch in ("fastball", "curveball"))
    assert first == second
    hits = {"swing_early": 5 / 18, "swing_late": 3 / 18, "guard": 4 / 18}
    wins = {swing: (1 + hit - 5 / 18) / 2 for swing, hit in hits.items()}
    assert first.chances == approx(wins, abs=first.margin)


def test_he_plays_his_mix_from_the_seed():
    rules = load_text(GUESS)
    games = [dicerules.play(rules, seed=seed, **BOTH) for seed in range(400)]
    assert dicerules.play(rules, seed=7, **BOTH).events == games[7].events
    picks = [[e.option for e in game.events if hasattr(e, "option")] for game in games]
    pairs = Counter(pair for one in picks for pair in zip(one[::2], one[1::2], strict=True))
    shares = {(pitch, swing): PITCHES[pitch] * SWINGS[swing] for pitch, swing in pairs}
    assert len(pairs) == 9
    assert {pair: count / 800 for pair, count in pairs.items()} == approx(shares, abs=0.04)


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 4, 6, 7, 9])
def test_generated_games_against_brute_force(seed):
    rules = secret_game(seed)
    for best in [(True, True), (seed % 2 == 0, seed % 2 == 1)]:
        away, home = ("best" if one else "default" for one in best)
        odds = dicerules.analyze(rules, away_manager=away, home_manager=home)
        assert odds.home.win + odds.tie / 2 == approx(worth_by_brute_force(rules, best), abs=1e-8)


@pytest.mark.parametrize(("seed", "away"), [(1, "best"), (5, "default")])
def test_each_back_end_agrees_with_the_exact_odds(seed, away):
    rules, managers = secret_game(seed), {"away_manager": away, "home_manager": "best"}
    odds = dicerules.analyze(rules, **managers)
    for backend, games in (("table", 40_000), ("engine", 200)):
        estimate = dicerules.simulate(rules, games, seed=1, jobs=1, backend=backend, **managers)
        assert far_from(odds, estimate) == {}


@pytest.mark.parametrize("seed", [2, 3, 4])
def test_a_card_is_worth_no_more_than_the_best_play(seed):
    found = dicerules.strategy(secret_game(seed))
    for worth in (found.away, found.home):
        assert worth.card <= worth.best + 1e-9
    for mix in found.mixes:
        faces = [face for one in mix.shares for face in range(one.faces[0], one.faces[1] + 1)]
        assert faces == list(range(1, mix.die + 1))
