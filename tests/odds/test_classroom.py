"""Standard deviations, fractions and pictures."""

import json
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest

import dicerules
from helpers import cli, load_text

# A third of the batters hit a home run. So an inning's runs are negative binomial.
ALL_OR_NOTHING = """
name: All or Nothing
game: {innings: 2, outs: 2, walk_off: no, ends: inning >= 2}
tables: {swing: {dice: d6, rows: {1-2: home_run, 3-6: out}}}
outcomes: {home_run: batter scores, out: batter out}
"""
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.yaml").write_text(ALL_OR_NOTHING)


def test_the_figures_of_a_game_that_can_be_worked_by_hand():
    found = json.loads(cli("analyze", "game.yaml", "--format", "json").stdout)
    for side in (found["away"], found["home"]):
        assert side["inning_standard_deviation"] == pytest.approx(1.5**0.5, abs=1e-9)
        assert side["standard_deviation"] == pytest.approx(3**0.5, abs=1e-9)
        outcomes = {"home_run": "1/3", "out": "2/3"}
        assert side["fractions"] == {"runs": "1", "scoreless": "4/9", "first_batter": outcomes}
    shown = " ".join(cli("analyze", "game.yaml").stdout.split())
    assert "Standard deviation, game 1.73 1.73" in shown
    assert "Chance of no run 4/9 (0.4444)" in shown


def test_marshalls_fractions_are_those_of_another_solver():
    half = dicerules.analyze(dicerules.load("marshall")).home.fractions
    assert half.runs == Fraction(908498881, 513962496)
    assert half.scoreless == Fraction(241801829, 544195584)


def test_a_cap_on_runs_is_followed():
    half = dicerules.analyze(load_text(ALL_OR_NOTHING, max_runs=2)).away.fractions
    none, one = Fraction(4, 9), 2 * Fraction(1, 3) * Fraction(4, 9)
    assert half.runs == one + 2 * (1 - none - one)


def test_a_walk_off_ends_the_rest_of_a_half():
    situation = dicerules.Situation(inning=2, half="bottom", outs=1, score=(1, 0))
    found = dicerules.analyze(load_text(ALL_OR_NOTHING, walk_off="yes"), situation)
    assert found.home.fractions.runs == Fraction(1, 3) + Fraction(1, 9)
    assert found.away.fractions.runs is None


def test_no_fraction_is_given_for_a_half_that_depends_on_the_one_before():
    text = ALL_OR_NOTHING.replace(
        "1-2: home_run", "1-2: if offense.lead < 2 then home_run else out"
    )
    found = dicerules.analyze(load_text(text))
    assert float(found.away.fractions.runs) == pytest.approx(found.away.innings[0], abs=1e-12)
    assert found.home.fractions.runs is found.home.fractions.scoreless is None


def test_a_float_that_is_next_to_a_short_fraction_is_not_taken_for_it():
    rare = "1-2: roll rare, 3-6: out}}, rare: {dice: 16d6, rows: {16: out, else: home_run"
    half = dicerules.analyze(
        load_text(ALL_OR_NOTHING.replace("1-2: home_run, 3-6: out", rare))
    ).away
    assert half.innings[0] == pytest.approx(1, abs=1e-11)
    assert (half.fractions.runs, half.fractions.first_batter) == (None, {})


def picture(*arguments):
    result = cli(*arguments, "--svg", "picture.svg")
    assert result.exit_code == 0, result.output
    return ElementTree.parse("picture.svg").getroot()


def test_a_column_is_as_tall_as_its_chance():
    drawing = picture("analyze", "game.yaml").find(f"{SVG}g")
    heights = [float(rect.get("height")) for rect in drawing.iter(f"{SVG}rect")]
    chances = [16 / 81, 64 / 243, 160 / 729]  # of 0, 1 and 2 home runs before the fourth out
    scale = heights[0] / chances[0]
    assert heights[:6:2] == pytest.approx([scale * chance for chance in chances], rel=1e-3)


@pytest.mark.parametrize(
    ("command", "figure"),
    [
        ("analyze game.yaml --picture run-expectancy", "0.50"),
        ("analyze game.yaml --picture batting", "2.00"),
        ("compare game.yaml --set outs=3 --picture batting", "3.00"),
        ("simulate game.yaml --games 1", "100%"),
    ],
)
def test_a_picture_stands_alone_and_keeps_a_name_as_text(command, figure):
    drawn = picture(*command.split(), "--away-name", "<b>&")
    texts = [text.text for text in drawn.iter(f"{SVG}text")]
    assert figure in texts and any("<b>&" in text for text in texts)


@pytest.mark.parametrize(
    "flags",
    ["--svg a.png", "--picture runs", "--outs 1 --picture batting --svg a.svg --html a.html"],
)
def test_a_picture_that_cannot_be_had_writes_nothing(flags):
    result = cli("analyze", "game.yaml", *flags.split())
    assert (result.exit_code, result.stdout, len([*Path().iterdir()])) == (2, "", 1)
