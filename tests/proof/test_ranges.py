"""The proof by ranges: what it rules out cannot happen, and what is planted is found."""

from functools import cache
from itertools import islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dicerules
from dicerules import limits
from dicerules.graph.graph import Graph
from dicerules.language.dice import ARITHMETIC
from dicerules.lint.report import check
from dicerules.play.game import PlayError
from dicerules.proof.proof import by_ranges
from dicerules.proof.ranges import numbers
from helpers import load_text
from proof.games import SINGLE, chart, with_row
from proof.generated import game, game_with_rosters
from proof.plain_search import fewest_answers, replayed, wayward_game

pytestmark = pytest.mark.usefixtures("short_trials")

ROSTERS = """\
attributes: {power: {default: 1}, arm: {default: 1}, catch: {min: 0}}
counters: {n: game, t: turn, own: player}
lineup: [{name: A, position: C, catch: 1}, {name: B, position: SS, power: 3}]
bench: [{name: C, position: LF, power: 2}]
pitchers: [{name: X}, {name: Y, arm: 2}]
"""
NO_DH = "game: {designated_hitter: no}"
PINCH = "choices: {pinch: {options: {wait: nothing, hit: {from: bench, %s}}}}"


def suspected(effect, more=""):
    """The codes that are not ruled out, where a 1 does this."""
    verdict = by_ranges(Graph(load_text(with_row(effect, ROSTERS + more))))
    assert verdict.whole == (not verdict.suspects)
    return {code for _, code in verdict.suspects}


@pytest.mark.parametrize(
    ("safe", "unsafe", "code", "more"),
    [
        (
            "n -= 1; if n != -3 then t = 6 / (n + 3)",
            "n -= 1; t = 6 / (n + 3)",
            "division-by-zero",
            "",
        ),
        (
            "batter.own = 1; t = 6 / batter.own",
            "batter.own = 1; if first then first.own = 0; t = 6 / batter.own",
            "division-by-zero",
            "",
        ),
        (
            "if batter.power > 2 then (t = 6 / (batter.power - 2); replace batter)",
            "if batter.power > 2 then (replace batter; t = 6 / (batter.power - 2))",
            "division-by-zero",
            "",
        ),
        (
            "if defense.bullpen > 0 then t = best(bullpen, candidate.arm).arm; replace pitcher",
            "if defense.bullpen > 0 then (replace pitcher; t = best(bullpen, candidate.arm).arm)",
            "nobody-there",
            "",
        ),
        (
            "t = fielder(C).catch",
            "t = fielder(C).catch; replace batter",
            "missing-attribute",
            "",
        ),
        (
            "fielder(C) plays SS; t = fielder(C).arm",
            "t = fielder(C).arm; fielder(C) plays LF",
            "nobody-there",
            "",
        ),
        (
            "if not batter.pitches or offense.bullpen > 0 then replace batter",
            "replace batter",
            "no-pitcher",
            NO_DH,
        ),
        (
            "replace pitcher with best(bullpen, candidate.arm > 1)",
            'replace pitcher with "Y"',
            "not-available",
            "",
        ),
        (
            "if batter.power > 1 then runners score; if batter.power < 2 then runners score;"
            " batter to first",
            "if batter.power > 1 then runners score; batter to first",
            "two-on-a-base",
            "",
        ),
        ("n += pitcher.batters_faced", "n = 2 * n + 1", "limit", ""),
        ("n += 50000", "n += 50001", "limit", ""),
        ("end half; t = 6 / n", "t = 6 / n; end half", "division-by-zero", ""),
    ],
)
def test_a_guard_is_told_from_its_lack(safe, unsafe, code, more):
    assert suspected(safe, more) == set()
    assert suspected(unsafe, more) == {code}


def test_a_candidate_is_known_to_be_available_until_somebody_is_replaced():
    safe = 'when: candidate.power > 1, do: "replace batter with candidate; t = 1 / candidate.power"'
    assert suspected("choose pinch", PINCH % safe) == set()
    late = 'do: "replace first; replace batter with candidate"'
    assert suspected("choose pinch", PINCH % late) == {"not-available"}


def test_a_default_is_followed_only_where_there_is_a_choice():
    choice = (PINCH % "do: replace batter with candidate")[:-2] + ", default: '%s'}}"
    default = "if best(bench, candidate.power).power > batter.power then hit"
    assert suspected("choose pinch", choice % default) == set()
    rivals = choice.replace("wait: nothing", "wait: nothing, go: batter out")
    assert suspected("choose pinch", rivals % default) == {"nobody-there"}


@pytest.mark.parametrize(("power", "claims"), [(3, 3), (4, 1)])
def test_half_innings_end_only_if_every_batter_can_make_an_out(power, claims):
    rosters = (
        ROSTERS.replace("power: 2", f"power: {power}") + "game: {before_batter: replace batter}"
    )
    text = chart(f"up to batter.power: {SINGLE}", "else: batter out", more=rosters)
    assert by_ranges(Graph(load_text(text))).claims == claims


def test_a_closer_look_follows_the_counters_of_a_half_inning():
    effect = "n += 2; if n > 16 then n = 0; if n mod 2 == 1 then batter to first"
    graph = Graph(load_text(with_row(effect, "counters: {n: half_inning}")))
    assert (by_ranges(graph).whole, by_ranges(graph, close=True).whole) == (False, True)


SETS = st.sets(st.integers(-40, 40), min_size=1, max_size=25)


@given(st.sampled_from(sorted(ARITHMETIC)), SETS, SETS)
def test_arithmetic_on_ranges_holds_every_result(operator, lefts, rights):
    rights = rights - {0} or {1}
    found = numbers.worked_out(operator, numbers.among(lefts), numbers.among(rights))
    assert {ARITHMETIC[operator](*pair) for pair in product(lefts, rights)} <= {
        *numbers.members(found)
    }
    assert numbers.members(numbers.without(*map(numbers.among, (lefts, rights)))) == sorted(
        lefts - rights
    )


GENERATED = [
    *((game_with_rosters, seed) for seed in range(20)),
    *((game, seed) for seed in range(8)),
]


@cache
def met_and_proved(generate, seed):
    rules = load_text(generate(seed))
    met = set(fewest_answers(rules, 40))
    for dice in range(6):
        try:
            list(islice(wayward_game(rules, dice), 60))
        except PlayError as error:
            met.add((error.diagnostics[0].at, error.diagnostics[0].code))
    return met, by_ranges(Graph(rules), close=seed % 2 == 1)


@pytest.mark.parametrize(("generate", "seed"), GENERATED)
def test_every_failure_of_the_plain_engine_is_suspected(generate, seed, monkeypatch):
    monkeypatch.setattr(limits, "TURNS_WITHOUT_A_THROW", 300)
    met, verdict = met_and_proved(generate, seed)
    endless = {one for one in met if one[1].startswith("endless")}
    assert met - endless <= verdict.suspects
    assert not (met and verdict.whole)


def test_plenty_of_those_are_proved_and_plenty_fail():
    results = [met_and_proved(*one) for one in GENERATED]
    assert sum(verdict.whole for _, verdict in results) >= len(GENERATED) / 4
    assert len({code for met, _ in results for _, code in met}) >= 4


def test_the_ratings_game_is_proved_without_listing_its_states():
    assert by_ranges(Graph(dicerules.load("ratings_game"))).whole


def test_pennant_is_proved_for_every_pairing_and_with_pitchers_batting():
    report = check(load_text("extends: pennant\ngame: {designated_hitter: no}\nexamples: []"))
    assert report.summary.startswith("Proved sound by ranges")
    assert "any two of its teams" in report.summary


SLIPS = """\
extends: pennant
examples: []
outcomes: {double_play: first out; second to third; batter to first}
game: {after_half: gas = 4 / (defense.bullpen - 5)}
"""


def test_slips_in_pennant_are_shown_with_their_rolls(tmp_path, monkeypatch):
    errors = check(load_text(SLIPS)).diagnostics
    assert sorted(found.code for found in errors) == ["division-by-zero", "two-on-a-base"]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.yaml").write_text(SLIPS, "utf-8")
    assert all(str(found) in replayed(found).stderr for found in errors)


def test_a_large_game_is_warned_of_the_same_slips():
    rows = (
        "1: third scores; batter out",
        "2: single",
        "3: if outs > 3 then runners score",
        "4: double",
    )
    outcomes = f"outcomes: {{single: {SINGLE}, double: runners advance 2}}\n"
    counting = (
        "counters: {n: game}\ngame: {after_half: n += 1; if n mod 3 == 0 then replace pitcher}"
    )
    small, large = (
        check(load_text(chart(*rows, more=outcomes + more)), states=1_500)
        for more in ("", counting)
    )
    assert "by ranges" in large.summary
    assert "by ranges" not in small.summary
    codes = ["run-before-out", "unreachable-branch", "hit-without-base"]
    assert [[one.code for one in report.diagnostics] for report in (small, large)] == [codes] * 2


VAST_THROW = """\
counters: {last: game}
turn: roll at_bat; last = swing mod 10 + pitch mod 10
tables:
  at_bat:
    dice: {swing: d1000, pitch: d100}
    rows:
      up to 300: {up to 40 + last: look up hit, else: batter out}
      up to 990: batter out
      else: nothing
  hit:
    keys: [swing mod 10]
    rows: {0-8: runners advance 1; batter to first, 9: runners score; batter scores}
"""


def test_a_vast_throw_that_is_remembered_is_proved_by_ranges():
    assert check(load_text(VAST_THROW), states=3_000).summary.startswith("Proved sound by ranges")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("9: runners score; batter scores", "9: batter to first"),
        ("last = swing mod 10", "last = 9 / (swing - 777)"),
        ("batter out", "nothing"),
    ],
)
def test_no_slip_in_a_vast_throw_is_proved_sound(old, new):
    assert not by_ranges(Graph(load_text(VAST_THROW.replace(old, new)))).whole
