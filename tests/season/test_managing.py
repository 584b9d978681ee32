"""A person's lineups and moves in a book, seen in the games that are then played."""

import json
from pathlib import Path

import pytest

from dicerules import SeasonBook
from dicerules.play.box import box_score
from helpers import cli
from small_league import GAME, roster, save

BOOK = "my.season"
# The Owls and the Hens meet on each of six days, and so do the Jays and the Rooks.
DAYS = "day,away,home\n" + "".join(f"{n},Owls,Hens\n{n},Jays,Rooks\n" for n in range(1, 7))
USUAL = ["o1", "o2", "o3", "o4"]


def start(more="", **others):
    save(
        ".",
        f"schedule: days.csv\nplayoffs: {{teams: 4, best_of: 1}}\n{more}",
        days_csv=DAYS,
        **others,
    )
    return SeasonBook.create(BOOK, "league.yaml", seed=1)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def do(*words):
    result = cli("book", BOOK, *words)
    assert result.exit_code == 0, result.output
    return " ".join(result.output.split())


def fielded(book, number, side=0):
    """As the game is played again: the starters with their positions, and the first pitcher."""
    box = box_score(book.game(number))[side]
    rows = zip(box.batting, box.positions, strict=True)
    starters = [(row.player.id, post) for row, post in rows if not row.substitute]
    return [who for who, _ in starters], [post for _, post in starters], box.pitching[0].player.id


def days_of(book, person):
    """Each day of the regular season on which he played, and for whom."""
    return {
        record.fixture.day: book.directory.franchises[record.fixture.teams[row.side]].id
        for number, record in book.records.items()
        for row in record.lines.rows(person)
        if number <= 12
    }


def test_an_order_and_a_starter_are_for_one_game():
    book = start()
    do("lineup", "Owls", "--order", "o4 SS, Player E, o3 CF, -", "--starter", "o10")
    do("lineup", "Hens", "--game", 3, "--swap", "h1", "h5", "--swap", "h5", "h4")
    book.play(day=2)
    assert fielded(book, 1) == (["o4", "o5", "o3", "o2"], ["ss", "c", "cf", "1b"], "o10")
    assert fielded(book, 3)[0] == USUAL
    assert fielded(book, 3, 1)[:2] == (["h4", "h2", "h3", "h5"], ["cf", "1b", "ss", "c"])


def test_a_game_by_hand_opens_with_the_lineup_and_then_keeps_it():
    book = start()
    do("lineup", "Owls", "--swap", "o1", "o2")
    opened = book.begin(1)
    assert opened.game.rules.sides[0].lineup[0].id == "o2"
    book.keep(opened, opened.game.step([10]))
    assert "under way" in cli("book", BOOK, "lineup", "Owls", "--game", 1, "--clear").stderr
    assert "game 3" in do("lineup", "Owls")


def test_an_order_for_every_game_lasts_until_it_is_cleared_and_gives_way_to_a_trade():
    book = start()
    do("lineup", "Owls", "--order", "o4, o3, o2, o1", "--every-game")
    do("lineup", "Owls", "--game", 3, "--swap", "o4", "o3")
    do("lineup", "Owls", "--game", 9, "--clear")
    do("trade", "o1", "--to", "Jays", "--day", 4)
    do("lineup", "Jays", "--order", "j2, j1, j3, j4", "--every-game")
    book.play()
    assert [" ".join(fielded(book, n)[0]) for n in (1, 3, 5, 7)] == [
        *("o4 o3 o2 o1", "o3 o4 o2 o1", "o4 o3 o2 o1", "o4 o3 o2 o5"),
    ]
    assert fielded(book, 9)[0][1:] == USUAL[1:]
    playoff = next(r.fixture for n, r in book.records.items() if n > 12 and 2 in r.fixture.teams)
    assert fielded(book, playoff.number, playoff.teams.index(2))[0] == ["j2", "j1", "j3", "j4"]


def test_a_kept_order_is_there_next_time():
    book = start()
    do("lineup", "Owls", "--swap", "o4", "o6", "--keep", "Lefties")
    book.play(day=2)
    assert "Kept lineups: Lefties" in do("lineup", "Owls", "--use", "lefties")
    book.play(day=3)
    assert [fielded(book, n)[0][3] for n in (1, 3, 5)] == ["o6", "o4", "o6"]
    assert "Kept" not in do("lineup", "Owls", "--forget", "Lefties")


def test_a_new_starter_takes_the_pitchers_place_in_the_order():
    book = start("set: {designated_hitter: no}\n")
    do("lineup", "Owls", "--order", "o1, P, o2, o3, o4")
    do("lineup", "Owls", "--starter", "o9")
    book.play(day=1)
    assert fielded(book, 1)[::2] == (["o1", "o9", "o2", "o3", "o4"], "o9")


def test_a_persons_lineup_comes_before_the_leagues_and_leaves_the_rest():
    sheet = "day,team,pitcher,1,2,3,4\n1,Owls,o10,o2,o1,o3,o4\n2,Owls,o9,o2,o1,o3,o4\n"
    sheet += "3,Owls,,o5,o6,o2,o3\n"
    book = start("lineups: lineups.csv\n", lineups_csv=sheet)
    do("lineup", "Owls", "--starter", "o8")
    do("lineup", "Owls", "--game", 3, "--order", "o4, o3, o2, o1")
    do("lineup", "Owls", "--game", 5, "--order=-, o3, -, -")
    book.play(day=3)
    assert fielded(book, 5)[0] == ["o5", "o3", "o6", "o2"]
    assert fielded(book, 1)[::2] == (["o2", "o1", "o3", "o4"], "o8")
    assert fielded(book, 3)[::2] == (USUAL[::-1], "o9")


def test_a_man_who_has_pitched_is_shown_to_need_rest():
    book = start(
        short_yaml=GAME.replace("innings: 2", "innings: 9").replace("inning > 1", "inning > 20")
    )

    def notes():
        tables = json.loads(cli("book", BOOK, "lineup", "Owls", "--format", "json").stdout)[
            "tables"
        ]
        return {row["player"][-1]: row["note"].lower() for row in tables["pitchers"]}

    assert notes()["G"] == "starts, rested"
    book.play(day=1)
    assert "days of rest" in notes()["G"] and notes()["H"] == "starts, rested"


def test_a_trade_takes_effect_on_its_day_and_its_games_outlast_an_undo():
    book = start()
    book.play(day=2)
    assert "goes to Owls on day 3" in do("trade", "o3", "--for", "Jays Player C")
    book.play(day=4)
    assert "Combined" in do("player", "o3")
    do("moves", "--undo", "last")
    book.play()
    assert list(days_of(book, "o3").values()) == ["Owls", "Owls", "Jays", "Jays", "Owls", "Owls"]
    assert list(days_of(book, "j3").values()) == ["Jays", "Jays", "Owls", "Owls", "Jays", "Jays"]
    again = SeasonBook(BOOK)
    assert all(again.game(n).score == one.score for n, one in again.season().results.items())


def test_a_man_sits_is_released_and_is_signed():
    book = start()
    do("sit", "o1", "--day", 2, "--days", 2)
    do("sit", "o4", "--days", 3)
    do("release", "o4", "--day", 2)
    do("trade", "o4", "--to", "Rooks", "--day", 6)
    do("lineup", "Rooks", "--game", 12, "--swap", "r4", "o4")
    do("sit", "h1")
    do("back", "h1", "--day", 6)
    assert "Out: Owls Player D" in do("lineup", "Owls")
    book.play()
    assert list(days_of(book, "o1")) == [1, 4, 5, 6]
    assert (days_of(book, "o4"), days_of(book, "h1")) == ({6: "Rooks"}, {6: "Hens"})
    assert "released by Owls on day 2" in do("moves")


def test_a_persons_moves_come_before_the_leagues():
    sheet = "day,player,to\n4,o3,Jays\n3,h3,Rooks\n"
    jays = roster("Jays") + "o3,Owls Player C,bench,SS,0\n"
    book = start("moves: moves.csv\n", moves_csv=sheet, Jays_csv=jays)
    do("trade", "o3", "--to", "Hens", "--day", 2)
    do("sit", "h3", "--day", 2, "--days", 3)
    teams = [[book.league.teams_of(who, day) for day in range(1, 6)] for who in ("o3", "h3")]
    assert teams == [[(0,), (1,), (1,), (1,), (1,)], [(1,), (), (), (), (3,)]]


def test_a_traded_man_can_be_entered_from_paper_and_mended_rules_keep_the_moves():
    book = start()
    do("trade", "o1", "--to", "Jays")
    Path("g.csv").write_text("game,team,player,AB,R\n2,Jays,o1,3,1\n2,Rooks,Total,,0\n")
    do("enter", "g.csv")
    Path("short.yaml").write_text(GAME.replace("up to 5", "up to 6"))
    book.mend("short.yaml")
    do("moves", "--undo", 1)
    book.play(day=2)
    assert days_of(book, "o1")[2] == "Owls" and "Jays" in do("player", "o1")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("lineup|Owls|--order|o1, o2, o3", "has 3 batters, and the game needs 4"),
        ("lineup|Owls|--order|o1, o1, o2, o3", "bats twice"),
        ("lineup|Owls|--order|o1 C, o5 C, o2, o3", "is at C already"),
        ("lineup|Owls|--order|o1, h2, o3, o4", 'Owls has no player "h2"'),
        ("lineup|Owls|--order|o1, o6, o3, o4", "is not with Owls on day 1"),
        ("lineup|Owls|--order|o1, P, o3, o4", "does not bat"),
        ("lineup|Owls|--swap|o1|o2|--starter|o1", "is not a pitcher"),
        ("lineup|Owls|--starter|o8|--swap|o5|o7", "Neither"),
        ("lineup|Owls|--swap|o1|o2|--keep| ", "empty"),
        ("lineup|Owls|--use|mine", "has kept none"),
        ("lineup|Owls|--game|2", "is not in game 2"),
        ("trade|o1", "--to TEAM"),
        ("trade|o1|--to|Owls", "with Owls already"),
        ("trade|o1|--for|o2", "with Owls already"),
        ("trade|o1|--to|Hens|--day|soon", "is not a day"),
        ("back|o1", "is not out"),
        ("release|h3", "cannot field a whole side"),
        ("moves|--undo|9", "no move 9"),
    ],
)
def test_a_refused_command_says_why_and_changes_nothing(words, said):
    book = start()
    for player in ("o6", "h1", "h2"):
        book.sit(player)
    before, result = Path(BOOK).read_bytes(), cli("book", BOOK, *words.split("|"))
    assert (result.exit_code, Path(BOOK).read_bytes()) == (2, before)
    assert said in " ".join(result.stderr.split())
