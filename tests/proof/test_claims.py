"""A report says what was proved, and what was only tried."""

import pytest

from helpers import cli
from proof.games import SINGLE, chart, report_on, with_row

LEGS = "attributes: {legs: {default: 3}}"
ALWAYS_EVEN = with_row("n += 2; if n mod 2 == 1 then batter to first", "counters: {n: game}")
pytestmark = pytest.mark.usefixtures("short_trials")


@pytest.mark.parametrize(
    ("effect", "more"),
    [
        (
            "if bottom then runners score; if not bottom then runners score; batter to first",
            "",
        ),
        (
            "if margin > 2 then runners score; if margin < 3 then runners score; batter to first",
            "",
        ),
        ("if margin > 0 and 6 / margin > 2 then batter out", ""),
        ("if margin > 0 then runners advance min(6 / margin, 2)", ""),
        ("runners advance min(inning, 3); batter to first", ""),
        ("if inning > batter.legs then batter out", LEGS),
        ("look up late", "  late: {keys: inning, rows: {1-6: batter out, 7+: nothing}}"),
        (
            "look up late",
            "  late: {keys: inning, rows: {1-9: nothing}}\ngame: {ends: {t: inning == 9}}",
        ),
        ("roll late", "  late: {dice: if inning > 9 then d2 else d3, rows: {1-3: batter out}}"),
        ("choose plan", "choices: {plan: {options: {wait: nothing, swing: batter out}}}"),
        ("nothing", "game: {ends: {decided: home.score >= 3 or away.score >= 3}}"),
        ("nothing", "game: {ends: {decided: inning >= innings and margin >= 2}}"),
        ("nothing", "game: {outs: unlimited, max_runs: 2, ends: {tie: inning >= 2}}"),
        ("nothing", "game: {points: if offense.runs > defense.runs then 1 else 0}"),
    ],
)
def test_a_sound_game_is_proved(effect, more):
    report = report_on(with_row(effect, more))
    assert (report.proved, report.diagnostics) == (True, ())


def test_a_game_of_all_outs_is_sound_if_it_may_end_in_a_tie():
    assert report_on(chart("1-4: batter out", more="game: {ends: {tie: inning >= 9}}")).proved


def test_the_states_are_the_outs_and_the_bases_unless_the_rules_read_more():
    assert report_on(with_row("runners advance 1")).summary == "Proved sound over 24 states."
    count = "n += 1; if n == 2 then (batter to second; runners advance 2)"
    assert (
        report_on(with_row(count, "counters: {n: plate_appearance}")).states == 2 * 3 * 7
    )  # never a lone runner on third


def test_the_meaning_of_sound_is_given_once():
    printed = " ".join(cli("validate", "marshall", "one_die").stdout.split())
    assert (
        "marshall: passed. Proved sound over 24 states. Also with --set two_out_sac_fly_scores=yes."
        in printed
    )
    assert printed.count("every plate appearance, half-inning and game ends") == 1


@pytest.mark.parametrize(
    ("text", "opening", "reason"),
    [
        (
            ALWAYS_EVEN,
            "Not proved.",
            "two-on-a-base at game.yaml:5:39 was not ruled out",
        ),
        (
            with_row("if inning == 1 and not bottom and home.score > 0 then batter to first"),
            "Not proved.",
            "two-on-a-base at game.yaml:5:64 was not ruled out",
        ),
        (
            chart(f"1: {SINGLE}", "2-4: if offense.runs > 0 then batter out"),
            "Proved over 12 states that no rule can fail. Not proved: that every plate",
            "depends on the scoreboard",
        ),
        (
            with_row("nothing", "game: {ends: {decided: margin < 30}}"),
            "Proved over 12 states that no rule can fail, and that every plate",
            "Not proved: that every game ends",
        ),
    ],
    ids=["parity", "a suspect", "halves", "games"],
)
def test_what_is_not_proved_is_said_and_tried(text, opening, reason):
    report = report_on(text, states=500)
    assert (report.ok, report.proved) == (True, False)
    assert report.summary.startswith(opening)
    assert reason in report.summary
    assert "No failure turned up in" in report.summary


def test_a_game_that_is_too_large_even_for_ranges_is_said_to_be():
    report = report_on(ALWAYS_EVEN, states=20)
    assert (report.ok, report.proved) == (True, False)
    assert report.summary.startswith("Not proved. The game is too large to explore")
    assert "takes it past the limit of 20 states" in report.summary


@pytest.mark.parametrize(
    "text",
    [
        with_row("n += 1; if n mod 7 == 0 then batter out", "counters: {n: game}"),
        with_row("runners advance inning"),
    ],
)
def test_a_game_with_too_many_states_is_proved_by_ranges(text):
    assert report_on(text, states=500).summary.startswith("Proved sound by ranges, over ")


def test_a_game_that_is_not_proved_is_never_called_sound():
    result = cli("validate", "-", input=with_row("nothing", "game: {ends: {decided: margin < 30}}"))
    assert result.exit_code == 0
    assert "Not proved" in result.stdout
    assert "sound" not in result.stdout.lower()


def test_a_fault_past_the_states_explored_is_met_in_a_seeded_game():
    effect = "n += 1; if n mod 1000 > 12 then batter to first"
    [found] = report_on(with_row(effect, "counters: {n: game}"), states=20).diagnostics
    assert found.code == "two-on-a-base"
    assert "--seed" in found.help


def test_a_seeded_game_also_makes_choices_that_the_default_does_not():
    choice = (
        "choices: {plan: {options: {wait: nothing, go: if n mod 1000 > 5 then batter to first}}}"
    )
    text = with_row("n += 1; choose plan", f"counters: {{n: game}}\n{choice}")
    [found] = report_on(text, states=20).diagnostics
    assert " go | dicerules run" in found.help


def test_a_variant_that_there_was_no_room_for_is_named():
    report = report_on(with_row("if bold then batter out", "options: {bold: no}"), states=40)
    assert report.summary == (
        "Proved sound over 12 states. Not checked with --set bold=yes: to check one, add its flag."
    )
