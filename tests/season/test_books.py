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
from dicerules.season.books.storage import address_of
from small_league import GAME, TEAMS, league, roster

forks = pytest.mark.skipif(sys.platform != "linux", reason="it forks, and sets a limit on files")
HOME_RUN, OUT = [1], [10]


@pytest.fixture
def book(tmp_path):
    return SeasonBook.create(tmp_path / "my.season", league(), seed=3)


def figures(season):
    lines = [(p.person, p.games, p.starts, p.line) for p in (*season.batting, *season.pitching)]
    return season.results, season.teams, lines, season.champion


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


def test_the_managers_finish_a_game_that_was_left_only_when_told_to(book):
    opened = book.begin(1)
    book.keep(opened, opened.game.step(HOME_RUN).step(HOME_RUN))
    assert book.play() == 11
    assert (list(book.under_way), book.next_game()) == ([1], 1)
    assert book.records[1].answers == [(1,), (1,)]
    book.finish(1)
    assert book.records[1].answers[:2] == [(1,), (1,)] and book.game(1).finished


def test_of_two_who_open_a_game_the_first_to_move_keeps_it(book):
    first, second = book.begin(1), SeasonBook(book.path).begin(1)
    book.keep(second, play_out(second.game, seeded(1)))
    with pytest.raises(RulesError, match="somewhere else"):
        book.keep(first, first.game.step(OUT))
    assert book.game(1).finished


def test_to_open_a_game_takes_it_from_nobody(book):
    playing = book.begin(1)
    book.keep(playing, game := playing.game.step(OUT))
    SeasonBook(book.path).begin(1)
    book.keep(playing, game.step(OUT))
    assert book.records[1].answers == [(10,), (10,)]


def test_a_finished_game_stands_until_its_replay_is_finished(book):
    book.play(day=2)
    before, opened = figures(book.season()), book.begin(3, again=True)
    book.keep(opened, opened.game.step(HOME_RUN))
    assert figures(SeasonBook(book.path).season()) == before
    book.give_up(3)
    assert (figures(book.season()), book.under_way) == (before, {})
    opened = book.begin(3, again=True)
    book.keep(opened, opened.game.step(HOME_RUN))
    opened = book.begin(3, again=True)
    game = opened.game
    while game.question:
        game = game.step(OUT)
    book.keep(opened, game)
    assert (book.season().results[3].score, book.under_way, book.last_game()) == ((1, 0), {}, 3)


def test_the_playoffs_wait_for_a_replay(book):
    book.play(before=13)
    opened = book.begin(3, again=True)
    book.keep(opened, opened.game.step(OUT))
    assert book.play() == 0
    with pytest.raises(UsageError, match="wait for game 3"):
        book.begin(13)
    book.finish(3)
    assert book.play() >= 2


def test_held_changes_join_those_of_another_program_unless_they_clash(book):
    book.play(day=2)
    other = SeasonBook(book.path)
    book.hold()
    book.undo(1)
    other.undo(2)
    assert sorted(other.records) == [1, 3, 4]
    book.commit()
    assert sorted(other.records) == [3, 4]
    book.hold()
    book.undo([3, 4])
    other.replay(3)
    with pytest.raises(RulesError, match="somewhere else"):
        book.commit()
    assert sorted(book.records) == [3, 4]


def test_a_game_to_come_is_shown_with_the_sides_that_it_will_have(tmp_path):
    tiring = GAME.replace("innings: 2", "innings: 9").replace("inning > 1", "inning == 2")
    staff = {
        f"{team}_csv": roster(team) + "".join(f"p{n},Arm {n},pitcher,P,1\n" for n in range(6))
        for team in TEAMS
    }
    book = SeasonBook.create(tmp_path / "my.season", league(short_yaml=tiring, **staff), seed=3)
    shown, as_of_now = book.match(5), book.match(5, ahead=False)
    assert book.records == {}
    book.play(before=5)
    assert shown.recipe.selections == book.begin(5).game.rules.recipe.selections
    assert shown.recipe.selections != as_of_now.recipe.selections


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
    "newer-format": [sql("PRAGMA user_version = 3")],
    "wrong-shape": [sql("PRAGMA application_id = 7"), raw(lambda _: b"hello"), raw(lambda _: b"")],
    "damaged-book": [
        raw(lambda data: data[: len(data) // 2]),
        raw(lambda data: data[:4096] + bytes(len(data) - 4096)),
        raw(lambda data: data.replace(b'"day":1', b'"day":2')),
        raw(lambda data: data.replace(b"up to 5", b"up to 6")),
        sql("DELETE FROM entries WHERE kind = 'season'"),
        sql("DELETE FROM entries WHERE kind = 'rules'"),
        sql("UPDATE entries SET number = 99 WHERE kind = 'games' AND number = 14"),
        sql("DELETE FROM entries WHERE number = 3"),
        sql("UPDATE entries SET body = x'ff'"),
        sql("CREATE TRIGGER t AFTER INSERT ON entries BEGIN DELETE FROM entries; END"),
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


@pytest.mark.parametrize(
    "statement",
    [
        "ANALYZE",
        "VACUUM",
        "PRAGMA journal_mode = WAL",
        "CREATE VIEW mine AS SELECT number FROM entries",
        "CREATE INDEX mine ON entries (number)",
        "CREATE TABLE notes (text)",
    ],
)
def test_what_a_database_tool_adds_is_no_damage(book, statement):
    book.play(day=1)
    sql(statement)(book.path)
    assert SeasonBook(book.path).play(day=2) == 2


def test_a_book_opens_on_a_network_share_and_under_any_name(tmp_path):
    assert address_of(r"\\NAS\home\a.season") == "file:%5C%5CNAS%5Chome%5Ca.season?mode=rw"
    share = "/" if os.name == "posix" else ""  # two slashes begin an authority too
    assert SeasonBook.create(f"{share}{tmp_path}/50% #1 é.season", league()).play(day=1) == 2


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
        connection.execute("UPDATE entries SET body = zeroblob(100000)")
        os.kill(os.getpid(), signal.SIGKILL)

    assert elsewhere(play_and_die) == [-signal.SIGKILL]
    journal = Path(f"{book.path}-journal")
    left = journal.read_bytes()
    assert sorted(SeasonBook(book.path).season().results) == [1, 2, 3, 4]

    Path(book.path).unlink()
    journal.write_bytes(left)
    new = SeasonBook.create(book.path, league("schedule: 2\n"), seed=8)
    assert (new.seed, new.records, new.play()) == (8, {}, 4), "a deleted book's journal is void"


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
