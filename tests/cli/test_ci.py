"""What `validate` tells other tools, and how soon."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import dicerules
from dicerules.diagnostics import Diagnostic, Source, Span
from dicerules.lint import report
from dicerules.render.problems.github import github_annotation
from dicerules.render.problems.sarif import sarif
from helpers import cli

BIGGER_DICE = "extends: marshall\ntables: {at_bat: {dice: 2d8}}\n"
WRONG_EXAMPLE = "extends: marshall\nexamples: [{rolls: 6-6, expect: {runs: 2}}]\n"
COLLISION = "tables: {at_bat: {dice: d6, rows: {1: batter to first, else: batter out}}}\n"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def results(*arguments):
    [run] = json.loads(cli("validate", *arguments, "--format", "sarif").stdout)["runs"]
    return run["results"], run["tool"]["driver"]["rules"]


@pytest.mark.parametrize("form", ["text", "github"])
def test_a_failed_example_is_printed_before_any_proof_starts(form, monkeypatch):
    Path("a.yaml").write_text("extends: marshall\n")
    Path("b.yaml").write_text(WRONG_EXAMPLE)
    monkeypatch.setattr(report, "check", lambda *_, **__: sys.exit("a proof began"))
    assert "example-failed" in cli("validate", "a.yaml", "b.yaml", "--format", form).stdout


def test_a_problem_is_printed_once():
    Path("game.yaml").write_text(COLLISION + "examples: [{rolls: 1 1, expect: {outs: 0}}]")
    shown = cli("validate", "game.yaml").stdout
    assert shown.count("error[") == 1
    assert "1 error" in shown


def test_quick_runs_the_examples_and_claims_no_proof():
    Path("wrong.yaml").write_text(WRONG_EXAMPLE)
    Path("unsound.yaml").write_text(COLLISION)
    assert cli("validate", "--quick", "wrong.yaml").exit_code == 1
    assert "passed. Loaded, and not proved." in cli("validate", "--quick", "unsound.yaml").stdout
    quick, full = (dicerules.validate("unsound.yaml", quick=flag) for flag in (True, False))
    assert (quick.ok, quick.proved, full.ok) == (True, False, False)


def test_quick_imports_no_proof_and_no_numpy():
    command = [sys.executable, "-X", "importtime", "-m", "dicerules", "validate", "--quick"]
    done = subprocess.run([*command, "marshall"], capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "dicerules.lint.quick" in imported
    assert not imported & {"numpy", "dicerules.graph", "dicerules.lint.report"}


@pytest.mark.parametrize(
    "arguments", [["mine.yaml"], ["marshall", "--with", "mine.yaml"], ["."]], ids=" ".join
)
def test_a_problem_that_shows_in_a_bundled_game_points_at_the_users_file(arguments):
    overlay = BIGGER_DICE.replace("extends: marshall", "overlay: {try_on: marshall}")
    Path("mine.yaml").write_text(overlay if "--with" in arguments else BIGGER_DICE)
    annotation = cli("validate", *arguments, "--format", "github").stdout
    assert annotation.startswith("::error file=mine.yaml,line=2,col=10,endColumn=16,")
    assert "marshall.yaml:" in annotation
    [result], _ = results(*arguments)
    assert result["locations"][0]["physicalLocation"]["artifactLocation"] == {"uri": "mine.yaml"}
    assert result["relatedLocations"] == []


def test_an_annotation_never_names_a_bundled_file_as_its_own():
    found = Diagnostic(Span(Source("<bundled>/marshall.yaml")), "limit", "too much")
    assert github_annotation(found) == "::error title=limit::<bundled>/marshall.yaml:1:1: too much"


def test_sarif_describes_its_rules_and_follows_a_line_that_moves():
    Path("mine.yaml").write_text(BIGGER_DICE)
    [before], [rule] = results("mine.yaml")
    assert rule["shortDescription"] == {"text": "Uncovered roll"}
    assert "row" in rule["fullDescription"]["text"]
    assert "at_bat" not in rule["help"]["text"]  # it is of the rule, and not of this case
    Path("mine.yaml").write_text(f"# A remark.\n{BIGGER_DICE}")
    [after], _ = results("mine.yaml")
    assert after["locations"] != before["locations"]
    assert after["partialFingerprints"] == before["partialFingerprints"]


def test_fingerprints_are_those_of_githubs_upload_action():
    """The values are published with github/codeql-action."""
    source = Source("a.yaml", " a\nb\n  \t\tc\n d")
    log = sarif([Diagnostic(Span(source, start), "syntax", "") for start in (0, 11)])
    assert [r["partialFingerprints"] for r in log["runs"][0]["results"]] == [
        {"primaryLocationLineHash": "271789c17abda88f:1"},
        {"primaryLocationLineHash": "a23a3dc5e078b07b:1"},
    ]


def test_the_schema_can_be_written_to_a_file_but_not_over_another():
    for _ in range(2):
        assert cli("schema", "-o", "schema.json").exit_code == 0
    assert Path("schema.json").read_bytes() == cli("schema").stdout_bytes
    Path("game.json").write_text(BIGGER_DICE)
    assert cli("schema", "-o", "game.json").exit_code == 1
    assert Path("game.json").read_text() == BIGGER_DICE
