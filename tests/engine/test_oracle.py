"""The compiled engine against one that walks the tree: throw for throw, and then line for line."""

from dataclasses import replace
from functools import cache
from typing import get_args

import pytest

import dicerules
import oracle
from dicerules import resources
from dicerules.language import tree
from dicerules.language.facts import OF_PLAYERS
from helpers import load_text
from oracle.comparing import SideBySide
from promises.scorebooks import open_book
from proof.generated import game as generated_game
from random_games import rule_text
from small_games import small_game

RANDOM_GAMES = range(40, 80)  # those before have their scorebooks recorded


@cache
def random_game(seed):
    return load_text(rule_text(seed))


def agree(rules, seeds):
    """Choices are made at random. It gives the games that were compared to their end."""
    games = {seed: SideBySide(rules, seed) for seed in seeds}
    assert [game.failure for game in games.values() if game.failure] == []
    finished = {seed: game for seed, game in games.items() if game.finished}
    assert {seed: found for seed, game in finished.items() if (found := game.differences())} == {}
    return list(finished.values())


@pytest.mark.parametrize("name", resources.bundled_games())
def test_bundled_games(name):
    """The oracle tells every pick at once, so here none is secret."""
    rules = dicerules.load(name)
    choices = {name: replace(choice, secret=False) for name, choice in rules.choices.items()}
    assert len(agree(replace(rules, choices=choices), range(2))) == 2


@pytest.mark.parametrize("designated_hitter", [True, False])
def test_pennant_with_its_benches_and_bullpens(designated_hitter):
    rules = dicerules.load("pennant", settings={"designated_hitter": designated_hitter})
    assert len(agree(rules, range(2, 8))) == 6


@pytest.mark.parametrize("overlay", resources.bundled_overlays())
def test_house_rules(overlay):
    game = "ratings_game" if overlay == "bullpen_by_name" else "pitch_by_pitch"
    rules = dicerules.load(game, overlays=overlay, settings={"innings": 2})
    assert len(agree(rules, range(3))) == 3


def test_games_of_a_season_with_counters_that_last(tmp_path):
    book = open_book("porch", tmp_path)
    matches = [book.match(number) for number in (5, 6, 7, 8)]
    assert all(any(team.carried for team in match.sides) for match in matches)
    assert all(agree(match, range(2)) for match in matches)


def test_random_games_in_the_whole_language():
    games = []
    for seed in RANDOM_GAMES:
        try:
            games += agree(random_game(seed), range(3))
        except AssertionError as error:
            error.add_note(f"The rules are random_games.rule_text({seed}).")
            raise
    assert len(games) > 2.5 * len(RANDOM_GAMES)
    lines = [line for game in games for line in game.oracle.book.pitching.values()]
    for figure in ("saves", "errors", "stolen_bases", "caught_stealing", "sacrifice_flies"):
        assert any(line[figure] for line in lines), figure
    assert any(line["earned_runs"] < line["runs"] for line in lines)


def test_random_games_use_every_construct():
    """A new construct needs a place in the generator, and then in the oracle."""
    nodes = [node for seed in RANDOM_GAMES for node in random_game(seed).nodes()]

    def each(kind, field):
        return {getattr(node, field) for node in nodes if isinstance(node, kind)}

    assert {type(node) for node in nodes} >= {*get_args(tree.Statement), *get_args(tree.Expression)}
    assert each(tree.Who, "role") == set(tree.Role)
    assert each(tree.PlayerFact, "name") == set(OF_PLAYERS)
    assert {counter.per for counter in random_game(40).counters.values()} == set(tree.Per)


def test_generated_games_that_may_fail():
    games = [SideBySide(load_text(generated_game(seed)), seed, 60) for seed in range(120)]
    assert len({game.failure for game in games} - {None}) >= 4


def test_generated_games_with_teams():
    assert sum(len(agree(small_game(seed), [seed])) for seed in range(40)) == 40


def on_both(text, rolls):
    rules, faces = load_text(text), iter(rolls.split())
    second = oracle.Game(rules, lambda *_: (int(next(faces)),))
    second.play()
    return dicerules.play(rules, rolls=rolls), second


WINNING_SINGLE = """
    game: {innings: 1}
    pitchers: [Ace]
    tables: {play: {dice: d4, rows: [batter out, double, passed_ball, single]}}
    outcomes:
      double: runners advance 2; batter to second
      passed_ball: runners advance 1
      single: runners advance 1; batter to first
"""


def test_a_winning_run_that_needed_a_passed_ball_is_not_earned():
    """But for the passed ball, the single would have taken him from second only to third."""
    game, second = on_both(WINNING_SINGLE, "1 1 1 2 3 4")
    (row,) = dicerules.box_score(game).away.pitching
    assert row.line.earned_runs == second.book.pitching[row.player]["earned_runs"] == 0


SHORTSTOP_PITCHES = """
    game: {innings: 2, walk_off: no}
    lineup: [{name: Ada, position: SS}, Bo, Cy]
    bench: [Di]
    pitchers: [Ace, Bea]
    tables:
      play:
        dice: d3
        rows:
          1: batter out
          2: replace pitcher with fielder(SS)
          3: replace batter; batter scores
"""


def test_a_fielder_who_pitches_and_is_batted_for_pitches_no_more():
    game, second = on_both(SHORTSTOP_PITCHES, "2 1 1 1  3 1 1 1  1 1 1  1 1 1")
    pitchers = [row.player for row in dicerules.box_score(game).home.pitching]
    assert pitchers == second.book.pitchers[second.clubs[1]]
    assert [one.name for one in pitchers] == ["Ace", "Ada", "Bea"]


BACK_TO_THE_MOUND = """
    game: {innings: 2, walk_off: no, designated_hitter: no}
    counters: {seen: game}
    lineup: [{name: Ada, position: SS}, Bo, Cy]
    pitchers: [Ace]
    tables:
      play:
        dice: d4
        rows:
          1: batter out
          2: batter scores
          3: replace pitcher with fielder(SS)
          4: seen = pitcher.inning_runs
"""


def test_a_pitcher_who_returns_to_the_mound_has_no_runs_from_an_earlier_inning():
    both = on_both(BACK_TO_THE_MOUND, "2 3 1 1 1  1 1 1  3 4 1 1 1  1 1 1")
    counted = dicerules.events.Counted
    assert [one.value for game in both for one in game.events if type(one) is counted] == [0, 0]
