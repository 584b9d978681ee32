"""Ratings from statistics: what a formula means, and what is wrong with a bad one."""

import csv
import io

import pytest

from dicerules import RulesError
from dicerules.diagnostics import Source
from dicerules.statistics.league_files import league_files
from helpers import load_text

GAME = """
attributes: {{x: {attribute}}}
lineup: [{{}}]
tables: {{at_bat: &chart {{dice: d6, rows: {{1-6: batter out}}}}, big: *chart}}
from_statistics:
  batters: {formulas}
"""
SHEET = """Name,Bats,AB,H,2B,3B,HR,BB,SB,CS
Ada,L,200,65,10,1,7,20,9,
Bo,S,100,25,5,0,0,4,0,2
Cy,R,0,0,0,0,0,1,0,0
"""


def game(formulas, attribute="number"):
    return load_text(GAME.format(attribute=attribute, formulas=formulas))


def rated(formula, attribute="number", before=""):
    recipe = game(f"{{{before} x: {formula}}}", attribute).recipe
    text = league_files(recipe, stats=[Source("Owls.csv", SHEET)]).files["Owls.csv"]
    rows = {row["name"]: row["x"] for row in csv.DictReader(io.StringIO(text))}
    return [rows[name] for name in ("Ada", "Bo", "Cy")]


@pytest.mark.parametrize(
    ("formula", "attribute", "expected"),
    [
        ("100 * H / AB", "number", ["33", "25", "30"]),  # 32.5 goes up; Cy has the league's 90/300
        ("H / AB * 100", "{default: 5}", ["33", "25", "5"]),
        ("floor(100 * AVG)", "number", ["32", "25", "30"]),
        ("SLG", "{decimals: 3}", ["0.490", "0.300", "0.427"]),  # 98/200, 30/100, 128/300
        ("OBP", "{decimals: 3}", ["0.386", "0.279", "1.000"]),  # 85/220, 29/104, 1/1
        ("H", "{min: 10, max: 50}", ["50", "25", "10"]),
        ("2 - HR", "number", ["-5", "2", "2"]),
        ("100 * H / team.H", "number", ["72", "28", "0"]),
        ('"known(CS, SB / 2)"', "number", ["5", "2", "0"]),
        ("league.CS", "number", ["6", "6", "6"]),  # 2 in the 105 turns that are known, of 325
        ('"known(league.year, 1)"', "number", ["1", "1", "1"]),  # the sheet has none
        ("HR > 5 and bats is L", "switch", ["yes", "no", "no"]),
        ("bats", "{one_of: [L, R, S]}", ["L", "S", "R"]),
        ("if H > 60.5 then 2d6 + 1 else -d4", "dice", ["2d6 + 1", "-d4", "-d4"]),
        ('"ladder(H / 20, low, mid, high)"', "word", ["high", "mid", "low"]),
        ("if HR > 0 then big else at_bat", "table", ["big", "at_bat", "at_bat"]),
        ("{power: HR > 5, eye: BB > 3}", "words", ["power, eye", "eye", ""]),
    ],
)
def test_a_formula_gives_its_rating(formula, attribute, expected):
    assert rated(formula, attribute) == expected


def test_a_step_of_the_working_keeps_its_fraction_and_fails_only_where_it_is_read():
    steps = "third: H / 3, caught: CS * 2,"
    assert rated('"3 * third + known(caught, 0)"', before=steps) == ["65", "29", "0"]


def test_a_number_too_large_to_hold_is_the_highest_rating():
    steps = "a0: 1000000000," + "".join(f"a{n + 1}: a{n} * a{n}," for n in range(9))
    assert rated("a9", "{max: 9}", steps) == ["9", "9", "9"]


@pytest.mark.parametrize(
    ("formula", "place", "code", "said"),
    [
        ("CS", "Owls.csv:2", "missing-value", '"CS" is not known for Ada'),
        ("SO", "Owls.csv:2", "missing-column", 'have no "SO"'),
        ("league.SO", "Owls.csv:2", "missing-column", 'have no "SO"'),
        ("H / 0", "game.yaml:6", "bad-value", "divides by zero"),
        ("100 * H / ABS", "game.yaml:6", "unknown-name", '"ABS"'),
        ("ERA", "game.yaml:6", "unknown-name", '"ERA"'),
        ("batter.x", "game.yaml:6", "unknown-name", '"batter.x"'),
        ("H > 3", "game.yaml:6", "wrong-type", "a number is needed"),
        ("H + d6", "game.yaml:6", "wrong-type", "d6 is not a number"),
        ("sqrt(H)", "game.yaml:6", "unknown-name", "no function"),
        ("known(H)", "game.yaml:6", "wrong-type", "not used like this"),
        ("{a: H}", "game.yaml:6", "wrong-shape", "needs one formula"),
    ],
)
def test_a_formula_that_cannot_be_worked_out_says_where_and_why(formula, place, code, said):
    with pytest.raises(RulesError) as refusal:
        rated(formula)
    (found,) = refusal.value.diagnostics
    assert (f"{found.file}:{found.line}", found.code) == (place, code)
    assert said in found.message
    assert found.help


def test_a_word_that_the_rating_cannot_have_is_found_on_loading():
    with pytest.raises(RulesError, match='cannot be "fsat"'):
        game("{x: if SB > 5 then fsat else slow}", "{one_of: [fast, slow]}")


def test_a_misspelt_rating_is_not_taken_for_a_step_of_the_working():
    (warning,) = game("{y: H}").warnings
    assert warning.code == "unused-formula"


def test_a_step_of_the_working_cannot_hide_a_statistic():
    with pytest.raises(RulesError, match="comes from the statistics"):
        game("{H: 3, x: H}")
