"""`validate` on a league covers every game that the league can play."""

import json
from pathlib import Path

import pytest

import dicerules
from helpers import cli

POSTS = ("C", "1B", "2B", "3B", "SS", "LF", "CF", "RF", "DH")
GAME = """
attributes: {stuff: {default: 4}, glove: {default: 4}}
options: {fence: 4}
lineup: [{position: SS}, {}, {}, {}, {}, {}, {}, {}, {}]
counters: {work: {per: player, lasts: season, recovers: 1}, n: turn}
turn: TURN; roll at_bat
tables:
  at_bat: {dice: d6, rows: {1-2: batter to first; runners advance 1, else: batter out}}
  even: {keys: [pitcher.work], rows: {"0, 10": nothing}}
  full: {keys: [defense.bullpen], rows: {2: nothing}}
  wide: {keys: [defense.bullpen], rows: {0-2: nothing}}
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def league(turn, odd="", more="", hens=""):
    """The man named in `odd`, of the third team, has ratings of nought."""
    Path("game.yaml").write_text(GAME.replace("TURN", turn), "utf-8")
    for team in ("Owls", "Crows", "Hens"):
        men = [*((post, post) for post in POSTS), ("Sub", "SS"), *((f"P{n}", "P") for n in "123")]
        ratings = {name: "0,0" if (team, name) == ("Hens", odd) else "," for name, _ in men}
        rows = (f"{team} {name},{post},{ratings[name]}" for name, post in men)
        Path(f"{team}.csv").write_text("\n".join(("name,position,stuff,glove", *rows)), "utf-8")
    teams = f"{{owls: Owls.csv, crows: Crows.csv, hens: {{roster: Hens.csv, {hens}}}}}"
    text = f"league: L\ngame: game.yaml\nschedule: 4\nteams: {teams}\n{more}"
    Path("league.yaml").write_text(text, "utf-8")
    return dicerules.validate("league.yaml")


def failures(report):
    return [found.code for found in report.diagnostics if found.severity == "error"]


@pytest.mark.parametrize(
    "turn",
    [
        "n = 12 / fence",
        "n = 12 / pitcher.stuff + 12 / batter.glove + 12 / fielder(SS).glove",
        "look up wide",
        "if pitcher.work < 9 then pitcher.work += 1; n = 1 / (10 - pitcher.work)",
    ],
)
@pytest.mark.parametrize("hens", ["", "set: {designated_hitter: no}"])
def test_a_sound_league_is_proved(turn, hens):
    report = league(turn, hens=hens)
    assert report.ok and report.proved and "any who may be on hand" in report.summary


@pytest.mark.parametrize(
    ("turn", "setup", "code"),
    [
        ("n = 12 / fence", {"hens": "set: {fence: 0}"}, "division-by-zero"),
        ("n = 12 / fence", {"more": "playoffs: {teams: 2, set: {fence: 0}}"}, "division-by-zero"),
        ("n = 12 / pitcher.stuff", {"odd": "P2"}, "division-by-zero"),
        ("look up full", {}, "missing-row"),
        ("look up even; pitcher.work = 10", {}, "missing-row"),
    ],
)
def test_a_failure_that_no_single_game_shows_is_found_with_the_way_to_see_it(turn, setup, code):
    report = league(turn, **setup)
    assert dicerules.validate("game.yaml").proved or turn == "look up full"
    assert failures(report) == [code] and not report.proved
    *script, command = report.diagnostics[0].help.partition("To see it: ")[2].split("dicerules ")
    rolls = "".join(script).removeprefix("echo ").rstrip("| ")
    assert f"error[{code}]" in cli(*command.split(), input=rolls).output


@pytest.mark.parametrize(
    ("turn", "odd"),
    [
        ("if inning > 150 then n = 12 / pitcher.stuff", "P3"),
        ("if inning > 150 then n = 12 / batter.glove", "Sub"),
        ("if inning > 150 then n = 12 / fielder(SS).glove", "DH"),
        ("if inning > 150 then n = 12 / min(fielders.glove)", "DH"),
        ("if inning > 150 then n = 12 / offense.bench", ""),
    ],
)
def test_what_a_manager_could_bring_about_is_not_called_proved(turn, odd):
    report = league(turn, odd)
    assert report.ok and not report.proved
    assert "Not proved" in report.summary and "Proved" not in report.summary


def test_a_man_who_is_traded_makes_a_bullpen_longer():
    Path("moves.csv").write_text("day,player,to\n3,Hens P3,owls\n", "utf-8")
    assert not league("look up wide", more="moves: moves.csv").proved


def test_the_command_proves_unless_it_is_quick():
    league("nothing")
    for flags, proved in (((), True), (("--quick",), False)):
        said = cli("validate", "league.yaml", "--format", "json", *flags).stdout
        assert json.loads(said)["files"][0]["proved"] is proved
        assert dicerules.validate("league.yaml", quick=not proved).proved is proved


def test_a_card_that_only_one_team_has_is_proved_too():
    cards = "attributes: {card: {dice: d6, split: d20}}\nturn: roll batter.card\n"
    outcomes = "outcomes:\n  hr: runners score; batter scores\n  out: batter out\n"
    outcomes += "  bunt: batter to first\n"
    team = "{lineup: [{card: {1: hr 1-4 CELL 5-20, else: out}}]}"
    sound, failing = team.replace("CELL", "out"), team.replace("CELL", "bunt")
    for third, found in ((sound, []), (failing, ["two-on-a-base"])):
        teams = f"teams: {{a: {sound}, b: {sound}, c: {third}, d: {sound}}}"
        Path("game.yaml").write_text(cards + outcomes + teams, "utf-8")
        Path("league.yaml").write_text("league: L\ngame: game.yaml\nschedule: 6", "utf-8")
        for file in ("game.yaml", "league.yaml"):
            report = dicerules.validate(file)
            assert failures(report) == found and report.proved == (not found)
    assert len(dicerules.validate("game.yaml").diagnostics) == 1  # and "bunt" is not unused
