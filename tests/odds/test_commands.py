"""`analyze` and `compare`, as they are typed."""

import csv
import json
import re
from pathlib import Path

import pytest

import dicerules
from dicerules import limits
from helpers import cli

UNSOUND = {
    "two-on-a-base": "outcomes: {single: batter to first}",
    "endless-plate-appearance": "turn: roll foul\ntables: {foul: {dice: d2, rows: {1-2: nothing}}}",
    "endless-half-inning": "turn: roll hits\ntables: {hits: {dice: d2, rows: {1-2: single}}}",
    "endless-game": "turn: roll outs_only\ntables: {outs_only: {dice: d2, rows: {1-2: out}}}",
}
GRUDGE = """\
extends: marshall
counters:
  grudge: {per: team}
outcomes:
  single: batter to first; runners advance 1; grudge += 1
  walk: if grudge mod 7 == 6 then home_run else out
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def too_large(monkeypatch, short_trials):
    """A counter without bound passes any limit. A low one spares the wait."""
    monkeypatch.setattr(limits, "STATES", 500)
    Path("grudge.yaml").write_text(GRUDGE)
    return "grudge.yaml"


def as_json(*arguments):
    return json.loads(cli(*arguments, "--format", "json").stdout)


def words(result):
    return " ".join(result.output.split())


def test_the_first_screen_holds_what_matters_most():
    lines = cli("analyze", "marshall").stdout.splitlines()
    screen = " ".join(" ".join(lines[:24]).split())
    for said in ("Runs per game 16.01 16.01 4.45", "Extra innings: 4.1%", "3.6 times as many runs"):
        assert said in screen
    assert max(map(len, lines)) <= 80


def test_json_has_the_promised_keys_in_full_precision():
    found = as_json("analyze", "marshall")
    assert found["extra_innings"] == pytest.approx(0.0412946639, abs=1e-9)
    for side in (found["away"], found["home"]):
        figures = [side[key] for key in ("runs", "regulation_runs", "win")]
        assert figures == pytest.approx([16.0062542557, 15.9087287353, 0.5], abs=1e-9)
    assert "runs" not in found["away"]["batters"][0], "runners are not told apart"


def test_the_flags_of_a_situation():
    flags = "--set walk_off=yes --inning 9 --half bottom --outs 2 --bases loaded --score 4-4"
    found = as_json("analyze", "marshall", *flags.split())
    # 19 of the 36 throws win it now, and extra innings are even.
    assert found["home"]["win"] == pytest.approx((19 + 17 / 2) / 36, abs=1e-9)
    assert found["extra_innings"] == pytest.approx(17 / 36, abs=1e-9)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--score 3", "as in --score 3-2"),
        ("--bases frist", 'Did you mean "first"'),
        ("--outs 3", "the half-inning is over"),
        ("--counter balls=2", 'no counter "balls"'),
        ("--table rnus", 'Did you mean "runs"'),
    ],
)
def test_a_wrong_call(flags, said):
    result = cli("analyze", "marshall", *flags.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert said in words(result)


def test_csv_has_full_precision_and_keeps_names_as_text():
    flags = ("--format", "csv", "--away-name", "=Sox")
    heading, *rows = csv.reader(cli("analyze", "marshall", *flags).stdout.splitlines())
    assert heading[1] == "'=Sox"
    assert float({row[0]: row[1] for row in rows}["Runs per game"]) == pytest.approx(
        16.0062542557, abs=1e-9
    )
    _, *rows = csv.reader(cli("analyze", "marshall", *flags, "--table", "runs").stdout.splitlines())
    assert [int(row[0]) for row in rows] == list(range(len(rows)))
    assert sum(float(row[1]) for row in rows) == pytest.approx(1, abs=1e-9)


def test_the_html_report_stands_alone_and_replaces_only_a_report():
    command = ("analyze", "marshall", "--away-name", "<b>Sox</b> $1$", "--html")
    assert cli(*command, "odds.html").exit_code == 0
    page = Path("odds.html").read_text("utf-8")
    assert len(re.findall(r"<(?:svg|img)", page)) == 3
    assert "&lt;b&gt;Sox" in page
    assert page.count(" download=") == 3
    assert not re.search(r'<b>Sox|<script|(?:src|href)="(?!data:|#)', page)
    assert cli("lineup", "marshall", "--html", "odds.html").exit_code == 0
    Path("mine.html").write_text("my own page")
    assert cli("lineup", "marshall", "--html", "mine.html").exit_code == 1
    assert Path("mine.html").read_text() == "my own page"


@pytest.mark.parametrize("command", ["analyze", "lineup", "simulate"])
@pytest.mark.parametrize("code", UNSOUND)
def test_an_unsound_game_gets_the_message_of_validate(command, code):
    Path("game.yaml").write_text(f"extends: marshall\n{UNSOUND[code]}\n")
    result = cli(command, "game.yaml")
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"error[{code}]" in result.stderr
    assert result.stderr.strip() in cli("validate", "game.yaml").stdout


def test_a_game_that_is_too_large_names_the_rule_and_points_to_simulate(too_large):
    result = cli("analyze", too_large)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "grudge.yaml:3:3: error[too-large]" in result.stderr
    assert 'the counter "grudge"' in words(result)
    assert "dicerules simulate" in result.stderr


def test_compare_with_a_change():
    found = as_json("compare", "marshall", "--set", "two_out_sac_fly_scores=yes")
    assert found["differences"]["runs"] == pytest.approx(16.4901906348 - 16.0062542557, abs=1e-9)
    shown = words(cli("compare", "marshall", "--set", "two_out_sac_fly_scores=yes"))
    assert "Runs per team 16.01 16.49 +0.48 4.45" in shown
    assert "all figures are exact" in shown


def test_compare_gives_both_games_the_flags():
    found = as_json("compare", "marshall", "one_die", "--set", "innings=1")
    runs = [found[which]["away"]["regulation_runs"] for which in ("first", "second")]
    assert runs == pytest.approx([1.7676365261, 36.1013133359 / 9], abs=1e-9)


def test_compare_needs_something_to_compare():
    assert cli("compare", "marshall").exit_code == 2


def test_a_counter_without_end_is_caught_early(monkeypatch, short_trials):
    monkeypatch.setattr(limits, "COUNTER_VALUES", 5)
    Path("grudge.yaml").write_text(GRUDGE)
    assert '"grudge" has more than the limit of 5 values' in words(cli("analyze", "grudge.yaml"))


def test_the_solver_stops_before_it_fills_the_memory(monkeypatch):
    monkeypatch.setattr("dicerules.odds.halves._MOST_PASSES", 100)
    assert "error[too-large]" in cli("analyze", "marshall").stderr


def test_compare_labels_what_it_had_to_estimate(too_large):
    arguments = ("compare", "marshall", too_large, "--games", 20, "--seed", 1)
    shown = words(cli(*arguments))
    assert "B (estimate)" in shown
    assert "A (estimate)" not in shown
    assert re.search(r"Runs per team 16\.01 [\d.]+ ±[\d.]+ -[\d.]+ ±", shown)
    first, second = dicerules.compare(*map(dicerules.load, arguments[1:3]), games=2)
    assert (first.exact, second.exact) == (True, False)


def test_too_many_batters_are_blamed_for_what_they_are(monkeypatch):
    monkeypatch.setattr("dicerules.odds.games._MOST_HELD", 10)
    with pytest.raises(dicerules.RulesError) as caught:
        dicerules.analyze(dicerules.load("double_play"))
    (found,) = caught.value.diagnostics
    assert "depends on the other" not in found.message
    assert "List fewer players" in found.help
