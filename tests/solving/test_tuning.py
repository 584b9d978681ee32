"""Tuned charts, against every chart that there is and against the files that are written."""

import json
from collections import Counter
from itertools import combinations_with_replacement
from pathlib import Path

import pytest

import dicerules
from dicerules import RulesError, UsageError
from dicerules.graph.size import TooLarge
from dicerules.play.game import endless
from dicerules.render.reports.tuning import verdict
from dicerules.tuning import trials
from dicerules.tuning.goals import read_goal
from dicerules.tuning.trials import Trials
from helpers import cli

GAME = """
name: Porch
game: {{innings: 1, max_runs: 2, walk_off: no, ends: {{length: inning >= innings}}}}
turn: {turn}
tables:
  {tables}
outcomes:
  single: batter to first; runners advance 1
  home_run: runners score; batter scores
  walk: batter to first; forced runners advance 1
  out: batter out
{more}
"""
D12 = "at_bat: {dice: d12, rows: {1: home_run, 2-4: single, 5: walk, 6-12: out}}"
D6 = "at_bat: {dice: d6, rows: {1-2: single, else: out}}"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def porch(tables=D12, more="", turn="roll at_bat", **how):
    Path("porch.yaml").write_text(GAME.format(tables=tables, more=more, turn=turn))
    return dicerules.load("porch.yaml", **how)


def changed(found):
    return {roll: change.after for change in found.changes for roll in change.rolls}


def written(name="new.yaml", **how):
    return dicerules.analyze(dicerules.load(name, **how)).figures()


def by_hand(mix):
    hits, at_bats = mix["single"] + mix["home_run"], 12 - mix["walk"]
    slugged = mix["single"] + 4 * mix["home_run"]
    return {"avg": hits / at_bats, "obp": (hits + mix["walk"]) / 12, "slg": slugged / at_bats}


@pytest.mark.parametrize(
    "target",
    [
        {"avg": 0.25, "obp": 0.32, "slg": 0.41},
        {"avg": 0.4, "obp": 0.3},
        {"slg": 0.25},
    ],
)
@pytest.mark.parametrize("may_drop", [False, True])
def test_no_chart_is_nearer_and_none_as_near_changes_fewer_rolls(target, may_drop):
    first = Counter(home_run=1, single=3, walk=1, out=7)
    mixes = map(Counter, combinations_with_replacement(first, 12))
    least, fewest = min(
        (round(max(abs(by_hand(mix)[n] / target[n] - 1) for n in target), 9), (mix - first).total())
        for mix in mixes
        if mix["out"] and (may_drop or len(mix) == len(first))
    )
    found = dicerules.tune(porch(), target, within=1e-6, may_drop=may_drop)
    assert found.miss == pytest.approx(least, abs=1e-6)
    assert len(changed(found)) == fewest


def test_marshalls_game_comes_within_5_percent():
    target = {"runs": 4.5, "avg": 0.25, "obp": 0.32, "slg": 0.41}
    found = dicerules.tune(
        dicerules.load("marshall"), target, output="new.yaml", within=0.05, may_drop=True
    )
    figures = written()
    assert all(abs(figures[name] / wanted - 1) < 0.05 for name, wanted in target.items())
    assert [one.after for one in found.figures] == [figures[name] for name in target]
    assert found.figures[1].before == pytest.approx(15 / 32, abs=0.01)
    assert found.met and dicerules.validate("new.yaml").proved


def test_coarse_dice_are_named_and_a_follow_up_roll_mends_them():
    found = dicerules.tune(porch(D6), {"avg": 0.25})
    assert found.coarse and "too coarse" in verdict(found)
    found = dicerules.tune(porch(D6), {"avg": 0.25}, split=3, output="new.yaml")
    assert [*changed(found).values()] == ["{dice: d6, rows: {1-3: single, 4-6: out}}"]
    assert written()["avg"] == pytest.approx(0.25)
    assert cli("validate", "--strict", "new.yaml").exit_code == 0


def test_a_tuned_file_is_tuned_again_and_keeps_its_follow_up_rolls():
    dicerules.tune(porch(D6), {"avg": 0.25}, split=1, output="first.yaml")
    found = dicerules.tune(dicerules.load("first.yaml"), {"avg": 5 / 12}, output="new.yaml")
    assert [*changed(found).values()] == ["single"] and found.rules.name == "Porch, tuned"
    assert written()["avg"] == pytest.approx(5 / 12)


def test_a_game_that_is_near_enough_is_left_alone():
    found = dicerules.tune(porch(D6), {"avg": 0.33}, within=0.02)
    assert (found.changes, found.tried) == ((), 1) and "already" in verdict(found)


def test_a_target_out_of_reach_gets_the_nearest_chart_that_ends():
    found = dicerules.tune(porch(D6), {"avg": 0})
    assert found.met and found.lost == {"at_bat": ("single",)}
    found = dicerules.tune(porch(D6, settings={"outs": 1, "max_runs": "unlimited"}), {"slg": 3})
    assert found.figures[0].after == pytest.approx(5 / 6)  # six singles would never end
    assert not found.coarse and "out of these charts' reach" in verdict(found)


def test_the_dice_are_not_blamed_for_a_target_that_no_dice_could_reach():
    """The cap on runs allows two a game."""
    found = dicerules.tune(porch(), {"runs": 2.5})
    assert not found.met and not found.coarse


def test_a_year_keeps_the_home_runs_that_its_averages_alone_would_give_up():
    averages = "runs=.1,avg=.18,obp=.25,slg=.18"
    assert "home_run" in dicerules.tune(porch(), averages, may_drop=True).lost["at_bat"]
    found = dicerules.tune(porch(), f"1968,{averages}", may_drop=True)
    assert found.after.figures()["home_runs"] > 0 and len(found.figures) == 4


def test_only_a_result_of_which_none_is_wanted_loses_its_last_roll():
    found = dicerules.tune(porch(), {"walks": 0, "slg": 0.01})
    assert found.lost == {"at_bat": ("walk",)}
    assert found.figures[1].after == pytest.approx(5 / 12)  # a single and a home run
    assert set(found.spared) == {"single", "home_run"}


def test_a_result_moves_to_a_rarer_roll_and_those_that_play_alike_all_stay():
    rows = "{2: batter out, 3-6: out, 7: home_run, 8-12: out}"
    found = dicerules.tune(porch(f"at_bat: {{dice: 2d6, rows: {rows}}}"), {"avg": 0.001})
    assert found.figures[0].after == pytest.approx(1 / 36) and not found.lost


def test_a_figure_that_cannot_move_does_not_spoil_the_others():
    found = dicerules.tune(porch(D6), {"stolen_bases": 1, "avg": 0.5})
    assert found.stuck == ("stolen_bases",) and not found.met
    assert found.figures[1].after == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("pin", "moved"),
    [("1", "234"), ("Home Run", "234"), ("at_bat: 1-3", "4"), (["single", "walk"], "1")],
)
def test_what_is_pinned_stays(pin, moved):
    found = dicerules.tune(porch(), {"slg": 0.01}, pins=pin, may_drop=True)
    assert {roll for roll in changed(found) if int(roll) < 5} == set(moved)


def test_a_pinned_outcome_gains_no_roll():
    assert "walk" in changed(dicerules.tune(porch(), {"walks": 0.8}, within=0.3)).values()
    assert (
        "walk"
        not in changed(dicerules.tune(porch(), {"walks": 0.8}, within=0.3, pins="walk")).values()
    )


def test_only_the_tables_that_are_picked_change():
    tables = "at_bat: {dice: d4, rows: {1: out, else: roll swing}}\n  " + D6.replace(
        "at_bat", "swing"
    )
    for table, wanted in (("at_bat", 1 / 6), ("swing", 1 / 8)):
        found = dicerules.tune(porch(tables), {"avg": wanted}, tables=table)
        assert found.met and {change.table for change in found.changes} == {table}


RATED = "attributes: {eye: {type: number}}\nplayers: {A: {eye: 1}, B: {eye: 2}}\nlineup: [A, B]"
SHAPES = {
    "a list": ("at_bat: {dice: d4, rows: [single, single, out, out]}", ""),
    "faces": ("at_bat: {dice: 2d2, read: unordered, rows: {1-2: out, else: single}}", ""),
    "digits": ("at_bat: {dice: 2d2, read: digits, rows: {11-12: single, 21+: out}}", ""),
    "below zero": ("at_bat: {dice: d4 - 5, rows: {-4 to -3: single, else: out}}", ""),
    "bounds": ("at_bat: {dice: d4, rows: {up to 2: single, up to 4: out}}", ""),
    "whole effects": (
        'at_bat: {dice: d4, rows: {1-2: single, 3-4: "if outs > 0 then out else out\\nnothing"}}',
        "",
    ),
    "words": (
        "at_bat: {dice: top, rows: {'no, Null': single, else: out}}",
        "dice: {top: ['no', 'Null', red, blue]}",
    ),
    "two parts": (
        "at_bat: {dice: {red: d2, white: d2}, rows: {1-2: {1: single, 2: out}}}",
        "",
    ),
    "columns": (
        "at_bat: {dice: d4, keys: [outs], rows: {1-2: {0: single, else: single},"
        " 3-4: {0: out, else: out}}}",
        "",
    ),
    "a lookup": (
        "at_bat: {dice: {line: d4, spare: d2}, keys: [spare], rows: {else: look up card}}\n"
        "  card: {keys: [line], rows: {1-2: single, 3-4: out}}",
        "",
    ),
    "rated dice": (
        "at_bat: {dice: d4 + batter.eye - batter.eye, rows: {1-2: single, 3+: out}}",
        RATED,
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_of_chart_goes_from_half_hits_to_a_quarter(shape):
    found = dicerules.tune(porch(*SHAPES[shape]), {"avg": 0.25}, output="new.yaml")
    assert found.figures[0].before == pytest.approx(0.5)
    assert written()["avg"] == pytest.approx(0.25)
    assert cli("validate", "--strict", "new.yaml").exit_code == 0


def test_the_changed_rolls_of_a_throw_in_two_parts_are_given_as_runs():
    chart = "at_bat: {dice: {red: d4, white: d4}, rows: {1-3: {1-2: single, 3-4: out}, 4: out}}"
    (change,) = dicerules.tune(porch(chart), {"avg": 0}).changes
    assert change.key == "1-3 and 1-2"


def test_rolls_that_a_rating_decides_stay():
    rules = porch(
        "at_bat: {dice: d6, rows: {up to batter.eye: walk, up to 4: single, else: out}}", RATED
    )
    assert changed(dicerules.tune(rules, {"avg": 0}, pins="eye")).keys() == {"3", "4"}


def test_the_file_needs_no_flags_and_finds_the_game_from_another_folder():
    Path("house.yaml").write_text(
        "overlay: {}\noutcomes: {single: batter to second; runners score}"
    )
    Path("out").mkdir()
    rules = porch(D6, overlays="house.yaml", settings={"Outs": 2})
    found = dicerules.tune(rules, {"avg": 0.5}, output=Path("out/new.yaml").absolute())
    assert "extends: [../porch.yaml, ../house.yaml]" in found.text.replace('"', "")
    assert written("out/new.yaml")["runs"] == found.after.figures()["runs"]
    assert dicerules.load("out/new.yaml").game.outs == 2


def test_a_chart_that_fails_under_another_choice_is_passed_over():
    more = """
counters: {hit: {per: plate_appearance}}
choices:
  dare:
    by: offense
    options: {stay: nothing, go: hit = 1; hit = 1 / (ticket - 2) + 1}
    default: stay
""".replace("counters: {", "counters: {ticket: {per: plate_appearance}, ")
    tables = """at_bat: {dice: {d: d3}, rows: {1: ticket = d; choose dare; single, else: out}}"""
    found = dicerules.tune(porch(tables, more), {"avg": 2 / 3}, pins="3")
    assert found.tried > 1 and found.report.proved and "2" not in changed(found)


def test_a_game_too_large_to_solve_is_simulated(monkeypatch):
    def too_large(rules, *_):
        raise TooLarge(rules.at, "it is")

    monkeypatch.setattr(trials, "Odds", too_large)
    found = dicerules.tune(porch(D6), {"avg": 0.5}, games=200, output="new.yaml")
    assert not found.after.exact and (found.after.games, found.after.seed) == (1_000, 2)
    assert written()["avg"] == pytest.approx(0.5)


def test_ctrl_c_writes_the_best_so_far(monkeypatch):
    measure, tried = trials.Trials.measure, []

    def impatient(self, plan):
        if tried:
            raise KeyboardInterrupt
        tried.append(plan)
        return measure(self, plan)

    porch()
    monkeypatch.setattr(trials.Trials, "measure", impatient)
    result = cli("tune", "porch.yaml", "--target", "avg=.6", "-o", "new.yaml")
    assert result.exit_code == 130 and "best chart so far" in result.stderr
    assert written()["avg"] == pytest.approx(5 / 11)


def test_the_command_prints_the_figures_and_the_rows():
    porch(D6)
    printed = " ".join(cli("tune", "porch.yaml", "--target", "avg=.5").stdout.split())
    assert "Batting average .333 .500 .500 0.0%" in printed and "at_bat 3 out single" in printed
    found = json.loads(cli("tune", "porch.yaml", "--target", "avg=.5", "--format", "json").stdout)
    assert found["met"] and found["proved"] and found["changes"][0]["rolls"] == ["3"]
    assert [path.name for path in Path().iterdir()] == ["porch.yaml"]


@pytest.mark.parametrize(
    ("name", "code"), [("porch.yaml", "file-exists"), ("no/new.yaml", "unwritable-file")]
)
def test_a_name_that_will_not_do_is_refused_before_the_search(name, code):
    rules, text = porch(), Path("porch.yaml").read_text()
    with pytest.raises(RulesError, match=code):
        dicerules.tune(rules, 1968, output=name, progress=lambda *_: pytest.fail("it searched"))
    assert Path("porch.yaml").read_text() == text


def test_an_unsound_game_is_refused():
    with pytest.raises(RulesError):
        dicerules.tune(porch(D6.replace("single", "batter to first")), 1968, output="new.yaml")
    assert not Path("new.yaml").exists()


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        (1968, {"runs": 3.42, "avg": 0.237, "obp": 0.299, "slg": 0.34}),
        (
            "1968, runs=4, HR",
            {"runs": 4, "avg": 0.237, "obp": 0.299, "slg": 0.34, "home_runs": 0.61},
        ),
        ("Runs = 4.5 AVG: 0.250;", {"runs": 4.5, "avg": 0.25}),
        (
            "win home=54 %,outcomes.walk=3,left on base=7",
            {"win_home": 0.54, "outcomes.walk": 3, "left_on_base": 7},
        ),
    ],
)
def test_targets_are_read_as_people_type_them(typed, wanted):
    assert read_goal(typed, porch()).wanted == wanted


def test_figures_of_one_side_and_of_outcomes():
    target = "avg_home=.5,outcomes.single=3,plate_appearances=12,runs_per_inning=1"
    before = [
        one.before
        for one in dicerules.tune(
            porch(D6, settings={"max_runs": "unlimited"}), target, within=0.99
        ).figures
    ]
    assert before[:3] == pytest.approx([1 / 3, 1.5, 9])


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--target=", "empty"),
        ("--target=rusn=4", 'Did you mean "runs"'),
        ("--target=runs", "no value"),
        ("--target=runs=4,5", "with a point"),
        ("--target=runs=nan", "Give a number"),
        ("--target=runs=-1", "from 0"),
        ("--target=runs=5%", "count"),
        ("--target=runs=4,runs=5", "twice"),
        ("--target=avg=250", 'Did you mean ".250"'),
        ("--target=tie=5", 'Did you mean "5%"'),
        ("--target=1850", "Give a year from"),
        ("--target=1968 --target=1969", "more than one year"),
        ("--target=1968 --table=atbta", 'Did you mean "at_bat"'),
        ("--target=1968 --pin=singel", 'Did you mean "single"'),
        ("--target=1968 --pin=13", "no roll or result"),
        ("--target=1968 --pin=1-12", "Pin fewer"),
        ("--target=1968 --split=21", "limit of 20"),
        ("--target=1968 --within=near", "percentage"),
        ("--target=1968 --within=nan", "less than 100%"),
        ("--target=1968 --games=1", "from 100 games"),
    ],
)
def test_a_wrong_call_says_what_to_change(flags, said):
    porch()
    result = cli("tune", "porch.yaml", *flags.split())
    assert result.exit_code == 2 and said in " ".join(result.stderr.split())


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ("at_bat: {dice: d6, rows: {else: out}}", "no chart to tune"),
        ("at_bat: {dice: 5d6, read: ordered, rows: {1-1-1-1-1: walk, else: out}}", "2,000 cells"),
    ],
)
def test_a_game_that_cannot_be_tuned_says_so(table, said):
    with pytest.raises(UsageError, match=said):
        dicerules.tune(porch(table), 1968)


def test_a_chart_whose_whole_sum_never_ends_is_passed_over(monkeypatch):
    confirmed, asked = Trials.confirmed, []

    def first_is_endless(self, summary):
        asked.append(summary)
        if len(asked) == 1:
            raise dicerules.RulesError(endless(summary.rules, "game", "it goes on"))
        return confirmed(self, summary)

    monkeypatch.setattr(Trials, "confirmed", first_is_endless)
    found = dicerules.tune(porch(D6), {"avg": 0.25})
    assert found.after.rules is asked[1].rules is not asked[0].rules
