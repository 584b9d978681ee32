"""Pennant's ratings give back the statistics that they were made from."""

import csv
import io

import pytest

import dicerules
from dicerules.diagnostics import Source
from dicerules.rules.ruleset import Recipe
from dicerules.statistics.league_files import league_files

# The fewest columns that the docs ask for. Each man has 600 turns.
BATTING = "Name,AB,H,HR,BB\nSlugger,450,170,70,150\nSlapper,590,180,0,10\nCup of coffee,2,2,2,0\n"
BATTING += "".join(f"Plain {n},550,140,15,50\n" for n in range(7))
PITCHING = "Name,IP,BF,H,BB,SO\nAce,220,900,160,40,250\nJourneyman,200,900,240,120,90\n"


@pytest.fixture(scope="module")
def roster():
    sheets = [Source("batting.csv", BATTING), Source("pitching.csv", PITCHING)]
    (text,) = league_files(Recipe(rules="pennant"), stats=sheets).files.values()
    return {row["name"]: row for row in csv.DictReader(io.StringIO(text))}


def in_600_turns(card):
    """Home runs, hits and walks against an average pitcher, by the rulebook's own numbers."""
    homer, single, walk = (int(card[name]) * 600 / 980 for name in ("homer", "single", "walk"))
    stand = homer * 0.5
    return stand, stand + (single - homer) * 0.8, (walk - single) * 0.6


@pytest.mark.parametrize(("name", "real"), [("Slugger", (70, 170, 150)), ("Slapper", (0, 180, 10))])
def test_a_card_holds_either_extreme(roster, name, real):
    assert in_600_turns(roster[name]) == pytest.approx(real, abs=1.2)


def test_two_home_runs_in_two_turns_do_not_make_a_slugger(roster):
    assert in_600_turns(roster["Cup of coffee"])[0] < 35


def test_a_pitcher_is_rated_against_his_league(roster):
    """The two allow 200 hits and 80 walks on average, which are hittable 80 and wild 60."""
    ratings = [(roster[name]["hittable"], roster[name]["wild"]) for name in ("Ace", "Journeyman")]
    assert ratings == [("64", "30"), ("96", "90")]


def test_a_replay_of_1927_scores_as_1927_did(tmp_path):
    """One season of one league is noisy, so this catches only what is badly wrong."""
    dicerules.rosters("pennant", tmp_path, year=1927, teams="AL")
    season = dicerules.season(tmp_path / "league.yaml", seed=1)
    runs = sum(team.runs for team in season.teams) / sum(team.games for team in season.teams)
    assert runs == pytest.approx(4.92, rel=0.08)
    sluggers = sorted(season.batting, key=lambda row: -row.line.home_runs)
    assert {row.name for row in sluggers[:2]} == {"Babe Ruth", "Lou Gehrig"}
