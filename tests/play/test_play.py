import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import dicerules
from dicerules.play import saves
from dicerules.play.scripts import answers
from helpers import cli

SAVE = "a.game.json"
CHOICES = """\
game: {innings: 1, walk_off: no}
counters: {tries: half_inning}
dice: {coin: [quit, safe]}
turn: choose pitch
choices:
  pitch:
    by: defense
    ask: Pitch to him?
    options: {throw: roll swing, pass: {label: Put him on, do: walk}}
    default: roll mood
  send:
    options: {hold: nothing, go: tries += 1; roll slide}
    default: go
tables:
  mood: {dice: d6, rows: {1-5: throw, 6: pass}}
  swing: {dice: 2d6, rows: {2-10: out, 11-12: triple; choose send}}
  slide: {dice: coin, rows: {quit: batter out, safe: batter scores}}
outcomes:
  out: batter out
  walk: batter to first; forced runners advance 1
  triple: runners score; batter to third
"""


def play(*arguments, lines=()):
    save = () if SAVE in arguments else ("--save", SAVE)
    result = cli("play", *arguments, *save, input="".join(f"{line}\n" for line in lines))
    assert result.exit_code == 0, result.output
    return result.output


def run(*arguments, **keywords):
    return json.loads(cli("run", *arguments, "--format", "json", **keywords).stdout)


def saved_answers(path=SAVE):
    return answers(saves.read(path).game)


@pytest.fixture
def choices():
    Path("choices.yaml").write_text(CHOICES)
    return "choices.yaml"


@pytest.mark.parametrize("game", ["marshall", "double_play", "pitch_by_pitch --set innings=2"])
def test_a_whole_game_played_with_enter_is_the_game_that_run_gives(game):
    arguments = [*game.split(), "--seed", 7]
    output = play(*arguments, lines=[""] * 2000)
    told = cli("run", *arguments).stdout
    assert cli("run", SAVE).stdout == told
    verdict, box = told[told.index("Final: ") :].split("\n", 1)
    assert verdict in output and box in output
    dice = re.compile(r"\[[^]]*\d\]")
    assert dice.findall(output) == dice.findall(told)


def test_real_dice_give_the_score_that_run_gives_for_the_same_rolls():
    rolls = run("marshall", "--seed", 2, "--set", "innings=2")["rolls"]
    play("marshall", "--set", "innings=2", "--real-dice", lines=rolls.split())
    game = run(SAVE)
    assert game["finished"]
    assert game == run("marshall", "--set", "innings=2", "--rolls", "-", input=rolls)


def test_a_whole_game_of_choices_by_number_name_and_label(choices):
    top = ["Put him on", "1", "6 6", "go", "safe", "THROW", "65", "2", "quit", *["1", "1-1"] * 2]
    output = play(choices, "--real-dice", lines=[*top, *["throw", "1, 1"] * 3])
    assert "Final: Away 2, Home 0." in output
    assert "Pitch to him?\n  1  Throw\n  2  Put him on\nHome to choose" in output
    assert "Away to choose (Enter: go)" in output and "Tries 2." in output


def test_the_diamond_shows_the_runners_outs_score_and_whose_throw_it_is():
    lines = ["", "6", "6", "6", "1", "6", "6"]
    output = play("double_play", "--real-dice", "--away-order", "OOOOORBBB", lines=lines)
    assert (
        "     [x]       Top of the 1st, 1 out. Away 0, Home 0.\n"
        "  [ ]   [x]    Orange 4 batting, Orange 3 on first, Orange 1 on second.\n"
        "      ^        Balls 0, strikes 0.\n\n"
        'Home to throw one ordinary die on "pitch"'
    ) in output


def test_each_side_sets_its_order_and_is_asked_again_after_a_slip():
    output = play("double_play", lines=["R-O", "R-O-O-O-O-O-B-B-B", "b b b r o o o o o"])
    assert "is not a batting order for Away" in output
    assert [team.lineup[0].name for team in saves.read(SAVE).game.rules.sides] == ["Red", "Blue 1"]


@pytest.mark.parametrize("lines", [[], ["quit"]])
def test_leaving_before_the_first_pitch_leaves_no_file(folder, lines):
    assert "No game was started." in play("double_play", lines=lines)
    assert not list(folder.iterdir())


def test_a_mistyped_face_or_choice_asks_again(choices):
    slips = ["3", "thorw", "throw", "7 1", "1", "1 2 3", "x y", "", "finish", "\x1b[2J", "1 2"]
    output = play(choices, "--real-dice", lines=slips)
    for message in ('"thorw" is not allowed', 'no face "7"', "needs 2 faces", "has real dice"):
        assert message in output
    assert "\x1b" not in output and saved_answers() == ["throw", (1, 2)]


def test_the_computer_plays_its_side_and_still_does_after_resuming(choices):
    output = play(choices, "--computer", "home", "--seed", 7, lines=["1 1"])
    output += play(SAVE, lines=[""] * 500)
    assert not re.search("(?m)^Home to ", output)
    assert "Away to choose" in output and "Final" in output


def test_undo_goes_back_to_a_persons_last_input_and_gives_the_same_dice():
    start = ("double_play", "--computer", "home", "--seed", 7)
    play(*start, lines=["", "", "", ""])
    straight = saved_answers()
    Path(SAVE).unlink()
    output = play(*start, lines=["", "undo", "", "", "6", "undo"])
    assert "nothing to undo" in output and "Taken back: 6." in output
    play(SAVE, lines=["undo", "undo", "", "", ""])
    assert saved_answers() == straight


def test_the_throw_that_ended_the_game_can_be_taken_back():
    lines = ["6 6", *["1 3"] * 6, "undo", "6 6"]
    play("marshall", "--set", "innings=1", "--real-dice", lines=lines)
    game = saves.read(SAVE).game
    assert (game.finished, game.score) == (False, (1, 1))


def test_a_game_that_is_quit_resumed_and_finished_is_still_the_seeds_game():
    output = play("marshall", "--seed", 5, lines=["", "help", "score", "teams", "", "quit", ""])
    assert "undo    take back" in output and "AVG" in output and "9. Batter 9" in output
    assert len(saved_answers()) == 2 and f"dicerules play {SAVE}" in output
    play(SAVE, lines=["finish"])
    assert run(SAVE) == run("marshall", "--seed", 5)


def test_a_game_with_real_dice_can_go_on_with_a_seed_in_another_file():
    play("marshall", "--real-dice", lines=["6 6"])
    cli("play", SAVE, "--seed", 1, "--save", "b", input="\n")
    assert (len(saved_answers()), len(saved_answers("b"))) == (1, 2)


def test_the_default_file_clobbers_nothing_and_is_named():
    taken = Path("marshalls-baseball-1.game.json")
    taken.write_text("mine")
    assert "Saving to marshalls-baseball-2.game.json" in cli("play", "marshall", input="\n").stderr
    assert cli("play", "marshall", "--save", taken).exit_code == 1
    assert taken.read_text() == "mine"


def test_a_fault_in_the_rules_keeps_the_game_up_to_it(choices):
    Path(choices).write_text(CHOICES.replace("; forced runners advance 1", ""))
    result = cli("play", choices, "--save", SAVE, input="pass\npass\n")
    assert result.exit_code == 1 and "two-on-a-base" in result.stderr
    assert f"dicerules play {SAVE}" in result.stderr and saved_answers() == ["pass"]


def test_with_no_designated_hitter_the_order_that_is_shown_has_the_pitcher():
    rules = dicerules.load("pennant")
    starter = rules.sides[0].pitchers[0].name
    flags = ("--set", "designated_hitter=no", "--computer", "home")
    asked, shown = play("pennant", *flags, lines=["", "teams", "quit"]).split("Saving to")
    assert f", {starter}.\n" in asked
    assert f"9. {starter}" in shown


def test_names_are_shown_as_typed():
    names = ("--away-name", "<b>Sox</b> [/]", "--home-name", "[red]A|B :smile:")
    output = play("marshall", *names, lines=["teams", "finish"])
    assert "<b>Sox</b> [/] 0, [red]A|B :smile: 0" in output
    assert "<b>Sox</b> [/] to throw" in output


class Player:
    """A real process, with a person who waits for each prompt."""

    def __init__(self):
        command = [sys.executable, "-m", "dicerules", "play", "marshall", "--save", SAVE]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=subprocess.DEVNULL, stderr=pipe)
        self.type("")

    def type(self, line):
        self.process.stdin.write(line.encode())
        self.process.stdin.flush()
        said = b""
        while not said.endswith(b"> "):
            said += (more := self.process.stderr.read1())
            assert more, said
        return said.decode()

    def stop(self, number):
        self.process.send_signal(number)
        return self.process.communicate(timeout=60)[1].decode()


@pytest.mark.parametrize(("number", "code"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_killed_or_interrupted_process_loses_no_throw(number, code):
    player = Player()
    player.type("6 6\n")
    player.type("3 2\n")
    assert "Traceback" not in player.stop(number)
    assert (player.process.returncode, saved_answers()) == (code, [(6, 6), (3, 2)])


def test_a_file_that_something_else_has_changed_is_left_and_the_game_goes_on_in_another():
    player = Player()
    Path(SAVE).write_text("mine")
    said = player.type("6 6\n")
    player.stop(signal.SIGKILL)
    assert "file-exists" in said and Path(SAVE).read_text() == "mine"
    assert saved_answers(re.search(r"Saving to (\S+) from now on", said)[1]) == [(6, 6)]
