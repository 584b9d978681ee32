"""A chart among prose is found, and nothing that is guessed from the prose goes unconfirmed."""

import re

import pytest

from dicerules import analyze, load, validate
from dicerules.diagnostics import UsageError
from dicerules.editor.grids import grid_of
from dicerules.editor.paste import Confirmed, read_paste
from dicerules.editor.starts import OWN_CHART, GameLength
from dicerules.render.rulebook.layout import rulebook_html
from pasting import FOUR_CHARTS, ONE_CHART, agreed

CHART = "2 HR\n3 2B\n4-5 Single\n6-7 Ground out\n8 Fly out\n9 Walk\n10 DP\n11-12 K\n"


def guesses(text):
    return {one.result: next(iter(one.ways.values())) for one in read_paste(text).running}


@pytest.mark.parametrize(
    "text",
    [
        ONE_CHART,
        re.sub(r"(?m)^[0-9]\. .*\n", "", ONE_CHART),
        ONE_CHART.replace("\n", "\r\n\r\n"),
        re.sub(r"(?m)^([0-9]\. .*|Single|Double|Walk)$", r"## **\1**", ONE_CHART),
    ],
    ids=["whole", "no headings", "spaced", "markdown"],
)
def test_a_whole_rulebook_becomes_its_game(text):
    assert read_paste(text).text is None
    rules = agreed(text).rules
    assert rules.name == "Kitchen Table Baseball" and not rules.notes
    assert analyze(rules).figures() == pytest.approx(analyze(load("marshall")).figures())


def test_a_guess_comes_with_the_words_that_led_to_it():
    said = {one.result: one.said for one in read_paste(ONE_CHART).running}
    assert said["Ground out"] == ["The runners stay where they are."]
    assert said["Triple"] == []


def test_every_guess_needs_an_answer_and_the_answer_counts():
    running = {one.result: next(iter(one.ways)) for one in read_paste(ONE_CHART).running}
    length = GameLength(7, 4, walk_off=True)
    for wrong in ({**running, "Single": "x\nextends: y"}, dict([*running.items()][1:])):
        assert read_paste(ONE_CHART, confirmed=Confirmed(wrong, length)).text is None
    running["Ground out"] = "batter out; runners advance 1"
    text = read_paste(ONE_CHART, confirmed=Confirmed(running, length)).text
    assert "ground_out: batter out; runners advance 1\n" in text
    assert "innings: 7\n  outs: 4\n\n" in text


@pytest.mark.parametrize(
    ("prose", "result", "way"),
    [
        ("Runners hold on ground outs.", "Ground out", "Runners hold"),
        ("Runners don't advance on an out.", "Ground out", "Runners hold"),
        (
            "On a ground out, runners advance if forced.",
            "Ground out",
            "Runners move only if forced",
        ),
        ("On a single, all runners advance two bases.", "Single", "Runners move two bases"),
        (
            "When the batter has made a single, all of the runners\nadvance two bases.",
            "Single",
            "Runners move two bases",
        ),
        ("A double clears the bases.", "Double", "Runners score"),
        ("Walk: all runners move up one base.", "Walk", "Runners move one base"),
        (
            "DP = the lead runner is out too.",
            "Double play",
            "The lead runner is out, the others hold",
        ),
        (
            "A runner on third scores on a fly out.",
            "Fly out",
            "The runner on third scores, from second holds, from first holds",
        ),
        (
            "Single: a runner on second scores, and other runners advance one base.",
            "Single",
            "The runner on third scores, from second scores, from first to second",
        ),
    ],
)
def test_base_running_is_guessed_from_a_sentence_and_touches_no_other_hit(prose, result, way):
    usual = guesses(CHART + "Have fun with it.")
    for text in (f"{CHART}\n{prose}", f"{prose}\n\n{CHART}"):
        assert guesses(text) == usual | {result: way}


def test_the_printed_rules_keep_no_words_that_the_game_may_contradict():
    rules = agreed(f"{CHART}\nRunners hold on ground outs.\nThe loser buys lunch.").rules
    book = rulebook_html(rules)
    assert "buys lunch" in book and "hold on ground outs" not in book


def test_two_spellings_of_a_result_get_one_guess():
    text = "1\tSingle\n2\t1B\trunners advance 2 bases\n3-6\tOut"
    assert guesses(text) == {"Single": "Runners move two bases", "Out": "Runners hold"}
    assert "single: batter to first; runners advance 2" in agreed(text).source.text


@pytest.mark.parametrize(
    ("prose", "length"),
    [
        ("We play seven innings.", (7, 3, True)),
        ("A 3-inning game, with two outs per side.", (3, 2, True)),
        ("There are no walk-offs here.", (9, 3, False)),
        ("If it leads, the home team does not bat in the ninth.", (9, 3, True)),
    ],
)
def test_the_length_of_the_game_is_guessed(prose, length):
    assert read_paste(f"{CHART}\n{prose}").length.length == length


@pytest.mark.parametrize(
    ("row", "rolls"),
    [
        ("8-9 base on balls", ["8", "9"]),
        ("8 base on balls\n9 base hit", ["8"]),
        ("8, 9 Base on Balls", ["8", "9"]),
        ("8 to 9 base on balls", ["8", "9"]),
    ],
)
def test_a_result_may_begin_with_the_word_base(row, rolls):
    grid = grid_of(agreed(f"2-7 Out\n{row}\n10-12 HR").rules.tables["at_bat"])
    assert [roll for roll, cell in grid.cells.items() if cell.outcome == "walk"] == rolls


@pytest.mark.parametrize("form", ["{},{}: {:14}", "{}-{} {:14}", "{}-{} = {}\t", "{}/{} {}, "])
def test_lists_side_by_side_are_one_chart(form):
    words = ["home run", "single", "fly out", "base on balls", "ground out"]
    outcomes = ["home_run", "single", "fly_out", "walk", "ground_out"]
    pairs = [(a, b) for a in range(1, 7) for b in range(a, 7)]
    cells = [form.format(a, b, words[(a + b) % 5]) for a, b in pairs]
    text = "\n".join("".join(cells[line::7]).strip(", ") for line in range(7))
    grid = grid_of(agreed(text).rules.tables["at_bat"])
    assert {roll: cell.outcome for roll, cell in grid.cells.items()} == {
        f"{a}-{b}": outcomes[(a + b) % 5] for a, b in pairs
    }


@pytest.mark.parametrize(("other", "guess"), [("Out", None), ("Strike", "foul_strike")])
def test_a_foul_is_asked_about(other, guess):
    found = read_paste(f"1 HR\n2 Foul Ball\n3-6 {other}")
    assert (found.questions, found.text) == ([("Foul Ball", guess)], None)


def test_several_charts_are_told_apart():
    found = read_paste(FOUR_CHARTS)
    assert found.notes[0].startswith("These are 4 charts: Pitcher's die, Star hitter, Steady")
    assert found.questions == [("Good pitch", OWN_CHART), ("Foul ball", "foul_strike")]
    rules = agreed(FOUR_CHARTS).rules
    assert [table.by for table in rules.tables.values()] == ["defense", *["offense"] * 3]
    assert not validate(rules).diagnostics


def test_a_chart_may_be_left_out_or_be_led_to_by_name():
    alone = agreed(FOUR_CHARTS, unused=["chart 1", "chart 3", "chart 4"]).rules
    assert [*alone.tables] == ["at_bat"] and not alone.players
    text = "At bat\n1-4 Out\n5 Walk\n6 Roll on the hit chart\n\nHit chart\n1-4 1B\n5 2B\n6 HR"
    assert read_paste(text).questions == [("Roll on the hit chart", "chart 2")]
    assert analyze(agreed(text).rules).figures()["avg"] == pytest.approx(1 / 5)


def test_each_chart_may_be_given_other_dice():
    assert (
        read_paste(FOUR_CHARTS, {"chart 2": "d8"})
        .notes[1]
        .startswith("No result was given for 7 or 8 on Star hitter.")
    )
    with pytest.raises(UsageError, match='"5-6" cannot come up') as raised:
        read_paste(FOUR_CHARTS, {"chart 2": "d4"})
    assert raised.value.dice == ("chart 2", "d4")


def test_columns_of_results_are_kinds_of_batter():
    text = "Roll\tSlugger\tWeak hitter\n1\tHR\t1B\n2-3\t2B\tK\n4-6\tOut\tOut"
    lineup = agreed(text).rules.sides[0].lineup
    assert [batter.attributes["chart"] for batter in lineup[:2]] == ["slugger", "weak_hitter"]


def test_too_many_charts_are_refused():
    with pytest.raises(UsageError, match="21 charts here, more than the limit of 20"):
        read_paste("Next\n1-2 HR\n3 1B\n4-6 Out\n\n" * 21)
