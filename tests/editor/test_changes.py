"""A change on the grid or the diamond is the least change to the text that has that effect."""

import random
from collections import Counter
from itertools import product
from math import hypot, log

import pytest

from dicerules import resources, validate
from dicerules.diagnostics import UsageError
from dicerules.editor.draft import read_draft
from dicerules.editor.grids import fill, grid_of, layout, with_cells
from dicerules.editor.paste import read_paste
from dicerules.editor.running import OUT, Running, forced, running_of, sent, with_running
from dicerules.editor.starts import DICE, blank_game, copy_of
from dicerules.editor.tuning import tuned
from dicerules.editor.usual import own_outcome
from dicerules.editor.yaml_text import put, remove

PORCH = """\
# Grandad's game
name: Porch   # as he called it
tables:
    at_bat:
        dice: 2d6
        rows:
            2: Home Run   # snake eyes
            # the middle
            3-8: out
            9, 11: single

            10, 12: out
outcomes:
    Home Run: runners score; batter scores
    single:
        label: Base knock  # his words
        do: batter to first; runners advance 1
    out: batter out
"""
SHORT = "game: {innings: 1}\n"  # as quick to solve as can be, with the same averages


def draft(text=PORCH, **others):
    return read_draft("porch.yaml", text, {f"{name}.yaml": text for name, text in others.items()})


def cells(draft, table="at_bat"):
    return {r: c.outcome for r, c in grid_of(draft.so_far.rules.tables[table]).cells.items()}


@pytest.mark.parametrize(
    ("rolls", "outcome", "changes"),
    [
        (["9", "11"], "out", {"11: single": "11: out"}),
        (["5"], "single", {"3-8:": "3-4, 6-8:", "9, 11:": "5, 9, 11:"}),
        (["3", "4"], "home_run", {"3-8:": "5-8:", " 2: Home": " 2-4: Home"}),
        (["7"], "out", {}),
        (
            ["8"],
            "walk",
            {
                "3-8: out\n": "3-7: out\n            8: walk\n",
                "batter out\n": "batter out\n    walk: batter to first; forced runners advance 1\n",
            },
        ),
        (
            ["2"],
            "single",
            {"Home Run   #": "single   #", "    Home Run: runners score; batter scores\n": ""},
        ),
    ],
)
def test_only_the_rows_concerned_change(rolls, outcome, changes):
    wanted = PORCH
    for old, new in changes.items():
        wanted = wanted.replace(old, new)
    assert fill(draft(), "at_bat", rolls, outcome).source.text == wanted


def test_an_extended_game_is_overridden_and_not_changed():
    changed = fill(draft("extends: marshall # the old one"), "at_bat", ["1-1"], "home_run")
    assert changed.source.text == (
        "extends: marshall # the old one\n\ntables:\n  at_bat:\n    rows:\n      1-1: home_run\n"
    )


@pytest.mark.parametrize(
    "text",
    [
        PORCH,
        "tables: {at_bat: {dice: d6, rows: {1-5: out, 6: x}}} # note\noutcomes: {out: batter out}",
        "tables:\n  at_bat:\n    dice: d6 - 3\n    rows: {\n      else: batter out, # note\n    }",
        "tables:\n  at_bat:\n    dice: d4\n    rows:\n      1+: |  \n        batter out\n# note\n",
        "tables:\n  at_bat:\n    dice: d4\n    rows: [batter out, x, y, z] # note\n",
        "extends: marshall\ntables:\n  at_bat:\n    rows: # note\n",
        *(blank_game(DICE[name]) for name in ("2d6 unordered", "2d6 digits")),
    ],
)
def test_any_run_of_changes_gives_the_chart_that_was_clicked(text):
    dice, now = random.Random(1), draft(text)
    wanted = cells(now)
    for _ in range(8):
        start = dice.randrange(len(wanted))
        rolls = [*wanted][start : start + dice.randint(1, 3)]
        outcome = dice.choice(["single", "walk", "out"])
        now, wanted = fill(now, "at_bat", rolls, outcome), wanted | dict.fromkeys(rolls, outcome)
        assert cells(now) == wanted
    assert now.source.text.count("#") == text.count("#")


def test_rows_that_two_charts_share_are_left_alone():
    text = "tables:\n  a: {dice: d4, rows: &r {1-4: batter out}}\n  b: {dice: d4, rows: *r}\n"
    for table in "ab":
        with pytest.raises(UsageError, match="shared"):
            fill(draft(text), table, ["1"], "single")


def test_an_outcome_of_ones_own_never_takes_a_name_that_is_in_use():
    meaning = own_outcome("Single", "double", ["single_2"])
    rules = fill(draft(), "at_bat", ["3"], meaning).rules
    assert (rules.outcomes["single_3"].label, rules.outcomes["single_3"].scored_as) == (
        "Single",
        "double",
    )


def test_two_dice_make_a_square():
    grid = grid_of(draft(blank_game(DICE["2d6 unordered"])).rules.tables["at_bat"])
    assert layout(grid)[3] == ["3", None, None, "3-3", "3-4", "3-5", "3-6"]
    assert (grid.cells["3-3"].chance, grid.cells["3-4"].chance) == (1 / 36, 2 / 36)


@pytest.mark.parametrize("game", ["marshall", "double_play_by_colour"])
def test_a_copy_of_a_bundled_game_is_sound_and_has_no_examples_to_break(game):
    rules = draft(copy_of(game)).rules
    assert rules.name.startswith("My ") and not rules.examples
    assert validate(rules).ok


def test_every_bundled_game_can_be_copied():
    assert all(draft(copy_of(game)).rules for game in resources.bundled_games())


@pytest.mark.parametrize(
    ("effect", "running"),
    [
        ("batter to second; runners advance 2", Running((2, 3, 4, 4))),
        ("batter out; first out; third scores", Running((OUT, OUT, 2, 4))),
        ("batter to first; forced runners advance 1", forced(1)),
        ("third scores; batter out", None),
        ("batter out; forced runners advance 1", forced(OUT)),
        ("batter out; lead runner out", Running((OUT, 1, 2, 3), lead_outs=1)),
        ("batter out; lead 2 runners out", Running((OUT, 1, 2, 3), lead_outs=2)),
        ("batter out; runners advance 1; lead runner out", None),
        ("batter to second; forced runners advance 1", None),
        ("batter out; if third then third scores", None),
    ],
)
def test_the_diamond_shows_only_what_it_can_write_back(effect, running):
    rules = draft(PORCH.replace("out: batter out", f"out: {effect}")).rules
    assert running_of(rules.outcomes["out"].effect) == running


def test_whatever_is_set_on_the_diamond_is_read_back_and_puts_nobody_on_a_taken_base():
    small = draft("tables: {t: {dice: d4, rows: {1: x, else: batter out}}}\noutcomes: {x: nothing}")
    reached = {Running((OUT, 1, 2, 3))}
    for mover in range(4):
        for running, end in product([*reached], range(OUT, 5)):
            if end == OUT or end >= min(4, max(mover, 1 + max(running.ends[:mover], default=OUT))):
                reached.add(sent(running, mover, end))
    assert len(reached) > 70
    for running in reached:
        on_base = [end for end in running.ends if 0 < end < 4]
        assert on_base == sorted(set(on_base))
        assert running_of(with_running(small, "x", running).rules.outcomes["x"].effect) == running


def test_base_running_keeps_an_outcomes_label():
    two = Running((1, 3, 4, 4))
    assert with_running(draft(), "single", two).source.text == PORCH.replace(
        "advance 1", "advance 2"
    )
    changed = with_running(draft("extends: base.yaml\n", base=PORCH), "single", two)
    assert changed.rules.outcomes["single"].label == "Base knock"


def test_a_value_stays_text():
    odd = 'a: "b" #c\\ {d}, *e'
    for text in ("name: x\n", "name: >\n  x\n", "name:\n", "{name: x}", "{}"):
        assert draft(put(text, ["name"], odd)).so_far.document.prose("name") == odd


def test_a_key_is_removed_with_its_value():
    assert remove("a:\n- {b: [c]}\n- d # e\n# f\ng: h\n", ["a"]) == "# f\ng: h\n"
    assert remove("a: {b: c, d: e}", ["a", "d"]) == "a: {b: c}"


def test_tuning_changes_the_file_in_place():
    """Without walks, a batting average is the share of the 36 throws that are hits."""
    text = PORCH.replace("10, 12: out", "10, 12: batter out; runners advance 1")
    changed, found = tuned(draft(text + SHORT), {"avg": 9 / 36})
    grid = grid_of(changed.rules.tables["at_bat"])
    hits = [cell.chance for cell in grid.cells.values() if cell.outcome in ("single", "home_run")]
    assert found.changes and sum(hits) == pytest.approx(9 / 36)
    assert changed.source.text.count("#") == text.count("#")


def test_a_cell_may_be_a_whole_effect():
    changed = with_cells(draft(), "at_bat", ["3"], 'batter out; if bases is "loaded" then out')
    assert grid_of(changed.rules.tables["at_bat"]).cells["3"].row.cell.statements[1].condition


def test_tuning_leaves_a_home_run_and_a_single_on_the_chart():
    """No hits at all would be nearer."""
    text = PORCH.replace("2: Home Run", "2, 11: Home Run").replace("9, 11:", "9:")
    changed, _ = tuned(draft(text + SHORT), {"slg": 0.001})
    assert [roll for roll, outcome in cells(changed).items() if outcome != "out"] == ["2", "12"]


def test_tuning_spares_a_rare_result_of_the_authors_own():
    own = own_outcome("Dog's got it!", "single", [])
    changed, _ = tuned(fill(draft(PORCH + SHORT), "at_bat", ["12"], own), {"avg": 0.001})
    assert {r: o for r, o in cells(changed).items() if o != "out"} == {
        "2": "home_run",
        "11": "single",
        "12": "dogs_got_it",
    }


def test_odd_plays_stay_but_get_no_more_rolls():
    """Errors would raise the runs, and leave the batting average where it is wanted."""
    text = read_paste("1 HR\n2 E\n3 3B\n4-5 1B\n6-20 Out").text
    short = draft(text.replace("innings: 9", "innings: 1"))
    after = [*cells(tuned(short, {"runs": 0.9, "avg": 0.2})[0]).values()]
    assert (after.count("error"), after.count("triple")) == (1, 1)


def test_no_one_click_comes_nearer_to_all_the_figures_and_one_out_of_reach_spoils_none():
    """In a half-inning there are 3 / (share of outs) batters, so these are worked out by hand."""
    wanted = {"avg": 0.25, "obp": 0.32, "home_runs": 0.01, "walks": 0.4, "strikeouts": 0.65}
    rows = "1-2 HR\n3-7 1B\n8-11 BB\n12 K\n13-20 Out"
    shape = "innings: 1\n  walk_off: no\n  ends: {decided: inning >= 1}"
    text = read_paste(rows).text.replace("innings: 9", shape)
    mix = Counter(cells(tuned(draft(text), wanted)[0]).values())

    def badness(mix):
        hits, batters = mix["single"] + mix["home_run"], 3 / (mix["out"] + mix["strikeout"])
        figures = {"avg": hits / (20 - mix["walk"]), "obp": (hits + mix["walk"]) / 20}
        figures |= {f"{name}s": mix[name] * batters for name in ("home_run", "walk", "strikeout")}
        return sum(hypot(log(figures[name] / wanted[name]), 0.15) for name in wanted)

    assert (mix["home_run"], mix["walk"], mix["strikeout"]) == (1, 2, 3)
    clicks = [mix - Counter([a]) + Counter([b]) for a in mix if mix[a] > 1 for b in mix]
    assert badness(mix) == min(map(badness, clicks))


def test_a_second_roll_becomes_a_chart_of_its_own():
    """No totals of two dice make half a throw in 36."""
    changed, _ = tuned(draft(PORCH + SHORT), {"avg": 4.5 / 36}, split=1)
    main, second = map(grid_of, changed.rules.tables.values())

    def hits(grid):
        return sum(c.chance for c in grid.cells.values() if c.outcome in ("single", "home_run"))

    rolled_again = sum(cell.chance for cell in main.cells.values() if not cell.outcome)
    assert hits(main) + rolled_again * hits(second) == pytest.approx(4.5 / 36)


def test_a_result_that_is_aimed_at_is_not_given_up_for_the_other_figures():
    """With no home run the worst miss would be 100%, and with one it is far more."""
    text = read_paste("1 HR\n2-3 1B\n4-6 Out").text.replace("innings: 9", "innings: 1")
    changed, _ = tuned(draft(text), {"slg": 0.3, "home_runs": 0.07})
    assert cells(changed)["1"] == "home_run"
