"""An example that is wrong must fail, or every test that is written as one proves nothing."""

import json

import pytest

from dicerules.resources import SCHEMA
from sandlot import TEAM, check, failures

# With Bo on third and Cy on first, Ann doubles, and one run scores.
SETUP = TEAM | {"counters": "n: game, tired: player"}
PLAY = ("n = 4; pitcher.tired = 2; double", "bases: first_and_third, outs: 1, inning: 3")

KEYS = [
    ("inning", "3", "4", "3"),
    ("half", "top", "bottom", "top"),
    ("outs", "1", "2", "1"),
    ("bases", "[second, third]", "[second]", "second and third"),
    ("bases", "{second: Ann, third: Cy}", "{second: Cy, third: Ann}", "Ann on second and Cy on"),
    ("bases", "{second: 1, third: 3}", "{second: Ann}", "Ann on second and Cy on third"),
    ("score", "{away: 1}", "{home: 1}", "away 1, home 0"),
    ("batter", "Bo", "Ann", "Bo"),
    ("batter", "2", "3", "Bo"),
    ("pitcher", "Ace", "Deuce", "Ace"),
    ("runs", "1", "0", "1"),
    ("hits", "1", "2", "1"),
    ("rbi", "1", "2", "1"),
    ("outcome", "double", "single", "double"),
    ("scored_as", "double", "triple", "double"),
    ("scored_as", "double", "stolen_base", "double"),
    ("half_over", "no", "yes", "no"),
    ("finished", "no", "yes", "no"),
    ("winner", None, "away", "nobody yet"),
    ("n", "4", "5", "4"),
    ("pitcher.tired", "2", "0", "2"),
    ("batter.tired", "0", "2", "0"),
]


@pytest.mark.parametrize(("key", "right", "wrong", "found"), KEYS)
def test_the_right_value_passes_and_a_wrong_one_fails(key, right, wrong, found):
    if right:
        check(*PLAY, f"{key}: {right}", **SETUP)
    (failure,) = failures(*PLAY, f"{key}: {wrong}", **SETUP)
    assert (failure.code, failure.at.text) == ("example-failed", key)
    assert f"but it is {found}" in failure.message


def test_every_key_of_expect_is_tried():
    example = json.loads(SCHEMA.read_text("utf-8"))["properties"]["examples"]["items"]
    assert set(example["properties"]["expect"]["properties"]) <= {key for key, *_ in KEYS}


@pytest.mark.parametrize(
    ("effect", "given", "rolls", "right", "wrong"),
    [
        ("home_run", "inning: 9, half: bottom", "1", "winner: home", "winner: tie"),
        ("home_run", "inning: 9, half: bottom", "1", "finished: yes", "finished: no"),
        ("strikeout", "outs: 2", "1", "half_over: yes", "half_over: no"),
        ("strikeout", "outs: 2", "1", "outs: 3", "outs: 0"),
        ("strikeout", "outs: 2", "1", "half: bottom, outs: 0", "half: bottom, outs: 3"),
        ("if first then strikeout else walk", "", "1 1", "outcome: strikeout", "outcome: walk"),
        ("stolen_base", "bases: first", "1", "scored_as: stolen_base", "scored_as: wild_pitch"),
        ("caught_stealing", "bases: first", "1", "scored_as: caught_stealing", "scored_as: out"),
        ("choose plan", "", "1 take", "outcome: take", "outcome: hack"),
        ("if lucky then walk", "lucky: yes", "1", "bases: first", "bases: empty"),
        ("home_run", "inning: 7, half: bottom, innings: 7", "1", "winner: home", "winner: away"),
    ],
)
def test_what_an_example_is_held_to(effect, given, rolls, right, wrong):
    sections = {"choices": "plan: {options: {hack: single, take: walk}}", "options": "lucky: no"}
    check(effect, given, right, rolls, **sections)
    (failure,) = failures(effect, given, wrong, rolls, **sections)
    assert failure.code == "example-failed"


@pytest.mark.parametrize(
    ("given", "rolls", "code", "words"),
    [
        ("outs: 3", "1", "bad-example", "3 out the half-inning is over"),
        ("batter: Anne", "1", "bad-example", 'Did you mean "Ann"?'),
        ("bases: {first: Zed}", "1", "bad-example", 'no runner "Zed"'),
        ("tired: 1", "1", "bad-example", '"batter.tired"'),
        ("innings: 0", "1", "bad-example", "cannot be"),
        ("", "2", "bad-roll", 'no face "2"'),
        ("inning: 9, half: bottom", "1 1", "bad-roll", "The game is over."),
    ],
)
def test_an_example_that_cannot_be_played(given, rolls, code, words):
    (failure,) = failures("home_run", given, rolls=rolls, **SETUP)
    assert failure.code == code
    assert words in f"{failure.message} {failure.help}"


def test_a_full_stop_in_a_name_does_not_end_the_cause():
    (failure,) = failures("home_run", "batter: A. Ann", rolls="1", **SETUP)
    assert failure.message.endswith('there is no batter "A. Ann"')
    assert failure.help == "Use Ann, Bo or Cy."


def test_a_failure_says_when_the_rolls_ran_out_in_the_middle_of_a_turn():
    (failure,) = failures("roll swing", expect="outs: 1")
    assert failure.help == 'The rolls ran out in the middle of a turn, at "swing".'
