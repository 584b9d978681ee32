"""Games that were played on paper, against a box score that was added up by hand."""

import json
from pathlib import Path

import pytest

from dicerules import SeasonBook
from helpers import cli
from small_league import GAME, save

BOOK = "my.season"
SCHEDULE = """day,away,home
1927-04-29,Owls,Hens
1927-04-29,Jays,Rooks
1927-05-01,Hens,Owls
1927-05-01,Hens,Owls
"""
# Owls 3, Hens 1. A pinch hitter bats for the Hens' shortstop, and o7 goes the distance.
LINES = """\
Game,Team,Player,Pos,AB,R,H,2B,HR,RBI,BB,SO,SF,E,IP,ER,W,L,Line score
1,Owls,Owls Player A,C,3,2,2,,1,2,,1,,,,,,,
,,Owls Player B,1B,2,1,1,1,,,1,,,,,,,,
,,o3,SS,2,,,,,1,,2,1,1,,,,,
,,Player D,CF,2,,,,,,,1,,,,,,,
,,Owls Player G,P,,1,2,,0,,0,3,,,2,0,1,,
,,Total,,9,3,3,,,,,,,,,,,,2 1
,Hens,h1,C,2,1,1,,,,,1,,,,,,,
,,h2,1B,2,,1,,,,,,,,,,,,
,,h3,SS,1,,,,,,,1,,,,,,,
,,h5,PH-SS,1,,,,,,,,,,,,,,
,,h4,CF,2,,,,,,,1,,,,,,,
,,h7,P,,2,2,,1,,1,2,,,1.1,2,,1,
,,h8,P,,1,1,,0,,0,2,,,0.2,1,,,
,,Total,,,1,,,,,,,,,,,,,0 1
"""


@pytest.fixture(autouse=True)
def book(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(tmp_path, "schedule: days.csv\nplayoffs: 3\n", days_csv=SCHEDULE)
    return SeasonBook.create(BOOK, "league.yaml", seed=1)


def enter(text, *flags):
    Path("games.csv").write_text(text)
    result = cli("book", BOOK, "enter", "games.csv", *flags)
    return result.exit_code, " ".join(result.output.split())


def scores(book):
    return {number: result.score for number, result in book.season().results.items()}


def test_a_score_alone_counts_in_the_standings_and_in_no_line(book):
    assert "Entered game 3: Hens 5, at Owls 3" in cli("book", BOOK, "enter", 3, "5-3").stderr
    season = book.season()
    assert (season.teams[0].id, season.teams[0].runs, season.batting) == ("Hens", 5, ())
    assert "Played on paper" in cli("season", BOOK, "--game", 3).stdout
    book.play()
    assert scores(book)[3] == (5, 3)
    assert "leave out 1 game" in cli("season", BOOK).stdout


def test_lines_reach_every_table(book):
    assert enter(LINES)[0] == 0
    season = json.loads(cli("season", BOOK, "--format", "json").stdout)
    batters, pitchers = ({one["id"]: one for one in season[r]} for r in ("batting", "pitching"))
    assert [batters["o1"][n] for n in ("hits", "home_runs", "slg")] == [2, 1, 5 / 3]
    assert [batters["o3"][n] for n in ("plate_appearances", "starts")] == [3, 1]
    assert [batters["h5"][n] for n in ("games", "starts")] == [1, 0]
    assert [pitchers["o7"][n] for n in ("complete_games", "shutouts", "era")] == [1, 0, 0]
    assert [pitchers["h7"][n] for n in ("outs", "losses", "complete_games")] == [4, 1, 0]
    assert {(one["person"], one["position"]) for one in season["fielding"] if one["errors"]} == {
        ("o3", "ss")
    }
    box = json.loads(cli("book", BOOK, "box", 1, "--format", "json").stdout)["tables"]
    assert [list(row.values()) for row in box["line_score"]] == [
        ["Owls", 2, 1, 3, 3, 1],
        ["Hens", 0, 1, 1, 2, 0],
    ]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("o3,SS,2,,", "o3,SS,2,1,", "Owls scored 3 runs, and their batters have 4 R"),
        ("h2,1B,2,,1", "h2,1B,2,,2", "pitchers of Owls have 2 H, and the batters of Hens have 3"),
        (",2 1\n", ",2 2\n", "their innings add up to 4"),
        (",0 1\n", ",1\n", "Owls batted in 2 innings, and Hens in 1"),
        ("Total,,9", "Total,,8", "have 9 AB, and their total is 8 AB"),
        ("0.2,1,,,", "0.1,1,,,", "pitchers of Hens have 1.2 IP"),
        ("0.2,1,,,", "0.2,1,1,,", "Hens lost, and their pitchers have 1 W"),
        ("2,0,1,,", "2,0,,,", "Owls won, and their pitchers have 0 W"),
        ("h8,P,,1,", "h8,P,,2,", "the pitchers of Hens allowed 4"),
        ("CF,2,,,,,,,1,,,,,,,\n,,Owls", "CF,2,,,,,1,,1,,,,,,,\n,,Owls", "have 4 RBI"),
    ],
)
def test_lines_that_do_not_add_up_are_kept_only_on_request(book, old, new, words):
    code, said = enter(LINES.replace(old, new))
    assert (code, book.records) == (1, {}) and words in said and "--anyway" in said
    code, said = enter(LINES.replace(old, new), "--anyway")
    assert (code, scores(book)) == (0, {1: (3, 1)}) and words in said


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("h2,1B,2,,1", "h2,1B,2,,3", "Hens Player B cannot have 3 H with 2 AB"),
        ("1B,2,1,1,1", "1B,2,1,1,2", "cannot have 2 2B with 1 H"),
        ("0.2,1,", "0.2,2,", "cannot have 2 ER with 1 R"),
        ("0.2,1,", "0.5,1,", '"0.5" is not a number of innings'),
        ("0.2,1,", ",1,", "has ER, and no innings pitched"),
        ("h8,P,,", "h8,P,1,", "both AB and innings pitched"),
        (",h2,", ",h1,", "two batting lines"),
        (",h2,", ",o2,", 'Hens has no player "o2"'),
        (",Hens,", ",Jays,", "does not fit game 1, on day 1 (1927-04-29): Owls at Hens"),
        ("1,Owls", "9,Owls", "no game 9"),
        ("1,Owls", ",Owls", "does not say which game"),
        (",2 1\n", ",201\n", "not a line score"),
    ],
)
def test_what_cannot_be_true_is_never_kept(book, old, new, words):
    code, said = enter(LINES.replace(old, new), "--anyway")
    assert (code, book.records) == (1, {}) and words in said and "games.csv:" in said


def test_one_side_may_be_typed_with_its_pitchers_under_their_own_titles(book):
    sheet = """date,team,batter,ab,r,h
    1927-04-29,Owls,o1,4,2,2
    ,Hens,Total,,0,
    game,team,pitcher,IP,H,K,Dec
    1,Owls,o8,2,1,5,W
    """
    assert (said := enter(sheet))[0] == 0, said
    (pitcher,) = book.season().pitching
    assert (scores(book), pitcher.figures["shutouts"], pitcher.line.wins) == ({1: (2, 0)}, 1, 1)


def test_scores_go_by_number_or_by_day_and_on_into_the_playoffs(book):
    by_day = "Date,Away,R,Home,R\n5/1/1927,Hens,1,Owls,2\n5/1/1927,Hens,3,Owls,4\n"
    assert enter(by_day)[0] == 0
    assert enter("game,away score,home score\n6,1,0\n1,7,0\n2,1,0\n5,0,2\n")[0] == 0
    assert [scores(book)[n] for n in (3, 4, 5)] == [(1, 2), (3, 4), (0, 2)]
    assert book.season().champion == "Owls"
    assert "--undo 5-" in cli("book", BOOK, "enter", 2, "0-9", "--replace").stderr


def test_the_exported_schedule_can_be_filled_in(book):
    book.play(before=2)
    played = book.records[1]
    text = cli("season", BOOK, "--table", "schedule", "--format", "csv").stdout
    code, said = enter(text.replace("Jays,,Rooks,", "Jays,4,Rooks,6"))
    assert (code, book.records[1], sorted(book.records)) == (0, played, [1, 2])
    assert "Jays 4, at Rooks 6" in said and "already had 1 game" in said


def test_no_game_is_replaced_unless_a_person_says_so(book):
    book.enter_score(1, 3, 1)
    assert enter(LINES)[0] == 0, "lines may be added to a bare score"
    opened = book.begin(2)
    book.keep(opened, opened.game.step([1]))
    before = Path(BOOK).read_bytes()
    assert "is under way" in cli("book", BOOK, "enter", 2, "1-0").stderr
    assert "--replace" in enter(LINES.replace("h2,1B", "h6,1B"))[1]
    assert enter("game,away score,home score\n3,1,0\n1,9,9\n")[0] == 1
    assert (enter(LINES)[0], Path(BOOK).read_bytes()) == (0, before)
    assert cli("book", BOOK, "enter", 2, "1", "0", "--replace").exit_code == 0
    assert (scores(book)[2], book.under_way) == ((1, 0), {})


def test_the_sheet_of_a_game_has_its_lineups_or_its_lines(book):
    cli("book", BOOK, "sheet", 1, "blank.csv")
    assert "1,Hens,Hens Player C,SS," in Path("blank.csv").read_text()
    assert "no game to enter" in enter(Path("blank.csv").read_text())[1]
    enter(LINES)
    assert cli("book", BOOK, "sheet", 1, "blank.csv").exit_code == 1
    cli("book", BOOK, "sheet", 1, "again.csv")
    assert "already had 1 game" in enter(Path("again.csv").read_text())[1]


def test_every_game_that_the_dice_play_proves(tmp_path):
    save(tmp_path, "schedule: 12\n", short_yaml=GAME.replace("innings: 2", "innings: 3"))
    played, typed = (SeasonBook.create(name, "league.yaml", seed=5) for name in ("a", "b"))
    for number in range(1, played.play() + 1):
        cli("book", "a", "sheet", number, f"{number}.csv")
        assert cli("book", "b", "enter", f"{number}.csv").exit_code == 0
    for role in ("batting", "pitching"):
        one, other = (
            [
                (p.id, p.line.hits, p.line.runs, p.line.at_bats)
                for p in b.season().lines(role)
                if p.games
            ]
            for b in (played, typed)
        )
        assert one == other
