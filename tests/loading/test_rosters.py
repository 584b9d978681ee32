from pathlib import Path

import pytest

import dicerules
from helpers import ROOT, cli, load_text

RATED = ROOT / "tests" / "loading" / "rated.yaml"
CLEAN = """\
name,role,position,power,avg,bats,traits
José Peña,batter,SS,7,0.275,L,fast
"Bo ""Slim"" Lee",batter,C,3,,R,
No,batter,DH,10,0.3,,
Di,pitcher,P,1,,,
Ed,bench,,5,,,
"""
USUAL = {"avg": 250, "bats": "r", "traits": {"plain"}, "card": "swing"}
TEAM = [
    [
        (
            "José Peña",
            USUAL | {"position": "ss", "power": 7, "avg": 275, "bats": "l", "traits": {"fast"}},
        ),
        ('Bo "Slim" Lee', USUAL | {"position": "c", "power": 3}),
        ("No", USUAL | {"position": "dh", "power": 10, "avg": 300}),
    ],
    [("Di", USUAL | {"position": "p", "power": 1})],
    [("Ed", USUAL | {"power": 5})],
]
HEADER, *ROWS = CLEAN.splitlines(keepends=True)
NO_ROLES = "".join(",".join(row.split(",")[:1] + row.split(",")[2:]) for row in (HEADER, *ROWS))
FORMS = {
    "clean": CLEAN,
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace("0.", "0,"),
    "quoted decimal commas": CLEAN.replace("0.275", '"0,275"'),
    "no zero before the point": CLEAN.replace("0.", "."),
    "whole numbers with a point": CLEAN.replace(",7,", ",7.0,"),
    "tabs": CLEAN.replace(",", "\t"),
    "a line that names the separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "titles in any case, with spaces": " Name ,ROLE, Position,POWER\u00a0,Avg,Bats,Traits\n"
    + "".join(ROWS),
    "other usual titles": CLEAN.replace("name", "Player").replace("position", "Pos"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "empty rows": "\n" + CLEAN.replace("\n", "\n,,,,,,\n\n"),
    "a title": "The Owls, 1927; a name to fear\nName,Owls\n\n" + CLEAN,
    "extra columns": "".join(f'player,{row[:-1]},"a, b\nc",\n' for row in (HEADER, *ROWS)),
    "an empty first column": "".join(f",{row}" for row in (HEADER, *ROWS)),
    "short rows": "".join(row.rstrip(",\n") + "\n" for row in (HEADER, *ROWS)),
    "the titles again": "".join([HEADER, *ROWS[:3], HEADER, *ROWS[3:]]),
    "roles in any order": "".join([HEADER, ROWS[4], ROWS[3], *ROWS[:3]]),
    "some roles left empty": CLEAN.replace("batter", "").replace("pitcher", ""),
    "a row of totals": CLEAN + "Total,,,26",
    "no roles": NO_ROLES,
    "no roles, and the pitcher first": NO_ROLES.replace("Di,P,1,,,\n", "").replace(
        "José", "Di,P,1\nJosé"
    ),
    "CRLF and no final newline": CLEAN.strip().replace("\n", "\r\n"),
    "YAML": """
lineup:
  - {name: José Peña, position: SS, power: 7, avg: .275, bats: L, traits: [fast]}
  - {name: Bo "Slim" Lee, position: C, power: 3, age: 30}
  - {name: No, position: DH, power: 10, avg: 0.3}
pitchers: [{name: Di, position: P, power: 1}]
bench: [{name: Ed, power: 5}]
""",
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def team_in(text, game=RATED, encoding="utf-8", warned=()):
    path = Path("Owls.yaml" if "lineup" in text else "Owls.csv")
    path.write_bytes(text.encode(encoding))
    rules = dicerules.load(game, away=path)
    assert [found.code for found in rules.warnings] == [*warned]
    return rules.sides[0]


def players_of(team):
    squads = (team.lineup, team.pitchers, team.bench)
    return [[(player.name, player.attributes) for player in squad] for squad in squads]


@pytest.mark.parametrize("form", FORMS)
def test_a_form_gives_the_same_team(form):
    team = team_in(FORMS[form], warned=["unknown-column"] * (form == "extra columns"))
    assert (team.name, players_of(team)) == ("Owls", TEAM)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_encoding_gives_the_same_team(encoding):
    assert players_of(team_in(CLEAN, encoding=encoding)) == TEAM


def test_a_kind_gives_what_the_row_leaves_empty():
    team = team_in(
        "# allow: shared-position\nname,kind,power,position\nAl,S,,\n,s,2,\nCy,,4,C\nDi,,1,P"
    )
    assert [(p.name, p.attributes["power"]) for p in team.lineup] == [
        ("Al", 9),
        ("S", 2),
        ("Cy", 4),
    ]


def test_a_column_of_kinds_is_a_roster():
    team = team_in("kind\n" + "\n".join("RRRRRRRRB"), "double_play")
    assert [player.attributes["die"] for player in team.lineup] == ["hitter_666"] * 8 + [
        "hitter_166"
    ]


def test_a_rated_roster_plays_a_game_that_has_no_ratings_and_its_pitcher_bats_if_he_must():
    rows = "name,kind,position,power\nAce,x,P,1\n" + "".join(f"B{n},x,OF,2\n" for n in range(8))
    assert team_in(rows, "marshall").lineup[0].name == "Ace"
    assert team_in(rows + "B8,x,OF,2\n", "marshall").lineup[0].name == "B0"


def test_a_row_is_counted_as_a_spreadsheet_counts_it():
    Path("Owls.csv").write_text(
        CLEAN.replace("fast", '"fast,\nclutch"').replace(",10,", ",11,"), "utf-8"
    )
    result = cli("run", RATED, "--home", "Owls.csv")
    assert result.exit_code == 1
    assert (
        'Owls.csv:5:14: error[out-of-range]: 11 is out of range for "power" (row 4, column D)'
        in result.stderr
    )


def test_a_missing_roster_suggests_the_one_that_is_there():
    Path("owls.csv").write_text(CLEAN, "utf-8")
    assert 'Did you mean "owls.csv"?' in cli("run", RATED, "--home", "owl.csv").stderr


def test_a_rule_file_is_no_roster():
    assert "this is a rule file, not a roster" in cli("run", RATED, "--home", RATED).stderr


def test_a_pitcher_may_bat_under_his_own_name():
    game = "{extends: one_die, lineup: [Al, Al, Ito], pitchers: [Ito, Judd]}"
    team = load_text(game).sides[0]
    names = [player.name for player in (*team.lineup, *team.pitchers)]
    assert names == ["Al 1", "Al 2", "Ito", "Ito", "Judd"]
