"""No output is cut short in silence, misnamed, or written over a person's work."""

import csv
import os
import subprocess
import sys
from pathlib import Path

import pytest

from dicerules.loading.writing import growing
from helpers import cli

SIMULATE = ("simulate", "one_die", "--games", "200", "--seed", "1", "--jobs", "1")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def on_a_small_disk(arguments, output, unbuffered=""):
    """No file can grow past 300 bytes."""
    resource = pytest.importorskip("resource")
    return subprocess.run(
        [sys.executable, "-B", "-m", "dicerules", *arguments],
        env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300)),
        stdout=output,
        stderr=subprocess.PIPE,
        text=True,
    )


@pytest.mark.parametrize(
    ("arguments", "unbuffered"),
    [("run one_die --format json", "1"), ("list", "1"), ("list", ""), ("new --help", "1")],
)
def test_output_that_a_full_disk_cuts_short_is_an_error(arguments, unbuffered):
    with Path("out").open("wb") as output:
        result = on_a_small_disk(arguments.split(), output, unbuffered)
    assert (result.returncode, result.stderr) == (1, "Error: File too large.\n")


def test_a_file_of_games_that_does_not_fit_is_not_left_half_written():
    result = on_a_small_disk([*SIMULATE, "--per-game", "games.csv"], subprocess.DEVNULL)
    assert result.returncode == 1 and "games.csv" in result.stderr
    assert "Traceback" not in result.stderr and not [*Path().iterdir()]


def test_a_growing_file_has_no_name_until_it_is_whole():
    with growing("games.csv") as add:
        add("a false start", True)
        add("one", True)
        add(" two", False)
        assert not Path("games.csv").exists()
    assert Path("games.csv").read_text() == "one two"


def test_the_runs_of_each_game_have_plain_names_too():
    assert "not homers" in cli(*SIMULATE, "--per-game", "games.csv").stderr
    rows = list(csv.DictReader(Path("games.csv").read_text().splitlines()))
    assert len(rows) == 200
    for side in ("away", "home"):
        assert all(row[f"{side}_team_runs"] == row[f"{side}_runs"] for row in rows)


@pytest.mark.parametrize(
    "command",
    [
        "analyze one_die --html odds.svg",
        "lineup one_die --html odds.PDF",
        "rulebook one_die -o rules.pdf",
        "rulebook one_die -o rules.html --format markdown",
        "simulate one_die --per-game games.xlsx",
        "simulate one_die --games 5 --per-game games.csv --table nonsense",
        "schema -o game.yaml",
        "run one_die --save box.html",
        "play one_die --save box.csv",
    ],
)
def test_a_wrong_call_writes_nothing(command):
    result = cli(*command.split())
    assert (result.exit_code, result.stdout, [*Path().iterdir()]) == (2, "", [])


@pytest.mark.parametrize("command", ["rulebook one_die -o a.md", "analyze one_die --html a.html"])
def test_a_document_is_replaced_until_it_is_edited(command):
    file = Path(command.split()[-1])
    assert cli(*command.split()).exit_code == 0
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert cli(*command.split(), "--set", "innings=2").exit_code == 0
    edited = file.read_bytes().replace(b"inning", b"frame", 1)
    file.write_bytes(edited)
    result = cli(*command.split())
    assert (result.exit_code, result.stdout, file.read_bytes()) == (1, "", edited)
