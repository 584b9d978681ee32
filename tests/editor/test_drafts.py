"""What an editor is told of a file. In these texts, ¦ is the cursor."""

import pytest

from dicerules import resources, validate
from dicerules.editor.completion import completions
from dicerules.editor.draft import read_draft
from dicerules.editor.fixes import fixes
from dicerules.editor.lookup import definition, hover

GAME = """\
name: Porch
options:
  mercy: {default: no, note: For the young.}
counters:
  balls: plate_appearance
attributes:
  power: {default: 1}
tables:
  at_bat:
    dice: 2d6
    rows:
      2: home run
      3-11: out
      12: roll tag_up
  tag_up: {dice: d6, rows: {1-3: out, 4-6: home run}}
outcomes:
  home run: runners score; batter scores
  out: |
    if mercy then balls = batter.power
    batter out
"""


def at(old, new):
    assert old in GAME
    text = GAME.replace(old, new, 1)
    return read_draft("porch.yaml", text.replace("¦", "")), text.find("¦")


def test_a_file_can_be_asked_anything_at_any_point_of_being_typed():
    for end in range(0, len(GAME), 5):
        draft = read_draft("porch.yaml", GAME[:end])
        assert draft.rules or any(found.severity == "error" for found in draft.problems)
        completions(draft, end), hover(draft, end), definition(draft, end)
        for found in draft.problems:
            assert all(fix.text != GAME[:end] for fix in fixes(draft, found))


@pytest.mark.parametrize("slip", ["      4: [single\n", "      sin\n", '\t4: "x\n', "extends: x\n"])
def test_names_and_places_outlast_a_line_that_cannot_be_read(slip):
    draft, _ = (
        at("  tag_up: {", slip + "  tag_up: {") if slip[0] != "e" else at("name", slip + "name")
    )
    assert not draft.rules
    assert {name: place.line for name, place in draft.names("outcomes").items()} == {
        "home_run": 18,
        "out": 19,
    }


@pytest.mark.parametrize(
    ("old", "new", "wanted", "unwanted"),
    [
        ("name: Porch", "ou¦", {"outcomes: ", "game: "}, "dice"),
        ("    rows:", "    re¦\n    rows:", {"read: ", "rows: "}, "tables: "),
        ("    rows:", "    read: ¦\n    rows:", {"ordered", "digits"}, "out"),
        ("{dice: d6,", "{dice: d6, ¦,", {"read: "}, "tables: "),
        ("2: home run", "2: ho¦", {"home_run", "batter", "roll", "look up", "balls"}, "tag_up"),
        ("1-3: out,", "1-3: o¦,", {"out", "if"}, "rows: "),
        ("roll tag_up", "roll ¦", {"tag_up", "at_bat"}, "home_run"),
        ("runners score;", "runners ¦", {"advance", "score", "to"}, "home_run"),
        ("    batter out", "    batter to ¦", {"second", "home"}, "out"),
        ("if mercy", "if ¦", {"mercy", "outs", "balls", "not"}, "home_run"),
        ("batter.power", "batter.¦", {"power", "hits"}, "batters_faced"),
        ("    rows:", "    show: [ba¦]\n    rows:", {"balls", "batter"}, "home_run"),
        ("name: Porch", "choices:\n  steal:\n    ¦", {"called: ", "show: "}, "rows: "),
        ("name: Porch", "choices:\n  steal:\n    called: ¦", {"outs", "not"}, "home_run"),
        ("name: Porch", "extends: [mar¦", {"marshall"}, "out"),
        ("name: Porch", "examples:\n- name: x\n  ¦", {"given: ", "expect: "}, "tables: "),
    ],
)
def test_completion(old, new, wanted, unwanted):
    offered = {one.text for one in completions(*at(old, new))}
    assert wanted <= offered and unwanted not in offered


@pytest.mark.parametrize("new", ["name: Po¦", "# ¦", "notes:\n  - ro¦"])
def test_nothing_is_offered_in_prose(new):
    assert not completions(*at("name: Porch", new))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("3-11", "3-¦11", "94.4% of the time."),  # 34 throws of 36
        ("12:", "1¦2:", "2.8% of the time, about 1 in 36."),
        ("2: home run", "2: home r¦un", "atter scores"),
        ("if mercy", "if me¦rcy", "set to no. For the young."),
        ("dice: 2d6", "di¦ce: 2d6", "The dice to throw"),
    ],
)
def test_hover(old, new, words):
    assert words in hover(*at(old, new))


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("2: home run", "2: ho¦me run", 17),
        ("roll tag_up", "roll ¦tag_up", 15),
        (".power", ".po¦wer", 7),
        ("then balls", "then balls¦", 5),
        ("batter out", "batter o¦ut", None),
    ],
)
def test_definition(old, new, line):
    found = definition(*at(old, new))
    assert (found and found.line) == line


def test_a_definition_may_be_in_a_file_that_is_extended():
    text = "extends: marshall\ntables: {at_bat: {rows: {1-1: triple}}}"
    draft, source = read_draft("x.yaml", text), resources.bundled_games()["marshall"].read_text()
    found = definition(draft, text.index("triple"))
    assert source.splitlines()[found.line - 1].startswith("  triple:")
    assert definition(draft, text.index("marshall")).source.text == source


@pytest.mark.parametrize(
    ("old", "slip"),
    [
        ("3-11: out", "3-11: otu"),
        ("2: home run", "2: HR"),
        ("roll tag_up", "roll tagup"),
        ("outcomes:", "outcome:"),
        ("plate_appearance", "plate_apearance"),
        ("batter.power", "batter.powr"),
        ("runners score", "runers score"),
        ("  balls:", "\tballs:"),
    ],
)
def test_the_first_fix_undoes_a_slip(old, slip):
    draft, _ = at(old, slip)
    mended = fixes(draft, draft.problems[0])[0].text
    assert mended.replace("home_run", "home run") == GAME


@pytest.mark.parametrize(("old", "new"), [("3-11: out", "3-10: out"), ("2: home run", "2: triple")])
def test_what_is_missing_can_be_added(old, new):
    draft, _ = at(old, new)
    assert draft.retyped(fixes(draft, draft.problems[0])[0].text).rules


def test_a_warning_can_be_silenced():
    draft, _ = at("outcomes:\n", "outcomes:\n  spare: batter out\n")
    before = validate(draft.rules).diagnostics
    warning = next(found for found in before if found.at.text == "spare")
    after = validate(draft.retyped(fixes(draft, warning)[-1].text).rules).diagnostics
    assert [found.message for found in after] == [f.message for f in before if f is not warning]


def test_a_problem_in_an_extended_file_is_shown_where_that_is_named():
    draft = read_draft("x.yaml", "name: X\nextends: a.yaml", {"a.yaml": GAME.replace("3-11", "3")})
    found = draft.placed(draft.problems[0])
    assert (found.file, found.line, found.related[0][0].source.name) == ("x.yaml", 2, "a.yaml")


def test_an_outcome_that_nothing_leads_to_can_be_removed():
    draft = read_draft("game.yaml", GAME + "  spare: batter out\n")
    (warning,) = (one for one in validate(draft.rules).diagnostics if one.code == "unused-outcome")
    assert fixes(draft, warning)[0] == ("Remove it", GAME)
