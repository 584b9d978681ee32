"""Choices that are called, and the numbers that are shown beside a question."""

import pytest

import dicerules
from calling import Caller, packed
from calls import CALLS
from dicerules.diagnostics import RulesError, Source, UsageError
from dicerules.play import saves
from dicerules.play.game import start
from dicerules.play.saves import Saved
from dicerules.play.scripts import answers, faces_for
from dicerules.play.session import Session
from dicerules.render.game.numbers import numbers
from dicerules.render.rulebook.layout import rulebook_html
from helpers import cli, load_text

SINGLE = (6,)


def session(computer=(), seed=7, text=CALLS):
    one = Session(Saved(start(load_text(text)), seed, computer))
    one.play_on()
    return one


def shown(one):
    calls, ahead, is_pause = one.outlook
    return [
        call.question.choice.name for call in calls
    ], "pause" if is_pause else ahead.question.label


def typed(*lines, computer=(), seed=7):
    saves.write(Saved(start(load_text(CALLS)), seed, computer), "a.game.json")
    result = cli("play", "a.game.json", input="".join(f"{line}\n" for line in lines))
    assert result.exit_code == 0
    return result.stderr, answers(saves.read("a.game.json").game)


def test_the_throw_is_shown_with_the_calls_that_come_before_it():
    one = session()
    assert (shown(one), one.answers) == ((["bullpen"], "at bat"), [])
    one.answer(SINGLE)
    assert shown(one) == (["bullpen", "steal", "tactics"], "at bat")
    one.answer((1,))
    assert one.answers == ["stay", SINGLE, "stay", "hold", "swing", (1,)]


def test_a_call_lets_the_earlier_ones_pass_and_leaves_the_later_ones_open():
    one = session()
    one.answer(SINGLE)
    one.call(one.outlook.calls[1], "go")
    assert shown(one) == ([], "throw down")
    one.answer((4,))
    assert shown(one) == (["tactics"], "at bat")
    assert one.answers[2:] == ["stay", "go", (4,)]


def test_a_refused_answer_lets_no_call_pass():
    one = session()
    with pytest.raises(UsageError):
        one.answer((7,))
    assert (one.answers, shown(one)[0]) == ([], ["bullpen"])


def test_it_is_asked_when_its_condition_fails():
    one = session()
    for _ in range(3):
        one.answer(SINGLE)
    assert shown(one) == ([], "bullpen?")
    one.roll()
    assert one.answers[-1] is None


def test_it_is_asked_when_its_first_option_is_not_allowed():
    one = session(text=CALLS.replace("stay: nothing", "stay: {when: outs > 0, do: nothing}"))
    assert shown(one) == ([], "bullpen?")


def test_the_computer_waits_while_a_person_may_call():
    one = session(computer=("away",))
    assert (shown(one), one.answers) == ((["bullpen"], "at bat"), [])
    one.answer(SINGLE)
    assert shown(one) == (["bullpen"], "pause")  # since it is about to steal
    with pytest.raises(UsageError, match="nothing to answer"):
        one.answer((1,))
    one.roll()
    assert one.answers[2:4] == ["stay", None]


@pytest.mark.parametrize("computer", [(), ("away",), ("home",)])
@pytest.mark.parametrize("seed", range(4))
def test_each_move_is_one_undo_and_one_redo_and_a_save_keeps_the_calls_open(computer, seed):
    one = session(computer, seed)
    moments = [(list(one.answers), shown(one))]
    while True:
        if (calls := one.outlook.calls) and len(moments) % 3 == 0:
            one.call(calls[-1], calls[-1].question.options[-1])
        else:
            one.roll()
        if one.game.finished:
            break
        moments.append((list(one.answers), shown(one)))
    for expected in reversed(moments):
        one.undo()
        assert (one.answers, shown(one)) == expected
    for expected in moments[1:]:
        one.redo()
        assert (one.answers, shown(one)) == expected
    assert shown(Session(saves.loads(Source("", saves.dumps(one.saved))))) == expected[1]


def test_finish_leaves_the_calls_to_the_managers():
    one = session()
    one.finish()
    assert one.answers == answers(dicerules.play(one.game.rules, seed=7))


@pytest.mark.parametrize(
    ("rolls", "given"),
    [
        ("6 1", ["stay", SINGLE, "stay", "hold", "swing", (1,)]),
        ("6 go 1", ["stay", SINGLE, "stay", "go", (1,)]),
        ("6 stay default 1", ["stay", SINGLE, "stay", None, (1,)]),
        ("6 bunt", ["stay", SINGLE, "stay", "hold", "bunt"]),
    ],
)
def test_a_script_makes_only_the_calls_that_it_names(rolls, given):
    assert answers(dicerules.play(load_text(CALLS), rolls=rolls))[: len(given)] == given


@pytest.mark.parametrize("words", ["steal", "Steal second", "go", "second"])
def test_a_call_is_typed_by_any_of_its_names(words):
    said, given = typed("6", words, "2")
    assert given == ["stay", SINGLE, "stay", "go", (2,)]
    assert "Away may type:" in said and "Ada: speed 4" in said and "to choose" not in said


@pytest.mark.parametrize("lines", [["ben"], ["pitcher", "2"], ["bullpen", "ben"], ["quill", "ben"]])
def test_a_call_that_picks_a_player_opens_their_list(lines):
    assert typed(*lines)[1] == ["relieve_ben_quill"]


@pytest.mark.parametrize("back", ["", "undo", "stay"])
def test_whoever_leaves_the_list_has_lost_nothing(back):
    said, given = typed("relieve", back, "cal")
    assert "New pitcher: Ben Quill (stuff: 2)" in said and given == ["relieve_cal_quill"]


def test_the_terminal_names_what_is_not_open_and_what_was_taken_back():
    said, given = typed("steal", "6", "bunt", "undo")
    assert '"steal" cannot be called now' in said and given == ["stay", SINGLE]


def test_a_hint_covers_each_open_call():
    said, _ = typed("6", "hint")
    assert said.count("Wins") == 3 and "Steal second" in said


def test_the_page_has_the_calls_beside_the_throw():
    caller, habits = Caller(), {"computer": []}
    save = saves.dumps(Saved(start(load_text(CALLS)), 7))
    reply = caller.ask("play/load", packed("a.game.json", save))

    def move(kind, text="", send=caller.ask):
        return send("play/move", habits | {"token": reply["token"], "move": kind, "text": text})

    reply = move("faces", "6")
    bullpen, steal, _ = reply["scene"]["calls"]
    assert [name for name, _, _ in bullpen["buttons"][0][2]] == [
        "relieve_ben_quill",
        "relieve_cal_quill",
    ]
    assert (steal["buttons"], steal["way"]) == ([["go", "Steal second", []]], ["stay"])
    assert reply["scene"]["question"]["numbers"] == []  # the page has the pitcher's ratings already
    assert steal["numbers"] == ["Ada: speed 4"]
    assert move("call", "3 go", caller.refusal)["reason"] == "That cannot be called now."
    reply = move("call", "1 go")
    assert (reply["answers"]["add"], reply["scene"]["calls"]) == (["stay", "go"], [])
    reply = move("undo")
    habits["computer"] = ["home"]
    assert len(move("wait")["scene"]["calls"]) == 2


def test_numbers_are_listed_by_player_and_one_with_no_value_is_left_out():
    one = session()
    assert numbers(one.game) == [
        *("Ace: hits 0, left 3", "Ada: batter.average + .010 0.260", "bases empty")
    ]
    one.answer(SINGLE)
    bullpen, steal, tactics = map(numbers, one.outlook.calls)
    assert bullpen[0] == "Ace: hits 1, left 2" and "Ada: speed 4" in bullpen
    assert (steal, tactics) == (["Ada: speed 4"], [])


def test_what_is_only_shown_does_not_change_the_proof():
    plain = "\n".join(line for line in CALLS.splitlines() if "show:" not in line)
    shown_too = CALLS.replace("bases]", "bases, batter.rbi, 1 / outs]")
    first, second = (dicerules.validate(load_text(text)) for text in (plain, shown_too))
    assert first.summary == second.summary and first.summary.startswith("Proved sound")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("first.speed, bases", "first.sped", 'Did you mean "speed"'),
        ("first.speed, bases", "d6", "dice cannot be shown"),
        ("called: pitcher.hits < 3", "called: 3", "yes or no is needed"),
        ("      stay: nothing\n", "", "the first option of a call cannot pick a player"),
    ],
)
def test_a_slip_is_named(old, new, said):
    with pytest.raises(RulesError) as error:
        load_text(CALLS.replace(old, new))
    assert any(said in f"{one.message} {one.help}" for one in error.value.diagnostics)


def test_the_rulebook_says_that_nobody_is_asked():
    assert "Play does not stop for this: it is “Hold” unless" in rulebook_html(load_text(CALLS))


def test_each_part_that_is_read_as_digits_may_be_typed_as_one_number():
    dice = "{a: {dice: 3d10, read: digits}, b: {dice: 2d10, read: digits}}"
    game = start(load_text(f"tables: {{t: {{dice: {dice}, rows: {{else: batter out}}}}}}"))
    assert faces_for(game.question, "038 43") == [10, 3, 8, 4, 3]
    with pytest.raises(UsageError):
        faces_for(game.question, "38 43")
