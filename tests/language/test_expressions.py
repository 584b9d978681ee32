"""`if` inside expressions, grades, dice rolled into a counter, and ratings with decimals."""

from dataclasses import replace

import pytest

from dicerules import events
from dicerules.loading.loader import load_recipe
from dicerules.loading.stored import stored_by
from helpers import load_text
from language.games import counted, happened, play, special


# Ada bats, with power 3 and grade B, and Ace pitches, with grade B. Nobody is on base.
@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("if first then 1 else 2", 2),
        ("10 + (if batter.bats is L then batter.power else 0) * 2", 16),
        ("max(if outs == 0 then 7 else 1, 5)", 7),
        ("if first then 1 else if second then 2 else 3", 3),
        ("if not first then if second then 1 else 2 else 3", 2),
        ("if first then first.power else 0", 0),
        ("step(batter.grade, 1) is A", True),
        ("step(batter.grade, 9) is A", True),
        ("step(batter.grade, -9) is D", True),
        ("step(step(batter.grade, 9), -1) is B", True),
        ("batter.grade > C", True),
        ("batter.grade > B", False),
        ("A > batter.grade", True),
        ("batter.grade >= pitcher.grade", True),
        ("min(batter.grade, C) is C", True),
        ("max(D, batter.grade) is B", True),
        ("batter.die > -d4", True),
        ("step(batter.die, -2) is -d4", True),
        ("(if first then A else batter.grade) > C", True),
        ("batter.bats is (if first then R else L)", True),
        ("batter.bats is ladder(outs, R, L)", False),
        ("(if outs == 0 then first else yes)", False),
        ("ladder(1, first, outs == 0)", True),
    ],
)
def test_its_value(expression, value):
    effect = (
        f"if {expression} then n = 1 else n = 0" if type(value) is bool else f"n = {expression}"
    )
    assert counted(special(effect)) == [value]


def test_an_else_after_a_whole_expression_belongs_to_the_statement():
    assert counted(special("if first then n = if second then 1 else 2 else n = 3")) == [3]


def test_runners_advance_by_an_if():
    game = play(special("runners advance if outs == 0 then 3 else 1; batter out"), "1 6")
    assert game.score == (1, 0)


@pytest.mark.parametrize(
    ("dice", "faces", "thrown", "total"),
    [
        ("d6 + batter.power", "4", "d6", 7),
        ("max(d6, d6) * 2", "2 5", "d6 d6", 10),
        ("if first then d4 else d20", "17", "d20", 17),
        ("pitcher.die", "3", "d4", 3),
        ("pitcher.die + 1", "3", "d4", 4),
        ("step(pitcher.die, 1) + pitcher.stuff", "8", "d8", 11),
        ("d6 + step(pitcher.die, -1)", "5", "d6", 5),
        ("d6 + step(pitcher.die, -7)", "1 4", "d6 d4", -3),
        ("d6 + (if first then d20 else pitcher.die)", "1 4", "d6 d4", 5),
    ],
)
def test_dice_are_rolled_into_a_counter(dice, faces, thrown, total):
    game = play(rules := special(f"n = roll {dice}"), f"6 {faces}")
    assert " ".join(die.name for die in happened(game, events.Rolled)[1].dice) == thrown
    assert counted(rules, f"6 {faces}") == [total]


UNLIKE = """
    attributes: {avg: {decimals: 3}, allowed: {decimals: 2}}
    counters: {n: game}
    lineup: [{avg: .250}]
    pitchers: [{allowed: 0.30}]
    tables:
      at_bat: {dice: d2, rows: {1: batter out, 2: "%s"}}
      by_avg: {keys: batter.avg, rows: {up to pitcher.allowed: 1, else: 0}}
      by_allowed: {keys: pitcher.allowed, rows: {up to batter.avg: 1, else: 0}}
"""


@pytest.mark.parametrize(
    ("effect", "value"),
    [
        ("n = if batter.avg > pitcher.allowed then 1 else 0", 0),
        ("n = batter.avg + pitcher.allowed", 550),
        ("n = max(pitcher.allowed, batter.avg)", 300),
        ("n = pitcher.allowed * 10 - batter.avg", 50),
        ("n = look up by_avg", 1),
        ("n = look up by_allowed", 0),
    ],
)
def test_ratings_with_unlike_decimals_are_lined_up(effect, value):
    assert counted(load_text(UNLIKE % effect), "2") == [value]


def test_a_game_that_1_0_0_saved_keeps_its_arithmetic():
    recipe = load_text(UNLIKE % "n = batter.avg + pitcher.allowed").recipe
    assert counted(load_recipe(replace(recipe, files=stored_by("1.0", recipe.files))), "2") == [280]
