import json
import os
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dicerules
from dicerules import Decision, RulesError
from dicerules.diagnostics import Source
from dicerules.loading.kinds import Sort, sort_at
from dicerules.play import saves
from dicerules.play.game import history
from dicerules.play.saves import Saved
from dicerules.play.session import Session
from helpers import cli

FORMAT_1 = Path(__file__).with_name("format_1.game.json")
TINY = """\
game: {innings: 1}
tables: {swing: {dice: d6, rows: {1-5: out, 6: homer}}}
outcomes: {out: batter out, homer: batter scores}
"""


def tiny(path="tiny.yaml", rolls="6 1"):
    Path(path).write_text(TINY)
    return Saved(dicerules.play(dicerules.load(path), rolls=rolls), None)


@cache
def sound():
    return json.loads(saves.dumps(tiny()))


def edited(**changes):
    return json.dumps(sound() | changes)


def finished(saved):
    session = Session(saved)
    session.finish()
    return session.game


def test_a_game_saved_in_the_first_format_opens_and_goes_on_with_the_same_dice():
    saved = saves.read(FORMAT_1)
    assert (saved.seed, saved.computer, saved.game.score) == (11, ("home",), (1, 2))
    assert saved.game.rules.sides[0].name == "Zoë's Sox"
    assert isinstance(saved.game.question, Decision)
    assert finished(saved).score == (3, 2)
    old = json.loads(FORMAT_1.read_text())
    again = {saves.MARK: 3, "files": old["files"] | {"<stored by>": "1.0"}}
    assert json.loads(saves.dumps(saved)) == old | again


@pytest.mark.parametrize("name", ["pitch_by_pitch", "ratings_game"])
def test_a_game_resumed_at_any_moment_draws_what_the_seed_would_have(name):
    whole = dicerules.play(dicerules.load(name, settings={"innings": 2}), seed=7)
    for moment in list(history(whole))[1:]:
        session = Session(Saved(moment.previous, 7), computer_throws=False)
        session.roll()
        assert session.game.answer == moment.answer
    halfway = list(history(whole))[9]
    resumed = saves.loads(Source("", saves.dumps(Saved(halfway, 7))))
    assert saves.dumps(Saved(finished(resumed), 7)) == saves.dumps(Saved(whole, 7))


def test_a_choice_in_mid_play_is_still_open_after_resuming():
    choice = "choices: {go: {options: {stay: batter to first, run: batter scores}}}"
    Path("game.yaml").write_text(TINY.replace("6: homer", "6: choose go") + choice)
    game = dicerules.start(dicerules.load("game.yaml")).step([6])
    saves.write(Saved(game, 1), "a")
    assert saves.read("a").game.question.options == ("stay", "run")


def test_it_opens_after_its_files_are_edited_or_deleted_and_holds_no_absolute_path(folder):
    (folder / "mine").mkdir()
    base, house, team = folder / "base.yaml", folder / "mine/house.yaml", folder / "mine/owls.yaml"
    base.write_text(TINY)
    house.write_text("extends: ../base.yaml")
    team.write_text(f"lineup: {list('ABCDEFGHI')}")
    before = cli("run", house, "--home", team, "--with", "mercy_rule", "--seed", 3, "--save", "a")
    base.write_text("nonsense")
    house.unlink()
    team.unlink()
    assert (before.exit_code, cli("run", "a").stdout) == (0, before.stdout)
    assert folder.name not in Path("a").read_text()


def test_a_path_that_a_file_spells_out_in_full_is_kept(folder):
    Path("base.yaml").write_text(TINY)
    Path("house.yaml").write_text(f"extends: {folder / 'base.yaml'}")
    before = cli("run", folder / "house.yaml", "--seed", 3, "--save", "a")
    Path("base.yaml").unlink()
    assert (before.exit_code, cli("run", "a").stdout) == (0, before.stdout)


@pytest.mark.parametrize(
    "changes",
    [
        {"files": {}},
        {"rules": "a.yaml", "files": {"a.yaml": "extends: tiny.yaml"}},
        {"overlays": ["mercy_rule"]},
        {"teams": ["owls.yaml", None]},
    ],
)
def test_it_reads_no_file_that_it_does_not_hold(changes):
    Path("tiny.yaml").write_text(TINY)
    Path("owls.yaml").write_text(f"lineup: {list('ABCDEFGHI')}")
    with pytest.raises(RulesError, match="its rules do not load"):
        saves.loads(Source("a", edited(**changes)))


@pytest.mark.parametrize("command", ["run", "play"])
@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda: "", "cut short"),
        (lambda: edited()[:90], "cut short"),
        (lambda: "[" * 100_000, "garbled"),
        (lambda: "[1]", "not a saved game"),
        (lambda: edited(dicerules_saved_game=4), "Upgrade dicerules"),
        (lambda: edited().replace('"answers"', '"answer"'), '"answers" is missing'),
        (lambda: edited(seed=-1), '"seed" holds the wrong kind'),
        (lambda: edited(answers=[[True]]), '"answers" holds the wrong kind'),
        (lambda: edited(answers=[[1], [7]]), 'answer 2 does not fit (The d6 has no face "7"'),
        (lambda: edited(answers=[[6], *[[1]] * 7]), "answer 8 does not fit (The game is over"),
        (lambda: edited(settings={"innings": "0"}), "its rules do not load"),
    ],
)
def test_a_damaged_file_gets_a_message_and_is_left_as_it_is(command, damage, message):
    file, text = Path("a.game.json"), damage()
    file.write_text(text)
    result = cli(command, file, input="\n")
    assert (result.exit_code, result.stdout, file.read_text()) == (1, "", text)
    assert result.stderr.startswith("a.game.json") and message in result.stderr


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


@given(st.sampled_from(sorted(json.loads(FORMAT_1.read_text()))), VALUES)
def test_any_value_under_any_key_gives_a_game_or_a_message(key, value):
    try:
        saved = saves.loads(Source("a", edited(**{key: value})))
    except RulesError as error:
        assert [found.code for found in error.diagnostics] in (["damaged-save"], ["newer-format"])
    else:
        assert json.loads(saves.dumps(saved))[key] == value


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_editor_may_lay_it_out_anew_and_rename_it(encoding):
    text = json.dumps(json.loads(edited()), indent=4, sort_keys=True).replace("\n", "\r\n")
    Path("copy.txt").write_bytes(text.encode(encoding))
    assert sort_at("copy.txt") is Sort.SAVED_GAME
    assert saves.read("copy.txt").game.score == (1, 0)


def test_a_rule_file_is_not_taken_for_a_saved_game():
    Path("game.yaml").write_text(f'# not a "dicerules_saved_game"\n{TINY}')
    assert Sort.SAVED_GAME not in map(sort_at, ["game.yaml", "marshall", "."])


def test_only_the_text_last_written_is_replaced():
    first, second = tiny(), tiny(rolls="6 1 1")
    written = saves.write(first, "a")
    saves.write(second, "a", over=written)
    for path, over in [("a", written), ("a", ""), ("tiny.yaml", written), (".", "")]:
        with pytest.raises(RulesError, match="file-exists"):
            saves.write(first, path, over=over)
    assert (Path("a").read_text(), Path("tiny.yaml").read_text()) == (saves.dumps(second), TINY)


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(folder, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    written = saves.write(tiny(), "a")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(RulesError, match="No space left"):
        saves.write(tiny(rolls="1"), "a", over=written)
    assert Path("a").read_text() == written
    assert sorted(file.name for file in folder.iterdir()) == ["a", "tiny.yaml"]


def test_a_game_too_large_to_open_again_is_not_saved(monkeypatch):
    monkeypatch.setattr(dicerules.limits, "SAVED_GAME_BYTES", 100)
    with pytest.raises(RulesError, match="limit of 100 bytes"):
        saves.write(tiny(), "a")


def test_a_link_is_written_through_and_a_private_file_stays_private():
    written = saves.write(tiny(), "a")
    Path("a").chmod(0o600)
    Path("link").symlink_to("a")
    written = saves.write(tiny(rolls="1"), "link", over=written)
    assert (Path("a").read_text(), Path("a").stat().st_mode & 0o777) == (written, 0o600)


def test_run_refuses_to_save_over_another_file_or_in_no_folder():
    tiny()
    Path("notes").write_text(TINY)
    for path, code in [("notes", "file-exists"), ("nowhere/a", "unwritable-file")]:
        result = cli("run", "tiny.yaml", "--save", path)
        assert result.exit_code == 1 and code in result.stderr
    assert cli("run", "tiny.yaml", "--save", "tiny.yaml").exit_code == 2
    assert Path("tiny.yaml").read_text() == Path("notes").read_text() == TINY


@pytest.mark.parametrize("flags", [("--seed", 1), ("--rolls", "-"), ("--set", "innings=2")])
def test_a_replay_takes_no_other_dice_or_settings(flags):
    assert cli("run", FORMAT_1, *flags).exit_code == 2


def test_a_replay_names_no_seed_that_would_give_another_game():
    assert json.loads(cli("run", FORMAT_1, "--format", "json").stdout)["seed"] is None


def test_when_the_rules_fail_run_shows_the_play_so_far_and_then_the_problem():
    Path("game.yaml").write_text(TINY.replace("batter scores", "batter to first"))
    result = cli("run", "game.yaml", "--rolls", "-", input="1 6 6")
    assert result.exit_code == 1 and "[1] Out." in result.stdout
    assert result.output.index("[6] Homer!") < result.output.index("error[two-on-a-base]")
