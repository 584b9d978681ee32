"""`rosters --game-log`, with an invented year."""

import io
import zipfile
from pathlib import Path

import pytest

import dicerules
from dicerules import DiceRulesError
from helpers import cli
from small_history import game_log, save_history

LOG = game_log()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_history("db")


def zipped(**members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(f"{name}.TXT", text)
    return data.getvalue()


def written(data=LOG, folder="out", **asked):
    name = "log.txt" if isinstance(data, str) else "log.zip"
    Path(name).write_bytes(data.encode() if isinstance(data, str) else data)
    asked = {"year": 1961, "stats": "db", "game_log": name} | asked
    return dicerules.rosters("ratings_game", folder, **asked)


def test_the_league_has_the_real_schedule_lineups_and_trades():
    written()
    league = dicerules.load_league("out/league.yaml")
    owls, hens = map(league.place_of, ("OAK", "Hens"))
    assert [game.day for game in league.schedule] == [1, 2, 2, 5, 6, 7, 8, 9, 10]
    assert [league.lineups[game, owls].pitcher for game in (1, 2, 3)] == ["owl8", "owl9", "owl8"]
    order = league.lineups[5, hens].batters
    assert (order[0], order[7], order[8]) == (("owl7", "rf"), ("hen0", "c"), ("hen8", "p"))
    assert len(league.lineups) == 18 and len(league.moves) == 1
    assert [league.teams_of("owl7", day) for day in (2, 6)] == [(owls,), (hens,)]
    assert league.real_line("owl7", "batting")["starts"] == 3 + 4
    assert dicerules.season(league, seed=1).finished


def test_what_is_made_from_a_log_carries_its_notice_and_reads_plainly():
    Path("gl.zip").write_bytes(zipped(GL1961=LOG))
    result = cli("rosters", "ratings_game", "--stats", "db", "--game-log", "gl.zip", "-o", "out")
    assert "copyrighted by" in result.output
    for name in ("league.yaml", "schedule.csv", "lineups.csv", "moves.csv", "OWL.csv"):
        assert "www.retrosheet.org" in Path("out", name).read_text()
    assert "1961-04-12,OWL,2,Lark,Swift RF,Crane CF," in Path("out/lineups.csv").read_text()
    assert ",Owl Swift,HEN\n" in Path("out/moves.csv").read_text()


def test_a_zip_of_one_year_or_of_many_is_the_same_as_its_text():
    many = zipped(GL1960=LOG.replace("1961", "1960"), GL1961=LOG)
    assert written(zipped(GL1961=LOG), "a").files == written(many, "b").files == written().files


def test_a_log_that_a_spreadsheet_has_saved_again_is_the_same():
    saved = LOG.replace('"6"', "6.0").replace('"', "").replace(",", ";")
    assert written(saved, "a").files == written().files


def test_a_man_who_leaves_for_a_team_that_was_not_picked_is_out():
    made = written(teams=["Owls", "Jays"])
    league = dicerules.load_league("out/league.yaml")
    assert (len(league.schedule), league.teams_of("owl7", league.calendar.last)) == (3, ())
    assert "Left out: 6 games against other teams." in made.notes


def test_a_starter_whom_the_statistics_lack_leaves_his_place_open():
    made = written(LOG.replace('"jay3r"', '"nobody"'))
    league = dicerules.load_league("out/league.yaml")
    assert league.lineups[2, league.place_of("JAY")].batters[4] == ("", "")
    assert "left open: jay3 (JAY)" in made.notes[-1]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (LOG.replace("1961", "1962"), "game log of 1962, not of 1961"),
        (LOG[:-200], r"log\.txt:9:1: .*cut short, in this row"),
        (
            "".join(LOG.splitlines(True)[:5]),
            "lacks 4 of the year's 9 games, and ends on 1961-04-16",
        ),
        (zipped(GL1961=LOG)[:-60], "zip is cut short"),
        (zipped(GL1959=LOG, GL1960=LOG), r"does not hold gl1961\.txt"),
        ("", "has no games"),
        ("date,away,home\n19610411,OWL,HEN\n", "161 cells, and this has 3"),
        (LOG + LOG, r"log\.txt:10:1: .*here twice"),
        (LOG.replace("19610415", "19611315"), r'log\.txt:4:1: .*not "19611315"'),
        (LOG.replace('"JAY"', '"EMU"'), 'no team "EMU"'),
    ],
    ids=lambda value: value[:24] if len(value) < 70 else "",
)
def test_a_bad_log_is_refused_and_nothing_is_written(data, said):
    with pytest.raises(DiceRulesError, match=said):
        written(data)
    assert not Path("out").exists()


def test_a_log_that_lacks_a_game_is_taken_with_a_note():
    assert "lacks 1 of" in written("".join(LOG.splitlines(True)[:-1])).notes[-1]
