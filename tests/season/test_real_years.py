"""Each year is written as it was: its regulars, its schedule, its playoffs and its odd counts."""

import csv
import functools
from collections import Counter

import pytest
import yaml

from dicerules import UsageError
from dicerules.rules.ruleset import Recipe
from dicerules.statistics import eras, lahman, squads
from dicerules.statistics.league_files import league_files
from dicerules.statistics.records import league_totals
from small_history import save_history, tables

YEARS = (1871, 1903, 1904, 1919, 1930, 1931, 1961, 1985, 1994, 2012, 2019, 2020, 2024)


@functools.cache
def history():
    return lahman.from_package(YEARS)


def clubs(year, leagues=("AL", "NL")):
    return [club for club in history().clubs if club.year == year and club.league in leagues]


@pytest.mark.parametrize(
    ("year", "teams", "lengths"),
    [
        *((1903, 1, [9]), (1904, None, []), (1919, 1, [9]), (1961, 1, [7]), (1985, 2, [7, 7])),
        *((1994, None, []), (2012, 5, [1, 5, 7, 7]), (2020, 8, [3, 5, 7, 7])),
        (2024, 6, [3, 5, 7, 7]),
    ],
)
def test_each_year_has_its_own_playoffs(year, teams, lengths):
    said = eras.playoffs(clubs(year), history().series)
    assert (said.get("teams"), [one["best_of"] for one in said.get("rounds", [])]) == (
        teams,
        lengths,
    )


def test_one_league_alone_has_only_its_own_series():
    assert eras.playoffs(clubs(1961, ["AL"]), history().series) == {}
    rounds = eras.playoffs(clubs(2019, ["AL"]), history().series)["rounds"]
    assert [one["name"] for one in rounds] == [
        "Wild Card",
        "Division Series",
        "Championship Series",
    ]


@pytest.mark.parametrize(
    ("year", "said"),
    [
        (1903, {"games": 140}),
        (1961, {"games": {"American League": 162, "National League": 154}}),
        (2019, {"games": 162, "across": 20, "rivals": 19}),
        (2020, {"games": 60, "across": 20, "rivals": 10}),
    ],
)
def test_each_year_has_its_own_schedule(year, said):
    assert eras.schedule(clubs(year)) == said


def lineups(year):
    places = {club.id: squads.batters(club, 9) for club in clubs(year)}
    return {club: [one for one in own if one.role == "batter"] for club, own in places.items()}


@pytest.mark.parametrize(
    ("year", "stars"),
    [
        (2024, {"Shohei Ohtani", "Mookie Betts", "Marcell Ozuna"}),
        (2019, {"George Springer", "Gleyber Torres", "Jeff McNeil"}),
    ],
)
def test_stars_play_and_everybody_is_at_a_position_of_his(year, stars):
    playing = [place for lineup in lineups(year).values() for place in lineup]
    assert stars <= {place.record.name for place in playing}
    assert all(post == "dh" or record.positions[post] for record, _, post in playing)


def test_the_1961_yankees_bat_as_they_did():
    order = [place.record.name.split()[-1] for place in lineups(1961)["NYA"]]
    assert (set(order[:2]), order[2:5], order[7]) == (
        {"Richardson", "Kubek"},
        ["Maris", "Mantle", "Berra"],
        "Boyer",
    )


def test_flies_are_taken_out_of_the_bunts_of_1930():
    def bunts(year):
        records = [record for club in clubs(year) for record in club.players.values()]
        line = league_totals(records)["batters"]
        return line["sh"] / line["pa"]

    assert bunts(1930) == pytest.approx(bunts(1931), rel=0.15)  # the flies were dropped in 1931


def test_the_national_association_is_a_league_with_no_designated_hitter():
    assert Counter(map(squads.pitchers_batted, clubs(1871, ["NA"]))) == {True: 9}


def test_an_old_edition_says_that_a_newer_has_more(monkeypatch):
    monkeypatch.setattr(lahman, "_NEWEST", 3000)
    for asked in ({"years": [3000]}, {"years": [1942], "teams": ["Emus"]}):
        with pytest.raises(UsageError, match="A newer edition has 3000 and the Negro leagues"):
            league_files(Recipe(rules="ratings_game"), **asked)


def from_tables(folder, found, year):
    save_history(folder / "db", found)
    return league_files(Recipe(rules="ratings_game"), [year], stats=[str(folder / "db")])


def test_lost_box_scores_give_no_wrong_figure(tmp_path):
    found = tables(1942)
    found["Batting"][1:] = [line.removesuffix("3,0") + "0,0" for line in found["Batting"][1:]]
    found["Teams"][1] = found["Teams"][1].replace(",6,3,3,", ",40,25,15,")
    found["Teams"].append("1942,AL,EMU,EMU,8,3,5,20,20,Lost Emus")
    made = from_tables(tmp_path, found, 1942)
    assert "too few players in the statistics: Lost Emus" in made.notes[0]
    real = list(csv.DictReader(made.files["real.csv"].splitlines()))
    assert {row["strikeouts"] for row in real if row["line"] == "batting"} == {""}
    assert {row["games"] for row in real if row["line"] == "team"} == {"6"}
    statistics = lahman.from_folder(tmp_path / "db", [1942])
    line = league_totals([r for c in statistics.clubs for r in c.players.values()])["batters"]
    assert line["so"] / line["pa"] == pytest.approx(13 / 115)


def test_the_automatic_runner_stays_out_of_the_playoffs(tmp_path):
    found = tables(2021)
    found["SeriesPost"] = [
        "yearID,round,teamIDwinner,teamIDloser,wins,losses",
        "2021,ALCS,OWL,HEN,4,1",
    ]
    league = yaml.safe_load(from_tables(tmp_path, found, 2021).files["league.yaml"])
    assert (league["with"], league["playoffs"]["set"]) == (
        ["automatic_runner"],
        {"automatic_runner": False},
    )
