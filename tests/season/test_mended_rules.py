"""A book takes mended rules for the games to come, and its games replay as they were played."""

import shutil
from pathlib import Path

import pytest

from dicerules import SeasonBook, UsageError
from dicerules.play.scripts import answers
from helpers import cli
from small_league import GAME, roster, save

BOOK = "my.season"
# The rules divide by zero when a batter strikes out for the fourth time in the season.
FAILING = GAME.replace("tables:", "counters:\n  misses: {per: player, lasts: season}\ntables:")
FAILING = FAILING.replace(
    "strikeout: batter out",
    "strikeout: batter.misses = batter.misses + 1 + 0 / (3 - batter.misses); batter out",
)
NO_SINGLES = GAME.replace("up to 5: single, ", "up to 5: home_run, ")


@pytest.fixture
def book(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(tmp_path)
    book = SeasonBook.create(BOOK, "league.yaml", seed=3)
    book.play(day=2)
    return book


def games():
    book = SeasonBook(BOOK)
    return {n: (answers(game := book.game(n)), game.score) for n in book.records}


def singles(numbers):
    rows = (row for n in numbers for row in SeasonBook(BOOK).records[n].lines.rows())
    batters = (row.figures for row in rows if row.role == "batting")
    return sum(one.get("hits", 0) - one.get("home_runs", 0) for one in batters)


def test_a_book_whose_rules_fail_goes_on_once_they_are_mended(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(tmp_path, short_yaml=FAILING)
    failed = cli("season", "league.yaml", "--book", BOOK, "--seed", 3, "--to", "end")
    assert failed.exit_code == 1 and f"{BOOK} --rules FILE" in " ".join(failed.stderr.split())
    before = games()
    assert 0 < len(before) < 12
    Path("short.yaml").write_text(GAME)
    assert "Champions" in cli("season", BOOK, "--rules", "short.yaml", "--to", "end").stdout
    assert {number: game for number, game in games().items() if number in before} == before


@pytest.mark.parametrize("named", ["short.yaml", "league.yaml", "elsewhere/second_try.yaml"])
def test_only_the_games_to_come_change(book, named):
    before = games()
    Path("elsewhere").mkdir()
    Path("short.yaml" if named == "league.yaml" else named).write_text(NO_SINGLES)
    book.mend(named)
    shutil.rmtree("elsewhere")
    Path("short.yaml").unlink()
    SeasonBook(BOOK).play(day=6)
    assert all(games()[number] == game for number, game in before.items())
    assert singles(range(1, 5)) > 0 == singles(range(5, 13))


def test_a_roster_can_be_mended_too(book):
    Path("Owls.csv").write_text(roster("Owls").replace("Owls Player A", "Ada"))
    book.mend("Owls.csv")
    assert book.season().batting[0].name == "Ada"


def test_a_game_under_way_takes_them_only_if_it_would_have_gone_the_same(book):
    for number, face in ((5, 10), (6, 5)):
        opened = book.begin(number)
        book.keep(opened, opened.game.step([face]))
    Path("short.yaml").write_text(NO_SINGLES)
    assert book.mend("short.yaml") == [6]
    assert [book.begin(number).game.step([5]).score for number in (5, 6)] == [(1, 0), (0, 0)]


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("short.yaml", "", "", "already has"),
        ("short.yaml", "batter out", "batter owt", "short.yaml:"),
        ("league.yaml", "Owls.csv, Hens.csv", "Hens.csv, Owls.csv", "in that order"),
        ("Owls.csv", "o1,", "x1,", "no longer have Owls Player A"),
    ],
)
def test_rules_that_would_spoil_the_book_are_refused(book, file, old, new, words):
    before = Path(BOOK).read_bytes()
    Path(file).write_text(Path(file).read_text().replace(old, new))
    result = cli("season", BOOK, "--rules", file)
    assert result.exit_code and words in " ".join(result.stderr.split())
    assert Path(BOOK).read_bytes() == before


def test_a_strangers_roster_is_not_taken_for_rules(book):
    Path("Ants.csv").write_text(roster("Ants"))
    with pytest.raises(UsageError, match="not made with"):
        book.mend("Ants.csv")
