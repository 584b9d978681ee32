"""`dicerules run`, and the command line as a whole, as a user meets them."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from rich.cells import cell_len

import dicerules
from dicerules.cli import COMMANDS
from helpers import ROOT, cli

# In Marshall's game: a home run, an out, and three outs.
HOMER, OUT = "6-6 ", "1-3 "
SIDE_OUT = OUT * 3
SIDES = ("away", "home")
FULL_DISK = Path("/dev/full")


def run_json(*arguments, input=None):
    result = cli("run", *arguments, "--format", "json", input=input)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def process(*arguments, python=(), stdout=subprocess.PIPE, typed=None, **environment):
    """The real command, for what depends on its streams or on what it imports."""
    inherited = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "FORCE_COLOR")}
    command = [sys.executable, *python, "-m", "dicerules", *arguments]
    return subprocess.run(
        command,
        input=typed,
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=inherited | environment,
        timeout=120,
    )


@pytest.mark.parametrize(
    ("game", "seed", "faces"),
    [
        # Each face is 1 + int(6 * random()), from random.Random(seed). This must never change.
        ("marshall", 0, "65324352346425426656256531346636254153551362262426531246"),
        ("marshall", 42, "41225561312412442451553163116455463454645122121243322644"),
        ("double_play", 1, "16523345116351352661146323123322232164426612556355246644"),
        ("double_play", 2**64 + 1, "15241344434635333366615664431312121335364124134664411344"),
    ],
)
def test_the_game_that_a_seed_gives(game, seed, faces):
    rolls = run_json(game, "--seed", seed)["rolls"]
    assert "".join(re.findall(r"\d", rolls)).startswith(faces)


def test_a_seed_that_was_picked_is_shown_and_gives_the_game_again():
    first = cli("run", "marshall").stdout
    assert cli("run", "marshall", "--seed", re.search(r"seed (\d+)", first)[1]).stdout == first


def test_the_rolls_in_the_json_give_the_game_again():
    game = run_json("double_play", "--seed", 3)
    assert run_json("double_play", "--rolls", "-", input=game["rolls"]) == game | {"seed": None}


def test_the_whole_text_of_a_short_game(tmp_path):
    (tmp_path / "game.yaml").write_text("extends: marshall\nname: Short\nlineup: [Ann, Bo, Cy]")
    flags = [
        "--set",
        "innings=1",
        "--set",
        "outs=2",
        "--away-name",
        "Owls",
        "--home-order",
        "3-1-2",
    ]
    rolls = "1-6 3-3 4-5 1-5, 6-6 6-6 2-4 3-5"
    result = cli("run", tmp_path / "game.yaml", *flags, "--rolls", "-", input=rolls)
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout == (
        """\
Short
Owls at Home

Top of the 1st: Owls batting
  Ann  [1-6] Walk.                                                0 out  1st
  Bo   [3-3] Double. Ann to third.                                0 out  2nd 3rd
  Cy   [4-5] Sacrifice fly. Ann scores. Bo to third.              1 out  3rd
       Owls 1, Home 0.
  Ann  [1-5] Strike out.                                          2 out
       1 run. Owls 1, Home 0.

Bottom of the 1st: Home batting
  Cy   [6-6] Home run! Owls 1, Home 1.                            0 out
  Ann  [6-6] Home run! Owls 1, Home 2.                            0 out
  Bo   [2-4] Fly out.                                             1 out
  Cy   [3-5] Ground out.                                          2 out
       2 runs. Owls 1, Home 2.

Final: Home 2, Owls 1.

      1  R  H
─────────────
Owls  1  1  1
Home  2  2  2

Owls   AB  R  H  2B  3B  HR  RBI  BB  SO    AVG    OBP    SLG
─────────────────────────────────────────────────────────────
Ann     1  1  0   0   0   0    0   1   1   .000   .500   .000
Bo      1  0  1   1   0   0    0   0   0  1.000  1.000  2.000
Cy      0  0  0   0   0   0    1   0   0      -   .000      -
─────────────────────────────────────────────────────────────
Total   2  1  1   1   0   0    1   1   1   .500   .500  1.000
Doubles: Bo. Sacrifice flies: Cy. Double plays hit into: 0. Left on base: 1.

Home   AB  R  H  2B  3B  HR  RBI  BB  SO    AVG    OBP    SLG
─────────────────────────────────────────────────────────────
Cy      2  1  1   0   0   1    1   0   0   .500   .500  2.000
Ann     1  1  1   0   0   1    1   0   0  1.000  1.000  4.000
Bo      1  0  0   0   0   0    0   0   0   .000   .000   .000
─────────────────────────────────────────────────────────────
Total   4  2  2   0   0   2    2   0   0   .500   .500  2.000
Home runs: Cy, Ann. Double plays hit into: 0. Left on base: 0.
"""
    )


def test_the_json_of_a_game_in_which_the_home_side_does_not_bat_last():
    rolls = (
        SIDE_OUT + HOMER * 2 + SIDE_OUT + "1-1 " + HOMER + "1-1 " + SIDE_OUT + HOMER + SIDE_OUT * 2
    )
    flags = ["--set", "innings=3", "--set", "walk_off=yes", "--rolls", "-"]
    game = run_json("marshall", *flags, input=rolls)
    assert (game["finished"], game["winner"]) == (True, "home")
    assert [[game[side][key] for key in ("runs", "hits", "innings")] for side in SIDES] == [
        [2, 3, [0, 2, 0]],
        [3, 3, [2, 1]],
    ]
    quiet = cli("run", "marshall", *flags, "--quiet", input=rolls).stdout
    assert re.search(r"^Home +2 +1 +x +3 +3$", quiet, re.MULTILINE)
    assert "Batter" not in quiet


@pytest.mark.parametrize(
    ("rolls", "innings", "remark"),
    [
        ("", [[0], []], ""),
        (SIDE_OUT + HOMER, [[0], [1]], ""),
        (HOMER + "4", [[1], []], "<stdin>:1:5: 1 roll not used, because the last throw needs more"),
    ],
)
def test_when_the_rolls_run_out_the_game_is_reported_as_it_stands(rolls, innings, remark):
    game = run_json("marshall", "--rolls", "-", input=rolls)
    assert (game["finished"], game["winner"]) == (False, None)
    assert [game[side]["innings"] for side in SIDES] == innings
    result = cli("run", "marshall", "--rolls", "-", input=rolls)
    assert "Unfinished: " in result.stdout
    assert result.stderr.startswith(remark) and bool(result.stderr) == bool(remark)


def test_rolls_left_over_are_remarked_on():
    rolls = HOMER + SIDE_OUT * 2 + "\n2 2 2"
    result = cli("run", "marshall", "--set", "innings=1", "--rolls", "-", input=rolls)
    assert (result.exit_code, "Final: Away 1, Home 0." in result.stdout) == (0, True)
    assert result.stderr == "<stdin>:2:1: 3 rolls not used, because the game is over.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_of_rolls_as_people_save_it(tmp_path, encoding):
    (tmp_path / "my rolls.txt").write_bytes("6–6,\r\n1 1\t6,6".encode(encoding))
    assert run_json("marshall", "--rolls", tmp_path / "my rolls.txt")["away"]["runs"] == 3


@pytest.mark.parametrize("order", ["R-O-O-O-O-O-B-B-B", "r,o,o,o,o,o,b,b,b", "R O O O O O B B B"])
def test_a_batting_order_applies_to_one_side(order):
    game = run_json("double_play", "--home-order", order, "--rolls", "-", input="")
    initials = ["".join(row["name"][0] for row in game[side]["batting"]) for side in SIDES]
    assert initials == ["OOOROBOBB", "ROOOOOBBB"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("run", "Missing argument 'RULES'"),
        ("run marshall --sed 1", "--seed"),
        ("run marshall --seed -1", "--seed"),
        ("run marshall --seed x", "--seed"),
        ("run marshall --seed 1 --rolls -", "not both"),
        ("run marshall --format xml", "'json'"),
        ("run marshall --set walkoff=yes", 'Did you mean "walk_off"?'),
        ("run marshall --set innings", 'Write "--set innings=VALUE".'),
        ("run marshall --set innings=0", "from 1 to the limit of 200"),
        ("run marshall --set outs=many", '"unlimited"'),
        ("run marshall --set walk_off=maybe", "Give yes or no."),
        ("run double_play --set balls_for_walk=yes", "Give a whole number."),
        ("run double_play --away-order O-O-R", "An order has 5 O, 1 R and 3 B"),
        ("run double_play --home-order R-R-O-O-O-O-B-B-B", '"R" bats too often.'),
        ("run double_play --home-order X-O-O-O-O-O-B-B-B", '"X" is not in the lineup.'),
        ("run double_play --away Owls", "--away-name"),
        ("run marshall --home-name \x1b[2J", "one line"),
        ("rnu marshall", 'There is no command "rnu".'),
        ("marshall", 'use "dicerules run marshall"'),
    ],
)
def test_a_wrong_call(arguments, words):
    result = cli(*arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("marshal", 'Did you mean "marshall"?'),
        ("typo.yaml", "typo.yaml:1:43: error[unknown-name]"),
        ("marshall --rolls none.txt", "none.txt: error["),
        ("marshall --rolls bad.txt --format json", "bad.txt:2:3: error[bad-roll]: the d6 has no"),
        ("crowded.yaml --seed 5", "The seed was 5.\ncrowded.yaml:1:43: error[two-on-a-base]"),
        ("endless.yaml", "the game does not end: play stopped at the limit of 300 throws"),
    ],
)
def test_a_problem_in_a_file(arguments, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(dicerules.limits, "ROLLS_IN_A_GAME", 300)
    for name, row in {
        "typo": "snigle",
        "crowded": "batter to first",
        "endless": "batter out",
    }.items():
        text = f"tables: {{at_bat: {{dice: d6, rows: {{1-6:   {row}}}}}}}"
        (tmp_path / f"{name}.yaml").write_text(text)
    (tmp_path / "bad.txt").write_text("1 1\n2 7")
    result = cli("run", *arguments.split())
    assert (result.exit_code, result.stdout) == (1, "")
    assert words in result.stderr


def test_the_readmes_path_means_the_bundled_game_unless_there_is_such_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run_json("rulesets/double_play.yaml")["game"] == "Double-Play Baseball"
    (tmp_path / "rulesets").mkdir()
    (tmp_path / "rulesets/double_play.yaml").write_text("extends: marshall\nname: Mine")
    assert run_json("rulesets/double_play.yaml")["game"] == "Mine"


@pytest.mark.parametrize(
    "arguments",
    [
        ["double_play"],
        ["ratings_game"],
        ["marshall", "--set", "innings=13", "--away-name", "Saint Petersburg and Environs " * 3],
    ],
)
def test_it_fits_80_columns_and_is_plain_in_a_pipe(arguments):
    text = cli("run", *arguments, "--seed", 2).stdout
    assert max(map(cell_len, text.splitlines())) <= 80
    assert not re.search("\x1b|…| \n", text)


def test_a_narrow_terminal_loses_no_figure():
    def total(columns):
        text = process("run", "marshall", "--seed", "1", COLUMNS=columns).stdout.decode()
        return " ".join(re.findall("^Total(.*)", text, re.MULTILINE)).split()

    assert total("40") == total("80")


@pytest.mark.parametrize("name", ["[/]", "[rf]", ":smile:", "{0.name}", "大谷🎉"])
def test_names_are_shown_as_typed(name, tmp_path):
    quoted = json.dumps(name, ensure_ascii=False)
    (tmp_path / "game.yaml").write_text(
        f"extends: marshall\nname: {quoted}\nlineup: [{quoted}, Bo]\n"
        f"outcomes: {{out: {{do: batter out, label: {quoted}}}}}",
        "utf-8",
    )
    text = cli("run", tmp_path / "game.yaml", "--home-name", name, "--rolls", "-", input=OUT).stdout
    lines = [line.split() for line in text.splitlines()]
    assert lines[:2] == [[name], ["Away", "at", name]]
    assert [name, "[1-3]", f"{name}.", "Out.", "1", "out"] in lines
    assert [line[:1] for line in lines].count([name]) == 6  # also the line score, and the box score


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_has_colour_unless_no_color_is_set(no_color):
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": no_color}
    text = process("run", "marshall", "--seed", "1", "--set", "innings=1", **terminal).stdout
    assert b"Final" in text
    assert bool(re.search(rb"\x1b\[(\d+;)*3\d", text)) == (not no_color)


def test_a_closed_pipe_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    result = process("run", "marshall", "--quiet", stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.parametrize("closed", [">&-", "<&-"])
def test_a_closed_stream_is_no_error(closed):
    command = f'"$0" -m dicerules run marshall --rolls - {closed}'
    result = subprocess.run(["sh", "-c", command, sys.executable], input=b"", capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.skipif(not FULL_DISK.exists(), reason="needs /dev/full")
def test_a_full_disk_gets_a_message():
    with FULL_DISK.open("w") as full:
        result = process("run", "marshall", "--quiet", stdout=full)
    assert (result.returncode, result.stderr) == (1, b"Error: No space left on device.\n")


def test_an_emoji_does_not_crash_a_windows_1252_console():
    result = process("run", "marshall", "--home-name", "José 🎉", PYTHONIOENCODING="cp1252")
    assert (result.returncode, result.stderr) == (0, b"")
    assert "Away at José :tada:" in result.stdout.decode("cp1252")


def imported_by(*arguments, typed=None):
    result = process(*arguments, typed=typed, python=("-X", "importtime"))
    assert result.returncode == 0
    imported = set(re.findall(r"\| +(\w+)", result.stderr.decode()))
    assert "lark" in imported
    return imported


def test_run_imports_none_of_the_heavy_libraries():
    heavy = {"numpy", "scipy", "wasmtime", "jinja2", "starlette"}
    assert not imported_by("run", "double_play") & heavy


@pytest.mark.parametrize("command", ["validate", "play"])
def test_a_small_game_is_checked_and_played_without_native_code(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "wasmtime" not in imported_by(command, "double_play", typed=b"\n\nquit\n")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_with_examples(command):
    result = cli(command, "--help")
    assert result.exit_code == 0
    assert f"dicerules {command}" in result.stdout.partition("Example")[2]
    assert max(map(len, result.stdout.splitlines())) <= 80


def test_help_lists_every_command():
    about, _, commands = cli("--help").stdout.partition("Commands:")
    assert "dicerules run rulesets/double_play.yaml" in about
    assert re.findall(r"^  (\w+)", commands, re.MULTILINE) == list(COMMANDS)


def test_version():
    assert cli("--version").stdout == f"dicerules, version {dicerules.__version__}\n"


def test_list_shows_every_bundled_file():
    listed, text = json.loads(cli("list", "--format", "json").stdout), cli("list").stdout
    for section, folder in {"games": "rulesets", "overlays": "rulesets/overlays"}.items():
        names = sorted(path.stem for path in (ROOT / folder).glob("*.yaml"))
        assert sorted(entry["name"] for entry in listed[section]) == names
        assert all(f"  {name}  " in text for name in names)
    assert max(map(cell_len, text.splitlines())) <= 80


@pytest.mark.parametrize(
    ("dice", "rolls", "said"),
    [
        ("2d6", "5 3", "[5-3] Grounder. Out."),
        ("d6 - d4", "5 3", "[5 - 3 = 2] Grounder. Out."),
        ("d6 + 1", "5", "[5 + 1 = 6] Grounder. Out."),
    ],
)
def test_a_play_says_what_is_not_plain_to_see(dice, rolls, said, tmp_path):
    table = f"tables: {{at_bat: {{dice: {dice}, rows: {{else: grounder}}}}}}"
    (game := tmp_path / "game.yaml").write_text(f"{table}\noutcomes: {{grounder: batter out}}")
    assert said in cli("run", game, "--rolls", "-", input=rolls).stdout
