"""Generated games, checked against the plain engine."""

from collections import Counter
from functools import cache

import pytest

from dicerules import limits
from dicerules.graph.graph import Graph
from dicerules.lint.report import check
from dicerules.play.game import state_of
from dicerules.proof.walk import Walk
from helpers import load_text
from proof.generated import game
from proof.plain_search import directions, fewest_answers, replayed, wayward_game

SEEDS = range(24)


@pytest.fixture(autouse=True)
def short_games(monkeypatch, short_trials):
    monkeypatch.setattr(limits, "ROLLS_IN_A_GAME", 1_000)


@cache
def checked(seed):
    rules = load_text(game(seed))
    return rules, check(rules, states=1_500)


def test_plenty_are_proved_and_plenty_fail_in_several_ways():
    reports = [checked(seed)[1] for seed in SEEDS]
    codes = Counter(found.code for report in reports for found in report.diagnostics)
    assert sum(report.proved for report in reports) >= len(SEEDS) / 4
    assert sum(not report.ok for report in reports) >= len(SEEDS) / 4
    assert {"two-on-a-base", "runner-passed", "division-by-zero", "endless-game"} <= set(codes)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_report_agrees_with_the_engine(seed, tmp_path, monkeypatch):
    rules, report = checked(seed)
    errors = [found for found in report.diagnostics if found.severity == "error"]
    if report.proved:
        assert_play_stays_in_the_walk(rules)
    if not any(found.code.startswith("endless") for found in errors):
        shown = {(found.at, found.code): len(directions(found)[0]) for found in errors}
        assert fewest_answers(rules, 100).items() <= shown.items()

    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.yaml").write_text(game(seed), "utf-8")
    for found in errors:
        assert "no way out" in found.help or str(found) in replayed(found).stderr


def assert_play_stays_in_the_walk(rules):
    """Each game also ends, and raises nothing."""
    walk = Walk(Graph(rules))
    for seed in range(8):
        for field, board in map(state_of, wayward_game(rules, seed)):
            assert walk.place(walk.graph.node(field), board.side, board.inning) is not None
