"""A sheet is read as its author meant it, or he is told."""

import json
from base64 import b64decode
from dataclasses import replace
from pathlib import Path

import pytest
from odf import opendocument, table, text
from openpyxl import Workbook

import dicerules
from dicerules.loading.loader import load_recipe
from dicerules.loading.stored import stored_by
from dicerules.play import saves
from helpers import cli, load_text

GAME = """
attributes:
  avg: {decimals: 3, default: .250}
  bb: {decimals: 1, default: 8.0}
  lefty: {type: switch, default: no}
  traits: {type: words, default: []}
  arm: {default: 1}
lineup: [{avg: .300, traits: [P+, sure hands]}, {avg: .280, traits: [fast]}, {avg: .260}]
game: {innings: 2, before_half: if inning == 2 then replace pitcher}
tables:
  at_bat:
    dice: d1000 + pitcher.arm
    rows:
      up to batter.avg: if batter.traits has "P+" then batter scores else batter out
      else: batter out
"""
FULL = "Name,Avg,Traits,Arm"


@pytest.fixture(autouse=True)
def in_a_folder_with_the_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.yaml").write_text(GAME)


def read(sheet, file="Owls.csv"):
    """The team and the codes of its problems. Rows are parted by " / ".

    A code with "!" stopped the loading, and the team is then as it is read once that is allowed.
    """
    if sheet:
        Path(file).write_text(sheet.replace(" / ", "\n"), "utf-8")
    try:
        rules = dicerules.load("game.yaml", away=file)
    except dicerules.RulesError as error:
        (code,) = (found.code for found in error.diagnostics)
        assert "# allow:" not in sheet
        team, rest = read(f"# allow: {code} / {sheet}", file)
        return team, [f"!{code}", *rest]
    return rules.sides[0], [found.code for found in rules.warnings]


def refused(load, *arguments, **flags):
    with pytest.raises(dicerules.RulesError) as raised:
        load(*arguments, **flags)
    return [found.code for found in raised.value.diagnostics if found.severity == "error"]


def squads(team):
    listed = (team.lineup, [p for p in team.pitchers if p.name != "Pitcher"], team.bench)
    return "|".join(" ".join(player.name for player in squad) for squad in listed)


@pytest.mark.parametrize(
    ("title", "cell", "rating", "value", "warned"),
    [
        ("Avg", "310", "avg", 310_000, "!unclear-value"),
        ("Avg", "31.0", "avg", 31_000, "!unclear-value"),
        ("Avg", "—", "avg", 250, ""),
        ("Avg", "０．３１０", "avg", 310, ""),
        ("Avg", "1", "avg", 1000, ""),
        ("Avg", "0.30999999999999994", "avg", 310, ""),
        ("Avg", "3.1E-01", "avg", 310, ""),
        ("Avg", "0.3101265823", "avg", 310, "unclear-value"),
        ("Avg.", "31%", "avg", 310, ""),
        ("Avg (vs L)", ".310", "avg", 310, "guessed-column"),
        ("Average", ".310", "avg", 250, "!unknown-column"),
        ("Avgg", ".310", "avg", 250, "!unknown-column"),
        ("Age", "31", "avg", 250, "unknown-column"),
        ("Team", "Owls", "avg", 250, "unknown-column"),
        ("Skills", "fast", "traits", set(), "!unknown-column"),
        ("BB", "8.5%", "bb", 85, ""),
        ("BB", "12", "bb", 120, ""),
        ("BB", "85", "bb", 850, "!unclear-value"),
        ("BB", "0.1", "bb", 1, "!unclear-value"),
        *(("Lefty", cell, "lefty", True, "") for cell in ("Y", "1", "x", "TRUE")),
        *(("Lefty", cell, "lefty", False, "") for cell in ("n", "0", "-")),
        ("Traits", "C+ P+", "traits", {"c+", "p+"}, ""),
        ("Traits", "fast/P+", "traits", {"fast", "p+"}, ""),
        ("Traits", "Sure Hands", "traits", {"sure_hands"}, ""),
        ("Traits", "not fast", "traits", {"not_fast"}, "!unknown-word"),
        ("Traits", "P", "traits", {"p"}, "unknown-word"),
        ("Traits", "fsat", "traits", {"fsat"}, "!unknown-word"),
        ("Traits", "clutch", "traits", {"clutch"}, ""),
        *(("Pos", cell, "position", "ss", "") for cell in ("Shortstop", "SS.", "S.S.", "Short.")),
    ],
)
def test_a_cell(title, cell, rating, value, warned):
    team, codes = read(f"Name,{title} / A,{cell} / B, / C,")
    assert (team.lineup[0].attributes[rating], codes) == (value, warned.split())


@pytest.mark.parametrize(
    ("sheet", "expected", "warned"),
    [
        *(
            (f"Name,Pos / Z,{position} / A,SS / B,2B/SS / C,Left field", "A B C|Z|", "")
            for position in ("RHP", "lhp", "CP", "CL", "Starter", "Closer", "SP/RP", "SP2", "1")
        ),
        ("Name,Pos / Z,Goalie / A,SS / B,C / C,OF", "Z A B||C", "!unknown-position"),
        ("Name,Pos / Z,P/1B / A,SS / B,C", "Z A B||", "!unknown-position"),
        ("Name,Pos / Z,P/1B / A,SS / B,C / Y,P", "Z A B|Y|", "unknown-position"),
        ("Name,Pos / Y,CP / Z,SP / A, / B, / C,", "A B C|Y Z|", "!unclear-order"),
        ("Name,Role,Pos / Z,Starter, / A,Starter,C / B,hitter, / C,, / D,sub,", "A B C|Z|D", ""),
        ("Order,Name / 3,A / ,D / 1st,B / 2,C", "B C A||D", ""),
        ("Order,Name / 2,A / 2,B / 1,C", "C A B||", "!unclear-order"),
        ("Order,Name / top,A / 2,B / 1,C", "C B A||", "!unclear-order"),
        ("Order,Name,Pos / 1,A, / ,Y,P / 3,B, / 2,Z,P", "A Z B|Z Y|", ""),
        ("Order,Name,Pos / 1,A, / 2,B, / 3,C, / 2,Y,P / 1,Z,P", "A B C|Z Y|", ""),
        *((f"{title},Avg / A, / B, / C,", "A B C||", "") for title in ("Full name", "Batter")),
        ("|Name|Avg| / |---|--:| / |A|| / |B|| / |C||", "A B C||", ""),
        ("Last name,First name / Q,A / R,B / S,", "A Q B R S||", ""),
        ("Name,Avg / A, / B, / C, /  / Pitchers / Z, / Bench / D,", "A B C|Z|D", ""),
        ("Name,Avg / A, / B, / C, / Average,.250", "A B C||", "row-left-out"),
        ("Name,Avg / A, / B, / C, / Source: the club", "A B C||", "row-left-out"),
        ("Name,Avg / A, / B, / C, / Pitcher,Arm / Z,4", "A B C|Z|", ""),
    ],
)
def test_who_bats_and_who_pitches(sheet, expected, warned):
    team, codes = read(sheet)
    assert (squads(team), codes) == (expected, warned.split())


def test_a_second_block_has_its_own_columns():
    team, _ = read("Name,Avg / A,.3 / B, / C, / Pitcher,Arm / Z,4")
    assert (team.pitchers[0].attributes["arm"], team.pitchers[0].attributes["avg"]) == (4, 250)


def test_empty_cells_do_not_count_against_the_limit():
    rows = [row + "," * 16_000 for row in ("Name,Avg", "A,.3", "B,", "C,")]
    assert squads(read(" / ".join(rows + [",,,"] * 60_000))[0]) == "A B C||"


def test_a_new_roster_with_an_error_is_not_read_in_another_way():
    Path("Owls.csv").write_text("Name,Pos\nZ,RHP\nA,SS\nB,C")
    assert refused(dicerules.load, "game.yaml", away="Owls.csv") == ["too-few-players"]


def test_with_no_designated_hitter_eight_fielders_and_a_pitcher_are_nine():
    rows = [f"{post} man,{post}" for post in ("P", "C", "1B", "2B", "3B", "SS", "LF", "CF", "RF")]
    Path("Owls.csv").write_text("\n".join(["Name,Position", *rows]))
    Path("Hens.csv").write_text("\n".join(["Name,Position", *rows[:-1]]))
    no_dh = {"designated_hitter": False, "innings": 3}
    game = dicerules.play(dicerules.load("pennant", away="Owls.csv", settings=no_dh), seed=1)
    batters = [row.player.name for row in dicerules.box_score(game).away.batting]
    assert batters == [row.partition(",")[0] for row in (*rows[1:], rows[0])]
    assert refused(dicerules.load, "pennant", away="Owls.csv") == ["too-few-players"]
    assert "too-few-players" in refused(dicerules.load, "pennant", away="Hens.csv", settings=no_dh)


def test_a_percentage_needs_no_other_players_to_compare():
    Path("game.yaml").write_text(GAME.replace(", default: 8.0", ""))
    team, codes = read("Name,BB% / A,8.5% / B, / C,")
    assert (team.lineup[0].attributes["bb"], codes) == (85, [])


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("avg: .300", "avg: 300", "unclear-value"),
        ("default: .250", "default: 250", "unclear-value"),
        ("traits: [fast]", "traits: C+ P+", "unknown-word"),
        ("{avg: .260}", "{<<: {avg: .260}, <<: {avg: .270}}", "merged-twice"),
    ],
)
def test_a_rule_file_gets_the_same_errors(old, new, code):
    assert refused(load_text, GAME.replace(old, new)) == [code]


@pytest.mark.parametrize(
    ("reader", "codes"), [("fielder(SS)", ["shared-position"]), ("batter", [])]
)
def test_two_at_one_position_matter_where_the_rules_read_it(reader, codes):
    game = f"""
    lineup: [{{position: SS, glove: 1}}, {{position: SS, glove: 6}}]
    tables: {{pitch: {{dice: d8, rows: {{up to {reader}.glove: batter out, else: batter scores}}}}}}
    """
    assert (refused(load_text, game) if codes else [*load_text(game).warnings]) == codes


def test_an_emoji_may_be_spelt_as_json_spells_it():
    assert load_text(GAME + r'name: "Ball \ud83c\udfb2"').name == "Ball 🎲"


def test_validate_shows_how_a_sheet_was_read():
    read("Batter,Pos,Avg,Age / A,C,.3,9 / B,,, / C,,, / D,,, / Z,RHP,, / Total,,,9")
    command = ("validate", "--quick", "--game", "game.yaml", "Owls.csv")
    assert (
        "How Owls.csv was read\n"
        "  Columns: Batter (as name), Pos (as position) and Avg.\n"
        "  Not used: Age.\n"
        "  No column for: traits and arm.\n"
        "  Batting order: A, B and C.\n"
        "  Pitchers: Z.\n"
        "  Bench: D.\n"
        '  Left out: row 7 ("Total").\n'
    ) in cli(*command).stdout
    (sheet,) = json.loads(cli(*command, "--format", "json").stdout)["files"][0]["sheets"]
    assert sheet["columns"][3] == {"letter": "D", "title": "Age", "became": None}
    assert (sheet["pitchers"], sheet["left_out"]) == (["Z"], [{"row": 7, "text": "Total"}])


ROWS = [
    ["The Owls"],
    [],
    [None, "Name", "Avg", "BB %", "Lefty"],
    [None, 'José "Bo", Jr', 0.1 + 0.21, 0.1, True],
    [None, 1927, 0.3, 0.085, False],
    [None, "C"],
]


def write_xlsx(rows, **other_sheets):
    book = Workbook()
    book.active.append(["Notes on the team"])
    for name, filled in {"Team": rows, **other_sheets}.items():
        sheet = book.create_sheet(name)
        for row in filled:
            sheet.append(row)
    book.save("Owls.xlsx")
    return "Owls.xlsx"


def write_ods(rows, repeat=1):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Team")
    for row in rows:
        sheet.addElement(line := table.TableRow(numberrowsrepeated=repeat))
        for value in row or [None]:
            if isinstance(value, bool):
                cell = table.TableCell(valuetype="boolean", booleanvalue=str(value).lower())
            elif isinstance(value, int | float):
                cell = table.TableCell(valuetype="float", value=value)
            else:
                cell = table.TableCell(valuetype="string")
                cell.addElement(text.P(text=value or ""))
            line.addElement(cell)
    book.spreadsheet.addElement(sheet)
    book.save("Owls.ods")
    return "Owls.ods"


@pytest.mark.parametrize("write", [write_xlsx, write_ods])
def test_a_workbook_is_read_and_kept_whole_in_a_saved_game(write):
    file = write(ROWS)
    data = Path(file).read_bytes()
    game = dicerules.play(dicerules.load("game.yaml", away=file), seed=1)
    saves.write(saves.Saved(game, 1), "a.game.json")
    Path(file).unlink()
    again = saves.read("a.game.json").game
    first, second, _ = again.rules.sides[0].lineup
    assert [(p.name, *map(p.attributes.get, ("avg", "bb", "lefty"))) for p in (first, second)] == [
        ('José "Bo", Jr', 310, 100, True),
        ("1927", 300, 85, False),
    ]
    assert (again.score, again.rules.sides[0].name) == (game.score, "Owls")
    assert b64decode(again.rules.recipe.files[file].partition(",")[2]) == data


def test_a_problem_in_a_workbook_names_its_cell():
    file = write_xlsx([*ROWS, [None, "D", "high"]])
    assert '"avg" cannot be "high" (row 7, column C)' in cli("validate", "game.yaml", file).stdout


def test_what_a_workbook_leaves_out_is_an_error():
    file = write_xlsx([FULL.split(","), ["A", "=1/4"], ["B"], ["C"]], More=[["Name"], ["D"]])
    assert refused(dicerules.load, "game.yaml", away=file) == ["sheet-left-out", "unclear-value"]
    rows = [["# allow: sheet-left-out"], ["Name"], ["A"], ["B"], ["C"]]
    assert read("", write_xlsx(rows, More=[["Name"], ["D"]]))[1] == []


@pytest.mark.parametrize("value", [1e15, 1e10, 1e300, -1e15])
def test_a_time_too_long_to_read_is_named(value):
    book = Workbook()
    for row in (["Name", "Time"], ["A", value]):
        book.active.append(row)
    book.active["B2"].number_format = "[h]:mm"
    book.save("Owls.xlsx")
    assert "number in cell B2 is too large" in cli("run", "game.yaml", "--away", "Owls.xlsx").stderr


def test_a_workbook_that_cannot_be_read_is_refused():
    book = Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "Name"
    book.save("far.xlsx")
    Path("cut.xlsx").write_bytes(Path(write_xlsx(ROWS)).read_bytes()[:900])
    tall = write_ods(ROWS, repeat=10_000_000)
    for file, code in {"far.xlsx": "limit", tall: "limit", "cut.xlsx": "unreadable-file"}.items():
        assert f"error[{code}]" in cli("run", "game.yaml", "--away", file).stderr
    assert "error[not-text]" in cli("run", "Owls.xlsx").stderr


def test_a_game_of_the_first_format_keeps_its_reading_however_often_it_is_saved():
    sheet = "Order,Name,Pos,Traits / 4,Z,RHP,C+ P+ / 3,A,SS, / 2,B,C, / 1,C,CF, / ,Y,SP,"
    assert squads(read(sheet)[0]) == "C B A|Z Y|"
    recipe = dicerules.load("game.yaml", away="Owls.csv").recipe
    played = dicerules.play(
        load_recipe(replace(recipe, files=stored_by("1.0", recipe.files))), seed=3
    )
    old = json.loads(saves.dumps(saves.Saved(played, 3))) | {saves.MARK: 1}
    del old["files"]["<stored by>"]
    Path("0.game.json").write_text(json.dumps(old))
    for number in range(3):
        saved = saves.read(f"{number}.game.json")
        team = saved.game.rules.sides[0]
        assert (squads(team), team.lineup[0].attributes["traits"]) == ("Z A B|Y|C", {"c+_p+"})
        assert saved.game.score == played.score
        saves.write(saved, f"{number + 1}.game.json")
