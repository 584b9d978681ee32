"""Cells as cards print them, `home_run 1-4 double 5-20`, and ranges of grades for keys."""

from pathlib import Path

import pytest

import dicerules
from dicerules.editor.draft import read_draft
from dicerules.editor.grids import fill
from dicerules.editor.lookup import hover
from dicerules.service.workshop.views import draft_view
from helpers import cli, load_text
from language.games import called, load, play, refusal

OUTCOMES = """
outcomes:
  home_run: runners score; batter scores
  double: batter to second; runners advance 2
  walk: batter to first; forced runners advance 1
  out: batter out
"""
ROWS = "{1: home_run 1-4 double 5-20, 2: walk 1-10 out 11-20, else: out}"
SHORT = "game: {innings: 1, walk_off: no}\n"
TABLE = f"{SHORT}tables:\n  at_bat: {{dice: d6, split: d20, rows: {ROWS}}}{OUTCOMES}"
CARDS = f"""{SHORT}attributes: {{card: {{dice: d6, split: d20}}}}
turn: roll batter.card
lineup: [{{name: Ada, card: {ROWS}}}]{OUTCOMES}"""
COLUMNS = CARDS.replace("dice: d6", "dice: {column: d2, row: d3}").replace(ROWS, "[out, home_run]")
HOMER, WALK = "home_run 1-4 double 5-20", "walk 1-10 out 11-20"
# Of 120 ways: 4 home runs, 16 doubles and 10 walks, so 110 at-bats and 48 bases.
LINE = (20 / 110, 30 / 120, 48 / 110)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(name, text):
    Path(name).write_text(text, "utf-8")
    return name


def line_of(result):
    batting = result.away.batting
    return batting.avg, batting.obp, batting.slg


def with_cell(cell, split="d20", more=""):
    split = f"    split: {split}\n" if split else ""
    text = f"tables:\n  at_bat:\n    dice: d2\n{split}    rows:\n      1: {cell}\n      2: out"
    return load_text(text + OUTCOMES + more)


@pytest.mark.parametrize("text", [TABLE, CARDS])
def test_the_odds_are_those_worked_out_by_hand(text):
    rules = load_text(text)
    assert line_of(dicerules.analyze(rules)) == pytest.approx(LINE)
    assert line_of(dicerules.simulate(rules, 20_000, seed=1, jobs=1)) == pytest.approx(LINE, 0.04)
    report = dicerules.validate(rules)
    assert report.summary.startswith("Proved sound") and not report.diagnostics


@pytest.mark.parametrize(
    ("game", "titles", "cells"),
    [
        (CARDS, "card 1,card 2,card 3-6", f'{HOMER},"WALK 1–10,\nOut 11–20",out'),
        (COLUMNS, "card 1 1,card 1 2,card 1 3,card 2", f"{HOMER},{WALK},out,out"),
        (COLUMNS, "card 1/1,card 1/2,card 1/else,card 2/1 to 3", f"{HOMER},{WALK},out,out"),
        (COLUMNS, "card 1-1,card 1-2,card 1-3,card 2", f"{HOMER},{WALK},out,out"),
    ],
)
def test_a_card_in_a_sheet_has_the_same_odds(game, titles, cells):
    sheet = saved("owls.csv", f"name,{titles}\nBo,{cells}\n")
    rules = dicerules.load(saved("game.yaml", game), away=sheet)
    assert line_of(dicerules.analyze(rules)) == pytest.approx(LINE)


def test_a_slip_in_a_sheet_names_its_cell():
    game = saved("game.yaml", COLUMNS)
    sheet = saved("owls.csv", "name,card 1,card 2\nBo,out,home_run 1-4 double 6-20\n")
    found = refusal(dicerules.load, game, away=sheet)
    assert "no result for 5" in found.message and found.cell == "row 2, column C"
    sheet = saved("hens.csv", "name,card 1,card 1 2,card 2\nBo,out,walk,out\n")
    assert refusal(dicerules.load, game, away=sheet).code == "overlapping-rows"


@pytest.mark.parametrize(
    "cell",
    [
        *("HOME RUN 1-4 Double 5-20", "homerun 1–4, double 5–20", "home_run 1 - 4; double 5+"),
        *("home run (1-4) / double (5 to 20)", "|\n        home_run 1-4\n        double 5-20"),
        "home_run 1 home_run 2-4 double 5-20",
    ],
)
def test_it_is_read_however_it_is_typed(cell):
    assert called(with_cell(cell), "1 4 1 5 1 1 1 20") == "home_run double home_run double"


def test_names_may_have_numbers_and_a_result_may_be_a_statement():
    more = "  fly: out\n  fly 7: out\n  6-3: out\n"
    rules = with_cell("fly 7 1-4 6-3 5-6 fly 7 batter to first 8-20", more=more)
    assert called(rules, "1 4 1 5 1 7") == "fly_7 out 6-3 out fly out"
    assert dicerules.box_score(play(rules, "1 8")).away.batting[0].line.hits == 1


@pytest.mark.parametrize("cell", ["fly 7", "out; runners advance 1", "out; first advance 2 - 1"])
def test_a_name_or_a_statement_is_no_split(cell):
    rules = with_cell(cell, more="  fly: out\n  fly 7: out\n")
    assert [*rules.tables] == ["at_bat"]


@pytest.mark.parametrize(
    ("cell", "split", "code", "at", "said"),
    [
        (HOMER, "", "missing-value", HOMER, '"split: d20"'),
        (HOMER, "d6", "bad-row", "5-20", '"d6"'),
        (HOMER, "d100", "uncovered-roll", HOMER, "21-100"),
        (HOMER, "20", "bad-value", "20", '"d6"'),
        (HOMER, "d20 + outs", "bad-value", "d20 + outs", "plain dice"),
        ("home_run 1-4 double 4-20", "d20", "overlapping-rows", "4-20", "both cover 4"),
        ("home_run 1-4 dubble 5-20", "d20", "unknown-name", "dubble", '"double"'),
        ("home_run 1", "d20", "uncovered-roll", "home_run 1", "2-20"),
        ("home_run 1-4 double", "d20", "syntax", "home_run 1-4 double", "then its rolls"),
        ("1-4 home_run 5-20 double", "d20", "syntax", "1-4 home_run 5-20 double", "then its rolls"),
    ],
)
def test_a_slip_gets_its_place_and_its_mend(cell, split, code, at, said):
    found = refusal(with_cell, cell, split)
    assert (found.code, found.at.text) == (code, at) and said in found.message + found.help


def test_a_table_in_a_cell_and_a_file_that_extends_keep_the_split():
    assert called(with_cell(f"{{dice: d1, rows: {{1: {HOMER}}}}}"), "1 1 5") == "double"
    saved("base.yaml", TABLE)
    mine = saved("mine.yaml", "extends: base.yaml\ntables: {at_bat: {rows: {3: out 1-19 walk 20}}}")
    assert called(dicerules.load(mine), "3 20 1 4") == "walk home_run"


def test_with_real_dice_it_is_asked_for_undone_and_saved():
    game, keys = saved("game.yaml", CARDS), "1\n4\nundo\n5\n1\nquit\n"
    said = cli("play", game, "--real-dice", "--save", "a.game.json", input=keys).output
    assert "Home run" in said and "Double" in said
    again = cli("play", "a.game.json", input="3\nquit\n").output
    assert "[split 3] Home run" in " ".join(again.split())


def test_a_season_is_played_with_it():
    teams = "teams: {Owls: {}, Hens: {}}\n"
    season = dicerules.season(saved("game.yaml", CARDS + teams), seed=1)
    assert len(season.standings) == 2 and all(team.runs for team in season.standings)


@pytest.mark.parametrize("flag", [[], ["--cards"]])
def test_it_is_printed_as_it_was_written(flag):
    text = cli("rulebook", saved("game.yaml", CARDS), *flag).output
    assert "Home run 1-4, Double 5-20" in text and "on 1" not in text
    assert "throw one 20-sided die to pick one" in text


def test_an_editor_gives_the_chance_of_a_part():
    said = hover(read_draft("game.yaml", TABLE), TABLE.index("5-20"))
    assert "80.0%" in said


def test_the_workshop_shows_it_as_one_cell_that_a_click_can_replace():
    draft = read_draft("game.yaml", TABLE)
    (chart,) = draft_view(draft)["charts"]
    assert chart["cells"][0]["words"] == "Home run 1-4, Double 5-20"
    assert called(fill(draft, "at_bat", ["1"], "double").rules, "1 2 10") == "double walk"


def graded(rows, grades="[E, D, C, B, A, AA]"):
    return load_text(f"""
        game: {{outs: 9}}
        attributes: {{speed: {{grades: {grades}}}}}
        lineup: [{", ".join(f"{{speed: {grade}}}" for grade in grades[1:-1].split(", "))}]
        tables: {{at_bat: {{dice: d1, keys: [batter.speed], rows: {{1: {{{rows}}}}}}}}}
        outcomes: {{x: batter out, y: batter out}}
        """)


@pytest.mark.parametrize("key", ["D-B", "B-D", "d – b", "D to B", "D..B", '"D-C, B"'])
def test_a_key_may_be_a_range_of_grades(key):
    assert called(graded(f"{key}: x, else: y"), "1 1 1 1 1 1") == "y x x x y y"


def test_grades_may_have_signs_of_their_own():
    assert called(graded("B--A-: x, else: y", "[C, B-, B, A-, A]"), "1 1 1 1 1") == "y x x x y"


def test_a_slip_in_a_range_is_answered_in_the_authors_capitals():
    assert refusal(graded, "F-D: x, else: y").mend.startswith("Use E, D, C, B, A or AA.")
    assert refusal(graded, "E-C: x, C-AA: y").code == "overlapping-rows"
    found = refusal(load, "tables: {t: {keys: [batter.bats], rows: {L-R: out}}}")
    assert "no order" in found.mend
