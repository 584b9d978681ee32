"""`targets:` in a file, against a game whose figures can be worked out by hand."""

import json
from pathlib import Path

import pytest

import dicerules
from dicerules.editor.completion import completions
from dicerules.editor.draft import read_draft
from dicerules.editor.proofs import prove
from dicerules.lint import targets as checking
from helpers import cli

# One batter in four hits a home run. So a team has 1 run, 1 homer and 4 batters, on average.
GAME = """name: Porch
game: {innings: 1, walk_off: no, ends: inning >= 1}
tables: {at_bat: {dice: d20, rows: {1-5: home_run, 6-20: out}}}
outcomes: {home_run: batter scores, out: batter out}
targets:
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def porch(*targets):
    Path("porch.yaml").write_text(GAME + "".join(f"  {one}\n" for one in targets), "utf-8")
    return "porch.yaml"


def errors(name):
    return [(one.code, one.at.line, one.message) for one in dicerules.validate(name).diagnostics]


@pytest.mark.parametrize(
    "target",
    [
        "runs: 0.9 to 1.1",
        "Runs: .9–1.1",
        "runs: 1 to 1",
        "BA: from .240 to .250",
        "home runs: At least 1",
        "plate_appearances: between 7 and 9",
        "shutout_home: 42 to 43 %",
        "tie: 50% or less",
        "outcomes.out: 3 or more",
        "runs_per_inning: at most 1",
    ],
)
def test_a_target_that_is_met(target):
    report = dicerules.validate(porch(target))
    assert report.ok and "Met 1 target by exact odds" in report.summary


def test_a_miss_gives_the_figure_and_the_line():
    name = porch("runs: 4.2 to 4.8", "avg: at most .2499", "slg: .9 to 1.1", "shutout: 0 to 40%")
    assert errors(name) == [
        ("target-missed", 6, '"runs" is 1.00, which is below its target'),
        ("target-missed", 7, '"avg" is .25000, which is above its target'),
        ("target-missed", 9, '"shutout" is 42.2%, which is above its target'),
    ]
    assert cli("validate", name).exit_code == 1
    assert "line=6" in cli("validate", name, "--format", "github").stdout
    assert cli("validate", "--quick", name).exit_code == cli("analyze", name).exit_code == 0


def test_targets_describe_only_the_file_as_it_is_written():
    name = porch("runs: 4.2 to 4.8")
    Path("child.yaml").write_text("extends: porch.yaml\n")
    assert cli("validate", "child.yaml").exit_code == 0
    changed = cli("validate", name, "--set", "outs=2")
    assert changed.exit_code == 0 and "targets do not apply" in " ".join(changed.stdout.split())


def test_a_large_game_fails_only_by_more_than_its_margin(monkeypatch):
    monkeypatch.setattr(checking, "FEW_STATES", 1)
    monkeypatch.setattr(checking, "_GAMES_IN_A_BATCH", 100)
    name = porch("runs: 1 to 1", "home_runs: at least 1.15", "runs_per_inning: 0 to 2")
    report = dicerules.validate(name)
    assert [(one.code, one.at.line) for one in report.diagnostics] == [
        ("target-missed", 7),
        ("bad-value", 8),
    ]
    assert "in 2,000 seeded games" in report.summary
    assert dicerules.validate(name).summary == report.summary
    margin = float(report.summary.rpartition("±")[2].rstrip("."))
    assert margin == pytest.approx(1.96 * (4 / 3 / 4_000) ** 0.5, rel=0.4)


@pytest.mark.parametrize(
    ("target", "said"),
    [
        ("rusn: 4 to 5", 'Did you mean "runs"'),
        ("outcomes.homerr: 4 to 5", "outcomes.home_run"),
        ("runs: 4.5", "Write a range"),
        ("runs:", "Write a range"),
        ("runs: [4.2, 4.8]", "4.2 to 4.8"),
        ("runs: 4,2 to 4,8", "such as 4.5"),
        ("runs: 5 to 4", '"4 to 5"'),
        ("runs: 4% to 5%", "count"),
        ("avg: 240 to 260", '".240"'),
        ("tie: at most 5", '"5%"'),
        ("hr: 1 to 2\n  home_runs: 1 to 2", "already"),
    ],
)
def test_a_slip_gives_one_error_with_its_mend(target, said):
    (found,) = dicerules.validate(porch(target), quick=True).diagnostics
    assert found.at.line >= 6 and said in f"{found.message} {found.help}"


def test_tune_brings_a_game_within_its_targets_and_the_new_file_keeps_them():
    name = porch("avg: .340 to .420", "runs: at least 0.5")
    found = json.loads(cli("tune", name, "-o", "new.yaml", "--format", "json").stdout)
    assert found["met"] and [one["miss"] for one in found["figures"]] == [0, 0]
    assert found["figures"][0]["after"] == pytest.approx(7 / 20)  # the fewest rolls that will do
    assert "Met 2 targets" in dicerules.validate("new.yaml").summary


def test_a_figure_just_outside_its_range_is_not_near_enough():
    found = dicerules.tune(dicerules.load(porch("avg: .2505 to .310")))
    assert found.figures[0].after == pytest.approx(6 / 20)
    found = dicerules.tune(dicerules.load(porch("avg: .2505 to .260")))
    assert not found.met and not found.report.ok


def test_a_game_within_its_targets_is_left_alone_and_a_flag_comes_first():
    rules = dicerules.load(porch("avg: .250 to .500"))
    assert dicerules.tune(rules).met and not dicerules.tune(rules).changes
    found = dicerules.tune(rules, "avg=.1")
    assert found.figures[0].after == pytest.approx(0.1) and not found.rules.targets


def test_tune_with_nothing_to_aim_at_says_what_to_add():
    result = cli("tune", porch())
    assert result.exit_code == 2 and "--target 1968" in " ".join(result.stderr.split())


def test_an_editor_offers_the_figures_and_shows_a_miss():
    draft = read_draft("porch.yaml", text := GAME + "  ")
    assert {"runs: ", "avg: "} <= {one.text for one in completions(draft, len(text))}
    draft = read_draft("porch.yaml", GAME + "  runs: 4 to 5\n")
    assert [one.code for one in prove(draft.rules.recipe).diagnostics] == ["target-missed"]
