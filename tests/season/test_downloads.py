"""Statistics as people download them. Names and figures are invented."""

import csv
from pathlib import Path

import pytest

import dicerules
from dicerules.diagnostics import Source
from dicerules.rules.ruleset import Recipe
from dicerules.statistics.league_files import league_files
from dicerules.statistics.sheets import from_sheets

DOWNLOADS = Path(__file__).parents[1] / "data" / "downloads"
COPIER = """
attributes: {extra: {default: 0}, fanned: {default: 0}, homers: {default: 0}, starts: {default: 0},
  level: {default: 0}}
lineup: [{}, {}, {}, {}, {}, {}, {}, {}, {}]
tables: {at_bat: {dice: d6, rows: {1-6: batter out}}}
from_statistics:
  batters: {extra: 2B + 3B, fanned: SO, level: league.AB}
  pitchers: {homers: "known(HR, -1)", starts: GS}
"""


def made(sheets):
    recipe = Recipe(rules="game.yaml", files={"game.yaml": COPIER})
    return league_files(recipe, stats=sheets)


def downloaded(folder):
    return made(sorted(map(str, (DOWNLOADS / folder).iterdir())))


def column(league, title, roles=("batter", "bench")):
    rows = (row for name in league.teams for row in csv.DictReader(league.files[name].splitlines()))
    return {row["name"]: row[title] for row in rows if row["role"] in roles}


def test_d_and_h_are_two_signs():
    league = downloaded("pos_dh_suffix")
    lineup = column(league, "position", ["batter"])
    assert (lineup["Di Finch"], lineup["Ida Swift"], "Max Daw" in lineup) == ("SS", "DH", False)


def test_runs_under_lg_are_no_league():
    league = downloaded("fangraphs_lg")
    with (DOWNLOADS / "fangraphs_lg" / "batting.csv").open() as sheet:
        at_bats = sum(int(row["AB"]) for row in csv.DictReader(sheet))
    assert set(column(league, "level").values()) == {str(at_bats)}
    assert "Passed over: Lg (not leagues)." in league.notes[0]


def test_signed_decimals_are_no_positions():
    league = downloaded("fangraphs_value")
    assert "Pos (not positions)" in league.notes[0]
    assert "and POS" in league.notes[0]


@pytest.mark.parametrize("folder", ["ncaa_titles", "ncaa_gs_twice"])
def test_college_titles_are_read(folder):
    league = downloaded(folder)
    assert list(column(league, "homers", ["pitcher"]).values()) == ["15", "1", "2"]
    assert list(column(league, "starts", ["pitcher"]).values()) == ["10", "10", "0"]
    assert column(league, "position")["Bo Marsh"] in ("1B", "2B", "3B", "SS")
    assert "HR-A as HR" in league.notes[1]


def test_typed_titles_are_read():
    league = downloaded("other_titles")
    assert [column(league, one)["Ada Quill"] for one in ("extra", "fanned")] == ["16", "103"]


def test_a_missing_figure_is_named_beside_the_column_that_was_not_used():
    batting, pitching = sorted((DOWNLOADS / "other_titles").iterdir())
    text = batting.read_text().replace(",HR,", ",Dingers,")
    (note, *_) = made([Source("b.csv", text), str(pitching)]).notes
    assert "Passed over: Dingers." in note and "Not found: G, R, HR," in note


@pytest.mark.parametrize(
    ("folder", "batters"),
    [("season_in_one", 9), ("html_xls", 9), ("free_agent", 9), ("gamechanger", 10)],
)
def test_each_is_one_team_with_three_pitchers(folder, batters):
    league = downloaded(folder)
    counts = len(column(league, "id")), len(column(league, "id", ["pitcher"]))
    assert (len(league.teams), counts) == (1, (batters, 3))
    assert ("with no team: Max Daw" in league.notes[0]) == (folder == "free_agent")


def read(text):
    statistics = from_sheets([Source("Owls.csv", text)], [])
    return [*statistics.clubs[0].players.values()], statistics.notes[0]


@pytest.mark.parametrize(("walks", "homers"), [("3", 0), ("0", None)])
def test_an_empty_cell_is_0_only_in_a_sheet_that_never_writes_one(walks, homers):
    (ada, _), note = read(f"Name,AB,H,3B,HR,BB\nAda,40,12,1,,{walks}\nBo,30,9,,2,5\n")
    assert (ada.batting.get("hr"), "read as 0" in note) == (homers, homers == 0)


def test_innings_in_the_field_do_not_make_pitchers():
    (ada,), _ = read("Name,AB,H,HR,BB,SO,PO,A,E,IP\nAda,100,30,2,9,12,40,90,5,210.0\n")
    assert (ada.batting["h"], ada.pitching) == (30, {})


@pytest.mark.parametrize(("cell", "wins"), [("4-3", 4), ("3-Apr", None)])
def test_a_pair_is_two_figures_unless_it_has_been_made_a_date(cell, wins):
    (jo,), _ = read(f"Name,W-L,IP,H\nJo,{cell},60.1,62\n")
    assert jo.pitching.get("w") == wins


def test_a_traded_man_with_only_his_total_is_named():
    assert "no team: Ada." in read("Name,Team,AB,H\nAda,- - -,40,12\nBo,Owls,30,9\n")[1]


def test_a_league_on_another_drive_names_its_game_in_full(tmp_path, monkeypatch):
    def no_way(*_):
        raise ValueError("path is on mount 'C:', start on mount 'D:'")

    (game := tmp_path / "game.yaml").write_text(COPIER)
    monkeypatch.setattr("os.path.relpath", no_way)
    league = dicerules.rosters(game, tmp_path / "out", stats=(DOWNLOADS / "fangraphs_lg").iterdir())
    assert f"game: {game.resolve().as_posix()}\n" in league.files["league.yaml"]
