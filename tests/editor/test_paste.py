"""Charts as people paste them. Each is held against the chart that a person would read in it."""

import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicerules import box_score, play, validate
from dicerules.diagnostics import UsageError
from dicerules.editor.draft import read_draft
from dicerules.editor.grids import grid_of
from dicerules.editor.paste import read_paste
from dicerules.editor.pasted.cells import PasteError
from dicerules.editor.usual import usual
from dicerules.render.rulebook.layout import rulebook_html
from helpers import ROOT
from pasting import agreed

LIST = [
    *[("2", "Home run"), ("3", "2B"), ("4, 10", "BB"), ("5-6", "Ground out")],
    *[("7", "K"), ("8", "Fly-out"), ("9 or 11", "1B"), ("12", "Double play (DP)")],
]
OUTCOMES = ["home_run", "double", "walk", "ground_out", "ground_out", "strikeout", "fly_out"]
OUTCOMES += ["single", "walk", "single", "double_play"]
TOTALS = {str(total): outcome for total, outcome in enumerate(OUTCOMES, 2)}
WORDS = {"HR": "home_run", "1B": "single", "K": "strikeout", "Fly out": "fly_out", "BB": "walk"}
FACES = range(1, 7)


def word(first, second):
    return [*WORDS][(first + 2 * second) % 5]


def chart(text, **answers):
    rules = read_draft("game.yaml", read_paste(text, **answers).text).so_far.rules
    return {roll: cell.outcome for roll, cell in grid_of(rules.tables["at_bat"]).cells.items()}


def lines(form, pairs=LIST):
    return "\n".join(form.format(*pair) for pair in pairs)


@pytest.mark.parametrize(
    "text",
    [
        *map(lines, ["{}\t{}", "{} {}", "{}: {}", "{} - {}", "{} = {}", "{}    {}", "{};{}"]),
        *map(lines, ['"{}","{}"', "| {} | **{}** |", "• {} – {}", "Roll {}: {}.", "\t{}\t{}\t\t"]),
        *map(lines, ["{}\n{}\n", "{}\u00a0{}\r", "{}. {}", "{},{}", "{} {}\n"]),
        "Porch Ball\n\nRoll\tResult\n" + lines("{}\t{}"),
        "| Roll | Result |\n|---|:--|\n" + lines("| {} | {} |"),
        lines("{}\t{}\t8.3%"),
        lines("{}\t{}").upper().replace("-", "–"),
        "Roll\t" + "\t".join(r for r, _ in LIST) + "\nPlay\t" + "\t".join(p for _, p in LIST),
        lines("{}\t{}\t\t{}\t{}", [a + b for a, b in zip(LIST[:4], LIST[4:], strict=True)]),
        lines("{1}\t{0}"),
        lines("{};{};checked"),
        lines("{}\t{}").replace("Home run", '"Home\nrun"'),
    ],
)
def test_a_list_is_read_however_it_is_laid_out(text):
    assert chart(text) == TOTALS


@pytest.mark.parametrize(
    ("top", "row"),
    [
        ("\t1\t2\t3\t4\t5\t6\n", "{}\t{}\t{}\t{}\t{}\t{}\t{}"),
        ("1\t2\t3\t4\t5\t6\n", "{}\t{}\t{}\t{}\t{}\t{}\t{}"),
        ("Red / white,1,2,3,4,5,6\n", "{},{},{},{},{},{},{}"),
        ("\t\tSecond die\n\t\t1\t2\t3\t4\t5\t6\n", "\t{}\t{}\t{}\t{}\t{}\t{}\t{}"),
        ("| |1|2|3|4|5|6|\n|-|-|-|-|-|-|-|\n", "|{}|{}|{}|{}|{}|{}|{}|"),
        ("   1  2  3  4  5  6\n", "{}  {}  {}  {}  {}  {}  {}"),
        ("  1  2  3  4  5  6\n", "{} {}  {}  {}  {}  {}  {}"),
        ("", "{1}\t{2}\t{3}\t{4}\t{5}\t{6}"),
    ],
)
def test_a_grid_has_the_first_die_down_the_side(top, row):
    text = top + lines(row, [(a, *(word(a, b) for b in FACES)) for a in FACES])
    assert chart(text) == {f"{a}-{b}": WORDS[word(a, b)] for a in FACES for b in FACES}


@pytest.mark.parametrize(
    "form", ["{}-{} {}", "{}\t{}\t{}", "{},{},{}", "({}, {}) {}", "{} & {}: {}"]
)
@pytest.mark.parametrize("ordered", [True, False])
def test_pairs_are_ordered_only_if_both_orders_are_given(form, ordered):
    pairs = [(a, b, word(a, b)) for a in FACES for b in FACES if ordered or a <= b]
    assert chart(lines(form, pairs)) == {f"{a}-{b}": WORDS[said] for a, b, said in pairs}


def test_half_a_grid_is_unordered():
    rows = [(a, *(word(a, b) if a <= b else "" for b in FACES)) for a in FACES]
    text = "\t1\t2\t3\t4\t5\t6\n" + lines("\t".join(["{}"] * 7), rows)
    assert chart(text) == {f"{a}-{b}": WORDS[word(a, b)] for a in FACES for b in FACES if a <= b}


@pytest.mark.parametrize(
    ("text", "dice", "roll", "outcome"),
    [
        ("1-2 single\n3-6 out", "d6", "2", "single"),
        ("⚀ HR\n⚁ K\n⚂ K\n⚃ K\n⚄ K\n⚅ BB", "d6", "6", "walk"),
        ("11-26 single\n31-65 out\n66 HR", "2d6 digits", "21", "single"),
        ("01-25 single\n26-99 out\n00 HR", "d100", "100", "home_run"),
        ("00-24 single\n25-99 out", "d100", "100", "single"),
        ("1-5 1B\n6-19 out\n20 3B", "d20", "20", "triple"),
        ("3 to 7 walk\n8-15 out\n16+ HR", "3d6", "18", "home_run"),
        ("1 3 base hit\n2 2B\n3-6 out", "d6", "2", "double"),
    ],
)
def test_the_dice_are_told_from_the_rolls(text, dice, roll, outcome):
    assert read_paste(text).charts[0].dice == dice
    assert chart(text)[roll] == outcome


def test_it_asks_about_any_other_words_and_keeps_them_as_text():
    odd = 'Bloop: "single" #1 <b>{x}'
    text = f"My: game\n1\t{odd}\n2\tthird out\n3\tSingle, runners move 2\n4-6\tout"
    found = read_paste(text)
    assert found.text is None
    assert found.questions == [
        (odd, "single"),
        ("third out", "out"),
        ("Single, runners move 2", "single"),
    ]
    rules = agreed(text).rules
    bloop = next(iter(rules.outcomes.values()))
    assert (rules.name, bloop.label, bloop.scored_as) == ("My: game", odd, "single")
    assert not validate(rules).diagnostics


@pytest.mark.parametrize(
    "body",
    [
        lines("{}\t{}").replace("Double play (DP)", "DP*"),
        "\t1\t2\t3\t4\t5\t6\n" + "\n".join(f"{face}\tK\tDP*\tK\tHR\tK\tK" for face in FACES),
    ],
)
def test_a_star_and_its_footnote_reach_the_rulebook(body):
    footnotes = ["* only with a man on first", "House rule: no sliding, {ever}"]
    text = "\n\n".join([body, *footnotes])
    assert read_paste(text).questions == [("DP*", "double_play")]
    rules = agreed(text).rules
    book = html.unescape(rulebook_html(rules))
    assert all(f">{said}<" in book for said in ("DP*", *footnotes))


@pytest.mark.parametrize(
    ("words", "like"),
    [("E-6", "error"), ("F8", "fly_out"), ("Lost ball!", None), ("Ball, outside", "ball")],
)
def test_a_guess_goes_by_what_a_scorer_would_mean(words, like):
    assert read_paste(f"1\t{words}\n2-6\tK").questions == [(words, like)]


def test_a_gap_is_noted_and_left_empty():
    text = lines("{}\t{}").replace(" or 11", "").replace("\n", "\nThe middle\n", 1)
    assert [note[:27] for note in read_paste(text).notes] == [
        "No result was given for 11.",
        "Left out, as neither a roll",
    ]
    assert chart(text) == TOTALS | {"11": None}


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        ("5-6", "6-May", (4, 1), "took for a date"),
        ("12\t", "13\t", (8, 1), '"13" cannot come up with two dice'),
        ("8\t", "7\t", (6, 1), '7 already gives "K", on line 5'),
        ("7\tK", "7\t", (5, 1), '"7" has no result'),
        ("7\t", "seven\t", (5, 1), '"seven" is not a roll'),
        ("7\tK", "7\tK\x1b[0m", (5, 2), "invisible character"),
        ("7\tK", "7\t" + "K" * 300, (5, 2), "limit of 200"),
        ("2\tHome run", "Snake eyes (2) - Home run", (1, 1), "does not begin with its roll"),
        ("12\t", "9" * 150 + "\t", (8, 1), "cannot come up"),
    ],
)
def test_a_cell_that_cannot_be_read_is_named(old, new, place, cause):
    with pytest.raises(PasteError, match=cause) as raised:
        read_paste(lines("{}\t{}").replace(old, new))
    assert (raised.value.cell.line, raised.value.cell.column) == place


def test_a_row_with_too_many_results_is_not_shifted():
    with pytest.raises(PasteError, match='Line 2, column 8: there are 6 columns, and "1B"'):
        read_paste("1 2 3 4 5 6\n1 HR K K Fly out K 1B\n2 K K K K K K\n3 K K K K K K")


def test_a_grid_with_no_results_is_refused():
    with pytest.raises(UsageError):
        read_paste("\t1\t2\t3\t4\nred\tHR\tK\tK\tK\nblue\tK\tK\tK\tK")


def test_every_usual_result_is_sound():
    rows = "\n".join(f"{roll}\t{name}" for roll, name in enumerate(usual(), 1))
    rules = read_draft("game.yaml", read_paste(f"{rows}\n{len(usual()) + 1}-100\tK").text).rules
    assert rules.outcomes.keys() == usual().keys()
    assert not validate(rules).diagnostics


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*'0126-,\t\n\n "|(+²٣\0', "HR", "to", "00", "é"]), max_size=30))
def test_any_paste_gives_a_chart_or_a_reason(pieces):
    try:
        text = "".join(pieces)
        like = {words: "out" for words, _ in read_paste(text).questions}
        draft = agreed(text, like)
    except UsageError:
        return
    assert {found.code for found in draft.problems} <= {"uncovered-roll"}


def test_the_tutorials_chart_asks_what_the_tutorial_says():
    text = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8").split("```")[1]
    found = read_paste(text.removeprefix("text"))
    assert (found.charts[0].dice, found.questions) == ("2d6", [("Can of corn", None)])
    assert "11" in found.notes[0]


def test_balls_and_strikes_are_counted():
    rules = read_draft("game.yaml", read_paste("1-2 Ball\n3-5 Strike\n6 HR").text).rules
    away = box_score(play(rules, rolls="1 1 1 3 3 2, 3 4 5")).away.total
    assert (away.plate_appearances, away.walks, away.strikeouts) == (2, 1, 1)
