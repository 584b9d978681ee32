"""Whole seasons, from Python and from the command."""

import csv
import io
import json
from collections import Counter
from pathlib import Path

import pytest

import dicerules
from dicerules.season import race
from helpers import cli
from small_league import GAME, league, roster, save

REAL = """team,id,line,games,wins,losses,runs,at_bats,hits,home_runs
Owls,,team,10,7,3,45,,,
Owls,o1,batting,10,,,,40,13,
Owls,o2,batting,10,,,,60,17,2
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(tmp_path, "schedule: 6\nplayoffs: 3\nreal: real.csv\n", real_csv=REAL)
    return tmp_path


def printed(*arguments, input=None):
    result = cli("season", *arguments, input=input)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_the_json_adds_up_and_leaves_the_playoffs_out_of_the_rows(folder):
    season = json.loads(printed("league.yaml", "--seed", 1, "--format", "json"))
    regular = season["games"][:12]
    for team in season["teams"]:
        scores = [
            g["score"][:: 1 if g["away"] == team["id"] else -1]
            for g in regular
            if team["id"] in (g["away"], g["home"])
        ]
        assert (team["games"], team["wins"]) == (6, sum(own > other for own, other in scores))
        assert [team["runs"], team["runs_allowed"]] == list(map(sum, zip(*scores, strict=True)))
        for role, runs in (("batting", "runs"), ("pitching", "runs_allowed")):
            assert (
                sum(one["runs"] for one in season[role] if one["team"] == team["id"]) == team[runs]
            )
        assert sum(p["wins"] for p in season["pitching"] if p["team"] == team["id"]) == team["wins"]
    assert max(Counter((one["id"], one["team"]) for one in season["batting"]).values()) == 1
    (final,) = season["playoffs"]
    assert final["teams"] == [team["id"] for team in season["teams"][:2]]
    assert (max(final["wins"]), final["winner"]) == (2, season["champion"])
    assert season["batting"][0]["real"] == {"games": 10, "at_bats": 40, "hits": 13}


def test_a_seed_gives_one_season():
    first, again, other = (dicerules.season(league(), seed=seed) for seed in (1, 1, 2))
    assert first.results == again.results != other.results


def test_real_figures_stand_beside_the_seasons_and_blank_is_not_zero(folder):
    text = printed("league.yaml", "--seed", 1, "--format", "csv", "--table", "team-batting")
    owls = next(csv.DictReader(io.StringIO(text)))
    assert (owls["Team"], owls["Real R"], owls["Real AVG"]) == ("Owls", "4.5", "0.3")
    assert "Real HR" not in owls
    assert ".325" in printed("league.yaml", "--team", "owls")


def test_a_name_stays_text_in_html_and_in_csv(folder):
    (folder / "Owls.csv").write_text(roster("Owls").replace("Owls Player A", "=<b>[/]"))
    text = printed("league.yaml", "--format", "csv", "--table", "batting", "--html", "s.html")
    assert "o1,'=<b>[/],Owls" in text
    assert "=&lt;b&gt;[/]" in (folder / "s.html").read_text()


def test_a_report_replaces_nothing_of_the_users(folder):
    printed("league.yaml", "--html", "s.html")
    printed("league.yaml", "--html", "s.html")
    edited = Path("s.html").read_text().replace("Porch League", "Our summer")
    Path("s.html").write_text(edited)
    for flag in ("--html", "--cards", "--score-sheet", "--book"):
        assert cli("season", "league.yaml", flag, "s.html").exit_code == 1
        assert cli("season", "league.yaml", flag, "short.yaml").exit_code
    assert (Path("short.yaml").read_text(), Path("s.html").read_text()) == (GAME, edited)


def test_cards_have_real_lines_and_the_sheet_has_the_lineups(folder):
    printed("league.yaml", "--team", "Owls", "--cards", "c.html", "--score-sheet", "s.html")
    cards, sheet = Path("c.html").read_text(), Path("s.html").read_text()
    assert ".325 AVG" in cards and "Hens Player" not in cards
    assert cards.rpartition("<!--")[0] == dicerules.cards(
        dicerules.load_league("league.yaml"), "owls"
    )
    assert "Owls Player D" in sheet and "Owls Player G" in sheet
    save(folder, "set: {designated_hitter: no}\n")
    printed("league.yaml", "--team", "Owls", "--score-sheet", "s.html")
    assert Path("s.html").read_text().count("Owls Player G") == 2, "he bats, and he pitches"


def test_chances_add_up_and_do_not_depend_on_the_cores(monkeypatch):
    monkeypatch.setattr(race, "_GAMES_IN_A_BATCH", 60)
    one, two = (dicerules.pennant_race(league(), 20, seed=5, jobs=jobs) for jobs in (1, 2))
    assert (one.teams, one.batting) == (two.teams, two.batting)
    totals = [sum(getattr(t, name) for t in one.teams) for name in ("pennant", "playoffs", "wins")]
    assert totals == pytest.approx([1, 2, 12])


def test_a_team_that_cannot_hit_has_no_chance():
    game = GAME.replace("up to 5: single, ", "")
    hens = "name,power\nA,0\nB,0\nC,0\nD,0\n"
    made = league("playoffs: 1\n", ("Owls", "Hens"), short_yaml=game, Hens_csv=hens)
    chances = dicerules.pennant_race(made, 5, seed=1)
    assert [(team.id, team.pennant) for team in chances.teams] == [("Owls", 1), ("Hens", 0)]


def test_a_game_with_real_dice_reaches_the_standings(folder):
    printed("league.yaml", "--book", "my.season", "--seed", 1)
    by_hand = ("my.season", "--play", "--team", "Jays", "--real-dice")
    printed(*by_hand, input="1\nquit\n")
    printed(*by_hand, input="10\n" * 12)
    season = json.loads(printed("my.season", "--format", "json"))
    assert next(game["score"] for game in season["games"] if "Jays" in game.values()) == [1, 0]
    assert next(team["games"] for team in season["teams"] if team["id"] == "Jays") == 1


def test_games_are_played_to_a_day_read_back_and_undone(folder):
    printed("league.yaml", "--book", "my.season", "--to", 3)
    assert "Final:" in printed("my.season", "--game", 6)
    assert "2 of 12 games played" in printed("my.season", "--undo", "3-")
    assert "1 of 12 games played" in printed("my.season", "--undo", "last")
    assert "Champions:" in printed("my.season", "--to", "end")


def test_undo_last_takes_back_the_game_played_last_and_says_little(folder):
    printed("league.yaml", "--book", "my.season", "--to", 3)
    printed("my.season", "--again", 3)
    result = cli("season", "my.season", "--undo", "last")
    assert sorted(dicerules.SeasonBook("my.season").records) == [1, 2, 4, 5, 6]
    assert "Took back game 3" in result.stderr and len(result.output.splitlines()) < 16


def test_the_schedule_marks_games_under_way_and_playoff_games(folder):
    def notes():
        text = printed("my.season", "--format", "csv", "--table", "schedule")
        return {
            row["Game"]: row["Note"] for row in csv.DictReader(io.StringIO(text)) if row["Note"]
        }

    printed("league.yaml", "--book", "my.season", "--seed", 1, "--to", 1)
    printed("my.season", "--play", "--real-dice", input="1\nquit\n")
    printed("my.season", "--again", 1, "--play", "--real-dice", input="1\nquit\n")
    assert "--play --game 3" in cli("season", "my.season", "--to", "end").stderr
    assert notes() == {"1": "Replay under way", "3": "Under way"}
    printed("my.season", "--undo", 1)
    printed("my.season", "--finish", 3)
    assert notes() == {"13": "Final"}
    last = dicerules.SeasonBook("my.season").season().teams[-1].id
    assert (
        "did not reach the playoffs" in cli("season", "my.season", "--play", "--team", last).stderr
    )


def test_nobody_is_a_dh_on_paper_where_there_is_none(folder):
    real = "team,id,line,games,positions\nOwls,o4,batting,10,DH LF\n"
    owls = roster("Owls").replace("batter,CF", "batter,DH")
    for answer, card in (("yes", "Owls · DH"), ("no", "Owls · LF")):
        more = f"set: {{designated_hitter: {answer}}}\nreal: real.csv\n"
        save(folder, more, real_csv=real, Owls_csv=owls)
        printed("league.yaml", "--team", "Owls", "--cards", "c.html", "--score-sheet", "s.html")
        assert card in Path("c.html").read_text()
        assert ("(DH)" in Path("s.html").read_text()) == (answer == "yes")


def test_the_note_on_wins_is_only_under_a_table_that_has_them(folder):
    assert "W and L" in printed("league.yaml", "--times", 2, "--jobs", 1)
    save(folder, "playoffs: 1\n")
    assert "W and L" not in printed("league.yaml", "--times", 2, "--jobs", 1)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("league.yaml --play", "needs a book"),
        ("league.yaml --times 0", "from 1 season"),
        ("league.yaml --team Owl", 'Did you mean "Owls"?'),
        ("league.yaml --table standing", 'Did you mean "standings"?'),
        ("league.yaml --book b.season --to soon", "not a day"),
        ("league.yaml --book b.season --game 3", "has not been played"),
        ("league.yaml --book b.season --play --game 99", "no game 99"),
        ("league.yaml --cards a.html --score-sheet a.html", "have one name"),
        ("Owls.csv", "not a league file"),
        ("lost.season", "cannot be opened"),
    ],
)
def test_a_wrong_command_is_told_why(folder, arguments, words):
    result = cli("season", *arguments.split())
    assert result.exit_code and words in " ".join(result.output.split())
    assert not Path("b.season").exists()


def test_a_path_will_do_for_a_league(folder):
    loaded = dicerules.load_league("league.yaml")
    assert dicerules.cards(Path("league.yaml")) == dicerules.cards(loaded)
    book = dicerules.SeasonBook.create("new.season", "league.yaml")
    assert book.league.schedule == loaded.schedule
    with pytest.raises(dicerules.UsageError, match="batting or pitching"):
        book.season().lines("fielding")
