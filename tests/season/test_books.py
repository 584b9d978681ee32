"""A season in a book: play, undo, and whatever can happen to the file."""

import multiprocessing
import os
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

import dicerules
from dicerules import RulesError, SeasonBook, UsageError
from dicerules.play.seeds import play_out, seeded
from small_league import league

forks = pytest.mark.skipif(sys.platform != "linux", reason="it forks, and sets a limit on files")
HOME_RUN, OUT = [1], [10]


@pytest.fixture
def book(tmp_path):
    return SeasonBook.create(tmp_path / "my.season", league(), seed=3)


def figures(season):
    return season.results, season.teams, season.batting, season.pitching, season.champion


def test_a_book_played_in_pieces_is_the_season_of_its_seed(book):
    assert book.play(day=2) == 4
    assert SeasonBook(book.path).play(before=8) == 3
    book.play()
    assert book.season().finished and book.next_game() is None
    assert figures(SeasonBook(book.path).season()) == figures(dicerules.season(league(), seed=3))
    assert all(book.game(n).score == one.score for n, one in book.season().results.items())


def test_a_game_by_hand_is_kept_as_it_goes_and_counts_when_it_ends(book):
    opened = book.begin(1)
    book.keep(opened, opened.game.step(HOME_RUN))
    assert (book.season().results, book.next_game()) == ({}, 1)
    later = SeasonBook(book.path)
    opened = later.begin(1)
    game = opened.game
    while game.question:
        game = game.step(OUT)
    later.keep(opened, game)
    first, *_, last = book.season().teams
    assert (first.name, first.wins, first.runs, last.losses) == (game.rules.sides[0].name, 1, 1, 1)
    assert sum(one.line.home_runs for one in book.season().batting) == 1
    assert sum(one.line.strikeouts for one in book.season().pitching) == 12


def test_the_managers_finish_a_game_from_where_it_was_left(book):
    opened = book.begin(1)
    book.keep(opened, opened.game.step(HOME_RUN).step(HOME_RUN))
    book.play(day=1)
    assert book.records[1].answers[:2] == [(1,), (1,)] and book.game(1).finished


def test_only_whoever_opened_a_game_last_can_keep_it(book):
    first, second = book.begin(1), SeasonBook(book.path).begin(1)
    book.keep(second, play_out(second.game, seeded(1)))
    with pytest.raises(RulesError, match="somewhere else"):
        book.keep(first, first.game.step(OUT))
    assert book.game(1).finished


def test_the_statistics_follow_an_undo_and_a_replay(book):
    book.play(day=3)
    before, others = figures(book.season()), dict(book.records)
    book.undo(2)
    assert sum(team.games for team in book.season().teams) == 10
    assert book.next_game() == 2
    book.play(day=3)
    assert figures(book.season()) == before
    book.replay(2, seed=99)
    assert [n for n, record in book.records.items() if record != others[n]] == [2]
    runs = sum(sum(book.game(n).score) for n in book.records)
    assert sum(one.line.runs for one in book.season().batting) == runs


def test_a_game_that_the_playoffs_rest_on_is_not_undone(book):
    book.play()
    with pytest.raises(UsageError, match="from 13 on"):
        book.undo(5)
    book.undo(n for n in book.records if n >= 13)
    book.undo(5)
    with pytest.raises(UsageError, match="has not been played"):
        book.undo(5)


def test_a_book_takes_no_other_files_place(book):
    before = Path(book.path).read_bytes()
    with pytest.raises(RulesError, match="file-exists"):
        SeasonBook.create(book.path, league())
    assert Path(book.path).read_bytes() == before


def sql(statement):
    def spoil(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute(statement)

    return spoil


def raw(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


SPOILT = {
    "newer-format": [sql("PRAGMA user_version = 2")],
    "wrong-shape": [sql("PRAGMA application_id = 7"), raw(lambda _: b"hello"), raw(lambda _: b"")],
    "damaged-book": [
        raw(lambda data: data[: len(data) // 2]),
        raw(lambda data: data[:4096] + bytes(len(data) - 4096)),
        raw(lambda data: data.replace(b'"hits":1', b'"hits":2')),
        raw(lambda data: data.replace(b"up to 5", b"up to 6")),
        sql("DELETE FROM season"),
        sql("DELETE FROM games WHERE number = 3"),
        sql("UPDATE games SET lines = x'ff'"),
        sql("CREATE TRIGGER t AFTER INSERT ON games BEGIN DELETE FROM games; END"),
    ],
}


@pytest.mark.parametrize(("code", "spoil"), [(c, s) for c, ways in SPOILT.items() for s in ways])
def test_a_damaged_or_newer_book_is_refused_and_left_as_it_is(book, code, spoil):
    book.play()
    spoil(path := Path(book.path))
    before = path.read_bytes()
    with pytest.raises(RulesError) as raised:
        SeasonBook(path)
    assert [one.code for one in raised.value.diagnostics] == [code]
    assert (path.read_bytes(), [*path.parent.iterdir()]) == (before, [path])


def test_a_book_of_format_1_opens_for_ever():
    book = SeasonBook(Path(__file__).parents[1] / "data" / "format_1.season")
    season = book.season()
    assert (len(season.results), book.next_game(), book.seed) == (4, 5, 3)
    assert all(book.game(n).score == one.score for n, one in season.results.items())


def elsewhere(*works):
    """Each in a process of its own. Returns their exit codes."""
    processes = [multiprocessing.get_context("fork").Process(target=work) for work in works]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    return [process.exitcode for process in processes]


@forks
def test_two_programs_on_one_book_play_each_game_once(tmp_path):
    long = league("schedule: 30\nplayoffs: 3\n")
    book = SeasonBook.create(tmp_path / "my.season", long, seed=3)
    assert elsewhere(book.play, book.play) == [0, 0]
    assert figures(SeasonBook(book.path).season()) == figures(dicerules.season(long, seed=3))


@forks
def test_a_kill_in_the_middle_of_a_write_loses_no_finished_game(book):
    def play_and_die():
        book.play(day=2)
        connection = sqlite3.connect(book.path)
        connection.execute("PRAGMA cache_size = 1")  # so that the file itself is half changed
        connection.execute("UPDATE games SET lines = zeroblob(100000)")
        os.kill(os.getpid(), signal.SIGKILL)

    assert elsewhere(play_and_die) == [-signal.SIGKILL]
    assert Path(f"{book.path}-journal").exists()
    assert sorted(SeasonBook(book.path).season().results) == [1, 2, 3, 4]


@forks
def test_a_full_disk_loses_no_finished_game(book):
    import resource

    def fill():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, [Path(book.path).stat().st_size] * 2)
        with pytest.raises(RulesError, match="unwritable-file"):
            book.play()

    book.play(day=2)
    assert elsewhere(fill) == [0]
    assert 4 <= len(SeasonBook(book.path).records) < 12
    book.play()
    assert figures(book.season()) == figures(dicerules.season(league(), seed=3))
