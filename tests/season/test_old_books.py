"""Books that release 1.1.0 wrote, beside what that release read from them."""

import itertools
import json
import multiprocessing
import os
import shutil
import signal
import sqlite3
import sys
from functools import reduce
from pathlib import Path

import pytest

from dicerules import RulesError, SeasonBook
from dicerules.play.scripts import answers
from helpers import cli

OLD = Path(__file__).parents[1] / "data" / "books_1.1.0"
AS_READ = json.loads((OLD / "as_read_by_1.1.0.json").read_text())
NAME = "under_way.season"
forks = pytest.mark.skipif(sys.platform != "linux", reason="it forks, and sets a limit on files")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def reading(path):
    book = SeasonBook(path)
    season, games = book.season(), {number: book.game(number) for number in book.records}
    found = {
        "champion": season.champion,
        "teams": [[team.id, team.wins, team.losses, team.runs] for team in season.teams],
        "hits": {player.id: player.line.hits for player in season.batting},
        "games": {n: [game.score, game.finished, answers(game)] for n, game in games.items()},
    }
    return json.loads(json.dumps(found))


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def fresh_copy(name=NAME):
    for path in Path().iterdir():
        path.unlink()
    shutil.copyfile(OLD / name, name)
    return Path(name).read_bytes()


def format_of(name):
    return int.from_bytes(Path(name).read_bytes()[60:64])


def less_game_6(found):
    """It was opened and never begun, so to undo it changes nothing else."""
    return found | {"games": {n: game for n, game in found["games"].items() if n != "6"}}


@pytest.mark.parametrize("name", AS_READ)
def test_reading_and_refusals_leave_an_old_book_as_it_is(name):
    before = fresh_copy(name)
    assert reading(name) == AS_READ[name]
    assert cli("season", name, "--game", 2).exit_code == 0
    assert cli("season", name, "--undo", 99).exit_code == 2
    cli("season", name, "--again", 2, "--play", input="quit\n")
    assert files() == {name: before}


def test_the_first_change_migrates_it_and_keeps_the_old_file():
    before, watching = fresh_copy(), SeasonBook(NAME)
    assert f"kept as {NAME}.format-1" in cli("season", NAME, "--undo", 6).stderr
    assert (format_of(NAME), Path(f"{NAME}.format-1").read_bytes()) == (2, before)
    assert reading(NAME) == less_game_6(AS_READ[NAME])
    assert (list(watching.under_way), watching.begin(5).seed, watching.last_game()) == (
        [5],
        None,
        5,
    )
    watching.finish(5)
    watching.play()
    assert SeasonBook(NAME).season().champion


def test_a_finished_book_is_migrated_game_for_game():
    name = "finished.season"
    fresh_copy(name)
    book = SeasonBook(name)
    last, final = book.last_game(), book.game(book.last_game())
    book.undo(last)
    opened = book.begin(last)
    book.keep(opened, reduce(lambda game, answer: game.step(answer), answers(final), opened.game))
    assert (format_of(name), reading(name)) == (2, AS_READ[name])


def test_the_copy_takes_no_other_files_place():
    before = fresh_copy()
    Path(f"{NAME}.format-1").write_text("mine")
    SeasonBook(NAME).undo(6)
    assert (files()[f"{NAME}.format-1"], files()[f"{NAME}.format-1-2"]) == (b"mine", before)


@pytest.mark.parametrize("change", [(b'"hits":1', b'"hits":2'), (b"up to 5", b"up to 6")])
def test_damage_to_an_old_book_is_found(change):
    Path(NAME).write_bytes(fresh_copy().replace(*change))
    with pytest.raises(RulesError, match="damaged-book"):
        SeasonBook(NAME)


def migrates(hinder):
    """Whether a process that is hindered in this way gets through, with the book whole anyhow."""
    before = fresh_copy()
    book = SeasonBook(NAME)
    records = dict(book.records)

    def work():
        hinder()
        try:
            book.undo(6)
        except RulesError as error:
            os._exit(3 if error.diagnostics[0].code == "unwritable-file" else 4)

    process = multiprocessing.get_context("fork").Process(target=work)
    process.start()
    process.join()
    assert process.exitcode in (0, 3, -signal.SIGKILL, -signal.SIGXFSZ)
    if process.exitcode:
        assert book.records == records and Path(NAME).read_bytes() == before
        book.undo(6)
    del records[6]
    assert SeasonBook(NAME).records == records
    assert files()[f"{NAME}.format-1"] == before and f"{NAME}.format-1-2" not in files()
    return process.exitcode == 0


@forks
def test_a_kill_before_any_statement_of_a_migration_loses_nothing():
    def kill_at(fatal):
        connect, statements = sqlite3.connect, itertools.count()

        def trace(_):
            if next(statements) == fatal:
                os.kill(os.getpid(), signal.SIGKILL)

        def traced(*arguments, **keys):
            connection = connect(*arguments, **keys)
            connection.execute("PRAGMA cache_size = 1")  # so that the file itself is half changed
            connection.set_trace_callback(trace)
            return connection

        sqlite3.connect = traced

    assert next(n for n in itertools.count() if migrates(lambda n=n: kill_at(n))) > 20


@forks
@pytest.mark.parametrize("outcome", ["SIG_IGN", "SIG_DFL"], ids=["fails", "kills"])
def test_a_disk_that_fills_at_any_size_loses_nothing(outcome):
    import resource

    def fill_at(size):
        resource.setrlimit(resource.RLIMIT_CORE, [0, 0])
        signal.signal(signal.SIGXFSZ, getattr(signal, outcome))
        resource.setrlimit(resource.RLIMIT_FSIZE, [size, size])

    sizes = itertools.count(0, 3000)
    assert next(n for n in sizes if migrates(lambda n=n: fill_at(n))) > (OLD / NAME).stat().st_size
