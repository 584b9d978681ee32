"""Hints, the card, simulation and the commands, mostly on a game that can be solved by hand."""

import json
from pathlib import Path

import pytest
from pytest import approx

import dicerules
from dicerules import RulesError, Situation, UsageError, limits
from dicerules.manager import clauses, facts, hints
from dicerules.manager.managers import BestManagers
from helpers import cli, load_text
from managed_games import DUEL, managed_game

BOTH = {"away_manager": "best", "home_manager": "best"}
FLAGS = ("--away-manager", "best", "--home-manager", "best")


@pytest.fixture
def duel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("duel.yaml").write_text(DUEL)
    return "duel.yaml"


def worth(summary):
    return summary.home.win + summary.tie / 2


def test_the_equilibrium_and_the_best_reply():
    rules = load_text(DUEL)
    assert worth(dicerules.analyze(rules, home_manager="best")) == approx(3 / 4)
    assert worth(dicerules.analyze(rules, away_manager="best")) == approx(1 / 4)
    assert worth(dicerules.analyze(rules, **BOTH)) == approx(1 / 2 * 3 / 4 + 1 / 2 * 1 / 3)


def test_a_hint_gives_each_options_chance():
    game = dicerules.start(load_text(DUEL))
    hint = dicerules.hint(game)
    assert hint.chances == approx({"give_up": 1 / 4, "safe": 11 / 24, "bold": 4 / 9})
    assert (hint.side, hint.best, hint.exact) == ("away", "safe", True)
    assert dicerules.hint(game, "default").chances["bold"] == approx(2 / 3)
    behind = dicerules.hint(game.step("safe").step([6]))
    assert behind.chances == approx({"give_up": 0, "safe": 1 / 4, "bold": 1 / 3})


def test_a_person_may_leave_the_defaults_path():
    """The solution against the default has no board on which the away side leads."""
    game = dicerules.play(load_text(DUEL), rolls="bold 6 6", home_manager="best")
    assert (game.score, game.finished) == ((2, 2), True)


def test_a_game_that_is_too_large_gets_hints_by_simulation(monkeypatch, duel):
    monkeypatch.setattr(limits, "MANAGER_STATES", 2)
    monkeypatch.setattr(hints, "_MOST_GAMES", 400)
    rules = load_text(DUEL)
    hint = dicerules.hint(dicerules.start(rules))
    assert (hint.exact, hint.games) == (False, 400) and 0.03 < hint.margin < 0.06
    assert hint.chances == approx({"give_up": 1 / 2, "safe": 3 / 4, "bold": 2 / 3}, abs=hint.margin)
    assert "from 400 simulated games" in " ".join(cli("play", duel, input="hint\n").output.split())


def test_a_vast_game_is_refused_before_it_is_explored(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("dicerules.manager.managers.require_sound", None)
    with pytest.raises(RulesError, match="too large to find its best manager"):
        dicerules.simulate(dicerules.load("pennant"), 10, **BOTH)


@pytest.mark.parametrize(
    ("seed", "backend"), [(12, "table"), (13, "table"), (26, "table"), (12, "engine")]
)
def test_simulation_agrees_with_the_exact_odds(seed, backend):
    rules, games = managed_game(seed), 300 if backend == "engine" else 40_000
    exact = dicerules.analyze(rules, **BOTH)
    played = dicerules.simulate(rules, games, seed=1, jobs=1, backend=backend, **BOTH)
    assert played.managers == exact.managers == ("best", "best")
    for side, truth in ((played.away, exact.away), (played.home, exact.home)):
        assert side.win == approx(truth.win, abs=2 * side.margins["win"])
        assert side.runs == approx(truth.runs, abs=2 * side.margins["runs"])
        assert side.outcomes == approx(truth.outcomes, abs=5 / games**0.5)


def test_a_card_names_the_options_that_are_always_or_never_right(duel):
    found = dicerules.strategy(load_text(DUEL))
    assert [(line.option, line.when) for line in found.card] == [("safe", ())]
    assert found.away == found.home == approx((1 / 2, 3 / 4, 3 / 4))
    assert [usage.verdict for usage in found.options] == ["never", "always", "never"]
    for command in (["strategy"], ["rulebook", "--strategy", "--format", "markdown"]):
        text = " ".join(cli(*command, duel).stdout.split())
        assert 'Always choose "Play safe".' in text and "this card wins 75.0%" in text
        assert '"Be bold" is never right' in text and '"Play safe" is always right' in text
    assert json.loads(cli("strategy", duel, "--format", "json").stdout)["home"]["card"] == 0.75


def test_a_card_is_worth_what_its_lines_are_worth_as_a_default():
    """The visitors' default scores one run in two games, so the home side must watch the score."""
    text = DUEL.replace("    options:", "    default: %s\n    options:")
    found = dicerules.strategy(load_text(text % "safe"))
    lines = [(line.option, line.when) for line in found.card]
    assert lines == [("bold", ("you are behind",)), ("safe", ())]
    following = load_text(text % "if offense.lead < 0 then bold else safe")
    assert found.home.card == approx(worth(dicerules.analyze(following))) == approx(13 / 24)
    assert [usage.verdict for usage in found.options] == ["never", "sometimes", "sometimes"]


@pytest.mark.parametrize("seed", [13, 14, 26])
def test_a_card_lies_between_the_default_and_the_best(seed):
    found = dicerules.strategy(managed_game(seed))
    for default, card, best in (found.away, found.home):
        assert default < card <= best + 1e-8


@pytest.mark.parametrize(
    ("kind", "low", "high", "words"),
    [
        ("outs", 0, 0, "nobody is out"),
        ("outs", 1, None, "1 or more are out"),
        ("inning", 7, None, "it is the 7th inning or later"),
        ("inning", 2, 3, "it is the 2nd to the 3rd inning"),
        ("lead", None, -1, "you are behind"),
        ("lead", None, 0, "you are tied or behind"),
        ("lead", 2, None, "you are ahead by 2 or more"),
        ("lead", -1, None, "you are not behind by more than 1"),
        ("lead", None, 2, "you are not ahead by more than 2"),
        ("lead", 0, 0, "you are tied"),
    ],
)
def test_ranges_in_words(kind, low, high, words):
    ends = (None if end is None else facts.counted(end) for end in (low, high))
    assert clauses.said_of(facts.VisibleFact(kind), *ends) == words


def test_the_commands_take_managers(duel):
    usual, best = (
        json.loads(cli("analyze", duel, *f, "--format", "json").stdout) for f in ((), FLAGS)
    )
    assert (best.keys(), best["home"].keys()) == (usual.keys(), usual["home"].keys())
    assert best["home"]["win"] + best["tie"] / 2 == approx(13 / 24)
    compared = json.loads(cli("compare", duel, "--home-manager", "best", "--format", "json").stdout)
    assert (compared["first"]["home"]["win"], compared["second"]["home"]["win"]) == (0, 0.5)
    assert "The best manager chooses for Away and Home." in cli("simulate", duel, *FLAGS).stdout


def test_a_saved_game_keeps_its_managers_and_replays_without_solving(duel, monkeypatch):
    flags = ("--computer", "home", "--home-manager", "best", "--real-dice", "--save", "d.game.json")
    assert "45.8%  best" in cli("play", duel, *flags, input="hint\nquit\n").output
    cli("play", "d.game.json", input="safe\n6\n5\n")
    saved = json.loads(Path("d.game.json").read_text())
    assert (saved["managers"], saved["answers"]) == (
        ["default", "best"],
        ["safe", [6], "bold", [5]],
    )
    monkeypatch.setattr(BestManagers, "__init__", None)
    assert "Home 2, Away 1" in cli("run", "d.game.json").stdout


def test_a_game_with_no_choices_says_so():
    ran = cli("run", "one_die", "--seed", 1, *FLAGS)
    assert (
        "has no choices" in ran.stderr and ran.stdout == cli("run", "one_die", "--seed", 1).stdout
    )
    assert "has no choices" in cli("strategy", "one_die").stderr
    with pytest.raises(UsageError, match="has no choices"):
        dicerules.hint(dicerules.start(dicerules.load("one_die")))


def test_wrong_calls():
    rules = load_text(DUEL)
    with pytest.raises(UsageError, match='"clever" is not a manager'):
        dicerules.analyze(rules, Situation(), home_manager="clever")
    with pytest.raises(UsageError, match="none to make now"):
        dicerules.hint(dicerules.start(rules).step("safe"))


def test_a_chart_is_tuned_for_the_managers_who_will_play_it(tmp_path, monkeypatch):
    """The default never swings, so only under the best manager does the chart matter."""
    monkeypatch.chdir(tmp_path)
    Path("dare.yaml").write_text(
        """
        name: Dare
        game: {innings: 1, walk_off: no, ends: {done: inning >= 1}}
        turn: choose sign
        choices: {sign: {options: {give_up: batter out, swing: roll at_bat}}}
        tables: {at_bat: {dice: d6, rows: {1: batter scores, 2-6: batter out}}}
        """.replace("\n        ", "\n")
    )
    aim = ("tune", "dare.yaml", "--target", "runs_home=3", "--format", "json")
    usual, best = (json.loads(cli(*aim, *flags).stdout) for flags in ((), FLAGS))
    assert (usual["changes"], usual["stuck"]) == ([], ["runs_home"])
    (figure,) = best["figures"]
    tuned = load_text(best["text"])
    assert figure["after"] == approx(dicerules.analyze(tuned, **BOTH).home.runs)
    assert figure["miss"] < abs(figure["before"] - 3) / 3
