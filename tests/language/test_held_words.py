"""Counters that hold a word."""

from pathlib import Path

import pytest

import dicerules
from dicerules.editor.completion import completions
from dicerules.editor.draft import read_draft
from dicerules.editor.lookup import hover
from helpers import cli, load_text
from language.games import called, counted, refusal, special

# The pitch is in the open here, and the defaults throw a d3 and a d2 to pick.
GUESS = """
game: {innings: 1, outs: 1, max_runs: 1, walk_off: no, ends: {decided: inning >= innings}}
counters:
  pitch: {per: turn, one_of: [fast, curve, change]}
  swing: {per: plate_appearance, one_of: [Early, Late, Guarded], start: guarded}
turn: choose throw; choose guess; roll contact
choices:
  throw:
    by: defense
    options: {fastball: pitch = fast, curveball: pitch = curve, changeup: pitch = change}
    default: roll pitches
  guess:
    options: {swing_early: swing = early, swing_late: swing = late, guard: nothing}
    default: roll swings
tables:
  contact:
    dice: {die: d6}
    keys: [pitch, swing, die]
    rows:
      fast: {early: {1-4: home_run, else: out}, late: out, guarded: {1: home_run, else: out}}
      curve: {early: out, late: {1-3: home_run, else: out}, guarded: {1: home_run, else: out}}
      change: {early: {1: home_run, else: out}, late: out, guarded: {1-2: home_run, else: out}}
  pitches: {dice: d3, rows: [fastball, curveball, changeup]}
  swings: {dice: d2, rows: [swing_early, guard]}
outcomes: {out: batter out, home_run: batter scores}
"""
SPOT = "counters: {spot: {per: turn, one_of: [SS, 2B, C]}, last: {per: game, one_of: [C, 2B, SS]}}"


@pytest.fixture
def guess(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("guess.yaml").write_text(GUESS, "utf-8")
    return "guess.yaml"


def test_the_odds_are_those_worked_out_by_hand():
    rules, runs = load_text(GUESS), (4 + 0 + 1 + 1 + 1 + 2) / 36
    assert dicerules.analyze(rules).away.runs == pytest.approx(runs)
    simulated = dicerules.simulate(rules, 20_000, seed=1, jobs=1)
    assert simulated.away.runs == pytest.approx(runs, abs=0.01)
    best = dicerules.analyze(rules, away_manager="best", home_manager="best")
    assert best.away.runs == pytest.approx(min(4, 3, 2) / 6)
    report = dicerules.validate(rules)
    assert report.summary.startswith("Proved sound") and not report.diagnostics


@pytest.mark.parametrize(
    ("setting", "power"),
    [
        ("nothing", 3),
        ("spot = 2B", 2),
        ('spot = "c"', 5),
        ("spot = last", 5),
        ("last = 2b; spot = last", 2),
        ("spot = if outs == 0 then C else last", 5),
        ("spot = ladder(1, SS, 2B)", 2),
    ],
)
def test_it_picks_the_fielder(setting, power):
    assert counted(special(f"{setting}; n = fielder(spot).power; batter out", SPOT))[-1] == power


@pytest.mark.parametrize(
    ("test", "holds"),
    [("spot is SS", True), ("spot != ss", False), ("spot == last", False), ("last is C", True)],
)
def test_it_is_compared_by_its_word(test, holds):
    rules = special(f"if {test} then walk else out", SPOT)
    assert called(rules, "6").endswith("walk") == holds


def test_a_player_or_a_team_may_have_one_and_it_takes_a_rating_or_a_die():
    text = """
        counters: {hand: {per: player, one_of: [R, S, L]}, sign: {per: team, one_of: [L, R]}}
        dice: {side: [R, L]}
        tables: {t: {dice: {way: side}}}
        """
    effect = "batter.hand = batter.bats; roll t; defense.sign = way; "
    rules = special(f"{effect}if batter.hand is defense.sign then walk else out", text)
    assert called(rules, "6 L 6 L 6 R") == "special walk special out special walk"


@pytest.mark.parametrize(
    ("effect", "said"),
    [
        ("spot = 3B", "Use SS, 2B or C."),
        ("if spot is sss then out", '"SS"'),
        ("spot += 1", "cannot be added to"),
        ("spot = roll d6", '"spot = WORD"'),
        ("spot = batter.bats", "cannot hold L or R"),
        ("spot = batter.position", '"one_of"'),
        ("spot = n", "list its words"),
        ("n = spot", "is a word"),
        ("n = SS", "one_of: [SS, ...]"),
        ("n = fielder(m).power", "list its words"),
    ],
)
def test_a_slip_gets_its_mend(effect, said):
    found = refusal(special, effect, SPOT)
    assert said in found.message + found.help


@pytest.mark.parametrize(
    "said",
    [
        *("one_of: [SS]", "one_of: [SS, ss]", "one_of: []", "one_of: [SS, C], start: 0"),
        "one_of: [SS, C], lasts: season, recovers: 1",
    ],
)
def test_a_bad_counter_gives_one_error(said):
    assert refusal(special, "out", f"counters: {{spot: {{per: team, {said}}}}}").code == "bad-value"


def test_a_proof_finds_the_word_with_no_row_and_the_empty_position():
    rules = special("spot = C; look up t", SPOT + "\ntables: {t: {keys: [spot], rows: {SS: out}}}")
    assert "missing-row" in [found.code for found in dicerules.validate(rules).diagnostics]
    rules = special("spot = CF; n = fielder(spot).power; out", SPOT.replace("2B, C", "CF"))
    assert "nobody-there" in [found.code for found in dicerules.validate(rules).diagnostics]


def test_a_person_sees_the_word_and_can_undo_and_save(guess):
    keys = "curveball\nundo\nchangeup\nquit\n"
    said = cli("play", guess, "--real-dice", "--save", "a.game.json", input=keys).output
    assert "pitch curve" in said and "Swing Guarded, pitch change" in said
    assert "pitch change" in cli("play", "a.game.json", input="quit\n").output


def test_examples_and_situations_give_the_word(guess):
    example = "examples: [{given: {swing: late}, rolls: curveball, expect: {pitch: X}}]"
    assert dicerules.validate(load_text(GUESS + example.replace("X", "curve"))).ok
    (found,) = dicerules.validate(load_text(GUESS + example.replace("X", "fast"))).diagnostics
    assert "to be fast, but it is curve" in found.message
    late = dicerules.Situation(counters={"swing": "late"})
    # Half of the swings become early ones, and the others stay late.
    assert dicerules.analyze(load_text(GUESS), late).away.runs == pytest.approx((5 + 3) / 36)
    assert cli("analyze", guess, "--counter", "swing=late").exit_code == 0
    assert "Use Early, Late or Guarded" in cli("analyze", guess, "--counter", "swing=1").output


def test_a_strategy_card_and_a_failure_name_the_word():
    advice = dicerules.strategy(load_text(GUESS.replace("innings: 1,", "innings: 2,"))).card
    assert any(said.startswith("the pitch is ") for line in advice for said in line.when)
    broken = load_text(GUESS.replace("curve: {early: out, ", "curve: {"))
    (found,) = dicerules.validate(broken).diagnostics
    assert "no row for early" in found.message and "pitch curve" in found.help


def test_the_rulebook_has_the_words(guess):
    text = cli("rulebook", guess, "--format", "markdown").output
    assert "Set “swing” to “Late”." in text and "small table" not in text
    assert "| Swing | Guarded |" in text and "| Pitch | Swing | Die |" in text


def test_an_editor_offers_and_tells_the_words():
    typing = GUESS.replace("pitch = curve", "pitch = ")
    offered = completions(read_draft("game.yaml", typing), typing.index("pitch = ,") + 8)
    assert {"fast", "curve", "change"} <= {one.text for one in offered}
    assert "fast, curve or change" in hover(read_draft("game.yaml", GUESS), GUESS.index("pitch ="))
