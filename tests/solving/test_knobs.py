"""Ratings, players' own cards and options are tuned. The figures can be worked out by hand."""

import json
from pathlib import Path

import pytest

import dicerules
from dicerules.render.reports.tuning import verdict
from dicerules.tuning.trials import Trials
from helpers import cli

GAME = """name: Porch
game: {innings: 1, outs: 1, walk_off: no, ends: inning >= 1}
outcomes:
  single: batter to first; runners advance 1
  home_run: runners score; batter scores
  out: batter out
"""
LADDER = """
attributes: {homer: {max: 100}, hit: {max: 100}}
tables: {swing: {dice: d100, rows: {up to batter.homer: home_run, up to batter.hit: single, else: out}}}
"""  # noqa: E501
CARDS = "attributes: {card: {dice: d20}}\nturn: roll batter.card\n"
CARD = "{1-2: home_run, 3-8: single, else: out}"
OPTIONS = """
options: {reach: 10, lively: no}
tables: {swing: {dice: d20, rows: {up to reach: if lively then home_run else single, else: out}}}
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def porch(more, **how):
    Path("porch.yaml").write_text(GAME + more)
    return dicerules.load("porch.yaml", **how)


def tuned(more, target, **how):
    """The figures are those of the file that is written."""
    found = dicerules.tune(porch(more), target, output="new.yaml", **how)
    figures = dicerules.analyze(rules := dicerules.load("new.yaml")).figures()
    assert found.met and {name: figures[name] for name in target} == pytest.approx(target)
    assert cli("validate", "--strict", "new.yaml").exit_code == 0
    return found, rules


def ratings(rules, *names):
    return [tuple(player.attributes[name] for name in names) for player in rules.sides[0].lineup]


def test_a_rung_of_a_ladder_takes_the_later_rungs_along():
    lineup = "lineup: [{name: 'Al, Jr.', homer: 10, hit: 40}]"
    found, rules = tuned(LADDER + lineup, {"avg": 0.35, "slg": 0.5})
    assert ratings(rules, "homer", "hit") == [(5, 35)]
    assert rules.sides[0].lineup[0].name == "Al, Jr."
    assert [one.name for one in found.adjustments] == ["homer"] and not found.changes
    assert verdict(found).startswith("With 1 rating changed")


def test_every_player_changes_wherever_he_gets_his_ratings():
    more = LADDER.replace("homer: {", "homer: {default: 4, ").replace(
        "hit: {", "hit: {default: 24, "
    )
    more += """players: {big: {homer: 20, hit: 30}, plain: }
teams:
  Owls: {lineup: [big, plain, {kind: big, hit: 50}, {name: Cy, homer: 0}]}
  Jays: {lineup: [plain]}
  Hens: {lineup: [{name: Di, homer: 8, hit: 9}]}
"""
    rules = dicerules.tune(porch(more), {"slg_home": 0.28}, only="homer").rules
    (whole,) = ratings(rules.between(*rules.sides[::-1]), "homer", "hit")
    big, plain, mixed, cy = ratings(rules, "homer", "hit")
    assert whole == plain == (2, 22) and cy == (0, 24)
    assert 8 <= big[0] <= 12 and (big[1] - big[0], mixed[1] - mixed[0]) == (10, 30)
    assert rules.teams["hens"].lineup[0].attributes["homer"] in (3, 4, 5)


@pytest.mark.parametrize(
    ("declared", "rows", "value", "wanted"),
    [
        ("{decimals: 3}", "{up to batter.bat: single, else: out}", ".400", 250),
        ("{}", "{up to batter.bat + 300: single, else: out}", "-20", -50),
        (
            "{grades: [C, B, A]}",
            "{up to (if batter.bat > B then 500 else 250): single, else: out}",
            "A",
            "b",
        ),
    ],
)
def test_a_rating_by_itself_is_shifted(declared, rows, value, wanted):
    more = f"attributes: {{bat: {declared}}}\ntables: {{swing: {{dice: d1000, rows: {rows}}}}}\n"
    _, rules = tuned(f"{more}lineup: [{{bat: {value}}}]", {"avg": 0.25}, within=0.001)
    assert ratings(rules, "bat") == [(wanted,)]


@pytest.mark.parametrize(
    "players",
    [
        f"lineup: [{{card: {CARD}}}]",
        f"lineup: [{{name: Al, card: &same {CARD}}}, {{name: Bo, card: *same}}]",
        f"players: {{usual: {{card: {CARD}}}}}\nlineup: [usual]",
        "lineup: [{card: {up to 2: home_run, up to 8: single, 9+: out}}]",
        "lineup: [{card: [home_run, home_run" + ", single" * 6 + ", out" * 12 + "]}]",
        "lineup: [{card: {dice: {a: d2, b: d10}, rows: "
        "{1: {1-2: home_run, 3-8: single, else: out}, 2: {1-10: out}}}}]",
        "lineup: [{card: {1-2: home_run, 3-8: single, 9-19: out,"
        " 20: {dice: d2, rows: [out, out]}}}]",
    ],
)
def test_each_shape_of_card_loses_a_home_run_and_two_singles(players):
    found, _ = tuned(CARDS + players, {"avg": 0.25, "slg": 0.4})
    assert '"home_run" is 5.0% of a card on average, in place of 10.0%' in str(found.adjustments)


def test_a_card_of_ranges_stays_in_order_and_can_be_tuned_again():
    more = f"players: {{usual: {{card: {CARD}}}}}\nlineup: [usual]"
    found, rules = tuned(CARDS + more, {"avg": 0.25, "slg": 0.4})
    assert "{1: home_run, 2-5: single, 6-20: out}" in found.text
    again = dicerules.tune(rules, {"avg": 0.4, "slg": 0.7})
    assert again.met and "{1-2: home_run, 3-8: single, 9-20: out}" in again.text


def test_a_card_gains_no_result_that_it_lacks_and_a_pinned_one_stays():
    more = f"lineup: [{{name: Al, card: {CARD}}}, {{name: Bo, card: {{1-4: single, else: out}}}}]"
    found = dicerules.tune(porch(CARDS + more), {"slg": 0.9}, pins="single")
    assert "{name: Bo, card: {1-4: single, else: out}}" in found.text
    assert found.adjustments and "single" not in str(found.adjustments)


def test_a_number_is_tuned_and_a_switch_only_by_name():
    found, rules = tuned(OPTIONS, {"avg": 0.25})
    assert (rules.option("reach"), found.changes) == (5, ())
    assert not dicerules.tune(porch(OPTIONS), {"slg": 2}).rules.option("lively")
    found = dicerules.tune(porch(OPTIONS, settings={"reach": 5}), {"slg": 1}, only="lively")
    assert found.met and (found.rules.option("reach"), found.rules.option("lively")) == (5, True)


def test_charts_finish_what_knobs_begin():
    more = """options: {reach: 5}
tables:
  swing: {dice: d10, rows: {up to reach: roll hit, else: out}}
  hit: {dice: d10, rows: {1-9: single, 10: out}}
"""
    found, rules = tuned(more, {"avg": 0.16}, within=0.001)
    assert rules.option("reach") == 2 and [one.table for one in found.changes] == ["hit"]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--pin card", "No rating, card or option can change"),
        ("--pin single,home_run", "No rating, card or option can change"),
        ("--only card --pin card", "pinned"),
        ("--only crad", 'Did you mean "card"'),
        ("--pin singel", "no roll or result"),
        ("--away owls.yaml", "a team comes from a roster"),
    ],
)
def test_where_nothing_can_change_it_says_so_at_once(flags, said, monkeypatch):
    porch(f"{CARDS}lineup: [{{card: {CARD}}}]")
    Path("owls.yaml").write_text(f"lineup: [{{name: Al, card: {CARD}}}]")
    monkeypatch.setattr(Trials, "__init__", lambda *_: pytest.fail("it measured"))
    result = cli("tune", "porch.yaml", "--target", "1961", "-o", "new.yaml", *flags.split())
    assert result.exit_code == 2 and said in " ".join(result.stderr.split())
    assert not Path("new.yaml").exists()


def test_a_search_that_changes_nothing_writes_no_file():
    porch(OPTIONS)
    result = cli("tune", "porch.yaml", "--target", "stolen_bases=1", "-o", "new.yaml")
    assert "was not written" in result.stderr and not Path("new.yaml").exists()


def test_the_command_lists_what_it_turned():
    porch(OPTIONS + "targets: {avg: .240 to .260}")
    assert "Option reach 5, in place of 10" in " ".join(cli("tune", "porch.yaml").stdout.split())
    found = json.loads(cli("tune", "porch.yaml", "--format", "json").stdout)
    assert [(one["kind"], one["name"]) for one in found["adjustments"]] == [("option", "reach")]
