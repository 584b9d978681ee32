"""One suite for every file in rulesets/. A new game brings a transcript, and no Python.

To record the transcripts afresh: RECORD=1 pytest tests/test_rulesets.py -k transcript
"""

import os
from dataclasses import replace
from functools import cache

import pytest
import yaml

import dicerules
from dicerules import resources
from dicerules.lint.report import check
from dicerules.scoring.lines import Line
from helpers import ROOT, cli
from intervals import far_from

GAMES, OVERLAYS = resources.bundled_games(), resources.bundled_overlays()
WRITTEN = {name: yaml.safe_load(path.read_bytes()) for name, path in (GAMES | OVERLAYS).items()}
TRANSCRIPTS = ROOT / "tests" / "data" / "transcripts"
MAJOR_LEAGUE = pytest.approx(4.45, rel=0.1)  # runs
TOO_LARGE = ["pennant", "bullpen_by_name"]  # to solve exactly
STATES = 150  # for a proof under an overlay; past this, validate plays games instead
# As they stand, these take long to solve or to lay out as a table.
QUICKER = {
    "inning_points": {"innings": "3"},
    "pitch_by_pitch": {"walk_off": "no"},
    "slow_pitch": {"home_runs_allowed": "1"},
}


@cache
def loaded(game, *overlays):
    return dicerules.load(game, overlays=overlays)


def defined(name):
    """The counters and outcomes of a file, with those that it inherits."""
    file = WRITTEN[name.removesuffix(".yaml")]
    inherited = defined(file["extends"]) if "extends" in file else set()
    return {*file.get("counters", ()), *file.get("outcomes", ())} | inherited


def unmet(game, overlay):
    needs = WRITTEN[overlay]["overlay"].get("needs", {})
    return [reason for name, reason in needs.items() if name not in defined(game)]


def assert_balanced(game):
    box = dicerules.box_score(game)
    assert game.finished
    for side, other, score in zip(box, reversed(box), game.score, strict=True):
        total = side.total
        assert (
            total.plate_appearances + side.placed_runners
            == total.runs + total.outs + total.left_on_base
        )
        assert total == sum((row.line for row in side.batting), Line())
        assert total.runs == sum(side.innings)
        assert total.runs == score or game.rules.game.points
        assert total.rbi <= total.runs
        if other.pitching:
            assert total == sum((row.line for row in other.pitching), Line())
        if outs := game.rules.game.outs:
            assert total.outs <= outs * len(side.innings)


PAIRS = [(game, overlay) for game in GAMES for overlay in OVERLAYS]


@pytest.mark.parametrize("name", WRITTEN)
def test_it_is_proved_sound_with_no_warnings_and_its_examples_pass(name):
    report = dicerules.validate(name)
    assert report.diagnostics == ()
    assert report.proved
    assert WRITTEN[name]["examples"]


def seed_of(name):
    """A transcript keeps the seed in its second line. A new one is of seed 1."""
    path = TRANSCRIPTS / f"{name}.txt"
    return int(path.read_text(encoding="utf-8").splitlines()[1].split()[-1]) if path.exists() else 1


@pytest.mark.parametrize("name", OVERLAYS)
def test_a_house_rule_changes_the_game_in_its_transcript(name):
    """If it does not, write another seed into the transcript, and record it afresh."""
    game = WRITTEN[name]["overlay"]["try_on"]
    pair = loaded(game), dicerules.load(game, overlays=name)
    plain, changed = (dicerules.box_score(dicerules.play(r, seed=seed_of(name))) for r in pair)
    assert [(t.innings, t.score) for t in plain] != [(t.innings, t.score) for t in changed]


@pytest.mark.parametrize("name", WRITTEN)
def test_its_transcript_is_unchanged(name):
    played = [name] if name in GAMES else [WRITTEN[name]["overlay"]["try_on"], "--with", name]
    transcript = cli("run", *played, "--seed", seed_of(name)).stdout
    path = TRANSCRIPTS / f"{name}.txt"
    if os.environ.get("RECORD"):
        path.write_text(transcript, encoding="utf-8")
    assert transcript == path.read_text(encoding="utf-8")


def test_every_transcript_has_its_file():
    assert {path.stem for path in TRANSCRIPTS.iterdir()} == set(WRITTEN)


@pytest.mark.parametrize("game", GAMES)
def test_its_box_scores_balance(game):
    for seed in range(6):
        assert_balanced(dicerules.play(loaded(game), seed=seed))


@pytest.mark.parametrize(("game", "overlay"), [pair for pair in PAIRS if not unmet(*pair)])
def test_it_is_sound_and_balances_under_an_overlay(game, overlay, short_trials):
    rules = loaded(game, overlay)
    # The game's examples are of the game alone.
    assert check(replace(rules, examples=()), states=STATES).ok
    # Short games reach extra innings often, which some overlays need.
    for seed, innings in enumerate((9, 1, 1)):
        assert_balanced(dicerules.play(rules.with_settings({"innings": str(innings)}), seed=seed))


@pytest.mark.parametrize(("game", "overlay"), [pair for pair in PAIRS if unmet(*pair)])
def test_an_overlay_that_cannot_apply_says_why(game, overlay):
    with pytest.raises(dicerules.RulesError) as refusal:
        loaded(game, overlay)
    (found,) = refusal.value.diagnostics
    assert (found.code, found.help) == ("overlay-does-not-apply", unmet(game, overlay)[0])


@pytest.mark.parametrize("game", GAMES)
def test_all_its_overlays_stack_in_either_order(game):
    overlays = [overlay for overlay in OVERLAYS if not unmet(game, overlay)]
    one, other = (dicerules.play(loaded(game, *overlays[::way]), seed=1) for way in (1, -1))
    assert_balanced(one)
    assert one.score == other.score
    assert dicerules.box_score(one).home.total == dicerules.box_score(other).home.total


@pytest.mark.parametrize("name", WRITTEN)
def test_each_back_end_agrees_with_its_exact_odds(name):
    """And an original game scores like the major leagues."""
    rules = loaded(name) if name in GAMES else loaded(WRITTEN[name]["overlay"]["try_on"], name)
    rules = rules.with_settings(QUICKER.get(name, {}))
    if name in TOO_LARGE:
        assert dicerules.simulate(rules, 5_000, seed=1, jobs=1).figures()["runs"] == MAJOR_LEAGUE
        return
    odds = dicerules.analyze(rules)
    for backend, games in (("table", 20_000), ("engine", 1_000)):
        estimate = dicerules.simulate(rules, games, seed=1, jobs=1, backend=backend)
        assert far_from(odds, estimate) == {}
    if "original" in WRITTEN[name].get("source", ""):
        assert odds.figures()["runs"] == MAJOR_LEAGUE
