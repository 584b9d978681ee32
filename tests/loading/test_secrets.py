"""Which choices are made together, and the ways in which a secret could get out."""

import pytest

import dicerules
from dicerules.editor.completion import completions
from dicerules.editor.draft import read_draft
from helpers import load_text
from secret_games import GUESS, HABIT, guess_with

PEEK = {"keys": ["pitch"], "rows": {"fast": "swing_early", "else": "guard"}}
STEAL = {"secret": True, "when": "first", "options": {"hold": "nothing", "go": "copy = 1"}}


def problems(**changes):
    with pytest.raises(dicerules.RulesError) as refusal:
        load_text(guess_with(counters__copy="turn", **changes))
    return [(found.code, found.at.text) for found in refusal.value.diagnostics]


def follows(**changes):
    rules = load_text(guess_with(counters__copy="turn", **changes))
    return {name: sorted(choice.follows) for name, choice in rules.choices.items()}


def test_it_is_proved_sound():
    report = dicerules.validate(load_text(GUESS))
    assert (report.proved, report.diagnostics) == (True, ())


@pytest.mark.parametrize(
    ("changes", "read"),
    [
        ({"choices__guess__default": "if pitch is fast then swing_early"}, "pitch"),
        ({"choices__guess__default": "look up peek", "tables__peek": PEEK}, "pitch"),
        (
            {
                "choices__guess__default": "roll first_try",
                "tables__first_try": {"dice": "d2", "rows": {1: "guard", 2: "look up peek"}},
                "tables__peek": PEEK,
            },
            "pitch",
        ),
        ({"choices__guess__when": "pitch is fast"}, "pitch"),
        ({"choices__guess__options__guard": {"when": "pitch is fast", "do": "nothing"}}, "pitch"),
        (
            {
                "turn": "choose throw; if pitch is fast then copy = 1\nchoose guess; roll contact",
                "choices__guess__default": "if copy == 1 then guard",
            },
            "copy",
        ),
        (
            {
                "turn": "choose throw; copy = look up speed; choose guess; roll contact",
                "tables__speed": {"keys": ["pitch"], "rows": {"fast": 2, "else": 1}},
                "choices__guess__default": "roll hunch",
                "tables__hunch": {"dice": "d6", "rows": {"up to copy": "guard", "else": "nothing"}},
            },
            "copy",
        ),
        (
            {
                "choices__throw__default": "copy = roll d6; if copy > 3 then curveball",
                "choices__guess__default": "if copy > 3 then swing_late",
            },
            "copy",
        ),
    ],
)
def test_a_choice_cannot_read_the_other_sides_secret(changes, read):
    assert problems(**changes) == [("secret-read", read)]


def test_two_defaults_may_share_a_counter_that_each_sets_first():
    assert follows(
        choices__throw__default="copy = roll d6; if copy > 3 then curveball",
        choices__guess__default="copy = roll d6; if copy > 3 then guard",
    ) == {"throw": [], "guess": ["throw"]}


def test_a_default_may_read_the_last_pitch():
    assert follows(
        **HABIT,
        counters__last={"per": "half_inning"},
        turn="choose throw; choose guess; if pitch is fast then last = 1\nroll contact",
        choices__guess__default="if last == 1 then guard",
    ) == {"throw": [], "guess": ["throw"]}


@pytest.mark.parametrize(
    ("turn", "place"),
    [
        ("choose throw; copy = roll d6; choose guess; roll contact", "copy = roll d6"),
        ("choose throw; if first then first out\nchoose guess; roll contact", "first out"),
        ("choose throw; if pitch is fast then choose guess\nroll contact", "choose guess"),
    ],
)
def test_a_secret_that_comes_out_too_soon(turn, place):
    assert problems(turn=turn) == [("unused-secret", place)]


def test_a_secret_with_nobody_to_keep_it_from():
    assert problems(turn="choose throw; roll contact") == [("unused-secret", "throw")]
    assert problems(game__before_batter="choose throw", turn="choose guess; roll contact") == [
        ("unused-secret", "throw"),
        ("unused-secret", "guess"),
    ]


def test_an_open_choice_in_between_would_show_the_pitch_to_the_next():
    found = problems(
        choices__steal=STEAL | {"secret": False},
        turn="choose throw; choose steal; choose guess; roll contact",
    )
    assert found == [("unused-secret", "choose steal")]


def test_a_turn_may_have_two_exchanges():
    assert follows(
        choices__steal=STEAL,
        choices__cover=STEAL | {"by": "defense", "options": {"stay": "nothing", "move": "nothing"}},
        choices__throw__default="if copy == 1 then curveball",
        turn="choose steal; choose cover; if copy == 1 then first to second\n"
        "choose throw; choose guess; roll contact",
    ) == {"throw": [], "guess": ["throw"], "steal": [], "cover": ["steal"]}


def test_a_secret_choice_is_not_a_call():
    assert problems(choices__guess__called=True) == [("bad-value", "called")]


def test_the_numbers_beside_a_question_cannot_show_the_secret():
    assert problems(choices__guess__show=["pitch"]) == [("secret-read", "pitch")]


def test_an_editor_offers_the_key_and_its_values():
    def offered(typed):
        text = GUESS.replace("secret: yes", typed, 1)
        found = completions(read_draft("x.yaml", text), text.index(f"{typed}\n") + len(typed))
        return [one.text for one in found]

    assert "secret: " in offered("sec")
    assert offered("secret: ") == ["yes", "no"]
