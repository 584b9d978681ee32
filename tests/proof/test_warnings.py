"""Each warning points at its slip, stays quiet on the like that is no slip, and can be silenced."""

from pathlib import Path

import pytest

import dicerules
from helpers import cli, load_text
from proof.games import SINGLE, chart, said, with_row

SPARE = "  spare: {dice: d2, rows: {1: batter out, 2: roll spare}}"
PLAN = "choices: {plan: {options: {wait: nothing, go: {do: batter out, when: %s}}}}"
FLY = "outcomes:\n  fly: third scores; batter out"


@pytest.mark.parametrize(
    ("effect", "more", "code", "culprit"),
    [
        ("nothing", "outcomes: {Pop Up: batter out}", "unused-outcome", "Pop Up"),
        ("nothing", SPARE, "unused-table", "spare"),
        (
            "nothing",
            "  t: {dice: d2, rows: {else: pop}}\noutcomes: {pop: batter out}",
            "unused-table",
            "t",
        ),
        ("nothing", "options: {bold: no}", "unused-option", "bold"),
        ("n += 1", "counters: {n: game}", "unused-counter", "n"),
        ("nothing", "dice: {fate: [1, 2]}", "unused-die", "fate"),
        ("nothing", PLAN % "first", "unused-choice", "plan"),
        ("roll t", "  t: {dice: 2d2, rows: {1: nothing, else: nothing}}", "unreachable-row", "1"),
        ("roll t", "  t: {keys: outs, rows: {0-2: nothing, 3: end half}}", "unreachable-row", "3"),
        ("if outs == 3 then end half", "", "unreachable-branch", "outs == 3"),
        ("if outs > 2 then (if first then end half)", "", "unreachable-branch", "outs > 2"),
        ("if outs < 3 then nothing else end half", "", "unreachable-branch", "end half"),
        (
            "if inning > 5 then (if inning < 3 then end half)",
            "",
            "unreachable-branch",
            "inning < 3",
        ),
        ("choose plan", PLAN % "runners > 3", "unreachable-branch", "go"),
        ("fly", FLY, "run-before-out", "third scores"),
        ("runners advance 1; batter out", "", "run-before-out", "runners advance 1"),
        (
            "if first then (third scores; second to third; first out; batter to first)",
            *("", "run-before-out", "third scores"),
        ),
        ("third scores; roll spare", SPARE, "run-before-out", "third scores"),
        ("double", "outcomes: {double: runners advance 2}", "hit-without-base", "double"),
        (
            "liner",
            "outcomes: {liner: {scored_as: single, do: if not first then batter to first}}",
            *("hit-without-base", "liner"),
        ),
    ],
)
def test_a_slip_gets_one_warning(effect, more, code, culprit):
    assert said(with_row(effect, more)) == [(code, culprit)]


@pytest.mark.parametrize(
    ("effect", "more"),
    [
        ("batter out; third scores", ""),
        ("if first then (first out; third scores; second to third; batter to first)", ""),
        ("third scores; runners advance 1; batter to first; batter out", ""),
        ("if outs < 2 then third scores; batter out", ""),
        ("wild_pitch; batter out", "outcomes: {wild_pitch: runners advance 1}"),
        ("double; batter out", "outcomes: {double: runners score; batter to second}"),
        (
            "single",
            f"{SPARE}\noutcomes: {{single: runners advance 1; batter to first; roll spare}}",
        ),
        ("single", "outcomes: {single: lead runner out; runners advance 1; batter to first}"),
        ("if bold then end half", "options: {bold: no}"),
        ("if bold then fly", f"{FLY}\noptions: {{bold: no}}"),
        ("if bold and rash then end half", "options: {bold: no, rash: no}"),
        ("if edge > 5 then end half", "options: {edge: 1}"),
        ("n = edge; if n > 5 then end half", "options: {edge: 1}\ncounters: {n: turn}"),
        ("if batter.power > 5 then end half", "attributes: {power: {default: 1}}"),
        ("if inning > 20 and margin > 30 then end half", ""),
        ("nothing", "options: {gap: 9}\ngame: {ends: {mercy: margin > gap}}"),
        ("roll batter.card", f"{SPARE}\nattributes: {{card: {{type: table, default: spare}}}}"),
        ("roll t", "  t: {dice: d2, rows: {1-2: nothing, else: end half}}"),
        ("n = roll fate; runners advance n", "dice: {fate: [1, 2]}\ncounters: {n: turn}"),
        ("choose plan", PLAN % "runners > 2"),
    ],
)
def test_what_is_no_slip_gets_none(effect, more):
    assert said(with_row(effect, more)) == []


def test_a_file_is_not_blamed_for_what_it_inherits():
    assert said("extends: one_die\noutcomes: {spare: batter out}") == [("unused-outcome", "spare")]
    rows = f"{{1-2: {SINGLE}, else: batter out}}"
    assert said(f"extends: one_die\nturn: roll t\ntables: {{t: {{dice: d6, rows: {rows}}}}}") == []


@pytest.mark.parametrize(
    ("fly", "silenced"),
    [
        ("  fly: third scores; batter out  # allow: run-before-out", True),
        ("  fly: third scores; batter out  # Allow: unused-die, RUN-BEFORE-OUT (as printed)", True),
        ("  # allow: run-before-out\n  fly: third scores; batter out", True),
        ("  fly: |  # allow: run-before-out\n    third scores\n    batter out", True),
        ("  fly: |  # allow: run-before-out\n    nothing\n    third scores\n    batter out", True),
        ("  fly:  # allow: run-before-out\n    label: Fly\n    do: third scores; batter out", True),
        ("  fly: third scores; batter out  # allow: unused-die", False),
        ("  # allow: run-before-out\n\n  fly: third scores; batter out", False),
        ("  fly: pop  # allow: run-before-out\n  pop: third scores; batter out", False),
    ],
)
def test_a_remark_silences_its_own_code_on_its_own_entry(fly, silenced):
    assert (said(with_row("fly", f"outcomes:\n{fly}")) == []) == silenced


def test_an_error_cannot_be_silenced():
    text = chart("1: batter to first  # allow: two-on-a-base", "2: end half", "3-4: batter scores")
    assert ("two-on-a-base", "batter to first") in said(text)


def test_a_warning_says_how_to_silence_it():
    result = cli("validate", "--strict", "-", input=with_row("fly", FLY))
    assert result.exit_code == 1
    assert 'If you mean it, add "# allow: run-before-out".' in result.stdout


def test_a_silenced_warning_of_the_loader_is_silent_in_every_command(tmp_path):
    cut = "description: Batter #3 is out"
    assert [found.code for found in load_text(with_row("nothing", cut)).warnings] == ["cut-value"]
    Path(path := tmp_path / "game.yaml").write_text(
        with_row("nothing", f"# allow: cut-value\n{cut}")
    )
    assert dicerules.validate(path).diagnostics == ()
    assert "cut-value" not in cli("run", path, "--seed", 1).output


def test_an_overlay_is_warned_of_a_row_that_this_game_cannot_roll(tmp_path):
    overlay = tmp_path / "house.yaml"
    overlay.write_text("{overlay: {try_on: one_die}, tables: {at_bat: {rows: {18: out}}}}")
    report = dicerules.validate(dicerules.load("one_die", overlays=[overlay, "mercy_rule"]))
    assert [(found.code, found.at.text) for found in report.diagnostics] == [
        ("unreachable-row", "18")
    ]
    result = cli("validate", "--strict", "one_die", "--with", overlay)
    assert (result.exit_code, result.stdout.count("warning[unreachable-row]")) == (1, 1)
