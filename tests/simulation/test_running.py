"""Sharing the games out, stopping early, and the command."""

import csv
import json
import signal
import socket
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import dicerules
from dicerules.cli.simulate import command as simulate_command
from dicerules.render.reports.write_ups import summary_json
from dicerules.simulation import on_engine, run, scheduler
from helpers import cli, load_text

GAMES = 3_000


@pytest.fixture(autouse=True)
def small_batches(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(run, "MOST_WALKERS", 400)
    monkeypatch.setattr(run, "_NATIVE_ANSWERS_IN_A_BATCH", 300)


@pytest.fixture(scope="module")
def rules():
    """Its rows for late walk-offs are rare, so workers meet some that the table lacks."""
    return load_text("{extends: one_die, lineup: [Al, Bo]}", "five_run_cap", innings=2)


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"tcp://127.0.0.1:{held.getsockname()[1]}"


def totals(rules, games=GAMES, seed=1, backend="table", **how):
    return summary_json(dicerules.simulate(rules, games, seed=seed, backend=backend, **how))


def words(result):
    return " ".join(result.output.split())


def fail(_):
    raise MemoryError


def test_a_seed_gives_the_same_totals_however_the_games_are_shared_out(rules, monkeypatch):
    alone = totals(rules, jobs=1)
    assert totals(rules, jobs=3) == alone
    assert totals(rules, jobs=1, seed=2)["away"] != alone["away"]
    monkeypatch.setattr(run, "MOST_WALKERS", 999)
    assert totals(rules, jobs=1) == alone


def test_the_same_on_the_engine(rules):
    assert totals(rules, 20, jobs=2, backend="engine") == totals(
        rules, 20, jobs=1, backend="engine"
    )


def test_the_same_on_a_dask_cluster(rules):
    from distributed import LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": None, "protocol": "tcp"}
    with LocalCluster(n_workers=1, threads_per_worker=2, **local) as cluster:
        assert totals(rules, scheduler=cluster.scheduler_address) == totals(rules, jobs=1)
        assert cluster.scheduler.n_tasks > 1
        there = totals(rules, 40, backend="engine", scheduler=cluster.scheduler_address)
        assert there == totals(rules, 40, backend="engine", jobs=1)


def test_a_scheduler_that_does_not_answer(closed_port, monkeypatch):
    monkeypatch.setattr(scheduler, "PATIENCE", 0.2)
    result = cli("simulate", "marshall", "--scheduler", closed_port)
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"No scheduler answers at {closed_port}" in words(result)


def test_a_scheduler_with_no_worker(rules, monkeypatch):
    from distributed import LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": None, "protocol": "tcp"}
    with LocalCluster(n_workers=0, **local) as cluster:
        monkeypatch.setattr(scheduler, "PATIENCE", 2)
        with pytest.raises(dicerules.WorkerError, match=r"no worker|No scheduler"):
            totals(rules, scheduler=cluster.scheduler_address)


def test_a_worker_that_fails_gives_no_total_and_no_file(monkeypatch):
    monkeypatch.setattr(on_engine.OnTheEngine, "for_workers", lambda _: fail)
    result = cli("simulate", "one_die", "--jobs", 2, "--per-game", "games.csv")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "A worker failed" in result.stderr
    assert not Path("games.csv").exists()


def test_ctrl_c_reports_the_games_that_are_finished(monkeypatch):
    record = run.Run._record

    def interrupted(self, played):
        record(self, played)
        if self._totals.games > 1_000:
            signal.raise_signal(signal.SIGINT)

    flags = ("simulate", "one_die", "--seed", 1, "--format", "json", "--set", "innings=1")
    with monkeypatch.context() as patched:
        patched.setattr(run.Run, "_record", interrupted)
        result = cli(*flags, "--games", 10**9, "--jobs", 2, "--per-game", "games.csv")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["games_asked"]) == (130, 10**9)
    assert f"Stopped early, after {found['games']:,} of" in result.stderr
    rows = list(csv.DictReader(Path("games.csv").read_text().splitlines()))
    assert [int(row["game"]) for row in rows] == list(range(1, found["games"] + 1))
    runs = sum(int(row["away_runs"]) for row in rows) / len(rows)
    assert found["away"]["runs"] == runs == pytest.approx(found["away"]["batting"]["runs"])


@pytest.mark.parametrize("backend", ["table", "engine"])
def test_the_rows_for_each_game_add_up_to_the_report(backend):
    flags = "--games 300 --seed 1 --set innings=1 --with inning_points --format json"
    result = cli("simulate", "one_die", *flags.split(), "--backend", backend, "--per-game", "a.csv")
    found = json.loads(result.stdout)
    rows = list(csv.DictReader(Path("a.csv").read_text().splitlines()))
    assert [int(row["game"]) for row in rows] == list(range(1, found["games"] + 1))
    winners = Counter(row["winner"] for row in rows)
    for side in ("away", "home"):
        assert found[side]["win"] == winners[side] / 300
        assert found[side]["runs"] == sum(int(row[f"{side}_runs"]) for row in rows) / 300
        assert sum(int(row[f"{side}_score"]) for row in rows) == winners[side]
    assert found["extra_innings"] == sum(row["innings"] != "1" for row in rows) / 300


def test_no_file_is_overwritten():
    Path("mine.csv").write_text("mine")
    assert cli("simulate", "marshall", "--per-game", "mine.csv").exit_code == 1
    assert Path("mine.csv").read_text() == "mine"


def test_the_report_says_how_it_was_played_and_has_a_line_for_each_player():
    shown = cli("simulate", "ratings_game", "--games", 5, "--backend", "engine").stdout
    said = " ".join(shown.split())
    assert "Estimates from 5 games, seed " in said
    assert "played on the engine. Each ± is a 95% interval." in said
    assert all(name in shown for name in ("Okafor", "Novak", "Whitlow", "Calloway"))
    assert max(map(len, shown.splitlines())) <= 80


def test_the_table_in_the_example_of_its_help_exists():
    (example,) = (line for line in simulate_command.help.splitlines() if "ratings_game" in line)
    result = cli(*example.split()[1:], "--games", 2, "--backend", "engine")
    assert (result.exit_code, "Calloway" in result.stdout) == (0, True)


def test_a_game_that_fits_no_table_runs_on_the_engine(monkeypatch, short_trials):
    monkeypatch.setattr(dicerules.limits, "STATES", 10)
    monkeypatch.setattr(run, "_NATIVE_ANSWERS_A_STATE", 1)
    monkeypatch.setattr(run, "_FEWEST_STATES", 10)
    found = dicerules.simulate(dicerules.load("marshall"), 2)
    assert (found.backend, found.games) == ("engine", 2)
    assert "limit of 10 states" in found.why_engine
    assert "needs the engine" in words(cli("simulate", "marshall", "--backend", "table"))


def test_a_table_is_built_only_for_a_run_that_repays_it(rules, monkeypatch):
    few = dicerules.simulate(rules, 300)
    assert (few.backend, few.why_engine) == (
        "engine",
        "so few games would not repay building a table",
    )
    monkeypatch.setattr(run, "_NATIVE_ANSWERS_A_STATE", 1)
    assert dicerules.simulate(rules, 300).backend == "table"


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--games 0", "Play from 1 game"),
        ("--games -5", "Play from 1 game"),
        ("--jobs 0", "Use from 1 job"),
        ("--seed -1", "--seed"),
    ],
)
def test_a_wrong_call(flags, said):
    result = cli("simulate", "marshall", *flags.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert said in words(result)


def test_a_game_that_cannot_end_stops_on_the_engine_too(monkeypatch):
    monkeypatch.setattr(dicerules.limits, "ROLLS_IN_A_GAME", 200)
    Path("outs.yaml").write_text("tables: {at_bat: {dice: d2, rows: {1-2: batter out}}}")
    result = cli("simulate", "outs.yaml", "--backend", "engine")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "error[endless-game]" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="the limit is Linux's")
@pytest.mark.parametrize("backend", ["table", "engine"])
def test_the_same_totals_with_few_addresses(backend):
    flags = f"simulate marshall --games 2000 --seed 1 --format json --backend {backend}"
    limited = f'ulimit -v 4000000; "{sys.executable}" -m dicerules {flags} --jobs 3'
    done = subprocess.run(limited, shell=True, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    found = json.loads(done.stdout)
    assert found == json.loads(cli(*flags.split(), "--jobs", 1).stdout)
