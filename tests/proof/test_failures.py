"""Each failure is placed, described, and shown by the fewest rolls, which `run` replays."""

import json
from pathlib import Path

import pytest

import dicerules
from dicerules.graph.graph import Graph
from dicerules.lint.report import require_sound
from helpers import cli, load_text
from proof.games import SINGLE, chart, report_on, said, with_row
from proof.plain_search import directions, fewest_answers, replayed

CRASH = "batter to first"  # with a runner there
SHORT = "game: {innings: 3, outs: 2}\nlineup: [Al]"
TEAMS = """players: {A: {legs: 1}, B: {legs: 0}}
teams: {Owls: {lineup: [A]}, Hens: {lineup: [A]}, Mud Hens: {lineup: [B]}}"""

# The effect and the rest of the file; then the code, the text at fault and part of the situation.
FAULTS = {
    "two on a base": (CRASH, "", "two-on-a-base", CRASH, "runner on first, Batter 2 batting"),
    "a runner placed on another": (
        *("place runner on first", ""),
        *("two-on-a-base", "place runner on first", "runner on first"),
    ),
    "one runner past another": (
        *("batter to second; second to third; third scores", ""),
        *("runner-passed", "batter to second", "runner on first"),
    ),
    "a step back": (
        *("runners advance 1 - outs", ""),
        *("negative-advance", "runners advance 1 - outs", "2 out"),
    ),
    "no row": (
        *("look up late", "  late: {keys: outs, rows: {0-1: batter out}}"),
        *("missing-row", "rows", "2 out"),
    ),
    "an empty base": (
        *("if first.speed > 2 then batter out", "attributes: {speed: {default: 3}}"),
        *("nobody-there", "first", "bases empty"),
    ),
    "a part that was not thrown": (
        *("if a > 1 then batter out else roll pair", "  pair: {dice: {a: d2, b: d2}}"),
        *("not-thrown", "a", "top of the 1st"),
    ),
    "a division": ("runners advance 2 / outs", "", "division-by-zero", "2 / outs", "nobody out"),
    "a number that nothing takes": (
        *("roll n", "  n: {dice: d2, rows: {1: 7, 2: batter out}}"),
        *("lost-number", "7", "bases empty"),
    ),
    "an option that the default never takes": (
        *("choose plan", f"choices: {{plan: {{options: {{wait: nothing, Go For It: {CRASH}}}}}}}"),
        *("two-on-a-base", CRASH, "runner on first"),
    ),
    "a die with words": (
        *("roll fate", f"  fate: {{dice: fate, rows: {{bad luck: {CRASH}, else: nothing}}}}\n"
          "dice: {fate: [good, bad luck]}"),
        *("two-on-a-base", CRASH, "runner on first"),
    ),
    "the last inning": (
        *(f"if inning == innings and bottom then {CRASH}", SHORT),
        *("two-on-a-base", CRASH, "bottom of the 3rd"),
    ),
    "no row for extra innings": (
        *("look up late", f"  late: {{keys: inning, rows: {{1-3: batter out}}}}\n{SHORT}"),
        *("missing-row", "rows", "top of the 4th"),
    ),
    "a score": (
        *(f"if away.score == 2 and home.score == 1 then {CRASH}", SHORT),
        *("two-on-a-base", CRASH, "score 2-1"),
    ),
    "a division by the lead": (
        *("if 6 / (offense.lead - 2) > 1 then batter out", SHORT),
        *("division-by-zero", "6 / (offense.lead - 2)", "score 2-0"),
    ),
    "a division at the end of an inning": (
        *("batter out", "game: {outs: 1, ends: {odd: 6 / (inning - 2) > 9}}"),
        *("division-by-zero", "6 / (inning - 2)", "of the 2nd"),
    ),
    "a counter": (
        *(f"n = min(n + 1, 4); if n == 4 then {CRASH}", "counters: {n: game}"),
        *("two-on-a-base", CRASH, "n 4"),
    ),
    "before the first throw": (
        *("batter out", "game: {before_half: runners advance 1; if 1 / outs > 0 then end half}"),
        *("division-by-zero", "1 / outs", "top of the 1st"),
    ),
}  # fmt: skip


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def only_error(text):
    Path("game.yaml").write_text(text, "utf-8")
    report = dicerules.validate("game.yaml")
    [found] = [found for found in report.diagnostics if found.severity == "error"]
    assert not report.proved
    return found


def assert_run_fails_alike(found):
    result = replayed(found)
    assert result.exit_code == 1
    assert str(found) in result.stderr


@pytest.mark.parametrize("case", FAULTS)
def test_a_fault(case):
    effect, more, code, culprit, situation = FAULTS[case]
    found = only_error(text := with_row(effect, more))
    assert (found.code, found.at.text) == (code, culprit)
    assert situation in found.help.splitlines()[1]
    assert_run_fails_alike(found)
    assert [*fewest_answers(load_text(text), 1_000, first=True).values()] == [
        len(directions(found)[0])
    ]


@pytest.mark.parametrize(
    ("effect", "more", "flags"),
    [
        (f"if wild then {CRASH}", "options: {wild: no}", "--set wild=yes"),
        (f"if a and not b then {CRASH}", "options: {a: no, b: yes}", "--set a=yes --set b=no"),
        (f"runners advance batter.legs; {CRASH}", TEAMS, "--away mud_hens"),
    ],
)
def test_a_fault_that_takes_a_flag(effect, more, flags):
    found = only_error(with_row(effect, more))
    assert found.help.endswith(f"| dicerules run game.yaml {flags} --rolls -")
    assert_run_fails_alike(found)


def test_a_fault_in_an_overlay_is_replayed_on_the_game_that_it_was_tried_on():
    found = only_error(f"overlay: {{try_on: one_die}}\noutcomes: {{single: {CRASH}}}")
    assert "dicerules run one_die --with game.yaml --rolls -" in found.help
    assert_run_fails_alike(found)


def test_the_command_has_the_flags_that_validate_was_given():
    Path("my game.yaml").write_text(with_row(f"if outs == 3 then {CRASH}"), "utf-8")
    flags = ("--with", "mercy_rule", "--set", "outs=4", "--away-name", "Mud Hens")
    [found] = json.loads(cli("validate", "my game.yaml", *flags, "--format", "json").stdout)[
        "diagnostics"
    ]
    assert found["help"].endswith(
        "run 'my game.yaml' --with mercy_rule --set outs=4 --away-name 'Mud Hens' --rolls -"
    )


def test_a_fault_beyond_the_exact_search_still_has_rolls():
    Path("game.yaml").write_text(with_row(f"if inning == 8 and margin == 2 then {CRASH}"), "utf-8")
    [found] = report_on(Path("game.yaml").read_text("utf-8"), states=6_000).diagnostics
    assert "of the 8th" in found.help
    assert len(directions(found)[0]) == 7 * 6 + 5 + 1
    assert_run_fails_alike(found)


def test_each_slip_has_its_own_error():
    text = chart(
        f"1: {CRASH}", "2: if 1 / outs > 0 then batter scores; runners score", "3-4: batter out"
    )
    assert said(text) == [("two-on-a-base", CRASH), ("division-by-zero", "1 / outs")]


STALL = "turn: choose plan\nchoices: {plan: {options: {wait: nothing, swing: roll at_bat}}}"
ENDLESS = {
    "all fouls": (chart("1-4: nothing"), "plate-appearance", "at_bat", ""),
    "no outs": (chart(f"1-4: {SINGLE}"), "half-inning", "at_bat", ""),
    "all outs": (chart("1-4: batter out"), "game", "at_bat", ""),
    "a default that stalls": (with_row("batter out", STALL), "plate-appearance", "plan", ""),
    "unlimited outs": (
        with_row("batter out", "game: {outs: unlimited}"),
        "half-inning",
        "game",
        "",
    ),
    "no ending": (
        with_row("batter out", "game: {ends: {decided: inning < 0}}"),
        *("game", "inning < 0", ""),
    ),
    "stuck with the bases loaded": (
        chart(f"1: if runners < 3 then ({SINGLE})", "2-4: if runners < 3 then batter out"),
        *("plate-appearance", "at_bat", "1 1 1"),
    ),
    "no outs in extra innings": (
        chart(f"1: {SINGLE}", "2-4: if inning <= innings then batter out", more=SHORT),
        *("half-inning", "at_bat", "2 " * 12),
    ),
    "no runs in extra innings": (
        chart("1: if inning <= innings then batter scores", "2-4: batter out", more=SHORT),
        *("game", "at_bat", "2 " * 12),
    ),
}


@pytest.mark.parametrize("case", ENDLESS)
def test_play_that_cannot_end(case):
    text, span, culprit, rolls = ENDLESS[case]
    found = only_error(text)
    assert (found.code, found.at.text) == (f"endless-{span}", culprit)
    assert "There is no way out from here: top of the" in found.help
    assert directions(found)[0] == rolls.split()
    result = replayed(found)
    assert result.exit_code == 0
    assert "unfinished" in result.output.lower()


def test_a_tie_that_only_play_reveals_comes_with_its_seed(monkeypatch):
    monkeypatch.setattr(dicerules.limits, "ROLLS_IN_A_GAME", 300)
    found = only_error(chart("1-4: batter scores; end half"))
    assert (found.code, found.at.text) == ("endless-game", "at_bat")
    assert found.help.endswith("dicerules run game.yaml --seed 0")
    assert_run_fails_alike(found)


def test_a_sound_game_that_is_too_long_to_play_does_not_pass(monkeypatch):
    monkeypatch.setattr(dicerules.limits, "ROLLS_IN_A_GAME", 40)
    found = only_error(with_row("nothing"))
    assert (found.code, found.message) == ("limit", "a game takes more than the limit of 40 throws")
    assert replayed(found).exit_code == 1


@pytest.mark.parametrize("text", [with_row(CRASH), chart("1-4: batter out")], ids=["fault", "tie"])
def test_require_sound_says_what_validate_says(text):
    found = only_error(text)
    with pytest.raises(dicerules.RulesError) as raised:
        require_sound(Graph(dicerules.load("game.yaml")))
    assert [(str(one), one.help) for one in raised.value.diagnostics] == [(str(found), found.help)]


def test_require_sound_neither_searches_nor_plays_a_sound_game(monkeypatch):
    for name in ("witnessed", "try_games"):
        monkeypatch.delattr(f"dicerules.proof.proof.{name}")
    require_sound(Graph(load_text(with_row("if inning > 6 and margin < 2 then batter out"))))


def test_a_collision_in_an_extended_game_shows_the_row_of_the_users_that_leads_to_it():
    rules = load_text("""
        extends: one_die
        tables: {at_bat: {rows: {4: if first then (first to second; single) else single}}}
    """)
    (found,) = [one for one in dicerules.validate(rules).diagnostics if one.severity == "error"]
    assert "both on third" in found.message
    assert "at first" not in found.help
    assert [(at.source.name, at.line) for at, _ in found.related] == [("game.yaml", 3)]
